/*
 * morphology.c
 *	  From a word as it is written to its lemmas and senses.
 *
 * A form that is listed as irregular has the lemmas listed.  Any other English word may lose one
 * suffix, as in WordNet's morphy.  In a phrase, any one word may be inflected.
 */
#include "postgres.h"

#include <math.h>

#include "lexicon/morphology.h"

/* No suffix leaves less: "us" is not the plural of "u". */
#define MIN_STEM_BYTES 2

typedef struct SuffixRule
{
	WordClass class;
	Str suffix;
	Str replacement;
} SuffixRule;

#define RULE(class, suffix, replacement)                                                           \
	{                                                                                              \
		class, {suffix, sizeof(suffix) - 1},                                                       \
		{                                                                                          \
			replacement, sizeof(replacement) - 1                                                   \
		}                                                                                          \
	}

/* For each last letter, a list that ends with an empty rule. */
static const SuffixRule *const rules_by_last_letter[256] = {
	['s'] = (const SuffixRule[]){RULE(CLASS_NOUN, "s", ""),
								 RULE(CLASS_NOUN, "'s", ""),
								 RULE(CLASS_NOUN, "ses", "s"),
								 RULE(CLASS_NOUN, "ves", "f"),
								 RULE(CLASS_NOUN, "xes", "x"),
								 RULE(CLASS_NOUN, "zes", "z"),
								 RULE(CLASS_NOUN, "ches", "ch"),
								 RULE(CLASS_NOUN, "shes", "sh"),
								 RULE(CLASS_NOUN, "ies", "y"),
								 RULE(CLASS_VERB, "s", ""),
								 RULE(CLASS_VERB, "ies", "y"),
								 RULE(CLASS_VERB, "es", ""),
								 {0}},
	['n'] = (const SuffixRule[]){RULE(CLASS_NOUN, "men", "man"), {0}},
	['l'] = (const SuffixRule[]){RULE(CLASS_NOUN, "sful", "ful"),
								 RULE(CLASS_NOUN, "esful", "ful"),
								 {0}},
	['d'] = (const SuffixRule[]){RULE(CLASS_VERB, "ed", "e"), RULE(CLASS_VERB, "ed", ""), {0}},
	['g'] = (const SuffixRule[]){RULE(CLASS_VERB, "ing", "e"), RULE(CLASS_VERB, "ing", ""), {0}},
	['r'] = (const SuffixRule[]){RULE(CLASS_ADJECTIVE, "er", ""),
								 RULE(CLASS_ADJECTIVE, "er", "e"),
								 {0}},
	['t'] = (const SuffixRule[]){RULE(CLASS_ADJECTIVE, "est", ""),
								 RULE(CLASS_ADJECTIVE, "est", "e"),
								 {0}},
};

/* Roughly how often a lemma of each class stands bare, and how often in one given inflection. */
static const float4 bare_likelihood[NUM_CLASSES] = {0.7F, 0.35F, 0.95F, 1, 1};
static const float4 inflected_likelihood[NUM_CLASSES] = {0.25F, 0.18F, 0.03F, 0.03F, 0.1F};

/* An irregular form is listed because it is in use. */
#define IRREGULAR_BONUS 2

/* One word of a key is being replaced. */
typedef struct Search
{
	const Lexicon *lexicon;
	const Strtab *table; /* the lexicon's words, or else the starts of its phrases */
	Str key;
	int from;
	int to;
	uint32 classes; /* a bit for each that is wanted */
	BaseForms *forms;
} Search;

static inline void
add_form(const Search *search, uint32 word, WordClass class, float4 likelihood)
{
	BaseForms *forms = search->forms;
	int at = forms->count;

	if (search->table != &search->lexicon->keys)
	{
		forms->count |= word != NO_ID;
		return;
	}
	if (word == NO_ID || search->lexicon->words[word].frequency[class] == 0 || at == MAX_BASE_FORMS)
		return;
	for (int i = 0; i < forms->count; i++)
		if (forms->items[i].word == word && forms->items[i].class == class)
			return;
	for (; at > 0 && forms->items[at - 1].class > class; at--)
		forms->items[at] = forms->items[at - 1];
	forms->items[at] = (BaseForm){word, class, likelihood};
	forms->count++;
}

/* Looks the key up with the bytes from "from" to the word's end replaced. */
static uint32
find_with_ending(const Search *search, int from, Str ending)
{
	char candidate[2 * MAX_WORD_BYTES];
	int rest = search->key.len - search->to;

	if (ending.len + rest == 0)
		return strtab_id(search->table, str_slice(search->key, 0, from));
	memcpy(candidate, search->key.data, from);
	memcpy(candidate + from, ending.data, ending.len);
	memcpy(candidate + from + ending.len, search->key.data + search->to, rest);
	return strtab_id(search->table, (Str){candidate, from + ending.len + rest});
}

/* Returns the classes in which the word is irregular. */
static uint32
try_irregular_forms(const Search *search, uint32 word)
{
	const Lexicon *lexicon = search->lexicon;
	uint32 classes = 0;

	for_each_member(i, lexicon->form_starts, word)
	{
		IrregularForm form = lexicon->forms[i];

		classes |= 1 << form.class;
		if (search->classes & (1 << form.class))
			add_form(
				search,
				find_with_ending(search, search->from, strtab_string(&lexicon->keys, form.lemma)),
				form.class, IRREGULAR_BONUS * inflected_likelihood[form.class]);
	}
	return classes;
}

static void
try_suffixes(const Search *search, uint32 classes)
{
	Str word = str_slice(search->key, search->from, search->to);
	const SuffixRule *rule = rules_by_last_letter[(uint8) word.data[word.len - 1]];

	if (rule == NULL || str_ends_with(word, STR("ss")))
		return;
	for (; rule->suffix.data; rule++)
	{
		int stem = word.len - rule->suffix.len;

		if (stem > 0 && word.data[stem] == rule->suffix.data[0] && (classes & (1 << rule->class)) &&
			stem + rule->replacement.len >= MIN_STEM_BYTES && str_ends_with(word, rule->suffix))
			add_form(search, find_with_ending(search, search->from + stem, rule->replacement),
					 rule->class, inflected_likelihood[rule->class]);
	}
}

/* "word" is the id of the part being replaced, or NO_ID. */
static void
undo_inflection(const Search *search, uint32 word)
{
	const Lexicon *lexicon = search->lexicon;
	uint32 classes = search->classes;

	if (word != NO_ID && lexicon->words[word].is_irregular)
		classes &= ~try_irregular_forms(search, word);

	/* "does" is a verb, but "was" and "its" are no plurals. */
	if (word != NO_ID && lexicon->words[word].is_stop && search->classes != 1 << CLASS_NOUN)
		classes &= 1 << CLASS_VERB;
	if (lexicon->is_english)
		try_suffixes(search, classes);
}

static void
undo_inflections(Search *search, uint32 word)
{
	Str rest = search->key;

	undo_inflection(search, word);
	if (!str_has_space(rest))
		return;
	while (rest.data)
	{
		Str part = str_split(&rest, ' ');

		search->from = (int) (part.data - search->key.data);
		search->to = search->from + part.len;
		undo_inflection(search, strtab_id(&search->lexicon->keys, part));
	}
}

static void
search_base_forms(const Lexicon *lexicon, Str key, uint32 word, char pos, bool exact,
				  BaseForms *forms)
{
	Search search = {lexicon, &lexicon->keys, key,
					 0,       key.len,        pos == ANY_POS ? ~0U : 1U << word_class(pos),
					 forms};

	forms->count = 0;
	for (WordClass class = 0; class < NUM_CLASSES && word != NO_ID; class ++)
		if (search.classes & (1 << class))
			add_form(&search, word, class, bare_likelihood[class]);
	if (!exact && key.len > 0)
		undo_inflections(&search, word);
}

void
find_base_forms(const Lexicon *lexicon, Str key, char pos, bool exact, BaseForms *forms)
{
	search_base_forms(lexicon, key, strtab_id(&lexicon->keys, key), pos, exact, forms);
}

/* The lemma whose forms, over all classes, are together the most frequent. */
static uint32
most_frequent(const Lexicon *lexicon, const BaseForms *forms)
{
	uint32 best = NO_ID;
	float4 best_weight = 0;

	for (int i = 0; i < forms->count; i++)
	{
		uint32 word = forms->items[i].word;
		float4 weight = 0;

		for (int j = i; j < forms->count; j++)
			if (forms->items[j].word == word)
				weight += forms->items[j].likelihood *
						  (float4) lexicon->words[word].frequency[forms->items[j].class];
		if (weight > best_weight)
		{
			best = word;
			best_weight = weight;
		}
	}
	return best;
}

/* Works the likeliest lemma out, or gives NO_ID. */
uint32
choose_lemma(const Lexicon *lexicon, Str key, char pos)
{
	BaseForms forms;

	find_base_forms(lexicon, key, pos, false, &forms);
	return most_frequent(lexicon, &forms);
}

static inline uint32
lemma_of(const Lexicon *lexicon, Str key, uint32 word, char pos)
{
	BaseForms forms;

	if (word != NO_ID && pos == ANY_POS)
		return lexicon->words[word].lemma;
	search_base_forms(lexicon, key, word, pos, false, &forms);
	return most_frequent(lexicon, &forms);
}

/* As choose_lemma(), with the answers that the image holds. */
uint32
likeliest_lemma(const Lexicon *lexicon, Str key, char pos)
{
	return lemma_of(lexicon, key, strtab_id(&lexicon->keys, key), pos);
}

/* In English, an unknown possessive is read as the word without its ending. */
static inline TokenLemma
find_token(const Lexicon *lexicon, Str key)
{
	uint32 word = strtab_id(&lexicon->keys, key);

	if (word == NO_ID && lexicon->is_english && key.len > 2 && str_ends_with(key, STR("'s")))
	{
		key.len -= 2;
		word = strtab_id(&lexicon->keys, key);
	}
	return (TokenLemma){word, key, key.len == 0 || (word != NO_ID && lexicon->words[word].is_stop)};
}

bool
is_stop_token(const Lexicon *lexicon, Str key)
{
	return find_token(lexicon, key).is_stop;
}

TokenLemma
lemmatize_token(const Lexicon *lexicon, Str key)
{
	TokenLemma token = find_token(lexicon, key);
	uint32 lemma = lemma_of(lexicon, token.key, token.word, ANY_POS);

	if (lemma != NO_ID)
		token.word = lemma;
	return token;
}

/* Whether a phrase can start like this, perhaps with one word uninflected. */
bool
phrase_may_go_on(const Lexicon *lexicon, Str key)
{
	BaseForms forms;
	Search search = {lexicon, &lexicon->phrase_starts, key, 0, key.len, ~0U, &forms};

	forms.count = strtab_find(&lexicon->phrase_starts, key) != NULL;
	if (forms.count == 0 && key.len > 0)
		undo_inflections(&search, strtab_id(&lexicon->keys, key));
	return forms.count > 0;
}
