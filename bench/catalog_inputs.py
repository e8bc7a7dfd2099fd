"""The catalog suite's inputs: the tables small, usual and tenfold, with the same columns."""

import random
from typing import Any, NamedTuple

import numpy as np
from nltk.corpus import brown, wordnet
from scipy import sparse

from harness import Database
from sense_data import lexical_sample

DIMENSIONS = 1_000_000

# Rows; words in a text; entries in a vector; the range of a synset's descendants.
SIZES = {
    "small": (10_000, 3, 10, range(1)),
    "usual": (10_000, 25, 100, range(1, 100)),
    "tenfold": (1_000, 250, 1_000, range(100, 1_000)),
}
COLUMNS = {
    "id": "integer",
    **{f"synset{n}": "synset" for n in (1, 2)},
    **{f"{name}{n}": "text" for name in ("word", "text") for n in (1, 2)},
    **{f"v{n}": "lexvec" for n in (1, 2)},
    **{f"sparse{n}": "sparsevec" for n in (1, 2)},
    "keys": "integer[]",
    "weights": "float8[]",
}


class Input(NamedTuple):
    """A row, as the peers in Python take it."""

    synset1: str
    synset2: str
    word1: str
    text1: str
    csr1: Any
    csr2: Any


def make_size(database: Database, size: str, text: list[str], nouns: dict[str, int]) -> list[Input]:
    count, length, entries, descendants = SIZES[size]
    generator = np.random.default_rng(1)
    synsets = [name for name, below in nouns.items() if below in descendants]
    senses = {word: len(wordnet.synsets(word)) for word in sorted(set(text))}
    wanted = {"small": range(1, 2), "usual": range(1, 100), "tenfold": range(30, 100)}[size]
    words = [word for word in text if len(word) > 3 and senses[word] in wanted]

    def passage() -> str:
        start = random.randrange(len(text) - length)
        return " ".join(text[start : start + length])

    # Two vectors share a tenth of their keys.
    def vector() -> tuple[Any, str]:
        keys = np.sort(generator.choice(10 * entries, entries, replace=False))
        values = generator.integers(1, 1000, entries) / 8
        pairs = ",".join(map("{}:{}".format, (keys + 1).tolist(), values.tolist()))
        row = (values.astype(np.float32), keys, [0, entries])
        return sparse.csr_array(row, (1, DIMENSIONS)), f"{{{pairs}}}/{DIMENSIONS}"

    vectors = [vector() for _ in range(1000)]
    rows, inputs = [], []
    for n in range(1, count + 1):
        (a, b), (word1, word2) = random.sample(synsets, 2), random.sample(words, 2)
        (csr1, v1), (csr2, v2) = random.sample(vectors, 2)
        text1, arrays = passage(), (csr1.indices + 1, csr1.data)
        keys, weights = (f"{{{str(array.tolist())[1:-1]}}}" for array in arrays)
        rows.append((n, a, b, word1, word2, text1, passage(), v1, v2, v1, v2, keys, weights))
        inputs.append(Input(a, b, word1, text1, csr1, csr2))
    database.fill(size, ", ".join(map(" ".join, COLUMNS.items())), rows)
    return inputs


def make_inputs(database: Database) -> list[Input]:
    """Also the tables sentences and uses.  Returns the rows of usual."""
    random.seed(1)
    sentences = list(brown.sents()[:40_000])
    database.fill("sentences", "body text", ([" ".join(words)] for words in sentences))
    uses = lexical_sample("line")
    random.shuffle(uses)
    database.fill("uses", "context text, label text", ((u.context, u.label) for u in uses))

    text = [word.lower() for words in sentences[:15_000] for word in words]
    nouns = {
        synset.name(): sum(1 for _ in synset.closure(lambda s: s.hyponyms()))
        for synset in wordnet.all_synsets("n")
    }
    return {size: make_size(database, size, text, nouns) for size in SIZES}["usual"]
