\i test/setup.psql
BEGIN;
SELECT expect_rows(format('SELECT * FROM lexsem.load_lmf(%L)', :'data' || '/birds.xml'), 'birds|5|6|3|1|tags: 1');
SELECT expect_rows($$SELECT synset, ili FROM lexsem.synsets WHERE lexicon = 'birds' ORDER BY source_id$$,
    'birds:bird.n.01|i1, birds:goose.n.01|i2, birds:goose.n.02|in, birds:fly.v.01|-, birds:birds-5-n|-');
SET LOCAL lexsem.lexicon = birds;
SELECT expect_rows($$SELECT lexsem.lemmas('birds:bird.n.01')$$, 'bird, fowl');
SELECT expect(lexsem.definition('birds:bird.n.01'), 'an animal with feathers'), expect('geese' <^> 'fowl', '1');
SELECT expect_rows($$SELECT sense_key, tag_count FROM lexsem.senses WHERE lemma = 'bird'$$, 'bird%1:05:00::|7');
SELECT expect_rows($$SELECT lexsem.resolve(n) FROM unnest('{i2,goose.n.01,birds-2-n,flier.n.01,in}'::text[]) n$$,
    'birds:goose.n.01, birds:goose.n.01, birds:goose.n.01, birds:goose.n.01, -');
SELECT expect_rows($$SELECT lexsem.related('birds:bird.n.01', 'ability_verb')$$, 'birds:fly.v.01');
RESET lexsem.lexicon;

SAVEPOINT s;
SELECT expect_rows(format($$SELECT lexicon, synsets FROM lexsem.load_lmf(%L, 'uccelli', attach_to => 'birds')$$, :'data' || '/birds-extension.xml'), 'uccelli|1');
SELECT expect_rows($$SELECT lexsem.synsets('oca', lexicon => 'uccelli')$$, 'birds:goose.n.01');
ROLLBACK TO s;
SELECT expect_rows(format('SELECT lexicon, synsets, senses FROM lexsem.load_lmf(content => pg_read_binary_file(%L))', :'data' || '/birds-extension.xml'),
    'uccelli|2|2, farm|1|2');
SELECT expect_rows($$SELECT lexsem.synsets('bird', lexicon => 'farm')$$, 'farm:bird.n.01, birds:bird.n.01');
SELECT expect(lexsem.definition('birds:goose.n.01', 'farm'), 'a bird kept for its eggs');
SELECT expect_rows($$SELECT lexsem.related_words('goose', 'masculine', lexicon => 'farm')$$, 'gander');
SELECT expect(lexsem.translate('birds:goose.n.01', 'uccelli'), 'uccelli:oca.n.01'), expect(lexsem.translate('birds:bird.n.01', 'uccelli'), NULL);
SAVEPOINT ilis;
INSERT INTO lexsem.synsets (synset, lexicon, ili)
    VALUES ('x2', 'uccelli', 'i0'), ('x1', 'uccelli', 'i0'), ('y', 'birds', 'i0'), ('x3', 'uccelli', 'in'), ('z', 'birds', 'in');
SELECT expect_rows($$SELECT s, t FROM unnest('{y,x2,z,unheard,NULL}'::text[]) s, lexsem.translate(s, 'uccelli') t
    WHERE t IS NOT NULL$$, 'y|x1');
ROLLBACK TO ilis;

-- Hindi hangs on the English graph.
SELECT expect_rows(format('SELECT * FROM lexsem.load_omw(%L)', :'data' || '/hindi.tab'),
    'hin|0|13|0|5|lexical gaps: 2; rows that are neither lemmas nor glosses: 1; offsets that WordNet does not have: 1; repeated senses: 1');
SET LOCAL lexsem.lexicon = hin;
SELECT expect_rows($$SELECT lexsem.lemmas('dog.n.01')$$, 'कुत्ता, श्वान');
SELECT expect('कुत्ता' <^> 'बिल्ली', '2'), expect(lexsem.translate('dog.n.01', 'hin'), 'dog.n.01');
SELECT expect(lexsem.definition('dog.n.01'), 'भौंकने वाला जानवर'), expect(lexsem.definition('puppy.n.01'), 'a young dog');
SELECT expect_rows($$SELECT token, stop FROM lexsem.tokens('कुत्ता श्वान है।बिल्ली')$$, 'कुत्ता|false, श्वान|false, है|true, बिल्ली|false');
SELECT expect_rows($$SELECT lexsem.synsets(j || 'मीन') FROM unnest(ARRAY[U&'\095B', U&'\091C\093C']) j$$, 'earth.n.01, earth.n.01');
SELECT expect_rows($$SELECT lexsem.antonyms('बड़ा')$$, 'छोटा');
SELECT expect_rows($$SELECT lexsem.synsets('विशाल') UNION ALL SELECT lexsem.synsets('tools')$$, 'huge.s.01');
SELECT expect('सोना' ~> 'रात को नींद में सोना', 'sleep.v.01'), expect('सोना' ~> 'सोना पीली धातु है', 'money.n.01');
RESET lexsem.lexicon;

-- Exporting and loading again gives the same tables, for every kind of lexicon.
SELECT expect(lexsem.add_paths($$VALUES ('A&B > "C" <é')$$, lexicon => 'shop'), '2');
UPDATE lexsem.synsets SET definition = E' two\nlines ]]>' WHERE synset = 'A&B';
UPDATE lexsem.senses SET member = 1, loaded = true WHERE lexicon = 'shop';
UPDATE lexsem.synsets SET loaded = true WHERE lexicon = 'shop';
UPDATE lexsem.relations SET loaded = true WHERE lexicon = 'shop';
UPDATE lexsem.lexicons SET language = 'en' WHERE lexicon = 'shop';
CREATE TEMP VIEW everything AS
    SELECT (to_jsonb(t) - 'format')::text FROM lexsem.lexicons t UNION ALL SELECT t::text FROM lexsem.synsets t
    UNION ALL SELECT (to_jsonb(t) - CASE WHEN lexicon = 'hin' THEN 'member' ELSE '' END)::text FROM lexsem.senses t
    UNION ALL SELECT t::text FROM lexsem.relations t UNION ALL SELECT t::text FROM lexsem.sense_relations t
    UNION ALL SELECT t::text FROM lexsem.glosses t UNION ALL SELECT t::text FROM lexsem.forms t
    UNION ALL SELECT t::text FROM lexsem.frames t UNION ALL SELECT t::text FROM lexsem.pronunciations t;
CREATE TEMP TABLE before AS TABLE everything;
CREATE TEMP TABLE files AS
    SELECT n, name, lexsem.export_lmf(name) AS xml FROM unnest('{default,birds,farm,uccelli,hin,shop}'::text[]) WITH ORDINALITY l (name, n);
SELECT expect(count(lexsem.drop_lexicon(name)), '6') FROM (SELECT name FROM files ORDER BY n DESC) f;
SELECT expect(count(*), '0') FROM everything;
SELECT expect(sum(skipped), '0') FROM (SELECT xml FROM files ORDER BY n) f, lexsem.load_lmf(content => convert_to(xml, 'UTF8'));
SELECT expect_same('TABLE everything', 'TABLE before');
SELECT expect(lexicon, 'copy') FROM files, lexsem.load_lmf(NULL, 'copy', convert_to(xml, 'UTF8')) WHERE name = 'birds';
SELECT expect('copy:goose.n.01'::synset <@ 'copy:bird.n.01', 'true');
UPDATE lexsem.synsets SET definition = chr(7) WHERE synset = 'A&B';
SAVEPOINT exported;
SELECT lexsem.export_lmf('shop');
ROLLBACK TO exported;
SELECT FROM files, lexsem.load_lmf(NULL, 'other shop', convert_to(xml, 'UTF8')) WHERE name = 'shop';
ROLLBACK;

-- White space in a text is collapsed, unless xml:space on it or around it says otherwise.
BEGIN;
SELECT expect(synsets, '2') FROM lexsem.load_lmf(content => convert_to(E'<LexicalResource><Lexicon id="x" language="en">
    <Synset id="a"><Definition>\r\n  two\n\tlines </Definition><Example xml:space="preserve"> a  b</Example><Example>a  b</Example></Synset>
    <Synset id="b" xml:space="preserve"><Definition>c  d </Definition><Example xml:space="default"> c  d</Example></Synset>
    </Lexicon></LexicalResource>', 'UTF8'));
SELECT expect_rows($$SELECT definition, array_to_string(examples, '/') FROM lexsem.synsets WHERE lexicon = 'x' ORDER BY source_id$$,
    'two lines| a  b/a b, c  d |c d');
ROLLBACK;

-- Bad files.
CREATE FUNCTION pg_temp.lmf(body text) RETURNS SETOF record LANGUAGE sql AS $$
    SELECT lexsem.load_lmf(content => convert_to(E'<LexicalResource>\n<Lexicon id="x" language="en">\n' || body || '</Lexicon></LexicalResource>', 'UTF8')) $$;
SELECT pg_temp.lmf('<Synset id="a">');
SELECT pg_temp.lmf('<Synset id="a"/><Synset id="a"/>');
SELECT pg_temp.lmf('<Synset/>');
SELECT pg_temp.lmf('<Sense id="a" synset="b"/>');
SELECT pg_temp.lmf('<Synset id="a"><SynsetRelation relType="hypernym" target="b"/></Synset>');
SELECT pg_temp.lmf('<LexicalEntry id="e"><Lemma writtenForm="w" partOfSpeech="noun"/></LexicalEntry>');
SELECT pg_temp.lmf('<Extends ref="absent"/>');
SELECT lexsem.load_lmf(content => '<LexicalResource><Lexicon');
SELECT lexsem.load_lmf(content => '<html/>');
SELECT lexsem.load_lmf(content => '<!DOCTYPE a [<!ENTITY b "c">]><LexicalResource/>');
SELECT lexsem.load_lmf();
SELECT lexsem.load_omw(content => E'00000600-n\tita:lemma\tcane\ndog\tita:lemma\tcane');
SELECT lexsem.load_omw(content => '\x0a0ae9');
SELECT lexsem.load_ic(ic => 'x', content => E'100n 5\n200n many');
SELECT lexsem.load_wordnet(:'data' || '/wordnet');
SELECT lexsem.load_wordnet('/no/such/folder', 'other');
SELECT expect_rows('SELECT lexicon FROM lexsem.lexicons', 'default');
