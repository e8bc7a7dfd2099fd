# The spelling rules, on every lemma of Debian's WordNet.  This file spells the forms out as a school
# grammar does, and also misspells them.  A true form must lead to its lemma, and a misspelt one must not.

use strict;
use warnings;
use Lexsem qw(start_node sql gives write_file);
use PostgreSQL::Test::Utils;
use Test::More;

my $consonant = qr/[b-df-hj-np-tv-xz]/;
my $sibilant = qr/(?:[sxz]|sh|tch)$/;
my $short_syllable = qr/^(?:$consonant|qu)+(?<!q)[aeiouy][bdgklmnprtv]$/;

# Each of these returns rows of the rule's name, a form, and whether the form is true.
sub forms_in_s
{
	local ($_) = @_;
	return ([ 'es', "${_}es", 1 ], [ 's after a sibilant', "${_}s", 0 ]) if /$sibilant/;
	return ([ 'es', "${_}es", 1 ]) if /(?:ch|o)$/;
	return ([ 'ies', s/y$/ies/r, 1 ], [ 'yes', "${_}es", 0 ]) if /(?:$consonant|qu)y$/;
	return ([ 's', "${_}s", 1 ], [ 'bare es', "${_}es", 0 ]);
}

sub forms_in_e
{
	(local $_, my $suffix) = @_;
	return ([ 'silent e', s/e$/$suffix/r, 1 ], [ 'e kept', "$_$suffix", 0 ]) if /[aeiouy].*e$/;
	return ([ 'y to i', s/y$/i$suffix/r, 1 ], [ 'y kept', "$_$suffix", 0 ])
	  if /[aeiou].*${consonant}y$/;
	return ([ 'y to i', s/y$/i$suffix/r, 1 ]) if /${consonant}y$/;
	return ([ 'silent e', s/e$/$suffix/r, 1 ]) if /e$/;
	return forms_before_vowel($_, $suffix);
}

sub forms_in_ing
{
	local ($_) = @_;
	return ([ 'ie to y', s/ie$/ying/r, 1 ], [ 'ie kept', "${_}ing", 0 ]) if /${consonant}ie$/;
	return ([ 'e before ing', "${_}ing", 1 ]) if /[eoy]e$|^be$/;
	return ([ 'silent e', s/e$/ing/r, 1 ]) if /[agu]e$/;
	return ([ 'silent e', s/e$/ing/r, 1 ], [ 'e kept', "${_}ing", 0 ]) if /e$/;
	return forms_before_vowel($_, 'ing');
}

# In a longer word, doubling depends on the stress, so either spelling must be understood.
sub forms_before_vowel
{
	(local $_, my $suffix) = @_;
	my ($plain, $doubled) = ("$_$suffix", s/(.)$/$1$1$suffix/r);
	return ([ 'doubled', $doubled, 1 ], [ 'not doubled', $plain, 0 ]) if /$short_syllable/;
	return ([ 'ck', "${_}k$suffix", 1 ]) if /[aeiou]c$/ && $suffix =~ /^(?:ed|ing)$/;
	return ([ 'plain', $plain, 1 ], [ 'doubled', $doubled, 1 ])
	  if /[aeiou].*$consonant(?<!q)[aeiou][bdglmnprt]$/;
	return ([ 'plain', $plain, 1 ], [ 'wrongly doubled', $doubled, 0 ])
	  if /(?:$consonant{2}|(?:ee|oo|ea|ai|oa)$consonant|[wx])$/;
	return /[aeiou]$consonant$/ ? () : ([ 'plain', $plain, 1 ]);
}

my %forms_of = (
	n => sub { forms_in_s(@_), [ 'possessive', "$_[0]'s", 1 ] },
	v => sub { forms_in_s(@_), forms_in_e(@_, 'ed'), forms_in_ing(@_) },
	a => sub { forms_in_e(@_, 'er'), forms_in_e(@_, 'est') });

my $node = start_node('inflection');
sql($node, 'SELECT lexsem.load_wordnet(); ANALYZE');

# The last word of a noun phrase inflects, and the first of a verb phrase.
my $lemmas = sql($node, <<'SQL');
SELECT DISTINCT lower(lemma), translate(pos::text, 's', 'a') FROM lexsem.senses JOIN lexsem.synsets USING (synset)
WHERE pos <> 'r' AND lemma ~* '^[a-z ]+$' AND (pos IN ('n', 'v') OR lemma !~ ' ')
SQL
my $rows = '';
for (split /\n/, $lemmas)
{
	my ($lemma, $pos) = split /[|]/;
	my ($before, $word, $after) = $lemma =~ ($pos eq 'v' ? qr/^()(\S+)(.*)$/ : qr/^(.*?)(\S+)()$/);
	next if length $word < 2 || $word !~ /[aeiouy]/;
	$rows .= "$lemma\t$pos\t$_->[0]\t$word\t$_->[1]\t$before$_->[1]$after\t$_->[2]\n"
	  for $forms_of{$pos}->($word);
}
my $file = write_file(PostgreSQL::Test::Utils::tempdir() . '/forms', $rows);

# The rules do not apply to a form that WordNet lists.  Stop words such as "was" are no plurals, and
# those such as "up" have no degrees.
sql($node, <<"SQL");
CREATE TABLE cases (lemma text, pos text, rule text, word text, word_form text, form text, is_true boolean);
COPY cases FROM '$file';
DELETE FROM cases c USING lexsem.forms f WHERE f.form = c.word_form AND f.pos::text = c.pos;
DELETE FROM cases c USING lexsem.forms f WHERE translate(f.form, '_-', '  ') = c.form AND f.pos::text = c.pos;
DELETE FROM cases WHERE pos <> 'v' AND word_form IN (SELECT word FROM lexsem.stopwords);
DELETE FROM cases WHERE pos = 'a' AND word IN (SELECT word FROM lexsem.stopwords);
CREATE TABLE results AS SELECT *, EXISTS (
    SELECT FROM lexsem.base_forms(form, c.pos) b WHERE translate(b.lemma, '-', ' ') = c.lemma) AS is_found FROM cases c;
SQL
note sql($node, 'SELECT is_true, rule, count(*) FROM results GROUP BY 1, 2 ORDER BY 1, 2');

for (
	[ 'is_true', 250_000, 'true forms lead to their lemma' ],
	[ 'NOT is_true', 100_000, 'misspelt forms do not' ])
{
	my ($which, $least, $name) = @$_;
	gives(
		$node,
		"SELECT count(*) > $least FROM results WHERE $which;"
		  . " SELECT form, pos, lemma, rule FROM results WHERE $which AND is_found <> is_true LIMIT 60",
		't',
		$name);
}

while (<DATA>)
{
	my ($pos, $words, $expected) = /^(\w+): (.*\S) +=> (.*)$/ or next;
	my $class = $pos eq 'any' ? 'NULL' : "'$pos'";
	gives($node, "SELECT lexsem.lemmatize(w, $class) FROM string_to_table(\$\$$words\$\$, ', ') w",
		$expected);
}

done_testing();

__DATA__
any: sites, wines, planes, bees, tapes, nodes, suites => site, wine, plane, bee, tape, node, suite
v: fined, taped, pining, finned, tapped, pinning => fine, tape, pine, fin, tap, pin
any: gutted, bogged, spammed, readied, stickier => gut, bog, spam, ready, sticky
any: children's, dogs', sellers' => child, dog, seller
any: café, naïve, jalapeño, São Paulo => cafe, naive, jalapeno, sao paulo
any: Wi-Fi, data base, St Louis, o‘clock => wifi, database, st. louis, o'clock

a: bigger, older, larger, latest, better => big, old, large, late, good
a: inner, upper, outer, modest, bitter => inner, upper, outer, modest, bitter
r: later, sooner, faster, after, never, rather => late, soon, fast, after, never, rather
n: words, leaders, sellers, services, steps, funds => word, leader, seller, service, step, fund
n: news, physics, series, species, means, sunglasses, riches => news, physics, series, species, means, sunglasses, riches
n: Wales, Mars, Roberts, Mrs => wales, mars, roberts, mrs
