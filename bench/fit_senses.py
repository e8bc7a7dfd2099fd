"""Objectives for the priors, Lesk, the methods of disambiguate() and train_lexicon().

The examples are the tagged words of some of SemCor's fully tagged files, and a fold is a set of
files.  WordNet's tag counts come from SemCor, so these files' share is taken out of the counts, and
the files are left out of any training.  They still show in the order of the senses, which favours
the prior a little.  SemEval-2007 and Senseval-3 are checks, if --data holds them.  They run with
the reduced counts, so their figures differ a little from those of "make accuracy".
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from accuracy import answers, f1
from fit_objective import FOLDS, Objective, Objectives, Setup
from sense_data import all_words

Training = Literal["none", "glosses", "corpus"]

HELD_OUT_FILES = 16

# Keeps one sure and wrong answer from outweighing hundreds of others.
LEAST_PROBABILITY = 1e-4


def hold_out(setup: Setup) -> None:
    """Makes the tables `documents` and `examples`.  An example has at least two senses."""
    database = setup.database
    database.run("SELECT lexsem.load_semcor(%s)", str(setup.corpora / "semcor"))
    database.run(f"""
        CREATE TABLE files AS
            SELECT document, row_number() OVER () % {FOLDS} AS fold FROM (
                SELECT document FROM lexsem.corpus_tokens GROUP BY document
                HAVING count(synset) FILTER (WHERE pos = 'n') > 50
                ORDER BY md5(document) LIMIT {max(FOLDS, round(HELD_OUT_FILES * setup.size))}
            ) chosen;

        CREATE TABLE tokens AS
            SELECT fold, document, sentence, token, synset,
                   row_number() OVER (PARTITION BY document ORDER BY ordinal) AS ordinal,
                   CASE WHEN synset IS NOT NULL THEN lemma END AS lemma,
                   CASE WHEN synset IS NOT NULL THEN replace(pos, 's', 'a') END AS pos
            FROM lexsem.corpus_tokens JOIN files USING (document);
        DELETE FROM lexsem.corpus_tokens WHERE document IN (SELECT document FROM files);

        UPDATE lexsem.senses s SET tag_count = greatest(tag_count - uses, 0)
        FROM (SELECT lemma, synset, count(*) AS uses FROM tokens GROUP BY lemma, synset) t
        WHERE s.synset = t.synset AND lower(s.lemma) = lower(replace(t.lemma, '_', ' '));

        CREATE TABLE documents AS
            SELECT document, array_agg(token ORDER BY ordinal) AS tokens,
                   array_agg(lemma ORDER BY ordinal) AS lemmas,
                   array_agg(pos ORDER BY ordinal) AS classes
            FROM tokens GROUP BY document;

        CREATE TABLE examples AS SELECT * FROM (
            SELECT *, string_agg(token, ' ') OVER (PARTITION BY document, sentence) AS context,
                   (SELECT count(*) FROM lexsem.lesk_scores(lemma, '', pos)) AS senses
            FROM tokens
        ) counted WHERE senses > 1 AND synset IS NOT NULL;
        ANALYZE documents, examples""")


def train(setup: Setup, training: Training) -> None:
    if training != "none":
        corpus = "semcor" if training == "corpus" else None
        setup.database.run("SELECT lexsem.train_lexicon(corpus => %s)", corpus)


def mean_losses(setup: Setup, probabilities: str) -> list[float]:
    """The log-loss of each fold, given a query for (fold, probability of the right sense)."""
    return setup.database.column(
        f"SELECT avg(-ln(greatest(p, {LEAST_PROBABILITY})))"
        f" FROM ({probabilities}) answers (fold, p) GROUP BY fold ORDER BY fold"
    )


def method_losses(setup: Setup, methods: Sequence[str]) -> list[float]:
    """Only the chosen sense has a confidence, so the others share the rest equally."""
    return mean_losses(
        setup,
        f"""WITH answers AS MATERIALIZED (
                SELECT document, ordinal, synset, confidence
                FROM unnest(ARRAY{list(methods)}) method, documents,
                     lexsem.disambiguate_tokens(tokens, lemmas, classes, method))
            SELECT fold, CASE WHEN a.synset = e.synset THEN confidence
                              ELSE (1 - confidence) / (senses - 1) END
            FROM examples e JOIN answers a USING (document, ordinal)""",
    )


def method_checks(setup: Setup, methods: Sequence[str]) -> dict[str, float]:
    checks = {}
    for path in sorted(setup.data.glob("**/*.data.xml")) if setup.data else []:
        documents = all_words(path)
        for method in methods:
            name = f"`{method}`: F1 on {path.name.removesuffix('.data.xml')}"
            checks[name] = f1(documents, answers(setup.database, documents, method, raw=False))
    return checks


def methods_objective(
    setup: Setup,
    methods: Sequence[str],
    training: Training = "none",
    fixed: Sequence[str] = (),
    rebuilds: Literal["nothing", "images", "training"] = "nothing",
) -> Objective:
    hold_out(setup)
    train(setup, training)
    rebuild: dict[str, Callable[[], None]] = {
        "nothing": lambda: None,
        "images": setup.rebuild_images,
        "training": partial(train, setup, training),
    }
    return Objective(
        partial(method_losses, setup, methods),
        rebuild=rebuild[rebuilds],
        checks=partial(method_checks, setup, methods),
        fixed=fixed,
    )


def lesk(setup: Setup) -> Objective:
    """Every relevance counts alike.  No example has a domain."""
    hold_out(setup)
    probabilities = """
        SELECT fold, s.probability
        FROM unnest('{count,jaccard,idf,cosine,pairs}'::text[]) relevance, examples e,
             lexsem.lesk_scores(lemma, context, pos, relevance => relevance) s
        WHERE s.synset = e.synset"""
    return Objective(
        partial(mean_losses, setup, probabilities),
        checks=partial(method_checks, setup, ["lesk"]),
        fixed=["domain_bonus"],
    )


OBJECTIVES: Objectives = {
    "lesk_parameters": lesk,
    # The examples have their lemmas given, and none is jargon.
    "prior_parameters": partial(
        methods_objective,
        methods=["first", "lesk"],
        fixed=["jargon_share", "lemma_weight"],
        rebuilds="images",
    ),
    "lesk_method_parameters": partial(methods_objective, methods=["lesk", "original_lesk"]),
    "joint_parameters": partial(methods_objective, methods=["iterative", "viterbi", "similarity"]),
    "pagerank_parameters": partial(
        methods_objective, methods=["pagerank"], fixed=["measure_tolerance", "method_tolerance"]
    ),
    "passage_parameters": partial(
        methods_objective, methods=["pagerank", "best"], training="glosses", fixed=["rare_margin"]
    ),
    "best_untrained_parameters": partial(methods_objective, methods=["best"]),
    "best_gloss_parameters": partial(methods_objective, methods=["best"], training="glosses"),
    "best_corpus_parameters": partial(methods_objective, methods=["best"], training="corpus"),
    "training_parameters": partial(
        methods_objective,
        methods=["best"],
        training="corpus",
        fixed=["gloss_rate"],
        rebuilds="training",
    ),
    "embedding_parameters": partial(
        methods_objective, methods=["best"], training="corpus", rebuilds="training"
    ),
}
