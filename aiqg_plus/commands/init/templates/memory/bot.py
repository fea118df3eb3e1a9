"""A toy assistant that remembers "my X is Y". Replace both functions with calls to your own."""

import re

_memory: dict[str, str] = {}


def chat(messages: list[dict[str, str]]) -> str:
    """The reply to a conversation."""
    for message in messages:
        if message["role"] == "user":
            _memory.update(re.findall(r"\b[Mm]y ([\w' ]+?) is (?:now )?([\w-]+)", message["content"]))
            for subject in re.findall(r"\b[Ff]orget my ([\w' ]+)", message["content"]):
                _memory.pop(subject, None)
    question = re.search(r"What is my ([\w' ]+)\?", messages[-1]["content"])
    return _memory.get(question[1], "unknown") if question else "Noted."


def reset(context_reset: bool, memory_reset: bool) -> None:
    """Called before each conversation. Start a new one; with `memory_reset`, forget the earlier ones too."""
    if memory_reset:
        _memory.clear()
