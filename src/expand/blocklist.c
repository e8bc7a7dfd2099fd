/*
 * blocklist.c
 *	  Builds and searches the image of the expansions that a user has blocked.
 *
 * A row holds for every form of its words.  Two texts are taken for forms of one word if they fold
 * alike or share a lemma.
 */
#include "postgres.h"

#include "expand/blocklist.h"
#include "lexicon/inflection.h"
#include "lexicon/morphology.h"

/* A folded text, and then what it may be a form of.  It has none if the text is no word. */
typedef struct Lemmas
{
	int count;
	Str items[MAX_BASE_FORMS + 1];
	FoldBuffer folded;
} Lemmas;

/* A space's words need not be in the lexicon, which then cannot undo an English plural. */
static void
guess_singulars(Lemmas *lemmas, Str key)
{
	Respelling guesses[MAX_RESPELLINGS];
	Str owner = without_possessive_ending(key);
	int count = regular_lemmas(owner, CLASS_BIT(CLASS_NOUN), guesses);
	FoldBuffer buffer;

	if (owner.len < key.len)
		lemmas->items[lemmas->count++] = owner;
	for (int i = 0; i < count; i++)
		lemmas->items[lemmas->count++] = str_copy(respell(owner, &guesses[i], &buffer));
}

static void
find_lemmas(const Lexicon *lexicon, Str text, Lemmas *lemmas)
{
	Str key = fold_word(text, &lemmas->folded);
	BaseForms forms;

	lemmas->count = 0;
	if (key.len == 0)
		return;
	lemmas->items[lemmas->count++] = key;
	find_base_forms(lexicon, key, ANY_POS, false, &forms);
	for (int i = 0; i < forms.count; i++)
		lemmas->items[lemmas->count++] = folded_word(lexicon, forms.items[i].word);
	if (forms.count == 0 && lexicon->is_english)
		guess_singulars(lemmas, key);
}

#define PAIR(term, expansion)                                                                      \
	((Str){(const char *) (uint32[]){term, expansion}, 2 * sizeof(uint32)})

static void
add_row(Blocklist *blocklist, Str term, Str expansion)
{
	Lemmas terms = {};
	Lemmas expansions;

	if (term.data)
		find_lemmas(blocklist->lexicon, term, &terms);
	find_lemmas(blocklist->lexicon, expansion, &expansions);
	for (int e = 0; e < expansions.count; e++)
	{
		uint32 id = strtab_add(&blocklist->words, expansions.items[e]);

		if (term.data == NULL)
			strtab_add(&blocklist->pairs, PAIR(NO_ID, id));
		for (int t = 0; t < terms.count; t++)
			strtab_add(&blocklist->pairs, PAIR(strtab_add(&blocklist->words, terms.items[t]), id));
	}
}

static void
build_blocklist(void *view, const ImageScope *scope)
{
	Blocklist *blocklist = view;
	RowReader reader;

	strtab_init(&blocklist->words, 0);
	strtab_init(&blocklist->pairs, 0);
	reader_open(
		&reader, TABLE_BLOCKED_EXPANSIONS, GetActiveSnapshot(),
		COLUMNS({"term", COLUMN_TEXT}, {"expansion", COLUMN_TEXT}, {"lexicon", COLUMN_TEXT}));
	while (reader_next(&reader))
		if (strtab_find(&blocklist->lexicon->levels, reader_str(&reader, 2)))
			add_row(blocklist, reader_is_null(&reader, 0) ? NULL_STR : reader_str(&reader, 0),
					reader_str(&reader, 1));
}

static void
layout_blocklist(Layout *layout, void *view)
{
	Blocklist *blocklist = view;

	strtab_layout(layout, &blocklist->words);
	strtab_layout(layout, &blocklist->pairs);
}

const ImageKind blocklist_image = {
	.name = "blocklist",
	.view_size = sizeof(Blocklist),
	.rows[ROWS_OF_CHAIN] = TABLE_BIT(TABLE_BLOCKED_EXPANSIONS),
	.extent = EXTENT_LEXICON,
	.is_light = true,
	.parents = {&lexicon_image},
	.build = build_blocklist,
	.layout = layout_blocklist,
};

static bool
is_blocked_for_term(const Blocklist *blocklist, Str term, uint32 expansion)
{
	Lemmas terms;

	if (strtab_find(&blocklist->pairs, PAIR(NO_ID, expansion)))
		return true;
	find_lemmas(blocklist->lexicon, term, &terms);
	for (int t = 0; t < terms.count; t++)
		if (strtab_find(&blocklist->pairs,
						PAIR(strtab_id(&blocklist->words, terms.items[t]), expansion)))
			return true;
	return false;
}

bool
blocklist_has(const Blocklist *blocklist, Str term, Str expansion)
{
	Lemmas expansions;

	if (strtab_count(&blocklist->pairs) == 0)
		return false;
	find_lemmas(blocklist->lexicon, expansion, &expansions);
	for (int e = 0; e < expansions.count; e++)
	{
		uint32 id = strtab_id(&blocklist->words, expansions.items[e]);

		if (id != NO_ID && is_blocked_for_term(blocklist, term, id))
			return true;
	}
	return false;
}
