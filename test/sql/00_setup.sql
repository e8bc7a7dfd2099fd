-- The other tests state each expected value themselves, and print "ok" if they get it.
\i test/setup.psql

CREATE FUNCTION expect(actual anyelement, expected text) RETURNS text LANGUAGE sql AS $$
    SELECT CASE WHEN actual::text IS NOT DISTINCT FROM expected THEN 'ok'
                ELSE 'got ' || coalesce(actual::text, 'NULL') END $$;

CREATE FUNCTION near(a float8, b float8, tolerance float8 DEFAULT 1e-9) RETURNS boolean
    RETURN a IS NOT DISTINCT FROM b OR coalesce(abs(a - b) <= tolerance * greatest(1, abs(b)) AND abs(b) < 'Infinity', false);

CREATE FUNCTION expect_near(actual float8, expected float8) RETURNS text
    RETURN CASE WHEN near(actual, expected, 1e-6) THEN 'ok' ELSE 'got ' || coalesce(actual::text, 'NULL') END;

-- A query's rows in their order, with commas between rows and "|" between columns.
CREATE FUNCTION rows_of(query text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    result text;
BEGIN
    EXECUTE format('SELECT string_agg((SELECT string_agg(coalesce(value, ''-''), ''|'')'
                   ' FROM json_each_text(to_json(q))), '', '') FROM (%s) q', query) INTO result;
    RETURN coalesce(result, '');
END $$;

CREATE FUNCTION expect_rows(query text, expected text) RETURNS text RETURN expect(rows_of(query), expected);

-- Two queries must give the same rows, and at least one.
CREATE FUNCTION expect_same(a text, b text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    result text;
BEGIN
    EXECUTE format('WITH a AS MATERIALIZED (%s), b AS MATERIALIZED (%s) SELECT coalesce('
                   '(SELECT ''extra '' || d::text FROM (TABLE a EXCEPT ALL TABLE b) d LIMIT 1),'
                   '(SELECT ''lacks '' || d::text FROM (TABLE b EXCEPT ALL TABLE a) d LIMIT 1),'
                   '(SELECT ''ok'' FROM a LIMIT 1), ''no rows'')', a, b) INTO result;
    RETURN result;
END $$;

CREATE FUNCTION plan_of(query text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    plan text;
BEGIN
    EXECUTE 'EXPLAIN (FORMAT JSON) ' || query INTO plan;
    RETURN plan;
END $$;

-- Asking before anything is loaded is an error with a hint.
\set VERBOSITY default
SELECT 'dog.n.01'::synset <-> 'cat.n.01';
SELECT lexsem.synsets('dog');
SELECT 'bank' ~> 'money';
\set VERBOSITY terse

-- 41 synsets have 53 words.  32 links join synsets, and 3 join words.
SELECT expect_rows(format('SELECT * FROM lexsem.load_wordnet(%L)', :'data' || '/wordnet'), 'default|41|53|35|0|-');
