
-- Word spaces.

CREATE FUNCTION lexsem.create_space(
    space text, context text DEFAULT 'window', window_size integer DEFAULT 10,
    decay boolean DEFAULT false, weighting text DEFAULT 'sppmi', min_count integer DEFAULT 5,
    stopwords boolean DEFAULT true, lemmatize boolean DEFAULT false,
    phrases boolean DEFAULT false, lexicon text DEFAULT NULL, smoothing float8 DEFAULT 0.75)
    RETURNS void
    AS 'MODULE_PATHNAME', 'lexsem_create_space' LANGUAGE c VOLATILE PARALLEL UNSAFE;
COMMENT ON FUNCTION lexsem.create_space IS 'Makes an empty word space.';

CREATE FUNCTION lexsem.drop_space(space text) RETURNS void
    AS 'MODULE_PATHNAME', 'lexsem_drop_space' LANGUAGE c VOLATILE PARALLEL UNSAFE;
COMMENT ON FUNCTION lexsem.drop_space IS
    'Removes a space, and all that was counted or trained in it.';

CREATE FUNCTION lexsem.add_corpus(space text, query text) RETURNS bigint
    AS 'MODULE_PATHNAME', 'lexsem_add_corpus' LANGUAGE c VOLATILE PARALLEL UNSAFE;
COMMENT ON FUNCTION lexsem.add_corpus IS
    'Counts the query''s (text) or (id, text) rows, and returns how many it added.';

CREATE FUNCTION lexsem.remove_corpus(space text, query text) RETURNS bigint
    AS 'MODULE_PATHNAME', 'lexsem_remove_corpus' LANGUAGE c VOLATILE PARALLEL UNSAFE;
COMMENT ON FUNCTION lexsem.remove_corpus IS
    'Undoes add_corpus for the query''s rows, and returns how many it removed.';

CREATE FUNCTION lexsem.add_counts(space text, query text) RETURNS bigint
    AS 'MODULE_PATHNAME', 'lexsem_add_counts' LANGUAGE c VOLATILE PARALLEL UNSAFE;
COMMENT ON FUNCTION lexsem.add_counts IS
    'Adds the query''s (word, context, count) rows, and returns their number.';

CREATE FUNCTION lexsem.vector(space text, word text) RETURNS lexvec
    AS 'MODULE_PATHNAME', 'lexsem_vector' LANGUAGE c STABLE PARALLEL SAFE COST 800;
COMMENT ON FUNCTION lexsem.vector IS 'A word''s weighted contexts.';

CREATE FUNCTION lexsem.vectorize(space text, text text) RETURNS lexvec
    AS 'MODULE_PATHNAME', 'lexsem_vectorize' LANGUAGE c STABLE PARALLEL SAFE COST 200;
COMMENT ON FUNCTION lexsem.vectorize IS 'A text''s TF-IDF vector, by the keys of its words.';

CREATE FUNCTION lexsem.pmi(space text, word text, context text) RETURNS float8
    AS 'MODULE_PATHNAME', 'lexsem_pmi' LANGUAGE c STABLE PARALLEL SAFE COST 70;
COMMENT ON FUNCTION lexsem.pmi IS 'Pointwise mutual information; NULL if the two never meet.';

CREATE FUNCTION lexsem.most_similar(
    space text, word text, k integer DEFAULT 10, reduced boolean DEFAULT NULL)
    RETURNS TABLE (word text, similarity float8)
    AS 'MODULE_PATHNAME', 'lexsem_most_similar' LANGUAGE c STABLE PARALLEL SAFE COST 10000 ROWS 10;
COMMENT ON FUNCTION lexsem.most_similar(text, text, integer, boolean) IS
    'The k words with the greatest cosine to a word; in the reduction, if it has the word.';

CREATE FUNCTION lexsem.most_similar(space text, vector lexvec, k integer DEFAULT 10)
    RETURNS TABLE (word text, similarity float8)
    AS 'MODULE_PATHNAME', 'lexsem_most_similar_to_vector'
    LANGUAGE c STABLE PARALLEL SAFE COST 6000 ROWS 10;
COMMENT ON FUNCTION lexsem.most_similar(text, lexvec, integer) IS
    'The k words with the greatest cosine to a vector of contexts.';

CREATE FUNCTION lexsem.reduce(
    space text, dimensions integer, method text DEFAULT 'svd', seed bigint DEFAULT 0,
    power float8 DEFAULT 0.25)
    RETURNS bigint
    AS 'MODULE_PATHNAME', 'lexsem_reduce' LANGUAGE c VOLATILE PARALLEL UNSAFE;
COMMENT ON FUNCTION lexsem.reduce IS
    'Gives each word a dense embedding by svd or random indexing, and returns their number.';

CREATE FUNCTION lexsem.embedding(space text, word text) RETURNS real[]
    AS 'MODULE_PATHNAME', 'lexsem_embedding' LANGUAGE c STABLE PARALLEL SAFE COST 60;
COMMENT ON FUNCTION lexsem.embedding IS 'A word''s reduced vector.';

CREATE FUNCTION lexsem.fit_topics(
    space text, topics integer, iterations integer DEFAULT 200, seed bigint DEFAULT 0)
    RETURNS bigint
    AS 'MODULE_PATHNAME', 'lexsem_fit_topics' LANGUAGE c VOLATILE PARALLEL UNSAFE;
COMMENT ON FUNCTION lexsem.fit_topics IS
    'Fits LDA topics to a document space, and returns the number of words in them.';

CREATE FUNCTION lexsem.topics(space text, k integer DEFAULT 10)
    RETURNS TABLE (topic integer, word text, probability float8)
    AS 'MODULE_PATHNAME', 'lexsem_topics' LANGUAGE c STABLE PARALLEL SAFE COST 10000 ROWS 100;
COMMENT ON FUNCTION lexsem.topics IS 'The k likeliest words of each topic.';

CREATE FUNCTION lexsem.topics_of(space text, text text)
    RETURNS TABLE (topic integer, probability float8)
    AS 'MODULE_PATHNAME', 'lexsem_topics_of' LANGUAGE c STABLE PARALLEL SAFE COST 600 ROWS 10;
COMMENT ON FUNCTION lexsem.topics_of IS 'A text''s mixture of topics, the likeliest first.';

CREATE FUNCTION lexsem._context_counts(space text, word text)
    RETURNS TABLE (key integer, context text, count bigint)
    AS 'MODULE_PATHNAME', 'lexsem_context_counts'
    LANGUAGE c STABLE STRICT PARALLEL SAFE COST 1000 ROWS 100;
CREATE FUNCTION lexsem._context_weights(space text, word text, k integer)
    RETURNS TABLE (key integer, context text, weight float8)
    AS 'MODULE_PATHNAME', 'lexsem_context_weights'
    LANGUAGE c STABLE PARALLEL SAFE COST 1000 ROWS 10;

-- A document without an id is called by its key, as #12.
CREATE FUNCTION lexsem._document_name(space text, key integer) RETURNS text
    LANGUAGE sql STABLE STRICT PARALLEL SAFE
    RETURN coalesce((SELECT id FROM lexsem.documents d WHERE (d.space, d.key) = ($1, $2)), '#' || $2);
CREATE FUNCTION lexsem._document_key(space text, name text) RETURNS integer
    LANGUAGE sql STABLE STRICT PARALLEL SAFE
    RETURN coalesce((SELECT key FROM lexsem.documents d WHERE (d.space, d.id) = ($1, $2)),
                    substring($2 FROM '^#([0-9]{1,9})$')::integer);

CREATE FUNCTION lexsem.contexts(space text, word text, k integer DEFAULT 10)
    RETURNS TABLE (context text, weight float8)
    LANGUAGE sql STABLE PARALLEL SAFE ROWS 10
BEGIN ATOMIC
    SELECT coalesce(c.context, lexsem._document_name($1, c.key)), c.weight
    FROM lexsem._context_weights($1, $2, $3) c;
END;
COMMENT ON FUNCTION lexsem.contexts IS 'A word''s k strongest contexts, by name.';

CREATE VIEW lexsem.cooccurrences AS
    SELECT v.space, v.word, coalesce(c.context, lexsem._document_name(v.space, c.key)) AS context,
           c.count
    FROM lexsem._words v, lexsem._context_counts(v.space, v.word) c;
COMMENT ON VIEW lexsem.cooccurrences IS
    'Each space''s exact counts.  Readers see those of the words that reach min_count.';
