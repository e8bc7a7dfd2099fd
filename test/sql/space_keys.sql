\i test/setup.psql
BEGIN;
-- The manual's rule: 64-bit FNV-1a, modulo 500 million, plus one.
CREATE FUNCTION pg_temp.key_of(word text) RETURNS integer LANGUAGE plpgsql AS $$
DECLARE
    hash numeric := 14695981039346656037;
BEGIN
    FOR i IN 0 .. octet_length(word) - 1 LOOP
        hash := (hash - hash % 256 + ((hash % 256)::integer # get_byte(convert_to(word, 'UTF8'), i))) * 1099511628211 % 18446744073709551616;
    END LOOP;
    RETURN hash % 500000000 + 1;
END $$;
SELECT expect(pg_temp.key_of('jcgna') = pg_temp.key_of('pyaab'), 'true');

-- The same texts in two orders, with two words that share a key.
SELECT FROM setseed(0.375);
CREATE TEMP TABLE texts AS
    SELECT id, string_agg(CASE WHEN random() < 0.1 THEN 'jcgna' WHEN random() < 0.1 THEN 'pyaab' ELSE 'é' || floor(random() ^ 3 * 200) END, ' ') AS body
    FROM generate_series(1, 200) id, generate_series(1, 8) GROUP BY id;
CREATE TEMP TABLE kinds AS SELECT unnest('{window,directional,document}'::text[]) AS kind;
SELECT FROM kinds, unnest('{asc,desc}'::text[]) way, lexsem.create_space(kind || way, kind, 2, weighting => 'count', min_count => 3);
SELECT FROM kinds, unnest('{asc,desc}'::text[]) way, lexsem.add_corpus(kind || way, 'SELECT id, body FROM texts ORDER BY id ' || way);
SELECT expect(bool_and(key = pg_temp.key_of(word)), 'true') FROM lexsem.words;
SELECT expect(bool_and(lexsem.vectorize(kind || 'asc', body) = lexsem.vectorize(kind || 'desc', body)), 'true') FROM kinds, texts;
SELECT expect(bool_and(lexsem.vector(kind || 'asc', word) = lexsem.vector(kind || 'desc', word)), 'true') FROM kinds, lexsem.words WHERE kind <> 'document';
SELECT expect_same($$SELECT lexsem.contexts('windowasc', 'é1', 1000)::text$$, $$SELECT lexsem.contexts('windowdesc', 'é1', 1000)::text$$);
SELECT FROM unnest('{windowasc,windowdesc}'::text[]) s, lexsem.reduce(s, 5, 'random');
SELECT expect_same($$SELECT word, vector FROM lexsem.embeddings WHERE space = 'windowasc'$$, $$SELECT word, vector FROM lexsem.embeddings WHERE space = 'windowdesc'$$);

-- Their counts stay apart, and a vector has the sum of their weights.
CREATE TEMP TABLE tokens AS SELECT id, place, word, count(*) OVER (PARTITION BY word) >= 3 AS is_kept FROM texts, string_to_table(body, ' ') WITH ORDINALITY t (word, place);
CREATE TEMP TABLE pairs AS
    SELECT a.word, b.word AS context, b.place > a.place AS is_after, a.is_kept AND b.is_kept AS is_kept, pg_temp.key_of(b.word) AS key
    FROM tokens a JOIN tokens b ON a.id = b.id AND abs(a.place - b.place) IN (1, 2);
SELECT expect_same($$SELECT word, context, count FROM lexsem.cooccurrences WHERE space = 'windowasc'$$, 'SELECT word, context, count(*) FROM pairs GROUP BY 1, 2');
SELECT expect_same($$SELECT space, word, e.key, weight FROM lexsem.words, lexsem.entries(lexsem.vector(space, word)) e WHERE space IN ('windowasc', 'directionalasc')$$,
    $$SELECT 'windowasc', word, key, count(*) FROM pairs WHERE is_kept GROUP BY 2, 3
      UNION ALL SELECT 'directionalasc', word, 2 * key - 1 + is_after::integer, count(*) FROM pairs WHERE is_kept GROUP BY 2, 3$$);
SELECT expect(key, '235760255'), expect_near(weight, (SELECT sum(ln(200.0 / n)) FROM (SELECT count(DISTINCT id) AS n FROM tokens WHERE word IN ('jcgna', 'pyaab') GROUP BY word) w)::float8)
FROM lexsem.entries(lexsem.vectorize('windowasc', 'jcgna pyaab'));

-- Neighbours are still those of a scan, also for a vector with keys that the space lacks.
CREATE TEMP TABLE vectors AS SELECT space, word, lexsem.vector(space, word) AS v FROM lexsem.words WHERE space LIKE '%asc' AND count >= 3;
SELECT expect_same('SELECT space, v.word, m.* FROM vectors v, lexsem.most_similar(space, word, 3, false) m',
    'SELECT space, a.word, m.* FROM vectors a, LATERAL (SELECT b.word, lexsem.cosine(a.v, b.v) FROM vectors b
     WHERE b.space = a.space AND b.word <> a.word AND lexsem.cosine(a.v, b.v) <> 0 ORDER BY 2 DESC, 1 LIMIT 3) m');
CREATE TEMP TABLE queries AS SELECT space, word, v + '{999:2,2147483647:1}' AS v FROM vectors;
SELECT expect_same('SELECT space, q.word, m.* FROM queries q, lexsem.most_similar(space, v, 3) m',
    'SELECT space, a.word, m.* FROM queries a, LATERAL (SELECT b.word, lexsem.cosine(a.v, b.v) FROM vectors b
     WHERE b.space = a.space AND lexsem.cosine(a.v, b.v) <> 0 ORDER BY 2 DESC, 1 LIMIT 3) m');

-- A word of release 0.1.0 keeps its key, even while all its texts are replaced.  A new one follows the rule.
SELECT FROM lexsem.create_space('old', min_count => 1);
SELECT FROM lexsem.add_corpus('old', $$VALUES (1, 'red fox')$$);
UPDATE lexsem.vocabulary SET key = number, number = NULL WHERE space = 'old';
SELECT FROM lexsem.add_corpus('old', $$VALUES (1, 'hen'), (2, 'fox red')$$);
SELECT expect_rows($$SELECT word, key FROM lexsem.words WHERE space = 'old' ORDER BY key$$, 'red|1, fox|2, hen|' || pg_temp.key_of('hen'));
SELECT expect(lexsem.vector('old', 'red') <=> '{2:1}', '0');
ROLLBACK;
