"""What an edit costs its readers, and what a tenant costs the server.

Times are set beside a unit, which is a new connection's SELECT 1.  "The five calls" are those of
CALLS, one after another.
"""

import os
import re
import statistics
import subprocess
import tempfile
import time
from functools import partial

from harness import (
    Data,
    Database,
    at_most,
    best_of,
    connect_and_run,
    duration,
    figure,
    heading,
    in_turns,
)

LOAD = "SELECT lexsem.load_wordnet()"
ADDED_ROWS = 1000
REPEATS = 5
READING_SECONDS = 10
EDITS_PER_SECOND = 10
STEPS = 1000
TENANTS = 1000
TENANT_WORDS = 100
KEPT_TENANTS = 20  # a connection keeps the images of at least this many
WARM_CALLS = 20_000

# When every edit compiled the whole lexicon again, a step of an insert and <@ took 78 ms, and the
# five calls took 900 units.  The targets are a fiftieth and a half of those.
STEP_TARGET = 0.078 / 50
COMPILE_TARGET = 900 / 2

UNIT = "a new connection's `SELECT 1`"
CALLS = [
    "SELECT 'dog.n.01'::synset <-> 'cat.n.01'",
    "SELECT 'bank' ~> 'The bank refused him a mortgage loan'",
    "SELECT lexsem.expand_query('small dog', 'english')",
    "SELECT lexsem.concepts('A small dog chased the cat along the river bank')",
    "SELECT * FROM lexsem.disambiguate('A small dog chased the cat along the river bank')",
]

# The same functions, on the rows of the table "inputs".
WARM = {
    "`<->`": "a <-> b",
    "`~>`": "word ~> body",
    "`expand_query`": "lexsem.expand_query(word, 'english')",
    "`concepts`": "lexsem.concepts(body)",
    "`disambiguate`": "(SELECT count(*) FROM lexsem.disambiguate(body))",
}

# For each kind of row, statements that insert, change and delete one.
EDITS = {
    "a sense": (
        "INSERT INTO lexsem.senses (lemma, synset, lexicon) VALUES ('glorp', 'dog.n.01', '{}')",
        "UPDATE lexsem.senses SET synset = 'cat.n.01' WHERE lemma = 'glorp'",
        "DELETE FROM lexsem.senses WHERE lemma = 'glorp'",
    ),
    "a synset": (
        "INSERT INTO lexsem.synsets VALUES ('glorp', '{}', 'n', 'a dog that guards a bank')",
        "UPDATE lexsem.synsets SET definition = 'a cat that fishes' WHERE synset = 'glorp'",
        "DELETE FROM lexsem.synsets WHERE synset = 'glorp'",
    ),
    "a relation": (
        "INSERT INTO lexsem.relations VALUES ('glorp', 'hypernym', 'dog.n.01', '{}')",
        "UPDATE lexsem.relations SET target = 'cat.n.01' WHERE source = 'glorp'",
        "DELETE FROM lexsem.relations WHERE source = 'glorp'",
    ),
}

IMAGE_FILES = """SELECT name, (pg_stat_file(folder || name, true)).size
    FROM (VALUES ('base/pgsql_tmp/pgsql_tmp_lexsem/')) f (folder), pg_ls_dir(folder) name"""


def copy_of(template: str) -> Database:
    """A database that has the template's rows but no images, as after a restart."""
    server = Database("postgres")
    server.run("DROP DATABASE IF EXISTS edits WITH (FORCE)")
    server.run(f"CREATE DATABASE edits TEMPLATE {template}")
    return Database("edits")


def five_calls(database: Database) -> float:
    return best_of(lambda: [database.run(call) for call in CALLS], 1)


def use(database: Database, lexicon: str) -> None:
    database.run("SELECT set_config('lexsem.lexicon', %s, false)", lexicon)


def add_words(database: Database, lexicon: str, count: int) -> None:
    """Adds synsets that each have a word, a definition and a hypernym among the loaded nouns."""
    database.run(
        """WITH new AS (
            SELECT l || ':' || i AS name, l, noun, definition,
                   translate(left(md5(l || i), 9), '0123456789', 'ghiklmnopr') AS word
            FROM (VALUES (%s)) v (l), generate_series(1, %s) i, LATERAL (
                SELECT synset AS noun, definition FROM nouns
                WHERE n = 1 + abs(hashtext(l || i) %% (SELECT max(n) FROM nouns))) p),
        synsets AS (INSERT INTO lexsem.synsets SELECT name, l, 'n', definition FROM new),
        senses AS (INSERT INTO lexsem.senses SELECT word, name, l FROM new)
        INSERT INTO lexsem.relations SELECT name, 'hypernym', noun, l FROM new""",
        lexicon,
        count,
    )


def prepare() -> None:
    """Makes the templates "untrained" and "trained"."""
    database = Database.create("untrained")
    database.run(f"""{LOAD};
        INSERT INTO lexsem.lexicons (lexicon, extends) VALUES ('jargon', 'default');
        CREATE TABLE nouns AS
            SELECT row_number() OVER (ORDER BY md5(synset::text)) AS n, synset, definition
            FROM lexsem.synsets WHERE pos = 'n';
        CREATE INDEX ON nouns (n)""")
    database.settle("")
    database.connection.close()

    server = Database("postgres")
    server.run("DROP DATABASE IF EXISTS trained WITH (FORCE)")
    server.run("CREATE DATABASE trained TEMPLATE untrained")
    database = Database("trained")
    database.run("SELECT lexsem.train_lexicon()")
    database.connection.close()


def after_edits(template: str, lexicon: str, unit: float) -> None:
    """Each figure is that of the slowest of inserting, changing and deleting."""
    writer = copy_of(template)
    reader = Database(writer.name)
    add_words(writer, lexicon, ADDED_ROWS)
    use(reader, lexicon)
    five_calls(reader)

    def after(statement: str) -> float:
        writer.run(statement.format(lexicon))
        return five_calls(reader)

    place = "`default`" if lexicon == "default" else "an extending lexicon"
    for kind, statements in EDITS.items():
        rounds = [[after(statement) for statement in statements] for _ in range(REPEATS)]
        slowest = max(statistics.median(times) for times in zip(*rounds, strict=True))
        job = f"the five calls after editing {kind} in {place}, {template}"
        at_most(job, slowest, UNIT, unit, 10)


def reading_rate(writer: Database, edits_per_second: int) -> float:
    """How many times a second three readers together make the five calls."""
    with tempfile.NamedTemporaryFile("w", suffix=".sql") as script:
        script.write("".join(f"{call};\n" for call in CALLS))
        script.flush()
        command = ["pgbench", "-n", "-c3", f"-T{READING_SECONDS}", "-f", script.name, writer.name]
        environment = os.environ | {"PGOPTIONS": "-c jit=off"}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as run:
            start = time.perf_counter()
            for i in range(edits_per_second * READING_SECONDS):
                time.sleep(max(0, start + i / edits_per_second - time.perf_counter()))
                writer.run("INSERT INTO lexsem.senses SELECT %s, 'dog.n.01'", f"synonym{i}")
            rate = re.search(r"^tps = ([\d.]+)", run.communicate()[0], re.MULTILINE)
    if run.returncode != 0 or rate is None:
        raise RuntimeError("pgbench failed")
    return float(rate[1])


def busy_readers() -> None:
    writer = copy_of("untrained")
    five_calls(writer)
    calm, disturbed = reading_rate(writer, 0), reading_rate(writer, EDITS_PER_SECOND)
    job = f"three readers' five calls, while {EDITS_PER_SECOND} synonyms are added a second"
    at_most(job, 1 / disturbed, "undisturbed", 1 / calm, 2)


def one_transaction() -> None:
    database = copy_of("untrained")
    five_calls(database)
    seconds = database.time(
        f"""DO $$ BEGIN FOR i IN 1..{STEPS} LOOP
            INSERT INTO lexsem.relations VALUES ('step' || i, 'hypernym', 'dog.n.01');
            ASSERT ('step' || i)::synset <@ 'animal.n.01';
        END LOOP; END $$""",
        1,
    )
    target = STEPS * STEP_TARGET
    job = f"{STEPS:,} steps of an insert and `<@`, in one transaction"
    figure(job, duration(seconds), f"at most {duration(target)}", seconds <= target)


def tenants(unit: float) -> None:
    database = copy_of("untrained")
    names = [f"tenant{i}" for i in range(TENANTS)]
    for name in names:
        database.run(
            "INSERT INTO lexsem.lexicons (lexicon, extends, isolated) VALUES (%s, 'default', true)",
            name,
        )
        add_words(database, name, TENANT_WORDS)
    database.settle("")
    five_calls(database)
    shared = set(database.column(IMAGE_FILES))

    reader = Database(database.name)
    five_calls(reader)
    memory = reader.memory("RssAnon")
    times, growth = [], []
    for name in names:
        use(reader, name)
        times.append(five_calls(reader))
        growth.append((reader.memory("RssAnon") - memory) / 2**20)
    files = sum(size or 0 for name, size in database.run(IMAGE_FILES) if name not in shared)
    each = files / 2**20 / TENANTS + growth[KEPT_TENANTS - 1] / KEPT_TENANTS

    job = f"each of {TENANTS:,} tenants with {TENANT_WORDS} words"
    at_most(f"{job}: its first five calls", statistics.median(times), UNIT, unit, 10)
    figure(f"{job}: its images", f"{each:.2f} MB", "under 1 MB", each < 1)
    figure("the private memory of a connection that has served them all", f"{growth[-1]:.1f} MB")


def full_compile(unit: float) -> None:
    seconds = min(five_calls(copy_of("untrained")) for _ in range(3))
    at_most("the five calls, compiling all of WordNet", seconds, UNIT, unit, COMPILE_TARGET)


def warm_calls() -> None:
    edited = copy_of("untrained")
    add_words(edited, "default", ADDED_ROWS)
    unedited = Database("untrained")
    for database in (edited, unedited):
        database.run(f"""CREATE TEMP TABLE inputs AS
            SELECT x.synset AS a, y.synset AS b, split_part(x.synset::text, '.', 1) AS word,
                   y.definition AS body
            FROM nouns x JOIN nouns y ON y.n = x.n + 1 WHERE x.n <= {WARM_CALLS}""")
    count = edited.value("SELECT count(*) FROM inputs")
    for name, expression in WARM.items():
        sql = f"SELECT count({expression}) FROM inputs"
        ours, floor = in_turns(
            partial(edited.time, sql, 1), partial(unedited.time, sql, 1), repeats=REPEATS + 1
        )
        job = f"{name}, warm, with {ADDED_ROWS:,} added words"
        at_most(job, ours / count, "with none", floor / count, 1.1)
    unedited.connection.close()


def run(_: Data) -> None:
    heading("Edits and tenants")
    prepare()
    copy_of("untrained").connection.close()
    unit = connect_and_run("edits", "SELECT 1")
    for template in ("untrained", "trained"):
        for lexicon in ("default", "jargon"):
            after_edits(template, lexicon, unit)
    busy_readers()
    one_transaction()
    tenants(unit)
    full_compile(unit)
    warm_calls()
