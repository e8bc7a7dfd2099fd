\i test/setup.psql
SELECT expect('{3:1,1:2}'::lexvec, '{1:2,3:1}');
SELECT expect('{1:0,2:1}'::lexvec, '{2:1}');
SELECT expect(' { 7 : 2 , 1:0.5 } /9 '::lexvec, '{1:0.5,7:2}');
SELECT expect('{}'::lexvec, '{}');
SELECT '{1:1,1:2}'::text::lexvec;
SELECT '{0:1}'::text::lexvec;
SELECT '{1:NaN}'::text::lexvec;
SELECT '{1:1e39}'::text::lexvec;
SELECT '{2147483648:1}'::text::lexvec;
SELECT '{1:1,}'::text::lexvec;
SELECT '{1:1'::text::lexvec;
SELECT '{1:1}x'::text::lexvec;
SELECT '{5:1}/4'::text::lexvec;
SELECT expect(lexsem._lexvec_send('{2:1}'), '\x0100000001000000023f800000');

SELECT expect(lexsem.cosine(v, v), '1') FROM unnest('{"{1:3e38}","{1:1e-30}","{1:1,2:2,5:0.1}"}'::lexvec[]) v;
SELECT expect(lexsem.cosine('{}', '{1:1}'), '0'), expect('{}'::lexvec <=> '{}', '1');
SELECT expect_near(lexsem.cosine('{1:3,2:4}', '{1:1}'), 0.6), expect('{1:3,2:4}'::lexvec <#> '{2:2}', '-8');
SELECT expect(lexsem.within('{1:3,2:4}'::lexvec, '{1:1}', 0.5), 'true');
SELECT expect(lexsem.minkowski('{1:3e38}', '{2:1}', 50) < 3.1e38, 'true');
SELECT expect(lexsem.minkowski('{1:3}', '{2:4}', 'Infinity'), '4');
SELECT lexsem.minkowski('{}', '{}', 0.5);
SELECT expect(lexsem.jaccard('{}', '{}'), '0'), expect(lexsem.jensen_shannon('{}', '{1:1}'), NULL);
SELECT expect_near(lexsem.jensen_shannon('{1:5}', '{2:1}'), ln(2));
SELECT lexsem.dice('{1:-1}', '{1:1}');

SELECT expect('{1:1,2:2}'::lexvec - '{1:1,3:1}', '{2:2,3:-1}'), expect(2 * '{1:1.5}'::lexvec, '{1:3}');
SELECT '{1:3e38}'::lexvec * 2.0;
SELECT expect(lexsem.l2_normalize('{1:3,2:4}'), '{1:0.6,2:0.8}'), expect(lexsem.l2_normalize('{}'), '{}');
SELECT expect(lexsem.top('{1:1,2:-5,3:2,4:2}', 2), '{2:-5,3:2}');
-- For every k, among many ties; lower keys win them.
SELECT FROM setseed(0.125);
WITH tied AS (SELECT lexsem.lexvec_agg(key, floor(random() * 9) - 4) AS v FROM generate_series(1, 40) n, generate_series(1, n) key GROUP BY n)
SELECT expect(bool_and(lexsem.top(v, k) = (SELECT coalesce(lexsem.lexvec_agg(key, weight), '{}')
                                           FROM (SELECT * FROM lexsem.entries(v) ORDER BY abs(weight) DESC, key LIMIT k) e)), 'true')
FROM tied, generate_series(0, 41) k;
SELECT expect(lexsem.lexvec('{3,1,3,2,2}', '{1,2,4,1,-1}'), '{1:2,3:5}');
SELECT lexsem.lexvec('{1,2}', '{1}');
SELECT lexsem.lexvec('{1,NULL}', '{1,2}');
SELECT expect(lexsem.to_pgvector('{1:0.5,7:2}', 9), '{1:0.5,7:2}/9');
SELECT lexsem.to_pgvector('{7:2}', 6);
SELECT expect(sum(v), '{1:4,2:2}'), expect(avg(v), '{1:2,2:1}') FROM unnest('{"{1:1,2:2}",NULL,"{1:3}"}'::lexvec[]) v;
SELECT expect(sum(v), NULL) FROM unnest('{}'::lexvec[]) v;
SELECT expect_rows($$SELECT DISTINCT v FROM unnest('{"{1:1}","{2:1}","{1:-1}","{}","{1:1,3:0}"}'::lexvec[]) v ORDER BY v$$,
                   '{1:-1}, {}, {2:1}, {1:1}');

-- Properties, on random vectors of every size and density, against dense arithmetic in SQL.
SELECT FROM setseed(0.25);
CREATE TABLE cells AS
    SELECT DISTINCT ON (id, key) id, key, (random() * 10 - CASE WHEN id % 2 = 0 THEN 0 ELSE 5 END)::real::float8 AS x
    FROM (SELECT id, 1 + (random() * (ARRAY[40, 300, 3000, 2147483646])[1 + id / 2 % 4])::integer AS key
          FROM generate_series(1, 66) id,
               generate_series(1, (ARRAY[1, 3, 7, 8, 9, 16, 17, 33, 100, 600, 2500])[1 + id % 11])) k
    ORDER BY id, key;
CREATE TABLE vectors AS SELECT id, lexsem.lexvec_agg(key, x) AS v FROM cells GROUP BY id;
SELECT expect_same('SELECT id, key, weight FROM vectors, lexsem.entries(v)', 'TABLE cells');
SELECT expect(bool_and(v::text::lexvec = v), 'true') FROM vectors;
CREATE TEMP TABLE dense AS
    SELECT a, b, sum(x * y ORDER BY key) AS dot, sqrt(sum(x * x) * sum(y * y)) AS norms, sum(abs(x - y)) AS l1,
           sqrt(sum((x - y) ^ 2)) AS l2, cbrt(sum(abs(x - y) ^ 3)) AS l3, sum(least(x, y)) AS minima,
           sum(greatest(x, y)) AS maxima, lexsem.lexvec_agg(key, x + y) AS total
    FROM (SELECT a, b, key, coalesce(p.x, 0) AS x, coalesce(q.x, 0) AS y
          FROM (SELECT c.id AS a, o.id AS b, key, x FROM cells c, vectors o WHERE c.id <= o.id) p
          FULL JOIN (SELECT o.id AS a, c.id AS b, key, x FROM cells c, vectors o WHERE o.id <= c.id) q USING (a, b, key)) u
    GROUP BY a, b;
CREATE TEMP VIEW pairs AS SELECT d.*, p.v AS p, q.v AS q FROM dense d JOIN vectors p ON p.id = a JOIN vectors q ON q.id = b;
SELECT expect(count(*), '2211'), expect(bool_and(near(lexsem.cosine(p, q), dot / norms)), 'true'),
       expect(bool_and(near(p <+> q, l1) AND near(p <-> q, l2) AND near(lexsem.minkowski(p, q, 3), l3)), 'true'),
       expect(bool_and(p + q = total AND p <-> q = (q <-> p) AND p <=> q = (q <=> p)), 'true')
FROM pairs;
SELECT expect(bool_and(near(lexsem.jaccard(p, q), minima / maxima) AND near(lexsem.dice(p, q), 2 * minima / (minima + maxima))), 'true')
FROM pairs WHERE a % 2 = 0 AND b % 2 = 0;
SELECT expect(bool_and(near(lexsem.jensen_shannon(p, q), (
    SELECT sum(share * ln(2 * share / both_shares)) / 2
    FROM (SELECT share, sum(share) OVER (PARTITION BY key) AS both_shares
          FROM (SELECT key, x / sum(x) OVER (PARTITION BY id) AS share FROM cells WHERE id IN (a, b)) s) t))), 'true')
FROM pairs WHERE a % 6 = 0 AND b % 4 = 0 AND a < b;

-- Each kernel gives the bits of the ordered sum, whether one side repeats or not.
CREATE TEMP TABLE shuffled AS SELECT * FROM pairs ORDER BY random();
CREATE TEMP TABLE repeating AS SELECT * FROM pairs ORDER BY a, b;
CREATE TEMP VIEW wrong AS
    SELECT count(*) FROM (TABLE shuffled UNION ALL TABLE repeating) t WHERE lexsem.dot(p, q) <> dot OR lexsem.dot(q, p) <> dot;
CREATE TEMP VIEW measured AS
    SELECT source, ROW(a, b, p <-> q, q <-> p, p <+> q, q <+> p, p - q, CASE WHEN a % 2 + b % 2 = 0 THEN lexsem.jaccard(p, q) END)::text AS result
    FROM (SELECT 'shuffled', * FROM shuffled UNION ALL SELECT 'repeating', * FROM repeating) t (source);
SELECT expect_same($$SELECT result FROM measured WHERE source = 'shuffled'$$, $$SELECT result FROM measured WHERE source = 'repeating'$$);
SET lexsem.max_kernel = portable;
SELECT expect(count, '0') FROM wrong;
SET lexsem.max_kernel = avx2;
SELECT expect(count, '0') FROM wrong;
RESET lexsem.max_kernel;
SELECT expect(count, '0') FROM wrong;

-- PL/pgSQL calls one expression with changing values, here of the same size and norm.
DO $$
BEGIN
    FOR i IN 1..20 LOOP
        ASSERT lexsem.dot(format('{1:1,2:1,%s:1}', 3 + i / 5)::lexvec, '{3:1,4:2,5:3,6:4,7:5}') = 1 + i / 5;
    END LOOP;
END $$;

-- Aggregates in parallel.
SET max_parallel_workers_per_gather = 2;
SET parallel_setup_cost = 0;
SET parallel_tuple_cost = 0;
SET min_parallel_table_scan_size = 0;
SELECT expect(plan_of('SELECT sum(v) FROM vectors') LIKE '%"Partial"%', 'true');
SELECT expect((SELECT sum(v) FROM vectors) <-> (SELECT lexsem.lexvec_agg(key, x) FROM cells) < 1e-4, 'true');
SELECT expect(lexsem.nnz(lexsem.lexvec_agg(i, 1)), '16001') FROM generate_series(1, 16001) i;
DROP TABLE cells, vectors CASCADE;
