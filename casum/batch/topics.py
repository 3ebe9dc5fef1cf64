"""Which folders are topics, and what is sent of each."""

import os
from pathlib import Path

from casum.batch.job import TopicFiles
from casum.batch.output_folder import FINGERPRINTS
from casum.document import Skipped
from casum.errors import InputError
from casum.reading.files import File, assign_roles, on_disk
from casum.reading.sources import Upload, nothing_usable

_MOST_BYTES = 2**30


def find_topics(root: Path, output: Path) -> list[Path]:
    """The folders in `root`, apart from hidden ones and those that only hold summaries."""
    output = output.resolve()
    try:
        folders = sorted(p for p in root.iterdir() if p.is_dir() and not p.name.startswith("."))
    except OSError as error:
        raise InputError(f"{root}: {error.strerror}. Give a folder of topic folders.") from None
    if (root / "docs").is_dir() and {folder.name for folder in folders} <= {"docs", "refs"}:
        raise InputError(f"{root} is one topic. Give the folder above it, or use casum summarize.")
    topics = [folder for folder in folders if _is_topic(folder, output)]
    if not topics:
        raise InputError(
            f"{root} holds no topic folders. Give each topic a folder of its own in it, or use "
            "casum summarize for a single topic."
        )
    return topics


def _is_topic(folder: Path, output: Path) -> bool:
    place = folder.resolve()
    if not output.is_relative_to(place):
        return not _holds_summaries(place)
    if output.is_dir() and not _holds_summaries(output) and any(on_disk(output)):
        raise InputError(
            f"{output} is among the topics and holds files that casum batch did not write. "
            "Give -o a new or empty folder."
        )
    return bool(_files(folder, output))


def _holds_summaries(folder: Path) -> bool:
    return os.path.isdir(folder / FINGERPRINTS)  # noqa: PTH112, as Path.is_dir raises if access is denied


def load_topic(folder: Path, output: Path) -> TopicFiles:
    """The files that `casum summarize` would look at in `folder`."""
    roles = assign_roles(_files(folder, output.resolve()))
    uploads = [Upload("/".join(file.parts), b"") for file in roles.strays]  # named, never read
    unreadable, size = [], 0
    for file in roles.queries + roles.documents:
        name, data = "/".join(file.parts), b""
        try:
            data = file.read()
        except InputError as refusal:
            unreadable.append(Skipped(name, str(refusal)))
            if file in roles.queries or len(unreadable) == len(roles.documents):
                raise nothing_usable(unreadable) from None
        uploads.append(Upload(name, data))
        if (size := size + len(data)) > _MOST_BYTES:
            raise InputError(
                f"Its files are over the {_MOST_BYTES >> 20:,} MB that a batch sends to a worker. "
                "Move out those that are not documents, or use casum summarize on it."
            )
    has_zip = any(upload.name.lower().endswith(".zip") for upload in uploads)
    return TopicFiles(tuple(uploads), tuple(unreadable), bool(roles.queries) or has_zip)


def _files(folder: Path, output: Path) -> list[File]:
    files = on_disk(folder)
    if not output.is_relative_to(folder.resolve()):
        return list(files)
    inner = output.relative_to(folder.resolve()).parts
    return [file for file in files if file.parts[1 : 1 + len(inner)] != inner]
