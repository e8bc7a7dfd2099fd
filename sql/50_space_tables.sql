
-- The tables of word spaces.  They change through their functions.

CREATE TABLE lexsem.spaces (
    space text COLLATE "C" PRIMARY KEY,
    context text NOT NULL,
    window_size integer NOT NULL CHECK (window_size BETWEEN 1 AND 1000),
    decay boolean NOT NULL,
    weighting text NOT NULL,
    min_count integer NOT NULL,
    lemmatize boolean NOT NULL,
    phrases boolean NOT NULL,
    lexicon text COLLATE "C" NOT NULL,
    smoothing float8 NOT NULL CHECK (smoothing BETWEEN 0 AND 1),
    documents bigint NOT NULL DEFAULT 0 CHECK (documents >= 0),
    total bigint NOT NULL DEFAULT 0,
    last_word integer NOT NULL DEFAULT 0 CHECK (last_word BETWEEN 0 AND 1073741823),
    last_document integer NOT NULL DEFAULT 0 CHECK (last_document >= 0),
    reduction text,
    dimensions integer,
    topics integer,
    singular_values real[],
    stopwords text[] NOT NULL
);
COMMENT ON TABLE lexsem.spaces IS 'The word spaces, with their options and sizes.';

-- The free room lets a daily update leave the indexes alone.
CREATE TABLE lexsem.vocabulary (
    space text COLLATE "C" NOT NULL,
    word text COLLATE "C" NOT NULL,
    key integer NOT NULL,
    count bigint NOT NULL,
    documents bigint NOT NULL,
    merged bigint NOT NULL,
    PRIMARY KEY (word, space),
    UNIQUE (space, key)
) WITH (fillfactor = 50);
COMMENT ON TABLE lexsem.vocabulary IS 'Every word that a space has ever had; read lexsem.words instead.';

-- Where only pairs were merged in, a word is as frequent as they imply.
CREATE VIEW lexsem._words AS
    SELECT space, word, key,
           greatest(count, (merged + per_occurrence - 1) / per_occurrence) AS count, v.documents
    FROM lexsem.vocabulary v JOIN lexsem.spaces USING (space),
         LATERAL (SELECT CASE WHEN context = 'document' THEN 1
                              WHEN decay THEN 2 * window_size * (window_size + 1)
                              ELSE 4 * window_size END) o (per_occurrence);

CREATE VIEW lexsem.words AS SELECT * FROM lexsem._words WHERE count > 0;
COMMENT ON VIEW lexsem.words IS 'Each space''s words, with their keys and frequencies.';

CREATE TABLE lexsem.documents (
    space text COLLATE "C" NOT NULL,
    id text COLLATE "C",
    key integer NOT NULL,
    tokens bytea,
    PRIMARY KEY (space, key),
    UNIQUE (id, space)
);
ALTER TABLE lexsem.documents ALTER tokens SET STORAGE EXTERNAL;
COMMENT ON TABLE lexsem.documents IS 'The texts that have ids, and all those of a document space.';

CREATE TABLE lexsem.count_blocks (
    space text COLLATE "C" NOT NULL,
    segment bigint NOT NULL,
    block integer NOT NULL,
    data bytea NOT NULL,
    PRIMARY KEY (space, segment, block)
);
ALTER TABLE lexsem.count_blocks ALTER data SET STORAGE EXTERNAL;
COMMENT ON TABLE lexsem.count_blocks IS 'The counts, packed; read lexsem.cooccurrences instead.';

CREATE TABLE lexsem.embeddings (
    space text COLLATE "C" NOT NULL,
    word text COLLATE "C" NOT NULL,
    vector real[] NOT NULL,
    PRIMARY KEY (space, word)
);
ALTER TABLE lexsem.embeddings ALTER vector SET STORAGE EXTERNAL;
COMMENT ON TABLE lexsem.embeddings IS 'The vectors that lexsem.reduce() made.';

CREATE TABLE lexsem.topic_words (LIKE lexsem.embeddings INCLUDING INDEXES);
COMMENT ON TABLE lexsem.topic_words IS 'How often lexsem.fit_topics() put each word in each topic.';
