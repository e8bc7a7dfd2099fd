package Releases;

# Databases that run an earlier release's own library.  tools/sandbox.sh builds those libraries.

use strict;
use warnings;
use Exporter qw(import);
use File::Basename qw(basename);
use Lexsem qw(sql);
use Test::More;

our @EXPORT_OK = qw(built_releases release_tree create_old_database install_new_library);

# Skips the whole test if there are none.
sub built_releases
{
	my @versions = map { basename($_) } $ENV{LEXSEM_RELEASES} ? glob "$ENV{LEXSEM_RELEASES}/*" : ();
	plan skip_all => 'no earlier release was built; "make test" does so from the git history'
	  if !@versions;
	return @versions;
}

sub release_tree
{
	my ($version) = @_;
	return "$ENV{LEXSEM_RELEASES}/$version";
}

# The role "keeper" owns the database and the extension.
sub create_old_database
{
	my ($node, $database, $version) = @_;
	sql($node, <<"SQL");
DROP DATABASE IF EXISTS $database;
SELECT 'CREATE ROLE keeper LOGIN' WHERE to_regrole('keeper') IS NULL \\gexec
CREATE DATABASE $database OWNER keeper;
ALTER DATABASE $database SET dynamic_library_path = '${\ release_tree($version)}:\$libdir';
SQL
	return sql($node, "SET ROLE keeper; CREATE EXTENSION lexsem VERSION '$version'", $database);
}

sub install_new_library
{
	my ($node, $database) = @_;
	return sql($node, "ALTER DATABASE $database RESET dynamic_library_path");
}

1;
