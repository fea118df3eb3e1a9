"""Asking an entailment model, with its answers cached by content."""

import json
import os
import sqlite3
from contextlib import suppress
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from aiqg_plus.base.errors import GateError
from aiqg_plus.models.locations import ModelFiles, models_home
from aiqg_plus.models.runtime import load_encoder, read_config

CACHE_FILE = "nli-verdicts.sqlite"
_NEVER = -20.0


class Entailment(NamedTuple):
    """The logarithm of each answer's probability."""

    entailment: float
    neutral: float
    contradiction: float


@cache
def label_order(files: ModelFiles) -> tuple[int, int, int | None]:
    """Which of the model's outputs is which. Some models know only entailment and its absence."""
    named = read_config(files).get("id2label") or {}
    places = {str(name).lower().removesuffix("ment"): int(number) for number, name in named.items()}
    entails = places.pop("entail", None)
    contradicts = places.pop("contradiction", None)
    if entails is None or len(named) not in (2, 3) or len(places) != 1:
        remedy = "choose a model whose config.json has the labels entailment, neutral and contradiction"
        raise GateError("this is not an entailment model", remedy, files.folder)
    return entails, places.popitem()[1], contradicts


def entailment_of(files: ModelFiles, premise: str, hypothesis: str) -> Entailment:
    """The cache holds the very numbers that the model gave, so a verdict is the same with or without it."""
    key = sha256(json.dumps([_fingerprint(files), premise, hypothesis]).encode()).digest()
    store = _open_cache(models_home(), os.getpid())
    with suppress(sqlite3.Error):
        if store and (row := store.execute("SELECT e, n, c FROM answers WHERE key = ?", (key,)).fetchone()):
            return Entailment(*row)
    answer = _infer(files, premise, hypothesis)
    with suppress(sqlite3.Error):
        if store:
            store.execute("INSERT OR IGNORE INTO answers VALUES (?, ?, ?, ?)", (key, *answer))
    return answer


def _infer(files: ModelFiles, premise: str, hypothesis: str) -> Entailment:
    import numpy

    logits = load_encoder(files).run(premise, hypothesis).astype(float)
    logarithms = logits - numpy.logaddexp.reduce(logits)
    return Entailment(*[_NEVER if place is None else float(logarithms[place]) for place in label_order(files)])


@cache
def _fingerprint(files: ModelFiles) -> list[tuple[str, int, int]]:
    """What changes when the model does. Hashing its weights would take longer than a cached run."""
    paths = [files.weights, *(os.path.join(files.folder, name) for name in ("tokenizer.json", "config.json"))]
    return [(os.path.realpath(path), os.stat(path).st_size, os.stat(path).st_mtime_ns) for path in paths]


@cache
def _open_cache(folder: str, process: int) -> sqlite3.Connection | None:
    """A connection for each process, since none may cross a fork. A cache that cannot be used only costs time."""
    try:
        os.makedirs(folder, exist_ok=True)
        store = sqlite3.connect(
            os.path.join(folder, CACHE_FILE), timeout=2, isolation_level=None, check_same_thread=False
        )
        store.execute("CREATE TABLE IF NOT EXISTS answers (key BLOB PRIMARY KEY, e REAL, n REAL, c REAL) WITHOUT ROWID")
    except (OSError, sqlite3.Error):
        return None
    return store
