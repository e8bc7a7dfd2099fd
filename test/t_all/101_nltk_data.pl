# Princeton's own files, and the IC and OMW files that name synsets by their offsets.

use strict;
use warnings;
use Lexsem qw(start_node sql gives fails);
use PostgreSQL::Test::Utils;
use Test::More;

my $corpora = "$ENV{LEXSEM_CONDA}/lib/nltk_data/corpora";
my $node = start_node('nltk_data');

gives($node, "SELECT synsets FROM lexsem.load_wordnet('$corpora/wordnet31', 'wn31')", 117791);
fails($node, "SELECT lexsem.load_ic('$corpora/wordnet_ic/ic-brown.dat')", qr/needs WordNet 3\.0/);
sql($node,
	"SELECT lexsem.load_wordnet(); SELECT lexsem.load_wordnet('$corpora/wordnet', 'pwn'); ANALYZE");

for (
	[ 'synsets', 'pos, source_id, definition, examples, lexname' ],
	[ 'senses', 'lemma, rank, member, tag_count, sense_key' ])
{
	my ($table, $columns) = @$_;
	gives(
		$node,
		"SELECT count(*) FROM (SELECT FROM lexsem.$table WHERE lexicon IN ('default', 'pwn')"
		  . " GROUP BY replace(synset::text, 'pwn:', ''), $columns HAVING count(*) <> 2) d",
		0,
		"both copies give the same $table");
}
gives(
	$node,
	q{SELECT problem, detail FROM lexsem.validate('pwn')},
	'cycle|these are hypernyms of themselves: pwn:inhibit.v.04, pwn:restrain.v.01');
gives(
	$node,
	q{SELECT count(*) = count(DISTINCT h), bool_or(h = 'pwn:inhibit.v.04') FROM lexsem.hypernyms('pwn:restrain.v.01', NULL) h},
	't|t',
	'a walk round the cycle ends');

my $rows = () = slurp_file("$corpora/wordnet_ic/ic-brown.dat") =~ /^\d/mg;
gives($node, "SELECT * FROM lexsem.load_ic('$corpora/wordnet_ic', 'brown')",
	"brown|$rows|0", 'IC loses no row on Debian\'s copy');
gives($node,
	"SELECT * FROM lexsem.load_ic('$corpora/wordnet_ic/ic-brown.dat', 'b', wordnet => 'pwn')",
	"b|$rows|0", 'nor on Princeton\'s');
gives(
	$node,
	q{SELECT round(lexsem.synset_similarity('dog.n.01', 'cat.n.01', m, 'brown')::numeric, 6) FROM unnest('{res,jcn,lin}'::text[]) m},
	'7.911667, 0.449776, 0.876801');
gives($node,
	q{SELECT lexsem.synset_similarity('dog.n.01', 'basenji.n.01', 'lin', 'brown') IS NULL}, 't');

my $scratch = PostgreSQL::Test::Utils::tempdir();
system_or_bail(
	"$ENV{LEXSEM_CONDA}/bin/python", 'test/nltk_information.py',
	"$corpora/..", "$scratch/ic.csv");
gives($node, <<"SQL", '30000|0', 'res, lin and jcn as in NLTK');
CREATE TABLE theirs (a text, b text, measure text, value float8);
COPY theirs FROM '$scratch/ic.csv' (FORMAT csv);
SELECT count(*), count(*) FILTER (WHERE abs(lexsem.synset_similarity(a, b, measure, 'brown') - value) < 1e-6 IS NOT TRUE) FROM theirs;
SQL

my $hindi = "$corpora/extended_omw/wikt/wn-wikt-hin.tab";
$rows = () = slurp_file($hindi) =~ /\thin:lemma\t/g;
gives($node, "SELECT senses + skipped, notes ~ 'offsets' IS TRUE FROM lexsem.load_omw('$hindi')",
	"$rows|f", 'Hindi loses no row');
gives(
	$node,
	q{SELECT 'कुत्ता' IN (SELECT lexsem.lemmas('dog.n.01', 'hin')); SET lexsem.lexicon = hin; SELECT 'कुत्ता' <^> 'बिल्ली' <= 4},
	't, t',
	'Hindi words');
gives($node, "SELECT notes ~ 'neither lemmas' FROM lexsem.load_omw('$corpora/omw-1.4/arb')",
	't', 'Arabic roots are no words');
gives(
	$node,
	"SELECT lexicon FROM lexsem.load_omw('$corpora/omw-1.4/ita'); SELECT count(*) > 1000 FROM lexsem.glosses",
	'ita, t');
gives(
	$node,
	q{SELECT count(*) FROM lexsem.senses WHERE lemma LIKE '%GAP!' OR lemma LIKE '% ' OR lemma LIKE '%\_%'},
	0);

sql($node, 'CREATE DATABASE whole');
is(sql($node, <<'SQL', 'whole'), 0, 'all of WordNet survives an export');
CREATE EXTENSION lexsem;
SELECT FROM lexsem.load_wordnet();
CREATE VIEW everything AS SELECT t::text COLLATE "C" FROM lexsem.synsets t UNION ALL SELECT t::text FROM lexsem.senses t
    UNION ALL SELECT t::text FROM lexsem.relations t UNION ALL SELECT t::text FROM lexsem.sense_relations t
    UNION ALL SELECT t::text FROM lexsem.frames t UNION ALL SELECT t::text FROM lexsem.forms t;
CREATE TABLE before AS TABLE everything;
CREATE TABLE file AS SELECT convert_to(lexsem.export_lmf('default'), 'UTF8') AS xml;
SELECT FROM lexsem.drop_lexicon('default');
SELECT FROM file, lexsem.load_lmf(content => xml);
SELECT count(*) FROM before FULL JOIN everything e USING (t) WHERE before.t IS NULL OR e.t IS NULL;
SQL

done_testing();
