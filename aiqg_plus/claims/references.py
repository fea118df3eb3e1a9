"""What a sentence points to: links, identifiers in inline code, and the passages that it cites."""

from collections.abc import Collection, Iterator

from msgspec import Struct

from aiqg_plus.claims.citations import inline_citations
from aiqg_plus.text.markup import Edit
from aiqg_plus.text.normalize import lazy_pattern

_ADDRESS = r"(?:https?://|www\.)(?:[^\s<>()\[\]`\"“”*]|\([^\s()]{1,100}\)){1,500}(?<![.,;:!?'’])"

_may_refer = lazy_pattern(r"\[|［|【|`|://|www\.|~~")
_reference = lazy_pattern(
    rf"""(?x)~~(?P<struck>[^~]{{1,400}})~~
    |!?\[(?P<words>[^\[\]]{{0,300}})\]\((?P<target>(?:[^()\s]|\([^\s()]{{1,100}}\)){{1,500}})(?:[ ]"[^"]{{0,200}}")?\)
    |`(?P<code>[^`]{{1,300}})`
    |<?(?P<address>{_ADDRESS})>?
    |[ ]?(?:[\[［]\^?(?:[\w./\#:,–-]{{1,60}}(?:[ ][\d, ]{{1,20}})?
        |(?:[\w.\#:-]*\d[,;][ ])+[\w.\#:-]+)[\]］]|【[^】]{{1,80}}】)"""
)
_address = lazy_pattern(_ADDRESS)
_placeholder = lazy_pattern(r"""<[^<>]*>|\{[^{}]*\}|\$\w+|=\S*|"[^"]*"|'[^']*'""")
_identifier = lazy_pattern(r"(?:--?|/)?[^\W\d][\w./-]*\w")
_joined = lazy_pattern(r"[_./-]|[a-z][A-Z]")


class References(Struct, frozen=True):
    links: list[str] = []
    identifiers: list[str] = []
    cited: list[str] = []
    edits: list[Edit] = []
    """They leave the sentence's own words."""


NO_REFERENCES = References()


def references_in(sentence: str, passage_ids: Collection[str]) -> References:
    cited = [name.casefold() for name, *_ in inline_citations(sentence, passage_ids)] if passage_ids else []
    if not _may_refer().search(sentence):
        return References(cited=cited) if cited else NO_REFERENCES
    found = References(cited=cited)
    for match in _reference().finditer(sentence):
        start, end = match.span()
        if match["target"]:
            found.links.extend([] if match["target"].startswith(("#", "tel:")) else [match["target"]])
            is_words = not match["words"].strip("^").isdigit() and not _address().match(match["words"])
            found.edits.extend([(start, match.start("words"), ""), (match.end("words"), end, "")] * is_words)
            found.edits.extend([] if is_words else [(start, end, "")])
        elif match["code"] and (address := _address().search(match["code"])):
            found.links.append(address[0])
            found.edits.append((start, end, ""))
        elif match["code"]:
            found.identifiers.extend(_identifiers(match["code"]))
            # What is assigned in code is an example.
            if "=" in match["code"]:
                found.edits.append((sentence.index("=", start), end - 1, ""))
        else:
            found.links.extend(filter(None, [match["address"]]))
            found.edits.append((start, end, ""))
    return found


def _identifiers(code: str) -> Iterator[str]:
    """The first word, and any other that is no plain word. What the reader is to fill in is left out."""
    for number, name in enumerate(_identifier().finditer(_placeholder().sub(" ", code))):
        is_example = name[0].isupper() and "_" in name[0] and number
        if not is_example and (not name.start() or _joined().search(name[0])):
            yield name[0]
