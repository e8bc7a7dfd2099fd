"""The corpus that spaces and large vectors are made from."""

import re
from collections.abc import Iterator
from functools import cache

from harness import Data, Database

# What ends a paragraph in each; a file that has no such break is one paragraph.
BLANK_LINE = r"\n\s*\n"
SOURCES = {
    "gutenberg": BLANK_LINE,
    "abc": BLANK_LINE,
    "webtext": r"\n",
    "state_union": r"\n",
    "inaugural": BLANK_LINE,
    "reuters": r"\n(?= {4,})",
    "movie_reviews": BLANK_LINE,
}


def read_paragraphs(data: Data) -> Iterator[str]:
    for name, separator in SOURCES.items():
        for path in sorted((data.corpora / name).rglob("*")):
            if path.is_file() and path.name not in ("README", "cats.txt", "stopwords"):
                text = path.read_text(encoding="latin-1").replace("\0", " ")
                yield from (part for part in re.split(separator, text) if part.strip())


@cache
def paragraphs(data: Data) -> list[str]:
    return list(read_paragraphs(data))


def with_corpus(name: str, data: Data) -> Database:
    """A new database with the table texts (id, body)."""
    database = Database.create(name)
    database.fill("texts", "id integer, body text", enumerate(paragraphs(data)))
    return database


def with_word_vectors(name: str, data: Data) -> Database:
    """Also the space "all", which keeps stop words, and its PPMI vectors in both types."""
    database = with_corpus(name, data)
    database.run(
        "SELECT lexsem.create_space('all', 'window', 5, false, 'ppmi', stopwords => false)"
    )
    database.run("SELECT lexsem.add_corpus('all', 'SELECT body FROM texts')")
    database.run("""
        CREATE TABLE ours AS
            SELECT word, lexsem.vector('all', word) AS v FROM lexsem.words WHERE count >= 5;
        CREATE TABLE theirs AS
            SELECT word,
                   lexsem.to_pgvector(lexsem.top(v, 16000), 1000000000)::sparsevec(1000000000) AS v
            FROM ours""")
    database.settle("ours, theirs")
    return database


def query_words(database: Database, count: int) -> list[str]:
    """Drawn evenly from the words that have vectors."""
    return database.column("SELECT word FROM ours ORDER BY md5(word) LIMIT %s", count)


def nearest(table: str) -> str:
    query = f"(SELECT v FROM {table}_queries WHERE word = %s)"
    return f"SELECT word FROM {table} ORDER BY v <=> {query} LIMIT 10"


def set_queries(database: Database, words: list[str]) -> None:
    """Puts the vectors that nearest() asks for where they are quickly found."""
    for table in ("ours", "theirs"):
        database.run(f"DROP TABLE IF EXISTS {table}_queries")
        database.run(f"CREATE TABLE {table}_queries (LIKE {table})")
        database.run(
            f"INSERT INTO {table}_queries SELECT * FROM {table} WHERE word = ANY(%s)", words
        )
        database.run(f"CREATE INDEX ON {table}_queries (word)")
        database.settle(f"{table}_queries")
