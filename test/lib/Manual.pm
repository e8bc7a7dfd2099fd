package Manual;

# Runs the SQL in a README, a manual and a demo.
#
# A comment "-- => result" after a statement gives its rows, with commas between them and " | "
# between columns.  Paths under /srv/data stand for the files in test/data/manual.

use strict;
use warnings;
use Cwd qw(abs_path);
use Exporter qw(import);
use Lexsem qw(sql);
use PostgreSQL::Test::Utils qw(slurp_file);
use Test::More;

our @EXPORT_OK = qw(check_manual);

# "root" is the tree that holds the pages.  The database "wordnet" must have WordNet loaded.
# "improved" maps pieces of the examples to what takes their place.
sub check_manual
{
	my ($node, $root, %improved) = @_;
	my $files = abs_path("$root/test/data/manual");
	sql($node, 'CREATE ROLE app');
	for my $page ("$root/README.md", glob "$root/docs/*.md")
	{
		my $examples = join '', slurp_file($page) =~ /^```sql\n(.*?)^```/msg or next;
		my $template = $examples =~ /CREATE EXTENSION lexsem/ ? 'template1' : 'wordnet';
		my $name = substr $page, length "$root/";
		sql($node, "DROP DATABASE IF EXISTS page; CREATE DATABASE page TEMPLATE $template");

		my @expected;
		$examples =~ s/\Q$_\E/$improved{$_}/ for keys %improved;
		$examples =~ s{/srv/data}{$files}g;
		$examples =~ s/;(?:\s*-- => (.*)| +--.*)?$/push @expected, $1; ";\n\\echo -end-"/mge;
		my @results = split /\n?-end-\n?/,
		  sql($node, "\\pset fieldsep ' | '\n\\pset null NULL\n$examples", 'page');
		is(($results[$_] // '') =~ s/\n/, /gr, $expected[$_], "$name, statement " . ($_ + 1))
		  for grep { defined $expected[$_] } 0 .. $#expected;
		pass("$name runs");
	}

	my $tour =
	  sql($node, join('', map { slurp_file("$root/demo/$_.sql") } qw(setup tour)), 'template1');
	like($tour, qr/depository_financial_institution/, 'the demo disambiguates');
	like($tour, qr/^Footwear care kit\nLeather sandals\nTrail sneakers$/m, 'the demo searches');
	like($tour, qr/^Student violin\|Concert cello\|/m, 'the demo finds related products');
	return;
}

1;
