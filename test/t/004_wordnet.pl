# The whole of Debian's WordNet: known hard cases, NLTK's answers, and the formulas in plain SQL.

use strict;
use warnings;
use Lexsem qw(start_node sql gives write_file);
use PostgreSQL::Test::Utils;
use Test::More;

my $node = start_node('wordnet');
gives($node, 'SELECT synsets, senses, skipped FROM lexsem.load_wordnet(); ANALYZE',
	'117659|206978|0');

sub measure
{
	my ($name, $x, $y, $expected) = @_;
	return gives(
		$node,
		"SELECT round(lexsem.synset_similarity(a, b, '$name')::numeric, 6) FROM (VALUES ('$x', '$y'), ('$y', '$x')) p (a, b) GROUP BY 1",
		$expected,
		"$name($x, $y)");
}
measure(@$_)
  for [qw(path dog.n.01 cat.n.01 0.200000)], [qw(lch dog.n.01 cat.n.01 2.028148)],
  [qw(wup dog.n.01 cat.n.01 0.857143)],
  [qw(wup dog.n.01 dog.n.01 1.000000)], [qw(wup vote.n.02 group_action.n.01 0.923077)],
  [qw(wup policeman.n.01 chef.n.01 0.636364)],
  [qw(path tax.v.02 distance.v.01 0.200000)], [qw(wup tax.v.02 distance.v.01 0.333333)],
  [qw(wup travel.v.01 walk.v.01 0.800000)],
  [qw(lin entity.n.01 entity.n.01 1.000000)], [qw(jcn dog.n.01 dog.n.01 Infinity)];

while (<DATA>)
{
	my ($query, $expected) = /^(.*\S) +=> (.*)$/ or next;
	gives($node, "SELECT $query", $expected);
}

# NLTK wants a file that Debian leaves out.
my $scratch = PostgreSQL::Test::Utils::tempdir();
system_or_bail('/usr/bin/python3', 'test/nltk_answers.py', '/usr/share/wordnet', $scratch);
sql($node, <<"SQL");
CREATE TABLE their_senses (synset synset, lemma text, member integer, key text);
CREATE TABLE their_links (source synset, relation text, target synset);
CREATE TABLE their_depths (synset synset, least integer, most integer, paths integer);
CREATE TABLE their_words (word text, pos text, synsets synset[]);
CREATE TABLE their_pairs (a synset, b synset, distance integer, path float8, lch float8);
SQL
sql($node, "COPY their_$_ FROM '$scratch/$_.csv' (FORMAT csv); ANALYZE their_$_")
  for qw(senses links depths words pairs);

sub agrees
{
	my ($what, $ours, $theirs) = @_;
	return gives(
		$node,
		"SELECT count(*) > 1000 FROM ($theirs) t; ($ours EXCEPT $theirs) UNION ALL ($theirs EXCEPT $ours) LIMIT 5",
		't',
		"$what as in NLTK");
}
agrees(
	'names and lemmas',
	'SELECT synset, lemma, member FROM lexsem.senses',
	'SELECT synset, lemma, member FROM their_senses');
agrees(
	'sense keys',
	'SELECT lexsem.resolve(key), key FROM their_senses WHERE key IN (SELECT sense_key FROM lexsem.senses)',
	'SELECT synset, key FROM their_senses WHERE key IN (SELECT sense_key FROM lexsem.senses)');
agrees(
	'relations',
	'SELECT * FROM lexsem.all_relations WHERE relation IN (SELECT relation FROM their_links)',
	'TABLE their_links');
agrees(
	'depths',
	'SELECT synset, lexsem.min_depth(synset), lexsem.max_depth(synset), (SELECT count(*) FROM lexsem.hypernym_paths(synset)) FROM their_depths',
	'TABLE their_depths');
agrees(
	'sense order',
	'SELECT word, pos, ARRAY(SELECT lexsem.synsets(word, pos, exact => true)) FROM their_words',
	'TABLE their_words');
agrees(
	'distance, path and lch',
	q{SELECT a, b, a <-> b, lexsem.synset_similarity(a, b, 'path'), round(lexsem.synset_similarity(a, b, 'lch')::numeric, 8) FROM their_pairs},
	'SELECT a, b, distance, path, round(lch::numeric, 8) FROM their_pairs');

gives($node, <<'SQL', '15000', 'the six measures follow their formulas');
SELECT FROM setseed(0.5);
CREATE TEMP TABLE tested AS
    SELECT a::text COLLATE "C", b::text COLLATE "C" FROM (TABLE their_pairs ORDER BY random() LIMIT 10000) p
    UNION ALL
    (SELECT synset::text, lead(synset::text) OVER (ORDER BY random()) FROM lexsem.synsets WHERE pos = 'v' LIMIT 5000);
\set longest 25
\i test/oracle.psql
SELECT count(*) FROM tested WHERE (a, b) IN (SELECT a, b FROM oracle);
TABLE mismatches LIMIT 5;
SQL

done_testing();

__DATA__
'dog.n.01'::synset <-> 'cat.n.01', 'tax.v.02'::synset <-> 'distance.v.01'  => 4|
count(lexsem.synset_similarity(a, b, m)) FROM (VALUES ('cat.n.01', 'buy.v.01'), ('happy.a.01', 'unhappy.a.01')) p (a, b), unnest('{path,lch,wup,res,lin,jcn}'::text[]) m => 0
lexsem.lowest_common_hypernyms('bomber.n.01', 'fighter.n.02') => airplane.n.01, warplane.n.01
'portugal.n.01'::synset <@ 'european_country.n.01' => t
count(*) FROM lexsem.validate() => 0

source_id FROM lexsem.synsets WHERE synset = lexsem.resolve('travel%2:38:00::') => 01835496-v
tag_count FROM lexsem.senses WHERE lemma = 'previous' AND rank = 1 => 24
adjposition, count(*) FROM lexsem.senses WHERE adjposition <> '' GROUP BY 1 ORDER BY 1 => a|596, ip|29, p|430
lemma FROM lexsem.lemmas('earth.n.01') LIMIT 2 => Earth, earth
source_id FROM lexsem.synsets WHERE synset = lexsem.resolve('previous%5:00:00:preceding(a):00') => 00127137-s
source_id FROM lexsem.synsets WHERE synset = lexsem.resolve('typical%3:00:00:normal:01') => 01595440-s
lexsem.resolve('sneaker.n.01') => gym_shoe.n.01
definition !~ '"|Galsworthy', cardinality(examples), examples::text !~ 'Kingsley' FROM lexsem.synsets WHERE source_id = '01575424-s' => t|5|t
definition LIKE '%"make strides")', cardinality(examples) FROM lexsem.synsets WHERE source_id = '00249987-n' => t|1
cardinality(examples), examples[1] LIKE '%;%' FROM lexsem.synsets WHERE source_id = '00572838-n' => 1|t
cardinality(examples), definition LIKE '%a period' FROM lexsem.synsets WHERE source_id = '06844739-n' => 0|t
definition, cardinality(examples) > 0 FROM lexsem.synsets WHERE source_id IN ('01969216-v', '02162162-v') ORDER BY source_id => travel up|t, focus once again|t
count(*) FROM lexsem.synsets WHERE definition IS NULL OR definition LIKE '%; "%' => 0

lexsem.lemmatize(w) FROM unnest('{us,as,boss,lest,was,has,does,teeth,involucra}'::text[]) w => us, as, boss, lest, be, have, do, tooth, involucre
lexsem.lemmatize('saw', 'v'), string_agg(lemma, ' ') FROM lexsem.base_forms('saw', 'v') => see|saw see
lemma FROM lexsem.base_forms('axes', 'n') => ax, axis
lexsem.lemmatize(w) FROM unnest('{boxesful,attorneys general,looked up,asking for it}'::text[]) w => boxful, attorney general, look up, ask for it
lexsem.lemmatize(w) FROM unnest('{Dogs,ice-cream,hot_dog}'::text[]) w => dog, ice cream, hot dog
count(*) FROM lexsem.synsets('catss') => 0
lexsem.synsets('eyeglasses', exact => true) => spectacles.n.01
count(*) FROM lexsem.synsets('humongous', 'a') => 1

DISTINCT lexsem.lesk('bank', c, fallback => 'none') FROM unnest('{I went to the bank to deposit my money,I WENT TO THE BANK TO DEPOSIT MY MONEY}'::text[]) c => depository_financial_institution.n.01
'bank' ~> 'The bank refused him a mortgage loan' => depository_financial_institution.n.01
'bank' ~> '', lexsem.lesk('bank', 'of the bank', fallback => 'none') => bank.n.01|
