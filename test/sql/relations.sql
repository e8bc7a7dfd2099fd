\i test/setup.psql
SELECT expect('dog.n.01'::synset <-> 'cat.n.01', '2'), expect('puppy.n.01'::synset <-> 'saw.n.01', '6');
SELECT expect('walk.v.01'::synset <-> 'see.v.01', NULL), expect('x'::synset <-> 'x', NULL);
SELECT expect('earth.n.01'::synset <@ 'planet.n.01', 'true'), expect('cat.n.01'::synset @> 'dog.n.01', 'false');

-- An unknown name gives NULL, so that a misspelt one is not true for every row when negated.
SELECT expect('x'::synset @> 'dog.n.01', NULL), expect(NOT 'dog.n.01'::synset <@ 'animal.n.1', NULL), expect('x'::synset <@ 'x', NULL);
SELECT expect(lexsem.within('x'::synset, 'dog.n.01', 9), NULL), expect(lexsem.within('walk.v.01'::synset, 'dog.n.01', 9), 'false');
SELECT expect('dog.n.01' <> ALL (lexsem.descendants('x')), NULL), expect(lexsem.ancestors('x'), NULL);
SELECT expect(lexsem.neighborhood('x', 1), NULL), expect(lexsem.neighborhood('dog.n.01', -1), '{}');

-- Text and untyped literals are names, unless they are clearly meant for another type.
CREATE TEMP TABLE notes AS SELECT unnest(ARRAY['dog.n.01', '{"a":1}']) AS body;
SELECT expect_rows($$SELECT body <@ 'pet.n.01', 'dog.n.01' <-> 'cat.n.01' FROM notes$$, 'true|2, -|2');
SELECT FROM notes WHERE body @> '{"a":1}';
SELECT '[1,2]' <-> '[3,4]';
SELECT '{1,2}' <@ '{1,2,3}';
SELECT expect_rows($$SELECT body <@ '[none]' FROM notes$$, '-, -'), expect('[1]' <-> 'dog.n.01', NULL);
PREPARE typed(text) AS SELECT expect(count(*), '0') FROM notes WHERE body <@ $1;
EXECUTE typed('{"a":1}');
BEGIN;
INSERT INTO lexsem.relations VALUES ('dog.n.01', 'hypernym', '{pets}');
SELECT expect_rows($$SELECT body <@ '{pets}' FROM notes$$, 'true, -');
ROLLBACK;

SELECT expect('Dogs' <^> 'ice cream', '2'), expect('dog' <^> 'xyzzy', NULL);
SELECT expect_rows($$SELECT lexsem.hypernyms('puppy.n.01', NULL)$$, 'dog.n.01, hunter.n.01, pet.n.01, animal.n.01, object.n.01, entity.n.01');
SELECT expect_rows($$SELECT lexsem.hyponyms('planet.n.01')$$, 'earth.n.01');
SELECT expect_rows($$SELECT lexsem.hypernyms('travel.v.01')$$, '');
SELECT lexsem.hyponyms('planet.n.01', -1);
SELECT expect_rows($$SELECT lexsem.related('travel.v.01', 'troponym', NULL)$$, 'walk.v.01, stroll.v.01');
SELECT expect_rows($$SELECT lexsem.related('dog.n.01', 'troponym')$$, '');
SELECT expect_rows($$SELECT lexsem.related('dog.n.01', 'meronym') UNION ALL SELECT lexsem.related('tail.n.01', 'holo_part')$$, 'tail.n.01, dog.n.01');
SELECT expect_rows($$SELECT lexsem.related('sleep.v.01', 'is_entailed_by') UNION ALL SELECT lexsem.related('big.a.01', 'antonym')$$, 'snore.v.01, small.a.01');
SELECT lexsem.related('dog.n.01', 'cousin');
SELECT expect_rows($$SELECT lexsem.coordinate_terms('dog.n.01')$$, 'cat.n.01');
SELECT expect_rows($$SELECT relation, target FROM lexsem.all_relations WHERE source = 'pet.n.01' ORDER BY 1$$, 'hypernym|animal.n.01, hyponym|dog.n.01');
SELECT expect_rows($$SELECT path::text FROM lexsem.hypernym_paths('dog.n.01')$$,
    '{dog.n.01,hunter.n.01,animal.n.01,object.n.01,entity.n.01}, {dog.n.01,pet.n.01,animal.n.01,object.n.01,entity.n.01}');
SELECT expect(lexsem.shortest_path('puppy.n.01', 'cat.n.01'), '{puppy.n.01,dog.n.01,hunter.n.01,cat.n.01}');
SELECT expect_rows($$SELECT lexsem.lowest_common_hypernyms('puppy.n.01', 'cat.n.01')$$, 'hunter.n.01');
SELECT expect_rows($$SELECT lexsem.lowest_common_hypernyms('walk.v.01', 'see.v.01')$$, '');
SELECT expect(lexsem.min_depth('dog.n.01'), '4'), expect(lexsem.max_depth('stroll.v.01'), '2');
SELECT expect_rows($$SELECT * FROM lexsem.nearest('cat.n.01', 3)$$, 'hunter.n.01|1, animal.n.01|2, dog.n.01|2');
SELECT expect(string_agg(tree, E'\n'), 'animal.n.01
|-- goose.n.01
|-- hunter.n.01
|   |-- cat.n.01
|   `-- dog.n.01
`-- pet.n.01
    `-- dog.n.01 (again)') FROM lexsem.tree('animal.n.01');

BEGIN;
INSERT INTO lexsem.relations VALUES ('a"]\', 'hypernym', 'b');
SELECT expect(lexsem.graphviz(ARRAY['a"]\', 'nothing']::synset[]), 'digraph lexsem {
  rankdir=BT;
  "a\"]\\" [style=bold];
  "a\"]\\" -> "b";
}');

-- Types that the user adds.
INSERT INTO lexsem.relation_types VALUES ('chases', 'flees_from', NULL), ('breed_of', 'has_breed', 'hypernym');
INSERT INTO lexsem.relations VALUES ('dog.n.01', 'chases', 'cat.n.01'), ('dog.n.01', 'has_breed', 'pug'), ('walk.v.01', 'troponym', 'limp');
SELECT expect_rows($$SELECT lexsem.related('cat.n.01', 'flees_from')$$, 'dog.n.01');
SELECT expect('pug'::synset <@ 'pet.n.01', 'true'), expect('limp'::synset <-> 'travel.v.01', '2');
DELETE FROM lexsem.relation_types WHERE relation = 'hypernym';
ROLLBACK;

-- A chain is too deep for ancestor lists, and a ladder has too many paths.
BEGIN;
INSERT INTO lexsem.relations SELECT 'c' || i, 'hypernym', 'c' || i - 1 FROM generate_series(1, 10000) i;
SELECT expect('c10000'::synset <-> 'c3', '9997'), expect('c10000'::synset <@ 'c0', 'true'), expect(lexsem.max_depth('c10000'), '10000');
SELECT expect_near(lexsem.synset_similarity('c10000', 'c99', 'res'), ln(10001 / 9902.0));
INSERT INTO lexsem.relations SELECT 'l' || i || a, 'hypernym', 'l' || i - 1 || b
    FROM generate_series(1, 60) i, unnest('{a,b}'::text[]) a, unnest('{a,b}'::text[]) b;
SELECT expect('l60a'::synset <-> 'l60b', '2');
SELECT count(*) FROM lexsem.hypernym_paths('l60a');
ROLLBACK;
