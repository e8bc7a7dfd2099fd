# The database's owner is no superuser, but can put anything into the tables.  No such value may
# crash a function.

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
CREATE FUNCTION faults_after(damage text) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
    call text;
BEGIN
    EXECUTE damage;
    FOR call IN TABLE calls LOOP
        BEGIN
            EXECUTE call;
        EXCEPTION WHEN OTHERS THEN
            IF SQLSTATE = 'XX000' THEN
                RETURN NEXT call || ': ' || SQLERRM;
            END IF;
        END;
    END LOOP;
EXCEPTION WHEN integrity_constraint_violation OR data_exception THEN
END $$;
SQL

# "%" is the column.  As a replica, the session gets past the trigger that guards a space's options.
my @numbers = ('0', '-% - 1', '% + 1', '% * 1000 + 100000');
my %damages = (
	text => [ q{''}, 'NULL', q{% || 'x'} ],
	integer => \@numbers,
	bigint => [ @numbers, '9223372036854775807' ],
	'double precision' => [ '0', '1e299', q{'NaN'} ],
	bytea => [
		q{''}, 'substr(%, 1, length(%) / 2)',
		'% || %',
		q{substr(%, 1, 1) || decode(repeat('ff', length(%) - 1), 'hex')},
		q{overlay(% PLACING '\x7f7f7f7f' FROM length(%) / 2)}
	],
	'[]' => [ q{'{}'}, '%[2:]', '% || %', 'ARRAY[%, %]', '%[2:] || %[-1]' ],
	'integer[]' => [ map { "array_fill($_, ARRAY[cardinality(%)])" } -2, 0, 1, 100000 ],
	'real[]' => [q{array_fill('NaN'::real, ARRAY[cardinality(%)])}],);

for (split /\n/, sql($node, <<'SQL'))
SELECT relation, quote_ident(attname), atttypid::regtype FROM lexsem._tables() JOIN pg_attribute ON attrelid = relation
WHERE attnum > 0 ORDER BY 1, attnum
SQL
{
	my ($table, $column, $type) = split /\|/;
	my @values = (@{ $damages{$type} // [] }, $type =~ /\[/ ? @{ $damages{'[]'} } : ()) or next;
	my $script = join '', map {
			"BEGIN; SELECT faults_after(\$\$UPDATE $table SET $column = "
		  . s/%/$column/gr
		  . "\$\$); ROLLBACK;\n"
	} @values;
	my (undef, $faults, $errors) = $node->psql(
		'postgres',
		"SET client_min_messages = error; SET session_replication_role = replica;\n$script",
		timeout => 120);
	is("$faults$errors", '', "$table.$column") or $node->poll_query_until('postgres');
}

done_testing();
