
-- Disambiguation.

CREATE FUNCTION lexsem.lesk(
    word text, context text, pos text DEFAULT NULL, lexicon text DEFAULT NULL,
    fallback text DEFAULT 'first', signature text[] DEFAULT NULL,
    weights float8[] DEFAULT NULL, relevance text DEFAULT 'idf', prior float8 DEFAULT 1,
    gloss_context boolean DEFAULT false, domain synset DEFAULT NULL, model text DEFAULT NULL)
    RETURNS synset
    AS 'MODULE_PATHNAME', 'lexsem_lesk' LANGUAGE c STABLE PARALLEL SAFE COST 300;
COMMENT ON FUNCTION lexsem.lesk IS 'The sense of a word whose signature best fits the context.';

CREATE FUNCTION lexsem.lesk_scores(
    word text, context text, pos text DEFAULT NULL, lexicon text DEFAULT NULL,
    fallback text DEFAULT 'first', signature text[] DEFAULT NULL,
    weights float8[] DEFAULT NULL, relevance text DEFAULT 'idf', prior float8 DEFAULT 1,
    gloss_context boolean DEFAULT false, domain synset DEFAULT NULL, model text DEFAULT NULL)
    RETURNS TABLE (synset synset, score float8, probability float8, shared text[])
    AS 'MODULE_PATHNAME', 'lexsem_lesk_scores' LANGUAGE c STABLE PARALLEL SAFE COST 500 ROWS 5;
COMMENT ON FUNCTION lexsem.lesk_scores IS
    'Every sense of a word, best first, with its score and the words behind it.';

CREATE FUNCTION lexsem._lesk(text, text) RETURNS synset
    AS 'MODULE_PATHNAME', 'lexsem_lesk' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 300;
CREATE OPERATOR ~> (LEFTARG = text, RIGHTARG = text, FUNCTION = lexsem._lesk);
COMMENT ON OPERATOR ~> (text, text) IS 'The sense that a word has in a context.';

CREATE FUNCTION lexsem.disambiguate(
    text text, method text DEFAULT 'best', lexicon text DEFAULT NULL, model text DEFAULT NULL)
    RETURNS TABLE (ordinal integer, start integer, token text, lemma text, pos text, synset synset,
                   confidence float8)
    AS 'MODULE_PATHNAME', 'lexsem_disambiguate' LANGUAGE c STABLE PARALLEL SAFE COST 5000 ROWS 20;
COMMENT ON FUNCTION lexsem.disambiguate IS
    'The sense of each content word or phrase of a text.';

CREATE FUNCTION lexsem.disambiguate_tokens(
    tokens text[], lemmas text[] DEFAULT NULL, pos text[] DEFAULT NULL, method text DEFAULT 'best',
    lexicon text DEFAULT NULL, model text DEFAULT NULL)
    RETURNS TABLE (ordinal integer, start integer, token text, lemma text, pos text, synset synset,
                   confidence float8)
    AS 'MODULE_PATHNAME', 'lexsem_disambiguate_tokens' LANGUAGE c STABLE PARALLEL SAFE COST 5000 ROWS 20;
COMMENT ON FUNCTION lexsem.disambiguate_tokens IS
    'The senses of one document''s tokens; a NULL in pos marks a token as context only.';

CREATE FUNCTION lexsem.train_lexicon(
    lexicon text DEFAULT NULL, corpus text DEFAULT NULL, seed bigint DEFAULT 0)
    RETURNS bigint
    AS 'MODULE_PATHNAME', 'lexsem_train_lexicon' LANGUAGE c VOLATILE PARALLEL UNSAFE;
COMMENT ON FUNCTION lexsem.train_lexicon IS
    'Learns from a lexicon''s glosses, and perhaps a tagged corpus; returns the number of examples.';
