/*
 * word_lists.c
 *	  Builds and searches lists of offensive words and of slang.
 *
 * An entry matches whole words only, so that "ass" says nothing of "class".  Its inflections are
 * spelled out when it is added: taking suffixes off a text instead would find "spic" in "spices".
 */
#include "postgres.h"

#include "lexicon/inflection.h"
#include "lexicon/morphology.h"
#include "text/tokenizer.h"
#include "tone/word_lists.h"
#include "tone/word_lists_data.h"

/* No entry that counts within a phrase has more words. */
#define MAX_ENTRY_WORDS 3

/* A language's worst words come first, since an entry keeps its first listing. */
static const struct
{
	const char *language;  /* in ISO 639-1 */
	const char *long_code; /* in ISO 639-3, as the Open Multilingual Wordnet has it */
	const char *entries;
	Listing listing;
} builtin_lists[] = {
	{"en", "eng", english_obscene, LISTED_OBSCENE}, {"en", "eng", english_vulgar, LISTED_OFFENSIVE},
	{"en", "eng", english_slurs, LISTED_OFFENSIVE}, {"en", "eng", english_alone, LISTED_ALONE},
	{"en", "eng", english_slang, LISTED_SLANG},     {"de", "deu", german, LISTED_OFFENSIVE},
	{"es", "spa", spanish, LISTED_OFFENSIVE},       {"fr", "fra", french, LISTED_OFFENSIVE},
	{"it", "ita", italian, LISTED_OFFENSIVE},       {"nl", "nld", dutch, LISTED_OFFENSIVE},
	{"pt", "por", portuguese, LISTED_OFFENSIVE},
};

Listing
word_list_find(const Strtab *list, Str key)
{
	const StrtabEntry *entry = strtab_find(list, key);

	return entry ? *(const Listing *) strtab_payload(entry) : LISTED_NOT;
}

void
word_list_add(Strtab *list, Str key, Listing listing)
{
	if (key.len > 0 && strtab_find(list, key) == NULL)
		strtab_insert(list, key, strtab_hash(list, key), &listing, sizeof(listing));
}

/* Adds a word with its regular English forms in the given classes. */
static void
add_with_forms(Strtab *list, Str key, uint32 classes, Listing listing)
{
	Respelling forms[MAX_RESPELLINGS];
	int count = regular_forms(key, classes, forms);
	FoldBuffer buffer;

	word_list_add(list, key, listing);

	/* A word of two letters gets only "s", since "hoes" is more often a form of "hoe". */
	for (int i = 0; i < count; i++)
		if (key.len > 2 || forms[i].ending_len == 1)
			word_list_add(list, respell(key, &forms[i], &buffer), listing);
}

/* The English rules also give most plurals of French, Spanish and Portuguese. */
void
word_list_add_with_plural(Strtab *list, Str key, Listing listing)
{
	add_with_forms(list, key, CLASS_BIT(CLASS_NOUN), listing);
}

void
word_list_add_language(Strtab *list, Str language)
{
	for (size_t i = 0; i < lengthof(builtin_lists); i++)
	{
		Str rest = str_from_cstring(builtin_lists[i].entries);
		Listing listing = builtin_lists[i].listing;
		uint32 classes = CLASS_BIT(CLASS_NOUN);

		if (!str_equal(language, str_from_cstring(builtin_lists[i].language)) &&
			!str_equal(language, str_from_cstring(builtin_lists[i].long_code)))
			continue;
		if (listing >= LISTED_OFFENSIVE && str_equal(language, STR("en")))
			classes |= CLASS_BIT(CLASS_VERB);
		while (rest.len > 0)
			add_with_forms(list, str_split(&rest, ','), classes, listing);
	}
}

static inline uint32
letter_bit(char letter)
{
	return 1U << (letter & 31);
}

static bool
has_obscene_root(Str key)
{
	uint32 letters = 0;

	/* Few words have even the first three letters of a root, and that is far quicker to test. */
	for (int i = 0; i < key.len; i++)
		letters |= letter_bit(key.data[i]);
	for (size_t i = 0; i < lengthof(obscene_roots); i++)
	{
		const char *root = obscene_roots[i];

		if (((letter_bit(root[0]) | letter_bit(root[1]) | letter_bit(root[2])) & ~letters) == 0 &&
			memmem(key.data, key.len, root, strlen(root)))
			return true;
	}
	return false;
}

Listing
word_list_search(const Strtab *list, Str key)
{
	Listing worst = word_list_find(list, without_possessive_ending(key));
	int starts[MAX_ENTRY_WORDS]; /* of the latest words */
	Tokenizer tokenizer;

	if (has_obscene_root(key))
		return LISTED_OBSCENE;
	if (skip_small_letters(key, 0) == key.len)
		return worst;
	tokenizer_init(&tokenizer, key);
	for (int nwords = 0; tokenizer_next(&tokenizer); nwords++)
	{
		starts[nwords % MAX_ENTRY_WORDS] = (int) (tokenizer.token.data - key.data);
		for (int i = 0; i < Min(nwords + 1, MAX_ENTRY_WORDS); i++)
		{
			Listing listing = word_list_find(
				list, without_possessive_ending(str_slice(key, starts[i], tokenizer.offset)));

			if (listing >= LISTED_OFFENSIVE)
				worst = Max(worst, listing);
		}
	}
	return worst;
}
