"""`turns`: running a check on more of a conversation than its last reply."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain

from msgspec.structs import replace

from aiqg_plus.base.errors import UnreadableOutput
from aiqg_plus.base.findings import Finding, Outcome
from aiqg_plus.check_api.binding import BoundCheck
from aiqg_plus.check_api.output import Record

Lacks = Callable[[Finding], str | None]
TurnPart = tuple[str, Record]
"""What a message calls a turn or a call, and that part as an output."""

_NOTHING_THERE = ("missing", "null", "empty")


def forbidding(run: BoundCheck, forbid: BoundCheck, every_turn: bool) -> BoundCheck:
    """`run`, and `forbid` on whatever else the assistant wrote. A part that lacks the check's field breaks no ban."""

    def run_on_all(record: Record) -> Outcome:
        whole = run(record)
        known = {(finding.code, finding.message) for finding in whole.findings}
        found: list[Finding] = []
        for name, part in chain(_earlier_turns(record) if every_turn else (), _calls(record, every_turn)):
            with suppress(UnreadableOutput):
                own = [f for f in forbid(part).findings if f.code not in _NOTHING_THERE]
                # `run` may have read this part already: with `turns: all`, or where the output is a call.
                is_output = part.row.output == record.row.output
                own = [f for f in own if not (is_output and (f.code, f.message) in known)]
                found += [f for f in (_placed(f, name) for f in own) if (f.code, f.message) not in known]
        if not found:
            return whole
        return replace(whole, findings=[*whole.findings, *found], score=None if whole.score is None else 0.0)

    return run_on_all


def in_every_turn(run: BoundCheck, lacks: Lacks | None) -> BoundCheck:
    """A finding in any turn stands, except that something is lacking: that stands only if every turn lacks it."""

    def run_on_all(record: Record) -> Outcome:
        last = run(record)
        earlier = [(name, _on_turn(run, part)) for name, part in _earlier_turns(record)]
        findings = list(last.findings)
        if lacks:
            # A turn without the check's field has nothing that was sought, and nothing wrong.
            earlier = [(name, own) for name, own in earlier if not any(_is_no_field(f, lacks) for f in own.findings)]
            for _, own in earlier:
                lacking = {None, *map(lacks, own.findings)}
                findings = [finding for finding in findings if lacks(finding) in lacking]
        for name, own in earlier:
            # A finding about the conversation as a whole, such as its calls, comes again with each turn.
            findings += [_placed(f, name) for f in own.findings if not (lacks and lacks(f)) and f not in last.findings]
        scores = [own.score for _, own in (*earlier, ("", last)) if own.score is not None]
        return replace(last, findings=findings, score=(max if lacks and not findings else min)(scores, default=None))

    return run_on_all


def _is_no_field(finding: Finding, lacks: Lacks) -> bool:
    return finding.code in _NOTHING_THERE and not lacks(finding)


def _on_turn(run: BoundCheck, turn: Record) -> Outcome:
    try:
        return run(turn)
    except UnreadableOutput as fault:
        return Outcome([Finding("missing", fault.about("the turn"), "$", help=fault.remedy)])


def _earlier_turns(record: Record) -> Iterator[TurnPart]:
    """The assistant's turns with a text, but for the one that is the output."""
    row = record.row
    if row.reply is None:
        return
    turns = row.reply.turns
    own = [index for index, turn in enumerate(turns) if turn.role == "assistant"]
    for number, index in enumerate(own[:-1] if row.is_text else own, 1):
        if (text := turns[index].text).strip():
            # A later turn of the user's is no input to this one.
            reply = replace(row.reply, text=text, turns=turns[: index + 1])
            yield f"assistant turn {number}", record.about(replace(row, output=text, is_text=True, reply=reply))


def _calls(record: Record, every_turn: bool) -> Iterator[TurnPart]:
    """The arguments of each call, and each part of a turn that may be a call in an unknown form."""
    row = record.row
    if row.reply is None:
        return
    turns = row.reply.turns
    first = 0 if every_turn else max((at for at, turn in enumerate(turns) if turn.role == "assistant"), default=0)
    parts = [(f"the call of {call.name}", call.arguments) for call in row.reply.tool_calls if call.turn >= first]
    parts += [("another part of the reply", part) for turn in turns[first:] for part in turn.unread]
    for name, value in parts:
        if value:
            yield name, record.about(replace(row, output=value, is_text=isinstance(value, str)))


def _placed(finding: Finding, part: str) -> Finding:
    # A check's own rates count only the last turn, so they cannot answer for another.
    return replace(finding, message=f"in {part}: {finding.message}", rated=False)
