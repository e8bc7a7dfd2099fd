\i test/setup.psql
SELECT expect('bank' ~> 'We need LOANS and money from the Bank', 'lender.n.01'), expect('banks' ~> 'fishing in rivers', 'bank.n.01');
SELECT expect('bank' ~> '', 'bank.n.01'), expect('xyzzy' ~> 'money', NULL), expect(lexsem.lesk('bank', NULL), NULL);

-- Stop words and the word itself are no evidence, and a tie is no answer.
SELECT expect(lexsem.lesk('bank', c, fallback => 'none'), NULL) FROM unnest(ARRAY['', 'into the banks that a bank']) c;
SELECT expect(lexsem.lesk('bank', 'river money', NULL, NULL, 'none', '{definition}', NULL, 'count', 0), NULL);
SELECT expect(lexsem.lesk('bank', 'river money', signature => '{definition}', relevance => 'count', prior => 0), 'bank.n.01');

CREATE TEMP VIEW context AS SELECT 'Money, money! Clerks took the cheque and the loans by the river' AS text;
SELECT expect_rows($$SELECT synset, score, shared::text FROM context,
    lexsem.lesk_scores('bank', text, signature => '{definition}', relevance => 'count', prior => 0)$$, 'lender.n.01|2|{loans,money}, bank.n.01|1|{river}');
SELECT expect_rows($$SELECT score, shared::text FROM context, lexsem.lesk_scores('bank', text,
    signature => '{examples,relations}', weights => '{3,0.25}', relevance => 'count') LIMIT 1$$, '3.25|{cheque,clerks}');
-- The lender's definition has 5 terms; the context has 5 that the lexicon knows.
SELECT expect_near(max(score), 2 / 8.0) FROM context, lexsem.lesk_scores('bank', text, signature => '{definition}', relevance => 'jaccard');
-- Of 41 synsets, one has "loans" and two have "money".
SELECT expect_near(max(score), ln(42 / 1.0) + ln(42 / 2.0)) FROM lexsem.lesk_scores('bank', 'loans money');
SELECT expect_near(max(score), 1) FROM lexsem.lesk_scores('puppy', 'young dogs', signature => '{definition}', relevance => 'cosine');
SELECT expect_near(sum(probability), 1) FROM context, lexsem.lesk_scores('saw', text);
SELECT expect(lexsem.lesk('saw', 'cutting wood', 'n'), 'saw.n.01');
SELECT expect('bank' ~> (repeat('filler words ', 200000) || 'loans money cheque'), 'lender.n.01');

SELECT lexsem.lesk('bank', '', relevance => 'best');
SELECT lexsem.lesk('bank', '', signature => '{colour}');
SELECT lexsem.lesk('bank', '', signature => '{lemmas}', weights => '{1,2}');
SELECT lexsem.lesk('bank', '', prior => 'NaN');
SELECT lexsem.lesk('bank', '', fallback => 'guess');
SELECT lexsem.lesk('bank', '', signature => '{corpus}');
SELECT lexsem.lesk('bank', '', model => 'absent');

-- "lender" brings the five words of its definition, at half weight.
SELECT expect_rows($$SELECT synset, score FROM lexsem.lesk_scores('bank', 'lender', signature => '{definition}',
    relevance => 'count', prior => 0, gloss_context => true)$$, 'lender.n.01|2.5, bank.n.01|0');
-- The lender keeps "money", which is "coins and notes".
SELECT expect_rows($$SELECT synset, score, shared::text FROM lexsem.lesk_scores('bank', 'coins', signature => '{gloss_words}',
    relevance => 'count', prior => 0)$$, 'lender.n.01|1|{coins}, bank.n.01|0|{}');
-- "coins" relates only to "money", the signature has 5 words,
-- and money's bag has itself twice (in 2 of the 41 synsets), "coins" and "notes" (in 1 each).
SELECT expect_near(max(score), ln(42) / sqrt((2 * ln(21)) ^ 2 + 2 * ln(42) ^ 2) / 5)
FROM lexsem.lesk_scores('bank', 'coins', signature => '{definition}', relevance => 'pairs');

BEGIN;
INSERT INTO lexsem.senses (lemma, synset) VALUES ('finance', 'finance'), ('bond', 'bond');
INSERT INTO lexsem.relations VALUES ('firm.n.01', 'domain_topic', 'finance'), ('bond', 'domain_topic', 'finance'),
    ('finance', 'hypernym', 'business');
SELECT expect(lexsem.lesk('bank', '', domain => d, fallback => 'none'), 'lender.n.01') FROM unnest('{finance,business,firm.n.01}'::text[]) d;
SELECT expect(lexsem.lesk('bank', '', domain => 'food.n.01'), 'bank.n.01');
SELECT expect(lexsem.lesk('bank', 'a bond', signature => '{definition}'), 'bank.n.01'),
       expect(lexsem.lesk('bank', 'a bond', signature => '{definition}', fallback => 'domain'), 'lender.n.01'),
       expect(lexsem.lesk('bank', 'a bond by the river', signature => '{definition}', fallback => 'domain'), 'bank.n.01');
SELECT expect_rows($$SELECT shared::text FROM lexsem.lesk_scores('bank', 'finance a bond', signature => '{domain}') LIMIT 1$$, '{bond,finance}');

SELECT expect(lexsem.train('senses', $$VALUES ('bank', 'the bank barks', 'lender.n.01'), ('bank', 'the bank purrs', 'bank.n.01')$$), '2');
SELECT expect_rows($$SELECT synset, score, shared::text FROM lexsem.lesk_scores('bank', 'it barks', signature => '{corpus}',
    model => 'senses', relevance => 'count', prior => 0)$$, 'lender.n.01|1|{barks}, bank.n.01|0|{}');
ROLLBACK;

-- A user's own sense starts from half the probability of the likeliest, in every function.
BEGIN;
UPDATE lexsem.senses SET tag_count = 1000 WHERE lemma = 'bank' AND synset = 'bank.n.01';
INSERT INTO lexsem.senses (lemma, synset) VALUES ('bank', 'memory_bank');
SELECT expect_near(max(probability) FILTER (WHERE synset = 'memory_bank') / max(probability), 0.5) FROM lexsem.lesk_scores('bank', '');
SELECT expect_near(confidence, (SELECT max(probability) FROM lexsem.lesk_scores('bank', '')))
FROM lexsem.disambiguate_tokens('{bank}', pos => '{n}', method => 'first');
ROLLBACK;

-- A context of many distinct words loses none of them, and leaves none behind for the next row.
BEGIN;
CREATE TEMP VIEW many AS SELECT string_agg('w' || translate(i::text, '0123456789', 'bcfghjklmn'), ' ') AS text FROM generate_series(1, 3000) i;
UPDATE lexsem.synsets SET definition = (SELECT text FROM many) WHERE synset = 'bank.n.01';
SELECT expect_rows($$SELECT (SELECT max(score) FROM lexsem.lesk_scores('bank', text, signature => '{definition}', relevance => 'count'))
    FROM (SELECT text FROM many UNION ALL SELECT 'wc wf') texts$$, '3000, 2');
ROLLBACK;
