-- Classifiers, sense induction and selectional preferences.

CREATE FUNCTION lexsem.train(
    model text, query text, algorithm text DEFAULT 'logistic', seed bigint DEFAULT 0)
    RETURNS bigint
    AS 'MODULE_PATHNAME', 'lexsem_train' LANGUAGE c VOLATILE PARALLEL UNSAFE;
COMMENT ON FUNCTION lexsem.train IS
    'Trains a classifier on the query''s (word, context, label) rows, and returns how many it used.';

CREATE FUNCTION lexsem.bootstrap(
    model text, word text, seeds jsonb, query text, confidence float8 DEFAULT 0.7,
    algorithm text DEFAULT 'logistic', seed bigint DEFAULT 0)
    RETURNS bigint
    AS 'MODULE_PATHNAME', 'lexsem_bootstrap' LANGUAGE c VOLATILE PARALLEL UNSAFE;
COMMENT ON FUNCTION lexsem.bootstrap IS
    'Trains a classifier from seed words and unlabelled contexts, and returns how many it labelled.';

CREATE FUNCTION lexsem.drop_model(model text) RETURNS void
    AS 'MODULE_PATHNAME', 'lexsem_drop_model' LANGUAGE c VOLATILE PARALLEL UNSAFE;
COMMENT ON FUNCTION lexsem.drop_model IS 'Removes a classifier, or a model of preferences.';

CREATE FUNCTION lexsem.classify(
    model text, word text, context text, "position" integer DEFAULT NULL, tags text[] DEFAULT NULL)
    RETURNS text
    AS 'MODULE_PATHNAME', 'lexsem_classify' LANGUAGE c STABLE PARALLEL SAFE COST 300;
COMMENT ON FUNCTION lexsem.classify IS 'The likeliest label of a word in a context.';

CREATE FUNCTION lexsem.classify_scores(
    model text, word text, context text, "position" integer DEFAULT NULL, tags text[] DEFAULT NULL)
    RETURNS TABLE (label text, probability float8)
    AS 'MODULE_PATHNAME', 'lexsem_classify_scores' LANGUAGE c STABLE PARALLEL SAFE COST 400 ROWS 4;
COMMENT ON FUNCTION lexsem.classify_scores IS 'Every label of a word in a context, the likeliest first.';

CREATE FUNCTION lexsem.rules(model text, word text)
    RETURNS TABLE (ordinal integer, feature text, label text, weight float8)
    AS 'MODULE_PATHNAME', 'lexsem_rules' LANGUAGE c STABLE PARALLEL SAFE COST 700000 ROWS 30000;
COMMENT ON FUNCTION lexsem.rules IS 'What a classifier has learned about a word.';

CREATE FUNCTION lexsem.induce_senses(word text, query text, k integer DEFAULT NULL, seed bigint DEFAULT 0)
    RETURNS TABLE (id text, context text, sense integer, words text[])
    AS 'MODULE_PATHNAME', 'lexsem_induce_senses' LANGUAGE c VOLATILE PARALLEL UNSAFE;
COMMENT ON FUNCTION lexsem.induce_senses IS
    'Clusters the query''s (context) or (id, context) rows by the sense of a word in them.';

CREATE FUNCTION lexsem.train_preferences(model text, query text, lexicon text DEFAULT NULL)
    RETURNS bigint
    AS 'MODULE_PATHNAME', 'lexsem_train_preferences' LANGUAGE c VOLATILE PARALLEL UNSAFE;
COMMENT ON FUNCTION lexsem.train_preferences IS
    'Counts the classes in the query''s (predicate, argument) rows, and returns how many it used.';

CREATE FUNCTION lexsem.selectional_strength(model text, predicate text) RETURNS float8
    AS 'MODULE_PATHNAME', 'lexsem_selectional_strength' LANGUAGE c STABLE PARALLEL SAFE COST 50;
COMMENT ON FUNCTION lexsem.selectional_strength IS 'How much a predicate tells about its argument''s class.';

CREATE FUNCTION lexsem.selectional_association(model text, predicate text, synset synset) RETURNS float8
    AS 'MODULE_PATHNAME', 'lexsem_selectional_association' LANGUAGE c STABLE PARALLEL SAFE COST 70;
COMMENT ON FUNCTION lexsem.selectional_association IS 'A class''s share of a predicate''s selectional strength.';

CREATE FUNCTION lexsem.prefer(model text, predicate text, word text) RETURNS synset
    AS 'MODULE_PATHNAME', 'lexsem_prefer' LANGUAGE c STABLE PARALLEL SAFE COST 100;
COMMENT ON FUNCTION lexsem.prefer IS 'The sense of a noun that best suits a predicate.';
