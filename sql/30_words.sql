
-- Words, and a synset's words and gloss.  A NULL lexicon stands for the setting lexsem.lexicon.

CREATE FUNCTION lexsem.synsets(
    word text, pos text DEFAULT NULL, lexicon text DEFAULT NULL, exact boolean DEFAULT false)
    RETURNS TABLE (synset synset)
    AS 'MODULE_PATHNAME', 'lexsem_synsets' LANGUAGE c STABLE PARALLEL SAFE COST 300 ROWS 4;
COMMENT ON FUNCTION lexsem.synsets IS
    'A word''s senses, in order; inflections are undone unless exact.';

CREATE FUNCTION lexsem.lemmatize(word text, pos text DEFAULT NULL, lexicon text DEFAULT NULL)
    RETURNS text
    AS 'MODULE_PATHNAME', 'lexsem_lemmatize' LANGUAGE c STABLE PARALLEL SAFE COST 40;
COMMENT ON FUNCTION lexsem.lemmatize IS
    'The likeliest lemma, in lower case; the word itself if it is unknown.';

CREATE FUNCTION lexsem.base_forms(word text, pos text DEFAULT NULL, lexicon text DEFAULT NULL)
    RETURNS TABLE (lemma text, pos text)
    AS 'MODULE_PATHNAME', 'lexsem_base_forms' LANGUAGE c STABLE PARALLEL SAFE COST 50 ROWS 2;
COMMENT ON FUNCTION lexsem.base_forms IS 'Every lemma of which the word can be a form.';

CREATE FUNCTION lexsem.tokens(text text, lexicon text DEFAULT NULL)
    RETURNS TABLE (ordinal integer, start integer, token text, lemma text, stop boolean)
    AS 'MODULE_PATHNAME', 'lexsem_tokens' LANGUAGE c STABLE PARALLEL SAFE COST 1000 ROWS 20;
COMMENT ON FUNCTION lexsem.tokens IS 'A text''s words, as every other function reads them.';

CREATE FUNCTION lexsem.lemmas(synset synset, lexicon text DEFAULT NULL) RETURNS TABLE (lemma text)
    AS 'MODULE_PATHNAME', 'lexsem_lemmas' LANGUAGE c STABLE PARALLEL SAFE COST 50 ROWS 2;
COMMENT ON FUNCTION lexsem.lemmas IS 'A synset''s words in a lexicon.';

CREATE FUNCTION lexsem.definition(synset synset, lexicon text DEFAULT NULL) RETURNS text
    AS 'MODULE_PATHNAME', 'lexsem_definition' LANGUAGE c STABLE PARALLEL SAFE COST 50;
COMMENT ON FUNCTION lexsem.definition IS
    'The lexicon''s own definition of a synset, or else the synset''s.';

CREATE FUNCTION lexsem.examples(synset synset, lexicon text DEFAULT NULL)
    RETURNS TABLE (example text)
    AS 'MODULE_PATHNAME', 'lexsem_examples' LANGUAGE c STABLE PARALLEL SAFE COST 60 ROWS 1;
COMMENT ON FUNCTION lexsem.examples IS
    'The lexicon''s own examples of a synset, or else the synset''s.';

CREATE FUNCTION lexsem.resolve(name text, lexicon text DEFAULT NULL) RETURNS synset
    AS 'MODULE_PATHNAME', 'lexsem_resolve' LANGUAGE c STABLE PARALLEL SAFE COST 20;
COMMENT ON FUNCTION lexsem.resolve IS
    'The synset for a sense key, an offset, an ILI, an id or a name such as sneaker.n.01.';

CREATE FUNCTION lexsem.synonyms(word text, pos text DEFAULT NULL, lexicon text DEFAULT NULL)
    RETURNS TABLE (synonym text)
    AS 'MODULE_PATHNAME', 'lexsem_synonyms' LANGUAGE c STABLE PARALLEL SAFE COST 300 ROWS 6;
COMMENT ON FUNCTION lexsem.synonyms IS 'The other words of a word''s senses.';

CREATE FUNCTION lexsem.antonyms(word text, pos text DEFAULT NULL, lexicon text DEFAULT NULL)
    RETURNS TABLE (antonym text)
    AS 'MODULE_PATHNAME', 'lexsem_antonyms' LANGUAGE c STABLE PARALLEL SAFE COST 300 ROWS 1;
COMMENT ON FUNCTION lexsem.antonyms IS 'A word''s opposites.';

CREATE FUNCTION lexsem.related_words(
    word text, relation text, pos text DEFAULT NULL, lexicon text DEFAULT NULL)
    RETURNS TABLE (lemma text)
    AS 'MODULE_PATHNAME', 'lexsem_related_words' LANGUAGE c STABLE PARALLEL SAFE COST 300 ROWS 4;
COMMENT ON FUNCTION lexsem.related_words IS
    'The words that a relation, such as derivation or pertainym, leads to.';

CREATE FUNCTION lexsem.translate(synset synset, lexicon text DEFAULT NULL) RETURNS synset
    AS 'MODULE_PATHNAME', 'lexsem_translate' LANGUAGE c STABLE PARALLEL SAFE COST 20;
COMMENT ON FUNCTION lexsem.translate IS
    'The synset that has a lexicon''s words for the same meaning: itself, or one with its ILI.';
