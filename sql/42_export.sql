
-- Writing a lexicon as WN-LMF 1.4.  src/load/lmf.c reads the made-up ids and Dublin Core attributes
-- that carry what the format has no place for.

CREATE FUNCTION lexsem._xml_escape(text) RETURNS text
    AS 'MODULE_PATHNAME', 'lexsem_xml_escape' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION lexsem._xml_id(text) RETURNS text
    AS 'MODULE_PATHNAME', 'lexsem_xml_id' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

-- These give NULL, which concat() leaves out, for a NULL value.
CREATE FUNCTION lexsem._xml_attribute(name text, value text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN ' ' || name || '="' || lexsem._xml_escape(value) || '"';
CREATE FUNCTION lexsem._xml_element(name text, value text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN E'\n      <' || name || '>' || lexsem._xml_escape(value) || '</' || name || '>';
CREATE FUNCTION lexsem._lmf_examples(examples text[]) RETURNS text
    LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
    RETURN (SELECT string_agg(lexsem._xml_element('Example', e), '') FROM unnest(examples) e);

-- An id that a file gave is kept if XML allows it.
CREATE FUNCTION lexsem._lmf_id(given text, made_up text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN CASE WHEN ascii(given) > 64 AND strpos(given, ' ') = 0 THEN lexsem._xml_escape(given)
                ELSE 'lexsem-' || made_up END;
CREATE FUNCTION lexsem._lmf_sense_id(given text, synset synset, lemma text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN lexsem._lmf_id(given, lexsem._xml_id(synset::text) || '-' || lexsem._xml_id(lemma));
CREATE FUNCTION lexsem._lmf_relation(element text, relation text, is_standard boolean, target text)
    RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN E'\n      <' || element || ' target="' || target || '"'
        || CASE WHEN is_standard THEN lexsem._xml_attribute('relType', relation)
                ELSE ' relType="other"' || lexsem._xml_attribute('dc:type', relation) END || '/>';

CREATE FUNCTION lexsem.export_lmf(lexicon text) RETURNS text
    LANGUAGE sql STABLE STRICT PARALLEL SAFE SET enable_nestloop = off SET jit = off
BEGIN ATOMIC
    SELECT lexsem._require_lexicon($1);

    WITH standard AS (SELECT relation, lmf FROM lexsem._builtin_relation_types),
    hidden AS (SELECT l.lexicon FROM lexsem.lexicons l WHERE l.isolated
               EXCEPT SELECT b.base FROM lexsem._bases() b WHERE b.lexicon = $1),
    own_senses AS MATERIALIZED (
        SELECT lemma, synset, rank, tag_count, sense_key, member, adjposition, examples, source_id, entry_id
        FROM lexsem.senses s WHERE s.lexicon = $1),
    own_glosses AS (SELECT synset, definition, examples FROM lexsem.glosses g WHERE g.lexicon = $1),

    -- Other tools expect both directions.
    stored_links AS MATERIALIZED (SELECT * FROM lexsem._relation_owners() r WHERE r.lexicon = $1),
    links AS MATERIALIZED (
        SELECT source, relation, target FROM stored_links
        UNION
        SELECT target, inverse, source FROM stored_links JOIN lexsem.relation_types USING (relation)
        WHERE inverse IN (SELECT relation FROM standard WHERE lmf LIKE '%y%')),
    stored_word_links AS MATERIALIZED (
        SELECT source, source_lemma, relation, target, target_lemma FROM lexsem.sense_relations r WHERE r.lexicon = $1),
    word_links AS MATERIALIZED (
        SELECT source, source_lemma, relation, target, target_lemma FROM stored_word_links
        UNION
        SELECT target, target_lemma, inverse, source, source_lemma
        FROM stored_word_links JOIN lexsem.relation_types USING (relation)
        WHERE inverse IN (SELECT relation FROM standard WHERE lmf LIKE '%w%')),
    own_frames AS MATERIALIZED (
        SELECT synset, lemma, frame, 'lexsem--frame-' || dense_rank() OVER (ORDER BY frame) AS id
        FROM lexsem.frames f WHERE f.lexicon = $1),

    -- Every sense and synset that the file names, its own or not.
    named_senses AS MATERIALIZED (
        SELECT DISTINCT ON (synset, lemma COLLATE "C") synset, lemma,
               lexsem._lmf_sense_id(s.source_id, synset, lemma) AS id,
               s.lexicon IS NOT DISTINCT FROM $1 AS is_own, s.entry_id
        FROM (SELECT synset, lemma FROM own_senses UNION SELECT synset, lemma FROM own_frames
              UNION SELECT source, source_lemma FROM word_links
              UNION SELECT target, target_lemma FROM word_links) n
        LEFT JOIN (SELECT s.synset, s.lemma, s.lexicon, s.source_id, s.entry_id FROM lexsem.senses s
                   WHERE s.lexicon NOT IN (TABLE hidden)) s USING (synset, lemma)
        ORDER BY synset, lemma COLLATE "C", is_own DESC, s.lexicon),
    named_synsets AS MATERIALIZED (
        SELECT synset, lexsem._lmf_id(y.source_id, lexsem._xml_id(synset::text)) AS id,
               coalesce(o.lexicon, 'default') AS owner, coalesce(y.pos, 'n') AS pos,
               y.definition, y.examples, y.lexname, y.ili, y.ili_definition, y.source_id
        FROM (SELECT synset FROM lexsem.synsets y WHERE y.lexicon = $1
              UNION SELECT synset FROM own_senses UNION SELECT synset FROM own_glosses
              UNION SELECT source FROM links UNION SELECT target FROM links) n
        LEFT JOIN lexsem.synsets y USING (synset)
        LEFT JOIN lexsem._synset_owners() o USING (synset)),

    sense_bodies AS MATERIALIZED (
        SELECT n.*, f.subcat, r.body
        FROM named_senses n
        LEFT JOIN (SELECT synset, lemma, string_agg(id, ' ' ORDER BY frame) AS subcat
                   FROM own_frames GROUP BY synset, lemma) f USING (synset, lemma)
        LEFT JOIN (SELECT source, source_lemma,
                          string_agg(lexsem._lmf_relation('SenseRelation', relation, lmf LIKE '%w%', t.id),
                                     '' ORDER BY relation, t.id COLLATE "C")
                   FROM word_links LEFT JOIN standard USING (relation)
                   JOIN named_senses t ON (t.synset, t.lemma) = (target, target_lemma)
                   GROUP BY source, source_lemma) r (synset, lemma, body) USING (synset, lemma)),
    entry_senses AS (
        SELECT lemma, min(replace(y.pos, 's', 'a')) AS pos, s.entry_id,
               string_agg(concat(
                   E'\n      <Sense id="', b.id, '" synset="', y.id, '" n="', greatest(s.rank, 0), '"',
                   lexsem._xml_attribute('dc:identifier', s.sense_key),
                   lexsem._xml_attribute('adjposition', s.adjposition),
                   lexsem._xml_attribute('subcat', b.subcat), '>', b.body, lexsem._lmf_examples(s.examples),
                   '<Count>' || nullif(s.tag_count, 0) || '</Count>', '</Sense>'),
                   '' ORDER BY s.rank, synset) AS body
        FROM own_senses s JOIN sense_bodies b USING (synset, lemma) JOIN named_synsets y USING (synset)
        GROUP BY lemma, s.entry_id, CASE WHEN s.entry_id IS NULL THEN replace(y.pos, 's', 'a') END),
    entry_forms AS (
        SELECT lemma, replace(pos, 's', 'a') AS pos,
               string_agg(concat(E'\n      <Form', lexsem._xml_attribute('writtenForm', form), '/>'),
                          '' ORDER BY form COLLATE "C") AS body
        FROM lexsem.forms f WHERE f.lexicon = $1 GROUP BY 1, 2),
    entry_sounds AS (
        SELECT lemma, replace(pos, 's', 'a') AS pos,
               string_agg(concat('<Pronunciation', lexsem._xml_attribute('variety', nullif(variety, '')), '>',
                                 lexsem._xml_escape(pronunciation), '</Pronunciation>'),
                          '' ORDER BY variety, pronunciation) AS body
        FROM lexsem.pronunciations p WHERE p.lexicon = $1 GROUP BY 1, 2),
    entries (lemma, xml) AS (
        SELECT lemma, concat(
            E'\n    <LexicalEntry id="',
            lexsem._lmf_id(entry_id, '-entry-' || lexsem._xml_id(lemma) || '-' || pos), E'">\n      <Lemma',
            lexsem._xml_attribute('writtenForm', lemma), lexsem._xml_attribute('partOfSpeech', pos), '>',
            p.body, '</Lemma>', f.body, s.body, E'\n    </LexicalEntry>')
        FROM entry_senses s FULL JOIN entry_forms f USING (lemma, pos) FULL JOIN entry_sounds p USING (lemma, pos)
        UNION ALL
        SELECT min(lemma), concat(
            E'\n    <ExternalLexicalEntry id="', entry, '">',
            string_agg(concat(E'\n      <ExternalSense id="', id, '">', body, '</ExternalSense>'),
                       '' ORDER BY id COLLATE "C"), E'\n    </ExternalLexicalEntry>')
        FROM (SELECT *, lexsem._lmf_id(entry_id, '-external-' || lexsem._xml_id(lemma)) AS entry
              FROM sense_bodies WHERE NOT is_own) e
        GROUP BY entry),

    synset_elements (synset, xml) AS (
        SELECT synset, CASE WHEN owner = $1 THEN concat(
            E'\n    <Synset id="', y.id, '"', lexsem._xml_attribute('ili', coalesce(y.ili, '')),
            lexsem._xml_attribute('partOfSpeech', y.pos), lexsem._xml_attribute('lexfile', y.lexname),
            ' members="' || m.members || '"', lexsem._xml_attribute('dc:title', synset::text),
            lexsem._xml_attribute('dc:identifier', nullif(y.source_id, y.id)), '>',
            lexsem._xml_element('Definition', coalesce(g.definition, y.definition)),
            lexsem._xml_element('ILIDefinition', y.ili_definition), r.body,
            lexsem._lmf_examples(coalesce(g.examples, y.examples)), E'\n    </Synset>')
        ELSE concat(
            E'\n    <ExternalSynset id="', y.id, '">', lexsem._xml_element('Definition', g.definition), r.body,
            lexsem._lmf_examples(g.examples), '</ExternalSynset>') END
        FROM named_synsets y
        LEFT JOIN own_glosses g USING (synset)
        LEFT JOIN (SELECT synset, string_agg(lexsem._lmf_sense_id(source_id, synset, lemma), ' '
                                             ORDER BY member, lemma COLLATE "C") AS members
                   FROM own_senses GROUP BY synset) m USING (synset)
        LEFT JOIN (SELECT source,
                          string_agg(lexsem._lmf_relation('SynsetRelation', relation, lmf LIKE '%y%', t.id),
                                     '' ORDER BY relation, target)
                   FROM links LEFT JOIN standard USING (relation) JOIN named_synsets t ON t.synset = target
                   GROUP BY source) r (synset, body) USING (synset)),

    header AS (
        SELECT l.language, l.extends, l.label, l.version, l.license, l.email, l.url, l.citation, l.source_id,
               l.isolated,
               coalesce(l.extends, (SELECT min(owner) FROM named_synsets WHERE owner <> $1)) AS base
        FROM (SELECT $1 COLLATE "C") n (lexicon) LEFT JOIN lexsem.lexicons l USING (lexicon))
    SELECT concat(
        E'<?xml version="1.0" encoding="UTF-8"?>\n'
        '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.4.dtd">\n'
        '<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">\n  <', element,
        ' id="', lexsem._lmf_id(h.source_id, lexsem._xml_id($1)), '"',
        lexsem._xml_attribute('label', coalesce(h.label, '')),
        lexsem._xml_attribute('language', coalesce(h.language, b.language, 'en')),
        lexsem._xml_attribute('email', coalesce(h.email, '')),
        lexsem._xml_attribute('license', coalesce(h.license, '')),
        lexsem._xml_attribute('version', coalesce(h.version, '')),
        lexsem._xml_attribute('url', h.url), lexsem._xml_attribute('citation', h.citation),
        ' dc:format="lexsem"', lexsem._xml_attribute('dc:title', $1),
        lexsem._xml_attribute('dc:relation', h.extends),
        CASE WHEN h.isolated THEN ' dc:type="isolated"' END, '>',
        E'\n    <Extends ref="' || lexsem._lmf_id(b.source_id, lexsem._xml_id(h.base)) || '"'
            || lexsem._xml_attribute('version', coalesce(b.version, '')) || '/>',
        (SELECT string_agg(xml, '' ORDER BY lemma COLLATE "C", xml COLLATE "C") FROM entries),
        (SELECT string_agg(xml, '' ORDER BY synset) FROM synset_elements),
        (SELECT string_agg(concat(E'\n    <SyntacticBehaviour id="', id, '"',
                                  lexsem._xml_attribute('subcategorizationFrame', frame),
                                  ' senses="' || senses || '"', '/>'), '' ORDER BY frame)
         FROM (SELECT f.id, frame, string_agg(n.id, ' ' ORDER BY n.id COLLATE "C") FILTER (WHERE NOT is_own)
               FROM own_frames f JOIN named_senses n USING (synset, lemma)
               GROUP BY f.id, frame) f (id, frame, senses)),
        E'\n  </', element, E'>\n</LexicalResource>\n')
    FROM (SELECT *, CASE WHEN base IS NULL THEN 'Lexicon' ELSE 'LexiconExtension' END AS element
          FROM header) h
    LEFT JOIN lexsem.lexicons b ON b.lexicon = h.base;
END;
COMMENT ON FUNCTION lexsem.export_lmf IS 'A lexicon as a WN-LMF 1.4 document.';
