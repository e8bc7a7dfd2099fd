"""Objectives for the classifiers' numbers: Senseval-2's uses of line, hard, serve and interest.

The loss is the Brier score: the squared distance between the probabilities and the right answer.
Log-loss would be ruled by a few of naive Bayes's mistakes, which it makes with near certainty.

accuracy.py reports on the same uses, so its figures flatter any values that are fitted here.
"""

import json
import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean

from accuracy import SEEDS
from fit_objective import FOLDS, Objective, Objectives, Setup
from harness import Database
from sense_data import lexical_sample

WORDS = ["line", "hard", "serve", "interest"]
USES_PER_WORD = 2000


def load_uses(setup: Setup, words: Sequence[str]) -> None:
    rows = []
    for word in words:
        uses = lexical_sample(word)
        random.Random(1).shuffle(uses)
        rows += [
            (word, use.context, use.label, use.position, use.tags, n % FOLDS)
            for n, use in enumerate(uses[: round(USES_PER_WORD * setup.size)])
        ]
    columns = "word text, context text, label text, position int, tags text[], fold int"
    setup.database.fill("uses", columns, rows)


def brier_score(database: Database, fold: int, tags: str) -> float:
    """Of the model 'm' on one fold.  It is 1 - 2 * p(right label) + the sum of all p squared."""
    score = database.value(f"""
        SELECT avg(loss) FROM uses, LATERAL (
            SELECT 1 + sum(probability * (probability - 2 * (s.label = uses.label)::int)) AS loss
            FROM lexsem.classify_scores('m', word, context, position, {tags}) s) scored
        WHERE fold = {fold}""")
    return float(score)


def by_fold(loss: Callable[[int], float]) -> Objective:
    return Objective(lambda: [loss(fold) for fold in range(FOLDS)])


def supervised(algorithms: Sequence[str], setup: Setup) -> Objective:
    """Each fold is scored by models trained on the others."""
    load_uses(setup, WORDS)

    def loss(algorithm: str, fold: int) -> float:
        query = f"SELECT word, context, label, position, tags FROM uses WHERE fold <> {fold}"
        setup.database.run("SELECT lexsem.train('m', %s, %s)", query, algorithm)
        return brier_score(setup.database, fold, "tags")

    return by_fold(lambda fold: fmean(loss(algorithm, fold) for algorithm in algorithms))


def logistic(setup: Setup) -> Objective:
    return replace(supervised(["logistic"], setup), limits={"dropout": 0.9})


def bootstrap(setup: Setup) -> Objective:
    """Only the senses that have seeds are kept, and training sees no labels."""
    load_uses(setup, list(SEEDS))
    labels = [label for seeds in SEEDS.values() for label in seeds]
    setup.database.run("DELETE FROM uses WHERE label <> ALL (%s)", labels)

    def loss(fold: int) -> float:
        for word, seeds in SEEDS.items():
            query = f"SELECT context, position FROM uses WHERE fold <> {fold} AND word = '{word}'"
            setup.database.run(
                "SELECT lexsem.bootstrap('m', %s, %s, %s)", word, json.dumps(seeds), query
            )
        return brier_score(setup.database, fold, "NULL")

    return by_fold(loss)


OBJECTIVES: Objectives = {
    "counting_parameters": partial(supervised, ["naive_bayes", "decision_list", "decision_tree"]),
    "logistic_parameters": logistic,
    "bootstrap_parameters": bootstrap,
}
