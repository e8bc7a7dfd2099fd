/*
 * expansion.c
 *	  Expands a query.
 *
 * A term's candidates are put through the text-search configuration, best first, until there are
 * enough.  One is dropped if the configuration makes it broader than it is, or if it can match
 * nothing that the term does not match already, or if expansion_filter.h forbids it.
 */
#include "postgres.h"

#include "lib/binaryheap.h"
#include "utils/memutils.h"

#include "expand/expansion.h"

typedef struct TermExpansion
{
	const ExpansionOptions *options;
	ExpandedQuery *query;
	uint32 term;
	size_t room;
	Walk words;     /* the lexicon's, with their classes, that have had their turn */
	Strtab phrases; /* that the term matches so far, as phrase_key() writes them */
	ByteArray buffer;
} TermExpansion;

/* Each lexeme, after its distance from the one before. */
static Str
phrase_key(ByteArray *buffer, const ParsedWord *words, int count)
{
	buffer->count = 0;
	for (int i = 0; i < count; i++)
	{
		uint16 distance = i > 0 ? words[i].pos.pos - words[i - 1].pos.pos : 0;

		bytes_append(buffer, &distance, sizeof(distance));
		bytes_append(buffer, words[i].word, words[i].len);
		array_push(buffer, '\0');
	}
	return (Str){buffer->items, (int) buffer->count};
}

/* Whether the term already matches one lexeme that the phrase must have. */
static bool
is_covered(TermExpansion *state, const Lexemes *lexemes)
{
	const ParsedWord *words = lexemes->words;

	for (int i = 0; i < lexemes->count && lexemes->count > 1; i++)
		if ((i == 0 || words[i - 1].pos.pos != words[i].pos.pos) &&
			(i + 1 == lexemes->count || words[i + 1].pos.pos != words[i].pos.pos) &&
			strtab_find(&state->phrases, phrase_key(&state->buffer, &words[i], 1)))
			return true;
	return false;
}

/* Whether it is just one of several typed words.  "Tub" alone must not satisfy "bath tub". */
static bool
is_part_of_term(const QueryTerm *term, const Lexemes *lexemes)
{
	Str lexeme = {lexemes->words->word, lexemes->words->len};

	for (int n = 0; n < term->noperands && lexemes->count == 1; n++)
		for (const ParsedWord *word = term->lexemes[n].words;
			 word < term->lexemes[n].words + term->lexemes[n].count; word++)
			if (str_equal(lexeme, (Str){word->word, word->len}))
				return true;
	return false;
}

static inline bool
is_letter(char c)
{
	return IS_HIGHBIT_SET(c) || is_ascii_letter(c);
}

/* With a space, the phrase matches both spellings; with a hyphen, only one. */
static Str
without_hyphens(Str text)
{
	char *copy;

	if (memchr(text.data, '-', text.len) == NULL)
		return text;
	copy = str_to_cstring(text);
	for (int i = 1; i + 1 < text.len; i++)
		if (copy[i] == '-' && is_letter(copy[i - 1]) && is_letter(copy[i + 1]))
			copy[i] = ' ';
	return (Str){copy, text.len};
}

/* None if the text would lose a stop word at either end ("vitamin A") or its signs ("C++"). */
static Lexemes
faithful_lexemes(const ExpansionOptions *options, Str text)
{
	Str spaced = without_hyphens(text);
	Lexemes lexemes;

	if (text.len == 0 || strchr("+#-", text.data[text.len - 1]))
		return (Lexemes){};
	lexemes = cached_lexemes(options->lexemes, options->config, spaced);
	if (lexemes.count > 0 && lexemes.words[0].pos.pos == 1 &&
		lexemes.words[lexemes.count - 1].pos.pos == lexemes.npositions)
		return lexemes;

	/* The parser keeps "T-shirt" whole as well, and that lexeme has lost nothing. */
	if (spaced.data != text.data && !str_has_space(text))
	{
		lexemes = cached_lexemes(options->lexemes, options->config, text);
		if (lexemes.count > 0 && memchr(lexemes.words[0].word, '-', lexemes.words[0].len) &&
			lexemes.words[0].pos.pos == 1)
			return lexemes;
	}
	return (Lexemes){};
}

static bool
is_allowed(const TermExpansion *state, const ExpansionCandidate *candidate, Str text, uint32 word)
{
	return filter_allows(&state->options->filter, state->query->terms.items[state->term].text, text,
						 word, candidate->relation == relation_form);
}

/* Whether stemming turns a harmless word into a search for an offensive one. */
static bool
has_offensive_stem(const TermExpansion *state, const ExpansionCandidate *candidate,
				   const Lexemes *lexemes)
{
	return lexemes->count == 1 && candidate->relation != relation_form &&
		   !filter_allows_stem(&state->options->filter,
							   (Str){lexemes->words->word, lexemes->words->len});
}

/* False if the configuration spoils the text. */
static bool
offer(TermExpansion *state, const ExpansionCandidate *candidate, Str text)
{
	Lexemes lexemes = faithful_lexemes(state->options, text);
	uint32 nphrases = strtab_count(&state->phrases);
	uint32 order = state->query->expansions.count;

	if (lexemes.count > 0 && state->room > 0 && !is_covered(state, &lexemes) &&
		!is_part_of_term(&state->query->terms.items[state->term], &lexemes) &&
		!has_offensive_stem(state, candidate, &lexemes) &&
		strtab_add(&state->phrases, phrase_key(&state->buffer, lexemes.words, lexemes.count)) ==
			nphrases)
	{
		state->room--;
		array_push(
			&state->query->expansions,
			(Expansion){state->term, order, text, candidate->relation, candidate->weight, lexemes});
	}
	return lexemes.count > 0;
}

/* WordNet lists "stopped" and "carried" too, which any stemmer knows. */
static bool
is_regular_but_for_spelling(const Lexicon *lexicon, Inflection inflection)
{
	Str lemma = folded_word(lexicon, inflection.lemma);
	Str form = folded_word(lexicon, inflection.form);

	return lexicon->is_english && inflection.class == CLASS_VERB && form.len > lemma.len + 1 &&
		   str_starts_with(form, str_slice(lemma, 0, lemma.len - 1)) &&
		   (str_ends_with(form, STR("ed")) || str_ends_with(form, STR("ing")));
}

/*
 * Offers the key with one part, which is the given lemma, in each of its irregular forms.  Only the
 * typed word gets them all; a lone form that is mostly another word, as "ground" is, would mislead.
 */
static void
offer_forms(TermExpansion *state, const ExpansionCandidate *candidate, Str key, Str part,
			uint32 lemma)
{
	const Usage *usage = state->options->usage;
	const Lexicon *lexicon = usage->lexicon;
	Str before = str_slice(key, 0, (int) (part.data - key.data));
	Str after = str_slice(key, before.len + part.len, key.len);
	bool is_typed = candidate->relation == relation_form;

	if (lemma == NO_ID)
		return;
	for_each_in(item, usage->inflections, lemma)
	{
		Inflection inflection = *item;
		Str form = folded_word(lexicon, inflection.form);

		if (inflection.class != candidate->class ||
			(!is_typed && is_regular_but_for_spelling(lexicon, inflection)))
			continue;
		if (part.len < key.len)
			form = str_from_cstring(
				psprintf("%.*s%.*s%.*s", STR_ARGS(before), STR_ARGS(form), STR_ARGS(after)));
		else if (!is_typed && lexicon_word(lexicon, inflection.form)->lemma != lemma)
			continue;
		if (is_allowed(state, candidate, form, part.len < key.len ? NO_ID : inflection.form))
			offer(state, candidate, form);
	}
}

static bool
has_word(Str phrase, Str word)
{
	while (phrase.data)
		if (str_equal(str_split(&phrase, ' '), word))
			return true;
	return false;
}

/* Parsing takes most of the time, so what is sure to be dropped is not offered. */
static void
offer_candidate(TermExpansion *state, const ExpansionCandidate *candidate)
{
	const Lexicon *lexicon = state->options->usage->lexicon;
	Str spelling = strtab_string(candidate->spellings, candidate->spelling);
	bool is_spoiled = false;
	Str key;
	Str rest;
	Str head;

	if (candidate->word != NO_ID &&
		!walk_visit(&state->words, candidate->word * NUM_CLASSES + candidate->class, 0, NO_ID))
		return;
	if (!is_allowed(state, candidate, spelling, candidate->word))
		return;
	if (!has_word(spelling, state->query->terms.items[state->term].text))
		is_spoiled = !offer(state, candidate, spelling);

	/* Another word's comparatives are not worth their room. */
	if (candidate->word == NO_ID ||
		(candidate->relation != relation_form && (is_spoiled || candidate->class > CLASS_VERB)))
		return;
	rest = key = folded_word(lexicon, candidate->word);
	offer_forms(state, candidate, key, key, candidate->word);

	/* In an English phrase, a verb's first word inflects ("gave way"), and a noun's last. */
	do
		head = str_split(&rest, ' ');
	while (rest.data && candidate->class != CLASS_VERB);
	if (head.len < key.len && lexicon->is_english)
		offer_forms(state, candidate, key, head, strtab_id(&lexicon->keys, head));
}

/* What offer_candidate() reads lies all over the images. */
static inline void
prefetch_candidate(const Usage *usage, const ExpansionCandidate *candidate)
{
	__builtin_prefetch(strtab_entry(candidate->spellings, candidate->spelling));
	if (candidate->word == NO_ID)
		return;
	__builtin_prefetch(strtab_entry(&usage->lexicon->keys, candidate->word));
	group_prefetch(usage->inflections, candidate->word);
}

static int
compare_candidates(Datum left, Datum right, void *argument)
{
	const ExpansionCandidate *a = (const ExpansionCandidate *) DatumGetPointer(left);
	const ExpansionCandidate *b = (const ExpansionCandidate *) DatumGetPointer(right);

	return a->weight != b->weight ? COMPARE(a->weight, b->weight) : COMPARE(b, a);
}

/* Typed words that make a phrase may stand anywhere, so they cover that phrase. */
static void
note_typed_words(TermExpansion *state, const QueryTerm *term)
{
	Lexemes whole =
		term->noperands == 1 ? term->lexemes[0] : parse_lexemes(state->options->config, term->text);

	strtab_init(&state->phrases, 16);
	if (whole.count > 0)
		strtab_add(&state->phrases, phrase_key(&state->buffer, whole.words, whole.count));
}

static void
expand_term(const ExpansionOptions *options, const QueryContext *context, ExpandedQuery *query,
			uint32 number)
{
	const QueryTerm *term = &query->terms.items[number];
	TermExpansion state = {options, query, number, options->max_terms};
	ExpansionCandidates candidates = term_candidates(options, context, term);
	binaryheap *heap;

	if (candidates.count == 0)
		return;
	if (candidates.count > MaxAllocSize / sizeof(Datum) - 16)
		ereport(ERROR, (errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
						errmsg("\"%.*s\" has too many related words", STR_ARGS(term->text)),
						errhint("Give a smaller depth.")));
	heap = binaryheap_allocate((int) candidates.count, compare_candidates, NULL);
	for (size_t i = 0; i < candidates.count; i++)
	{
		const ExpansionCandidate *candidate = &candidates.items[i];

		if (i < options->max_terms)
			prefetch_candidate(options->usage, candidate);
		binaryheap_add_unordered(heap, PointerGetDatum(candidate));
	}
	binaryheap_build(heap);

	note_typed_words(&state, term);
	while (state.room > 0 && !binaryheap_empty(heap))
		offer_candidate(
			&state, (const ExpansionCandidate *) DatumGetPointer(binaryheap_remove_first(heap)));
	binaryheap_free(heap);
	pfree(candidates.items);
}

static int
best_first(const void *left, const void *right)
{
	const Expansion *a = left;
	const Expansion *b = right;

	return a->weight != b->weight ? COMPARE(b->weight, a->weight) : COMPARE(a->order, b->order);
}

ExpandedQuery
expand_query(const ExpansionOptions *options, Str text)
{
	ExpandedQuery query = {find_query_terms(options->reader, options->config, text)};
	const QueryContext *context = read_query_context(options->usage->tones, &query.terms);
	size_t bytes = 0;
	size_t kept = 0;

	for (uint32 t = 0; t < query.terms.count; t++)
	{
		bytes += query.terms.items[t].bytes;
		if (query.terms.items[t].text.data && options->max_terms > 0)
			expand_term(options, context, &query, t);
	}
	sort_array(query.expansions.items, query.expansions.count, sizeof(Expansion), best_first);
	while (kept < Min(query.expansions.count, options->max_terms) &&
		   (bytes += query.expansions.items[kept].lexemes.bytes) <= MAX_LEXEME_BYTES)
		kept++;
	query.expansions.count = kept;
	return query;
}

static void
push_typed_words(TsqueryWriter *writer, const QueryTerm *term)
{
	Chain words = {OP_AND};

	for (int n = 0; n < term->noperands; n++)
		if (term->lexemes[n].count > 0)
		{
			tsquery_push(writer, &term->lexemes[n]);
			chain_add(writer, &words);
		}
	chain_end(writer, &words);
	if (term->operands->is_excluded)
		tsquery_negate(writer);
}

TSQuery
expanded_tsquery(ExpandedQuery *query)
{
	const uint32 *starts = array_group(query->expansions.items, query->expansions.count,
									   sizeof(Expansion), query->terms.count);
	TsqueryWriter writer = {};
	Chain any = {OP_OR};
	Chain all = {OP_AND};

	for (uint32 t = 0; t < query->terms.count; t++)
	{
		const QueryTerm *term = &query->terms.items[t];
		Chain alternatives = {OP_OR};

		if (term->operands->follows_or && chain_end(&writer, &all))
			chain_add(&writer, &any);
		if (term->bytes > 0)
		{
			push_typed_words(&writer, term);
			chain_add(&writer, &alternatives);
		}
		for_each_member(i, starts, t)
		{
			tsquery_push(&writer, &query->expansions.items[i].lexemes);
			chain_add(&writer, &alternatives);
		}
		if (chain_end(&writer, &alternatives))
			chain_add(&writer, &all);
	}
	if (chain_end(&writer, &all))
		chain_add(&writer, &any);
	chain_end(&writer, &any);
	return tsquery_finish(&writer);
}
