\echo Use "CREATE EXTENSION lexsem" to load this file. \quit

-- Types, operators and sum() and avg() go into the extension's schema, and all else into "lexsem".
-- Names that start with an underscore are not for users.

DO $$
BEGIN
    IF pg_catalog.getdatabaseencoding() NOT IN ('UTF8', 'SQL_ASCII') THEN
        RAISE feature_not_supported USING
            MESSAGE = 'lexsem needs a database whose encoding is UTF8',
            DETAIL = pg_catalog.format('This one has %s.', pg_catalog.getdatabaseencoding());
    END IF;
    IF pg_catalog.current_schema() <> 'lexsem' THEN
        CREATE SCHEMA lexsem;
    END IF;
END
$$;

GRANT USAGE ON SCHEMA lexsem TO PUBLIC;
