-- Relations.

\from_install lexsem.distance

