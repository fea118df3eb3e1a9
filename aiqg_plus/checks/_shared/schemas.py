"""Compiling a JSON Schema whose references reach the case's own files and nothing else."""

import os
from collections.abc import Iterator
from functools import cached_property
from typing import Any
from urllib.parse import quote, unquote, urlsplit

import jsonschema_rs

from aiqg_plus.base.errors import GateError, nearest
from aiqg_plus.base.findings import Finding, Quote, show
from aiqg_plus.base.paths import label
from aiqg_plus.check_api.setup import Setup

# The library joins references to this base, which is deep enough for any `..` to stay visible.
_FOLDER = "/" + "case/" * 16
_BASE = f"file://{_FOLDER}"
_LONGEST_MESSAGE = 200
_VERY_WIDE = 500
_VALUE = "<the value>"


class Schema:
    def __init__(self, document: Any, setup: Setup, file: str = "", formats: bool = True) -> None:
        self._setup = setup
        self._file = file
        self._document = document
        self._retrieved: list[Any] = []
        self._refusal: GateError | None = None
        if not isinstance(document, dict | bool):
            raise self._error(f"the schema is {show(document)}", "write it as a mapping")
        try:
            self._validator = jsonschema_rs.validator_for(
                document,
                mask=_VALUE,
                validate_formats=formats,
                retriever=self._retrieve,
                base_uri=_BASE + quote(file or "case.yml"),
            )
        except (ValueError, jsonschema_rs.ReferencingError) as error:
            raise self._refusal or self._fault(error) from None
        self.is_valid = self._validator.is_valid

    def findings(self, value: Any, option: str, prefix: tuple[str | int, ...] = ()) -> Iterator[Finding]:
        for error in self._errors(value):
            if isinstance(error.kind, jsonschema_rs.ValidationErrorKind.BacktrackLimitExceeded):
                raise GateError("a regex of the schema is past the limit for one match", "simplify the pattern")
            yield _finding(error, option, prefix)

    def _errors(self, value: Any) -> Iterator[jsonschema_rs.ValidationError]:
        # The library copies an object for each key that `propertyNames` refuses, so a very wide one gets one finding.
        if self._checks_keys and _is_very_wide(value):
            try:
                self._validator.validate(value)
            except jsonschema_rs.ValidationError as error:
                yield error
        else:
            yield from self._validator.iter_errors(value)

    @cached_property
    def _checks_keys(self) -> bool:
        return "propertyNames" in repr([self._document, *self._retrieved])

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
            failure.keys = () if self._file else tuple(best.absolute_path)
            return failure
        except (TypeError, AttributeError, RecursionError):
            pass
        return self._error(f"the schema is not valid: {getattr(error, 'message', error)}".replace(_BASE, ""))

    def _error(self, problem: str, remedy: str = "correct the schema") -> GateError:
        return GateError(problem, remedy, self._setup.folder.join(self._file) if self._file else "")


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
        )
    subject = error.kind.error if isinstance(error.kind, jsonschema_rs.ValidationErrorKind.PropertyNames) else error
    message = error.message.replace(_VALUE, show(subject.instance), 1)
    # Only ends are cut off, since masking knows a secret by its start.
    message = message if len(message) <= _LONGEST_MESSAGE else message[: _LONGEST_MESSAGE - 1] + "…"
    code = "false" if isinstance(error.kind, jsonschema_rs.ValidationErrorKind.FalseSchema) else keyword
    return Finding(code, message, label(keys), option, Quote.whole(value))
