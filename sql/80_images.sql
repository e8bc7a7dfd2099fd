
-- Images, and what an administrator needs.

CREATE FUNCTION lexsem.warm() RETURNS void
    AS 'MODULE_PATHNAME', 'lexsem_warm' LANGUAGE c STABLE PARALLEL SAFE;
COMMENT ON FUNCTION lexsem.warm IS
    'Builds the images that queries would otherwise build on first use.';

CREATE FUNCTION lexsem._note_edit() RETURNS trigger
    AS 'MODULE_PATHNAME', 'lexsem_note_edit' LANGUAGE c VOLATILE PARALLEL UNSAFE;

CREATE FUNCTION lexsem._note_row() RETURNS trigger
    AS 'MODULE_PATHNAME', 'lexsem_note_row' LANGUAGE c VOLATILE PARALLEL UNSAFE;

CREATE TABLE lexsem.image_tokens (
    source text COLLATE "C" NOT NULL,
    scope text COLLATE "C" NOT NULL,
    random bigint NOT NULL
);
CREATE INDEX image_tokens_by_scope ON lexsem.image_tokens (scope);
ALTER TABLE lexsem.image_tokens REPLICA IDENTITY FULL;
COMMENT ON TABLE lexsem.image_tokens IS
    'Tells versions of the other tables apart.  It is not dumped, and must not be edited.';

-- The tables that hold users' data, each with the column, if any, that divides it among images.
CREATE FUNCTION lexsem._tables() RETURNS TABLE (relation regclass, scope name)
    LANGUAGE sql STABLE PARALLEL SAFE
BEGIN ATOMIC
    SELECT c.oid, a.attname
    FROM pg_catalog.pg_class c
    LEFT JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid AND a.attname IN ('space', 'ic', 'model')
    JOIN pg_catalog.pg_depend d
      ON (d.classid, d.objid, d.deptype) = ('pg_catalog.pg_class'::regclass, c.oid, 'e')
    JOIN pg_catalog.pg_extension e ON e.oid = d.refobjid AND e.extname = 'lexsem'
    WHERE c.relkind = 'r' AND c.relname <> 'image_tokens';
END;

CREATE FUNCTION lexsem.repair() RETURNS void
    LANGUAGE plpgsql VOLATILE PARALLEL UNSAFE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    t record;
BEGIN
    FOR t IN SELECT tgrelid::regclass AS relation, tgname
             FROM pg_trigger JOIN lexsem._tables() ON relation = tgrelid
             WHERE starts_with(tgname, '~lexsem_') AND tgenabled <> 'A' LOOP
        EXECUTE format('ALTER TABLE %s ENABLE ALWAYS TRIGGER %I', t.relation, t.tgname);
    END LOOP;
END
$$;
COMMENT ON FUNCTION lexsem.repair IS
    'Makes the triggers fire always again, as after pg_restore --disable-triggers.';

-- src/pg/progress.c says what the parameters hold.
CREATE VIEW lexsem.progress AS
    SELECT pid, datid,
           rtrim(encode(int8send(param18) || int8send(param19) || int8send(param20), 'escape'))
               AS phase,
           param16 AS done, nullif(param17, 0) AS total
    FROM pg_catalog.pg_stat_get_progress_info('COPY')
    WHERE param18 <> 0;
COMMENT ON VIEW lexsem.progress IS 'The loads, counts and trainings that are running.';
