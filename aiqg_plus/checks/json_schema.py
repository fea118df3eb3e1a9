from typing import Annotated, Any, ClassVar, Self

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import PASSED, Finding, Outcome
from aiqg_plus.base.keys import doc
from aiqg_plus.check_api.convert import BOOLEANS
from aiqg_plus.check_api.declare import check
from aiqg_plus.check_api.options import OptionType, as_text
from aiqg_plus.check_api.output import Record
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.checks._shared.schema_mistakes import DATA_KEYWORDS
from aiqg_plus.checks._shared.schemas import Schema, output_schema

_SWITCHES = ("additionalItems", "additionalProperties", "unevaluatedItems", "unevaluatedProperties", "uniqueItems")


def _with_booleans(node: Any) -> Any:
    """YAML's `additionalProperties: no` as it was meant."""
    if isinstance(node, list):
        return list(map(_with_booleans, node))
    if not isinstance(node, dict):
        return node
    meant = {key: value if key in DATA_KEYWORDS else _with_booleans(value) for key, value in node.items()}
    return meant | {key: BOOLEANS.get(node[key].lower(), node[key]) for key in _SWITCHES if type(node.get(key)) is str}


class InlineSchema(OptionType):
    schema: ClassVar[dict[str, Any]] = {"type": ["object", "boolean"]}
    compiled: Schema

    def __init__(self, document: Any, file: str = "") -> None:
        self.document = document
        self.file = file

    @classmethod
    def load(cls, value: Any, setup: Setup) -> Self:
        return cls(_with_booleans(value))


class SchemaFile(InlineSchema):
    schema: ClassVar[dict[str, Any]] = {"type": "string"}

    @classmethod
    def load(cls, value: Any, setup: Setup) -> Self:
        name = as_text(value, "a file's name")
        return cls(setup.read_json(name), name)


def _validate(setup: Setup, options: Any) -> None:
    setup.structured = True
    chosen: InlineSchema | None = options.schema_file or options.schema
    if chosen is None:
        raise GateError("json_schema has no schema", "give it schema or schema_file")
    try:
        chosen.compiled = output_schema(chosen.document, setup, chosen.file, options.formats)
    except GateError as error:
        error.keys = ("schema_file" if chosen.file else "schema", *error.keys)
        raise


@check(validate=_validate)
def json_schema(
    record: Record,
    *,
    schema: Annotated[
        InlineSchema | None, doc("The schema, inline. `$schema` picks the draft; default 2020-12.")
    ] = None,
    schema_file: Annotated[SchemaFile | None, doc("A JSON file with the schema; it overrides `schema`.")] = None,
    formats: Annotated[bool, doc("Enforce `format`, such as `date` and `email`.")] = True,
) -> Outcome:
    """The output is valid under a JSON Schema."""
    chosen = schema_file or schema
    assert chosen
    if chosen.compiled.is_valid(record.data):
        return PASSED
    findings = list(chosen.compiled.findings(record.data, "schema_file" if schema_file else "schema"))
    return Outcome(findings or [Finding("schema", "the output is not valid under the schema")])
