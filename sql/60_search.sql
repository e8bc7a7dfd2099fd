
-- Text columns: concept vectors and query expansion.

CREATE FUNCTION lexsem.concepts(text text, lexicon text DEFAULT NULL, k integer DEFAULT NULL)
    RETURNS lexvec
    AS 'MODULE_PATHNAME', 'lexsem_concepts' LANGUAGE c STABLE PARALLEL SAFE COST 2000;
COMMENT ON FUNCTION lexsem.concepts IS
    'A unit vector of a text''s words, their senses and the neighbours of those.';

CREATE FUNCTION lexsem.text_similarity(a text, b text, lexicon text DEFAULT NULL) RETURNS float8
    AS 'MODULE_PATHNAME', 'lexsem_text_similarity' LANGUAGE c STABLE PARALLEL SAFE COST 4000;
COMMENT ON FUNCTION lexsem.text_similarity IS 'The cosine of two texts'' concept vectors.';

CREATE FUNCTION lexsem.shared_concepts(a text, b text, lexicon text DEFAULT NULL)
    RETURNS TABLE (concept text, contribution float8)
    AS 'MODULE_PATHNAME', 'lexsem_shared_concepts' LANGUAGE c STABLE PARALLEL SAFE COST 6000 ROWS 20;
COMMENT ON FUNCTION lexsem.shared_concepts IS
    'The words and synsets behind text_similarity, the greatest contribution first.';

CREATE FUNCTION lexsem.concepts_update_trigger() RETURNS trigger
    AS 'MODULE_PATHNAME', 'lexsem_concepts_update_trigger' LANGUAGE c VOLATILE PARALLEL UNSAFE;
COMMENT ON FUNCTION lexsem.concepts_update_trigger IS
    'Keeps a column of concept vectors current; its arguments are that column, a lexicon and text columns.';

CREATE FUNCTION lexsem.expand_query(
    text text, config text DEFAULT NULL, relations text[] DEFAULT NULL, depth integer DEFAULT NULL,
    senses text DEFAULT 'likely', lexicon text DEFAULT NULL, space text DEFAULT NULL,
    max_terms integer DEFAULT 200)
    RETURNS tsquery
    AS 'MODULE_PATHNAME', 'lexsem_expand_query' LANGUAGE c STABLE PARALLEL SAFE COST 20000;
COMMENT ON FUNCTION lexsem.expand_query(text, text, text[], integer, text, text, text, integer) IS
    'A web-search query as a tsquery that also matches synonyms, irregular forms and related words.';

CREATE FUNCTION lexsem.expand_query(
    text text, config regconfig, relations text[] DEFAULT NULL, depth integer DEFAULT NULL,
    senses text DEFAULT 'likely', lexicon text DEFAULT NULL, space text DEFAULT NULL,
    max_terms integer DEFAULT 200)
    RETURNS tsquery
    AS 'MODULE_PATHNAME', 'lexsem_expand_query_by_oid' LANGUAGE c STABLE PARALLEL SAFE COST 20000;
COMMENT ON FUNCTION lexsem.expand_query(text, regconfig, text[], integer, text, text, text, integer) IS
    'The same, for a configuration that is given as a regconfig.';

CREATE FUNCTION lexsem.expansions(
    text text, config text DEFAULT NULL, relations text[] DEFAULT NULL, depth integer DEFAULT NULL,
    senses text DEFAULT 'likely', lexicon text DEFAULT NULL, space text DEFAULT NULL,
    max_terms integer DEFAULT 200)
    RETURNS TABLE (term text, expansion text, relation text, weight float8)
    AS 'MODULE_PATHNAME', 'lexsem_expansions' LANGUAGE c STABLE PARALLEL SAFE COST 20000 ROWS 20;
COMMENT ON FUNCTION lexsem.expansions(text, text, text[], integer, text, text, text, integer) IS
    'What expand_query adds to a query and why, best first.';

CREATE FUNCTION lexsem.expansions(
    text text, config regconfig, relations text[] DEFAULT NULL, depth integer DEFAULT NULL,
    senses text DEFAULT 'likely', lexicon text DEFAULT NULL, space text DEFAULT NULL,
    max_terms integer DEFAULT 200)
    RETURNS TABLE (term text, expansion text, relation text, weight float8)
    AS 'MODULE_PATHNAME', 'lexsem_expansions_by_oid' LANGUAGE c STABLE PARALLEL SAFE COST 20000 ROWS 20;
COMMENT ON FUNCTION lexsem.expansions(text, regconfig, text[], integer, text, text, text, integer) IS
    'The same, for a configuration that is given as a regconfig.';
