"""What the catalog suite times: each function and operator, and what it stands beside."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from nltk.corpus import wordnet as wn
from nltk.tokenize import wordpunct_tokenize
from scipy.spatial import distance

from catalog_inputs import Input


@dataclass(frozen=True)
class Beside:
    """A peer does the same job, and should take twice as long; a floor does less."""

    name: str
    job: str | Callable[[Input], object]
    is_peer: bool = False


def nltk(job: Callable[[Input], object]) -> Beside:
    return Beside("NLTK", job, True)


def of_synset(job: Callable[[Any], object]) -> Beside:
    return nltk(lambda row: job(wn.synset(row.synset1)))


def of_pair(method: str) -> Beside:
    return nltk(lambda row: getattr(wn.synset(row.synset1), method)(wn.synset(row.synset2)))


def of_lemmas(job: Callable[[Any], object]) -> Beside:
    return nltk(lambda row: [job(lemma) for lemma in wn.lemmas(row.word1)])


def pgvector(sql: str) -> Beside:
    return Beside("pgvector", sql, True)


def scipy(job: Callable[[Any, Any], object]) -> Beside:
    return Beside("scipy", lambda row: job(row.csr1, row.csr2), True)


def below(synset: Any) -> Any:
    return synset.hyponyms() + synset.instance_hyponyms()


def above(synset: Any) -> Any:
    return synset.hypernyms() + synset.instance_hypernyms()


def aligned(a: Any, b: Any) -> Any:
    keys = np.union1d(a.indices, b.indices)
    both = np.zeros((2, len(keys)))
    for row, vector in zip(both, (a, b), strict=True):
        row[np.searchsorted(keys, vector.indices)] = vector.data
    return both


WORD = Beside("`hashtext`", "hashtext(word1)")
WORDS = Beside("`hashtext`", "hashtext(word1) # hashtext(word2)")
TEXT = Beside("`to_tsvector`", "to_tsvector('english', text1)")
TEXTS = Beside("`to_tsvector`", "to_tsvector('english', text1 || text2)")
QUERY = Beside("`websearch_to_tsquery`", "websearch_to_tsquery('english', text1)")
WALK = Beside("`descendants`", "descendants(synset1)")
GLOSSES = Beside("`to_tsvector` of both", "to_tsvector(definition(synset1) || definition(synset2))")
SCAN = Beside("a vector's `nnz`", "nnz(v1)")
ROW = Beside("`unnest` of 100", "unnest(keys)")
NEIGHBOURS = Beside("100 `dot`s", "(SELECT sum(dot(v1, v2 * n)) FROM generate_series(1, 100) n)")
DIFFERENCE = scipy(lambda a, b: a.minimum(b).sum() / a.maximum(b).sum())
CLOSURE = of_synset(lambda s: list(s.closure(below)))
DISTANCE = of_pair("shortest_path_distance")
IS_A = nltk(lambda row: wn.synset(row.synset2) in wn.synset(row.synset1).closure(above))
COMPARISONS = ("=", "<>", "<", "<=", ">", ">=")

# Expressions on the columns of catalog_inputs.  A function's first one sets its COST and ROWS.
CALLS: dict[str, Beside] = {
    **{f"synset1 {op} synset2": Beside("`text`", f"word1 {op} word2") for op in COMPARISONS},
    **{f"synset1 {op} 'a%'": Beside("`text`", f"word1 {op} 'a%'") for op in ("LIKE", "NOT LIKE")},
    **{f"{f}(synset1)": Beside("`text`", f"{f}(word1)") for f in ("min", "max")},
    **{f"v1 {op} v2": Beside("`sparsevec`", f"sparse1 {op} sparse2") for op in COMPARISONS},
    **{f"v1 {op} v2": pgvector(f"sparse1 {op} sparse2") for op in ("<=>", "<#>", "<->", "<+>")},
    "cosine(v1, v2)": pgvector("1 - (sparse1 <=> sparse2)"),
    "dot(v1, v2)": pgvector("inner_product(sparse1, sparse2)"),
    "within(v1, v2, 0.5)": pgvector("sparse1 <=> sparse2 <= 0.5"),
    "minkowski(v1, v2, 3)": scipy(lambda a, b: np.linalg.norm((a - b).data, 3)),
    "jaccard(v1, v2)": DIFFERENCE,
    "dice(v1, v2)": DIFFERENCE,
    "jensen_shannon(v1, v2)": scipy(lambda a, b: distance.jensenshannon(*aligned(a, b))),
    "nnz(v1)": Beside("`cardinality`", "cardinality(keys)"),
    "l2_norm(v1)": pgvector("l2_norm(sparse1)"),
    "l2_normalize(v1)": pgvector("l2_normalize(sparse1)"),
    "top(v1, 5)": scipy(lambda a, _: a.indices[np.argpartition(a.data, -5)[-5:]]),
    "entries(v1)": ROW,
    "lexvec(keys, weights)": Beside("a cast of the weights", "weights::real[]"),
    "to_pgvector(v1, 1000000)": pgvector("sparse1::text"),
    "v1 + v2": scipy(lambda a, b: a + b),
    "v1 - v2": scipy(lambda a, b: a - b),
    "v1 * 2": scipy(lambda a, _: a * 2),
    "2 * v1": scipy(lambda a, _: a * 2),
    "sum(v1)": SCAN,
    "avg(v1)": SCAN,
    "lexvec_agg(id, 1)": Beside("`array_agg`", "array_agg(id)"),
    "synsets(word1)": nltk(lambda row: wn.synsets(row.word1)),
    "lemmatize(word1)": nltk(lambda row: wn.morphy(row.word1)),
    "base_forms(word1)": nltk(lambda row: [wn.morphy(row.word1, pos) for pos in "nvar"]),
    "tokens(text1)": nltk(lambda row: [wn.morphy(w) for w in wordpunct_tokenize(row.text1)]),
    "lemmas(synset1)": of_synset(lambda s: s.lemma_names()),
    "definition(synset1)": of_synset(lambda s: s.definition()),
    "examples(synset1)": of_synset(lambda s: s.examples()),
    "resolve(synset1::text)": of_synset(lambda s: s),
    "translate(synset1, 'ita')": Beside("`lemmas`", "lemmas(synset1, 'ita')"),
    "synonyms(word1)": nltk(lambda row: wn.synonyms(row.word1)),
    "antonyms(word1)": of_lemmas(lambda lemma: lemma.antonyms()),
    "related_words(word1, 'derivation')": of_lemmas(lambda m: m.derivationally_related_forms()),
    "synset1 <-> synset2": DISTANCE,
    "within(synset1, synset2, 5)": DISTANCE,
    "synset1 <@ synset2": IS_A,
    "synset2 @> synset1": IS_A,
    "word1 <^> word2": WORDS,
    "hypernyms(synset1)": of_synset(above),
    "hyponyms(synset1)": of_synset(below),
    "related(synset1, 'mero_part')": of_synset(lambda s: s.part_meronyms()),
    "coordinate_terms(synset1)": of_synset(lambda s: [below(parent) for parent in above(s)]),
    "descendants(synset1)": CLOSURE,
    "ancestors(synset1)": of_synset(lambda s: list(s.closure(above))),
    "neighborhood(synset1, 2)": WALK,
    "nearest(synset1, 10)": WALK,
    "hypernym_paths(synset1)": of_synset(lambda s: s.hypernym_paths()),
    "shortest_path(synset1, synset2)": DISTANCE,
    "lowest_common_hypernyms(synset1, synset2)": of_pair("lowest_common_hypernyms"),
    "min_depth(synset1)": of_synset(lambda s: s.min_depth()),
    "max_depth(synset1)": of_synset(lambda s: s.max_depth()),
    "tree(synset1)": of_synset(lambda s: s.tree(below, 2)),
    "graphviz(ARRAY[synset1, synset2])": Beside("`ancestors`", "ancestors(synset1)"),
    "synset_similarity(synset1, synset2)": of_pair("wup_similarity"),
    **{
        f"synset_similarity(synset1, synset2, '{measure}')": GLOSSES
        for measure in ("gloss_vector", "hso", "pagerank", "best")
    },
    "semantic_similarity(word1, word2)": WORDS,
    "information_content(synset1)": WORD,
    "gloss_overlap(synset1, synset2)": GLOSSES,
    "synset1 <&> synset2": GLOSSES,
    "word1 ~> text1": TEXT,
    "lesk(word1, text1)": TEXT,
    "lesk(word1, text1, relevance => 'pairs')": TEXT,
    "lesk_scores(word1, text1)": TEXT,
    "disambiguate(text1)": TEXT,
    "disambiguate_tokens(string_to_array(text1, ' '))": TEXT,
    "classify('m', 'line', text1)": TEXT,
    "classify_scores('m', 'line', text1)": TEXT,
    "rules('m', 'line')": Beside("30,000 rows", "generate_series(1, 30000)"),
    "selectional_strength('p', word1)": WORD,
    "selectional_association('p', word1, synset2)": WORDS,
    "prefer('p', word1, word2)": WORDS,
    "vector('s', word1)": WORD,
    "vectorize('s', text1)": TEXT,
    "pmi('s', word1, word2)": WORDS,
    "contexts('s', word1)": Beside("`top` of `vector`", "top(lexsem.vector('s', word1), 10)"),
    "most_similar('s', word1)": NEIGHBOURS,
    "most_similar('s', v1)": NEIGHBOURS,
    "embedding('s', word1)": WORD,
    "topics('d')": ROW,
    "topics_of('d', text1)": TEXT,
    "concepts(text1)": TEXT,
    "text_similarity(text1, text2)": TEXTS,
    "shared_concepts(text1, text2)": TEXTS,
    **{
        f"{function}(text1, {config})": QUERY
        for function in ("expand_query", "expansions")
        for config in ("'english'", "'english'::regconfig")
    },
}


def copying(rows: str) -> Beside:
    return Beside("copying its rows", f"CREATE TABLE copied AS SELECT * FROM {rows}")


def parsing(rows: str) -> Beside:
    return Beside("`to_tsvector`", f"SELECT count(to_tsvector(body)) FROM ({rows}) q (body)")


SENTENCES = "SELECT body FROM sentences LIMIT 10 * {n}"
CONTEXTS = "SELECT context FROM uses LIMIT {n}"
PAIRS = "SELECT word1, word2 FROM usual LIMIT {n}"
COUNTS = "SELECT word1, word2, 1 AS n FROM usual LIMIT {n}"
PATHS = "SELECT concat_ws('>', left(word1, 1), word1, word2) FROM usual LIMIT {n}"
SEEDS = """'{{"phone": ["telephone"], "product": ["products"]}}'"""
SENSES = copying("lexsem.senses")
NOTHING = Beside("`SELECT 1`", "SELECT 1")

# What changes or reads a whole database, in an order in which each prepares for the next.  One
# with {n} is run at three sizes, and only the last is kept.
JOBS: dict[str, Beside] = {
    "load_wordnet()": SENSES,
    "export_lmf('default')": SENSES,
    "validate()": SENSES,
    "load_omw('{corpora}/omw-1.4/ita/wn-data-ita.tab')": copying("senses WHERE lexicon = 'ita'"),
    "load_ic('{corpora}/wordnet_ic/ic-brown.dat')": copying("synset_counts"),
    "load_semcor('{corpora}/semcor')": copying("corpus_tokens"),
    f"add_paths($${PATHS}$$, '>', 'shop')": copying("senses WHERE lexicon = 'shop'"),
    "compact('shop')": copying("senses WHERE lexicon = 'shop'"),
    "load_lmf(content => convert_to(export_lmf('ita'), 'UTF8'), lexicon => 'new')": copying(
        "senses WHERE lexicon = 'new'"
    ),
    "drop_lexicon('new')": copying("senses WHERE lexicon = 'ita'"),
    f"build_ic('own', $${SENTENCES}$$)": parsing(SENTENCES),
    "train_lexicon()": parsing("SELECT definition FROM lexsem.synsets"),
    "train('m', $$SELECT 'line', context, label FROM uses LIMIT {n}$$)": parsing(CONTEXTS),
    f"bootstrap('b', 'line', {SEEDS}, $${CONTEXTS}$$)": parsing(CONTEXTS),
    f"induce_senses('line', $${CONTEXTS}$$)": parsing(CONTEXTS),
    f"train_preferences('p', $${PAIRS}$$)": copying(f"({PAIRS}) q"),
    "drop_model('b')": NOTHING,
    "create_space('s'), create_space('d', 'document'), create_space('c')": NOTHING,
    f"add_corpus('s', $${SENTENCES}$$)": parsing(SENTENCES),
    f"add_corpus('d', $${SENTENCES}$$)": parsing(SENTENCES),
    "remove_corpus('d', $$SELECT body FROM sentences LIMIT {n}$$)": parsing(CONTEXTS),
    f"add_counts('c', $${COUNTS}$$)": copying(f"({COUNTS}) q"),
    "drop_space('c')": NOTHING,
    "reduce('s', {n} / 40)": parsing(SENTENCES),
    "fit_topics('d', 10, {n} / 40)": parsing(SENTENCES),
    "grant_read('pg_monitor')": NOTHING,
    "protect_texts()": NOTHING,
    "repair()": NOTHING,
    "warm()": SENSES,
}

# A trigger's function cannot be called, so a statement fires it.
TRIGGER = "concepts_update_trigger"
TRIGGER_JOB = f"INSERT INTO watched {SENTENCES}", parsing(SENTENCES)
