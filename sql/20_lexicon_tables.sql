
-- The tables of lexicons.
--
-- They have no foreign keys, and this script puts no rows in them: either would break a parallel
-- restore or a subscription.  lexsem.validate() checks them instead.
--
-- The column "loaded" marks the rows that a loader wrote.  Those are compiled into large images that
-- rarely change, and the other rows into small ones that are rebuilt after each edit.

CREATE TABLE lexsem.lexicons (
    lexicon text COLLATE "C" PRIMARY KEY DEFAULT 'default',
    language text COLLATE "C",
    extends text COLLATE "C",
    label text,
    version text,
    license text,
    email text,
    url text,
    citation text,
    source_id text COLLATE "C",
    format text COLLATE "C",
    isolated boolean NOT NULL DEFAULT false
);
COMMENT ON TABLE lexsem.lexicons IS 'The words of one language, perhaps on top of another lexicon.';

CREATE TABLE lexsem.synsets (
    synset synset PRIMARY KEY,
    lexicon text COLLATE "C" NOT NULL DEFAULT 'default',
    pos text COLLATE "C" NOT NULL DEFAULT 'n'
        CHECK (pos IN ('n', 'v', 'a', 's', 'r', 't', 'c', 'p', 'x', 'u')),
    definition text,
    examples text[] DEFAULT '{}',
    lexname text,
    ili text COLLATE "C",
    source_id text COLLATE "C",
    ili_definition text,
    loaded boolean NOT NULL DEFAULT false
);
CREATE INDEX ON lexsem.synsets (ili) WHERE ili IS NOT NULL;
CREATE INDEX synsets_by_lexicon ON lexsem.synsets (loaded, lexicon);
COMMENT ON TABLE lexsem.synsets IS 'Meanings, with their parts of speech and glosses.';

-- Puts a new sense last among its word's senses, and among its synset's words.
CREATE SEQUENCE lexsem.sense_order AS integer START 1000000;
SELECT pg_catalog.pg_extension_config_dump('lexsem.sense_order', '');

CREATE TABLE lexsem.senses (
    lemma text NOT NULL CONSTRAINT senses_lemma_length CHECK (octet_length(lemma) BETWEEN 1 AND 1000),
    synset synset NOT NULL,
    lexicon text COLLATE "C" NOT NULL DEFAULT 'default',
    rank integer NOT NULL DEFAULT nextval('lexsem.sense_order'),
    tag_count integer NOT NULL DEFAULT 0 CHECK (tag_count >= 0),
    sense_key text COLLATE "C",
    member integer NOT NULL DEFAULT nextval('lexsem.sense_order'),
    adjposition text,
    examples text[],
    source_id text COLLATE "C",
    entry_id text COLLATE "C",
    loaded boolean NOT NULL DEFAULT false,
    PRIMARY KEY (synset, lexicon, lemma)
);
CREATE INDEX ON lexsem.senses (lemma);
CREATE INDEX senses_by_lexicon ON lexsem.senses (loaded, lexicon);
COMMENT ON TABLE lexsem.senses IS 'Which words have which meanings.';

CREATE TABLE lexsem.relations (
    source synset NOT NULL,
    relation text COLLATE "C" NOT NULL,
    target synset NOT NULL,
    lexicon text COLLATE "C",
    loaded boolean NOT NULL DEFAULT false,
    PRIMARY KEY (source, relation, target)
);
CREATE INDEX ON lexsem.relations (target);
CREATE INDEX relations_by_lexicon ON lexsem.relations (loaded, lexicon);
COMMENT ON TABLE lexsem.relations IS 'Links between synsets; either direction is enough.';

CREATE TABLE lexsem.glosses (
    synset synset NOT NULL,
    lexicon text COLLATE "C" NOT NULL DEFAULT 'default',
    definition text,
    examples text[] DEFAULT '{}',
    loaded boolean NOT NULL DEFAULT false,
    PRIMARY KEY (synset, lexicon)
);
CREATE INDEX glosses_by_lexicon ON lexsem.glosses (loaded, lexicon);
COMMENT ON TABLE lexsem.glosses IS 'A lexicon''s own gloss of another''s synset.';

CREATE TABLE lexsem.sense_relations (
    source synset NOT NULL,
    source_lemma text NOT NULL,
    relation text COLLATE "C" NOT NULL,
    target synset NOT NULL,
    target_lemma text NOT NULL,
    lexicon text COLLATE "C" NOT NULL DEFAULT 'default',
    loaded boolean NOT NULL DEFAULT false,
    PRIMARY KEY (source, relation, target, source_lemma, target_lemma, lexicon)
);
CREATE INDEX sense_relations_by_lexicon ON lexsem.sense_relations (loaded, lexicon);
COMMENT ON TABLE lexsem.sense_relations IS 'Links between words; either direction is enough.';

CREATE TABLE lexsem.forms (
    form text NOT NULL,
    lemma text NOT NULL,
    pos text COLLATE "C" NOT NULL DEFAULT 'n',
    lexicon text COLLATE "C" NOT NULL DEFAULT 'default',
    loaded boolean NOT NULL DEFAULT false,
    PRIMARY KEY (form, lemma, pos, lexicon)
);
CREATE INDEX forms_by_lexicon ON lexsem.forms (loaded, lexicon);
COMMENT ON TABLE lexsem.forms IS 'Irregular forms, such as geese for goose.';

CREATE TABLE lexsem.frames (
    synset synset NOT NULL,
    lemma text NOT NULL,
    frame text COLLATE "C" NOT NULL,
    lexicon text COLLATE "C" NOT NULL DEFAULT 'default',
    PRIMARY KEY (synset, frame, lemma, lexicon)
);
COMMENT ON TABLE lexsem.frames IS 'The sentence frames that a verb''s sense fits.';

CREATE TABLE lexsem.pronunciations (
    lemma text NOT NULL,
    pronunciation text COLLATE "C" NOT NULL,
    variety text COLLATE "C" NOT NULL DEFAULT '',
    pos text COLLATE "C" NOT NULL DEFAULT 'n',
    lexicon text COLLATE "C" NOT NULL DEFAULT 'default',
    PRIMARY KEY (lemma, pos, pronunciation, variety, lexicon)
);
COMMENT ON TABLE lexsem.pronunciations IS 'How words are spoken.';

CREATE TABLE lexsem.synset_counts (
    ic text COLLATE "C" NOT NULL DEFAULT 'default',
    synset synset NOT NULL,
    count float8 NOT NULL CHECK (count >= 0 AND count < 1e300),
    PRIMARY KEY (ic, synset)
);
COMMENT ON TABLE lexsem.synset_counts IS
    'Counts for information content; each includes those of the synset''s descendants.';
