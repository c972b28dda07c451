import ipaddress
import signal
import sys
from argparse import ArgumentParser
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.core.wsgi import get_wsgi_application
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.urls import reverse
from waitress import create_server

from rld_curation.accounts.models import User
from rld_curation.ocr.limits import MAX_BYTES
from rld_curation.projects.acting import MAX_WRITERS
from rld_curation.workspace.management.base import SiteCommand
from rld_curation.workspace.site import setup_token
from rld_curation.workspace.supervising import keep_backups, supervise

THREADS = MAX_WRITERS + 8
PATIENCE_SECONDS = 10
"""How long a request waits for a lock. It is then told that the site is busy, and the desk sends its row again."""


class Command(SiteCommand):
    help = "Run the web server and the background workers."
    creates_site = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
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
        connection_created.connect(_limit_patience)
        for task in (supervise, keep_backups):
            Thread(target=task, daemon=True).start()
        url = settings.PUBLIC_URL or f"http://{'127.0.0.1' if host == '0.0.0.0' else host}:{port}"
        self.stdout.write(f"rld-curation is at {url}/ with its data in {settings.DATA_DIR}")
        if User.administrator() is None:
            self.stdout.write(f"Create the first account at {url}{reverse('setup', args=[setup_token()])}")
        self.stdout.flush()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        server.run()


def _limit_patience(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    setting = "PRAGMA busy_timeout" if connection.vendor == "sqlite" else "SET lock_timeout"
    with connection.cursor() as cursor:
        cursor.execute(f"{setting} = {PATIENCE_SECONDS * 1000}")


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
