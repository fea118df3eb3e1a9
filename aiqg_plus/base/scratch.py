"""Room on disk for what would not fit in flat memory."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import sqlite3


def scratch_database(schema: str) -> "sqlite3.Connection":
    """A temporary database that SQLite itself deletes, even if the process is killed."""
    import sqlite3

    database = sqlite3.connect("")
    database.executescript(f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -12000; {schema}")
    return database
