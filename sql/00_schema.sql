\echo Use "CREATE EXTENSION lexsem" to load this file. \quit

-- Types, operators and sum() and avg() go into the extension's schema, and all else into "lexsem".
-- Names that start with an underscore are not for users.
--
-- This script runs as a superuser, and others may have put functions into the extension's schema
-- that fit a call better than pg_catalog's.  So that schema is never on the path: what belongs in
-- it is made in a fresh one, and moved there by the script's last step.

CREATE SCHEMA lexsem_installing;
SET LOCAL search_path = lexsem_installing, pg_temp;

DO $$
DECLARE
    home pg_namespace;
BEGIN
    IF getdatabaseencoding() NOT IN ('UTF8', 'SQL_ASCII') THEN
        RAISE feature_not_supported USING
            MESSAGE = 'lexsem needs a database whose encoding is UTF8',
            DETAIL = format('This one has %s.', getdatabaseencoding());
    END IF;

    SELECT n.* INTO home FROM pg_namespace n JOIN pg_extension ON extnamespace = n.oid WHERE extname = 'lexsem';
    IF home.nspname <> 'lexsem' THEN
        CREATE SCHEMA lexsem;
    ELSIF EXISTS (SELECT FROM pg_roles r
                  WHERE NOT rolsuper AND (r.oid = home.nspowner OR has_schema_privilege(r.oid, home.oid, 'CREATE'))) THEN
        RAISE insufficient_privilege USING
            MESSAGE = 'only superusers may own schema "lexsem" or create objects in it',
            HINT = 'Drop it, and install the extension in another schema.';
    END IF;
END
$$;

GRANT USAGE ON SCHEMA lexsem TO PUBLIC;
