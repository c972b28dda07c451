import os
import re
import shutil
import ssl
import subprocess
import sys
import sysconfig
from pathlib import Path
from urllib.request import HTTPSHandler

import pytest

from tests.site import Site, Visitor, free_port, wait_until

ROOT = Path(__file__).parents[2]


def test_the_wheel_serves_the_demo_in_french_without_gettext(tmp_path):
    pip, target = [sys.executable, "-m", "pip"], tmp_path / "installed"
    subprocess.run([*pip, "install", "-q", "--no-deps", "--no-build-isolation", "--target", target, ROOT], check=True)
    # Without `site`, the editable install of the checkout is out of sight.
    path = os.pathsep.join([str(target), sysconfig.get_path("purelib")])
    with Site(tmp_path / "site", rld=[sys.executable, "-S", target / "bin" / "rld"], PYTHONPATH=path, PATH="") as site:
        assert site.ask("settings.ASSETS_DIR.as_posix()", "from django.conf import settings").startswith(str(target))
        site.add_people(lead=3)
        lead = Visitor(site.start().url, "lead")
        lead.post("/profile/", language="fr")
        assert "Résoudre les conflits" in lead.post("/projects/demo/")
        assert "typing desk" in lead.get("/static/js/desk.js")
        lead.post("/projects/1/runs/start/", dataset="a-b2", seed=0)
        wait_until(lambda: "Matrice de confusion" in lead.get("/projects/1/runs/1/"))


def test_the_documented_nginx_deployment_works_over_https(tmp_path):
    if not (shutil.which("nginx") and shutil.which("openssl")):
        pytest.skip("nginx and openssl are not both installed")
    port, key, certificate = free_port(), tmp_path / "privkey.pem", tmp_path / "fullchain.pem"
    subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    command = [
        "openssl",
        "req",
        "-x509",
        "-newkey",
        "rsa:2048",
        "-nodes",
        "-keyout",
        key,
        "-out",
        certificate,
        *subject,
    ]
    subprocess.run(command, check=True, capture_output=True)
    with Site(tmp_path / "site", RLD_URL=f"https://localhost:{port}") as site:
        site.migrated().rld("check", "--deploy", "--fail-level", "WARNING")
        server = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/deployment.md").read_text(), re.DOTALL)[1]
        server = re.sub(r"/etc/letsencrypt/\S*/", f"{tmp_path}/", server).replace(":8000", f":{site.port}")
        temporary = "".join(
            f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
            f"http {{ access_log off; {temporary} {server.replace('listen 443', f'listen 127.0.0.1:{port}')} }}"
        )
        nginx = subprocess.Popen(["nginx", "-e", "stderr", "-c", tmp_path / "nginx.conf"])
        try:
            site.add_people(lead=3)
            site.start()
            https = HTTPSHandler(context=ssl.create_default_context(cafile=certificate))
            lead = Visitor(f"https://localhost:{port}", "lead", https)
            lead.post("/projects/demo/")
            assert f"https://localhost:{port}/join/" in lead.post("/projects/1/people/invite/", role=1)
            assert all(cookie.secure for cookie in lead.cookies if cookie.name != "messages")
        finally:
            nginx.terminate()
