# Runs the SQL in the README, the manual and the demo, on WordNet.
#
# A comment "-- => result" after a statement gives its rows, with commas between them and " | "
# between columns.  Paths under /srv/data stand for the files in test/data/manual.

use strict;
use warnings;
use Lexsem qw(data_path start_node sql);
use PostgreSQL::Test::Utils;
use Test::More;

my $node = start_node('docs');
my $files = data_path('manual');
sql($node, 'CREATE DATABASE wordnet; CREATE ROLE app');
sql($node, 'CREATE EXTENSION lexsem; SELECT lexsem.load_wordnet(); ANALYZE', 'wordnet');

for my $page ('README.md', glob 'docs/*.md')
{
	my $examples = join '', slurp_file($page) =~ /^```sql\n(.*?)^```/msg or next;
	my $template = $examples =~ /CREATE EXTENSION lexsem/ ? 'template1' : 'wordnet';
	sql($node, "DROP DATABASE IF EXISTS page; CREATE DATABASE page TEMPLATE $template");

	my @expected;
	$examples =~ s{/srv/data}{$files}g;
	$examples =~ s/;(?:\s*-- => (.*)| +--.*)?$/push @expected, $1; ";\n\\echo -end-"/mge;
	my @results = split /\n?-end-\n?/,
	  sql($node, "\\pset fieldsep ' | '\n\\pset null NULL\n$examples", 'page');
	is(($results[$_] // '') =~ s/\n/, /gr, $expected[$_], "$page, statement " . ($_ + 1))
	  for grep { defined $expected[$_] } 0 .. $#expected;
	pass("$page runs");
}

my $tour = sql($node, slurp_file('demo/setup.sql') . slurp_file('demo/tour.sql'), 'template1');
like($tour, qr/depository_financial_institution/, 'the demo disambiguates');
like($tour, qr/^Footwear care kit\nLeather sandals\nTrail sneakers$/m, 'the demo searches');
like($tour, qr/^Student violin\|Concert cello\|/m, 'the demo finds related products');

done_testing();
