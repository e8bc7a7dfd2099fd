
-- Gives each table its triggers, and each new one its place in dumps and its grant to the database's
-- owner.  The update script runs this too.
--
-- The triggers' names make them fire after any that a user adds.  The second argument is for the
-- tables whose rows name scopes: deleting one removes the images of that name.
DO $$
DECLARE
    t record;
BEGIN
    FOR t IN SELECT * FROM lexsem._tables() LOOP
        EXECUTE format('CREATE OR REPLACE TRIGGER "~lexsem_row" BEFORE INSERT OR UPDATE OR DELETE ON %s'
                       ' FOR EACH ROW EXECUTE FUNCTION lexsem._note_row(%L, %L)',
                       t.relation, coalesce(t.scope, ''),
                       CASE WHEN t.relation = 'lexsem.lexicons'::regclass THEN 'lexicon'
                            WHEN t.relation IN ('lexsem.spaces'::regclass, 'lexsem.synset_counts'::regclass,
                                                'lexsem.models'::regclass) THEN t.scope
                            ELSE '' END);
        CONTINUE WHEN EXISTS (SELECT FROM pg_extension WHERE t.relation = ANY (extconfig));
        EXECUTE format('CREATE TRIGGER "~lexsem_truncate" BEFORE TRUNCATE ON %s'
                       ' EXECUTE FUNCTION lexsem._note_edit()', t.relation);
        PERFORM pg_extension_config_dump(t.relation, '');
        EXECUTE format('GRANT SELECT, INSERT, UPDATE, DELETE, TRUNCATE ON %s'
                       ' TO pg_database_owner WITH GRANT OPTION', t.relation);
    END LOOP;
END
$$;

SELECT lexsem.repair();
