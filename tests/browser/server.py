"""casum's server in a process of its own, with its own data folder."""

import os
import re
import socket
import subprocess
import sys
import time

PATIENCE = int(os.environ.get("CASUM_TEST_PATIENCE", 120))
"""Seconds. A ceiling for a slow, busy machine: every wait ends when its condition holds."""


class Server:
    def __init__(self, folder, *command):
        """`command` follows `python -m`, and ends in the flag that takes the port."""
        self.folder, self.home, self.log = folder, folder / "home", folder / "log"
        self.command = command or ("casum", "app", "--port")
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.bare_address = f"http://127.0.0.1:{self.port}/"

    @property
    def address(self):
        """The one that it printed."""
        return re.search(r"casum is at (\S+)", self.log.read_text())[1]

    def start(self):
        environment = os.environ | {
            "STREAMLIT_SERVER_HEADLESS": "true",
            "TMPDIR": str(self.folder),
            "CASUM_HOME": str(self.home),
        }
        environment.pop("CASUM_NO_SAVE", None)
        command = [sys.executable, "-m", *self.command, str(self.port)]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(command, cwd=self.folder, env=environment, stdout=log)
        deadline = time.monotonic() + 120
        while not self._listens():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise AssertionError("no server started")
            time.sleep(0.1)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def holds(self, text):
        """Whether any file that it could have written has these bytes."""
        return any(text in path.read_bytes() for path in self.folder.rglob("*") if path.is_file())

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()

    def _listens(self):
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", self.port)) == 0
