# Files as people save them read like clean ones, and damaged ones say where.

use strict;
use warnings;
use Encode qw(encode);
use File::Basename qw(basename);
use File::Path qw(make_path);
use IO::Compress::Gzip qw(gzip);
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

# Damage that only a checksum shows.  In a tar file, that lies well after the last member.
my $birds = slurp_file(data_path('birds.xml'));
my $folder = copy_of('birds.xml', sub { @_ });
system_or_bail('tar', '-C', $folder, '-b', 2000, '-cf', "$folder.tar", 'birds.xml');
for my $plain ("$folder/birds.xml", "$folder.tar")
{
	# Each program with its suffix, and where the checksum is, counted from the end.
	for ([ 'gzip', 'gz', 8 ], [ 'bzip2', 'bz2', 2 ], [ 'xz', 'xz', 12 ], [ 'zstd', 'zst', 1 ])
	{
		my ($program, $suffix, $place) = @$_;
		system_or_bail($program, '-qk', $plain);
		my $bytes = slurp_file("$plain.$suffix");
		substr($bytes, -$place, 1) ^= "\x10";
		write_file("$plain.$suffix", $bytes);
		fails(
			$node,
			"SELECT lexsem.load_lmf('$plain.$suffix')",
			qr/could not read/,
			'a wrong checksum in ' . basename("$plain.$suffix"));
	}
}

my $clean = loaded("lexsem.load_lmf('" . data_path('birds.xml') . "')");
my @members = map { gzip(\$_, \my $member); $member } unpack '(a500)*', $birds;
is( loaded(
		"lexsem.load_lmf('" . write_file("$scratch/parts.gz", join '', @members, "\0" x 99) . "')"),
	$clean,
	'a gzip file may have several members, and padding');

$folder = "$scratch/deep";
make_path("$folder/1/2/3/4/5/6");
write_file("$folder/1/2/3/4/5/6/birds.xml", $birds);
symlink $folder, "$folder/1/back" or die "could not make a link: $!";
is(loaded("lexsem.load_lmf('$folder')"), $clean, 'a file deep in a folder with a loop loads once');

# These servers have the locale C, which cannot spell the second name.
$folder = copy_of('birds.xml', sub { @_ });
write_file("$folder/fran\xC3\xA7ais.xml",
	'<LexicalResource><Lexicon id="fr" language="fr"/></LexicalResource>');
{
	local $ENV{LC_ALL} = 'C.UTF-8';
	system_or_bail('python3', '-m', 'zipfile', '-c', "$folder.zip", $folder);
	system_or_bail('tar', '-C', $folder, '--format=pax', '-cf', "$folder.tar", '.');
}
gives($node, "BEGIN; SELECT lexicon FROM lexsem.load_lmf('$folder.$_') ORDER BY 1; ROLLBACK",
	'birds, fr', "a name that is not ASCII, in a $_ file")
  for qw(zip tar);

for my $encoding (qw(UTF-8 UTF-16 ISO-8859-1))
{
	my $with_label = sub {
		my $path = write_file("$scratch/label.xml", encode($encoding, <<"XML"));
<?xml version="1.0" encoding="$encoding"?>
<!DOCTYPE LexicalResource SYSTEM "WN-LMF-1.4.dtd">
<LexicalResource><Lexicon id="b" language="en" label="$_[0]"/></LexicalResource>
XML
		return
		  "BEGIN; SELECT FROM lexsem.load_lmf('$path'); SELECT label FROM lexsem.lexicons WHERE lexicon = 'b'; ROLLBACK";
	};
	gives($node, $with_label->('&lt;&#65;&amp;x;&quot;&apos;&gt;'),
		q{<A&x;"'>}, "XML's own entities, in $encoding");
	fails(
		$node,
		$with_label->('x' x 3000 . 'caf&eacute;'),
		qr/line 3: undefined entity "&eacute;"/,
		"an undefined entity in an attribute, in $encoding");
}

gives($node, <<"SQL", 't|t|t|t, 5', 'columns that a user has added get their defaults');
BEGIN;
ALTER TABLE lexsem.synsets ADD imported timestamptz NOT NULL DEFAULT now(), ADD n integer GENERATED ALWAYS AS IDENTITY,
    ADD gone text, ADD note text, ADD size integer GENERATED ALWAYS AS (length(pos)) STORED;
ALTER TABLE lexsem.synsets DROP gone;
SELECT FROM lexsem.load_lmf('${\ data_path('birds.xml')}');
SELECT bool_and(imported = now()), count(DISTINCT n) = count(*), bool_and(note IS NULL), bool_and(size = 1) FROM lexsem.synsets;
SELECT count(*) FROM lexsem.synsets WHERE lexicon = 'birds';
ROLLBACK;
SQL

fails($node, q{SELECT lexsem.load_lmf('/dev/zero')}, qr/neither a file nor a folder/);
gives($node, 'SELECT lexicon FROM lexsem.lexicons UNION SELECT lexicon FROM lexsem.synsets',
	'default', 'a failed load leaves nothing');

done_testing();
