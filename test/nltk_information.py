"""Writes NLTK's res, lin and jcn for nouns that have counts: nltk_information.py NLTK_DATA CSV"""

import csv
import random
import sys

import nltk
from nltk.corpus import wordnet, wordnet_ic

nltk.data.path.insert(0, sys.argv[1])
counts = wordnet_ic.ic("ic-brown.dat")
nouns = [s for s in wordnet.all_synsets("n") if counts["n"][s.offset()] > 0]
random.seed(1)
with open(sys.argv[2], "w") as file:
    for _ in range(10_000):
        a, b = random.sample(nouns, 2)
        for measure in ("res", "lin", "jcn"):
            value = getattr(a, f"{measure}_similarity")(b, counts)
            csv.writer(file).writerow((a.name(), b.name(), measure, value))
