"""Room on disk for what would not fit in flat memory."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import sqlite3


def scratch_database(schema: str, path: str = "") -> "sqlite3.Connection":
    """A temporary database that SQLite itself deletes, even if the process is killed; or the one at `path`."""
    import sqlite3

    # A cluster's worker runs its tasks one at a time, but on any of its threads.
    database = sqlite3.connect(path, check_same_thread=False)
    database.executescript(f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -12000; {schema}")
    return database
