"""A release's deposit: its tables, datasheet, citation and website, in one archive."""
