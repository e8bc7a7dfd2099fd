"""Fits the numbers of the TUNED structs in src/ by cross-validation, and prints them.

    make fit ARGS="--list"
    make fit ARGS="--data FOLDER"                             # every struct; this takes hours
    make fit ARGS="lesk_parameters --budget 40 --size 0.5"    # one struct, briefly

It changes no file.  Copy a fitted value into the source only if the held-out loss falls and the
checks agree.

To make a model's numbers fittable:

1. Put them in a struct of float4 members or arrays, as src/util/tuned.h shows.  It is not static.
2. In a file bench/fit_AREA.py, which is found by its name, map the struct to an objective:

       def tagger(setup: Setup) -> Objective:
           ...  # load examples into setup.database, each with a fold from 0 to FOLDS - 1
           sql = "SELECT avg(loss) FROM ... GROUP BY fold ORDER BY fold"
           return Objective(lambda: setup.database.column(sql), rebuild=setup.rebuild_images)

       OBJECTIVES: Objectives = {"tagger_parameters": tagger}

   fit_objective.py describes Setup and Objective.  The parameters are set in one backend, so every
   query must go through setup.database.

The search is coordinate descent.  It scales one member at a time, so a member keeps its sign, and
one that is zero stays zero.  It runs once without each fold, to get that fold's held-out loss, and
once on all folds, to get the values that are printed.  These searches move on one grid and share
their evaluations, so together they cost much less than their number suggests.
"""

import argparse
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from statistics import fmean

from fit_objective import MissingData, Objective, Setup
from harness import Database

BENCH = Path(__file__).parent

# A point of the grid gives each member an exponent, and scales it by GRID_RATIO to that power.
Point = tuple[int, ...]
GRID_RATIO = 2 ** (1 / 8)
STEPS = (4, 2, 1)

# A smaller gain in the loss is no reason to move.
LEAST_GAIN = 2e-5


@cache
def source() -> str:
    """All of src/, without comments."""
    text = "".join(path.read_text() for path in sorted(BENCH.parent.glob("src/**/*.[ch]")))
    return re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)


def constant(name: str) -> int:
    """The value of a number, a macro, or a member of an enum that counts from zero."""
    if name.isdigit():
        return int(name)
    if macro := re.search(rf"#define {name} (\w+)$", source(), re.MULTILINE):
        return constant(macro[1])
    if enum := re.search(rf"enum\s*\w*\s*\{{([^}}=]*)\b{name}\b", source()):
        return enum[1].count(",")
    raise ValueError(f"cannot work out the array length {name}")


def members_of(type_name: str) -> list[str]:
    [body] = re.findall(rf"\{{([^{{}}]*)\}}\s*{type_name};", source())
    members = []
    for name, length in re.findall(r"float4\s+(\w+)(?:\[(\w+)\])?;", body):
        members += [f"{name}[{i}]" for i in range(constant(length))] if length else [name]
    return members


def tuned_structs() -> dict[str, list[str]]:
    """The members of each struct, by its variable's name."""
    found = re.findall(r"^TUNED\s+(\w+)\s+(\w+)\s*=", source(), re.MULTILINE)
    return {name: members_of(type_name) for type_name, name in found}


def find_objectives() -> dict[str, Callable[[Setup], Objective]]:
    modules = [import_module(path.stem) for path in sorted(BENCH.glob("fit_*.py"))]
    return {k: v for module in modules for k, v in getattr(module, "OBJECTIVES", {}).items()}


@dataclass
class Search:
    database: Database
    struct: str
    members: list[str]
    objective: Objective

    def __post_init__(self) -> None:
        self.current: list[float] = self.database.value("SELECT get_parameters(%s)", self.struct)
        if len(self.current) != len(self.members):
            raise ValueError(f"{self.struct} must have only float4 members, one to a declaration")
        self.origin: Point = (0,) * len(self.members)
        self.installed = self.origin
        self.evaluated: dict[Point, Sequence[float]] = {}

    def values(self, point: Point) -> list[float]:
        return [
            min(value * GRID_RATIO**exponent, self.objective.limits.get(member, float("inf")))
            for member, value, exponent in zip(self.members, self.current, point, strict=True)
        ]

    def install(self, point: Point) -> None:
        if point == self.installed:
            return
        for index, value in enumerate(self.values(point)):
            self.database.run("SELECT set_parameter(%s, %s, %s::real)", self.struct, index, value)
        self.objective.rebuild()
        self.installed = point

    def losses(self, point: Point) -> Sequence[float]:
        if point not in self.evaluated:
            self.install(point)
            self.evaluated[point] = self.objective.losses()
        return self.evaluated[point]

    def descend(self, budget: int, held_out: int | None = None) -> Point:
        """The best point found in so many trials, by the loss on all folds but one."""

        def loss(point: Point) -> float:
            return fmean(x for fold, x in enumerate(self.losses(point)) if fold != held_out)

        best = self.origin
        for step in STEPS:
            start = None
            while best != start:
                start = best
                for i, member in enumerate(self.members):
                    if self.current[i] == 0 or {member, member.split("[")[0]} & {
                        *self.objective.fixed
                    }:
                        continue
                    for change in (step, -step):
                        if (budget := budget - 1) < 0:
                            return best
                        trial = (*best[:i], best[i] + change, *best[i + 1 :])
                        if loss(trial) < loss(best) - LEAST_GAIN:
                            best = trial
                            break
        return best


def fit(search: Search, budget: int) -> None:
    checks = search.objective.checks()
    before = search.losses(search.origin)
    held_out = [search.losses(search.descend(budget, fold))[fold] for fold in range(len(before))]
    fitted = search.descend(budget)
    search.install(fitted)
    fitted_checks = search.objective.checks()

    print("| | current | fitted |\n|---|---|---|")
    for member, old, new in zip(search.members, search.current, search.values(fitted), strict=True):
        print(f"| `{member}` | {old:.3g} | {new:.3g} |")
    print(f"| held-out loss | {fmean(before):.4f} | {fmean(held_out):.4f} |")
    for name, value in checks.items():
        print(f"| {name} | {value:.4g} | {fitted_checks[name]:.4g} |")
    gains = sum(new < old for old, new in zip(before, held_out, strict=True))
    print(f"\nBetter on {gains} of {len(before)} held-out folds", end="")
    print(f", after {len(search.evaluated)} evaluations.", flush=True)


def create_database() -> Database:
    """A new backend, too, which has the values of the source."""
    database = Database.create("fit")
    database.run("""
        CREATE FUNCTION get_parameters(text) RETURNS real[]
            STRICT LANGUAGE c AS 'lexsem', 'lexsem_get_parameters';
        CREATE FUNCTION set_parameter(text, integer, real) RETURNS void
            STRICT LANGUAGE c AS 'lexsem', 'lexsem_set_parameter';
        SELECT lexsem.load_wordnet()""")
    return database


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("structs", nargs="*", help="the default is all of them")
    parser.add_argument("--list", action="store_true", help="name the structs and their members")
    parser.add_argument("--budget", type=int, default=100, help="the most trials in one search")
    parser.add_argument("--size", type=float, default=1, help="scales the number of examples")
    parser.add_argument("--data", type=Path, help="a folder of development sets")
    parser.add_argument("--nltk-data", type=Path, default=Path(sys.prefix, "lib/nltk_data"))
    arguments = parser.parse_args()

    structs, objectives = tuned_structs(), find_objectives()
    if unknown := {*arguments.structs, *objectives} - set(structs):
        parser.error(f"src/ has no TUNED struct named {', '.join(sorted(unknown))}")
    import_module("nltk").data.path.insert(0, str(arguments.nltk_data))
    gensim = Path(str(import_module("gensim").__file__)).parent / "test/test_data"

    for struct in arguments.structs or structs:
        print(f"\n### {struct}\n", flush=True)
        if arguments.list:
            print(", ".join(structs[struct]))
        if struct not in objectives:
            print("No file bench/fit_*.py gives it an objective.")
        elif not arguments.list:
            database = create_database()
            corpora = arguments.nltk_data / "corpora"
            setup = Setup(database, corpora, gensim, arguments.data, arguments.size)
            try:
                objective = objectives[struct](setup)
            except MissingData as missing:
                print(f"Not fitted: {missing}.")
                continue
            fit(Search(database, struct, structs[struct], objective), arguments.budget)


if __name__ == "__main__":
    main()
