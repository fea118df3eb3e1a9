"""The old name of `Memo`."""

from aiqg_plus.text.lazy import Memo

Answers = Memo
