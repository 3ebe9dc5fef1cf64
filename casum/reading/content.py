"""What a format's reader is given, and what it gives back."""

import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

from casum import limits
from casum.document import Document, Skipped
from casum.reading.files import File, open_zip, too_big
from casum.reading.plain import decode

Found = Iterable[Document | Skipped | File]
"""A file's documents and attachments, and the parts left out, each named after the file."""


@dataclass(frozen=True)
class Content:
    """One file's name and bytes, with the views of them that several formats need."""

    name: str
    data: bytes
    text_column: str | None = None
    """The user's choice of column, should the file be a table."""

    @cached_property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    @cached_property
    def text(self) -> str:
        """The bytes decoded. Asking this of a binary file refuses it."""
        return decode(self.data)

    @cached_property
    def top(self) -> str:
        """Enough of the text to know its format by."""
        return self.text[:4096]

    @cached_property
    def parts(self) -> list[zipfile.ZipInfo]:
        """The files inside an Office document. What is not a zip has none."""
        parts = open_zip(self.data).infolist() if self.data.startswith(b"PK\3\4") else []
        if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
            raise too_big()
        return parts

    def has_folder(self, name: str) -> bool:
        return any(part.filename.partition("/")[0] == name for part in self.parts)
