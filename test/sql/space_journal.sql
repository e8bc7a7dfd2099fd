\i test/setup.psql
-- After any sequence of changes, a space answers as one that counted the same texts at once.
-- spaces.sql compares such a space with formulas.
SELECT FROM setseed(0.625);
CREATE TEMP TABLE texts (id integer PRIMARY KEY, body text, has_id boolean);
CREATE TEMP TABLE kinds (space, context, decay, weighting, merged) AS VALUES
    ('flat', 'window', false, 'sppmi', NULL), ('idf', 'window', true, 'tfidf', NULL),
    ('hal', 'directional', true, 'ttest', NULL), ('lsa', 'document', false, 'tfidf', NULL),
    ('lsa_ppmi', 'document', false, 'ppmi', NULL),
    ('merged', 'directional', false, 'tfidf', $$SELECT 'w' || i, '+w' || i * 7 % 60, 1 + i % 3 FROM generate_series(1, 50) i$$);

-- Most words are near min_count.  The first two share a key.
CREATE FUNCTION pg_temp.random_text() RETURNS text VOLATILE RETURN (
    SELECT string_agg(CASE WHEN random() < 0.02 THEN 'jcgna' WHEN random() < 0.02 THEN 'pyaab' WHEN random() < 0.1 THEN 'the'
                           ELSE 'w' || floor(random() ^ 2 * 90) END, ' ')
    FROM generate_series(0, floor(random() * 9)::integer));

-- Passes some texts to a function.  A document space gets ids for all, so that its contexts have names.
CREATE FUNCTION pg_temp.pass(call text, suffix text, condition text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    k record;
BEGIN
    FOR k IN TABLE kinds LOOP
        EXECUTE format('SELECT lexsem.%1$s($1, $2), lexsem.%1$s($1, $3)', call) USING k.space || suffix,
            format('SELECT texts.id, body FROM texts LEFT JOIN lexsem.documents d ON (d.space, d.id) = (%L, texts.id::text)'
                   ' WHERE (has_id OR %L) AND %s ORDER BY d.key, 1', k.space, k.context = 'document', condition),
            format('SELECT body FROM texts WHERE NOT (has_id OR %L) AND %s', k.context = 'document', condition);
    END LOOP;
END $$;

CREATE FUNCTION pg_temp.make(suffix text, min_count integer) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM lexsem.create_space(space || suffix, context, 3, decay, weighting, min_count) FROM kinds;
    PERFORM lexsem.add_counts(space || suffix, merged) FROM kinds WHERE merged IS NOT NULL;
    PERFORM pg_temp.pass('add_corpus', suffix, 'true');
END $$;

-- A document's key depends on the order of adding, so a document space's vectors are compared by name.
CREATE FUNCTION pg_temp.answers(s text) RETURNS SETOF text LANGUAGE sql AS $$
    WITH words AS MATERIALIZED (SELECT word, key, count, documents FROM lexsem.words WHERE space = s),
         pairs AS MATERIALIZED (SELECT word, context, count FROM lexsem.cooccurrences WHERE space = s)
    SELECT 'totals ' || (documents, total) FROM lexsem.spaces WHERE space = s
    UNION ALL SELECT 'words ' || words FROM words
    UNION ALL SELECT 'frequent ' || w FROM lexsem._frequent_words(s) w
    UNION ALL SELECT 'pmi ' || (pairs, lexsem.pmi(s, word, context)) FROM pairs
    UNION ALL SELECT 'pmi with w0 ' || (word, lexsem.pmi(s, word, '+w0'), lexsem.pmi(s, 'w0', '-' || word)) FROM words
    UNION ALL SELECT 'contexts ' || (word, c) FROM words, lexsem.contexts(s, word, 999) WITH ORDINALITY c
    UNION ALL SELECT 'vector ' || (word, lexsem.vector(s, word)) FROM words WHERE s NOT LIKE 'lsa%'
    UNION ALL SELECT 'vectorize ' || (id, lexsem.vectorize(s, body)) FROM texts WHERE id < 1000
    UNION ALL SELECT 'similar ' || (word, m) FROM words w, lexsem.most_similar(s, w.word, 3, false) m (other)
    UNION ALL SELECT 'embedding ' || (word, lexsem.embedding(s, word)) FROM words
              WHERE (SELECT reduction IS NOT NULL FROM lexsem.spaces WHERE space = s)
$$;

CREATE FUNCTION pg_temp.differences() RETURNS SETOF text LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_temp.make('_at_once', min_count) FROM lexsem.spaces WHERE space = 'flat';
    IF random() < 0.2 THEN
        PERFORM lexsem.reduce(space || suffix, 4, 'random') FROM kinds, unnest('{"",_at_once}'::text[]) suffix;
    END IF;
    RETURN QUERY SELECT space || ': ' || d FROM kinds, expect_same(format('SELECT pg_temp.answers(%L)', space),
                                                                 format('SELECT pg_temp.answers(%L)', space || '_at_once')) d
                 WHERE d <> 'ok';
    RETURN QUERY SELECT 'left behind: ' || w FROM (
        SELECT space, word FROM lexsem.vocabulary UNION SELECT space, word FROM lexsem.embeddings
        UNION SELECT space, word FROM lexsem.space_journal WHERE word IS NOT NULL
        EXCEPT SELECT space, word FROM lexsem.words) w;
    PERFORM lexsem.drop_space(space || '_at_once') FROM kinds;
    UPDATE lexsem.spaces SET reduction = NULL;
END $$;

CREATE PROCEDURE pg_temp.take_steps(steps integer) LANGUAGE plpgsql AS $$
DECLARE
    choice float8;
    chosen integer;
    difference text;
BEGIN
    FOR step IN 1 .. steps LOOP
        choice := random();
        chosen := floor(random() * 60);
        IF choice < 0.03 THEN
            -- This text is too long for the journal, and so is its removal.
            PERFORM pg_temp.pass('remove_corpus', '', 'texts.id = 1000');
            DELETE FROM texts WHERE id = 1000;
            IF NOT FOUND THEN
                INSERT INTO texts VALUES (1000, pg_temp.random_text() || repeat(' the', 60000), random() < 0.5);
                PERFORM pg_temp.pass('add_corpus', '', 'texts.id = 1000');
            END IF;
        ELSIF choice < 0.06 THEN
            UPDATE lexsem.spaces SET min_count = 1 + chosen % 4;
        ELSIF choice < 0.4 THEN
            PERFORM pg_temp.pass('remove_corpus', '', format('texts.id IN (%s, %s)', chosen, chosen * 2));
            DELETE FROM texts WHERE id IN (chosen, chosen * 2);
        ELSIF NOT EXISTS (SELECT FROM texts WHERE id = chosen AND NOT has_id) THEN
            INSERT INTO texts VALUES (chosen, pg_temp.random_text(), random() < 0.7) ON CONFLICT (id) DO UPDATE SET body = excluded.body;
            PERFORM pg_temp.pass('add_corpus', '', 'texts.id = ' || chosen);
        END IF;
        COMMIT;
        CONTINUE WHEN step % 5 <> 0;
        FOR difference IN SELECT pg_temp.differences() LOOP
            RAISE 'after step %, %', step, difference;
        END LOOP;
    END LOOP;
END $$;

INSERT INTO texts SELECT id, pg_temp.random_text(), id % 3 > 0 FROM generate_series(1, 40) id;
SELECT FROM pg_temp.make('', 3);
CALL pg_temp.take_steps(150);
SELECT expect(count(lexsem.drop_space(space)), '6') FROM kinds;
SELECT expect(count(*), '0') FROM lexsem.space_journal;

-- A small change writes to neither of the large tables, unless it takes a word out of them.
SELECT FROM lexsem.create_space('s', min_count => 1);
SELECT FROM lexsem.add_corpus('s', $$VALUES ('red fox'), ('red fox'), ('red hen')$$);
CREATE TEMP VIEW large_rows (place) AS SELECT ctid::text FROM lexsem.vocabulary UNION ALL SELECT ctid::text FROM lexsem.count_blocks;
CREATE TEMP TABLE rows_before AS TABLE large_rows;
SELECT FROM lexsem.add_corpus('s', $$VALUES ('red owl'), ('grey owl')$$);
SELECT FROM lexsem.remove_corpus('s', $$VALUES ('red fox'), ('grey owl')$$);
SELECT expect_same('TABLE large_rows', 'TABLE rows_before');
SELECT expect_rows($$SELECT word, count, documents FROM lexsem.words ORDER BY 1$$, 'fox|1|1, hen|1|1, owl|1|1, red|3|3');

-- From a row trigger, the space's row is updated a few times, and is right after the commit.
-- These texts fill the journal, which is then folded.
CREATE TEMP TABLE posts (id integer, body text);
CREATE FUNCTION pg_temp.count_post() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM lexsem.add_corpus('s', format('VALUES (%s, %L)', NEW.id, NEW.body));
    RETURN NULL;
END $$;
CREATE TRIGGER count_post AFTER INSERT ON posts FOR EACH ROW EXECUTE FUNCTION pg_temp.count_post();
BEGIN;
SELECT pg_stat_get_xact_tuples_updated('lexsem.spaces'::regclass) AS updated \gset
INSERT INTO posts SELECT id, string_agg('w' || (id + i * i) % 997, ' ') FROM generate_series(1, 600) id, generate_series(1, 60) i GROUP BY id;
SELECT expect_near(lexsem.l2_norm(lexsem.vectorize('s', 'red')), ln(603 / 3.0));
SELECT expect(pg_stat_get_xact_tuples_updated('lexsem.spaces'::regclass) - :updated < 110, 'true');
COMMIT;
SELECT expect(count(*) BETWEEN 1 AND 599, 'true') FROM lexsem.space_journal WHERE kind = 'change';
SELECT expect(documents, '603'), expect(total, (SELECT sum(count)::text FROM lexsem.cooccurrences)) FROM lexsem.spaces;
SELECT expect_same($$SELECT word, count FROM lexsem.words WHERE word LIKE 'w%'$$,
                   $$SELECT word COLLATE "C", count(*) FROM posts, string_to_table(body, ' ') word GROUP BY 1$$);

-- The query that gives the texts cannot change the space.
SELECT lexsem.add_corpus('s', $$SELECT lexsem.add_corpus('s', 'VALUES (''the'')') || ' red'$$);
SELECT lexsem.drop_space('s');
