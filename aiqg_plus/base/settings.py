"""The keys of `case.yml`, declared once: these structs validate a case and give the editor schema and the docs."""

from typing import Annotated, Any, Literal, get_args

from msgspec import Meta

from aiqg_plus.base.files import FileRole, known_encoding
from aiqg_plus.base.keys import Options, Share, Text, doc
from aiqg_plus.base.record_settings import RecordSettings

_Cell = str | int | float | bool | None


class Columns(Options, frozen=True, kw_only=True):
    """Where a log's row keeps each part: a column's name, or a path."""

    id: Annotated[Text | None, doc("A unique id. Default: `FILE:LINE`.")] = None
    output: Annotated[
        Text | None, doc("The output. Default: the whole row, unless `source`, `input` or `expected` is set.")
    ] = None
    source: Annotated[Text | None, doc("A text, a list of passages (texts or `{id, text}`), or any JSON.")] = None
    input: Annotated[Text | None, doc("The question or prompt. Its numbers count as grounded.")] = None
    expected: Annotated[Text | None, doc("This row's right answer.")] = None
    group: Annotated[Text | None, doc("Rows that share it are repeated runs of one input.")] = None
    label: Annotated[Text | None, doc("A known pass or fail label, for `gate audit`.")] = None
    locale: Annotated[Text | None, doc("Overrides `locale` for this row.")] = None


class DatasetSettings(Options, frozen=True, kw_only=True):
    """A file of rows whose columns join each output's row."""

    file: Annotated[Text, doc("A file of rows, such as CSV.")]
    key: Annotated[Text, doc("The column to match with the output's id, or with `columns.group` if set.")] = "id"


class Abstain(Options, frozen=True, kw_only=True):
    """Lets outputs decline to answer, up to a share of them."""

    phrases: Annotated[list[Text], Meta(min_length=1), doc("Phrases that decline. A sentence with one is not a claim.")]
    max_rate: Annotated[Share, doc("The largest share of outputs that may decline.")]


class OutputFrom(Options, frozen=True, kw_only=True):
    """Takes the output from a tool call, in place of the reply's text."""

    tool: Annotated[Text, doc("The arguments of the last call of this tool are the output.")]


class Encodings(Options, frozen=True, kw_only=True):
    """A legacy code page for each kind of file that has one. The others are read as Unicode."""

    outputs: Annotated[Text | None, doc("That of the outputs.")] = None
    source: Annotated[Text | None, doc("That of `source_file` and of a corpus.")] = None
    inputs: Annotated[Text | None, doc("That of `dataset` and of `record.inputs`.")] = None


class Policy(Options, frozen=True, kw_only=True):
    """The options that every check takes."""

    name: Annotated[Text | None, doc("The check's name in reports. Default: its type.")] = None
    severity: Annotated[Literal["error", "warn"], doc("`warn` is shown and never blocks.")] = "error"
    min_pass_rate: Annotated[Share | None, doc("The share of outputs that must pass. Default: 1.")] = None
    per: Annotated[Text | None, doc("A column. The pass rate applies separately to each of its values.")] = None
    significance: Annotated[
        Annotated[float, Meta(gt=0, lt=1)] | None,
        doc("With `--baseline`, block only on a drop that is significant at this level."),
    ] = None
    when: Annotated[
        Annotated[dict[Text, _Cell | Annotated[list[_Cell], Meta(min_length=1)]], Meta(min_length=1)] | None,
        doc("`{column: [values]}`: check and count only the rows that match."),
    ] = None
    turns: Annotated[
        Literal["all", "last"] | None,
        doc("Which assistant turns of a conversation to check."),
    ] = None


class Settings(Options, frozen=True, kw_only=True):
    """A case: recorded outputs, and the checks that they must pass."""

    name: Annotated[Text | None, doc("Default: the folder's name, or its path if two names collide.")] = None
    task_type: Annotated[str | None, doc("A free label.")] = None
    tags: Annotated[list[Text], doc("Labels for `--tag`.")] = []
    source_file: Annotated[
        Text | list[Text] | None,
        doc("The documents that the outputs must agree with. Several files form one source."),
    ] = None
    outputs_glob: Annotated[Text | list[Text], doc("The recorded outputs.")]
    columns: Annotated[Columns | None, doc("For logs: the column or path of each part.")] = None
    dataset: Annotated[DatasetSettings | None, doc("Inputs and right answers, joined to the outputs.")] = None
    envelope: Annotated[str | None, doc("`auto`: the outputs are a provider's responses.")] = None
    source_from: Annotated[Literal["tool_results"] | None, doc("With `envelope`: use tool results as the source.")] = (
        None
    )
    output_from: Annotated[OutputFrom | None, doc("With `envelope`: check a tool call instead of the reply.")] = None
    unwrap: Annotated[bool, doc("Strip thinking tags, fences and prose around the JSON.")] = False
    abstain: Annotated[Abstain | None, doc("Lets some outputs decline to answer.")] = None
    locale: Annotated[Text | None, doc("How to read an ambiguous number or date, such as `de_DE`.")] = None
    encoding: Annotated[
        Text | Encodings | None, doc("A legacy code page: `{source: cp1252}` for some files, or `cp1252` for all.")
    ] = None
    record: Annotated[RecordSettings | None, doc("Settings for `gate record`.")] = None
    checks: Annotated[dict[str, Any], doc("Each check's options, by its type. A list runs one check several times.")]

    def __post_init__(self) -> None:
        if self.encoding:
            for part in get_args(FileRole):
                known_encoding(self.encoding_of(part))

    def encoding_of(self, part: FileRole) -> str | None:
        return getattr(self.encoding, part) if isinstance(self.encoding, Encodings) else self.encoding


def as_list(value: str | list[str] | None) -> list[str]:
    return [] if value is None else [value] if isinstance(value, str) else value
