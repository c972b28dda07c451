"""The `rld` command."""

import os
import sys


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "rld_curation.settings"
    from django.core.management import execute_from_command_line

    execute_from_command_line(["rld", *sys.argv[1:]])


if __name__ == "__main__":
    main()
