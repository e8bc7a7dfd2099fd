# The steps of the image protocol that need a real server: locks, claims, eviction and odd snapshots.

use strict;
use warnings;
use Fcntl qw(:flock);
use Lexsem qw(start_node sql gives fails session image_files wait_until);
use PostgreSQL::Test::Utils;
use Test::More;

my $node = start_node('protocol', settings => "max_prepared_transactions = 2\nautovacuum = off");
my $kinds = q{SELECT count(*) FROM lexsem.hyponyms('top')};
my $added = 0;

sub insertion
{
	return "INSERT INTO lexsem.relations VALUES ('k" . ++$added . "', 'hypernym', 'top')";
}
my ($one, $two, $three) = map { session($node) } 1 .. 3;
sql($node, insertion());
sql($node,
	q{CREATE FUNCTION gap() RETURNS integer LANGUAGE plpgsql STABLE AS $$ BEGIN RETURN 'k1'::synset <-> 'top'; END $$}
);

is($one->("BEGIN; $kinds"), 1, 'a reader has an image');
fails(
	$node,
	'BEGIN; LOCK lexsem.relations NOWAIT',
	qr/could not obtain lock/,
	'and holds its sources locked');
$one->('COMMIT');
is($one->('BEGIN; SAVEPOINT s; SELECT gap(); ROLLBACK TO s; SELECT gap()'),
	"1\n1", 'PL/pgSQL finds the image again');
fails(
	$node,
	'BEGIN; LOCK lexsem.relations NOWAIT',
	qr/could not obtain lock/,
	'with locks, after a rollback');
$one->('COMMIT');

my @before = image_files($node);
is($one->('BEGIN;' . insertion() . "; $kinds"), 2, 'a writer sees its edit');
is_deeply([ image_files($node) ], \@before, 'but publishes no image of it');
is($one->(insertion() . "; COMMIT; $kinds"), 3, 'for it may go on');

$one->('BEGIN;' . insertion() . "; $kinds; PREPARE TRANSACTION 'p'");
is($one->($kinds), 3, 'a prepared edit is hidden, even from its writer');
sql($node, q{COMMIT PREPARED 'p'});
is($one->($kinds), 4, 'until it is committed');

# Both snapshots list one running transaction, and the same one as the last to have ended.
$one->('BEGIN; SELECT pg_current_xact_id()');
$two->('BEGIN;' . insertion());
sql($node, 'SELECT pg_current_xact_id()');
is($one->($kinds), 4, 'a transaction with an id asks');
$two->('COMMIT');
my $exported = $three->('BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT pg_export_snapshot()');
is( $one->(
		"COMMIT; BEGIN ISOLATION LEVEL REPEATABLE READ; SET TRANSACTION SNAPSHOT '$exported'; $kinds; COMMIT"
	),
	5,
	'an imported snapshot is not taken for an earlier one');
$three->('COMMIT');

sql($node,
		'BEGIN; ALTER TABLE lexsem.relations DISABLE TRIGGER ALL;'
	  . insertion()
	  . '; SELECT lexsem.repair(); COMMIT');
is($one->($kinds), 6, 'an edit shows though the triggers were off for it');
is( $one->(
			'BEGIN; ALTER TABLE lexsem.relations DISABLE TRIGGER ALL;'
		  . "$kinds;"
		  . insertion()
		  . "; $kinds; ROLLBACK"),
	"6\n7",
	'whoever turns them off gets right answers, and no warning');

my $triggers_off = 'ALTER TABLE lexsem.relations DISABLE TRIGGER ALL;';
my $repair = '; SELECT FROM lexsem.repair();';
is( $one->(
		join('', 'BEGIN;', map { $triggers_off . insertion() . "$repair $kinds;" } 1, 2)
		  . 'ROLLBACK'),
	"7\n8",
	'however often they turn them on again');

sql($node, $triggers_off);
$two->('BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1');
sql($node, insertion() . $repair);
like($two->("$kinds; COMMIT"), qr/^6$/m, 'a snapshot from while they were off keeps its answer');
is($one->($kinds), 7, 'to itself');

sql($node, $triggers_off);
$two->('BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1');
sql($node, q{DELETE FROM lexsem.relations WHERE source = 'k3'});
is($two->("$repair $kinds; COMMIT") . $one->($kinds),
	'76', 'also if it is the one that turns them on');

my $share = q{SELECT round(exp(-lexsem.information_content('k1', 'kept'))::numeric, 2)};
sql($node, q{INSERT INTO lexsem.synset_counts VALUES ('kept', 'top', 3), ('kept', 'k1', 1)});
is($one->($share), '0.33', 'counts are known');
sql($node, 'ALTER TABLE lexsem.synset_counts ALTER count TYPE float8 USING count + 1');
is($one->($share), '0.50', 'a rewrite shows, though it fires no trigger');

sql($node, <<'SQL');
INSERT INTO lexsem.senses (lemma, synset, lexicon) VALUES ('k1', 'k1', 'default'), ('k1', 'k2', 'other');
CREATE FUNCTION meaning() RETURNS text LANGUAGE plpgsql STABLE AS $$ BEGIN RETURN 'k1' ~> ''; END $$;
SQL
is($one->('BEGIN; SELECT meaning(); SET LOCAL lexsem.lexicon = other; SELECT meaning(); COMMIT'),
	"k1\nk2", 'a call that PL/pgSQL keeps follows the setting');

# A cursor's image must stay mapped while newer ones come and go.
my $next = 'k' . ($added + 1);
$one->("BEGIN; DECLARE c CURSOR FOR SELECT unnest('{k1,$next,k2}'::synset[]) <-> 'top'; MOVE c");
for (1 .. 3) { sql($node, insertion()); $one->($kinds) }
is($one->('FETCH 2 FROM c; COMMIT'), "\n1", 'an image in use outlives its file');

{
	my ($claim) = map { s/[0-9a-f]+$/building/r } grep { /taxonomy/ } image_files($node);
	open my $held, '>', $claim or die "could not open $claim: $!";
	flock $held, LOCK_EX or die "could not lock $claim: $!";
	sql($node, insertion());
	$one->($kinds, 'later');
	wait_until($node,
		q{SELECT count(*) = 1 FROM pg_stat_activity WHERE wait_event_type = 'Extension'});
	fails(
		$node,
		"SET statement_timeout = 100; $kinds",
		qr/statement timeout/,
		'the wait for a build can be cancelled');
	close $held;
	is($one->(''), 10, 'and another takes over from a builder that is gone');
}

sub make_space
{
	my ($name, $words) = @_;
	return sql($node, <<"SQL");
SELECT lexsem.create_space('$name', min_count => 1), lexsem.add_corpus('$name', 'SELECT ''a w'' || i || '' b'' FROM generate_series(1, $words) i');
SELECT lexsem.vector('$name', 'b');
SQL
}
@before = image_files($node);
fails($node, q{SELECT lexsem.vector('unknown', 'a')}, qr/does not exist/, 'a build fails');
is_deeply([ image_files($node) ], \@before, 'and leaves no file');
make_space('brief', 1);
sql($node, q{BEGIN; SELECT lexsem.drop_space('brief'); ROLLBACK});
is(image_files($node) - @before, 2, 'a space has two images');
sql($node, q{SELECT lexsem.drop_space('brief')});
is_deeply([ image_files($node) ], \@before, 'which go with it');
sql($node,
	q{INSERT INTO lexsem.lexicons VALUES ('other'); SELECT lexsem.lemmatize('k1', lexicon => 'other')}
);
my $with_lexicon = image_files($node);
sql($node, q{SELECT lexsem.drop_lexicon('other', cascade => true)});
cmp_ok(scalar image_files($node), '<', $with_lexicon, 'so do those of a lexicon');

sql($node,
	q{SELECT lexsem.train('m', $$VALUES ('a', 'a b', 1), ('a', 'a c', 2)$$); SELECT lexsem.classify('m', 'a', 'a b')}
);
my $with_model = image_files($node);
sql($node, q{SELECT lexsem.drop_model('m')});
cmp_ok(scalar image_files($node), '<', $with_model, 'and of a model');

$_->(undef) for $one, $two, $three;
sql($node, 'CREATE DATABASE copied TEMPLATE postgres');
my $oid =
  sql($node, q{SELECT oid FROM pg_database, lexsem.warm() WHERE datname = 'copied'}, 'copied');
ok(scalar grep({ m{/$oid-} } image_files($node)), 'a copy of the database has its own');
sql($node, 'DROP DATABASE copied; ALTER DATABASE postgres SET lexsem.image_cache_size = 1');
make_space('first', 1);
is_deeply([ grep { m{/$oid-} } image_files($node) ],
	[], 'which the next build removes once it is dropped');

make_space("large$_", 5000) for 1 .. 5;
my $bytes = 0;
$bytes += -s for image_files($node);
ok($bytes > 2**19 && $bytes <= 2**20, 'the files stay within lexsem.image_cache_size');
gives($node, q{SELECT lexsem.nnz(lexsem.vector('large1', 'w1'))}, 1, 'an evicted image comes back');

gives($node, $share, '0.50');
sql($node, q{UPDATE lexsem.synset_counts SET count = 1 WHERE synset = 'k1'});
sql($node, <<'SQL');
DO $$ BEGIN
    FOR i IN 1 .. 1500 LOOP
        INSERT INTO lexsem.synset_counts VALUES (i, 'top', 1);
        DELETE FROM lexsem.synset_counts WHERE ic = i::text;
        COMMIT;
    END LOOP;
END $$
SQL
gives($node, "SELECT count(*) < 1000 FROM lexsem.image_tokens; $share",
	't, 0.25', 'scopes that are gone leave few tokens');

done_testing();
