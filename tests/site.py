"""A real site in its own folder and processes, driven from outside. The benchmarks use it too."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import ExitStack, contextmanager
from http.cookiejar import CookieJar
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

import psycopg

PASSWORD = "tartine-de-rhubarbe"
POSTGRES = os.environ.get("DATABASE_URL", "")
# The headless shell is the same engine without the browser's windows, which cost more to open than most tests to run.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)

_filled = {}
originals = ExitStack()
"""Of the sites that `fill_once` copies. Closing it removes them."""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Site:
    """On a new database of the `postgres` server if one is given, else on SQLite."""

    def __init__(self, folder, postgres=POSTGRES, rld=(sys.executable, "-m", "rld_curation.cli"), **env):
        self.folder, self.postgres, self.command = Path(folder), postgres, list(rld)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data, self.port, self.server = self.folder / "data", free_port(), None
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {**os.environ, "RLD_DATA_DIR": str(self.data), "DATABASE_URL": "", **env}
        if postgres:
            self.database = f"rld_{uuid4().hex}"
            self._administer(f"CREATE DATABASE {self.database}")
            self.env["DATABASE_URL"] = urlsplit(postgres)._replace(path=f"/{self.database}").geturl()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()
        if self.postgres:
            self._drop_database()

    def _drop_database(self):
        self._administer(f"DROP DATABASE {self.database} WITH (FORCE)")

    def _administer(self, sql):
        with psycopg.connect(self.postgres, autocommit=True) as connection:
            connection.execute(sql)

    def run(self, *arguments):
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(command, env=self.env, cwd=self.folder, capture_output=True, text=True)

    def rld(self, *arguments):
        result = self.run(*arguments)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def ask(self, expression, before=""):
        """The value of a Python expression in the site's shell, which has imported every model."""
        before = f"from rld_curation.workspace.site import migrate; migrate()\n{before}"
        code = f"{before}\nimport json; print(json.dumps({expression}, default=list))"
        return json.loads(self.rld("shell", "-v0", "-c", code))

    def fill_once(self, fill):
        """Make this new site what `fill(site)` makes of one. Only the first is filled: a copy is much quicker."""
        if (key := (fill, self.postgres)) not in _filled:
            folder = originals.enter_context(TemporaryDirectory())
            original = originals.enter_context(Site(folder, self.postgres))
            fill(original)
            _filled[key] = original
        shutil.copytree(_filled[key].data, self.data)
        if self.postgres:
            self._drop_database()
            self._administer(f"CREATE DATABASE {self.database} TEMPLATE {_filled[key].database}")
        return self

    def migrated(self):
        """With its empty tables, which take seconds to create."""
        return self.fill_once(_migrate)

    def do_jobs(self):
        """Those that commands have left, for which the server of each copy would start a worker."""
        self.ask("[run(job) for job in Job.objects.order_by('pk')]", "from rld_curation.jobs.running import run")

    def wait_for_jobs(self):
        """In one shell, since starting one for each look would take a core from the worker."""
        self.ask(
            "None",
            before="""
import time
deadline = time.monotonic() + 120
while Job.objects.filter(state__in=["waiting", "running"]).exists():
    assert time.monotonic() < deadline, "waited too long"
    time.sleep(0.1)
""",
        )

    def add_people(self, **roles):
        """Accounts with these roles (1 to 3) in every project. The first is the administrator."""
        self.ask(
            "None",
            before=f"""
from django.contrib.auth.hashers import make_password
password = make_password({PASSWORD!r})
for name, role in {roles!r}.items():
    user = User.objects.create(username=name, password=password, is_superuser=not User.administrator())
    for project in Project.objects.all():
        Member.objects.create(project=project, user=user, role=role)
""",
        )

    @property
    def log(self):
        return (self.folder / "server.log").read_text()

    def start(self, *options, **popen):
        with (self.folder / "server.log").open("a") as log:
            command = [*self.command, "serve", "--port", str(self.port), *options]
            self.server = subprocess.Popen(
                command, env=self.env, cwd=self.folder, stdout=log, stderr=log, start_new_session=True, **popen
            )
        wait_until(self._answers)
        return self

    def _answers(self):
        assert self.server.poll() is None, self.log
        try:
            return urllib.request.urlopen(f"{self.url}/health", timeout=10).status == 200
        except OSError:
            return False

    def kill(self):
        """The server and its workers, without warning."""
        if self.server and self.server.poll() is None:
            os.killpg(self.server.pid, signal.SIGKILL)
            self.server.wait()

    def workers(self):
        threads = Path(f"/proc/{self.server.pid}/task").iterdir()
        children = [int(pid) for thread in threads for pid in (thread / "children").read_text().split()]
        return [pid for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()]


def _migrate(site):
    site.ask("None")


def wait_until(condition, seconds=120):
    """It looks less and less often, since each look takes time from the work that it waits for."""
    start = time.monotonic()
    while not (result := condition()):
        waited = time.monotonic() - start
        assert waited < seconds, "waited too long"
        time.sleep(min(0.05 + waited / 20, 0.5))
    return result


class Visitor:
    """Someone logged in, without a browser."""

    def __init__(self, url, name, *handlers):
        self.url, self.cookies = url, CookieJar()
        self.opener = urllib.request.build_opener(urllib.request.HTTPCookieProcessor(self.cookies), *handlers)
        self.get("/login/")
        self.post("/login/", username=name, password=PASSWORD)

    def get(self, path):
        with self.opener.open(self.url + path, timeout=150) as response:
            return response.read().decode(errors="replace")

    def post(self, path, **fields):
        return self._send(path, urlencode(fields, doseq=True).encode(), "application/x-www-form-urlencoded")

    def upload(self, path, field, file):
        boundary = uuid4().hex
        head = f'--{boundary}\r\nContent-Disposition: form-data; name="{field}"; filename="{file.name}"\r\n\r\n'
        body = head.encode() + file.read_bytes() + f"\r\n--{boundary}--\r\n".encode()
        return self._send(path, body, f"multipart/form-data; boundary={boundary}")

    def _send(self, path, body, kind):
        token = next(cookie.value for cookie in self.cookies if cookie.name == "csrftoken")
        headers = {"X-CSRFToken": token, "Content-Type": kind, "Referer": f"{self.url}/"}
        with self.opener.open(urllib.request.Request(self.url + path, body, headers), timeout=150) as response:
            return response.read().decode()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])
        yield browser
        browser.close()


def log_in(page, site, name, then="/"):
    page.goto(f"{site.url}/login/?next={then}")
    page.fill("[name=username]", name)
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    page.wait_for_url(site.url + then)
    return page
