/*
 * related_words.c
 *	  The SQL functions that lead from a word to other words.
 */
#include "postgres.h"

#include "lexicon/senses.h"
#include "taxonomy/links.h"

/* (word, pos, lexicon) */
PG_FUNCTION_INFO_V1(lexsem_synonyms);
Datum
lexsem_synonyms(PG_FUNCTION_ARGS)
{
	const Lexicon *lexicon = lexicon_argument(fcinfo, 2);
	Readings readings = readings_argument(fcinfo, lexicon, 1, false);
	Walk seen = {};

	begin_rows(fcinfo);
	for (size_t r = 0; r < readings.count; r++)
		walk_visit(&seen, readings.items[r].sense->word, 0, NO_ID);
	for (size_t r = 0; r < readings.count; r++)
		for_each_in(member, lexicon->members, readings.items[r].sense->synset)
		{
			if (walk_visit(&seen, member->word, 0, NO_ID))
				put_row(fcinfo, str_to_datum(strtab_string(&lexicon->spellings, member->spelling)));
		}
	return (Datum) 0;
}

typedef struct RelatedWords
{
	FunctionCallInfo fcinfo;
	const Lexicon *lexicon;
	const Links *links;
	uint32 type;
	Strtab seen;
} RelatedWords;

static void
put_related_word(RelatedWords *related, Str word)
{
	FoldBuffer buffer;
	uint32 before = strtab_count(&related->seen);

	if (strtab_add(&related->seen, fold_word(word, &buffer)) == before)
		put_row(related->fcinfo, str_to_datum(word));
}

/*
 * Puts out the words to which the sense's own word is linked, along a link between two synsets.
 * Returns false if the lexicon links only those synsets, and none of their words.
 */
static bool
put_linked_words(RelatedWords *related, const Sense *sense, Link link)
{
	const Links *links = related->links;
	bool between_words = false;

	for_each_in(word_link, links->between_words, sense->synset)
	{
		if (memcmp(&word_link->link, &link, sizeof(Link)) != 0 ||
			!strtab_find(&related->lexicon->levels,
						 strtab_string(&links->words, word_link->lexicon)))
			continue;
		between_words = true;
		if (str_equal(strtab_string(&links->words, word_link->source_word),
					  folded_word(related->lexicon, sense->word)))
			put_related_word(related, strtab_string(&links->words, word_link->target_word));
	}
	return between_words;
}

/*
 * Returns the words to which a relation leads from the word in argument 0.  Where only the synsets
 * are linked, as in a lexicon that borrows the English synsets, all words of the other synset
 * count.
 */
static Datum
related_words(FunctionCallInfo fcinfo, Str relation, int pos_number)
{
	const Lexicon *lexicon = lexicon_argument(fcinfo, pos_number + 1);
	const Links *links = call_site_image(fcinfo->flinfo->fn_extra, &links_image,
										 lexicon_name_argument(fcinfo, pos_number + 1));
	RelatedWords related = {fcinfo, lexicon, links, relation_argument(links, relation)};
	Readings readings = readings_argument(fcinfo, lexicon, pos_number, false);

	begin_rows(fcinfo);
	strtab_init(&related.seen, 0);
	for (size_t r = 0; r < readings.count; r++)
		for_each_in(link, links->from, readings.items[r].sense->synset)
		{
			if (link_is(links, *link, related.type) &&
				!put_linked_words(&related, readings.items[r].sense, *link))
				for_each_in(member, lexicon->members, link->target)
					put_related_word(&related,
									 strtab_string(&lexicon->spellings, member->spelling));
		}
	return (Datum) 0;
}

/* (word, pos, lexicon) */
PG_FUNCTION_INFO_V1(lexsem_antonyms);
Datum
lexsem_antonyms(PG_FUNCTION_ARGS)
{
	return related_words(fcinfo, STR("antonym"), 1);
}

/* (word, relation, pos, lexicon) */
PG_FUNCTION_INFO_V1(lexsem_related_words);
Datum
lexsem_related_words(PG_FUNCTION_ARGS)
{
	require_argument(fcinfo, 1, "relation");
	return related_words(fcinfo, PG_GETARG_STR(1), 2);
}
