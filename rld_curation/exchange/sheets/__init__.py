"""The sheets that a project exports, each a django-import-export resource."""
