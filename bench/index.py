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

MAX_WAL_RATIO = 2.5
WAL_ENTRIES = 10_000_000  # enough for many merges
INSERTS = {
    "in bulk": "INSERT INTO {} TABLE source",
    "a row at a time": """
        DO $$
        DECLARE
            vector lexvec;
        BEGIN
            FOR vector IN TABLE source LOOP
                INSERT INTO {} VALUES (vector);
                COMMIT;
            END LOOP;
        END $$""",
}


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
            SELECT word, lexsem.to_pgvector(v, 1000000000)::sparsevec(1000000000) AS v FROM ours""")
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

    compare_empty_filter(database, what, words[0])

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


def wal_bytes(database: Database, statement: str) -> int:
    """The WAL that a statement writes, just after a checkpoint."""
    database.run("CHECKPOINT")
    start = database.value("SELECT pg_current_wal_insert_lsn()")
    database.run(statement)
    return int(database.value("SELECT pg_current_wal_insert_lsn() - %s::pg_lsn", start))


def compare_wal(database: Database, what: str, vectors: str) -> None:
    """Inserts a query's vectors into an empty table with the index, and into one without."""
    database.run(f"CREATE UNLOGGED TABLE source (v) AS {vectors}")
    for way, statement in INSERTS.items():
        database.run("CREATE TABLE bare (v lexvec); CREATE TABLE indexed (v lexvec)")
        database.run("CREATE INDEX ON indexed USING lexvec (v)")
        ours, floor = (wal_bytes(database, statement.format(t)) for t in ("indexed", "bare"))
        cells = [f"{what}: WAL, {way}", f"{ours >> 20} MB", "the table alone", f"{floor >> 20} MB"]
        cells.append(f"{ours / floor:.2f} times as much")
        report(cells, f"at most {MAX_WAL_RATIO}", ours / floor <= MAX_WAL_RATIO)
        database.run("DROP TABLE bare, indexed")
    database.run("DROP TABLE source")


def random_vectors(length: int) -> str:
    """A query for vectors with keys below a million, of which the lower are more frequent."""
    return f"""
        SELECT (SELECT lexsem.lexvec_agg(1 + floor(random() ^ 3 * 1e6)::integer, random())
                FROM generate_series(id, id + {length} - 1))
        FROM generate_series(1, {WAL_ENTRIES // length}) id"""


def compare_empty_filter(database: Database, what: str, word: str) -> None:
    """The index's worst case: the planner expects the filter to pass rows, and it passes none."""
    query = "(SELECT v FROM ours_queries WHERE word = %s)"
    search = "SELECT word FROM ours WHERE md5(word) < '0' ORDER BY {} LIMIT 10"
    keys = (f"v <=> {query}", f"(v <=> {query}) + 0")
    jobs = (partial(database.time_each, search.format(key), [word], 1) for key in keys)
    ours, scan = in_turns(*jobs, repeats=3)
    at_most(f"{what}: top 10 with a filter that matches nothing", ours, "a scan", scan)


def run(data: Data) -> None:
    heading("The index")
    database = with_word_vectors("index", data)
    compare_wal(database, "PPMI vectors", "SELECT v FROM ours")
    for length in (100, 1000, 10_000):
        compare_wal(database, f"{length:,} random keys", random_vectors(length))
    compare(database, "PPMI vectors")
    compare(with_titles(data), "a million titles")
