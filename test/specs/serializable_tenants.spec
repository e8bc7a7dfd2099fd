# Serializable transactions that keep to their own isolated lexicons do not conflict.

setup
{
    INSERT INTO lexsem.lexicons (lexicon, extends, isolated) VALUES ('a', 'default', true), ('b', 'default', true);
    INSERT INTO lexsem.relations VALUES ('cat', 'hypernym', 'animal'), ('saw', 'hypernym', 'tool');
    INSERT INTO lexsem.senses (lemma, synset) VALUES ('cat', 'cat'), ('saw', 'saw');
    DO $$ BEGIN PERFORM lexsem.compact('default'); END $$;
    CREATE VIEW seen AS
        SELECT 'cat'::synset <@ 'tool' AS cat_tool, 'saw'::synset <@ 'animal' AS saw_pet,
               (SELECT count(*) FROM lexsem.synonyms('cat')) AS synonyms;
}
teardown { DROP VIEW seen; TRUNCATE lexsem.lexicons, lexsem.synsets, lexsem.senses, lexsem.relations; }

session one
setup { BEGIN ISOLATION LEVEL SERIALIZABLE; SET LOCAL lexsem.lexicon = a; }
step read1 { TABLE seen; }
step link1 { INSERT INTO lexsem.relations VALUES ('cat', 'hypernym', 'tool', 'a'); }
step word1 { INSERT INTO lexsem.senses (lemma, synset, lexicon) VALUES ('digger', 'cat', 'a'); }
step share1 { INSERT INTO lexsem.relations VALUES ('cat', 'hypernym', 'tool'); }
step commit1 { COMMIT; }

session two
setup { BEGIN ISOLATION LEVEL SERIALIZABLE; SET LOCAL lexsem.lexicon = b; }
step join2 { SET LOCAL lexsem.lexicon = a; }
step read2 { TABLE seen; }
step link2 { INSERT INTO lexsem.relations VALUES ('saw', 'hypernym', 'animal', current_setting('lexsem.lexicon')); }
step word2 { INSERT INTO lexsem.senses (lemma, synset, lexicon) VALUES ('puss', 'cat', 'b'), ('kitty', 'cat', 'b'); }
step share2 { INSERT INTO lexsem.relations VALUES ('saw', 'hypernym', 'animal'); }
step commit2 { COMMIT; }

# Each reads, writes and reads again.  Both commit.
permutation read1 read2 link1 link2 word1 word2 read1 read2 commit1 commit2

# Write skew is still caught within one tenant, and between tenants that both write shared rows.
permutation join2 read1 read2 link1 link2 commit1 commit2
permutation read1 read2 share1 share2 commit1 commit2
