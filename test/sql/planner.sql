\i test/setup.psql
BEGIN;
SELECT FROM setseed(0.75);
INSERT INTO lexsem.relations SELECT 'k' || i, 'hypernym', 'k' || (i - 1) / 4 FROM generate_series(1, 5460) i;
CREATE TABLE items AS SELECT ('k' || floor(random() ^ 0.9 * 5461))::synset AS kind, repeat('x', 50) AS filler FROM generate_series(1, 100000);
CREATE TABLE wanted AS SELECT ('k' || i)::synset AS top FROM generate_series(100, 109) i;
CREATE INDEX ON items (kind);
ANALYZE items, wanted;

-- The index is used, the rows are those of a scan, and the estimate is within a factor of 3.
CREATE FUNCTION examine(query text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    plan json := plan_of(query);
    estimate float8 := plan -> 0 -> 'Plan' ->> 'Plan Rows';
    indexed bigint;
    scanned bigint;
BEGIN
    EXECUTE format('SELECT count(*) FROM (%s) q', query) INTO indexed;
    SET LOCAL enable_indexscan = off;
    SET LOCAL enable_bitmapscan = off;
    EXECUTE format('SELECT count(*) FROM (%s) q', query) INTO scanned;
    RESET enable_indexscan;
    RESET enable_bitmapscan;
    RETURN concat_ws(' ', CASE WHEN plan::text LIKE '%Index Cond%' THEN 'index' ELSE 'scan' END,
                     CASE WHEN indexed <> scanned OR scanned = 0 THEN 'wrong' END,
                     CASE WHEN estimate NOT BETWEEN scanned / 3.0 AND scanned * 3 THEN format('%s for %s', estimate, scanned) END);
END $$;
SELECT expect(examine($$SELECT * FROM items WHERE kind <@ 'k30'$$), 'index');
SELECT expect(examine($$SELECT * FROM items WHERE 'k700' @> kind$$), 'index');
SELECT expect(examine($$SELECT * FROM items WHERE kind @> 'k4000'$$), 'index');
SELECT expect(examine($$SELECT * FROM items WHERE lexsem.within(kind, 'k900', 3)$$), 'index');
SELECT expect(examine($$SELECT * FROM items WHERE kind <@ 'k0'$$), 'scan');
SELECT expect(examine($$SELECT * FROM items JOIN wanted ON kind <@ top$$), 'index');
SELECT expect(examine($$SELECT * FROM items JOIN wanted ON lexsem.within(top, kind, 2)$$), 'index');

SET LOCAL plan_cache_mode = force_generic_plan;
PREPARE below(text) AS SELECT count(*) FROM items WHERE kind <@ $1;
SELECT expect(plan_of($$EXECUTE below('k30')$$) LIKE '%Index Cond%', 'true');
SELECT expect(count(*), '0') FROM items WHERE kind <@ 'nothing';
ROLLBACK;
