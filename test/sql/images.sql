-- Answers follow this transaction's own edits.  test/specs and test/t cover other transactions'.
\i test/setup.psql
CREATE FUNCTION pg_temp.gap() RETURNS integer LANGUAGE plpgsql AS $$ BEGIN RETURN 'lamp'::synset <-> 'tool.n.01'; END $$;
BEGIN;
SELECT expect(pg_temp.gap(), NULL);
INSERT INTO lexsem.relations VALUES ('lamp', 'hypernym', 'saw.n.01');
SELECT expect(pg_temp.gap(), '2');
DECLARE earlier CURSOR FOR SELECT expect('lamp'::synset <-> 'tool.n.01', '2') FROM generate_series(1, 2);
FETCH earlier;
DECLARE unread CURSOR FOR SELECT expect('lamp'::synset <-> 'tool.n.01', '2');
SAVEPOINT s;
UPDATE lexsem.relations SET target = 'tool.n.01' WHERE source = 'lamp';
SELECT expect(pg_temp.gap(), '1');
FETCH earlier;
FETCH unread;
CLOSE ALL;
ROLLBACK TO s;
SELECT expect(pg_temp.gap(), '2');
TRUNCATE lexsem.relations;
SELECT expect(pg_temp.gap(), NULL);
COPY lexsem.relations (source, relation, target) FROM STDIN;
tool.n.01	hyponym	lamp
\.
SELECT expect(pg_temp.gap(), '1');
-- A second TRUNCATE keeps the table's file, and empties it for open cursors too.
DECLARE emptied CURSOR FOR SELECT expect('lamp'::synset <-> 'tool.n.01', e) FROM unnest('{1,NULL}'::text[]) e;
FETCH emptied;
TRUNCATE lexsem.relations;
FETCH emptied;
ROLLBACK;
SELECT expect(pg_temp.gap(), NULL);

-- An edit after a rolled-back one still marks the table as changed.
BEGIN;
SAVEPOINT s;
INSERT INTO lexsem.relations VALUES ('lamp', 'hypernym', 'saw.n.01');
ROLLBACK TO s;
SET LOCAL session_replication_role = replica;
INSERT INTO lexsem.relations VALUES ('lamp', 'hypernym', 'tool.n.01');
COMMIT;
SELECT expect(pg_temp.gap(), '1');
DELETE FROM lexsem.relations WHERE source = 'lamp';

-- Row triggers see each row as it arrives; the statement itself sees none of them.
BEGIN;
CREATE TEMP TABLE seen (moment text, hyponyms bigint, in_table bigint);
CREATE FUNCTION pg_temp.look() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO seen SELECT TG_WHEN, (SELECT count(*) FROM lexsem.hyponyms('ax.n.01')), count(*) FROM lexsem.relations WHERE target = 'ax.n.01';
    RETURN NEW;
END $$;
CREATE TRIGGER "~~last" BEFORE INSERT ON lexsem.relations FOR EACH ROW EXECUTE FUNCTION pg_temp.look();
CREATE TRIGGER later AFTER INSERT ON lexsem.relations FOR EACH ROW EXECUTE FUNCTION pg_temp.look();
INSERT INTO lexsem.relations SELECT 'ax' || i, 'hypernym', 'ax.n.01' FROM generate_series(1, 2) i
    RETURNING expect(source <@ target, NULL);
SELECT expect_rows('TABLE seen', 'BEFORE|0|0, BEFORE|1|1, AFTER|2|2, AFTER|2|2');

-- Parallel workers see the transaction's edits too.
CREATE TABLE many AS SELECT 'ax1'::synset AS kind FROM generate_series(1, 1000);
SET LOCAL max_parallel_workers_per_gather = 2;
SET LOCAL parallel_setup_cost = 0;
SET LOCAL parallel_tuple_cost = 0;
SET LOCAL min_parallel_table_scan_size = 0;
SET LOCAL parallel_leader_participation = off;
SELECT expect(plan_of($$SELECT sum(kind <-> 'tool.n.01') FROM many$$) LIKE '%Gather%', 'true');
SELECT sum(kind <-> 'tool.n.01') = 2000 FROM many;
UPDATE lexsem.relations SET target = 'tool.n.01' WHERE source = 'ax1';
SELECT sum(kind <-> 'tool.n.01') = 1000 FROM many;
ROLLBACK;

-- With its triggers off, a table is compiled for each query.
ALTER TABLE lexsem.relations DISABLE TRIGGER ALL;
INSERT INTO lexsem.relations VALUES ('lamp', 'hypernym', 'tool.n.01');
SELECT expect(pg_temp.gap(), '1');
UPDATE lexsem.relations SET target = 'saw.n.01' WHERE source = 'lamp';
SELECT expect(pg_temp.gap(), '2');
SELECT lexsem.repair(), lexsem.warm();
SELECT expect(pg_temp.gap(), '2');
DELETE FROM lexsem.relations WHERE source = 'lamp';
SELECT expect(pg_temp.gap(), NULL);
