# The SQL of each earlier release's manual still gives its results, on a database that is updated.

use strict;
use warnings;
use Lexsem qw(start_node sql);
use Manual qw(check_manual);
use Releases qw(built_releases release_tree create_old_database install_new_library);
use Test::More;

# The answers that later releases give on purpose: "river bank" is now read as "riverbank".
my %improved = (q{expansions('river bank');   -- => 0} => q{expansions('river bank'); -- => 2});

for my $version (built_releases())
{
	my $node = start_node("manual_$version");
	create_old_database($node, 'wordnet', $version);
	sql($node, 'SELECT lexsem.load_wordnet(); ANALYZE', 'wordnet');
	install_new_library($node, 'wordnet');
	sql($node, 'ALTER EXTENSION lexsem UPDATE', 'wordnet');
	check_manual($node, release_tree($version), %improved);
	$node->stop;
}

done_testing();
