-- Privileges.

\from_install lexsem._private_tables
\from_install lexsem.grant_read
\from_install lexsem._revoke_old_grants
\from_install lexsem.protect_texts
SELECT lexsem.protect_texts();

