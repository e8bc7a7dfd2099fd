# Readers compare each operator with plain SQL while others edit, and nothing grows with use.

use strict;
use warnings;
use Fcntl qw(:flock);
use Lexsem qw(start_node sql write_file session image_files start_pgbench);
use List::Util qw(sum);
use PostgreSQL::Test::Utils;
use Test::More;

my $node = start_node('stress', settings => 'jit = off');
sql($node, <<'SQL');
INSERT INTO lexsem.relations SELECT 'n' || i, 'hypernym', 'n' || i / 2 FROM generate_series(1, 30) i;
INSERT INTO lexsem.senses SELECT 'w' || i % 10, 'n' || i FROM generate_series(0, 30) i;
INSERT INTO lexsem.synsets (synset, definition) SELECT 'n' || i, 'g' || i % 8 FROM generate_series(0, 30) i;
CREATE TABLE texts AS SELECT i AS id, 'x' || i % 7 AS first, 'y' || i % 5 AS second FROM generate_series(0, 30) i;
SELECT lexsem.create_space('s', weighting => 'count', min_count => 1);
SELECT lexsem.add_corpus('s', $$SELECT id, first || ' ' || second FROM texts$$);

CREATE FUNCTION above(start synset) RETURNS TABLE (node synset, steps integer) LANGUAGE sql STABLE AS $$
    WITH RECURSIVE up (node, steps) AS (
        SELECT start, 0 UNION SELECT target, steps + 1 FROM up JOIN lexsem.relations ON source = node)
    TABLE up $$;
CREATE FUNCTION steps_between(a synset, b synset) RETURNS integer LANGUAGE sql STABLE AS $$
    SELECT min(x.steps + y.steps) FROM above(a) x JOIN above(b) y USING (node) $$;

CREATE FUNCTION glosses_around(a synset) RETURNS SETOF text LANGUAGE sql STABLE AS $$
    SELECT definition FROM lexsem.synsets
    WHERE synset = a OR synset IN (SELECT target FROM lexsem.relations WHERE source = a
                                   UNION SELECT source FROM lexsem.relations WHERE target = a) $$;

-- Being STABLE, it has one snapshot.  Each gloss is one word.
CREATE FUNCTION compare(i integer, j integer) RETURNS void LANGUAGE plpgsql STABLE AS $$
DECLARE
    a synset := 'n' || i;
    b synset := 'n' || j;
    v text := 'w' || i % 10;
    w text := 'w' || j % 10;
    x text := 'x' || i % 7;
BEGIN
    ASSERT a <-> b IS NOT DISTINCT FROM steps_between(a, b), '<->';
    ASSERT (a <@ b) = (b IN (SELECT node FROM above(a))), '<@';
    ASSERT (a @> b) = (a IN (SELECT node FROM above(b))), '@>';
    ASSERT v <^> w IS NOT DISTINCT FROM (SELECT min(steps_between(s.synset, t.synset))
                                         FROM lexsem.senses s, lexsem.senses t WHERE (s.lemma, t.lemma) = (v, w)), '<^>';
    ASSERT a <&> b = (SELECT count(*) FROM (SELECT glosses_around(a) INTERSECT ALL SELECT glosses_around(b)) g), '<&>';
    ASSERT v ~> '' IS NOT DISTINCT FROM (SELECT synset FROM lexsem.senses WHERE lemma = v ORDER BY rank LIMIT 1), '~>';
    ASSERT coalesce(lexsem.vector('s', x), '{}') = (
        SELECT coalesce(lexsem.lexvec_agg(key, 1), '{}') FROM texts JOIN lexsem.words ON word = second WHERE first = x), 'vector';
END $$;

-- A writer takes one row in each table, always in the same order, so a deadlock would be ours.
CREATE FUNCTION edit(i integer, j integer) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    UPDATE lexsem.relations SET target = 'n' || j % i WHERE source = ('n' || i)::synset;
    UPDATE lexsem.senses SET lemma = 'w' || j % 10 WHERE synset = ('n' || i)::synset;
    UPDATE lexsem.synsets SET definition = 'g' || j % 8 WHERE synset = ('n' || i)::synset;
    IF j % 2 = 0 THEN
        UPDATE texts SET second = 'y' || j % 5 WHERE id = i;
        PERFORM lexsem.add_corpus('s', format('VALUES (%s, ''x%s y%s'')', i, i % 7, j % 5));
    END IF;
END $$;
SQL

# Meanwhile, a connection waits for a builder that never ends.
my $stuck = q{SELECT lexsem.nnz(lexsem.vector('stuck', 'red'))};
sql($node,
	qq{SELECT lexsem.create_space('stuck', weighting => 'count', min_count => 1), lexsem.add_corpus('stuck', 'VALUES (''red fox'')'); $stuck}
);
my ($image) = image_files($node);
rename $image, my $claim = $image =~ s/[0-9a-f]+$/building/r;
open my $held, '<', $claim or die "could not open $claim: $!";
flock $held, LOCK_EX or die "could not lock $claim: $!";
my $waiter = session($node);
$waiter->($stuck, 'later');

my $compare = 'SELECT compare(:i, :j); SELECT compare(:j, :i);';
my %scripts = (
	read => $compare,
	repeatable => "BEGIN ISOLATION LEVEL REPEATABLE READ; $compare $compare COMMIT;",
	write => 'SELECT edit(:i, :j);',
	own => "BEGIN; SELECT edit(:i, :j); $compare COMMIT;",
	undone =>
	  "BEGIN; SAVEPOINT s; SELECT edit(:i, :j); $compare ROLLBACK TO s; $compare SELECT edit(:j, :i); COMMIT;",
	aborted => "BEGIN; SELECT edit(:i, :j); $compare ROLLBACK;",);
my @files = map {
	'-f'
	  . write_file($node->basedir . "/$_.sql",
		"\\set i random(1, 30)\n\\set j random(1, 30)\n$scripts{$_}")
} sort keys %scripts;
is(start_pgbench($node, '-c6', '-t250', @files)->(), '', 'no mismatch while others write');
unlike(slurp_file($node->logfile), qr/deadlock/, 'and no deadlock');

my $client = session($node);
my $pid = $client->('SELECT pg_backend_pid()');

# Each round is one edit and a hundred queries, each in a transaction of its own.
sub usage_after
{
	my ($rounds) = @_;
	is($client->(<<"SQL"), '', "$rounds rounds");
\\o /dev/null
SELECT CASE WHEN q = 0 THEN format('SELECT edit(%s, %s)', 1 + r % 30, r)
            ELSE format((ARRAY['SELECT %L::synset <-> %L', 'SELECT FROM lexsem.senses WHERE synset <@ %L', 'SELECT %L::synset <&> %L',
                               'SELECT ''w1'' ~> %L', 'SELECT lexsem.most_similar(''s'', ''x1'')'])[1 + q % 5], 'n' || q % 31, 'n' || r % 31) END
FROM generate_series(1, $rounds) r, generate_series(0, 100) q ORDER BY r, q \\gexec
\\o
SQL
	return {
		'kilobytes of memory' =>
		  $client->('SELECT sum(used_bytes)::bigint / 1024 FROM pg_backend_memory_contexts'),
		mappings => scalar(() = slurp_file("/proc/$pid/maps") =~ /pgsql_tmp|rw-p 0+ 00:00 0 *$/mg),
		descriptors =>
		  scalar(grep { readlink($_) !~ m{/(base/\d+|global|pg_wal)/} } glob "/proc/$pid/fd/*"),
		files => scalar image_files($node),
		'kilobytes of files' => sum(map { -s } image_files($node)) / 1024,
		tokens => sql($node, 'SELECT count(*) FROM lexsem.image_tokens'),
	};
}
my $early = usage_after(30);
my $late = usage_after(1000);

# A leak of one byte for each query would pass the slack.
cmp_ok(
	$late->{$_}, '<=',
	$early->{$_} + (/memory/ ? 64 : /kilobytes|mappings/ ? 4 : 0),
	"no growth in $_") for sort keys %$late;
$client->(undef);

is($waiter->(''), 1, 'the wait for a build ends by itself');
$waiter->(undef);
close $held;

done_testing();
