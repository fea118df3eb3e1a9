"""Labelled sets for the claims check.

A set's folder holds rows.jsonl.gz, with `source`, `output`, `group`, `label` (1: faithful) and perhaps `input` in each
row.
"""

import gzip
import json
import random

from aiqg_plus.claims.evidence_finder import grounds_of
from aiqg_plus.claims.reading import ClaimReader
from aiqg_plus.source import Source
from aiqg_plus.values.locale import get_locale


def read_rows(folder, limit=None):
    """Each row of a seeded sample, with its output's claims read against its source."""
    rows = [json.loads(line) for line in gzip.decompress((folder / "rows.jsonl.gz").read_bytes()).splitlines()]
    random.Random(0).shuffle(rows)
    locale = get_locale("en_US")
    for row in rows[:limit]:
        source = Source.from_value(row["source"], locale, "", 0)
        reader = ClaimReader([grounds_of(source.text, locale)], locale, row.get("input") or "", source)
        yield row, reader.read_output([("$", row["output"])])
