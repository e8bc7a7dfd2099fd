# The manual's recipe for a corpus on several servers gives what one server would.

use strict;
use warnings;
use Lexsem qw(start_node sql gives);
use PostgreSQL::Test::Utils;
use Test::More;

my ($node, @shards) = map { start_node($_) } qw(coordinator shard0 shard1);
my @steps = slurp_file('docs/operations.md') =~ /^```pgsql\n(.*?)^```/msg;
is(scalar @steps, 4, 'the recipe has four steps');
my ($on_shards, $on_coordinator, $count_on_shards, $merge) = @steps;

sql($_, $on_shards) for @shards;
$on_coordinator =~
  s/host 'shard(\d)'/"host '" . $shards[$1]->host . "', port '" . $shards[$1]->port . "'"/ge;
sql($node, $on_coordinator =~ s/dbname '\w+'/dbname 'postgres'/gr);
sql($node, <<'SQL');
SELECT setseed(0.25);
CREATE TABLE together AS
    SELECT id, string_agg('w' || floor(random() ^ 2 * 500), ' ') AS body, NULL::lexvec AS v
    FROM generate_series(1, 4000) id, generate_series(1, 12) GROUP BY id;
INSERT INTO docs TABLE together;
SELECT lexsem.create_space('together'), lexsem.add_corpus('together', 'SELECT id, body FROM together');
UPDATE together SET v = lexsem.vectorize('together', body);
SQL
sql($_, $count_on_shards) for @shards;
sql($node, $merge);
sql($_, 'VACUUM ANALYZE docs') for @shards;

for my $rows (
	'word, context, count FROM lexsem.cooccurrences',
	'word, count, documents FROM lexsem.words',
	'documents FROM lexsem.spaces')
{
	my ($merged, $whole) = map { "SELECT $rows WHERE space = '$_'" } qw(news together);
	gives(
		$node,
		"SELECT count(*) > 0 FROM ($merged) m; ($merged EXCEPT $whole) UNION ALL ($whole EXCEPT $merged)",
		't',
		"merged: $rows");
}

my $keys = q{SELECT lexsem.vectorize('news', 'w1')::text};
is( sql($_, $keys) =~ s/:.*//r,
	sql($node, $keys) =~ s/:.*//r,
	$_->name . ' gives a word the same key') for @shards;

my ($nearest) = $merge =~ /^(WITH q .*?;)/ms or die 'the recipe has no search';
$nearest =~ s/'cold wind'/'w7 w311 w420'/;

sub distances
{
	return join ' ', map { sprintf '%.6f', (split /\|/)[1] } split /\n/, sql($node, $_[0]);
}
is( distances($nearest),
	distances(
		q{SELECT id, v <=> lexsem.vectorize('together', 'w7 w311 w420') FROM together ORDER BY 2 LIMIT 10}
	),
	'the nearest ten are those of one table');
my $plan = sql($node, "EXPLAIN (ANALYZE, VERBOSE) $nearest");
is(scalar(() = $plan =~ /Remote SQL: .* ORDER BY .*<=>.* LIMIT 10/g),
	2, 'each shard orders and limits')
  or diag $plan;
ok( $_->poll_query_until(
		'postgres',
		q{SELECT idx_scan > 0 FROM pg_stat_user_indexes WHERE indexrelname = 'docs_v_idx'}),
	$_->name . ' uses its index') for @shards;

done_testing();
