
-- Relation types: the built-in ones, with the user's changes on top.

-- Each pair once.  "lmf" tells where WN-LMF 1.4 allows it: between synsets (y) or words (w).
CREATE VIEW lexsem._relation_pairs (relation, inverse, kind_of, inverse_kind_of, lmf) AS VALUES
    ('hypernym', 'hyponym', NULL, NULL, 'y'),
    ('instance_hypernym', 'instance_hyponym', 'hypernym', 'hyponym', 'y'),
    ('holonym', 'meronym', NULL, NULL, 'y'),
    ('holo_location', 'mero_location', 'holonym', 'meronym', 'y'),
    ('holo_member', 'mero_member', 'holonym', 'meronym', 'y'),
    ('holo_part', 'mero_part', 'holonym', 'meronym', 'y'),
    ('holo_portion', 'mero_portion', 'holonym', 'meronym', 'y'),
    ('holo_substance', 'mero_substance', 'holonym', 'meronym', 'y'),
    ('entails', 'is_entailed_by', NULL, NULL, 'y'),
    ('causes', 'is_caused_by', NULL, NULL, 'y'),
    ('subevent', 'is_subevent_of', NULL, NULL, 'y'),
    ('attribute', 'attribute', NULL, NULL, 'y'),
    ('similar', 'similar', NULL, NULL, 'yw'),
    ('also', NULL, NULL, NULL, 'yw'),
    ('other', NULL, NULL, NULL, 'yw'),
    ('eq_synonym', 'eq_synonym', NULL, NULL, 'y'),
    ('ir_synonym', 'ir_synonym', NULL, NULL, 'y'),
    ('domain_topic', 'has_domain_topic', NULL, NULL, 'yw'),
    ('domain_region', 'has_domain_region', NULL, NULL, 'yw'),
    ('exemplifies', 'is_exemplified_by', NULL, NULL, 'yw'),
    ('antonym', 'antonym', NULL, NULL, 'yw'),
    ('anto_converse', 'anto_converse', 'antonym', 'antonym', 'yw'),
    ('anto_gradable', 'anto_gradable', 'antonym', 'antonym', 'yw'),
    ('anto_simple', 'anto_simple', 'antonym', 'antonym', 'yw'),
    ('be_in_state', 'state_of', NULL, NULL, 'y'),
    ('classifies', 'classified_by', NULL, NULL, 'y'),
    ('restricts', 'restricted_by', NULL, NULL, 'y'),
    ('in_manner', 'manner_of', NULL, NULL, 'y'),
    ('role', 'involved', NULL, NULL, 'y'),
    ('agent', 'involved_agent', 'role', 'involved', 'y'),
    ('patient', 'involved_patient', 'role', 'involved', 'y'),
    ('result', 'involved_result', 'role', 'involved', 'y'),
    ('instrument', 'involved_instrument', 'role', 'involved', 'y'),
    ('location', 'involved_location', 'role', 'involved', 'y'),
    ('direction', 'involved_direction', 'role', 'involved', 'y'),
    ('source_direction', 'involved_source_direction', 'role', 'involved', 'y'),
    ('target_direction', 'involved_target_direction', 'role', 'involved', 'y'),
    ('co_role', 'co_role', NULL, NULL, 'y'),
    ('co_agent_instrument', 'co_instrument_agent', 'co_role', 'co_role', 'y'),
    ('co_agent_patient', 'co_patient_agent', 'co_role', 'co_role', 'y'),
    ('co_agent_result', 'co_result_agent', 'co_role', 'co_role', 'y'),
    ('co_instrument_patient', 'co_patient_instrument', 'co_role', 'co_role', 'y'),
    ('co_instrument_result', 'co_result_instrument', 'co_role', 'co_role', 'y'),
    ('feminine', 'has_feminine', NULL, NULL, 'yw'),
    ('masculine', 'has_masculine', NULL, NULL, 'yw'),
    ('young', 'has_young', NULL, NULL, 'yw'),
    ('diminutive', 'has_diminutive', NULL, NULL, 'yw'),
    ('augmentative', 'has_augmentative', NULL, NULL, 'yw'),
    ('derivation', 'derivation', NULL, NULL, 'w'),
    ('pertainym', NULL, NULL, NULL, 'w'),
    ('participle', NULL, NULL, NULL, 'w'),
    ('metaphor', 'has_metaphor', NULL, NULL, 'w'),
    ('metonym', 'has_metonym', NULL, NULL, 'w'),
    ('simple_aspect_ip', 'simple_aspect_pi', NULL, NULL, 'w'),
    ('secondary_aspect_ip', 'secondary_aspect_pi', NULL, NULL, 'w'),
    ('body_part', NULL, NULL, NULL, 'w'),
    ('by_means_of', NULL, NULL, NULL, 'w'),
    ('destination', NULL, NULL, NULL, 'w'),
    ('event', NULL, NULL, NULL, 'w'),
    ('material', NULL, NULL, NULL, 'w'),
    ('property', NULL, NULL, NULL, 'w'),
    ('state', NULL, NULL, NULL, 'w'),
    ('undergoer', NULL, NULL, NULL, 'w'),
    ('uses', NULL, NULL, NULL, 'w'),
    ('vehicle', NULL, NULL, NULL, 'w'),
    -- Hindi WordNet's own
    ('ability_verb', 'is_ability_verb_of', NULL, NULL, ''),
    ('capability_verb', 'is_capability_verb_of', NULL, NULL, ''),
    ('function_verb', 'is_function_verb_of', NULL, NULL, ''),
    ('causative', 'is_causative_of', NULL, NULL, ''),
    ('modifies_noun', 'is_modified_by_adjective', NULL, NULL, ''),
    ('modifies_verb', 'is_modified_by_adverb', NULL, NULL, ''),
    ('gradation', 'gradation', NULL, NULL, '');

CREATE VIEW lexsem._builtin_relation_types AS
    SELECT relation, inverse, kind_of, lmf FROM lexsem._relation_pairs
    UNION ALL
    SELECT inverse, relation, inverse_kind_of, lmf FROM lexsem._relation_pairs
    WHERE inverse <> relation
    UNION ALL
    SELECT 'troponym', 'hypernym', 'hyponym', '';

CREATE TABLE lexsem.relation_type_changes (
    relation text COLLATE "C" PRIMARY KEY,
    inverse text COLLATE "C",
    kind_of text COLLATE "C",
    removed boolean NOT NULL DEFAULT false
);
COMMENT ON TABLE lexsem.relation_type_changes IS 'Where edits to lexsem.relation_types are kept.';

CREATE VIEW lexsem.relation_types AS
    SELECT relation, inverse, kind_of FROM lexsem.relation_type_changes WHERE NOT removed
    UNION ALL
    SELECT relation, inverse, kind_of FROM lexsem._builtin_relation_types
    WHERE relation NOT IN (SELECT relation FROM lexsem.relation_type_changes);
COMMENT ON VIEW lexsem.relation_types IS
    'Each relation, its inverse, and the relation that includes it.  It can be edited.';

-- The edit triggers run as their owner, so that a grant on the view is enough.
CREATE FUNCTION lexsem._edit_relation_type() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF TG_OP <> 'INSERT' THEN
        IF OLD.relation IN ('hypernym', 'hyponym') THEN
            RAISE feature_not_supported USING
                MESSAGE = format('cannot change relation type "%s"', OLD.relation),
                DETAIL = 'The taxonomy is made of it.';
        END IF;
        DELETE FROM lexsem.relation_type_changes WHERE relation = OLD.relation;
        INSERT INTO lexsem.relation_type_changes (relation, removed)
            SELECT relation, true FROM lexsem.relation_types WHERE relation = OLD.relation;
    END IF;
    IF TG_OP = 'DELETE' THEN
        RETURN OLD;
    END IF;

    -- Declaring a type declares its inverse, so both rows of a pair may be inserted.
    IF EXISTS (SELECT FROM lexsem.relation_types
               WHERE relation = NEW.relation AND inverse IS DISTINCT FROM NEW.inverse) THEN
        RAISE unique_violation USING
            MESSAGE = format('relation type "%s" already exists, with another inverse', NEW.relation);
    END IF;
    INSERT INTO lexsem.relation_type_changes AS c
        SELECT NEW.relation, NEW.inverse, NEW.kind_of
        WHERE NOT EXISTS (SELECT FROM lexsem.relation_types
                          WHERE relation = NEW.relation AND (NEW.kind_of IS NULL OR kind_of = NEW.kind_of))
        UNION ALL
        SELECT NEW.inverse, NEW.relation,
               (SELECT inverse FROM lexsem.relation_types WHERE relation = NEW.kind_of)
        WHERE NEW.inverse <> NEW.relation
          AND NOT EXISTS (SELECT FROM lexsem.relation_types WHERE relation = NEW.inverse)
        ON CONFLICT (relation) DO UPDATE
            SET (inverse, kind_of, removed) = (excluded.inverse, excluded.kind_of, false);
    RETURN NEW;
END
$$;
REVOKE ALL ON FUNCTION lexsem._edit_relation_type FROM PUBLIC;
CREATE TRIGGER edit INSTEAD OF INSERT OR UPDATE OR DELETE ON lexsem.relation_types
    FOR EACH ROW EXECUTE FUNCTION lexsem._edit_relation_type();

-- The setting is missing or empty until the library is loaded, unless it has been set.  The view calls no
-- function that reads a table, so that a grant on the view is enough.
CREATE VIEW lexsem.all_relations AS
    WITH RECURSIVE in_use (lexicon) AS (
        SELECT coalesce(nullif(current_setting('lexsem.lexicon', true), ''), 'default') COLLATE "C"
        UNION
        SELECT extends FROM lexsem.lexicons JOIN in_use USING (lexicon)),
    visible AS NOT MATERIALIZED (
        SELECT source, relation, target FROM lexsem.relations r
        WHERE r.lexicon IS NULL
           OR r.lexicon NOT IN (SELECT lexicon FROM lexsem.lexicons WHERE isolated EXCEPT TABLE in_use))
    SELECT source, relation, target FROM visible
    UNION
    SELECT target, inverse, source
    FROM visible JOIN lexsem.relation_types USING (relation)
    WHERE inverse IS NOT NULL;
COMMENT ON VIEW lexsem.all_relations IS
    'lexsem.relations in both directions, without those of isolated lexicons that are not in use.';
