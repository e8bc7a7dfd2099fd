\i test/setup.psql
BEGIN;
\set ON_ERROR_ROLLBACK on
CREATE TEMP VIEW stored_words AS
    SELECT space, word FROM lexsem.vocabulary UNION SELECT space, word FROM lexsem.embeddings UNION SELECT space, word FROM lexsem.topic_words
    UNION SELECT space, word FROM lexsem.space_journal WHERE word IS NOT NULL;

-- A text that is removed or replaced takes the words that no other has out of every table.
SELECT FROM lexsem.create_space('notes', 'document', min_count => 1);
SELECT FROM lexsem.add_corpus('notes', $$VALUES (1, 'red fox'), (2, 'red secret'), (3, 'hidden fox'), (4, 'private hen')$$);
SELECT FROM lexsem.reduce('notes', 2), lexsem.fit_topics('notes', 2);
SELECT FROM lexsem.remove_corpus('notes', 'VALUES (2, NULL)');
SELECT FROM lexsem.remove_corpus('notes', $$VALUES ('hidden fox')$$);
SELECT FROM lexsem.add_corpus('notes', $$VALUES (4, 'red hen')$$);
SELECT expect_rows('SELECT word FROM stored_words ORDER BY 1', 'fox, hen, red');
SELECT expect(cardinality(lexsem.embedding('notes', 'hen')), '2'), expect((SELECT count(*) FROM lexsem.topics('notes')), '6');

-- Only a text that was added can be removed, and only as often as it was added.
SELECT FROM lexsem.create_space('s', min_count => 1);
SELECT FROM lexsem.add_corpus('s', $$VALUES ('quick red fox jumps'), ('quick red fox jumps'), ('red hen')$$);
SELECT FROM lexsem.add_corpus('s', $$VALUES (1, 'big red fox'), (2, 'red hen')$$);
SELECT lexsem.remove_corpus('s', $$VALUES ('red fox')$$);
SELECT lexsem.remove_corpus('s', $$VALUES ('hen red')$$);
SELECT lexsem.remove_corpus('s', $$SELECT 'big red fox' FROM generate_series(1, 2)$$);
SELECT expect(lexsem.remove_corpus('s', $$VALUES ('Red hen!'), ('quick red fox jumps')$$), '2');
SELECT expect_rows($$SELECT id FROM lexsem.documents WHERE space = 's' ORDER BY 1$$, '1, 2');
SELECT expect(lexsem.remove_corpus('s', $$VALUES ('red hen'), ('quick red fox jumps'), ('big red fox')$$), '3');
SELECT expect(count(*), '0') FROM (SELECT space FROM stored_words UNION ALL SELECT space FROM lexsem.cooccurrences
    UNION ALL SELECT space FROM lexsem.documents UNION ALL SELECT space FROM lexsem.space_journal WHERE kind = 'fingerprints') t WHERE space = 's';

-- The same in many batches and blocks.
SET LOCAL maintenance_work_mem = '1MB';
SELECT expect(lexsem.add_corpus('s', $$SELECT 'all w' || i || ' x' || i % 7 FROM generate_series(1, 20000) i$$), '20000');
SELECT expect(lexsem.remove_corpus('s', $$SELECT 'all w' || i || ' x' || i % 7 FROM generate_series(20000, 2, -1) i$$), '19999');
SELECT expect_rows($$SELECT word, context, count FROM lexsem.cooccurrences WHERE space = 's' ORDER BY 1, 2$$, 'w1|x1|1, x1|w1|1');
SELECT expect_rows($$SELECT word FROM stored_words WHERE space = 's' ORDER BY 1$$, 'w1, x1');

-- Merged counts are no texts.
SELECT FROM lexsem.add_counts('s', $$VALUES ('red', 'fox', 1, 0), ('fox', 'red', 1, 0), ('red', NULL, 1, 1), ('fox', NULL, 1, 1), (NULL, NULL, 1, 0)$$);
SELECT lexsem.remove_corpus('s', $$VALUES ('red fox')$$);

-- Release 0.1.0 kept no record of a text without an id, so one is removed if the counts allow it.
SELECT FROM lexsem.create_space('old', min_count => 1);
SELECT FROM lexsem.add_corpus('old', $$VALUES ('quick red fox'), ('grey wolf')$$);
UPDATE lexsem.vocabulary SET key = number, number = NULL WHERE space = 'old';
DELETE FROM lexsem.space_journal WHERE space = 'old';
SELECT FROM lexsem.add_corpus('old', $$VALUES (1, 'big grey wolf'), (2, 'big grey wolf')$$);
SELECT lexsem.remove_corpus('old', $$VALUES ('red fox')$$);
SELECT lexsem.remove_corpus('old', $$VALUES ('red wolf')$$);
SELECT lexsem.remove_corpus('old', $$VALUES ('big grey')$$);
SELECT expect(lexsem.remove_corpus('old', $$VALUES ('quick red fox'), ('grey wolf')$$), '2');
SELECT lexsem.remove_corpus('old', $$VALUES ('grey wolf')$$);

-- How a space counts cannot change; how it is read can.
UPDATE lexsem.spaces SET window_size = 5 WHERE space = 's';
UPDATE lexsem.spaces SET context = 'directional' WHERE space = 's';
UPDATE lexsem.spaces SET decay = true WHERE space = 's';
UPDATE lexsem.spaces SET lemmatize = true WHERE space = 's';
UPDATE lexsem.spaces SET phrases = true WHERE space = 's';
UPDATE lexsem.spaces SET lexicon = 'other' WHERE space = 's';
UPDATE lexsem.spaces SET stopwords = '{}' WHERE space = 's';
UPDATE lexsem.spaces SET space = 'renamed' WHERE space = 's';
UPDATE lexsem.spaces SET (min_count, weighting, smoothing, window_size) = (2, 'count', 1, window_size) WHERE space = 's';
SELECT expect(lexsem.vector('s', 'w1'), NULL);

-- A new space inherits nothing from one whose row was deleted.
DELETE FROM lexsem.spaces WHERE space = 'notes';
SELECT FROM lexsem.create_space('notes', 'document');
SELECT expect(count(*), '0') FROM stored_words WHERE space = 'notes';

-- Documents without ids can come from one shard, but two would mix theirs.
\set shard 'VALUES (''fox'', ''#1'', 1), (NULL, NULL, 1)'
SELECT lexsem.add_counts('notes', :'shard' || ' UNION ALL ' || :'shard');
SELECT expect(lexsem.add_counts('notes', :'shard'), '2');
SELECT lexsem.add_counts('notes', :'shard');

-- A value of any type is stored in its text form, and a bytea always in hex.
CREATE DOMAIN pg_temp.digest AS bytea;
SELECT FROM lexsem.create_space('ids', 'document', min_count => 1);
SELECT FROM lexsem.add_corpus('ids', $$SELECT '\xff00'::bytea, 'red'$$);
SET LOCAL bytea_output = escape;
SELECT FROM lexsem.add_corpus('ids', $$SELECT '\xff00'::bytea, 'fox'$$);
SELECT FROM lexsem.add_corpus('ids', $$SELECT '\xff00'::pg_temp.digest, 'hen'$$);
RESET bytea_output;
SELECT FROM lexsem.add_counts('ids', $$SELECT 'owl', '\xfe'::bytea, 1$$);
SELECT FROM lexsem.add_corpus('ids', $$SELECT ARRAY['\xfd'::bytea], 'bee'$$);
SELECT expect_rows($$SELECT word, context FROM lexsem.cooccurrences WHERE space = 'ids' ORDER BY 1$$, 'bee|{"\\xfd"}, hen|\xff00, owl|\xfe');
SELECT expect(lexsem.remove_corpus('ids', $$SELECT '\xff00'::bytea, NULL$$), '1');
SELECT FROM lexsem.train('m', $$SELECT 'x', 'a x', '\xff'::bytea$$);
SELECT expect(lexsem.classify('m', 'x', 'a x'), '\xff'), expect(id, '\xff') FROM lexsem.induce_senses('x', $$SELECT '\xff'::bytea, 'a x'$$);
ROLLBACK;
