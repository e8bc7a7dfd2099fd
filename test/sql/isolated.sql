-- The rows of an isolated lexicon count only where it, or one that extends it, is the lexicon in use.
--
-- In the tests' wordnet, cat < hunter < animal < object and saw < tool < object, so a cat is five steps from a saw.
\i test/setup.psql
BEGIN;
CREATE TEMP VIEW answers AS
    SELECT 'distance' AS question, (a.synset, b.synset, a.synset <-> b.synset, a.synset <&> b.synset,
                        lexsem.synset_similarity(a.synset, b.synset, 'lch'), lexsem.synset_similarity(a.synset, b.synset, 'lin'))::text AS answer
    FROM lexsem.synsets a, lexsem.synsets b WHERE a.lexicon = 'default' AND b.lexicon = 'default'
    UNION ALL SELECT 'descendants', lexsem.descendants('entity.n.01')::text
    UNION ALL SELECT 'text', (t, lexsem.concepts(t), lexsem.expand_query(t, 'simple', '{hyponym,hypernym}'), 'cat' ~> t,
                              ARRAY(SELECT lexsem.disambiguate(t)))::text
    FROM unnest('{a cat digs,tool,the excavator and a saw,drills,small animals}'::text[]) t;
CREATE TEMP TABLE alone AS SELECT * FROM answers;

INSERT INTO lexsem.lexicons (lexicon, extends, isolated) VALUES ('a', 'default', true), ('b', 'default', true), ('team', 'a', true);
INSERT INTO lexsem.lexicons (lexicon, extends) VALUES ('guest', 'a'), ('open', 'default');
INSERT INTO lexsem.relations VALUES ('cat.n.01', 'hypernym', 'tool.n.01', 'a');
INSERT INTO lexsem.synsets (synset, lexicon, definition) VALUES ('a:digger', 'a', 'a machine that digs holes');
INSERT INTO lexsem.senses (lemma, synset, lexicon) VALUES ('excavator', 'a:digger', 'a'), ('cat', 'a:digger', 'a');
INSERT INTO lexsem.glosses VALUES ('saw.n.01', 'a', 'aisle five');
SELECT expect(lexsem.add_paths($$VALUES ('Hardware > Drills')$$, '>', 'b'), '2');

-- A relation that names no lexicon gets that of an isolated synset at either end.
INSERT INTO lexsem.relations VALUES ('a:digger', 'hypernym', 'tool.n.01'), ('tool.n.01', 'hyponym', 'b:Hardware');
SELECT expect_rows($$SELECT lexicon FROM lexsem.relations WHERE 'a:digger' = source OR 'b:Hardware' = target AND relation = 'hyponym' ORDER BY 1$$, 'a, b');

-- Nothing has changed for the others.
SELECT expect_same('TABLE answers', 'TABLE alone');
SELECT expect('cat.n.01'::synset <-> 'saw.n.01', '5'), expect('cat.n.01'::synset <@ 'tool.n.01', 'false');
SELECT expect('a:digger'::synset <@ 'tool.n.01', NULL), expect('a:digger'::synset <-> 'a:digger', NULL);
SELECT expect(lexsem.definition('a:digger'), NULL), expect(lexsem.resolve('a:digger'), NULL), expect(lexsem.min_depth('b:Hardware'), NULL);
SELECT expect_rows($$SELECT lexsem.hyponyms('tool.n.01')$$, 'ax.n.01, saw.n.01');
SET LOCAL lexsem.lexicon = open;
SELECT expect('cat.n.01'::synset <-> 'saw.n.01', '5'), expect('cat' <^> 'saw', '5');

SET LOCAL lexsem.lexicon = a;
SELECT expect('cat.n.01'::synset <-> 'saw.n.01', '2'), expect('cat.n.01'::synset <@ 'tool.n.01', 'true');
SELECT expect('excavator' <^> 'saw', '2'), expect(lexsem.definition('saw.n.01'), 'aisle five');
SELECT expect_rows($$SELECT lexsem.hyponyms('tool.n.01')$$, 'a:digger, ax.n.01, cat.n.01, saw.n.01');
SELECT expect('b:Hardware'::synset <@ 'tool.n.01', NULL), expect(lexsem.min_depth('cat.n.01'), '3');
SELECT expect('cat' ~> 'a machine digs holes', 'a:digger');

SET LOCAL lexsem.lexicon = b;
SELECT expect('cat.n.01'::synset <-> 'saw.n.01', '5'), expect('b:Hardware > Drills'::synset <-> 'saw.n.01', '3');
SELECT expect_rows($$SELECT lexsem.hyponyms('tool.n.01')$$, 'ax.n.01, b:Hardware, saw.n.01');
SELECT expect_rows($$SELECT lexsem.synsets('cat') UNION ALL SELECT lexsem.synsets('excavator')$$, 'cat.n.01');

-- A lexicon that extends an isolated one has its rows, whether or not it is isolated itself.
INSERT INTO lexsem.relations VALUES ('goose.n.01', 'hypernym', 'a:digger', 'team');
SET LOCAL lexsem.lexicon = team;
SELECT expect('cat.n.01'::synset <-> 'saw.n.01', '2'), expect('goose.n.01'::synset <-> 'saw.n.01', '3');
SET LOCAL lexsem.lexicon = guest;
SELECT expect('cat.n.01'::synset <-> 'saw.n.01', '2'), expect('goose.n.01'::synset <-> 'saw.n.01', '4');

-- An argument "lexicon" wins over the setting.
SET LOCAL lexsem.lexicon = b;
SELECT expect(lexsem.semantic_similarity('excavator', 'saw', 'path', lexicon => 'a') = 1 / 3::float8, 'true');
SELECT expect(lexsem.semantic_similarity('cat', 'saw', 'path', 'n', 'default') = 1 / 6::float8, 'true');
SELECT expect(lexsem.definition('a:digger', 'a'), 'a machine that digs holes');
SELECT expect_rows($$SELECT lexsem.lemmas('a:digger', 'a')$$, 'excavator, cat');

-- Searches and concepts.
CREATE FUNCTION pg_temp.kinds_of_tool(lexicon text) RETURNS text RETURN (
    SELECT string_agg(lower(expansion), ' ' ORDER BY lower(expansion))
    FROM lexsem.expansions('tool', 'simple', '{hyponym}', 1, 'all', lexicon)
    WHERE lower(expansion) IN ('cat', 'excavator', 'hardware', 'saw'));
SELECT expect(pg_temp.kinds_of_tool('default'), 'saw'), expect(pg_temp.kinds_of_tool('a'), 'cat excavator saw'),
       expect(pg_temp.kinds_of_tool('b'), 'hardware saw');
SELECT expect_rows($$SELECT l FROM unnest('{default,a,b}'::text[]) l
                     WHERE EXISTS (SELECT FROM lexsem.shared_concepts('tool excavator', 'tool excavator', l) WHERE concept = 'a:digger')$$, 'a');
SELECT expect(lexsem.text_similarity('excavator', 'tool', 'a') > 0, 'true'), expect(lexsem.text_similarity('excavator', 'tool', 'b') > 0 IS TRUE, 'false');

-- An index scan, a prepared statement and a PL/pgSQL function follow the setting.
CREATE TEMP TABLE items AS SELECT 'money.n.01'::synset AS kind FROM generate_series(1, 20000)
    UNION ALL SELECT unnest('{saw.n.01,cat.n.01,a:digger,b:Hardware,b:Hardware > Drills}'::synset[]);
CREATE INDEX ON items (kind);
ANALYZE items;
SET LOCAL plan_cache_mode = force_generic_plan;
PREPARE tools AS SELECT string_agg(kind::text, ', ' ORDER BY kind) AS kinds FROM items WHERE kind <@ 'tool.n.01';
PREPARE below (text) AS SELECT string_agg(kind::text, ', ' ORDER BY kind) AS kinds FROM items WHERE kind <@ $1;
CREATE FUNCTION pg_temp.run(query text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    result text;
BEGIN
    EXECUTE query INTO result;
    RETURN result;
END $$;
CREATE FUNCTION pg_temp.gap() RETURNS integer LANGUAGE plpgsql AS $$ BEGIN RETURN 'cat.n.01'::synset <-> 'saw.n.01'; END $$;
CREATE FUNCTION pg_temp.seen_from(lexicon text, kinds text, gap integer) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    PERFORM set_config('lexsem.lexicon', lexicon, true);
    RETURN concat_ws('|', expect(pg_temp.run('EXECUTE tools'), kinds), expect(pg_temp.run('EXECUTE below (''tool.n.01'')'), kinds),
                     expect(plan_of('EXECUTE tools') LIKE '%Index Cond%', 'true'), expect(pg_temp.gap(), gap::text));
END $$;
SELECT pg_temp.seen_from('default', 'saw.n.01', 5);
SELECT pg_temp.seen_from('a', 'a:digger, cat.n.01, saw.n.01', 2);
SELECT pg_temp.seen_from('b', 'b:Hardware, b:Hardware > Drills, saw.n.01', 5);
SELECT pg_temp.seen_from('default', 'saw.n.01', 5);

-- A cycle is reported for the lexicon that has it, whatever the setting.
SAVEPOINT acyclic;
INSERT INTO lexsem.relations VALUES ('tool.n.01', 'hypernym', 'b:Hardware', 'b');
SELECT expect_rows($$SELECT lexicon, detail FROM lexsem.validate() WHERE problem = 'cycle'$$, 'b|these are hypernyms of themselves: b:Hardware, tool.n.01');
SET LOCAL lexsem.lexicon = b;
SELECT expect_rows($$SELECT * FROM lexsem.validate('default') UNION ALL SELECT * FROM lexsem.validate('a')$$, '');
ROLLBACK TO acyclic;

-- Rows stay isolated when they are compacted, and are shared once the lexicon is no longer isolated.
SELECT lexsem.compact('a');
SELECT pg_temp.seen_from('a', 'a:digger, cat.n.01, saw.n.01', 2);
SELECT pg_temp.seen_from('b', 'b:Hardware, b:Hardware > Drills, saw.n.01', 5);
SELECT pg_temp.seen_from('default', 'saw.n.01', 5);
SELECT expect_same('TABLE answers', 'TABLE alone');
UPDATE lexsem.lexicons SET isolated = false WHERE lexicon = 'a';
SELECT pg_temp.seen_from('default', 'a:digger, cat.n.01, saw.n.01', 2);
ROLLBACK;
