/*
 * word_bag.c
 *	  Counts the lemmas and phrases of a text.
 */
#include "postgres.h"

#include "concepts/word_bag.h"

/* In a bag, a word that the lexicon lacks is known by its key with this bit. */
#define UNKNOWN_WORD 0x80000000U

BagReader *
bag_reader_use(BagReader *reader, CallSite *site, Str lexicon)
{
	reader->image = call_site_image(site, &word_concepts_image, lexicon);
	require_words(concepts_lexicon(reader->image));
	text_reader_prepare(&reader->text, reader->image->signatures->forms, site->cache_context);
	return reader;
}

/* "seen" numbers the words as the bag does. */
static void
put_in_bag(const BagReader *reader, const Token *token, WordBag *bag, Walk *seen)
{
	const ShareLists *vectors = &reader->image->vectors;
	const Form *form = token->form;
	uint32 key = form->lemma == NO_ID ? concept_key(CONCEPT_WORD, form_key(form)) : 0;
	uint32 id = form->lemma == NO_ID ? key | UNKNOWN_WORD : form->lemma;
	uint32 place = walk_find(seen, id);
	WordCount word = {1};

	if (place != NO_ID)
	{
		bag->items[place].count++;
		return;
	}
	if (form->lemma == NO_ID)
	{
		word.own = (Share){key, (float4) unknown_word_weight(reader->image, form_key(form))};
		word.token = token_text(&reader->text, token);
		word.token.len -= token->ending_bytes;
	}
	else
	{
		word.shares = group_items(*vectors, id, &word.nshares);
		prefetch_bytes(word.shares, word.nshares * sizeof(Share));
	}
	walk_visit(seen, id, 0, NO_ID);
	array_push(bag, word);
}

WordBag
count_words(BagReader *reader, Str text)
{
	WordBag bag = {};
	Walk seen = {};
	const Token *token;

	text_reader_start(&reader->text, text);
	while ((token = read_phrase(&reader->text)) != NULL)
		if (!token->is_stop)
			put_in_bag(reader, token, &bag, &seen);
	walk_free(&seen);
	return bag;
}
