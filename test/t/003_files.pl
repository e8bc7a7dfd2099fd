# Files as people save them read like clean ones, and damaged ones say where.

use strict;
use warnings;
use File::Basename qw(basename);
use Lexsem qw(data_path start_node sql gives fails write_file);
use PostgreSQL::Test::Utils;
use Test::More;

my $node = start_node('files');
my $scratch = PostgreSQL::Test::Utils::tempdir();
my $copies = 0;

# A copy of a fixture in a folder of its own, with each file's name and bytes changed by a function.
sub copy_of
{
	my ($fixture, $change) = @_;
	my $folder = "$scratch/" . ++$copies;
	mkdir $folder;
	for my $path (-d data_path($fixture) ? glob(data_path($fixture) . '/*') : data_path($fixture))
	{
		my ($name, $bytes) = $change->(basename($path), slurp_file($path));
		write_file("$folder/$name", $bytes) if defined $bytes;
	}
	return $folder;
}

my $contents = join ' UNION ALL ',
  map { "SELECT t::text FROM lexsem.$_ t" }
  qw(synsets senses relations sense_relations glosses forms frames synset_counts);
sub loaded { return sql($node, "BEGIN; SELECT FROM $_[0]; $contents ORDER BY 1; ROLLBACK") }

my @archives = qw(tar tar.gz tar.bz2 tar.xz tar.zst);
my %changes = (
	'CRLF and a byte-order mark' => sub { ($_[0], "\xEF\xBB\xBF" . $_[1] =~ s/\n/\r\n/gr) },
	'blank lines' => sub { ($_[0], $_[1] =~ s/\n/\n\n/gr) },
	'no last line end' => sub { ($_[0], $_[1] =~ s/\n\z//r) },
	'names in upper case' => sub { (uc $_[0], $_[1]) },);

for (
	[ 'load_lmf', 'birds.xml' ],
	[ 'load_wordnet', 'wordnet' ],
	[ 'load_omw', 'hindi.tab' ],
	[ 'load_ic', 'ic-tiny.dat' ])
{
	my ($loader, $fixture) = @$_;
	my $clean = loaded("lexsem.$loader('" . data_path($fixture) . "')");
	is(loaded("lexsem.$loader('" . copy_of($fixture, $changes{$_}) . "')"), $clean, "$loader: $_")
	  for sort keys %changes;

	my $folder = copy_of($fixture, sub { @_ });
	system_or_bail('tar', '-C', $scratch, '-caf', "$folder.$_", $copies) for @archives;
	system_or_bail('zip', '-qjr', "$folder.zip", $folder);
	is(loaded("lexsem.$loader('$folder.$_')"), $clean, "$loader: $_") for @archives, 'zip';
	is(loaded("lexsem.$loader(content => pg_read_binary_file('$folder.zip'))"),
		$clean, "$loader: content");
	system_or_bail('gzip', '-r', $folder);
	is(loaded("lexsem.$loader('$folder')"), $clean, "$loader: each file gzipped");
	truncate "$folder.$_", (-s "$folder.$_") / 2 for @archives;
	fails(
		$node,
		"SELECT lexsem.$loader('$folder.$_')",
		qr/could not read ".*$_/,
		"$loader: a cut-off $_") for @archives[ 1 .. $#archives ];
	sql($node, "SELECT lexsem.load_wordnet('" . data_path('wordnet') . "')")
	  if $loader eq 'load_wordnet';
}

for (
	[ 'data.noun', sub { s/ 0 002 .*//s }, qr/data\.noun", line \d+: expected .*cut off/ ],
	[
		'data.noun',
		sub { s/^00002600.*//ms },
		qr/index\.noun", line \d+: synset 00002600 is not in data\.noun/
	],
	[
		'index.verb',
		sub { s/^walk.*//ms },
		qr/data\.verb", line 4: this sense of "walk" is not in index\.verb/
	],
	[ 'index.sense', sub { s/^tool.*//ms }, qr/is not in index\.sense/ ],
	[ 'data.verb', sub { undef $_ }, qr/file "data\.verb" is missing/ ],
	[ 'data.adj', sub { s/ ! / ? / }, qr/data\.adj", line 3: unknown pointer symbol "\?"/ ],
	[
		'data.adj',
		sub { s/ a 0101/ a 0901/ },
		qr/data\.adj", line 3: the synset has no word number 9/
	],
	[ 'noun.exc', sub { s/goose/go\xF6se/ }, qr/noun\.exc", line 3: the text is not UTF-8/ ],)
{
	my ($file, $damage, $message) = @$_;
	my $folder =
	  copy_of('wordnet', sub { local $_ = $_[1]; $damage->() if $_[0] eq $file; ($_[0], $_) });
	fails($node, "SELECT lexsem.load_wordnet('$folder', 'damaged')", $message, "damage to $file");
}
fails($node, q{SELECT lexsem.load_lmf('/dev/zero')}, qr/neither a file nor a folder/);
gives($node, 'SELECT lexicon FROM lexsem.lexicons UNION SELECT lexicon FROM lexsem.synsets',
	'default', 'a failed load leaves nothing');

done_testing();
