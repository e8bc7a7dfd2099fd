/*
 * morphology.c
 *	  From a word as it is written to its lemmas.
 *
 * The input is a folded word or phrase, called the key.  The output is each lemma and word class of
 * which the key can be a form.  The key is looked up in the steps that variants.h lists.  The first
 * step that finds anything ends the search, so that "año" and "ano" stay apart.  Each step tries:
 *
 * 1. the key itself;
 * 2. the lemmas that the table "forms" lists for it;
 * 3. in English, and in the word classes for which none is listed, the rules of inflection.c;
 * 4. in a phrase, 2 and 3 on each of its words in turn;
 * 5. in English, all of these on the key without its possessive ending, for nouns.
 *
 * Points 1 to 4 follow WordNet's morphy.  To choose one lemma, each result is weighed by
 *
 *		frequency(lemma, class) * P(this kind of form | class)
 *
 * and the lemma with the greatest sum wins.  WordNet lists an inflected form as a lemma if it has a
 * sense of its own, as "words" and "bigger" do.  Such a lemma gives its weight to the lemma that it
 * comes from, if is_inflection_of() agrees.  So "words" is "word", but "physics" is not "physic".
 */
#include "postgres.h"

#include "port/pg_bitutils.h"

#include "lexicon/inflection.h"
#include "lexicon/morphology.h"
#include "util/tuned.h"

typedef struct MorphologyParameters
{
	/*
	 * How often a lemma of each class is uninflected, and how often it has one given inflection.
	 * These are rough estimates.  Stored taggers were trained with them, so they are not fitted.
	 */
	float4 bare_likelihood[NUM_CLASSES];
	float4 inflected_likelihood[NUM_CLASSES];
	float4 listed_form_factor; /* an irregular form is listed because it is in use */

	/*
	 * How many times as frequent "word" must be as "words" in order to be its lemma.  It was chosen
	 * so that the more frequent of the two wins; "make fit" checks it on a lemmatized novel.
	 */
	float4 base_frequency_ratio;
} MorphologyParameters;

extern TUNED MorphologyParameters morphology_parameters;
TUNED MorphologyParameters morphology_parameters = {
	.bare_likelihood = {0.7F, 0.35F, 0.95F, 1, 1},
	.inflected_likelihood = {0.25F, 0.18F, 0.03F, 0.03F, 0.1F},
	.listed_form_factor = 2,
	.base_frequency_ratio = 1,
};

/* One step of the search for a key's lemmas. */
typedef struct LemmaSearch
{
	const Lexicon *lexicon;
	Str key;
	uint32 classes; /* a CLASS_BIT for each class that is wanted */
	BaseForms *forms;
} LemmaSearch;

/* Fills an array of MAX_VARIANTS with the words that match a key at a step, and counts them. */
static inline int
find_words(const Lexicon *lexicon, LookupStep step, Str key, uint32 *words)
{
	if (unlikely(lexicon->recorder != NULL))
		note_probe(lexicon->recorder, probe_hash(key));
	if (step != LOOKUP_AS_TYPED)
		return find_variants(lexicon->variants, &lexicon->keys, step, key, words);
	words[0] = strtab_id(&lexicon->keys, key);
	return words[0] != NO_ID;
}

/* How a lemma was reached from the key. */
typedef enum MatchKind
{
	MATCH_BARE,
	MATCH_POSSESSIVE,
	MATCH_REGULAR,
	MATCH_LISTED
} MatchKind;

static inline float4
form_likelihood(MatchKind kind, WordClass class)
{
	if (kind == MATCH_BARE)
		return morphology_parameters.bare_likelihood[class];
	return morphology_parameters.inflected_likelihood[class] *
		   (kind == MATCH_LISTED ? morphology_parameters.listed_form_factor : 1);
}

/* Adds a word to the results, in each of the given classes in which it has senses. */
static void
add_lemma(const LemmaSearch *search, uint32 word, uint32 classes, MatchKind kind)
{
	BaseForms *forms = search->forms;

	for (classes &= search->classes; classes != 0; classes &= classes - 1)
	{
		WordClass class = pg_rightmost_one_pos32(classes);
		bool skip = lexicon_word(search->lexicon, word)->frequency[class] == 0;
		int at = forms->count;

		for (int i = 0; i < forms->count && !skip; i++)
			skip = forms->items[i].word == word && forms->items[i].class == class;
		if (skip || at == MAX_BASE_FORMS)
			continue;
		for (; at > 0 && forms->items[at - 1].class > class; at--)
			forms->items[at] = forms->items[at - 1];
		forms->items[at] =
			(BaseForm){word, class, form_likelihood(kind, class), kind >= MATCH_REGULAR};
		forms->count++;
	}
}

/* Finds the words that match the key when a slice of it is replaced. */
static int
find_with_replacement(const LemmaSearch *search, Str slice, Str replacement, uint32 *words)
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
try_listed_lemmas(const LemmaSearch *search, Str part, uint32 word)
{
	const Lexicon *lexicon = search->lexicon;
	uint32 classes = 0;

	for_each_in(form, lexicon->forms, word)
	{
		Str lemma = folded_word(lexicon, form->lemma);
		uint32 lemmas[MAX_VARIANTS];
		int count = part.len < search->key.len
						? find_with_replacement(search, part, lemma, lemmas)
						: find_words(lexicon, LOOKUP_AS_TYPED, lemma, lemmas);

		for (int j = 0; j < count; j++)
			add_lemma(search, lemmas[j], CLASS_BIT(form->class), MATCH_LISTED);
		classes |= CLASS_BIT(form->class);
	}
	return classes;
}

static bool
has_name_sense(const Lexicon *lexicon, uint32 word)
{
	for_each_in(sense, lexicon->senses, word)
		if (sense->is_name)
			return true;
	return false;
}

/* Adds the lemmas of which a word of the key can be a regular form, in the given classes. */
static void
try_spelling_rules(const LemmaSearch *search, Str part, uint32 classes)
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
			const Word *lemma = lexicon_word(search->lexicon, lemmas[i]);
			uint32 fitting = guess->classes;

			/* Particles have no degrees: "inner" and "upper" are no comparatives. */
			if (lemma->is_stop && lemma->frequency[CLASS_ADVERB] > 0)
				fitting &= CLASS_BIT(CLASS_NOUN) | CLASS_BIT(CLASS_VERB);
			if (!guess->names_only || has_name_sense(search->lexicon, lemmas[i]))
				add_lemma(search, lemmas[i], fitting, MATCH_REGULAR);
		}
	}
}

/* Undoes the inflection of the key or of one of its words, given the words that this matches. */
static pg_attribute_always_inline void
undo_inflection(const LemmaSearch *search, Str part, const uint32 *words, int nwords)
{
	const Lexicon *lexicon = search->lexicon;
	uint32 classes = search->classes;
	bool is_adverb = false;

	for (int i = 0; i < nwords; i++)
	{
		is_adverb |= lexicon_word(lexicon, words[i])->frequency[CLASS_ADVERB] > 0;
		if (lexicon_word(lexicon, words[i])->is_irregular)
			classes &= ~try_listed_lemmas(search, part, words[i]);

		/* "does" is a verb, but "was" and "its" are no plurals. */
		if (lexicon_word(lexicon, words[i])->is_stop && search->classes != CLASS_BIT(CLASS_NOUN))
			classes &= CLASS_BIT(CLASS_VERB);
	}

	/* Few adverbs have degrees, and WordNet lists those: "sooner", but not "homer". */
	if (!is_adverb)
		classes &= ~CLASS_BIT(CLASS_ADVERB);
	if (lexicon->is_english)
		try_spelling_rules(search, part, classes);
}

/* Undoes the inflection of the whole key, and then of each word of a phrase. */
static pg_attribute_always_inline void
undo_inflections(const LemmaSearch *search, const uint32 *words, int nwords)
{
	Str rest = search->key;

	undo_inflection(search, rest, words, nwords);
	if (!str_has_space(rest))
		return;
	while (rest.data)
	{
		Str part = str_split(&rest, ' ');
		uint32 part_words[MAX_VARIANTS];
		int count = find_words(search->lexicon, Min(search->forms->step, LOOKUP_WITHOUT_ACCENTS),
							   part, part_words);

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
	LemmaSearch search = {lexicon, key, classes, forms};
	uint32 words[MAX_VARIANTS];
	int nwords = find_words(lexicon, forms->step, key, words);
	bool is_stop = false;

	for (int i = 0; i < nwords; i++)
	{
		add_lemma(&search, words[i], ALL_CLASSES, MATCH_BARE);
		is_stop |= lexicon_word(lexicon, words[i])->is_stop;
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
			add_lemma(&search, words[i], ALL_CLASSES, MATCH_POSSESSIVE);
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
	/* A single byte, which is mostly punctuation, is no compound. */
	LookupStep last_step = key.len > 1 ? LOOKUP_WITHOUT_SEPARATORS : LOOKUP_WITHOUT_ACCENTS;
	FoldBuffer buffer;

	forms->count = 0;
	for (LookupStep step = 0; step <= last_step && key.len > 0; step++)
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
		if ((exact || pos != ANY_POS) && step < last_step &&
			run_step(lexicon, key, ALL_CLASSES, false, forms))
			break;
	}
	forms->count = 0;
}

/* Whether the sense is also known by a longer name that ends in its word: "Peter Sellers". */
static bool
is_surname(const Lexicon *lexicon, const Sense *sense)
{
	Str key = folded_word(lexicon, sense->word);

	for_each_in(member, lexicon->members, sense->synset)
	{
		Str name = folded_word(lexicon, member->word);

		if (name.len > key.len && str_ends_with(name, key))
			return true;
	}
	return false;
}

/*
 * Whether a lemma that is spelled like an inflection of "base" is taken for one.  A comparative or
 * superlative always is.  A proper name such as "Wales" is not, except a surname that comes from a
 * common noun: a text that has "sellers" is seldom about the one bearer whom the lexicon lists.
 */
static bool
is_inflection_of(const Lexicon *lexicon, BaseForm lemma, BaseForm base)
{
	const Sense *noun =
		lemma.class == CLASS_NOUN ? likeliest_sense(lexicon, lemma.word, 'n') : NULL;

	if (lemma.class == CLASS_ADJECTIVE || lemma.class == CLASS_ADVERB)
		return true;
	if (noun && noun->is_name)
		return is_surname(lexicon, noun) && !likeliest_sense(lexicon, base.word, 'n')->is_name;
	return lemma_frequency(lexicon, base) >
		   morphology_parameters.base_frequency_ratio * lemma_frequency(lexicon, lemma);
}

/* The lemma that gets the weight of result i: its own, or the most frequent that it comes from. */
static uint32
credited_lemma(const Lexicon *lexicon, const BaseForms *forms, int i)
{
	const BaseForm *lemma = &forms->items[i];
	const BaseForm *base = NULL;

	for (const BaseForm *other = lemma + 1;
		 other < forms->items + forms->count && other->class == lemma->class; other++)
		if (other->is_inflected && !lemma->is_inflected &&
			(base == NULL || lemma_frequency(lexicon, *other) > lemma_frequency(lexicon, *base)))
			base = other;
	return base && is_inflection_of(lexicon, *lemma, *base) ? base->word : lemma->word;
}

/* Returns the likeliest lemma of a key, or NO_ID if it has none. */
uint32
choose_lemma(const Lexicon *lexicon, Str key, char pos)
{
	BaseForms forms;
	uint32 lemmas[MAX_BASE_FORMS];
	float4 weights[MAX_BASE_FORMS];
	uint32 best = NO_ID;
	float4 best_weight = 0;

	find_base_forms(lexicon, key, pos, false, &forms);
	if (forms.count == 1)
		return forms.items[0].word;
	for (int i = 0; i < forms.count; i++)
	{
		weights[i] = forms.items[i].likelihood * lemma_frequency(lexicon, forms.items[i]);
		lemmas[i] = credited_lemma(lexicon, &forms, i);
	}
	for (int i = 0; i < forms.count; i++)
	{
		float4 weight = 0;

		for (int j = i; j < forms.count; j++)
			if (lemmas[j] == lemmas[i])
				weight += weights[j];
		if (weight > best_weight)
		{
			best = lemmas[i];
			best_weight = weight;
		}
	}
	return best;
}

/* The same as choose_lemma(), but faster: the image holds the answer for each of its words. */
uint32
likeliest_lemma(const Lexicon *lexicon, Str key, char pos)
{
	uint32 word = pos == ANY_POS ? strtab_id(&lexicon->keys, key) : NO_ID;

	return word != NO_ID ? lexicon_word(lexicon, word)->lemma : choose_lemma(lexicon, key, pos);
}
