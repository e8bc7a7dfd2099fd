
-- The synset type.  It is compared and hashed as bytea is.

CREATE TYPE synset;

CREATE FUNCTION lexsem._synset_in(cstring) RETURNS synset
    AS 'MODULE_PATHNAME', 'lexsem_synset_in' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION lexsem._synset_out(synset) RETURNS cstring
    AS 'textout' LANGUAGE internal IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION lexsem._synset_recv(internal) RETURNS synset
    AS 'MODULE_PATHNAME', 'lexsem_synset_recv' LANGUAGE c STABLE STRICT PARALLEL SAFE;
CREATE FUNCTION lexsem._synset_send(synset) RETURNS bytea
    AS 'MODULE_PATHNAME', 'lexsem_synset_send' LANGUAGE c STABLE STRICT PARALLEL SAFE;

CREATE TYPE synset (
    INPUT = lexsem._synset_in, OUTPUT = lexsem._synset_out,
    RECEIVE = lexsem._synset_recv, SEND = lexsem._synset_send,
    INTERNALLENGTH = VARIABLE, STORAGE = extended, CATEGORY = 'S');
COMMENT ON TYPE synset IS 'The name of a meaning, such as dog.n.01.';

CREATE FUNCTION lexsem._synset(text) RETURNS synset
    AS 'MODULE_PATHNAME', 'lexsem_synset_from_text' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE CAST (text AS synset) WITH FUNCTION lexsem._synset(text) AS IMPLICIT;
CREATE CAST (varchar AS synset) WITH FUNCTION lexsem._synset(text) AS IMPLICIT;

-- This cast calls a function.  Without one, the planner would use an index on synset for text operators.
CREATE FUNCTION lexsem._text(synset) RETURNS text
    AS 'MODULE_PATHNAME', 'lexsem_synset_from_text' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE CAST (synset AS text) WITH FUNCTION lexsem._text(synset) AS ASSIGNMENT;

CREATE FUNCTION lexsem._synset_eq(synset, synset) RETURNS boolean
    AS 'MODULE_PATHNAME', 'lexsem_synset_eq' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
CREATE FUNCTION lexsem._synset_ne(synset, synset) RETURNS boolean
    AS 'MODULE_PATHNAME', 'lexsem_synset_ne' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
CREATE FUNCTION lexsem._synset_lt(synset, synset) RETURNS boolean
    AS 'MODULE_PATHNAME', 'lexsem_synset_lt' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
CREATE FUNCTION lexsem._synset_le(synset, synset) RETURNS boolean
    AS 'MODULE_PATHNAME', 'lexsem_synset_le' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
CREATE FUNCTION lexsem._synset_ge(synset, synset) RETURNS boolean
    AS 'MODULE_PATHNAME', 'lexsem_synset_ge' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
CREATE FUNCTION lexsem._synset_gt(synset, synset) RETURNS boolean
    AS 'MODULE_PATHNAME', 'lexsem_synset_gt' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
CREATE FUNCTION lexsem._synset_cmp(synset, synset) RETURNS integer
    AS 'MODULE_PATHNAME', 'lexsem_synset_cmp' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
CREATE FUNCTION lexsem._synset_sortsupport(internal) RETURNS void
    AS 'MODULE_PATHNAME', 'lexsem_synset_sortsupport' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION lexsem._synset_hash(synset) RETURNS integer
    AS 'MODULE_PATHNAME', 'lexsem_synset_hash' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION lexsem._synset_hash(synset, bigint) RETURNS bigint
    AS 'MODULE_PATHNAME', 'lexsem_synset_hash_extended' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

CREATE OPERATOR = (LEFTARG = synset, RIGHTARG = synset, FUNCTION = lexsem._synset_eq,
    COMMUTATOR = =, NEGATOR = <>, RESTRICT = eqsel, JOIN = eqjoinsel, HASHES, MERGES);
CREATE OPERATOR <> (LEFTARG = synset, RIGHTARG = synset, FUNCTION = lexsem._synset_ne,
    COMMUTATOR = <>, NEGATOR = =, RESTRICT = neqsel, JOIN = neqjoinsel);
CREATE OPERATOR < (LEFTARG = synset, RIGHTARG = synset, FUNCTION = lexsem._synset_lt,
    COMMUTATOR = >, NEGATOR = >=, RESTRICT = scalarltsel, JOIN = scalarltjoinsel);
CREATE OPERATOR <= (LEFTARG = synset, RIGHTARG = synset, FUNCTION = lexsem._synset_le,
    COMMUTATOR = >=, NEGATOR = >, RESTRICT = scalarlesel, JOIN = scalarlejoinsel);
CREATE OPERATOR >= (LEFTARG = synset, RIGHTARG = synset, FUNCTION = lexsem._synset_ge,
    COMMUTATOR = <=, NEGATOR = <, RESTRICT = scalargesel, JOIN = scalargejoinsel);
CREATE OPERATOR > (LEFTARG = synset, RIGHTARG = synset, FUNCTION = lexsem._synset_gt,
    COMMUTATOR = <, NEGATOR = <=, RESTRICT = scalargtsel, JOIN = scalargtjoinsel);

CREATE OPERATOR CLASS synset_ops DEFAULT FOR TYPE synset USING btree AS
    OPERATOR 1 <, OPERATOR 2 <=, OPERATOR 3 =, OPERATOR 4 >=, OPERATOR 5 >,
    FUNCTION 1 lexsem._synset_cmp(synset, synset),
    FUNCTION 2 lexsem._synset_sortsupport(internal),
    FUNCTION 4 pg_catalog.btequalimage(oid);
CREATE OPERATOR CLASS synset_ops DEFAULT FOR TYPE synset USING hash AS
    OPERATOR 1 =,
    FUNCTION 1 lexsem._synset_hash(synset),
    FUNCTION 2 lexsem._synset_hash(synset, bigint);

-- pg_upgrade makes types, then functions, then operator classes, and fails on a function whose body
-- groups or sorts synsets.  A range type depends on the class, and so brings it forward.
CREATE TYPE lexsem._synset_range AS RANGE (SUBTYPE = synset);

CREATE FUNCTION lexsem._synset_like(synset, text) RETURNS boolean
    LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE RETURN $1::text LIKE $2;
CREATE FUNCTION lexsem._synset_not_like(synset, text) RETURNS boolean
    LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE RETURN $1::text NOT LIKE $2;
CREATE OPERATOR ~~ (LEFTARG = synset, RIGHTARG = text, FUNCTION = lexsem._synset_like);
CREATE OPERATOR !~~ (LEFTARG = synset, RIGHTARG = text, FUNCTION = lexsem._synset_not_like);

CREATE FUNCTION lexsem._synset_smaller(synset, synset) RETURNS synset
    AS 'MODULE_PATHNAME', 'lexsem_synset_smaller' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION lexsem._synset_larger(synset, synset) RETURNS synset
    AS 'MODULE_PATHNAME', 'lexsem_synset_larger' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE AGGREGATE min(synset) (STYPE = synset, SFUNC = lexsem._synset_smaller,
    COMBINEFUNC = lexsem._synset_smaller, SORTOP = <, PARALLEL = SAFE);
CREATE AGGREGATE max(synset) (STYPE = synset, SFUNC = lexsem._synset_larger,
    COMBINEFUNC = lexsem._synset_larger, SORTOP = >, PARALLEL = SAFE);
