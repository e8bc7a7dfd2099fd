-- Which rows are marked as loaded, and what the editing functions do with isolated lexicons.
\i test/setup.psql
CREATE TEMP VIEW marks AS
    SELECT 'synsets' AS place, lexicon, loaded FROM lexsem.synsets
    UNION ALL SELECT 'senses', lexicon, loaded FROM lexsem.senses
    UNION ALL SELECT 'relations', lexicon, loaded FROM lexsem.relations
    UNION ALL SELECT 'glosses', lexicon, loaded FROM lexsem.glosses
    UNION ALL SELECT 'sense_relations', lexicon, loaded FROM lexsem.sense_relations
    UNION ALL SELECT 'forms', lexicon, loaded FROM lexsem.forms;
CREATE TEMP VIEW added AS SELECT lexicon, place, count(*) FROM marks WHERE NOT loaded GROUP BY 1, 2 ORDER BY 1, 2;
CREATE FUNCTION pg_temp.load(xml text, name text DEFAULT NULL) RETURNS text
    RETURN (SELECT coalesce(notes, lexicon) FROM lexsem.load_lmf(NULL, name, convert_to(xml, 'UTF8')));

-- Loaders mark their rows.  add_paths and plain SQL do not.
BEGIN;
SELECT FROM lexsem.load_lmf(:'data' || '/birds.xml'), lexsem.load_omw(:'data' || '/hindi.tab');
SELECT expect(count(DISTINCT place), '6'), expect(bool_and(loaded), 'true') FROM marks;
SELECT expect(lexsem.add_paths($$VALUES ('Tools > Saws')$$, '>', 'shop'), '2');
INSERT INTO lexsem.relations VALUES ('Tools', 'hypernym', 'tool.n.01'), ('ax.n.01', 'hypernym', 'saw.n.01');
INSERT INTO lexsem.senses (lemma, synset) VALUES ('hound', 'dog.n.01');
INSERT INTO lexsem.glosses VALUES ('saw.n.01', 'shop', 'aisle five');
INSERT INTO lexsem.forms VALUES ('sawz', 'saws', 'n', 'shop');
INSERT INTO lexsem.sense_relations VALUES ('Tools', 'Tools', 'derivation', 'Tools > Saws', 'Saws', 'shop');
\set added 'default|senses|1, shop|forms|1, shop|glosses|1, shop|relations|1, shop|sense_relations|1, shop|senses|2, shop|synsets|2, -|relations|2'
SELECT expect_rows('TABLE added', :'added');

-- A dump of release 0.1.0 restores without marks, and compact() finds them again.
UPDATE lexsem.synsets SET loaded = false;
UPDATE lexsem.senses SET loaded = false;
UPDATE lexsem.relations SET loaded = false;
UPDATE lexsem.glosses SET loaded = false;
UPDATE lexsem.sense_relations SET loaded = false;
UPDATE lexsem.forms SET loaded = false;
SELECT lexsem.compact();
SELECT expect_rows('TABLE added', :'added');

-- Compacting a lexicon also marks the relations that belong to it without naming it.
SELECT lexsem.compact('shop');
SELECT expect_rows('TABLE added', 'default|senses|1, -|relations|1');
SELECT expect('Tools > Saws'::synset <-> 'saw.n.01', '3');
SELECT lexsem.compact(), lexsem.compact('default');
SELECT expect_rows('TABLE added', '');
SELECT lexsem.compact('absent');
ROLLBACK;

-- Two unrelated lexicons cannot share a name.
\set ON_ERROR_ROLLBACK on
BEGIN;
INSERT INTO lexsem.lexicons (lexicon, extends) VALUES ('shop', 'default'), ('rival', 'default'), ('outlet', 'shop'), ('loop', 'loop');
SELECT expect(lexsem.add_paths($$VALUES ('Products > Phones')$$, '>', 'shop'), '2');
\set VERBOSITY default
SELECT lexsem.add_paths($$VALUES ('Products > Phones')$$, '>', 'rival');
\set VERBOSITY terse
SELECT lexsem.add_paths($$VALUES ('Products')$$, '>', 'loop');
SELECT lexsem.add_paths($$VALUES ('tool.n.01 > Drills')$$, '>', 'undeclared');
SELECT expect(lexsem.add_paths($$VALUES ('Products > Phones > Used'), ('tool.n.01 > Drills')$$, '>', 'outlet'), '2');

-- A synset without a row belongs to the lexicon of its senses.  One that only a relation names is free.
INSERT INTO lexsem.senses (lemma, synset, lexicon) VALUES ('toys', 'Toys', 'shop');
INSERT INTO lexsem.relations VALUES ('Games', 'hypernym', 'object.n.01');
SELECT lexsem.add_paths($$VALUES ('Toys')$$, '>', 'rival');
SELECT expect(lexsem.add_paths($$VALUES ('Games')$$, '>', 'rival'), '1');

-- The loaders keep the same rule.
SELECT lexsem.export_lmf('rival') AS rival \gset
SELECT lexsem.drop_lexicon('rival');
INSERT INTO lexsem.senses (lemma, synset, lexicon) VALUES ('games', 'Games', 'shop');
SELECT pg_temp.load(:'rival');
INSERT INTO lexsem.synsets (synset, lexicon) VALUES ('birds:goose.n.01', 'shop');
SELECT lexsem.load_lmf(:'data' || '/birds.xml');
ROLLBACK;

-- Isolated lexicons can have the same paths.
BEGIN;
INSERT INTO lexsem.lexicons (lexicon, extends, isolated) VALUES ('a', 'default', true), ('b', 'default', true), ('team', 'a', true);
SELECT expect(lexsem.add_paths($$VALUES ('Products > Phones')$$, '>', l), '2') FROM unnest('{a,b}'::text[]) l;
SELECT expect(lexsem.add_paths($$VALUES ('Products > Phones')$$, '>', 'a'), '0');
SELECT expect_rows($$SELECT source, target, lexicon FROM lexsem.relations WHERE NOT loaded ORDER BY 1$$,
    'a:Products > Phones|a:Products|a, b:Products > Phones|b:Products|b');
SELECT expect_rows($$SELECT lemma, synset FROM lexsem.senses WHERE lexicon = 'b' ORDER BY 2$$,
    'Products|b:Products, Phones|b:Products > Phones');
SELECT lexsem.add_paths($$VALUES ('a:Products > Cases')$$);
SELECT lexsem.add_paths($$SELECT repeat('x', 998) || '>' || repeat('y', 1000)$$, '>', 'a');

-- The view of relations follows the setting.
\set phones 'SELECT target FROM lexsem.all_relations WHERE relation = ''hyponym'' AND target LIKE ''%Phones'''
SELECT expect_rows(:'phones', '');
SET LOCAL lexsem.lexicon = b;
SELECT expect_rows(:'phones', 'b:Products > Phones');
SET LOCAL lexsem.lexicon = team;
SELECT expect_rows(:'phones', 'a:Products > Phones');
SELECT expect(count(*), '1') FROM lexsem.all_relations WHERE source = 'dog.n.01' AND target = 'puppy.n.01';
RESET lexsem.lexicon;

-- Only the lexicon itself, and those that extend it, may name its synsets.
INSERT INTO lexsem.senses (lemma, synset, lexicon) VALUES ('mobile', 'a:Products > Phones', 'team');
SELECT expect_rows('SELECT * FROM lexsem.validate()', '');
SAVEPOINT clean;
INSERT INTO lexsem.senses (lemma, synset, lexicon) VALUES ('goods', 'a:Products', 'b');
INSERT INTO lexsem.glosses VALUES ('b:Products', 'default', 'what is sold');
INSERT INTO lexsem.relations VALUES ('b:Products', 'similar', 'a:Products > Phones', 'b');
SELECT expect_rows('SELECT problem, lexicon, name FROM lexsem.validate()',
    'isolated|b|a:Products, isolated|b|a:Products > Phones, isolated|default|b:Products');
SELECT expect_rows($$SELECT detail FROM lexsem.validate('default')$$,
    'a row of glosses in lexicon "default" names it, but it belongs to isolated lexicon "b"');
SELECT expect_rows($$SELECT * FROM lexsem.validate('a')$$, '');
SELECT lexsem.drop_lexicon('b');
ROLLBACK TO clean;

-- A relation that has no lexicon counts everywhere, so it must get one when its synset becomes isolated.
SELECT expect(lexsem.add_paths($$VALUES ('Late')$$, '>', 'late'), '1');
INSERT INTO lexsem.relations VALUES ('tool.n.01', 'hyponym', 'Late');
UPDATE lexsem.lexicons SET isolated = true WHERE lexicon = 'late';
SELECT expect_rows('SELECT problem, lexicon, name FROM lexsem.validate()', 'isolated|late|Late');
SELECT lexsem.drop_lexicon('late');
SELECT expect(count(*), '0') FROM lexsem.relations WHERE target = 'Late';

-- One tenant's rows neither cause nor hide a problem of another's.
INSERT INTO lexsem.relations VALUES ('cat.n.01', 'hypernym', 'pet.n.01', 'a'), ('pet.n.01', 'hyponym', 'cat.n.01', 'b'),
    ('gadget', 'hypernym', 'tool.n.01', 'a'), ('widget', 'hypernym', 'tool.n.01', 'a'), ('tool.n.01', 'hyponym', 'saw.n.01', 'b');
INSERT INTO lexsem.senses (lemma, synset, lexicon) VALUES ('gadget', 'gadget', 'b'), ('widget', 'widget', 'a');
SELECT expect_rows('SELECT problem, lexicon, name FROM lexsem.validate()', 'dangling|a|gadget, dangling|b|gadget, duplicate|b|tool.n.01');
ROLLBACK TO clean;

-- No export has another tenant's rows.
INSERT INTO lexsem.senses (lemma, synset) VALUES ('lamp', 'lamp');
INSERT INTO lexsem.relations VALUES ('lamp', 'hypernym', 'tool.n.01'), ('wick', 'holo_part', 'lamp');
INSERT INTO lexsem.sense_relations VALUES ('b:Products', 'Products', 'derivation', 'dog.n.01', 'dog', 'b');
CREATE TEMP TABLE files AS SELECT l, lexsem.export_lmf(l) AS xml FROM unnest('{default,b}'::text[]) l;
INSERT INTO lexsem.senses (lemma, synset, lexicon, source_id) VALUES ('dog', 'dog.n.01', 'a', 'secret'), ('string', 'wick', 'a', NULL);
INSERT INTO lexsem.relations VALUES ('cat.n.01', 'hypernym', 'tool.n.01', 'a');
SELECT expect(lexsem.export_lmf(l) = xml, 'true') FROM files;

-- Dropping a tenant takes its own rows, and leaves the shared synset to which it gave a word.
INSERT INTO lexsem.blocked_expansions VALUES ('beast', NULL, 'a'), ('beast', NULL, 'b');
SELECT lexsem.drop_lexicon('a');
SELECT lexsem.drop_lexicon('team'), lexsem.drop_lexicon('a');
SELECT expect(count(*), '0') FROM marks WHERE lexicon = 'a';
SELECT expect_rows('SELECT lexicon FROM lexsem.blocked_expansions', 'b');
SELECT expect(lexsem.export_lmf(l) = xml, 'true') FROM files;

-- An exported tenant is isolated when it is loaded again, under any name.
SELECT expect(pg_temp.load(xml, 'c'), 'c') FROM files WHERE l = 'b';
SELECT expect_rows($$SELECT extends, isolated FROM lexsem.lexicons WHERE lexicon = 'c'$$, 'default|true');
SELECT expect_rows($$SELECT source, target FROM lexsem.relations WHERE lexicon = 'c'$$, 'c:Products > Phones|c:Products');
ROLLBACK;

-- A file attaches to a shared lexicon rather than to a tenant's copy of it, and never to the copy alone.
BEGIN;
INSERT INTO lexsem.lexicons (lexicon, isolated) VALUES ('a copy', true);
SELECT FROM lexsem.load_lmf(:'data' || '/birds.xml', 'a copy');
SELECT expect(isolated, 'true') FROM lexsem.lexicons WHERE lexicon = 'a copy';
\set extension '<LexicalResource><Lexicon id="more" language="en"><LexicalEntry id="e"><Lemma writtenForm="honker" partOfSpeech="n"/><Sense id="s" synset="%s"/></LexicalEntry></Lexicon></LexicalResource>'
SELECT format(:'extension', source_id) AS extension FROM lexsem.synsets WHERE synset = 'a copy:goose.n.01' \gset
SELECT pg_temp.load(:'extension');
SELECT FROM lexsem.load_lmf(:'data' || '/birds.xml', 'Shared');
SELECT expect(pg_temp.load(:'extension'), 'more');
SELECT expect(synset, 'Shared:goose.n.01') FROM lexsem.senses WHERE lemma = 'honker';

-- A link has one row, so a loader reports one that a tenant has taken.
INSERT INTO lexsem.relations VALUES ('next:goose.n.01', 'hypernym', 'next:bird.n.01', 'a copy');
SELECT expect(notes LIKE '%links that an isolated lexicon has stated%', 'true') FROM lexsem.load_lmf(:'data' || '/birds.xml', 'next');
ROLLBACK;
