# The lexvec index under concurrent writers, readers and VACUUM, on a standby, and after a crash.

use strict;
use warnings;
use Lexsem qw(start_node sql gives write_file start_pgbench);
use PostgreSQL::Test::Cluster;
use PostgreSQL::Test::Utils;
use Test::More;

my $node = start_node('index', allows_streaming => 1);
$node->append_conf('postgresql.conf',
	"wal_keep_size = 2GB\nmaintenance_work_mem = 1MB\nwal_consistency_checking = generic\nhot_standby_feedback = on\njit = off"
);
$node->reload;
sql($node, <<'SQL');
CREATE FUNCTION random_vector() RETURNS lexvec LANGUAGE sql VOLATILE AS $$
    SELECT lexsem.lexvec_agg(1 + floor(random() ^ 3 * 20000)::integer, random() - 0.1)
    FROM generate_series(1, CASE WHEN random() < 0.03 THEN 2500 ELSE 20 END) $$;
CREATE TABLE docs (id serial PRIMARY KEY, v lexvec) WITH (vacuum_truncate = false);
CREATE UNLOGGED TABLE scratch (v lexvec);
INSERT INTO docs (v) SELECT random_vector() FROM generate_series(1, 2000);
INSERT INTO scratch SELECT v FROM docs;
CREATE INDEX ON docs USING lexvec (v);
CREATE INDEX ON scratch USING lexvec (v);

-- In one snapshot.  Adding zero keeps a query off the index.
CREATE FUNCTION agrees(q lexvec, k integer) RETURNS boolean LANGUAGE sql STABLE SET enable_seqscan = off SET enable_sort = off AS $$
    SELECT ARRAY(SELECT v <=> q FROM docs ORDER BY v <=> q LIMIT k) = ARRAY(SELECT v <=> q FROM docs ORDER BY (v <=> q) + 0 LIMIT k) $$;
SQL
$node->backup('backup');
my $standby = PostgreSQL::Test::Cluster->new('standby');
$standby->init_from_backup($node, 'backup', has_streaming => 1);
$standby->start;

my %scripts = (
	insert => 'INSERT INTO docs (v) SELECT random_vector() FROM generate_series(1, 10);',
	update => "\\set id random(1, 2000)\nUPDATE docs SET v = random_vector() WHERE id = :id;",
	delete =>
	  'DELETE FROM docs WHERE id IN (SELECT id FROM docs WHERE id > 2000 ORDER BY id LIMIT 25 FOR UPDATE SKIP LOCKED);',
	vacuum => 'VACUUM (INDEX_CLEANUP on) docs;',
	read =>
	  "\\set k random_exponential(1, 3000, 10)\nSELECT 1 / agrees(random_vector(), :k)::integer;",);
my %file = map { $_ => '-f' . write_file($node->basedir . "/$_.sql", $scripts{$_}) } keys %scripts;

my @writes = ("$file{insert}\@6", "$file{update}\@4", "$file{delete}\@2", $file{vacuum});

my $on_standby = start_pgbench($standby, '-c2', '-t150', $file{read});
is(start_pgbench($node, '-c4', '-t400', @writes, "$file{read}\@4")->(),
	'', 'readers agree with a scan while others write');
is($on_standby->(), '', 'so do those on a standby');

my $check =
  'SELECT bool_and(agrees(random_vector(), k)) FROM unnest(ARRAY[1, 10, 10, 10, 100, NULL]) k';
for my $round (1 .. 3)
{
	my $last = sql($node, 'SELECT max(id) + 500 FROM docs');
	my $writer = start_pgbench($node, '-c3', '-T120', @writes);
	$node->poll_query_until('postgres', "SELECT max(id) > $last FROM docs")
	  or die 'the writers made no progress';
	$node->stop('immediate');
	$writer->();
	$node->start;
	gives($node, "$check; VACUUM docs; $check", 't, t', "after crash $round");
}
gives(
	$node,
	q{INSERT INTO scratch VALUES ('{1:1}'); SET enable_seqscan = off; SELECT v FROM scratch ORDER BY v <=> '{1:2}'},
	'{1:1}',
	'an unlogged index starts again');

$node->wait_for_catchup($standby);
gives($standby, $check, 't', 'the standby has caught up');
$standby->promote;
gives($standby, "INSERT INTO docs (v) SELECT random_vector() FROM generate_series(1, 500); $check",
	't', 'and can take over');

# The WAL of inserts, as EXPLAIN counts it, beside that of a table without the index.
for my $length (100, 1000, 5000)
{
	my $rows = 1_500_000 / $length;
	sql($node, <<"SQL");
DROP TABLE IF EXISTS source, bare, indexed;
CREATE UNLOGGED TABLE source AS
    SELECT lexsem.lexvec_agg(1 + floor(random() ^ 3 * 100000)::integer, random()) AS v
    FROM generate_series(1, $rows) id, generate_series(1, $length) GROUP BY id;
CREATE TABLE bare (v lexvec);
CREATE TABLE indexed (v lexvec);
CREATE INDEX ON indexed USING lexvec (v);
SQL
	my ($bare, $indexed) = map {
		sql($node,
				"SET wal_consistency_checking = ''; SET maintenance_work_mem = '64MB';"
			  . "EXPLAIN (ANALYZE, WAL) INSERT INTO $_ TABLE source") =~ /WAL:.* bytes=(\d+)/
	} qw(bare indexed);
	cmp_ok($indexed / $bare, '<=', 2.5, "vectors of $length entries write little WAL");
}

done_testing();
