"""Reading a case's files: confined to its folder, within the size limit."""

import json
import os
import re
import zlib
from collections.abc import Iterator
from fnmatch import translate
from functools import lru_cache
from itertools import chain, filterfalse
from stat import S_ISDIR, S_ISREG
from typing import BinaryIO, Literal, cast

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.size_limits import MAX_ITEM_BYTES

READ_ERRORS = (OSError, EOFError, zlib.error)
# Opening a named pipe would otherwise wait for a writer.
_READ_FLAGS = os.O_RDONLY | getattr(os, "O_BINARY", 0) | getattr(os, "O_NONBLOCK", 0)
_SMALL_BYTES = 2**16
_NOT_A_BARE_NAME = re.compile(r"[/\\:\0]")
_MAGIC = re.compile(r"[*?\[]")
_LITTER = (
    r"\.DS_Store|\._.*|\.git(?:keep|ignore|attributes)|\..*\.gate-(?:tmp|journal.*)|\.case\.schema\.json"
    r"|(?i:desktop\.ini|(?:eh)?thumbs\.db)|~\$.*|\.~lock\..*#|.*:Zone\.Identifier"
)

FileRole = Literal["outputs", "source", "inputs"]
"""The kinds of file that a case's `encoding` tells apart."""


def is_litter(name: str) -> bool:
    """Whether a file of this name is one that systems, Git, spreadsheets or gate leave in a folder."""
    return re.fullmatch(_LITTER, name) is not None


def is_within(path: str, folder: str) -> bool:
    """Whether a real path is that folder or lies under it."""
    return os.path.join(path, "").startswith(os.path.join(folder, ""))


def relative(path: str, start: str = ".") -> str:
    """The way from `start` to `path`, with `/` between folders. There is none to another drive, so that stays whole."""
    try:
        path = os.path.relpath(path, start)
    except ValueError:
        path = os.path.abspath(path)
    return path.replace(os.sep, "/")


def open_bytes(path: str) -> BinaryIO:
    """Open a file for reading, through gzip if its name ends in `.gz`. Reading may raise `READ_ERRORS`."""
    mode = os.stat(path).st_mode
    if not S_ISREG(mode):
        raise OSError("it is a folder" if S_ISDIR(mode) else "it is a pipe or a device, not a regular file")
    if path[-3:].lower() == ".gz":
        import gzip

        return cast(BinaryIO, gzip.open(path))
    return open(path, "rb")


def unreadable_file(path: str, error: BaseException) -> GateError:
    reason = getattr(error, "strerror", None) or error
    return GateError(f"the file cannot be read: {reason}", "check that it exists, is whole and may be read", path)


def past_limit(what: str, path: str, line: int = 0, limit: int = MAX_ITEM_BYTES) -> GateError:
    return GateError(
        f"{what} is past the limit of {limit >> 20} MiB", "split it into smaller ones", path, line, code="past_limit"
    )


def read_bytes(path: str, limit: int = MAX_ITEM_BYTES) -> bytes:
    try:
        data = None if path[-1:] in "zZ" else _read_if_small(path)
        if data is None:
            with open_bytes(path) as file:
                data = file.read(limit + 1)
    except READ_ERRORS as error:
        raise unreadable_file(path, error) from None
    if len(data) > limit:
        raise past_limit("the file", path, limit=limit)
    return data


def _read_if_small(path: str) -> bytes | None:
    """Most files are small, and a file object costs as much as reading one. A pipe looks empty, so it gives None."""
    descriptor = os.open(path, _READ_FLAGS)
    try:
        data = os.read(descriptor, _SMALL_BYTES)
        return data if data and not os.read(descriptor, 1) else None
    except BlockingIOError:
        return None
    finally:
        os.close(descriptor)


def known_encoding(name: str | None) -> str | None:
    """The name, if it is that of a text encoding."""
    try:
        "".encode(name or "utf-8")
    except (LookupError, ValueError):
        remedy = "name a code page such as cp1252; UTF-8 and UTF-16 need no name"
        raise GateError(f'unknown encoding "{name}"', remedy, keys=("encoding",)) from None
    return name


def decode(data: bytes, path: str, encoding: str | None = None, part: FileRole | None = None) -> str:
    """Bytes as text: UTF-8, UTF-16 or UTF-32 with or without a BOM, unless a case names its `encoding`."""
    try:
        return data.decode(encoding or json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise GateError(
            f"the file is not {error.encoding.upper()} text (byte 0x{error.object[error.start]:02x})",
            _encoding_remedy(part),
            path,
            error.object.count(b"\n", 0, error.start) + 1,
            code="encoding",
        ) from None


def about_inputs(error: GateError) -> GateError:
    """An error of the readers, which take every log for outputs, for a dataset or the inputs of a recording."""
    if error.code == "encoding":
        error.remedy = _encoding_remedy("inputs")
    return error


def _encoding_remedy(part: FileRole | None) -> str:
    """It names one part: a code page for all of a case would garble the files that are UTF-8."""
    named = f", or name its code page in the case, such as encoding: {{{part}: cp1252}}" if part else ""
    return f"save it as UTF-8{named}"


def read_text(path: str, encoding: str | None = None, limit: int = MAX_ITEM_BYTES, part: FileRole | None = None) -> str:
    return decode(read_bytes(path, limit), path, encoding, part)


def stem(name: str) -> str:
    """A file's name without its folder, its suffix and `.gz`."""
    return os.path.splitext(os.path.basename(name).removesuffix(".gz"))[0]


class Folder:
    """A case's folder. Names are relative to `path` and may not lead out of `root`."""

    def __init__(self, path: str, root: str | None = None) -> None:
        self.path = path
        self.root = path if root is None else root
        self._prefix = "" if path in ("", ".") else path.rstrip(os.sep) + os.sep
        self.inputs: set[str] = set()
        """Every file resolved so far: none may also be an output, or a report's target."""

    def join(self, name: str) -> str:
        """Where a name is, as reports show it; unchecked."""
        if ".." in name or ":" in name:
            return os.path.normpath(os.path.join(self._prefix, name))
        return self._prefix + name

    def resolve(self, name: str, must_exist: bool = True) -> str:
        """The path of a file that the case names."""
        path = self.join(name)
        if not self._is_plain_file(name):
            self._confine(name)
            if must_exist and not os.path.isfile(path):
                raise GateError(
                    f"the file {name} does not exist", f"create {path}, or correct the name", code="no_file"
                )
        self.inputs.add(path)
        return path

    def glob(self, pattern: str) -> list[str]:
        """The sorted names of the files that match, with `/` between folders. `**` is any depth."""
        if "*" not in pattern and self._is_plain_file(pattern):
            return [pattern]
        pattern = pattern.replace("\\", "/") if os.sep == "\\" else pattern
        parts = [part for part in pattern.split("/") if part not in ("", ".")]
        if os.path.isabs(pattern) or not parts:
            raise self._outside(pattern)
        if "*" not in pattern and os.path.isfile(self.join(pattern)):
            self._confine(pattern)
            return ["/".join(parts)]
        return sorted(set(chain.from_iterable(self._expand("", parts))))

    def _expand(self, base: str, parts: list[str]) -> Iterator[list[str]]:
        """The names that match, a folder at a time."""
        part, rest = parts[0], parts[1:]
        if rest and not _MAGIC.search(part):
            yield from self._expand(f"{base}{part}/", rest)
            return
        if part == "**":
            for folder in self._tree(base):
                yield from self._expand(folder, rest or ["*"])
            return
        matches = _glob_pattern(part).match
        named = [entry for entry in self._entries(base) if matches(entry.name)]
        if not rest:
            yield self._files(base, named)
            return
        for entry in named:
            if _is_folder(entry):
                yield from self._expand(f"{base}{entry.name}/", rest)

    def _tree(self, top: str) -> list[str]:
        """The folder and each one under it, once. Links come last, so that a folder keeps its own path."""
        found: dict[str, str] = {}
        folders = [top]
        links: list[str] = []
        real_top = os.path.realpath(self.join(top))
        while folders or links:
            folder = folders.pop() if folders else links.pop(0)
            real = os.path.realpath(self.join(folder))
            if real not in found and (folder == top or not is_within(real_top, real)):
                found[real] = folder
                for entry in sorted(self._entries(folder), key=lambda entry: entry.name):
                    if _is_folder(entry):
                        (links if entry.is_symlink() else folders).append(f"{folder}{entry.name}/")
        return list(found.values())

    def _entries(self, base: str) -> list[os.DirEntry[str]]:
        self._confine(base)
        try:
            return list(os.scandir(self.join(base) or "."))
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            raise unreadable_file(self.join(base), error) from None

    def _files(self, base: str, entries: list[os.DirEntry[str]]) -> list[str]:
        links = [entry for entry in filter(os.DirEntry.is_symlink, entries) if not _is_folder(entry)]
        for link in links:
            self._confine(base + link.name)
        others = filterfalse(os.DirEntry.is_dir, filterfalse(os.DirEntry.is_symlink, entries))
        return [base + entry.name for entry in chain(links, others)]

    def _is_plain_file(self, name: str) -> bool:
        """The usual case, in one system call: a regular file that stands in the folder itself."""
        try:
            return not _NOT_A_BARE_NAME.search(name) and S_ISREG(os.lstat(self._prefix + name).st_mode)
        except OSError:
            return False

    def _confine(self, name: str) -> None:
        if name.startswith(("/", os.sep)) or (os.name == "nt" and ":" in name) or "\0" in name:
            raise self._outside(name)
        # Only `..` or a link can lead out, and looking for those is much cheaper than resolving every name.
        part = name.rstrip("/")
        while part and ".." not in part and not os.path.islink(self._prefix + part):
            part = part.replace(os.sep, "/").rpartition("/")[0]
        if part:
            root = os.path.realpath(self.root)
            for path in (self._prefix + name, self.join(name)):
                if not is_within(os.path.realpath(path), root):
                    raise self._outside(name)

    def _outside(self, name: str) -> GateError:
        return GateError(
            f"{name} leads outside the case's folder",
            "use a relative path inside it; a gate.yml in a parent folder widens the case to that folder",
        )


@lru_cache(maxsize=64)
def _glob_pattern(part: str) -> re.Pattern[str]:
    """What one part of a glob matches, less litter."""
    return re.compile(rf"(?!(?:{_LITTER})\Z){translate(part)}")


def _is_folder(entry: os.DirEntry[str]) -> bool:
    # Asking the entry itself raises for a link that leads in a circle.
    return os.path.isdir(entry.path) if entry.is_symlink() else entry.is_dir()
