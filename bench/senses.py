"""The speed of disambiguating whole texts, and of the classifiers."""

from functools import partial

from nltk.corpus import brown
from nltk.wsd import lesk
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from harness import Data, Database, duration, faster, figure, heading
from sense_data import lexical_sample

TARGETS = {"lesk": 20, "pagerank": 0.25, "best": 2}


def nltk_uses(database: Database) -> list[tuple[list[str], str, str]]:
    """The sentence, lemma and class of each word that lexsem answers."""
    return [
        (text.split(), lemma.replace(" ", "_"), pos)
        for text, lemma, pos in database.run(
            "SELECT text, lemma, pos FROM sentences, lexsem.disambiguate(text, 'first')"
        )
    ]


def all_words(data: Data) -> None:
    database = Database.create("senses")
    database.run("SELECT lexsem.load_wordnet()")
    database.run("SELECT lexsem.load_semcor(%s)", str(data.corpora / "semcor"))
    database.run("SELECT lexsem.train_lexicon(corpus => 'semcor')")

    # Some of these texts are in SemCor, which does not matter for the time.
    files = [name for kind in ("ca", "cg", "cj", "cn") for name in brown.fileids() if kind in name]
    files = [name for name in files if int(name[2:]) > 20][::3]
    database.fill("documents", "text text", ([" ".join(brown.words(name))] for name in files))
    database.fill("sentences", "text text", ([" ".join(words)] for words in brown.sents(files)))

    database.run("""
        CREATE TABLE tagged AS SELECT arrays.* FROM documents, LATERAL (
            SELECT array_agg(token ORDER BY ordinal), array_agg(d.lemma ORDER BY ordinal),
                   array_agg(pos ORDER BY ordinal)
            FROM lexsem.tokens(text) t LEFT JOIN (
                SELECT ordinal, lemma, pos FROM lexsem.disambiguate(text, 'first')
            ) d USING (ordinal)
        ) arrays (tokens, lemmas, pos)""")

    uses = nltk_uses(database)
    for method, target in TARGETS.items():
        for inputs, rows in (
            ("raw documents", "documents, lexsem.disambiguate(text,"),
            ("raw sentences", "sentences, lexsem.disambiguate(text,"),
            ("tagged documents", "tagged, lexsem.disambiguate_tokens(tokens, lemmas, pos,"),
        ):
            sql = f"SELECT count(*) FROM {rows} '{method}')"
            ours, theirs = database.time_beside(sql, lambda: [lesk(*use) for use in uses], 5)
            ours, theirs = ours / database.value(sql), theirs / len(uses)
            job = f"`{method}`, a word of {inputs}"
            faster(job, ours, "NLTK's `lesk`, given lemma and class", theirs, target)
    words = database.value("SELECT count(*) FROM documents, lexsem.disambiguate(text, 'first')")
    floor = database.time("SELECT count(to_tsvector('english', text)) FROM documents")
    figure("`to_tsvector`, for each such word of raw documents", duration(floor / words))


def classifiers() -> None:
    database = Database.create("classifiers")
    uses = lexical_sample("line")
    contexts, labels = [use.context for use in uses], [use.label for use in uses]
    database.fill("uses", "context text, label text", zip(contexts, labels, strict=True))
    for algorithm, learner in (("naive_bayes", MultinomialNB), ("logistic", LogisticRegression)):
        peer = make_pipeline(CountVectorizer(binary=True), learner())
        query = "SELECT 'line', context, label FROM uses"
        sql = f"SELECT lexsem.train('m', $${query}$$, '{algorithm}')"
        ours, theirs = database.time_beside(sql, partial(peer.fit, contexts, labels))
        faster(f"`train`, `{algorithm}`, {len(uses):,} uses", ours, "scikit-learn", theirs, 2)
    sql = "SELECT count(lexsem.classify('m', 'line', context)) FROM uses"
    ours, theirs = database.time_beside(sql, partial(peer.predict, contexts))
    faster("`classify`", ours / len(uses), "scikit-learn, in one batch", theirs / len(uses), 2)


def run(data: Data) -> None:
    heading("Disambiguation")
    all_words(data)
    classifiers()
