
-- The inverted index on lexvec.

CREATE FUNCTION lexsem._index_handler(internal) RETURNS index_am_handler
    AS 'MODULE_PATHNAME', 'lexsem_index_handler' LANGUAGE c STABLE STRICT PARALLEL SAFE;
CREATE ACCESS METHOD lexvec TYPE INDEX HANDLER lexsem._index_handler;
COMMENT ON ACCESS METHOD lexvec IS 'An exact nearest-neighbour index for sparse vectors.';

-- An index condition must be a binary operator, so the planner packs lexsem.within()'s arguments
-- into a ball.  The executor tests the operator on the rows that the index cannot be sure of.
CREATE TYPE lexsem._ball AS (center lexvec, radius float8);
CREATE FUNCTION lexsem._in_ball(lexvec, lexsem._ball) RETURNS boolean
    AS 'MODULE_PATHNAME', 'lexsem_in_ball' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 60;
CREATE OPERATOR lexsem.<@ (LEFTARG = lexvec, RIGHTARG = lexsem._ball, FUNCTION = lexsem._in_ball);

CREATE FUNCTION lexsem._within_support(internal) RETURNS internal
    AS 'MODULE_PATHNAME', 'lexsem_within_support' LANGUAGE c STABLE STRICT PARALLEL SAFE;
ALTER FUNCTION lexsem.within(lexvec, lexvec, float8) SUPPORT lexsem._within_support;

CREATE OPERATOR CLASS lexvec_ops DEFAULT FOR TYPE lexvec USING lexvec AS
    OPERATOR 1 <=> (lexvec, lexvec) FOR ORDER BY pg_catalog.float_ops,
    OPERATOR 2 <#> (lexvec, lexvec) FOR ORDER BY pg_catalog.float_ops,
    OPERATOR 3 lexsem.<@ (lexvec, lexsem._ball);
