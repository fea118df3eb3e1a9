"""Files are written beside their target and renamed, so that none is ever half-written."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import BinaryIO, cast

from aiqg_plus.base.errors import GateError

Content = str | bytes | os.PathLike[str]
"""A path stands for a copy of that file."""


def unwritable(path: str, error: OSError) -> GateError:
    remedy = "choose a file in a folder that may be written and has room"
    return GateError(f"the file cannot be written: {error.strerror or error}", remedy, path)


@contextmanager
def replacing(path: str) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` if the block ends without an exception. Creates the folder."""
    target = os.path.realpath(path)
    if os.path.exists(target) and not os.path.isfile(target):
        raise GateError("the file cannot be written: it is a folder or a device", "name a regular file", path)
    folder, name = os.path.split(target)
    temporary = os.path.join(folder, f".{name[:100]}.{os.urandom(6).hex()}.gate-tmp")
    try:
        os.makedirs(folder, exist_ok=True)
        with open(temporary, "xb") as file:
            if os.path.exists(target):
                os.chmod(temporary, os.stat(target).st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, target)
    except OSError as error:
        raise unwritable(path, error) from None
    finally:
        with suppress(OSError):
            os.unlink(temporary)


@contextmanager
def replacing_packed(path: str) -> Iterator[BinaryIO]:
    """As `replacing`, through gzip if the name ends in `.gz`, since that is how it will be read."""
    with replacing(path) as file:
        if not path.lower().endswith(".gz"):
            yield file
            return
        import gzip

        with gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
            yield cast(BinaryIO, packed)


def write_file(path: str, content: Content) -> None:
    with replacing(path) as file:
        if isinstance(content, os.PathLike):
            import shutil

            with open(content, "rb") as original:
                shutil.copyfileobj(original, file)
        else:
            file.write(content.encode(errors="replace") if isinstance(content, str) else content)


def create_files(contents: Mapping[str, Content]) -> None:
    """Write all of these new files or none. Never overwrites."""
    for path in contents:
        if os.path.lexists(path):
            raise GateError("the file exists already", "choose another folder, or remove the file first", path)
    written: list[str] = []
    try:
        for path, content in contents.items():
            written.append(path)
            write_file(path, content)
    except BaseException:
        for path in written:
            with suppress(OSError):
                os.unlink(path)
        raise
