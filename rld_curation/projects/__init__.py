"""Projects, their members and roles, and the history of what they do."""
