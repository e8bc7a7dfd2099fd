# Two writers of one space lose no count.

setup { SELECT lexsem.create_space('s'); }
teardown { SELECT lexsem.drop_space('s'); }

session one
step begin1 { BEGIN; }
step add1 { SELECT lexsem.add_corpus('s', $$VALUES (1, 'red fox'), (2, 'red hen')$$); }
step commit1 { COMMIT; }

session two
step repeatable2 { BEGIN ISOLATION LEVEL REPEATABLE READ; }
step add2 { SELECT lexsem.add_corpus('s', $$VALUES (2, 'red owl'), (3, 'red fox')$$); }
step commit2 { COMMIT; }
step counts { SELECT context, count FROM lexsem.cooccurrences WHERE word = 'red' ORDER BY 1; }

permutation begin1 add1 counts add2 commit1 counts

# One whose snapshot is too old is told to try again.
permutation begin1 add1 repeatable2 add2 commit1 commit2 counts
