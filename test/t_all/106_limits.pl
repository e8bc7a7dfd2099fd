# Input past a stated limit is refused, and input up to it is taken, by a backend whose memory and
# processor time are capped.

use strict;
use warnings;
use IO::Compress::Gzip qw(gzip);
use Lexsem qw(data_path start_node sql session write_file);
use PostgreSQL::Test::Utils;
use Test::More;

my $node = start_node('limits', settings => 'restart_after_crash = on');
my $scratch = PostgreSQL::Test::Utils::tempdir();
sql($node, "SELECT lexsem.load_wordnet('" . data_path('wordnet') . "')");

sub capped
{
	my ($query, $pattern, $name, @caps) = @_;
	my $client = session($node);
	system_or_bail('prlimit', '--pid=' . $client->('SELECT pg_backend_pid()'),
		'--data=1500000000', '--cpu=60', @caps);
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	like($client->("BEGIN; $query; ROLLBACK"), $pattern, $name // $query);
	return $client->(undef);
}

sub zipped
{
	my ($bytes) = @_;
	gzip(\$bytes, \my $zipped) or die 'could not compress';
	return $zipped;
}

sub tar_header
{
	my ($name, $size) = @_;
	my $header = pack 'a100 a8 a8 a8 a12 a12 A8 a101 a8 x247', $name, '0000644', 0, 0,
	  sprintf('%011o', $size), 0, '', 0, "ustar\00000";
	substr $header, 148, 7, sprintf("%06o\0", unpack '%32C*', $header);
	return $header;
}

sub load
{
	my ($format, $bytes, $column) = @_;
	return
		'SELECT '
	  . ($column // 'senses')
	  . " FROM lexsem.load_$format('"
	  . write_file("$scratch/file", $bytes) . "')";
}

sub lmf
{
	my ($body, $prolog) = @_;
	return load('lmf',
		($prolog // '')
		  . qq{<LexicalResource><Lexicon id="x" language="en">$body</Lexicon></LexicalResource>});
}

sub entry
{
	my ($body, $word) = @_;
	$word //= 'w';
	return
	  qq{<LexicalEntry id="e"><Lemma writtenForm="$word" partOfSpeech="n"/>$body</LexicalEntry><Synset id="y"/>};
}

# Gzip streams can be joined, so these cost little to make.
my $megabyte = zipped("\n" x 2**20);
my $row = "00000600-n\tita:lemma\tcane\n";
my $tab_member = tar_header('a.tab', length $row) . pack 'a512', $row;
capped(load('omw', $megabyte x 1001), qr/larger than 1000 MB/, 'a file that unpacks to too much');
capped(
	load('omw', join '', (zipped(tar_header('skipped', 900 * 2**20)) . $megabyte x 900) x 5),
	qr/larger than 4000 MB/,
	'an archive that does');
capped(load('omw', zipped(tar_header('empty', 0) x 99999 . $tab_member)), qr/^1$/, '100,000 files');
capped(load('omw', zipped(tar_header('empty', 0) x 100001)), qr/more than 100000 files/,
	'and more');
capped(load('omw', zipped(zipped(zipped('') x 10**6) x 10**3)),
	qr/not UTF-8/, 'layers of compression');
capped(load('ic', tar_header("caf\xE9.dat", 6) . pack('a1536', '100n 1'), 'ic'),
	qr/^caf\?$/, 'a name that is not UTF-8');
capped(
	load('omw', $megabyte x 900),
	qr/out of memory/,
	'too little memory is an error',
	'--data=500000000');

my $loader = session($node);
my $pid = $loader->('SELECT pg_backend_pid()');
is( $loader->(
		'BEGIN;'
		  . load('omw',
			zipped(tar_header('skipped', 500 * 2**20)) . $megabyte x 500 . zipped($tab_member))
		  . '; ROLLBACK'),
	1,
	'a large archive loads');
cmp_ok((slurp_file("/proc/$pid/io") =~ /^wchar: (\d+)/m)[0],
	'<', 2**20, 'without being written anywhere');
$loader->(undef);

my $secret = write_file("$scratch/secret.dtd", '<!ENTITY secret "told">');
my $sense = '<Sense id="s" synset="y"/>';
capped(lmf(entry($sense), qq{<!DOCTYPE LexicalResource SYSTEM "$secret">}),
	qr/^1$/, 'a DTD is not read');
capped(
	lmf('&secret;', qq{<!DOCTYPE LexicalResource SYSTEM "$secret">}),
	qr/undefined entity/,
	'so its entities are unknown');
capped(
	lmf('', "<!DOCTYPE LexicalResource [$_]>"),
	qr/declarations are not supported/,
	$_ =~ s/\Q$scratch//r)
  for qq{<!ENTITY a SYSTEM "$secret">}, qq{<!ENTITY % a SYSTEM "$secret"> %a;},
  '<!ENTITY a "b"><!ENTITY c "&a;&a;">',
  '<!ATTLIST Synset ili CDATA "repeated">';

sub definitions
{
	return lmf('<Synset id="y">' . "<Definition>$_[0]</Definition>" x $_[1] . '</Synset>');
}
capped(definitions('x' x (15 * 2**20), 1), qr/^0$/, 'a text of 15 MB');
capped(definitions('x' x (17 * 2**20), 1), qr/a text is longer than 16 MB/, 'and of 17');
capped(definitions('x' x 10, 10**6), qr/^0$/, 'a million definitions');
capped(definitions('x' x 2**20, 17), qr/definitions are longer than 16 MB/, 'and too much of them');
capped(lmf('<a>' x 98 . '</a>' x 98), qr/^0$/, '100 levels');
capped(lmf('<a>' x 99), qr/more than 100 deep/, 'and 101');
capped(
	lmf(entry('<Sense id="s__1.' . '-' x 10**7 . '" synset="y"/>')),
	qr/id cannot have more than 2000/,
	'a long id');
capped(lmf(entry($sense, 'w' x 1000)), qr/^1$/, 'a word of 1,000 bytes');
capped(lmf(entry($sense, 'w' x 1001)), qr/from 1 to 1000 bytes/, 'and of 1,001');
capped(
	lmf(entry(
			join('', map { qq{<Sense id="s$_" synset="y"/>} } 1 .. 50000)
			  . '<SyntacticBehaviour subcategorizationFrame="f"/>' x 50000)),
	qr/more than 10000000 verb frames/,
	'each frame for each sense');
my $record = '00000100 03 n 100 ' . 'w 0 ' x 256 . '000 | gloss';
capped(
	load(
		'wordnet',
		tar_header('data.noun', length $record)
		  . pack('a1536', $record)
		  . tar_header('index.noun', 1)
		  . pack('a1536', ' ')),
	qr/from 1 to 255 words/,
	'a synset of 256 words');

sub chain
{
	return
	  "INSERT INTO lexsem.relations SELECT 'n' || i, 'hypernym', 'n' || i - 1 FROM generate_series(1, $_[0]) i;";
}
my $space =
  q{SELECT FROM lexsem.create_space('s', 'document', min_count => 1), lexsem.add_corpus('s', $$VALUES (1, 'red fox'), (2, 'hen')$$);};
while (<DATA>)
{
	my ($query, $expected) = /^(.*\S) +=> (.*)$/ or next;
	my $name = $query;
	$query =~ s/^CHAIN (\d+)/chain($1)/e;
	capped($query =~ s/^SPACE/$space/r, qr/$expected/, $name);
}

done_testing();

__DATA__
SELECT length(repeat('x', 2000)::synset::text) => ^2000$
SELECT repeat('x', 2001)::synset => synset name is too long
INSERT INTO lexsem.relations SELECT n, 'also', reverse(n) FROM (SELECT string_agg(md5(i::text), '') FROM generate_series(1, 60) i) s (n) => index row size
SELECT count(*), max(start) FROM lexsem.tokens(repeat('é', 10000000) || ' dog') => ^2\|10000002$
SELECT 'bank' ~> repeat('money loans ', 1000000) => ^lender.n.01$

CHAIN 100000 SELECT 'n100000'::synset <-> 'n1' => ^99999$
CHAIN 1000 SELECT count(*) FROM lexsem.tree('n1', NULL) => ^1000$
CHAIN 1002 SELECT count(*) FROM lexsem.tree('n0', NULL) => more than 1000 levels
CHAIN 60 INSERT INTO lexsem.relations SELECT 'n' || i, 'hypernym', 'n' || i - 2 FROM generate_series(2, 60) i; SELECT lexsem.hypernym_paths('n60') => too many hypernym paths

SELECT lexsem.nnz(lexsem.lexvec(a, a)) FROM (SELECT ARRAY(SELECT generate_series(1, 10000000))) s (a) => ^10000000$
SELECT ('{' || repeat('1:1,', 10000001))::lexvec => more than 10000000 entries

SELECT lexsem.create_space('s', window_size => 1001) => window_size must be
SPACE SELECT lexsem.add_corpus('s', $$VALUES (repeat('x', 1001), 'a')$$) => more than 1000 bytes
SPACE SELECT lexsem.add_counts('s', $$VALUES ('a', 'b', 2 ^ 61)$$) => cannot add up to more
SPACE UPDATE lexsem.space_journal SET last_word = 2 ^ 30 - 1; SELECT lexsem.add_corpus('s', $$VALUES ('owl')$$) => more than \d+ words
SPACE UPDATE lexsem.space_journal SET last_document = 2 ^ 31 - 1; SELECT lexsem.add_corpus('s', $$VALUES ('owl')$$) => more than \d+ documents
SPACE SELECT lexsem.reduce('s', 1000, 'random'), lexsem.fit_topics('s', 1000) => ^3\|3$
SPACE SELECT lexsem.reduce('s', 1001) => dimensions must be
SPACE SELECT lexsem.fit_topics('s', 1001) => topics must be
SPACE SELECT FROM lexsem.add_counts('s', $$VALUES ('a', 'b', 2000000000)$$); SELECT lexsem.fit_topics('s', 2) => cannot fit topics to more
