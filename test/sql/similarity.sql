\i test/setup.psql
-- By hand.  hunter is 4 nodes deep, the deepest noun 5 steps, and the deepest verb 3 with the virtual root.
SELECT expect_near(lexsem.synset_similarity('dog.n.01', 'cat.n.01', 'path'), 1 / 3.0);
SELECT expect_near(lexsem.synset_similarity('dog.n.01', 'cat.n.01', 'lch'), -ln(3 / 10.0));
SELECT expect_near(lexsem.synset_similarity('dog.n.01', 'cat.n.01'), 8 / 10.0);
SELECT expect_near(lexsem.synset_similarity('walk.v.01', 'see.v.01', 'lch'), -ln(4 / 6.0));
SELECT expect_near(lexsem.synset_similarity('walk.v.01', 'see.v.01', 'wup'), 2 / 5.0);
SELECT expect(lexsem.synset_similarity('cat.n.01', 'see.v.01', m), NULL), expect(lexsem.synset_similarity('big.a.01', 'small.a.01', m), NULL)
FROM unnest('{path,lch,wup,res,lin,jcn}'::text[]) m;
SELECT expect(lexsem.synset_similarity('entity.n.01', 'entity.n.01', 'lin'), '1'), expect(lexsem.synset_similarity('dog.n.01', 'dog.n.01', 'jcn'), 'Infinity');
SELECT expect_near(lexsem.semantic_similarity('dogs', 'ice cream', 'path'), 1 / 3.0), expect(lexsem.semantic_similarity('dog', 'cat', pos => 'v'), NULL);
SELECT lexsem.synset_similarity('dog.n.01', 'cat.n.01', 'cosine');
SELECT lexsem.synset_similarity('dog.n.01', 'cat.n.01', 'res', 'brown');

-- "small furry animal" is shared; the "that" after it is a stop word.
SELECT expect(lexsem.gloss_overlap('dog.n.01', 'cat.n.01', '{}'), '9');
-- "tool" and "cutting wood", and with their one hypernym "thing held in the hand to do work".
SELECT expect(lexsem.gloss_overlap('saw.n.01', 'ax.n.01', '{}'), '5'), expect('saw.n.01'::synset <&> 'ax.n.01', '69');
SELECT lexsem.gloss_overlap('saw.n.01', 'ax.n.01', '{cousin}');

-- hso: across once; up; up and down; across twice; up, and across by a pertainym; no path.
SELECT expect_rows($$SELECT lexsem.synset_similarity(a, b, 'hso') FROM (VALUES ('big.a.01', 'small.a.01'), ('puppy.n.01', 'pet.n.01'),
    ('dog.n.01', 'cat.n.01'), ('huge.s.01', 'small.a.01'), ('puppy.n.01', 'canine.a.01'), ('dog.n.01', 'see.v.01')) p (a, b)$$, '16, 6, 5, 6, 5, 0');
SELECT expect(bool_and(lexsem.synset_similarity(a.synset, b.synset, m) = lexsem.synset_similarity(b.synset, a.synset, m)), 'true')
FROM lexsem.synsets a, lexsem.synsets b, unnest('{lesk,hso}'::text[]) m;

BEGIN;
SELECT expect_rows(format('SELECT * FROM lexsem.load_ic(%L)', :'data' || '/ic-tiny.dat'), 'tiny|11|1');
SELECT expect_near(lexsem.synset_similarity('dog.n.01', 'cat.n.01', 'res', 'tiny'), ln(100 / 20.0));
SELECT expect_near(lexsem.synset_similarity('dog.n.01', 'cat.n.01', 'lin', 'tiny'), 2 * ln(5) / (ln(12.5) + ln(20)));
SELECT expect(lexsem.synset_similarity('dog.n.01', 'puppy.n.01', 'lin', 'tiny'), NULL);
SELECT expect_near(lexsem.information_content('walk.v.01', 'tiny'), ln(40 / 15.0));

-- One puppy, at the bottom of a diamond, counts once at the top.  "dog" has two senses, and "hot dog" one.
SELECT expect(lexsem.build_ic('own', $$VALUES ('A puppy!'), (NULL), ('hot dogs, dog')$$, smoothing => 0), '9');
SELECT expect_rows($$SELECT count FROM lexsem.synset_counts WHERE ic = 'own' AND synset IN ('animal.n.01', 'entity.n.01', 'food.n.01') ORDER BY synset$$, '1.5, 3, 1.5');
SELECT lexsem.build_ic('own', $$VALUES ('cat')$$);
ROLLBACK;

-- Random graphs with diamonds, cycles and long lists of ancestors, against the formulas.
BEGIN;
SELECT lexsem.drop_lexicon('default');
SELECT FROM setseed(0.5);
INSERT INTO lexsem.synsets (synset, pos) SELECT pos || i, pos FROM generate_series(0, 119) i, unnest('{n,v}'::text[]) pos;
INSERT INTO lexsem.senses (lemma, synset, tag_count) SELECT 'w', synset, random() * 9 FROM lexsem.synsets;
INSERT INTO lexsem.relations
    SELECT 'n' || i, 'hypernym', 'n' || greatest(0, i - 1 - floor(random() * 5)) FROM generate_series(1, 119) i, generate_series(0, i % 3) j
    UNION SELECT 'v' || floor(random() * i), 'hyponym', 'v' || i FROM generate_series(5, 119) i, generate_series(0, (i % 7 = 0)::integer) j
    UNION VALUES ('n30', 'hypernym', 'n41'), ('n70', 'hypernym', 'n70'), ('v1', 'hypernym', 'v2'), ('v2', 'hypernym', 'v1');
CREATE TEMP TABLE tested AS SELECT a.synset::text COLLATE "C" AS a, b.synset::text COLLATE "C" AS b FROM lexsem.synsets a, lexsem.synsets b WHERE random() < 0.15;
\set longest 120
\i test/oracle.psql
\set ECHO all
SELECT expect(count(*) > 8000, 'true'), expect(max(cardinality(lexsem.ancestors(a))) > 64, 'true') FROM oracle;
SELECT expect_rows('TABLE mismatches LIMIT 3', '');
SET LOCAL lexsem.max_kernel = portable;
SELECT expect_rows('TABLE mismatches LIMIT 3', '');
SELECT expect_same('SELECT synset::text, unnest(lexsem.descendants(synset))::text FROM lexsem.synsets', 'SELECT above, node FROM real_up');
SELECT expect_same('SELECT a.synset, b.synset FROM lexsem.synsets a, lexsem.synsets b WHERE (a.synset <@ b.synset) IS TRUE', 'SELECT node::synset, above::synset FROM real_up');
SELECT expect_same('SELECT a, b FROM tested WHERE b = ANY (lexsem.neighborhood(a, 4)::text[])', 'SELECT a, b FROM oracle WHERE distance <= 4');
SELECT expect_same('SELECT a, b, cardinality(lexsem.shortest_path(a, b)) - 1 FROM tested', 'SELECT a, b, distance FROM oracle');
SELECT expect(count(*), '3') FROM lexsem.validate() WHERE problem = 'cycle';
ROLLBACK;

-- Of many names that are nearly alike, of every length, each is found and no other is.
BEGIN;
CREATE TEMP TABLE names AS SELECT i, repeat('x', i / 2 % 23) || i || repeat('x', i / 2 % 19) AS name FROM generate_series(1, 40000) i;
INSERT INTO lexsem.relations SELECT name, 'hypernym', 'group' || i % 97 FROM names WHERE i % 2 = 0;
SELECT expect(bool_and((name::synset <-> ('group' || i % 97)::synset) IS NOT DISTINCT FROM nullif(1 - i % 2, 0)), 'true') FROM names;
ROLLBACK;

-- Before a training, gloss_vector is the cosine of the IDF-weighted signatures.  "see" (take, eyes)
-- and "sleep" (rest, closed, eyes) share one word, which no other of the 41 synsets has.
-- Two more have "see", as the likeliest lemma of "saw".
BEGIN;
DELETE FROM lexsem.relations WHERE 'sleep.v.01' IN (source, target);
SELECT expect_near(lexsem.synset_similarity('see.v.01', 'sleep.v.01', 'gloss_vector'),
                   ln(21) ^ 2 / sqrt((ln(21) ^ 2 + ln(42) ^ 2 + ln(14) ^ 2) * (ln(21) ^ 2 + 3 * ln(42) ^ 2)));
CREATE TEMP VIEW related AS
    SELECT measure, a.synset AS a, b.synset AS b, lexsem.synset_similarity(a.synset, b.synset, measure) AS score
    FROM unnest('{gloss_vector,pagerank,best}'::text[]) measure, lexsem.synsets a, lexsem.synsets b;
CREATE TEMP VIEW sound AS
    SELECT bool_and(score BETWEEN 0 AND 1 AND (a <> b OR score = 1) AND score = lexsem.synset_similarity(b, a, measure))
           AND max(score) FILTER (WHERE (a, b) = ('saw.n.01', 'ax.n.01')) > max(score) FILTER (WHERE (a, b) = ('saw.n.01', 'cat.n.01')) AS holds
    FROM related GROUP BY measure;
SELECT expect(holds, 'true') FROM sound;
SELECT expect(lexsem.semantic_similarity('dog', 'bank', measure), max(score)::text) FROM related
WHERE a IN (SELECT lexsem.synsets('dog')) AND b IN (SELECT lexsem.synsets('bank')) GROUP BY measure;
SELECT FROM lexsem.train_lexicon();
SELECT expect(holds, 'true') FROM sound;
SELECT expect(lexsem.semantic_similarity('dogs', 'dog', 'best'), '1'),
       expect(lexsem.semantic_similarity('firm', 'company', 'best') > lexsem.semantic_similarity('firm', 'money', 'best'), 'true');
ROLLBACK;

-- Two synsets are compared in the lexicon that they belong to, whatever the setting is.
BEGIN;
INSERT INTO lexsem.lexicons (lexicon, extends) VALUES ('ships', 'default'), ('tides', NULL), ('other', NULL);
INSERT INTO lexsem.synsets (synset, lexicon, definition) VALUES
    ('ketch', 'ships', 'sailing boats with two masts'), ('yawl', 'ships', 'a sailing boat with a short mast'),
    ('ebb', 'tides', 'water that leaves a boat on the sand'), ('flood', 'tides', 'water that lifts a boat');
INSERT INTO lexsem.senses (lemma, synset, lexicon) VALUES ('ketch', 'ketch', 'ships'), ('yawl', 'yawl', 'ships'),
    ('boat', 'yawl', 'ships'), ('ebb', 'ebb', 'tides'), ('flood', 'flood', 'tides'), ('perro', 'dog.n.01', 'other');
INSERT INTO lexsem.glosses VALUES ('dog.n.01', 'other', 'un animal');
CREATE TEMP VIEW compared AS
    SELECT a, b, measure, lexsem.synset_similarity(a, b, measure) AS score, a <&> b AS overlap
    FROM (VALUES ('ketch', 'yawl'), ('ebb', 'flood'), ('ebb', 'yawl'), ('yawl', 'ebb'), ('dog.n.01', 'cat.n.01')) p (a, b),
         unnest('{lesk,gloss_vector,pagerank,best}'::text[]) measure;
CREATE TEMP TABLE by_default AS TABLE compared;
SELECT expect_rows($$SELECT * FROM by_default WHERE score > 0 IS NOT TRUE AND measure <> 'pagerank'$$, '');
-- "sailing boat" scores 4, since the lexicon knows that "boats" is a form of "boat".
SELECT expect('ketch'::synset <&> 'yawl', '4');
SET LOCAL lexsem.lexicon = other;
SELECT expect_same('TABLE compared', 'TABLE by_default');
SET LOCAL lexsem.lexicon = tides;
SELECT expect_same('TABLE compared', 'TABLE by_default');
ROLLBACK;
