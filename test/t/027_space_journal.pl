# A space's journal: what a small change makes readers compile, and how the journal fares with
# snapshots, roles, dumps and replication.  test/sql/space_journal.sql checks the answers themselves.

use strict;
use warnings;
use Lexsem qw(start_node start_subscriber sql gives fails session);
use PostgreSQL::Test::Utils;
use Test::More;

my $node = start_node('space_journal', allows_streaming => 'logical');
my $subscriber = start_subscriber('journal_subscriber', $node);

# The editor has rights on the tables of release 0.1.0 alone.
sql($node, <<'SQL');
CREATE ROLE reader; SELECT lexsem.grant_read('reader');
CREATE ROLE editor; SELECT lexsem.grant_read('editor');
GRANT ALL ON lexsem.spaces, lexsem.vocabulary, lexsem.count_blocks, lexsem.documents, lexsem.embeddings,
    lexsem.topic_words TO editor;
SELECT lexsem.create_space('s', weighting => 'count', min_count => 2),
       lexsem.create_space('d', 'document', weighting => 'count', min_count => 2);
SELECT lexsem.add_corpus(space, $$VALUES (1, 'red fox'), (2, 'red fox'), (3, 'red hen')$$) FROM lexsem.spaces;
SQL

my $red =
  q{SELECT string_agg(context || '=' || weight, ' ' ORDER BY context) FROM lexsem.contexts('s', 'red')};

sub builds_after
{
	my ($change) = @_;
	sql($node, "$red; $change");
	my (undef, undef, $log) = $node->psql('postgres', "SET client_min_messages = debug1; $red");
	return join ' ', $log =~ /lexsem built a \w+ (\w+) image/g;
}

for (
	[ q{add_corpus('s', $$VALUES (4, 'red hen'), (5, 'red owl')$$)}, 'space' ],
	[ q{add_corpus('s', $$VALUES ('red fox')$$)}, 'space' ],
	[ q{remove_corpus('s', $$VALUES ('red fox')$$)}, 'space' ],
	[ q{remove_corpus('s', $$VALUES (1, NULL), (5, NULL)$$)}, 'space' ],
	[ q{add_corpus('d', $$VALUES (4, 'red hen')$$)}, '' ],
	[ q{add_corpus('s', $$VALUES ('red' || repeat(' the', 50000))$$)}, 'counts space' ])
{
	is(builds_after("SELECT lexsem.$_->[0]"), $_->[1], "what is compiled after $_->[0]");
}
is(builds_after('UPDATE lexsem.spaces SET min_count = 1'), 'counts space',
	'and after a new option');

# An old snapshot can use an image of the large tables that was built under a later one.
my $old = session($node);
sql($node, 'UPDATE lexsem.spaces SET min_count = 2');
$old->('BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1');
sql($node, <<'SQL');
SET ROLE editor;
SELECT lexsem.add_corpus(space, format('VALUES (%s, ''red owl zq%s'')', id, id))
FROM lexsem.spaces, generate_series(101, 250) id;
SQL
my $documents = q{SELECT count(*) FROM lexsem.contexts('d', 'red', 999)};
gives(
	$node,
	"$red; $documents",
	'hen=2 owl=150, 154',
	'an editor adds many texts in one transaction');
is($old->("$red; $documents"), "hen=2\n4", 'an older snapshot does not see them');
like(
	$old->(q{SELECT lexsem.add_corpus('s', $$VALUES ('red fox')$$)}),
	qr/could not serialize/,
	'and cannot add to the space');
$old->(undef);
gives($node, 'SELECT documents FROM lexsem.spaces ORDER BY space',
	'154, 154', 'the totals are stored');

gives(
	$node, q{SET ROLE reader; SELECT word FROM lexsem.words WHERE space = 's' ORDER BY 1;
	SELECT context FROM lexsem.cooccurrences WHERE (space, word) = ('s', 'owl');
	SELECT sum(lexsem._recent_count('s', number, false)) FROM generate_series(1, 200) number},
	'hen, owl, red, red, 0',
	'a reader sees only the frequent words of the journal');
fails($node, 'SET ROLE reader; SELECT word FROM lexsem.space_journal', qr/permission denied/);
sql($node, 'GRANT UPDATE ON lexsem.spaces TO reader');
fails(
	$node,
	q{SET ROLE reader; SELECT lexsem.add_corpus('s', $$VALUES ('red fox')$$)},
	qr/permission denied/);

# The journal and the totals are written with their owner's rights, which users' triggers must not get.
sql($node, <<'SQL');
BEGIN;
GRANT TRIGGER ON lexsem.spaces, lexsem.space_journal TO editor;
SET ROLE editor;
CREATE FUNCTION pg_temp.check_role() RETURNS trigger LANGUAGE plpgsql
    AS $$ BEGIN ASSERT current_user = 'editor'; RETURN NULL; END $$;
CREATE TRIGGER check_role AFTER UPDATE ON lexsem.spaces FOR EACH ROW EXECUTE FUNCTION pg_temp.check_role();
CREATE TRIGGER check_role AFTER INSERT ON lexsem.space_journal FOR EACH ROW EXECUTE FUNCTION pg_temp.check_role();
SELECT lexsem.add_corpus('s', $$VALUES ('red')$$) FROM generate_series(1, 110);
SET CONSTRAINTS ALL IMMEDIATE;
DO $$ BEGIN
    ASSERT (SELECT documents FROM lexsem.spaces WHERE space = 's') = 264;
    ASSERT current_setting('session_replication_role') = 'origin';
END $$;
ROLLBACK;
SQL
pass('a user\'s trigger runs with no other rights than the caller\'s');

# Release 0.1.0 left the words of removed texts, and protect_texts() must spare one that is back.
sql($node, <<'SQL');
INSERT INTO lexsem.vocabulary VALUES ('d', 'back', 9000, 0, 0, 0), ('d', 'gone', 9001, 0, 0, 0);
UPDATE lexsem.spaces SET last_word = 9001 WHERE space = 'd';
UPDATE lexsem.space_journal SET last_word = 9001 WHERE (kind, space) = ('change', 'd');
SELECT lexsem.add_corpus('d', $$VALUES (0, 'back')$$);
SELECT lexsem.protect_texts();
SQL
gives($node, q{SELECT word, count FROM lexsem._words WHERE word IN ('back', 'gone')}, 'back|1');

my $everything = <<"SQL";
$red; SELECT * FROM lexsem.words ORDER BY 1, 2; SELECT * FROM lexsem.cooccurrences ORDER BY 1, 2, 3;
SELECT space, documents, total, lexsem.vectorize(space, 'red owl') FROM lexsem.spaces ORDER BY 1
SQL
my $change =
  q{SELECT lexsem.remove_corpus('s', 'VALUES (101, NULL)'), lexsem.add_corpus('s', $$VALUES ('zq102 new')$$)};
my $dump = $node->basedir . '/journal.dump';
$node->command_ok([ 'pg_dump', '-Fc', '--no-publications', '-f', $dump, 'postgres' ], 'pg_dump');
sql($node, 'CREATE DATABASE restored');
$node->command_ok([ 'pg_restore', '-e', '-j2', '-d', 'restored', $dump ], 'pg_restore');
for my $when ('at first', 'after another change')
{
	my $expected = sql($node, $everything);
	$node->wait_for_catchup('follower');
	is(sql($subscriber, $everything), $expected, "a subscriber agrees $when");
	is(sql($node, $everything, 'restored'), $expected, "a restored copy agrees $when");
	sql($node, $change, $_) for qw(postgres restored);
}

done_testing();
