"""A topic to be scored, and the reading of the texts that only the scorer may see."""

from dataclasses import dataclass
from pathlib import Path

from casum.errors import InputError
from casum.reading.files import File, on_disk
from casum.reading.plain import decode


@dataclass(frozen=True)
class Reference:
    """A summary that someone wrote, under its file's name."""

    name: str
    text: str


@dataclass(frozen=True)
class Entry:
    folder: Path
    references: tuple[str, ...]
    query: str = ""
    """For a layout that keeps it outside the topic's folder."""

    @property
    def name(self) -> str:
        return self.folder.name


def read_reference(file: File) -> str:
    """A file's text as it stands. The documents' reader would drop lines and split tables, and so
    change the score."""
    data = file.read()
    try:
        return decode(data)
    except InputError as refusal:
        raise InputError("it is binary, or not plain text. Save it as UTF-8 text.") from refusal


def read_texts(path: Path) -> list[str]:
    """The text of the file at `path`, or of each under it. Skipping one would change a score."""
    texts = []
    for file in on_disk(path):
        try:
            texts.append(read_reference(file))
        except InputError as refusal:
            raise InputError(f"{file.path}: {refusal}") from refusal
    return texts


def read_text(file: Path) -> str:
    return "".join(read_texts(file))
