# A cancel, a killed backend, an immediate stop and a full disk, in the midst of each long job.

use strict;
use warnings;

# In a namespace of its own, the test can mount a disk to fill.
BEGIN
{
	my @unshare = qw(unshare --map-current-user --keep-caps --mount);
	exec @unshare, 'env', 'LEXSEM_MAY_MOUNT=1', $^X, (map { "-I$_" } @INC), $0
	  if !$ENV{LEXSEM_MAY_MOUNT} && system("@unshare mount -t tmpfs disk /tmp 2>/dev/null") == 0;
}

use Calls qw(load_everything calls outcomes same_outcomes);
use Lexsem qw(start_node sql fails wait_until image_files);
use PostgreSQL::Test::Utils;
use Test::More;

my $node = start_node('faults',
	settings => "restart_after_crash = on\nmaintenance_work_mem = 1MB\nautovacuum = off");
load_everything($node);
sql($node, <<'SQL');
CREATE EXTENSION amcheck;
CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM pg_sleep(600); RETURN NEW; END $$;
CREATE VIEW texts AS SELECT i, format('w%s w%s small animal', i % 3000, i % 7) FROM generate_series(1, 20000) i;
CREATE VIEW tab_file AS
    SELECT string_agg(format(E'00000600-n\tita:lemma\tw%s\n', i), '')::bytea AS content FROM generate_series(1, 20000) i;
SELECT lexsem.create_space('large', min_count => 1), lexsem.add_corpus('large', 'TABLE texts');
SQL

# Each job, the table that it fills, and a row that it comes to when much is written.
my %jobs = (
	'a load' =>
	  [ 'SELECT lexsem.load_omw(content => (TABLE tab_file))', 'senses', q{NEW.lemma = 'w15000'} ],
	'a count' =>
	  [ q{SELECT lexsem.add_corpus('s', 'TABLE texts')}, 'documents', q{NEW.id = '15000'} ],
	'a training' => [
		q{SELECT lexsem.train('m', $$SELECT 'w' || i % 1000, 'w' || i % 1000 || ' x' || i % 97, i % 3 FROM texts$$)},
		'model_words',
		q{NEW.word = 'w900'}
	],
	'a reduction' =>
	  [ q{SELECT lexsem.reduce('large', 50, 'random')}, 'embeddings', q{NEW.word = 'w2500'} ],);

my @tables = split /\n/, sql($node, 'SELECT relation FROM lexsem._tables() ORDER BY 1');
my @questions = (
	calls($node, 's'),
	q{SELECT lexsem.most_similar('large', 'w1')},
	q{SELECT count(bt_index_check(indexrelid, true)) FROM pg_index WHERE indrelid IN (SELECT relation FROM lexsem._tables())},
	map { "SELECT md5(string_agg(t::text, '' ORDER BY t::text)) FROM $_ t" } @tables);
my $answers = outcomes($node, 'postgres', '', @questions);

sub all_is_well
{
	my ($name) = @_;
	is_deeply([ grep { /building/ } image_files($node) ], [], "$name leaves no half-built image");
	return same_outcomes(outcomes($node, 'postgres', '', @questions),
		$answers, "$name leaves the data and answers");
}

my %faults = (
	'a cancel' => sub { sql($node, "SELECT pg_cancel_backend($_[0])") },
	'a termination' => sub { sql($node, "SELECT pg_terminate_backend($_[0], 600000)") },
	'a killed backend' => sub {
		my $offset = -s $node->logfile;
		kill 'KILL', $_[0];
		$node->wait_for_log(qr/ready to accept connections/, $offset);
	},
	'an immediate stop' => sub { $node->stop('immediate'); $node->start },);

# The job must come to the given wait, where the fault then strikes.
sub strike
{
	my ($fault, $job, $wait) = @_;
	my $psql = IPC::Run::start([ 'psql', '-X', '-d', $node->connstr('postgres'), '-c', $job ],
		'>&', \my $output);
	my $waiting = "FROM pg_stat_activity WHERE wait_event = '$wait'";
	wait_until($node, "SELECT count(*) = 1 $waiting");
	$faults{$fault}->(sql($node, "SELECT pid $waiting"));
	return ok(!$psql->finish, "$fault stops the job");
}

for my $name (sort keys %jobs)
{
	my ($job, $table, $late_row) = @{ $jobs{$name} };
	sql($node,
		"CREATE TRIGGER stall BEFORE INSERT ON lexsem.$table FOR EACH ROW WHEN ($late_row) EXECUTE FUNCTION stall()"
	);
	for my $fault (sort keys %faults)
	{
		strike($fault, $job, 'PgSleep');
		all_is_well("$fault during $name");
	}
	sql($node, "DROP TRIGGER stall ON lexsem.$table");
}

# The build of a space's image has claimed its file when it comes to this function.
sql($node, <<'SQL');
CREATE OR REPLACE FUNCTION lexsem._implied_count(merged bigint, context text, window_size integer, decay boolean)
    RETURNS bigint LANGUAGE sql
    RETURN CASE WHEN current_setting('application_name') <> 'stalled' OR pg_sleep(600) IS NULL THEN 0 END
SQL
for my $fault (sort keys %faults)
{
	unlink image_files($node);
	strike($fault, q{SET application_name = stalled; SELECT lexsem.vector('large', 'w1')},
		'PgSleep');
	all_is_well("$fault during an image's build");
}

# Leaves room for a job to begin.
sub fill_disk
{
	my ($folder) = @_;
	run_log([ 'dd', 'if=/dev/zero', "of=$folder/filler", 'bs=1M' ]);
	return truncate "$folder/filler", (-s "$folder/filler") - 64 * 1024;
}

SKIP:
{
	skip 'this system does not let a user mount a small disk', 1 if !$ENV{LEXSEM_MAY_MOUNT};
	my $base = $node->data_dir . '/base';
	my $kept = $node->basedir . '/base';
	$node->stop;
	rename $base, $kept or die "could not rename $base: $!";
	mkdir $base;
	system_or_bail('mount', '-ttmpfs', '-osize=200m,mode=700', 'disk', $base);
	system_or_bail('cp', '-a', "$kept/.", $base);
	$node->start;

	for my $name (sort keys %jobs)
	{
		sql($node, "VACUUM FULL lexsem.$jobs{$name}[1]");
		fill_disk($base);
		fails($node, $jobs{$name}[0], qr/No space left on device/, "$name fills the disk");
		unlink "$base/filler";
		all_is_well("a full disk during $name");
	}

	unlink image_files($node);
	fill_disk($base);
	my $offset = -s $node->logfile;
	all_is_well(q{a full disk during an image's build});
	like(
		slurp_file($node->logfile, $offset),
		qr/could not write .*building": No space left/,
		'which is logged');
	$node->stop;
	system_or_bail('umount', $base);
}

done_testing();
