"""The `record` key of a case: what `gate record` asks for. It holds no endpoint and no key."""

from typing import Annotated, Any

from msgspec import Meta

from aiqg_plus.base.keys import Options, Text, doc

Count = Annotated[int, Meta(ge=1)]


class JudgeSettings(Options, frozen=True, kw_only=True):
    """Who decides guidelines without checks, and claims with `verifier: judge`."""

    model: Annotated[Text | None, doc("The endpoint's model. Changing it makes every verdict stale.")] = None
    function: Annotated[
        Text | None, doc("`FILE.py:function` in place of a model: it takes the messages and returns the reply.")
    ] = None
    parameters: Annotated[dict[str, Any], doc("More of the request, such as `temperature` or `seed`.")] = {}


class EvidenceSettings(Options, frozen=True, kw_only=True):
    """Passages for `claims`, stored as its corpus."""

    file: Annotated[Text, doc("Where the passages go: the `corpus` of `claims`.")] = "corpus.jsonl"
    wikipedia: Annotated[
        Annotated[str, Meta(pattern=r"^[a-z]{2,12}(-[a-z]{1,12}){0,2}$")] | None,
        doc("The language of the Wikipedia to search, such as `en`."),
    ] = None
    function: Annotated[
        Text | None, doc("`FILE.py:function` in place of Wikipedia: it takes a query and returns passages.")
    ] = None
    queries: Annotated[list[Text], doc("What to search for. Default: each output's input and each of its claims.")] = []
    results: Annotated[Annotated[Count, Meta(le=100)], doc("How many articles or passages to keep a query.")] = 3


class RecordSettings(Options, frozen=True, kw_only=True):
    """What `gate record` asks for. `gate run` never calls any of it."""

    inputs: Annotated[
        Text | list[Any] | None,
        doc("Texts, or rows with `input` or `messages`, or a file or glob of them. Default: the case's `dataset`."),
    ] = None
    runs: Annotated[Count, doc("How many outputs to record for each input.")] = 1
    model: Annotated[Text | None, doc("Produce outputs with this model of the OpenAI-compatible endpoint.")] = None
    command: Annotated[
        Text | list[str] | None, doc("Produce outputs with this program: the input on stdin, the output on stdout.")
    ] = None
    function: Annotated[
        Text | None, doc("Produce outputs with `FILE.py:function`, which takes the messages and returns the reply.")
    ] = None
    reset: Annotated[
        Text | None, doc("`FILE.py:function` that clears the producer's context or memory between conversations.")
    ] = None
    system: Annotated[Text | None, doc("A system message to put before each conversation.")] = None
    prompt: Annotated[Text | None, doc("The user's message, with `{input}` and any other `{column}` filled in.")] = None
    parameters: Annotated[dict[str, Any], doc("More of the request, such as `temperature` or `tools`.")] = {}
    judge: Annotated[JudgeSettings | None, doc("Who decides guidelines without checks, and claims.")] = None
    evidence: Annotated[EvidenceSettings | None, doc("Passages for `claims`, stored as its corpus.")] = None
