"""Distance, similarity and joins in the taxonomy."""

import random
from collections.abc import Callable
from typing import Any

from nltk.corpus import wordnet, wordnet_ic

from harness import Data, Database, at_most, best_of, duration, faster, figure, heading, in_turns

PAIRS = 1_000_000
SAMPLE = 20_000

UP = """up (node, steps) AS (SELECT {0}, 0 UNION
    SELECT parent, steps + 1 FROM up JOIN edges ON child = node) SELECT * FROM up"""
BY_CTE = f"""SELECT sum((SELECT min(x.steps + y.steps) FROM (WITH RECURSIVE {UP.format("a")}) x
    JOIN (WITH RECURSIVE {UP.format("b")}) y USING (node))) FROM sample"""
BY_CLOSURE = """SELECT sum((SELECT min(x.steps + y.steps) FROM closure x JOIN closure y USING (node)
    WHERE x.child = a AND y.child = b)) FROM sample"""


def prepare(database: Database, pairs: list[tuple[str, str]]) -> None:
    database.fill("pairs", "a synset, b synset", pairs)
    database.fill("names", 'a text COLLATE "C", b text COLLATE "C"', pairs)
    database.fill("sample", 'a text COLLATE "C", b text COLLATE "C"', pairs[:SAMPLE])
    database.run(f"""
        CREATE TABLE edges AS
            SELECT source::text COLLATE "C" AS child, target::text COLLATE "C" AS parent
            FROM lexsem.relations WHERE relation IN ('hypernym', 'instance_hypernym');
        CREATE INDEX ON edges (child, parent);
        CREATE INDEX ON edges (parent, child);
        ANALYZE edges;
        CREATE TABLE closure AS
            SELECT s.child, node, min(steps) AS steps
            FROM (SELECT synset::text COLLATE "C" AS child FROM lexsem.synsets WHERE pos = 'n') s,
                 LATERAL (WITH RECURSIVE {UP.format("s.child")}) u
            GROUP BY 1, 2 ORDER BY 1, 2;
        CREATE INDEX ON closure (child, node) INCLUDE (steps)""")
    database.settle("edges, closure")


def measures(database: Database, pairs: list[tuple[str, str]]) -> None:
    synsets = [(wordnet.synset(a), wordnet.synset(b)) for a, b in pairs[:SAMPLE]]
    ic = wordnet_ic.ic("ic-brown-add1.dat")

    def nltk(job: Callable[[Any, Any], object]) -> float:
        return best_of(lambda: [job(a, b) for a, b in synsets], 2) / SAMPLE

    def beside_floor(sql: str) -> list[float]:
        floor = "SELECT count(hashtext(a) # hashtext(b)) FROM names"
        return [seconds / PAIRS for seconds in database.time_in_turns(sql, floor, repeats=9)]

    ours, floor = beside_floor("SELECT count(a <-> b) FROM pairs")
    assert database.value(BY_CLOSURE) == database.value("SELECT sum(a::synset <-> b) FROM sample")
    job = "`<->`, a random pair of nouns"
    at_most(job, ours, "`hashtext` of both", floor, 2)
    faster(job, ours, "an indexed closure table", database.time(BY_CLOSURE, 3) / SAMPLE, 25)
    faster(job, ours, "a recursive CTE", database.time(BY_CTE, 2) / SAMPLE, 100)
    faster(job, ours, "NLTK", nltk(lambda a, b: a.shortest_path_distance(b)), 150)

    for name in ("path", "lch", "wup", "res", "lin", "jcn"):
        sql = f"SELECT count(lexsem.synset_similarity(a, b, '{name}')) FROM pairs"
        ours, floor = beside_floor(sql)
        at_most(f"`{name}`", ours, "`hashtext` of both", floor, 2.5)
    faster("`jcn`", ours, "NLTK", nltk(lambda a, b: a.jcn_similarity(b, ic)))
    for name in ("lesk", "hso"):
        sql = f"SELECT count(lexsem.synset_similarity(a, b, '{name}')) FROM sample"
        figure(f"`{name}`", duration(database.time(sql, 3) / SAMPLE))


def joins(database: Database, nouns: list[str]) -> None:
    rows = ((i, random.choice(nouns)) for i in range(2_000_000))
    database.fill("products", "id integer, kind synset", rows)
    below = "SELECT count(*) FROM products WHERE kind <@ '{}'"
    database.run("CREATE INDEX ON products (kind)")
    by_cte = """WITH RECURSIVE down (node) AS (SELECT 'tool.n.01' COLLATE "C" UNION
        SELECT child FROM down JOIN edges ON parent = node)
        SELECT count(*) FROM products JOIN down ON kind = node::synset"""

    def scanning(top: str) -> float:
        database.run("SET enable_indexscan = off; SET enable_bitmapscan = off")
        seconds = database.time(below.format(top), 1)
        database.run("RESET enable_indexscan; RESET enable_bitmapscan")
        return seconds

    ours, cte = database.time_in_turns(below.format("tool.n.01"), by_cte, repeats=10, runs=20)
    job = "`kind <@ 'tool.n.01'`, 2 million rows"
    faster(job, ours, "a sequential scan", min(scanning("tool.n.01") for _ in range(5)), 20)
    faster(job, ours, "a recursive CTE", cte, 2)
    kinds = database.value("SELECT quote_literal(lexsem.descendants('tool.n.01'))")
    listed = f"SELECT count(*) FROM products WHERE kind = ANY ((SELECT {kinds})::synset[])"
    figure("the same with the synsets listed in the query", duration(database.time(listed, 200)))
    top = "entity.n.01"
    ours, scan = in_turns(
        lambda: database.time(below.format(top), 1), lambda: scanning(top), repeats=9
    )
    at_most("`kind <@ 'entity.n.01'`", ours, "a sequential scan", scan, 1.05)


def own_taxonomy(size: int, parent: str) -> float:
    """Seconds for the first distance and similarity in a taxonomy of numbered nodes."""
    database = Database.create("own_taxonomy")
    database.run(f"""INSERT INTO lexsem.relations
        SELECT 'n' || i, 'hypernym', 'n' || {parent} FROM generate_series(1, {size}) i""")
    database.settle("lexsem.relations")
    last = f"'n{size}'::synset"
    return database.time(
        f"SELECT {last} <-> 'n7', lexsem.synset_similarity({last}, 'n7', 'lin')", 1
    )


def run(_: Data) -> None:
    heading("The taxonomy")
    random.seed(1)
    database = Database.create("taxonomy")
    database.run("SELECT lexsem.load_wordnet()")
    nouns = database.column("SELECT synset::text FROM lexsem.synsets WHERE pos = 'n'")
    pairs = [(random.choice(nouns), random.choice(nouns)) for _ in range(PAIRS)]
    prepare(database, pairs)
    measures(database, pairs)
    joins(database, nouns)
    for shape, parent, size in (("tree of", "i / 4", 100_000), ("chain of", "i - 1", 10_000)):
        small, large = own_taxonomy(size, parent), own_taxonomy(10 * size, parent)
        at_most(f"first call, a {shape} {10 * size:,}", large, f"a {shape} {size:,}", small)
