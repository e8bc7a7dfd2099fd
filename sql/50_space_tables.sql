
-- The tables of word spaces.  They change through their functions.

CREATE TABLE lexsem.spaces (
    space text COLLATE "C" PRIMARY KEY,
    context text NOT NULL,
    window_size integer NOT NULL CHECK (window_size BETWEEN 1 AND 1000),
    decay boolean NOT NULL,
    weighting text NOT NULL,
    min_count integer NOT NULL,
    lemmatize boolean NOT NULL,
    phrases boolean NOT NULL,
    lexicon text COLLATE "C" NOT NULL,
    smoothing float8 NOT NULL CHECK (smoothing BETWEEN 0 AND 1),
    documents bigint NOT NULL DEFAULT 0 CHECK (documents >= 0),
    total bigint NOT NULL DEFAULT 0,
    last_word integer NOT NULL DEFAULT 0 CHECK (last_word BETWEEN 0 AND 1073741823),
    last_document integer NOT NULL DEFAULT 0 CHECK (last_document >= 0),
    reduction text,
    dimensions integer,
    topics integer,
    singular_values real[],
    stopwords text[] NOT NULL
);
COMMENT ON TABLE lexsem.spaces IS 'The word spaces, with their options and sizes.';

-- A text is taken out by counting it again and subtracting, so it must be counted as it was before.
CREATE FUNCTION lexsem._refuse_recounting() RETURNS trigger
    LANGUAGE plpgsql VOLATILE PARALLEL UNSAFE SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF (OLD.space, OLD.context, OLD.window_size, OLD.decay, OLD.lemmatize, OLD.phrases, OLD.lexicon, OLD.stopwords) <>
       (NEW.space, NEW.context, NEW.window_size, NEW.decay, NEW.lemmatize, NEW.phrases, NEW.lexicon, NEW.stopwords) THEN
        RAISE integrity_constraint_violation USING
            MESSAGE = format('cannot change the name of space "%s", or how it counts', OLD.space),
            DETAIL = 'Of its options, only min_count, weighting and smoothing can be updated.',
            HINT = 'Make another space with lexsem.create_space(), and count the texts again.';
    END IF;
    RETURN NEW;
END
$$;
CREATE TRIGGER fixed_options
    BEFORE UPDATE OF space, context, window_size, decay, lemmatize, phrases, lexicon, stopwords ON lexsem.spaces
    FOR EACH ROW EXECUTE FUNCTION lexsem._refuse_recounting();

-- src/space/vocabulary.h explains "key" and "number".  The free room lets a daily update leave the
-- indexes alone.
CREATE TABLE lexsem.vocabulary (
    space text COLLATE "C" NOT NULL,
    word text COLLATE "C" NOT NULL,
    key integer NOT NULL,
    count bigint NOT NULL,
    documents bigint NOT NULL,
    merged bigint NOT NULL,
    number integer,
    PRIMARY KEY (word, space)
) WITH (fillfactor = 50);
CREATE UNIQUE INDEX vocabulary_numbers ON lexsem.vocabulary (space, coalesce(number, key));
-- Statistics would keep samples of rare and of removed words, and the planner's estimates show them.
ALTER TABLE lexsem.vocabulary ALTER word SET STATISTICS 0, ALTER key SET STATISTICS 0;
COMMENT ON TABLE lexsem.vocabulary IS 'The words of each space, however rare; read lexsem.words instead.';

-- src/space/journal.c explains the kinds of rows.
CREATE TABLE lexsem.space_journal (
    kind text COLLATE "C" NOT NULL,
    space text COLLATE "C" NOT NULL,
    number bigint NOT NULL,
    data bytea,
    word text COLLATE "C",
    key integer,
    -- A change has the space's totals after it, and the journal's size.
    documents bigint,
    total bigint,
    last_word integer,
    last_document integer,
    bytes bigint,
    -- It also has its transaction, and the number of changes that this had made to the space by then.
    transaction xid8,
    calls integer,
    PRIMARY KEY (kind, space, number)
);
CREATE UNIQUE INDEX space_journal_words ON lexsem.space_journal (word, space) WHERE word IS NOT NULL;
ALTER TABLE lexsem.space_journal ALTER data SET STORAGE EXTERNAL,
    ALTER data SET STATISTICS 0, ALTER word SET STATISTICS 0, ALTER key SET STATISTICS 0;
COMMENT ON TABLE lexsem.space_journal IS
    'The recent small changes to each space; read lexsem.words and lexsem.cooccurrences instead.';

-- Each update of a row makes the next one in the same transaction slower.  So after 100 changes to a
-- space, a transaction leaves its row in lexsem.spaces to this trigger.  Rows that are restored or
-- replicated come from other transactions, and do not fire it.
--
-- The role that commits may have no rights on the space.  Acting as a replica keeps the triggers that
-- users have added from running with the rights of this function's owner.
CREATE FUNCTION lexsem._copy_totals() RETURNS trigger
    LANGUAGE plpgsql VOLATILE PARALLEL UNSAFE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    replication_role text := current_setting('session_replication_role');
BEGIN
    IF NEW.number = (SELECT number FROM lexsem.space_journal WHERE (kind, space) = ('change', NEW.space)
                     ORDER BY number DESC LIMIT 1) THEN
        PERFORM set_config('session_replication_role', 'replica', true);
        UPDATE lexsem.spaces s
        SET (documents, total, last_word, last_document) = (j.documents, j.total, j.last_word, j.last_document)
        FROM lexsem.space_journal j
        WHERE s.space = NEW.space AND (j.kind, j.space, j.number) = ('change', NEW.space, NEW.number);
        PERFORM set_config('session_replication_role', replication_role, true);
    END IF;
    RETURN NULL;
END
$$;
REVOKE ALL ON FUNCTION lexsem._copy_totals FROM PUBLIC;
CREATE CONSTRAINT TRIGGER copy_totals AFTER INSERT ON lexsem.space_journal INITIALLY DEFERRED FOR EACH ROW
    WHEN (NEW.calls > 100 AND NEW.transaction = pg_current_xact_id()) EXECUTE FUNCTION lexsem._copy_totals();
ALTER TABLE lexsem.space_journal ENABLE ALWAYS TRIGGER copy_totals;

-- Where only pairs were merged in, a word is as frequent as they imply.
CREATE FUNCTION lexsem._implied_count(merged bigint, context text, window_size integer, decay boolean)
    RETURNS bigint LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN CASE WHEN merged = 0 OR context = 'document' THEN merged
                ELSE (merged - 1) / (window_size * CASE WHEN decay THEN 2 * (window_size + 1) ELSE 4 END) + 1 END;

CREATE FUNCTION lexsem._recent_count(space text, number integer, of_documents boolean) RETURNS bigint
    AS 'MODULE_PATHNAME', 'lexsem_recent_count' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 5;

CREATE FUNCTION lexsem._frequent_words(space text)
    RETURNS TABLE (word text, key integer, count bigint, documents bigint)
    AS 'MODULE_PATHNAME', 'lexsem_frequent_words'
    LANGUAGE c STABLE STRICT PARALLEL SAFE COST 10000 ROWS 1000;

-- A role that may read the table sees every word.
--
-- For other roles the table is not scanned at all.  A filter on it would not do, since EXPLAIN ANALYZE
-- tells how many rows a filter removed, and so which rare words exist.  The array keeps the planner
-- from expecting hundreds of spaces, as it does of a table that is too small to be analyzed.
CREATE VIEW lexsem._words WITH (security_barrier) AS
    SELECT space, word, key,
           greatest(count + lexsem._recent_count(space, number, false),
                    lexsem._implied_count(merged, context, window_size, decay)) AS count,
           v.documents + lexsem._recent_count(space, number, true) AS documents
    FROM (SELECT space, word, key, count, documents, merged, coalesce(number, key) AS number FROM lexsem.vocabulary
          UNION ALL
          SELECT space, word, key, 0, 0, 0, number::integer FROM lexsem.space_journal WHERE kind = 'word') v
    JOIN lexsem.spaces USING (space)
    WHERE has_table_privilege('lexsem.vocabulary'::regclass, 'SELECT')
    UNION ALL
    SELECT space, w.word COLLATE "C", w.key, w.count, w.documents
    FROM unnest(ARRAY(SELECT space FROM lexsem.spaces)) s (space), lexsem._frequent_words(space) w
    WHERE NOT has_table_privilege('lexsem.vocabulary'::regclass, 'SELECT');

CREATE VIEW lexsem.words AS SELECT space, word, key, count, documents FROM lexsem._words WHERE count > 0;
COMMENT ON VIEW lexsem.words IS
    'Each space''s words, with their keys and frequencies.  Readers see those that reach min_count.';

CREATE TABLE lexsem.documents (
    space text COLLATE "C" NOT NULL,
    id text COLLATE "C",
    key integer NOT NULL,
    tokens bytea,
    PRIMARY KEY (space, key),
    UNIQUE (id, space)
);
ALTER TABLE lexsem.documents ALTER tokens SET STORAGE EXTERNAL;
COMMENT ON TABLE lexsem.documents IS 'The texts that have ids, and all those of a document space.';

CREATE TABLE lexsem.count_blocks (
    space text COLLATE "C" NOT NULL,
    segment bigint NOT NULL,
    block integer NOT NULL,
    data bytea NOT NULL,
    PRIMARY KEY (space, segment, block)
);
ALTER TABLE lexsem.count_blocks ALTER data SET STORAGE EXTERNAL;
COMMENT ON TABLE lexsem.count_blocks IS 'The counts, packed; read lexsem.cooccurrences instead.';

CREATE TABLE lexsem.embeddings (
    space text COLLATE "C" NOT NULL,
    word text COLLATE "C" NOT NULL,
    vector real[] NOT NULL,
    PRIMARY KEY (space, word)
);
ALTER TABLE lexsem.embeddings ALTER vector SET STORAGE EXTERNAL, ALTER word SET STATISTICS 0;
COMMENT ON TABLE lexsem.embeddings IS 'The vectors that lexsem.reduce() made.';

CREATE TABLE lexsem.topic_words (LIKE lexsem.embeddings INCLUDING INDEXES);
ALTER TABLE lexsem.topic_words ALTER word SET STATISTICS 0;
COMMENT ON TABLE lexsem.topic_words IS 'How often lexsem.fit_topics() put each word in each topic.';
