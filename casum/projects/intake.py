"""Bringing files into projects, replacing and removing them, and saying what came of each."""

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from casum import limits
from casum.api import open_saved
from casum.document import Document
from casum.errors import InputError
from casum.evaluation.entry import Reference, read_reference
from casum.evaluation.themes import LABELS
from casum.notices import Kind
from casum.projects import packing
from casum.projects.files import ProjectFile, read_file, sort_out, unreadable, unused
from casum.projects.jobs import Run
from casum.projects.library import Library
from casum.projects.moving import carry_over
from casum.projects.project import Project, Work
from casum.reading import files
from casum.reading.files import File
from casum.reading.plain import decode, tidy
from casum.reading.sources import Upload
from casum.result import Result
from casum.views.wording import count, headline


@dataclass
class Outcome:
    project: Project | None = None
    """The one to show next."""
    done: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)


def add(library: Library, project: Project | None, uploads: Sequence[Upload]) -> Outcome:
    """Add files to `project`, or to a new one. An exported project or result opens as its own."""
    outcome, others, opened = Outcome(project), [], None
    for upload in uploads:
        try:
            if work := _exported(upload):
                opened = library.add(work)
                outcome.done.append(f"Opened {upload.name} as “{opened.name}”.")
            else:
                others.append(upload)
        except InputError as refusal:
            outcome.refused.append(str(refusal))
    if not others:
        outcome.project = opened or project
        return outcome
    found = [files.in_memory(upload.name, upload.data) for upload in others]
    _add(library, outcome, found, paths=tuple(dict.fromkeys(file.parts[0] for file in found)))
    outcome.project = outcome.project or opened
    return outcome


def paste(library: Library, project: Project | None, text: str) -> Outcome:
    name = unused("Pasted text", {file.name for file in project.files} if project else ())
    data = text.encode(errors="replace")
    if not (file := read_file(name, (name,), data)).documents:
        return Outcome(project, refused=_refusals(file))
    return _add(library, Outcome(project), [files.in_memory(name, data)], paths=None)


def open_sample(library: Library, folder: Path) -> Outcome:
    """The project that was started from this sample, or else a new one."""
    for listing in library.listings():
        if listing.name == sample_name(folder):
            project = library.get(listing.id)
            if project and project.sample == folder.name:
                return Outcome(project)
    new = Project(sample_name(folder), sample=folder.name, fits_shape=True)
    outcome = _add(library, Outcome(), list(files.on_disk(folder)), (), new)
    return Outcome(outcome.project, refused=outcome.refused)


def sample_name(folder: Path) -> str:
    return folder.name.replace("-", " ").title()


def add_references(project: Project, uploads: Sequence[Upload]) -> Outcome:
    outcome = Outcome(project)
    roles = sort_out(files.in_memory(upload.name, upload.data) for upload in uploads)
    with project.editing():
        _add_references(project, [*roles.documents, *roles.references], outcome)
    return outcome


def remove_reference(project: Project, name: str) -> None:
    with project.editing():
        project.references = tuple(each for each in project.references if each.name != name)


def remove(project: Project, names: Collection[str]) -> Outcome:
    with project.editing():
        gone = [d for file in project.files if file.name in names for d in file.documents]
        carry_over(project, gone, ())
        project.files = tuple(file for file in project.files if file.name not in names)
        project.paths = None
    return Outcome(project, [f"Removed {count(len(names), 'file')}."])


def choose_column(project: Project, name: str, column: str | None) -> Outcome:
    """Read a table again with its text in `column`, or wherever casum finds it."""
    with project.editing():
        if (old := next((file for file in project.files if file.name == name), None)) is None:
            return Outcome(project)
        new = read_file(old.name, old.path, old.data, column)
        if old.documents and not new.documents:
            return Outcome(project, refused=_refusals(new))
        carry_over(project, old.documents, new.documents, same_rows=True)
        project.files = tuple(new if file is old else file for file in project.files)
        project.paths = None
    return Outcome(project, [f"Read {name} again: {count(len(new.documents), 'document')}."])


def _add(
    library: Library,
    outcome: Outcome,
    found: list[File],
    paths: tuple[str, ...] | None,
    new: Project | None = None,
) -> Outcome:
    project = outcome.project or new or Project("", fits_shape=True)
    roles = sort_out(found)
    beside = "it is beside docs/. Move it into docs/ to have it read."
    arrivals = [
        unreadable("/".join(f.parts), f.parts, beside, Kind.NOT_CHOSEN) for f in roles.strays
    ]
    try:
        arrivals += _read(roles.documents, project.files)
        with project.editing():
            project.paths = _take(project, arrivals, paths, outcome)
            _add_references(project, roles.references, outcome)
            _add_queries(project, roles.queries, outcome)
    except limits.TopicTooLarge as refusal:
        outcome.refused.append(str(refusal))
        return outcome
    if outcome.project is None:
        # A table whose text wasn't found is kept, so that its column can be chosen.
        if any(file.documents or file.columns for file in project.files):
            project.name = project.name or _name(found, project)
            outcome.project = library.add(project)
        else:
            outcome.done.clear()
    if not outcome.done and not outcome.refused:
        outcome.refused.append("There are no documents to read in that. Give files with text.")
    return outcome


def _read(found: Sequence[File], held: Sequence[ProjectFile]) -> list[ProjectFile]:
    """Each file under the name of the one that it replaces, or else the shortest that is free."""
    endings = Counter(file.parts[at:] for file in found for at in range(len(file.parts)))
    namesakes = defaultdict(list)
    for each in held:
        namesakes[each.path[-1:]].append(each)
    taken, arrivals, documents = {file.name for file in held}, [], 0
    for file in found:
        path, alike = file.parts, namesakes[file.parts[-1:]]
        if old := _replaced(path, alike):
            alike.remove(old)
            name, path = old.name, max(old.path, path, key=len)
        else:
            ends = (path[at:] for at in reversed(range(len(path))) if endings[path[at:]] == 1)
            free = (name for end in ends if (name := "/".join(end)) not in taken)
            taken.add(name := next(free, unused("/".join(path), taken)))
        try:
            arrivals.append(read_file(name, path, file.read(), old.column if old else None))
        except limits.TopicTooLarge:
            raise
        except InputError as refusal:
            arrivals.append(unreadable(name, path, str(refusal)))
        if (documents := documents + len(arrivals[-1].documents)) > limits.DOCUMENTS:
            raise limits.TopicTooLarge(name, limits.DOCUMENTS, "documents")
    return arrivals


def _replaced(path: tuple[str, ...], namesakes: Sequence[ProjectFile]) -> ProjectFile | None:
    """a.txt replaces news/a.txt, if that is the only one. feb/a.txt doesn't replace jan/a.txt."""
    alike = [f for f in namesakes if f.path[-len(path) :] == path[-len(f.path) :]]
    same = [file for file in alike if file.path == path] or alike
    return same[0] if len(same) == 1 else None


def _take(
    project: Project, arrivals: list[ProjectFile], paths: tuple[str, ...] | None, outcome: Outcome
) -> tuple[str, ...] | None:
    """Put the files in, and return the paths that now give the project's documents."""
    held = {file.name: file for file in project.files}
    replaced, added = [], 0
    for file in arrivals:
        outcome.refused += _refusals(file)
        if (old := held.get(file.name)) and old.documents:
            paths = None
            if not file.documents:
                outcome.refused.append(f"The earlier {old.name} is kept.")
                continue
            replaced.append(old)
        else:
            added += len(file.documents)
        held[file.name] = file
    documents = [d for file in held.values() for d in file.documents]
    if len(documents) > limits.DOCUMENTS:
        raise limits.TopicTooLarge(arrivals[-1].name, limits.DOCUMENTS, "documents")
    if sum(len(d.text) for d in documents) > limits.CHARACTERS:
        raise limits.TopicTooLarge(arrivals[-1].name, limits.SENTENCES, "sentences")
    outcome.done += [f"Added {count(added, 'document')}."] * bool(added)
    if replaced:
        lost = sum(carry_over(project, old.documents, held[old.name].documents) for old in replaced)
        which = replaced[0].name if len(replaced) == 1 else count(len(replaced), "file")
        outcome.done.append(f"Replaced {which}.")
        outcome.done += [f"{count(lost, 'choice')} went with text that is gone."] * bool(lost)
    project.files = tuple(sorted(held.values(), key=lambda file: file.path))
    if project.paths is None or paths is None:
        return None
    return tuple(dict.fromkeys(project.paths + paths))


def _add_references(project: Project, found: Sequence[File], outcome: Outcome) -> None:
    """One of the same name is replaced, and one that was added before is not counted again."""
    held = {each.name: each for each in project.references}
    texts = {each.text: each.name for each in project.references}
    new: dict[str, Reference] = {}
    for file in sorted(found, key=lambda file: file.parts):
        if file.parts[-1] == LABELS.name:  # for scoring themes, and no summary
            continue
        name = unused(file.parts[-1], new)
        try:
            text = read_reference(file)
        except InputError as refusal:
            outcome.refused.append(f"{name}: {refusal}")
            continue
        if not text.strip():
            outcome.refused.append(f"{name}: it is empty. Give a reference with text in it.")
        elif text in texts:
            outcome.done.append(f"{name} is a reference already, as {texts[text]}.")
        else:
            new[name] = Reference(name, text)
    project.references = tuple((held | new).values())
    outcome.done += [f"Added {count(len(new), 'reference')}."] * bool(new)


def _add_queries(project: Project, found: Sequence[File], outcome: Outcome) -> None:
    try:
        query = " ".join(tidy(decode(file.read())).strip() for file in found).strip()
    except InputError as refusal:
        outcome.refused.append(f"query.txt: {refusal}")
        return
    if query:
        project.folder_query = query
        project.change(query=query)
        outcome.done.append("Took the focus from query.txt.")


def _refusals(file: ProjectFile) -> list[str]:
    return [] if file.documents else [f"{note.name}: {note.reason}" for note in file.skipped]


def _name(found: Sequence[File], project: Project) -> str:
    """That of the folder, the zip or the table, or else the first document's headline."""
    top = found[0].parts[0]
    if all(file.parts[0] == top and len(file.parts) > 1 for file in found):
        return top
    first = next((file for file in project.files if file.documents), project.files[0])
    if len(first.documents) == 1 and (len(found) > 1 or len(first.path) == 1):
        return headline(first.documents[0])
    return PurePosixPath(top if len(found) == 1 else first.name).stem


def _exported(upload: Upload) -> Work | None:
    if saved := open_saved(upload):
        return _from_result(PurePosixPath(upload.name).stem, saved)
    return packing.from_file(upload.name, upload.data)


def _from_result(name: str, saved: Result) -> Work:
    """A result has no files, so they are told from the names of its documents."""
    by_file: defaultdict[str, list[Document]] = defaultdict(list)
    for document in saved.documents:
        by_file[document.name.rpartition(", row ")[0] or document.name].append(document)
    held = [ProjectFile(n, files.path_parts(n), b"", tuple(d)) for n, d in by_file.items()]
    held += (
        ProjectFile(note.name, files.path_parts(note.name), skipped=(note,))
        for note in saved.topic.skipped
        if note.kind in (Kind.UNUSABLE, Kind.LANGUAGE) and note.name not in by_file
    )
    work = Work(name, tuple(held), paths=None, settings=saved.settings, choices=saved.choices)
    run = Run(work.request, saved, None)
    return dataclasses.replace(work, runs=(run,), shown=run)
