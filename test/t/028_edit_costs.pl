# An edit compiles only what depends on it.
#
# The build of a base image is logged at DEBUG1, and that of an overlay only at DEBUG2.

use strict;
use warnings;
use Calls qw(load_everything);
use Lexsem qw(start_node sql gives session);
use List::Util qw(uniq);
use PostgreSQL::Test::Utils;
use Test::More;

my $node = start_node('edit_costs', settings => "log_min_messages = debug1\nautovacuum = off");
load_everything($node);
sql($node, <<'SQL');
SELECT lexsem.load_omw(content => convert_to(E'00000600-n\tfin:lemma\tkoira\n00000700-n\tfin:lemma\tkissa', 'UTF8'));
INSERT INTO lexsem.lexicons (lexicon, extends, isolated)
VALUES ('jargon', 'default', false), ('a', 'default', true), ('b', 'default', true);
SQL

sub calls_in
{
	my @lexicons = @_;
	return join '', map { <<"SQL" } @lexicons;
SET lexsem.lexicon = '$_';
SELECT 'dog.n.01'::synset <-> 'cat.n.01', 'bank' ~> 'money loans', lexsem.expand_query('dog'),
       lexsem.concepts('a dog'), lexsem.disambiguate('The dog saw a cat');
RESET lexsem.lexicon;
SQL
}

# The kinds of base image that some SQL builds.
sub built_by
{
	my ($script) = @_;
	my $start = -s $node->logfile;
	sql($node, $script);
	return join ', ',
	  uniq sort(slurp_file($node->logfile, $start) =~ /lexsem built a \w+ (.+?) image/g);
}

my @english = qw(default jargon a b);
my $every_call = calls_in(@english, 'fin');

sub check_added_rows
{
	my ($state) = @_;
	isnt(built_by($every_call), '', "$state: the first calls build");
	for my $lexicon (qw(default jargon a))
	{
		my $new = "'$lexicon:new'";
		for my $edit (
			"INSERT INTO lexsem.synsets (synset, lexicon, definition) VALUES ($new, '$lexicon', 'a novel thing')",
			"INSERT INTO lexsem.senses (lemma, synset, lexicon) VALUES ('glorp', $new, '$lexicon')",
			"INSERT INTO lexsem.senses (lemma, synset, lexicon) VALUES ('glorp', 'dog.n.01', '$lexicon')",
			"INSERT INTO lexsem.relations VALUES ($new, 'hypernym', 'tool.n.01', '$lexicon')",
			"INSERT INTO lexsem.relations VALUES ('cat.n.01', 'hypernym', $new, '$lexicon')",
			"INSERT INTO lexsem.glosses VALUES ('cat.n.01', '$lexicon', 'a mouser')",
			"INSERT INTO lexsem.forms VALUES ('glorpen', 'glorp', 'n', '$lexicon')",
			"INSERT INTO lexsem.sense_relations VALUES ($new, 'glorp', 'antonym', 'cat.n.01', 'cat', '$lexicon')",
			"UPDATE lexsem.senses SET lemma = 'glorp dog' WHERE synset = $new",
			"UPDATE lexsem.synsets SET definition = 'a furry thing' WHERE synset = $new",
			"UPDATE lexsem.relations SET target = 'pet.n.01' WHERE source = $new",
			map { "DELETE FROM lexsem.$_ WHERE NOT loaded AND lexicon = '$lexicon'" }
			qw(sense_relations forms glosses relations senses synsets))
		{
			is(built_by("BEGIN; $edit; $every_call COMMIT; $every_call"),
				'', "$state: $edit compiles no base");
		}
	}
	return;
}

check_added_rows('trained');
sql($node, 'DELETE FROM lexsem.trainings; DELETE FROM lexsem.learned');
check_added_rows('untrained');

is(built_by(<<'SQL' . calls_in('c', @english)), '', 'a new tenant shares the base');
INSERT INTO lexsem.lexicons (lexicon, extends, isolated) VALUES ('c', 'default', true);
SELECT lexsem.add_paths($$VALUES ('Tools > Saws')$$, '>', 'c');
SQL
is(built_by("SELECT lexsem.drop_lexicon('c'); $every_call"), '',
	'and leaves it when it is dropped');

sql($node, q{UPDATE lexsem.senses SET lemma = 'hauva' WHERE lemma = 'koira'});
is(built_by(calls_in(@english)), '',
	'changing a loaded Finnish sense compiles nothing for English');
like(built_by(calls_in('fin')), qr/lexicon/, 'but does for Finnish');
gives($node, q{SELECT lexsem.lemmas('dog.n.01', 'fin')}, 'hauva');

sql($node, q{UPDATE lexsem.senses SET lemma = 'brute' WHERE lemma = 'beast'});
like(built_by(calls_in('default')), qr/lexicon/,
	'changing a loaded English sense compiles English');
is(built_by(calls_in(qw(jargon a b))), '', 'once for all the lexicons that extend it');
gives($node, q{SELECT lexsem.lemmas('animal.n.01', 'b')}, 'animal, brute');

sql($node, q{INSERT INTO lexsem.senses (lemma, synset, lexicon) VALUES ('zib', 'cat.n.01', 'a')});
sql($node, "$every_call SELECT lexsem.compact('a')");
is(built_by(calls_in(qw(default jargon b))), '', q{compacting a tenant leaves the others' base});
gives($node, q{SELECT lexsem.synsets('zibs', lexicon => 'a')}, 'cat.n.01');
sql($node, $every_call);
is(built_by("SELECT lexsem.compact('a'), lexsem.compact(); $every_call"),
	'', 'compacting again compiles nothing');

# The overlays show at DEBUG2.  Each connection builds its own.
my $reader = session($node);
$reader->('SET log_min_messages = debug2; ' . calls_in(qw(default jargon b)));
my $start = -s $node->logfile;
sql($node, q{INSERT INTO lexsem.senses (lemma, synset, lexicon) VALUES ('zab', 'cat.n.01', 'a')});
$reader->(calls_in(qw(default jargon b)));
unlike(
	slurp_file($node->logfile, $start),
	qr/lexsem built/,
	q{one tenant's edit compiles not even an overlay for the others});
$reader->(calls_in('a'));
like(slurp_file($node->logfile, $start), qr/lexsem built a private lexicon overlay/, 'but its own');
$reader->();

done_testing();
