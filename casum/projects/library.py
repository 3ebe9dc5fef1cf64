"""The user's projects: which there are, those held in memory, and the saving of each change."""

import contextlib
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from weakref import WeakKeyDictionary

from casum.errors import InputError
from casum.projects import home, packing
from casum.projects.database import Database, Listing
from casum.projects.files import unused
from casum.projects.project import Project, Work
from casum.result import Result
from casum.views.wording import printable, shorten

UNDO_DAYS = 7
MOST_OPEN = 12
"""Projects held in memory. The others are read again when they are opened."""
NAME_LENGTH = 60


@dataclass(frozen=True)
class _Saved:
    """A project as this server last read or wrote it."""

    revision: int
    manifest: str


class Library:
    """The projects in `folder`. Without one, they last only as long as this object."""

    def __init__(self, folder: Path | None, clock: Callable[[], float] = time.time) -> None:
        self.folder = folder
        self._clock = clock
        self._threads = threading.RLock()
        self._open: dict[str, Project] = {}  # the one used last comes last
        self._saved: WeakKeyDictionary[Project, _Saved] = WeakKeyDictionary()
        self._editing: set[Project] = set()
        with self._explaining():
            self.key = home.lasting_key(folder) if folder else home.new_key()
            self._servers = home.lock(folder) if folder else contextlib.nullcontext()
        with self._turn():
            self._database = Database(folder and home.private_file(folder, "projects.sqlite"))
        self.sweep()

    def listings(self, deleted: bool = False) -> list[Listing]:
        """The projects, or else those whose deletion can be undone. The latest come first."""
        with self._turn():
            found = {each.id: each for each in self._database.listings()}
            found |= {id: self._listing(p) for id, p in self._open.items() if p.unsaved}
        wanted = (each for each in found.values() if (each.deleted is not None) == deleted)
        return sorted(wanted, key=lambda each: -(each.deleted or each.changed))

    def get(self, id: str) -> Project | None:
        """A project as it was last saved, by this server or another. None if it was deleted."""
        with self._turn():
            project = self._open.pop(id, None) or Project("", id=id, keeper=self._keep)
            if not project.unsaved and not self._catch_up(project):
                project.close()
                return None
            self._hold(project)
            return project

    def add(self, work: Work) -> Project:
        """A new project that starts as `work`, which is left as it is."""
        with self._turn():
            project = Project("", keeper=self._keep)
            project.become(work)
            project.name = self._unused(work.name, project)
            self._save(project)
            self._hold(project)
            return project

    def rename(self, project: Project, name: str) -> None:
        with self._keep(project):
            project.name = self._unused(name, project)

    def delete(self, id: str) -> None:
        with self._turn():
            self._database.mark_deleted(id, self._clock())
            if project := self._open.pop(id, None):
                project.close()
                project.unsaved = None

    def restore(self, id: str) -> None:
        with self._turn():
            self._database.mark_deleted(id, None)
            if project := self.get(id):
                self.rename(project, project.name)

    def erase(self, id: str) -> None:
        """Remove a deleted project's text for good."""
        with self._turn():
            self._database.erase(id)

    def sweep(self) -> None:
        """Erase what was deleted too long ago to be restored."""
        with contextlib.suppress(InputError):  # a full disk: the next sweep tries again
            for each in self.listings(deleted=True):
                if self._clock() - (each.deleted or 0) > UNDO_DAYS * 86_400:
                    self.erase(each.id)

    def sweep_forever(self) -> None:
        while True:
            time.sleep(600)
            self.sweep()

    @property
    def results(self) -> list[tuple[str, Result]]:
        """The name and result of each project that was opened lately."""
        with self._threads:
            return sorted(
                ((p.name, p.shown.result) for p in self._open.values() if p.shown),
                key=lambda each: each[0],
            )

    @property
    def unsaved(self) -> list[Project]:
        """Those whose last save failed, after trying it again."""
        with self._turn():
            for project in self._open.values():
                if project.unsaved:
                    self._save(project)
            return [project for project in self._open.values() if project.unsaved]

    @contextlib.contextmanager
    def _keep(self, project: Project) -> Iterator[None]:
        """A change starts from what was last saved, so it undoes nothing done by another server."""
        with self._turn():
            if project in self._editing:  # one change made of several is saved once
                yield
                return
            exists = project.unsaved or self._catch_up(project)
            self._editing.add(project)
            try:
                yield
            finally:
                self._editing.remove(project)
                if exists:
                    self._save(project)

    def _catch_up(self, project: Project) -> bool:
        """Whether it still exists."""
        revision, saved = self._database.revision(project.id), self._saved.get(project)
        if revision is not None and (saved is None or saved.revision != revision):
            project.become(packing.unpack(*self._database.read(project.id), "This project"))
            self._saved[project] = _Saved(revision, packing.pack(project)[0])
        return revision is not None

    def _save(self, project: Project) -> None:
        manifest, parts = packing.pack(project)
        try:
            if (saved := self._saved.get(project)) is None or saved.manifest != manifest:
                self._database.write(self._listing(project), manifest, parts)
                self._saved[project] = _Saved(self._database.revision(project.id) or 0, manifest)
            project.unsaved = None
        except (sqlite3.Error, OverflowError) as error:
            project.unsaved = str(error)
            self._open.setdefault(project.id, project)

    def _hold(self, project: Project) -> None:
        self._open[project.id] = project
        for other in list(self._open.values())[:-MOST_OPEN]:
            if not other.job and not other.unsaved:
                del self._open[other.id]

    def _listing(self, project: Project) -> Listing:
        documents = sum(len(file.documents) for file in project.files)
        return Listing(project.id, project.name, documents, self._clock())

    def _unused(self, name: str, project: Project) -> str:
        """Names label rows and columns, so no two are the same."""
        taken = {other.name for other in self.listings() if other.id != project.id}
        return unused(shorten(printable(name), NAME_LENGTH) or "Topic", taken)

    @contextlib.contextmanager
    def _turn(self) -> Iterator[None]:
        with self._explaining(), self._threads, self._servers:
            yield

    @contextlib.contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise InputError(
                f"The projects in {self.folder} can't be used: "
                f"{getattr(error, 'strerror', None) or error}. Check the folder and its disk, or "
                "set CASUM_HOME to another."
            ) from error
