\i test/setup.psql
CREATE ROLE regress_lexsem_owner;
CREATE ROLE regress_lexsem_app;
ALTER DATABASE :"DBNAME" OWNER TO regress_lexsem_owner;

-- A warm image is no way round a missing grant.
SELECT lexsem.warm();
SET ROLE regress_lexsem_app;
SELECT expect('{1:1}'::lexvec <=> '{1:2}', '0');
SELECT 'dog.n.01'::synset <-> 'cat.n.01';
SELECT lexsem.lemmatize('dogs');
SELECT count(*) FROM lexsem.synsets;
SELECT lexsem.grant_read('regress_lexsem_app');

SET ROLE regress_lexsem_owner;
SELECT lexsem.grant_read('regress_lexsem_app');
INSERT INTO lexsem.senses (lemma, synset) VALUES ('moggy', 'cat.n.01');
SELECT lexsem.create_space('owned', 'document', min_count => 1);
SELECT expect(lexsem.add_corpus('owned', $$VALUES ('d1', 'red fox'), ('d2', 'grey wolf')$$), '2');
SELECT lexsem.load_omw('/etc/passwd');
SELECT lexsem.add_corpus('owned', 'SELECT rolpassword FROM pg_authid');
SELECT expect(senses, '1') FROM lexsem.load_omw(content => E'00000600-n\tita:lemma\tcane');

SET ROLE regress_lexsem_app;
SELECT expect('moggy' <^> 'dog', '2'), expect('bank' ~> 'money loans', 'lender.n.01'), lexsem.warm();
SELECT expect_rows($$SELECT context FROM lexsem.contexts('owned', 'fox') UNION SELECT context FROM lexsem.cooccurrences WHERE word = 'red'$$, 'd1');
SELECT tokens FROM lexsem.documents;
SELECT token FROM lexsem.corpus_tokens;
DELETE FROM lexsem.senses;
SELECT lexsem.add_corpus('owned', $$VALUES ('x')$$);
SELECT lexsem.load_omw(content => E'00000600-n\tfra:lemma\tchien');
RESET ROLE;

ALTER TABLE lexsem.senses ENABLE ROW LEVEL SECURITY;
SET ROLE regress_lexsem_app;
SELECT 'moggy' <^> 'dog';
RESET ROLE;
ALTER TABLE lexsem.senses DISABLE ROW LEVEL SECURITY;
SET ROLE regress_lexsem_owner;
REVOKE SELECT ON lexsem.relations FROM regress_lexsem_app;
SELECT lexsem.drop_space('owned'), lexsem.drop_lexicon('ita');
DELETE FROM lexsem.senses WHERE lemma = 'moggy';
SET ROLE regress_lexsem_app;
SELECT 'dog.n.01'::synset <-> 'cat.n.01';

SET ROLE regress_lexsem_owner;
REVOKE ALL ON lexsem.documents, lexsem.model_words FROM regress_lexsem_app;
RESET ROLE;
REVOKE GRANT OPTION FOR SELECT ON ALL TABLES IN SCHEMA lexsem FROM pg_database_owner CASCADE;
ALTER DATABASE :"DBNAME" OWNER TO CURRENT_USER;
DROP ROLE regress_lexsem_app, regress_lexsem_owner;
