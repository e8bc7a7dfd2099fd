-- Word spaces and classifiers.

\from_install lexsem._refuse_recounting
CREATE TRIGGER fixed_options
    BEFORE UPDATE OF space, context, window_size, decay, lemmatize, phrases, lexicon, stopwords ON lexsem.spaces
    FOR EACH ROW EXECUTE FUNCTION lexsem._refuse_recounting();

ALTER TABLE lexsem.vocabulary ADD number integer, DROP CONSTRAINT vocabulary_space_key_key,
    ALTER word SET STATISTICS 0, ALTER key SET STATISTICS 0;
CREATE UNIQUE INDEX vocabulary_numbers ON lexsem.vocabulary (space, coalesce(number, key));
COMMENT ON TABLE lexsem.vocabulary IS 'The words of each space, however rare; read lexsem.words instead.';
ALTER TABLE lexsem.embeddings ALTER word SET STATISTICS 0;
ALTER TABLE lexsem.topic_words ALTER word SET STATISTICS 0;
DELETE FROM pg_statistic USING pg_attribute
WHERE (attrelid, attnum) = (starelid, staattnum) AND attname IN ('word', 'key')
  AND attrelid IN ('lexsem.vocabulary'::regclass, 'lexsem.embeddings'::regclass, 'lexsem.topic_words'::regclass);

\from_install lexsem._copy_totals
\from_install lexsem.space_journal
\from_install lexsem._implied_count
\from_install lexsem._recent_count
\from_install lexsem._frequent_words
\from_install lexsem._words
\from_install lexsem.words
\from_install lexsem.cooccurrences

ALTER TABLE lexsem.model_words ADD common boolean[];

-- Release 0.1.0 stored a bytea id or label as its bytes, which need not be valid text, and then no dump
-- could be restored.  Those become the text form that such a value is now stored as.
CREATE FUNCTION lexsem._bytes_of(text) RETURNS bytea AS 'byteasend' LANGUAGE internal IMMUTABLE STRICT;
CREATE FUNCTION lexsem._as_valid_text(value text) RETURNS text LANGUAGE plpgsql STABLE STRICT AS $$
BEGIN
    RETURN convert_from(lexsem._bytes_of(value), getdatabaseencoding());
EXCEPTION WHEN character_not_in_repertoire THEN
    RETURN E'\\x' || encode(lexsem._bytes_of(value), 'hex');
END
$$;

-- If the text was added under that form too, this copy stays without an id.
UPDATE lexsem.documents d
SET id = (SELECT valid FROM lexsem._as_valid_text(d.id) valid
          WHERE NOT EXISTS (SELECT FROM lexsem.documents other WHERE (other.space, other.id) = (d.space, valid)))
WHERE id <> lexsem._as_valid_text(id);
UPDATE lexsem.model_words
SET labels = ARRAY(SELECT lexsem._as_valid_text(label) FROM unnest(labels) WITH ORDINALITY l (label, n) ORDER BY n)
WHERE EXISTS (SELECT FROM unnest(labels) label WHERE label <> lexsem._as_valid_text(label));
DROP FUNCTION lexsem._as_valid_text, lexsem._bytes_of;

