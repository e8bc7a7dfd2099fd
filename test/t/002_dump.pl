# Everything that users store survives a dump, a copy, pg_upgrade and point-in-time recovery.

use strict;
use warnings;
use Calls qw(load_everything calls outcomes same_outcomes);
use Cwd qw(getcwd);
use Lexsem qw(start_node sql wait_until write_file);
use PostgreSQL::Test::Cluster;
use PostgreSQL::Test::Utils;
use Test::More;

my $node = start_node('dump', allows_streaming => 1, has_archiving => 1);
sql($node, 'CREATE ROLE keeper LOGIN; CREATE ROLE app; ALTER DATABASE postgres OWNER TO keeper');
load_everything($node, 'postgres', 'keeper');
sql($node, q{SET ROLE keeper; SELECT lexsem.grant_read('app')});

my @questions = (
	(grep { !/lexsem\._/ } calls($node, 'isv')),
	'SELECT * FROM pets ORDER BY 1',
	'SELECT * FROM unlike ORDER BY 1, 2',
	q{SET LOCAL enable_seqscan = off; SELECT v <=> '{1:1,2:1}' FROM things ORDER BY 1 LIMIT 5},
	q{INSERT INTO lexsem.senses (lemma, synset) VALUES ('dog', 'ax.n.01'); SELECT lexsem.synsets('dog')},
	map { "SELECT t::text FROM $_ t ORDER BY 1" } split /\n/,
	sql($node, 'SELECT relation FROM lexsem._tables()'));
my $answers = outcomes($node, 'postgres', '', @questions);
is_deeply([ grep { /^SELECT t::/ && $answers->{$_} eq '' } @questions ], [],
	'every table has rows');

sub answers_alike
{
	my ($server, $database, $name, $setup) = @_;
	return same_outcomes(outcomes($server, $database, $setup // '', @questions), $answers, $name);
}

my $dump = $node->basedir . '/dump';
$node->command_ok([ 'pg_dump', '-f', "$dump.sql", 'postgres' ], 'a plain dump');
$node->command_ok([ 'pg_dump', '-Ukeeper', '-Fd', '-j2', '-f', $dump, 'postgres' ],
	'one by the owner');
sql($node, "CREATE DATABASE $_ OWNER keeper") for qw(plain parallel owned in_steps);

sql($node, "\\i $dump.sql", 'plain');
answers_alike($node, 'plain', 'psql restores it');
is(sql($node, q{SET ROLE app; SELECT 'dog' <^> 'cat'}, 'plain'), 2, 'with the grants');
$node->command_ok([ 'pg_restore', '-j4', '-d', 'parallel', $dump ], 'a parallel restore');
answers_alike($node, 'parallel', 'gives the same answers');
$node->command_ok([ 'pg_restore', '-Ukeeper', '--no-acl', '-j2', '-d', 'owned', $dump ],
	'a restore by the owner');
answers_alike($node, 'owned', 'gives the same answers', 'SET ROLE keeper');

$node->command_ok([ 'pg_restore', @$_, '-d', 'in_steps', $dump ], "pg_restore @$_")
  for ['-s'], [ '-a', '--disable-triggers' ];
like(($node->psql('in_steps', 'TABLE pets'))[2],
	qr/lexsem\.repair\(\)/, 'with the triggers disabled, queries warn');
answers_alike($node, 'in_steps', 'but are right', 'SET client_min_messages = error');
answers_alike($node, 'in_steps', 'repair() ends the warning', 'SELECT lexsem.repair()');

# A constraint that reads the taxonomy must not be checked before the taxonomy is restored.
sql($node, "CREATE DATABASE $_") for qw(checked checked_copy);
sql($node, <<'SQL', 'checked');
CREATE EXTENSION lexsem;
INSERT INTO lexsem.relations VALUES ('saw', 'hypernym', 'tool');
CREATE TABLE safe (kind synset);
ALTER TABLE safe ADD CHECK ((kind <@ 'tool') IS TRUE) NOT VALID;
CREATE TABLE unsafe (kind synset CHECK (kind <@ 'tool'));
INSERT INTO safe VALUES ('saw');
INSERT INTO unsafe VALUES ('saw');
SQL
$node->command_ok([ 'pg_dump', '-Fc', '-f', "$dump.checked", 'checked' ],
	'a dump with constraints');

# A parallel restore may load the tables in any order; this is the worst.
my ($contents) = run_command([ 'pg_restore', '-l', "$dump.checked" ]);
my @entries = split /^/, "$contents\n";
my @theirs = grep { /TABLE DATA public/ } @entries;
my ($first_data) = grep { $entries[$_] =~ /TABLE DATA/ } keys @entries;
@entries = grep { !/TABLE DATA public/ } @entries;
splice @entries, $first_data, 0, @theirs;
my @restore = ('pg_restore', '-d', $node->connstr('checked_copy'), "$dump.checked");
my (undef, $complaints) =
  run_command([ @restore, '-L', write_file("$dump.list", join '', @entries) ]);
my $counts = 'SELECT (SELECT count(*) FROM safe), (SELECT count(*) FROM unsafe)';
is(sql($node, $counts, 'checked_copy'), '1|0', 'the form that the manual gives restores');
like(
	($node->psql('checked_copy', q{INSERT INTO safe VALUES ('typo')}))[2],
	qr/violates check constraint/,
	'and refuses an unknown name');
like(
	$complaints,
	qr/pg_restore --data-only --table=NAME/,
	'the error for the other says what to do');
$node->command_ok([ @restore, '--data-only', '--table=unsafe' ], 'doing that');
is(sql($node, $counts, 'checked_copy'), '1|1', 'brings the rows back');

# The manual's way to restore a column that a user has added to one of our tables.
my $add_column = 'ALTER TABLE lexsem.relations ADD note text';
sql($node, "DROP TABLE unsafe; $add_column; UPDATE lexsem.relations SET note = 'mine'", 'checked');
sql($node, 'DROP DATABASE checked_copy; CREATE DATABASE checked_copy');
system_or_bail('pg_dump', '-Fc', '-f', "$dump.checked", $node->connstr('checked'));
system_or_bail(@restore, '--section=pre-data');
sql($node, $add_column, 'checked_copy');
system_or_bail(@restore, '--section=data', '--section=post-data');
is(sql($node, 'SELECT note FROM lexsem.relations', 'checked_copy'),
	'mine', 'an added column is restored');
sql($node, "DROP DATABASE $_") for qw(checked checked_copy);

sql($node, 'CREATE DATABASE copied TEMPLATE parallel OWNER keeper');
sql($node, 'DELETE FROM lexsem.relations; SELECT lexsem.warm()', 'parallel');
answers_alike($node, 'copied', 'a copy keeps its answers when its template changes');
sql($node, "DROP DATABASE $_") for qw(plain parallel owned in_steps copied);

# The backup holds neither the images nor the last edit before the point.
sql($node,
	q{UPDATE lexsem.relations SET relation = 'was' WHERE relation = 'hypernym'; SELECT lexsem.warm()}
);
$node->backup('backup');
ok(!-e $node->backup_dir . '/backup/base/pgsql_tmp/pgsql_tmp_lexsem', 'a base backup skips images');
sql($node, q{UPDATE lexsem.relations SET relation = 'hypernym' WHERE relation = 'was'});
sql($node, q{SELECT pg_create_restore_point('before the accident')});
sql($node, q{TRUNCATE lexsem.relations; SELECT lexsem.drop_space('s')});
my $last_file = sql($node, 'SELECT pg_walfile_name(pg_switch_wal())');
wait_until($node, "SELECT last_archived_wal >= '$last_file' FROM pg_stat_archiver");

my $recovered = PostgreSQL::Test::Cluster->new('recovered');
$recovered->init_from_backup($node, 'backup', has_restoring => 1, standby => 0);
$recovered->append_conf('postgresql.conf',
	"recovery_target_name = 'before the accident'\nrecovery_target_action = promote\narchive_mode = off"
);
$recovered->start;
wait_until($recovered, 'SELECT NOT pg_is_in_recovery()');
answers_alike($recovered, 'postgres', 'point-in-time recovery gives the answers of that time');
$recovered->stop;

my $upgraded = PostgreSQL::Test::Cluster->new('upgraded');
$upgraded->init(extra => [ '--encoding=UTF8', '--no-locale', '--no-sync' ]);
my ($programs) = grep { -x "$_/postgres" } split /:/, $ENV{PATH};
my $project = getcwd();
chdir $upgraded->basedir;
command_ok(
	[
		'pg_upgrade', '--no-sync', '-b', $programs,
		'-B', $programs, '-d', $recovered->data_dir,
		'-D', $upgraded->data_dir, '-s', $upgraded->host,
		'-p', $recovered->port, '-P', $upgraded->port
	],
	'pg_upgrade');
chdir $project;
$upgraded->start;
answers_alike($upgraded, 'postgres', 'keeps the answers');

sql($node, q{CREATE DATABASE latin TEMPLATE template0 ENCODING 'LATIN1'});
like(
	($node->psql('latin', 'CREATE EXTENSION lexsem'))[2],
	qr/encoding is UTF8/,
	'other encodings are refused');

done_testing();
