# Runs test/applications.py against a server, and against PgBouncer in transaction mode before it.

use strict;
use warnings;
use Lexsem qw(data_path start_node sql write_file);
use PostgreSQL::Test::Utils;
use Test::More;
use Time::HiRes qw(usleep);

my $node = start_node('applications');
my $data = data_path('.');
sql($node, "SELECT lexsem.load_wordnet('$data/wordnet')");

my $folder = PostgreSQL::Test::Utils::tempdir_short;
my ($host, $port, $user) = ($node->host, $node->port, sql($node, 'SELECT current_user'));
write_file("$folder/pgbouncer.ini", <<"END");
[databases]
postgres = host=$host port=$port user=$user
[pgbouncer]
unix_socket_dir = $folder
listen_port = 6432
auth_type = any
pool_mode = transaction
default_pool_size = 2
server_round_robin = 1
END

my $pooler = IPC::Run::start([ '/usr/sbin/pgbouncer', '-q', "$folder/pgbouncer.ini" ]);
END { local $? = $?; $pooler->kill_kill if $pooler }
for (1 .. 10 * $PostgreSQL::Test::Utils::timeout_default)
{
	last if -S "$folder/.s.PGSQL.6432";
	usleep(100_000);
}

my ($output, $errors) = run_command(
	[
		'/usr/bin/python3', 'test/applications.py',
		$node->connstr('postgres'), "host=$folder port=6432 dbname=postgres",
		$data
	]);
is($errors, '', 'the indexes and the pooler serve an application');
like($output, qr/\A[1-9]\d\d calls\z/, 'every function and operator takes bound parameters');

done_testing();
