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

-- 4. Plain text columns: a shop's search finds kinds, and shows the typed word first.

SELECT name FROM products, lexsem.expand_query('footwear', 'english', relations => '{hyponym}') query
WHERE words @@ query ORDER BY words @@ websearch_to_tsquery('english', 'footwear') DESC, name;

-- Related products, and why.

SELECT p.name, other.name AS related,
       ARRAY(SELECT concept FROM lexsem.shared_concepts(p.name, other.name) LIMIT 3) AS because
FROM products p, LATERAL (SELECT name FROM products WHERE name <> p.name ORDER BY about <=> p.about LIMIT 1) other
WHERE p.name IN ('Student violin', 'Trail sneakers') ORDER BY p.name;

-- The shop's own category tree.

SELECT name, category FROM products WHERE category <@ 'Clothing > Shoes' ORDER BY name;

-- "make psql" opens a prompt on this data.
