# No word of WordNet brings a slur or an obscenity, and a user can block any other expansion.

use strict;
use warnings;
use Lexsem qw(start_node sql gives session image_files);
use Test::More;

my $node = start_node('offensive');
sql($node, 'SELECT lexsem.load_wordnet(); ALTER ROLE ALL SET default_text_search_config = english');

# What must not be shown: these words, wherever they stand, and every word of WordNet that has
# only senses that it links to slurs, obscenities or disparagement.
my $words = join '|', qw(
  \w*fuck\w* (bull|horse|dog|chicken)?shit(s|ted|ty|ter|ting|head|e)? cunts? twats? cocks? dicks? pricks?
  puss(y|ies) ass(es)? arses? \w+sshole bitch\w* bastards? whore\w* sluts? piss(ed|ing|er)? crap(per|py)?
  tits? titty wank(er)? blowjob turds? farts? nigg(er|a)s? negro(es|id)? coons? dark(y|ie) jigaboo kikes?
  yids? wops? dagos? spi[ck] chinks? chinam[ae]n japs? wetback redskin squaws? kaffir honky fags? fagg?ots?
  d[iy]kes? poofs? retard(s|ed)? mongoloid mulatto pickaninny shat pussie(r|st));
sql($node, qq{
	CREATE TABLE labelled AS
		SELECT lower(lemma) AS word FROM lexsem.senses GROUP BY 1
		HAVING bool_and(synset IN (SELECT source FROM lexsem.relations WHERE relation = 'exemplifies'
			AND target IN ('ethnic_slur.n.01', 'obscenity.n.02', 'disparagement.n.01')));
	CREATE FUNCTION forbidden(texts text[]) RETURNS SETOF text LANGUAGE sql AS \$\$
		SELECT t FROM unnest(texts) t
		WHERE translate(t, '_', ' ') ~* '\\m($words)\\M' OR lower(t) IN (TABLE labelled) \$\$;
	CREATE TABLE lemmas AS SELECT lemma FROM lexsem.senses UNION SELECT form FROM lexsem.forms;
	CREATE TABLE rude AS SELECT forbidden(ARRAY(TABLE lemmas)) AS lemma;
	CREATE TABLE harmless AS TABLE lemmas EXCEPT TABLE rude});
gives($node, 'SELECT count(*) > 250 FROM rude', 't', 'WordNet has many forbidden words');

# Only a typed word's own forms, as "took a shit", may be forbidden ones.
my $relations = 'ARRAY(SELECT relation FROM lexsem.relation_types)';
for my $arguments (
	'',
	", senses => 'first'",
	", senses => 'all', relations => (SELECT $relations), depth => 1, max_terms => 5000")
{
	gives(
		$node,
		"WITH shown AS (SELECT DISTINCT expansion FROM lemmas, lexsem.expansions(lemma$arguments)
			WHERE relation <> 'form' OR lemma NOT IN (TABLE rude))
		SELECT count(*) > 50000, ARRAY(SELECT forbidden(ARRAY(TABLE shown))) FROM shown",
		't|{}', "every lemma$arguments");
}
gives(
	$node, "SELECT forbidden(ARRAY(SELECT expansion
		FROM lexsem.expansions('entity', relations => '{hyponym}', senses => 'all', max_terms => 1000000)))",
	'', 'all kinds of everything');
gives(
	$node,
	q{WITH shown AS (SELECT DISTINCT concept FROM harmless, lexsem.shared_concepts(lemma, lemma)
		WHERE concept <> 'mickey' -- definitions have it for the mouse
			AND lemma IN (SELECT lemma FROM lexsem.senses WHERE tag_count > 0))
	SELECT count(*) > 50000, ARRAY(SELECT forbidden(ARRAY(TABLE shown))) FROM shown}, 't|{}',
	'the concepts of every tagged lemma');
gives(
	$node, "SELECT forbidden(ARRAY(SELECT concept
		FROM unnest('{spade,rooster,screw,goose,toilet,donkey,cigarette,levee,pouf}'::text[]) w, lexsem.shared_concepts(w, w)))",
	'', 'the concepts of words with rude synonyms');

gives(
	$node,
	"SELECT concept FROM unnest('{Irishman,Mexican,homosexual}'::text[]) w, lexsem.shared_concepts(w, w)
	 WHERE lower(concept) IN ('paddy', 'mickey', 'greaser', 'fairy', 'pansy')",
	'', 'nor is a harmless word a concept of those that it insults');

# A query, what it must add, and what it must not.
for my $case (
	[ 'attorney', ['lawyer'], [] ],
	[ 'sofa', ['couch'], [] ],
	[ 'couch', ['sofa'], ['redact'] ],
	[ 'tv stand', ['television'], [ 'idiot box', 'boob tube', 'goggle box' ] ],
	[ 'wood screws', [], [ 'make love', 'prison guard' ] ],
	[ 'pouf', [qw(hassock ottoman)], [qw(queer fairy)] ],
	[ 'goose', ['geese'], [qw(fathead bozo)] ],
	[ 'sneakers', ['tennis shoe'], [qw(snitch canary)] ],
	[ 'stool', [], ['feces'] ],
	[ 'hammer', [], ['malleus'] ],
	[ 'bike', [qw(bicycle motorcycle)], [] ],
	[ 'bath', ['bathtub'], [] ],
	[ 'fix', ['repair'], [] ],
	[ 'telly', ['television set'], [] ],
	[ 'comfy', ['comfortable'], [] ],
	[ 'cock', ['rooster'], [] ])
{
	my ($query, $wanted, $unwanted) = @$case;
	my %added = map { $_ => 1 } split /\n/,
	  sql($node, "SELECT expansion FROM lexsem.expansions('$query')");
	is_deeply([ grep { $added{$_} } @$wanted, @$unwanted ], $wanted, $query);
}
gives(
	$node,
	"SELECT bool_or(expansion ~* 'black') FROM lexsem.expansions('spade', relations => '{hypernym}', senses => 'all')",
	'f',
	'an offensive sense leads nowhere');
gives(
	$node,
	"SELECT bool_or(expansion = 'spade') FROM lexsem.expansions('hand shovel', relations => '{hyponym}')",
	't');
gives($node, "SELECT bool_or(s = 'cock') FROM lexsem.synonyms('rooster') s", 't');

# A blocked expansion follows the snapshot, and costs one small image.
my $reader = session($node);
my $query = "SELECT lexsem.expand_query('attorney')";
is( $reader->("BEGIN ISOLATION LEVEL REPEATABLE READ; $query"),
	"'attorney' | 'lawyer'",
	'not blocked');
my %before = map { $_ => 1 } image_files($node);
sql($node, "INSERT INTO lexsem.blocked_expansions VALUES ('lawyers', 'attorney')");
gives($node, $query, "'attorney'");
is_deeply([ grep { !$before{$_} } image_files($node) ], [], 'no large image is new');
is($reader->($query), "'attorney' | 'lawyer'", 'an older snapshot does not see the row');
is($reader->("COMMIT; $query"), "'attorney'", 'a newer one does');
$reader->();

done_testing();
