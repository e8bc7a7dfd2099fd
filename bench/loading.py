"""Loading wordnets, and the first answers afterwards."""

import gzip
import lzma
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import Data, Database, at_most, connect_and_run, faster, figure, heading, in_turns

DISTANCE = "SELECT 'dog.n.01'::synset <-> 'cat.n.01'"


def in_new_python(setup: str, job: str) -> float:
    """Seconds that a job takes in a fresh process, its imports aside."""
    program = (
        f"{setup}\nimport time; t = time.perf_counter()\n{job}\nprint(time.perf_counter() - t)"
    )
    output = subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)
    return float(output.stdout)


def time_load(sql: str) -> float:
    return Database.create("loading").time(sql, 1)


def first_answers(nltk: str) -> None:
    database = Database("loading")
    database.run(DISTANCE)
    floor = connect_and_run("loading", "SELECT 1")
    first = connect_and_run("loading", DISTANCE)
    at_most("a new connection's first `<->`", first, "`SELECT 1`", floor, 3)

    fresh = Database("loading")
    fresh.run("SELECT 1")
    before = fresh.memory("RssAnon")
    fresh.run(DISTANCE)
    grown = (fresh.memory("RssAnon") - before) / 2**20
    figure("the private memory that it takes", f"{grown:.2f} MB", "under 2 MB", grown < 2)

    times = []
    for i in range(5):
        database.run("INSERT INTO lexsem.relations VALUES (%s, 'hypernym', 'dog.n.01')", f"new{i}")
        times.append(database.time(DISTANCE, 1))
    first = in_new_python(nltk, "w.synset('dog.n.01').shortest_path_distance(w.synset('cat.n.01'))")
    faster("the first `<->` after an edit", statistics.median(times), "NLTK's first", first, 10)


def load_lmf(archive: Path) -> None:
    """Both read an unpacked copy that says it is WN-LMF 1.1, the last that wn 0.9 accepts."""
    text = (lzma if archive.suffix == ".xz" else gzip).decompress(archive.read_bytes())
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        copy = Path(folder, "oewn.xml")
        copy.write_bytes(re.sub(rb"WN-LMF-1\.\d", b"WN-LMF-1.1", text, count=1))
        setup = f"import wn; wn.config.data_directory = {folder!r}"
        theirs = in_new_python(setup, f"wn.add({str(copy)!r}, progress_handler=None)")
        ours = min(time_load(f"SELECT lexsem.load_lmf('{copy}')") for _ in range(3))
        faster("`load_lmf`, Open English Wordnet", ours, "`wn.add`", theirs, 2)
        theirs = in_new_python(setup, f"wn.export(wn.lexicons(), {str(copy)!r}, version='1.1')")
    ours = Database("loading").time("SELECT lexsem.export_lmf(lexicon) FROM lexsem.lexicons", 2)
    faster("`export_lmf`, Open English Wordnet", ours, "`wn.export`", theirs, 2)


def run(data: Data) -> None:
    heading("Loading and first calls")
    nltk = "from nltk.corpus import wordnet as w"
    ours, theirs = in_turns(
        lambda: time_load("SELECT lexsem.load_wordnet()"),
        lambda: in_new_python(nltk, "list(w.all_synsets())"),
        repeats=3,
    )
    faster("`load_wordnet`", ours, "NLTK reading all synsets", theirs, 2)
    first_answers(nltk)

    if data.oewn:
        load_lmf(data.oewn)
