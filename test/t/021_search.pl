# Query expansion and concept vectors on WordNet, and stored vectors through a dump.

use strict;
use warnings;
use Lexsem qw(start_node sql gives);
use PostgreSQL::Test::Utils;
use Test::More;

my $node = start_node('search');
sql($node, 'SELECT lexsem.load_wordnet(); ALTER ROLE ALL SET default_text_search_config = english');

# A query, its further arguments, the texts that it must find, and those that it must not.
my $kinds = ", relations => '{hyponym}'";
for my $case (
	[ 'head of state', '', ['the chief of state'], [ 'chief state', 'state of the chief' ] ],
	[ 'frankfurter', '', [ 'a hot dog', 'hot-dogs' ], [ 'the dog is hot', 'dog' ] ],
	[ 'hot dog', '', [ 'the dog is hot', 'frankfurters' ], ['Canis familiaris is hot'] ],
	[ '"hot dog"', '', ['frankfurters'], ['the dog is hot'] ],
	[ 'axerophthol', '', ['antiophthalmic factor'], ['vitamin C'] ],
	(   map { ([ $_->[0], '', [ $_->[1] ], [] ], [ $_->[1], '', [ $_->[0] ], [] ]) }
		  ([qw(geese goose)], [qw(mice mouse)], [qw(went go)])),
	[ 'universe', '', ['cosmos'], [] ],
	[ 'university', '', [], ['cosmos'] ],
	[ 'dog', '', [ 'dogs', 'Canis familiaris' ], [qw(frump andiron)] ],
	[ 'dog', ", senses => 'all'", [qw(frump andiron)], [] ],
	[ 'footwear', '', ['footgear'], ['sneakers'] ],
	[ 'footwear', $kinds, [qw(sneakers sandals boots)], ['hat'] ],
	[ 'footwear', "$kinds, depth => 1", ['boots'], ['sneakers'] ],
	[ 'animal', $kinds, [qw(dog horse cat mice)], ['tree'] ],
	[ 'tool', $kinds, [qw(hammer screwdriver saw)], ['violin'] ],
	[ 'crane', '', ['Grus'], [] ],
	[ 'crane bird', '', ['a bird called crane'], ['Grus bird'] ],
	[ 'bank', '', ['depository financial institution'], [] ],
	[ 'river bank', '', [], ['river depository financial institution'] ],
	[ q{sofa:* & !attorney's}, '', ['couch lawyer'], [ 'couch', 'sofabed lawyer' ] ])
{
	my ($query, $arguments, $found, $missed) = @$case;
	my $texts = join ', ', map { "\$\$$_\$\$" } @$found, @$missed;
	gives(
		$node, "SELECT t FROM unnest(ARRAY[$texts]) t
		 WHERE to_tsvector(t) @@ lexsem.expand_query(\$\$$query\$\$$arguments)",
		join(', ', @$found), "$query$arguments");
}
gives(
	$node,
	"SELECT lexsem.expand_query('head of state')",
	"'head' & 'state' | 'chief' <2> 'state'");

# Every lemma as a query: none fails, and each finds itself wherever websearch_to_tsquery does.
gives(
	$node, q{SET client_min_messages = warning;
	SELECT count(*) FROM (SELECT DISTINCT lemma FROM lexsem.senses) s, to_tsvector(lemma) v
	WHERE v @@ websearch_to_tsquery(lemma) AND NOT v @@ lexsem.expand_query(lemma)}, '0');

# Each word is nearer to the next than to the last.
for my $words (
	[qw(attorney lawyer plumber)], [qw(physician surgeon violin)],
	[qw(sneakers boots coffee)], [ 'hot dog', 'frankfurter', 'dog' ])
{
	gives(
		$node,
		sprintf(
			q{SELECT lexsem.text_similarity('%1$s', '%2$s') > lexsem.text_similarity('%1$s', '%3$s')},
			@$words),
		't');
}
gives($node,
	"SELECT bool_or(concept = 'lawyer.n.01') FROM lexsem.shared_concepts('attorney', 'lawyer')",
	't');

sql($node, q{
	CREATE TABLE notes (body text, v lexvec);
	CREATE TRIGGER keep BEFORE INSERT OR UPDATE ON notes
		FOR EACH ROW EXECUTE FUNCTION lexsem.concepts_update_trigger(v, 'default', body);
	INSERT INTO notes SELECT definition FROM lexsem.synsets ORDER BY md5(synset::text) LIMIT 500;
	CREATE INDEX ON lexsem.senses (md5(lemma));
	CLUSTER lexsem.senses USING senses_md5_idx;
	CREATE INDEX ON lexsem.synsets (md5(definition));
	CLUSTER lexsem.synsets USING synsets_md5_idx;
	CREATE DATABASE restored});
my $dump = $node->basedir . '/dump';
$node->command_ok([ 'pg_dump', '-Fc', '-Z0', '-f', $dump, 'postgres' ], 'dumped');
$node->command_ok([ 'pg_restore', '-d', 'restored', $dump ], 'restored');
is( sql($node,
		"INSERT INTO notes VALUES ('one more'); SELECT count(*) FROM notes WHERE v = lexsem.concepts(body)",
		'restored'),
	'501',
	'the vectors are the same after a restore in another order');

# A restore as schema and then data fires the trigger before the lexicon is back.  The rows must
# come back as they were, those with a stale vector or with none included.
sql($node, 'CREATE DATABASE small');
sql($node, q{
	CREATE EXTENSION lexsem;
	INSERT INTO lexsem.senses (lemma, synset) VALUES ('sofa', 'seat'), ('couch', 'seat');
	CREATE SCHEMA app;
	CREATE TABLE app.notes (body text, v lexvec);
	INSERT INTO app.notes VALUES ('an older sofa');
	CREATE TRIGGER keep BEFORE INSERT OR UPDATE ON app.notes
		FOR EACH ROW EXECUTE FUNCTION lexsem.concepts_update_trigger(v, 'default', body);
	INSERT INTO app.notes VALUES ('a sofa'), ('a settee'), ('the'), (NULL);
	INSERT INTO lexsem.senses (lemma, synset) VALUES ('settee', 'seat')}, 'small');
my $notes = 'SELECT * FROM app.notes ORDER BY body';
$node->command_ok([ 'pg_dump', '-Fc', '-f', $dump, 'small' ], 'dumped');
$node->command_ok([ 'pg_dump', '-a', '--inserts', '-f', "$dump.sql", 'small' ], 'dumped as SQL');
my %data_restores = (
	serial => [ 'pg_restore', '-a', $dump ],
	parallel => [ 'pg_restore', '-a', '-j2', $dump ],
	script => [ 'psql', '-Xq', '-v', 'ON_ERROR_STOP=1', '-f', "$dump.sql" ]);
for my $name (sort keys %data_restores)
{
	my ($program, @arguments) = @{ $data_restores{$name} };
	sql($node, "CREATE DATABASE $name");
	$node->command_ok([ 'pg_restore', '-s', '-d', $name, $dump ], "$name: the schema");
	my (undef, undef, $errors) = $node->psql($name, "INSERT INTO app.notes VALUES ('a sofa')");
	like($errors, qr/is empty.*HINT: .*restoring "notes".*copy its rows in again/s, 'the way back');
	$node->command_ok([ $program, '-d', $name, @arguments ], "$name: the data");
	is(sql($node, $notes, $name), sql($node, $notes, 'small'), "$name: the same rows");
	is( sql($node,
			"INSERT INTO app.notes VALUES ('couch', '{1:1}') RETURNING v = lexsem.concepts(body)",
			$name),
		't',
		"$name: the trigger works afterwards");
}

done_testing();
