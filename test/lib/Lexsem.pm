package Lexsem;

# What the TAP tests share.

use strict;
use warnings;
use Cwd qw(abs_path);
use Exporter qw(import);
use PostgreSQL::Test::Cluster;
use Test::More;

our @EXPORT_OK = qw(data_path start_node start_subscriber sql gives fails write_file session
  wait_until image_files start_pgbench);

sub data_path
{
	my ($name) = @_;
	return abs_path("test/data/$name");
}

# A running server whose database "postgres" has the extension.  The options are init()'s, and
# "settings", which are lines of postgresql.conf.
sub start_node
{
	my ($name, %options) = @_;
	my $node = PostgreSQL::Test::Cluster->new($name);
	$node->init(extra => [ '--encoding=UTF8', '--no-locale', '--no-sync' ], %options);
	$node->append_conf('postgresql.conf',
		"log_statement = none\nshared_buffers = 128MB\nmax_connections = 40\nmax_wal_size = 1GB");
	$node->append_conf('postgresql.conf', $options{settings} // '');
	$node->start;
	sql($node, 'CREATE EXTENSION lexsem');
	return $node;
}

# A running server that has copied the node's lexsem tables, and follows them by logical replication.
# Its subscription is named "follower".
sub start_subscriber
{
	my ($name, $node) = @_;
	my $subscriber = start_node($name);
	sql($node, 'CREATE PUBLICATION everything FOR TABLES IN SCHEMA lexsem');
	sql($subscriber,
			"CREATE SUBSCRIPTION follower CONNECTION '"
		  . $node->connstr
		  . " dbname=postgres' PUBLICATION everything");
	$subscriber->wait_for_subscription_sync($node, 'follower');
	return $subscriber;
}

sub sql
{
	my ($node, $query, $database) = @_;
	return $node->safe_psql($database // 'postgres', $query);
}

# Rows are joined by commas.
sub gives
{
	my ($node, $query, $expected, $name) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	return is(sql($node, $query) =~ s/\n/, /gr, $expected, $name // $query =~ s/\s+/ /gr);
}

sub fails
{
	my ($node, $query, $pattern, $name) = @_;
	my (undef, undef, $errors) = $node->psql('postgres', $query);
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	return like($errors, $pattern, $name // $query);
}

sub write_file
{
	my ($path, $bytes) = @_;
	open my $file, '>:raw', $path or die "could not write $path: $!";
	print {$file} $bytes;
	close $file or die "could not write $path: $!";
	return $path;
}

# A connection that stays open: a function that runs SQL in it and returns the output, errors too.
# With a second argument it does not wait, and the next call returns the output.  Without SQL it ends.
sub session
{
	my ($node) = @_;
	my ($in, $out) = ('', '');
	my $psql = IPC::Run::start([ 'psql', '-XAtq', '-d', $node->connstr('postgres') ],
		'<', \$in, '>', \$out, '2>&1', IPC::Run::timeout(600));
	return sub {
		my ($query, $later) = @_;
		return $psql->finish if !defined $query;
		$in .= $later ? "\\echo -done-\n$query;\n" : "$query;\n\\echo -done-\n";
		$psql->pump until $out =~ s/\n?-done-\n//;
		return substr $out, 0, length $out, '';
	};
}

sub wait_until
{
	my ($node, $query) = @_;
	return $node->poll_query_until('postgres', $query) || die "timed out waiting for $query";
}

sub image_files
{
	my ($node) = @_;
	my @files = glob $node->data_dir . '/base/pgsql_tmp/pgsql_tmp_lexsem/*';
	return @files;
}

# Returns a function that waits for the end, and gives pgbench's errors.
sub start_pgbench
{
	my ($node, @arguments) = @_;
	my $errors = '';
	my $run = IPC::Run::start(
		[ 'pgbench', '-n', '--random-seed=1', @arguments, $node->connstr('postgres') ],
		'>', '/dev/null', '2>', \$errors);
	return sub { $run->finish ? '' : $errors };
}

1;
