-- The tables of tagged texts, and of what is trained.

CREATE TABLE lexsem.corpus_tokens (
    corpus text COLLATE "C" NOT NULL,
    document text COLLATE "C" NOT NULL,
    ordinal integer NOT NULL,
    sentence integer NOT NULL DEFAULT 1,
    token text NOT NULL,
    tag text COLLATE "C",
    lemma text,
    pos text COLLATE "C",
    synset synset,
    PRIMARY KEY (corpus, document, ordinal)
);
COMMENT ON TABLE lexsem.corpus_tokens IS 'Texts whose words are tagged with their senses.';

CREATE TABLE lexsem.trainings (
    lexicon text COLLATE "C" PRIMARY KEY,
    corpus text COLLATE "C",
    seed bigint NOT NULL
);
COMMENT ON TABLE lexsem.trainings IS 'The lexicons that lexsem.train_lexicon() has trained.';

CREATE TABLE lexsem.learned (
    lexicon text COLLATE "C" NOT NULL,
    part text COLLATE "C" NOT NULL,
    number integer NOT NULL,
    name text COLLATE "C" NOT NULL,
    data bytea NOT NULL,
    PRIMARY KEY (lexicon, part, number)
);
ALTER TABLE lexsem.learned ALTER data SET STORAGE EXTERNAL;
COMMENT ON TABLE lexsem.learned IS 'The vectors and weights that lexsem.train_lexicon() made, packed.';

CREATE TABLE lexsem.models (
    model text COLLATE "C" PRIMARY KEY,
    kind text NOT NULL,
    lexicon text COLLATE "C",
    format integer NOT NULL
);
COMMENT ON TABLE lexsem.models IS 'The classifiers, and the models of selectional preferences.';

-- Each feature has a weight for each label.  In a tree, it also has the feature to go to without it.
-- "common" says which features so many training texts had that lexsem.rules() shows them to any reader.
CREATE TABLE lexsem.model_words (
    model text COLLATE "C" NOT NULL,
    word text COLLATE "C" NOT NULL,
    algorithm text NOT NULL,
    seed bigint NOT NULL,
    labels text[] NOT NULL,
    telling_words text[] NOT NULL,
    features text[] NOT NULL,
    weights real[] NOT NULL,
    branches integer[] NOT NULL,
    common boolean[],
    PRIMARY KEY (model, word)
);
ALTER TABLE lexsem.model_words ALTER features SET STORAGE EXTERNAL, ALTER weights SET STORAGE EXTERNAL;
COMMENT ON TABLE lexsem.model_words IS 'What a classifier knows about each word; lexsem.rules() shows it.';

CREATE TABLE lexsem.preferences (
    model text COLLATE "C" NOT NULL,
    predicate text COLLATE "C" NOT NULL,
    synsets synset[] NOT NULL,
    counts float8[] NOT NULL,
    PRIMARY KEY (model, predicate)
);
COMMENT ON TABLE lexsem.preferences IS 'How often each predicate had an argument in each class.';
