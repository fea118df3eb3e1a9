"""Counts of tokens under common names: output includes reasoning, and the total includes cached input."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from aiqg_plus.readers.providers.keys import either

Usage = dict[str, int]

_INPUT = (
    *("prompt_tokens", "input_tokens", "promptTokens", "inputTokens", "promptTokenCount", "prompt_token_count"),
    *("prompt_eval_count", "total_input_tokens", "request_tokens", "prompt", "input"),
)
_OUTPUT = (
    *("completion_tokens", "output_tokens", "completionTokens", "outputTokens", "candidatesTokenCount"),
    *("candidates_token_count", "eval_count", "generation_token_count", "total_output_tokens", "response_tokens"),
    *("completion", "output"),
)
_TOTAL = ("total_tokens", "totalTokens", "totalTokenCount", "total_token_count", "total")
# Gemini and Langfuse always count these apart from the output.
_APART = ("thoughtsTokenCount", "thoughts_token_count", "total_thought_tokens", "output_reasoning")
_DETAILS = ("completion_tokens_details", "output_tokens_details", "completionDetails")
_CACHED = ("cache_creation_input_tokens", "cache_read_input_tokens")


def tokens(counts: Any) -> Usage:
    if not counts:
        return {}
    if steps := counts.get("iterations"):
        # Anthropic's own sums leave out compaction and advisors.
        return added(map(tokens, steps))
    read, written, total = _count(counts, *_INPUT), _count(counts, *_OUTPUT), _count(counts, *_TOTAL)
    if apart := _count(counts, *_APART, "output_reasoning_tokens" if "output" in counts else ""):
        written = (written or 0) + apart
    elif read is not None and written is not None and total is not None and total > read + written:
        # Others, such as xAI, show that they do so only by their total.
        reasoning = _count(either(counts, *_DETAILS) or counts, "reasoning_tokens", "reasoning") or 0
        written += reasoning if read + written + reasoning <= total else 0
    if total is None and read is not None and written is not None:
        total = read + written + sum(_count(counts, key) or 0 for key in _CACHED)
    usage = {"input_tokens": read, "output_tokens": written, "total_tokens": total}
    return {name: count for name, count in usage.items() if count is not None}


def added(usages: Iterable[Usage]) -> Usage:
    total: Counter[str] = Counter()
    for usage in usages:
        total.update(usage)
    return dict(total)


def _count(counts: Any, *names: str) -> int | None:
    count = either(counts, *names)
    return int(count) if type(count) in (int, float) else None
