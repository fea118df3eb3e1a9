"""The bodies that the providers' APIs and SDKs answer with, and chat transcripts."""

from itertools import compress
from typing import Any

from msgspec.structs import replace

from aiqg_plus.base.findings import show
from aiqg_plus.base.row import Reply
from aiqg_plus.readers.providers.keys import either, first, listed
from aiqg_plus.readers.providers.messages import (
    FINISH_KEYS,
    UNFINISHED,
    Entry,
    choices,
    failure,
    read_items,
    read_message,
    read_turns,
    unless_failed,
)
from aiqg_plus.readers.providers.usage import added, tokens


def openai_chat(body: Any) -> list[Entry]:
    usage = tokens(body.get("usage"))
    replies = [
        unless_failed(
            read_message(choice.get("message") or {"content": choice.get("text")}, _finish(choice), usage),
            choice.get("error") or body.get("error"),
        )
        for choice in body["choices"]
    ]
    return choices(replies, body) if replies or not body.get("error") else error_body(body)


def openai_response(body: Any) -> list[Entry]:
    """Gemini's Interactions have the same shape, with `steps` for the output."""
    finish = (body.get("incomplete_details") or {}).get("reason") or body.get("status")
    reply = read_items(either(body, "output", "steps", "outputs") or [], finish, tokens(body.get("usage")))
    return [Entry(unless_failed(reply, body.get("error") or first(body.get("errors"))), body)]


def anthropic(body: Any) -> list[Entry]:
    counts = body.get("usage") or {}
    reply = read_message({"content": body["content"]}, _finish(body), tokens(counts))
    # `limits` looks at the response's own counts first, and those leave some iterations out.
    cells = {**body, "usage": counts | reply.usage} if counts.get("iterations") else body
    return [Entry(unless_failed(reply, body.get("error")), cells)]


def gemini(body: Any) -> list[Entry]:
    usage = tokens(either(body, "usageMetadata", "usage_metadata"))
    feedback = either(body, "promptFeedback", "prompt_feedback")
    if feedback and (reason := either(feedback, "blockReason", "block_reason")):
        return [Entry(Reply("", [], usage, "blocked", f"block reason {show(reason)}"), body)]
    history = either(body, "automatic_function_calling_history", "automaticFunctionCallingHistory") or []
    history = [{**turn, "role": turn.get("role") or "user"} for turn in history]
    replies = [
        read_turns([*history, _candidate(each)], either(each, *FINISH_KEYS) or UNFINISHED, usage)
        for each in body.get("candidates") or ()
    ]
    return error_body(body) if body.get("error") else choices(replies, body)


def _candidate(candidate: Any) -> dict[str, Any]:
    """Gemini tells of its own searches only in the metadata."""
    grounding = either(candidate, "groundingMetadata", "grounding_metadata") or {}
    queries = either(grounding, "webSearchQueries", "web_search_queries")
    searches = [{"name": "google_search", "arguments": {"queries": queries}}] if queries else []
    return {**(candidate.get("content") or {}), "role": "model", "tool_calls": searches}


def bedrock(body: Any) -> list[Entry]:
    return [Entry(read_message(body["output"].get("message") or {}, _finish(body), tokens(body.get("usage"))), body)]


def bedrock_llama(body: Any) -> list[Entry]:
    return [Entry(read_message({"content": body["generation"]}, _finish(body), tokens(body)), body)]


def titan(body: Any) -> list[Entry]:
    replies = [
        read_message(
            {"content": result["outputText"]},
            result.get("completionReason") or UNFINISHED,
            tokens({"input_tokens": body.get("inputTextTokenCount"), "output_tokens": result.get("tokenCount")}),
        )
        for result in body["results"]
    ]
    return choices(replies, body)


def langchain_result(body: Any) -> list[Entry]:
    """An `LLMResult` has a list of generations for each prompt, and a `ChatResult` is that of one prompt."""
    provider = either(body, "llm_output", "llmOutput") or {}
    usage = tokens(either(provider, "token_usage", "tokenUsage", "usage"))
    generations = [each.get("kwargs") or each for of_prompt in body["generations"] for each in listed(of_prompt)]
    replies, lost = [], []
    for generation in generations:
        message = generation.get("message") or {"role": "assistant", "content": generation["text"]}
        info = either(generation, "generation_info", "generationInfo") or {}
        finish = either(info, *FINISH_KEYS, "done_reason") or either(
            message.get("response_metadata") or {}, *FINISH_KEYS
        )
        reply = read_turns([message], finish)
        replies.append(replace(reply, usage=reply.usage or usage))
        # A plain `model_dump()` writes only the fields that all kinds of message share.
        is_cut = message.get("type") == "ai" and "tool_calls" not in message and not reply.tool_calls
        lost.append(is_cut and (finish in ("tool_calls", "tool_use") or not (reply.text or reply.problem)))
    entries = choices(replies, body)
    for entry in compress(entries, lost):
        entry.unrecorded = "its tool calls are missing; save the result with model_dump(serialize_as_any=True)"
    return entries


def cohere(body: Any) -> list[Entry]:
    counts = either(body, "usage", "meta") or {}
    message = body.get("message") or {"content": body.get("text"), "tool_calls": body.get("tool_calls")}
    return [Entry(read_message(message, _finish(body), tokens(either(counts, "tokens", "billed_units"))), body)]


def ollama(body: Any) -> list[Entry]:
    message = body.get("message") or {"content": body.get("response")}
    reply = read_message(message, body.get("done_reason") if body["done"] else UNFINISHED, tokens(body))
    return [Entry(unless_failed(reply, body.get("error")), body)]


def vercel(body: Any) -> list[Entry]:
    """What `generateText` returns. Before version 5 a step had no `content`."""
    steps = listed(body.get("steps")) or [body]
    messages = [
        {"role": "assistant", "content": step.get("content") or _older_step(step), "finish_reason": _finish(step)}
        for step in steps
    ]
    return [Entry(read_turns(messages, None, added(tokens(step.get("usage")) for step in steps)), body)]


def _older_step(step: Any) -> list[Any]:
    results = [{**result, "type": "tool-result"} for result in listed(step.get("toolResults"))]
    return [*listed(step.get("toolCalls")), *results, step.get("text") or ""]


def error_body(body: Any) -> list[Entry]:
    return [Entry(failure(either(body, "error", "Error") or body), body)]


def transcript(body: Any) -> list[Entry]:
    if isinstance(body, list):
        return [Entry(read_turns(body), body)]
    return [Entry(read_turns(turns_of(body), either(body, *FINISH_KEYS)), body)]


def turns_of(body: Any) -> list[Any]:
    """The messages of a conversation, led by the system prompt where that is kept apart from them."""
    turns = either(body, "messages", "contents", "conversations")
    if not isinstance(turns, list):
        return [body]
    system = either(body, "system", "system_instruction", "systemInstruction")
    prompt = system.get("parts") if isinstance(system, dict) else system
    return [{"role": "system", "content": prompt}, *turns] if prompt else turns


def _finish(holder: Any) -> Any:
    """Null means that the reply never ended. Some servers leave the key out, or empty, when all is well."""
    for key in FINISH_KEYS:
        if key in holder:
            return UNFINISHED if holder[key] is None else holder[key]
    return None
