"""The logs of Inspect, DeepEval and lm-evaluation-harness: one output a sample.

Each sample's row gets the columns `id`, `input`, `source` and `target`, whatever its tool calls them.
"""

from typing import Any

from msgspec.structs import replace

from aiqg_plus.base.row import Reply
from aiqg_plus.readers.providers.keys import either, first, has, listed
from aiqg_plus.readers.providers.messages import Entry, choices, failure, read_message, read_stored, read_turns
from aiqg_plus.readers.providers.usage import added, tokens
from aiqg_plus.readers.sample_logs import require_finished

_SOURCE_KEYS = ("context", "contexts", "passage", "passages", "document", "documents", "article", "story", "source")
_ATTACHMENT = "attachment://"


class LoggedSample(dict[str, Any]):
    """A sample's row, whose columns a case need not name."""


def inspect_log(log: Any) -> list[Entry]:
    require_finished(log.get("status", "success"))
    return [entry for sample in log.get("samples") or () for entry in inspect_sample(sample)]


def inspect_sample(sample: Any) -> list[Entry]:
    sample = {key: value for key, value in sample.items() if key not in ("events", "events_data")}
    if attachments := sample.pop("attachments", None):
        sample = _attached(sample, attachments)
    asked = sample["input"]
    if isinstance(asked, list):
        given = read_turns([*asked, {"role": "assistant", "content": ""}]).turns
        asked = "\n".join(turn.text for turn in given if turn.role == "user")
    epoch = sample.get("epoch", 1)
    name = str(sample["id"]) + (f"#{epoch}" if epoch != 1 else "")
    targets = listed(sample["target"] or None)
    target = {"$one_of": targets} if len(targets) > 1 else next(iter(targets), None)
    cells = _columns(sample, name, asked, _source_in(sample.get("metadata")), target)
    cells["sample_id"] = sample["id"]
    return [Entry(_inspect_reply(sample), cells, name)]


def _inspect_reply(sample: Any) -> Reply:
    output = sample.get("output") or {}
    usage = added(map(tokens, (sample.get("model_usage") or {}).values())) or tokens(output.get("usage"))
    if error := sample.get("error") or output.get("error"):
        return failure(error, usage)
    choice = first(output.get("choices"))
    # The assistant's turns of the input are examples, which the model did not write.
    turns = [
        each for each in sample.get("messages") or () if (each["role"], each.get("source")) != ("assistant", "input")
    ]
    finish = None if choice.get("stop_reason") == "unknown" else choice.get("stop_reason")
    if choice and not any(each["role"] == "assistant" for each in turns):
        turns.append(choice["message"])
    reply = read_turns(turns, finish, usage)
    if (answer := output.get("completion")) and read_message({"content": answer}).text.split() != reply.text.split():
        # An agent that submits its answer through a tool.
        reply = read_turns([*turns, {"role": "assistant", "content": answer}], finish, usage)
    if limit := sample.get("limit"):
        return replace(reply, problem="truncated", detail=f"Inspect's {limit['type']} limit was reached")
    return reply


def _attached(value: Any, attachments: dict[str, str]) -> Any:
    """Inspect keeps long texts apart, and leaves a reference in their place."""
    if isinstance(value, dict):
        return {key: _attached(item, attachments) for key, item in value.items()}
    if isinstance(value, list):
        return [_attached(item, attachments) for item in value]
    return attachments[value.removeprefix(_ATTACHMENT)] if str(value).startswith(_ATTACHMENT) else value


def is_deepeval_run(value: Any) -> bool:
    run = value["testRunData"] if has(value.get("testRunData"), "testCases") else value
    return has(run, "conversationalTestCases", "confident_link") or is_deepeval_case(first(run.get("testCases")))


def is_deepeval_case(value: Any) -> bool:
    return has(value, "actualOutput", "actual_output", "turns", "input") and has(value, "success", "runDuration")


def deepeval_run(run: Any) -> list[Entry]:
    run = run.get("testRunData") or run
    cases = [case for key in ("testCases", "conversationalTestCases", "test_results") for case in run.get(key) or ()]
    return [entry for case in cases for entry in deepeval_case(case)]


def deepeval_case(case: Any) -> list[Entry]:
    name, turns = str(case.get("name") or ""), case.get("turns") or []
    output, called = either(case, "actualOutput", "actual_output"), either(case, "toolsCalled", "tools_called")
    if turns:
        reply = read_turns(turns)
    elif called:
        reply = read_message({"content": read_stored(output, None, {}).text, "tool_calls": called})
    else:
        reply = read_stored(output, None, {})
    keys = ("retrievalContext", "retrieval_context")
    source = [passage for holder in (case, *turns) for passage in either(holder, *keys) or ()]
    source = source or case.get("context") or either(case, *keys)
    target = either(case, "expectedOutput", "expected_output", "expectedOutcome")
    cells = _columns(case, name, case.get("input"), source, target)
    cells["expected_tools"] = either(case, "expectedTools", "expected_tools")
    unrecorded = "give the test case its actual_output" if output is None and not (turns or called) else ""
    return [Entry(reply, cells, name, unrecorded=unrecorded)]


def harness_sample(sample: Any) -> list[Entry]:
    """A line of lm-evaluation-harness. The output is what the model wrote, or the choice that it found likeliest."""
    requests = sample["arguments"]
    if isinstance(requests, dict):
        numbered = (requests[f"gen_args_{number}"] for number in range(len(requests)))
        requests = [[each[key] for key in ("arg_0", "arg_1") if key in each] for each in numbered]
    answers, target = listed(sample["resps"][0]), sample.get("target")
    options = [str(request[-1]).strip() for request in requests]
    unrecorded = ""
    is_text = all(isinstance(answer, str) for answer in answers) and len(requests[0]) > 1
    if not is_text and len(set(options)) > 1:
        likelihoods = [float(each[0][0]) for each in sample["resps"]]
        answers = [options[likelihoods.index(max(likelihoods))]]
        target = options[int(target)] if str(target).isdecimal() and int(target) < len(options) else target
    elif not is_text:
        answers, unrecorded = [""], "this task scores likelihoods: gate one that generates text or picks an answer"
    name = str(sample["doc_id"]) + (f"/{sample['filter']}" if sample.get("filter", "none") != "none" else "")
    cells = _columns(sample, name, requests[0][0], _source_in(sample.get("doc")), target)
    entries = choices([read_message({"content": answer.strip()}) for answer in answers], cells, name)
    return [replace(entry, unrecorded=unrecorded) for entry in entries]


def _source_in(fields: Any) -> Any:
    return either(fields, *_SOURCE_KEYS) if has(fields, *_SOURCE_KEYS) else None


def _columns(sample: Any, name: str, asked: Any, source: Any, target: Any) -> LoggedSample:
    return LoggedSample(sample, id=name, input=asked, source=source, target=target)
