\echo Use "CREATE EXTENSION lexsem" to load this file. \quit

-- Types, operators and sum() and avg() go into the extension's schema, and all else into "lexsem".
-- Names that start with an underscore are not for users.
--
-- This script runs as a superuser, and others may have put functions into the extension's schema
-- that fit a call better than pg_catalog's.  So that schema is never on the path: what belongs in
-- it is made in a fresh one, and moved there by the script's last step.

CREATE SCHEMA lexsem_installing;
SET LOCAL search_path = lexsem_installing, pg_temp;

DO $$
DECLARE
    home pg_namespace;
BEGIN
    IF getdatabaseencoding() NOT IN ('UTF8', 'SQL_ASCII') THEN
        RAISE feature_not_supported USING
            MESSAGE = 'lexsem needs a database whose encoding is UTF8',
            DETAIL = format('This one has %s.', getdatabaseencoding());
    END IF;

    SELECT n.* INTO home FROM pg_namespace n JOIN pg_extension ON extnamespace = n.oid WHERE extname = 'lexsem';
    IF home.nspname <> 'lexsem' THEN
        CREATE SCHEMA lexsem;
    ELSIF EXISTS (SELECT FROM pg_roles r
                  WHERE NOT rolsuper AND (r.oid = home.nspowner OR has_schema_privilege(r.oid, home.oid, 'CREATE'))) THEN
        RAISE insufficient_privilege USING
            MESSAGE = 'only superusers may own schema "lexsem" or create objects in it',
            HINT = 'Drop it, and install the extension in another schema.';
    END IF;
END
$$;

GRANT USAGE ON SCHEMA lexsem TO PUBLIC;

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

-- Were this a mere relabelling, the planner would take an index on synset for one on text.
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

-- The lexvec type, and all that needs no table.

CREATE TYPE lexvec;

CREATE FUNCTION lexsem._lexvec_in(cstring) RETURNS lexvec
    AS 'MODULE_PATHNAME', 'lexsem_lexvec_in' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION lexsem._lexvec_out(lexvec) RETURNS cstring
    AS 'MODULE_PATHNAME', 'lexsem_lexvec_out' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION lexsem._lexvec_recv(internal) RETURNS lexvec
    AS 'MODULE_PATHNAME', 'lexsem_lexvec_recv' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION lexsem._lexvec_send(lexvec) RETURNS bytea
    AS 'MODULE_PATHNAME', 'lexsem_lexvec_send' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

-- Floats hardly compress, and reading them back would cost more than the arithmetic.
CREATE TYPE lexvec (
    INPUT = lexsem._lexvec_in, OUTPUT = lexsem._lexvec_out,
    RECEIVE = lexsem._lexvec_recv, SEND = lexsem._lexvec_send,
    INTERNALLENGTH = VARIABLE, ALIGNMENT = double, STORAGE = external);
COMMENT ON TYPE lexvec IS 'A sparse vector, such as {1:0.5,7:2}.';

CREATE FUNCTION lexsem._lexvec_eq(lexvec, lexvec) RETURNS boolean
    AS 'MODULE_PATHNAME', 'lexsem_lexvec_eq' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
CREATE FUNCTION lexsem._lexvec_ne(lexvec, lexvec) RETURNS boolean
    AS 'MODULE_PATHNAME', 'lexsem_lexvec_ne' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
CREATE FUNCTION lexsem._lexvec_lt(lexvec, lexvec) RETURNS boolean
    AS 'MODULE_PATHNAME', 'lexsem_lexvec_lt' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
CREATE FUNCTION lexsem._lexvec_le(lexvec, lexvec) RETURNS boolean
    AS 'MODULE_PATHNAME', 'lexsem_lexvec_le' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
CREATE FUNCTION lexsem._lexvec_ge(lexvec, lexvec) RETURNS boolean
    AS 'MODULE_PATHNAME', 'lexsem_lexvec_ge' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
CREATE FUNCTION lexsem._lexvec_gt(lexvec, lexvec) RETURNS boolean
    AS 'MODULE_PATHNAME', 'lexsem_lexvec_gt' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
CREATE FUNCTION lexsem._lexvec_cmp(lexvec, lexvec) RETURNS integer
    AS 'MODULE_PATHNAME', 'lexsem_lexvec_cmp' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
CREATE FUNCTION lexsem._lexvec_hash(lexvec) RETURNS integer
    AS 'MODULE_PATHNAME', 'lexsem_lexvec_hash' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION lexsem._lexvec_hash(lexvec, bigint) RETURNS bigint
    AS 'MODULE_PATHNAME', 'lexsem_lexvec_hash' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

CREATE OPERATOR = (LEFTARG = lexvec, RIGHTARG = lexvec, FUNCTION = lexsem._lexvec_eq,
    COMMUTATOR = =, NEGATOR = <>, RESTRICT = eqsel, JOIN = eqjoinsel, HASHES, MERGES);
CREATE OPERATOR <> (LEFTARG = lexvec, RIGHTARG = lexvec, FUNCTION = lexsem._lexvec_ne,
    COMMUTATOR = <>, NEGATOR = =, RESTRICT = neqsel, JOIN = neqjoinsel);
CREATE OPERATOR < (LEFTARG = lexvec, RIGHTARG = lexvec, FUNCTION = lexsem._lexvec_lt,
    COMMUTATOR = >, NEGATOR = >=, RESTRICT = scalarltsel, JOIN = scalarltjoinsel);
CREATE OPERATOR <= (LEFTARG = lexvec, RIGHTARG = lexvec, FUNCTION = lexsem._lexvec_le,
    COMMUTATOR = >=, NEGATOR = >, RESTRICT = scalarlesel, JOIN = scalarlejoinsel);
CREATE OPERATOR >= (LEFTARG = lexvec, RIGHTARG = lexvec, FUNCTION = lexsem._lexvec_ge,
    COMMUTATOR = <=, NEGATOR = <, RESTRICT = scalargesel, JOIN = scalargejoinsel);
CREATE OPERATOR > (LEFTARG = lexvec, RIGHTARG = lexvec, FUNCTION = lexsem._lexvec_gt,
    COMMUTATOR = <, NEGATOR = <=, RESTRICT = scalargtsel, JOIN = scalargtjoinsel);

CREATE OPERATOR CLASS lexvec_ops DEFAULT FOR TYPE lexvec USING btree AS
    OPERATOR 1 <, OPERATOR 2 <=, OPERATOR 3 =, OPERATOR 4 >=, OPERATOR 5 >,
    FUNCTION 1 lexsem._lexvec_cmp(lexvec, lexvec);
CREATE OPERATOR CLASS lexvec_ops DEFAULT FOR TYPE lexvec USING hash AS
    OPERATOR 1 =,
    FUNCTION 1 lexsem._lexvec_hash(lexvec),
    FUNCTION 2 lexsem._lexvec_hash(lexvec, bigint);

CREATE FUNCTION lexsem._cosine_distance(lexvec, lexvec) RETURNS float8
    AS 'MODULE_PATHNAME', 'lexsem_cosine_distance'
    LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 60;
CREATE OPERATOR <=> (LEFTARG = lexvec, RIGHTARG = lexvec, FUNCTION = lexsem._cosine_distance,
    COMMUTATOR = <=>);
COMMENT ON OPERATOR <=> (lexvec, lexvec) IS 'Cosine distance: one less the cosine.';

CREATE FUNCTION lexsem._negative_dot(lexvec, lexvec) RETURNS float8
    AS 'MODULE_PATHNAME', 'lexsem_negative_dot' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 60;
CREATE OPERATOR <#> (LEFTARG = lexvec, RIGHTARG = lexvec, FUNCTION = lexsem._negative_dot,
    COMMUTATOR = <#>);
COMMENT ON OPERATOR <#> (lexvec, lexvec) IS 'The inner product, negated.';

CREATE FUNCTION lexsem._l2_distance(lexvec, lexvec) RETURNS float8
    AS 'MODULE_PATHNAME', 'lexsem_l2_distance' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 60;
CREATE OPERATOR <-> (LEFTARG = lexvec, RIGHTARG = lexvec, FUNCTION = lexsem._l2_distance,
    COMMUTATOR = <->);
COMMENT ON OPERATOR <-> (lexvec, lexvec) IS 'Euclidean distance.';

CREATE FUNCTION lexsem._l1_distance(lexvec, lexvec) RETURNS float8
    AS 'MODULE_PATHNAME', 'lexsem_l1_distance' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 60;
CREATE OPERATOR <+> (LEFTARG = lexvec, RIGHTARG = lexvec, FUNCTION = lexsem._l1_distance,
    COMMUTATOR = <+>);
COMMENT ON OPERATOR <+> (lexvec, lexvec) IS 'Manhattan distance.';

CREATE FUNCTION lexsem.cosine(a lexvec, b lexvec) RETURNS float8
    AS 'MODULE_PATHNAME', 'lexsem_cosine' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 60;
COMMENT ON FUNCTION lexsem.cosine IS 'Cosine similarity; 0 if either vector is empty.';

CREATE FUNCTION lexsem.dot(a lexvec, b lexvec) RETURNS float8
    AS 'MODULE_PATHNAME', 'lexsem_dot' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 60;
COMMENT ON FUNCTION lexsem.dot IS 'The inner product.';

CREATE FUNCTION lexsem.within(a lexvec, b lexvec, distance float8) RETURNS boolean
    AS 'MODULE_PATHNAME', 'lexsem_lexvec_within' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 60;
COMMENT ON FUNCTION lexsem.within(lexvec, lexvec, float8) IS
    'Whether a <=> b is at most the distance.';

CREATE FUNCTION lexsem.minkowski(a lexvec, b lexvec, p float8) RETURNS float8
    AS 'MODULE_PATHNAME', 'lexsem_minkowski' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 600;
COMMENT ON FUNCTION lexsem.minkowski IS 'Minkowski distance of order p, from 1 to Infinity.';

CREATE FUNCTION lexsem.jaccard(a lexvec, b lexvec) RETURNS float8
    AS 'MODULE_PATHNAME', 'lexsem_jaccard' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 60;
COMMENT ON FUNCTION lexsem.jaccard IS 'The sum of the minima over the sum of the maxima.';

CREATE FUNCTION lexsem.dice(a lexvec, b lexvec) RETURNS float8
    AS 'MODULE_PATHNAME', 'lexsem_dice' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 60;
COMMENT ON FUNCTION lexsem.dice IS 'Twice the sum of the minima over the sum of both vectors.';

CREATE FUNCTION lexsem.jensen_shannon(a lexvec, b lexvec) RETURNS float8
    AS 'MODULE_PATHNAME', 'lexsem_jensen_shannon' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 200;
COMMENT ON FUNCTION lexsem.jensen_shannon IS
    'Jensen-Shannon divergence of the two vectors as distributions; NULL if either is empty.';

CREATE FUNCTION lexsem.nnz(v lexvec) RETURNS integer
    AS 'MODULE_PATHNAME', 'lexsem_nnz' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 2;
COMMENT ON FUNCTION lexsem.nnz IS 'The number of entries.';

CREATE FUNCTION lexsem.l2_norm(v lexvec) RETURNS float8
    AS 'MODULE_PATHNAME', 'lexsem_l2_norm' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 2;
COMMENT ON FUNCTION lexsem.l2_norm IS 'Euclidean length.';

CREATE FUNCTION lexsem.l2_normalize(v lexvec) RETURNS lexvec
    AS 'MODULE_PATHNAME', 'lexsem_l2_normalize' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50;
COMMENT ON FUNCTION lexsem.l2_normalize IS
    'The vector scaled to length 1; an empty one stays empty.';

CREATE FUNCTION lexsem.top(v lexvec, k integer) RETURNS lexvec
    AS 'MODULE_PATHNAME', 'lexsem_top' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION lexsem.top IS 'The k entries of greatest magnitude; lower keys win ties.';

CREATE FUNCTION lexsem.entries(v lexvec) RETURNS TABLE (key integer, weight float8)
    AS 'MODULE_PATHNAME', 'lexsem_entries'
    LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 700 ROWS 100;
COMMENT ON FUNCTION lexsem.entries IS 'The entries, by key.';

CREATE FUNCTION lexsem.lexvec(keys integer[], weights float8[]) RETURNS lexvec
    AS 'MODULE_PATHNAME', 'lexsem_lexvec' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 200;
COMMENT ON FUNCTION lexsem.lexvec IS 'A vector from parallel arrays; repeated keys add up.';

CREATE FUNCTION lexsem.to_pgvector(v lexvec, dimensions integer) RETURNS text
    AS 'MODULE_PATHNAME', 'lexsem_to_pgvector' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 500;
COMMENT ON FUNCTION lexsem.to_pgvector IS 'Text that casts to pgvector''s sparsevec.';

CREATE FUNCTION lexsem._lexvec_add(lexvec, lexvec) RETURNS lexvec
    AS 'MODULE_PATHNAME', 'lexsem_lexvec_add' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 200;
CREATE OPERATOR + (LEFTARG = lexvec, RIGHTARG = lexvec, FUNCTION = lexsem._lexvec_add,
    COMMUTATOR = +);
COMMENT ON OPERATOR + (lexvec, lexvec) IS 'The sum.';

CREATE FUNCTION lexsem._lexvec_subtract(lexvec, lexvec) RETURNS lexvec
    AS 'MODULE_PATHNAME', 'lexsem_lexvec_subtract'
    LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 200;
CREATE OPERATOR - (LEFTARG = lexvec, RIGHTARG = lexvec, FUNCTION = lexsem._lexvec_subtract);
COMMENT ON OPERATOR - (lexvec, lexvec) IS 'The difference.';

CREATE FUNCTION lexsem._lexvec_multiply(lexvec, float8) RETURNS lexvec
    AS 'MODULE_PATHNAME', 'lexsem_lexvec_multiply'
    LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50;
CREATE OPERATOR * (LEFTARG = lexvec, RIGHTARG = float8, FUNCTION = lexsem._lexvec_multiply);
COMMENT ON OPERATOR * (lexvec, float8) IS 'The vector times a number.';

CREATE FUNCTION lexsem._lexvec_multiply(float8, lexvec) RETURNS lexvec
    LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE RETURN $2 * $1;
CREATE OPERATOR * (LEFTARG = float8, RIGHTARG = lexvec, FUNCTION = lexsem._lexvec_multiply);
COMMENT ON OPERATOR * (float8, lexvec) IS 'A number times the vector.';

CREATE FUNCTION lexsem._sum_vector(internal, lexvec) RETURNS internal
    AS 'MODULE_PATHNAME', 'lexsem_sum_vector' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 50;
CREATE FUNCTION lexsem._sum_entry(internal, integer, float8) RETURNS internal
    AS 'MODULE_PATHNAME', 'lexsem_sum_entry' LANGUAGE c IMMUTABLE PARALLEL SAFE;
CREATE FUNCTION lexsem._sum_combine(internal, internal) RETURNS internal
    AS 'MODULE_PATHNAME', 'lexsem_sum_combine' LANGUAGE c IMMUTABLE PARALLEL SAFE;
CREATE FUNCTION lexsem._sum_serialize(internal) RETURNS bytea
    AS 'MODULE_PATHNAME', 'lexsem_sum_serialize' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION lexsem._sum_deserialize(bytea, internal) RETURNS internal
    AS 'MODULE_PATHNAME', 'lexsem_sum_deserialize' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION lexsem._sum_final(internal) RETURNS lexvec
    AS 'MODULE_PATHNAME', 'lexsem_sum_final' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION lexsem._avg_final(internal) RETURNS lexvec
    AS 'MODULE_PATHNAME', 'lexsem_avg_final' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

CREATE AGGREGATE sum(lexvec) (
    STYPE = internal, SFUNC = lexsem._sum_vector, FINALFUNC = lexsem._sum_final,
    COMBINEFUNC = lexsem._sum_combine, SERIALFUNC = lexsem._sum_serialize,
    DESERIALFUNC = lexsem._sum_deserialize, PARALLEL = SAFE);
COMMENT ON AGGREGATE sum(lexvec) IS 'The sum of the vectors.';

CREATE AGGREGATE avg(lexvec) (
    STYPE = internal, SFUNC = lexsem._sum_vector, FINALFUNC = lexsem._avg_final,
    COMBINEFUNC = lexsem._sum_combine, SERIALFUNC = lexsem._sum_serialize,
    DESERIALFUNC = lexsem._sum_deserialize, PARALLEL = SAFE);
COMMENT ON AGGREGATE avg(lexvec) IS 'The mean of the vectors.';

CREATE AGGREGATE lexsem.lexvec_agg(key integer, weight float8) (
    STYPE = internal, SFUNC = lexsem._sum_entry, FINALFUNC = lexsem._sum_final,
    COMBINEFUNC = lexsem._sum_combine, SERIALFUNC = lexsem._sum_serialize,
    DESERIALFUNC = lexsem._sum_deserialize, PARALLEL = SAFE);
COMMENT ON AGGREGATE lexsem.lexvec_agg(key integer, weight float8) IS 'A vector from rows; repeated keys add up.';

-- The inverted index on lexvec.

CREATE FUNCTION lexsem._index_handler(internal) RETURNS index_am_handler
    AS 'MODULE_PATHNAME', 'lexsem_index_handler' LANGUAGE c STABLE STRICT PARALLEL SAFE;
CREATE ACCESS METHOD lexvec TYPE INDEX HANDLER lexsem._index_handler;
COMMENT ON ACCESS METHOD lexvec IS 'An exact nearest-neighbour index for sparse vectors.';

-- An index condition must be a binary operator, so the planner packs lexsem.within()'s arguments
-- into a ball.  The index may return rows just outside it; within() itself then decides.
CREATE TYPE lexsem._ball AS (center lexvec, radius float8);
CREATE FUNCTION lexsem._in_ball(lexvec, lexsem._ball) RETURNS boolean
    LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE RETURN lexsem.within($1, ($2).center, ($2).radius);
CREATE OPERATOR lexsem.<@ (LEFTARG = lexvec, RIGHTARG = lexsem._ball, FUNCTION = lexsem._in_ball);

CREATE FUNCTION lexsem._within_support(internal) RETURNS internal
    AS 'MODULE_PATHNAME', 'lexsem_within_support' LANGUAGE c STABLE STRICT PARALLEL SAFE;
ALTER FUNCTION lexsem.within(lexvec, lexvec, float8) SUPPORT lexsem._within_support;

CREATE OPERATOR CLASS lexvec_ops DEFAULT FOR TYPE lexvec USING lexvec AS
    OPERATOR 1 <=> (lexvec, lexvec) FOR ORDER BY pg_catalog.float_ops,
    OPERATOR 2 <#> (lexvec, lexvec) FOR ORDER BY pg_catalog.float_ops,
    OPERATOR 3 lexsem.<@ (lexvec, lexsem._ball);

-- The tables of lexicons.
--
-- They have no foreign keys, and this script puts no rows in them: either would break a parallel
-- restore or a subscription.  lexsem.validate() checks them instead.

CREATE TABLE lexsem.lexicons (
    lexicon text COLLATE "C" PRIMARY KEY DEFAULT 'default',
    language text COLLATE "C",
    extends text COLLATE "C",
    label text,
    version text,
    license text,
    email text,
    url text,
    citation text,
    source_id text COLLATE "C",
    format text COLLATE "C"
);
COMMENT ON TABLE lexsem.lexicons IS 'The words of one language, perhaps on top of another lexicon.';

CREATE TABLE lexsem.synsets (
    synset synset PRIMARY KEY,
    lexicon text COLLATE "C" NOT NULL DEFAULT 'default',
    pos text COLLATE "C" NOT NULL DEFAULT 'n'
        CHECK (pos IN ('n', 'v', 'a', 's', 'r', 't', 'c', 'p', 'x', 'u')),
    definition text,
    examples text[] DEFAULT '{}',
    lexname text,
    ili text COLLATE "C",
    source_id text COLLATE "C",
    ili_definition text
);
CREATE INDEX ON lexsem.synsets (ili) WHERE ili IS NOT NULL;
COMMENT ON TABLE lexsem.synsets IS 'Meanings, with their parts of speech and glosses.';

-- Puts a new sense last among its word's senses, and among its synset's words.
CREATE SEQUENCE lexsem.sense_order AS integer START 1000000;
SELECT pg_catalog.pg_extension_config_dump('lexsem.sense_order', '');

CREATE TABLE lexsem.senses (
    lemma text NOT NULL CONSTRAINT senses_lemma_length CHECK (octet_length(lemma) BETWEEN 1 AND 1000),
    synset synset NOT NULL,
    lexicon text COLLATE "C" NOT NULL DEFAULT 'default',
    rank integer NOT NULL DEFAULT nextval('lexsem.sense_order'),
    tag_count integer NOT NULL DEFAULT 0 CHECK (tag_count >= 0),
    sense_key text COLLATE "C",
    member integer NOT NULL DEFAULT nextval('lexsem.sense_order'),
    adjposition text,
    examples text[],
    source_id text COLLATE "C",
    entry_id text COLLATE "C",
    PRIMARY KEY (synset, lexicon, lemma)
);
CREATE INDEX ON lexsem.senses (lemma);
COMMENT ON TABLE lexsem.senses IS 'Which words have which meanings.';

CREATE TABLE lexsem.relations (
    source synset NOT NULL,
    relation text COLLATE "C" NOT NULL,
    target synset NOT NULL,
    lexicon text COLLATE "C",
    PRIMARY KEY (source, relation, target)
);
CREATE INDEX ON lexsem.relations (target);
COMMENT ON TABLE lexsem.relations IS 'Links between synsets; either direction is enough.';

CREATE TABLE lexsem.glosses (
    synset synset NOT NULL,
    lexicon text COLLATE "C" NOT NULL DEFAULT 'default',
    definition text,
    examples text[] DEFAULT '{}',
    PRIMARY KEY (synset, lexicon)
);
COMMENT ON TABLE lexsem.glosses IS 'A lexicon''s own gloss of another''s synset.';

CREATE TABLE lexsem.sense_relations (
    source synset NOT NULL,
    source_lemma text NOT NULL,
    relation text COLLATE "C" NOT NULL,
    target synset NOT NULL,
    target_lemma text NOT NULL,
    lexicon text COLLATE "C" NOT NULL DEFAULT 'default',
    PRIMARY KEY (source, relation, target, source_lemma, target_lemma, lexicon)
);
COMMENT ON TABLE lexsem.sense_relations IS 'Links between words; either direction is enough.';

CREATE TABLE lexsem.forms (
    form text NOT NULL,
    lemma text NOT NULL,
    pos text COLLATE "C" NOT NULL DEFAULT 'n',
    lexicon text COLLATE "C" NOT NULL DEFAULT 'default',
    PRIMARY KEY (form, lemma, pos, lexicon)
);
COMMENT ON TABLE lexsem.forms IS 'Irregular forms, such as geese for goose.';

CREATE TABLE lexsem.frames (
    synset synset NOT NULL,
    lemma text NOT NULL,
    frame text COLLATE "C" NOT NULL,
    lexicon text COLLATE "C" NOT NULL DEFAULT 'default',
    PRIMARY KEY (synset, frame, lemma, lexicon)
);
COMMENT ON TABLE lexsem.frames IS 'The sentence frames that a verb''s sense fits.';

CREATE TABLE lexsem.pronunciations (
    lemma text NOT NULL,
    pronunciation text COLLATE "C" NOT NULL,
    variety text COLLATE "C" NOT NULL DEFAULT '',
    pos text COLLATE "C" NOT NULL DEFAULT 'n',
    lexicon text COLLATE "C" NOT NULL DEFAULT 'default',
    PRIMARY KEY (lemma, pos, pronunciation, variety, lexicon)
);
COMMENT ON TABLE lexsem.pronunciations IS 'How words are spoken.';

CREATE TABLE lexsem.synset_counts (
    ic text COLLATE "C" NOT NULL DEFAULT 'default',
    synset synset NOT NULL,
    count float8 NOT NULL CHECK (count >= 0 AND count < 1e300),
    PRIMARY KEY (ic, synset)
);
COMMENT ON TABLE lexsem.synset_counts IS
    'Counts for information content; each includes those of the synset''s descendants.';

-- Relation types: the built-in ones, with the user's changes on top.

-- Each pair once.  "lmf" tells where WN-LMF 1.4 allows it: between synsets (y) or words (w).
CREATE VIEW lexsem._relation_pairs (relation, inverse, kind_of, inverse_kind_of, lmf) AS VALUES
    ('hypernym', 'hyponym', NULL, NULL, 'y'),
    ('instance_hypernym', 'instance_hyponym', 'hypernym', 'hyponym', 'y'),
    ('holonym', 'meronym', NULL, NULL, 'y'),
    ('holo_location', 'mero_location', 'holonym', 'meronym', 'y'),
    ('holo_member', 'mero_member', 'holonym', 'meronym', 'y'),
    ('holo_part', 'mero_part', 'holonym', 'meronym', 'y'),
    ('holo_portion', 'mero_portion', 'holonym', 'meronym', 'y'),
    ('holo_substance', 'mero_substance', 'holonym', 'meronym', 'y'),
    ('entails', 'is_entailed_by', NULL, NULL, 'y'),
    ('causes', 'is_caused_by', NULL, NULL, 'y'),
    ('subevent', 'is_subevent_of', NULL, NULL, 'y'),
    ('attribute', 'attribute', NULL, NULL, 'y'),
    ('similar', 'similar', NULL, NULL, 'yw'),
    ('also', NULL, NULL, NULL, 'yw'),
    ('other', NULL, NULL, NULL, 'yw'),
    ('eq_synonym', 'eq_synonym', NULL, NULL, 'y'),
    ('ir_synonym', 'ir_synonym', NULL, NULL, 'y'),
    ('domain_topic', 'has_domain_topic', NULL, NULL, 'yw'),
    ('domain_region', 'has_domain_region', NULL, NULL, 'yw'),
    ('exemplifies', 'is_exemplified_by', NULL, NULL, 'yw'),
    ('antonym', 'antonym', NULL, NULL, 'yw'),
    ('anto_converse', 'anto_converse', 'antonym', 'antonym', 'yw'),
    ('anto_gradable', 'anto_gradable', 'antonym', 'antonym', 'yw'),
    ('anto_simple', 'anto_simple', 'antonym', 'antonym', 'yw'),
    ('be_in_state', 'state_of', NULL, NULL, 'y'),
    ('classifies', 'classified_by', NULL, NULL, 'y'),
    ('restricts', 'restricted_by', NULL, NULL, 'y'),
    ('in_manner', 'manner_of', NULL, NULL, 'y'),
    ('role', 'involved', NULL, NULL, 'y'),
    ('agent', 'involved_agent', 'role', 'involved', 'y'),
    ('patient', 'involved_patient', 'role', 'involved', 'y'),
    ('result', 'involved_result', 'role', 'involved', 'y'),
    ('instrument', 'involved_instrument', 'role', 'involved', 'y'),
    ('location', 'involved_location', 'role', 'involved', 'y'),
    ('direction', 'involved_direction', 'role', 'involved', 'y'),
    ('source_direction', 'involved_source_direction', 'role', 'involved', 'y'),
    ('target_direction', 'involved_target_direction', 'role', 'involved', 'y'),
    ('co_role', 'co_role', NULL, NULL, 'y'),
    ('co_agent_instrument', 'co_instrument_agent', 'co_role', 'co_role', 'y'),
    ('co_agent_patient', 'co_patient_agent', 'co_role', 'co_role', 'y'),
    ('co_agent_result', 'co_result_agent', 'co_role', 'co_role', 'y'),
    ('co_instrument_patient', 'co_patient_instrument', 'co_role', 'co_role', 'y'),
    ('co_instrument_result', 'co_result_instrument', 'co_role', 'co_role', 'y'),
    ('feminine', 'has_feminine', NULL, NULL, 'yw'),
    ('masculine', 'has_masculine', NULL, NULL, 'yw'),
    ('young', 'has_young', NULL, NULL, 'yw'),
    ('diminutive', 'has_diminutive', NULL, NULL, 'yw'),
    ('augmentative', 'has_augmentative', NULL, NULL, 'yw'),
    ('derivation', 'derivation', NULL, NULL, 'w'),
    ('pertainym', NULL, NULL, NULL, 'w'),
    ('participle', NULL, NULL, NULL, 'w'),
    ('metaphor', 'has_metaphor', NULL, NULL, 'w'),
    ('metonym', 'has_metonym', NULL, NULL, 'w'),
    ('simple_aspect_ip', 'simple_aspect_pi', NULL, NULL, 'w'),
    ('secondary_aspect_ip', 'secondary_aspect_pi', NULL, NULL, 'w'),
    ('body_part', NULL, NULL, NULL, 'w'),
    ('by_means_of', NULL, NULL, NULL, 'w'),
    ('destination', NULL, NULL, NULL, 'w'),
    ('event', NULL, NULL, NULL, 'w'),
    ('material', NULL, NULL, NULL, 'w'),
    ('property', NULL, NULL, NULL, 'w'),
    ('state', NULL, NULL, NULL, 'w'),
    ('undergoer', NULL, NULL, NULL, 'w'),
    ('uses', NULL, NULL, NULL, 'w'),
    ('vehicle', NULL, NULL, NULL, 'w'),
    -- Hindi WordNet's own
    ('ability_verb', 'is_ability_verb_of', NULL, NULL, ''),
    ('capability_verb', 'is_capability_verb_of', NULL, NULL, ''),
    ('function_verb', 'is_function_verb_of', NULL, NULL, ''),
    ('causative', 'is_causative_of', NULL, NULL, ''),
    ('modifies_noun', 'is_modified_by_adjective', NULL, NULL, ''),
    ('modifies_verb', 'is_modified_by_adverb', NULL, NULL, ''),
    ('gradation', 'gradation', NULL, NULL, '');

CREATE VIEW lexsem._builtin_relation_types AS
    SELECT relation, inverse, kind_of, lmf FROM lexsem._relation_pairs
    UNION ALL
    SELECT inverse, relation, inverse_kind_of, lmf FROM lexsem._relation_pairs
    WHERE inverse <> relation
    UNION ALL
    SELECT 'troponym', 'hypernym', 'hyponym', '';

CREATE TABLE lexsem.relation_type_changes (
    relation text COLLATE "C" PRIMARY KEY,
    inverse text COLLATE "C",
    kind_of text COLLATE "C",
    removed boolean NOT NULL DEFAULT false
);
COMMENT ON TABLE lexsem.relation_type_changes IS 'Where edits to lexsem.relation_types are kept.';

CREATE VIEW lexsem.relation_types AS
    SELECT relation, inverse, kind_of FROM lexsem.relation_type_changes WHERE NOT removed
    UNION ALL
    SELECT relation, inverse, kind_of FROM lexsem._builtin_relation_types
    WHERE relation NOT IN (SELECT relation FROM lexsem.relation_type_changes);
COMMENT ON VIEW lexsem.relation_types IS
    'Each relation, its inverse, and the relation that includes it.  It can be edited.';

-- The edit triggers run as their owner, so that a grant on the view is enough.
CREATE FUNCTION lexsem._edit_relation_type() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF TG_OP <> 'INSERT' THEN
        IF OLD.relation IN ('hypernym', 'hyponym') THEN
            RAISE feature_not_supported USING
                MESSAGE = format('cannot change relation type "%s"', OLD.relation),
                DETAIL = 'The taxonomy is made of it.';
        END IF;
        DELETE FROM lexsem.relation_type_changes WHERE relation = OLD.relation;
        INSERT INTO lexsem.relation_type_changes (relation, removed)
            SELECT relation, true FROM lexsem.relation_types WHERE relation = OLD.relation;
    END IF;
    IF TG_OP = 'DELETE' THEN
        RETURN OLD;
    END IF;

    -- Declaring a type declares its inverse, so both rows of a pair may be inserted.
    IF EXISTS (SELECT FROM lexsem.relation_types
               WHERE relation = NEW.relation AND inverse IS DISTINCT FROM NEW.inverse) THEN
        RAISE unique_violation USING
            MESSAGE = format('relation type "%s" already exists, with another inverse', NEW.relation);
    END IF;
    INSERT INTO lexsem.relation_type_changes AS c
        SELECT NEW.relation, NEW.inverse, NEW.kind_of
        WHERE NOT EXISTS (SELECT FROM lexsem.relation_types
                          WHERE relation = NEW.relation AND (NEW.kind_of IS NULL OR kind_of = NEW.kind_of))
        UNION ALL
        SELECT NEW.inverse, NEW.relation,
               (SELECT inverse FROM lexsem.relation_types WHERE relation = NEW.kind_of)
        WHERE NEW.inverse <> NEW.relation
          AND NOT EXISTS (SELECT FROM lexsem.relation_types WHERE relation = NEW.inverse)
        ON CONFLICT (relation) DO UPDATE
            SET (inverse, kind_of, removed) = (excluded.inverse, excluded.kind_of, false);
    RETURN NEW;
END
$$;
REVOKE ALL ON FUNCTION lexsem._edit_relation_type FROM PUBLIC;
CREATE TRIGGER edit INSTEAD OF INSERT OR UPDATE OR DELETE ON lexsem.relation_types
    FOR EACH ROW EXECUTE FUNCTION lexsem._edit_relation_type();

CREATE VIEW lexsem.all_relations AS
    SELECT source, relation, target FROM lexsem.relations
    UNION
    SELECT target, inverse, source
    FROM lexsem.relations JOIN lexsem.relation_types USING (relation)
    WHERE inverse IS NOT NULL;
COMMENT ON VIEW lexsem.all_relations IS 'lexsem.relations in both directions.';

-- Stop words: the built-in ones, with the user's changes on top.

CREATE VIEW lexsem._builtin_stopwords (language, word) AS
    SELECT 'en', regexp_split_to_table(
        'a an the this that these those each every either neither some any no all both such '
        'another other own same few more most much many '
        'i me my mine myself we us our ours ourselves you your yours yourself yourselves '
        'he him his himself she her hers herself it its itself they them their theirs themselves '
        'who whom whose which what whatever whoever when where why how here there then '
        'am is are was were be been being have has had having do does did doing '
        'can cannot could may might must shall should will would '
        'about above across after against along among around at before behind below between '
        'by down during for from in into of off on onto out over per since through to toward '
        'towards under until up upon via with within without '
        'and or nor but if as because although though while whether unless than so yet '
        'not only also too very just again once etc '
        'i''m i''ve i''d i''ll you''re you''ve you''d you''ll he''s he''d he''ll she''s she''d '
        'she''ll it''s it''ll we''re we''ve we''d we''ll they''re they''ve they''d they''ll '
        'that''s there''s what''s who''s isn''t aren''t wasn''t weren''t hasn''t haven''t hadn''t '
        'doesn''t don''t didn''t can''t couldn''t won''t wouldn''t shouldn''t mustn''t s t', ' ')
    UNION ALL
    SELECT 'hi', regexp_split_to_table(
        'का की के को ने से में पर तक लिए द्वारा और या तथा एवं लेकिन परंतु कि तो भी ही न नहीं '
        'है हैं हूँ हो था थी थे थीं हुआ हुई हुए होता होती होते रहा रही रहे गया गई गए '
        'मैं हम तू तुम आप यह ये वह वे इस उस इन उन इसे उसे मेरा मेरी मेरे हमारा हमारी हमारे '
        'इसका इसकी इसके उसका उसकी उसके उनका उनकी उनके अपना अपनी अपने '
        'जो जिस जिसे जिसका जिसकी जिसके जिसमें जिससे कोई किसी कुछ क्या कौन '
        'जब तब यहाँ वहाँ जहाँ एक वाला वाली वाले आदि', ' ');

CREATE TABLE lexsem.stopword_changes (
    language text COLLATE "C" NOT NULL,
    word text COLLATE "C" NOT NULL,
    removed boolean NOT NULL DEFAULT false,
    PRIMARY KEY (language, word)
);
COMMENT ON TABLE lexsem.stopword_changes IS 'Where edits to lexsem.stopwords are kept.';

CREATE VIEW lexsem.stopwords AS
    SELECT language, word FROM lexsem.stopword_changes WHERE NOT removed
    UNION ALL
    SELECT language, word FROM lexsem._builtin_stopwords
    WHERE (language, word) NOT IN (SELECT language, word FROM lexsem.stopword_changes);
ALTER VIEW lexsem.stopwords ALTER language SET DEFAULT 'en';
COMMENT ON VIEW lexsem.stopwords IS 'The words that are no evidence, by language.  It can be edited.';

CREATE FUNCTION lexsem._edit_stopword() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF TG_OP <> 'INSERT' THEN
        DELETE FROM lexsem.stopword_changes WHERE (language, word) = (OLD.language, OLD.word);
        INSERT INTO lexsem.stopword_changes
            SELECT language, word, true FROM lexsem._builtin_stopwords
            WHERE (language, word) = (OLD.language, OLD.word);
    END IF;
    IF TG_OP = 'DELETE' THEN
        RETURN OLD;
    END IF;
    INSERT INTO lexsem.stopword_changes VALUES (NEW.language, NEW.word)
        ON CONFLICT (language, word) DO UPDATE SET removed = false;
    RETURN NEW;
END
$$;
REVOKE ALL ON FUNCTION lexsem._edit_stopword FROM PUBLIC;
CREATE TRIGGER edit INSTEAD OF INSERT OR UPDATE OR DELETE ON lexsem.stopwords
    FOR EACH ROW EXECUTE FUNCTION lexsem._edit_stopword();
-- The tables of tagged texts, and of what is trained.

CREATE TABLE lexsem.corpus_tokens (
    corpus text COLLATE "C" NOT NULL,
    document text COLLATE "C" NOT NULL,
    ordinal integer NOT NULL,
    sentence integer NOT NULL DEFAULT 1,
    token text NOT NULL,
    tag text COLLATE "C",
    lemma text,
    pos text COLLATE "C",
    synset synset,
    PRIMARY KEY (corpus, document, ordinal)
);
COMMENT ON TABLE lexsem.corpus_tokens IS 'Texts whose words are tagged with their senses.';

CREATE TABLE lexsem.trainings (
    lexicon text COLLATE "C" PRIMARY KEY,
    corpus text COLLATE "C",
    seed bigint NOT NULL
);
COMMENT ON TABLE lexsem.trainings IS 'The lexicons that lexsem.train_lexicon() has trained.';

CREATE TABLE lexsem.learned (
    lexicon text COLLATE "C" NOT NULL,
    part text COLLATE "C" NOT NULL,
    number integer NOT NULL,
    name text COLLATE "C" NOT NULL,
    data bytea NOT NULL,
    PRIMARY KEY (lexicon, part, number)
);
ALTER TABLE lexsem.learned ALTER data SET STORAGE EXTERNAL;
COMMENT ON TABLE lexsem.learned IS 'The vectors and weights that lexsem.train_lexicon() made, packed.';

CREATE TABLE lexsem.models (
    model text COLLATE "C" PRIMARY KEY,
    kind text NOT NULL,
    lexicon text COLLATE "C",
    format integer NOT NULL
);
COMMENT ON TABLE lexsem.models IS 'The classifiers, and the models of selectional preferences.';

-- Each feature has a weight for each label.  In a tree, it also has the feature to go to without it.
CREATE TABLE lexsem.model_words (
    model text COLLATE "C" NOT NULL,
    word text COLLATE "C" NOT NULL,
    algorithm text NOT NULL,
    seed bigint NOT NULL,
    labels text[] NOT NULL,
    telling_words text[] NOT NULL,
    features text[] NOT NULL,
    weights real[] NOT NULL,
    branches integer[] NOT NULL,
    PRIMARY KEY (model, word)
);
ALTER TABLE lexsem.model_words ALTER features SET STORAGE EXTERNAL, ALTER weights SET STORAGE EXTERNAL;
COMMENT ON TABLE lexsem.model_words IS 'What a classifier knows about each word; lexsem.rules() shows it.';

CREATE TABLE lexsem.preferences (
    model text COLLATE "C" NOT NULL,
    predicate text COLLATE "C" NOT NULL,
    synsets synset[] NOT NULL,
    counts float8[] NOT NULL,
    PRIMARY KEY (model, predicate)
);
COMMENT ON TABLE lexsem.preferences IS 'How often each predicate had an argument in each class.';

-- Words, and a synset's words and gloss.  A NULL lexicon stands for the setting lexsem.lexicon.

CREATE FUNCTION lexsem.synsets(
    word text, pos text DEFAULT NULL, lexicon text DEFAULT NULL, exact boolean DEFAULT false)
    RETURNS TABLE (synset synset)
    AS 'MODULE_PATHNAME', 'lexsem_synsets' LANGUAGE c STABLE PARALLEL SAFE COST 300 ROWS 4;
COMMENT ON FUNCTION lexsem.synsets IS
    'A word''s senses, in order; inflections are undone unless exact.';

CREATE FUNCTION lexsem.lemmatize(word text, pos text DEFAULT NULL, lexicon text DEFAULT NULL)
    RETURNS text
    AS 'MODULE_PATHNAME', 'lexsem_lemmatize' LANGUAGE c STABLE PARALLEL SAFE COST 40;
COMMENT ON FUNCTION lexsem.lemmatize IS
    'The likeliest lemma, in lower case; the word itself if it is unknown.';

CREATE FUNCTION lexsem.base_forms(word text, pos text DEFAULT NULL, lexicon text DEFAULT NULL)
    RETURNS TABLE (lemma text, pos text)
    AS 'MODULE_PATHNAME', 'lexsem_base_forms' LANGUAGE c STABLE PARALLEL SAFE COST 50 ROWS 2;
COMMENT ON FUNCTION lexsem.base_forms IS 'Every lemma of which the word can be a form.';

CREATE FUNCTION lexsem.tokens(text text, lexicon text DEFAULT NULL)
    RETURNS TABLE (ordinal integer, start integer, token text, lemma text, stop boolean)
    AS 'MODULE_PATHNAME', 'lexsem_tokens' LANGUAGE c STABLE PARALLEL SAFE COST 1000 ROWS 20;
COMMENT ON FUNCTION lexsem.tokens IS 'A text''s words, as every other function reads them.';

CREATE FUNCTION lexsem.lemmas(synset synset, lexicon text DEFAULT NULL) RETURNS TABLE (lemma text)
    AS 'MODULE_PATHNAME', 'lexsem_lemmas' LANGUAGE c STABLE PARALLEL SAFE COST 50 ROWS 2;
COMMENT ON FUNCTION lexsem.lemmas IS 'A synset''s words in a lexicon.';

CREATE FUNCTION lexsem.definition(synset synset, lexicon text DEFAULT NULL) RETURNS text
    AS 'MODULE_PATHNAME', 'lexsem_definition' LANGUAGE c STABLE PARALLEL SAFE COST 50;
COMMENT ON FUNCTION lexsem.definition IS
    'The lexicon''s own definition of a synset, or else the synset''s.';

CREATE FUNCTION lexsem.examples(synset synset, lexicon text DEFAULT NULL)
    RETURNS TABLE (example text)
    AS 'MODULE_PATHNAME', 'lexsem_examples' LANGUAGE c STABLE PARALLEL SAFE COST 60 ROWS 1;
COMMENT ON FUNCTION lexsem.examples IS
    'The lexicon''s own examples of a synset, or else the synset''s.';

CREATE FUNCTION lexsem.resolve(name text, lexicon text DEFAULT NULL) RETURNS synset
    AS 'MODULE_PATHNAME', 'lexsem_resolve' LANGUAGE c STABLE PARALLEL SAFE COST 20;
COMMENT ON FUNCTION lexsem.resolve IS
    'The synset for a sense key, an offset, an ILI, an id or a name such as sneaker.n.01.';

CREATE FUNCTION lexsem.synonyms(word text, pos text DEFAULT NULL, lexicon text DEFAULT NULL)
    RETURNS TABLE (synonym text)
    AS 'MODULE_PATHNAME', 'lexsem_synonyms' LANGUAGE c STABLE PARALLEL SAFE COST 300 ROWS 6;
COMMENT ON FUNCTION lexsem.synonyms IS 'The other words of a word''s senses.';

CREATE FUNCTION lexsem.antonyms(word text, pos text DEFAULT NULL, lexicon text DEFAULT NULL)
    RETURNS TABLE (antonym text)
    AS 'MODULE_PATHNAME', 'lexsem_antonyms' LANGUAGE c STABLE PARALLEL SAFE COST 300 ROWS 1;
COMMENT ON FUNCTION lexsem.antonyms IS 'A word''s opposites.';

CREATE FUNCTION lexsem.related_words(
    word text, relation text, pos text DEFAULT NULL, lexicon text DEFAULT NULL)
    RETURNS TABLE (lemma text)
    AS 'MODULE_PATHNAME', 'lexsem_related_words' LANGUAGE c STABLE PARALLEL SAFE COST 300 ROWS 4;
COMMENT ON FUNCTION lexsem.related_words IS
    'The words that a relation, such as derivation or pertainym, leads to.';

CREATE FUNCTION lexsem.translate(synset synset, lexicon text DEFAULT NULL) RETURNS synset
    AS 'MODULE_PATHNAME', 'lexsem_translate' LANGUAGE c STABLE PARALLEL SAFE COST 20;
COMMENT ON FUNCTION lexsem.translate IS
    'The synset that has a lexicon''s words for the same meaning: itself, or one with its ILI.';

-- Relations between synsets, and distance in the taxonomy.

CREATE FUNCTION lexsem._taxonomy_support(internal) RETURNS internal
    AS 'MODULE_PATHNAME', 'lexsem_taxonomy_support' LANGUAGE c STABLE STRICT PARALLEL SAFE;
CREATE FUNCTION lexsem._taxonomy_sel(internal, oid, internal, integer) RETURNS float8
    AS 'MODULE_PATHNAME', 'lexsem_taxonomy_selectivity' LANGUAGE c STABLE STRICT PARALLEL SAFE;
CREATE FUNCTION lexsem._taxonomy_joinsel(internal, oid, internal, smallint, internal)
    RETURNS float8
    AS 'MODULE_PATHNAME', 'lexsem_taxonomy_selectivity' LANGUAGE c STABLE STRICT PARALLEL SAFE;

CREATE FUNCTION lexsem.distance(a synset, b synset) RETURNS integer
    AS 'MODULE_PATHNAME', 'lexsem_distance' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION lexsem.distance IS 'The function behind a <-> b.';

CREATE OPERATOR <-> (LEFTARG = synset, RIGHTARG = synset, FUNCTION = lexsem.distance,
    COMMUTATOR = <->);
COMMENT ON OPERATOR <-> (synset, synset) IS 'The fewest hypernym steps up from both to a shared ancestor.';

CREATE FUNCTION lexsem.is_a(a synset, b synset) RETURNS boolean
    AS 'MODULE_PATHNAME', 'lexsem_is_a'
    LANGUAGE c STABLE STRICT PARALLEL SAFE COST 10 SUPPORT lexsem._taxonomy_support;
COMMENT ON FUNCTION lexsem.is_a IS 'The function behind a <@ b.';

CREATE OPERATOR <@ (LEFTARG = synset, RIGHTARG = synset, FUNCTION = lexsem.is_a,
    COMMUTATOR = @>, RESTRICT = lexsem._taxonomy_sel, JOIN = lexsem._taxonomy_joinsel);
COMMENT ON OPERATOR <@ (synset, synset) IS 'The left is the right, or a kind or instance of it.';

CREATE FUNCTION lexsem.subsumes(a synset, b synset) RETURNS boolean
    AS 'MODULE_PATHNAME', 'lexsem_subsumes'
    LANGUAGE c STABLE STRICT PARALLEL SAFE COST 10 SUPPORT lexsem._taxonomy_support;
COMMENT ON FUNCTION lexsem.subsumes IS 'The function behind a @> b.';

CREATE OPERATOR @> (LEFTARG = synset, RIGHTARG = synset, FUNCTION = lexsem.subsumes,
    COMMUTATOR = <@, RESTRICT = lexsem._taxonomy_sel, JOIN = lexsem._taxonomy_joinsel);
COMMENT ON OPERATOR @> (synset, synset) IS 'The right is the left, or a kind or instance of it.';

CREATE FUNCTION lexsem.within(a synset, b synset, steps integer) RETURNS boolean
    AS 'MODULE_PATHNAME', 'lexsem_within'
    LANGUAGE c STABLE STRICT PARALLEL SAFE COST 10 SUPPORT lexsem._taxonomy_support;
COMMENT ON FUNCTION lexsem.within(synset, synset, integer) IS
    'Whether a <-> b is at most that many steps.';

CREATE FUNCTION lexsem.word_distance(word1 text, word2 text) RETURNS integer
    AS 'MODULE_PATHNAME', 'lexsem_word_distance' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 300;
COMMENT ON FUNCTION lexsem.word_distance IS 'The function behind word1 <^> word2.';

CREATE OPERATOR <^> (LEFTARG = text, RIGHTARG = text, FUNCTION = lexsem.word_distance,
    COMMUTATOR = <^>);
COMMENT ON OPERATOR <^> (text, text) IS 'The least <-> over the senses of two words.';

CREATE FUNCTION lexsem.hypernyms(synset synset, depth integer DEFAULT 1)
    RETURNS TABLE (synset synset)
    AS 'MODULE_PATHNAME', 'lexsem_hypernyms' LANGUAGE c STABLE PARALLEL SAFE COST 50 ROWS 2;
COMMENT ON FUNCTION lexsem.hypernyms IS
    'What lies above a synset, nearest first; a NULL depth has no limit.';

CREATE FUNCTION lexsem.hyponyms(synset synset, depth integer DEFAULT 1)
    RETURNS TABLE (synset synset)
    AS 'MODULE_PATHNAME', 'lexsem_hyponyms' LANGUAGE c STABLE PARALLEL SAFE COST 100 ROWS 4;
COMMENT ON FUNCTION lexsem.hyponyms IS
    'A synset''s kinds and instances, nearest first; a NULL depth has no limit.';

CREATE FUNCTION lexsem.related(synset synset, relation text, depth integer DEFAULT 1)
    RETURNS TABLE (synset synset)
    AS 'MODULE_PATHNAME', 'lexsem_related' LANGUAGE c STABLE PARALLEL SAFE COST 30 ROWS 2;
COMMENT ON FUNCTION lexsem.related IS
    'What a relation leads to, nearest first; a NULL depth has no limit.';

CREATE FUNCTION lexsem.coordinate_terms(synset synset) RETURNS TABLE (synset synset)
    AS 'MODULE_PATHNAME', 'lexsem_coordinate_terms'
    LANGUAGE c STABLE STRICT PARALLEL SAFE COST 400 ROWS 20;
COMMENT ON FUNCTION lexsem.coordinate_terms IS
    'The other synsets that share a hypernym with this one.';

CREATE FUNCTION lexsem.descendants(synset synset) RETURNS synset[]
    AS 'MODULE_PATHNAME', 'lexsem_descendants' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 60;
COMMENT ON FUNCTION lexsem.descendants IS 'The synset and all below it.';

CREATE FUNCTION lexsem.ancestors(synset synset) RETURNS synset[]
    AS 'MODULE_PATHNAME', 'lexsem_ancestors' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 60;
COMMENT ON FUNCTION lexsem.ancestors IS 'The synset and all above it.';

CREATE FUNCTION lexsem.neighborhood(synset synset, steps integer) RETURNS synset[]
    AS 'MODULE_PATHNAME', 'lexsem_neighborhood' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 200;
COMMENT ON FUNCTION lexsem.neighborhood IS 'The synset and all within that many steps of it.';

CREATE FUNCTION lexsem.nearest(synset synset, k integer)
    RETURNS TABLE (synset synset, distance integer)
    AS 'MODULE_PATHNAME', 'lexsem_nearest' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 500 ROWS 10;
COMMENT ON FUNCTION lexsem.nearest IS 'The k other synsets with the least <->; names settle ties.';

CREATE FUNCTION lexsem.hypernym_paths(synset synset) RETURNS TABLE (path synset[])
    AS 'MODULE_PATHNAME', 'lexsem_hypernym_paths'
    LANGUAGE c STABLE STRICT PARALLEL SAFE COST 200 ROWS 2;
COMMENT ON FUNCTION lexsem.hypernym_paths IS 'Every path from a synset up to a root.';

CREATE FUNCTION lexsem.shortest_path(a synset, b synset) RETURNS synset[]
    AS 'MODULE_PATHNAME', 'lexsem_shortest_path' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION lexsem.shortest_path IS 'A path from a to b whose length is a <-> b.';

CREATE FUNCTION lexsem.lowest_common_hypernyms(a synset, b synset) RETURNS TABLE (synset synset)
    AS 'MODULE_PATHNAME', 'lexsem_lowest_common_hypernyms'
    LANGUAGE c STABLE STRICT PARALLEL SAFE COST 50 ROWS 1;
COMMENT ON FUNCTION lexsem.lowest_common_hypernyms IS
    'The shared ancestors that lie deepest, by name.';

CREATE FUNCTION lexsem.min_depth(synset synset) RETURNS integer
    AS 'MODULE_PATHNAME', 'lexsem_min_depth' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION lexsem.min_depth IS 'The steps on the shortest path to a root.';

CREATE FUNCTION lexsem.max_depth(synset synset) RETURNS integer
    AS 'MODULE_PATHNAME', 'lexsem_max_depth' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION lexsem.max_depth IS 'The steps on the longest path to a root.';

CREATE FUNCTION lexsem.tree(synset synset, depth integer DEFAULT 2) RETURNS TABLE (tree text)
    AS 'MODULE_PATHNAME', 'lexsem_tree' LANGUAGE c STABLE PARALLEL SAFE COST 200 ROWS 7;
COMMENT ON FUNCTION lexsem.tree IS
    'A synset''s hyponyms drawn as text, a line to a row; a NULL depth has no limit.';

CREATE FUNCTION lexsem.graphviz(synsets synset[]) RETURNS text
    AS 'MODULE_PATHNAME', 'lexsem_graphviz' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 500;
COMMENT ON FUNCTION lexsem.graphviz IS 'The synsets and all above them, in the DOT language.';

CREATE FUNCTION lexsem._cycle_members() RETURNS TABLE (synset synset, cycle integer)
    AS 'MODULE_PATHNAME', 'lexsem_cycle_members'
    LANGUAGE c STABLE STRICT PARALLEL SAFE COST 10000 ROWS 2;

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

-- Checking and dropping lexicons.

-- A synset without a row of its own belongs to the lexicon that has all its senses, or to "default".
CREATE FUNCTION lexsem._synset_owners() RETURNS TABLE (synset synset, lexicon text)
    LANGUAGE sql STABLE PARALLEL SAFE
BEGIN ATOMIC
    SELECT synset, lexicon FROM lexsem.synsets
    UNION ALL
    SELECT synset, CASE WHEN min(lexicon) = max(lexicon) THEN min(lexicon) ELSE 'default' END
    FROM lexsem.senses s
    WHERE NOT EXISTS (SELECT FROM lexsem.synsets y WHERE y.synset = s.synset)
    GROUP BY synset;
END;

-- A relation that names no lexicon belongs to its source's; or to its target's, if that extends it.
CREATE FUNCTION lexsem._relation_owners()
    RETURNS TABLE (source synset, relation text, target synset, lexicon text)
    LANGUAGE sql STABLE PARALLEL SAFE
BEGIN ATOMIC
    SELECT * FROM lexsem.relations WHERE lexicon IS NOT NULL
    UNION ALL
    SELECT r.source, r.relation, r.target,
           CASE WHEN l.extends = s.lexicon THEN t.lexicon ELSE coalesce(s.lexicon, 'default') END
    FROM lexsem.relations r
    LEFT JOIN lexsem._synset_owners() s ON s.synset = r.source
    LEFT JOIN lexsem._synset_owners() t ON t.synset = r.target
    LEFT JOIN lexsem.lexicons l ON l.lexicon = t.lexicon
    WHERE r.lexicon IS NULL;
END;

CREATE FUNCTION lexsem._require_lexicon(name text) RETURNS void
    LANGUAGE plpgsql STABLE PARALLEL SAFE SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF name = 'default' OR EXISTS (SELECT FROM lexsem.lexicons WHERE lexicon = name)
        OR EXISTS (SELECT FROM lexsem.senses WHERE lexicon = name)
        OR EXISTS (SELECT FROM lexsem.synsets WHERE lexicon = name) THEN
        RETURN;
    END IF;
    RAISE undefined_object USING
        MESSAGE = format('lexicon "%s" does not exist', name),
        HINT = 'The table lexsem.lexicons lists the lexicons.';
END
$$;

-- Fresh tables have no statistics, and a nested loop over them would never end.
CREATE FUNCTION lexsem.drop_lexicon(lexicon text, cascade boolean DEFAULT false) RETURNS void
    LANGUAGE plpgsql VOLATILE PARALLEL UNSAFE
    SET search_path = pg_catalog, pg_temp SET enable_nestloop = off SET jit = off AS $$
#variable_conflict use_column
DECLARE
    dropped ALIAS FOR $1;
    gone text[];  -- synset's operators are not on the path
    dependents text;
    counts bigint;
    t text;
BEGIN
    LOCK lexsem.lexicons, lexsem.synsets, lexsem.senses, lexsem.relations, lexsem.glosses,
        lexsem.sense_relations, lexsem.frames IN SHARE ROW EXCLUSIVE MODE;
    PERFORM lexsem._require_lexicon(dropped);
    gone := ARRAY(SELECT synset::text FROM lexsem._synset_owners() WHERE lexicon = dropped);

    SELECT string_agg(format('%s (%s)', owner, what), ', ' ORDER BY owner, what) INTO dependents
    FROM (SELECT format('lexicon "%s"', lexicon), format('%s: %s', what, count(*))
          FROM (SELECT lexicon, 'senses', synset FROM lexsem.senses
                UNION ALL SELECT lexicon, 'glosses', synset FROM lexsem.glosses
                UNION ALL SELECT lexicon, 'frames', synset FROM lexsem.frames
                UNION ALL SELECT lexicon, 'relations', unnest(ARRAY[source, target])
                          FROM lexsem._relation_owners() WHERE lexicon <> dropped
                UNION ALL SELECT lexicon, 'sense relations', unnest(ARRAY[source, target])
                          FROM lexsem.sense_relations WHERE lexicon <> dropped
               ) named (lexicon, what, synset)
          WHERE lexicon <> dropped AND synset::text IN (SELECT unnest(gone))
          GROUP BY lexicon, what
          UNION ALL
          SELECT format('lexicon "%s"', lexicon), 'extends it' FROM lexsem.lexicons
          WHERE extends = dropped AND lexicon <> dropped
          UNION ALL
          SELECT format('space "%s"', space), 'reads texts with it' FROM lexsem.spaces
          WHERE lexicon = dropped AND (lemmatize OR phrases)
          UNION ALL
          SELECT format('model "%s"', model), 'reads words with it' FROM lexsem.models
          WHERE lexicon = dropped) d (owner, what);
    IF dependents IS NOT NULL AND cascade IS NOT TRUE THEN
        RAISE dependent_objects_still_exist USING
            MESSAGE = format('cannot drop lexicon "%s" because others depend on it', dropped),
            DETAIL = format('These do: %s.', dependents),
            HINT = 'Drop those first, or pass cascade => true to delete the rows that name its synsets.';
    ELSIF dependents IS NOT NULL THEN
        RAISE NOTICE 'drop cascades to %', dependents;
    END IF;

    DELETE FROM lexsem.relations r USING lexsem._relation_owners() o
    WHERE (o.source::text, o.relation, o.target::text) = (r.source::text, r.relation, r.target::text)
      AND o.lexicon = dropped;
    FOREACH t IN ARRAY '{synsets,senses,glosses,sense_relations,frames,forms,pronunciations,trainings,learned,lexicons}'::text[] LOOP
        EXECUTE format('DELETE FROM lexsem.%I WHERE lexicon = $1', t) USING dropped;
    END LOOP;

    IF dependents IS NOT NULL THEN
        FOREACH t IN ARRAY ARRAY['senses WHERE synset', 'glosses WHERE synset', 'frames WHERE synset',
                                 'relations WHERE source', 'relations WHERE target',
                                 'sense_relations WHERE source', 'sense_relations WHERE target'] LOOP
            EXECUTE format('DELETE FROM lexsem.%s::text IN (SELECT unnest($1))', t) USING gone;
        END LOOP;
        UPDATE lexsem.lexicons SET extends = NULL WHERE extends = dropped;
    END IF;
    DELETE FROM lexsem.synset_counts WHERE synset::text IN (SELECT unnest(gone));
    GET DIAGNOSTICS counts = ROW_COUNT;
    IF counts > 0 THEN
        RAISE NOTICE 'deleted % counts of its synsets from lexsem.synset_counts', counts;
    END IF;
END
$$;
COMMENT ON FUNCTION lexsem.drop_lexicon IS
    'Deletes a lexicon''s rows; refuses if another''s depend on them, unless cascade is true.';

CREATE FUNCTION lexsem.validate(lexicon text DEFAULT NULL)
    RETURNS TABLE (problem text, lexicon text, name text, detail text)
    LANGUAGE sql STABLE PARALLEL SAFE ROWS 10 SET enable_nestloop = off SET jit = off
BEGIN ATOMIC
    SELECT lexsem._require_lexicon($1) WHERE $1 IS NOT NULL;

    WITH RECURSIVE owners AS MATERIALIZED (SELECT * FROM lexsem._synset_owners()),
    links AS MATERIALIZED (SELECT * FROM lexsem._relation_owners()),
    known AS MATERIALIZED (
        SELECT synset FROM owners UNION SELECT source FROM links UNION SELECT target FROM links),
    chains (lexicon, base) AS (
        SELECT l.lexicon, l.extends FROM lexsem.lexicons l
        UNION
        SELECT c.lexicon, l.extends FROM chains c JOIN lexsem.lexicons l ON l.lexicon = c.base),
    word_ends (lexicon, synset, lemma, place) AS (
        SELECT r.lexicon, source, source_lemma, 'sense_relations' FROM lexsem.sense_relations r
        UNION ALL
        SELECT r.lexicon, target, target_lemma, 'sense_relations' FROM lexsem.sense_relations r
        UNION ALL
        SELECT f.lexicon, synset, lemma, 'frames' FROM lexsem.frames f),
    problems (problem, lexicon, name, detail) AS (
        SELECT 'cycle', min(coalesce(o.lexicon, 'default')), min(synset)::text,
               'these are hypernyms of themselves: ' || string_agg(synset::text, ', ' ORDER BY synset)
        FROM lexsem._cycle_members() LEFT JOIN owners o USING (synset) GROUP BY cycle
        UNION ALL
        SELECT 'cycle', c.lexicon, c.lexicon, 'the lexicon extends itself'
        FROM chains c WHERE c.lexicon = c.base
        UNION ALL
        SELECT 'dangling', l.lexicon, l.extends, 'the lexicon that it extends does not exist'
        FROM lexsem.lexicons l
        WHERE l.extends <> 'default'
          AND l.extends NOT IN (SELECT b.lexicon FROM lexsem.lexicons b UNION SELECT s.lexicon FROM lexsem.senses s)
        UNION ALL
        SELECT DISTINCT 'dangling', e.lexicon, e.synset::text,
               'a relation names it, but it has neither a row in synsets nor a word'
        FROM (SELECT k.lexicon, unnest(ARRAY[source, target]) FROM links k) e (lexicon, synset)
        WHERE NOT EXISTS (SELECT FROM owners o WHERE o.synset = e.synset)
        UNION ALL
        SELECT DISTINCT 'dangling', s.lexicon, s.synset::text,
               'a sense or gloss names it, but it has neither a row in synsets nor a relation'
        FROM (SELECT s.lexicon, synset FROM lexsem.senses s
              UNION ALL SELECT g.lexicon, synset FROM lexsem.glosses g) s
        WHERE NOT EXISTS (SELECT FROM lexsem.synsets y WHERE y.synset = s.synset)
          AND NOT EXISTS (SELECT FROM links WHERE source = s.synset)
          AND NOT EXISTS (SELECT FROM links WHERE target = s.synset)
        UNION ALL
        SELECT DISTINCT 'dangling', e.lexicon, e.synset::text,
               format('%s names its word "%s", which is not in senses', place, lemma)
        FROM word_ends e
        WHERE NOT EXISTS (SELECT FROM lexsem.senses s WHERE (s.synset, s.lemma) = (e.synset, e.lemma))
        UNION ALL
        SELECT 'dangling', NULL, c.synset::text, format('only the counts "%s" name it', ic)
        FROM lexsem.synset_counts c WHERE NOT EXISTS (SELECT FROM known k WHERE k.synset = c.synset)
        UNION ALL
        SELECT 'dangling', r.lexicon, relation, 'the relation is not in relation_types'
        FROM (SELECT k.lexicon, relation FROM links k
              UNION SELECT w.lexicon, relation FROM lexsem.sense_relations w) r
        WHERE relation NOT IN (SELECT relation FROM lexsem.relation_types)
        UNION ALL
        SELECT 'duplicate', s.lexicon, synset::text,
               'it has one word twice: ' || string_agg(lemma, ', ' ORDER BY lemma COLLATE "C")
        FROM lexsem.senses s
        GROUP BY s.lexicon, synset,
                 btrim(replace(CASE WHEN getdatabaseencoding() = 'UTF8' THEN normalize(lemma) ELSE lemma END, '_', ' ')) COLLATE "C"
        HAVING count(*) > 1
        UNION ALL
        SELECT 'duplicate', y.lexicon, id,
               'several synsets have this id: ' || string_agg(synset::text, ', ' ORDER BY synset)
        FROM (SELECT y.lexicon, synset, unnest(ARRAY[nullif(ili, 'in'), source_id]) AS id FROM lexsem.synsets y) y
        WHERE id IS NOT NULL GROUP BY y.lexicon, id HAVING count(DISTINCT synset) > 1
        UNION ALL
        SELECT 'duplicate', a.lexicon, a.source::text,
               format('its %s link to %s is stored in both directions', a.relation, a.target)
        FROM links a JOIN lexsem.relation_types t USING (relation)
        JOIN links b ON (b.source, b.relation, b.target) = (a.target, t.inverse, a.source)
        WHERE (a.source, a.relation) < (b.source, b.relation))
    SELECT * FROM problems p WHERE p.lexicon = $1 OR $1 IS NULL
    ORDER BY p.problem COLLATE "C", p.lexicon, p.name COLLATE "C", p.detail COLLATE "C";
END;
COMMENT ON FUNCTION lexsem.validate IS
    'Lists cycles, dangling names and duplicates, in one lexicon or in all.';

-- Writing a lexicon as WN-LMF 1.4.  src/load/lmf.c reads the made-up ids and Dublin Core attributes
-- that carry what the format has no place for.

CREATE FUNCTION lexsem._xml_escape(text) RETURNS text
    AS 'MODULE_PATHNAME', 'lexsem_xml_escape' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION lexsem._xml_id(text) RETURNS text
    AS 'MODULE_PATHNAME', 'lexsem_xml_id' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

-- These give NULL, which concat() leaves out, for a NULL value.
CREATE FUNCTION lexsem._xml_attribute(name text, value text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN ' ' || name || '="' || lexsem._xml_escape(value) || '"';
CREATE FUNCTION lexsem._xml_element(name text, value text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN E'\n      <' || name || '>' || lexsem._xml_escape(value) || '</' || name || '>';
CREATE FUNCTION lexsem._lmf_examples(examples text[]) RETURNS text
    LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
    RETURN (SELECT string_agg(lexsem._xml_element('Example', e), '') FROM unnest(examples) e);

-- An id that a file gave is kept if XML allows it.
CREATE FUNCTION lexsem._lmf_id(given text, made_up text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN CASE WHEN ascii(given) > 64 AND strpos(given, ' ') = 0 THEN lexsem._xml_escape(given)
                ELSE 'lexsem-' || made_up END;
CREATE FUNCTION lexsem._lmf_sense_id(given text, synset synset, lemma text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN lexsem._lmf_id(given, lexsem._xml_id(synset::text) || '-' || lexsem._xml_id(lemma));
CREATE FUNCTION lexsem._lmf_relation(element text, relation text, is_standard boolean, target text)
    RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN E'\n      <' || element || ' target="' || target || '"'
        || CASE WHEN is_standard THEN lexsem._xml_attribute('relType', relation)
                ELSE ' relType="other"' || lexsem._xml_attribute('dc:type', relation) END || '/>';

CREATE FUNCTION lexsem.export_lmf(lexicon text) RETURNS text
    LANGUAGE sql STABLE STRICT PARALLEL SAFE SET enable_nestloop = off SET jit = off
BEGIN ATOMIC
    SELECT lexsem._require_lexicon($1);

    WITH standard AS (SELECT relation, lmf FROM lexsem._builtin_relation_types),
    own_senses AS MATERIALIZED (SELECT * FROM lexsem.senses s WHERE s.lexicon = $1),
    own_glosses AS (SELECT * FROM lexsem.glosses g WHERE g.lexicon = $1),

    -- Other tools expect both directions.
    stored_links AS MATERIALIZED (SELECT * FROM lexsem._relation_owners() r WHERE r.lexicon = $1),
    links AS MATERIALIZED (
        SELECT source, relation, target FROM stored_links
        UNION
        SELECT target, inverse, source FROM stored_links JOIN lexsem.relation_types USING (relation)
        WHERE inverse IN (SELECT relation FROM standard WHERE lmf LIKE '%y%')),
    stored_word_links AS MATERIALIZED (SELECT * FROM lexsem.sense_relations r WHERE r.lexicon = $1),
    word_links AS MATERIALIZED (
        SELECT source, source_lemma, relation, target, target_lemma FROM stored_word_links
        UNION
        SELECT target, target_lemma, inverse, source, source_lemma
        FROM stored_word_links JOIN lexsem.relation_types USING (relation)
        WHERE inverse IN (SELECT relation FROM standard WHERE lmf LIKE '%w%')),
    own_frames AS MATERIALIZED (
        SELECT synset, lemma, frame, 'lexsem--frame-' || dense_rank() OVER (ORDER BY frame) AS id
        FROM lexsem.frames f WHERE f.lexicon = $1),

    -- Every sense and synset that the file names, its own or not.
    named_senses AS MATERIALIZED (
        SELECT DISTINCT ON (synset, lemma COLLATE "C") synset, lemma,
               lexsem._lmf_sense_id(s.source_id, synset, lemma) AS id,
               s.lexicon IS NOT DISTINCT FROM $1 AS is_own, s.entry_id
        FROM (SELECT synset, lemma FROM own_senses UNION SELECT synset, lemma FROM own_frames
              UNION SELECT source, source_lemma FROM word_links
              UNION SELECT target, target_lemma FROM word_links) n
        LEFT JOIN lexsem.senses s USING (synset, lemma)
        ORDER BY synset, lemma COLLATE "C", is_own DESC, s.lexicon),
    named_synsets AS MATERIALIZED (
        SELECT synset, lexsem._lmf_id(y.source_id, lexsem._xml_id(synset::text)) AS id,
               coalesce(o.lexicon, 'default') AS owner, coalesce(y.pos, 'n') AS pos,
               y.definition, y.examples, y.lexname, y.ili, y.ili_definition, y.source_id
        FROM (SELECT synset FROM lexsem.synsets y WHERE y.lexicon = $1
              UNION SELECT synset FROM own_senses UNION SELECT synset FROM own_glosses
              UNION SELECT source FROM links UNION SELECT target FROM links) n
        LEFT JOIN lexsem.synsets y USING (synset)
        LEFT JOIN lexsem._synset_owners() o USING (synset)),

    sense_bodies AS MATERIALIZED (
        SELECT n.*, f.subcat, r.body
        FROM named_senses n
        LEFT JOIN (SELECT synset, lemma, string_agg(id, ' ' ORDER BY frame) AS subcat
                   FROM own_frames GROUP BY synset, lemma) f USING (synset, lemma)
        LEFT JOIN (SELECT source, source_lemma,
                          string_agg(lexsem._lmf_relation('SenseRelation', relation, lmf LIKE '%w%', t.id),
                                     '' ORDER BY relation, t.id COLLATE "C")
                   FROM word_links LEFT JOIN standard USING (relation)
                   JOIN named_senses t ON (t.synset, t.lemma) = (target, target_lemma)
                   GROUP BY source, source_lemma) r (synset, lemma, body) USING (synset, lemma)),
    entry_senses AS (
        SELECT lemma, min(replace(y.pos, 's', 'a')) AS pos, s.entry_id,
               string_agg(concat(
                   E'\n      <Sense id="', b.id, '" synset="', y.id, '" n="', greatest(s.rank, 0), '"',
                   lexsem._xml_attribute('dc:identifier', s.sense_key),
                   lexsem._xml_attribute('adjposition', s.adjposition),
                   lexsem._xml_attribute('subcat', b.subcat), '>', b.body, lexsem._lmf_examples(s.examples),
                   '<Count>' || nullif(s.tag_count, 0) || '</Count>', '</Sense>'),
                   '' ORDER BY s.rank, synset) AS body
        FROM own_senses s JOIN sense_bodies b USING (synset, lemma) JOIN named_synsets y USING (synset)
        GROUP BY lemma, s.entry_id, CASE WHEN s.entry_id IS NULL THEN replace(y.pos, 's', 'a') END),
    entry_forms AS (
        SELECT lemma, replace(pos, 's', 'a') AS pos,
               string_agg(concat(E'\n      <Form', lexsem._xml_attribute('writtenForm', form), '/>'),
                          '' ORDER BY form COLLATE "C") AS body
        FROM lexsem.forms f WHERE f.lexicon = $1 GROUP BY 1, 2),
    entry_sounds AS (
        SELECT lemma, replace(pos, 's', 'a') AS pos,
               string_agg(concat('<Pronunciation', lexsem._xml_attribute('variety', nullif(variety, '')), '>',
                                 lexsem._xml_escape(pronunciation), '</Pronunciation>'),
                          '' ORDER BY variety, pronunciation) AS body
        FROM lexsem.pronunciations p WHERE p.lexicon = $1 GROUP BY 1, 2),
    entries (lemma, xml) AS (
        SELECT lemma, concat(
            E'\n    <LexicalEntry id="',
            lexsem._lmf_id(entry_id, '-entry-' || lexsem._xml_id(lemma) || '-' || pos), E'">\n      <Lemma',
            lexsem._xml_attribute('writtenForm', lemma), lexsem._xml_attribute('partOfSpeech', pos), '>',
            p.body, '</Lemma>', f.body, s.body, E'\n    </LexicalEntry>')
        FROM entry_senses s FULL JOIN entry_forms f USING (lemma, pos) FULL JOIN entry_sounds p USING (lemma, pos)
        UNION ALL
        SELECT min(lemma), concat(
            E'\n    <ExternalLexicalEntry id="', entry, '">',
            string_agg(concat(E'\n      <ExternalSense id="', id, '">', body, '</ExternalSense>'),
                       '' ORDER BY id COLLATE "C"), E'\n    </ExternalLexicalEntry>')
        FROM (SELECT *, lexsem._lmf_id(entry_id, '-external-' || lexsem._xml_id(lemma)) AS entry
              FROM sense_bodies WHERE NOT is_own) e
        GROUP BY entry),

    synset_elements (synset, xml) AS (
        SELECT synset, CASE WHEN owner = $1 THEN concat(
            E'\n    <Synset id="', y.id, '"', lexsem._xml_attribute('ili', coalesce(y.ili, '')),
            lexsem._xml_attribute('partOfSpeech', y.pos), lexsem._xml_attribute('lexfile', y.lexname),
            ' members="' || m.members || '"', lexsem._xml_attribute('dc:title', synset::text),
            lexsem._xml_attribute('dc:identifier', nullif(y.source_id, y.id)), '>',
            lexsem._xml_element('Definition', coalesce(g.definition, y.definition)),
            lexsem._xml_element('ILIDefinition', y.ili_definition), r.body,
            lexsem._lmf_examples(coalesce(g.examples, y.examples)), E'\n    </Synset>')
        ELSE concat(
            E'\n    <ExternalSynset id="', y.id, '">', lexsem._xml_element('Definition', g.definition), r.body,
            lexsem._lmf_examples(g.examples), '</ExternalSynset>') END
        FROM named_synsets y
        LEFT JOIN own_glosses g USING (synset)
        LEFT JOIN (SELECT synset, string_agg(lexsem._lmf_sense_id(source_id, synset, lemma), ' '
                                             ORDER BY member, lemma COLLATE "C") AS members
                   FROM own_senses GROUP BY synset) m USING (synset)
        LEFT JOIN (SELECT source,
                          string_agg(lexsem._lmf_relation('SynsetRelation', relation, lmf LIKE '%y%', t.id),
                                     '' ORDER BY relation, target)
                   FROM links LEFT JOIN standard USING (relation) JOIN named_synsets t ON t.synset = target
                   GROUP BY source) r (synset, body) USING (synset)),

    header AS (
        SELECT l.*, coalesce(l.extends, (SELECT min(owner) FROM named_synsets WHERE owner <> $1)) AS base
        FROM (SELECT $1 COLLATE "C") n (lexicon) LEFT JOIN lexsem.lexicons l USING (lexicon))
    SELECT concat(
        E'<?xml version="1.0" encoding="UTF-8"?>\n'
        '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.4.dtd">\n'
        '<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">\n  <', element,
        ' id="', lexsem._lmf_id(h.source_id, lexsem._xml_id($1)), '"',
        lexsem._xml_attribute('label', coalesce(h.label, '')),
        lexsem._xml_attribute('language', coalesce(h.language, b.language, 'en')),
        lexsem._xml_attribute('email', coalesce(h.email, '')),
        lexsem._xml_attribute('license', coalesce(h.license, '')),
        lexsem._xml_attribute('version', coalesce(h.version, '')),
        lexsem._xml_attribute('url', h.url), lexsem._xml_attribute('citation', h.citation),
        ' dc:format="lexsem"', lexsem._xml_attribute('dc:title', $1),
        lexsem._xml_attribute('dc:relation', h.extends), '>',
        E'\n    <Extends ref="' || lexsem._lmf_id(b.source_id, lexsem._xml_id(h.base)) || '"'
            || lexsem._xml_attribute('version', coalesce(b.version, '')) || '/>',
        (SELECT string_agg(xml, '' ORDER BY lemma COLLATE "C", xml COLLATE "C") FROM entries),
        (SELECT string_agg(xml, '' ORDER BY synset) FROM synset_elements),
        (SELECT string_agg(concat(E'\n    <SyntacticBehaviour id="', id, '"',
                                  lexsem._xml_attribute('subcategorizationFrame', frame),
                                  ' senses="' || senses || '"', '/>'), '' ORDER BY frame)
         FROM (SELECT f.id, frame, string_agg(n.id, ' ' ORDER BY n.id COLLATE "C") FILTER (WHERE NOT is_own)
               FROM own_frames f JOIN named_senses n USING (synset, lemma)
               GROUP BY f.id, frame) f (id, frame, senses)),
        E'\n  </', element, E'>\n</LexicalResource>\n')
    FROM (SELECT *, CASE WHEN base IS NULL THEN 'Lexicon' ELSE 'LexiconExtension' END AS element
          FROM header) h
    LEFT JOIN lexsem.lexicons b ON b.lexicon = h.base;
END;
COMMENT ON FUNCTION lexsem.export_lmf IS 'A lexicon as a WN-LMF 1.4 document.';

-- The tables of word spaces.  They change through their functions.

CREATE TABLE lexsem.spaces (
    space text COLLATE "C" PRIMARY KEY,
    context text NOT NULL,
    window_size integer NOT NULL CHECK (window_size BETWEEN 1 AND 1000),
    decay boolean NOT NULL,
    weighting text NOT NULL,
    min_count integer NOT NULL,
    lemmatize boolean NOT NULL,
    phrases boolean NOT NULL,
    lexicon text COLLATE "C" NOT NULL,
    smoothing float8 NOT NULL CHECK (smoothing BETWEEN 0 AND 1),
    documents bigint NOT NULL DEFAULT 0 CHECK (documents >= 0),
    total bigint NOT NULL DEFAULT 0,
    last_word integer NOT NULL DEFAULT 0 CHECK (last_word BETWEEN 0 AND 1073741823),
    last_document integer NOT NULL DEFAULT 0 CHECK (last_document >= 0),
    reduction text,
    dimensions integer,
    topics integer,
    singular_values real[],
    stopwords text[] NOT NULL
);
COMMENT ON TABLE lexsem.spaces IS 'The word spaces, with their options and sizes.';

-- The free room lets a daily update leave the indexes alone.
CREATE TABLE lexsem.vocabulary (
    space text COLLATE "C" NOT NULL,
    word text COLLATE "C" NOT NULL,
    key integer NOT NULL,
    count bigint NOT NULL,
    documents bigint NOT NULL,
    merged bigint NOT NULL,
    PRIMARY KEY (word, space),
    UNIQUE (space, key)
) WITH (fillfactor = 50);
COMMENT ON TABLE lexsem.vocabulary IS 'Every word that a space has ever had; read lexsem.words instead.';

-- Where only pairs were merged in, a word is as frequent as they imply.
CREATE VIEW lexsem._words AS
    SELECT space, word, key,
           greatest(count, (merged + per_occurrence - 1) / per_occurrence) AS count, v.documents
    FROM lexsem.vocabulary v JOIN lexsem.spaces USING (space),
         LATERAL (SELECT CASE WHEN context = 'document' THEN 1
                              WHEN decay THEN 2 * window_size * (window_size + 1)
                              ELSE 4 * window_size END) o (per_occurrence);

CREATE VIEW lexsem.words AS SELECT * FROM lexsem._words WHERE count > 0;
COMMENT ON VIEW lexsem.words IS 'Each space''s words, with their keys and frequencies.';

CREATE TABLE lexsem.documents (
    space text COLLATE "C" NOT NULL,
    id text COLLATE "C",
    key integer NOT NULL,
    tokens bytea,
    PRIMARY KEY (space, key),
    UNIQUE (id, space)
);
ALTER TABLE lexsem.documents ALTER tokens SET STORAGE EXTERNAL;
COMMENT ON TABLE lexsem.documents IS 'The texts that have ids, and all those of a document space.';

CREATE TABLE lexsem.count_blocks (
    space text COLLATE "C" NOT NULL,
    segment bigint NOT NULL,
    block integer NOT NULL,
    data bytea NOT NULL,
    PRIMARY KEY (space, segment, block)
);
ALTER TABLE lexsem.count_blocks ALTER data SET STORAGE EXTERNAL;
COMMENT ON TABLE lexsem.count_blocks IS 'The counts, packed; read lexsem.cooccurrences instead.';

CREATE TABLE lexsem.embeddings (
    space text COLLATE "C" NOT NULL,
    word text COLLATE "C" NOT NULL,
    vector real[] NOT NULL,
    PRIMARY KEY (space, word)
);
ALTER TABLE lexsem.embeddings ALTER vector SET STORAGE EXTERNAL;
COMMENT ON TABLE lexsem.embeddings IS 'The vectors that lexsem.reduce() made.';

CREATE TABLE lexsem.topic_words (LIKE lexsem.embeddings INCLUDING INDEXES);
COMMENT ON TABLE lexsem.topic_words IS 'How often lexsem.fit_topics() put each word in each topic.';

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
    FROM lexsem.vocabulary v, lexsem._context_counts(v.space, v.word) c;
COMMENT ON VIEW lexsem.cooccurrences IS 'Each space''s exact counts, whatever its min_count is.';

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

-- Images, and what an administrator needs.

CREATE FUNCTION lexsem.warm() RETURNS void
    AS 'MODULE_PATHNAME', 'lexsem_warm' LANGUAGE c STABLE PARALLEL SAFE;
COMMENT ON FUNCTION lexsem.warm IS
    'Builds the images that queries would otherwise build on first use.';

CREATE FUNCTION lexsem._note_edit() RETURNS trigger
    AS 'MODULE_PATHNAME', 'lexsem_note_edit' LANGUAGE c VOLATILE PARALLEL UNSAFE;

CREATE TABLE lexsem.image_tokens (
    source text COLLATE "C" NOT NULL,
    scope text COLLATE "C" NOT NULL,
    random bigint NOT NULL
);
ALTER TABLE lexsem.image_tokens REPLICA IDENTITY FULL;
COMMENT ON TABLE lexsem.image_tokens IS
    'Tells versions of the other tables apart.  It is not dumped, and must not be edited.';

-- The tables that hold users' data, each with the column, if any, that divides it among images.
CREATE FUNCTION lexsem._tables() RETURNS TABLE (relation regclass, scope name)
    LANGUAGE sql STABLE PARALLEL SAFE
BEGIN ATOMIC
    SELECT c.oid, a.attname
    FROM pg_catalog.pg_class c
    LEFT JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid AND a.attname IN ('space', 'ic', 'model')
    JOIN pg_catalog.pg_depend d
      ON (d.classid, d.objid, d.deptype) = ('pg_catalog.pg_class'::regclass, c.oid, 'e')
    JOIN pg_catalog.pg_extension e ON e.oid = d.refobjid AND e.extname = 'lexsem'
    WHERE c.relkind = 'r' AND c.relname <> 'image_tokens';
END;

-- The triggers' names make them fire after any that a user adds.  The second argument is for the
-- tables whose rows name scopes: deleting one removes the images of that name.
DO $$
DECLARE
    t record;
BEGIN
    FOR t IN SELECT * FROM lexsem._tables() LOOP
        EXECUTE format('CREATE TRIGGER "~lexsem_row" BEFORE INSERT OR UPDATE OR DELETE ON %s'
                       ' FOR EACH ROW EXECUTE FUNCTION lexsem._note_edit(%L, %L)',
                       t.relation, coalesce(t.scope, ''),
                       CASE WHEN t.relation = 'lexsem.lexicons'::regclass THEN 'lexicon'
                            WHEN t.relation::text IN ('lexsem.spaces', 'lexsem.synset_counts', 'lexsem.models') THEN t.scope
                            ELSE '' END);
        EXECUTE format('CREATE TRIGGER "~lexsem_truncate" BEFORE TRUNCATE ON %s'
                       ' EXECUTE FUNCTION lexsem._note_edit()', t.relation);
        PERFORM pg_extension_config_dump(t.relation, '');
    END LOOP;
END
$$;

CREATE FUNCTION lexsem.repair() RETURNS void
    LANGUAGE plpgsql VOLATILE PARALLEL UNSAFE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    t record;
BEGIN
    FOR t IN SELECT tgrelid::regclass AS relation, tgname
             FROM pg_trigger JOIN lexsem._tables() ON relation = tgrelid
             WHERE starts_with(tgname, '~lexsem_') AND tgenabled <> 'A' LOOP
        EXECUTE format('ALTER TABLE %s ENABLE ALWAYS TRIGGER %I', t.relation, t.tgname);
    END LOOP;
END
$$;
COMMENT ON FUNCTION lexsem.repair IS
    'Makes the triggers fire always again, as after pg_restore --disable-triggers.';

SELECT lexsem.repair();

-- src/core/progress.c says what the parameters hold.
CREATE VIEW lexsem.progress AS
    SELECT pid, datid,
           rtrim(encode(int8send(param18) || int8send(param19) || int8send(param20), 'escape'))
               AS phase,
           param16 AS done, nullif(param17, 0) AS total
    FROM pg_catalog.pg_stat_get_progress_info('COPY')
    WHERE param18 <> 0;
COMMENT ON VIEW lexsem.progress IS 'The loads, counts and trainings that are running.';

-- PUBLIC has the functions but no table.  The database's owner may read, edit and grant.

-- The views that users read, and whether they can be edited.
CREATE FUNCTION lexsem._views() RETURNS TABLE (relation regclass, editable boolean)
    LANGUAGE sql STABLE PARALLEL SAFE
BEGIN ATOMIC
    VALUES ('lexsem.relation_types'::regclass, true), ('lexsem.stopwords', true),
           ('lexsem.all_relations', false), ('lexsem.words', false), ('lexsem._words', false),
           ('lexsem.cooccurrences', false), ('lexsem._builtin_relation_types', false);
END;

DO $$
DECLARE
    t record;
BEGIN
    FOR t IN SELECT relation, true AS editable FROM lexsem._tables()
             UNION ALL SELECT * FROM lexsem._views() LOOP
        EXECUTE format('GRANT SELECT%s ON %s TO pg_database_owner WITH GRANT OPTION',
                       CASE WHEN t.editable THEN ', INSERT, UPDATE, DELETE, TRUNCATE' END, t.relation);
    END LOOP;
END
$$;

GRANT ALL ON SEQUENCE lexsem.sense_order TO pg_database_owner WITH GRANT OPTION;
GRANT SELECT ON lexsem.progress TO PUBLIC;

CREATE FUNCTION lexsem.grant_read(role text) RETURNS void
    LANGUAGE plpgsql VOLATILE PARALLEL UNSAFE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    t regclass;
BEGIN
    IF NOT has_table_privilege('lexsem.synsets', 'SELECT WITH GRANT OPTION') THEN
        RAISE insufficient_privilege USING
            MESSAGE = 'permission denied to grant access to lexsem''s tables',
            HINT = 'The database''s owner may.';
    END IF;
    -- Stored texts stay closed; only the ids of a space's are needed, to name contexts.
    FOR t IN SELECT relation FROM lexsem._tables() WHERE relation <> 'lexsem.corpus_tokens'::regclass
             UNION ALL SELECT relation FROM lexsem._views() LOOP
        EXECUTE format('GRANT SELECT %s ON %s TO %I',
                       CASE WHEN t = 'lexsem.documents'::regclass THEN '(space, id, key)' END, t, role);
    END LOOP;
END
$$;
COMMENT ON FUNCTION lexsem.grant_read IS 'Lets a role use every function that only reads.';

-- Moves what was made without a schema into the extension's; the first file says why.
--
-- Comparisons go to pg_catalog.  A dump cannot name the schema of the operator behind JOIN USING,
-- IS DISTINCT FROM, NULLIF, CASE or a comparison of rows, and is restored with an empty path.

DO $$
DECLARE
    member record;
    object record;
BEGIN
    FOR member IN SELECT classid, objid, oprname IN ('=', '<>', '<', '<=', '>', '>=') AS compares
                  FROM pg_depend LEFT JOIN pg_operator o ON (o.tableoid, o.oid) = (classid, objid)
                  WHERE (refclassid, refobjid) = ('pg_namespace'::regclass, 'lexsem_installing'::regnamespace) LOOP
        object := pg_identify_object(member.classid, member.objid, 0);
        EXECUTE format('ALTER %s %s SET SCHEMA %s', object.type, object.identity,
                       (SELECT CASE WHEN member.compares THEN 'pg_catalog' ELSE extnamespace::regnamespace END
                        FROM pg_extension WHERE extname = 'lexsem'));
    END LOOP;
END
$$;

DROP SCHEMA lexsem_installing;
