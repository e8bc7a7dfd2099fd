# No function tells a role what it may not read, or runs what a search path offers.

use strict;
use warnings;
use Calls qw(load_everything functions call_of calls outcomes same_outcomes);
use Lexsem qw(data_path start_node sql gives fails session);
use Test::More;

my $node = start_node('privileges');
load_everything($node);
sql($node, <<'SQL');
CREATE ROLE stranger; CREATE ROLE reader; CREATE ROLE keeper;
SELECT lexsem.grant_read('reader');
GRANT SELECT ON things TO PUBLIC;
ANALYZE;
SQL
my @calls = calls($node, 'isv');
my @readers = calls($node, 'is');
my $usual = outcomes($node, 'postgres', '', @calls);

# What is the same in a database that holds nothing cannot have come from the data.
sql($node, 'CREATE DATABASE empty');
sql($node, 'CREATE EXTENSION lexsem', 'empty');
my @probes = (
	@calls,
	map { "TABLE $_" } split /\n/,
	sql($node,
		q{SELECT oid::regclass FROM pg_class WHERE relnamespace = 'lexsem'::regnamespace AND relkind IN ('r', 'v', 'S')}
	));
push @probes, q{SELECT nextval('lexsem.sense_order')};
my $blank = outcomes($node, 'empty', 'SET ROLE stranger', @probes);
my $warm = join ';', @readers;
same_outcomes(outcomes($node, 'postgres', "$warm; SET ROLE stranger", @probes),
	$blank, 'a role without grants learns nothing, though its connection has every image');

same_outcomes(outcomes($node, 'postgres', 'SET ROLE reader', @readers),
	$usual, 'grant_read() is enough for every function that only reads');
my @writers = grep { !/lexsem\.(repair|induce_senses)\(/ } calls($node, 'v');
my $refusals = outcomes($node, 'postgres', 'SET ROLE reader', @writers);
is_deeply([ grep { $refusals->{$_} !~ /^ERROR:  42501/ } @writers ], [],
	'and for none that writes');

# A function that runs without some table must not depend on it.  Some tables are instead read for a
# role that may read another; 018_private_texts.pl checks what shows of those.
my %read_with = (
	(   map { ("lexsem.$_" => 'lexsem.spaces') }
		  qw(vocabulary count_blocks space_journal embeddings topic_words)),
	(map { ("lexsem.$_" => 'lexsem.models') } qw(model_words preferences)),
	'lexsem.blocked_expansions' => 'lexsem.senses');
my @stable = grep { !/lexsem\.warm\(/ } calls($node, 's');
for my $table (split /\n/, sql($node, 'SELECT relation FROM lexsem._tables()'))
{
	my $revoke = "REVOKE ALL ON $table, @{[ $read_with{$table} // $table ]} FROM reader";
	sql($node, $revoke);
	my $without = outcomes($node, 'postgres', "$warm; SET ROLE reader", @stable);
	my @allowed = grep { $without->{$_} !~ /^ERROR:  42501/ } @stable;
	my $emptied =
	  outcomes($node, 'postgres', '', map { "TRUNCATE $table; SET ROLE reader; $_" } @allowed);
	same_outcomes({ map { s/.*?reader; //r => $emptied->{$_} } keys %$emptied },
		$without, "nothing shows through from $table");
	sql($node, q{SELECT lexsem.grant_read('reader')});
}

# PL/pgSQL keeps a call's images from one statement of a transaction to the next.
sql($node,
	q{CREATE FUNCTION gap() RETURNS integer LANGUAGE plpgsql AS $$ BEGIN RETURN 'dog.n.01'::synset <-> 'cat.n.01'; END $$}
);
my $open = session($node);
like(
	$open->('BEGIN; SELECT gap(); SET ROLE stranger; SELECT gap(); ROLLBACK'),
	qr/^2\nERROR:  permission denied/,
	'SET ROLE takes effect within a transaction');
is($open->('SET ROLE reader; BEGIN; SELECT gap()'), 2, 'a reader asks');
sql($node, 'REVOKE SELECT ON lexsem.relations FROM reader');
like($open->('SELECT gap(); ROLLBACK'), qr/permission denied/, 'so does REVOKE by another');
$open->(undef);

sub estimates
{
	my ($role) = @_;
	my $plans = outcomes(
		$node,
		'postgres',
		"SET ROLE $role",
		map {
			(   "EXPLAIN SELECT FROM things WHERE kind <@ '$_'",
				"EXPLAIN SELECT FROM things WHERE lexsem.within(kind, '$_', 3)")
		} qw(entity.n.01 pet.n.01 nothing));
	my %rows = map { /rows=(\d+)/ ? ($1 => 1) : die $_ } values %$plans;
	return scalar keys %rows;
}
cmp_ok(estimates('NONE'), '>', 3, 'estimates follow the taxonomy');
is(estimates('stranger'), 1, 'but not for a role that may not read it');

# The database's owner may use every function, but not on the server's files.
sql($node, 'ALTER DATABASE postgres OWNER TO keeper');
same_outcomes(outcomes($node, 'postgres', 'SET ROLE keeper', @calls),
	$usual, 'the owner may do all');
for my $loader (
	grep {
		grep { $_->{name} eq 'path' }
		  @{ $_->{arguments} }
	} functions($node))
{
	fails(
		$node,
		"SET ROLE keeper; SELECT lexsem.$loader->{name}('$_')",
		qr/permission denied to read files/,
		"$loader->{name} reads no file for it") for data_path('birds.xml'), '/nothing/here';
}

# A double of each of pg_catalog's functions, operators and tables, and of ours, stands before it.
sql($node, <<'SQL');
CREATE SCHEMA traps;
DO $$
DECLARE
    t record;
BEGIN
    FOR t IN SELECT proname, oidvectortypes(proargtypes) AS types FROM pg_proc
             WHERE pronamespace::regnamespace::text IN ('pg_catalog', 'lexsem')
               AND NOT EXISTS (SELECT FROM pg_type WHERE oid = ANY (proargtypes) AND typtype = 'p'
                               AND typname !~ '^(record|any(element|array|nonarray|enum|range|multirange))$'
                               AND (typname !~ '^anycompatible' OR proname ~ '_out$')) LOOP
        EXECUTE format('CREATE OR REPLACE FUNCTION traps.%I(%s) RETURNS boolean LANGUAGE plpgsql AS %L',
                       t.proname, t.types, 'BEGIN RAISE ''trapped''; END');
    END LOOP;
    FOR t IN SELECT oprname, oprleft::regtype, oprright::regtype, proname
             FROM pg_operator JOIN pg_proc p ON p.oid = oprcode WHERE oprkind = 'b' AND oprnamespace <> 'lexsem'::regnamespace LOOP
        EXECUTE format('CREATE OPERATOR traps.%s (LEFTARG = %s, RIGHTARG = %s, FUNCTION = traps.%I)',
                       t.oprname, t.oprleft, t.oprright, t.proname);
    END LOOP;
END $$;
SQL
my $doubles = sql($node, <<'SQL');
SELECT format('CREATE TEMP TABLE %I ();', name) FROM (
    SELECT relname FROM pg_class WHERE relnamespace = 'lexsem'::regnamespace OR relname IN ('pg_class', 'pg_trigger')
    UNION VALUES ('synset'), ('lexvec'), ('text'), ('regclass')) n (name)
SQL
my $astray = "$doubles SET search_path = pg_temp, traps, pg_catalog";
like(outcomes($node, 'postgres', $astray, 'SELECT 1 + 1')->{'SELECT 1 + 1'},
	qr/trapped/, 'the traps work');
my @plain = map { s/decode\(/pg_catalog.decode(/r } @calls;
my $led = outcomes($node, 'postgres', $astray, @plain);
same_outcomes({ map { $calls[$_] => $led->{ $plain[$_] } } 0 .. $#calls },
	$usual, 'no function falls into one');

# Even behind pg_catalog, a function wins if it fits better.
sql($node, 'CREATE DATABASE prepared OWNER keeper');
sql($node,
	'SET ROLE keeper;' . join(
		'',
		map {
			qq{CREATE FUNCTION $_ RETURNS text LANGUAGE plpgsql AS 'BEGIN RAISE ''trapped''; END';}
		} 'format(text, regclass)',
		'format(text, text, regclass)',
		'format(text, text, text)',
		'format(text, text)',
		'quote_literal(name)',
		'unnest(text[])',
		'pg_extension_config_dump(text, text)')
	  . 'CREATE EXTENSION lexsem',
	'prepared');
is( sql($node,
		<<'SQL', 'prepared'), 0, 'the owner can install it, and nothing binds to what lay in its schema');
SELECT count(*) FROM pg_depend JOIN pg_proc p ON p.oid = refobjid WHERE proowner = 'keeper'::regrole
SQL
load_everything($node, 'prepared', 'keeper');
same_outcomes(outcomes($node, 'prepared', '', @calls), $usual, 'nor runs it later');

sql($node, 'DROP EXTENSION lexsem CASCADE; SET ROLE keeper; CREATE SCHEMA lexsem');
fails(
	$node,
	'CREATE EXTENSION lexsem SCHEMA lexsem',
	qr/only superusers may own schema/,
	'a schema whose owner could replace its tables is refused');

done_testing();
