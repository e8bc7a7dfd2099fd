# When the images outgrow lexsem.image_cache_size, parents outlast their children, and every database
# keeps a share.

use strict;
use warnings;
use Lexsem qw(start_node sql gives image_files);
use List::Util qw(sum0);
use PostgreSQL::Test::Utils;
use Test::More;

my $MEGABYTES = 6;
my $node = start_node('eviction', settings => "lexsem.image_cache_size = $MEGABYTES");

# Each tenant's lexicon is about as large as the taxonomy, and is built on it.
sql($node, <<'SQL');
INSERT INTO lexsem.senses (lemma, synset) SELECT 'word' || i, 'synset' || i FROM generate_series(1, 5000) i;
INSERT INTO lexsem.lexicons (lexicon, extends) SELECT 'tenant' || i, 'default' FROM generate_series(1, 20) i;
SQL
sql($node, 'CREATE DATABASE quiet TEMPLATE postgres', 'template1');
my $quiet = sql($node, q{SELECT oid FROM pg_database WHERE datname = 'quiet'});

sub ask
{
	my ($lexicon, $database) = @_;
	return sql($node, "SELECT lemma FROM lexsem.tokens('word7', '$lexicon')", $database);
}

# The files whose parents are gone.  A header has the image's build id, and then those of its parents.
sub orphans
{
	my %builds = map { $_ => [ unpack 'x32 Q4', slurp_file($_) ] } image_files($node);
	my %is_stored = (0 => 1, map { $_->[0] => 1 } values %builds);
	return grep {
		grep { !$is_stored{$_} }
		  @{ $builds{$_} }
	} sort keys %builds;
}

sub files_of_quiet
{
	return grep { m{/$quiet-} } image_files($node);
}

ask('default', 'quiet');
ask('default');
my @quiet_files = files_of_quiet();
my ($taxonomy) = grep { /taxonomy/ && !m{/$quiet-} } image_files($node);
cmp_ok(
	sum0(map { -s } @quiet_files),
	'<',
	$MEGABYTES * 2**20 / 2,
	'one database uses less than half');

my (@answers, @orphans, @sizes);
for my $tenant (1 .. 20)
{
	push @answers, ask("tenant$tenant");
	push @orphans, orphans();
	push @sizes, sum0(map { -s } image_files($node));
}
is_deeply(\@answers, [ ('word7') x 20 ], 'twenty tenants of another are answered');
cmp_ok(scalar(grep { /-lexicon-/ } image_files($node)), '<', 20, 'which do not all fit');
is_deeply([ grep { $_ > $MEGABYTES * 2**20 } @sizes ], [], 'the limit always holds');
is_deeply(\@orphans, [], 'no image outlasts a parent');
ok(-e $taxonomy, 'the oldest image stays, since all are built on it');
is_deeply([ files_of_quiet() ], \@quiet_files, 'the smaller database loses nothing');

for my $edit (1, 2)
{
	sql($node, "INSERT INTO lexsem.relations VALUES ('new$edit', 'hypernym', 'synset1')");
	sql($node, q{SELECT 'synset1'::synset <-> 'synset2'});
}
ok(!-e $taxonomy, 'an outdated version goes');
is_deeply([ orphans() ], [], 'with all that was built on it');

is( sql($node,
		q{SET lexsem.image_cache_size = 1; SELECT lemma FROM lexsem.tokens('word7', 'tenant1')}),
	'word7',
	'an image that does not fit is kept in private memory');
ok(files_of_quiet(), 'and the other database is never emptied');
is_deeply([ orphans() ], [], 'nor left with orphans');

done_testing();
