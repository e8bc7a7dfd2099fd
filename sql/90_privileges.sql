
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

CREATE FUNCTION lexsem.grant_read(role text) RETURNS void
    LANGUAGE plpgsql VOLATILE PARALLEL UNSAFE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    t regclass;
BEGIN
    IF NOT has_table_privilege('lexsem.synsets', 'SELECT WITH GRANT OPTION') THEN
        RAISE insufficient_privilege USING
            MESSAGE = 'permission denied to grant access to lexsem''s tables',
            HINT = 'The database''s owner may.';
    END IF;
    -- Stored texts stay closed; only the ids of a space's are needed, to name contexts.
    FOR t IN SELECT relation FROM lexsem._tables() WHERE relation <> 'lexsem.corpus_tokens'::regclass
             UNION ALL SELECT relation FROM lexsem._views() LOOP
        EXECUTE format('GRANT SELECT %s ON %s TO %I',
                       CASE WHEN t = 'lexsem.documents'::regclass THEN '(space, id, key)' END, t, role);
    END LOOP;
END
$$;
COMMENT ON FUNCTION lexsem.grant_read IS 'Lets a role use every function that only reads.';
