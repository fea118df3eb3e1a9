"""Reading files as the engine does, for the tables of the readers' tests."""

import gzip
import json
import pickle

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.files import Folder
from aiqg_plus.base.settings import Columns, Settings
from aiqg_plus.readers.output_files import read, split


def rows_of(folder, name, content, columns=None, checks=None, **options):
    """Write one file and read its rows. Each piece travels as it would to a worker."""
    if not isinstance(content, str | bytes):
        content = "".join(json.dumps(row) + "\n" for row in content) if ".jsonl" in name else json.dumps(content)
    data = content.encode() if isinstance(content, str) else content
    (folder / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    settings = Settings(outputs_glob=name, checks=checks or {}, columns=columns and Columns(**columns), **options)
    case = Folder(str(folder))
    pieces = [pickle.loads(pickle.dumps(piece)) for piece in split(case, [name], settings)]
    return [row for piece in pieces for row in read(piece, case, settings)]


def verdict(row):
    """The output of a sound row, the code of a failing one, and `error at LINE` for a broken one."""
    if isinstance(row.problem, GateError):
        return f"error at {row.problem.line}"
    return row.output if row.problem is None else row.problem.code
