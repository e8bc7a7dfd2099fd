# Every function gives the same in a parallel worker, in any locale and beside other extensions,
# and survives extreme arguments.

use strict;
use warnings;
use Calls qw(load_everything functions call_of calls outcomes same_outcomes);
use Lexsem qw(start_node sql gives);
use Test::More;

my $node = start_node('every_function');
load_everything($node);
my @calls = calls($node, 'isv');
my $usual = outcomes($node, 'postgres', '', @calls);
is(join('', map { "$_\n$usual->{$_}" } grep { $usual->{$_} =~ /ERROR/ } @calls),
	'', 'Calls.pm has arguments for all ' . @calls . ' calls');

my @readers = calls($node, 'is');
my $in_worker =
  'SET ' . ($node->pg_version < 16 ? 'force_parallel_mode' : 'debug_parallel_query') . ' = on';
my $plans = outcomes($node, 'postgres', $in_worker, map { "EXPLAIN ANALYZE $_" } @readers);
is_deeply([ grep { $plans->{$_} !~ /Workers Launched: 1/ } sort keys %$plans ],
	[], 'each that only reads runs in a worker');
same_outcomes(outcomes($node, 'postgres', $in_worker, @readers), $usual,
	'and gives the same there');

my $has_icu = sql($node,
	q{SELECT count(*) FROM pg_collation WHERE collprovider = 'i' AND collname = 'tr-x-icu'});
my $neighbours = join '', map { "CREATE EXTENSION $_;" } qw(pg_trgm ltree hstore cube),
  split /\n/, sql($node, q{SELECT name FROM pg_available_extensions WHERE name = 'vector'});
for (
	[ 'ENCODING SQL_ASCII', 'CREATE EXTENSION lexsem' ],
	[ 'LOCALE "C.UTF-8"', "$neighbours CREATE EXTENSION lexsem" ],
	[ 'LOCALE_PROVIDER icu ICU_LOCALE tr', "CREATE EXTENSION lexsem; $neighbours" ])
{
	my ($options, $install) = @$_;
	next if $options =~ /icu/ && !$has_icu;
	sql($node, "DROP DATABASE IF EXISTS other; CREATE DATABASE other TEMPLATE template0 $options");
	sql($node, $install, 'other');
	load_everything($node, 'other');
	same_outcomes(outcomes($node, 'other', '', @calls), $usual, "$options: $install");
}

for my $schema ('lexsem', '"Other One"')
{
	sql($node,
		"DROP DATABASE other; CREATE DATABASE other; ALTER DATABASE other SET search_path = public, $schema"
	);
	sql($node, "CREATE SCHEMA $schema; CREATE EXTENSION lexsem SCHEMA $schema", 'other');
	load_everything($node, 'other');
	my $there = outcomes($node, 'other', 'SET search_path = public', calls($node, 'isv', 'other'));
	same_outcomes(
		{
			map {
				s/\Q$schema\E\.(?=(synset|lexvec)\b[^(]|(min|max|sum|avg)\()/public./gr =>
				  $there->{$_}
			} keys %$there
		},
		$usual,
		"in schema $schema, off the path");
}

my @texts = (q{''}, q{repeat('x', 1999)}, q{repeat('é ', 40000)}, q{E'-\t_''"\\\\%s\u0301'});
my %extremes = (
	text => \@texts,
	bytea => \@texts,
	synset => [ @texts[ 0, 1, 3 ], q{'lamp'} ],
	lexvec => [ q{'{}'}, q{'{2147483647:3e38}'}, q{'{1:-1e-45}'} ],
	integer => [ 0, -1, 2147483647, -2147483648 ],
	bigint => [ 9223372036854775807, -9223372036854775808 ],
	'double precision' => [ 0, -1, 1e308, 5e-324, q{'NaN'}, q{'Infinity'} ],
	jsonb => [ map { "'$_'" } '1', '[]', '{}', '{"a":1}', '{"a":[],"b":[null,{}]}' ],
	'[]' => [ map { "'$_'" } '{}', '{NULL}', '{1,NULL}', '{{1,2},{3,4}}', '[-2:-1]={0,-1}' ],);
my @extreme_calls;
for my $function (functions($node))
{
	my @types = map { $_->{type} =~ s/.*\.|.*(?=\[\])//gr } @{ $function->{arguments} };
	for my $n (0 .. $#types)
	{
		push @extreme_calls, map { call_of($function, $n => $_) } 'NULL',
		  @{ $extremes{ $types[$n] } // [] };
	}
}

# Some of these ask for days of work, and must then heed a cancel.
my $results = outcomes($node, 'postgres', q{SET statement_timeout = '2s'}, @extreme_calls);
is(join('', map { "$_\n$results->{$_}" } grep { $results->{$_} =~ /ERROR:  XX/ } @extreme_calls),
	'', 'none of ' . @extreme_calls . ' extreme calls ends in a crash or an internal error');

done_testing();
