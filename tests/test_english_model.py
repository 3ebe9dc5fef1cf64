import dataclasses
import hashlib
import http.server
import io
import os
import signal
import subprocess
import sys
import tarfile
import threading

import pytest

from casum import InputError
from casum.languages.download import Archive, ensure_cached, folder_crc
from casum.languages.english import model as english

FILES = {"config.cfg": b"[nlp]", "parser/model": bytes(range(256)) * 40}
PATIENCE = 60  # seconds; only a hang comes near it, and the download itself would wait longer


def summarize_with_model(folder):
    return subprocess.run(
        [sys.executable, "-m", "casum", "summarize", "-"],
        input="A storm closed the harbour.",
        env=os.environ | {"CASUM_SPACY_MODEL": str(folder)},
        capture_output=True,
        text=True,
    )


def test_a_folder_that_the_user_names_is_used(tmp_path):
    english._pipeline("tok2vec", "tagger", "parser").to_disk(tmp_path)
    assert summarize_with_model(tmp_path).stdout == "A storm closed the harbour.\n"


def test_a_folder_without_a_model_is_refused(tmp_path):
    run = summarize_with_model(tmp_path)
    assert run.returncode == 2 and "CASUM_SPACY_MODEL" in run.stderr


class Channel(http.server.BaseHTTPRequestHandler):
    """Sends half of the package, and the rest once the server's `resume` is set."""

    def do_GET(self):
        server, half = self.server, len(self.server.package) // 2
        server.requests += 1
        self.send_response(200)
        self.send_header("Content-Length", str(len(server.package)))
        self.end_headers()
        self.wfile.write(server.package[:half])
        server.halfway.set()
        server.resume.wait()
        self.wfile.write(server.package[half:])

    def log_message(self, *arguments):
        pass


@pytest.fixture
def channel(tmp_path_factory, monkeypatch):
    """A conda channel on loopback, with one small package that its `archive` describes."""
    folder, package = tmp_path_factory.mktemp("model"), io.BytesIO()
    for name, data in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(data)
    with tarfile.open(fileobj=package, mode="w:bz2") as tar:
        tar.add(folder, "model")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Channel) as server:
        server.package, server.requests = package.getvalue(), 0
        server.halfway, server.resume = threading.Event(), threading.Event()
        server.resume.set()
        server.archive = Archive(
            channel=f"http://127.0.0.1:{server.server_port}/channel",
            path="noarch/model-1-0.tar.bz2",
            size=len(server.package),
            sha256=hashlib.sha256(server.package).hexdigest(),
            folder="model",
            folder_crc=folder_crc(folder),
        )
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.resume.set()
        server.shutdown()


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def start_fetching(archive, destination):
    script = (
        "import sys, pathlib; from casum.languages.download import Archive, ensure_cached\n"
        "print('ready', flush=True)\n"
        f"try: ensure_cached({archive!r}, pathlib.Path(sys.argv[1]))\n"
        "except KeyboardInterrupt: sys.exit(130)"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    process = subprocess.Popen([sys.executable, "-c", script, destination], **pipes)
    assert process.stdout.readline() == "ready\n"
    return process


DAMAGE = {
    "emptied": lambda folder: [(folder / name).unlink() for name in FILES],
    "file lost": lambda folder: (folder / "config.cfg").unlink(),
    "truncated": lambda folder: os.truncate(folder / "parser/model", 100),
    "zeroed": lambda folder: (folder / "config.cfg").write_bytes(bytes(5)),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_is_fetched_again_with_progress(channel, tmp_path, capsys, damage):
    ensure_cached(channel.archive, tmp_path / "model")
    DAMAGE[damage](tmp_path / "model")
    capsys.readouterr()
    ensure_cached(channel.archive, tmp_path / "model")
    assert contents(tmp_path) == {f"model/{name}": data for name, data in FILES.items()}
    shown = capsys.readouterr()
    assert "Fetching model: 100%" in shown.err and not shown.out


def test_a_whole_cache_is_used_in_silence(channel, tmp_path, capsys):
    ensure_cached(channel.archive, tmp_path / "model")
    (tmp_path / "model" / ".DS_Store").write_text("from a file manager")
    capsys.readouterr()
    ensure_cached(channel.archive, tmp_path / "model")
    assert (channel.requests, capsys.readouterr().err) == (1, "")


def test_ctrl_c_stops_a_stalled_fetch_and_the_next_one_works(channel, tmp_path):
    channel.resume.clear()
    process = start_fetching(channel.archive, tmp_path / "model")
    assert channel.halfway.wait(PATIENCE)
    process.send_signal(signal.SIGINT)
    _, shown = process.communicate(timeout=PATIENCE)
    assert process.returncode == 130 and "Traceback" not in shown
    assert not contents(tmp_path)
    channel.resume.set()
    ensure_cached(channel.archive, tmp_path / "model")
    assert contents(tmp_path / "model") == FILES


def test_processes_that_fetch_at_once_share_one_download(channel, tmp_path):
    (tmp_path / "model").mkdir()
    channel.resume.clear()
    processes = [start_fetching(channel.archive, tmp_path / "model") for _ in range(3)]
    assert channel.halfway.wait(PATIENCE)
    channel.resume.set()
    for process in processes:
        _, shown = process.communicate(timeout=PATIENCE)
        assert process.returncode == 0, shown
    assert (channel.requests, contents(tmp_path / "model")) == (1, FILES)


@pytest.mark.parametrize("fault", ["404", "checksum"])
def test_a_failed_fetch_says_what_to_do_and_caches_nothing(channel, tmp_path, monkeypatch, fault):
    if fault == "404":
        monkeypatch.setattr(Channel, "do_GET", lambda self: self.send_error(404))
    monkeypatch.delenv("CASUM_SPACY_MODEL", raising=False)
    monkeypatch.setattr(english, "_NAME", "a_model_that_is_not_installed")
    monkeypatch.setattr(english, "_ARCHIVE", dataclasses.replace(channel.archive, sha256="0" * 64))
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path)
    with pytest.raises(InputError, match=f"fetched .*{fault}.*CASUM_SPACY_MODEL"):
        english.model_location()
    assert not contents(tmp_path)
