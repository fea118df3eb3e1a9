"""Compiling a JSON Schema whose references reach the case's own files and nothing else."""

import os
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import Any
from urllib.parse import quote, unquote, urlsplit

import jsonschema_rs

from aiqg_plus.base.errors import GateError, nearest
from aiqg_plus.base.findings import Finding, Quote, show, spell
from aiqg_plus.base.paths import label
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.checks._shared.schema_mistakes import DATA_KEYWORDS, no_constraint, refuse_stray_keys, wrapper_remedy

# The library joins references to this base, which is deep enough for any `..` to stay visible.
_FOLDER = "/" + "case/" * 16
_BASE = f"file://{_FOLDER}"
_LONGEST_MESSAGE = 200
_VERY_WIDE = 500
_VALUE = "<the value>"
_REFERENCES = ("$ref", "$dynamicRef", "$recursiveRef")
_RECENT_DRAFTS = (jsonschema_rs.Draft201909Validator, jsonschema_rs.Draft202012Validator)
_LABELS = ("title", "description", "$comment")
_MOST_KEPT = 16

_recent: dict[tuple[str, str, bool], "Schema"] = {}


def output_schema(document: Any, setup: Setup, file: str, formats: bool) -> "Schema":
    """A schema that some output could fail. The cases of a suite often have copies of one, which is compiled once."""
    key = (repr(_unlabelled(document)), file, formats)
    if key in _recent:
        return _recent[key]
    schema = Schema(document, setup, file, formats)
    schema.refuse_if_idle()
    if not schema.refers_to_files:
        if len(_recent) == _MOST_KEPT:
            _recent.clear()
        _recent[key] = schema
    return schema


def _unlabelled(document: Any) -> Any:
    if not isinstance(document, dict):
        return document
    return {key: value for key, value in document.items() if key not in _LABELS or type(value) is not str}


class Schema:
    def __init__(self, document: Any, setup: Setup, file: str = "", formats: bool = True) -> None:
        self._setup = setup
        self._file = file
        self._document = document
        self._formats = formats
        self._retrieved: list[Any] = []
        self._refusal: GateError | None = None
        if not isinstance(document, dict | bool):
            raise self._error(f"the schema is {show(document)}", "write it as a mapping")
        try:
            self._validator = jsonschema_rs.validator_for(document, mask=_VALUE, **self._settings(self._retrieve))
        except (ValueError, jsonschema_rs.ReferencingError) as error:
            raise self._refusal or self._fault(error) from None
        self.is_valid = self._validator.is_valid
        self.refers_to_files = bool(self._retrieved)

    def refuse_if_idle(self) -> None:
        """Raise if no output could fail the schema, or if a part of it that was meant to check something does not."""
        try:
            if self._accepts_everything():
                raise no_constraint(self._document)
            refuse_stray_keys(self._document)
        except GateError as error:
            failure = self._error(error.problem, error.remedy)
            failure.keys = () if self._file else error.keys
            raise failure from None

    def _accepts_everything(self) -> bool:
        # To list every type is to ask only for JSON, which an output can fail to be.
        has_type = isinstance(self._document, dict) and "type" in self._document
        if has_type or not all(map(self.is_valid, (None, {}, []))):
            return False
        found = jsonschema_rs.canonical.find_always_valid(self._document, **self._settings(self._retrieve))
        return "" in found.subschemas

    def _settings(self, retriever: Callable[[str], Any]) -> dict[str, Any]:
        return {"validate_formats": self._formats, "retriever": retriever, "base_uri": _base_uri(self._file)}

    def findings(self, value: Any, option: str, prefix: tuple[str | int, ...] = ()) -> Iterator[Finding]:
        for error in self._errors(value):
            if isinstance(error.kind, jsonschema_rs.ValidationErrorKind.BacktrackLimitExceeded):
                raise GateError("a regex of the schema is past the limit for one match", "simplify the pattern")
            yield _finding(error, option, prefix)

    def _errors(self, value: Any) -> Iterator[jsonschema_rs.ValidationError]:
        # The library copies an object for each key that `propertyNames` refuses, so a very wide one gets one finding.
        if "propertyNames" in self._spelled and _is_very_wide(value):
            try:
                self._explainer.validate(value)
            except jsonschema_rs.ValidationError as error:
                yield error
        else:
            yield from self._explainer.iter_errors(value)

    @cached_property
    def _explainer(self) -> Any:
        """The validator that lists errors.

        The library keeps the errors of every branch of an `anyOf` or `oneOf`. Through a recursive reference their
        number is exponential in the output's depth, so here a reference in a branch gives one error and no more.
        """
        if "Of'" not in self._spelled or "$" not in self._spelled:
            return self._validator
        has_annotations = isinstance(self._validator, _RECENT_DRAFTS)
        return jsonschema_rs.validator_for(
            _with_terse_references(self._document, has_annotations),
            mask=_VALUE,
            **self._settings(lambda uri: _with_terse_references(self._retrieve(uri), has_annotations)),
        )

    @cached_property
    def _spelled(self) -> str:
        return repr([self._document, *self._retrieved])

    def _retrieve(self, uri: str) -> Any:
        try:
            self._retrieved.append(document := self._setup.read_json(self._local_name(uri)))
            return document
        except GateError as error:
            self._refusal = self._refusal or error
            raise

    def _local_name(self, uri: str) -> str:
        if uri.startswith("file:///"):
            return os.path.relpath(unquote(urlsplit(uri).path), _FOLDER).replace(os.sep, "/")
        # Under an `$id` on the web, a relative reference still means the file beside this one.
        home = str(self._document.get("$id", "")).rpartition("/")[0] + "/"
        name = os.path.join(os.path.dirname(self._file), unquote(uri.removeprefix(home)))
        if home != "/" and uri.startswith(home) and os.path.isfile(self._setup.folder.join(name)):
            return name
        raise self._error(
            f"the schema refers to {uri}, and gate never goes online",
            "copy it into the case, and refer to it by its path",
        )

    def _fault(self, error: Exception) -> GateError:
        """The validator that decides says little about a faulty schema, so jsonschema explains it."""
        import jsonschema

        try:
            default = jsonschema.Draft202012Validator
            jsonschema.validators.validator_for(self._document, default).check_schema(self._document)
        except jsonschema.SchemaError as fault:
            best = jsonschema.exceptions.best_match(fault.context) or fault
            failure = self._error(f"the schema is not valid at {label(list(best.absolute_path))}: {best.message[:200]}")
            failure.remedy = wrapper_remedy(self._document) or failure.remedy
            failure.keys = () if self._file else tuple(best.absolute_path)
            return failure
        except (TypeError, AttributeError, RecursionError):
            pass
        return self._error(f"the schema is not valid: {getattr(error, 'message', error)}".replace(_BASE, ""))

    def _error(self, problem: str, remedy: str = "correct the schema") -> GateError:
        return GateError(problem, remedy, self._setup.folder.join(self._file) if self._file else "")


@lru_cache(maxsize=64)
def _base_uri(file: str) -> str:
    return _BASE + quote(file or "case.yml")


def _with_terse_references(node: Any, has_annotations: bool, in_branch: bool = False) -> Any:
    """An equivalent schema, in which everything that a reference may point at is still in its place."""
    if isinstance(node, list):
        return [_with_terse_references(item, has_annotations, in_branch) for item in node]
    if not isinstance(node, dict):
        return node
    node = node | {
        key: _with_terse_references(value, has_annotations, in_branch or key in ("anyOf", "oneOf"))
        for key, value in node.items()
        if key not in DATA_KEYWORDS
    }
    references = {key: node.pop(key) for key in _REFERENCES if in_branch and type(node.get(key)) is str}
    if not references:
        return node
    # Older drafts have no `if`, and ignore whatever stands next to a reference.
    if not has_annotations:
        return {"not": {"not": references}}
    return node | {"allOf": [*node.get("allOf", ()), {"if": references, "else": False}]}


def _is_very_wide(value: Any) -> bool:
    if isinstance(value, dict):
        return len(value) > _VERY_WIDE or any(map(_is_very_wide, value.values()))
    return isinstance(value, list) and any(map(_is_very_wide, value))


def _finding(error: jsonschema_rs.ValidationError, option: str, prefix: tuple[str | int, ...]) -> Finding:
    keys = [*prefix, *error.instance_path]
    keyword = str(error.schema_path[-1]) if error.schema_path else "schema"
    value = error.instance
    if isinstance(error.kind, jsonschema_rs.ValidationErrorKind.Required) and isinstance(value, dict):
        where = label([*keys, error.kind.property])
        similar = nearest(error.kind.property, value) if len(value) <= 200 else None
        return Finding(
            "required",
            f"{where} is missing",
            where,
            option,
            help=f'the output has "{similar}" there' if similar else "",
            subject="",
        )
    subject = error.kind.error if isinstance(error.kind, jsonschema_rs.ValidationErrorKind.PropertyNames) else error
    message = error.message.replace(_VALUE, show(subject.instance), 1)
    # Only ends are cut off, since masking knows a secret by its start.
    message = message if len(message) <= _LONGEST_MESSAGE else message[: _LONGEST_MESSAGE - 1] + "…"
    code = "false" if isinstance(error.kind, jsonschema_rs.ValidationErrorKind.FalseSchema) else keyword
    # Where keys are at fault, the values of the others may change.
    unexpected = getattr(error.kind, "unexpected", None)
    wrong = list(map(spell, unexpected)) if unexpected else spell(subject.instance)
    return Finding(code, message, label(keys), option, Quote.whole(value), subject=wrong)
