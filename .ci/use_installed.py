"""Use an installed casum as a user would: summarise a sample, and open it in the app."""

import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from pathlib import Path

import casum

COMMAND = Path(sys.executable).with_name("casum")
FRONTEND = Path(casum.__file__).with_name("frontend")


def check_summarize():
    sample = FRONTEND / "sample_topics" / "haiti-earthquake"
    summary = subprocess.check_output([COMMAND, "summarize", sample, "--words", "60"], text=True)
    assert "Haiti" in summary and 30 < len(summary.split()) <= 60, summary
    for extension in ("md", "html", "docx", "csv", "json"):
        subprocess.check_call([COMMAND, "summarize", sample, "-o", f"summary.{extension}"])


def check_app_serves():
    assert (FRONTEND / ".streamlit" / "config.toml").is_file()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = subprocess.Popen([COMMAND, "app", "--port", str(port)])
    try:
        for _ in range(240):
            try:
                with urllib.request.urlopen(f"http://127.0.0.1:{port}/_stcore/health") as reply:
                    assert reply.read() == b"ok"
                    return
            except urllib.error.URLError:
                time.sleep(0.25)
        raise AssertionError("casum app did not start")
    finally:
        server.terminate()
        server.wait()


def check_app_offers_samples():
    from streamlit.testing.v1 import AppTest

    app = AppTest.from_file(str(FRONTEND / "app.py"), default_timeout=120).run()
    assert not app.exception, app.exception
    assert any("haiti" in f"{button.label} {button.key}".lower() for button in app.button)


with tempfile.TemporaryDirectory() as home:
    os.environ["CASUM_HOME"] = home
    check_summarize()
    check_app_serves()
    assert Path(home, "projects.sqlite").is_file()
    check_app_offers_samples()
print("The installed casum works.")
