"""Two parallel workers against one, on large joins."""

from harness import Data, Database, faster, heading

# Each job's expression, and how many rows it meets each of the left table's with.
JOBS = {
    "`<->`": ("a.kind <-> b.kind", 400),
    "`lin`": ("lexsem.synset_similarity(a.kind, b.kind, 'lin')", 400),
    "`~>`": ("b.word ~> a.body", 10),
    "`<=>`": ("a.v <=> b.v", 400),
}


def seconds_with(database: Database, workers: int, sql: str) -> float:
    database.run(f"SET max_parallel_workers_per_gather = {workers}")
    assert f"Workers Planned: {workers}" in "".join(database.column(f"EXPLAIN {sql}"))
    return database.time(sql, 1)


def run(_: Data) -> None:
    heading("Parallel workers")
    database = Database.create("parallel")
    database.run("""
        SELECT lexsem.load_wordnet();
        SELECT lexsem.create_space('glosses');
        SELECT lexsem.add_corpus('glosses', 'SELECT definition FROM lexsem.synsets');
        CREATE TABLE nouns WITH (parallel_workers = 2) AS
            SELECT synset AS kind, split_part(synset::text, '.', 1) AS word, definition AS body,
                   lexsem.vectorize('glosses', definition) AS v
            FROM lexsem.synsets WHERE pos = 'n' ORDER BY md5(synset::text)""")
    database.settle("nouns")
    database.run("SELECT lexsem.warm(); SET parallel_leader_participation = off")
    database.run("SET debug_parallel_query = on")  # the planner sees no gain in one worker

    for job, (expression, width) in JOBS.items():
        database.run(f"CREATE TABLE others AS TABLE nouns LIMIT {width}")
        database.settle("others")
        sql = f"SELECT count({expression}) FROM nouns a, others b"
        times = [[seconds_with(database, n, sql) for n in (1, 2)] for _ in range(3)]
        one, two = (min(column) for column in zip(*times, strict=True))
        faster(f"{job} in a join, two workers", two, "one worker", one, 1.7)
        database.run("DROP TABLE others")
