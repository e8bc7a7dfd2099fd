-- Lexicons.

ALTER TABLE lexsem.lexicons ADD isolated boolean NOT NULL DEFAULT false;

-- Most rows were loaded.  A new column's default stands for their mark, so that no table is rewritten.
ALTER TABLE lexsem.synsets ADD loaded boolean NOT NULL DEFAULT true;
ALTER TABLE lexsem.synsets ALTER loaded SET DEFAULT false;
ALTER TABLE lexsem.senses ADD loaded boolean NOT NULL DEFAULT true;
ALTER TABLE lexsem.senses ALTER loaded SET DEFAULT false;
ALTER TABLE lexsem.relations ADD loaded boolean NOT NULL DEFAULT true;
ALTER TABLE lexsem.relations ALTER loaded SET DEFAULT false;
ALTER TABLE lexsem.glosses ADD loaded boolean NOT NULL DEFAULT true;
ALTER TABLE lexsem.glosses ALTER loaded SET DEFAULT false;
ALTER TABLE lexsem.sense_relations ADD loaded boolean NOT NULL DEFAULT true;
ALTER TABLE lexsem.sense_relations ALTER loaded SET DEFAULT false;
ALTER TABLE lexsem.forms ADD loaded boolean NOT NULL DEFAULT true;
ALTER TABLE lexsem.forms ALTER loaded SET DEFAULT false;

\from_install lexsem._mark_by_origin
SELECT lexsem._mark_by_origin(false);

CREATE INDEX synsets_by_lexicon ON lexsem.synsets (loaded, lexicon);
CREATE INDEX senses_by_lexicon ON lexsem.senses (loaded, lexicon);
CREATE INDEX relations_by_lexicon ON lexsem.relations (loaded, lexicon);
CREATE INDEX glosses_by_lexicon ON lexsem.glosses (loaded, lexicon);
CREATE INDEX sense_relations_by_lexicon ON lexsem.sense_relations (loaded, lexicon);
CREATE INDEX forms_by_lexicon ON lexsem.forms (loaded, lexicon);

\from_install lexsem.all_relations
\from_install lexsem._synset_owners
\from_install lexsem._relation_owners
\from_install lexsem._bases
\from_install lexsem.compact
\from_install lexsem.drop_lexicon
\from_install lexsem._cycle_members
\from_install lexsem.validate
DROP FUNCTION lexsem._cycle_members();
\from_install lexsem.export_lmf
