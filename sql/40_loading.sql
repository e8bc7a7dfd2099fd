
-- Loading.

CREATE FUNCTION lexsem.load_wordnet(
    path text DEFAULT NULL, lexicon text DEFAULT 'default', content bytea DEFAULT NULL)
    RETURNS TABLE (lexicon text, synsets bigint, senses bigint, relations bigint, skipped bigint, notes text)
    AS 'MODULE_PATHNAME', 'lexsem_load_wordnet' LANGUAGE c VOLATILE PARALLEL UNSAFE ROWS 1;
COMMENT ON FUNCTION lexsem.load_wordnet IS
    'Loads Princeton''s database files; by default, Debian''s copy.';

CREATE FUNCTION lexsem.load_lmf(
    path text DEFAULT NULL, lexicon text DEFAULT NULL, content bytea DEFAULT NULL,
    attach_to text DEFAULT NULL)
    RETURNS TABLE (lexicon text, synsets bigint, senses bigint, relations bigint, skipped bigint, notes text)
    AS 'MODULE_PATHNAME', 'lexsem_load_lmf' LANGUAGE c VOLATILE PARALLEL UNSAFE ROWS 1;
COMMENT ON FUNCTION lexsem.load_lmf IS
    'Loads WN-LMF 1.0 to 1.4; a lexicon is named after its id by default.';

CREATE FUNCTION lexsem.load_omw(
    path text DEFAULT NULL, lexicon text DEFAULT NULL, content bytea DEFAULT NULL,
    wordnet text DEFAULT NULL)
    RETURNS TABLE (lexicon text, synsets bigint, senses bigint, relations bigint, skipped bigint, notes text)
    AS 'MODULE_PATHNAME', 'lexsem_load_omw' LANGUAGE c VOLATILE PARALLEL UNSAFE ROWS 1;
COMMENT ON FUNCTION lexsem.load_omw IS
    'Loads Open Multilingual Wordnet .tab files; a lexicon is named after its language by default.';

CREATE FUNCTION lexsem.load_ic(
    path text DEFAULT NULL, ic text DEFAULT NULL, content bytea DEFAULT NULL,
    wordnet text DEFAULT NULL)
    RETURNS TABLE (ic text, synsets bigint, skipped bigint)
    AS 'MODULE_PATHNAME', 'lexsem_load_ic' LANGUAGE c VOLATILE PARALLEL UNSAFE ROWS 1;
COMMENT ON FUNCTION lexsem.load_ic IS
    'Loads WordNet::Similarity counts; ic-brown.dat is named brown by default.';

CREATE FUNCTION lexsem.load_semcor(
    path text DEFAULT NULL, corpus text DEFAULT 'semcor', content bytea DEFAULT NULL,
    lexicon text DEFAULT NULL)
    RETURNS TABLE (corpus text, documents bigint, tokens bigint, senses bigint, skipped bigint)
    AS 'MODULE_PATHNAME', 'lexsem_load_semcor' LANGUAGE c VOLATILE PARALLEL UNSAFE ROWS 1;
COMMENT ON FUNCTION lexsem.load_semcor IS 'Loads SemCor''s sense-tagged texts into lexsem.corpus_tokens.';

CREATE FUNCTION lexsem.add_paths(
    query text, separator text DEFAULT '>', lexicon text DEFAULT 'default')
    RETURNS bigint
    AS 'MODULE_PATHNAME', 'lexsem_add_paths' LANGUAGE c VOLATILE PARALLEL UNSAFE;
COMMENT ON FUNCTION lexsem.add_paths IS
    'Makes a taxonomy of the query''s category paths, and returns how many synsets are new.';
