\i test/setup.psql
BEGIN;
CREATE TEMP TABLE methods AS SELECT unnest('{first,lesk,original_lesk,iterative,viterbi,similarity,pagerank,best}'::text[]) AS method;

-- Ordinals count tokens, and starts count characters; phrases and inflections are found.
SELECT expect_rows($$SELECT ordinal, start, token, lemma, pos, synset FROM lexsem.disambiguate('Zoë’s geese, and xyzzy hot-dogs: looked up!')$$,
    '2|7|geese|goose|n|goose.n.01, 5|24|hot-dogs|hot dog|n|hot_dog.n.01, 7|34|looked up|look up|v|look_up.v.01');
SELECT expect_rows($$SELECT token FROM lexsem.disambiguate('The dog''s tail; hot. Dog')$$, 'dog, tail, Dog');
SELECT expect_rows($$SELECT ordinal, start, token FROM lexsem.disambiguate('Cat’Brien, l''animal')$$, '3|14|animal');
SELECT expect(count(*), '0') FROM methods, unnest(ARRAY['', NULL, ' ...', 'the of and', 'xyzzy']) t, lexsem.disambiguate(t, method);

-- Only "first" ignores the context.  A word is no evidence for itself.
SELECT expect(string_agg(method, ',' ORDER BY method), 'first') FROM methods, lexsem.disambiguate('A firm, a company, a lender: banks keep money.', method)
WHERE lemma = 'bank' AND synset <> 'lender.n.01';
SELECT expect(count(*), '24') FROM methods, lexsem.disambiguate('bank banks bank', method) WHERE synset = 'bank.n.01';

-- The prior is 0.55 ln(count + 1) - 0.6 ln(rank), and the counts are 6 and 4.
SELECT expect_near(confidence, 7 ^ 0.55 / (7 ^ 0.55 + 5 ^ 0.55 / 2 ^ 0.6)) FROM lexsem.disambiguate_tokens('{bank}', method => 'first');

SELECT expect_rows($$SELECT ordinal, start, token, synset FROM lexsem.disambiguate_tokens('{I,saw,the,saw,",",NULL,"hot dogs",cat}',
    '{NULL,see,NULL,NULL,NULL,NULL,hot_dog,cat}', '{NULL,v,NULL,n,NULL,n,n,NULL}')$$,
    '2|3|saw|see.v.01, 4|11|saw|saw.n.01, 7|17|hot dogs|hot_dog.n.01');
SELECT expect_rows($$SELECT synset FROM lexsem.disambiguate_tokens('{saw,cats}', '{saw,xyzzy}', '{v,n}')$$, 'saw.v.01, cat.n.01');
SELECT expect(count(*), '0') FROM (SELECT FROM lexsem.disambiguate_tokens('{}') UNION ALL SELECT FROM lexsem.disambiguate_tokens(NULL, '{a}')) r;

-- Abbreviations, and compounds that the lexicon spells without the hyphen.
INSERT INTO lexsem.senses (lemma, synset) VALUES ('U.K.', 'uk'), ('watchdog', 'dog.n.01');
SELECT expect_rows($$SELECT ordinal, token, synset FROM lexsem.disambiguate('a U.K. watch-dog, a cat')$$, '2|U.K.|uk, 3|watch-dog|dog.n.01, 5|cat|cat.n.01');

SELECT expect_rows(format('SELECT * FROM lexsem.load_semcor(%L)', :'data' || '/semcor'), 'semcor|2|43|9|1');
SELECT expect_rows($$SELECT ordinal, token, tag, lemma, pos, synset FROM lexsem.corpus_tokens WHERE document = 'town' AND sentence = 2 ORDER BY 1$$,
    '9|Ann|NNP|-|n|-, 10|''s|POS|-|x|-, 11|central|JJ|-|a|-, 12|bank|NN|bank|n|lender.n.01, 13|sells|VB|-|v|-, 14|ice cream|NN|ice cream|n|ice_cream.n.01, 15|.|-|-|-|-');

-- Random texts, which cross the ends of passages.
SELECT FROM setseed(0.25);
CREATE TEMP TABLE texts AS
    SELECT n, string_agg(w[1 + floor(random() * cardinality(w))] || (ARRAY[' ', ' ', ' ', '. ', '-', ', "', E'\n\n', '’s '])[1 + floor(random() * 8)], '') AS text
    FROM (SELECT array_agg(lemma ORDER BY lemma) || '{the,é,saw,banks,U.K,.,9}' FROM lexsem.senses) l (w),
         unnest('{1,2,5,30,200,3500}'::int[]) n, generate_series(1, n) GROUP BY n;
CREATE TEMP VIEW answers AS SELECT method, n, d.* FROM methods, texts, lexsem.disambiguate(text, method) d;
CREATE TEMP VIEW sound AS
    SELECT count(*) > 10000 AND bool_and( confidence > 0 AND confidence <= 1
                                         AND synset IN (SELECT lexsem.synsets(lemma, pos, exact => true))) AS holds
    FROM methods, texts, lexsem.disambiguate(text, method);
SELECT expect(holds, 'true') FROM sound;
SELECT expect_rows($$SELECT n, ordinal, start FROM answers EXCEPT SELECT n, ordinal, start FROM texts, lexsem.tokens(text)$$, '');
SELECT expect(bool_and(substr(text, start, length(token)) = token), 'true') FROM texts, lexsem.disambiguate(text) WHERE n < 1000;

-- Three examples are of an ambiguous word: bank, bank and dog.  Each copy of the corpus adds five.
SELECT expect(lexsem.train_lexicon(), '3');
SELECT expect(holds, 'true') FROM sound;
CREATE TEMP VIEW central AS SELECT CASE synset WHEN 'lender.n.01' THEN confidence ELSE 1 - confidence END AS lender
    FROM lexsem.disambiguate_tokens('{the,central,bank}');
CREATE TEMP TABLE before AS TABLE central;
INSERT INTO lexsem.corpus_tokens SELECT corpus, document || n, ordinal, sentence, token, tag, lemma, pos, synset
    FROM lexsem.corpus_tokens, generate_series(1, 19) n;
SELECT expect(lexsem.train_lexicon(corpus => 'semcor'), '103');
SELECT expect(central.lender > greatest(before.lender, 0.5), 'true') FROM central, before;
SELECT expect_rows($$SELECT synset FROM lexsem.disambiguate('We saw a cat and oiled the saw.')$$, 'see.v.01, cat.n.01, saw.n.01');

-- A seed repeats a training, and every kernel gives the same bits.
CREATE TEMP TABLE learned AS TABLE lexsem.learned;
CREATE TEMP TABLE answered AS SELECT * FROM answers WHERE method = 'best';
SELECT FROM lexsem.train_lexicon(corpus => 'semcor');
SELECT expect_same('TABLE learned', 'TABLE lexsem.learned');
SET LOCAL lexsem.max_kernel = portable;
SELECT expect_same('TABLE answered', $$SELECT * FROM answers WHERE method = 'best'$$);

-- Jargon that is added later uses the training of the lexicon that it extends.
INSERT INTO lexsem.lexicons (lexicon, extends) VALUES ('shop', 'default');
INSERT INTO lexsem.synsets (synset, lexicon, definition) VALUES ('vice', 'shop', 'a tool with a heavy blade for cutting wood');
INSERT INTO lexsem.senses (lemma, synset, lexicon) VALUES ('cat', 'vice', 'shop');
SELECT expect_rows($$SELECT synset FROM unnest(ARRAY['cat: cutting wood with a blade', 'cat: furry, it purrs at mice']) t,
    lexsem.disambiguate(t, lexicon => 'shop') WHERE lemma = 'cat'$$, 'vice, cat.n.01');

-- A classifier whose labels are synsets has its say.
SELECT FROM lexsem.train('mine', $$SELECT 'dog', c, l FROM generate_series(1, 20), (VALUES ('a zesty dog', 'hot_dog.n.01'), ('a loyal dog', 'dog.n.01')) v (c, l)$$);
SELECT expect_rows($$SELECT synset FROM lexsem.disambiguate('A zesty dog. A loyal dog.', 'first', model => 'mine')$$, 'hot_dog.n.01, dog.n.01');

\set ON_ERROR_ROLLBACK on
SELECT lexsem.disambiguate('dog', 'guess');
SELECT lexsem.disambiguate('dog', model => 'absent');
SELECT lexsem.disambiguate_tokens('{a,b}', '{a}');
SELECT lexsem.disambiguate_tokens('{a}', pos => '{NOUN}');
SELECT lexsem.train_lexicon(corpus => 'absent');
SELECT lexsem.train_lexicon('klingon');
SELECT lexsem.load_semcor(content => '<a/>');
SELECT lexsem.load_semcor(content => '<a/>', corpus => 'new');
SELECT lexsem.load_semcor(content => '<context filename=a>', corpus => 'new');
SELECT lexsem.load_semcor(content => '<f><context filename="a"/><context filename="a"/></f>', corpus => 'new');
UPDATE lexsem.learned SET data = '\x0101' WHERE part = 'synset';
SELECT lexsem.disambiguate('bank');
SELECT FROM lexsem.drop_lexicon('default', cascade => true);
SELECT expect(count(*), '0') FROM lexsem.learned;
ROLLBACK;

-- A phrase may have punctuation of its own, for every function that finds phrases; other punctuation parts its words.
-- An article and a word make a noun only with a capital.
BEGIN;
INSERT INTO lexsem.senses (lemma, synset) VALUES ('St. Zeno', 'p1'), ('zog''s blen', 'p2'), ('Q.X. Flimp', 'p3'), ('zork/blap drum', 'p4'),
    ('Blen Jr.', 'p5'), ('zogs'' flimp', 'p6'), ('zork blen', 'p7'), ('Q.X.', 'p8'), ('zenoville', 'p1'), ('the Zork', 'p9'), ('zork', 'common'),
    ('blen-o''-flimp', 'p0');
CREATE TEMP TABLE punctuated (body, wanted) AS VALUES ('In St. Zeno, then', 'p1'), ('two zog’s blens', 'p2'), ('the Q.X. Flimp.', 'p3'),
    ('a zork/blap drum', 'p4'), ('Blen Jr. came', 'p5'), ('the zogs'' flimp', 'p6'), ('the zork blen.', 'p7'), ('the Q.X. came', 'p8'),
    ('the zork. Blen', NULL), ('the zork, blen', NULL), (E'the zork\n\nblen', NULL), ('St, Zeno', NULL),
    ('in the Zork', 'p9'), ('a blen-o''-flimp', 'p0'), ('two blen-o’-flimps', 'p0');
SELECT expect_same($$SELECT body, synset::text FROM punctuated, lexsem.disambiguate(body, 'first') WHERE synset LIKE 'p_'$$,
                   'SELECT * FROM punctuated WHERE wanted IS NOT NULL');
SELECT expect_same($$SELECT body, concept FROM punctuated, lexsem.shared_concepts(body, body) WHERE concept LIKE 'p_'$$,
                   'SELECT * FROM punctuated WHERE wanted IS NOT NULL');
SELECT lexsem.create_space('s', phrases => true), lexsem.add_corpus('s', 'SELECT body FROM punctuated');
SELECT expect_rows($$SELECT word FROM lexsem.words WHERE word ~ '[ .]' ORDER BY 1$$,
                   'blen jr., blen o'' flimp, q.x., q.x. flimp, st. zeno, the zork, zog''s blen, zogs'' flimp, zork blen, zork/blap drum');
SELECT expect_rows($$SELECT term, expansion FROM lexsem.expansions('St. Zeno hotel', 'simple')$$, 'St. Zeno|zenoville');
INSERT INTO lexsem.senses (lemma, synset) VALUES ('blenling', 'p5'), ('zk.', 'q1'), ('zork.', 'q2');
SELECT expect_rows($$SELECT term, expansion FROM lexsem.expansions('Blen Jr. hotel', 'simple')$$, 'Blen Jr.|blenling');
SELECT expect_rows($$SELECT token, synset FROM lexsem.disambiguate('4 zk. of zork.', 'first') WHERE token LIKE 'z%'$$, 'zk.|q1, zork|common');
ROLLBACK;

-- So may a single word, at either end.  A mark that follows a word, or itself, starts none.
BEGIN;
INSERT INTO lexsem.senses (lemma, synset) VALUES ('Z', 'p0'), ('Z++', 'p1'), ('Z+', 'p2'), ('Z#', 'p3'), ('.ZET', 'p4'), ('zet', 'p5'),
    ('Blen Z++', 'p6'), ('.77 zork', 'p7'), ('°Q', 'p8'), ('Z++ flimp', 'p9'), ('A+', 'pa'), ('d''Zork blen', 'pb'), ('zork o''', 'pc'),
    ('Z++77', 'pd'), ('AT&A', 'pe'), ('at a', 'pf');
CREATE TEMP TABLE marked (body, token, wanted) AS VALUES ('Z++', 'Z++', 'p1'), ('in (z++), then', 'z++', 'p1'), ('Z++-like', 'Z++', 'p1'),
    ('Z+.', 'Z+', 'p2'), ('a Z#', 'Z#', 'p3'), ('Z +', 'Z', 'p0'), ('Z-', 'Z', 'p0'), ('.ZET', '.ZET', 'p4'), ('on ".zet".', '.zet', 'p4'),
    ('blap.zet', 'zet', 'p5'), ('so...zet', 'zet', 'p5'), ('in Blen Z++.', 'Blen Z++', 'p6'), ('a .77-zork', '.77-zork', 'p7'),
    ('at °Q', '°Q', 'p8'), ('two Z++ flimps', 'Z++ flimps', 'p9'), ('an A+', 'A+', 'pa'), ('the d’Zork blen', 'd’Zork blen', 'pb'),
    ('the zork o’ came', 'zork o’', 'pc'), ('in Z++77', 'Z++77', 'pd'), ('at a AT&A', 'AT&A', 'pe');
SELECT expect_same($$SELECT body, d.token, synset::text FROM marked, lexsem.disambiguate(body, 'first') d WHERE synset LIKE 'p_'$$, 'TABLE marked');
SELECT expect(bool_and(substr(body, start, length(d.token)) = d.token), 'true') FROM marked, lexsem.disambiguate(body) d;
SELECT expect_same($$SELECT body, concept FROM marked, lexsem.shared_concepts(body, body) WHERE concept LIKE 'p_'$$, 'SELECT body, wanted FROM marked');
SELECT expect(lexsem.text_similarity('Z++', 'Z#'), '0');
SELECT lexsem.create_space('s', phrases => true), lexsem.add_corpus('s', 'SELECT body FROM marked');
SELECT expect_rows($$SELECT word FROM lexsem.words WHERE word ~ '[+#.°]' ORDER BY word COLLATE "C"$$,
                   '.77 zork, .zet, a+, blen z++, z#, z+, z++, z++ flimp, z++77, °q');

-- Among random marks, each answer is a lemma that stands where it is said to.
INSERT INTO lexsem.senses (lemma, synset) VALUES ('+Z', 'pg'), ('+°é', 'ph'), ('é°', 'pi');
SELECT FROM setseed(0.75);
CREATE TEMP TABLE noise AS
    SELECT string_agg(('{Z,Z,zet,é,Q,77,A,+,+,#,.,°,&,’," "}'::text[])[1 + floor(random() * 15)], '') AS body
    FROM generate_series(1, 2000) n, generate_series(1, 12) GROUP BY n;
SELECT expect(count(*) > 200 AND bool_and(substr(body, start, length(token)) = token AND synset IN (SELECT lexsem.synsets(token))), 'true')
FROM noise, lexsem.disambiguate(body, 'first');

-- A phrase of one content word is mostly just that word, but not if it is jargon.
INSERT INTO lexsem.lexicons (lexicon, extends) VALUES ('desk', 'default');
INSERT INTO lexsem.senses (lemma, synset, lexicon, tag_count, rank) VALUES ('glorp', 'common', 'default', 5000, 1),
    ('out of glorp', 'plain', 'default', 0, 1), ('off the glorp', 'jargon', 'desk', 0, 1);
SELECT expect_rows($$SELECT synset FROM lexsem.disambiguate('out of glorp, off the glorp', 'first', 'desk')$$, 'common, jargon');

-- What could be the sentence's own quote or stop is taken only after a capital, or for an unknown word.
INSERT INTO lexsem.senses (lemma, synset) VALUES ('Zet!', 'q1'), ('''zet', 'q2'), ('''twixt', 'q3'), ('Zk.', 'q4');
SELECT expect_rows($$SELECT token FROM lexsem.disambiguate('At Zet! a zet! a ''zet'' ''twixt', 'first')$$, 'Zet!, zet, zet, ''twixt');
SELECT expect(lexsem.concepts('Zk.') = lexsem.concepts('Zk'), 'true');
ROLLBACK;

-- An acronym is no stop word, unless the text around it is in capitals too.
BEGIN;
INSERT INTO lexsem.senses (lemma, synset) VALUES ('WHO', 'p1');
CREATE TEMP TABLE cased (body, wanted) AS VALUES ('The WHO said', true), ('WHO', true), ('WHO Says', true), ('Who said', false), ('ASK WHO SAID', false);
SELECT expect_same($$SELECT body, EXISTS (SELECT FROM lexsem.disambiguate(body) WHERE synset = 'p1') FROM cased$$, 'TABLE cased');
SELECT expect_same($$SELECT body, EXISTS (SELECT FROM lexsem.shared_concepts(body, body) WHERE concept = 'p1') FROM cased$$, 'TABLE cased');
ROLLBACK;
