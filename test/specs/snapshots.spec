# An operator answers as the tables would, under the snapshot of its query.

setup
{
    INSERT INTO lexsem.relations VALUES ('a', 'hypernym', 'top');
    CREATE VIEW both_ways AS
        SELECT (SELECT count(*) FROM lexsem.hyponyms('top')) AS by_image,
               (SELECT count(*) FROM lexsem.relations WHERE target = 'top') AS by_table;
}
teardown { DROP VIEW both_ways; TRUNCATE lexsem.relations; }

session one
step begin1 { BEGIN ISOLATION LEVEL REPEATABLE READ; }
step serial1 { BEGIN ISOLATION LEVEL SERIALIZABLE; }
step write1 { INSERT INTO lexsem.relations VALUES ('b', 'hypernym', 'top'); }
step read1 { TABLE both_ways; }
step ask1 { SELECT ('c'::synset <@ 'top') IS TRUE AS is_there; }
step commit1 { COMMIT; }

session two
step begin2 { BEGIN ISOLATION LEVEL REPEATABLE READ; }
step serial2 { BEGIN ISOLATION LEVEL SERIALIZABLE; }
step write2 { INSERT INTO lexsem.relations VALUES ('c', 'hypernym', 'top'); }
step read2 { TABLE both_ways; }
step ask2 { SELECT ('b'::synset <@ 'top') IS TRUE AS is_there; }
step commit2 { COMMIT; }
step abort2 { ROLLBACK; }

# An old snapshot keeps its answer.
permutation begin1 read1 write2 read2 read1 commit1 read1

# Writers neither wait for each other nor see each other's rows.
permutation begin1 begin2 write1 write2 read1 read2 commit2 read1 read2 commit1 read1 read2
permutation begin2 write2 read2 read1 abort2 read1 read2

# Serializable writers that read nothing do not conflict, but write skew through an image is caught.
permutation serial1 serial2 write1 write2 commit1 commit2 read1
permutation read1 serial1 serial2 ask1 ask2 write1 write2 commit1 commit2
