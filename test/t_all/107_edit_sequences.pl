# After any sequence of edits, a connection that has seen them all answers as a copy of its tables does.
#
# The edits come from a seeded generator.  At each checkpoint, which may be inside a transaction, the
# editor saves the rows that it sees, in a scrambled order, and another database restores them.
#
# - Every function must give the same answers there.
# - The functions that use no statistics and compare no glosses must also do so if every row is marked as loaded, and if none is.
# - They must do so in a lexicon if the isolated lexicons that it does not extend are emptied.
#
# LEXSEM_SEEDS lists other seeds, with spaces between them.  An even seed keeps the lexicon trained.
# The test's log has every edit.

use strict;
use warnings;
use Calls qw(load_everything calls same_outcomes);
use Lexsem qw(start_node sql session);
use PostgreSQL::Test::Utils;
use Test::More;

my @seeds = split ' ', $ENV{LEXSEM_SEEDS} // '1 2 3 4';
my $CHECKPOINTS = 8;
my $EDITS_PER_CHECKPOINT = 25;

# Sums may be taken in another order.
my $ROUNDING = 1e-5;

my @lexicons = qw(default hin birds jargon slang a b team solo);
my @loaded_synsets = (
	(   map { "$_.n.01" }
		  qw(entity object animal pet dog cat puppy tool saw money earth hot_dog birds:goose)),
	qw(travel.v.01 walk.v.01 see.v.01 sleep.v.01 big.a.01 huge.s.01));
my @new_synsets = (qw(new1 new2 new3 new4 new5 a:own b:own), 'Tools > Saws');

# Besides new words, there are loaded ones, their inflections, words whose inflections are loaded (such as
# "larg" and "anim"), phrases that overlap loaded ones, other spellings, symbols and stop words.
my @words = (
	qw(glorp glorps zib dog cat saw bank walk big goose earth dogs cats geese axes walked walking bigger),
	qw(larg lend hunt snor strol axi Dog EARTH US IT C++ C AT&T .NET 3D café cafe hotdog ice-cream the in),
	'C#',
	'hot dog',
	'hot dogs',
	'hot dog stand',
	'small dog',
	'ice cream cone',
	'cream cone',
	'look up to',
	'the bank',
	'Attorney General',
	'walk out',
	q{dog's life},
	'कुत्ता',
	'नया शब्द');
my @texts = (
	'The dogs walked out to a hot dog stand by the bank',
	'A small dog saw larger geese, and glorps ate ice cream cones',
	'IT in the US uses C++, C# and .NET at AT&T',
	q{Attorneys General looked up to the lender's 3D axes in a café: a dog's life},
	'a furry zib that barks at a hunter with a tool',
	'कुत्ता और बिल्ली नया शब्द');
my @relations = (
	('hypernym') x 6,
	qw(hyponym hyponym instance_hypernym mero_part similar antonym entails exemplifies chases undeclared)
);

# Each question has a view of arguments after FROM.
my @exact = (
	(   map { "w, ARRAY(SELECT lexsem.$_) FROM probe_words" }
		  qw{synsets(w) base_forms(w) synonyms(w) antonyms(w)},
		q{related_words(w, 'derivation')},
		q{synsets(w, 'v')},
		'synsets(w, exact => true)'),
	q{w, lexsem.lemmatize(w), lexsem.lemmatize(w, 'v'), lexsem.resolve(w || '.n.01') FROM probe_words},
	q{w, w <^> 'dog', w <^> 'glorp', lexsem.semantic_similarity(w, 'saw', 'wup') FROM probe_words},
	't, ARRAY(SELECT lexsem.tokens(t)) FROM probe_texts',
	(   map { "s, ARRAY(SELECT lexsem.$_) FROM probe_synsets" }
		  qw{lemmas(s) examples(s) coordinate_terms(s) tree(s)},
		'hypernyms(s, NULL)',
		'hyponyms(s, NULL)',
		'nearest(s, 5)',
		'hypernym_paths(s)::text',
		map { "related(s, '$_', 2)" } qw(hypernym meronym holo_part similar antonym flees_from)),
	(   map { "s, lexsem.$_ FROM probe_synsets" }
		  qw{definition(s) min_depth(s) max_depth(s) ancestors(s) descendants(s) resolve(s::text)},
		'neighborhood(s, 2)',
		qw{translate(s) graphviz(ARRAY[s]) information_content(s)},
		q{information_content(s, 'tiny')}),
	's, ARRAY(SELECT o.s FROM probe_synsets o WHERE o.s <@ p.s ORDER BY 1) FROM probe_synsets p',
	'a, b, a <-> b, a <@ b, a @> b, lexsem.within(a, b, 3) FROM probe_pairs',
	'a, b, lexsem.shortest_path(a, b), ARRAY(SELECT lexsem.lowest_common_hypernyms(a, b)) FROM probe_pairs',
	(   map { "a, b, lexsem.synset_similarity(a, b, '$_') FROM probe_pairs" }
		  qw(path lch wup res lin jcn hso)));
my @statistical = (
	(   map { "a, b, lexsem.synset_similarity(a, b, '$_') FROM probe_pairs WHERE a < 'd'" }
		  qw(lesk gloss_vector pagerank best)),
	'a, b, a <&> b FROM probe_pairs',
	q{w, ARRAY(SELECT lexsem.lesk_scores(w, 'a furry zib barks at glorps with a tool')) FROM probe_words},
	q{w, lexsem.expand_query(w, 'english', '{hyponym,derivation}') FROM probe_words},
	q{w, ARRAY(SELECT lexsem.expansions(w, 'english', '{hypernym}')) FROM probe_words},
	q{t, lexsem.concepts(t), lexsem.text_similarity(t, 'a glorp and a cat') FROM probe_texts},
	(   map { "t, ARRAY(SELECT lexsem.disambiguate(t, '$_')) FROM probe_texts" }
		  qw(best first lesk viterbi similarity pagerank)));

sub literal
{
	my ($text) = @_;
	return defined $text ? q{'} . $text =~ s/'/''/gr . q{'} : 'NULL';
}

sub array_of
{
	my @texts = @_;
	return 'ARRAY[' . join(', ', map { literal($_) } @texts) . ']';
}

my $node = start_node('edit_sequences', settings => "jit = off\nclient_min_messages = warning");
load_everything($node);
my @catalog_calls = map { s/^SELECT //r } grep { !/lexsem\.(_|warm\()/ } calls($node, 's');
sql($node, <<"SQL");
INSERT INTO lexsem.lexicons (lexicon, extends, isolated)
VALUES ('jargon', 'default', false), ('slang', 'jargon', false), ('solo', NULL, false),
       ('a', 'default', true), ('b', 'default', true), ('team', 'a', true);
INSERT INTO lexsem.synsets (synset, lexicon) VALUES ('a:own', 'a'), ('b:own', 'b');

CREATE TABLE probe_words AS SELECT unnest(${\ array_of(@words, qw(larger lender hunter zibs glorped))}) AS w;
CREATE TABLE probe_texts AS SELECT unnest(${\ array_of(@texts)}) AS t;
CREATE TABLE probe_synsets AS SELECT unnest(${\ array_of(@loaded_synsets, @new_synsets)})::synset AS s;
CREATE TABLE probe_pairs AS
    SELECT x.s AS a, y.s AS b FROM probe_synsets x, probe_synsets y WHERE md5(x.s::text || y.s::text) < '3';
CREATE TABLE questions AS
    SELECT unnest(${\ array_of(@exact)}) AS query, true AS is_exact
    UNION ALL SELECT unnest(${\ array_of(@statistical, @catalog_calls)}), false;
SQL
sql($node, <<'SQL');
-- A line for each question in each lexicon, with a tab before the answer.  An error is an answer too.
CREATE FUNCTION answers(lexicons text[], only_exact boolean) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
    lexicon text;
    question text;
    answer text;
BEGIN
    FOREACH lexicon IN ARRAY lexicons LOOP
        PERFORM set_config('lexsem.lexicon', lexicon, true);
        FOR question IN SELECT query FROM questions WHERE is_exact OR NOT only_exact LOOP
            BEGIN
                EXECUTE format('SELECT string_agg(q::text, E''\t'') FROM (SELECT %s) q', question) INTO answer;
            EXCEPTION WHEN OTHERS THEN
                answer := format('ERROR %s: %s', SQLSTATE, SQLERRM);
            END;
            RETURN NEXT format(E'in %s: %s\t%s', lexicon, question, replace(answer, E'\n', ' '));
        END LOOP;
    END LOOP;
    PERFORM set_config('lexsem.lexicon', 'default', true);
END $$;

CREATE PROCEDURE save(prefix text) LANGUAGE plpgsql AS $$
DECLARE
    t regclass;
BEGIN
    FOR t IN SELECT relation FROM lexsem._tables() LOOP
        EXECUTE format('COPY (SELECT * FROM %s t ORDER BY md5(t::text)) TO %L', t, prefix || t);
    END LOOP;
END $$;

-- Like pg_restore, this fills the tables in the order of their names.
CREATE PROCEDURE restore(prefix text) LANGUAGE plpgsql AS $$
DECLARE
    t regclass;
BEGIN
    EXECUTE 'TRUNCATE ' || (SELECT string_agg(relation::text, ', ') FROM lexsem._tables());
    FOR t IN SELECT relation FROM lexsem._tables() ORDER BY relation::text LOOP
        EXECUTE format('COPY %s FROM %L', t, prefix || t);
    END LOOP;
END $$;

CREATE PROCEDURE in_each_table(command text) LANGUAGE plpgsql AS $$
DECLARE
    t text;
BEGIN
    FOREACH t IN ARRAY '{synsets,senses,relations,glosses,sense_relations,forms}'::text[] LOOP
        EXECUTE format(command, 'lexsem.' || t);
    END LOOP;
END $$;

CREATE FUNCTION hidden_from(viewer text) RETURNS SETOF text LANGUAGE sql AS $$
    WITH RECURSIVE up (lexicon) AS (
        SELECT viewer COLLATE "C" UNION SELECT extends FROM lexsem.lexicons JOIN up USING (lexicon))
    SELECT lexicon FROM lexsem.lexicons WHERE isolated EXCEPT TABLE up $$;

-- Runs a command that may break a key, name a closed synset, or use a lexicon that is missing or empty.
CREATE PROCEDURE try(command text) LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE command;
EXCEPTION WHEN unique_violation OR duplicate_object OR invalid_parameter_value OR undefined_object
               OR object_not_in_prerequisite_state THEN
END $$;
SQL
my $start = $node->basedir . '/start.';
my $saved = $node->basedir . '/saved.';
sql($node, "CALL save('$start')");
sql($node, 'CREATE DATABASE copy TEMPLATE postgres', 'template1');

sub any_of
{
	my @choices = @_;
	return $choices[ rand @choices ];
}

sub pick
{
	my @choices = @_;
	return literal(any_of(@choices));
}

# Each table's columns that edits set, with a function that gives a value as SQL.
my $synset = sub { pick(@loaded_synsets, (@new_synsets) x 2) };
my $word = sub { pick(@words) };
my $lexicon = sub { pick(@lexicons, qw(default default jargon a)) };
my $pos = sub { pick(qw(n n n v a)) };
my $gloss = sub { pick(@texts, undef) };
my $examples = sub { array_of(any_of(@texts)) };
my %columns = (
	synsets => {
		synset => sub { pick(@new_synsets) },
		lexicon => $lexicon,
		pos => $pos,
		definition => $gloss,
		examples => $examples,
		ili => sub { pick(qw(i1 i2), undef) }
	},
	senses => {
		lemma => $word,
		synset => $synset,
		lexicon => $lexicon,
		rank => sub { any_of(0, 1, 2, ('DEFAULT') x 5) },
		tag_count => sub { any_of(0, 0, 0, 3, 50) }
	},
	relations => {
		source => $synset,
		relation => sub { pick(@relations) },
		target => $synset,
		lexicon => sub { any_of('NULL', $lexicon->()) }
	},
	sense_relations => {
		source => $synset,
		source_lemma => $word,
		relation => sub { pick(qw(antonym derivation)) },
		target => $synset,
		target_lemma => $word,
		lexicon => $lexicon
	},
	glosses =>
	  { synset => $synset, lexicon => $lexicon, definition => $gloss, examples => $examples },
	forms => { form => $word, lemma => $word, pos => $pos, lexicon => $lexicon });

sub any_table
{
	return any_of(sort(keys %columns), qw(senses senses senses relations relations));
}

# A query for one row of a table, which depends on the seed and the rows' values alone.
sub one_row
{
	my ($table, $output, $condition) = @_;
	return sprintf 'SELECT %s FROM lexsem.%s t WHERE %s ORDER BY md5(t::text || %d) LIMIT 1',
	  $output, $table, $condition, rand 1e6;
}

# Most edits leave the loaded rows alone, so that a base outlives several of them.
sub some_row
{
	my ($table) = @_;
	return 'ctid = (' . one_row($table, 'ctid', rand() < 0.25 ? 'loaded' : 'NOT loaded') . ')';
}

sub insertion
{
	my $table = any_table();
	my @names = sort keys %{ $columns{$table} };
	return sprintf 'INSERT INTO lexsem.%s (%s) VALUES (%s) ON CONFLICT DO NOTHING', $table,
	  join(', ', @names), join(', ', map { $columns{$table}{$_}->() } @names);
}

sub update
{
	my $table = any_table();
	my $column = any_of(sort(keys %{ $columns{$table} }), 'loaded');
	my $value = $column eq 'loaded' ? 'NOT loaded' : $columns{$table}{$column}->();
	return tried("UPDATE lexsem.$table SET $column = $value WHERE " . some_row($table));
}

sub deletion
{
	my $table = any_table();
	return "DELETE FROM lexsem.$table WHERE " . some_row($table);
}

sub tried
{
	my ($command) = @_;
	return 'CALL try(' . literal($command) . ')';
}

sub other_edit
{
	my $own = pick(qw(jargon slang a b team solo));
	return any_of(
		"INSERT INTO lexsem.stopwords (word) VALUES (${\ $word->()})",
		"DELETE FROM lexsem.stopwords WHERE word = ${\ pick(qw(a in it us the dog))}",
		"UPDATE lexsem.lexicons SET isolated = NOT isolated WHERE lexicon = $own",
		"UPDATE lexsem.lexicons SET extends = ${\ pick(@lexicons, 'default', undef)} WHERE lexicon = $own",
		"UPDATE lexsem.lexicons SET language = ${\ pick('en', 'hi', undef)} WHERE lexicon = $own",
		"DELETE FROM lexsem.lexicons WHERE lexicon = $own",
		"INSERT INTO lexsem.lexicons (lexicon, extends, isolated) VALUES ($own, 'default', ${\ pick(qw(t f))})"
		  . ' ON CONFLICT DO NOTHING',
		"UPDATE lexsem.relation_types SET kind_of = ${\ pick('hypernym', undef)} WHERE relation = 'chases'",
		tried("SELECT lexsem.compact(${\ $lexicon->()})"),
		tried("SELECT lexsem.add_paths('VALUES (''Tools > Saws'')', '>', $own)"));
}

# Random words and synsets seldom make a sense, so this links two senses that exist.
sub word_link
{
	return
	  sprintf
	  'INSERT INTO lexsem.sense_relations SELECT x.*, %s, y.*, %s FROM (%s) x, (%s) y ON CONFLICT DO NOTHING',
	  pick(qw(antonym derivation)), $lexicon->(),
	  map { one_row('senses', 'synset, lemma', $_) } 'NOT loaded', 'true';
}

# Puts a new synset above a loaded one, which may be a root, and perhaps below another.
sub new_hypernym
{
	my ($middle, $owner) = (pick(@new_synsets), any_of('NULL', $lexicon->()));
	return
	  sprintf
	  q{INSERT INTO lexsem.relations VALUES (%s, 'hypernym', %s, %s), (%s, 'hypernym', %s, %s)}
	  . ' ON CONFLICT DO NOTHING',
	  pick(@loaded_synsets), $middle, $owner, $middle, $synset->(), $owner;
}

my @edit_kinds = (
	(\&insertion) x 11,
	(\&update) x 3,
	(\&deletion) x 2,
	(\&other_edit) x 2,
	\&word_link,
	\&new_hypernym);

# Returns a command that opens or ends a transaction or a savepoint, and the depth after it.
sub transaction_step
{
	my ($depth) = @_;
	return (any_of('BEGIN', 'BEGIN ISOLATION LEVEL REPEATABLE READ'), 1) if $depth == 0;
	return ('SAVEPOINT s', $depth + 1) if rand() < 0.35;
	return (any_of(qw(COMMIT COMMIT COMMIT ROLLBACK)), 0) if $depth == 1;
	return (any_of('RELEASE s', 'ROLLBACK TO s; RELEASE s'), $depth - 1);
}

# Makes a hash of the output of answers(), with an entry for each row of each answer.
sub by_question
{
	my ($output) = @_;
	my %rows;
	for (split /\n/, $output)
	{
		my ($question, @rows) = split /\t/;
		$rows{$question} = @rows;
		$rows{"$question, row $_"} = $rows[$_] for keys @rows;
	}
	return \%rows;
}

sub asking
{
	my ($only_exact, @viewers) = @_;
	return "SELECT answers(${\ array_of(@viewers)}, $only_exact)";
}

sub copy_answers
{
	my ($change, $question) = @_;
	return by_question(
		sql($node, "BEGIN; CALL restore('$saved'); $change; COMMIT; $question", 'copy'));
}

sub checkpoint
{
	my ($editor, $name) = @_;
	my $output = $editor->("CALL save('$saved'); " . asking('false', @lexicons));
	my $answers = by_question($output);

	# Only a lexicon that is missing or empty is a reason for an error, and "default" is neither.
	my @errors = $output =~ /^(ERROR.*|in default: .*\tERROR.*|.*\tERROR (?!42704|55000).*)/mg;
	is_deeply(\@errors, [], "$name: no error");
	same_outcomes(copy_answers('', asking('false', @lexicons)),
		$answers, "$name: a copy", $ROUNDING);
	for my $mark (qw(true false))
	{
		same_outcomes(
			copy_answers(
				"CALL in_each_table('UPDATE %s SET loaded = $mark')",
				asking('true', @lexicons)),
			$answers,
			"$name: a copy with loaded = $mark",
			$ROUNDING);
	}
	for my $viewer ('default', any_of(qw(a b team jargon)))
	{
		same_outcomes(
			copy_answers(
				"CALL in_each_table(\$\$DELETE FROM %s WHERE lexicon IN (SELECT hidden_from('$viewer'))\$\$)",
				asking('true', $viewer)),
			$answers,
			"$name: a copy without the rows that are hidden from $viewer",
			$ROUNDING);
	}
	return;
}

for my $seed (@seeds)
{
	my $editor = session($node);
	my $depth = 0;
	srand $seed;
	sql($node, "CALL restore('$start'); SELECT setval('lexsem.sense_order', 2000000)");
	sql($node, 'DELETE FROM lexsem.trainings; DELETE FROM lexsem.learned') if $seed % 2;

	for my $checkpoint (1 .. $CHECKPOINTS)
	{
		my $errors = '';
		for (1 .. $EDITS_PER_CHECKPOINT)
		{
			my $command = any_of(@edit_kinds)->();
			if (rand() < 0.2)
			{
				(my $step, $depth) = transaction_step($depth);
				$command .= "; $step";
			}
			note $command;

			# Reading after each edit leaves images behind that the next edit must replace.
			my $viewer = pick(@lexicons);
			$errors .= $editor->(
				"$command; "
				  . tried(
					"SELECT lexsem.concepts(t, $viewer), lexsem.expand_query(t, lexicon => $viewer),"
					  . " lexsem.disambiguate(t, lexicon => $viewer), lexsem.max_depth('dog.n.01')"
					  . ' FROM probe_texts'));
		}
		is($errors, '', "seed $seed, checkpoint $checkpoint: the edits run");
		checkpoint($editor, "seed $seed, checkpoint $checkpoint");
	}

	$editor->('COMMIT') if $depth > 0;
	my $dump = $node->basedir . '/dump';
	sql($node, 'DROP DATABASE IF EXISTS restored; CREATE DATABASE restored');
	$node->command_ok([ 'pg_dump', '-Fc', '-f', $dump, 'postgres' ], "seed $seed: pg_dump");
	$node->command_ok([ 'pg_restore', '-e', '-d', 'restored', $dump ], "seed $seed: pg_restore");
	same_outcomes(
		by_question(sql($node, asking('false', @lexicons), 'restored')),
		by_question($editor->(asking('false', @lexicons))),
		"seed $seed: a restored dump", $ROUNDING);
	$editor->();
}

done_testing();
