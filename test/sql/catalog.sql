\i test/setup.psql
CREATE TEMP VIEW ours AS
    SELECT p.* FROM pg_proc p JOIN pg_depend d ON d.objid = p.oid AND d.classid = 'pg_proc'::regclass
    JOIN pg_extension e ON e.oid = d.refobjid AND e.extname = 'lexsem';

-- Every function for users is described.
SELECT expect_rows($$SELECT proname FROM ours WHERE proname NOT LIKE '\_%' AND proname NOT IN ('min', 'max')
                     AND obj_description(oid, 'pg_proc') IS NULL$$, '');
-- What only reads may run in parallel, and what writes may not.
SELECT expect_rows($$SELECT proname FROM ours WHERE (provolatile = 'v') <> (proparallel = 'u')$$, '');
-- Nothing that takes a lexicon or a space claims to be immutable.
SELECT expect_rows($$SELECT proname FROM ours WHERE provolatile = 'i' AND proargnames && '{lexicon,space,ic}'$$, '');
-- A body that is parsed when it runs has no schema on its path in which others can create.
SELECT expect_rows($$SELECT proname FROM ours JOIN pg_language l ON l.oid = prolang WHERE lanpltrusted AND prosqlbody IS NULL
                     AND 'search_path=pg_catalog, pg_temp' = ANY (proconfig) IS NOT TRUE$$, '');
-- What runs as the superuser is not for anyone to call.
SELECT expect_rows($$SELECT proname FROM ours WHERE prosecdef AND has_function_privilege('public', oid, 'EXECUTE')$$, '');
-- All tables but one are dumped.
SELECT expect_rows($$SELECT relname FROM pg_class WHERE relnamespace = 'lexsem'::regnamespace AND relkind IN ('r', 'S')
                     AND oid <> ALL ((SELECT extconfig FROM pg_extension WHERE extname = 'lexsem')::oid[])$$, 'image_tokens');
SELECT expect(bool_and(amvalidate(oid)), 'true') FROM pg_opclass WHERE opcintype IN ('synset'::regtype, 'lexvec'::regtype);
