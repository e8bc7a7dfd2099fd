"""The objective for the choice of a word's lemma."""

from xml.etree import ElementTree

from fit_objective import FOLDS, Objective, Objectives, Setup

# The first letter of a MULTEXT-East tag gives the class.
POS = {"N": "n", "V": "v", "A": "a"}


def morphology(setup: Setup) -> Objective:
    """The share of wrong lemmas, given the class, in Orwell's 1984 as MULTEXT-East lemmatized it.

    Only words with several lemmas in their class count.  Each counts once, and is in one fold.
    """
    novel = ElementTree.parse(setup.corpora / "mte_teip5/oana-en.xml")
    words = {
        ((word.text or "").lower(), word.attrib["lemma"].lower(), POS[tag])
        for word in novel.iterfind(".//{*}w")
        if (tag := word.attrib["ana"].lstrip("#")[0]) in POS
    }
    setup.database.fill("words", "form text, lemma text, pos text", sorted(words))
    sql = (
        "SELECT avg((lexsem.lemmatize(form, pos) <> lemma)::int)::float8 FROM words"
        " WHERE (SELECT count(*) FROM lexsem.base_forms(form, words.pos)) > 1"
        f" GROUP BY mod(abs(hashtext(form)), {FOLDS}) ORDER BY mod(abs(hashtext(form)), {FOLDS})"
    )
    fixed = ["bare_likelihood", "inflected_likelihood", "listed_form_factor"]
    return Objective(lambda: setup.database.column(sql), fixed=fixed)


OBJECTIVES: Objectives = {"morphology_parameters": morphology}
