"""The objective for the tagger, which finds the phrases and parts of speech of raw text."""

from functools import partial

from fit_objective import Objective, Objectives, Setup
from fit_senses import hold_out, train


def tagger(setup: Setup) -> Objective:
    """The share of SemCor's held-out content words that lack a row of the right extent and class.

    Each file is read as raw text, with its tokens joined by spaces.  Every trial trains again.
    """
    hold_out(setup)
    train(setup, "corpus")
    setup.database.run("""
        CREATE TABLE spans AS
            SELECT fold, document, token, pos,
                   sum(length(token) + 1) OVER (PARTITION BY document ORDER BY ordinal)
                       - length(token) AS start
            FROM tokens""")
    losses = """
        WITH answers AS MATERIALIZED (
            SELECT document, start, token, pos
            FROM documents, lexsem.disambiguate(array_to_string(tokens, ' '), 'first'))
        SELECT avg((a.pos IS DISTINCT FROM s.pos)::int)::float8
        FROM spans s LEFT JOIN answers a USING (document, start, token)
        WHERE s.pos IS NOT NULL GROUP BY fold ORDER BY fold"""
    return Objective(
        partial(setup.database.column, losses), rebuild=partial(train, setup, "corpus")
    )


OBJECTIVES: Objectives = {"tagger_parameters": tagger}
