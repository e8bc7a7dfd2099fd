
-- Checking, compacting and dropping lexicons.

-- A synset without a row of its own belongs to the lexicon that has all its senses, or to "default".
-- An isolated lexicon's senses do not count, since they must change nothing for the others.
-- src/load/owners.c follows the same rule.
CREATE FUNCTION lexsem._synset_owners() RETURNS TABLE (synset synset, lexicon text)
    LANGUAGE sql STABLE PARALLEL SAFE
BEGIN ATOMIC
    SELECT synset, lexicon FROM lexsem.synsets
    UNION ALL
    SELECT synset, CASE WHEN min(lexicon) = max(lexicon) THEN min(lexicon) ELSE 'default' END
    FROM lexsem.senses s
    WHERE NOT EXISTS (SELECT FROM lexsem.synsets y WHERE y.synset = s.synset)
      AND NOT EXISTS (SELECT FROM lexsem.lexicons l WHERE l.lexicon = s.lexicon AND l.isolated)
    GROUP BY synset;
END;

-- A relation that names no lexicon belongs to its source's; or to its target's, if that is isolated or
-- extends the source's.
CREATE FUNCTION lexsem._relation_owners()
    RETURNS TABLE (source synset, relation text, target synset, lexicon text)
    LANGUAGE sql STABLE PARALLEL SAFE
BEGIN ATOMIC
    SELECT source, relation, target, lexicon FROM lexsem.relations WHERE lexicon IS NOT NULL
    UNION ALL
    SELECT r.source, r.relation, r.target,
           CASE WHEN l.extends = s.lexicon OR l.isolated AND k.isolated IS NOT TRUE THEN t.lexicon
                ELSE coalesce(s.lexicon, 'default') END
    FROM lexsem.relations r
    LEFT JOIN lexsem._synset_owners() s ON s.synset = r.source
    LEFT JOIN lexsem._synset_owners() t ON t.synset = r.target
    LEFT JOIN lexsem.lexicons k ON k.lexicon = s.lexicon
    LEFT JOIN lexsem.lexicons l ON l.lexicon = t.lexicon
    WHERE r.lexicon IS NULL;
END;

-- Pairs each declared lexicon with itself, and with every lexicon that it extends, directly or not.
CREATE FUNCTION lexsem._bases() RETURNS TABLE (lexicon text, base text)
    LANGUAGE sql STABLE PARALLEL SAFE
BEGIN ATOMIC
    WITH RECURSIVE chains (lexicon, base) AS (
        SELECT lexicon, lexicon FROM lexsem.lexicons
        UNION
        SELECT c.lexicon, l.extends FROM chains c JOIN lexsem.lexicons l ON l.lexicon = c.base
        WHERE l.extends IS NOT NULL)
    TABLE chains;
END;

CREATE FUNCTION lexsem._require_lexicon(name text) RETURNS void
    LANGUAGE plpgsql STABLE PARALLEL SAFE SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF name = 'default' OR EXISTS (SELECT FROM lexsem.lexicons WHERE lexicon = name)
        OR EXISTS (SELECT FROM lexsem.senses WHERE lexicon = name)
        OR EXISTS (SELECT FROM lexsem.synsets WHERE lexicon = name) THEN
        RETURN;
    END IF;
    RAISE undefined_object USING
        MESSAGE = format('lexicon "%s" does not exist', name),
        HINT = 'The table lexsem.lexicons lists the lexicons.';
END
$$;

-- Release 0.1.0 did not record which rows a loader wrote, so this tells them by their values.  A loader
-- gives its lexicon a format, each synset a source_id, each sense a rank and a place among the members,
-- and each relation a lexicon.  With true, it marks the rows that look so; with false, it unmarks the others.
CREATE FUNCTION lexsem._mark_by_origin(mark boolean) RETURNS void
    LANGUAGE sql VOLATILE PARALLEL UNSAFE SET enable_nestloop = off SET jit = off
BEGIN ATOMIC
    WITH formatted AS (SELECT lexicon FROM lexsem.lexicons WHERE format IS NOT NULL),
    added AS NOT MATERIALIZED (
        SELECT synset FROM lexsem.synsets WHERE source_id IS NULL OR lexicon NOT IN (TABLE formatted)),
    synsets AS (
        UPDATE lexsem.synsets SET loaded = mark
        WHERE loaded <> mark AND mark = (source_id IS NOT NULL AND lexicon IN (TABLE formatted))),
    senses AS (
        UPDATE lexsem.senses SET loaded = mark
        WHERE loaded <> mark AND mark = (lexicon IN (TABLE formatted) AND greatest(rank, member) < 1000000)),
    relations AS (
        UPDATE lexsem.relations SET loaded = mark
        WHERE loaded <> mark
          AND mark = (lexicon IS NOT NULL AND lexicon IN (TABLE formatted)
                      AND NOT EXISTS (SELECT FROM added WHERE synset = source)
                      AND NOT EXISTS (SELECT FROM added WHERE synset = target))),
    sense_relations AS (
        UPDATE lexsem.sense_relations SET loaded = mark
        WHERE loaded <> mark
          AND mark = (lexicon IN (TABLE formatted)
                      AND NOT EXISTS (SELECT FROM added WHERE synset = source)
                      AND NOT EXISTS (SELECT FROM added WHERE synset = target))),
    glosses AS (
        UPDATE lexsem.glosses SET loaded = mark WHERE loaded <> mark AND mark = (lexicon IN (TABLE formatted)))
    UPDATE lexsem.forms SET loaded = mark WHERE loaded <> mark AND mark = (lexicon IN (TABLE formatted));
END;

CREATE FUNCTION lexsem.compact(lexicon text DEFAULT NULL) RETURNS void
    LANGUAGE plpgsql VOLATILE PARALLEL UNSAFE
    SET search_path = pg_catalog, pg_temp SET enable_nestloop = off SET jit = off AS $$
#variable_conflict use_column
DECLARE
    compacted ALIAS FOR $1;
    t text;
BEGIN
    IF compacted IS NULL THEN
        PERFORM lexsem._mark_by_origin(true);
        RETURN;
    END IF;
    PERFORM lexsem._require_lexicon(compacted);
    FOREACH t IN ARRAY '{synsets,senses,relations,glosses,sense_relations,forms}'::text[] LOOP
        EXECUTE format('UPDATE lexsem.%I SET loaded = true WHERE NOT loaded AND lexicon = $1', t) USING compacted;
    END LOOP;
    UPDATE lexsem.relations r SET loaded = true FROM lexsem._relation_owners() o
    WHERE NOT r.loaded AND r.lexicon IS NULL AND o.lexicon = compacted
      AND (o.source, o.relation, o.target) = (r.source, r.relation, r.target);
END
$$;
COMMENT ON FUNCTION lexsem.compact IS
    'Marks a large lexicon''s rows as loaded, so that later edits are cheap; without a lexicon, the rows that a loader seems to have written.';

-- Fresh tables have no statistics, and a nested loop over them would never end.
CREATE FUNCTION lexsem.drop_lexicon(lexicon text, cascade boolean DEFAULT false) RETURNS void
    LANGUAGE plpgsql VOLATILE PARALLEL UNSAFE
    SET search_path = pg_catalog, pg_temp SET enable_nestloop = off SET jit = off AS $$
#variable_conflict use_column
DECLARE
    dropped ALIAS FOR $1;
    gone text[];  -- synset's operators are not on the path
    dependents text;
    counts bigint;
    t text;
BEGIN
    LOCK lexsem.lexicons, lexsem.synsets, lexsem.senses, lexsem.relations, lexsem.glosses,
        lexsem.sense_relations, lexsem.frames IN SHARE ROW EXCLUSIVE MODE;
    PERFORM lexsem._require_lexicon(dropped);
    gone := ARRAY(SELECT synset::text FROM lexsem._synset_owners() WHERE lexicon = dropped);

    SELECT string_agg(format('%s (%s)', owner, what), ', ' ORDER BY owner, what) INTO dependents
    FROM (SELECT format('lexicon "%s"', lexicon), format('%s: %s', what, count(*))
          FROM (SELECT lexicon, 'senses', synset FROM lexsem.senses
                UNION ALL SELECT lexicon, 'glosses', synset FROM lexsem.glosses
                UNION ALL SELECT lexicon, 'frames', synset FROM lexsem.frames
                UNION ALL SELECT lexicon, 'relations', unnest(ARRAY[source, target])
                          FROM lexsem._relation_owners() WHERE lexicon <> dropped
                UNION ALL SELECT lexicon, 'sense relations', unnest(ARRAY[source, target])
                          FROM lexsem.sense_relations WHERE lexicon <> dropped
               ) named (lexicon, what, synset)
          WHERE lexicon <> dropped AND synset::text IN (SELECT unnest(gone))
          GROUP BY lexicon, what
          UNION ALL
          SELECT format('lexicon "%s"', lexicon), 'extends it' FROM lexsem.lexicons
          WHERE extends = dropped AND lexicon <> dropped
          UNION ALL
          SELECT format('space "%s"', space), 'reads texts with it' FROM lexsem.spaces
          WHERE lexicon = dropped AND (lemmatize OR phrases)
          UNION ALL
          SELECT format('model "%s"', model), 'reads words with it' FROM lexsem.models
          WHERE lexicon = dropped) d (owner, what);
    IF dependents IS NOT NULL AND cascade IS NOT TRUE THEN
        RAISE dependent_objects_still_exist USING
            MESSAGE = format('cannot drop lexicon "%s" because others depend on it', dropped),
            DETAIL = format('These do: %s.', dependents),
            HINT = 'Drop those first, or pass cascade => true to delete the rows that name its synsets.';
    ELSIF dependents IS NOT NULL THEN
        RAISE NOTICE 'drop cascades to %', dependents;
    END IF;

    DELETE FROM lexsem.relations r USING lexsem._relation_owners() o
    WHERE (o.source::text, o.relation, o.target::text) = (r.source::text, r.relation, r.target::text)
      AND o.lexicon = dropped;
    IF (SELECT isolated FROM lexsem.lexicons WHERE lexicon = dropped) THEN
        DELETE FROM lexsem.blocked_expansions WHERE lexicon = dropped;
    END IF;
    FOREACH t IN ARRAY '{synsets,senses,glosses,sense_relations,frames,forms,pronunciations,trainings,learned,lexicons}'::text[] LOOP
        EXECUTE format('DELETE FROM lexsem.%I WHERE lexicon = $1', t) USING dropped;
    END LOOP;

    IF dependents IS NOT NULL THEN
        FOREACH t IN ARRAY ARRAY['senses WHERE synset', 'glosses WHERE synset', 'frames WHERE synset',
                                 'relations WHERE source', 'relations WHERE target',
                                 'sense_relations WHERE source', 'sense_relations WHERE target'] LOOP
            EXECUTE format('DELETE FROM lexsem.%s::text IN (SELECT unnest($1))', t) USING gone;
        END LOOP;
        UPDATE lexsem.lexicons SET extends = NULL WHERE extends = dropped;
    END IF;
    DELETE FROM lexsem.synset_counts WHERE synset::text IN (SELECT unnest(gone));
    GET DIAGNOSTICS counts = ROW_COUNT;
    IF counts > 0 THEN
        RAISE NOTICE 'deleted % counts of its synsets from lexsem.synset_counts', counts;
    END IF;
END
$$;
COMMENT ON FUNCTION lexsem.drop_lexicon IS
    'Deletes a lexicon''s rows; refuses if another''s depend on them, unless cascade is true.';

CREATE FUNCTION lexsem.validate(lexicon text DEFAULT NULL)
    RETURNS TABLE (problem text, lexicon text, name text, detail text)
    LANGUAGE sql STABLE PARALLEL SAFE ROWS 10 SET enable_nestloop = off SET jit = off
BEGIN ATOMIC
    SELECT lexsem._require_lexicon($1) WHERE $1 IS NOT NULL;

    WITH owners AS MATERIALIZED (SELECT * FROM lexsem._synset_owners()),
    links AS MATERIALIZED (SELECT * FROM lexsem._relation_owners()),
    link_ends (lexicon, synset) AS MATERIALIZED (
        SELECT k.lexicon, source FROM links k UNION ALL SELECT k.lexicon, target FROM links k),
    known AS MATERIALIZED (SELECT synset FROM owners UNION SELECT synset FROM link_ends),
    bases AS MATERIALIZED (SELECT * FROM lexsem._bases()),

    -- The rows of lexicon B count in lexicon A if B is not in "isolated", or if (A, B) is in "insiders".
    isolated AS MATERIALIZED (SELECT l.lexicon FROM lexsem.lexicons l WHERE l.isolated),
    insiders AS MATERIALIZED (SELECT * FROM bases WHERE base IN (TABLE isolated)),
    private_synsets AS MATERIALIZED (
        SELECT y.synset, y.lexicon AS owner FROM lexsem.synsets y WHERE y.lexicon IN (TABLE isolated)),

    -- An isolated lexicon's relations can close cycles that only it has.
    shared_cycles AS MATERIALIZED (
        SELECT min(coalesce(o.lexicon, 'default')) AS lexicon, min(synset)::text AS name,
               string_agg(synset::text, ', ' ORDER BY synset) AS members
        FROM lexsem._cycle_members('default') LEFT JOIN owners o USING (synset) GROUP BY cycle),
    linked_isolated AS MATERIALIZED (
        SELECT DISTINCT k.lexicon FROM links k WHERE k.lexicon IN (TABLE isolated) AND (k.lexicon = $1 OR $1 IS NULL)),
    private_cycles AS (
        SELECT v.lexicon, min(synset)::text AS name, string_agg(synset::text, ', ' ORDER BY synset) AS members
        FROM linked_isolated v, lexsem._cycle_members(v.lexicon)
        GROUP BY v.lexicon, cycle),
    word_ends (lexicon, synset, lemma, place) AS (
        SELECT r.lexicon, source, source_lemma, 'sense_relations' FROM lexsem.sense_relations r
        UNION ALL
        SELECT r.lexicon, target, target_lemma, 'sense_relations' FROM lexsem.sense_relations r
        UNION ALL
        SELECT f.lexicon, synset, lemma, 'frames' FROM lexsem.frames f),
    problems (problem, lexicon, name, detail) AS (
        SELECT 'cycle', c.lexicon, c.name, 'these are hypernyms of themselves: ' || members
        FROM (TABLE shared_cycles
              UNION ALL SELECT * FROM private_cycles WHERE members NOT IN (SELECT members FROM shared_cycles)) c
        UNION ALL
        SELECT 'cycle', l.lexicon, l.lexicon, 'the lexicon extends itself'
        FROM lexsem.lexicons l WHERE (l.extends, l.lexicon) IN (TABLE bases)
        UNION ALL
        SELECT DISTINCT 'isolated', coalesce(n.lexicon, owner), synset::text,
               format('a row of %s %s names it, but it belongs to isolated lexicon "%s"', place,
                      coalesce('in lexicon "' || n.lexicon || '"', 'without a lexicon'), owner)
        FROM (SELECT s.lexicon, synset, 'senses' FROM lexsem.senses s
              UNION ALL SELECT g.lexicon, synset, 'glosses' FROM lexsem.glosses g
              UNION ALL SELECT r.lexicon, unnest(ARRAY[source, target]), 'relations' FROM lexsem.relations r
              UNION ALL SELECT e.lexicon, synset, place FROM word_ends e) n (lexicon, synset, place)
        JOIN private_synsets USING (synset)
        WHERE EXISTS (TABLE private_synsets) AND ((n.lexicon, owner) IN (TABLE insiders)) IS NOT TRUE
        UNION ALL
        SELECT 'dangling', l.lexicon, l.extends, 'the lexicon that it extends does not exist'
        FROM lexsem.lexicons l
        WHERE l.extends <> 'default'
          AND l.extends NOT IN (SELECT b.lexicon FROM lexsem.lexicons b UNION SELECT s.lexicon FROM lexsem.senses s)
        UNION ALL
        SELECT DISTINCT 'dangling', e.lexicon, e.synset::text,
               'a relation names it, but it has neither a row in synsets nor a word'
        FROM link_ends e
        WHERE NOT EXISTS (SELECT FROM owners o WHERE o.synset = e.synset)
          AND NOT EXISTS (SELECT FROM lexsem.senses s JOIN insiders i ON i.base = s.lexicon
                          WHERE (s.synset, i.lexicon) = (e.synset, e.lexicon))
        UNION ALL
        SELECT DISTINCT 'dangling', s.lexicon, s.synset::text,
               'a sense or gloss names it, but it has neither a row in synsets nor a relation'
        FROM (SELECT s.lexicon, synset FROM lexsem.senses s
              UNION ALL SELECT g.lexicon, synset FROM lexsem.glosses g) s
        WHERE NOT EXISTS (SELECT FROM lexsem.synsets y WHERE y.synset = s.synset)
          AND NOT EXISTS (SELECT FROM link_ends e
                          WHERE e.synset = s.synset
                            AND (e.lexicon NOT IN (TABLE isolated) OR (s.lexicon, e.lexicon) IN (TABLE insiders)))
        UNION ALL
        SELECT DISTINCT 'dangling', e.lexicon, e.synset::text,
               format('%s names its word "%s", which is not in senses', place, lemma)
        FROM word_ends e
        WHERE NOT EXISTS (SELECT FROM lexsem.senses s
                          WHERE (s.synset, s.lemma) = (e.synset, e.lemma)
                            AND (s.lexicon NOT IN (TABLE isolated) OR (e.lexicon, s.lexicon) IN (TABLE insiders)))
        UNION ALL
        SELECT 'dangling', NULL, c.synset::text, format('only the counts "%s" name it', ic)
        FROM lexsem.synset_counts c
        WHERE NOT EXISTS (SELECT FROM known k WHERE k.synset = c.synset)
          AND NOT EXISTS (SELECT FROM lexsem.senses s WHERE s.synset = c.synset)
        UNION ALL
        SELECT 'dangling', r.lexicon, relation, 'the relation is not in relation_types'
        FROM (SELECT k.lexicon, relation FROM links k
              UNION SELECT w.lexicon, relation FROM lexsem.sense_relations w) r
        WHERE relation NOT IN (SELECT relation FROM lexsem.relation_types)
        UNION ALL
        SELECT 'duplicate', s.lexicon, synset::text,
               'it has one word twice: ' || string_agg(lemma, ', ' ORDER BY lemma COLLATE "C")
        FROM lexsem.senses s
        GROUP BY s.lexicon, synset,
                 btrim(replace(CASE WHEN getdatabaseencoding() = 'UTF8' THEN normalize(lemma) ELSE lemma END, '_', ' ')) COLLATE "C"
        HAVING count(*) > 1
        UNION ALL
        SELECT 'duplicate', y.lexicon, id,
               'several synsets have this id: ' || string_agg(synset::text, ', ' ORDER BY synset)
        FROM (SELECT y.lexicon, synset, unnest(ARRAY[nullif(ili, 'in'), source_id]) AS id FROM lexsem.synsets y) y
        WHERE id IS NOT NULL GROUP BY y.lexicon, id HAVING count(DISTINCT synset) > 1
        UNION ALL
        SELECT 'duplicate', a.lexicon, a.source::text,
               format('its %s link to %s is stored in both directions', a.relation, a.target)
        FROM links a JOIN lexsem.relation_types t USING (relation)
        JOIN links b ON (b.source, b.relation, b.target) = (a.target, t.inverse, a.source)
        -- The link is reported in a lexicon that has both rows, and only once.
        WHERE (b.lexicon NOT IN (TABLE isolated) OR (a.lexicon, b.lexicon) IN (TABLE insiders))
          AND ((a.source, a.relation) < (b.source, b.relation)
               OR a.lexicon IN (TABLE isolated) AND (b.lexicon, a.lexicon) NOT IN (TABLE insiders)))
    SELECT * FROM problems p WHERE p.lexicon = $1 OR $1 IS NULL
    ORDER BY p.problem COLLATE "C", p.lexicon, p.name COLLATE "C", p.detail COLLATE "C";
END;
COMMENT ON FUNCTION lexsem.validate IS
    'Lists cycles, dangling names, duplicates and breaches of isolation, in one lexicon or in all.';
