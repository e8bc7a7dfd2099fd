-- version1.gz is the file of this index, as lexsem 0.1.0 left it after these statements and a clean
-- shutdown, on a little-endian machine.  It has segments and pending rows.
CREATE FUNCTION numbered_vector(id integer, length integer) RETURNS lexvec LANGUAGE sql IMMUTABLE AS $$
    SELECT lexsem.lexvec_agg(1 + (id * i + i * i) % (50 * length), (id + 3 * i) % 11 - 2) FROM generate_series(1, length) i $$;
CREATE UNLOGGED TABLE old (id integer, v lexvec) WITH (autovacuum_enabled = off);
INSERT INTO old SELECT id, numbered_vector(id, id % 9) FROM generate_series(1, 1000) id;
CREATE INDEX old_v ON old USING lexvec (v);
INSERT INTO old SELECT id, numbered_vector(id, CASE id WHEN 1001 THEN 2000 ELSE id % 9 END) FROM generate_series(1001, 1200) id;
