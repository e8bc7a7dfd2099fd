# A large image is built by a background worker, which outlives the query that asked for it.

use strict;
use warnings;
use Lexsem qw(start_node sql gives session image_files);
use PostgreSQL::Test::Cluster;
use PostgreSQL::Test::Utils;
use Test::More;

my $node = start_node(
	'primary',
	allows_streaming => 1,
	settings => "log_min_messages = debug1\nlog_line_prefix = '%b: '\nautovacuum = off");
my $ask = q{SELECT lexsem.text_similarity('glorp', 'dog') > 0.1};
my $no_worker = q{SELECT count(*) = 0 FROM pg_stat_activity WHERE backend_type LIKE 'lexsem%'};
sql($node, <<'SQL');
SELECT lexsem.load_wordnet();
INSERT INTO lexsem.senses (lemma, synset) VALUES ('glorp', 'dog.n.01');
CREATE ROLE reader NOLOGIN;
CREATE ROLE stranger NOLOGIN;
SELECT lexsem.grant_read('reader');
SQL

# It changes a loaded row, and so every base.
sub edit
{
	return sql($node,
		q{UPDATE lexsem.synsets SET definition = definition || '!' WHERE synset = 'cat.n.01'});
}

# The kinds of process that built an image while the code ran.
sub builders
{
	my ($server, $kind, $code) = @_;
	my $start = -s $server->logfile;
	$code->();
	return join ', ',
	  slurp_file($server->logfile, $start) =~ /^(.*): DEBUG: +lexsem built a \w+ $kind image/mg;
}

# The reader is cancelled as soon as a worker has got as far as the build.
sub check_cancelled_reader
{
	my ($server) = @_;
	my $building =
	  q{SELECT count(*) = 1 FROM pg_stat_activity WHERE query = 'building the concepts image'};
	my $code = sub {
		$server->psql('postgres', "SET ROLE reader; SET statement_timeout = 50; $ask") for 1 .. 3;
		ok($server->poll_query_until('postgres', $building), 'a worker goes on after the timeout');
		$server->poll_query_until('postgres', $no_worker);
		gives($server, "SET ROLE reader; $ask", 't', 'and the next reader gets its answer');
	};
	return is(
		builders($server, 'concepts', $code),
		'lexsem image builder',
		'from that one build, on the ' . $server->name);
}

check_cancelled_reader($node);

$node->backup('backup');
my $standby = PostgreSQL::Test::Cluster->new('standby');
$standby->init_from_backup($node, 'backup', has_streaming => 1);
$standby->append_conf('postgresql.conf', q{default_transaction_isolation = 'repeatable read'});
$standby->start;
check_cancelled_reader($standby);
$standby->stop;

my $distance = q{SELECT 'dog.n.01'::synset <-> 'cat.n.01'};
my $session = session($node);

edit();
is( builders(
		$node,
		'taxonomy',
		sub { like($session->("SET ROLE stranger; $distance; RESET ROLE"), qr/permission denied/) }
	),
	'',
	'a role without privileges has nothing built');

$session->('BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1');
edit();
is( builders($node, 'taxonomy', sub { is($session->("$distance; COMMIT"), 4) }),
	'client backend',
	'a transaction with an older snapshot builds its own image');

is( builders(
		$node, 'taxonomy',
		sub { is($session->("BEGIN; LOCK lexsem.relations; $distance; COMMIT"), 4) }),
	'client backend',
	'so does one whose lock keeps the worker out');

edit();
is( builders(
		$node,
		'taxonomy',
		sub {
			is( $session->(
					"BEGIN; INSERT INTO lexsem.forms VALUES ('glorpen', 'glorp'); SELECT lexsem.lemmatize('glorpen'); ROLLBACK"
				),
				'glorp');
		}),
	'lexsem image builder',
	'a worker builds the ancestors that a transaction has not edited');

edit();
sql($node, $distance);
is( builders(
		$node,
		'concepts',
		sub {
			is( $session->(
					"BEGIN; INSERT INTO lexsem.senses VALUES ('zib', 'dog.n.01'); $ask; ROLLBACK"),
				't');
		}),
	'lexsem image builder',
	'and the bases of the overlays that it has');
$session->();

# One row changes every noun's depth.  However slow the machine, the build outlasts some timeout.
{
	my $depth = q{SELECT lexsem.min_depth('dog.n.01')};
	my $is_requested = sub {
		grep { /taxonomy/ && !-s } image_files($node);
	};
	for (my $timeout = 1 ; $timeout < 1000 && !$is_requested->() ; $timeout += 3)
	{
		sql($node,
			"INSERT INTO lexsem.relations VALUES ('entity.n.01', 'hypernym', 'top$timeout')");
		$node->psql('postgres', "SET statement_timeout = $timeout; $depth");
	}
	my $start = -s $node->logfile;
	sql($node, 'ALTER SYSTEM SET log_min_messages = debug2; SELECT pg_reload_conf()');
	$node->poll_query_until('postgres', q{SELECT current_setting('log_min_messages') = 'debug2'});
	gives($node, $depth, 9);
	like(
		slurp_file($node->logfile, $start),
		qr/^lexsem image builder: .* shared taxonomy overlay/m,
		'a worker takes over a small overlay whose build was cancelled');
}

$node->append_conf('postgresql.conf', 'max_worker_processes = 0');
$node->restart;
is( builders($node, 'taxonomy', sub { gives($node, $distance, 4) }),
	'client backend',
	'without workers, the reader builds');
is(scalar(grep { /taxonomy/ } image_files($node)), 1, 'and shares the image');

done_testing();
