"""The `record` key of a case: what `gate record` asks for. It holds no endpoint and no key."""

from typing import Annotated, Any

from msgspec import Meta

from aiqg_plus.base.keys import Options, Text, doc

PositiveCount = Annotated[int, Meta(ge=1)]


class JudgeSettings(Options, frozen=True, kw_only=True):
    """Who decides guidelines without checks, and claims with `verifier: judge`."""

    model: Annotated[Text | None, doc("The endpoint's model. Changing it makes every verdict stale.")] = None
    function: Annotated[Text | None, doc("A `FILE.py:function` to call instead.")] = None
    parameters: Annotated[dict[str, Any], doc("Extra request fields, such as `seed`.")] = {}


class EvidenceSettings(Options, frozen=True, kw_only=True):
    """Passages for `claims`, stored as its corpus."""

    file: Annotated[Text, doc("Where to store them.")] = "corpus.jsonl"
    wikipedia: Annotated[
        Annotated[str, Meta(pattern=r"^[a-z]{2,12}(-[a-z]{1,12}){0,2}$")] | None,
        doc("The language of the Wikipedia to search, such as `en`."),
    ] = None
    function: Annotated[Text | None, doc("A `FILE.py:function` to search instead.")] = None
    queries: Annotated[list[Text], doc("What to search for. Default: each output's input and each of its claims.")] = []
    results: Annotated[Annotated[PositiveCount, Meta(le=100)], doc("Passages to keep per query.")] = 3


class RecordSettings(Options, frozen=True, kw_only=True):
    """What `gate record` asks for. `gate run` never calls any of it."""

    inputs: Annotated[
        Text | list[Any] | None,
        doc("Texts, or rows with `input` or `messages`, or a file or glob of them. Default: the case's `dataset`."),
    ] = None
    runs: Annotated[PositiveCount, doc("Outputs to record per input.")] = 1
    model: Annotated[Text | None, doc("The model to call at an OpenAI-compatible endpoint.")] = None
    command: Annotated[Text | list[str] | None, doc("A program to run instead, with the input on stdin.")] = None
    function: Annotated[Text | None, doc("A `FILE.py:function` to call instead.")] = None
    reset: Annotated[Text | None, doc("A `FILE.py:function` that clears context or memory between conversations.")] = (
        None
    )
    system: Annotated[Text | None, doc("A system message.")] = None
    prompt: Annotated[Text | None, doc("The user's message, with `{input}` and any other `{column}` filled in.")] = None
    parameters: Annotated[dict[str, Any], doc("Extra request fields, such as `temperature`.")] = {}
    judge: Annotated[JudgeSettings | None, doc("The LLM judge for `rubric` and `claims`.")] = None
    evidence: Annotated[EvidenceSettings | None, doc("Fetches passages for the `corpus` of `claims`.")] = None
