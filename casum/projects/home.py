"""The folder that holds the projects, and the key that lets a browser in."""

import os
import secrets
from pathlib import Path

import platformdirs
from filelock import FileLock

_KEY_BYTES = 24


def home() -> Path:
    """$CASUM_HOME, or else the user's data folder."""
    named = os.environ.get("CASUM_HOME")
    return Path(named).expanduser() if named else platformdirs.user_data_path("casum", False)


def private_file(folder: Path, name: str) -> Path:
    """A file that only this user can read, empty if it is new. One that belongs to another account
    raises PermissionError."""
    folder.mkdir(0o700, parents=True, exist_ok=True)
    path = folder / name
    if not path.exists():
        path.touch(0o600)
    path.chmod(0o600)
    return path


def lock(folder: Path) -> FileLock:
    """Held while a project changes, so that servers on one folder take turns."""
    return FileLock(private_file(folder, "lock"), mode=0o600)


def new_key() -> str:
    return secrets.token_hex(_KEY_BYTES)


def lasting_key(folder: Path) -> str:
    with lock(folder):
        file = private_file(folder, "key")
        if len(key := file.read_text("ascii", "ignore").strip()) < 2 * _KEY_BYTES:
            file.write_text(key := new_key())
    return key
