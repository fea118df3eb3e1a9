"""Recorded text stays text: no terminal escape, XML-illegal character or CI command survives."""

from aiqg_plus.text.normalize import lazy_pattern

_unsafe = lazy_pattern("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff\ud800-\udfff]")
_NAMED = {"\n": "\\n", "\r": "\\r", "\t": " "}
# CI runners obey `##[name]` and `##vso[name]` anywhere in a line, and `::name::` after leading space.
_command = lazy_pattern(r"(?<=#)(?=#(?:vso|teamcity)?\[)|(?<=:)(?=:[a-z][\w-]*(?:::| [^:]{0,200}::))")


def visible(text: str) -> str:
    """The text on one line, with control characters spelled out."""
    if text.isprintable():
        return text
    return _unsafe().sub(lambda match: _NAMED.get(match[0]) or match[0].encode("unicode_escape").decode(), text)


def printable(text: str) -> str:
    """As `visible`, with CI command markers broken by a backslash: for whatever may reach a log."""
    text = visible(text)
    return _command().sub(r"\\", text) if "##" in text or "::" in text else text
