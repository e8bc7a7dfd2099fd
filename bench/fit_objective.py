"""What a file bench/fit_AREA.py needs in order to give its structs an objective.  See fit.py."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from harness import Database

FOLDS = 4


class MissingData(Exception):
    """An objective cannot run without a file that was not given.  Its struct is skipped."""


@dataclass(frozen=True)
class Setup:
    """A new database that has WordNet, and the places of the outside data."""

    database: Database
    corpora: Path  # NLTK's
    gensim: Path  # gensim's test data
    data: Path | None  # the folder given as --data
    size: float  # scales the number of examples; 1 is the objective's usual number

    def file(self, name: str) -> Path:
        if self.data is None or not (self.data / name).exists():
            raise MissingData(f"pass --data FOLDER, with {name} in it")
        return self.data / name

    def rebuild_images(self) -> None:
        """For parameters that are used while an image is built.

        Every image reads the senses, so this edits one of them and changes it back.
        """
        for change in (1, -1):
            self.database.run(
                "UPDATE lexsem.senses SET tag_count = tag_count + %s"
                " WHERE lemma = 'dog' AND synset = 'dog.n.01'",
                change,
            )


@dataclass(frozen=True)
class Objective:
    # The mean loss on each of FOLDS parts of the data, under the parameters as they are set now.
    # Less is better.  It should be smooth, like log-loss.
    losses: Callable[[], Sequence[float]]

    # Runs after the parameters change, to rebuild the images or trainings that depend on them.
    rebuild: Callable[[], object] = lambda: None

    # Named figures from data that the search never sees, printed for both sets of values.
    checks: Callable[[], Mapping[str, float]] = dict

    # Members that keep their values, such as those that trade accuracy for speed.
    fixed: Sequence[str] = ()

    # The greatest value of a member, such as 1 for a share.
    limits: Mapping[str, float] = field(default_factory=dict)


# From the name of a TUNED struct to the function that loads its data and returns its objective.
Objectives = Mapping[str, Callable[[Setup], Objective]]
