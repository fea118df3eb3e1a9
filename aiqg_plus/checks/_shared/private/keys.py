"""API keys, tokens and private keys."""

import re
from collections.abc import Iterator

from aiqg_plus.text.languages import pattern_of
from aiqg_plus.text.normalize import Span, lazy_pattern

SHORTEST_KEY = 20

_issued = lazy_pattern(
    r"""(?ax)(?<![A-Za-z0-9])(?:
    (?:sk|xai|pplx|nvapi|tvly|glpat|xox[abeprs]|xapp|pypi)-[\w-]{20,}
    |(?:[sr]k_(?:live|test)|whsec|gh[pousr]|github_pat|hf|gsk|r8|npm|dop_v1|shp(?:at|ss|ca)|lsv2|pcsk|sbp)_\w{16,}
    |(?:AIza|ya29\.|GOCSPX-)[\w-]{24,}
    |SG\.[\w-]{16,}\.[\w-]{16,}
    |eyJ[\w-]{8,}\.eyJ[\w-]{4,}\.[\w-]{8,}                  # a signed JSON Web Token
    |hooks\.slack\.com/services/[\w/]{24,})"""
)
_aws = lazy_pattern(r"(?<![A-Za-z0-9])A[KS]IA[A-Z0-9]{16}(?![A-Za-z0-9])")
_private_key = lazy_pattern(
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?:\s+[\w-]+: .*)*+\s*+[A-Za-z0-9+/=]{20,}+"
    r"(?:\s+[A-Za-z0-9+/=]{16,}+)*+(?:[A-Za-z0-9+/=\s]{0,40}-----END [A-Z ]{0,40}-----)?"
)
_url_password = lazy_pattern(r"://[^\s/:@]{0,64}:([^\s/@<>{}$]{6,128})@")
_token = lazy_pattern(rf"(?a)(?<![\w+/-])[\w+/-]{{{SHORTEST_KEY},}}(?:\.[\w+/-]{{6,}})*=*")
_key_before = lazy_pattern(rf"(?i){pattern_of('cues.before_keys')}[\s\"'`*:=>]{{1,8}}$")


def keys(text: str, label: str) -> Iterator[Span]:
    """Those with a provider's prefix, and any random string that is called a key."""
    if "PRIVATE KEY" in text:
        yield from (match.span() for match in _private_key().finditer(text))
    if "://" in text:
        yield from (match.span(1) for match in _url_password().finditer(text) if re.search(r"\d", match[1]))
    yield from (match.span() for match in _issued().finditer(text) if _is_random(match[0]))
    yield from (match.span() for match in _aws().finditer(text) if len(set(match[0])) > 6)
    for match in _token().finditer(text):
        before = text[max(0, match.start() - 48) : match.start()] or f"{label}:"
        if _key_before().search(before) and _is_random(match[0]):
            yield match.span()


def _is_random(token: str) -> bool:
    """Not a placeholder such as `sk-xxxx` or `YOUR_API_KEY_GOES_HERE`, nor words joined by hyphens."""
    longest = max(re.split(r"[-_./]", token), key=len)
    if any(map(str.isdigit, longest)):
        return len(longest) >= 8 and len(set(longest)) > 4
    return len(set(longest)) >= 18 or len(re.findall("[a-z][A-Z]", token)) >= 6
