"""Rooms on disk, in SQLite. There is no file until the first room is opened."""

import json
import os
import sqlite3
import time
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_data_path

from cardlab.errors import error
from cardlab.publish.rooms import limits

VERSION = 1
_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS rooms (code TEXT PRIMARY KEY, kind TEXT NOT NULL, key TEXT NOT NULL, changed REAL NOT NULL);
CREATE TABLE IF NOT EXISTS parts (
    code TEXT REFERENCES rooms ON DELETE CASCADE, name TEXT, json TEXT NOT NULL, PRIMARY KEY (code, name)
);
PRAGMA user_version = {VERSION};
"""


class Door(NamedTuple):
    code: str  # short, to be typed
    kind: str  # "class" or "together", which is its page too
    key: str  # long. It is in the link, and lets its holder past the limit on wrong codes.


def rooms_file(port: int) -> Path:
    """Browsers keep their tokens by port, so each port has rooms of its own."""
    return Path(os.environ.get("CARDLAB_DATA") or user_data_path("cardlab")) / f"rooms-{port}.sqlite3"


class Store:
    def __init__(self, path: Path) -> None:
        """Raises CardlabError if there is a file that it cannot read."""
        self.path = path
        try:
            self.sweep()
        except sqlite3.Error as cause:
            raise error("serving.rooms_unreadable", path=path, cause=cause) from None

    @cached_property
    def _db(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.touch(mode=0o600)
        db = sqlite3.connect(self.path)
        if db.execute("PRAGMA user_version").fetchone()[0] > VERSION:
            raise error("serving.rooms_newer", path=self.path)
        # A commit outlives this process at once, though it may take a moment to outlive a power cut.
        for setting in ("journal_mode = WAL", "synchronous = NORMAL", "foreign_keys = ON", "secure_delete = ON"):
            db.execute(f"PRAGMA {setting}")
        db.executescript(_SCHEMA)
        return db

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self._db.execute(query, values).fetchall() if self.path.exists() else []

    def find(self, code: str) -> Door | None:
        return next((Door(*row) for row in self._rows("SELECT code, kind, key FROM rooms WHERE code = ?", code)), None)

    def count(self) -> int:
        return len(self._rows("SELECT code FROM rooms"))

    def parts(self, code: str) -> dict[str, Any]:
        return {
            name: json.loads(data) for name, data in self._rows("SELECT name, json FROM parts WHERE code = ?", code)
        }

    def save(self, door: Door, changes: Mapping[str, Any]) -> None:
        """All of them, or none. None deletes a part."""
        with self._db as db:
            db.execute(
                "INSERT INTO rooms VALUES (?, ?, ?, ?) ON CONFLICT (code) DO UPDATE SET changed = excluded.changed",
                (*door, time.time()),
            )
            for name, part in changes.items():
                if part is None:
                    db.execute("DELETE FROM parts WHERE code = ? AND name = ?", (door.code, name))
                else:
                    db.execute("REPLACE INTO parts VALUES (?, ?, ?)", (door.code, name, json.dumps(part)))

    def delete(self, code: str) -> None:
        """It leaves no copy in the file or its journal."""
        if self.find(code):
            with self._db as db:
                db.execute("DELETE FROM rooms WHERE code = ?", (code,))
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def sweep(self) -> list[str]:
        """Delete the rooms that have expired, and return their codes."""
        codes = [
            code for (code,) in self._rows("SELECT code FROM rooms WHERE changed < ?", time.time() - limits.LIFETIME)
        ]
        for code in codes:
            self.delete(code)
        return codes
