# What an earlier release's own library stored is whole after an update and after a restore, and
# gives the answers that it gave then.

use strict;
use warnings;
use Calls qw(calls outcomes same_outcomes);
use Lexsem qw(start_node sql);
use Releases qw(built_releases release_tree create_old_database install_new_library);
use Test::More;

# Two releases may round differently.  Stored rows are compared by their digests, which are integers.
my $ROUNDING = 1e-5;

my @versions = built_releases();
my $node = start_node('release_data');
sql($node, 'CREATE ROLE app');

# A digest of each table's rows, in the columns that it has now.
sub digests
{
	my ($database) = @_;
	return split /\n/, sql($node, <<'SQL', $database);
SELECT format('SELECT count(*), sum(hashtextextended((%s)::text, 0)) FROM %s',
              string_agg(quote_ident(attname), ', ' ORDER BY attnum), relation)
FROM lexsem._tables() JOIN pg_attribute ON attrelid = relation AND attnum > 0 GROUP BY relation
SQL
}

my $added = join ' UNION ALL ',
  map { "SELECT DISTINCT '$_' FROM lexsem.$_ WHERE NOT loaded" }
  qw(synsets senses relations glosses sense_relations forms);

# The database was filled by the old library.  Its views are the questions that users ask.
sub check_update_and_restore
{
	my ($name, $edited_tables, @writes) = @_;
	sql($node,
		q{SET ROLE keeper; SELECT lexsem.grant_read('app'); GRANT SELECT ON ALL TABLES IN SCHEMA public TO app},
		'old');
	my @views = map { "SELECT v::text FROM $_ v ORDER BY 1" } split /\n/,
	  sql($node, q{SELECT viewname FROM pg_views WHERE schemaname = 'public'}, 'old');
	my @digests = digests('old');
	my @questions = (@views, @digests, @writes);
	my $by_index = 'SET enable_seqscan = off; SET jit = off';
	my $answers = outcomes($node, 'old', $by_index, @questions);
	is_deeply([ grep { $answers->{$_} =~ /ERROR|^$/ } @questions ],
		[], "$name: the old library answers");

	my $dump = $node->basedir . "/$name.dump";
	install_new_library($node, 'old');
	$node->command_ok([ 'pg_dump', '-Fc', '-Z0', '-f', $dump, 'old' ],
		'pg_dump works before the update');
	my $early = outcomes($node, 'old', $by_index, @questions);
	delete @$early{ grep { $early->{$_} =~ /ALTER EXTENSION lexsem UPDATE/ } keys %$early };
	same_outcomes($early, $answers, 'and each call works, or asks for the update', $ROUNDING);

	sql($node, 'SET ROLE keeper; ALTER EXTENSION lexsem UPDATE', 'old');
	$node->command_ok([ 'pg_dump', '-Fc', '-Z0', '-f', "$dump.updated", 'old' ],
		'pg_dump works after it');
	for ([ 'restored', $dump ], [ 'updated_and_restored', "$dump.updated" ])
	{
		sql($node, "DROP DATABASE IF EXISTS $_->[0]; CREATE DATABASE $_->[0] OWNER keeper");
		$node->command_ok([ 'pg_restore', '-e', '-j2', '-d', @$_ ], "$name: pg_restore");
	}
	sql($node, 'SET ROLE keeper; SELECT lexsem.compact()', 'restored');
	for my $database (qw(old restored updated_and_restored))
	{
		is(sql($node, "$added ORDER BY 1", $database),
			$edited_tables, "$name, $database: the loaders' rows are marked");

		# Rows that a user added count in the statistics only once they are marked too.
		sql($node, q{SET ROLE keeper; SELECT lexsem.compact('default')}, $database);
		same_outcomes(
			outcomes($node, $database, "$by_index; SET ROLE keeper", @questions), $answers,
			"$name, $database: the same rows and answers", $ROUNDING);
		my $read = outcomes($node, $database, "$by_index; SET ROLE app", @views);
		is_deeply([ grep { $read->{$_} =~ /ERROR/ } @views ],
			[], 'which a reader can still ask for');
	}
	return;
}

for my $version (@versions)
{
	# Some of everything, with a view on each function that only reads.
	create_old_database($node, 'old', $version);
	sql($node, "SET ROLE keeper;\n\\cd ${\ release_tree($version)}\n\\i test/everything.psql",
		'old');

	# A sense without a rank has had a higher prior since 0.2.0, which would change some scores.
	sql($node, q{UPDATE lexsem.senses SET rank = 3 WHERE (lemma, synset) = ('dog', 'tool.n.01')},
		'old');
	my @calls = grep { !/lexsem\.(_|warm\()/ } calls($node, 'is', 'old');
	sql($node,
		join('',
			'SET ROLE keeper;',
			map { "CREATE VIEW call$_ AS SELECT ARRAY($calls[$_]::text);" } keys @calls),
		'old');
	check_update_and_restore("everything in $version", "relations\nsenses");

	# The same at its real size, where a lost model or training changes the answers.
	create_old_database($node, 'old', $version);
	sql($node, "SELECT lexsem.load_wordnet(); SET ROLE keeper;\n\\i test/real_size.psql", 'old');
	check_update_and_restore(
		"WordNet in $version", 'senses',
		q{INSERT INTO products SELECT -id, kind, v FROM products WHERE id <= 3000; DELETE FROM products WHERE id % 3 = 0;
		  TABLE nearest},
		q{SELECT lexsem.remove_corpus('near', 'SELECT id, NULL FROM texts WHERE id % 2 = 0'),
		         lexsem.add_corpus('near', 'SELECT id + 1, body FROM texts WHERE id % 4 = 0');
		  SELECT count(*), sum(count), sum(hashtext(word || context) * count) FROM lexsem.cooccurrences WHERE space = 'near'}
	);
}

done_testing();
