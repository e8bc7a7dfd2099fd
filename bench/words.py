"""Lemmas, the similarity of words, and Lesk."""

import random
from itertools import product

from nltk.corpus import brown, wordnet
from nltk.wsd import lesk

from harness import Data, Database, best_of, faster, heading


def word_similarity(a: str, b: str) -> float:
    pairs = product(wordnet.synsets(a), wordnet.synsets(b))
    return max((x.wup_similarity(y) or 0.0 for x, y in pairs), default=0.0)


def run(_: Data) -> None:
    heading("Words")
    random.seed(1)
    database = Database.create("words")
    database.run("SELECT lexsem.load_wordnet()")

    tokens = [word.lower() for word in brown.words()[:400_000] if word.isalpha()]
    database.fill("tokens", "word text", ((word,) for word in tokens))
    ours = database.time("SELECT count(lexsem.lemmatize(word)) FROM tokens")
    theirs = best_of(lambda: [wordnet.morphy(word) for word in tokens], 3)
    count = len(tokens)
    faster(
        "`lemmatize`, a word of running text", ours / count, "NLTK's `morphy`", theirs / count, 10
    )

    content = [word for word in tokens if len(word) > 3 and wordnet.synsets(word)]
    pairs = [(random.choice(content), random.choice(content)) for _ in range(50_000)]
    database.fill("pairs", "a text, b text", pairs)
    ours = database.time("SELECT count(lexsem.semantic_similarity(a, b)) FROM pairs") / len(pairs)
    theirs = best_of(lambda: [word_similarity(a, b) for a, b in pairs[:1000]], 2) / 1000
    faster("`semantic_similarity`, `wup`", ours, "the same loop in NLTK", theirs, 200)

    known = set(content)
    uses = [
        (word, sentence) for sentence in brown.sents()[:5000] for word in sentence if word in known
    ]
    random.shuffle(uses)
    database.fill("uses", "word text, sentence text", ((w, " ".join(s)) for w, s in uses))
    ours = database.time("SELECT count(word ~> sentence) FROM uses") / len(uses)
    theirs = best_of(lambda: [lesk(sentence, word) for word, sentence in uses], 3) / len(uses)
    faster("`~>`, a word in its sentence", ours, "NLTK's `lesk`, given tokens", theirs, 5)
