"""How often disambiguation, the classifiers and the measure `best` agree with people."""

import json
import random
from dataclasses import dataclass

from scipy.stats import spearmanr

from harness import Data, Database, duration, figure, heading
from sense_data import Document, all_words, lexical_sample

UNTRAINED = ["first", "original_lesk", "similarity", "viterbi", "iterative", "lesk", "pagerank"]
TARGETS = {
    "`lesk`": (57.5, 67.5),
    "`pagerank`": (58.5, 68.0),
    "`best`, trained on WordNet": (61.5, 70.0),
    "`best`, with SemCor": (66.0, 73.0),
}
TUNING_SETS = ["semeval2007", "senseval3"]
RAW_LOSS = 4.5
SEEDS = {
    "line": {"product": ["product", "products", "sales"], "phone": ["telephone", "phone", "call"]},
    "interest": {"interest_6": ["rate", "debt"], "interest_5": ["controlling", "minority"]},
}


@dataclass(frozen=True)
class Answer:
    is_right: bool
    confidence: float


def answers(database: Database, documents: list[Document], method: str, raw: bool) -> list[Answer]:
    """From raw text, an answer counts for the token at which it starts."""
    result = []
    for document in documents:
        text, starts = document.raw()
        if raw:
            sql = "SELECT start, synset::text, confidence FROM lexsem.disambiguate(%s, %s)"
            rows = database.run(sql, text, method)
        else:
            sql = (
                "SELECT ordinal, synset::text, confidence"
                " FROM lexsem.disambiguate_tokens(%s, %s, %s, %s)"
            )
            rows = database.run(sql, document.tokens, document.lemmas, document.pos, method)
        found = {row[0]: row[1:] for row in rows}
        for index, keys in document.gold.items():
            if answer := found.get(starts[index] if raw else index + 1):
                sql = "SELECT lexsem.resolve(unnest(%s::text[]))::text"
                result.append(Answer(answer[0] in database.column(sql, keys), answer[1]))
    return result


def f1(documents: list[Document], given: list[Answer]) -> float:
    asked = sum(len(document.gold) for document in documents)
    return round(200 * sum(answer.is_right for answer in given) / (asked + len(given)), 1)


def score(database: Database, sets: dict[str, list[Document]], job: str, method: str) -> None:
    targets = dict(zip(TUNING_SETS, TARGETS.get(job, ()), strict=False))
    for name, documents in sets.items():
        given = f1(documents, answers(database, documents, method, raw=False))
        target = targets.get(name, 0)
        figure(f"{job}: F1 on {name}", f"{given}", f"{target or ''}", given >= target)
        if method == "best":
            raw = f1(documents, answers(database, documents, method, raw=True))
            least = round(given - RAW_LOSS, 1) if "SemCor" in job else 0
            figure(f"{job}: the same from raw text", f"{raw}", f"{least or ''}", raw >= least)


def calibration(database: Database, documents: list[Document]) -> None:
    given = answers(database, documents, "best", raw=True)
    for least in (0.5, 0.9):
        sure = [answer for answer in given if answer.confidence >= least]
        right = sum(answer.is_right for answer in sure) / len(sure)
        promised = sum(answer.confidence for answer in sure) / len(sure)
        figure(
            f"raw text, confidence of {least} or more",
            f"{len(sure) / len(given):.0%} of all; {right:.0%} right, {promised:.0%} promised",
        )


def relatedness(database: Database, data: Data, measure: str, state: str) -> None:
    for name, file in (("WordSim-353", "wordsim353.tsv"), ("SimLex-999", "simlex999.txt")):
        lines = (data.gensim / file).read_text().splitlines()
        first, second, human = zip(*(s.split("\t") for s in lines if s[0] != "#"), strict=True)
        ours = database.column(
            "SELECT coalesce(lexsem.semantic_similarity(a, b, %s), 0)"
            " FROM unnest(%s::text[], %s::text[]) pairs (a, b)",
            *(measure, list(first), list(second)),
        )
        rho = spearmanr(ours, [float(value) for value in human]).statistic
        target = 0.72 if (measure, name) == ("best", "WordSim-353") and state != "untrained" else 0
        job = f"measure `{measure}`, {state}: Spearman on {name}"
        figure(job, f"{rho:.3f}", f"{target or ''}", rho >= target)


def lexicon_methods(database: Database, data: Data) -> None:
    paths = sorted(data.wsd.glob("**/*.data.xml")) if data.wsd else []
    sets = {path.name.removesuffix(".data.xml"): all_words(path) for path in paths}
    if not sets:
        figure("all words", "not run: pass --wsd FOLDER")
    database.run("SELECT lexsem.load_wordnet()")
    database.run("SELECT lexsem.load_semcor(%s)", str(data.corpora / "semcor"))
    for method in UNTRAINED:
        score(database, sets, f"`{method}`", method)
    score(database, sets, "`best`, untrained", "best")
    for measure in ("pagerank", "best"):
        relatedness(database, data, measure, "untrained")

    for state, corpus in (("trained on WordNet", "NULL"), ("with SemCor", "'semcor'")):
        seconds = database.time(f"SELECT lexsem.train_lexicon(corpus => {corpus})", 1)
        figure(f"`train_lexicon`, {state}", duration(seconds), "2 minutes", seconds < 120)
        score(database, sets, f"`best`, {state}", "best")
        relatedness(database, data, "best", state)
    if sets:
        calibration(database, [document for documents in sets.values() for document in documents])


def accuracy(database: Database, rows: str, more: str = "") -> list[float]:
    """Of the model "m", for each word."""
    return database.column(
        f"SELECT 100 * avg((lexsem.classify('m', word, context{more}) = label)::int)::float8"
        f" FROM uses WHERE {rows} GROUP BY word ORDER BY word"
    )


def classifiers(database: Database) -> None:
    uses = [(w, use) for w in ("line", "hard", "serve", "interest") for use in lexical_sample(w)]
    random.Random(1).shuffle(uses)
    database.fill(
        "uses",
        "word text, context text, label text, position int, tags text[], fold int",
        ((w, u.context, u.label, u.position, u.tags, n % 5) for n, (w, u) in enumerate(uses)),
    )
    for algorithm, more in (
        ("logistic", ", position, tags"),
        ("logistic", ""),
        ("naive_bayes", ", position, tags"),
        ("decision_list", ", position, tags"),
        ("decision_tree", ", position, tags"),
    ):
        scores = []
        for fold in range(5):
            query = f"SELECT word, context, label{more} FROM uses WHERE fold <> {fold}"
            database.run("SELECT lexsem.train('m', %s, %s)", query, algorithm)
            scores += accuracy(database, f"fold = {fold}", more)
        mean, target = sum(scores) / len(scores), 92 if algorithm == "logistic" else 0
        job = f"`{algorithm}`{'' if more else ', without tags'}: line, hard, serve and interest"
        figure(job, f"{mean:.1f}%", f"{target or ''}", mean >= target)


def bootstrapping(database: Database) -> None:
    for word, seeds in SEEDS.items():
        rows = f"word = '{word}' AND label IN {tuple(seeds)}"
        query = f"SELECT word, context, label FROM uses WHERE fold > 1 AND {rows}"
        database.run("SELECT lexsem.train('m', %s)", query)
        [supervised] = accuracy(database, f"fold <= 1 AND {rows}")
        query = f"SELECT context FROM uses WHERE fold > 1 AND {rows}"
        database.run("SELECT lexsem.bootstrap('m', %s, %s, %s)", word, json.dumps(seeds), query)
        [ours] = accuracy(database, f"fold <= 1 AND {rows}")
        result = f"{ours:.1f}%; with labels, {supervised:.1f}%"
        figure(f"`bootstrap`, two senses of {word}", result, "within 5", ours >= supervised - 5)


def run(data: Data) -> None:
    heading("Accuracy")
    database = Database.create("accuracy")
    lexicon_methods(database, data)
    classifiers(database)
    bootstrapping(database)
