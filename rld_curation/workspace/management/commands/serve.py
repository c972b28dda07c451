import ipaddress
import signal
import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.core.wsgi import get_wsgi_application
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.urls import reverse
from django.utils.autoreload import run_with_reloader
from waitress import create_server

from rld_curation.accounts.models import User
from rld_curation.ocr.limits import MAX_BYTES
from rld_curation.projects.transaction import MAX_WRITERS
from rld_curation.workspace.management.base import SiteCommand
from rld_curation.workspace.site import setup_token
from rld_curation.workspace.supervising import start_supervising

THREADS = MAX_WRITERS + 8
CACHE_KILOBYTES = 2000
"""Each thread keeps a connection, and SQLite keeps a cache for each connection."""
PATIENCE_SECONDS = 10
"""How long a request waits for a lock. It is then told that the site is busy, and the desk sends its row again."""


class Command(SiteCommand):
    help = "Run the web server and the background workers."
    creates_site = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--dev", action="store_true", help="reload when the code changes, and show tracebacks")

    def handle(self, *args: Any, host: str, port: int, dev: bool, **options: Any) -> None:
        if not dev:
            signal.signal(signal.SIGTERM, lambda *_: sys.exit())
            return self.serve(host, port)
        if settings.PUBLIC_URL or not _is_loopback(host):
            raise CommandError("--dev shows the site's secrets on its error pages, so it serves this machine only.")
        settings.DEBUG = True
        return run_with_reloader(self.serve, host, port)

    def serve(self, host: str, port: int) -> None:
        if not (settings.PUBLIC_URL or _is_loopback(host)):
            settings.ALLOWED_HOSTS = ["*"]
            self.stderr.write("Other machines can connect, without encryption. For a shared server, set up HTTPS.")
        elif _is_loopback(host):
            settings.ALLOWED_HOSTS.append(host)
        proxy = {"trusted_proxy": "127.0.0.1", "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}
        try:
            server = create_server(
                get_wsgi_application(),
                host=host,
                port=port,
                threads=THREADS,
                connection_limit=500,
                max_request_body_size=MAX_BYTES + 2**20,
                **(proxy if settings.BEHIND_PROXY else {}),
            )
        except (OSError, ValueError, OverflowError) as error:
            raise CommandError(f"Cannot listen on {host}:{port}: {error}. Try another --port.") from error
        connection_created.connect(_fit_for_a_thread)
        start_supervising()
        url = settings.PUBLIC_URL or f"http://{'127.0.0.1' if host == '0.0.0.0' else host}:{port}"
        self.stdout.write(f"rld-curation is at {url}/ with its data in {settings.DATA_DIR}")
        if User.administrator() is None:
            self.stdout.write(f"Create the first account at {url}{reverse('setup', args=[setup_token()])}")
        self.stdout.flush()
        server.run()


def _fit_for_a_thread(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute(f"PRAGMA busy_timeout = {PATIENCE_SECONDS * 1000}")
            cursor.execute(f"PRAGMA cache_size = -{CACHE_KILOBYTES}")
        else:
            cursor.execute(f"SET lock_timeout = {PATIENCE_SECONDS * 1000}")


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
