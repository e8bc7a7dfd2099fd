# Two transactions add category paths at the same time.

setup
{
    INSERT INTO lexsem.lexicons (lexicon, isolated) VALUES ('a', true), ('b', true);
    SELECT sum(lexsem.add_paths($$VALUES ('Tools')$$, '>', lexicon)) AS added FROM lexsem.lexicons;
}
teardown { TRUNCATE lexsem.lexicons, lexsem.synsets, lexsem.senses, lexsem.relations; }

session one
step begin1 { BEGIN; }
step serial1 { BEGIN ISOLATION LEVEL SERIALIZABLE; }
step tenant1 { INSERT INTO lexsem.lexicons (lexicon, isolated) VALUES ('c', true); }
step private1 { SELECT lexsem.add_paths($$VALUES ('Tools > Saws')$$, '>', 'a') AS added; }
step shared1 { SELECT lexsem.add_paths($$VALUES ('Toys')$$, '>', 'shop') AS added; }
step commit1 { COMMIT; }

session two
step serial2 { BEGIN ISOLATION LEVEL SERIALIZABLE; }
step tenant2 { INSERT INTO lexsem.lexicons (lexicon, isolated) VALUES ('d', true); }
step private2 { SELECT lexsem.add_paths($$VALUES ('Tools > Saws')$$, '>', 'b') AS added; }
step shared2 { SELECT lexsem.add_paths($$VALUES ('Toys')$$, '>', 'rival') AS added; }
step commit2 { COMMIT; }

# Serializable tenants do not conflict, though their rows share pages of every index.
permutation serial1 serial2 private1 private2 tenant1 tenant2 private1 private2 commit1 commit2

# Of two unrelated lexicons that take one name, the second is refused.
permutation begin1 shared1 shared2 commit1
