/*
 * morphology.c
 *	  From a word as it is written to its lemmas.
 *
 * The input is a folded word or phrase, called the key.  The output is each lemma and word class of
 * which the key can be a form.  The key is looked up in the steps that variants.h lists, and the
 * first step that finds anything ends the search, so that "año" and "ano" stay apart.  A step
 *tries:
 *
 * 1. the key itself;
 * 2. the lemmas that the table "forms" lists for it;
 * 3. in English, and in the word classes for which none is listed, the rules of inflection.c;
 * 4. in a phrase, 2 and 3 on each of its words in turn;
 * 5. in English, all of these on the key without its possessive ending, for nouns.
 *
 * Points 1 to 4 follow WordNet's morphy.
 */
#include "postgres.h"

#include "port/pg_bitutils.h"

#include "lexicon/inflection.h"
#include "lexicon/morphology.h"

/* Roughly how often a lemma of each class stands bare, and how often in one given inflection. */
static const float4 bare_likelihood[NUM_CLASSES] = {0.7F, 0.35F, 0.95F, 1, 1};
static const float4 inflected_likelihood[NUM_CLASSES] = {0.25F, 0.18F, 0.03F, 0.03F, 0.1F};

/* An irregular form is listed because it is in use. */
#define IRREGULAR_BONUS 2

/* One step of the search for a key's lemmas. */
typedef struct Search
{
	const Lexicon *lexicon;
	Str key;
	uint32 classes; /* a CLASS_BIT for each class that is wanted */
	BaseForms *forms;
} Search;

static inline int
find_words(const Lexicon *lexicon, LookupStep step, Str key, uint32 *words)
{
	if (step != LOOKUP_AS_TYPED)
		return find_variants(lexicon->variants, &lexicon->keys, step, key, words);
	words[0] = strtab_id(&lexicon->keys, key);
	return words[0] != NO_ID;
}

/* Adds a word in each of the given classes in which it has senses. */
static void
add_lemma(const Search *search, uint32 word, uint32 classes, const float4 *likelihoods,
		  float4 factor)
{
	BaseForms *forms = search->forms;

	for (classes &= search->classes; classes != 0; classes &= classes - 1)
	{
		WordClass class = pg_rightmost_one_pos32(classes);
		bool skip = search->lexicon->words[word].frequency[class] == 0;
		int at = forms->count;

		for (int i = 0; i < forms->count && !skip; i++)
			skip = forms->items[i].word == word && forms->items[i].class == class;
		if (skip || at == MAX_BASE_FORMS)
			continue;
		for (; at > 0 && forms->items[at - 1].class > class; at--)
			forms->items[at] = forms->items[at - 1];
		forms->items[at] = (BaseForm){word, class, factor * likelihoods[class]};
		forms->count++;
	}
}

/* Finds the words that match the key when a slice of it is replaced. */
static int
find_with_replacement(const Search *search, Str slice, Str replacement, uint32 *words)
{
	char buffer[MAX_WORD_BYTES];
	int before = (int) (slice.data - search->key.data);
	int after = search->key.len - before - slice.len;
	Str candidate = {search->key.data, before + replacement.len + after};

	if (candidate.len > MAX_WORD_BYTES)
		return 0;
	if (candidate.len > before)
	{
		memcpy(buffer, search->key.data, before);
		memcpy(buffer + before, replacement.data, replacement.len);
		memcpy(buffer + before + replacement.len, slice.data + slice.len, after);
		candidate.data = buffer;
	}
	return find_words(search->lexicon, search->forms->step, candidate, words);
}

/* Tries the lemmas listed for a word of the key, and returns the classes in which it has any. */
static uint32
try_listed_lemmas(const Search *search, Str part, uint32 word)
{
	const Lexicon *lexicon = search->lexicon;
	uint32 classes = 0;

	for_each_member(i, lexicon->form_starts, word)
	{
		IrregularForm form = lexicon->forms[i];
		uint32 lemmas[MAX_VARIANTS];
		int count = 1;

		lemmas[0] = form.lemma;
		if (part.len < search->key.len)
			count = find_with_replacement(search, part, strtab_string(&lexicon->keys, form.lemma),
										  lemmas);
		for (int j = 0; j < count; j++)
			add_lemma(search, lemmas[j], CLASS_BIT(form.class), inflected_likelihood,
					  IRREGULAR_BONUS);
		classes |= CLASS_BIT(form.class);
	}
	return classes;
}

static bool
has_name_sense(const Lexicon *lexicon, uint32 word)
{
	for_each_member(i, lexicon->sense_starts, word)
		if (lexicon->senses[i].is_name)
			return true;
	return false;
}

static void
try_spelling_rules(const Search *search, Str part, uint32 classes)
{
	Respelling guesses[MAX_RESPELLINGS];
	int nguesses = regular_lemmas(part, classes, guesses);

	for (const Respelling *guess = guesses; guess < guesses + nguesses; guess++)
	{
		uint32 lemmas[MAX_VARIANTS];
		int count = find_with_replacement(search, str_slice(part, guess->stem_len, part.len),
										  (Str){guess->ending, guess->ending_len}, lemmas);

		for (int i = 0; i < count; i++)
		{
			const Word *lemma = &search->lexicon->words[lemmas[i]];
			uint32 fitting = guess->classes;

			/* Particles have no degrees: "inner" and "upper" are no comparatives. */
			if (lemma->is_stop && lemma->frequency[CLASS_ADVERB] > 0)
				fitting &= ~CLASS_BIT(CLASS_ADJECTIVE);
			if (!guess->names_only || has_name_sense(search->lexicon, lemmas[i]))
				add_lemma(search, lemmas[i], fitting, inflected_likelihood, 1);
		}
	}
}

/* Undoes the inflection of the key or of one of its words, given the words that this matches. */
static void
undo_inflection(const Search *search, Str part, const uint32 *words, int nwords)
{
	const Lexicon *lexicon = search->lexicon;
	uint32 classes = search->classes;

	for (int i = 0; i < nwords; i++)
	{
		if (lexicon->words[words[i]].is_irregular)
			classes &= ~try_listed_lemmas(search, part, words[i]);

		/* "does" is a verb, but "was" and "its" are no plurals. */
		if (lexicon->words[words[i]].is_stop && search->classes != CLASS_BIT(CLASS_NOUN))
			classes &= CLASS_BIT(CLASS_VERB);
	}
	if (lexicon->is_english)
		try_spelling_rules(search, part, classes);
}

static void
undo_inflections(const Search *search, const uint32 *words, int nwords)
{
	Str rest = search->key;

	undo_inflection(search, rest, words, nwords);
	if (!str_has_space(rest))
		return;
	while (rest.data)
	{
		Str part = str_split(&rest, ' ');
		uint32 part_words[MAX_VARIANTS];
		int count = find_words(search->lexicon, search->forms->step, part, part_words);

		undo_inflection(search, part, part_words, count);
	}
}

/* An English key without the ending of "dog's" or "dogs'"; the key itself if it has none. */
Str
without_possessive_ending(Str key)
{
	if (key.len > 2 && str_ends_with(key, STR("'s")))
		key.len -= 2;
	else if (key.len > 2 && str_ends_with(key, STR("s'")))
		key.len--;
	return key;
}

/* Runs the step forms->step.  Returns whether it finds a lemma, a listed form or a stop word. */
static bool
run_step(const Lexicon *lexicon, Str key, uint32 classes, bool exact, BaseForms *forms)
{
	Search search = {lexicon, key, classes, forms};
	uint32 words[MAX_VARIANTS];
	int nwords = find_words(lexicon, forms->step, key, words);
	bool is_stop = false;

	for (int i = 0; i < nwords; i++)
	{
		add_lemma(&search, words[i], ALL_CLASSES, bare_likelihood, 1);
		is_stop |= lexicon->words[words[i]].is_stop;
	}
	if (exact)
		return nwords > 0;
	undo_inflections(&search, words, nwords);

	search.key = without_possessive_ending(key);
	search.classes &= CLASS_BIT(CLASS_NOUN);
	if (search.key.len < key.len && lexicon->is_english && !is_stop)
	{
		int nowners = find_words(lexicon, forms->step, search.key, words);

		for (int i = 0; i < nowners; i++)
			add_lemma(&search, words[i], ALL_CLASSES, inflected_likelihood, 1);
		undo_inflections(&search, words, nowners);
	}
	return nwords > 0 || forms->count > 0;
}

/*
 * Finds the lemmas of a key in a part of speech, or in ANY_POS.  If "exact" is set, inflections are
 * not undone.  These two arguments only narrow the result: they never lead to a later step.
 */
void
find_base_forms(const Lexicon *lexicon, Str key, char pos, bool exact, BaseForms *forms)
{
	uint32 classes = pos == ANY_POS ? ALL_CLASSES : CLASS_BIT(word_class(pos));
	FoldBuffer buffer;

	forms->count = 0;
	for (LookupStep step = 0; step < NUM_LOOKUP_STEPS && key.len > 0; step++)
	{
		forms->step = step;
		if (step == LOOKUP_WITHOUT_ACCENTS)
		{
			/* The spelling rules know only plain letters. */
			Str typed = key;

			key = remove_accents(key, &buffer);
			if (key.data == typed.data && strtab_count(&lexicon->variants[step].keys) == 0)
				continue;
		}
		if (run_step(lexicon, key, classes, exact, forms))
			return;
		if ((exact || pos != ANY_POS) && run_step(lexicon, key, ALL_CLASSES, false, forms))
			break;
	}
	forms->count = 0;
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

/* As choose_lemma(), with the answers that the image holds. */
uint32
likeliest_lemma(const Lexicon *lexicon, Str key, char pos)
{
	uint32 word = pos == ANY_POS ? strtab_id(&lexicon->keys, key) : NO_ID;

	return word != NO_ID ? lexicon->words[word].lemma : choose_lemma(lexicon, key, pos);
}
