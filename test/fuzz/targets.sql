-- What tools/fuzz runs: each function in the schema "target" is given arbitrary bytes.
-- A single-user backend reads this, so a blank line ends each command.

CREATE EXTENSION lexsem;
CREATE SCHEMA target;
CREATE FUNCTION fuzz(regproc, text[]) RETURNS integer AS 'lexsem', 'lexsem_fuzz' LANGUAGE c;
CREATE FUNCTION receive(bytea, anyelement) RETURNS anyelement AS 'lexsem', 'lexsem_fuzz_receive' LANGUAGE c;
CREATE FUNCTION write_files(bytea, text[]) RETURNS void AS 'lexsem', 'lexsem_fuzz_write_files' LANGUAGE c;
CREATE FUNCTION unchecked(bytea) RETURNS text AS 'byteasend' LANGUAGE internal;
CREATE FUNCTION bytes_of(text) RETURNS bytea AS 'byteasend' LANGUAGE internal;

SELECT lexsem.load_wordnet('../project/test/data/wordnet'), lexsem.load_lmf('../project/test/data/birds.xml');
INSERT INTO lexsem.senses (lemma, synset) SELECT unnest('{b+,+b,b++b,.a,a.,a&a,(dog),dog!,+é,é+ b,+,€,US,icecream}'::text[]), 'dog.n.01';
SELECT lexsem.create_space('s', min_count => 1, lemmatize => true, phrases => true);

SELECT lexsem.add_corpus('s', 'SELECT definition FROM lexsem.synsets');

CREATE FUNCTION check_lexvec(v lexvec) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    ASSERT v::text::lexvec = v AND receive(lexsem._lexvec_send(v), v) = v;
    ASSERT lexsem.nnz(v) = (SELECT count(DISTINCT key) FROM lexsem.entries(v) WHERE key > 0 AND abs(weight) < 'Infinity');
    ASSERT v <-> v = 0 AND v <=> '{1:1,2:-1}' BETWEEN 0 AND 2;
END $$;
CREATE FUNCTION target.lexvec_text(bytes bytea) RETURNS void RETURN check_lexvec(convert_from(bytes, 'UTF8')::lexvec);
CREATE FUNCTION target.lexvec_binary(bytes bytea) RETURNS void RETURN check_lexvec(receive(bytes, NULL::lexvec));

CREATE FUNCTION check_synset(s synset) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    ASSERT octet_length(s::text) <= 2000 AND receive(lexsem._synset_send(s), s) = s;
    PERFORM s <-> 'dog.n.01', lexsem.resolve(s::text);
END $$;
CREATE FUNCTION target.synset_text(bytes bytea) RETURNS void RETURN check_synset(lexsem._synset_in(convert_from(bytes, 'UTF8')::cstring));
CREATE FUNCTION target.synset_binary(bytes bytea) RETURNS void RETURN check_synset(receive(bytes, NULL::synset));

-- A SQL_ASCII database can pass the tokeniser any bytes but zero.
CREATE FUNCTION target.text(bytes bytea) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    t text := unchecked(substr(bytes, 1, position('\x00' IN bytes || '\x00') - 1));
BEGIN
    PERFORM lexsem.tokens(t);
    PERFORM lexsem.lemmatize(t), lexsem.vectorize('s', t), 'bank' ~> t;
    PERFORM lexsem.disambiguate(t);
    t := convert_from(bytes, 'UTF8');
    ASSERT NOT EXISTS (SELECT FROM lexsem.tokens(t) WHERE substr(t, start, length(token)) <> token);
    ASSERT NOT EXISTS (SELECT FROM lexsem.disambiguate(t) WHERE substr(t, start, length(token)) <> token);
END $$;

-- A query must survive being written out, and concepts be a unit vector or empty.
CREATE FUNCTION target.query(bytes bytea) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    t text := convert_from(bytes, 'UTF8');
    q tsquery := lexsem.expand_query(t, 'english', '{hyponym}', senses => 'all', space => 's');
BEGIN
    ASSERT numnode(q::text::tsquery) = numnode(q) AND round(lexsem.l2_norm(lexsem.concepts(t))::numeric, 3) IN (0, 1);
    PERFORM lexsem.expansions(t, 'simple'), to_tsvector('english', t) @@ q;
END $$;

-- What was loaded must be fit to dump, and to compile.
CREATE FUNCTION check_loaded(loaded text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM convert_from(bytes_of(t), 'UTF8'), lexsem.lemmatize('dogs', lexicon => loaded)
    FROM (SELECT t::text FROM lexsem.synsets t WHERE lexicon = loaded
          UNION ALL SELECT t::text FROM lexsem.senses t WHERE lexicon = loaded
          UNION ALL SELECT t::text FROM lexsem.lexicons t) rows (t);
EXCEPTION WHEN character_not_in_repertoire THEN
    ASSERT false, SQLERRM;
END $$;
CREATE FUNCTION target.lmf(bytes bytea) RETURNS void
    RETURN (SELECT check_loaded(min(lexicon)) FROM lexsem.load_lmf(content => bytes));
CREATE FUNCTION target.omw(bytes bytea) RETURNS void
    RETURN (SELECT check_loaded(min(lexicon)) FROM lexsem.load_omw(content => bytes));
CREATE FUNCTION target.wordnet(bytes bytea) RETURNS void
BEGIN ATOMIC
    SELECT write_files(bytes, ARRAY(SELECT '../files/' || unnest(
        '{adj.exc,adv.exc,data.adj,data.adv,data.noun,data.verb,index.adj,index.adv,index.noun,index.sense,index.verb,noun.exc,verb.exc}'::text[])));
    SELECT check_loaded(lexicon) FROM lexsem.load_wordnet('../files', 'fuzzed');
END;
CREATE FUNCTION target.ic(bytes bytea) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM lexsem.load_ic(ic => 'fuzzed', content => bytes);
    ASSERT lexsem.information_content('dog.n.01', 'fuzzed') IS DISTINCT FROM 'NaN';
END $$;
CREATE FUNCTION target.semcor(bytes bytea) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    ASSERT (SELECT tokens FROM lexsem.load_semcor(content => bytes)) >= 0;
END $$;
CREATE FUNCTION target.paths(bytes bytea) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM lexsem.add_paths(format('VALUES (%L)', convert_from(bytes, 'UTF8')));
END $$;

-- The database's owner can put anything into a space's tables.
CREATE FUNCTION target.counts(bytes bytea) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO lexsem.count_blocks VALUES ('s', 9, 0, bytes);
    PERFORM lexsem.most_similar('s', 'animal'), lexsem.contexts('s', 'animal');
EXCEPTION WHEN data_corrupted THEN
END $$;
