"""How often `lemmatize` gives a treebank's lemma.  The treebanks are English, in CoNLL-U."""

import lzma
from collections.abc import Iterator
from pathlib import Path

from harness import Data, Database, figure, heading
from sense_data import POS

# The Penn tags that mark an inflection.  Proper nouns are left out.
INFLECTED_TAGS = {"NNS", "VBD", "VBG", "VBN", "VBZ", "JJR", "JJS", "RBR", "RBS"}
REGULAR_ENDINGS = {"n": ("s",), "v": ("s", "ed", "ing"), "a": ("er", "est"), "r": ("er", "est")}
TARGET = 98.5


def words(path: Path) -> Iterator[tuple[str, str, str, bool]]:
    """Each well-spelt content word: its form, lemma and class, and whether it is inflected."""
    content = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
    for line in content.decode().splitlines():
        fields = line.split("\t")
        if fields[0].isdigit() and fields[3] in POS and "Typo=Yes" not in fields[5]:
            yield fields[1].lower(), fields[2].lower(), POS[fields[3]], fields[4] in INFLECTED_TAGS


def is_regular(form: str, lemma: str, pos: str) -> bool:
    """It has a suffix, and keeps all of its lemma but a final "e", "y" or "ie"."""
    stem = lemma.removesuffix("e").removesuffix("y").removesuffix("i")
    return form != lemma and form.startswith(stem) and form.endswith(REGULAR_ENDINGS[pos])


def score(database: Database, job: str, rows: list[tuple[str, str, str]], target: float) -> None:
    """Only words whose lemma WordNet has in that class count."""
    count, percent = database.run(
        "SELECT count(*), 100 * avg((lexsem.lemmatize(form, pos) = lemma)::int)::float8"
        " FROM unnest(%s::text[], %s::text[], %s::text[]) words (form, lemma, pos)"
        " WHERE (lemma, pos) IN (SELECT lower(lemma), translate(pos::text, 's', 'a')"
        "                        FROM lexsem.senses JOIN lexsem.synsets USING (synset))",
        *map(list, zip(*rows, strict=True)),
    )[0]
    figure(job, f"{percent:.1f}% of {count:,}", f"{target or ''}", percent >= target)


def run(data: Data) -> None:
    heading("Lemmas")
    paths = sorted(data.treebanks.glob("**/en_*.conllu*")) if data.treebanks else []
    if not paths:
        figure("`lemmatize`", "not run: pass --treebanks FOLDER, with files named en_*.conllu")
        return
    database = Database.create("treebank")
    database.run("SELECT lexsem.load_wordnet(); ANALYZE")
    for path in paths:
        job = f"`lemmatize`, given the class, on {path.name.split('.')[0]}"
        rows = list(words(path))
        regular = [row[:3] for row in rows if row[3] and is_regular(*row[:3])]
        score(database, f"{job}: regular forms", regular, TARGET)

        # Undoing more inflections must not cost the words that only look inflected.
        bare = [row[:3] for row in rows if row[0] == row[1]]
        score(database, f"{job}: words that are their own lemma", bare, 0)
