"""The `rld` command."""

import gc
import io
import os
import sys


def configure() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "rld_curation.settings"
    gc.set_threshold(50_000)  # Lexicons and imports make many small objects, and almost no cycles.


def main() -> None:
    configure()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Results go to files and scripts, whatever the locale.
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    try:
        execute_from_command_line(["rld", *sys.argv[1:]])
    except ImproperlyConfigured as error:
        if "psycopg" not in str(error):
            raise
        sys.exit('PostgreSQL needs its driver. Install rld-curation with it: pip install ".[postgres]"')


if __name__ == "__main__":
    main()
