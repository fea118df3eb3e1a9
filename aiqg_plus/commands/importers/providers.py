"""promptfoo's providers as the `record` settings that send the same request."""

import re
from typing import Any

from aiqg_plus.base.findings import show, spell
from aiqg_plus.commands.importers.imported import Document, Uncarried, listed
from aiqg_plus.commands.importers.templates import filled, loaded_throughout

_OPENAI = re.compile(r"openai:(?:(chat):|(?=ft:|[^:]+$))([^{}]+)")
_NOT_CHAT = re.compile(
    r"^(?:chat|responses|completion|assistant|agents|chatkit|moderation|video)$"
    r"|-pro\b|^gpt-5\.6-|codex|deep-research|computer-use|embedding|image|realtime|transcri|tts|-instruct|davinci|babbage"
)
_REASONING = re.compile(r"(?:^|/)(?:ft:)?(?:o[134]|gpt-5)")
_PARAMETERS = (
    *("temperature", "top_p", "seed", "stop", "presence_penalty", "frequency_penalty"),
    *("max_tokens", "max_completion_tokens", "reasoning_effort", "verbosity", "service_tier"),
    *("response_format", "tools", "tool_choice", "functions", "function_call"),
)
"""Only these, so that an address or a key in the provider's settings never reaches a case file."""
_DEFAULTS = {"temperature": 0, "max_tokens": 1024}


def echoes(document: Document) -> bool:
    providers = [_entry(provider) for provider in listed(document.value.get("providers"))]
    return len(providers) == 1 and providers[0].get("id") == "echo" and providers[0].keys() <= {"id", "label"}


def record_settings(document: Document) -> dict[str, Any]:
    """The model and parameters of the first provider that can be carried over. The others are noted."""
    settings: dict[str, Any] = {}
    for entry in map(_entry, listed(document.value.get("providers"))):
        try:
            if settings:
                raise Uncarried("a case records one model")
            settings = _request(document, entry)
        except Uncarried as reason:
            advice = "record it with --model and --outputs, or as a function or command"
            document.leave(f"the provider {show(entry.get('id'))}: {reason}; {advice}")
    return settings


def _entry(provider: Any) -> dict[str, Any]:
    if not isinstance(provider, dict):
        return {"id": provider}
    if len(provider) == 1 and isinstance(options := next(iter(provider.values())), dict):
        return options | {"id": next(iter(provider))}
    return provider


def _request(document: Document, entry: dict[str, Any]) -> dict[str, Any]:
    match = _OPENAI.fullmatch(spell(entry.get("id")))
    if not match or (not match[1] and _NOT_CHAT.search(match[2])):
        raise Uncarried("only providers of OpenAI's chat completions are imported")
    model, config = match[2], document.mapping(entry.get("config") or {}, "a provider's config")
    document.leave_other_keys(config, (*_PARAMETERS, "omitDefaults"), "the provider's config")
    document.leave_other_keys(entry, ("id", "label", "config"), "the provider")
    parameters = {} if config.get("omitDefaults") else dict(_DEFAULTS)
    for key in (key for key in _PARAMETERS if config.get(key) is not None):
        try:
            parameters[key] = filled(loaded_throughout(document, config[key]), {})
        except Uncarried as reason:
            document.leave(f"the parameter {key} of the provider: {reason}")
    parameters = {key: value for key, value in parameters.items() if _is_sent(key, model)}
    return {"model": model, **({"parameters": parameters} if parameters else {})}


def _is_sent(parameter: str, model: str) -> bool:
    reasons = bool(_REASONING.search(model))
    return {
        "temperature": not reasons,
        "max_tokens": not reasons,
        "max_completion_tokens": reasons,
        "reasoning_effort": reasons or "gpt-oss" in model,
        "verbosity": "gpt-5" in model,
    }.get(parameter, True)
