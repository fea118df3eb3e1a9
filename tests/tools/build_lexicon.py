"""Build aiqg_plus/claims/lexicon.tsv.gz from WordNet 3.0.

    python tests/tools/build_lexicon.py WORDNET_DIR

The folder holds `data.noun` and its siblings, `index.sense` and the `.exc` lists (Debian: wordnet-base and
wordnet-sense-index). aiqg_plus/claims/wordnet.py describes the columns.
"""

import gzip
import math
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from aiqg_plus.claims.wordnet import LEXICON_FILE, WordKind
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
            return WordKind.NAME
        if self.part == "n":
            return WordKind.THING if self.file in CONCRETE_FILES else WordKind.NOTION
        if self.part == "v":
            return WordKind.STATE if self.file in MENTAL_FILES else WordKind.ACTION
        return WordKind.QUALITY if self.part == "a" else WordKind.MANNER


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


class Lexicon:
    """What WordNet says of each stem, by the usual senses of its words."""

    def __init__(self, synsets, senses):
        self.synsets = synsets
        self.counts, self.kinds = Counter(), defaultdict(Counter)
        self.same, self.kin, self.opposite = (defaultdict(set) for _ in range(3))
        self.usual = {
            (word, name)
            for word, found in senses.items()
            for name, rank, count in found
            if rank <= 2 or count >= max(1, sum(count for *_, count in found) / 20)
        }
        for word, found in senses.items():
            for sense in found:
                self.add_sense(word, *sense)

    def stems_in(self, name):
        return {stem(word.lower()) for word in self.synsets[name].words if (word.lower(), name) in self.usual}

    def add_sense(self, word, name, rank, count):
        own, synset = stem(word), self.synsets[name]
        position = [spelt.lower() for spelt in synset.words].index(word)
        self.counts[own] += count
        self.kinds[own][synset.kind(synset.words[position])] += count + 1 / rank
        if (word, name) not in self.usual:
            return
        self.same[own] |= self.stems_in(name)
        for symbol, target, origin, to in synset.pointers:
            if symbol == "!":
                self.opposite[own] |= self.stems_in(target)
            elif symbol in SAME_ROOT and origin == position + 1:
                if (other := self.synsets[target].words[to - 1].lower()).isalpha():
                    link(self.same, own, stem(other))
            elif symbol in SAME_MEANING:
                self.same[own] |= self.stems_in(target)
            elif symbol in ("@", "@i"):
                for broader in self.stems_in(target):
                    link(self.kin, own, broader)

    def add_irregular(self, form, base):
        if form.isalpha() and stem(base) in self.kinds and stem(form) != stem(base):
            link(self.same, stem(form), stem(base))
            if stem(form) not in self.kinds:
                self.kinds[stem(form)], self.counts[stem(form)] = self.kinds[stem(base)], self.counts[stem(base)]

    def line(self, own):
        opposite = self.opposite[own] - {own}
        close = self.same[own] - opposite - {own}
        kin = {word for word in self.kin[own] if self.counts[word] > 1} - close - opposite - {own}
        digits = f"{self.kinds[own].most_common(1)[0][0]:d}{min(9, round(math.log2(1 + self.counts[own])))}"
        return "\t".join([own, digits, *(" ".join(sorted(words)) for words in (close, kin, opposite))])


def link(relation, one, other):
    relation[one].add(other)
    relation[other].add(one)


def main():
    folder = Path(sys.argv[1])
    lexicon = Lexicon(read_synsets(folder), read_senses(folder))
    for name in PARTS.values():
        for form, base, *_ in map(str.split, (folder / f"{name}.exc").read_text().splitlines()):
            lexicon.add_irregular(form, base)
    lines = [lexicon.line(own) for own in sorted(lexicon.kinds)]
    Path(LEXICON_FILE).write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))
    print(f"{len(lines):,} stems in {LEXICON_FILE}")


if __name__ == "__main__":
    main()
