# Random queries over the lexvec operators give the same rows under every plan.
#
# Each query runs on indexed tables with each kind of scan and join forced in turn.  Its expected
# rows come from the same query on a copy without indexes, where a ball is spelled as a comparison
# of distances, and which can only be filtered and sorted.  LEXSEM_SEED picks other queries.

use strict;
use warnings;
use Lexsem qw(start_node sql);
use Test::More;

my $seed = $ENV{LEXSEM_SEED} // 14;
my $queries_per_form = 6;
srand $seed;

my $node = start_node('vector_plans', settings => "jit = off\nautovacuum = off");
sql($node, "SELECT setseed(1.0 / $seed);" . <<'SQL');
-- Many are equal, or differ by less than the index's rounding.  Some have products that cancel, and
-- some are long enough to span pages.
CREATE FUNCTION random_vector() RETURNS lexvec LANGUAGE sql VOLATILE AS $$
    SELECT CASE WHEN kind < 0.03 THEN NULL
                WHEN kind < 0.06 THEN '{}'
                WHEN kind < 0.20 THEN '{1:1,2:1}'
                WHEN kind < 0.35 THEN lexsem.lexvec('{1,2}', ARRAY[1, 1 + random() * 1e-5])
                WHEN kind < 0.42 THEN lexsem.lexvec('{1,2}', ARRAY[1, -1 + (random() - 0.5) * 4e-4])
                WHEN kind < 0.46 THEN lexsem.lexvec('{3,900}', ARRAY[(random() - 0.5) * 1e-6, 1])
                ELSE (SELECT lexsem.lexvec_agg(key, weight) FROM (
                    SELECT 1 + floor(random() ^ 3 * CASE WHEN kind > 0.997 THEN 9000 ELSE 60 END)::integer,
                           (random() - CASE WHEN kind < 0.6 THEN 0.5 ELSE 0 END)
                           * CASE WHEN kind < 0.48 THEN 1e20 WHEN kind < 0.5 THEN 1e-20 ELSE 1 END
                    FROM generate_series(1, CASE WHEN kind > 0.997 THEN 2500 ELSE 1 + floor(random() * 5)::integer END)) e (key, weight)) END
    FROM random() kind $$;
CREATE TABLE plain AS SELECT id, random_vector() AS v FROM generate_series(1, 3000) id;
CREATE TABLE probes AS SELECT row_number() OVER ()::integer AS n, q FROM (
    VALUES (NULL::lexvec), ('{}'), ('{1:1}'), ('{1:1,2:1}'), ('{1:-1,2:-1}'), ('{3:1}'), ('{99999:1}')
    UNION ALL SELECT random_vector() FROM generate_series(1, 4)
    UNION ALL (SELECT v FROM plain ORDER BY lexsem.nnz(v) DESC NULLS LAST, id LIMIT 1)) p (q);

CREATE TABLE docs (LIKE plain);
CREATE TABLE parts (LIKE plain) PARTITION BY HASH (id);
CREATE TABLE part0 PARTITION OF parts FOR VALUES WITH (MODULUS 2, REMAINDER 0);
CREATE TABLE part1 (v lexvec, id integer);
ALTER TABLE parts ATTACH PARTITION part1 FOR VALUES WITH (MODULUS 2, REMAINDER 1);
INSERT INTO docs SELECT * FROM plain WHERE id <= 2000;
INSERT INTO parts SELECT * FROM plain WHERE id <= 2000;
CREATE INDEX ON docs USING lexvec (v);
CREATE INDEX ON docs USING lexvec (lexsem.top(v, 2)) WHERE id > 500;
CREATE INDEX ON parts USING lexvec (v);
CREATE INDEX ON docs USING hash (v);
CREATE INDEX ON docs (lexsem.top(v, 2), id) WHERE id > 500;

-- Pending rows, dead rows and chains of updated rows.
INSERT INTO docs SELECT * FROM plain WHERE id > 2000;
INSERT INTO parts SELECT * FROM plain WHERE id > 2000;
DELETE FROM plain WHERE id % 17 = 0;
DELETE FROM docs WHERE id % 17 = 0;
DELETE FROM parts WHERE id % 17 = 0;
UPDATE docs SET id = id WHERE id % 7 = 0;
ANALYZE;

-- Reads forwards and backwards in turns.
CREATE FUNCTION scroll(query text) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
    rows refcursor;
    result record;
    step integer;
BEGIN
    OPEN rows SCROLL FOR EXECUTE query;
    FOREACH step IN ARRAY '{1, 1, -1, 40, -3, 700, -1, -600, 1500, -1, 1}'::integer[] LOOP
        FETCH RELATIVE step FROM rows INTO result;
        RETURN NEXT result::text;
    END LOOP;
    CLOSE rows;
END $$;
SQL

my @vectors = split /\n/,
  sql($node, q{SELECT quote_nullable(q::text) || '::lexvec' FROM probes ORDER BY n});

sub pick
{
	my @choices = @_;
	return $choices[ rand @choices ];
}

# A constant, a parameter that an InitPlan sets, or one of the prepared statement.
sub vector
{
	my $n = int rand @vectors;
	return pick($vectors[$n], "(SELECT q FROM probes WHERE n = $n + 1)", '$1');
}

sub radius
{
	return pick(qw(0 1e-11 0.05 0.29289 0.292894 0.5 0.5 0.9 0.9999999 1 1 1.0000001 1.5 2 -1 NULL),
		q{'Infinity'})
	  . '::float8';
}

sub distance
{
	my $q = shift // vector();
	return pick("v <=> $q", "v <=> $q", "$q <=> v", "v <#> $q");
}

# In a query, [[a || b]] stands for a on the indexed tables, and for b on the plain one.
sub ball
{
	my $q = shift // vector();
	my $r = radius();
	my $test = pick(
		"lexsem.within(v, $q, $r)",
		"lexsem.within($q, v, $r)",
		"v OPERATOR(lexsem.<@) ROW($q, $r)::lexsem._ball",
		"v OPERATOR(lexsem.<@) (SELECT ROW($q, $r)::lexsem._ball)");
	return "[[$test || (v <=> $q) <= $r]]";
}

sub filter
{
	return pick(
		'true', 'true', 'id % 5 = 0', 'id % 400 = 1', 'id % 7 = 9',
		'v IS NOT NULL',
		'id % 3 = (SELECT 1)',
		'id NOT IN (SELECT n FROM probes)',
		'v < ' . vector());
}

sub limit
{
	return pick('LIMIT 1', 'LIMIT 10', 'LIMIT 10', 'LIMIT 30 OFFSET 400', 'LIMIT 1500', '');
}

# Rows that tie may come in any order, so a query shows only its keys, unless it ends with the id.
sub ordered
{
	my ($condition, @keys) = @_;
	my $keys = join ', ', @keys;
	return "SELECT $keys FROM SOURCE WHERE $condition ORDER BY $keys " . limit();
}

my %forms = (
	'one key' => sub { ordered(filter(), distance()) },
	'several keys' => sub {
		ordered(filter(), map { distance() } 0 .. 1 + rand 2);
	},
	'a NULL key among others' => sub {
		my @keys = (distance($vectors[2]), distance());
		splice @keys, rand 2, 0, distance('(SELECT NULL::lexvec)');
		ordered(filter(), @keys);
	},
	'a key and the id' => sub { ordered(filter(), distance(), 'id') },
	'every row once' => sub {
		'SELECT id FROM (SELECT id FROM SOURCE ORDER BY '
		  . distance()
		  . ' LIMIT 9000) s ORDER BY id';
	},
	'a ball around the key' => sub { my $q = vector(); ordered(ball($q), distance($q)) },
	'a ball around another vector' => sub { ordered(ball() . ' AND ' . filter(), distance()) },
	'several balls' => sub {
		my $balls = ball() . pick(' AND ', ' AND ', ' OR ', ' AND NOT ') . '(' . ball() . ')';
		pick(
			ordered($balls, distance(), distance()),
			"SELECT id FROM SOURCE WHERE $balls ORDER BY id");
	},
	'the least distance' => sub {
		sprintf 'SELECT %s(%s) FROM SOURCE WHERE %s', pick(qw(min min max)), distance(), filter();
	},
	'a lateral join' => sub {
		sprintf 'SELECT n, s.* FROM probes, LATERAL (%s) s (a, b) ORDER BY 1, 2, 3',
		  ordered(pick(filter(), ball('q')), distance('q'), pick('1 + 0', distance()));
	},
	'a join on a ball' => sub {
		sprintf
		  'SELECT n, count(id), sum(id) FROM probes %s JOIN SOURCE ON %s GROUP BY n ORDER BY n',
		  pick('', 'LEFT'), ball('q');
	},
	'a join on equality' => sub {
		'SELECT n, id FROM probes JOIN SOURCE ON v = q WHERE ' . filter() . ' ORDER BY n, id';
	},
	'a join on a distance' => sub {
		sprintf 'SELECT d, count(id) FROM (VALUES (0::float8), (1), (1), (-1)) w (d) '
		  . 'JOIN SOURCE ON (%s) = d GROUP BY d ORDER BY d', distance();
	},
	'comparisons' => sub {
		sprintf 'SELECT md5(v::text) FROM SOURCE WHERE v %s %s ORDER BY v %s %s',
		  pick(qw(= < <= > >= <>)), vector(), pick('', 'DESC'), limit();
	},
	'the greatest vectors' => sub { 'SELECT md5(v::text) FROM SOURCE ORDER BY v DESC ' . limit() },
	'a scrollable cursor' => sub {
		my $query = ordered(filter(), distance(), distance()) =~ s/\$1/$vectors[3]/gr;
		"SELECT scroll(\$q\$$query\$q\$)";
	},
	'locked rows' => sub {
		my $key = distance();
		"SELECT $key, ctid = '(4294967295,0)' FROM TABLE_ONLY ORDER BY $key LIMIT 20 FOR UPDATE";
	},);

my @sources = (
	[ 'docs', 'plain' ],
	[ 'parts', 'plain' ],
	[ map { "(SELECT id, lexsem.top(v, 2) AS v FROM $_ WHERE id > 500) e" } qw(docs plain) ]);

sub off
{
	my @names = @_;
	return join '', map { "SET enable_$_ = off;" } @names;
}

my $index_scans = off(qw(seqscan bitmapscan sort));
my $parallel =
	off('seqscan')
  . 'SET parallel_setup_cost = 0; SET parallel_tuple_cost = 0; SET min_parallel_index_scan_size = 0;'
  . 'SET min_parallel_table_scan_size = 0; SET plan_cache_mode = force_generic_plan;';
my %plans = (
	'the default plan' => '',
	'index scans and nested loops' => $index_scans . off(qw(hashjoin mergejoin material memoize)),
	'index scans and merge joins in little memory' => $index_scans
	  . off(qw(hashjoin nestloop))
	  . 'SET work_mem = 64; SET plan_cache_mode = force_generic_plan;',
	'bitmap scans and hash joins' => off(qw(seqscan indexscan mergejoin nestloop)),
	'parallel plans' => $parallel,
	'parallel plans that the leader keeps out of' =>
	  "$parallel SET parallel_leader_participation = off;");

my @cases;
for my $form (sort keys %forms)
{
	for my $round (1 .. $queries_per_form)
	{
		my $query = $forms{$form}->();
		my ($indexed, $plain) = @{ $sources[ $round % @sources ] };
		push @cases,
		  {
			form => $form,
			argument => pick(@vectors),
			indexed => $query =~ s/\[\[(.*?) \|\| .*?\]\]/$1/gr =~ s/SOURCE/$indexed/gr =~
			  s/TABLE_ONLY/docs/r,
			plain => $query =~ s/\[\[.*? \|\| (.*?)\]\]/$1/gr =~ s/SOURCE/$plain/gr =~
			  s/TABLE_ONLY/plain/r
		  };
	}
}

# Runs every case as a prepared statement, and returns the output of each.
sub run_all
{
	my ($settings, $version, $command) = @_;
	my $script = join '', map {
			"PREPARE p (lexvec) AS $_->{$version};\n\\echo -case-\n"
		  . "$command EXECUTE p ($_->{argument});\nDEALLOCATE p;\n"
	} @cases;
	my (undef, @outputs) = split /-case-\n?/, sql($node, "$settings\n$script\\echo -case-\n"), -1;
	pop @outputs;
	return @outputs;
}

my @expected = run_all('', 'plain', '');
cmp_ok(scalar(grep { /\d/ } @expected), '>', @cases / 2, 'most queries have rows');

my $explained = '';
for my $plan (sort keys %plans)
{
	my @found = run_all($plans{$plan}, 'indexed', '');
	my @wrong = map { "$cases[$_]{form}: $cases[$_]{indexed}" =~ s/\{[^}]{99,}\}/{...}/gr }
	  grep { $found[$_] ne $expected[$_] } 0 .. $#cases;
	is(join("\n", @wrong), '', "with $plan");
	$explained .= join '', run_all($plans{$plan}, 'indexed', 'EXPLAIN (COSTS OFF)');
}

like($explained, qr/$_/, "some plan matches $_")
  for 'Order By: .* AND ', 'Index Cond: .*<@.* AND .*<@', 'Index Cond: .*<@.*\n *Order By',
  'Order By: \(lexsem.top', 'Recheck Cond: .*within', 'BitmapOr', 'Merge Append', 'Merge Join',
  'Hash Join', 'Nested Loop', 'Incremental Sort', 'Index Scan Backward', 'Gather', 'LockRows';

done_testing();
