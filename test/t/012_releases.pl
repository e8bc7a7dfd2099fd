# Each earlier release can be updated to this one, and its dump can be opened.
#
# sql/releases has their install scripts and the update scripts.  "make keep-dump" makes a dump.

use strict;
use warnings;
use File::Basename qw(basename);
use IO::Uncompress::Gunzip qw(gunzip);
use Lexsem qw(data_path start_node sql);
use PostgreSQL::Test::Utils;
use Test::More;

my $node = start_node('releases');

# Only this kind of dump spells out an extension's members.
sub definitions
{
	my ($database) = @_;
	my ($dump, $errors) =
	  run_command([ 'pg_dump', '--binary-upgrade', '-s', $node->connstr($database) ]);
	die $errors if $errors;

	# An update that adds a column leaves the value that it has in older rows.
	$dump =~ s/^SELECT pg_catalog.binary_upgrade_set_missing_value.*\n//mg;
	return [
		sort map {
			s/^(--|\\|SET relfrozenxid|WHERE oid = '\d|SELECT .*binary_upgrade_(set_next|create_empty)).*\n//mgr
			  =~ s/\s+/ /gr
		} split /^-- Name: .*/m,
		"$dump\n"
	];
}

sub new_database
{
	my ($script) = @_;
	sql($node, 'DROP DATABASE IF EXISTS other; CREATE DATABASE other');
	return sql($node, $script, 'other');
}

my $fresh = definitions('postgres');
for my $version (split /\n/,
	sql($node, q{SELECT version FROM pg_available_extension_versions WHERE name = 'lexsem'}))
{
	new_database("CREATE EXTENSION lexsem VERSION '$version'; ALTER EXTENSION lexsem UPDATE");
	is_deeply(definitions('other'), $fresh, "$version, updated, is a fresh install");
}
for my $schema ('lexsem', '"odd name"')
{
	my $create = "CREATE SCHEMA $schema; CREATE EXTENSION lexsem SCHEMA $schema";
	new_database($create);
	my $placed = definitions('other');
	new_database("$create VERSION '0.1.0'; ALTER EXTENSION lexsem UPDATE");
	is_deeply(definitions('other'), $placed, "also in the schema $schema");
}
for my $slip (
	'ALTER FUNCTION lexsem.distance COST 6',
	'ALTER TABLE lexsem.senses ALTER rank DROP NOT NULL',
	'GRANT SELECT ON lexsem.forms TO PUBLIC')
{
	new_database("CREATE EXTENSION lexsem; $slip");
	isnt("@{ definitions('other') }", "@$fresh", "the comparison would notice $slip");
}

my @dumps = glob data_path('dumps') . '/*.sql.gz';
cmp_ok(scalar @dumps, '>', 0, 'dumps are kept');
for my $path (@dumps)
{
	gunzip($path, \my $script) or die "could not read $path";
	new_database($script);

	# What test/everything.psql put in, by its files and statements.
	is( sql($node,
			<<'SQL', 'other') =~ s/\n/, /gr, '2|2|कुत्ता|0.05|flees_from|f, dog.n.01, pet.n.01, puppy.n.01, 1|5|2, pet|food|hot_dog.n.01, lender.n.01, bank.n.01, dog.n.01, 1, 0', basename($path));
SELECT 'dog.n.01'::synset <-> 'cat.n.01', 'lamp'::synset <-> 'saw.n.01', (SELECT lexsem.lemmas('dog.n.01', 'hin') LIMIT 1),
       round(exp(-lexsem.information_content('cat.n.01', 'tiny'))::numeric, 2),
       (SELECT inverse FROM lexsem.relation_types WHERE relation = 'chases'), (SELECT stop FROM lexsem.tokens('the'));
SELECT kind FROM pets ORDER BY 1;
SELECT count, cardinality(lexsem.embedding('s', word)), (SELECT count(*) FROM lexsem.topics_of('s', word))
FROM lexsem.cooccurrences WHERE word = 'barks';
SELECT lexsem.classify('m', 'dog', 'the dog barks'), lexsem.classify('tree', 'dog', 'a dog with mustard'), lexsem.prefer('p', 'eat', 'dog');
SELECT synset FROM unnest('{money in the bank,a bank of the river}'::text[]) t, lexsem.disambiguate(t) WHERE token = 'bank';
SET enable_seqscan = off;
SELECT kind FROM things ORDER BY v <=> lexsem.vectorize('s', 'barks') LIMIT 1;
SELECT lexsem.remove_corpus('s', $$VALUES ('dog.n.01', '')$$);
SELECT count(*) FROM lexsem.cooccurrences WHERE word = 'barks';
SQL
}

done_testing();
