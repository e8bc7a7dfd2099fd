# Random queries over the synset operators give the same rows, in the same order, under every plan.
#
# The oracle is the same query on a table without indexes, with each operator replaced by a look-up
# in a table of pairs that plain SQL has filled.

use strict;
use warnings;
use Calls qw(outcomes);
use Lexsem qw(start_node sql gives fails);
use List::Util qw(head);
use Test::More;

my $node = start_node('taxonomy_plans', settings => "jit = off\nautovacuum = off");
my $seed = $ENV{LEXSEM_SEED} // 14;
srand $seed;

# Two trees with some second parents.  The names k40 to k42 are unknown.
sql($node, <<"SQL");
SELECT setseed(1.0 / $seed);
INSERT INTO lexsem.relations
    SELECT DISTINCT 'k' || i, 'hypernym', 'k' || (i % 2 + 2 * floor(random() * (i / 2)))
    FROM generate_series(2, 39) i, generate_series(1, 1 + (i % 5 = 0)::int);

CREATE TABLE up AS
    WITH RECURSIVE u (name, above, steps) AS (
        SELECT 'k' || i, 'k' || i, 0 FROM generate_series(0, 39) i
        UNION SELECT name, target::text, steps + 1 FROM u JOIN lexsem.relations ON source::text = above)
    TABLE u;
CREATE TABLE pairs AS
    SELECT a.name AS a, b.name AS b, bool_or(a.above = b.name) AS is_a,
           min(a.steps + b.steps) FILTER (WHERE a.above = b.above) AS steps
    FROM up a, up b GROUP BY 1, 2;
ALTER TABLE pairs ADD PRIMARY KEY (a, b);
CREATE FUNCTION plain_is_a(text, text) RETURNS boolean STABLE
    RETURN (SELECT is_a FROM pairs WHERE (a, b) = (\$1, \$2));
CREATE FUNCTION plain_within(text, text, integer) RETURNS boolean STABLE STRICT
    RETURN (SELECT coalesce(steps <= \$3, false) FROM pairs WHERE (a, b) = (\$1, \$2));

CREATE FUNCTION any_name() RETURNS text RETURN nullif('k' || floor(random() * 44), 'k43');
CREATE TABLE plain (id integer, shop integer, price integer, kind text COLLATE "C", other text COLLATE "C");
INSERT INTO plain SELECT i, random() * 3, nullif(floor(random() * 60), 7), any_name(), any_name() FROM generate_series(1, 600) i;
CREATE TABLE plain_wanted AS SELECT i AS n, i % 4 AS shop, any_name() COLLATE "C" AS top FROM generate_series(1, 6) i;
CREATE TABLE wanted AS SELECT n, shop, top::synset FROM plain_wanted;
SQL

# Each table has one index, so that forcing a kind of scan forces that index.
my @indexes = (
	'(kind)',
	'(kind DESC NULLS LAST)',
	'(price, kind)',
	'(price DESC, kind)',
	'(kind, price)',
	'(shop, kind, price)',
	'(shop, price, kind)',
	'(other, kind)',
	'(kind, other, price)',
	'(price) INCLUDE (kind)',
	'(price, kind) WHERE shop = 1',
	'USING hash (kind)');
while (my ($n, $index) = each @indexes)
{
	my $partitions = $n % 3 != 2 ? '' : <<"SQL";
PARTITION BY RANGE (price);
CREATE TABLE low$n PARTITION OF items$n FOR VALUES FROM (MINVALUE) TO (30);
CREATE TABLE high$n PARTITION OF items$n FOR VALUES FROM (30) TO (MAXVALUE);
CREATE TABLE rest$n PARTITION OF items$n DEFAULT
SQL
	sql($node, <<"SQL");
CREATE TABLE items$n (id integer, shop integer, price integer, kind synset, other synset) $partitions;
INSERT INTO items$n TABLE plain;
CREATE INDEX ON items$n $index;
SQL
}
sql($node, 'VACUUM ANALYZE');

sub pick { return $_[ rand @_ ] }
sub any_name { return q{'k} . pick(int rand 6, int rand 43) . q{'} }

# A condition is written as {operator|left|right|steps}, and spelled out for each side later.
sub taxonomy_condition
{
	my ($column, $anchor) = @_;
	my $operator = pick(qw(<@ <@ @> within));
	my $sides = pick("$column|$anchor", "$column|$anchor", "$anchor|$column");
	return "{$operator|$sides|" . pick(-1, 0, 1, 2, 3, 5, 'NULL') . '}';
}

sub any_condition
{
	my $anchor = pick(any_name(), any_name(), '(SELECT ' . any_name() . '::NAME)', 'NULL::NAME');
	return taxonomy_condition(pick(qw(i.kind i.kind i.other)), $anchor);
}

sub filter
{
	my $condition = any_condition();
	return pick(
		$condition, $condition, $condition,
		"NOT $condition",
		"$condition IS NULL",
		map { "($condition $_ " . any_condition() . ')' } qw(AND OR))
	  . pick(
		'',
		'',
		'',
		' AND i.shop = 1',
		' AND i.shop = (SELECT 1)',
		' AND i.shop IN (1, 2)',
		' AND i.shop >= 2',
		' AND i.price > 20',
		' AND i.price IS NULL',
		' AND i.shop = 1 AND i.price < 40',
		' AND i.other = ' . any_name(),
		' AND i.kind < ' . any_name());
}

sub random_query
{
	my ($where, $joined) = (filter(), taxonomy_condition('i.kind', 'w.top'));
	my $column = pick(qw(i.price i.price i.kind i.shop i.other));
	my $keys = pick($column, $column, 'i.price, i.kind', 'i.kind, i.price', 'i.shop, i.kind');
	my $direction = pick('', ' DESC');
	my $order = $keys =~ s/,/$direction,/r . $direction;
	my $sorted = "SELECT $keys FROM ITEMS i WHERE $where ORDER BY $order";
	return pick(
		$sorted,
		"$sorted LIMIT 5",
		"SELECT min($column), max($column) FROM ITEMS i WHERE $where",
		"SELECT $keys, count(*) FROM ITEMS i WHERE $where GROUP BY $keys ORDER BY $order",
		"SELECT DISTINCT $keys FROM ITEMS i WHERE $where ORDER BY $order",
		"DECLARE c SCROLL CURSOR FOR $sorted; FETCH 9 c; FETCH BACKWARD 4 c; FETCH LAST c; FETCH BACKWARD ALL c",
		"SELECT count(*), sum(i.id * j.id) FROM ITEMS i JOIN ITEMS j ON $column = "
		  . ($column =~ s/^i/j/r)
		  . " WHERE $where AND "
		  . (any_condition() =~ s/\bi\./j./r),
		"SELECT n, count(i.id), sum(i.id) FROM WANTED w LEFT JOIN ITEMS i ON $joined"
		  . pick('', ' AND i.shop = w.shop')
		  . ' GROUP BY n ORDER BY n',
		"SELECT n FROM WANTED w WHERE "
		  . pick('', 'NOT')
		  . " EXISTS (SELECT FROM ITEMS i WHERE $joined AND $where) ORDER BY n",
		"SELECT n, ARRAY(SELECT $column FROM ITEMS i WHERE $joined"
		  . pick('', ' AND i.shop = w.shop')
		  . " ORDER BY 1 $direction LIMIT 4) FROM WANTED w ORDER BY n");
}

sub with_operators
{
	my ($query, $table) = @_;
	return $query =~ s/\{within\|(.*?)\|(.*?)\|(.*?)\}/lexsem.within($1, $2, $3)/gr =~
	  s/\{(..)\|(.*?)\|(.*?)\|.*?\}/($2 $1 $3)/gr =~ s/ITEMS/$table/gr =~ s/WANTED/wanted/gr =~
	  s/::NAME/::synset/gr;
}

sub in_plain_sql
{
	my ($query) = @_;
	return $query =~ s/\{within\|(.*?)\|(.*?)\|(.*?)\}/plain_within($1, $2, $3)/gr =~
	  s/\{<\@\|(.*?)\|(.*?)\|.*?\}/plain_is_a($1, $2)/gr =~
	  s/\{\@>\|(.*?)\|(.*?)\|.*?\}/plain_is_a($2, $1)/gr =~ s/ITEMS/plain/gr =~
	  s/WANTED/plain_wanted/gr =~ s/::NAME/::text/gr;
}

my @queries = map { random_query() } 1 .. 120;
my $expected = outcomes($node, 'postgres', '', map { in_plain_sql($_) } @queries);
is_deeply([ grep { /ERROR/ } values %$expected ], [], 'the oracle answers every query');
cmp_ok(scalar(grep { /[1-9]/ } values %$expected), '>', @queries / 2, 'and most have rows');

my %tested;
for my $table (map { "items$_" } keys @indexes)
{
	$tested{ with_operators($_, $table) } = $expected->{ in_plain_sql($_) } for @queries;
}
my @statements = sort keys %tested;

# Each plan by what it turns off, and a node that it must then use somewhere.
my $parallel = join '', map { "SET $_ = 0;" } qw(parallel_setup_cost parallel_tuple_cost
  min_parallel_table_scan_size min_parallel_index_scan_size);
for (
	[ 'Seq Scan', 'indexscan bitmapscan' ],
	[ 'Index Scan Backward', 'seqscan bitmapscan indexonlyscan sort hashagg' ],
	[ 'Index Only Scan', 'seqscan bitmapscan sort hashjoin mergejoin' ],
	[ 'Bitmap Index Scan', 'seqscan indexscan' ],
	[ 'Merge Join', 'seqscan bitmapscan sort hashjoin nestloop material' ],
	[ 'Hash Join', 'seqscan mergejoin nestloop' ],
	[ 'Parallel Index', 'seqscan bitmapscan sort', $parallel ])
{
	my ($plan_node, $disabled, $more) = @$_;
	my $setup = join '', (map { "SET enable_$_ = off;" } split ' ', $disabled), $more // '';

	# Starting workers takes longer than all the rest.
	my @run = $more ? grep { rand() < 0.15 } @statements : @statements;
	my $got = outcomes($node, 'postgres', $setup, @run);
	my @wrong = grep { $got->{$_} ne $tested{$_} } @run;
	is(scalar @wrong, 0, "the rows are right with $plan_node")
	  or diag join "\n", "seed $seed", $setup, head 3, @wrong;

	my $plans = outcomes($node, 'postgres', $setup, map { "EXPLAIN $_" } grep { !/^DECL/ } @run);
	ok(scalar(grep { /$plan_node/ } values %$plans), "some plans have $plan_node");
}

my $by_index = 'SET enable_seqscan = off; SET enable_bitmapscan = off; EXPLAIN';
like(
	sql($node, "$by_index SELECT price FROM items5 WHERE shop = 1 AND kind <@ 'k9'"),
	qr/Index Cond: .*descendants/,
	'a later column is searched if those before it are fixed');

# An operator of a user's own may name our estimator, whatever its types are.
gives($node, <<'SQL', 599, 'the estimator is harmless on other types');
CREATE OPERATOR ### (LEFTARG = integer, RIGHTARG = integer, FUNCTION = int4ne,
    RESTRICT = lexsem._taxonomy_sel, JOIN = lexsem._taxonomy_joinsel);
SELECT count(*) FROM plain, plain_wanted WHERE id ### 7 AND id ### -n AND n = 1;
SQL

done_testing();
