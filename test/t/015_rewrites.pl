# Snapshots that PostgreSQL itself treats oddly: those older than a rewrite, and those taken during
# PREPARE TRANSACTION.  A reader gets the true answer or a serialization error, and harms no other.

use strict;
use warnings;
use Lexsem qw(start_node sql gives session wait_until);
use Test::More;

my $node = start_node('rewrites', settings => <<'CONF');
autovacuum = off
max_prepared_transactions = 1
wal_level = replica
max_wal_senders = 1
synchronous_standby_names = 'absent'
synchronous_commit = local
CONF
my $fill =
  q{INSERT INTO lexsem.relations VALUES ('cat', 'hypernym', 'animal'), ('dog', 'hypernym', 'animal')};
my $ask = q{SELECT 'cat'::synset <@ 'animal'};
my $refused = qr/could not serialize access due to a concurrent rewrite of lexsem\.\w+/;
my ($reader, $writer) = map { session($node) } 1, 2;
sql($node,
	"$fill; INSERT INTO lexsem.senses (lemma, synset) VALUES ('cat', 'cat'), ('animal', 'animal')");

for (
	[ 'ALTER TABLE lexsem.relations ADD n serial', $refused ],
	[ 'ALTER TABLE lexsem.relations ALTER n TYPE bigint', $refused ],
	[ 'ALTER TABLE lexsem.relations SET UNLOGGED', $refused ],
	[ 'ALTER TABLE lexsem.image_tokens ADD m float8 DEFAULT random()', $refused ],
	[ "BEGIN; TRUNCATE lexsem.relations; $fill; COMMIT", $refused ],
	[
		"BEGIN; TRUNCATE lexsem.relations; COPY lexsem.relations (source, relation, target) FROM STDIN (FREEZE);\n"
		  . "cat\thypernym\tanimal\n\\.\nCOMMIT",
		$refused
	],
	[ 'TRUNCATE lexsem.glosses', $refused ],
	[ 'VACUUM FULL', qr/^t$/ ],
	[ 'CLUSTER lexsem.relations USING relations_pkey', qr/^t$/ ],
	[ "GRANT SELECT ON lexsem.relations TO PUBLIC; $fill ON CONFLICT DO NOTHING", qr/^t$/ ])
{
	my ($change, $outcome) = @$_;
	my $name = $change =~ s/\n.*//sr;
	$reader->('BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1');
	sql($node, $change);
	like($reader->("$ask; ROLLBACK"), $outcome, "an older snapshot, after $name");
	is($reader->($ask) . sql($node, $ask), 'tt', 'and later ones');
}

# The statement takes its snapshot, and then waits for the lock: while it is planned, or as it runs.
sql($node, q{CREATE TABLE items AS SELECT unnest('{cat,dog}'::synset[]) AS kind});
for (
	[ q{NOT kind <@ 'animal'}, qr/^$/ ],
	[ q{(kind <-> 'animal') IS NULL}, $refused ],
	[ q{(kind::text <^> 'animal') IS NULL AND kind = 'cat'}, $refused ])
{
	my ($condition, $outcome) = @$_;
	$writer->("BEGIN; TRUNCATE lexsem.relations; $fill");
	$reader->("DELETE FROM items WHERE $condition", 'later');
	wait_until($node, 'SELECT count(*) = 1 FROM pg_locks WHERE NOT granted');
	$writer->('COMMIT');
	like($reader->(''), $outcome, "READ COMMITTED waits for a refill: $condition");
	gives($node, 'SELECT count(*) FROM items', 2, 'and deletes nothing');
}

# PL/pgSQL keeps a call's images, so this asks both ways: as a new call, and as the same one.
sql($node, <<'SQL');
CREATE FUNCTION is_animal(name synset) RETURNS boolean LANGUAGE plpgsql STABLE AS $$ BEGIN RETURN name <@ 'animal'; END $$;
SQL
my $preparer = session($node);
my $both_ways = q{SELECT 'eel'::synset <@ 'animal', is_animal('eel')};
my $pid = $preparer->('SELECT pg_backend_pid()');
$preparer->('BEGIN; SET LOCAL synchronous_commit = on; INSERT INTO items VALUES (NULL)');
$writer->(q{BEGIN; INSERT INTO lexsem.relations VALUES ('eel', 'hypernym', 'animal')});
sql($node, 'SELECT pg_current_xact_id()');
is($reader->("BEGIN; $both_ways"), '|', 'two transactions are running');
$preparer->(q{PREPARE TRANSACTION 'p'}, 'later');
wait_until($node, q{SELECT count(*) = 1 FROM pg_stat_activity WHERE wait_event = 'SyncRep'});
$writer->('COMMIT');
is($reader->("$both_ways; COMMIT"), 't|t', 'one commits while the other is listed twice');
sql($node, "SELECT pg_cancel_backend($pid)");

$_->(undef) for $reader, $writer, $preparer;
done_testing();
