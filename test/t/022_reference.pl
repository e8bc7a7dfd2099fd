# The reference is what the catalog and the examples make today; 005_docs.pl runs its SQL.

use strict;
use warnings;
use Lexsem qw(start_node sql);
use PostgreSQL::Test::Utils;
use Reference qw(reference_page);
use Test::More;

my $node = start_node('reference');
my $connection = $node->connstr('postgres');

is_deeply(
	[ split /\n/, slurp_file('docs/reference.md') ],
	[ split /\n/, reference_page($connection) ],
	'the reference is current; if not, run tools/reference');

sql($node,
	'CREATE FUNCTION lexsem.novel() RETURNS integer RETURN 1; ALTER EXTENSION lexsem ADD FUNCTION lexsem.novel'
);
like(
	eval { reference_page($connection) } // $@,
	qr/has no example of: novel/,
	'a function without an example is refused');

done_testing();
