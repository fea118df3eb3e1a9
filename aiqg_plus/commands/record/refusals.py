"""What an endpoint's error calls for: another try, giving up one input, or stopping the stage."""

import re
import threading
from collections.abc import Mapping
from typing import Any

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import show, spell
from aiqg_plus.commands.record.credentials import KEY_VARIABLE
from aiqg_plus.commands.record.pacing import Stopped, transient_status
from aiqg_plus.commands.record.redaction import Redactor
from aiqg_plus.readers.providers.messages import failure

_REFUSED_IN_A_ROW = 5
_BAD_PARAMETER = ("unsupported_parameter", "unsupported_value", "unknown_parameter")
# Google and xAI answer a wrong key with 400.
_BAD_KEY = re.compile(r"(?i)(?:invalid|incorrect|valid)[ _]api[ _]key|api[ _]key[ _](?:invalid|not valid|expired)")
_ABOUT_THE_INPUT = re.compile(
    r"(?i)context[ _](?:length|window|size)|too (?:long|large|many tokens)|content[ _](?:filter|policy)|flagged"
)
# Google's RetryInfo, and the sentences of OpenAI, Azure and Groq: "41s", "1m2.5s", "250ms", "6 seconds".
_DELAY = re.compile(
    r'(?i)(?:"retryDelay": ?"|(?:try again|retry) (?:in|after) )'
    r"(?:(\d+)h)?(?:(\d+)m(?!s))?(?:(\d+(?:\.\d+)?) ?(ms|s|seconds?))?\b(?<=[a-z])"
)


def error_in(body: Any) -> dict[str, Any] | None:
    """The error in a body with status 200. A gateway sends the status before the model has answered."""
    if isinstance(body, list) and body:
        return error_in(body[0])
    if not isinstance(body, dict):
        return None
    error = body.get("error")
    if not error:
        return error_in(body.get("choices"))
    return error if isinstance(error, dict) else {"message": error}


class Refusals:
    """The errors of one endpoint, from all threads."""

    def __init__(self, redactor: Redactor) -> None:
        self._redactor = redactor
        self._refused: set[str] = set()
        self._lock = threading.Lock()

    def note_success(self) -> None:
        with self._lock:
            self._refused.clear()

    def to_raise(self, status: int, body: Any, headers: Mapping[str, str], model: str, request: str) -> Exception:
        """`request` tells inputs apart, so that several runs of one count once."""
        error = error_in(body) or (body if isinstance(body, dict) else {"message": body or ""})
        codes, whole = [spell(error.get("code")), spell(error.get("type"))], spell(error)
        if status == 200:
            status = _status_for(codes)
        if status == 401 or (status in (400, 403) and _BAD_KEY.search(whole)):
            remedy = f"check {KEY_VARIABLE}; an endpoint that .env names gets only a key from .env"
            return Stopped(f"the endpoint refused the key ({status})", remedy)
        said = show(self._redactor.hide_in_message(failure(self._redactor.hide(error)).detail), 300)
        problem = f"the endpoint answered {'with an error' if status == 200 else status}: {said}"
        if status == 402 or "insufficient_quota" in codes:
            return Stopped(problem, "add credit, and run `gate record` again")
        if status in (404, 405) or "model_not_found" in codes:
            return Stopped(problem, f"check the model's name {show(model)}, and the address; most end in /v1")
        if codes[0] in _BAD_PARAMETER and not spell(error.get("param")).startswith("messages"):
            return Stopped(problem, "correct the case's parameters")
        if retry := transient_status(problem, status, headers):
            retry.wait = _delay_in(whole) if retry.wait is None else retry.wait
            return retry
        if _ABOUT_THE_INPUT.search(whole):
            return GateError(problem, "check this input")
        return self.counted(problem, "check the input, the case's parameters and the key's permissions", request)

    def counted(self, problem: str, remedy: str, request: str) -> GateError:
        """An error that may be one input's. It stops the stage once several in a row have met one."""
        with self._lock:
            self._refused.add(request)
            if len(self._refused) < _REFUSED_IN_A_ROW:
                return GateError(problem, remedy)
        return Stopped(f"{problem} ({_REFUSED_IN_A_ROW} inputs in a row were refused)", remedy)


def _status_for(codes: list[str]) -> int:
    """The status that an error's own code stands for."""
    if re.fullmatch(r"[45]\d\d", codes[0]):
        return int(codes[0])
    return 429 if any(code.startswith("rate_limit") for code in codes) else 200


def _delay_in(error: str) -> float | None:
    if not (match := _DELAY.search(error)):
        return None
    hours, minutes, rest = (float(number or 0) for number in match.groups()[:3])
    return hours * 3600 + minutes * 60 + (rest / 1000 if match[4] == "ms" else rest)
