"""A project's files. Each is read alone, so that it can be replaced or read again by itself."""

import dataclasses
import itertools
from collections.abc import Container, Iterable
from dataclasses import dataclass

from casum import limits
from casum.document import Document, Skipped
from casum.errors import InputError
from casum.notices import Kind
from casum.reading import files
from casum.reading.files import File, Roles
from casum.reading.sources import Upload, columns_of, read


@dataclass(frozen=True, eq=False)
class ProjectFile:
    name: str
    """No other file in its project has it. Its documents' names start with it."""
    path: tuple[str, ...]
    """Where it lay in the folder or zip that the user gave."""
    data: bytes = b""
    documents: tuple[Document, ...] = ()
    """As they were read then. Pins are offsets into them, which a newer reader might shift."""
    skipped: tuple[Skipped, ...] = ()
    columns: tuple[str, ...] = ()
    """Those that a table offers."""
    column: str | None = None
    """The one that the user chose for the text."""

    def notes(self, left_out: frozenset[str]) -> Iterable[Skipped]:
        """What was skipped, without notes such as "the date of a.txt" on a left-out document,
        which would carry it into the exports."""
        out = tuple(f" of {d.name}" for d in self.documents if d.name in left_out)
        if out and len(out) == len(self.documents):
            return ()
        return (note for note in self.skipped if not note.name.endswith(out))


def read_file(
    name: str, path: tuple[str, ...], data: bytes, column: str | None = None
) -> ProjectFile:
    """An unusable one has no documents, and says why. A `column` that it lacks is ignored."""
    upload = Upload(path[-1], data)
    columns = tuple(columns_of(upload))
    column = column if column in columns else None
    try:
        found = read([upload], text_column=column)
    except limits.TopicTooLarge:
        raise
    except InputError as refusal:
        failed = unreadable(name, path, str(refusal).removeprefix(f"{upload.name}: "))
        return dataclasses.replace(failed, data=data, columns=columns) if columns else failed

    def renamed(place: str) -> str:
        own = next((n for n in (upload.name, upload.name.removesuffix(".gz")) if n in place), None)
        return place.replace(own, name, 1) if own else f"{name}/{place}"

    documents = tuple(dataclasses.replace(d, name=renamed(d.name)) for d in found.documents)
    skipped = tuple(dataclasses.replace(s, name=renamed(s.name)) for s in found.skipped)
    return ProjectFile(name, path, data, documents, skipped, columns, column)


def unreadable(
    name: str, path: tuple[str, ...], reason: str, kind: Kind = Kind.UNUSABLE
) -> ProjectFile:
    return ProjectFile(name, path, skipped=(Skipped(name, reason, kind),))


def sort_out(given: Iterable[File]) -> Roles:
    """Files by their part in a topic, with each zip opened as a folder."""
    roles = files.assign_roles(file for file in given if not files.is_clutter(file))
    outer, roles.documents = roles.documents, []
    for file in outer:
        if members := _members(file):
            for role, found in vars(files.assign_roles(members)).items():
                getattr(roles, role).extend(found)
        else:
            roles.documents.append(file)
    return roles


def _members(file: File) -> list[File]:
    """None unless it is a sound zip of files. The reader says what is wrong with any other."""
    try:
        archive = files.open_zip(file.read())
    except InputError:
        return []
    size = sum(member.file_size for member in archive.infolist())
    fits = files.is_archive(archive) and size <= limits.UNPACKED_BYTES
    members = files.members(archive, file) if fits else []
    return [File((*member.parents, *member.parts), member.open) for member in members]


def unused(name: str, taken: Container[str]) -> str:
    numbered = (f"{name} ({number})" for number in itertools.count(2))
    return next(each for each in itertools.chain([name], numbered) if each not in taken)
