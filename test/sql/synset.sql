\i test/setup.psql
SELECT expect('Phones > Android'::synset, 'Phones > Android');
SELECT expect(length(repeat('é', 1000)::synset::text), '1000');
SELECT repeat('x', 2001)::synset;
SELECT expect(lexsem._synset_send('ab'), '\x016162');

-- Names compare bytewise.
CREATE TEMP TABLE names (name synset PRIMARY KEY);
INSERT INTO names VALUES ('b'), ('B'), ('a b'), ('ab'), ('é');
SELECT expect_rows('SELECT name FROM names ORDER BY name', 'B, a b, ab, b, é');
SELECT expect_rows('SELECT min(name), max(name) FROM names', 'B|é');
SELECT expect_rows($$SELECT name FROM names WHERE name LIKE 'a%' AND name NOT LIKE '% %'$$, 'ab');
CREATE INDEX ON names USING hash (name);
SELECT expect_rows($$SELECT name FROM names WHERE name = 'ab'::varchar$$, 'ab');

-- Drivers send text and varchar.
PREPARE distance(text, varchar) AS SELECT expect($1 <-> $2, '2');
EXECUTE distance('dog.n.01', 'cat.n.01');
SELECT expect('dog.n.01'::text <@ 'animal.n.01', 'true');
