"""Set-up, home page, history, demo, backups and the commands."""
