"""Replies that have arrived and are not yet in the case's files, so that an interrupted recording resumes."""

import json
import os
import sqlite3
import threading
from contextlib import suppress
from typing import Any

from aiqg_plus.base.errors import GateError

JOURNAL_FILE = ".record.gate-journal"


class Journal:
    """Opened on first use. SQLite keeps it whole through a kill, and its lock keeps out a second recording."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._database: sqlite3.Connection | None = None
        self._lock = threading.Lock()
        self._closed = False

    def open(self) -> sqlite3.Connection:
        if self._database is None:
            database = None
            try:
                database = sqlite3.connect(self.path, timeout=0, isolation_level=None, check_same_thread=False)
                database.executescript(
                    "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                    "BEGIN EXCLUSIVE;"
                    "CREATE TABLE IF NOT EXISTS replies (target TEXT, key TEXT, reply TEXT, PRIMARY KEY (target, key));"
                    "COMMIT;"
                )
            except sqlite3.Error as error:
                if database:
                    database.close()
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    raise GateError("another `gate record` is at work here", "wait for it to end", self.path) from None
                remedy = "check that the folder may be written; if the file is damaged, remove it"
                raise GateError(f"the journal of replies cannot be used: {error}", remedy, self.path) from None
            self._database = database
        return self._database

    def replies(self, target: str) -> dict[str, Any]:
        """What has arrived for one of the case's files, by key."""
        if not os.path.exists(self.path):
            return {}
        with self._lock:
            rows = self.open().execute("SELECT key, reply FROM replies WHERE target = ?", (target,))
            return {key: json.loads(reply) for key, reply in rows}

    def save(self, target: str, key: str, reply: Any) -> None:
        with self._lock:
            if not self._closed:
                self.open().execute("REPLACE INTO replies VALUES (?, ?, ?)", (target, key, json.dumps(reply)))

    def forget(self, target: str) -> None:
        with self._lock:
            self.open().execute("DELETE FROM replies WHERE target = ?", (target,))

    def close(self) -> None:
        """An empty journal leaves no file."""
        with self._lock:
            self._closed = True
            if self._database is None:
                return
            is_empty = self._database.execute("SELECT 1 FROM replies LIMIT 1").fetchone() is None
            self._database.close()
            if is_empty:
                with suppress(OSError):
                    os.unlink(self.path)
