\i test/setup.psql
SET default_text_search_config = english;
SET client_min_messages = warning;
CREATE FUNCTION pg_temp.added(query text, relations text[] DEFAULT NULL, depth integer DEFAULT NULL, senses text DEFAULT 'likely') RETURNS text
    RETURN (SELECT coalesce(string_agg(expansion, ', ' ORDER BY expansion), '') FROM lexsem.expansions(query, NULL, relations, depth, senses));

-- Synonyms, irregular forms and phrases, within the visitor's own operators.
SELECT expect(lexsem.expand_query(q), e::tsquery::text) FROM (VALUES
    ('beasts', 'beast | anim'), ('geese', 'gees | goos'), ('goose', 'goos | gees'),
    ('went', 'went | go | travel'), ('travel', 'travel | go | went'),
    ('Beast, company!', '(beast | anim) & (compani | firm)'), ('beast or cat money', 'beast | anim | cat & money'),
    ('cat -beast', 'cat & !beast'), ('"beast"', 'beast'), ('"tame beast" xyzzy', 'tame <-> beast & xyzzi'),
    ('looked up geese', '(look | consult) & (gees | goos)'), ('"look up"', 'look | consult'),
    ('hot or dog', 'hot | dog'), ('the was', ''), ('', '')) t (q, e);
SELECT expect(lexsem.expand_query('geese', 'simple'), $$'geese' | 'goose'$$), expect(lexsem.expand_query('cats', 'simple'::regconfig), $$'cats' | 'cat'$$);
SELECT expect(lexsem.expand_query(NULL), NULL), expect(count(*), '0') FROM lexsem.expansions(NULL);
-- "look up" would shrink to "look", and "domestic dog" matches nothing that "dog" does not.
SELECT expect(pg_temp.added('consult'), ''), expect(pg_temp.added('dog'), '');
SELECT expect(lexsem.expand_query('consult', 'simple'), $$'consult' | 'look' <-> 'up'$$);

-- A result is remembered from row to row, but only while nothing that it depends on changes.
SELECT expect_rows($$SELECT lexsem.expand_query(q, c, max_terms => m) FROM (VALUES ('geese', 'english', 1), ('geese', 'english', 1), ('geese', 'english', 1),
    ('geese', 'simple', 1), ('geese', 'simple', 1), ('geese', 'simple', 0), ('geese', 'simple', 0), (NULL, 'simple', 0), ('cat', 'simple', 0)) v (q, c, m)$$,
    $$'gees' | 'goos', 'gees' | 'goos', 'gees' | 'goos', 'geese' | 'goose', 'geese' | 'goose', 'geese', 'geese', -, 'cat'$$);
BEGIN;
CREATE FUNCTION pg_temp.sizes() RETURNS SETOF integer LANGUAGE plpgsql AS $$
BEGIN
    FOR i IN 1 .. 4 LOOP
        IF i = 4 THEN
            INSERT INTO lexsem.senses (lemma, synset) VALUES ('moggy', 'cat.n.01');
        END IF;
        RETURN NEXT numnode(lexsem.expand_query('moggy')) + sign(lexsem.nnz(lexsem.concepts('moggy')) - 1);
    END LOOP;
END $$;
SELECT expect_rows('SELECT pg_temp.sizes()', '1, 1, 1, 4');
ROLLBACK;

-- Kinds at any depth; other relations for one step.
SELECT expect(pg_temp.added('pet', '{hyponym}'), 'dog, puppy'), expect(pg_temp.added('pet', '{hyponym}', 1), 'dog'),
       expect(pg_temp.added('pet', '{hyponym}', 0), ''), expect(pg_temp.added('planet', '{hyponym,hyponym,synonym}'), 'Earth'),
       expect(pg_temp.added('stroll', '{hypernym}'), 'walk'), expect(pg_temp.added('stroll', '{hypernym}', 2), 'go, travel, walk, went');
SELECT expect_rows($$SELECT term, expansion, relation, round(weight::numeric, 6) FROM lexsem.expansions('Geese, beasts')$$,
                   'Geese|goose|form|0.900000, beasts|animal|synonym|0.800000');

BEGIN;
INSERT INTO lexsem.senses (lemma, synset, rank) VALUES ('shore', 'bank.n.01', 1);
UPDATE lexsem.senses SET tag_count = 0 WHERE lemma = 'bank';
-- Every plausible sense stays, until another word decides.
SELECT expect(pg_temp.added('bank'), 'lender, shore'), expect(pg_temp.added('bank xyzzy'), 'lender, shore'),
       expect(pg_temp.added('bank loans cheque'), 'lender'), expect(pg_temp.added('bank "sloping land"'), 'shore'),
       expect(pg_temp.added('bank -river -land'), 'lender, shore'), expect(pg_temp.added('bank', senses => 'first'), 'shore'),
       expect(pg_temp.added('bank loans', senses => 'first'), 'lender'), expect(pg_temp.added('bank loans cheque', senses => 'all'), 'lender, shore');
-- A rare sense is left out, and so is a word that rarely has the sense.
UPDATE lexsem.senses SET tag_count = 100 WHERE lemma = 'bank' AND synset = 'bank.n.01';
SELECT expect(pg_temp.added('bank'), 'shore'), expect(pg_temp.added('bank loans cheque'), 'lender, shore'),
       expect(pg_temp.added('lender'), ''), expect(pg_temp.added('lender', senses => 'all'), 'bank');
-- A user's own sense is never rare, inserted or laid over.
INSERT INTO lexsem.senses (lemma, synset) VALUES ('bank', 'money.n.01');
INSERT INTO lexsem.lexicons (lexicon, extends) VALUES ('shop', 'default');
INSERT INTO lexsem.senses (lemma, synset, lexicon, rank) VALUES ('fur baby', 'pet.n.01', 'shop', 1);
SELECT expect(pg_temp.added('bank'), 'money, shore'), expect(pg_temp.added('money'), 'bank'), expect(pg_temp.added('pet'), ''),
       expect(lexsem.expand_query('fur babies', lexicon => 'shop'), $$'fur' & 'babi' | 'pet'$$),
       expect(lexsem.expand_query('pets', lexicon => 'shop'), $$'pet' | 'fur' <-> 'babi'$$);
ROLLBACK;

BEGIN;
-- A lemma is text, whatever it holds.  What the configuration makes broader is dropped.
INSERT INTO lexsem.senses (lemma, synset) SELECT unnest(ARRAY['it''s "x":* & !y', 'chief of state', 'vitamin A', 'the boss', 'C++', 'tip-top', 'T-shirt']), 'cat.n.01';
SELECT expect(pg_temp.added('cat'), 'T-shirt, chief of state, tip-top');
INSERT INTO lexsem.senses (lemma, synset) VALUES ('q'' | !z:* \ & w', 'money.n.01');
SELECT expect(lexsem.expand_query('money'), $$'money' | 'q' <-> 'z' <-> 'w'$$);
SELECT expect(to_tsvector(t) @@ lexsem.expand_query('cat'), e) FROM (VALUES ('a chief of state', 'true'), ('state chief', 'false'),
    ('tip top', 'true'), ('tip-top', 'true'), ('my T-shirts', 'true'), ('shirt', 'false')) v (t, e);
-- An irregular form counts inside a phrase, and without any sense.
INSERT INTO lexsem.senses (lemma, synset) VALUES ('snow goose', 'snowbird'), ('wavey', 'snowbird');
INSERT INTO lexsem.forms (form, lemma, pos) VALUES ('oxen', 'ox', 'n');
SELECT expect(pg_temp.added('wavey'), 'snow geese, snow goose'), expect(pg_temp.added('oxen'), 'ox'), expect(pg_temp.added('ox'), 'oxen');
-- A cycle ends, and the cap keeps the best.
INSERT INTO lexsem.relations SELECT 'k' || i, 'hypernym', 'k' || (i + 1) % 3000 FROM generate_series(0, 2999) i;
INSERT INTO lexsem.senses (lemma, synset) SELECT 'kind' || i, 'k' || i FROM generate_series(0, 2999) i;
SELECT expect(numnode(lexsem.expand_query('kind0', relations => '{hyponym}')), '401'),
       expect(numnode(lexsem.expand_query('kind0', relations => '{hyponym}', max_terms => 2147483647)), '5999');
SELECT expect_rows($$SELECT expansion FROM lexsem.expansions('kind9 beast', relations => '{hyponym}', depth => 1, max_terms => 1)$$, 'animal');
SELECT expect_rows($$SELECT expansion FROM lexsem.expansions('kind9', relations => '{hyponym}', max_terms => 3)$$, 'kind8, kind7, kind6');
SELECT expect(bool_and(to_tsvector('kind' || i) @@ q), 'true') FROM generate_series(0, 2999, 7) i, lexsem.expand_query('kind0', relations => '{hyponym}', max_terms => 3000) q;
ROLLBACK;

-- A space's near words: the two have the same contexts.  It needs no lexicon.
BEGIN;
SELECT expect(count(*), '1') FROM lexsem.create_space('near', min_count => 1, window_size => 1);
SELECT expect(count(*), '1') FROM lexsem.add_corpus('near', $$VALUES ('brew espresso'), ('brew ristretto'), ('tall tree')$$);
INSERT INTO lexsem.lexicons (lexicon) VALUES ('none');
SELECT expect_rows($$SELECT expansion, relation, round(weight::numeric, 6) FROM lexsem.expansions('Espresso', space => 'near', lexicon => 'none')$$, 'ristretto|space|0.500000');
SELECT lexsem.expand_query('espresso', lexicon => 'none');
ROLLBACK;

-- A dictionary that gives several lexemes for a word.
CREATE TEXT SEARCH DICTIONARY pg_temp.spell (TEMPLATE = ispell, DictFile = ispell_sample, AffFile = ispell_sample);
CREATE TEXT SEARCH CONFIGURATION pg_temp.spelled (COPY = english);
ALTER TEXT SEARCH CONFIGURATION pg_temp.spelled ALTER MAPPING FOR asciiword WITH pg_temp.spell, english_stem;
SELECT expect(lexsem.expand_query(q, 'pg_temp.spelled'), websearch_to_tsquery('pg_temp.spelled', q)::text)
FROM unnest(ARRAY['footballklubber', '"bookings of footballklubber" -skies']) q;

-- Random queries: unexpanded they are websearch_to_tsquery's, and expanded they match no less.
SELECT setseed(0.7);
CREATE FUNCTION pg_temp.random_text(parts text[], most integer) RETURNS text VOLATILE
    RETURN (SELECT string_agg(parts[1 + floor(random() * cardinality(parts))::integer], '') FROM generate_series(0, floor(random() * most)::integer));
CREATE TEMP TABLE queries AS SELECT pg_temp.random_text(ARRAY['dog ', 'hot ', 'beast', 'geese ', 'look ', 'up ', 'ice', 'cream ', 'the ', 'bank ', ' or ', 'OR',
    ' ', ' ', ' -', '-', '"', '"', '''', ':', '*', '&', '|', '!', '(', ')', '<', '>', '\', ',', '_', '1', 'é', E'\t'], 12) AS q FROM generate_series(1, 3000);
CREATE TEMP TABLE texts AS SELECT to_tsvector(pg_temp.random_text(ARRAY['dog ', 'hot ', 'beast ', 'animal ', 'goose ', 'geese ', 'look ', 'up ', 'ice ', 'ice-',
    'cream ', 'bank ', 'lender ', '1 '], 7)) AS v FROM generate_series(1, 150);
CREATE TEMP TABLE results AS SELECT q, websearch_to_tsquery(q) AS theirs, lexsem.expand_query(q, max_terms => 0) AS plain,
    lexsem.expand_query(q, relations => '{hyponym}') AS expanded FROM queries;
SELECT expect_rows($$SELECT q FROM results WHERE plain::text <> theirs::text AND theirs::text NOT LIKE '%!!%'$$, '');
SELECT expect_rows($$SELECT q FROM results, texts WHERE (v @@ plain) <> (v @@ theirs) OR (v @@ theirs AND NOT v @@ expanded)$$, '');
SELECT expect(count(*) FILTER (WHERE v @@ theirs) BETWEEN 10000 AND count(*) FILTER (WHERE v @@ expanded) - 1000, 'true') FROM results, texts;
SELECT expect_rows($$SELECT q FROM results WHERE expanded::text::tsquery::text <> expanded::text$$, '');
SELECT expect_rows($$SELECT q FROM results WHERE (numnode(expanded) > numnode(plain)) <> EXISTS (SELECT FROM lexsem.expansions(q, relations => '{hyponym}'))$$, '');
CREATE INDEX ON texts USING gin (v);
SET enable_seqscan = off;
SELECT expect_same('SELECT q, v FROM results JOIN texts ON v @@ expanded', 'SELECT q, v FROM results JOIN texts ON (v @@ expanded) IS TRUE');
RESET enable_seqscan;

-- Nothing that a visitor types is an error, not even what websearch_to_tsquery refuses.
SELECT expect(lexsem.expand_query(repeat('-', 1001) || 'cat'), $$!'cat'$$), expect(lexsem.expand_query(repeat('x', 5000) || ' cat'), $$'cat'$$);
SELECT expect(to_tsvector('animal') @@ lexsem.expand_query(repeat('beast or ', 100000)), 'true'),
       expect(to_tsvector('beast') @@ lexsem.expand_query(repeat('beast ', 300000)), 'true'),
       expect(numnode(lexsem.expand_query('"' || repeat('cat ', 400000))) > 16000, 'true');
SELECT expect(lexsem.expand_query(U&'beast\3000cat'), $$( 'beast' | 'anim' ) & 'cat'$$);

SELECT lexsem.expand_query('cat', 'klingon');
SELECT lexsem.expand_query('cat', 0::regconfig);
SELECT lexsem.expand_query('cat', relations => '{cousin}');
SELECT lexsem.expand_query('cat', depth => -1);
SELECT lexsem.expand_query('cat', senses => 'some');
SELECT lexsem.expand_query('cat', lexicon => 'elvish');
SELECT lexsem.expand_query('', space => 'outer');
SELECT lexsem.expand_query('cat', max_terms => -1);
