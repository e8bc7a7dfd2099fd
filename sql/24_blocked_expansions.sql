
-- The expansions that a user has forbidden.

CREATE TABLE lexsem.blocked_expansions (
    expansion text NOT NULL,
    term text,
    lexicon text COLLATE "C" NOT NULL DEFAULT 'default',
    UNIQUE NULLS NOT DISTINCT (expansion, term, lexicon)
);
-- A key with NULL in it cannot identify a row to a subscriber.
ALTER TABLE lexsem.blocked_expansions REPLICA IDENTITY FULL;
COMMENT ON TABLE lexsem.blocked_expansions IS
    'Words that a search never adds for a term; a NULL term stands for every term.';
