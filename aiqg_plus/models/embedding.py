"""How alike two texts are in meaning, by a sentence model."""

import os
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from aiqg_plus.base.errors import GateError
from aiqg_plus.models.locations import POOLING_FILE, ModelFiles
from aiqg_plus.models.runtime import load_encoder, read_config
from aiqg_plus.text.normalize import has_unspaced
from aiqg_plus.text.sentences import sentences

# all-MiniLM-L6-v2 is meant for up to 256 word pieces: about 800 characters, or 200 of a script without spaces.
_PIECE_CHARACTERS = 800
_UNSPACED_PIECE_CHARACTERS = 200


def cosine(files: ModelFiles, reference: str, answer: str) -> float:
    """From 0 to 1; texts that point away from each other score 0."""
    if not answer.strip():
        return 0.0
    return min(1.0, max(0.0, float(_reference_vector(files, reference) @ _vector(files, answer))))


def _vector(files: ModelFiles, text: str) -> Any:
    """The pooled states of the text's tokens, at unit length. A long text is read piece by piece, not cut."""
    encoder = load_encoder(files)
    total: Any = 0.0
    for piece in _pieces(text):
        # Some exports pool for themselves, and give one row.
        states = encoder.run(piece)
        total = total + states.reshape(-1, states.shape[-1])[_pooled(files)].sum(axis=0)
    return total / (float(total @ total) ** 0.5 or 1.0)


@cache
def _pooled(files: ModelFiles) -> slice:
    """Which tokens the model's makers pool: all, unless its folder says the first or the last."""
    declared = read_config(files, POOLING_FILE) if os.path.isfile(os.path.join(files.folder, POOLING_FILE)) else {}
    if declared.get("pooling_mode_cls_token"):
        return slice(1)
    if declared.get("pooling_mode_max_tokens") or declared.get("pooling_mode_weightedmean_tokens"):
        remedy = "choose a model that pools by the mean, the first token or the last"
        raise GateError("the model pools its tokens in a way that gate does not", remedy, files.folder)
    return slice(-1, None) if declared.get("pooling_mode_lasttoken") else slice(None)


_reference_vector = lru_cache(maxsize=256)(_vector)


def _pieces(text: str) -> Iterator[str]:
    """Runs of whole sentences that fit the model; a sentence that does not is split."""
    size = _UNSPACED_PIECE_CHARACTERS if has_unspaced(text) else _PIECE_CHARACTERS
    start = end = 0
    if len(text) > size:
        for _, next_end in [*sentences(text), (0, len(text))]:
            if next_end - start > size and end > start:
                yield text[start:end]
                start = end
            while next_end - start > size:
                yield text[start : start + size]
                start += size
            end = next_end
    yield text[start:]
