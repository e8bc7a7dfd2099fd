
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
