"""Cosine distance, beside pgvector's sparsevec."""

from corpus import nearest, query_words, set_queries, with_word_vectors
from harness import Data, duration, faster, figure, heading

PEER = "pgvector"


def run(data: Data) -> None:
    heading("Cosine distance")
    database = with_word_vectors("vectors", data)
    for table, kind in (("ours", "lexvec"), ("theirs", "sparsevec")):
        database.run(f"""
            CREATE TABLE {table}_small AS
                SELECT row_number() OVER (ORDER BY md5(word)) AS id, v FROM {table}
                WHERE word IN (SELECT word FROM ours WHERE lexsem.nnz(v) BETWEEN 50 AND 150);
            CREATE TABLE {table}_side AS SELECT v FROM {table}_small WHERE id <= 1000;
            CREATE TABLE {table}_pairs (a {kind}, b {kind}) WITH (toast_tuple_target = 8000);
            INSERT INTO {table}_pairs
                SELECT a.v, b.v FROM {table}_small a JOIN {table}_small b ON b.id = a.id + 5000
                WHERE a.id <= 5000""")
        database.settle(f"{table}_side, {table}_pairs")

    def both(sql: str, count: int) -> tuple[float, str, float]:
        queries = sql.format("ours"), sql.format("theirs")
        ours, theirs = database.time_in_turns(*queries, repeats=7, runs=3)
        return ours / count, PEER, theirs / count

    join = "SELECT count(a.v <=> b.v) FROM {0}_side a, {0}_side b"
    faster("`<=>` in a join, 50 to 150 entries", *both(join, 1_000_000), 6)
    floor = database.time("SELECT count(b.v) FROM ours_side a, ours_side b") / 1_000_000
    figure("the same join with no operator", duration(floor))
    count = database.value("SELECT count(*) FROM ours_pairs")
    faster("`<=>` on unrelated pairs", *both("SELECT count(a <=> b) FROM {0}_pairs", count), 3)
    for operator in ("<->", "<+>"):
        sql = f"SELECT count(a {operator} b) FROM {{0}}_pairs"
        faster(f"`{operator}` on unrelated pairs", *both(sql, count), 2)

    count = database.value("SELECT count(*) FROM ours")
    large = "SELECT word FROM ours WHERE lexsem.nnz(v) > 1000 ORDER BY md5(word) LIMIT 10"
    for which, words in (("large", database.column(large)), ("any", query_words(database, 10))):
        set_queries(database, words)
        ours, theirs = (database.time_each(nearest(table), words) for table in ("ours", "theirs"))
        faster(
            f"top 10 of {count:,} PPMI vectors by a scan, {which} query", ours, PEER, theirs, 2.5
        )
    floor = database.time("SELECT count(v <=> '{}') FROM ours")
    figure("the same scan with an empty query", duration(floor))
