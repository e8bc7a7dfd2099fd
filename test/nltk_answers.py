"""Writes what NLTK says about a copy of WordNet, as CSV files: nltk_answers.py WORDNET FOLDER"""

import csv
import random
import shutil
import sys
import warnings
from pathlib import Path

import nltk
from nltk.corpus.reader import WordNetCorpusReader

RELATIONS = {
    "hypernym": "hypernyms",
    "instance_hyponym": "instance_hyponyms",
    "mero_part": "part_meronyms",
    "holo_member": "member_holonyms",
    "mero_substance": "substance_meronyms",
    "entails": "entailments",
    "causes": "causes",
    "attribute": "attributes",
    "also": "also_sees",
    "domain_topic": "topic_domains",
    "domain_region": "region_domains",
    "exemplifies": "usage_domains",
}


class Reader(WordNetCorpusReader):
    def map_wn30(self):
        """Without this, NLTK would want a second copy of WordNet."""


def read_wordnet(source, folder):
    copy = shutil.copytree(source, folder / "wordnet")
    (copy / "lexnames").write_text("".join(f"{i:02d} file{i} 0\n" for i in range(45)))
    nltk.data.path.append(str(folder))
    warnings.simplefilter("ignore")
    return Reader(str(copy), None)


def senses(synsets):
    for synset in synsets:
        for member, lemma in enumerate(synset.lemmas(), 1):
            yield synset.name(), lemma.name().replace("_", " "), member, lemma.key()


def links(synsets):
    for synset in synsets:
        for relation, method in RELATIONS.items():
            yield from (
                (synset.name(), relation, other.name()) for other in getattr(synset, method)()
            )


def words(wordnet):
    """Those that have one spelling; lexsem takes "make-up" and "make up" for one word."""
    for pos in "nvar":
        for word in filter(str.isalpha, wordnet.all_lemma_names(pos)):
            offsets = wordnet._lemma_pos_offset_map[word][pos]
            names = [wordnet.synset_from_pos_and_offset(pos, offset).name() for offset in offsets]
            yield word, pos, "{" + ",".join(names) + "}"


def pairs(nouns):
    """Half are far apart, and half near."""
    random.seed(1)
    for index in random.sample(range(len(nouns)), 10_000):
        for b in (random.choice(nouns), nouns[index - random.randrange(40)]):
            a = nouns[index]
            yield (
                a.name(),
                b.name(),
                a.shortest_path_distance(b),
                a.path_similarity(b),
                a.lch_similarity(b),
            )


def main():
    folder = Path(sys.argv[2])
    wordnet = read_wordnet(sys.argv[1], folder)
    synsets = list(wordnet.all_synsets())
    tables = {
        "senses": senses(synsets),
        "links": links(synsets),
        "depths": (
            (s.name(), s.min_depth(), s.max_depth(), len(s.hypernym_paths())) for s in synsets
        ),
        "words": words(wordnet),
        "pairs": pairs([s for s in synsets if s.pos() == "n"]),
    }
    for name, rows in tables.items():
        with (folder / f"{name}.csv").open("w") as file:
            csv.writer(file).writerows(rows)


main()
