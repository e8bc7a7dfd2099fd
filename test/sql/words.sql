\i test/setup.psql
SELECT expect_rows($$SELECT lexsem.synsets('dog')$$, 'dog.n.01, hot_dog.n.01');
SELECT expect_rows($$SELECT lexsem.synsets('saw')$$, 'saw.n.01, saw.v.01, see.v.01');
SELECT expect_rows($$SELECT lexsem.synsets('saw', 'v', exact => true)$$, 'saw.v.01');
SELECT expect_rows($$SELECT lexsem.synsets('big', 'a')$$, 'big.a.01, huge.s.01');
SELECT expect_rows($$SELECT lexsem.synsets('big', 's')$$, 'huge.s.01');
SELECT expect_rows($$SELECT lexsem.synsets(w) FROM unnest(ARRAY['catss', '', NULL, repeat('a', 5000)]) w$$, '');
SELECT lexsem.synsets('dog', 'noun');
SELECT lexsem.synsets('dog', lexicon => 'klingon');

SELECT expect_rows($$SELECT lexsem.lemmatize(w) FROM unnest(ARRAY['Dogs', 'ice-cream', 'HOT_DOG', 'ｄｏｇｓ', 'geese', 'was', 'saw',
    'boxesful', 'attorneys  general', 'looked up', 'bigger', 'smallest', 'Xyzzy', 'us']) w$$,
    'dog, ice cream, hot dog, dog, goose, be, see, boxful, attorney general, look up, big, small, Xyzzy, us');
SELECT expect(lexsem.lemmatize('saw', 'n'), 'saw'), expect(lexsem.lemmatize(NULL), NULL);
SELECT expect_rows($$SELECT * FROM lexsem.base_forms('axes', 'n')$$, 'ax|n, axis|n');
SELECT expect_rows($$SELECT * FROM lexsem.base_forms('saw')$$, 'saw|n, saw|v, see|v');
SELECT expect_rows($$SELECT * FROM lexsem.tokens('Café—the dog’s 3.5 geese, don''t!')$$,
    '1|1|Café|café|false, 2|6|the|the|true, 3|10|dog’s|dog|false, 4|16|3.5|3.5|false, 5|20|geese|goose|false, 6|27|don''t|don''t|true');

-- The look-up steps.  The first that finds something ends the search.
BEGIN;
INSERT INTO lexsem.senses (lemma, synset) SELECT w, 'dog.n.01' FROM unnest(ARRAY['año', 'ano', 'canción', 'cafe', 'Sao Paulo', 'WiFi',
    'lawn mower', 'wildgoose', 'St. Louis', 'o''clock', '35', 'I.T.', 'कम', 'आँख', 'كِتَاب', 'ёж', 'ışık', 'œuf', 'かき', 'g.e.e.s.e', 't.h.e']) w;
INSERT INTO lexsem.senses (lemma, synset) VALUES ('anó', 'see.v.01'), ('hotdogs', 'see.v.01');
CREATE FUNCTION pg_temp.lemmas_of(VARIADIC words text[]) RETURNS SETOF text LANGUAGE sql AS $$
    SELECT (SELECT string_agg(DISTINCT lemma, '/' ORDER BY lemma) FROM lexsem.base_forms(w)) FROM unnest(words) w $$;
SELECT expect_rows($$SELECT pg_temp.lemmas_of('año', 'ano', 'años', 'áno', 'cancion', 'Cafés', 'São Paulo', 'géese')$$,
    'año, ano, año, ano/anó/año, canción, cafe, sao paulo, goose');
SELECT expect_rows($$SELECT pg_temp.lemmas_of('आंख', 'كتاب', 'еж', 'IŞIK', 'oeuf', 'काम', 'कुम', 'かぎ')$$, 'आँख, كِتَاب, ёж, ışık, œuf, -, -, -');
SELECT expect_rows($$SELECT pg_temp.lemmas_of('Wi-Fi', 'lawnmowers', 'wild geese', 'St Louis', 'SãoPaulo', '3.5', '3-5', '.35', '...')$$,
    'wifi, lawn mower, wildgoose, st. louis, sao paulo, -, -, -, -');
SELECT expect_rows($$SELECT pg_temp.lemmas_of('it', 'the', 'geese', 'I.T')$$, '-, -, goose, i.t.');
SELECT expect_rows($$SELECT DISTINCT pg_temp.lemmas_of('o‘clock', 'o’clock', 'oʼclock', 'o´clock', 'o`clock')$$, 'o''clock');
SELECT expect_rows($$SELECT pg_temp.lemmas_of('dog''s', 'dogs’', 'geese''s', 'hot-dogs''', 'café''s', 'it''s', 'dog''s''s')$$,
    'dog, dog, goose, hot dog, cafe, -, -');
-- A part of speech, or exact, narrows the result and never leads to a later step.
SELECT expect_rows($$SELECT lexsem.synsets('ano', 'v') UNION ALL SELECT lexsem.synsets('hot dogs', exact => true)
    UNION ALL SELECT lexsem.synsets('cafés', exact => true)$$, '');
SELECT expect_rows($$SELECT lexsem.synsets('café', exact => true)$$, 'dog.n.01');
ROLLBACK;

SELECT expect_rows($$SELECT lexsem.lemmas('dog.n.01')$$, 'dog, domestic dog');
SELECT expect_rows($$SELECT lexsem.lemmas('earth.n.01')$$, 'Earth, earth');
SELECT expect_rows($$SELECT lemma, adjposition FROM lexsem.senses WHERE synset = 'galore.s.01'$$, 'galore|ip');
SELECT expect(lexsem.definition('goose.n.01'), 'a bird with a long neck (as in "mother goose")');
SELECT expect_rows($$SELECT lexsem.examples('goose.n.01')$$, 'geese fly south; ducks follow');
SELECT expect_rows($$SELECT definition, examples[1] FROM lexsem.synsets WHERE synset = 'galore.s.01'$$, 'in great numbers|apples galore');
SELECT expect(lexsem.definition('unicorn.n.01'), NULL);
SELECT expect_rows($$SELECT lemma, frame FROM lexsem.frames WHERE synset = 'look_up.v.01' ORDER BY 1, 2$$,
    'consult|Somebody ----s somebody, consult|Somebody ----s something, look up|Somebody ----s something');

SELECT expect_rows($$SELECT lexsem.synonyms('dogs')$$, 'domestic dog, hot dog');
SELECT expect_rows($$SELECT lexsem.antonyms('big') UNION ALL SELECT lexsem.antonyms('small')$$, 'small, big');
SELECT expect_rows($$SELECT lexsem.antonyms('large')$$, '');
SELECT expect_rows($$SELECT lexsem.related_words('walked', 'derivation')$$, 'walker');
SELECT expect_rows($$SELECT lexsem.related_words('canine', 'pertainym')$$, 'dog');
SELECT expect_rows($$SELECT lexsem.related_words('dog', 'pertainym')$$, '');
SELECT expect_rows($$SELECT lexsem.resolve(n) FROM unnest(ARRAY['dog.n.01', 'Dog.N.2', 'bank.n.02', 'big.a.02', 'dog%1:05:00::', 'huge%3:00:00:big(a):00',
    '00000600-n', 'n600', '00003800-a', 'dog.n.09', '']) n$$,
    'dog.n.01, hot_dog.n.01, lender.n.01, huge.s.01, dog.n.01, huge.s.01, dog.n.01, dog.n.01, huge.s.01, -, -');
-- Other tools' names.
SELECT expect_rows($$SELECT DISTINCT lexsem.resolve(n) FROM unnest(ARRAY['dog.n.01 ', E'\tdog.n.1\n', 'dog#n#1', 'domestic_dog#n#1',
    'wn:00000600n', 'eng-30-00000600-n', ' ILI-30-00000600-n', 'dog.n.01.dog', 'dog.n.01.domestic_dog']) n$$, 'dog.n.01');
SELECT expect_rows($$SELECT DISTINCT lexsem.resolve(n) FROM unnest(ARRAY['dog#n#9', 'dog#n.1', 'dog#n', '#n#1', 'wn:', 'wn:dog.n.01',
    'eng-31-00000600-n', 'dog.n.01.cat', 'dog.n.01.', repeat('1.', 5000)]) n$$, '-');

-- Stop words can be edited.
BEGIN;
INSERT INTO lexsem.stopwords (word) VALUES ('Dog');
DELETE FROM lexsem.stopwords WHERE word = 'the';
SELECT expect_rows($$SELECT stop FROM lexsem.tokens('the dog of')$$, 'false, true, true');
ROLLBACK;
