# Runs the SQL in the README, the manual and the demo, on WordNet.

use strict;
use warnings;
use Lexsem qw(start_node sql);
use Manual qw(check_manual);
use Test::More;

my $node = start_node('docs');
sql($node, 'CREATE DATABASE wordnet');
sql($node, 'CREATE EXTENSION lexsem; SELECT lexsem.load_wordnet(); ANALYZE', 'wordnet');
check_manual($node, '.');

done_testing();
