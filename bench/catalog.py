"""Times every function and operator, and sets the declared COST and ROWS beside the measured."""

import math
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial

from catalog_calls import CALLS, JOBS, TRIGGER, TRIGGER_JOB, Beside
from catalog_inputs import COLUMNS, SIZES, Input, make_inputs
from harness import Data, Database, Row, best_of, duration, in_turns

HEADINGS = ["first", *SIZES, "constant", "PL/pgSQL"]
JOB_SIZES = dict(zip(SIZES, (40, 400, 4000), strict=True))
COLUMN = re.compile(rf"\b({'|'.join(COLUMNS)})\b")

# A timing takes more rows until it lasts this long.
LEAST_SECONDS = 0.01

# The planner's cpu_tuple_cost over its cpu_operator_cost.
COST_OF_A_ROW = 4

MEMBERS = """
    SELECT objid, pg_describe_object(classid, objid, 0) FROM pg_depend
    LEFT JOIN pg_proc p ON (p.tableoid, p.oid) = (classid, objid)
    LEFT JOIN pg_operator o ON (o.tableoid, o.oid) = (classid, objid)
    WHERE refobjid = (SELECT oid FROM pg_extension WHERE extname = 'lexsem') AND deptype = 'e'
      AND (proname !~ '^_' OR oprnamespace <> 'lexsem'::regnamespace)"""
USED = """
    SELECT refobjid, p.oid, prokind = 'a', proretset, procost, prorows, prosrc
    FROM pg_depend JOIN pg_rewrite r ON (r.tableoid, r.oid) = (classid, objid)
    LEFT JOIN pg_operator o ON o.oid = refobjid
    JOIN pg_proc p ON p.oid = coalesce(oprcode, refobjid)
    WHERE ev_class = 'probe'::regclass"""


@dataclass
class Result:
    call: str
    beside: Beside
    times: dict[str, float] = field(default_factory=dict)
    theirs: float = 0
    symbol: str = ""
    estimates: tuple[str, str] = ("", "")

    @property
    def gap(self) -> float:
        return self.times["usual"] / self.theirs

    def cells(self) -> list[str]:
        times = [duration(self.times[key]) if key in self.times else "" for key in HEADINGS]
        missed = ", **missed**" if self.beside.is_peer and self.gap > 0.5 else ""
        beside = f"{'' if self.beside.is_peer else 'floor: '}{self.beside.name}"
        gap = f"{self.gap:,.0f}" if self.gap >= 10 else f"{self.gap:.2g}"
        return [f"`{self.call}`", *times, beside, gap + missed, *self.estimates]


def connect() -> Database:
    database = Database("catalog")
    database.run("SET search_path = public, lexsem; SET default_text_search_config = english")
    return database


def objects_used(database: Database, call: str) -> list[Row]:
    with database.connection.transaction(force_rollback=True):
        database.run(f"CREATE VIEW probe AS SELECT FROM (SELECT {call} FROM usual) q")
        return database.run(USED)


def check_coverage(database: Database, calls: list[str]) -> None:
    used = {oid for call in calls for row in objects_used(database, call) for oid in row[:2]}
    members = database.run(MEMBERS)
    if missing := [name for oid, name in members if oid not in used and TRIGGER not in name]:
        raise AssertionError(f"catalog_calls.py leaves out {', '.join(missing)}")


@cache
def narrow_table(database: Database, size: str, columns: str) -> str:
    """A table of just these columns, so that a scan does not pay for the others."""
    table = f"{size}_{columns.replace(', ', '_')}"
    database.run(f"CREATE TABLE {table} AS SELECT {columns} FROM {size}")
    database.settle(table)
    return table


def source(database: Database, size: str, call: str) -> str:
    return narrow_table(database, size, ", ".join(sorted(set(COLUMN.findall(call)))) or "id")


def per_row(job: Callable[[int], float], most: int) -> tuple[float, int]:
    """The seconds for each row, of a job that times itself on some rows; and how many it took."""
    job(1)
    rows = 3
    while (seconds := job(rows)) < LEAST_SECONDS and rows < most:
        rows = min(most, rows * 5)
    return min(seconds, job(rows), job(rows)) / rows, rows


def execute(database: Database, call: str, table: str, rows: int) -> tuple[float, float]:
    """The executor's seconds, and the rows that it gave."""
    query = f"SELECT {call} FROM (SELECT * FROM {table} LIMIT {rows}) q"
    report = database.value(f"EXPLAIN (ANALYZE, TIMING OFF, BUFFERS OFF, FORMAT JSON) {query}")[0]
    return report["Execution Time"] / 1000, report["Plan"]["Actual Rows"]


def in_query(database: Database, call: str, size: str = "usual") -> tuple[float, int]:
    table = source(database, size, call)
    return per_row(lambda rows: execute(database, call, table, rows)[0], SIZES[size][0])


def in_plpgsql(database: Database, call: str, is_scalar: bool) -> float:
    table, inner = source(database, "usual", call), COLUMN.sub(r"r.\1", call)
    step = f"result := ({inner}) IS NULL" if is_scalar else f"PERFORM {inner}"

    def loop(rows: int) -> float:
        body = f"FOR r IN SELECT * FROM {table} LIMIT {rows} LOOP {step}; END LOOP;"
        return database.time(f"DO $$DECLARE r record; result boolean; BEGIN {body} END$$", 1)

    return per_row(loop, SIZES["usual"][0])[0]


def with_constant(database: Database, call: str) -> str:
    """The call with its last column replaced by a value of that column."""
    name = COLUMN.findall(call)[-1]
    value = database.value(f"SELECT quote_literal({name}) FROM usual LIMIT 1")
    return f"{value}::{COLUMNS[name]}".join(call.rsplit(name, 1))


def beside_per_row(database: Database, beside: Beside, inputs: list[Input]) -> float:
    job = beside.job
    if isinstance(job, str):
        return in_query(database, job)[0]
    return per_row(lambda n: best_of(lambda: [*map(job, inputs[:n])], 1), 2000)[0]


def estimate(declared: float, measured: float) -> str:
    """The declared figure, and a round one after an arrow if it is off by three times or more."""
    measured = max(measured, 1)
    if 1 / 3 < declared / measured < 3:
        return f"{declared:.0f}"
    return f"{declared:.0f} → {round(measured, -math.floor(math.log10(measured))):.0f}"


def time_call(database: Database, call: str, inputs: list[Input], costed: set[int]) -> Result:
    result = Result(call, CALLS[call])
    _, function, is_aggregate, is_set, cost, rows, symbol = objects_used(database, call)[0]
    table = source(database, "usual", call)
    execute(database, call, table, 100)
    fresh = connect()
    result.times["first"] = fresh.time(f"SELECT {call} FROM (TABLE {table} LIMIT 1) q", 1)
    fresh.connection.close()
    timings = {size: in_query(database, call, size) for size in SIZES}
    result.times |= {size: seconds for size, (seconds, _) in timings.items()}
    if len(COLUMN.findall(call)) > 1:
        result.times["constant"] = in_query(database, with_constant(database, call))[0]
    result.times["PL/pgSQL"] = in_plpgsql(database, call, not (is_set or is_aggregate))

    sample = timings["usual"][1]
    seconds, result.theirs, bare_row, scan = in_turns(
        lambda: in_query(database, call)[0],
        lambda: beside_per_row(database, result.beside, inputs),
        lambda: in_query(database, "id")[0],
        lambda: execute(database, "1", table, sample)[0] / sample,
        repeats=3,
    )
    result.times["usual"] = seconds

    if function not in costed and symbol.startswith("lexsem_"):
        costed.add(function)
        given = execute(database, call, table, sample)[1] / sample
        cost_estimate = estimate(cost, (seconds - scan) / bare_row * COST_OF_A_ROW)
        result.symbol = symbol
        result.estimates = cost_estimate, estimate(rows, given) if is_set else ""
    return result


def time_statement(database: Database, sql: str, keep: bool = False) -> float:
    with database.connection.transaction(force_rollback=not keep):
        start = time.perf_counter()
        database.run(sql)
        return time.perf_counter() - start


def time_job(name: str, statement: str, beside: Beside, data: Data) -> Result:
    """In a new connection."""
    database, result = connect(), Result(name, beside)
    fill = partial(str.format, corpora=data.corpora)
    if "{n}" in statement:
        for key, n in {"first": JOB_SIZES["small"], **JOB_SIZES}.items():
            result.times[key] = time_statement(database, fill(statement, n=n), key == "tenfold")
    else:
        result.times["usual"] = time_statement(database, fill(statement), keep=True)
    floor = fill(str(beside.job), n=JOB_SIZES["usual"])
    result.theirs = min(time_statement(database, floor) for _ in range(2))
    database.connection.close()
    return result


def run(data: Data) -> None:
    Database.create("catalog").connection.close()
    database = connect()
    inputs = make_inputs(database)
    database.run(f"""
        CREATE TABLE watched (body text, about lexvec);
        CREATE TRIGGER about BEFORE INSERT ON watched
            FOR EACH ROW EXECUTE FUNCTION {TRIGGER}(about, 'default', body)""")
    check_coverage(database, [*CALLS, *(f"ROW({j.format(n=1, corpora='')})::text" for j in JOBS)])

    results = []
    for call, beside in JOBS.items():
        statement = f"SELECT length(ROW({call})::text)"
        results.append(time_job(call.partition("(")[0], statement, beside, data))
    results.append(time_job(TRIGGER, *TRIGGER_JOB, data))
    costed: set[int] = set()
    results += [time_call(database, call, inputs, costed) for call in CALLS]

    headings = ["call", *HEADINGS, "beside", "gap", "COST", "ROWS"]
    print(f"\n### Every function\n\n| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
    for result in sorted(results, key=lambda result: -result.gap):
        print(f"| {' | '.join(result.cells())} |")

    # For estimates.py, which finds a function by its symbol in C.
    print()
    for result in results:
        for keyword, cell in zip(("COST", "ROWS"), result.estimates, strict=True):
            if "→" in cell:
                print(f"estimate: {result.symbol} {keyword} {cell.split()[-1]}", flush=True)
