
-- Similarity and relatedness.

CREATE FUNCTION lexsem.synset_similarity(
    a synset, b synset, measure text DEFAULT 'wup', ic text DEFAULT NULL)
    RETURNS float8
    AS 'MODULE_PATHNAME', 'lexsem_synset_similarity' LANGUAGE c STABLE PARALLEL SAFE COST 10;
COMMENT ON FUNCTION lexsem.synset_similarity IS
    'The similarity of two synsets by path, lch, wup, res, lin, jcn, lesk, gloss_vector, hso, pagerank or best.';

CREATE FUNCTION lexsem.semantic_similarity(
    word1 text, word2 text, measure text DEFAULT 'wup', pos text DEFAULT NULL,
    lexicon text DEFAULT NULL, ic text DEFAULT NULL)
    RETURNS float8
    AS 'MODULE_PATHNAME', 'lexsem_semantic_similarity' LANGUAGE c STABLE PARALLEL SAFE COST 300;
COMMENT ON FUNCTION lexsem.semantic_similarity IS
    'The greatest similarity over the senses of two words.';

CREATE FUNCTION lexsem.information_content(synset synset, ic text DEFAULT NULL) RETURNS float8
    AS 'MODULE_PATHNAME', 'lexsem_information_content' LANGUAGE c STABLE PARALLEL SAFE COST 10;
COMMENT ON FUNCTION lexsem.information_content IS
    'The negative log of a synset''s share of its taxonomy''s counts.';

CREATE FUNCTION lexsem.gloss_overlap(a synset, b synset, relations text[] DEFAULT NULL)
    RETURNS float8
    AS 'MODULE_PATHNAME', 'lexsem_gloss_overlap' LANGUAGE c STABLE PARALLEL SAFE COST 150;
COMMENT ON FUNCTION lexsem.gloss_overlap IS
    'Extended gloss overlap along the given relations, or along all.';

CREATE FUNCTION lexsem._gloss_overlap(synset, synset) RETURNS float8
    AS 'MODULE_PATHNAME', 'lexsem_gloss_overlap' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 150;
CREATE OPERATOR <&> (LEFTARG = synset, RIGHTARG = synset, FUNCTION = lexsem._gloss_overlap,
    COMMUTATOR = <&>);
COMMENT ON OPERATOR <&> (synset, synset) IS 'Extended gloss overlap.';

CREATE FUNCTION lexsem.build_ic(
    ic text, query text, lexicon text DEFAULT NULL, smoothing float8 DEFAULT 1)
    RETURNS bigint
    AS 'MODULE_PATHNAME', 'lexsem_build_ic' LANGUAGE c VOLATILE PARALLEL UNSAFE;
COMMENT ON FUNCTION lexsem.build_ic IS
    'Counts synsets in the query''s texts, and returns how many have a count.';
