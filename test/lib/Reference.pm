package Reference;

# Makes docs/reference.md from the catalog's comments and test/examples.sql.

use strict;
use warnings;
use Exporter qw(import);
use JSON::PP qw(decode_json);
use List::Util qw(uniq);

our @EXPORT_OK = qw(reference_page);

my $introduction = <<'TEXT';
# Reference

Functions are in the schema `lexsem`; types, operators and the aggregates `sum`, `avg`, `min` and `max`
need no schema. An argument with `=` is optional, and a `lexicon` of NULL is the setting
`lexsem.lexicon`. An unknown word or synset gives NULL or no rows. An unknown lexicon, space,
model or option is an error. Each example builds on those before it.

<!-- Made by tools/reference from COMMENT ON and test/examples.sql; edit those. -->
TEXT

my $objects_query = <<'SQL';
SELECT json_agg(o ORDER BY objid) FROM (
    SELECT objid, coalesce(proname, oprname, typname, amname) AS name,
           coalesce(proname || '(' || oidvectortypes(proargtypes), oprname || '(' || oprleft::regtype,
                    'type:' || typname, 'index:' || amname) AS key,
           coalesce(
               proname || '(' || pg_get_function_arguments(p.oid) || ') → ' || pg_get_function_result(p.oid),
               oprleft::regtype || ' ' || oprname || ' ' || oprright::regtype || ' → ' || oprresult::regtype,
               typname, 'USING ' || amname) AS signature,
           obj_description(objid, classid::regclass::name) AS comment
    FROM pg_depend
    LEFT JOIN pg_proc p ON (p.tableoid, p.oid) = (classid, objid) AND proname !~ '^_'
    LEFT JOIN pg_operator o ON (o.tableoid, o.oid) = (classid, objid) AND oprnamespace <> 'lexsem'::regnamespace
    LEFT JOIN pg_type t ON (t.tableoid, t.oid) = (classid, objid) AND typtype = 'b' AND typelem = 0
    LEFT JOIN pg_am a ON (a.tableoid, a.oid) = (classid, objid)
    WHERE refobjid = (SELECT oid FROM pg_extension WHERE extname = 'lexsem') AND deptype = 'e') o
WHERE name IS NOT NULL
SQL

sub catalog_objects
{
	my ($connection) = @_;
	open my $psql, '-|', 'psql', '-XAt', '-d', $connection, '-c', $objects_query
	  or die "could not run psql: $!";
	my $json = do { local $/ = undef; <$psql> };
	close $psql or die 'could not read the catalog';
	return @{ decode_json($json) };
}

sub describe
{
	my ($object) = @_;
	my $signature = $object->{signature} =~ s/ DEFAULT / = /gr =~ s/::[a-z ]+(\[\])?//gr;
	$signature =~ s/double precision/float8/g;
	$signature =~ tr/"//d;
	return "- `$signature`  \n  " . ($object->{comment} =~ s/</\\</gr) . "\n";
}

# Operators and aggregates that only compare have no comment, and share a line.
sub entry
{
	my ($example, @objects) = @_;
	my @described = grep { defined $_->{comment} } @objects;
	my @others = map { "`$_->{name}`" } grep { !defined $_->{comment} } @objects;
	for my $name (map { $_->{name} } @described)
	{
		die "the example of $name does not use it\n" if index($example, $name) < 0;
	}
	return join '', "\n### ", join(', ', uniq map { "`$_->{name}`" } @described), "\n\n",
	  (map { describe($_) } @described),
	  (@others ? '- It has ' . join(', ', @others) . ".\n" : ()), "\n```sql\n$example\n```\n";
}

# As UTF-8.  Dies unless everything for users has an example.  Read from the project's root.
sub reference_page
{
	my ($connection) = @_;
	my @objects = catalog_objects($connection);
	my %shown;
	my $page = $introduction;

	open my $file, '<:encoding(UTF-8)', 'test/examples.sql' or die "could not read examples: $!";
	my (undef, @parts) = split /^(?=-- [#@] )/m, do { local $/ = undef; <$file> };
	close $file;
	for (@parts)
	{
		my ($mark, $title, $example) = /\A-- (.) ([^\n]*)\n(.*?)\s*\z/s;
		if ($mark eq '#')
		{
			$page .= "\n## $title\n";
			next;
		}
		my @named;
		for my $key (split ' ', $title)
		{
			my @found = grep { $_->{key} =~ /^\Q$key\E(?:$|[(,])/ } @objects;
			push @named, @found ? @found : die "there is no $key in the catalog\n";
		}
		$shown{ $_->{objid} } = 1 for @named;
		$page .= entry($example, @named);
	}
	my @missing = map { $_->{key} } grep { !$shown{ $_->{objid} } } @objects;
	die "test/examples.sql has no example of: @missing\n" if @missing;
	utf8::encode($page);
	return $page;
}

1;
