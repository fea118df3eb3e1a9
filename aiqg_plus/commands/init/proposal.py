"""A draft's checks as they are gathered, and how much evidence a rule needs."""

import json
import re
from itertools import repeat
from typing import Any

from msgspec import Struct

from aiqg_plus.commands.shared.fields import strays_among


class Proposal(Struct):
    checks: dict[str, list[dict[str, Any]]] = {}
    """The rules of each check."""
    comments: dict[str, list[str]] = {}
    """For each check, why it is there."""
    files: dict[str, str] = {}
    guesses: list[tuple[str, str]] = []
    """What to tell the user: a topic and a line."""

    def add(self, kind: str, options: dict[str, Any], comment: str) -> None:
        self.checks.setdefault(kind, []).append(options)
        if comment not in self.comments.setdefault(kind, []):
            self.comments[kind].append(comment)

    def blocks(self, *kinds: str) -> bool:
        return any("severity" not in rule for kind in kinds for rule in self.checks.get(kind, ()))

    def say(self, topic: str, line: str) -> None:
        self.guesses.append((topic, line))

    def tell(self, topic: str, names: list[str], remark: str = "") -> None:
        if names:
            names = [re.sub(r"^\$(?= |$)", "the text", name) for name in names]
            more = f" and {len(names) - 12:,} more" if len(names) > 12 else ""
            self.say(topic, ", ".join(names[:12]) + more + (f" ({remark})" if remark else ""))


def nearly_all(passes: list[bool]) -> bool:
    return bool(passes) and passes.count(False) <= strays_among(len(passes))


def most(passes: list[bool]) -> bool:
    return bool(passes) and (passes.count(True) >= 0.7 * len(passes) or (len(passes) == 3 and sum(passes) == 2))


def may_block(passes: list[bool], few: int = 25) -> bool:
    """For a rule that right outputs can fail: under 2% do. Fewer than `few` show no rate, so one may."""
    if len(passes) < few:
        return nearly_all(passes)
    return passes.count(False) < 0.02 * len(passes)


def json_text(value: Any, indent: str = "") -> str:
    """JSON to be read and edited: what is short stays on one line."""
    text = json.dumps(value, ensure_ascii=False)
    if isinstance(value, dict | list) and len(text) + len(indent) > 80:
        inner = indent + "  "
        keys = [f"{json.dumps(key, ensure_ascii=False)}: " for key in value] if isinstance(value, dict) else repeat("")
        items = zip(keys, value.values() if isinstance(value, dict) else value, strict=False)
        lines = ",\n".join(inner + key + json_text(item, inner) for key, item in items)
        text = f"{text[0]}\n{lines}\n{indent}{text[-1]}"
    return text if indent else text + "\n"
