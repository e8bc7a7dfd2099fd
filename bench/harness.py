"""Timing, and the table that sets each figure beside its peer and its target."""

import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import psycopg

Row = tuple[Any, ...]


@dataclass(frozen=True)
class Data:
    """Where the outside data lies."""

    corpora: Path
    gensim: Path
    oewn: Path | None
    wsd: Path | None
    treebanks: Path | None


class Database:
    """A connection that runs on one core, without JIT."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.connection = psycopg.connect(
            dbname=name,
            autocommit=True,
            prepare_threshold=None,
            options="-c jit=off -c max_parallel_workers_per_gather=0"
            " -c max_parallel_maintenance_workers=0",
        )

    @classmethod
    def create(cls, name: str) -> "Database":
        server = cls("postgres")
        server.run(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
        server.run(f"CREATE DATABASE {name}")
        database = cls(name)
        database.run("CREATE EXTENSION lexsem; CREATE EXTENSION vector")
        return database

    def run(self, sql: str, *parameters: object) -> list[Row]:
        cursor = self.connection.execute(sql.encode(), parameters or None)
        return cursor.fetchall() if cursor.description else []

    def value(self, sql: str, *parameters: object) -> Any:
        return self.run(sql, *parameters)[0][0]

    def column(self, sql: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.run(sql, *parameters)]

    def time(self, sql: str, repeats: int = 5) -> float:
        return best_of(lambda: self.run(sql), repeats)

    def time_in_turns(self, *queries: str, repeats: int, runs: int = 1) -> list[float]:
        return in_turns(*(partial(self.time, sql, runs) for sql in queries), repeats=repeats)

    def time_beside(self, sql: str, peer: Callable[[], object], repeats: int = 3) -> list[float]:
        return in_turns(partial(self.time, sql, 1), partial(best_of, peer, 1), repeats=repeats)

    def time_each(self, sql: str, values: Sequence[object], repeats: int = 3) -> float:
        """Seconds for each run of a query that has one parameter."""
        return best_of(lambda: [self.run(sql, value) for value in values], repeats) / len(values)

    def fill(self, table: str, columns: str, rows: Iterable[Sequence[object]]) -> None:
        self.run(f"CREATE TABLE {table} ({columns})")
        with self.connection.cursor().copy(f"COPY {table} FROM STDIN".encode()) as copy:
            for row in rows:
                copy.write_row(row)
        self.settle(table)

    def settle(self, table: str) -> None:
        self.run(f"VACUUM (FREEZE, ANALYZE) {table}")

    def memory(self, field: str) -> int:
        """Bytes of a field in the backend's /proc status, such as RssAnon."""
        status = Path(f"/proc/{self.connection.info.backend_pid}/status").read_text()
        return 1024 * int(status.split(f"{field}:")[1].split()[0])


def best_of(job: Callable[[], object], repeats: int = 5) -> float:
    """The least of several times, in seconds."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def connect_and_run(database: str, sql: str) -> float:
    """The median time of opening a connection and running a query in it."""
    return statistics.median(best_of(lambda: Database(database).run(sql), 1) for _ in range(100))


def in_turns(*jobs: Callable[[], float], repeats: int) -> list[float]:
    """The least time of each job, which times itself.  Taking turns, they meet the same noise."""
    rounds = [[job() for job in jobs] for _ in range(repeats)]
    return [min(times) for times in zip(*rounds, strict=True)]


def duration(seconds: float) -> str:
    if seconds >= 999.5:
        return f"{seconds:,.0f} s"
    seconds = float(f"{seconds:.3g}")  # rounding may reach the next unit
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def heading(title: str) -> None:
    print(f"\n### {title}\n\n| job | lexsem | beside | its figure | result | target |")
    print("|---|---|---|---|---|---|", flush=True)


def report(cells: Sequence[str], target: str = "", met: bool = True) -> None:
    print(f"| {' | '.join(cells)} | {target}{'' if met else ', **missed**'} |", flush=True)


def faster(job: str, ours: float, peer: str, theirs: float, target: float | None = None) -> None:
    ratio = theirs / ours
    cells = [job, duration(ours), peer, duration(theirs), f"{ratio:,.1f} times as fast"]
    report(cells, f"{target:g}" if target else "", ratio >= (target or 0))


def at_most(job: str, ours: float, floor: str, theirs: float, target: float | None = None) -> None:
    ratio = ours / theirs
    cells = [job, duration(ours), floor, duration(theirs), f"{ratio:.2f} times as long"]
    report(cells, f"at most {target:g}" if target else "", ratio <= (target or ratio))


def figure(job: str, ours: str, target: str = "", met: bool = True) -> None:
    report([job, ours, "", "", ""], target, met)
