"""Saved projects in SQLite. Each save is one transaction, so it happens whole or not at all."""

import contextlib
import sqlite3
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from casum.errors import InputError

# The statements that take the tables to each version from the one before. Add steps; change none.
MIGRATIONS = (
    (
        """CREATE TABLE projects (
            id TEXT PRIMARY KEY, name TEXT NOT NULL, documents INTEGER NOT NULL,
            changed REAL NOT NULL, deleted REAL, revision INTEGER NOT NULL, manifest TEXT NOT NULL
        )""",
        """CREATE TABLE parts (
            project TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
            digest TEXT NOT NULL, data BLOB NOT NULL, PRIMARY KEY (project, digest)
        )""",
    ),
)


@dataclass(frozen=True)
class Listing:
    """What can be said of a project without opening it. Times are in Unix seconds."""

    id: str
    name: str
    documents: int
    changed: float
    deleted: float | None = None


class Database:
    """For one thread at a time. Without a `file`, it is held in memory."""

    def __init__(self, file: Path | None) -> None:
        self._connection = sqlite3.connect(
            file or ":memory:", timeout=60, isolation_level=None, check_same_thread=False
        )
        # Erased text is overwritten, and the default rollback journal is gone after each commit.
        for pragma in ("secure_delete = ON", "foreign_keys = ON", "temp_store = MEMORY"):
            self._connection.execute(f"PRAGMA {pragma}")
        version = self._connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise InputError(f"{file} was written by a newer casum. Upgrade casum to open it.")
        if version == 0:
            self._connection.execute("PRAGMA auto_vacuum = FULL")
        for number, statements in enumerate(MIGRATIONS[version:], version + 1):
            with self._transaction() as connection:
                for statement in (*statements, f"PRAGMA user_version = {number}"):
                    connection.execute(statement)

    def listings(self) -> list[Listing]:
        rows = self._connection.execute(
            "SELECT id, name, documents, changed, deleted FROM projects"
        )
        return [Listing(*row) for row in rows]

    def revision(self, id: str) -> int | None:
        """How many times a project has been saved, or None if it is deleted or unknown."""
        query = "SELECT revision FROM projects WHERE id = ? AND deleted IS NULL"
        row = self._connection.execute(query, (id,)).fetchone()
        return row[0] if row else None

    def read(self, id: str) -> tuple[str, dict[str, bytes]]:
        """A project's manifest, and its parts by their digests."""
        execute = self._connection.execute
        [(manifest,)] = execute("SELECT manifest FROM projects WHERE id = ?", (id,))
        return manifest, dict(execute("SELECT digest, data FROM parts WHERE project = ?", (id,)))

    def write(self, listing: Listing, manifest: str, parts: Mapping[str, bytes]) -> None:
        """Only parts that are new are written, and those no longer used are erased."""
        id = listing.id
        with self._transaction() as connection:
            connection.execute(
                """INSERT INTO projects VALUES (?, ?, ?, ?, NULL, 1, ?) ON CONFLICT (id) DO UPDATE
                SET name = excluded.name, documents = excluded.documents, revision = revision + 1,
                changed = excluded.changed, manifest = excluded.manifest""",
                (id, listing.name, listing.documents, listing.changed, manifest),
            )
            rows = connection.execute("SELECT digest FROM parts WHERE project = ?", (id,))
            held = {digest for (digest,) in rows}
            connection.executemany(
                "DELETE FROM parts WHERE project = ? AND digest = ?",
                [(id, digest) for digest in held - parts.keys()],
            )
            connection.executemany(
                "INSERT INTO parts VALUES (?, ?, ?)",
                [(id, digest, parts[digest]) for digest in parts.keys() - held],
            )

    def mark_deleted(self, id: str, when: float | None) -> None:
        self._connection.execute("UPDATE projects SET deleted = ? WHERE id = ?", (when, id))

    def erase(self, id: str) -> None:
        """Remove a project for good, if it is marked as deleted."""
        self._connection.execute("DELETE FROM projects WHERE id = ? AND deleted NOT NULL", (id,))

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._connection:  # commits, or rolls back
            self._connection.execute("BEGIN IMMEDIATE")
            yield self._connection
