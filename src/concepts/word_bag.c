/*
 * word_bag.c
 *	  Counts the lemmas and phrases of a text.
 *
 * Looking for a phrase at every token would take most of the time.  So one is looked for only where
 * two tokens have the lemmas of some phrase's first two words.
 */
#include "postgres.h"

#include "concepts/word_bag.h"

/* In a bag, a word that the lexicon lacks is known by its key with this bit. */
#define UNKNOWN_WORD 0x80000000U

/* All that a text needs of a token, in one place. */
typedef struct TokenFacts
{
	uint32 word; /* the number of words, if the lexicon lacks it */
	uint32 first_share;
	uint32 first_follower;
	uint32 nfollowers;
	uint16 key_len;
	uint8 nshares;
	bool is_stop;
} TokenFacts;

static uint32
word_or_unknown(const Lexicon *lexicon, uint32 word)
{
	return word == NO_ID ? word_count(lexicon) : word;
}

/* A word of a phrase is met as itself, which may have another lemma, or else inflected. */
static void
read_part(const Lexicon *lexicon, Str part, uint32 *words)
{
	words[0] = word_or_unknown(lexicon, lemmatize_token(lexicon, part).word);
	words[1] = word_or_unknown(lexicon, strtab_id(&lexicon->keys, part));
}

void
list_followers(WordConcepts *image)
{
	const Lexicon *lexicon = concepts_lexicon(image);
	uint32 ngroups = word_count(lexicon) + 1;
	ARRAY_OF(Edge) pairs = {0};
	const uint32 *starts;
	uint32 count = 0;

	for (uint32 word = 0; word < word_count(lexicon); word++)
	{
		uint32 first[2];
		uint32 second[2];
		Str start[2];

		if (!first_two_tokens(strtab_string(&lexicon->keys, word), start))
			continue;
		read_part(lexicon, start[0], first);
		read_part(lexicon, start[1], second);
		for (int i = 0; i < 4; i++)
			array_push(&pairs, (Edge){first[i / 2], second[i % 2]});
	}

	starts = array_group(pairs.items, pairs.count, sizeof(Edge), ngroups);
	image->followers = new_array(uint32, pairs.count);
	image->follower_starts = new_zeroed_array(uint32, (size_t) ngroups + 1);
	for (uint32 word = 0; word < ngroups; word++)
	{
		for_each_member(i, starts, word)
			image->followers[count + i - starts[word]] = pairs.items[i].to;
		count += ids_sort_unique(image->followers + count, starts[word + 1] - starts[word]);
		image->follower_starts[word + 1] = count;
	}
}

BagReader *
bag_reader_use(BagReader *reader, CallSite *site, Str lexicon)
{
	reader->image = call_site_image(site, &word_concepts_image, lexicon);
	require_words(concepts_lexicon(reader->image));
	memo_prepare(&reader->tokens, reader->image, site->cache_context);
	return reader;
}

static TokenFacts
facts_of_lemma(const WordConcepts *image, TokenLemma lemma)
{
	const uint32 *starts = image->vectors.starts.items;
	TokenFacts facts = {word_or_unknown(concepts_lexicon(image), lemma.word),
						.key_len = lemma.key.len, .is_stop = lemma.is_stop};

	facts.first_follower = image->follower_starts[facts.word];
	facts.nfollowers = image->follower_starts[facts.word + 1] - facts.first_follower;
	if (lemma.word != NO_ID)
	{
		facts.first_share = starts[lemma.word];
		facts.nshares = starts[lemma.word + 1] - starts[lemma.word];
	}
	return facts;
}

static void
find_facts(const void *image, Str key, void *facts)
{
	*(TokenFacts *) facts = facts_of_lemma(image, lemmatize_token(concepts_lexicon(image), key));
}

/* A token, until it is known whether a phrase starts with it. */
typedef struct Pending
{
	TokenFacts facts;
	Str token;
} Pending;

/* "seen" numbers the words as the bag does. */
static void
put_in_bag(const WordConcepts *image, const Pending *pending, WordBag *bag, Walk *seen)
{
	TokenFacts facts = pending->facts;
	WordCount word = {1, facts.nshares};
	FoldBuffer buffer;
	Str key = NULL_STR;
	uint32 place;

	if (facts.nshares > 0)
		word.shares = image->vectors.shares.items + facts.first_share;
	else
	{
		key = (Str){fold_word(pending->token, &buffer).data, facts.key_len};
		word.own.id = concept_key(CONCEPT_WORD, key);
		word.token = pending->token;
		facts.word = word.own.id | UNKNOWN_WORD;
	}
	place = walk_find(seen, facts.word);
	if (place != NO_ID)
	{
		bag->items[place].count++;
		return;
	}
	prefetch_bytes(word.shares, word.nshares * sizeof(Share));
	if (key.data)
		word.own.weight = (float4) unknown_word_weight(image, key);
	walk_visit(seen, facts.word, 0, NO_ID);
	array_push(bag, word);
}

static inline bool
may_follow(const WordConcepts *image, const TokenFacts *first, uint32 second)
{
	const uint32 *followers = image->followers + first->first_follower;
	size_t at = ids_lower_bound(followers, first->nfollowers, second);

	return at < first->nfollowers && followers[at] == second;
}

/* A token such as "C++" starts the phrases that its bare word does. */
static inline Pending
begin_pending(const WordConcepts *image, TokenFacts bare, Tokenizer *tokenizer)
{
	uint32 marked = take_marks(concepts_lexicon(image), tokenizer, false);
	Pending pending = {bare, tokenizer->token};

	if (marked != NO_ID)
	{
		pending.facts = facts_of_lemma(image, (TokenLemma){marked});
		pending.facts.first_follower = bare.first_follower;
		pending.facts.nfollowers = bare.nfollowers;
	}
	return pending;
}

/* Makes the pending token a phrase, if it starts one, and moves the tokenizer past that. */
static bool
extend_to_phrase(const WordConcepts *image, Pending *pending, Tokenizer *tokenizer)
{
	Tokenizer again;
	uint32 phrase;

	tokenizer_init(&again, tokenizer->text);
	again.offset = (int) (pending->token.data - tokenizer->text.data);
	tokenizer_next(&again);
	phrase = take_phrase(concepts_lexicon(image), &again);
	if (phrase == NO_ID)
		return false;
	pending->facts = facts_of_lemma(image, (TokenLemma){phrase});
	pending->facts.nfollowers = 0;
	tokenizer->offset = again.offset;
	return true;
}

WordBag
count_words(BagReader *reader, Str text)
{
	const WordConcepts *image = reader->image;
	Pending pending = {{.is_stop = true}};
	WordBag bag = {0};
	Walk seen = {0};
	Tokenizer tokenizer;

	tokenizer_init(&tokenizer, text);
	while (tokenizer_next(&tokenizer))
	{
		TokenFacts facts;

		memo_get(&reader->tokens, tokenizer.word, find_facts, &facts, sizeof(facts));
		if (facts.is_stop && facts.nshares > 0 &&
			stop_word_is_acronym(concepts_lexicon(image), facts.word, text, tokenizer.token))
			facts.is_stop = false;
		if (may_follow(image, &pending.facts, facts.word) &&
			extend_to_phrase(image, &pending, &tokenizer))
			continue;
		if (!pending.facts.is_stop)
			put_in_bag(image, &pending, &bag, &seen);
		pending = begin_pending(image, facts, &tokenizer);
	}
	if (!pending.facts.is_stop)
		put_in_bag(image, &pending, &bag, &seen);
	walk_free(&seen);
	return bag;
}
