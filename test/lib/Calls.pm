package Calls;

# A call of every function in the extension, on the data of test/everything.psql.  The list comes
# from the catalog, so a test that goes through it cannot leave a new function out.

use strict;
use warnings;
use Exporter qw(import);
use JSON::PP qw(decode_json);
use Lexsem qw(sql);
use List::Util qw(head);
use Test::More;

our @EXPORT_OK = qw(load_everything functions call_of calls outcomes same_outcomes);

my $tab_file = q{E'00000600-n\tita:lemma\tcane'};

# Arguments by function and name, by name, or by type.  One with a default is passed only if it is
# listed with its function.
my %samples = (
	'add_corpus.query' => q{$$VALUES ('new', 'a small red fox')$$},
	'add_counts.query' => q{$$VALUES ('fox', 'new', 2)$$},
	'remove_corpus.query' => q{$$VALUES ('dog.n.01', '')$$},
	'antonyms.word' => q{'big'},
	'related_words.word' => q{'walker'},
	'related_words.relation' => q{'derivation'},
	'build_ic.ic' => q{'new'},
	'create_space.space' => q{'new'},
	'drop_lexicon.lexicon' => q{'birds'},
	'export_lmf.lexicon' => q{'birds'},
	'grant_read.role' => 'current_user',
	'load_ic.ic' => q{'new'},
	'load_ic.content' => q{'100n 1'},
	'load_lmf.content' => q{'<LexicalResource><Lexicon id="new" language="en"/></LexicalResource>'},
	'load_omw.content' => $tab_file,
	'load_wordnet.lexicon' => q{'new'},
	'load_wordnet.content' => q{decode(:'wordnet', 'base64')},
	'expand_query.relations' => q{'{hypernym}'},
	'expansions.space' => q{'s'},
	'load_semcor.corpus' => q{'new'},
	'load_semcor.content' =>
	  q{'<context filename="a"><wf lemma="money" lexsn="1:21:00::">money</wf></context>'},
	'train.query' =>
	  q{$$VALUES ('cat', 'the cat purrs', 'pet'), ('cat', 'a cat digs', 'machine')$$},
	'train_preferences.query' => q{$$VALUES ('pat', 'dog')$$},
	(   map { ("$_.word" => q{'dog'}) }
		  qw(bootstrap induce_senses classify classify_scores rules prefer lesk lesk_scores)),
	(   map { ("$_.query" => q{$$VALUES ('a dog barks'), ('a sausage dog'), ('my dog barks')$$}) }
		  qw(bootstrap induce_senses)),
	(   map { ("$_.model" => q{'p'}) }
		  qw(selectional_strength selectional_association prefer train_preferences)),
	'disambiguate.text' => q{'The dog chased a cat to the bank'},
	'pmi.context' => q{'dog.n.01'},
	'_require_lexicon.name' => q{'birds'},
	'_document_key.name' => q{'dog.n.01'},
	model => q{'m'},
	predicate => q{'eat'},
	word => q{'animal'},
	word1 => q{'dog'},
	word2 => q{'cat'},
	name => q{'beast.n.01'},
	context => q{'a small furry dog that barks'},
	query => q{$$VALUES ('a small dog')$$},
	relation => q{'hypernym'},
	lexicon => q{'hin'},
	space => q{'s'},
	dimensions => '9',
	text => q{'dog'},
	synset => q{'dog.n.01'},
	'synset[]' => q{'{dog.n.01,cat.n.01}'},
	lexvec => q{'{1:1,2:3}'},
	_ball => q{'("{1:1}",1)'},
	integer => '2',
	bigint => '2',
	boolean => 'true',
	'double precision' => '2',
	'integer[]' => q{'{1,2}'},
	'double precision[]' => q{'{1,2}'},
	'text[]' => q{'{small,dog}'},
	regconfig => q{'english'},
	jsonb => q{'{"pet": ["barks"], "food": ["sausage"]}'},
	cstring => q{'{}'},);

# These choose what a function reads, so each value gets a call of its own.
my %options = (
	'synset_similarity.measure' => [qw(lin lesk hso gloss_vector pagerank best)],
	'disambiguate.method' => [qw(first lesk original_lesk iterative viterbi similarity pagerank)],
	'disambiguate.model' => ['m'],
	'classify.model' => ['tree'],
	'information_content.ic' => ['tiny'],);

my $preamble = q{\set wordnet `tar -cz -C test/data wordnet | base64`};

sub load_everything
{
	my ($node, $database, $role) = @_;
	return sql($node, 'SET ROLE ' . ($role // 'NONE') . ";\n\\i test/everything.psql", $database);
}

# Those that SQL can call: {name, schema, volatility, required, arguments => [{name, type}]}.
sub functions
{
	my ($node, $database) = @_;
	return @{ decode_json(sql($node, <<'SQL', $database)) };
SET search_path = pg_catalog;
SELECT json_agg(f ORDER BY name, arguments::text COLLATE "C") FROM (
    SELECT proname AS name, pronamespace::regnamespace AS schema, provolatile AS volatility,
           pronargs - pronargdefaults AS required,
           ARRAY(SELECT json_build_object('name', coalesce(proargnames[n], ''), 'type', type::regtype)
                 FROM unnest(proargtypes) WITH ORDINALITY a (type, n)) AS arguments
    FROM pg_proc p JOIN pg_depend d ON (classid, objid, deptype) = ('pg_proc'::regclass, p.oid, 'e')
    WHERE refobjid = (SELECT oid FROM pg_extension WHERE extname = 'lexsem')
      AND NOT EXISTS (SELECT FROM pg_depend WHERE (objid, deptype) = (p.oid, 'i'))
      AND prorettype <> 'trigger'::regtype AND 'internal'::regtype <> ALL (proargtypes)) f
SQL
}

# The changes are SQL for some arguments, by their positions from zero.
sub call_of
{
	my ($function, %changes) = @_;
	my @passed;
	for my $n (0 .. $#{ $function->{arguments} })
	{
		my ($name, $type) = @{ $function->{arguments}[$n] }{qw(name type)};
		my $value = $changes{$n} // $samples{"$function->{name}.$name"};
		my $cast = $type =~ s/^(?=text|cstring|bytea|jsonb|regconfig)/pg_catalog./r;
		if ($n < $function->{required})
		{
			$value //= $samples{$name} // $samples{ $type =~ s/.*\.//r }
			  // die "Calls.pm has no sample for $function->{name}.$name";
			push @passed, "($value)::$cast";
		}
		elsif (defined $value) { push @passed, qq{"$name" => ($value)::$cast} }
	}
	return "SELECT $function->{schema}.$function->{name}(" . join(', ', @passed) . ')';
}

sub variants_of
{
	my ($function) = @_;
	my @calls = call_of($function);
	while (my ($n, $argument) = each @{ $function->{arguments} })
	{
		push @calls,
		  map { call_of($function, $n => "'$_'") }
		  @{ $options{"$function->{name}.$argument->{name}"} // [] };
	}
	return @calls;
}

# Of the functions whose volatility is among the letters.
sub calls
{
	my ($node, $volatilities, $database) = @_;
	return map { variants_of($_) }
	  grep { index($volatilities, $_->{volatility}) >= 0 } functions($node, $database);
}

# What each statement prints, errors too, by statement.  Each is rolled back.
sub outcomes
{
	my ($node, $database, $setup, @statements) = @_;
	my $script = join '', "$preamble\n$setup;\n",
	  map { "\\echo -next-\nBEGIN; $_;\nROLLBACK;\n" } @statements;
	my $output = '';
	IPC::Run::run([ 'psql', '-XAtq', '-v', 'VERBOSITY=verbose', '-d', $node->connstr($database) ],
		'<', \$script, '>', \$output, '2>&1', IPC::Run::timeout(600))
	  or die 'psql failed: ' . substr $output, -1000;
	my ($before, @printed) = split /^-next-\n/m, $output =~ s/^LOCATION:.*\n//mgr, -1;
	die "could not set up: $before" if $before =~ /ERROR/;
	return { map { $statements[$_] => $printed[$_] } 0 .. $#statements };
}

# Whether two outputs are equal, except that their decimal fractions may differ by a share of their size.
sub alike
{
	my ($one, $other, $tolerance) = @_;
	my $fraction = qr/\d+\.\d+(?:e-\d+)?/;
	return $one eq $other if !$tolerance;
	my @others = $other =~ /$fraction/g;
	return $one =~ s/$fraction/0.0/gr eq $other =~ s/$fraction/0.0/gr
	  && !grep { abs($_ - shift @others) > $tolerance * $_ } $one =~ /$fraction/g;
}

sub same_outcomes
{
	my ($got, $expected, $name, $tolerance) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	my @unlike = grep { !alike($got->{$_}, $expected->{$_}, $tolerance) } sort keys %$got;
	diag sprintf "%s\n%.400s\nrather than\n%.400s", $_, $got->{$_}, $expected->{$_}
	  for head 3, @unlike;
	return ok(%$got && !@unlike, $name);
}

1;
