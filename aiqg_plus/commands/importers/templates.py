"""promptfoo's variables, prompts and `file://` references, resolved as promptfoo resolves them."""

import glob
import json
import os
import re
from collections.abc import Iterator
from itertools import product
from typing import Any

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.files import read_text
from aiqg_plus.base.findings import MISSING, show, spell
from aiqg_plus.base.paths import compile_path
from aiqg_plus.commands.importers.imported import Document, Uncarried, listed, parse_file
from aiqg_plus.config.read_yaml import YamlFile
from aiqg_plus.readers.json.parse import embedded

FILE = "file://"
DATA_FILES = (".json", ".jsonl", ".yaml", ".yml")

Variables = dict[str, Any]

_YAML_FILES = (".yaml", ".yml")
_TEXT_FILES = (".txt", ".md", ".j2")
_CODE = re.compile(r"^(?:exec|package):\S|\.(?:py|[cm]?[jt]s|rb|sh|bash|exe|bat|cmd|ps1|pl)(?::[\w.]+)?$")
_PROMPT_SERVICES = ("langfuse://", "portkey://", "helicone://")
_VARIABLE = re.compile(r"\{\{\s*([^\W\d][\w.]*)\s*\}\}")
_LOGIC = re.compile(r"\{\{|\{%|\{#")
_MOST_COMBINATIONS = 10_000
_DEEPEST_VARIABLE = 5


def matching_files(document: Document, reference: str) -> list[str]:
    """The files that a reference or glob names, from the document's folder."""
    if _CODE.search(reference):
        raise Uncarried(f"{reference} is code")
    folder, name = os.path.dirname(document.path), reference.removeprefix(FILE)
    if os.path.isfile(path := os.path.join(folder, name)):
        return [path]
    paths = sorted(filter(os.path.isfile, glob.glob(os.path.join(glob.escape(folder), name), recursive=True)))
    if not paths:
        raise Uncarried(f"{reference} is not here")
    return paths


def loaded(document: Document, value: Any) -> Any:
    """The value, or the content of the file that it names."""
    if not isinstance(value, str) or not value.startswith((FILE, "package:")):
        return value
    path, *others = matching_files(document, value)
    if others or not path.endswith(_TEXT_FILES + DATA_FILES):
        raise Uncarried(f"{value} is not one file of text, JSON or YAML")
    return _text_in(path).strip() if path.endswith(_TEXT_FILES) else parse_file(path)


def loaded_throughout(document: Document, value: Any) -> Any:
    value = loaded(document, value)
    if isinstance(value, list):
        return [loaded_throughout(document, item) for item in value]
    return {key: loaded_throughout(document, item) for key, item in value.items()} if isinstance(value, dict) else value


def combinations(document: Document, variables: Variables) -> Iterator[Variables]:
    """A list of texts, or a glob, gives a test for each of its items."""
    choices = [_choices(document, value) for value in variables.values()]
    for count, values in enumerate(product(*choices)):
        if count == _MOST_COMBINATIONS:
            raise Uncarried(f"its combinations past the first {_MOST_COMBINATIONS:,}")
        yield dict(zip(variables, values, strict=True))


def _choices(document: Document, value: Any) -> list[Any]:
    choices: list[Any] = []
    for item in value if isinstance(value, list) and value and isinstance(value[0], str) else [value]:
        if isinstance(item, str) and item.startswith((FILE, "package:")):
            choices += map(_variable_in, matching_files(document, item))
        else:
            choices.append(item.removesuffix("\n") if isinstance(item, str) else item)
    return choices


def _variable_in(path: str) -> str:
    from mimetypes import guess_type

    media_type = guess_type(path)[0] or ""
    if media_type.startswith(("image/", "audio/", "video/", "application/pdf")):
        raise Uncarried(f"{os.path.basename(path)} is not a file of text")
    return as_string(parse_file(path)) if path.endswith(_YAML_FILES) else _text_in(path).strip()


def prompt_templates(document: Document) -> list[str]:
    """Each prompt that can be carried over. The others are noted."""
    given = document.value.get("prompts") or "{{prompt}}"
    templates = []
    for prompt in list(given) if isinstance(given, dict) else listed(given):
        if isinstance(prompt, dict):
            document.leave_other_keys(prompt, ("id", "raw", "label"), "a prompt")
        raw = prompt.get("raw") or prompt.get("id") if isinstance(prompt, dict) else prompt
        try:
            templates += _templates_of(document, spell(raw or ""))
        except Uncarried as reason:
            document.leave(f"the prompt {show(raw)}: {reason}; put its text in the configuration")
    return templates


def _templates_of(document: Document, raw: str) -> list[str]:
    if raw.startswith(_PROMPT_SERVICES):
        raise Uncarried("it is kept by a service")
    looks_like_file = _CODE.search(raw) or raw.endswith((*_TEXT_FILES, *DATA_FILES, ".csv"))
    is_path = not re.search(r"\s|\{\{", raw) or os.path.isfile(os.path.join(os.path.dirname(document.path), raw))
    if raw.startswith((FILE, "exec:")) or (looks_like_file and is_path):
        return [template for path in matching_files(document, raw) for template in _templates_in(document, path)]
    if not raw:
        raise Uncarried("it has no text")
    return [raw]


def _templates_in(document: Document, path: str) -> list[str]:
    if not path.endswith(_TEXT_FILES + DATA_FILES):
        raise Uncarried(f"{os.path.basename(path)} is not a file of text, JSON or YAML")
    text = _text_in(path)
    if path.endswith(".txt"):
        return list(filter(None, map(str.strip, re.split(r"(?m)^[ \t]*---[ \t]*$", text))))
    if path.endswith(".jsonl"):
        return list(filter(None, text.split("\n")))
    if path.endswith(_TEXT_FILES):
        return [text]
    try:
        return [as_string(loaded_throughout(document, parse_file(path)))]
    except GateError:
        # It may be valid only once its variables are filled in.
        return [text]


def rendered(template: str, variables: Variables) -> str:
    """In a prompt that is JSON, the variables are filled into its strings, so that their quotes do no harm."""
    if isinstance(value := embedded(template), dict | list):
        return json.dumps(filled(value, variables), indent=2, ensure_ascii=False)
    return spell(filled(template, variables))


def messages_in(prompt: str) -> list[Any] | None:
    """The conversation that a rendered prompt spells in JSON or YAML."""
    try:
        value = YamlFile("the prompt", prompt).value if prompt.lstrip().startswith("- role:") else embedded(prompt)
    except GateError as error:
        raise Uncarried(f"its prompt is not valid YAML: {error.problem}") from None
    return value if isinstance(value, list) else None


def filled(template: Any, variables: Variables, depth: int = 0) -> Any:
    if isinstance(template, list):
        return [filled(item, variables) for item in template]
    if isinstance(template, dict):
        return {key: filled(item, variables) for key, item in template.items()}
    if not isinstance(template, str):
        return template
    if _LOGIC.search(_VARIABLE.sub("", template)):
        raise Uncarried("its template has filters or logic")
    if depth > _DEEPEST_VARIABLE:
        raise Uncarried("its variables refer to one another too deeply")

    def value(match: re.Match[str]) -> str:
        found = compile_path(match[1].rstrip(".")).get(variables)
        if found is MISSING and not depth:
            raise Uncarried(f"it has {match[0]}, which is not among its variables")
        if found is MISSING:
            return match[0]
        return _printed(filled(found, variables, depth + 1) if type(found) is str and match[1] in variables else found)

    return _VARIABLE.sub(value, template)


def _printed(value: Any) -> str:
    """As Nunjucks prints it."""
    if isinstance(value, dict):
        raise Uncarried('it prints a mapping, which promptfoo writes as "[object Object]"; name one of its fields')
    if isinstance(value, list):
        return ",".join(map(_printed, value))
    return "" if value is None else as_string(int(value) if isinstance(value, float) and value.is_integer() else value)


def as_string(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _text_in(path: str) -> str:
    return read_text(path).replace("\r\n", "\n")
