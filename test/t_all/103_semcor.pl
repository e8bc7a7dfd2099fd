# Disambiguation on WordNet, judged by SemCor files that the training has not seen.

use strict;
use warnings;
use Lexsem qw(start_node sql gives);
use Test::More;

my $node = start_node('semcor');
sql($node, 'SELECT lexsem.load_wordnet()');

# Raganato, Camacho-Collados and Navigli (2017) count the same.
gives(
	$node,
	"SELECT documents, senses FROM lexsem.load_semcor('$ENV{LEXSEM_CONDA}/lib/nltk_data/corpora/semcor')",
	'352|226036');

sql($node, <<'SQL');
CREATE TABLE held AS SELECT * FROM lexsem.corpus_tokens WHERE document ~ '^br-[efjk]2[12]$';
DELETE FROM lexsem.corpus_tokens WHERE document IN (SELECT document FROM held) OR document !~ '[1-4]$';
CREATE FUNCTION answers(method text) RETURNS TABLE (is_right boolean, confidence float8) BEGIN ATOMIC
    SELECT d.synset = gold[d.ordinal], d.confidence
    FROM (SELECT array_agg(token ORDER BY ordinal), array_agg(synset ORDER BY ordinal),
                 array_agg(CASE WHEN synset IS NOT NULL AND tag <> 'NNP' THEN pos END ORDER BY ordinal)
          FROM held GROUP BY document) t (tokens, gold, pos),
         lexsem.disambiguate_tokens(tokens, pos => pos, method => method) d;
END;

-- The tag counts come from SemCor, and would give the answers away.
UPDATE lexsem.senses SET tag_count = 0 WHERE tag_count > 0;
SQL

sub accuracy
{
	my ($method) = @_;
	return sql($node, "SELECT avg(is_right::int) FROM answers('$method')");
}

my $first = accuracy('first');
my $untrained = accuracy('best');
cmp_ok(accuracy('original_lesk'), '<', $first, 'definitions alone lose to the first sense');
sql($node, q{SELECT lexsem.train_lexicon(corpus => 'semcor')});
cmp_ok(accuracy('best'), '>', $_ + 0.01, 'training pays') for $first, $untrained;
gives(
	$node,
	q{SELECT avg(is_right::int) FILTER (WHERE confidence > 0.9) > 0.9,
	         avg(is_right::int) FILTER (WHERE confidence < 0.4) < 0.6 FROM answers('best')},
	't|t',
	'confidence tells the sure answers');

gives(
	$node,
	q{SELECT count(*) FILTER (WHERE lexsem.semantic_similarity(word, synonym, 'best')
	                             <= lexsem.semantic_similarity(word, associate, 'best'))
	  FROM (VALUES ('car', 'automobile', 'gasoline'), ('doctor', 'physician', 'hospital'), ('sofa', 'couch', 'cushion'),
	               ('buy', 'purchase', 'money'), ('movie', 'film', 'popcorn'), ('lawyer', 'attorney', 'court'),
	               ('big', 'large', 'small'), ('coast', 'seashore', 'ship')) v (word, synonym, associate)},
	0,
	'synonyms outrank associates');
gives(
	$node,
	q{SELECT count(*) FROM lexsem.disambiguate(repeat('The dog chased a cat into the river. ', 60000))},
	4 * 60000,
	'a text of megabytes');

done_testing();
