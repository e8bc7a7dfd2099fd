
-- Relations between synsets, and distance in the taxonomy.

CREATE FUNCTION lexsem._taxonomy_support(internal) RETURNS internal
    AS 'MODULE_PATHNAME', 'lexsem_taxonomy_support' LANGUAGE c STABLE STRICT PARALLEL SAFE;
CREATE FUNCTION lexsem._taxonomy_sel(internal, oid, internal, integer) RETURNS float8
    AS 'MODULE_PATHNAME', 'lexsem_taxonomy_selectivity' LANGUAGE c STABLE STRICT PARALLEL SAFE;
CREATE FUNCTION lexsem._taxonomy_joinsel(internal, oid, internal, smallint, internal)
    RETURNS float8
    AS 'MODULE_PATHNAME', 'lexsem_taxonomy_selectivity' LANGUAGE c STABLE STRICT PARALLEL SAFE;

CREATE FUNCTION lexsem.distance(a synset, b synset) RETURNS integer
    AS 'MODULE_PATHNAME', 'lexsem_distance'
    LANGUAGE c STABLE STRICT PARALLEL SAFE COST 10 SUPPORT lexsem._taxonomy_support;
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

-- The cycles of the taxonomy as a lexicon has it.
CREATE FUNCTION lexsem._cycle_members(lexicon text) RETURNS TABLE (synset synset, cycle integer)
    AS 'MODULE_PATHNAME', 'lexsem_cycle_members'
    LANGUAGE c STABLE STRICT PARALLEL SAFE COST 10000 ROWS 2;
