"""A project as a manifest and its parts, and as one file. docs/projects.md describes the format.

The manifest is small JSON, rewritten at every change. What is large (a file, its documents, a
result) is a part, which the manifest names by its digest, and which is written once.
"""

import contextlib
import dataclasses
import functools
import hashlib
import io
import json
import typing
import zipfile
import zlib
from collections.abc import Callable, Mapping
from typing import Any
from weakref import WeakKeyDictionary

from casum import limits
from casum.document import Document, Skipped
from casum.errors import InputError
from casum.projects import plain
from casum.projects.files import ProjectFile
from casum.projects.jobs import Run
from casum.projects.project import Work
from casum.record import Request
from casum.selection.summary import Choices
from casum.settings import OPTIONS, Settings

MIGRATIONS: tuple[Callable[[dict[str, Any]], dict[str, Any]], ...] = ()
"""Each takes a manifest to the next format, from 1. A new field with a default needs none."""
EXTENSION = "casum"

Parts = dict[str, bytes]
_Read = tuple[tuple[Document, ...], tuple[Skipped, ...]]
_MANIFEST = "casum-project.json"
_IN_PARTS = ("files", "runs", "shown")
_FIELDS = {k: v for k, v in typing.get_type_hints(Work).items() if k not in _IN_PARTS}
# Files and runs never change, so each is packed once.
_packed: WeakKeyDictionary[ProjectFile | Run, tuple[dict[str, Any], Parts]] = WeakKeyDictionary()


def pack(work: Work) -> tuple[str, Parts]:
    parts: Parts = {}

    def entry(item: ProjectFile | Run) -> dict[str, Any]:
        if item not in _packed:
            _packed[item] = _pack_run(item) if isinstance(item, Run) else _pack_file(item)
        parts.update(_packed[item][1])
        return _packed[item][0]

    manifest = {
        "format": len(MIGRATIONS) + 1,
        **{name: getattr(work, name) for name in _FIELDS},
        "files": [entry(file) for file in work.files],
        "runs": [entry(run) for run in work.runs],
        "shown": work.runs.index(work.shown) if work.shown else None,
    }
    return plain.dumps(manifest), parts


def unpack(manifest: str | bytes, parts: Mapping[str, bytes], name: str) -> Work:
    try:
        saved = json.loads(manifest)
        if (version := saved["format"]) in range(1, len(MIGRATIONS) + 2):
            for migrate in MIGRATIONS[version - 1 :]:
                saved = migrate(saved)
            return _work(saved, parts)
        if version < 1:
            raise ValueError("its format is unknown")
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise _damaged(name, error) from error
    raise InputError(f"{name} was saved by a newer casum. Upgrade casum to open it.")


def to_file(work: Work) -> bytes:
    """A zip of the manifest and the parts."""
    manifest, parts = pack(work)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_MANIFEST, manifest)
        for digest, data in parts.items():
            archive.writestr(digest, data)
    return file.getvalue()


def from_file(name: str, data: bytes) -> Work | None:
    """The project in `data`, if it is one, whatever its name."""
    if data[30:].startswith(_MANIFEST.encode()) or name.endswith(f".{EXTENSION}"):
        try:
            archive = zipfile.ZipFile(io.BytesIO(data))
            if sum(part.file_size for part in archive.infolist()) > 2 * limits.UNPACKED_BYTES:
                raise ValueError("it unpacks to more than a project can hold")
            parts = {part: archive.read(part) for part in archive.namelist()}
            manifest = parts.pop(_MANIFEST)
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError) as e:
            raise _damaged(name, e) from e
        return unpack(manifest, parts, name)
    return None


def _damaged(name: str, error: Exception) -> InputError:
    cause = f"{error} is missing" if isinstance(error, KeyError) else error
    return InputError(f"{name} is damaged or is not a casum project ({cause}). Export it again.")


def _with_parts(entry: dict[str, Any], **contents: bytes) -> tuple[dict[str, Any], Parts]:
    digests = {key: hashlib.sha256(data).hexdigest() for key, data in contents.items()}
    return entry | digests, {digests[key]: data for key, data in contents.items()}


def _pack_file(file: ProjectFile) -> tuple[dict[str, Any], Parts]:
    entry = {key: getattr(file, key) for key in ("name", "path", "columns", "column")}
    read = plain.dumps([file.documents, file.skipped]).encode()
    return _with_parts(entry, data=file.data, read=read)


def _pack_run(run: Run) -> tuple[dict[str, Any], Parts]:
    request = run.request
    entry = {"settings": request.settings, "choices": request.choices, "seconds": run.seconds}
    read = plain.dumps([request.documents, request.skipped]).encode()
    return _with_parts(entry, result=run.json, read=read)


def _work(saved: dict[str, Any], parts: Mapping[str, bytes]) -> Work:
    known: dict[str, Document] = {}

    @functools.cache
    def read(digest: str) -> _Read:
        documents, skipped = plain.build(_Read, json.loads(parts[digest]))
        # Equal documents are made one object, which is far quicker to compare.
        return tuple(
            known[d.name] if known.setdefault(d.name, d) == d else d for d in documents
        ), skipped

    def file(entry: dict[str, Any]) -> ProjectFile:
        documents, skipped = read(entry["read"])
        found = plain.build(ProjectFile, entry | {"data": parts[entry["data"]]})
        return kept(dataclasses.replace(found, documents=documents, skipped=skipped), entry, "data")

    def run(entry: dict[str, Any]) -> Run:
        choices = plain.build(Choices, entry["choices"])
        request = Request(*read(entry["read"]), _settings(entry["settings"]), choices)
        seconds = plain.build(float | None, entry["seconds"])
        return kept(Run(request, parts[entry["result"]], seconds), entry, "result")

    def kept(item: Any, entry: dict[str, Any], key: str) -> Any:
        _packed[item] = entry, {entry[k]: parts[entry[k]] for k in (key, "read")}
        return item

    fields = {
        k: plain.build(_FIELDS[k], saved[k]) for k in _FIELDS.keys() & saved.keys() - {"settings"}
    }
    files, runs = tuple(map(file, saved["files"])), tuple(map(run, saved["runs"]))
    shown = None if saved["shown"] is None else runs[saved["shown"]]
    # A result can be made again, so one that can't be read must not lock away the rest.
    shown = shown if shown and shown.is_readable else None
    return Work(
        **fields, settings=_settings(saved["settings"]), files=files, runs=runs, shown=shown
    )


def _settings(saved: dict[str, Any]) -> Settings:
    """One that is missing, or whose value this casum doesn't offer, takes its default."""
    settings = Settings()
    for name in OPTIONS:
        value = saved.get(name, getattr(settings, name))
        change: dict[str, Any] = {name: tuple(value) if isinstance(value, list) else value}
        with contextlib.suppress(InputError):
            settings = dataclasses.replace(settings, **change)
    return settings
