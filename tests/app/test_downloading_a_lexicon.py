"""A local server stands in for the official address."""

import shutil
import ssl
import subprocess
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from rld_curation.lexicons import sources
from rld_curation.lexicons.loaded import lexicon_for
from tests.app.team import Team
from tests.lexicon import lexicon_file


class Publisher(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.server.lexicon
        self.send_response({"/moved": 302, "/refused": 403}.get(self.path, 200))
        self.send_header("Location", "/lexicon.tsv")
        self.send_header("Content-Length", len(body))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if self.path in ("/cut", "/hangs") else body)
        if self.path == "/hangs":
            self.server.is_over.wait(10)


@pytest.fixture
def server(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Publisher) as server:
        server.lexicon, server.is_over = lexicon_file(tmp_path).read_bytes(), threading.Event()
        yield server
        server.is_over.set()
        server.shutdown()


@pytest.fixture
def download(db, server, monkeypatch):
    def from_path(path, scheme="http"):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"{scheme}://127.0.0.1:{server.server_port}{path}"
        monkeypatch.setitem(sources.SOURCES, "flelex-tt", replace(sources.SOURCES["flelex-tt"], url=url))
        monkeypatch.setattr(sources, "PATIENCE_SECONDS", 1)
        team = Team.empty()
        assert "CC BY-NC-SA 4.0" in team.get("lexicons").text
        team.post("download_lexicon", source="flelex-tt")
        team.work()
        return team

    return from_path


@pytest.mark.parametrize("path", ["/lexicon.tsv", "/moved"])
def test_a_lexicon_is_downloaded_after_its_licence_is_shown(download, path):
    assert lexicon_for(download(path).project).get("chat", "NOM")


@pytest.mark.parametrize(
    ("path", "cause"), [("/refused", "error 403"), ("/cut", "cut off"), ("/hangs", "stopped answering")]
)
def test_a_failed_download_loads_nothing_and_names_its_cause(download, path, cause):
    team = download(path)
    page = team.get("lexicons").text
    assert (cause in page, "then upload it here" in page, len(lexicon_for(team.project))) == (True, True, 0)


def test_a_certificate_that_is_not_trusted_is_named(download, server, tmp_path):
    if not shutil.which("openssl"):
        pytest.skip("OpenSSL is not installed")
    pem = tmp_path / "server.pem"
    command = f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout {pem} -out {pem}"
    subprocess.run(command.split(), check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    assert "does not trust" in download("/lexicon.tsv", "https").get("lexicons").text
