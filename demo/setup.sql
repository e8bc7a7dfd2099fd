-- The data behind "make demo" and "make psql".
CREATE EXTENSION lexsem;
SELECT lexsem.load_wordnet();

-- A shop.  "kind" is a WordNet synset, and "category" a path in the shop's own tree.
CREATE TABLE products (
    name text, price numeric, kind synset, category synset,
    words tsvector GENERATED ALWAYS AS (to_tsvector('english', name)) STORED, about lexvec);
INSERT INTO products VALUES
    ('Claw hammer', 14.50, 'hammer.n.02', 'DIY > Hand tools'),
    ('Junior hacksaw', 8.00, 'hacksaw.n.01', 'DIY > Hand tools'),
    ('Garden spade', 27.00, 'spade.n.02', 'DIY > Garden'),
    ('Trail sneakers', 79.00, 'gym_shoe.n.01', 'Clothing > Shoes > Sport'),
    ('Leather sandals', 45.00, 'sandal.n.01', 'Clothing > Shoes > Summer'),
    ('Footwear care kit', 9.00, 'kit.n.02', 'Clothing > Care'),
    ('Student violin', 210.00, 'violin.n.01', 'Music > Strings'),
    ('Concert cello', 1900.00, 'cello.n.01', 'Music > Strings');
SELECT lexsem.add_paths('SELECT category::text FROM products', '>', 'shop');

CREATE TRIGGER about BEFORE INSERT OR UPDATE ON products
    FOR EACH ROW EXECUTE FUNCTION lexsem.concepts_update_trigger(about, 'default', name);
UPDATE products SET about = lexsem.concepts(name);
CREATE INDEX ON products (kind);
CREATE INDEX ON products (category);
CREATE INDEX ON products USING gin (words);
CREATE INDEX ON products USING lexvec (about);
ANALYZE products;

SELECT lexsem.create_space('glosses', lemmatize => true);
SELECT lexsem.add_corpus('glosses', 'SELECT definition FROM lexsem.synsets');
