-- Images.

\from_install lexsem._note_row
CREATE INDEX image_tokens_by_scope ON lexsem.image_tokens (scope);

