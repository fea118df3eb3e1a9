"""Recording verdicts. The questions are found by running the case's own checks against a collecting store."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from aiqg_plus.base.atomic import write_file
from aiqg_plus.base.errors import GateError, UnreadableOutput
from aiqg_plus.base.findings import plural, show
from aiqg_plus.base.record_settings import JudgeSettings
from aiqg_plus.check_api.from_row import references
from aiqg_plus.checks._shared.rules import written_traits
from aiqg_plus.commands.record.ask_judge import judge_messages, read_verdict
from aiqg_plus.commands.record.chat import Chat
from aiqg_plus.commands.record.endpoint import check_parameters
from aiqg_plus.commands.record.in_flight import Gathered
from aiqg_plus.commands.record.session import Progress, Session
from aiqg_plus.config.case import Case
from aiqg_plus.engine.run_checks import outcomes_of
from aiqg_plus.models.judge_verdicts import VERDICTS_FILE, JudgeVerdict, Question, Verdicts, file_content, verdicts_of

Wanted = dict[str, tuple[Question, str]]


def judging_checks(checks: dict[str, Any]) -> set[str]:
    """The names of a case's rules that may ask a judge, told without loading the case."""
    return {
        name
        for name, traits, options in written_traits(checks)
        if traits.asks_judge and (traits.asks_judge(options) or any(references(options)))
    }


def check_judge(session: Session) -> JudgeSettings:
    judge = session.settings.judge or JudgeSettings()
    named, flag = judge.function or judge.model, session.flags.judge_model
    with session.spec.at("record", "judge"):
        if judge.model and judge.function:
            raise GateError("the judge is both a model and a function", "keep one")
        if named and flag and flag != named:
            problem = f"the case's judge is {named}, so `gate run` would not use the verdicts of {flag}"
            raise GateError(problem, "change it in the case, or leave out --judge-model")
        check_parameters(judge.parameters)
    return judge


def record_verdicts(session: Session) -> Progress:
    flags = session.flags
    judge = check_judge(session)
    replies, anew = session.resume("verdicts", VERDICTS_FILE)
    # A first snapshot can be approved only once the verdicts are in, so its file need not exist yet.
    case = Case(session.spec, approving=True)
    store = verdicts_of(case.setup)
    store.named_model = store.named_model or flags.judge_model
    verdicts = dict(store.by_key)
    progress = Progress("verdicts", store.path)
    wanted = _collect(case, store, session.output_names(), progress.errors)
    # Under today's key, a verdict of the first release goes stale with its lead-in too.
    for key, earlier in store.carried.items():
        if earlier.key not in wanted:
            verdicts.pop(earlier.key, None)
        verdicts[key] = replace(earlier, question=wanted[key][0].subject, key=key, in_place=True)
    pending = {key: wanted[key] for key in wanted if key not in replies and (anew or key not in verdicts)}
    progress.asked = progress.calls = len(pending)
    progress.kept = len(wanted) - len(pending)
    if flags.dry_run:
        return progress
    gathered = _ask(session, judge, store.model, pending, progress) if pending else Gathered()
    replies |= gathered.replies
    for key, (question, output) in wanted.items():
        if key in replies:
            answer, reason = replies[key]
            verdicts[key] = JudgeVerdict(
                output, question.subject, answer, reason, store.model, key, question.kind == "claim"
            )
    unused = verdicts.keys() - wanted.keys() if not progress.errors else set()
    if unused and flags.prune:
        verdicts = {key: verdicts[key] for key in verdicts if key not in unused}
        progress.note = f"removed {plural(len(unused), 'verdict')} that no output asks for"
    elif unused:
        progress.note = f"{plural(len(unused), 'verdict')} no longer asked for; --prune removes them"
    is_new_judge = store.model != store.recorded_model and not verdicts.keys().isdisjoint(wanted)
    if verdicts != store.by_key or is_new_judge:
        write_file(store.path, file_content(store.model, verdicts.values()))
    if not (anew and gathered.stopped):
        session.finish(progress, VERDICTS_FILE)
    return progress


def _collect(case: Case, store: Verdicts, names: list[str], errors: list[GateError]) -> Wanted:
    wanted: Wanted = {}
    store.wanted = wanted
    judging = judging_checks(case.settings.checks)
    rules = [rule for rule in case.rules if rule.name in judging]
    for row in case.rows(names):
        try:
            outcomes = outcomes_of(rules, case.record(row))
        except UnreadableOutput:
            # It fails without a verdict.
            continue
        except GateError as problem:
            outcomes = [problem]
        if error := next((outcome for outcome in outcomes if isinstance(outcome, GateError)), None):
            if not error.file:
                error.file, error.line = row.file, row.line
            errors.append(error)
    return wanted


def _ask(session: Session, judge: JudgeSettings, model: str, pending: Wanted, progress: Progress) -> Gathered:
    chat: Chat
    if judge.function:
        chat = session.function(judge.function, "judge", "function").chat
    elif model:
        chat = partial(session.endpoint(for_judge=True).chat, model, parameters=judge.parameters)
    else:
        remedy = "pass --judge-model, or write record: {judge: {model: NAME}}"
        raise GateError(f"there is no judge to give {plural(len(pending), 'verdict')}", remedy, session.spec.path)

    def decide(question: Question) -> list[str]:
        output = session.redactor.hide(chat(judge_messages(question)).output)
        return list(read_verdict(output, question.kind))

    jobs = {
        key: (f"{output}, {question.kind} {show(question.subject)}", partial(decide, question))
        for key, (question, output) in pending.items()
    }
    return session.gather(progress, VERDICTS_FILE, jobs, session.concurrency(is_own_code=bool(judge.function)))
