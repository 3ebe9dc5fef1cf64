"""Files wherever they are kept, and which of them are a topic's documents."""

import functools
import gzip
import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from casum import limits
from casum.errors import InputError

_CLUTTER = re.compile(r"\..*|~\$.*|.*~|__MACOSX|Thumbs\.db|desktop\.ini|Icon\r", re.IGNORECASE)
_ABOUT = re.compile(r"readme|licen[cs]e|credit|notice|copying", re.IGNORECASE)


@dataclass(frozen=True)
class File:
    """A file on disk, in a zip or in memory, not yet read."""

    parts: tuple[str, ...]
    """Its path, from the folder or zip that the user gave."""
    open: Callable[[], IO[bytes] | gzip.GzipFile]
    path: Path | None = None
    parents: tuple[str, ...] = ()
    """The folders above `parts`, which tell files of the same name apart."""

    def read(self) -> bytes:
        """Its bytes. It never reads far past the limit, whatever size the file claims."""
        chunks: list[bytes] = []
        try:
            with self.open() as stream:
                while len(chunks) <= limits.FILE_BYTES >> 20 and (chunk := stream.read(2**20)):
                    chunks.append(chunk)
        except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError) as error:
            raise damaged("archive") from error
        except NotImplementedError as error:
            raise InputError("its kind of compression is unsupported. Unpack it first.") from error
        except RuntimeError as error:  # how zipfile asks for a password
            raise InputError("it is encrypted. Unpack it with its password first.") from error
        except OSError as error:
            cause = error.strerror or error
            raise InputError(
                f"it can't be read ({cause}). Check the file and its permissions."
            ) from error
        if sum(map(len, chunks)) > limits.FILE_BYTES:
            raise too_big()
        return b"".join(chunks)


@dataclass
class Roles:
    """Files by the part that they play in a topic."""

    documents: list[File] = field(default_factory=list)
    references: list[File] = field(default_factory=list)
    queries: list[File] = field(default_factory=list)
    strays: list[File] = field(default_factory=list)
    """Beside a docs/ folder rather than in it."""


def damaged(kind: str) -> InputError:
    """The refusal of a file that its format's library can't open."""
    return InputError(f"it is a damaged or truncated {kind}. Download or save it again.")


def too_big() -> InputError:
    """The refusal of a file past the size limit."""
    return InputError(f"it is over the limit of {limits.FILE_BYTES >> 20} MB a file. Split it up.")


def path_parts(name: str) -> tuple[str, ...]:
    """The folders and the file in a path from any platform, without its root or drive."""
    parts = re.split(r"[/\\]", re.sub(r"^[A-Za-z]:(?=[/\\])", "", name))
    return tuple(part for part in parts if part not in ("", ".", "..")) or ("untitled",)


def in_memory(name: str, data: bytes) -> File:
    """A file that never touches the disk."""
    return File(path_parts(name), functools.partial(io.BytesIO, data))


def on_disk(path: Path) -> Iterator[File]:
    """The file at `path`, or the visible files under it."""
    *parents, name = path_parts(os.path.abspath(path))  # noqa: PTH100, as links keep their names

    def file(at: Path, *parts: str) -> File:
        return File((name, *parts), lambda: at.open("rb"), at, tuple(parents))

    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename}: {error.strerror}. Check the folder's permissions.")

    if not path.is_dir():
        yield file(path)
        return
    for folder, folders, names in os.walk(path, onerror=refuse):
        folders[:] = sorted(each for each in folders if not _CLUTTER.fullmatch(each))
        inner = Path(folder).relative_to(path).parts
        for each in sorted(names):
            at = Path(folder, each)
            if not _CLUTTER.fullmatch(each) and (at.is_file() or not at.exists()):  # not a pipe
                yield file(at, *inner, each)


def is_clutter(file: File) -> bool:
    """Whether a system or a program left it there, rather than the user."""
    return any(_CLUTTER.fullmatch(part) for part in file.parts)


def open_zip(data: bytes) -> zipfile.ZipFile:
    """The zip in `data`, whether an archive or an Office file."""
    try:
        return zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise damaged("zip or Office file") from error


def is_archive(archive: zipfile.ZipFile) -> bool:
    """Whether a zip is a folder of files, rather than one Office or e-book document."""
    return not {"[Content_Types].xml", "mimetype", "Index/Document.iwa"} & {*archive.namelist()}


def members(archive: zipfile.ZipFile, holder: File) -> list[File]:
    """A zip's visible files, as if it were a folder of the same name."""
    parents, folder = (*holder.parents, *holder.parts[:-1]), Path(holder.parts[-1]).stem
    files = (
        File(path_parts(info.filename), functools.partial(archive.open, info))
        for info in archive.infolist()
        if not info.filename.endswith(("/", "\\"))
    )
    return [File((folder, *f.parts), f.open, None, parents) for f in files if not is_clutter(f)]


def gunzipped(data: bytes, holder: File) -> File:
    """The one file in a .gz."""
    parts = (*holder.parts[:-1], holder.parts[-1].removesuffix(".gz"))
    return File(parts, lambda: gzip.GzipFile(fileobj=io.BytesIO(data)), None, holder.parents)


def assign_roles(files: Iterable[File]) -> Roles:
    """Apply the layout of a topic: flat, or docs/ with an optional refs/ and query.txt."""
    files = list(files)
    topics = {f.parts[: f.parts.index("docs")] for f in files if "docs" in f.parts[:-1]}
    only_references = all(file.parts[0] == "refs" for file in files)
    # Browsers put a saved page's pictures and scripts in a folder named after it.
    assets = {
        (*file.parts[:-1], f"{file.parts[-1].rpartition('.')[0]}_files")
        for file in files
        if file.parts[-1].lower().endswith((".html", ".htm"))
    }
    roles = Roles()
    for file in files:
        *folders, name = file.parts
        above = {file.parts[:depth] for depth in range(len(file.parts))}
        if above & assets:
            continue
        if "refs" in folders and "docs" not in folders[folders.index("refs") :]:
            (roles.documents if only_references else roles.references).append(file)
        elif name.lower() == "query.txt" and folders[-1:] != ["docs"]:
            roles.queries.append(file)
        elif tuple(folders) in topics and _ABOUT.match(name):
            continue
        elif "docs" not in folders and (above - {()}) & topics:
            roles.strays.append(file)
        else:
            roles.documents.append(file)
    return roles
