
-- PUBLIC has the functions but no table.  The database's owner may read, edit and grant.

-- The views that users read, and whether they can be edited.
CREATE FUNCTION lexsem._views() RETURNS TABLE (relation regclass, editable boolean)
    LANGUAGE sql STABLE PARALLEL SAFE
BEGIN ATOMIC
    VALUES ('lexsem.relation_types'::regclass, true), ('lexsem.stopwords', true),
           ('lexsem.all_relations', false), ('lexsem.words', false), ('lexsem._words', false),
           ('lexsem.cooccurrences', false), ('lexsem._builtin_relation_types', false);
END;

DO $$
DECLARE
    t record;
BEGIN
    FOR t IN SELECT * FROM lexsem._views() LOOP
        EXECUTE format('GRANT SELECT%s ON %s TO pg_database_owner WITH GRANT OPTION',
                       CASE WHEN t.editable THEN ', INSERT, UPDATE, DELETE, TRUNCATE' END, t.relation);
    END LOOP;
END
$$;

GRANT ALL ON SEQUENCE lexsem.sense_order TO pg_database_owner WITH GRANT OPTION;
GRANT SELECT ON lexsem.progress TO PUBLIC;

-- The tables that hold users' texts or their rare words, with the columns that a reader may see.
-- Functions read them on a reader's behalf; see src/pg/tables.c.
CREATE FUNCTION lexsem._private_tables() RETURNS TABLE (relation regclass, open_columns text)
    LANGUAGE sql STABLE PARALLEL SAFE
BEGIN ATOMIC
    VALUES ('lexsem.documents'::regclass, 'space, id, key'),
           ('lexsem.model_words', 'model, word, algorithm, seed, labels'),
           ('lexsem.corpus_tokens', NULL), ('lexsem.preferences', NULL), ('lexsem.vocabulary', NULL),
           ('lexsem.count_blocks', NULL), ('lexsem.embeddings', NULL), ('lexsem.topic_words', NULL),
           ('lexsem.space_journal', NULL);
END;

CREATE FUNCTION lexsem.grant_read(role text) RETURNS void
    LANGUAGE plpgsql VOLATILE PARALLEL UNSAFE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    t record;
BEGIN
    IF NOT has_table_privilege('lexsem.synsets', 'SELECT WITH GRANT OPTION') THEN
        RAISE insufficient_privilege USING
            MESSAGE = 'permission denied to grant access to lexsem''s tables',
            HINT = 'The database''s owner may.';
    END IF;
    FOR t IN SELECT relation, open_columns FROM lexsem._private_tables() WHERE open_columns IS NOT NULL
             UNION ALL (SELECT relation, NULL::text FROM lexsem._tables()
                        EXCEPT SELECT relation, NULL FROM lexsem._private_tables())
             UNION ALL SELECT relation, NULL FROM lexsem._views() LOOP
        EXECUTE format('GRANT SELECT %s ON %s TO %I', '(' || t.open_columns || ')', t.relation, role);
    END LOOP;
END
$$;
COMMENT ON FUNCTION lexsem.grant_read IS 'Lets a role use every function that only reads.';

CREATE FUNCTION lexsem._revoke_old_grants() RETURNS void
    AS 'MODULE_PATHNAME', 'lexsem_revoke_old_grants' LANGUAGE c VOLATILE PARALLEL UNSAFE;

CREATE FUNCTION lexsem.protect_texts() RETURNS void
    LANGUAGE plpgsql VOLATILE PARALLEL UNSAFE SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM lexsem._revoke_old_grants();

    -- Like any writer of a space, this waits for the others and makes older snapshots fail.
    UPDATE lexsem.spaces SET total = total
    WHERE space IN (SELECT space FROM lexsem.vocabulary WHERE count = 0 AND merged = 0);

    -- A text in the journal may have brought such a word back.
    WITH gone AS (DELETE FROM lexsem.vocabulary
                  WHERE count = 0 AND merged = 0
                    AND CASE WHEN space IN (SELECT space FROM lexsem.space_journal)
                             THEN lexsem._recent_count(space, coalesce(number, key), false) = 0 ELSE true END
                  RETURNING space, word),
         reduced AS (DELETE FROM lexsem.embeddings WHERE (space, word) IN (TABLE gone))
    DELETE FROM lexsem.topic_words WHERE (space, word) IN (TABLE gone);
END
$$;
COMMENT ON FUNCTION lexsem.protect_texts IS
    'After restoring a dump of release 0.1.0, hides rare words from its readers and deletes the words of removed texts.';
