\i test/setup.psql
SELECT expect_rows('SELECT * FROM lexsem.validate()', '');
BEGIN;
-- A new sense ranks last, and ON CONFLICT works.
INSERT INTO lexsem.senses (lemma, synset) VALUES ('dog', 'tool.n.01'), ('dog', 'ax.n.01');
SELECT expect_rows($$SELECT lexsem.synsets('dog')$$, 'dog.n.01, hot_dog.n.01, tool.n.01, ax.n.01');
INSERT INTO lexsem.synsets (synset, definition) VALUES ('cat.n.01', 'a mouser') ON CONFLICT (synset) DO UPDATE SET definition = excluded.definition;
SELECT expect(lexsem.definition('cat.n.01'), 'a mouser');
DELETE FROM lexsem.relations WHERE (source, target) = ('dog.n.01', 'hunter.n.01');
SELECT expect('dog.n.01'::synset <-> 'cat.n.01', '4');

-- Jargon lies over the words that it extends.
INSERT INTO lexsem.lexicons (lexicon, extends) VALUES ('jargon', 'default');
INSERT INTO lexsem.senses (lemma, synset, lexicon) VALUES ('cat', 'digger', 'jargon');
INSERT INTO lexsem.relations VALUES ('digger', 'hypernym', 'tool.n.01');
SELECT expect_rows($$SELECT lexsem.synsets('cats', lexicon => 'jargon')$$, 'digger, cat.n.01');
SELECT expect_rows($$SELECT lexsem.synsets('cats')$$, 'cat.n.01');
SET LOCAL lexsem.lexicon = jargon;
SELECT expect('cat' <^> 'saw', '2'), expect('cat' ~> '', 'digger');
RESET lexsem.lexicon;

SAVEPOINT s;
\set VERBOSITY default
\set SHOW_CONTEXT never
SELECT lexsem.drop_lexicon('default');
\set VERBOSITY terse
ROLLBACK TO s;
SELECT lexsem.drop_lexicon('default', cascade => true);
SELECT expect_rows('SELECT lemma, lexicon, extends FROM lexsem.senses JOIN lexsem.lexicons USING (lexicon)', 'cat|jargon|-');
SELECT expect(count(*), '0') FROM lexsem.relations;
ROLLBACK TO s;
SELECT lexsem.drop_lexicon('jargon');
SELECT expect('digger'::synset <-> 'digger', NULL), expect('saw.n.01'::synset <-> 'ax.n.01', '2');
SELECT lexsem.drop_lexicon('jargon');
ROLLBACK;

BEGIN;
SELECT expect(lexsem.add_paths($$VALUES ('Phones > Android > Foldable'), (' Phones > iPhone >'), (NULL), ('Cases > Android')$$, lexicon => 'shop'), '6');
SELECT expect(lexsem.add_paths($$VALUES ('Phones > Android'), ('/a/b')$$, '/', 'shop'), '2');
SELECT expect('Phones > Android > Foldable'::synset <-> 'Phones > iPhone', '3'), expect('/a/b'::synset <@ '/a', 'true');
SELECT expect_rows($$SELECT lexsem.synsets('android', lexicon => 'shop')$$, 'Phones > Android, Cases > Android');
SELECT expect_rows('SELECT * FROM lexsem.validate()', '');

INSERT INTO lexsem.relations VALUES ('entity.n.01', 'hypernym', 'money.n.01'), ('cat.n.01', 'hypernym', 'huntr.n.01'),
    ('dog.n.01', 'hyponym', 'puppy.n.01'), ('dog.n.01', 'hypernim', 'pet.n.01');
INSERT INTO lexsem.senses (lemma, synset) VALUES ('hot_dog', 'hot_dog.n.01'), ('kitty', 'kat.n.01');
INSERT INTO lexsem.lexicons (lexicon, extends) VALUES ('a', 'a'), ('b', 'gone');
SELECT expect_rows('SELECT problem, name FROM lexsem.validate()',
    'cycle|a, cycle|entity.n.01, dangling|gone, dangling|huntr.n.01, dangling|hypernim, dangling|kat.n.01, duplicate|dog.n.01, duplicate|hot_dog.n.01');
SELECT expect_rows($$SELECT name FROM lexsem.validate('b')$$, 'gone');
SELECT lexsem.add_paths('SELECT 1, 2');
ROLLBACK;
