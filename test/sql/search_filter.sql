\i test/setup.psql
SET default_text_search_config = english;
SET client_min_messages = warning;
CREATE FUNCTION pg_temp.added(query text, lexicon text DEFAULT NULL, senses text DEFAULT 'likely', relations text[] DEFAULT NULL, space text DEFAULT NULL) RETURNS text
    RETURN (SELECT coalesce(string_agg(expansion, ', ' ORDER BY expansion COLLATE "C"), '') FROM lexsem.expansions(query, NULL, relations, NULL, senses, lexicon, space));

BEGIN;
SELECT expect(count(*), '1') FROM lexsem.load_lmf(:'data' || '/labels.xml');
SET LOCAL lexsem.lexicon = labels;
-- A word that is mostly obscene stays out in its harmless sense, and so does a phrase that has it.
SELECT expect(pg_temp.added('paddle', senses => 'all'), 'oar'), expect(pg_temp.added('foxglove', senses => 'all'), ''),
       expect(pg_temp.added('blarg'), 'oar, paddle'), expect(pg_temp.added('obscenity', senses => 'all', relations => '{is_exemplified_by}'), 'dirty word');
-- A harmless word is shown, but its offensive sense is not followed.
SELECT expect(pg_temp.added('scoop', senses => 'all'), 'ladle, trowel'), expect(pg_temp.added('trowel'), 'scoop');
-- Labels on one sense; in a definition; and an "offensive" that is no label.
SELECT expect(pg_temp.added('lame', senses => 'all'), 'halt'), expect(pg_temp.added('mess', senses => 'all'), ''), expect(pg_temp.added('lineman'), 'blocker');
-- Of a synset that is called disparaging, only the words that definitions use are plain.
SELECT expect(pg_temp.added('teacher', senses => 'all'), 'instructor');
-- Slang is added only when all senses are asked for, but may be typed.
SELECT expect(pg_temp.added('potato'), 'tuber'), expect(pg_temp.added('potato', senses => 'all'), 'spudgy, tuber'), expect(pg_temp.added('spudgy'), 'potato, tuber'),
       expect(pg_temp.added('cash'), ''), expect(pg_temp.added('cash', senses => 'all'), 'dosh');
SELECT expect(count(*) FILTER (WHERE concept ~ 'blarg|zorble|grunk'), '0'), expect(count(*) > 10, 'true')
FROM unnest('{paddle,scoop,foxglove,obscenity}'::text[]) w, lexsem.shared_concepts(w, w);
SELECT expect(bool_or(concept = 'blarg'), 'true') FROM lexsem.shared_concepts('blarg', 'blarg');
SELECT expect(count(*), '2') FROM lexsem.synonyms('paddle');

-- The labels hold in a lexicon that extends this one, whose own words are never taken for slang.
INSERT INTO lexsem.lexicons (lexicon, extends, language) VALUES ('shop', 'labels', NULL), ('french', NULL, 'fra'), ('swedish', NULL, 'swe');
INSERT INTO lexsem.senses (lemma, synset, lexicon) SELECT new, synset, 'shop'
FROM (VALUES ('readies', 'dosh'), ('spud', 'tuber'), ('zorbles pole', 'oar'), ('fucking oar', 'oar')) v (new, old) JOIN lexsem.senses ON lemma = old;
SELECT expect(pg_temp.added('cash', 'shop'), 'readies'), expect(pg_temp.added('potato', 'shop'), 'spud, tuber'), expect(pg_temp.added('paddle', 'shop', 'all'), 'oar');

-- They hold for another language's words on those synsets, whatever its own definitions say.
INSERT INTO lexsem.senses (lemma, synset, lexicon, rank) SELECT new, synset, lexicon_name, 1
FROM (VALUES ('zob', 'zorble', 'french'), ('zigue', 'zorble', 'french'), ('zob', 'oar', 'french'), ('rame', 'oar', 'french'), ('pagaie', 'oar', 'french'),
             ('putain de rame', 'oar', 'french'), ('géant', 'grunk', 'french'), ('grognard', 'grunk', 'french'),
             ('slut', 'halt', 'swedish'), ('stopp', 'halt', 'swedish')) v (new, old, lexicon_name) JOIN lexsem.senses ON lemma = old;
INSERT INTO lexsem.glosses (synset, lexicon, definition) SELECT synset, 'french', 'un homme très grand' FROM lexsem.senses WHERE lemma = 'grunk';
SELECT expect(pg_temp.added('rame', 'french', 'all'), 'pagaie'), expect(pg_temp.added('zigue', 'french', 'all'), ''),
       expect(pg_temp.added('géant', 'french', 'all'), ''), expect(pg_temp.added('stopp', 'swedish'), 'slut');

-- A space's near words, with a lexicon and without.  Only whole words count, but in any form.
SELECT expect(count(*), '1') FROM lexsem.create_space('near', min_count => 1, window_size => 1);
SELECT expect(count(*), '1') FROM lexsem.add_corpus('near', $$VALUES ('brew espresso'), ('brew shits'), ('brew motherfuckin'), ('brew spices'), ('brew classes'),
    ('dig hole'), ('dig zorblen'), ('dig grunks'), ('dig pissed'), ('dig lattes')$$);
INSERT INTO lexsem.lexicons (lexicon) VALUES ('none');
SELECT expect(pg_temp.added('espresso', 'none', space => 'near'), 'classes, spices'), expect(pg_temp.added('hole', space => 'near'), 'lattes');
INSERT INTO lexsem.blocked_expansions VALUES ('spice', 'espressos', 'none'), ('class', NULL, 'none');
SELECT expect(pg_temp.added('espresso', 'none', space => 'near'), '');
ROLLBACK;

-- Blocked expansions: for one term or for all, in any form, and in the lexicons that extend theirs.
BEGIN;
INSERT INTO lexsem.lexicons (lexicon, extends) VALUES ('shop', 'default'), ('outlet', 'shop');
INSERT INTO lexsem.senses (lemma, synset) VALUES ('critter', 'animal.n.01'), ('snow goose', 'snowbird'), ('wavey', 'snowbird');
SELECT expect(pg_temp.added('beast'), 'animal, critter');
INSERT INTO lexsem.blocked_expansions (expansion, term) VALUES ('Animals', 'BEASTS'), ('snow-geese', NULL), ('', NULL), ('firm', ''), (repeat('x', 2000), 'cat');
SELECT expect(pg_temp.added('beast'), 'critter'), expect(pg_temp.added('beasts', 'outlet', 'all'), 'critter'), expect(pg_temp.added('critter'), 'animal, beast'),
       expect(pg_temp.added('animal'), 'beast, critter'), expect(pg_temp.added('wavey'), ''), expect(pg_temp.added('company'), 'firm'),
       expect(lexsem.expand_query('beast animal'), $$( 'beast' | 'critter' ) & ( 'anim' | 'beast' | 'critter' )$$);
INSERT INTO lexsem.blocked_expansions VALUES ('go', NULL, 'shop'), ('puppy', 'pet', 'shop');
SELECT expect(pg_temp.added('travel'), 'go, went'), expect(pg_temp.added('travel', 'shop'), ''), expect(pg_temp.added('travel', 'outlet'), ''),
       expect(pg_temp.added('pet', 'shop', relations => '{hyponym}'), 'dog');
-- A blocked expansion takes no room from another.
SELECT expect_rows($$SELECT expansion FROM lexsem.expansions('beast', max_terms => 1)$$, 'critter');
DELETE FROM lexsem.blocked_expansions;
SELECT expect(pg_temp.added('beast'), 'animal, critter');
ROLLBACK;

-- Only the first megabyte of a query is read, and no character is cut in two.
SELECT expect(lexsem.expand_query(repeat(' ', 1048572) || 'cat dog'), $$'cat'$$), expect(lexsem.expand_query(repeat(' ', 1048571) || 'cat€dog'), $$'cat'$$);
