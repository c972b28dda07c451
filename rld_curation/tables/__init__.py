"""Reading and writing spreadsheets. No Django."""
