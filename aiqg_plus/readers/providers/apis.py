"""The bodies that the providers' APIs answer with, and chat transcripts."""

from typing import Any

from aiqg_plus.base.findings import show
from aiqg_plus.base.row import Reply
from aiqg_plus.readers.json.parse import without_thinking
from aiqg_plus.readers.providers.calls import is_call
from aiqg_plus.readers.providers.messages import (
    ASSISTANT,
    UNFINISHED,
    Entry,
    choices,
    either,
    failure,
    merge_turns,
    read_message,
    tokens,
)


def openai_chat(body: Any) -> list[Entry]:
    usage = tokens(body.get("usage"), "prompt_tokens", "completion_tokens", "total_tokens")
    replies = []
    for choice in body["choices"]:
        message = choice.get("message") or {"content": choice.get("text")}
        reply = read_message(message, choice.get("finish_reason", "stop") or UNFINISHED, usage)
        error = choice.get("error") or body.get("error")
        replies.append(failure(error, usage, reply.text) if error else reply)
    return choices(replies, body) if replies or not body.get("error") else error_body(body)


def openai_response(body: Any) -> list[Entry]:
    usage = tokens(body.get("usage"), "input_tokens", "output_tokens", "total_tokens")
    blocks = []
    for item in body.get("output") or ():
        if is_call(item):
            blocks.append(item)
        elif item.get("type") == "message" and item.get("phase") != "commentary":
            blocks += item["content"]
    finish = (body.get("incomplete_details") or {}).get("reason") or body.get("status")
    reply = read_message({"content": blocks}, finish, usage)
    return [Entry(failure(body["error"], usage, reply.text) if body.get("error") else reply, body)]


def anthropic(body: Any) -> list[Entry]:
    counts = body.get("usage") or {}
    usage = tokens(counts, "input_tokens", "output_tokens")
    if "total_tokens" in usage:
        usage["total_tokens"] += int(counts.get("cache_creation_input_tokens") or 0)
        usage["total_tokens"] += int(counts.get("cache_read_input_tokens") or 0)
    reply = read_message(body, body.get("stop_reason", "end_turn") or UNFINISHED, usage)
    return [Entry(failure(body["error"], usage, reply.text) if body.get("error") else reply, body)]


def gemini(body: Any) -> list[Entry]:
    if counts := body.get("usageMetadata"):
        usage = tokens(counts, "promptTokenCount", "candidatesTokenCount", "totalTokenCount")
    else:
        counts = body.get("usage_metadata") or {}
        usage = tokens(counts, "prompt_token_count", "candidates_token_count", "total_token_count")
    # The other providers count reasoning as output too.
    if thoughts := either(counts, "thoughtsTokenCount", "thoughts_token_count"):
        usage["output_tokens"] = usage.get("output_tokens", 0) + int(thoughts)
    feedback = either(body, "promptFeedback", "prompt_feedback")
    if feedback and (reason := either(feedback, "blockReason", "block_reason")):
        return [Entry(Reply("", [], usage, "blocked", f"block reason {show(reason)}"), body)]
    replies = [
        read_message(each.get("content") or {}, either(each, "finishReason", "finish_reason") or UNFINISHED, usage)
        for each in body.get("candidates") or ()
    ]
    return error_body(body) if body.get("error") else choices(replies, body)


def bedrock(body: Any) -> list[Entry]:
    usage = tokens(body.get("usage"), "inputTokens", "outputTokens", "totalTokens")
    return [Entry(read_message(body["output"].get("message") or {}, body["stopReason"] or UNFINISHED, usage), body)]


def ollama(body: Any) -> list[Entry]:
    usage = tokens(body, "prompt_eval_count", "eval_count")
    message = body.get("message") or {"content": body.get("response")}
    message = {**message, "content": without_thinking(message.get("content") or "")}
    reply = read_message(message, body.get("done_reason") if body["done"] else UNFINISHED, usage)
    return [Entry(failure(body["error"], usage, reply.text) if body.get("error") else reply, body)]


def error_body(body: Any) -> list[Entry]:
    return [Entry(failure(body["error"]), body)]


def transcript(body: Any) -> list[Entry]:
    turns = body if isinstance(body, list) else either(body, "messages", "contents") or [body]
    if not any(turn.get("role") in ASSISTANT or is_call(turn) for turn in turns):
        return [Entry(failure("the conversation has no message of the assistant"), body)]
    message = merge_turns(turns)
    return [Entry(read_message(message, either(message, "finish_reason", "stop_reason")), body)]
