"""The `rld` command."""

import gc
import io
import os
import sys
from importlib import import_module


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "rld_curation.settings"
    gc.set_threshold(50_000)  # Lexicons and imports make many small objects, and almost no cycles.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Results go to files and scripts, whatever the locale.
    from django.core.management import execute_from_command_line

    try:
        import_module(os.environ["DJANGO_SETTINGS_MODULE"])
    except OSError as error:
        sys.exit(f"The data folder cannot be used: {error}. Set RLD_DATA_DIR to another.")
    execute_from_command_line(["rld", *sys.argv[1:]])


if __name__ == "__main__":
    main()
