"""Paths, uploads and ready-made documents, read as one topic."""

import dataclasses
import functools
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from casum import limits
from casum.document import Document, Skipped
from casum.errors import InputError
from casum.notices import Kind
from casum.reading import files
from casum.reading.content import Content, Found
from casum.reading.dates import doubt_about
from casum.reading.files import File
from casum.reading.formats import format_of
from casum.reading.formats.rows import column_names
from casum.reading.head import read_head
from casum.reading.language import document_language
from casum.reading.local_dates import with_local_date
from casum.reading.plain import decode, tidy
from casum.reading.structure import laid_out, lay_out

_ZIPS = (b"PK\3\4", b"PK\5\6")
_ABSOLUTE = re.compile(r"[/\\]|[A-Za-z]:[/\\]")
_Complete = Callable[[Document, str], Document]
"""Fills in a document's title, date and blocks, given its file's name."""


@dataclass(frozen=True)
class Upload:
    """A file held in memory. Its name may hold a relative folder path."""

    name: str
    data: bytes


@dataclass(frozen=True)
class Collection:
    """What a topic's files hold."""

    documents: tuple[Document, ...]
    skipped: tuple[Skipped, ...]
    query: str
    """From query.txt, or empty."""
    references: tuple[str, ...]
    """The texts in refs/, if they were asked for."""


def read(
    sources: Iterable[str | os.PathLike | Document | Upload],
    *,
    text_column: str | None = None,
    ignore: Iterable[Path] = (),
    references: bool = False,
) -> Collection:
    """Read `sources` as one topic. A bad file among good ones is skipped, with its reason.

    `text_column` names the column of a table that holds the text. Files in `ignore` are not read.
    """
    topic = _Topic(text_column, references)
    uploads: list[File] = []
    on_disk: dict[tuple[str, ...], File] = {}  # so that a file given twice is read once
    given: list[str] = []
    ignored = {os.path.realpath(path) for path in ignore}
    for source in sources:
        if isinstance(source, Document):
            absolute = _ABSOLUTE.match(source.name) or not source.name.strip()
            parts = files.path_parts(source.name.strip()) if absolute else (source.name,)
            topic.add(parts, [dataclasses.replace(source, name=parts[-1])], laid_out)
        elif isinstance(source, Upload):
            file = files.in_memory(source.name, source.data)
            uploads += [] if files.is_clutter(file) else [file]
        else:
            given.append(str(source))
            for file in files.on_disk(_existing(source)):
                if not ignored or os.path.realpath(file.path or "") not in ignored:
                    on_disk.setdefault((*file.parents, *file.parts), file)
    topic.read_files([*uploads, *on_disk.values()])
    documents, skipped = topic.named()
    if not documents:
        raise nothing_usable(skipped, ", ".join(given))
    return Collection(documents, skipped, topic.query, tuple(topic.references))


def columns_of(upload: Upload) -> list[str]:
    """The names that `text_column` may have for a table. Any other file, or a bad one, has none."""
    file = Content(upload.name, upload.data)
    try:
        tables = getattr(format_of(file).load(), "tables", lambda file: ())(file)
        names = (name for table in tables for name in column_names(table.header, table.rows))
        return list(dict.fromkeys(names))
    except InputError:
        return []


def nothing_usable(skipped: Sequence[Skipped], where: str = "") -> InputError:
    """The refusal of a topic in which nothing is left, with the first few causes."""
    causes = " ".join(f"{each.name}: {each.reason}" for each in skipped[:3])
    if len(skipped) == 1:
        return InputError(causes)
    if skipped:
        more = f" And {len(skipped) - 3:,} more." if len(skipped) > 3 else ""
        return InputError(f"No document is usable. {causes}{more}")
    start = f"{where}: there" if where else "There"
    return InputError(f"{start} are no documents to read. Give files, or a folder or zip of them.")


def _existing(source: object) -> Path:
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"Can't read a {type(source).__name__}. Give paths or casum.Documents.")
    if not os.path.exists(source):  # noqa: PTH110, as Path.exists raises on an over-long name
        shown = str(source) if len(str(source)) < 200 else f"{str(source)[:60]}…"
        raise InputError(f"{shown}: there is no such file or folder. Check the path.")
    return Path(source)


class _Topic:
    """What has been read so far, held to the limits as it grows."""

    def __init__(self, text_column: str | None, wants_references: bool) -> None:
        self.query = ""
        self.references: list[str] = []
        self._text_column = text_column
        self._wants_references = wants_references
        self._read: list[tuple[tuple[str, ...], list[Document | Skipped]]] = []
        self._documents = self._characters = self._unpacked = 0

    def read_files(self, found: list[File], depth: int = 0) -> None:
        roles = files.assign_roles(found)
        if len(roles.documents) > 2 * limits.DOCUMENTS:  # too many even if half are bad
            name = roles.documents[0].parts[0]
            raise limits.TopicTooLarge(name, limits.DOCUMENTS, "documents")
        self.query = " ".join([self.query, *map(_note, roles.queries)]).strip()
        if self._wants_references:
            self.references += map(_note, sorted(roles.references, key=lambda file: file.parts))
        for file in roles.strays:
            reason = "it is beside docs/. Move it into docs/ to have it read."
            self._skip(file, reason, Kind.NOT_CHOSEN)
        for file in roles.documents:
            self._try(file, depth)

    def add(
        self,
        parts: tuple[str, ...],
        items: Iterable[Document | Skipped],
        complete: _Complete = lay_out,
    ) -> None:
        """Check the documents of one file, whose names all start with the last of `parts`."""
        checked: list[Document | Skipped] = []
        for item in items:
            if isinstance(item, Skipped):
                checked.append(item)
                continue
            self._documents += 1
            self._characters += len(item.text)
            if self._documents > limits.DOCUMENTS:
                raise limits.TopicTooLarge(parts[-1], limits.DOCUMENTS, "documents")
            if self._characters > limits.CHARACTERS:
                raise limits.TopicTooLarge(parts[-1], limits.SENTENCES, "sentences")
            checked += _checked(item, parts[-1], complete)
        self._read.append((parts, checked))

    def named(self) -> tuple[tuple[Document, ...], tuple[Skipped, ...]]:
        """Everything read, each under the shortest name that is its alone."""
        self._read.sort(key=lambda entry: (entry[0], [getattr(i, "text", "") for i in entry[1]]))
        paths = [parts for parts, _ in self._read]
        items = [
            dataclasses.replace(item, name=item.name.replace(parts[-1], name, 1))
            if name != parts[-1]
            else item
            for (parts, found), name in zip(self._read, _short_names(paths), strict=True)
            for item in found
        ]
        documents = [item for item in items if isinstance(item, Document)]
        return tuple(_numbered(documents)), tuple(i for i in items if isinstance(i, Skipped))

    def _try(self, file: File, depth: int) -> None:
        try:
            self._read_file(file, depth)
        except limits.TopicTooLarge:
            raise
        except InputError as refusal:
            self._skip(file, str(refusal))

    def _read_file(self, file: File, depth: int) -> None:
        if depth > limits.ZIP_DEPTH:
            raise InputError("it is attached too many files deep. Save it as a file of its own.")
        data = file.read()
        if data.startswith(b"\x1f\x8b"):
            size = min(int.from_bytes(data[-4:], "little"), limits.FILE_BYTES)  # as gzip records it
            self._unpack([files.gunzipped(data, file)], size, depth)
        elif data[:4] in _ZIPS and files.is_archive(archive := files.open_zip(data)):
            size = sum(member.file_size for member in archive.infolist())
            self._unpack(files.members(archive, file), size, depth)
        else:
            content = Content(file.parts[-1], data, self._text_column)
            kind = format_of(content)
            attached: list[File] = []
            found = _without_files(kind.load().read(content), attached)
            complete = functools.partial(lay_out, origin=kind.origin)
            self.add((*file.parents, *file.parts), found, complete)
            folders = (*file.parents, *file.parts[:-1])
            for each in attached:
                self._try(dataclasses.replace(each, parents=folders), depth + 1)

    def _unpack(self, members: list[File], size: int, depth: int) -> None:
        self._unpacked = size + (self._unpacked if depth else 0)
        if self._unpacked > limits.UNPACKED_BYTES:
            limit = f"{limits.UNPACKED_BYTES >> 20:,} MB"
            raise InputError(f"it unpacks to more than the limit of {limit}. Split it up.")
        if depth >= limits.ZIP_DEPTH:
            limit = f"{limits.ZIP_DEPTH} zips deep"
            raise InputError(f"it is nested past the limit of {limit}. Unpack it first.")
        if not members:
            raise InputError("it is an empty zip. Give one with documents in it.")
        self.read_files(members, depth + 1)

    def _skip(self, file: File, reason: str, kind: Kind = Kind.UNUSABLE) -> None:
        self.add((*file.parents, *file.parts), [Skipped(file.parts[-1], reason, kind)])


def _without_files(found: Found, attached: list[File]) -> Iterator[Document | Skipped]:
    for item in found:
        if isinstance(item, File):
            attached.append(item)
        else:
            yield item


def _note(file: File) -> str:
    """The text of a query or a reference. Going on without one would give a wrong result."""
    try:
        return tidy(decode(file.read())).strip()
    except InputError as refusal:
        raise InputError(f"{'/'.join(file.parts)}: {refusal}") from refusal


def _checked(
    document: Document, file_name: str, complete: _Complete
) -> Iterator[Document | Skipped]:
    """The document with its title, date and blocks filled in, or why it can't be used."""
    if not document.text or document.text.isspace():
        yield Skipped(document.name, "it is empty: no text was found. Give a file with prose.")
    elif not document.text.isascii() and re.search(r"[\ud800-\udfff]", document.text):
        yield Skipped(document.name, "its text holds half a Unicode character. Decode it again.")
    else:
        document = complete(document, file_name)
        if (language := document_language(document)) not in (None, "en"):
            document = with_local_date(document, str(language))
        yield document
        if not document.date and (doubt := _doubt_about_date(document.text, file_name)):
            yield Skipped(f"the date of {document.name}", doubt, Kind.DOUBTFUL_DATE)


def _doubt_about_date(text: str, file_name: str) -> str | None:
    return doubt_about(read_head(text).date_line) or doubt_about(file_name)


def _short_names(paths: list[tuple[str, ...]]) -> list[str]:
    """Each path's file name, with as many of its folders as set it apart from the others."""
    endings = Counter(path[-size:] for path in set(paths) for size in range(1, len(path) + 1))
    return [
        "/".join(next((path[-n:] for n in range(1, len(path)) if endings[path[-n:]] == 1), path))
        for path in paths
    ]


def _numbered(documents: list[Document]) -> Iterator[Document]:
    taken = {document.name for document in documents}
    uses: Counter[str] = Counter()
    for document in documents:
        name = document.name
        uses[document.name] += 1
        while (
            uses[document.name] > 1
            and (name := f"{document.name} ({uses[document.name]})") in taken
        ):
            uses[document.name] += 1
        yield document if name == document.name else dataclasses.replace(document, name=name)
