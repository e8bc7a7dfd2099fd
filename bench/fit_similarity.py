"""The objective of the measure `best`: its agreement with people on WordSim-353 and SimLex-999.

The loss is one less Spearman's correlation, averaged over the two sets.  A fold is every fourth
pair.
"""

from statistics import fmean

from scipy.stats import spearmanr

from fit_objective import FOLDS, Objective, Objectives, Setup
from sense_data import word_pairs


def relatedness(setup: Setup) -> Objective:
    setup.database.run("SELECT lexsem.train_lexicon()")
    sets = [word_pairs(setup.gensim / name) for name in ("wordsim353.tsv", "simlex999.txt")]

    def losses() -> list[float]:
        scored = [(pairs.scores(setup.database, "best"), pairs.human) for pairs in sets]
        return [
            1 - fmean(spearmanr(a[fold::FOLDS], b[fold::FOLDS]).statistic for a, b in scored)
            for fold in range(FOLDS)
        ]

    return Objective(losses, limits={"taxonomy_share": 1, "word_share": 1})


OBJECTIVES: Objectives = {"relatedness_parameters": relatedness}
