
-- Disambiguation.

CREATE FUNCTION lexsem.lesk(
    word text, context text, pos text DEFAULT NULL, lexicon text DEFAULT NULL,
    fallback text DEFAULT 'first', signature text[] DEFAULT NULL,
    weights float8[] DEFAULT NULL, relevance text DEFAULT 'idf', prior float8 DEFAULT 1)
    RETURNS synset
    AS 'MODULE_PATHNAME', 'lexsem_lesk' LANGUAGE c STABLE PARALLEL SAFE COST 300;
COMMENT ON FUNCTION lexsem.lesk IS 'The sense of a word whose signature best fits the context.';

CREATE FUNCTION lexsem.lesk_scores(
    word text, context text, pos text DEFAULT NULL, lexicon text DEFAULT NULL,
    fallback text DEFAULT 'first', signature text[] DEFAULT NULL,
    weights float8[] DEFAULT NULL, relevance text DEFAULT 'idf', prior float8 DEFAULT 1)
    RETURNS TABLE (synset synset, score float8, probability float8, shared text[])
    AS 'MODULE_PATHNAME', 'lexsem_lesk_scores' LANGUAGE c STABLE PARALLEL SAFE COST 500 ROWS 5;
COMMENT ON FUNCTION lexsem.lesk_scores IS
    'Every sense of a word, best first, with its score and the words behind it.';

CREATE FUNCTION lexsem._lesk(text, text) RETURNS synset
    AS 'MODULE_PATHNAME', 'lexsem_lesk' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 300;
CREATE OPERATOR ~> (LEFTARG = text, RIGHTARG = text, FUNCTION = lexsem._lesk);
COMMENT ON OPERATOR ~> (text, text) IS 'The sense that a word has in a context.';
