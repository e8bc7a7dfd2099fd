# Images are shared, freed, disposable, and right on replicas.

use strict;
use warnings;
use Calls qw(load_everything calls outcomes same_outcomes);
use File::Path qw(remove_tree);
use Lexsem qw(start_node start_subscriber sql gives write_file session image_files);
use PostgreSQL::Test::Cluster;
use PostgreSQL::Test::Utils;
use Test::More;

my $node = start_node(
	'primary',
	allows_streaming => 'logical',
	settings => "log_min_messages = debug2\nmax_connections = 60");
my $folder = $node->data_dir . '/base/pgsql_tmp/pgsql_tmp_lexsem';
my $ask = q{SELECT 'dog.n.01'::synset <-> 'cat.n.01'};
load_everything($node);

sub files
{
	return grep { /taxonomy/ } image_files($node);
}

sub builds
{
	return scalar(() = slurp_file($node->logfile) =~ /lexsem built a \w+ taxonomy image/g);
}

# The row counts as loaded, so that the base changes.
sub edit
{
	my ($name) = @_;
	return sql($node,
		"INSERT INTO lexsem.relations VALUES ('$name', 'hypernym', 'cat.n.01', NULL, true)");
}

# The build must take long enough for the connections to meet.
sql($node,
	q{INSERT INTO lexsem.relations SELECT 'n' || i, 'hypernym', 'top' FROM generate_series(1, 100000) i}
);
my $earlier = -s $node->logfile;
my $script = write_file($node->basedir . '/ask.sql', "$ask;");
$node->command_ok([ 'pgbench', '-n', '-c50', '-t1', '-f', $script, 'postgres' ],
	'fifty connections ask at once');
gives($node, $ask, 2);
is_deeply([ slurp_file($node->logfile, $earlier) =~ /lexsem built a (\w+) taxonomy overlay/g ],
	['shared'], 'they share one build of a large overlay');
sql($node, q{DELETE FROM lexsem.relations WHERE target = 'top'});
unlink files();

my $old = session($node);
is( $old->(
		"BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT count(*) FROM lexsem.hyponyms('cat.n.01')"),
	0,
	'a transaction starts');
for my $count (1 .. 4)
{
	edit("kitten$count");
	gives($node, q{SELECT count(*) FROM lexsem.hyponyms('cat.n.01')}, $count, 'an edit shows');
}
is(scalar(() = files()), 2, 'old images are removed');
is($old->("SELECT count(*) FROM lexsem.hyponyms('cat.n.01'); COMMIT"),
	0, 'the transaction keeps its own');
my $pid = $old->("SELECT pg_backend_pid() WHERE ($ask) = 2");
is(scalar(() = slurp_file("/proc/$pid/maps") =~ /taxonomy/g), 1, 'and lets go of it afterwards');
unlike(
	slurp_file("/proc/$pid/maps"),
	qr/libexpat|libarchive|lapack|openblas/,
	'querying loads no other library');
$old->(undef);

my $sources = join '', map { slurp_file($_) } sort(glob 'src/*.c src/*/*.[ch] sql/[0-9]*.sql');
IPC::Run::run(['cksum'], '<', \$sources, '>', \my $checksum);
is( unpack('x4 L', slurp_file((files())[0])),
	(split ' ', $checksum)[0],
	q{an image's format is the checksum of the sources});

my %damage = (
	'missing' => sub { unlink files() },
	'cut short' => sub { truncate $_, 1000 for files() },
	'of another format' =>
	  sub { write_file($_, slurp_file($_) =~ s/^(....)(.)/$1 . ~$2/ser) for files() },);
for my $what (sort keys %damage)
{
	my $before = builds();
	$damage{$what}->();
	gives($node, $ask, 2, "an image that is $what gives the right answer");
	is(builds(), $before + 1, 'and is built again');
}

remove_tree($folder);
write_file($folder, '');
gives(
	$node, q{SELECT 'bank' ~> 'money loans'},
	'lender.n.01', 'without a folder, private memory serves');
unlink $folder;
gives($node, "SET lexsem.image_cache_size = 0; $ask", 2, 'so it does without room');
is(scalar(() = files()), 0, 'and nothing is written');

sql($node,
	q{SELECT lexsem.create_space(s, min_count => 1), lexsem.add_corpus(s, $$VALUES ('red fox')$$) FROM unnest('{a,b}'::text[]) s}
);
sql($node, 'SELECT lexsem.warm()');
my $log_size = -s $node->logfile;
sql($node, q{SELECT lexsem.add_corpus('a', $$VALUES ('red hen')$$)});
sql($node, q{SELECT lexsem.most_similar('b', 'red'), 'bank' ~> 'money', lexsem.resolve('i1')});
unlike(
	slurp_file($node->logfile, $log_size),
	qr/lexsem built a \w+ (?!blocklist)\w+ image/,
	'warm() builds ahead, and one space leaves another alone');

# What changes nothing that an image holds compiles nothing.
sql($node, "INSERT INTO lexsem.lexicons (lexicon) VALUES ('labelled'); $ask");
for my $statement (
	'UPDATE lexsem.senses SET lemma = lemma || $$$$, rank = rank + 0',
	'UPDATE lexsem.synsets SET examples = examples || ARRAY[]::text[] WHERE examples <> $${}$$',
	'DELETE FROM lexsem.relations WHERE source = $$absent$$',
	q{UPDATE lexsem.lexicons SET label = 'Our words', url = 'https://example.org'})
{
	my $before = builds();
	sql($node, "BEGIN; $statement; $ask; COMMIT; $ask");
	is(builds(), $before, "$statement compiles nothing");
}

my $kittens = q{SELECT count(*) FROM lexsem.hyponyms('cat.n.01')};
my $add_kitten =
  q{INSERT INTO lexsem.relations VALUES ('stray' || random(), 'hypernym', 'cat.n.01', NULL, true)};
my $writer = session($node);
is($writer->("BEGIN; $add_kitten; $kittens"), 5, 'a transaction sees its edit');
my $before = builds();
is($writer->(<<"SQL"), 5, 'and still does after a caught exception and an edit of a space');
DO \$\$ BEGIN PERFORM 1 / 0; EXCEPTION WHEN division_by_zero THEN END \$\$;
UPDATE lexsem.spaces SET min_count = 2;
$kittens
SQL
is(builds(), $before, 'which compile nothing');
is( $writer->(
		"SAVEPOINT a; SAVEPOINT b; $add_kitten; RELEASE b; $kittens; ROLLBACK TO a; $kittens"),
	"6\n5",
	'an edit that is rolled back with an outer savepoint is gone');
$writer->('ROLLBACK');

# A trigger that fires after ours can turn an empty update into an edit.
is($writer->(<<"SQL"), 0, 'an edit by a later trigger shows');
BEGIN;
CREATE FUNCTION move() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.target = ''dog.n.01''; RETURN NEW; END';
CREATE TRIGGER "~z" BEFORE UPDATE ON lexsem.relations FOR EACH ROW EXECUTE FUNCTION move();
UPDATE lexsem.relations SET source = source WHERE source LIKE 'kitten%';
$kittens; ROLLBACK
SQL
$writer->();

# A builder reads the view "stopwords".  Once that reads another table, the builder does too.
my $builder = session($node);
like(
	$builder->(<<'SQL'),
BEGIN;
CREATE OR REPLACE VIEW lexsem.stopwords AS
    SELECT language, word FROM lexsem.stopword_changes UNION ALL SELECT 'en', space FROM lexsem.spaces;
INSERT INTO lexsem.stopword_changes VALUES ('en', 'hen');
SELECT lexsem.lemmatize('dogs');
ROLLBACK
SQL
	qr/the lexicon image reads lexsem.spaces, which is not among its sources/,
	'a builder may not read a table that it has not declared');
is($builder->(q{SELECT lexsem.nnz(lexsem.vectorize('a', 'hen'))}),
	1, 'and the restriction ends with the failed build');
$builder->();

$node->stop('immediate');
$node->start;
is(scalar(() = files()), 0, 'a restart removes images');
gives($node, $ask, 2, 'and they come back');

$node->backup('backup');
my $standby = PostgreSQL::Test::Cluster->new('standby');
$standby->init_from_backup($node, 'backup', has_streaming => 1);
$standby->start;
my $subscriber = start_subscriber('subscriber', $node);

for my $count (5, 6)
{
	edit("kitten$count");
	$node->wait_for_catchup($standby);
	$node->wait_for_catchup('follower');
	gives(
		$_,
		q{SELECT count(*), lexsem.nnz(lexsem.vectorize('a', 'hen')) FROM lexsem.hyponyms('cat.n.01')},
		"$count|1",
		$_->name . ' follows') for $standby, $subscriber;
}

my @readers = grep { !/lexsem\._/ } calls($node, 'is');
my $answers = outcomes($node, 'postgres', '', @readers);
same_outcomes(outcomes($_, 'postgres', '', @readers),
	$answers, 'every function reads alike on the ' . $_->name)
  for $standby, $subscriber;

sql($node, 'TRUNCATE lexsem.relations');
$node->wait_for_catchup($_) for $standby, 'follower';
gives($_, $ask, '', $_->name . ' follows a TRUNCATE') for $standby, $subscriber;

done_testing();
