
-- The index.

\from_install lexsem._in_ball
