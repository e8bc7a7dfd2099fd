\i test/setup.psql
SELECT FROM setseed(0.375);

-- Short and long, of either sign, of any scale; some empty, some NULL, and many alike.
CREATE FUNCTION random_vector() RETURNS lexvec LANGUAGE sql VOLATILE AS $$
    SELECT CASE WHEN kind < 0.02 THEN NULL WHEN kind < 0.04 THEN '{}' WHEN kind < 0.1 THEN '{1:1,2:1}' ELSE (
        SELECT lexsem.lexvec_agg(key, weight) FROM (
            SELECT 1 + floor(random() ^ 4 * CASE WHEN kind > 0.997 THEN 1e5 ELSE 2000 END)::integer,
                   (random() - CASE WHEN kind < 0.3 THEN 0.5 ELSE 0 END) * CASE WHEN kind < 0.12 THEN 1e30 WHEN kind < 0.14 THEN 1e-30 ELSE 1 END
            FROM generate_series(1, CASE WHEN kind > 0.997 THEN 3000 ELSE 1 + floor(random() * 12)::integer END)) e (key, weight)) END
    FROM random() kind $$;
CREATE TABLE docs (id serial, v lexvec) WITH (autovacuum_enabled = off);
CREATE TABLE queries AS SELECT random_vector() AS q FROM generate_series(1, 16)
    UNION ALL VALUES (NULL), ('{}'::lexvec), ('{1:1,2:1}'), ('{1:-1}'), ('{999999:1}'), ('{1:1,1500:1e-9}');

-- Lists the queries for which the index and a scan differ.  Adding zero keeps a query off the index.
CREATE FUNCTION differences(source text) RETURNS text LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
DECLARE
    form text;
    found text := '';
BEGIN
    FOREACH form IN ARRAY ARRAY[
        'SELECT v <=> q FROM %s ORDER BY (v <=> q) %s LIMIT 10',
        'SELECT v <#> q FROM %s ORDER BY (v <#> q) %s LIMIT 10',
        'SELECT v <=> q FROM %s WHERE id %% 5 = 0 ORDER BY (v <=> q) %s LIMIT 60',
        'SELECT v <#> q FROM %s ORDER BY (v <#> q) %s',
        'SELECT id FROM %s WHERE lexsem.within(v, q, 0.4 %s) ORDER BY id',
        'SELECT id FROM %s WHERE lexsem.within(q, v, 1 %s) ORDER BY id',
        'SELECT v <=> q FROM %s WHERE lexsem.within(v, q, 0.6) ORDER BY (v <=> q) %s LIMIT 500'] LOOP
        DECLARE
            indexed text := format(form, source, '');
            scanned text := format(form, source, '+ 0 * id');
        BEGIN
            ASSERT plan_of(format('SELECT ARRAY(%s) FROM queries', indexed)) ~ '"(Order By|Index Cond)"', indexed;
            found := found || rows_of(format('SELECT %L, left(q::text, 30) FROM queries WHERE ARRAY(%s) <> ARRAY(%s)', indexed, indexed, scanned));
        END;
    END LOOP;
    RETURN found;
END $$;

CREATE INDEX docs_v ON docs USING lexvec (v);
SELECT expect(differences('docs'), '');
INSERT INTO docs (v) SELECT random_vector() FROM generate_series(1, 200);
SELECT expect(differences('docs'), '');

-- Little memory makes many segments, and many batches.
SET maintenance_work_mem = '1MB';
SET work_mem = '64kB';
INSERT INTO docs (v) SELECT random_vector() FROM generate_series(1, 12000);
INSERT INTO docs (v) SELECT lexsem.lexvec_agg(i, 1) FROM generate_series(1, 16001) i;
SELECT expect(differences('docs'), '');
UPDATE docs SET v = random_vector() WHERE id % 11 = 0;
DELETE FROM docs WHERE id % 13 = 0 OR id BETWEEN 3000 AND 7000;
VACUUM docs;
INSERT INTO docs (v) SELECT random_vector() FROM generate_series(1, 2000);
SELECT expect(differences('docs'), '');
REINDEX INDEX CONCURRENTLY docs_v;
SET lexsem.max_kernel = portable;
SELECT expect(differences('docs'), '');
RESET ALL;

-- A scan goes on rightly while its own transaction rewrites the index.
BEGIN;
SET LOCAL enable_seqscan = off;
CREATE TEMP TABLE wanted AS SELECT id FROM docs;
CREATE FUNCTION pg_temp.scan_and_write() RETURNS SETOF integer LANGUAGE plpgsql AS $$
DECLARE
    found integer;
BEGIN
    FOR found IN SELECT id FROM docs ORDER BY v <=> '{1:1,5:1}' LOOP
        INSERT INTO docs (v) SELECT random_vector() WHERE found % 2 = 0;
        RETURN NEXT found;
    END LOOP;
END $$;
SELECT expect_same('SELECT pg_temp.scan_and_write()', 'TABLE wanted');
ROLLBACK;

-- Space is reused.
CREATE TEMP TABLE size_before AS SELECT pg_relation_size('docs_v') AS bytes;
CREATE TEMP TABLE saved AS TABLE docs;
DELETE FROM docs;
VACUUM docs;
SELECT expect(count(*), '0') FROM (SELECT FROM docs ORDER BY v <=> '{1:1}' LIMIT 5) d;
INSERT INTO docs SELECT * FROM saved WHERE id % 3 = 0;
SELECT expect(pg_relation_size('docs_v') <= bytes + 32 * 8192, 'true') FROM size_before; -- the pending pages may be new

-- Partitioned, unlogged, partial and on an expression.
CREATE TABLE parts (id integer, v lexvec) PARTITION BY HASH (id);
CREATE TABLE part0 PARTITION OF parts FOR VALUES WITH (MODULUS 2, REMAINDER 0);
CREATE UNLOGGED TABLE part1 PARTITION OF parts FOR VALUES WITH (MODULUS 2, REMAINDER 1);
INSERT INTO parts SELECT * FROM docs WHERE id < 3000;
CREATE INDEX ON parts USING lexvec (v);
SELECT expect(differences('parts'), '');
CREATE INDEX CONCURRENTLY ON part0 USING lexvec (lexsem.top(v, 3)) WHERE id > 100;
SET enable_bitmapscan = off;
SELECT expect(differences('(SELECT id, lexsem.top(v, 3) AS v FROM part0 WHERE id > 100) p'), '');
RESET enable_bitmapscan;
CREATE INDEX ON docs USING lexvec (v) WITH (lists = 10);

-- A build shows its progress.
CREATE FUNCTION pg_temp.watch(id integer, v lexvec) RETURNS lexvec LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    ASSERT id <> 3 OR (SELECT tuples_done = 2 FROM pg_stat_progress_create_index WHERE pid = pg_backend_pid());
    RETURN v;
END $$;
CREATE TEMP TABLE watched AS SELECT id, '{1:1}'::lexvec AS v FROM generate_series(1, 3) id;
CREATE INDEX ON watched USING lexvec (pg_temp.watch(id, v));

-- Two distances, and a condition on another vector.
SET enable_seqscan = off;
SELECT expect(ARRAY(SELECT v <=> '{2:1}' FROM docs WHERE lexsem.within(v, '{1:1}', 0.9) ORDER BY v <=> '{3:1}', v <=> '{2:1}')
            = ARRAY(SELECT v <=> '{2:1}' FROM docs WHERE v <=> '{1:1}' <= 0.9 ORDER BY (v <=> '{3:1}') + 0, 1), 'true');
SELECT expect((SELECT count(*) FROM docs), (SELECT count(*) FROM saved WHERE id % 3 = 0)::text);
RESET enable_seqscan;

-- A NULL key leaves the order to the next one.  The index's own operator needs no filter beside it.
CREATE TABLE ties AS SELECT id, CASE WHEN id % 2 = 0 THEN '{1:1,2:1}' ELSE '{3:1}' END::lexvec AS v FROM generate_series(1, 40000) id;
CREATE INDEX ON ties USING lexvec (v);
ANALYZE ties;
SET enable_seqscan = off;
SELECT expect_rows($$SELECT v FROM ties ORDER BY v <=> (SELECT NULL::lexvec), v <=> '{3:1}' LIMIT 1$$, '{3:1}');
SELECT expect(count(*), '0') FROM ties
WHERE v OPERATOR(lexsem.<@) (SELECT ROW('{1:1}', 0.5)::lexsem._ball) AND v OPERATOR(lexsem.<@) (SELECT ROW('{3:1}', 0.5)::lexsem._ball);

-- A row that waited for its turn can be locked and updated.
WITH changed AS (UPDATE ties SET id = -id WHERE ctid = (SELECT ctid FROM ties ORDER BY v <=> '{1:1}' LIMIT 1 FOR UPDATE) RETURNING v)
SELECT expect(min(v::text), '{1:1,2:1}') FROM changed;

-- Rows that tie, with a shared key or without, stay within work_mem.
CREATE FUNCTION pg_temp.memory_to_fetch(query text, nrows integer) RETURNS numeric LANGUAGE plpgsql AS $$
DECLARE
    rows refcursor;
    before numeric;
BEGIN
    OPEN rows NO SCROLL FOR EXECUTE query;
    before := sum(total_bytes) FROM pg_backend_memory_contexts;
    MOVE FORWARD nrows FROM rows;
    RETURN sum(total_bytes) - before FROM pg_backend_memory_contexts;
END $$;
SET work_mem = '1MB';
SELECT expect(bool_and(pg_temp.memory_to_fetch('SELECT * FROM ties ORDER BY ' || keys, nrows) < 1024 * 1024), 'true')
FROM unnest(ARRAY[$$v <=> '{1:1}'$$, $$v <#> '{1:-1}'$$, $$v <=> '{9:1}', v <=> '{1:1}'$$]) keys, unnest('{1, 30000}'::integer[]) nrows;
RESET work_mem;

-- Near-ties that outgrow work_mem come in their exact order, also while more of them arrive.
CREATE TABLE near_ties AS SELECT id, lexsem.lexvec('{1,2,3}', ARRAY[1, 1 + random() * 2e-4, id % 3 * 0.01]) AS v FROM generate_series(1, 9000) id;
CREATE INDEX ON near_ties USING lexvec (v);
SET work_mem = '64kB';
SELECT expect(differences('near_ties'), '');
RESET work_mem;
DROP TABLE near_ties;

-- A long scan tries the filter early, but runs a volatile one only on the rows that it returns.
CREATE TEMP SEQUENCE calls;
SELECT expect(count(*), '3') FROM (SELECT FROM ties WHERE nextval('calls') > 0 ORDER BY v <=> '{1:1}' LIMIT 3) t;
SELECT expect(currval('calls'), '3');
CREATE FUNCTION pg_temp.counted(v lexvec) RETURNS lexvec LANGUAGE plpgsql IMMUTABLE AS $$ BEGIN PERFORM nextval('calls'); RETURN v; END $$;
CREATE TEMP TABLE filtered AS SELECT * FROM ties WHERE id <= 4000;
CREATE INDEX ON filtered USING lexvec (pg_temp.counted(v));
ALTER SEQUENCE calls RESTART;
SELECT expect(count(*), '0') FROM (SELECT FROM filtered WHERE id % 7 = 9 ORDER BY pg_temp.counted(v) <=> '{1:1}' LIMIT 3) t;
SELECT expect(nextval('calls') BETWEEN 2 AND 100, 'true');
RESET enable_seqscan;
DROP TABLE ties;

-- Long vectors: they span pending pages, and become segments with packed dictionaries.
TRUNCATE docs;
CREATE FUNCTION long_vector(length integer) RETURNS lexvec LANGUAGE sql VOLATILE AS $$
    SELECT lexsem.lexvec_agg(CASE WHEN random() < 0.9 THEN 1 + floor(random() ^ 4 * 2000) ELSE 1 + floor(random() * 2147483647) END::integer, random() - 0.2)
    FROM generate_series(1, length) $$;
INSERT INTO docs (v) SELECT long_vector(CASE WHEN id % 100 = 0 THEN 9000 ELSE 50 + id % 300 END) FROM generate_series(1, 3500) id;
INSERT INTO queries SELECT v FROM docs ORDER BY id LIMIT 2;
SELECT expect(differences('docs'), '');
DELETE FROM docs WHERE id % 3 > 0;
VACUUM docs;
SELECT expect(differences('docs'), '');

-- The planner takes the index for a few rows, and a sort for all.  More than one segment's rows here.
CREATE TABLE many AS SELECT id, lexsem.lexvec(ARRAY[1, 2 + id % 7, 10 + id % 5003], ARRAY[0.3, 1, 1 + random()]) AS v FROM generate_series(1, 140000) id;
CREATE INDEX ON many USING lexvec (v);
ANALYZE many, docs;
SELECT expect(plan_of($$SELECT id FROM many ORDER BY v <=> '{1:1}' LIMIT 10$$) LIKE '%"Order By"%', 'true');
SELECT expect(plan_of($$SELECT id FROM many ORDER BY v <=> '{1:1}'$$) LIKE '%"Sort"%', 'true');
SELECT expect(pg_indexes_size('many') < pg_table_size('many'), 'true');
SELECT expect(bool_and(ARRAY(SELECT v <=> q.v FROM many ORDER BY v <=> q.v LIMIT 40) = ARRAY(SELECT v <=> q.v FROM many ORDER BY (v <=> q.v) + 0 LIMIT 40)), 'true')
FROM (SELECT v FROM many WHERE id % 14000 = 1 UNION ALL SELECT v + '{1:-0.5,3:0.4}' FROM many WHERE id % 30000 = 2) q;
SELECT expect(bool_and(ARRAY(SELECT v <#> q.v FROM many ORDER BY v <#> q.v LIMIT 10) = ARRAY(SELECT v <#> q.v FROM many ORDER BY (v <#> q.v) + 0 LIMIT 10)), 'true'),
       expect(bool_and((SELECT count(*) FROM many WHERE lexsem.within(v, q.v, 0.45)) = (SELECT count(*) FROM many WHERE v <=> q.v <= 0.45)), 'true')
FROM many q WHERE id % 28000 = 3;

-- The planner does not take the index for a filter that it knows to pass almost nothing.
SELECT expect(plan_of($$SELECT id FROM many WHERE id < 0 ORDER BY v <=> '{1:1}' LIMIT 10$$) LIKE '%"Order By"%', 'false');

-- The inner side of a parallel join.
SET max_parallel_workers_per_gather = 2;
SET parallel_setup_cost = 0;
SET min_parallel_table_scan_size = 0;
CREATE TABLE probes AS SELECT v FROM many WHERE id <= 30;
ANALYZE probes;
SELECT expect(plan_of('SELECT count(*) FROM probes p JOIN many m ON lexsem.within(m.v, p.v, 0.01)') ~ 'Gather.*Index Cond', 'true');
SELECT expect_rows('SELECT count(*) FROM probes p JOIN many m ON lexsem.within(m.v, p.v, 0.01)',
                   rows_of('SELECT count(*) FROM probes p JOIN many m ON m.v <=> p.v <= 0.01'));
DROP TABLE docs, queries, parts, many, probes;
