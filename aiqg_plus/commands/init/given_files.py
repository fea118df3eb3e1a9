"""The files that a draft is made from, how sources pair with outputs, and where each goes in the case."""

import glob
import os
import re
from collections.abc import Collection, Sequence
from itertools import islice
from pathlib import Path

from msgspec import Struct

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.files import Folder, read_bytes, stem
from aiqg_plus.check_api.setup import STEM
from aiqg_plus.readers.output_files import LOG_SUFFIXES, TEXT_SUFFIXES, suffix_of

_FORMATS = (*LOG_SUFFIXES, *TEXT_SUFFIXES, "json", "sse")
_PAIRS_COMPARED = 20
_NOT_OUTPUTS = ("readme", "license", "licence", "schema")


class Inputs(Struct):
    """Paths as the user gave them."""

    outputs: list[str]
    sources: list[str]
    partners: dict[str, str] = {}
    """Each output's own source, where they pair."""
    dataset: str = ""


class Placement(Struct):
    """What the case calls the inputs, and the copies that it needs."""

    outputs_glob: str | list[str]
    source_file: str | list[str] | None
    copies: dict[str, Path]
    dataset: str = ""


class GivenFolder(Folder):
    """The working folder, before there is a case: a name is a file that the user gave, wherever it lies."""

    def resolve(self, name: str, must_exist: bool = True) -> str:
        return name

    def glob(self, pattern: str) -> list[str]:
        return [pattern]


HERE = GivenFolder("")


def find_inputs(outputs: Sequence[str], sources: Sequence[str], dataset: str = "") -> Inputs:
    source_files = _expand([pattern.replace(STEM, "*") for pattern in sources], "--source")
    if dataset and not os.path.isfile(dataset):
        raise GateError(f"--dataset {dataset} is not a file", "name one file of rows, such as JSON Lines or CSV")
    taken = set(map(os.path.realpath, filter(None, [*source_files, dataset])))
    output_files = [path for path in _expand(outputs, "--from") if not taken or os.path.realpath(path) not in taken]
    if not output_files:
        raise GateError("every file of --from is also a --source or the --dataset", "name the outputs apart")
    if not sources:
        output_files, source_files = _split_off_sources(output_files)
    if len(source_files) < 2 or any(suffix_of(path) in LOG_SUFFIXES for path in output_files):
        return Inputs(output_files, source_files, dataset=dataset)
    partners = _partners(output_files, source_files)
    if not partners:
        return Inputs(output_files, source_files, dataset=dataset)
    if lonely := [path for path in output_files if path not in partners]:
        problem = "this output has no source of its name, as the others do"
        raise GateError(problem, "add its source, or leave it out of --from", lonely[0])
    return Inputs(output_files, list(dict.fromkeys(partners.values())), partners, dataset)


def _partners(outputs: list[str], sources: list[str]) -> dict[str, str]:
    """By name, or else by what tells the paths apart: `out/7.reply.json` goes with `in/doc_7.txt`."""
    by_stem = {stem(path): path for path in sources}
    if len(by_stem) == len(sources) and (same := {p: by_stem[stem(p)] for p in outputs if stem(p) in by_stem}):
        return same
    by_mark = dict(zip(_marks(sources), sources, strict=True))
    alike = {path: by_mark[mark] for path, mark in zip(outputs, _marks(outputs), strict=True) if mark in by_mark}
    if len(alike) == len(sources) and 2 * len(alike) > len(outputs) and _belong_together(alike):
        return alike
    if not by_stem.keys().isdisjoint(map(stem, outputs)):
        raise GateError("several sources have the same name", "give each output one source, named as it is")
    return {}


def _belong_together(pairs: dict[str, str]) -> bool:
    """Whether outputs are most like their own sources. `run1.json` and `run2.json` may both be of pages 1 and 2."""
    some = [(_words_in(output), _words_in(source)) for output, source in islice(pairs.items(), _PAIRS_COMPARED)]
    own = sum(
        all(len(output & source) > len(output & other) for _, other in some if other is not source)
        for output, source in some
    )
    return 2 * own > len(some)


def _words_in(path: str) -> set[bytes]:
    return set(re.findall(rb"\w{2,}", read_bytes(path).lower()))


def _stems(paths: list[str]) -> list[str]:
    return [stem(path) for path in paths]


def _marks(paths: list[str]) -> list[str]:
    """Each path less the words and numbers with which all of them begin and end."""
    words = [re.findall(r"[^\W\d_]+|\d+", os.path.join(os.path.dirname(path), stem(path))) for path in paths]
    for end in (0, -1):
        while all(len(own) > 1 and own[end] == words[0][end] for own in words):
            words = [own[1:] if end == 0 else own[:-1] for own in words]
    return ["_".join(own) for own in words]


def _expand(patterns: Sequence[str], flag: str) -> list[str]:
    """Each pattern is a file, a folder or a glob."""
    found: dict[str, None] = {}
    for pattern in patterns:
        matches = [pattern] if os.path.exists(pattern) else sorted(glob.glob(pattern, recursive=True))
        files = [file for match in matches for file in (_in_folder(match) if os.path.isdir(match) else [match])]
        if not files:
            remedy = f"name a file, a folder or a glob; in a folder, gate looks for .{', .'.join(_FORMATS)}"
            raise GateError(f"{flag} {pattern} matches no files", remedy)
        for file in files:
            if not os.path.isfile(file):
                raise GateError("this is not a regular file", "save the outputs in a file first", file)
        found.update(dict.fromkeys(map(os.path.normpath, files)))
    return list(found)


def _in_folder(folder: str) -> list[str]:
    names = sorted(glob.glob("**/*", root_dir=folder, recursive=True))
    paths = [os.path.join(folder, name) for name in names if suffix_of(name) in _FORMATS]
    return [path for path in paths if stem(path).lower() not in _NOT_OUTPUTS and os.path.isfile(path)]


def _split_off_sources(files: list[str]) -> tuple[list[str], list[str]]:
    """`a.json` beside `a.txt` is an output and its source. So are JSON files and one text that stands apart."""
    texts = [path for path in files if suffix_of(path) in TEXT_SUFFIXES]
    others = [path for path in files if suffix_of(path) not in TEXT_SUFFIXES]
    if not texts or not others:
        return files, []
    are_pairs = any(set(names(others)) == set(names(texts)) for names in (_stems, _marks))
    is_shared = len(texts) == 1 and (
        "source" in stem(texts[0]).lower() or os.path.dirname(texts[0]) not in map(os.path.dirname, others)
    )
    return (others, texts) if are_pairs or is_shared else (files, [])


def place(inputs: Inputs, folder: str) -> Placement:
    """Refer to files that are inside the case's folder, and copy the others into it."""
    copies: dict[str, Path] = {}
    (dataset,) = _names([inputs.dataset], folder, "", copies) if inputs.dataset else [""]
    if any(stem(output) != stem(source) for output, source in inputs.partners.items()) or _has_namesakes(inputs):
        pairs = _renamed_pairs(inputs, folder)
        return Placement(pairs.outputs_glob, pairs.source_file, pairs.copies | copies, dataset)
    is_one_log = len(inputs.outputs) == 1 and suffix_of(inputs.outputs[0]) in LOG_SUFFIXES
    outputs = _names(inputs.outputs, folder, "" if is_one_log else "outputs/", copies)
    source_file: str | list[str] | None = None
    if inputs.partners:
        source_file = _paired_pattern(inputs.sources, folder, copies)
    elif inputs.sources:
        names = _names(inputs.sources, folder, "" if len(inputs.sources) == 1 else "sources/", copies)
        source_file = _pattern(names, folder, copies)
    return Placement(_pattern(outputs, folder, copies), source_file, copies, dataset)


def _has_namesakes(inputs: Inputs) -> bool:
    return bool(inputs.partners) and len(set(_stems(inputs.sources))) < len(inputs.sources)


def _renamed_pairs(inputs: Inputs, folder: str) -> Placement:
    """A case pairs files by name alone, so each output and its source are copied under one."""
    stems = _stems(inputs.outputs)
    names = stems if len(set(stems)) == len(stems) else _marks(inputs.outputs)
    outputs = {f"outputs/{name}{_ending(path)}": path for name, path in zip(names, inputs.outputs, strict=True)}
    sources = {f"sources/{stem(name)}{_ending(inputs.partners[p])}": inputs.partners[p] for name, p in outputs.items()}
    copies = {name: Path(path) for name, path in (outputs | sources).items() if _inside(path, folder) != name}
    return Placement(_pattern(list(outputs), folder, copies), _source_pattern(sources, folder), copies)


def _names(paths: list[str], folder: str, into: str, copies: dict[str, Path]) -> list[str]:
    inside = [_inside(path, folder) for path in paths]
    if all(inside):
        return inside
    top = os.path.commonpath([os.path.dirname(os.path.abspath(path)) for path in paths])
    names = [into + Path(os.path.relpath(os.path.abspath(path), top)).as_posix() for path in paths]
    for name, path in zip(names, paths, strict=True):
        if name in copies:
            raise GateError(f"two files would be copied to {name}", "rename one of them", path)
        copies[name] = Path(path)
    return names


def _inside(path: str, folder: str) -> str:
    """The file's name within the folder, or nothing."""
    real, top = Path(os.path.realpath(path)), os.path.realpath(folder)
    return real.relative_to(top).as_posix() if real.is_relative_to(top) else ""


def _pattern(names: list[str], folder: str, copies: dict[str, Path]) -> str | list[str]:
    """A glob that matches these files alone, so that new outputs are found too; failing that, their names."""
    exact = [glob.escape(name) for name in names]
    if len(names) == 1 and "/" not in names[0]:
        return exact[0]
    homes = {os.path.dirname(name) for name in names}
    home = Path(os.path.commonpath(list(homes))).as_posix()
    prefix = ("" if home == "." else glob.escape(home) + "/") + ("**/" if len(homes) > 1 else "")
    starts = {stem(name).rstrip("0123456789") for name in names}
    start = glob.escape(starts.pop()) if len(starts) == 1 else ""
    for lead in ("", start):
        patterns = sorted({f"{prefix}{lead}*{glob.escape(_ending(name))}" for name in names})
        there = {name for pattern in patterns for name in Folder(folder).glob(pattern)}
        # Beside the case file, a bare *.json would match its schemas too.
        takes_ours = home == "." and not lead and any(_ending(name) in (".json", ".yml", "") for name in names)
        takes_copies = home == "." and any("/" not in name and name not in names for name in copies)
        if there <= set(names) and not takes_ours and not takes_copies:
            return patterns[0] if len(patterns) == 1 else patterns
    return exact[0] if len(exact) == 1 else exact


def _paired_pattern(paths: list[str], folder: str, copies: dict[str, Path]) -> str:
    """Sources stay where they are if a pattern finds them and no others, since one without an output is an error."""
    names = [_inside(path, folder) for path in paths]
    patterns = {f"{name.removesuffix(os.path.basename(name))}{STEM}{_ending(name)}" for name in names}
    if all(names) and len(patterns) == 1:
        pattern = patterns.pop()
        if set(Folder(folder).glob(pattern.replace(STEM, "*"))) == set(names):
            return pattern
    names = [f"sources/{os.path.basename(path)}" for path in paths]
    copies.update(zip(names, map(Path, paths), strict=True))
    return _source_pattern(names, folder)


def _source_pattern(names: Collection[str], folder: str) -> str:
    endings = set(map(_ending, names))
    pattern = f"sources/{STEM}{endings.pop() if len(endings) == 1 else '.*'}"
    if lonely := [name for name in Folder(folder).glob(pattern.replace(STEM, "*")) if name not in names]:
        raise GateError("this source has no output of its name", "add one, or move it", os.path.join(folder, lonely[0]))
    return pattern


def _ending(name: str) -> str:
    return os.path.basename(name)[len(stem(name)) :]
