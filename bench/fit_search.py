"""The objective for the weights of concept vectors.

The loss is one minus the Pearson correlation between text_similarity() and people's ratings, on
the development pairs of the STS Benchmark (Cer et al., 2017).  The file sts-dev.tsv.xz has two
sentences and a rating on each line.  Those texts are short, so Lee's 50 news items are the check.

Query expansion has no objective.  It returns an OR of words without weights, so its numbers change
a search's results only when max_terms cuts the list, and no loss responds to them smoothly.
"""

import lzma
import random

import numpy as np

from fit_objective import FOLDS, Objective, Objectives, Setup


def load_sts(setup: Setup) -> None:
    with lzma.open(setup.file("sts-dev.tsv.xz"), "rt", encoding="utf-8") as file:
        pairs = [line.rstrip("\n").split("\t") for line in file]
    random.Random(1).shuffle(pairs)
    rows = [(*pair, n % FOLDS) for n, pair in enumerate(pairs[: round(len(pairs) * setup.size)])]
    setup.database.fill("sts", "a text, b text, rating float8, fold int", rows)


def load_lee(setup: Setup) -> None:
    texts = (setup.gensim / "lee.cor").read_text(encoding="latin-1").strip().splitlines()
    ratings = np.loadtxt(setup.gensim / "similarities0-1.txt")
    rows = [(texts[i], texts[j], float(ratings[i, j])) for j in range(len(texts)) for i in range(j)]
    setup.database.fill("lee", "a text, b text, rating float8", rows)


def concepts(setup: Setup) -> Objective:
    load_sts(setup)
    load_lee(setup)
    database = setup.database
    pearson = "corr(lexsem.text_similarity(a, b), rating)"
    return Objective(
        lambda: database.column(f"SELECT 1 - {pearson} FROM sts GROUP BY fold ORDER BY fold"),
        rebuild=setup.rebuild_images,
        limits={"cooccurrence_discount": 0.95},
        checks=lambda: {"Lee's documents, Pearson": database.value(f"SELECT {pearson} FROM lee")},
    )


OBJECTIVES: Objectives = {"concept_parameters": concepts}
