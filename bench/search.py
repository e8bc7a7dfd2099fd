"""Query expansion, concept vectors, and a fuzzy join of titles."""

import random
import re
import time

import numpy as np
from scipy import sparse
from scipy.stats import pearsonr

from corpus import paragraphs, with_corpus
from harness import Data, Database, at_most, faster, heading, report
from index import titles

TITLES = 100_000
MATCHES = 3
TRIGRAM_SAMPLE = 200

# Rows of the product that scipy holds at once; all of it would not fit in memory.
BLOCK = 200


def three_word_queries(database: Database, data: Data) -> None:
    """Three content words that follow each other in the corpus."""
    stop = set(database.column("SELECT word FROM lexsem.stopwords"))
    words = re.findall(r"[a-z]{3,}", " ".join(paragraphs(data)[::10]).lower())
    words = [word for word in words if word not in stop]
    starts = random.sample(range(len(words) - 3), 50_000)
    database.fill("queries", "body text", ([" ".join(words[at : at + 3])] for at in starts))


def each_row(database: Database, table: str, *calls: str) -> list[float]:
    rows: int = database.value(f"SELECT count(*) FROM {table}")
    queries = (f"SELECT count({call}) FROM {table}" for call in calls)
    return [seconds / rows for seconds in database.time_in_turns(*queries, repeats=5)]


def expansion(database: Database, data: Data) -> None:
    three_word_queries(database, data)
    ours, theirs = each_row(
        database, "queries", "lexsem.expand_query(body)", "websearch_to_tsquery(body)"
    )
    at_most("`expand_query`, three words", ours, "`websearch_to_tsquery`", theirs, 10)
    sample = database.column("SELECT body FROM queries LIMIT 2000")
    ours = database.time_each("SELECT lexsem.expand_query(%s)", sample)
    theirs = database.time_each("SELECT websearch_to_tsquery(%s)", sample)
    at_most("the same, a statement for each", ours, "`websearch_to_tsquery`", theirs, 10)

    database.run("CREATE TABLE indexed AS SELECT to_tsvector(body) AS words FROM texts")
    database.run("CREATE INDEX ON indexed USING gin (words)")
    database.settle("indexed")
    for word in ("animal", "person"):
        expand = f"lexsem.expand_query('{word}', relations => '{{hyponym}}')"
        database.run(f"CREATE TABLE {word} AS SELECT {expand} AS query")
        search = database.time(f"SELECT count(*) FROM indexed WHERE words @@ (TABLE {word})")
        ours = database.time(f"SELECT numnode({expand})")
        at_most(f"`expand_query`, all kinds of {word}", ours, "the search it feeds", search, 1)


def concepts(database: Database) -> None:
    database.run("CREATE TABLE long AS SELECT body FROM texts WHERE length(body) > 1000")
    for table, what, target in (("wanted", "a title", 1), ("long", "a long text", 2)):
        ours, theirs = each_row(database, table, "lexsem.concepts(body)", "to_tsvector(body)")
        at_most(f"`concepts`, {what}", ours, "`to_tsvector`", theirs, target)


def as_matrices(database: Database) -> tuple[sparse.csr_matrix, sparse.csr_matrix]:
    """The vectors of both tables, with their keys numbered from zero."""
    entry = np.dtype([("key", ">i4"), ("value", ">f4")])
    with database.connection.cursor(binary=True) as cursor:
        cursor.execute("(SELECT v FROM wanted ORDER BY id) UNION ALL (SELECT v FROM offered)")
        rows = [np.frombuffer(row[0], entry, offset=5) for row in cursor]
    entries = np.concatenate(rows)
    columns = np.unique(entries["key"].astype(np.int32), return_inverse=True)[1]
    starts = np.cumsum([0] + [len(row) for row in rows])
    matrix = sparse.csr_matrix((entries["value"].astype(np.float32), columns, starts))
    return matrix[:TITLES], matrix[TITLES:].T.tocsr()


def scipy_join(wanted: sparse.csr_matrix, offered: sparse.csr_matrix) -> float:
    """The sum of each row's best cosines."""
    total = 0.0
    for start in range(0, TITLES, BLOCK):
        product = wanted[start : start + BLOCK] @ offered
        for scores in np.split(product.data, product.indptr[1:-1]):
            if len(scores) > MATCHES:
                scores = np.partition(scores, -MATCHES)[-MATCHES:]
            total += float(scores.sum())
    return total


def join_query(distance: str, rows: int) -> str:
    return f"""SELECT sum(1 - distance) FROM wanted w, LATERAL (
        SELECT {distance} AS distance FROM offered o ORDER BY 1 LIMIT {MATCHES}) m
        WHERE w.id < {rows}"""


def join(database: Database) -> None:
    for table in ("wanted", "offered"):
        database.run(f"""
            CREATE TABLE vectors AS SELECT *, lexsem.concepts(body) AS v FROM {table};
            DROP TABLE {table}; ALTER TABLE vectors RENAME TO {table}""")
    database.run("CREATE INDEX ON offered USING lexvec (v)")
    database.run(
        "CREATE EXTENSION pg_trgm; CREATE INDEX ON offered USING gist (body gist_trgm_ops)"
    )
    database.settle("wanted, offered")
    matrices = as_matrices(database)

    start = time.perf_counter()
    our_total = database.value(join_query("o.v <=> w.v", TITLES))
    middle = time.perf_counter()
    their_total = scipy_join(*matrices)
    ours, theirs = middle - start, time.perf_counter() - middle
    if not np.isclose(our_total, their_total, rtol=1e-5):
        raise AssertionError(f"the joins disagree: {our_total} and {their_total}")

    job = f"the best {MATCHES} of {TITLES:,} titles, for each of as many"
    faster(job, ours, "scipy's sparse product", theirs, 2)
    sample = database.time(join_query("o.body <-> w.body", TRIGRAM_SAMPLE), 1)
    faster(job, ours, "pg_trgm's GiST, from a sample", sample * TITLES / TRIGRAM_SAMPLE, 10)


def lee(database: Database, data: Data) -> None:
    """Lee, Pincombe and Welsh's 50 news items, with people's ratings of each pair."""
    documents = (data.gensim / "lee.cor").read_text(encoding="latin-1").strip().splitlines()
    ratings = np.loadtxt(data.gensim / "similarities0-1.txt")[np.triu_indices(len(documents), 1)]
    background = (data.gensim / "lee_background.cor").read_text(encoding="latin-1").splitlines()
    database.fill("lee", "id integer, body text", enumerate(documents + background))
    database.run("SELECT lexsem.create_space('lee', 'document', min_count => 1, lemmatize => true)")
    database.run("SELECT lexsem.add_corpus('lee', 'SELECT body FROM lee')")

    def pearson(similarity: str) -> float:
        pairs = f"FROM lee a JOIN lee b ON a.id < b.id AND b.id < {len(documents)}"
        scores = database.column(f"SELECT {similarity} {pairs} ORDER BY a.id, b.id")
        return float(pearsonr(scores, ratings)[0])

    ours = pearson("lexsem.text_similarity(a.body, b.body)")
    theirs = pearson("1 - (lexsem.vectorize('lee', a.body) <=> lexsem.vectorize('lee', b.body))")
    job = "`text_similarity` on Lee's 50 documents, Pearson"
    report([job, f"{ours:.3f}", "TF-IDF", f"{theirs:.3f}", ""], "0.68", ours >= 0.68)


def run(data: Data) -> None:
    heading("Text columns")
    database = with_corpus("search", data)
    database.run("SELECT lexsem.load_wordnet(); SET default_text_search_config = english")
    database.run("SELECT lexsem.warm()")
    both = titles(data, 2 * TITLES)
    database.fill("wanted", "id integer, body text", enumerate(both[:TITLES]))
    database.fill("offered", "id integer, body text", enumerate(both[TITLES:]))

    random.seed(1)
    expansion(database, data)
    concepts(database)
    join(database)
    lee(database, data)
