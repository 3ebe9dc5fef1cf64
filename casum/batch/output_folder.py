"""The output folder, and its record of what each summary was made from."""

import contextlib
from pathlib import Path

from casum.errors import InputError
from casum.output import write_atomically

FINGERPRINTS = ".casum-batch"


class OutputFolder:
    """The summaries, each with a record that holds the fingerprint of the job that made it.

    A record is blanked before its summary changes, and filled in after. So a kill in between
    costs that topic's work, and never leaves a stale summary that looks current.
    """

    def __init__(self, folder: Path, extension: str) -> None:
        self._folder, self._records, self._extension = folder, folder / FINGERPRINTS, extension
        try:
            self._records.mkdir(parents=True, exist_ok=True)
            for place in (folder, self._records):
                for leftover in place.glob(".casum-*.partial"):
                    leftover.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(
                f"{folder} can't hold the summaries: {error.strerror}. Give -o another folder."
            ) from None

    def is_current(self, topic: str, fingerprint: str) -> bool:
        summary, record = self._paths(topic)
        try:
            return record.read_bytes() == fingerprint.encode() and summary.is_file()
        except OSError:
            return False

    def put(self, topic: str, fingerprint: str, data: bytes) -> None:
        summary, record = self._paths(topic)
        write_atomically(record, b"")
        write_atomically(summary, data)
        write_atomically(record, fingerprint.encode())

    def remove(self, topic: str) -> None:
        """Remove an earlier run's summary, which would otherwise pass for current."""
        for path in self._paths(topic):
            with contextlib.suppress(OSError):  # there may be none, or it may be a folder
                path.unlink()

    def _paths(self, topic: str) -> tuple[Path, Path]:
        name = f"{topic}.{self._extension}"
        return self._folder / name, self._records / name
