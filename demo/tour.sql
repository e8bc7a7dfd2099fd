\set ECHO all

-- 1. Hypernym-path distance: the steps between two meanings, or two words.

SELECT 'dog.n.01'::synset <-> 'cat.n.01' AS dog_cat, 'car' <^> 'bicycles' AS car_bicycles;

SELECT unnest(lexsem.shortest_path('dog.n.01', 'cat.n.01')) AS dog_to_cat;

-- It joins your own tables, through a plain B-tree.

SELECT department, count(*), string_agg(name, ', ' ORDER BY name) AS products
FROM (VALUES ('tool.n.01'), ('footwear.n.02'), ('musical_instrument.n.01')) d (department)
JOIN products ON kind <@ department
GROUP BY department ORDER BY department;

-- 2. Lesk: which sense does a word have here?

SELECT sentence, 'bank' ~> sentence AS sense
FROM (VALUES ('The bank refused him a mortgage loan'), ('We fished from the bank of the river')) s (sentence);

SELECT synset, round(probability::numeric, 2) AS probability, shared
FROM lexsem.lesk_scores('bank', 'The bank refused him a mortgage loan') LIMIT 3;

-- 3. Cosine: words that keep the same company, counted from WordNet's own definitions.

SELECT word, round((lexsem.vector('glosses', 'violin') <=> lexsem.vector('glosses', word))::numeric, 2) AS from_violin
FROM unnest(ARRAY['guitar', 'piano', 'hammer']) word;

SELECT word, round(similarity::numeric, 2) AS similarity FROM lexsem.most_similar('glosses', 'red', 5);

-- "make psql" opens a prompt on this data.
