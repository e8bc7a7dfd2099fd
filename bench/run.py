"""Times lexsem beside its peers, on the server that the PG* variables name."""

import argparse
import os
import sys
from importlib import import_module
from pathlib import Path

from harness import Data

GOALS = {
    "bench": [
        "loading",
        "edits",
        "taxonomy",
        "words",
        "senses",
        "vectors",
        "spaces",
        "index",
        "search",
        "parallel",
        "catalog",
    ],
    "accuracy": ["accuracy", "treebank"],
}
SUITES = [suite for suites in GOALS.values() for suite in suites]


def main() -> None:
    # The peers get one core too; this must come before numpy is imported.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    gensim = Path(str(import_module("gensim").__file__)).parent

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("goal", choices=GOALS)
    parser.add_argument("suites", nargs="*", help=f"any of {', '.join(SUITES)}; or the goal's")
    parser.add_argument("--nltk-data", type=Path, default=Path(sys.prefix, "lib/nltk_data"))
    parser.add_argument("--gensim-data", type=Path, default=gensim / "test/test_data")
    parser.add_argument("--oewn", type=Path, help="Open English Wordnet, as .xml.xz or .xml.gz")
    parser.add_argument("--wsd", type=Path, help="a folder of *.data.xml and *.gold.key.txt")
    parser.add_argument("--treebanks", type=Path, help="a folder of en_*.conllu or en_*.conllu.xz")
    arguments = parser.parse_args()
    if unknown := set(arguments.suites) - set(SUITES):
        parser.error(f"unknown suite: {', '.join(unknown)}")

    os.environ["NLTK_DATA"] = str(arguments.nltk_data)
    import_module("nltk").data.path.insert(0, str(arguments.nltk_data))
    data = Data(
        arguments.nltk_data / "corpora",
        arguments.gensim_data,
        arguments.oewn,
        arguments.wsd,
        arguments.treebanks,
    )
    for suite in arguments.suites or GOALS[arguments.goal]:
        import_module(suite).run(data)


if __name__ == "__main__":
    main()
