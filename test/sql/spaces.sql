\i test/setup.psql
SELECT FROM setseed(0.125);
CREATE TEMP TABLE texts AS
    SELECT id, string_agg(CASE WHEN random() < 0.2 THEN 'the' ELSE 'w' || floor(random() ^ 3 * 150) END, ' ') AS body
    FROM generate_series(1, 300) id, generate_series(1, 1 + id % 23) GROUP BY id;

-- The counts and weights, made again in plain SQL.
CREATE TEMP VIEW tokens AS
    SELECT id, place, word COLLATE "C" FROM texts, string_to_table(body, ' ') WITH ORDINALITY t (word, place) WHERE word <> 'the';
CREATE TEMP VIEW neighbours AS
    SELECT a.word, b.word AS context, b.place - a.place AS step FROM tokens a JOIN tokens b ON a.id = b.id AND abs(a.place - b.place) BETWEEN 1 AND 3;
CREATE TEMP VIEW expected (space, word, context, count) AS
    SELECT 'flat', word, context, count(*) FROM neighbours GROUP BY 2, 3
    UNION ALL SELECT 'hal', word, CASE WHEN step < 0 THEN '-' ELSE '+' END || context, sum(4 - abs(step))::bigint FROM neighbours GROUP BY 2, 3
    UNION ALL SELECT 'lsa', word, id::text, count(*) FROM tokens GROUP BY 2, 3;
CREATE FUNCTION pg_temp.in_each(call text, query text) RETURNS text RETURN
    rows_of(format('SELECT lexsem.%s(s, %L) FROM unnest(''{flat,hal,lsa}''::text[]) s', call, query));
CREATE FUNCTION pg_temp.agrees() RETURNS text RETURN expect_same('TABLE lexsem.cooccurrences', 'TABLE expected')
    || expect_same('SELECT space, word, count, documents FROM lexsem.words',
                   'SELECT space, word, count(*), count(DISTINCT id) FROM tokens, lexsem.spaces GROUP BY 1, 2');
SELECT lexsem.create_space('flat', window_size => 3, min_count => 3), lexsem.create_space('hal', 'directional', 3, true),
       lexsem.create_space('lsa', 'document', weighting => 'tfidf', min_count => 1);

-- In parts, again, replaced and removed.
SELECT expect(pg_temp.in_each('add_corpus', 'SELECT id, body FROM texts WHERE id <= 100'), '100, 100, 100');
CREATE TEMP TABLE first_keys AS SELECT space, word, key FROM lexsem.words;
SELECT expect(count(pg_temp.in_each('add_corpus', 'SELECT id, body FROM texts WHERE id % 10 = ' || i)), '10') FROM generate_series(0, 9) i;
SELECT expect(pg_temp.agrees(), 'okok');
SELECT expect(count(DISTINCT segment) < 8, 'true') FROM lexsem.count_blocks WHERE space = 'flat';
UPDATE texts SET body = reverse(body) WHERE id % 7 = 0;
SELECT expect(pg_temp.in_each('add_corpus', $$SELECT 7, 'overwritten' UNION ALL SELECT id, body FROM texts WHERE id % 7 = 0$$), '42, 42, 42');
SELECT expect(pg_temp.in_each('remove_corpus', 'SELECT id, NULL FROM texts WHERE id > 280 UNION ALL SELECT 999, NULL'), '20, 20, 20');
SELECT expect(pg_temp.in_each('remove_corpus', 'SELECT body FROM texts WHERE id = 275'), '1, 1, 1');
DELETE FROM texts WHERE id > 280 OR id = 275;
SELECT expect(pg_temp.in_each('add_corpus', $$VALUES ('w1 w2 fresh'), (NULL), (''), ('?!')$$), '1, 1, 1');
SELECT expect(pg_temp.in_each('remove_corpus', $$VALUES ('w1 w2 fresh')$$), '1, 1, 1');
SELECT expect(pg_temp.agrees(), 'okok');
SELECT expect(bool_and(w.key = f.key), 'true') FROM lexsem.words w JOIN first_keys f USING (space, word);
SELECT lexsem.remove_corpus('flat', $$VALUES ('unheard')$$);
SELECT lexsem.remove_corpus('hal', $$VALUES ('w140 w140')$$);
SELECT lexsem.remove_corpus('lsa', $$VALUES ('w1 w2 w3 w4 w5')$$);

-- Spilling changes nothing.
BEGIN;
SET LOCAL maintenance_work_mem = '1MB';
INSERT INTO texts SELECT id, string_agg('w' || floor(random() * 9000), ' ') FROM generate_series(1001, 5000) id, generate_series(1, 15) GROUP BY id;
SELECT expect(pg_temp.in_each('add_corpus', 'SELECT id, body FROM texts'), '4279, 4279, 4279');
SELECT expect(pg_temp.agrees(), 'okok');
ROLLBACK;

-- Counts merge, here in two halves.
BEGIN;
CREATE TEMP TABLE shard AS TABLE lexsem.cooccurrences;
SELECT lexsem.drop_space(space), lexsem.create_space(space, context, 3, decay) FROM lexsem.spaces WHERE space = 'hal';
SELECT expect(lexsem.add_counts('hal', $$SELECT word, context, count / 2 FROM shard WHERE space = 'hal'
    UNION ALL SELECT upper(word), context, count - count / 2 FROM shard WHERE space = 'hal'
    UNION ALL SELECT word, NULL, count(*) FROM tokens GROUP BY word$$) > 0, 'true');
SELECT expect_same('TABLE lexsem.cooccurrences', 'TABLE expected');
SELECT expect_same($$SELECT word, count FROM lexsem.words WHERE space = 'hal'$$, 'SELECT word, count(*) FROM tokens GROUP BY 1');
SELECT lexsem.create_space('big'), lexsem.add_counts('big', $$VALUES ('a', 'b', 16777216.0), ('a', 'b', 1)$$);
SELECT lexsem.create_space('shifted', smoothing => 1), lexsem.add_counts('shifted', $$VALUES ('a', 'b', 1e6), ('c', 'd', 8e6)$$);
SELECT expect_near(weight, ln(9) - ln(3)) FROM lexsem.contexts('shifted', 'a');
SELECT expect(count, '16777217') FROM lexsem.cooccurrences WHERE space = 'big';
SELECT expect(lexsem.add_counts('lsa', $$VALUES ('w1', 'elsewhere', 2)$$), '1');
SELECT expect(count, '2') FROM lexsem.cooccurrences WHERE (space, word, context) = ('lsa', 'w1', 'elsewhere');
ROLLBACK;

-- Weights.
CREATE TEMP TABLE cells AS
    SELECT word, context, n, sum(n) OVER (PARTITION BY word) AS row_sum, sum(n) OVER (PARTITION BY context) AS column_sum,
           sum(n) OVER () AS total, count(*) OVER (PARTITION BY context) AS sharers
    FROM (SELECT word, context, count::float8 AS n FROM expected WHERE space = 'flat') e
    WHERE ARRAY[word, context] <@ ARRAY(SELECT word FROM tokens GROUP BY word HAVING count(*) >= 3);
SELECT expect(count(lexsem.add_corpus(w, 'SELECT body FROM texts')), '5')
FROM unnest('{count,pmi,ppmi,ttest,tfidf}'::text[]) w, lexsem.create_space(w, window_size => 3, weighting => w, min_count => 3);
SELECT expect(bool_and(near(coalesce((SELECT weight FROM lexsem.entries(lexsem.vector(w.space, c.word)) e WHERE e.key = k.key), 0), w.weight, 1e-6)), 'true')
FROM cells c, LATERAL (VALUES ('count', n), ('pmi', ln(n * total / row_sum / column_sum)),
    ('ppmi', greatest(0, ln(n / row_sum / (column_sum ^ 0.75 / (SELECT sum(s ^ 0.75) FROM (SELECT min(column_sum) AS s FROM cells GROUP BY context) t))))),
    ('ttest', (n / total - row_sum * column_sum / total ^ 2) / sqrt(row_sum * column_sum / total ^ 2)),
    ('tfidf', n * ln((SELECT count(*) FROM (SELECT FROM tokens GROUP BY word HAVING count(*) >= 3) t) / sharers::float8))) w (space, weight)
JOIN lexsem.words k USING (space) WHERE k.word = c.context GROUP BY w.space;
SELECT expect(bool_and(near(lexsem.pmi('ppmi', word, context), ln(n * total / row_sum / column_sum))), 'true') FROM cells;
SELECT expect_same($$SELECT a.word, b.word FROM lexsem.words a JOIN lexsem.words b USING (space)
    WHERE space = 'ppmi' AND lexsem.pmi(space, a.word, b.word) IS NOT NULL$$, 'SELECT word, context FROM cells');
SELECT expect_same($$SELECT weight FROM lexsem.contexts('count', 'W1', 4)$$, $$SELECT n FROM cells WHERE word = 'w1' ORDER BY n DESC LIMIT 4$$);
SELECT expect_near(lexsem.l2_norm(lexsem.vectorize('lsa', 'W3 the w3 unheard')), 2 * ln(279.0 / count(DISTINCT id))) FROM tokens WHERE word = 'w3';
SELECT expect(lexsem.vector('flat', 'the'), NULL), expect(lexsem.pmi('flat', 'w1', 'unheard'), NULL);

-- Neighbours are those of a scan, bit for bit.
CREATE TEMP TABLE vectors AS SELECT space, word, lexsem.vector(space, word) AS v FROM lexsem.words;
SELECT expect_same('SELECT space, v.word, m.* FROM vectors v, lexsem.most_similar(space, word, 5) m',
    'SELECT space, a.word, m.* FROM vectors a, LATERAL (SELECT b.word, lexsem.cosine(a.v, b.v) FROM vectors b
     WHERE b.space = a.space AND b.word <> a.word AND lexsem.cosine(a.v, b.v) <> 0 ORDER BY 2 DESC, 1 LIMIT 5) m');
SELECT expect_rows($$SELECT * FROM lexsem.most_similar('flat', lexsem.vector('flat', 'w1'), 1)$$, 'w1|1');
CREATE TEMP TABLE nearest AS SELECT space, v.word AS query, m.* FROM vectors v, lexsem.most_similar(space, word, 5) m;
SET lexsem.max_kernel = portable;
SELECT expect_same('SELECT space, v.word, m.* FROM vectors v, lexsem.most_similar(space, word, 5) m', 'TABLE nearest');
RESET lexsem.max_kernel;

-- At full rank and power 1, the SVD keeps all inner products.
CREATE FUNCTION pg_temp.dot(a real[], b real[]) RETURNS float8 RETURN (SELECT sum(x::float8 * y) FROM unnest(a, b) u (x, y));
SELECT lexsem.embedding('flat', 'w1');
SELECT expect(lexsem.reduce(s, 200, power => 1) > 50, 'true') FROM unnest('{flat,count}'::text[]) s;
SELECT expect(bool_and(abs(pg_temp.dot(lexsem.embedding(space, a.word), lexsem.embedding(space, b.word)) - lexsem.dot(a.v, b.v))
                       < 1e-3 * lexsem.l2_norm(a.v) * lexsem.l2_norm(b.v)), 'true')
FROM vectors a JOIN vectors b USING (space) WHERE space IN ('flat', 'count') AND a.word < 'w2' GROUP BY space;
SELECT expect(lexsem.reduce('flat', 1000, 'random') > 50, 'true');
SELECT expect(avg(abs(pg_temp.dot(lexsem.embedding(space, word), lexsem.embedding(space, word)) / lexsem.dot(v, v) - 1)) < 0.1, 'true')
FROM vectors WHERE space = 'flat';
CREATE FUNCTION pg_temp.reduced(method text, seed integer) RETURNS real[] LANGUAGE plpgsql AS $$
BEGIN PERFORM lexsem.reduce('flat', 20, method, seed); RETURN lexsem.embedding('flat', 'w1'); END $$;
SELECT expect(pg_temp.reduced(m, 1) = pg_temp.reduced(m, 1) AND pg_temp.reduced(m, 1) <> pg_temp.reduced(m, 2), 'true') FROM unnest('{random,svd}'::text[]) m;
CREATE TEMP VIEW dense_neighbours AS
    SELECT a.word, m.word AS other FROM lexsem.embeddings a, LATERAL (SELECT word FROM lexsem.embeddings b WHERE b.space = a.space AND b.word <> a.word
        ORDER BY pg_temp.dot(a.vector, b.vector) / sqrt(pg_temp.dot(b.vector, b.vector)) DESC LIMIT 3) m WHERE space = 'flat';
SELECT expect_same($$SELECT v.word, m.word FROM vectors v, lexsem.most_similar(space, word, 3) m WHERE space = 'flat'$$, 'TABLE dense_neighbours');
SET lexsem.max_kernel = portable;
SELECT expect_same($$SELECT v.word, m.word FROM vectors v, lexsem.most_similar(space, word, 3) m WHERE space = 'flat'$$, 'TABLE dense_neighbours');
SELECT expect(pg_temp.reduced('svd', 3) = (SELECT pg_temp.reduced('svd', 3) FROM set_config('lexsem.max_kernel', 'avx512', false)), 'true');

-- LDA finds three planted topics.
SELECT lexsem.create_space('news', 'document', min_count => 1);
SELECT expect(lexsem.add_corpus('news', $$SELECT string_agg(chr(120 + id % 3) || floor(random() * 8), ' ')
    FROM generate_series(1, 150) id, generate_series(1, 20) GROUP BY id$$), '150');
SELECT expect(lexsem.fit_topics('news', 3), '24');
SELECT expect_rows($$SELECT string_agg(DISTINCT left(word, 1), '') FROM lexsem.topics('news', 8) GROUP BY topic ORDER BY 1$$, 'x, y, z');
SELECT expect(t.topic, (SELECT topic FROM lexsem.topics('news', 1) WHERE word LIKE 'y%')::text), expect(round(probability::numeric, 2), '0.94')
FROM lexsem.topics_of('news', 'y1 y2 y3') t LIMIT 1;
SELECT lexsem.fit_topics('flat', 3);
SELECT lexsem.topics('lsa');

-- Counting shows its progress, and can be cancelled.
SELECT lexsem.create_space('watched');
SELECT expect(lexsem.add_corpus('watched', 'SELECT phase FROM lexsem.progress WHERE pid = pg_backend_pid()'), '1');
SET statement_timeout = '200ms';
SELECT lexsem.add_corpus('watched', $$SELECT 'w' || generate_series(1, 1e12)$$);
RESET statement_timeout;
SELECT expect_rows($$SELECT word FROM lexsem.words WHERE space = 'watched' ORDER BY word$$, 'counting, texts');

-- Lemmas and phrases.
SELECT lexsem.create_space('lemmas', min_count => 1, lemmatize => true, phrases => true);
SELECT expect(lexsem.add_corpus('lemmas', $$VALUES ('Geese looked up the hot dogs; hot, dogs')$$), '1');
SELECT expect_rows($$SELECT word FROM lexsem.words WHERE space = 'lemmas' ORDER BY word$$, 'dog, goose, hot, hot dog, look up');
SELECT expect(lexsem.vector('lemmas', 'geese') = lexsem.vector('lemmas', 'goose'), 'true');

SELECT lexsem.create_space('flat');
SELECT lexsem.create_space('x', context => 'sentence');
SELECT lexsem.create_space('x', window_size => 0);
SELECT lexsem.create_space('x', lemmatize => true, lexicon => 'klingon');
SELECT lexsem.vector('x', 'w1');
SELECT lexsem.add_corpus('flat', 'SELECT 1');
SELECT lexsem.add_corpus('flat', $$SELECT NULL, 'a b'$$);
SELECT lexsem.add_corpus('flat', 'DROP TABLE texts');
SELECT lexsem.add_corpus('flat', $$SELECT lexsem.drop_space('flat') || 'a b'$$);
SELECT lexsem.add_counts('flat', $$SELECT 'a', 'b'$$);
SELECT lexsem.add_counts('flat', $$SELECT 'a', 'b', 0.5$$);
SELECT lexsem.add_counts('flat', $$SELECT 'a', 'b', 9223372036854775807$$);
SELECT lexsem.reduce('flat', 5000);
SELECT expect(count(lexsem.drop_space(space)), '11') FROM lexsem.spaces;
SELECT expect(count(*), '0') FROM (SELECT FROM lexsem.vocabulary UNION ALL SELECT FROM lexsem.count_blocks UNION ALL SELECT FROM lexsem.embeddings) t;
