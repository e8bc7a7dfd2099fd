# Everything that users store survives a dump.

use strict;
use warnings;
use Lexsem qw(data_path start_node sql);
use Test::More;

my $node = start_node('dump');
my $data = data_path('');
sql($node, <<"SQL");
SELECT lexsem.load_wordnet('$data/wordnet'), lexsem.load_lmf('$data/birds.xml');
SELECT lexsem.load_omw('$data/hindi.tab'), lexsem.load_ic('$data/ic-tiny.dat');
INSERT INTO lexsem.senses (lemma, synset) VALUES ('dog', 'tool.n.01');
INSERT INTO lexsem.relation_types VALUES ('chases', 'flees_from');
DELETE FROM lexsem.stopwords WHERE word = 'the';
SELECT lexsem.create_space('s', 'document', min_count => 1);
SELECT lexsem.add_corpus('s', 'SELECT synset, definition FROM lexsem.synsets');
SELECT lexsem.reduce('s', 5), lexsem.fit_topics('s', 2);
CREATE TABLE things AS SELECT synset AS kind, lexsem.vectorize('s', definition) AS v FROM lexsem.synsets;
CREATE INDEX ON things (kind);
CREATE INDEX ON things USING lexvec (v);
CREATE VIEW pets AS SELECT kind, v <=> '{1:1}' AS distance FROM things WHERE kind <@ 'pet.n.01';
SQL

my $questions = <<'SQL';
BEGIN;
SELECT * FROM pets ORDER BY 1;
INSERT INTO lexsem.senses (lemma, synset) VALUES ('dog', 'ax.n.01');
SELECT lexsem.synsets('dog'), lexsem.lemmas('dog.n.01', 'hin'), lexsem.information_content('cat.n.01', 'tiny');
SELECT stop, (SELECT inverse FROM lexsem.relation_types WHERE relation = 'flees_from') FROM lexsem.tokens('the');
SELECT lexsem.most_similar('s', 'animal', 3), lexsem.topics('s', 2);
SELECT lexsem.remove_corpus('s', $$VALUES ('dog.n.01', '')$$), md5(lexsem.export_lmf('birds'));
SELECT * FROM lexsem.cooccurrences ORDER BY 1, 2, 3;
ROLLBACK;
SQL
my $answers = sql($node, $questions);
my $dump = $node->basedir . '/dump';
$node->command_ok([ 'pg_dump', '-Fd', '-f', $dump, 'postgres' ], 'pg_dump');

sql($node, 'CREATE DATABASE restored');
$node->command_ok([ 'pg_restore', '-j2', '-d', 'restored', $dump ], 'a parallel restore');
is(sql($node, $questions, 'restored'), $answers, 'it gives the same answers');

sql($node, 'CREATE DATABASE in_steps');
$node->command_ok([ 'pg_restore', @$_, '-d', 'in_steps', $dump ], "pg_restore @$_")
  for ['-s'], [ '-a', '--disable-triggers' ];
my (undef, $rows, $warnings) = $node->psql('in_steps', $questions);
is($rows, $answers, 'with the triggers disabled, the answers are the same');
like($warnings, qr/lexsem\.repair\(\)/, 'with a warning');
(undef, $rows, $warnings) = $node->psql('in_steps', "SELECT FROM lexsem.repair(); $questions");
is("$warnings$rows" =~ s/^\n//r, $answers, 'which repair() ends');

sql($node, 'CREATE DATABASE copied TEMPLATE restored');
is(sql($node, $questions, 'copied'), $answers, 'so are those of a copy');

for my $schema ('lexsem', '"Other One"')
{
	sql($node, 'DROP DATABASE IF EXISTS placed; CREATE DATABASE placed');
	is(sql($node, <<"SQL", 'placed'), 1, "it works in schema $schema");
CREATE SCHEMA $schema;
CREATE EXTENSION lexsem SCHEMA $schema;
SELECT lexsem.load_lmf('$data/birds.xml') AS a, lexsem.add_paths('VALUES (''a > b'')') AS b \\gset
SELECT lexsem.export_lmf('birds') AS a, lexsem.drop_lexicon('birds') AS b \\gset
SELECT lexsem.distance('a', 'a > b');
SQL
}

sql($node, q{CREATE DATABASE latin TEMPLATE template0 ENCODING 'LATIN1'});
like(
	($node->psql('latin', 'CREATE EXTENSION lexsem'))[2],
	qr/encoding is UTF8/,
	'other encodings are refused');

done_testing();
