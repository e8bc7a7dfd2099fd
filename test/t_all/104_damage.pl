# The database's owner is no superuser, but can put anything into the tables that their constraints
# allow.  No such value may crash a function.
#
# Each column is damaged in several ways, and every function is then called.  A damage that does not
# get into the table would test nothing, so it fails the test.

use strict;
use warnings;
use Calls qw(load_everything calls);
use Lexsem qw(start_node sql);
use Test::More;

my $node = start_node('damage', settings => "restart_after_crash = on\njit = off");
load_everything($node);
my @calls =
  (calls($node, 's'), grep { /add_corpus|remove_corpus|reduce|fit_topics/ } calls($node, 'v'));
sql($node, 'CREATE TABLE calls AS VALUES ' . join ',', map { "(\$call\$$_\$call\$)" } @calls);
sql($node, <<'SQL');
CREATE FUNCTION faults_after(target regclass, assignment text) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
    place tid;
    damaged bigint := 0;
    call text;
BEGIN
    -- Rows go one at a time, because in a key's column only some of them can take the same value.
    FOR place IN EXECUTE format('SELECT ctid FROM %s', target) LOOP
        BEGIN
            EXECUTE format('UPDATE %s SET %s WHERE ctid = $1', target, assignment) USING place;
            GET DIAGNOSTICS damaged = ROW_COUNT;
        EXCEPTION WHEN unique_violation THEN
        END;
    END LOOP;
    IF damaged = 0 THEN
        RAISE 'no row of % took %', target, assignment;
    END IF;

    FOR call IN TABLE calls LOOP
        BEGIN
            EXECUTE call;
        EXCEPTION WHEN OTHERS THEN
            IF SQLSTATE = 'XX000' THEN
                RETURN NEXT assignment || ': ' || call || ': ' || SQLERRM;
            END IF;
        END;
    END LOOP;
END $$;
SQL

# "%" is the column.
my @numbers = ('0', '-% - 1', '% + 1', 'least(% * 1000.0 + 100000, 2147483647)');
my %by_type = (
	text => [ q{''}, q{concat(%, 'x')} ],
	integer => \@numbers,
	bigint => [ @numbers, '9223372036854775807' ],
	'double precision' => [ '0', '1e299', q{'NaN'} ],
	bytea => [
		q{''}, 'substr(%, 1, length(%) / 2)',
		'% || %',
		q{substr(%, 1, 1) || decode(repeat('ff', length(%) - 1), 'hex')},
		q{overlay(% PLACING '\x7f7f7f7f' FROM length(%) / 2 + 1)}
	],
	'[]' => [ q{'{}'}, '%[2:]', '% || %', 'ARRAY[%, %]', '%[2:] || %[-1]' ],
	'integer[]' =>
	  [ map { "array_fill($_, ARRAY[coalesce(cardinality(%), 1)])" } -2, 0, 1, 100000 ],
	'real[]' => [q{array_fill('NaN'::real, ARRAY[coalesce(cardinality(%), 1)])}],);

# A column with a CHECK constraint gets the worst values that pass it.
my %by_column = (
	'lexsem.senses.lemma' => [ q{' '}, q{% || 'x'}, q{repeat('x', 1000)} ],
	'lexsem.senses.tag_count' => [ '0', '2147483647' ],
	'lexsem.spaces.documents' => [ '0', '% + 1', '9223372036854775807' ],
	'lexsem.spaces.last_document' => [ '0', '% + 1', '2147483647' ],
	'lexsem.spaces.last_word' => [ '0', '% + 1', '1073741823' ],
	'lexsem.spaces.smoothing' => [ '0', '1' ],
	'lexsem.spaces.window_size' => [ '1', '1000' ],
	'lexsem.synset_counts.count' => [ '0', '1e-300', '1e299' ],
	'lexsem.synsets.pos' => [ q{'v'}, q{'s'}, q{'u'} ],);

for (split /\n/, sql($node, <<'SQL'))
SELECT relation, quote_ident(attname), atttypid::regtype, attnotnull
FROM lexsem._tables() JOIN pg_attribute ON attrelid = relation
WHERE attnum > 0 AND NOT attisdropped ORDER BY 1, attnum
SQL
{
	my ($table, $column, $type, $not_null) = split /\|/;
	my @values = (
		@{ $by_column{"$table.$column"} // $by_type{$type} // [] },
		$type =~ /\[/ ? @{ $by_type{'[]'} } : (),
		$not_null eq 'f' ? 'NULL' : ()) or next;
	my $script = join '', map {
			"BEGIN; SELECT faults_after('$table', \$\$$column = "
		  . s/%/$column/gr
		  . "\$\$); ROLLBACK;\n"
	} @values;

	# As a replica, the session gets past the trigger that guards a space's options.
	my (undef, $faults, $errors) = $node->psql(
		'postgres',
		"SET client_min_messages = error; SET session_replication_role = replica;\n$script",
		on_error_stop => 0,
		timeout => 120);
	is("$faults$errors", '', "$table.$column")
	  or $node->poll_query_until('postgres', 'SELECT true');
}

done_testing();
