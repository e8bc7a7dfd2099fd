"""Counting, neighbours, reduction and topics, beside numpy, scipy and scikit-learn."""

import re
import statistics
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count
from typing import Any

import numpy as np
from scipy import sparse, stats
from sklearn.decomposition import LatentDirichletAllocation
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from corpus import nearest, paragraphs, query_words, set_queries, with_word_vectors
from harness import (
    Data,
    Database,
    at_most,
    best_of,
    connect_and_run,
    faster,
    figure,
    heading,
    in_turns,
    report,
)

WINDOW = 5
UNIT = "a new connection's `SELECT 1`"
THREE_CALLS = [
    "SELECT lexsem.vectorize('live', 'A small dog chased the cat')",
    "SELECT lexsem.vector('live', 'dog')",
    "SELECT lexsem.pmi('live', 'dog', 'small')",
]
WARM_CALLS = {
    "`vectorize`": "lexsem.vectorize('{}', body)",
    "`vector`": "lexsem.vector('{}', word)",
    "`pmi`": "lexsem.pmi('{}', word, 'small')",
}


def count_with_numpy(texts: list[str]) -> Any:
    """Window counts of all words; a gap of zeros keeps texts apart."""
    numbers: defaultdict[str, int] = defaultdict(count(1).__next__)
    find_words = re.compile(r"\w+(?:'\w+)*").findall
    tokens: list[int] = []
    for text in texts:
        tokens += map(numbers.__getitem__, find_words(text.lower()))
        tokens += [0] * WINDOW
    ids = np.array(tokens, dtype=np.int32)
    shape = (len(numbers) + 1,) * 2
    total = sparse.csr_matrix(shape, dtype=np.int32)
    for distance in range(1, WINDOW + 1):
        left, right = ids[:-distance], ids[distance:]
        kept = (left > 0) & (right > 0)
        ones = np.ones(int(kept.sum()), dtype=np.int32)
        total += sparse.csr_matrix((ones, (left[kept], right[kept])), shape=shape)
    return total + total.T


def matrix_of(database: Database, sql: str) -> Any:
    """The query's vectors as rows, without the columns that none of them has."""
    entry = np.dtype([("key", ">i4"), ("value", ">f4")])
    packed = database.column(f"SELECT lexsem._lexvec_send(v) FROM ({sql}) q (v)")
    rows = [np.frombuffer(vector, entry, offset=5) for vector in packed]
    entries = np.concatenate(rows)
    columns = np.unique(entries["key"], return_inverse=True)[1]
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_matrix((entries["value"].astype(np.float32), columns, starts))


def time_adding(database: Database, space: str, query: str, repeats: int = 3) -> float:
    """Seconds to count into a new space, the last of which is kept."""
    times = []
    for _ in range(repeats):
        database.run("SELECT lexsem.drop_space(space) FROM lexsem.spaces WHERE space = %s", space)
        database.run("VACUUM")
        database.run("SELECT lexsem.create_space(%s, 'window', 5, stopwords => false)", space)
        times.append(database.time(f"SELECT lexsem.add_corpus('{space}', $${query}$$)", 1))
    return min(times)


def counting(database: Database, texts: list[str]) -> None:
    words = database.value("SELECT sum(count)::bigint FROM lexsem.words")
    job = f"`add_corpus`, {words / 1e6:.1f} million words"
    theirs = best_of(lambda: count_with_numpy(texts), 2)
    with_ids = time_adding(database, "timed", "SELECT id, body FROM texts")
    whole = time_adding(database, "timed", "SELECT body FROM texts")
    faster(job, whole, "numpy and scipy, in memory", theirs, 2)
    faster("the same with ids", with_ids, "numpy and scipy, in memory", theirs)

    database.run("CREATE TABLE daily AS SELECT id % 100 AS day, body FROM texts WHERE id % 100 < 3")
    add = "SELECT lexsem.add_corpus('timed', 'SELECT body FROM daily WHERE day = {}')"
    more = sorted(database.time(add.format(day), 1) for day in range(3))[1]
    at_most("adding 1% more", more, "counting it all", whole, 0.1)

    # Each copy marks its longer words, so that the vocabulary grows too.
    database.run(r"""CREATE TABLE tenfold AS
        SELECT regexp_replace(body, '([a-z]{9,})', '\1' || copy, 'g') AS body
        FROM generate_series(0, 9) copy, texts ORDER BY copy""")
    fresh = Database(database.name)
    with ThreadPoolExecutor(1) as pool:
        job_done = pool.submit(time_adding, fresh, "tenfold", "SELECT body FROM tenfold", 1)
        peak = 0
        while not wait([job_done], timeout=0.02).done:
            peak = max(peak, fresh.memory("RssAnon"))
    at_most("ten times the corpus", job_done.result(), "the corpus", whole)
    figure("its peak memory, with `maintenance_work_mem` at 64 MB", f"{peak >> 20} MB")
    database.run("SELECT lexsem.drop_space('tenfold'), lexsem.drop_space('timed')")


def neighbours(database: Database, matrix: Any) -> None:
    words = query_words(database, 300)
    rows = {word: row for row, word in enumerate(database.column("SELECT word FROM ours"))}
    unit = normalize(matrix)
    transposed = unit.T.tocsr()

    def with_scipy(word: str) -> object:
        return np.argpartition((unit[rows[word]] @ transposed).toarray()[0], -11)[-11:]

    set_queries(database, words)
    ours, theirs, scan = in_turns(
        lambda: database.time_each("SELECT * FROM lexsem.most_similar('all', %s)", words, 1),
        lambda: best_of(lambda: [with_scipy(word) for word in words], 1) / len(words),
        lambda: database.time_each(nearest("theirs"), words[:10], 1),
        repeats=7,
    )
    faster("`most_similar`, top 10", ours, "scipy's sparse product", theirs, 3)
    faster("`most_similar`, top 10", ours, "pgvector's scan", scan, 100)


def reduction(database: Database, matrix: Any) -> None:
    result = []
    theirs = best_of(
        lambda: result.append(randomized_svd(matrix, 300, n_iter=4, random_state=0)), 1
    )
    ours = database.time("SELECT lexsem.reduce('all', 300)", 2)
    faster("`reduce` to 300", ours, "scikit-learn's randomized SVD", theirs, 2)
    values = np.array(
        database.value("SELECT singular_values FROM lexsem.spaces WHERE space = 'all'")
    )
    gap = float(np.abs(values / result[0][1] - 1).max())
    figure("its singular values' greatest gap to those", f"{gap:.2%}", "1%", gap <= 0.01)

    unit = normalize(result[0][0])
    words = query_words(database, 300)
    ours = database.time_each("SELECT * FROM lexsem.most_similar('all', %s)", words)
    theirs = best_of(lambda: [np.argpartition(unit @ unit[i], -11) for i in range(100)], 3) / 100
    faster("`most_similar` after `reduce`", ours, "numpy's dense product", theirs)


def quality(database: Database, data: Data) -> None:
    lines = (data.gensim / "wordsim353.tsv").read_text().splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    database.fill("wordsim", "a text, b text, judged float8", rows)
    database.run(
        "SELECT lexsem.create_space('s'), lexsem.add_corpus('s', 'SELECT body FROM texts')"
    )
    database.run("SELECT lexsem.reduce('s', 300)")
    for job, cosine, target in (
        ("default settings", "lexsem.cosine(lexsem.vector('s', a), lexsem.vector('s', b))", 0.45),
        (
            "reduced",
            "1 - (lexsem.embedding('s', a)::vector <=> lexsem.embedding('s', b)::vector)",
            0.5,
        ),
    ):
        pairs = [
            p for p in database.run(f"SELECT {cosine}, judged FROM wordsim") if p[0] is not None
        ]
        spearman = stats.spearmanr(pairs).statistic
        cells = [f"WordSim-353, {job}", f"{spearman:.3f}", "", "", f"Spearman, {len(pairs)} pairs"]
        report(cells, str(target), spearman >= target)


def topics(database: Database) -> None:
    database.run("SELECT lexsem.create_space('d', 'document', weighting => 'count')")
    database.run("SELECT lexsem.add_corpus('d', 'SELECT body FROM texts WHERE id % 10 = 0')")
    words = "SELECT lexsem.vector('d', word) FROM lexsem.words WHERE space = 'd' AND count >= 5"
    counts = matrix_of(database, words).T.tocsr()
    theirs = best_of(lambda: LatentDirichletAllocation(20, random_state=0).fit(counts), 1)
    ours = database.time("SELECT lexsem.fit_topics('d', 20)", 1)
    faster("`fit_topics`, 20, on a tenth of the corpus", ours, "scikit-learn's defaults", theirs)


def calls_after(database: Database, function: str, ids: Iterable[int]) -> float:
    """The median time of THREE_CALLS, after each of these texts is added or removed."""
    times = []
    for text in ids:
        query = f"SELECT id, body FROM glosses WHERE id = {text}"
        database.run(f"SELECT lexsem.{function}('live', %s)", query)
        times.append(sum(database.time(sql, 1) for sql in THREE_CALLS))
    return statistics.median(times)


def small_changes(database: Database) -> None:
    unit = connect_and_run(database.name, "SELECT 1")
    job = "`vectorize`, `vector` and `pmi` after one new gloss"
    database.run("SELECT lexsem.create_space('live')")
    database.run("SELECT lexsem.add_corpus('live', 'SELECT id, body FROM glosses WHERE id > 1100')")
    at_most(job, calls_after(database, "add_corpus", range(1, 10)), UNIT, unit, 10)

    database.run("""SELECT lexsem.add_corpus('live', format('VALUES (%s, %L)', id, body))
        FROM glosses WHERE id BETWEEN 10 AND 1000""")
    after = calls_after(database, "add_corpus", range(1001, 1010))
    at_most("the same after 1,000 such glosses", after, UNIT, unit, 10)

    database.run("""
        SELECT lexsem.create_space('at_once');
        SELECT lexsem.add_corpus('at_once', 'TABLE glosses EXCEPT
            SELECT * FROM glosses WHERE id BETWEEN 1010 AND 1100');
        CREATE TABLE inputs AS SELECT word, body FROM glosses JOIN (
            SELECT word, row_number() OVER () AS id FROM lexsem._frequent_words('live')
        ) words USING (id)""")
    for name, call in WARM_CALLS.items():
        queries = [f"SELECT count({call.format(s)}) FROM inputs" for s in ("live", "at_once")]
        live, at_once = database.time_in_turns(*queries, repeats=7)
        at_most(f"warm {name} then", live, "the same texts counted at once", at_once)

    has_own_word = """SELECT id FROM glosses WHERE id > 1100 AND {} EXISTS (
        SELECT FROM lexsem.vocabulary WHERE space = 'live' AND documents = 1
        AND word = ANY (regexp_split_to_array(lower(body), '[^a-z]+'))) ORDER BY id LIMIT 9"""
    for job, ids in (
        ("after removing one of those", list(range(1, 10))),
        ("after removing an older gloss", database.column(has_own_word.format("NOT"))),
        ("if no other gloss has one of its words", database.column(has_own_word.format(""))),
    ):
        at_most(
            f"the three calls {job}", calls_after(database, "remove_corpus", ids), UNIT, unit, 10
        )


def row_trigger(database: Database) -> None:
    database.run("""
        CREATE TABLE posts (LIKE glosses);
        CREATE FUNCTION count_post() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
            PERFORM lexsem.add_corpus('posts', format('VALUES (%s, %L)', NEW.id, NEW.body));
            RETURN NULL;
        END $$;
        CREATE TRIGGER count_post AFTER INSERT ON posts
            FOR EACH ROW EXECUTE FUNCTION count_post()""")
    times = []
    for rows in (4000, 40000):
        database.run("SELECT lexsem.create_space('posts')")
        times.append(database.time(f"INSERT INTO posts TABLE glosses LIMIT {rows}", 1))
        database.run("SELECT lexsem.drop_space('posts')")
        database.run("VACUUM")
    at_most("`add_corpus` from a row trigger, 40,000 rows", times[1], "4,000 rows", times[0], 12)


def live_space() -> None:
    """Small changes to a space of WordNet's glosses."""
    database = Database.create("live_space")
    database.run("SELECT lexsem.load_wordnet()")
    database.run("""
        CREATE TABLE glosses AS
            SELECT row_number() OVER (ORDER BY md5(synset::text)) AS id, definition AS body
            FROM lexsem.synsets;
        CREATE INDEX ON glosses (id)""")
    database.settle("glosses")
    small_changes(database)
    row_trigger(database)


def run(data: Data) -> None:
    heading("Word spaces")
    database = with_word_vectors("spaces", data)
    counting(database, paragraphs(data))
    matrix = matrix_of(database, "SELECT v FROM ours")
    neighbours(database, matrix)
    reduction(database, matrix)
    quality(database, data)
    topics(database)
    live_space()
