-- The data behind "make demo" and "make psql".
CREATE EXTENSION lexsem;
SELECT lexsem.load_wordnet();

SELECT lexsem.create_space('glosses', lemmatize => true);
SELECT lexsem.add_corpus('glosses', 'SELECT definition FROM lexsem.synsets');

CREATE TABLE products (name text, price numeric, kind synset);
INSERT INTO products VALUES
    ('Claw hammer', 14.50, 'hammer.n.02'), ('Junior hacksaw', 8.00, 'hacksaw.n.01'),
    ('Garden spade', 27.00, 'spade.n.02'), ('Trail sneakers', 79.00, 'gym_shoe.n.01'),
    ('Leather sandals', 45.00, 'sandal.n.01'), ('Student violin', 210.00, 'violin.n.01');
CREATE INDEX ON products (kind);
ANALYZE products;
