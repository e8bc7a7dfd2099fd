# An index of format version 1, which lexsem 0.1.0 built, can be searched, added to and vacuumed.

use strict;
use warnings;
use Config qw(%Config);
use IO::Uncompress::Gunzip qw(gunzip);
use Lexsem qw(data_path start_node sql gives write_file);
use PostgreSQL::Test::Utils;
use Test::More;

plan skip_all => 'the kept index is little-endian' if $Config{byteorder} !~ /^1234/;

# The kept file has no checksums.
my $node = start_node('index_version1',
	settings => "ignore_checksum_failure = on\nclient_min_messages = error\njit = off");
sql($node, slurp_file(data_path('indexes/version1.sql')));

sub index_file
{
	return $node->data_dir . '/' . sql($node, q{SELECT pg_relation_filepath('old_v')});
}

# It follows the page header and the magic number.  A restart writes an unlogged index out.
sub stored_version
{
	$node->restart;
	return unpack 'x28 V', slurp_file(index_file());
}

my $path = index_file();
gunzip(data_path('indexes/version1.gz'), \my $bytes) or die 'could not read the kept index';
$node->stop;
write_file($path, $bytes);
$node->start;

# Adding zero keeps a query off the index.
my $agrees = <<'SQL';
SET enable_seqscan = off;
SELECT bool_and(ARRAY(SELECT v <=> q FROM old ORDER BY v <=> q LIMIT k) = ARRAY(SELECT v <=> q FROM old ORDER BY (v <=> q) + 0 LIMIT k)
            AND (SELECT count(*) FROM old WHERE lexsem.within(v, q, 0.7)) = (SELECT count(*) FROM old WHERE v <=> q <= 0.7))
FROM unnest(ARRAY[numbered_vector(5, 5), numbered_vector(1001, 2000), numbered_vector(1300, 300)]) q, unnest('{10, NULL}'::integer[]) k
SQL

gives($node, $agrees, 't', 'as it was built');
sql($node,
	'INSERT INTO old SELECT id, numbered_vector(id, CASE id % 90 WHEN 0 THEN 2000 ELSE 300 END) FROM generate_series(1201, 2000) id'
);
gives($node, $agrees, 't', 'after inserts that merge segments');
gives($node, "DELETE FROM old WHERE id % 3 = 0; VACUUM old; $agrees", 't', 'after VACUUM');
is(stored_version(), 1, 'it keeps its version');
gives($node, "REINDEX INDEX old_v; $agrees", 't', 'after REINDEX');
is(stored_version(), 2, 'which gives it the current one');

done_testing();
