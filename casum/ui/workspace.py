"""A browser session's open topics, and the store that keeps them in memory across reloads."""

import dataclasses
import itertools
import secrets
import threading
import time
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from casum.api import open_saved
from casum.document import Document
from casum.errors import InputError
from casum.reading.sources import Collection, Upload, read
from casum.result import Result
from casum.ui.jobs import Run
from casum.ui.project import Project
from casum.views.wording import headline, shorten

MOST_TOPICS = 12
MOST_CHARACTERS = 50_000_000
"""Of text, in one session's topics together."""
MOST_WORKSPACES = 20
IDLE_HOURS = 24
NAME_LENGTH = 60


@dataclass(eq=False)
class Workspace:
    key: str = field(default_factory=lambda: secrets.token_urlsafe(18))
    projects: list[Project] = field(default_factory=list)
    current: Project | None = None
    """None while a new topic is being started."""
    last_used: float = 0

    @property
    def results(self) -> list[tuple[str, Result]]:
        """Each topic's name and latest result."""
        for project in self.projects:
            project.advance(patience=0)
        return [(project.name, project.shown.result) for project in self.projects if project.shown]

    def open_sample(self, folder: Path) -> None:
        path = f"{folder.parent.name}/{folder.name}"
        self.current = next(
            (project for project in self.projects if project.paths == (path,)), None
        )
        if self.current is None:
            self._fill(Project(sample_name(folder)), read([folder], references=True), (path,))

    def add(self, uploads: Sequence[Upload], text_column: str | None = None) -> None:
        """Add files to the current topic or a new one. A saved result opens as its own topic."""
        files = []
        for upload in uploads:
            if saved := open_saved(upload):
                self._reopen(upload.name, saved)
            else:
                files.append(upload)
        if files:
            collection = read(files, text_column=text_column, references=True)
            tops = tuple(dict.fromkeys(PurePosixPath(file.name).parts[0] for file in files))
            is_folder = len(tops) == 1 and len(collection.documents) > 1
            name = Path(tops[0]).stem if is_folder else headline(collection.documents[0])
            self._fill(self.current or Project(name), collection, None if text_column else tops)

    def paste(self, text: str) -> None:
        collection = read([Upload("Pasted text", text.encode(errors="replace"))])
        self._fill(self.current or Project(headline(collection.documents[0])), collection, None)

    def close(self, project: Project) -> None:
        project.close()
        self.projects = [other for other in self.projects if other is not project]
        self.current = self.projects[-1] if self.projects else None

    def _reopen(self, name: str, saved: Result) -> None:
        project = Project(Path(name).stem, saved.documents, saved.topic.skipped, paths=None)
        project.settings, project.choices = saved.settings, saved.choices
        project.show(Run(project.request, saved, None))
        self._admit(project, project.documents)

    def _fill(
        self, project: Project, collection: Collection, paths: tuple[str, ...] | None
    ) -> None:
        # Pins are tied to names, so it is the newcomer that gives way when two share one.
        documents = {document.name: document for document in project.documents}
        for document in collection.documents:
            if namesake := documents.get(document.name):
                paths = None
                if namesake.text == document.text:
                    continue
                document = dataclasses.replace(document, name=_unused(document.name, documents))
            documents[document.name] = document
        self._admit(project, tuple(documents.values()))
        project.documents = tuple(documents.values())
        project.paths = None if project.paths is None or paths is None else project.paths + paths
        project.skipped = tuple(dict.fromkeys((*project.skipped, *collection.skipped)))
        project.references = tuple(dict.fromkeys((*project.references, *collection.references)))
        if collection.query:
            project.folder_query = collection.query
            project.change(query=collection.query)

    def _admit(self, project: Project, documents: Sequence[Document]) -> None:
        others = [other for other in self.projects if other is not project]
        if len(others) >= MOST_TOPICS:
            raise InputError(f"{MOST_TOPICS} topics are open already. Close one first.")
        held = [*documents, *(d for other in others for d in other.documents)]
        if sum(len(document.text) for document in held) > MOST_CHARACTERS:
            raise InputError(
                f"The open topics would hold over {MOST_CHARACTERS:,} characters. Close one, or "
                "give fewer files."
            )
        if project not in self.projects:
            self.projects.append(project)
            self.rename(project, project.name)
        self.current = project

    def rename(self, project: Project, name: str) -> None:
        """Names label rows and columns, so no two are the same."""
        taken = {other.name for other in self.projects if other is not project}
        project.name = _unused(shorten(name.strip(), NAME_LENGTH) or "Topic", taken)


def _unused(name: str, taken: Container[str]) -> str:
    numbered = (f"{name} ({number})" for number in itertools.count(2))
    return next(each for each in itertools.chain([name], numbered) if each not in taken)


def sample_name(folder: Path) -> str:
    return folder.name.replace("-", " ").title()


class Store:
    """Workspaces by their unguessable keys. Nothing is written to disk."""

    def __init__(self, clock: Callable[[], float] = time.time) -> None:
        self._clock = clock
        self._workspaces: dict[str, Workspace] = {}
        self._lock = threading.RLock()

    def get(self, key: str | None) -> Workspace:
        """The workspace under `key`, or else a new one under a new key: never a key of the
        caller's choosing."""
        with self._lock:
            self.sweep()
            workspace = self._workspaces.get(key or "")
            if workspace is None:
                if len(self._workspaces) >= MOST_WORKSPACES:
                    # Empty ones go first, so that opening tabs costs nobody their work.
                    held = self._workspaces.values()
                    self._drop(min(held, key=lambda w: (bool(w.projects), w.last_used)))
                workspace = Workspace()
                self._workspaces[workspace.key] = workspace
            workspace.last_used = self._clock()
            return workspace

    def sweep(self) -> None:
        with self._lock:
            for workspace in list(self._workspaces.values()):
                if self._clock() - workspace.last_used > IDLE_HOURS * 3600:
                    self._drop(workspace)

    def sweep_forever(self) -> None:
        while True:
            time.sleep(600)
            self.sweep()

    def _drop(self, workspace: Workspace) -> None:
        for project in workspace.projects:
            workspace.close(project)
        del self._workspaces[workspace.key]
