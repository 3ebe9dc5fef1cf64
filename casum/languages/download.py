"""Keeping a whole copy of a model, from a conda package, in the user's cache."""

import asyncio
import contextlib
import hashlib
import io
import shutil
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path, PurePosixPath


@dataclass(frozen=True)
class Archive:
    """A conda package that holds a model."""

    channel: str
    path: str
    """Within the channel."""
    size: int
    """In bytes, for the progress bar."""
    sha256: str
    folder: str
    """The model's folder within the package."""
    folder_crc: int
    """What `folder_crc` returns for that folder."""


def ensure_cached(archive: Archive, destination: Path) -> None:
    """Make `destination` the archive's folder, fetching it if it is missing or damaged.

    Processes take turns, and only the first fetches. A whole copy is never replaced, so a process
    that has found one can load it without a lock, even from a read-only cache.
    """
    if folder_crc(destination) == archive.folder_crc:
        return
    from filelock import FileLock

    destination.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{destination}.lock"):
        if folder_crc(destination) != archive.folder_crc:
            _unpack(archive, _download(archive, f"Fetching {destination.name}"), destination)


def folder_crc(folder: Path) -> int:
    """A checksum of the files in `folder`, apart from hidden ones, which file managers add."""
    crc = 0
    try:
        for path in sorted(filter(Path.is_file, folder.rglob("[!.]*")), key=Path.as_posix):
            crc = zlib.crc32(path.read_bytes(), crc)
    except OSError:  # a file is unreadable, or another process is replacing a damaged copy
        return -1
    return crc


def _download(archive: Archive, label: str) -> bytes:
    import rattler
    from rattler.package_streaming import download_to_writer
    from tqdm import tqdm

    url, received = rattler.Channel(archive.channel).base_url + archive.path, io.BytesIO()
    pause = 0.1 if sys.stderr.isatty() else 10  # a log needs no more than a line now and then
    bar = tqdm(desc=label, total=archive.size, unit="B", unit_scale=True, mininterval=pause)
    # The loop has a thread of its own, since a notebook already runs one in the caller's.
    loop = asyncio.new_event_loop()
    with contextlib.closing(loop), bar, ThreadPoolExecutor(1) as thread:
        task = loop.create_task(download_to_writer(rattler.Client(timeout=120), url, received))
        try:
            running = thread.submit(loop.run_until_complete, task)
            while not running.done():
                wait([running], timeout=0.1)
                bar.update(received.tell() - bar.n)
        finally:
            loop.call_soon_threadsafe(task.cancel)  # or Ctrl-C would wait for the download
    running.result()
    data = received.getvalue()
    if hashlib.sha256(data).hexdigest() != archive.sha256:
        raise ValueError("the download's checksum is wrong")
    return data


def _unpack(archive: Archive, data: bytes, destination: Path) -> None:
    from rattler.package_streaming import extract

    scratch = Path(f"{destination}.partial")
    shutil.rmtree(scratch, ignore_errors=True)  # left by a process that was killed
    scratch.mkdir()
    try:
        package = scratch / PurePosixPath(archive.path).name
        package.write_bytes(data)
        extract(package, scratch / "new")
        with contextlib.suppress(FileNotFoundError):
            destination.rename(scratch / "damaged")
        (scratch / "new" / archive.folder).rename(destination)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
