
-- Moves the objects in lexsem_installing to the extension's schema.  00_schema.sql says why they start there.
--
-- Comparisons go to pg_catalog.  A dump cannot name the schema of the operator behind JOIN USING,
-- IS DISTINCT FROM, NULLIF, CASE or a comparison of rows, and is restored with an empty path.

DO $$
DECLARE
    member record;
    object record;
BEGIN
    FOR member IN SELECT classid, objid, oprname IN ('=', '<>', '<', '<=', '>', '>=') AS compares
                  FROM pg_depend LEFT JOIN pg_operator o ON (o.tableoid, o.oid) = (classid, objid)
                  WHERE (refclassid, refobjid) = ('pg_namespace'::regclass, 'lexsem_installing'::regnamespace) LOOP
        object := pg_identify_object(member.classid, member.objid, 0);
        EXECUTE format('ALTER %s %s SET SCHEMA %s', object.type, object.identity,
                       (SELECT CASE WHEN member.compares THEN 'pg_catalog' ELSE extnamespace::regnamespace END
                        FROM pg_extension WHERE extname = 'lexsem'));
    END LOOP;
END
$$;

DROP SCHEMA lexsem_installing;
