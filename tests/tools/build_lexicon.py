"""Build aiqg_plus/claims/lexicon.tsv.gz from WordNet 3.0.

    python tests/tools/build_lexicon.py WORDNET_DIR

The folder holds `data.noun` and its siblings, `index.sense` and the `.exc` lists (Debian: wordnet-base and
wordnet-sense-index). aiqg_plus/claims/lexicon.py describes the columns.
"""

import gzip
import math
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from aiqg_plus.claims.wordnet import LEXICON_FILE, Kind
from aiqg_plus.text.stems import stem

PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
PART_OF_KEY = dict(zip("12345", "nvara", strict=True))
# Lexicographer files: animals, artifacts, the body, food, groups, places, objects, people, plants, substances, time.
CONCRETE_FILES = {5, 6, 8, 13, 14, 15, 17, 18, 20, 27, 28}
# Verbs of cognition, communication, perception and state.
MENTAL_FILES = {31, 32, 39, 42}
SAME_MEANING = {"&", "^", "$", "<"}
SAME_ROOT = {"+", "\\"}


@dataclass
class Synset:
    part: str
    file: int
    words: list
    pointers: list

    def kind(self, word):
        if word != word.lower():
            return Kind.NAME
        if self.part == "n":
            return Kind.THING if self.file in CONCRETE_FILES else Kind.NOTION
        if self.part == "v":
            return Kind.STATE if self.file in MENTAL_FILES else Kind.ACTION
        return Kind.QUALITY if self.part == "a" else Kind.MANNER


def read_synsets(folder):
    synsets = {}
    for part, name in PARTS.items():
        for line in (folder / f"data.{name}").read_text().splitlines():
            if line.startswith(" "):
                continue
            cells = line.split(" | ")[0].split()
            end = 4 + 2 * int(cells[3], 16)
            pointers = [
                (cells[at], cells[at + 2].replace("s", "a") + cells[at + 1], *bytes.fromhex(cells[at + 3]))
                for at in range(end + 1, end + 1 + 4 * int(cells[end]), 4)
            ]
            words = [word.partition("(")[0] for word in cells[4:end:2]]
            synsets[part + cells[0]] = Synset(part, int(cells[1]), words, pointers)
    return synsets


def read_senses(folder):
    """Each single word's senses: the synset, its rank, and how often it was tagged."""
    senses = defaultdict(list)
    for line in (folder / "index.sense").read_text().splitlines():
        key, offset, rank, count = line.split()
        word, _, rest = key.partition("%")
        if word.isalpha():
            senses[word].append((PART_OF_KEY[rest[0]] + offset, int(rank), int(count)))
    return senses


def main():
    folder = Path(sys.argv[1])
    synsets, senses = read_synsets(folder), read_senses(folder)
    counts, kinds = Counter(), defaultdict(Counter)
    same, kin, opposite = (defaultdict(set) for _ in range(3))
    usual = {
        (word, name)
        for word, found in senses.items()
        for name, rank, count in found
        if rank <= 2 or count >= max(1, sum(count for *_, count in found) / 20)
    }

    def stems_in(name):
        return {stem(word.lower()) for word in synsets[name].words if (word.lower(), name) in usual}

    for word, found in senses.items():
        own = stem(word)
        for name, rank, count in found:
            synset = synsets[name]
            position = [spelt.lower() for spelt in synset.words].index(word)
            counts[own] += count
            kinds[own][synset.kind(synset.words[position])] += count + 1 / rank
            if (word, name) not in usual:
                continue
            same[own] |= stems_in(name)
            for symbol, target, origin, to in synset.pointers:
                if symbol == "!":
                    opposite[own] |= stems_in(target)
                elif symbol in SAME_ROOT and origin == position + 1:
                    if (other := synsets[target].words[to - 1].lower()).isalpha():
                        same[own].add(stem(other))
                        same[stem(other)].add(own)
                elif symbol in SAME_MEANING:
                    same[own] |= stems_in(target)
                elif symbol in ("@", "@i"):
                    for broader in stems_in(target):
                        kin[broader].add(own)
                        kin[own].add(broader)
    for name in PARTS.values():
        for form, base, *_ in map(str.split, (folder / f"{name}.exc").read_text().splitlines()):
            if form.isalpha() and stem(base) in kinds and stem(form) != stem(base):
                same[stem(form)].add(stem(base))
                same[stem(base)].add(stem(form))
                if stem(form) not in kinds:
                    kinds[stem(form)], counts[stem(form)] = kinds[stem(base)], counts[stem(base)]

    lines = []
    for own in sorted(kinds):
        close = same[own] - opposite[own] - {own}
        cells = [
            own,
            f"{kinds[own].most_common(1)[0][0]:d}{min(9, round(math.log2(1 + counts[own])))}",
            " ".join(sorted(close)),
            " ".join(sorted({word for word in kin[own] if counts[word] > 1} - close - opposite[own] - {own})),
            " ".join(sorted(opposite[own] - {own})),
        ]
        lines.append("\t".join(cells))
    Path(LEXICON_FILE).write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))
    print(f"{len(lines):,} stems in {LEXICON_FILE}")


if __name__ == "__main__":
    main()
