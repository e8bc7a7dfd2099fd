-- Search.

\from_install lexsem.blocked_expansions

