\i test/setup.psql
BEGIN;
CREATE TEMP TABLE algorithms AS SELECT unnest('{naive_bayes,decision_list,decision_tree,logistic}'::text[]) AS name;

-- Each sense draws three of its own ten words, and three of twenty shared ones.
SELECT FROM setseed(0.5);
CREATE TEMP TABLE uses AS
    SELECT n, label, (SELECT string_agg(CASE WHEN i = 4 THEN 'Basses' WHEN i % 2 = 1 AND i < 7 THEN label || floor(random() * 10)
                                             ELSE 'w' || floor(random() * 20) END, ' ') FROM generate_series(1, 7) i) AS context
    FROM (SELECT n, (ARRAY['fish', 'tone', 'voice'])[1 + n % 3] FROM generate_series(1, 600) n) u (n, label);
SELECT expect(lexsem.train(name, $$SELECT 'bass', context, label FROM uses WHERE n <= 450$$, name), '450') FROM algorithms;
SELECT expect(avg((lexsem.classify(name, 'BASS', context) = label)::int) > 0.95, 'true') FROM algorithms, uses WHERE n > 450 GROUP BY name;
SELECT expect(bool_and(near(total, 1, 1e-6) AND first = lexsem.classify(name, 'bass', context)), 'true')
FROM algorithms, uses, LATERAL (SELECT sum(probability), (array_agg(label))[1] FROM lexsem.classify_scores(name, 'bass', context)) s (total, first);
SELECT expect(bool_and(feature LIKE '%=' || label || '%'), 'true') FROM algorithms, lexsem.rules(name, 'bass') WHERE ordinal <= 3;
SELECT expect(lexsem.classify('logistic', 'trout', 'fish1'), NULL), expect(lexsem.classify('logistic', 'bass', NULL), NULL);
SELECT expect(lexsem.classify('logistic', 'bass', repeat('w1 w2 ', 300000) || 'tone1 tone2 tone3 tone4 tone5 bass tone6'), 'tone');

-- Naive Bayes by hand.  The word is absent, so the features are a, b and c; 0.1 is added to each count.
SELECT FROM lexsem.train('hand', $$VALUES ('x', 'a b', 1), ('x', 'a', 1), ('x', 'b c', 2)$$, 'naive_bayes');
SELECT expect_near(probability, one / (one + two)) FROM lexsem.classify_scores('hand', 'x', 'a c z'),
    (VALUES (2.1 * (2.1 / 3.3) * (0.1 / 3.3), 1.1 * (0.1 / 2.3) * (1.1 / 2.3))) p (one, two) WHERE label = '1';
-- A list has a (2 to 0) and c (1 to 0), but not b (1 to 1).  A tree needs one question.
SELECT FROM lexsem.train('hand', $$VALUES ('x', 'a b', 1), ('x', 'a', 1), ('x', 'b c', 2)$$, 'decision_list');
SELECT expect_rows($$SELECT feature, label, round(exp(weight)::numeric, 2) FROM lexsem.rules('hand', 'x')$$, 'any=a|1|21.00, any=c|2|11.00, default|1|1.91');
SELECT expect(lexsem.classify('hand', 'x', 'c a'), '1'), expect(lexsem.classify('hand', 'x', 'c b'), '2'), expect(lexsem.classify('hand', 'x', ''), '1');
SELECT FROM lexsem.train('hand', $$VALUES ('y', 'a b', 1), ('y', 'a', 1), ('y', 'b c', 2)$$, 'decision_tree');
SELECT expect_rows($$SELECT feature, label FROM lexsem.rules('hand', 'y')$$, 'any=a|1, default|2');
SELECT expect_rows($$SELECT word, algorithm FROM lexsem.model_words WHERE model = 'hand' ORDER BY 1$$, 'x|decision_list, y|decision_tree');

-- A word is found with its own punctuation, and failing that without it.
CREATE TEMP TABLE marked (word, context) AS VALUES ('R&D', 'r l R&D n'), ('St. Louis', 'l St. Louis n'), ('St. Paul', 'l St Paul n'),
    ('C++', 'in C or l C++ n'), ('.NET', 'a net l .NET n'), ('hot dog', 'l hot-dogs n'), ('%', '5 l % n');
SELECT FROM lexsem.train('marks', $$SELECT word, context, 1 FROM marked UNION ALL SELECT word, 'other', 2 FROM marked$$, 'naive_bayes');
SELECT expect_same($$SELECT word FROM marked, lexsem.rules('marks', word) WHERE feature = 'word-1,+1=l n'$$, 'SELECT word FROM marked');

-- One label is always the answer.
SELECT FROM algorithms, lexsem.train(name, $$VALUES ('x', 'a x', 'only')$$, name);
SELECT expect_rows($$SELECT DISTINCT label, probability FROM algorithms, lexsem.classify_scores(name, 'x', 'b')$$, 'only|1');

-- Only the position tells these apart, and only the tags those.
SELECT FROM lexsem.train('place', $$SELECT 'x', 'a x, b x', p, p AS position FROM unnest('{2,4}'::int[]) p$$);
SELECT expect(lexsem.classify('place', 'x', 'a x, b x', p), p::text) FROM unnest('{2,4}'::int[]) p;
SELECT FROM lexsem.train('union', $$SELECT 'x', 'a x, b x', 2, 2 AS position UNION ALL SELECT 'x', 'a x, b x', 4, 4$$);
SELECT expect(lexsem.classify('union', 'x', 'a x, b x', p), p::text) FROM unnest('{2,4}'::int[]) p;
SELECT FROM lexsem.train('tags', $$SELECT 'x', 'a x', t, ARRAY[t, 'N'] AS tags FROM unnest('{D,V}'::text[]) t$$);
SELECT expect(lexsem.classify('tags', 'x', 'c x', tags => ARRAY[t, 'N']), t) FROM unnest('{D,V}'::text[]) t;
-- A row without a label takes its document's.
SELECT expect(lexsem.train('texts', $$SELECT 'x', c, l, d AS document FROM (VALUES ('a', 1, 7), ('a', 1, 7), ('b', 2, 8), ('c', NULL, 8), ('d', NULL, 9)) v (c, l, d)$$), '4');
SELECT expect(lexsem.classify('texts', 'x', 'c'), '2');

SELECT FROM unnest('{one,two}'::text[]) m, lexsem.train(m, $$SELECT 'bass', context, label FROM uses$$, seed => 5);
SELECT expect(count(DISTINCT weights), '1') FROM lexsem.model_words WHERE model IN ('one', 'two');

SELECT expect(lexsem.bootstrap(name, 'bass', '{"fish": ["fish0"], "tone": ["Tone0"], "voice": ["voice0", "absent"]}',
    'SELECT context FROM uses', algorithm => name) > 500, 'true') FROM algorithms WHERE name <> 'decision_tree';
SELECT expect(avg((lexsem.classify('logistic', 'bass', context) = label)::int) > 0.95, 'true') FROM uses;
-- No word links "c" to a seed, but its document does.
SELECT FROM lexsem.bootstrap('texts', 'x', '{"1": ["a"], "2": ["b"]}',
    $$SELECT c, d AS document FROM (VALUES ('a', 7), ('a', 7), ('a', 7), ('b', 8), ('c', 8)) v (c, d)$$, algorithm => 'decision_tree');
SELECT expect(lexsem.classify('texts', 'x', 'c'), '2');

SELECT expect_rows(format($$SELECT count(*), count(DISTINCT id), bool_and(words[1] LIKE id || '%%') FROM (
    SELECT id, words FROM lexsem.induce_senses('bass', 'SELECT label, context FROM uses', %L) GROUP BY id, sense, words HAVING count(*) > 180) s$$, k), '3|3|true')
FROM unnest('{3,NULL}'::int[]) k;
SELECT expect_rows($$SELECT id, sense FROM lexsem.induce_senses('x', $q$VALUES (NULL), ('')$q$, 5)$$, '2|1');
SELECT expect_rows($$SELECT id FROM lexsem.induce_senses('x', $q$SELECT '' WHERE false$q$)$$, '');

-- Resnik's formulas, in plain SQL.
CREATE TEMP TABLE pairs AS SELECT * FROM (VALUES ('cook', 'food', 3), ('cook', 'ice cream', 2), ('walk', 'cat', 2), ('walk', 'puppy', 1),
    ('walk', 'pet', 2), ('see', 'dog', 1), ('see', 'saw', 1), ('see', 'money', 1)) v (predicate, argument, count);
SELECT expect(lexsem.train_preferences('objects', $$TABLE pairs UNION ALL VALUES ('cook', 'xyzzy', 1)$$), '8');
CREATE TEMP VIEW resnik AS
    WITH classes AS (SELECT DISTINCT argument, class FROM pairs, lexsem.synsets(argument, 'n') s,
                         LATERAL (SELECT s UNION SELECT lexsem.hypernyms(s, NULL)) h (class)),
    counts AS (SELECT predicate, class, sum(count::float8 / (SELECT count(*) FROM classes c WHERE c.argument = pairs.argument)) AS n
               FROM pairs JOIN classes USING (argument) GROUP BY 1, 2),
    shares AS (SELECT *, n / sum(n) OVER (PARTITION BY predicate) AS given, sum(n) OVER (PARTITION BY class) / sum(n) OVER () AS prior FROM counts)
    SELECT predicate, class, given * ln(given / prior) AS term, sum(given * ln(given / prior)) OVER (PARTITION BY predicate) AS strength FROM shares;
SELECT expect(bool_and(near(lexsem.selectional_strength('objects', predicate), strength)
                       AND near(lexsem.selectional_association('objects', predicate, class), term / strength)), 'true') FROM resnik;
SELECT expect(lexsem.prefer('objects', 'cook', 'dogs'), 'hot_dog.n.01'), expect(lexsem.prefer('objects', 'Walked', 'dogs'), 'dog.n.01');
SELECT expect(lexsem.selectional_association('objects', 'cook', 'axis.n.01'), '0'), expect(lexsem.selectional_strength('objects', 'fly'), NULL),
       expect(lexsem.prefer('objects', 'cook', 'xyzzy'), NULL);

\set ON_ERROR_ROLLBACK on
SELECT lexsem.train('m', $$VALUES ('x', 'a', 1)$$, 'svm');
SELECT lexsem.train('m', $$SELECT 'x', 'a', 1, 2 AS place$$);
SELECT lexsem.train('m', $$VALUES ('x', 'a', NULL)$$);
SELECT lexsem.train('m', $$SELECT 'x', 'a', n FROM generate_series(1, 2000) n$$);
SELECT lexsem.train('objects', $$VALUES ('x', 'a', 1)$$);
SELECT lexsem.classify('place', 'x', 'a x', 3);
SELECT lexsem.classify('place', 'x', 'a x', tags => '{N}');
SELECT lexsem.prefer('place', 'cook', 'dog');
SELECT lexsem.bootstrap('m', 'x', '["a"]', $$VALUES ('a')$$);
SELECT lexsem.bootstrap('m', 'x', '{"1": ["a"], "2": ["b"]}', $$VALUES ('a')$$);
SELECT lexsem.induce_senses('x', $$VALUES ('a')$$, 0);
SELECT lexsem.train_preferences('m', $$VALUES ('cook', 'xyzzy')$$);
UPDATE lexsem.model_words SET branches[1] = 1 WHERE (model, word) = ('hand', 'y');
SELECT lexsem.classify('hand', 'y', 'b');
SELECT FROM lexsem.models, lexsem.drop_model(model);
SELECT expect((SELECT count(*) FROM lexsem.model_words) + (SELECT count(*) FROM lexsem.preferences), '0');
SELECT lexsem.drop_model('hand');
ROLLBACK;
