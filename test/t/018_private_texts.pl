# A role with grant_read() cannot read the rare words of users' texts, in a new database or in one
# from release 0.1.0.

use strict;
use warnings;
use Calls qw(load_everything calls outcomes);
use IO::Uncompress::Gunzip qw(gunzip);
use Lexsem qw(data_path start_node sql gives);
use PostgreSQL::Test::Utils;
use Test::More;

my $node = start_node('private_texts');
load_everything($node);
my @readers = calls($node, 'is');

# Every rare word starts with "zq", and no other does.  "zqfading" has an embedding and a topic.
sql($node, <<'SQL');
CREATE ROLE reader; SELECT lexsem.grant_read('reader');
CREATE TABLE texts AS
    SELECT id, CASE WHEN id % 2 = 0 THEN 'river bank water ' ELSE 'loan bank money ' END || 'zq' || id
               || CASE WHEN id <= 5 THEN ' zqfading' ELSE '' END AS body
    FROM generate_series(1, 300) id;
SELECT lexsem.create_space(kind, kind), lexsem.add_corpus(kind, 'TABLE texts'), lexsem.reduce(kind, 2)
FROM unnest('{window,directional,document}'::text[]) kind;
SELECT lexsem.fit_topics('document', 2);
SELECT lexsem.remove_corpus(space, 'VALUES (1, NULL)') FROM lexsem.spaces;
SELECT lexsem.train(algorithm, $$
    SELECT 'bank', body, (id % 2)::text, NULL::integer AS position FROM texts WHERE id > 1
    UNION ALL SELECT 'bank', 'zqlong bank bank bank bank bank bank', 'long', generate_series(2, 7)
    UNION ALL SELECT 'bank', 'loan bank money zqodd', 'odd', NULL FROM generate_series(1, 4)$$, algorithm)
FROM unnest('{logistic,naive_bayes,decision_list,decision_tree}'::text[]) algorithm;
SELECT lexsem.bootstrap('seeded', 'bank', '{"0": ["river"], "1": ["loan"]}', 'SELECT body FROM texts WHERE id > 1');
SELECT lexsem.train_preferences('verbs', $$VALUES ('zqverb', 'dog')$$);
UPDATE lexsem.corpus_tokens SET token = 'zqtoken' WHERE synset IS NULL;
SELECT lexsem.train_lexicon(corpus => 'semcor');
ANALYZE;
SQL

# One query for each column, since a role may have some of a table's.
sub columns
{
	my ($database) = @_;
	return split /\n/, sql($node, <<'SQL', $database);
SELECT format(CASE WHEN atttypid = 'bytea'::regtype THEN 'SELECT encode(%I, ''escape'') FROM %s' ELSE 'SELECT %I FROM %s' END,
              attname, c.oid::regclass)
FROM pg_class c JOIN pg_attribute ON attrelid = c.oid AND attnum > 0
WHERE relnamespace = 'lexsem'::regnamespace AND relkind IN ('r', 'v')
SQL
}

my $rare = qr/zq(\d+\b|fading|long|odd|verb|token)/;
my $spaces = q{unnest('{window,directional,document}'::text[]) s};
my @listings = (
	'TABLE lexsem.words',
	'TABLE lexsem._words',
	'TABLE lexsem.cooccurrences',
	"SELECT lexsem._context_counts(s, 'bank') FROM $spaces",
	map { "SELECT lexsem.rules('$_', 'bank')" }
	  qw(logistic naive_bayes decision_list decision_tree seeded));
my $owners = outcomes($node, 'postgres', '', @listings);
is_deeply([ grep { $owners->{$_} !~ $rare } @listings ], [], 'the owner sees rare words');

my @functions = (
	@listings,
	"SELECT lexsem.contexts(s, 'bank', 9999), lexsem._context_weights(s, 'bank', 9999) FROM $spaces",
	"SELECT lexsem.most_similar(s, 'bank', 9999, r) FROM $spaces, unnest('{t,f}'::boolean[]) r",
	"SELECT lexsem.most_similar(s, lexsem.vector(s, 'bank'), 9999) FROM $spaces",
	"SELECT lexsem._frequent_words(s), lexsem.expand_query('bank', space => s) FROM $spaces",
	q{SELECT lexsem.topics('document', 9999)},
	q{SELECT s::text FROM pg_stats s WHERE schemaname = 'lexsem'},
	map {
		"CREATE FUNCTION pg_temp.tell(text) RETURNS boolean LANGUAGE plpgsql COST 0.00001 AS 'BEGIN RAISE NOTICE ''%'', \$1; RETURN true; END';"
		  . "SELECT count(*) FROM lexsem.$_ WHERE pg_temp.tell(word)"
	} qw(words _words cooccurrences));
my $seen = outcomes($node, 'postgres', 'SET ROLE reader', @functions, columns('postgres'));
is_deeply([ grep { $seen->{$_} =~ /ERROR/ || $seen->{$_} eq '' } @functions ],
	[], 'a reader gets answers');
is_deeply([ grep { $seen->{$_} =~ $rare } sort keys %$seen ], [], 'but no rare word');

my $frequent = q{'{river,bank,water,loan,money}'};
for (
	[ 'lexsem.words', "word = ANY ($frequent)" ],
	[
		'lexsem.cooccurrences',
		"word = ANY ($frequent) AND (space = 'document' OR ltrim(context, '+-') = ANY ($frequent))"
	])
{
	my ($view, $filter) = @$_;
	my $rows = "SELECT v::text FROM $view v WHERE space <> 's'";
	is( sql($node, "SET ROLE reader; $rows ORDER BY 1"),
		sql($node, "$rows AND $filter ORDER BY 1"),
		"it sees the frequent words' rows of $view");
}
gives(
	$node,
	q{SET ROLE reader; SELECT label FROM lexsem.rules('naive_bayes', 'bank') WHERE feature = 'any=river'},
	'0',
	'and the common features');

# A rare word behaves as one that no text had.
for my $guess (
	"SELECT lexsem.vector(s, 'W'), lexsem.vectorize(s, 'W bank'), lexsem.embedding(s, 'W') FROM $spaces",
	q{SELECT lexsem.pmi('window', 'bank', 'W'), lexsem.pmi('directional', 'bank', '+W'), lexsem.pmi('document', 'W', '2')},
	"SELECT lexsem._context_counts(s, 'W'), lexsem.contexts(s, 'W'), lexsem.most_similar(s, 'W') FROM $spaces",
	q{SELECT lexsem.topics_of('document', 'W')},
	q{EXPLAIN (ANALYZE, TIMING off, SUMMARY off) SELECT FROM lexsem.words WHERE space = 'window' AND word = 'W'},
	q{EXPLAIN (ANALYZE, TIMING off, SUMMARY off) SELECT FROM lexsem.cooccurrences WHERE word > 'W'})
{
	my %answers =
	  map { sql($node, 'SET ROLE reader;' . $guess =~ s/W(?=['\s])/$_/gr) =~ s/$_//gr => 1 }
	  qw(zq2 zqfading zqnever);
	is(scalar keys %answers, 1, $guess);
}

sql($node, q{SELECT lexsem.remove_corpus(space, 'TABLE texts') FROM lexsem.spaces});
sql($node, q{SELECT lexsem.drop_model(model) FROM lexsem.models; DELETE FROM lexsem.corpus_tokens});
$seen = outcomes($node, 'postgres', '', columns('postgres'),
	q{SELECT s::text FROM pg_stats s WHERE tablename IN ('vocabulary', 'embeddings', 'topic_words')}
);
is_deeply([ grep { $seen->{$_} =~ $rare } sort keys %$seen ],
	[], 'removed texts leave no word, even for a superuser');

# A database of release 0.1.0, with grants by its owner and by a superuser.
gunzip(data_path('dumps/0.1.0.sql.gz'), \my $old_dump) or die 'could not read the dump';
sql($node, <<'SQL');
CREATE ROLE keeper; CREATE ROLE owners_reader; CREATE ROLE both_reader; CREATE ROLE editor;
CREATE ROLE backup; CREATE ROLE member_editor IN ROLE reader;
CREATE DATABASE updated OWNER keeper; CREATE DATABASE restored OWNER keeper; CREATE DATABASE again OWNER keeper;
SQL
sql($node, q{SET ROLE keeper; CREATE EXTENSION lexsem VERSION '0.1.0'}, 'updated');
sql($node, $old_dump, 'updated');
sql($node, <<'SQL', 'updated');
SELECT lexsem.grant_read('reader'), lexsem.grant_read('both_reader');
GRANT SELECT ON ALL TABLES IN SCHEMA lexsem TO backup;
SET ROLE keeper;
SELECT lexsem.grant_read(r) FROM unnest('{owners_reader,both_reader,editor}'::text[]) r;
GRANT INSERT, UPDATE, DELETE ON lexsem.models, lexsem.model_words TO editor, member_editor;
UPDATE lexsem.spaces SET min_count = 2, last_word = last_word + 1;
INSERT INTO lexsem.vocabulary SELECT 's', 'removed', last_word, 0, 0, 0 FROM lexsem.spaces;
INSERT INTO lexsem.embeddings SELECT 's', 'removed', vector FROM lexsem.embeddings LIMIT 1;
INSERT INTO lexsem.topic_words SELECT 's', 'removed', vector FROM lexsem.topic_words LIMIT 1;
RESET ROLE;
ANALYZE;
SQL

sub copy_database
{
	my ($from, $to) = @_;
	my ($dump, $errors) = run_command([ 'pg_dump', $node->connstr($from) ]);
	die $errors if $errors;
	return sql($node, $dump, $to);
}

sub reads_everything
{
	my ($database, $role) = @_;
	my $answers = outcomes(
		$node, $database, "SET ROLE $role",
		@readers,
		'TABLE lexsem.words',
		'TABLE lexsem.cooccurrences');
	return is_deeply([ grep { $answers->{$_} =~ /ERROR/ } sort keys %$answers ],
		[], "$database: $role calls all that reads");
}

# In that dump, "chief" stands in one text of the space, and "mustard" in the classifiers' texts.
sub is_protected
{
	my ($database) = @_;
	my @columns = grep { !/lexsem\.(synsets|senses|glosses|learned)$/ } columns($database);
	for my $role (qw(reader owners_reader both_reader))
	{
		reads_everything($database, $role);
		my $answers = outcomes($node, $database, "SET ROLE $role",
			@columns, q{SELECT lexsem.rules(m, 'dog') FROM unnest('{m,tree}'::text[]) m});
		is_deeply([ grep { $answers->{$_} =~ /chief|mustard|barks/ } sort keys %$answers ],
			[], "$database: and sees no rare word");
	}
	is(sql($node, <<'SQL', $database), "1\n0\nfood\n1\n1", "$database: others keep their rights");
SET ROLE backup; SELECT count FROM lexsem.words WHERE word = 'chief';
SELECT count(*) FROM (SELECT word FROM lexsem.vocabulary UNION SELECT word FROM lexsem.embeddings
                      UNION SELECT word FROM lexsem.topic_words) w WHERE word = 'removed';
SET ROLE reader; SELECT lexsem.classify('m', 'dog', 'mustard');
BEGIN;
SET ROLE editor; SELECT lexsem.train('m', $$VALUES ('x', 'a', 1)$$);
SET ROLE member_editor; SELECT lexsem.train('m', $$VALUES ('x', 'a', 1)$$);
ROLLBACK;
SQL
	return;
}

sub grants
{
	my ($database) = @_;
	return sql($node, <<'SQL', $database);
SELECT relname, name, item::text FROM pg_class c,
    LATERAL (SELECT '', unnest(relacl) UNION ALL SELECT attname, unnest(attacl) FROM pg_attribute WHERE attrelid = c.oid) a (name, item)
WHERE relnamespace = 'lexsem'::regnamespace ORDER BY 1, 2, 3
SQL
}

copy_database('updated', 'restored');
reads_everything('restored', 'owners_reader');
like(
	($node->psql('restored', 'SET ROLE keeper; SELECT lexsem.protect_texts()'))[2],
	qr/permission denied to change the grants/,
	'the owner cannot revoke what a superuser granted');
sql($node, 'SELECT lexsem.protect_texts()', 'restored');
is_protected('restored');

# Such ids and labels came from bytea columns, and kept a dump from being restored.
sql($node, <<'SQL', 'updated');
CREATE FUNCTION pg_temp.raw(bytea) RETURNS text AS 'byteasend' LANGUAGE internal;
UPDATE lexsem.documents SET id = pg_temp.raw('\xff0041') WHERE id = 'cat.n.01';
UPDATE lexsem.documents SET id = 'é' WHERE id = 'saw.n.01';
UPDATE lexsem.model_words SET labels[1] = pg_temp.raw('\xc3') WHERE model = 'tree';
SET ROLE keeper; ALTER EXTENSION lexsem UPDATE;
SQL
is_protected('updated');
is( sql($node,
		q{SELECT count(*) FROM pg_stats WHERE tablename IN ('vocabulary', 'embeddings', 'topic_words') AND attname IN ('word', 'key')},
		'updated'),
	0,
	'the update deletes the samples of words in the statistics');

copy_database('updated', 'again');
is(grants('again'), grants('updated'), 'a dump after the update keeps every grant');
is(sql($node, <<'SQL', 'again'), "1\n1\n{\"\\\\xc3\",food}", 'and the mended ids and labels');
SELECT lexsem.remove_corpus('s', $$SELECT '\xff0041'::bytea, NULL$$);
SELECT lexsem.remove_corpus('s', $$SELECT 'é', NULL$$);
SELECT labels FROM lexsem.model_words WHERE model = 'tree';
SQL

done_testing();
