-- The examples of docs/reference.md, in its order; tools/reference makes the page.
--
-- "-- # " starts a section.  "-- @ " starts an example, and names what it shows: a function or an
-- operator, with its first argument's type after "(" if that matters, or else kind:name.

-- # Loading
-- @ load_wordnet
CREATE EXTENSION lexsem;
SELECT synsets FROM lexsem.load_wordnet(); -- => 117659
-- @ load_lmf
SELECT lexicon, synsets FROM lexsem.load_lmf('/srv/data/birds.xml'); -- => birds | 5
-- @ export_lmf
SELECT lexsem.export_lmf('birds') LIKE '%<Lexicon id="birds"%'; -- => t
-- @ load_omw
SELECT lexicon FROM lexsem.load_omw('/srv/data/wn-wikt-hin.tab'); -- => hin
-- @ load_ic
SELECT ic FROM lexsem.load_ic('/srv/data/ic-brown.dat'); -- => brown
-- @ build_ic
SELECT lexsem.build_ic('pets', $$VALUES ('A dog chased two cats')$$) > 0; -- => t
-- @ load_semcor
SELECT tokens, senses FROM lexsem.load_semcor(content => '<context filename="a"><s>
    <wf pos="NNS" lemma="dog" lexsn="1:05:00::">Dogs</wf> <wf pos="VB">bark</wf></s></context>'); -- => 2 | 1
-- @ add_paths
SELECT lexsem.add_paths($$VALUES ('Phones > Android')$$, '>', 'shop'); -- => 2
-- @ validate
SELECT count(*) FROM lexsem.validate('shop'); -- => 0
-- @ compact
SELECT lexsem.compact('shop');
SELECT bool_and(loaded) FROM lexsem.senses WHERE lexicon = 'shop'; -- => t
-- @ drop_lexicon
SELECT lexsem.drop_lexicon('shop');

-- # Words
-- @ type:synset =(synset <>(synset <(synset <=(synset >=(synset >(synset ~~ !~~ min max
SELECT min(s), max(s) FROM unnest('{dog.n.01,cat.n.01,run.v.01}'::synset[]) s
WHERE s LIKE '%.n.%'; -- => cat.n.01 | dog.n.01
-- @ synsets
SELECT lexsem.synsets('violins'); -- => violin.n.01
-- @ lemmatize
SELECT lexsem.lemmatize('geese'); -- => goose
-- @ base_forms
SELECT lemma FROM lexsem.base_forms('axes', 'n'); -- => ax, axis
-- @ tokens
SELECT start, lemma FROM lexsem.tokens('The geese flew.') WHERE NOT stop; -- => 5 | goose, 11 | fly
-- @ lemmas
SELECT lexsem.lemmas('violin.n.01'); -- => violin, fiddle
-- @ definition
SELECT lexsem.definition('puppy.n.01'); -- => a young dog
-- @ examples
SELECT lexsem.examples('dog.n.01'); -- => the dog barked all night
-- @ resolve
SELECT lexsem.resolve('dog%1:05:00::'); -- => dog.n.01
-- @ translate
SELECT lexsem.translate('dog.n.01', 'hin'), lexsem.translate('dog.n.01'); -- => dog.n.01 | dog.n.01
-- @ synonyms
SELECT lexsem.synonyms('attorney'); -- => lawyer
-- @ antonyms
SELECT lexsem.antonyms('buy'); -- => sell
-- @ related_words
SELECT lexsem.related_words('dental', 'pertainym') INTERSECT SELECT 'tooth'; -- => tooth

-- # Relations
-- @ hypernyms
SELECT lexsem.hypernyms('cat.n.01', depth => 2); -- => feline.n.01, carnivore.n.01
-- @ hyponyms
SELECT lexsem.hyponyms('cat.n.01'); -- => domestic_cat.n.01, wildcat.n.03
-- @ related
SELECT lexsem.related('snore.v.01', 'entails'); -- => sleep.v.01
-- @ coordinate_terms
SELECT lexsem.coordinate_terms('cat.n.01'); -- => big_cat.n.01
-- @ ancestors
SELECT 'animal.n.01' = ANY (lexsem.ancestors('cat.n.01')); -- => t
-- @ descendants
SELECT 'puppy.n.01' = ANY (lexsem.descendants('dog.n.01')); -- => t
-- @ neighborhood
SELECT cardinality(lexsem.neighborhood('cat.n.01', 1)); -- => 4
-- @ nearest
SELECT * FROM lexsem.nearest('cat.n.01', 2); -- => domestic_cat.n.01 | 1, feline.n.01 | 1
-- @ hypernym_paths
SELECT lexsem.hypernym_paths('object.n.01'); -- => {object.n.01,physical_entity.n.01,entity.n.01}
-- @ shortest_path
SELECT lexsem.shortest_path('cat.n.01', 'big_cat.n.01'); -- => {cat.n.01,feline.n.01,big_cat.n.01}
-- @ lowest_common_hypernyms
SELECT lexsem.lowest_common_hypernyms('dog.n.01', 'cat.n.01'); -- => carnivore.n.01
-- @ min_depth max_depth
SELECT lexsem.min_depth('dog.n.01'), lexsem.max_depth('dog.n.01'); -- => 8 | 13
-- @ tree
SELECT lexsem.tree('cat.n.01', 1); -- => cat.n.01, |-- domestic_cat.n.01, `-- wildcat.n.03
-- @ graphviz
SELECT lexsem.graphviz('{dog.n.01,cat.n.01}') LIKE 'digraph%carnivore.n.01%'; -- => t

-- # Distance and similarity
-- @ <->(synset distance
SELECT 'dog.n.01'::synset <-> 'cat.n.01', lexsem.distance('dog.n.01', 'run.v.01'); -- => 4 | NULL
-- @ <@ is_a
SELECT 'dog.n.01'::synset <@ 'animal.n.01', lexsem.is_a('dog.n.01', 'cat.n.01'); -- => t | f
-- @ @> subsumes
SELECT 'animal.n.01'::synset @> 'dog.n.01', lexsem.subsumes('dog.n.01', 'animal.n.01'); -- => t | f
-- @ within(synset
SELECT lexsem.within('dog.n.01'::synset, 'cat.n.01', 4); -- => t
-- @ <^> word_distance
SELECT 'dog' <^> 'cat', lexsem.word_distance('car', 'automobile'); -- => 4 | 0
-- @ <&> gloss_overlap
SELECT 'dog.n.01'::synset <&> 'wolf.n.01' > 0,
       lexsem.gloss_overlap('drawing_paper.n.01', 'decalcomania.n.02', '{}'); -- => t | 5
-- @ synset_similarity
SELECT lexsem.synset_similarity('dog.n.01', 'cat.n.01', 'path'); -- => 0.2
-- @ semantic_similarity
SELECT lexsem.semantic_similarity('cars', 'automobile'); -- => 1
-- @ information_content
SELECT lexsem.information_content('dog.n.01') > lexsem.information_content('animal.n.01'); -- => t

-- # Disambiguation
-- @ ~>
SELECT 'bank' ~> 'The bank refused him a mortgage loan'; -- => depository_financial_institution.n.01
-- @ lesk
SELECT lexsem.lesk('bank', 'She fished from the river bank', pos => 'n'); -- => bank.n.01
-- @ lesk_scores
SELECT shared FROM lexsem.lesk_scores('bank', 'She fished from the river bank') LIMIT 1; -- => {river}
-- @ disambiguate
SELECT token, synset FROM lexsem.disambiguate('The attorney has violins') WHERE pos = 'n';
-- => attorney | lawyer.n.01, violins | violin.n.01
-- @ disambiguate_tokens
SELECT ordinal, synset FROM lexsem.disambiguate_tokens('{two,violins}', pos => '{NULL,n}'); -- => 2 | violin.n.01
-- @ train_lexicon
SELECT lexsem.train_lexicon('birds');

-- # Classifiers and preferences
-- @ train
CREATE TABLE uses (context, label) AS VALUES
    ('he played bass in a band', 'music'), ('the band needs a bass player', 'music'),
    ('she caught a bass in the lake', 'fish'), ('the lake is full of bass', 'fish');
SELECT lexsem.train('bass', $$SELECT 'bass', context, label FROM uses$$); -- => 4
-- @ classify
SELECT lexsem.classify('bass', 'bass', 'a bass from the lake'); -- => fish
-- @ classify_scores
SELECT label FROM lexsem.classify_scores('bass', 'bass', 'a bass from the lake'); -- => fish, music
-- @ rules
SELECT DISTINCT label FROM lexsem.rules('bass', 'bass') WHERE feature LIKE '%lake%' AND weight > 0; -- => fish
-- @ bootstrap
SELECT lexsem.bootstrap('seeded', 'bass', '{"music": ["band"], "fish": ["lake"]}',
                        'SELECT context FROM uses'); -- => 4
-- @ induce_senses
SELECT count(DISTINCT sense) FROM lexsem.induce_senses('bass', 'SELECT context FROM uses', k => 2); -- => 2
-- @ train_preferences
SELECT lexsem.train_preferences('objects', $$VALUES
    ('drink', 'beer'), ('drink', 'wine'), ('see', 'beer'), ('see', 'harbor'), ('see', 'idea')$$); -- => 5
-- @ selectional_strength
SELECT lexsem.selectional_strength('objects', 'drink') > lexsem.selectional_strength('objects', 'see'); -- => t
-- @ selectional_association
SELECT lexsem.selectional_association('objects', 'drink', 'beverage.n.01') > 0; -- => t
-- @ prefer
SELECT lexsem.prefer('objects', 'drink', 'port'); -- => port.n.02
-- @ drop_model
SELECT lexsem.drop_model('seeded');

-- # Vectors
-- @ type:lexvec =(lexvec <>(lexvec <(lexvec <=(lexvec >=(lexvec >(lexvec
SELECT '{7:2,1:0.5,3:0}'::lexvec = '{1:0.5,7:2}'; -- => t
-- @ <=> cosine
SELECT '{1:3,2:4}'::lexvec <=> '{1:1}', lexsem.cosine('{1:3,2:4}', '{1:1}'); -- => 0.4 | 0.6
-- @ <#> dot
SELECT '{1:3,2:4}'::lexvec <#> '{1:2}', lexsem.dot('{1:3,2:4}', '{1:2}'); -- => -6 | 6
-- @ <->(lexvec
SELECT '{1:3}'::lexvec <-> '{2:4}'; -- => 5
-- @ <+>
SELECT '{1:3}'::lexvec <+> '{2:4}'; -- => 7
-- @ minkowski
SELECT lexsem.minkowski('{1:3}', '{2:4}', 'Infinity'); -- => 4
-- @ within(lexvec
SELECT lexsem.within('{1:3,2:4}'::lexvec, '{1:1}', 0.5); -- => t
-- @ jaccard dice
SELECT lexsem.jaccard('{1:1,2:2}', '{2:1,3:1}'), lexsem.dice('{1:1,2:2}', '{2:1,3:1}'); -- => 0.25 | 0.4
-- @ jensen_shannon
SELECT lexsem.jensen_shannon('{1:1}', '{2:1}') = ln(2::float8); -- => t
-- @ nnz l2_norm
SELECT lexsem.nnz('{1:3,2:4}'), lexsem.l2_norm('{1:3,2:4}'); -- => 2 | 5
-- @ l2_normalize
SELECT lexsem.l2_normalize('{1:3,2:4}'); -- => {1:0.6,2:0.8}
-- @ top
SELECT lexsem.top('{1:3,2:-4,3:1}', 2); -- => {1:3,2:-4}
-- @ entries
SELECT * FROM lexsem.entries('{1:3,2:4}'); -- => 1 | 3, 2 | 4
-- @ lexvec
SELECT lexsem.lexvec('{7,1,7}', '{1,0.5,1}'); -- => {1:0.5,7:2}
-- @ lexvec_agg
SELECT lexsem.lexvec_agg(n % 2 + 1, n) FROM generate_series(1, 4) n; -- => {1:6,2:4}
-- @ + - *
SELECT 2 * '{1:3}'::lexvec + '{2:4}'::lexvec * 0.5 - '{1:1}'; -- => {1:5,2:2}
-- @ sum avg
SELECT sum(v), avg(v) FROM unnest(ARRAY['{1:1}', '{1:3,2:4}']::lexvec[]) v; -- => {1:4,2:4} | {1:2,2:2}
-- @ to_pgvector
SELECT lexsem.to_pgvector('{1:0.5,7:2}', 9); -- => {1:0.5,7:2}/9
-- @ index:lexvec
CREATE TABLE articles (title text, about lexvec);
CREATE INDEX ON articles USING lexvec (about);

-- # Word spaces
-- @ create_space
SELECT lexsem.create_space('pets', weighting => 'count', min_count => 1);
-- @ add_corpus
SELECT lexsem.add_corpus('pets', $$VALUES (1, 'cats eat'), (2, 'dogs eat'), (3, 'birds sing')$$); -- => 3
-- @ remove_corpus
SELECT lexsem.remove_corpus('pets', $$VALUES (3, NULL)$$); -- => 1
-- @ add_counts
SELECT lexsem.add_counts('pets', $$VALUES ('cats', 'eat', 2)$$); -- => 1
-- @ vector
SELECT lexsem.l2_norm(lexsem.vector('pets', 'cats')); -- => 3
-- @ vectorize
SELECT lexsem.nnz(lexsem.vectorize('pets', 'Cats and dogs')); -- => 2
-- @ contexts
SELECT * FROM lexsem.contexts('pets', 'cats'); -- => eat | 3
-- @ pmi
SELECT lexsem.pmi('pets', 'cats', 'eat') > 0; -- => t
-- @ most_similar
SELECT * FROM lexsem.most_similar('pets', 'cats'); -- => dogs | 1
SELECT word FROM lexsem.most_similar('pets', lexsem.vector('pets', 'cats')); -- => cats, dogs
-- @ reduce
SELECT lexsem.reduce('pets', 2); -- => 3
-- @ embedding
SELECT cardinality(lexsem.embedding('pets', 'cats')); -- => 2
-- @ fit_topics
SELECT lexsem.create_space('notes', 'document', min_count => 1),
       lexsem.add_corpus('notes', $$VALUES ('cats and dogs'), ('stocks and bonds')$$);
SELECT lexsem.fit_topics('notes', 2); -- => 4
-- @ topics
SELECT count(*) FROM lexsem.topics('notes', k => 1); -- => 2
-- @ topics_of
SELECT round(sum(probability)) FROM lexsem.topics_of('notes', 'cats'); -- => 1
-- @ drop_space
SELECT lexsem.drop_space('notes');

-- # Text columns
-- @ expand_query
SELECT lexsem.expand_query('attorney', 'english'); -- => 'attorney' | 'lawyer'
-- @ expansions
SELECT expansion, relation FROM lexsem.expansions('attorney', 'english'); -- => lawyer | synonym
-- @ concepts
SELECT lexsem.nnz(lexsem.concepts('Tuning a violin', k => 20)); -- => 20
-- @ text_similarity
SELECT lexsem.text_similarity('attorney', 'lawyer') > lexsem.text_similarity('attorney', 'plumber'); -- => t
-- @ shared_concepts
SELECT concept FROM lexsem.shared_concepts('attorney', 'lawyer') LIMIT 1; -- => lawyer.n.01
-- @ concepts_update_trigger
CREATE TRIGGER about BEFORE INSERT OR UPDATE ON articles
    FOR EACH ROW EXECUTE FUNCTION lexsem.concepts_update_trigger(about, 'default', title);
INSERT INTO articles VALUES ('Tuning a violin') RETURNING about = lexsem.concepts(title); -- => t

-- # Administration
-- @ grant_read
SELECT lexsem.grant_read('app');
-- @ protect_texts
SELECT lexsem.protect_texts();
-- @ warm
SELECT lexsem.warm();
-- @ repair
SELECT lexsem.repair();
