\echo Use "ALTER EXTENSION lexsem UPDATE" to load this file. \quit

-- Like the install script, this one runs as a superuser, and so must not have a schema on its path in
-- which others can create.  Our types, operators and aggregates move to a fresh schema, and the last
-- step moves them back.  If the extension's own schema is "lexsem", they stay where they are.

SET LOCAL search_path = pg_catalog, pg_temp;
CREATE SCHEMA lexsem_installing;

DO $$
DECLARE
    object record;
BEGIN
    FOR object IN SELECT o.* FROM pg_extension e
                  JOIN pg_depend member ON (member.refclassid, member.refobjid, member.deptype) = (e.tableoid, e.oid, 'e'),
                  pg_identify_object(member.classid, member.objid, 0) o
                  WHERE extname = 'lexsem' AND o.schema = extnamespace::regnamespace::text AND o.schema <> 'lexsem'
                    AND NOT EXISTS (SELECT FROM pg_type WHERE (tableoid, typarray) = (member.classid, member.objid))
                  ORDER BY o.type = 'type' LOOP
        EXECUTE format('ALTER %s %s SET SCHEMA lexsem_installing', object.type, object.identity);
    END LOOP;
END
$$;

SET LOCAL search_path = lexsem_installing, lexsem, pg_temp;

