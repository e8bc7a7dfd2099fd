\i test/setup.psql

-- Keys are a stored format: FNV-1a, whose published value for "a" is e40c292c.
CREATE FUNCTION pg_temp.fnv(name text) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    bytes bytea := convert_to(name, 'UTF8');
    hash bigint := 2166136261;
BEGIN
    FOR i IN 0 .. length(bytes) - 1 LOOP
        hash := (hash # get_byte(bytes, i)) * 16777619 % 4294967296;
    END LOOP;
    RETURN hash;
END $$;
CREATE FUNCTION pg_temp.key(name text) RETURNS integer RETURN pg_temp.fnv(name) % 2147483647 + 1;
CREATE FUNCTION pg_temp.has(text text, name text) RETURNS boolean RETURN lexsem.dot(lexsem.concepts(text), format('{%s:1}', pg_temp.key(name))::lexvec) > 0;
SELECT expect(to_hex(pg_temp.fnv('a')), 'e40c292c'), expect(lexsem.concepts('The XYZZÉ'), format('{%s:1}', pg_temp.key('wxyzzé')));

-- The lemma, its senses, their hypernyms and linked synsets, and the words of their definitions.
SELECT expect(pg_temp.has('Puppies', name), 'true') FROM unnest('{wpuppy,spuppy.n.01,sdog.n.01,wyoung}'::text[]) name;
SELECT expect(pg_temp.has('walker', 'swalk.v.01'), 'true'), expect(pg_temp.has('puppy', 'smoney.n.01'), 'false'), expect(pg_temp.has('the puppy', 'wthe'), 'false');
SELECT expect(pg_temp.has('hot dogs', 'whot dog'), 'true'), expect_near(lexsem.text_similarity('hot, dogs', 'dog hot'), 1);
SELECT expect(lexsem.concepts('of the'), '{}'), expect(lexsem.concepts(''), '{}'), expect(lexsem.concepts(NULL), NULL), expect(lexsem.concepts('cat', k => 0), '{}');

-- Unknown words weigh alike, and a word that comes n times weighs 1 + log n.
SELECT expect_near(lexsem.text_similarity('foo qux', 'qux zot'), 0.5),
       expect_near(lexsem.text_similarity('foo foo foo qux', 'qux'), 1 / sqrt(1 + (1 + ln(3)) ^ 2));
SELECT expect_near(lexsem.text_similarity('Geese', 'a goose'), 1);
SELECT expect(lexsem.text_similarity('', 'cat'), '0'), expect(lexsem.text_similarity('cat', NULL), NULL), expect(count(*), '0') FROM lexsem.shared_concepts('cat', NULL);
SELECT expect(lexsem.text_similarity('firm', 'company') > lexsem.text_similarity('firm', 'lender'), 'true'),
       expect(lexsem.text_similarity('firm', 'lender') > lexsem.text_similarity('firm', 'stroll'), 'true');
SELECT expect_rows($$SELECT concept, round(contribution::numeric, 6) FROM lexsem.shared_concepts('foo QUX', 'qux zot')$$, 'qux|0.500000');
SELECT expect(bool_or(concept = 'firm.n.01'), 'true') FROM lexsem.shared_concepts('firm', 'company');

-- Random texts.
SELECT setseed(0.3);
CREATE TEMP TABLE texts AS
    SELECT i, (SELECT string_agg(w, '; ') FROM (SELECT w FROM (SELECT lemma FROM lexsem.senses UNION ALL SELECT 'odd' || generate_series(1, 9)) s (w)
               ORDER BY random() LIMIT 1 + i % 40) s) AS t FROM generate_series(1, 80) i;
DELETE FROM texts WHERE t = 'be';
CREATE TEMP TABLE stored AS SELECT i, t, lexsem.concepts(t) AS v FROM texts;
SELECT expect(bool_and(near(lexsem.l2_norm(v), 1, 1e-6)), 'true') FROM stored;
SELECT expect(bool_and(lexsem.text_similarity(a.t, b.t) = lexsem.cosine(b.v, a.v)), 'true'),
       expect(bool_and(near(lexsem.cosine(a.v, b.v), (SELECT coalesce(sum(contribution), 0) FROM lexsem.shared_concepts(a.t, b.t)))), 'true')
FROM stored a JOIN stored b ON b.i BETWEEN a.i AND a.i + 5;
SELECT expect(bool_and(pg_temp.has(t, 'w' || replace(concept, '-', ' ')) OR pg_temp.has(t, 's' || concept)), 'true') FROM stored, lexsem.shared_concepts(t, t) WHERE i < 10;
SELECT expect(bool_and(lexsem.nnz(c) = least(k, lexsem.nnz(v)) AND near(lexsem.l2_norm(c), 1, 1e-6)
                       AND near(lexsem.dot(c, v), lexsem.l2_norm(lexsem.top(v, k)), 1e-6)), 'true')
FROM stored, unnest('{1,7,1000}'::integer[]) k, lexsem.concepts(t, k => k) c;

-- Words whose keys crowd together, and very many words.
CREATE TEMP TABLE crowd AS SELECT 'c' || i AS w, pg_temp.key('wc' || i) AS key FROM generate_series(1, 8000) i ORDER BY 2 LIMIT 100;
SELECT expect_near(lexsem.cosine(lexsem.concepts(string_agg(w, ' ' ORDER BY w)), lexsem.lexvec_agg(key, 1)), 1) FROM crowd;
SELECT expect(lexsem.nnz(lexsem.concepts(string_agg('n' || i, ' '))) BETWEEN 199900 AND 200000, 'true') FROM generate_series(1, 200000) i;

-- The order of the tables' rows changes nothing, and a word keeps its key when the lexicon learns it.
BEGIN;
CREATE TEMP TABLE copies AS SELECT ARRAY(SELECT s FROM lexsem.senses s ORDER BY random()) AS senses,
    ARRAY(SELECT s FROM lexsem.synsets s ORDER BY random()) AS synsets, ARRAY(SELECT r FROM lexsem.relations r ORDER BY random()) AS relations;
TRUNCATE lexsem.senses, lexsem.synsets, lexsem.relations;
INSERT INTO lexsem.senses SELECT s.* FROM copies, unnest(senses) s;
INSERT INTO lexsem.synsets SELECT s.* FROM copies, unnest(synsets) s;
INSERT INTO lexsem.relations SELECT r.* FROM copies, unnest(relations) r;
SELECT expect(bool_and(lexsem.concepts(t) = v), 'true') FROM stored;
SELECT expect(lexsem.text_similarity('moggy', 'cat'), '0');
INSERT INTO lexsem.senses (lemma, synset) VALUES ('moggy', 'cat.n.01');
SELECT expect(pg_temp.has('moggy', 'wmoggy'), 'true'), expect(pg_temp.has('moggy', 'scat.n.01'), 'true');
ROLLBACK;

-- The trigger.
CREATE TEMP TABLE items (id integer, title varchar(50), body text, v lexvec, loud text GENERATED ALWAYS AS (upper(body)) STORED);
CREATE TRIGGER keep BEFORE INSERT OR UPDATE ON items FOR EACH ROW EXECUTE FUNCTION lexsem.concepts_update_trigger(v, 'default', title, body);
CREATE TEMP VIEW current AS SELECT string_agg(id::text, ',' ORDER BY id) AS ids FROM items
    WHERE v IS NOT DISTINCT FROM lexsem.concepts(nullif(concat_ws('. ', title, body), ''));
INSERT INTO items VALUES (1, 'hot', 'dog', '{1:1}'), (2, NULL, 'moggy'::text, NULL), (3, NULL, NULL, '{1:1}');
SELECT expect(ids, '1,2,3') FROM current;
UPDATE items SET title = 'goose' WHERE id = 3;
UPDATE items SET v = NULL WHERE id = 1;
SELECT expect(ids, '1,2,3') FROM current;
BEGIN;
-- Only an UPDATE of those columns computes the vector anew, or a change to them by an earlier trigger.
INSERT INTO lexsem.senses (lemma, synset) VALUES ('moggy', 'cat.n.01');
UPDATE items SET id = id;
SELECT expect(lexsem.nnz(v), '1') FROM items WHERE id = 2;
UPDATE items SET body = body;
SELECT expect(ids, '1,2,3') FROM current;
CREATE FUNCTION pg_temp.retitle() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN NEW.title := 'saw'; RETURN NEW; END$$;
CREATE TRIGGER earlier BEFORE UPDATE ON items FOR EACH ROW EXECUTE FUNCTION pg_temp.retitle();
UPDATE items SET id = id;
SELECT expect(ids, '1,2,3') FROM current;
ROLLBACK;

CREATE FUNCTION pg_temp.refusal(timing text, arguments text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('CREATE TRIGGER bad %s EXECUTE FUNCTION lexsem.concepts_update_trigger(%s)', timing, arguments);
    INSERT INTO items (id, title) VALUES (9, 'cat');
    DELETE FROM items;
    RETURN 'accepted';
EXCEPTION WHEN OTHERS THEN
    RETURN SQLERRM;
END $$;
SELECT pg_temp.refusal(timing, $$v, 'default', title$$)
FROM unnest(ARRAY['AFTER INSERT ON items FOR EACH ROW', 'BEFORE INSERT ON items', 'BEFORE DELETE ON items FOR EACH ROW']) timing;
SELECT pg_temp.refusal('BEFORE INSERT ON items FOR EACH ROW', arguments)
FROM unnest(ARRAY['v, title', $$w, 'default', title$$, $$body, 'default', title$$, $$v, 'default', id$$, $$v, 'default', ctid$$,
                  $$v, 'default', loud$$, 'v, elvish, title']) arguments;
SELECT lexsem.concepts_update_trigger();
SELECT lexsem.concepts('cat', k => -1);
SELECT lexsem.text_similarity('cat', 'dog', 'elvish');
