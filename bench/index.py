"""The lexvec index, beside pgvector's HNSW."""

import itertools
import random
import re
from functools import partial

from corpus import nearest, paragraphs, query_words, set_queries, with_word_vectors
from harness import Data, Database, at_most, faster, heading, in_turns, report

PEER = "HNSW"
TITLES = 1_000_000
METHODS = {"ours": "lexvec (v)", "theirs": "hnsw (v sparsevec_cosine_ops)"}


def titles(data: Data, count: int) -> list[str]:
    """Runs of 4 to 12 words from the corpus stand in for titles."""
    random.seed(1)
    words = re.findall(r"[a-z]+", " ".join(paragraphs(data)).lower())
    starts = sorted(random.sample(range(len(words) - 12), count))
    runs = [" ".join(words[start : start + random.randint(4, 12)]) for start in starts]
    random.shuffle(runs)
    return runs


def with_titles(data: Data) -> Database:
    """Their TF-IDF vectors, without stop words."""
    database = Database.create("index")
    database.fill("titles", "word text, body text", enumerate(titles(data, TITLES)))
    database.run("SELECT lexsem.create_space('t', 'document', min_count => 1)")
    database.run("SELECT lexsem.add_corpus('t', 'SELECT body FROM titles')")
    database.run("""
        CREATE TABLE ours AS SELECT word, lexsem.vectorize('t', body) AS v FROM titles;
        CREATE TABLE theirs AS
            SELECT word, lexsem.to_pgvector(v, 1000000)::sparsevec(1000000) AS v FROM ours""")
    database.settle("ours, theirs")
    return database


def recall(database: Database, table: str, words: list[str]) -> float:
    """The share of the true ten best distances that the table's index finds."""
    distances = (
        "SELECT v <=> q FROM {0}, (SELECT (SELECT v FROM {0}_queries WHERE word = %s)) t (q)"
    )
    hits = 0
    for word in words:
        found = database.column(distances.format(table) + " ORDER BY 1 LIMIT 10", word)
        true = database.column(distances.format(table) + " ORDER BY (v <=> q) + 0 LIMIT 10", word)
        hits += sum(distance <= true[-1] + 1e-6 for distance in found)
    return hits / (10 * len(words))


def compare(database: Database, what: str) -> None:
    database.run("DELETE FROM ours WHERE lexsem.nnz(v) = 0")
    words = query_words(database, 300)
    set_queries(database, words)

    # HNSW refuses vectors of over 1,000 entries, and is slow unless its graph fits in memory.
    database.run("DELETE FROM theirs WHERE lexsem.nnz(v::text::lexvec) NOT BETWEEN 1 AND 1000")
    database.settle("ours, theirs")
    build = {}
    for table, memory in (("ours", "64MB"), ("theirs", "4GB")):
        database.run(f"SET maintenance_work_mem = '{memory}'")
        build[table] = database.time(f"CREATE INDEX {table}_v ON {table} USING {METHODS[table]}", 1)
    database.run("RESET maintenance_work_mem")
    faster(f"{what}: build", build["ours"], PEER, build["theirs"], 30)

    size, table_size = database.run("SELECT pg_table_size('ours_v'), pg_table_size('ours')")[0]
    cells = [f"{what}: size", f"{size >> 20} MB", "the table", f"{table_size >> 20} MB", ""]
    report(cells, "no larger", size <= table_size)

    searches = (partial(database.time_each, nearest(table), words, 1) for table in METHODS)
    ours, theirs = in_turns(*searches, repeats=5)
    faster(f"{what}: top 10", ours, PEER, theirs, 2)
    exact, approximate = (recall(database, table, words[:30]) for table in METHODS)
    report([f"{what}: recall", f"{exact:.0%}", PEER, f"{approximate:.0%}", ""], "100%", exact == 1)

    small = database.column(
        "SELECT word FROM theirs_queries WHERE lexsem.nnz(v::text::lexvec) <= 1000"
    )
    insert = "INSERT INTO {0} SELECT * FROM {0}_queries WHERE word = %s"
    repeated = list(itertools.chain(small, small, small))
    ours, theirs = (database.time_each(insert.format(table), repeated, 1) for table in METHODS)
    faster(f"{what}: a single INSERT", ours, PEER, theirs, 1)

    database.run("INSERT INTO ours SELECT word || '+', v * 0.5 + lexsem.top(v, 2) FROM ours")
    database.settle("ours")
    grown = database.time_each(nearest("ours"), words)
    database.run("REINDEX INDEX ours_v")
    fresh = database.time_each(nearest("ours"), words)
    at_most(f"{what}: top 10 after doubling by INSERT", grown, "a fresh build", fresh, 1.5)


def run(data: Data) -> None:
    heading("The index")
    compare(with_word_vectors("index", data), "PPMI vectors")
    compare(with_titles(data), "a million titles")
