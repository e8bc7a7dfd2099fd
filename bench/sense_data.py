"""Readers of the sense-tagged test sets, and of people's scores for pairs of words."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from harness import Database

POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


@dataclass
class Document:
    """Parallel lists.  Only the tokens that are to be answered have a lemma and a class."""

    tokens: list[str] = field(default_factory=list)
    lemmas: list[str | None] = field(default_factory=list)
    pos: list[str | None] = field(default_factory=list)
    gold: dict[int, list[str]] = field(default_factory=dict)  # by index: sense keys

    def raw(self) -> tuple[str, list[int]]:
        """The text with its spaces where a writer puts them, and each token's start from 1."""
        text, starts = "", []
        for token in self.tokens:
            text += "" if re.fullmatch(r"[.,;:!?]|n't|'\w\w?", token) else " "
            starts.append(len(text) + 1)
            text += token
        return text, starts


@dataclass(frozen=True)
class Use:
    """One use of a word, from a lexical sample."""

    context: str
    position: int
    tags: list[str]
    label: str


@dataclass(frozen=True)
class WordPairs:
    """Parallel lists."""

    first: list[str]
    second: list[str]
    human: list[float]

    def scores(self, database: Database, measure: str) -> list[float]:
        """A pair without a score counts as 0."""
        return database.column(
            "SELECT coalesce(lexsem.semantic_similarity(a, b, %s), 0)"
            " FROM unnest(%s::text[], %s::text[]) pairs (a, b)",
            *(measure, self.first, self.second),
        )


def word_pairs(path: Path) -> WordPairs:
    rows = [line.split("\t") for line in path.read_text().splitlines() if line[0] != "#"]
    first, second, human = zip(*rows, strict=True)
    return WordPairs(list(first), list(second), [float(value) for value in human])


def all_words(path: Path) -> list[Document]:
    """A set in the format of Raganato, Camacho-Collados and Navigli (2017)."""
    lines = Path(str(path).replace(".data.xml", ".gold.key.txt")).read_text().splitlines()
    keys = {line.split()[0]: line.split()[1:] for line in lines}
    documents = []
    for text in ElementTree.parse(path).getroot():
        document = Document()
        for word in (word for sentence in text for word in sentence):
            asked = word.tag == "instance"
            if asked:
                document.gold[len(document.tokens)] = keys[word.attrib["id"]]
            document.tokens.append(word.text or "")
            document.lemmas.append(word.attrib["lemma"] if asked else None)
            document.pos.append(POS[word.attrib["pos"]] if asked else None)
        documents.append(document)
    return documents


def lexical_sample(word: str) -> list[Use]:
    from nltk.corpus import senseval

    uses = []
    for instance in senseval.instances(f"{word}.pos"):
        items = [item if isinstance(item, tuple) else (item, "") for item in instance.context]
        words = ["_".join(token.split()) or "_" for token, _ in items]
        tags = [tag for _, tag in items]
        uses.append(Use(" ".join(words), instance.position + 1, tags, instance.senses[0]))
    return uses
