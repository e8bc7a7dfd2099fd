# Prints the update script.  Usage: update_script.pl INSTALL_SCRIPT STEP...
#
# The steps are joined.  A line "\from_install lexsem.name" in one stands for every statement of the
# install script about that object, so that a new or changed definition is written only once.  A
# function or a view replaces its old definition, which keeps users' views on it working.

use strict;
use warnings;

sub slurp
{
	my ($path) = @_;
	open my $file, '<', $path or die "could not read $path: $!\n";
	local $/ = undef;
	return scalar <$file>;
}

my ($install_script, @steps) = @ARGV;

# A statement starts at the left margin, and is about the object that it names before any parenthesis.
my %statements_about;
for (split /^(?=--|(?:ALTER|COMMENT|CREATE|DO|DROP|GRANT|REVOKE|SELECT|SET) )/m,
	slurp($install_script))
{
	next if !/\A(?:ALTER|COMMENT|CREATE|GRANT|REVOKE) (?!ACCESS METHOD)[^(]*?\b(lexsem\.\w+)/;
	push @{ $statements_about{$1} },
	  s/\ACREATE (?=FUNCTION|VIEW)/CREATE OR REPLACE /r =~ s/\s+\z//r;
}

for my $step (@steps)
{
	print slurp($step) =~ s{^\\from_install (\S+)$}
	  {join "\n", @{ $statements_about{$1} // die "$step: the install script has no $1\n" }}mger;
}
