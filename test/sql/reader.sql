\i test/setup.psql
BEGIN;
-- Each lemma has a synset of its own, and a synonym that no text uses.
INSERT INTO lexsem.lexicons (lexicon, language) VALUES ('reading', 'en');
SET LOCAL lexsem.lexicon = 'reading';
CREATE TEMP TABLE vocabulary AS
    SELECT lemma, 'reading' || n AS synset, 'twin' || translate(n::text, '0123456789', 'bcdfgjklmn') AS synonym
    FROM unnest(ARRAY['C++', 'US', 'watchdog', 'animal', 'cafe', 'site', 'hot dog', 'database', 'St. Louis', 'U.K.', '.NET',
                      'R&D', 'WiFi', '+', 'o''clock', 'data', 'base', 'watch', 'dog']) WITH ORDINALITY v (lemma, n);
INSERT INTO lexsem.synsets (synset, pos) SELECT synset, 'n' FROM vocabulary;
INSERT INTO lexsem.senses (lemma, synset, lexicon) SELECT unnest(ARRAY[lemma, synonym]), synset, 'reading' FROM vocabulary;
CREATE FUNCTION pg_temp.read(text) RETURNS text LANGUAGE sql AS $$
    SELECT string_agg(CASE WHEN stop THEN '(' || token || ')' WHEN lower(token) = lemma THEN token ELSE token || '=' || lemma END, ' ')
    FROM lexsem.tokens($1) $$;

-- Names keep their signs, whether the lexicon has them or not.
SELECT expect(pg_temp.read('C++, C# and F#; AT&T, R&D. a+b x&y 1+2 #tag'), 'C++ C# (and) F# AT&T R&D (a) + b x y 1 + 2 tag');
SELECT expect(lexsem.text_similarity('C++ developer', 'C# developer') < 0.7, 'true');
SELECT expect(pg_temp.read('.NET, so...net, the U.K. and U.K'), '.NET (so) net=.net (the) U.K. (and) U.K=u.k.');
-- An address is one token, without the sentence's punctuation.
SELECT expect(pg_temp.read('(see https://dog.example/a?b=c), www.dog.example. ann.b@dog.example, @dog! dog@home'),
    'see https://dog.example/a?b=c www.dog.example ann.b@dog.example @dog dog home');
-- A hyphen may split a word, but not one in the middle of a longer chain.
SELECT expect(pg_temp.read('watch-dogs, Wi-Fi, watch - dog, old-watch-dog'), 'watch-dogs=watchdog Wi-Fi=wifi watch dog old watch dog');
SELECT expect(pg_temp.read('dog''s dogs’ l''animal O''Dog o‘clock don''t cafés'),
    'dog''s=dog dogs=dog (l) animal O''Dog o‘clock=o''clock (don''t) cafés=cafe');
SELECT expect(pg_temp.read('the US said'), '(the) US said'), expect(pg_temp.read('CALL US TODAY'), 'CALL (US) TODAY');
SELECT expect_rows($$SELECT token, lemma FROM lexsem.disambiguate('Hot-dogs, a data base, data. Base, St Louis')$$,
    'Hot-dogs|hot dog, data base|database, data|data, Base|base, St Louis|st. louis');
SAVEPOINT stop_words;
INSERT INTO lexsem.senses (lemma, synset, lexicon) VALUES ('to-do', 'reading1', 'reading');
SELECT expect_rows($$SELECT start, token FROM lexsem.disambiguate('to do a to-do')$$, '9|to-do');
ROLLBACK TO stop_words;

-- Queries are read in the same way.
SELECT expect(lexsem.expand_query(q, 'english'), '''anim''') FROM unnest(ARRAY['“animal”', '„animal“', '«animal»']) q;
SELECT expect_rows($$SELECT typed, term FROM unnest(ARRAY['R&D', '+', 'l''animal', 'R&D site', 'R&D or site', '"hot dogs"']) typed,
    LATERAL (SELECT DISTINCT term FROM lexsem.expansions(typed, 'english') ORDER BY 1) e$$,
    'R&D|R&D, +|+, l''animal|animal, R&D site|R&D, R&D site|site, R&D or site|R&D, R&D or site|site, "hot dogs"|hot dogs');
-- A term that the configuration drops is expanded only if nothing else is asked for with it.
SELECT expect(lexsem.expand_query('+', 'english'), '''twincg'''), expect(lexsem.expand_query('+ zorp', 'english'), '''zorp'''),
    expect(lexsem.expand_query('+ or zorp', 'english'), '''twincg'' | ''zorp''');
-- One of a compound's words must not stand in for both.
SAVEPOINT synonyms;
INSERT INTO lexsem.senses (lemma, synset, lexicon) VALUES ('base', 'reading8', 'reading');
SELECT expect_rows($$SELECT to_tsvector('english', t) @@ lexsem.expand_query('data base', 'english')
    FROM unnest(ARRAY['base', 'data', 'base of data', 'database']) t$$, 'false, false, true, true');
ROLLBACK TO synonyms;

-- On random texts, every function finds the lemmas that the text was made from.
CREATE TEMP TABLE spellings (written, lemma, words) AS VALUES
    ('C++', 'c++', '{c++}'::text[]), ('the US and', 'us', '{us}'), ('watch-dog', 'watchdog', '{watchdog}'),
    ('Watchdogs', 'watchdog', '{watchdog}'), ('l''animal', 'animal', '{animal}'), ('animal’s', 'animal', '{animal}'),
    ('CAFÉ', 'cafe', '{cafe}'), ('sites', 'site', '{site}'), ('hot dogs', 'hot dog', '{hot,dog}'), ('hot-dog', 'hot dog', '{hot,dog}'),
    ('data base', 'database', '{data,base}'), ('St Louis', 'st. louis', '{st,louis}'), ('U.K.', 'u.k.', '{u.k.}'),
    ('.NET', '.net', '{.net}'), ('R&D', 'r&d', '{r&d}'), ('Wi-Fi', 'wifi', '{wifi}'), ('o‘clock', 'o''clock', '{o''clock}'),
    ('of us', NULL, '{}'), ('zorp', NULL, '{zorp}'), ('http://dog.example/site', NULL, '{http://dog.example/site}');
SELECT FROM setseed(0.15);
CREATE TEMP TABLE pieces AS
    SELECT id, place, (SELECT s FROM spellings s ORDER BY random() + id + place LIMIT 1) AS piece,
           (ARRAY[' ', ', ', '; ', E'\n', '  ', ' / '])[1 + floor(random() * 6)] AS gap
    FROM generate_series(1, 200) id, generate_series(1, 1 + id % 12) place;
CREATE TEMP TABLE texts AS SELECT id, string_agg((piece).written || gap, '' ORDER BY place) AS body FROM pieces GROUP BY id;
CREATE TEMP VIEW lemmas AS SELECT id, (piece).lemma FROM pieces WHERE (piece).lemma IS NOT NULL;
CREATE TEMP VIEW words AS SELECT id, unnest((piece).words) AS word FROM pieces;
CREATE TEMP VIEW known AS SELECT lower(lemma) AS lemma, synset, synonym FROM vocabulary;

SELECT expect_same('SELECT id, lemma FROM texts, lexsem.tokens(body) WHERE NOT stop', 'TABLE words');
SELECT expect_same('SELECT id, lemma FROM texts, lexsem.disambiguate(body)', 'TABLE lemmas');
SELECT expect_same('SELECT id, ordinal, start FROM texts, lexsem.disambiguate(body)',
    'SELECT id, ordinal, start FROM texts, lexsem.disambiguate(body) JOIN lexsem.tokens(body) USING (ordinal, start)');
SELECT expect_same('SELECT id, lemma FROM texts, lexsem.shared_concepts(body, body) JOIN known ON concept = synset',
    'SELECT DISTINCT * FROM lemmas');
SELECT expect_same($$SELECT id, lemma FROM texts, lexsem.expansions(body, 'simple') JOIN known ON expansion = synonym$$, 'TABLE lemmas');

SELECT FROM unnest('{phrases,lemmas}'::text[]) space, lexsem.create_space(space, min_count => 1, lemmatize => true, phrases => space = 'phrases');
SELECT FROM unnest('{phrases,lemmas}'::text[]) space, lexsem.add_corpus(space, 'SELECT body FROM texts');
SELECT expect_same($$SELECT word, count FROM lexsem.words JOIN known ON lemma = word WHERE space = 'phrases'$$,
    'SELECT lemma, count(*) FROM lemmas GROUP BY 1');
-- A space goes by its own list of stop words, which for English lacks the French article.
SELECT expect_same($$SELECT word, count FROM lexsem.words WHERE space = 'lemmas' AND word <> 'l'$$, 'SELECT word, count(*) FROM words GROUP BY 1');
SELECT FROM lexsem.build_ic('reading', 'SELECT body FROM texts', smoothing => 0);
SELECT expect_same($$SELECT lemma, count FROM lexsem.synset_counts c JOIN known ON c.synset::text = known.synset WHERE ic = 'reading'$$,
    'SELECT lemma, count(*)::float8 FROM lemmas GROUP BY 1');

-- A gloss is read as a context is, so a gloss that has every spelling shares every word.
INSERT INTO lexsem.synsets (synset, pos, definition) SELECT 'probe', 'n', string_agg(written, ', ') FROM spellings;
INSERT INTO lexsem.senses (lemma, synset, lexicon) VALUES ('probe', 'probe', 'reading');
SELECT expect_same($$SELECT id, unnest(shared) FROM texts, lexsem.lesk_scores('probe', body)$$, 'SELECT DISTINCT * FROM words');

-- A text of many passages loses and repeats nothing where they meet.
SELECT expect_same($$SELECT lemma FROM lexsem.tokens((SELECT repeat(string_agg(body, E'\n\n'), 10) FROM texts)) WHERE NOT stop$$,
    'SELECT word FROM words, generate_series(1, 10)');
ROLLBACK;
