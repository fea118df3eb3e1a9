"""One case's recording, stage by stage: outputs, then evidence about them, then verdicts on both."""

import os
from collections.abc import Iterator

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.record_settings import RecordSettings
from aiqg_plus.commands.record.judging import check_judge, judging_checks, record_verdicts
from aiqg_plus.commands.record.outputs import Outputs
from aiqg_plus.commands.record.passages import EvidenceStage
from aiqg_plus.commands.record.session import Flags, Progress, Session, Stage
from aiqg_plus.config.case import Case
from aiqg_plus.config.spec import CaseSpec
from aiqg_plus.models.judge_verdicts import VERDICTS_FILE


def stages_of(spec: CaseSpec, flags: Flags) -> list[Stage]:
    record = spec.settings.record or RecordSettings()
    producer = (record.inputs, record.command, record.function, record.model, spec.settings.dataset and flags.model)
    has: dict[Stage, bool] = {
        "outputs": any(part is not None for part in producer),
        "evidence": record.evidence is not None,
        "verdicts": bool(judging_checks(spec.settings.checks)),
    }
    return [stage for stage in has if has[stage] and (not flags.only or stage in flags.only)]


def record_case(spec: CaseSpec, flags: Flags) -> Iterator[Progress]:
    session = Session(spec, flags)
    try:
        yield from _record(session, stages_of(spec, flags))
    except GateError as error:
        raise session.redactor.hide_error(error) from None
    finally:
        session.journal.close()


def _record(session: Session, stages: list[Stage]) -> Iterator[Progress]:
    wanted = session.settings.evidence
    outputs = Outputs(session) if "outputs" in stages else None
    evidence = EvidenceStage(session, wanted) if wanted and "evidence" in stages else None
    if "verdicts" in stages:
        check_judge(session)
    # A mistake in the checks should show before anything is paid for.
    if outputs and not (wanted and not os.path.exists(session.folder.join(wanted.file))):
        Case(session.spec, approving=True)
    waits_for = ""
    if outputs:
        yield (progress := outputs.record())
        if _is_unfinished(progress):
            waits_for = "outputs"
    if evidence and waits_for and not evidence.settings.queries:
        yield Progress("evidence", evidence.path, waits_for=waits_for)
    elif evidence:
        yield (progress := evidence.record())
        # Verdicts on part of the evidence would go stale as soon as the rest arrived.
        if _is_unfinished(progress) or progress.errors:
            waits_for = waits_for or "evidence"
    if "verdicts" in stages:
        path = session.folder.join(VERDICTS_FILE)
        yield Progress("verdicts", path, waits_for=waits_for) if waits_for else record_verdicts(session)


def _is_unfinished(progress: Progress) -> bool:
    return not progress.is_written and (progress.asked > 0 or not os.path.exists(progress.file))
