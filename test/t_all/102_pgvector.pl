# Vectors go to pgvector and back, and both agree on distances.

use strict;
use warnings;
use Lexsem qw(start_node sql gives);
use Test::More;

my $node = start_node('pgvector');
sql($node, <<'SQL');
CREATE EXTENSION vector;
SELECT setseed(0.5);
CREATE TABLE vectors AS
    SELECT v, lexsem.to_pgvector(v, 500)::sparsevec AS theirs
    FROM (SELECT lexsem.lexvec_agg(1 + floor(random() * 500)::integer, random() - 0.3) AS v
          FROM generate_series(1, 100) id, generate_series(1, id) GROUP BY id) made;
SELECT lexsem.create_space('s', min_count => 1), lexsem.add_corpus('s', $$VALUES ('red fox hen'), ('red owl hen')$$);
SELECT lexsem.reduce('s', 3);
SQL

gives($node, 'SELECT bool_and(theirs::text::lexvec = v) FROM vectors', 't');
gives($node,
	"SELECT max(abs((a.v $_ b.v) - (a.theirs $_ b.theirs))) < 1e-4 FROM vectors a, vectors b", 't')
  for '<=>', '<->', '<+>', '<#>';
gives(
	$node,
	q{SELECT lexsem.embedding('s', 'fox')::vector <=> lexsem.embedding('s', 'owl')::vector < 1e-6},
	't');
sql($node, <<'SQL');
SELECT lexsem.create_space('sides', 'directional', weighting => 'count', min_count => 1);
SELECT lexsem.add_corpus('sides', $$SELECT 'hub w' || i || ' hub' FROM generate_series(1, 5000) i$$);
SQL
gives(
	$node,
	q{SELECT lexsem.to_pgvector(v, 1000000000)::sparsevec::text::lexvec = v FROM lexsem.vector('sides', 'hub') v},
	't',
	'the keys of a directional space fit a sparsevec');
gives(
	$node,
	q{SELECT pg_input_is_valid('{1:1,1:2}', 'lexvec'), pg_input_is_valid('1', 'lexvec'), pg_input_is_valid(repeat('x', 2001), 'synset')},
	'f|f|f',
	'input errors are soft');

done_testing();
