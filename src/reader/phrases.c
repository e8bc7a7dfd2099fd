/*
 * phrases.c
 *	  Finds the lemmas that take more of a text than one of the tokenizer's tokens.
 *
 * Some of these are single words: "AT&T", "U.S.", ".NET", or "watch-dog" for "watchdog".  The
 * others are phrases, such as "hot dogs".  One search finds both.  It extends a span token by
 * token, and looks the span up as any word is, so that it may be inflected or lack its accents.
 *
 * Looking up every span would take most of the time of reading.  So the image has a Bloom filter of
 * the sequences of tokens with which lemmas start, and of those that are whole lemmas.  In a
 * sequence, a token stands for any of its own lemmas, which lets "hot dogs" pass for "hot dog".
 */
#include "postgres.h"

#include "port/pg_bitutils.h"

#include "reader/phrases.h"
#include "text/shape.h"
#include "util/hash.h"

#define MAX_PHRASE_TOKENS 12

/* The most punctuation that a lemma can have before its first token, and after its last. */
#define MAX_MARK_BYTES 4

/* Two words seldom make a shorter one on purpose: "no-on" is not "noon". */
#define MIN_COMPOUND_BYTES 6

/* The shortest word of a compound that is written with a space, as in "data base". */
#define MIN_PART_BYTES 3

/* A token that has no lemma is known to the filter by so many letters, which no ending changes. */
#define STEM_BYTES 3

/* This many sequences share each 64 bits of the filter, so that about 1% of others pass. */
#define SEQUENCES_PER_BLOCK 4

/* What the filter adds to a sequence to say that it is a whole lemma. */
#define END_OF_LEMMA 1

/* The hashes of the sequences that the tokens so far may stand for. */
typedef struct Sequences
{
	int count;
	uint32 items[16];
} Sequences;

static const Sequences empty_sequence = {1};

static inline uint64
filter_bits(uint32 sequence)
{
	uint32 mixed = sequence * 0x9E3779B1U;

	return UINT64CONST(1) << (mixed >> 26) | UINT64CONST(1) << (mixed >> 20 & 63) |
		   UINT64CONST(1) << (mixed >> 14 & 63);
}

static inline bool
one_filter_has(const PhraseFilter *filter, uint32 sequence, uint64 bits)
{
	return filter->size > 0 && (filter->blocks[sequence & (filter->size - 1)] & bits) == bits;
}

static inline bool
filter_has(const FormTable *table, uint32 sequence)
{
	uint64 bits = filter_bits(sequence);

	return one_filter_has(&table->added_phrases, sequence, bits) |
		   one_filter_has(&table->phrases, sequence, bits);
}

static uint32
stem_hash(Str key)
{
	FoldBuffer buffer;
	Str stem = remove_accents(key, &buffer);

	return hash_name(str_slice(stem, 0, Min(stem.len, STEM_BYTES)));
}

/* The hash by which the filter knows one token of a lemma: that of a lemma of the token itself. */
static uint32
part_hash(const Lexicon *lexicon, Str key)
{
	BaseForms bases;

	find_base_forms(lexicon, key, ANY_POS, false, &bases);
	for (int i = 0; i < bases.count; i++)
		if (str_equal(folded_word(lexicon, bases.items[i].word), key))
			return hash_name(key);
	return bases.count > 0 ? hash_name(folded_word(lexicon, bases.items[0].word)) : stem_hash(key);
}

typedef struct PhrasesBuild
{
	IdArray sequences;
	IdArray probes; /* of the forms that can start them, and of those that can take marks */
} PhrasesBuild;

static void
add_sequence(PhrasesBuild *build, const uint32 *parts, int count)
{
	IdArray *sequences = &build->sequences;
	uint32 sequence = 0;

	array_push(&build->probes, parts[0]);
	for (int i = 0; i < count; i++)
	{
		sequence = hash_pair(sequence, parts[i]);
		array_push(sequences, sequence);
	}
	array_push(sequences, hash_pair(sequence, END_OF_LEMMA));
}

static bool
is_noun(const Lexicon *lexicon, Str key)
{
	uint32 word = strtab_id(&lexicon->keys, key);

	return word != NO_ID && lexicon_word(lexicon, word)->frequency[CLASS_NOUN] > 0;
}

/* A noun that is made of two others may be written with a space between them. */
static void
add_open_spellings(const Lexicon *lexicon, Str key, PhrasesBuild *build)
{
	for (int at = MIN_PART_BYTES; at <= key.len - MIN_PART_BYTES; at++)
	{
		Str first = str_slice(key, 0, at);
		Str second = str_slice(key, at, key.len);

		if (is_noun(lexicon, first) && is_noun(lexicon, second))
			add_sequence(build, (uint32[]){hash_name(first), hash_name(second)}, 2);
	}
}

static void
index_word(FormTable *table, uint32 word, PhrasesBuild *build)
{
	const Lexicon *lexicon = table->definitions->lexicon;
	Str key = folded_word(lexicon, word);
	Str bare = strip_marks(key);
	uint32 parts[MAX_PHRASE_TOKENS];
	Tokenizer tokenizer;
	int count = 0;

	if (bare.len < key.len)
	{
		strtab_add(bare.len > 0 ? &table->marked : &table->symbols, bare.len > 0 ? bare : key);
		array_push(&build->probes, probe_hash(bare));
	}
	tokenizer_init(&tokenizer, bare);
	while (count < MAX_PHRASE_TOKENS && tokenizer_next(&tokenizer) &&
		   tokenizer.token.len < bare.len)
		parts[count++] = part_hash(lexicon, tokenizer.word);
	if (count > 0)
		add_sequence(build, parts, count);
	else if (lexicon_word(lexicon, word)->frequency[CLASS_NOUN] > 0)
		add_open_spellings(lexicon, key, build);
}

/* Fills all of the table but its forms.  Returns the probes of the forms that this concerns. */
IdArray
index_phrases(FormTable *table)
{
	const Lexicon *lexicon = table->definitions->lexicon;
	IdSet all = id_set_for_layer(false, word_count(lexicon));
	PhraseFilter *filter = table->base ? &table->added_phrases : &table->phrases;
	PhrasesBuild build = {};
	size_t count;

	if (table->base)
		table->phrases = table->base->phrases;
	strtab_init_over(&table->marked, BASE_MEMBER(table->base, marked));
	strtab_init_over(&table->symbols, BASE_MEMBER(table->base, symbols));
	for_each_id(word, table->base ? layered_changes(lexicon->words) : &all)
		if (lexicon_word(lexicon, word)->lemma != NO_ID)
			index_word(table, word, &build);

	/* An overlay's filter is sparser, so that it adds few wrong guesses to its base's. */
	count = ids_sort_unique(build.sequences.items, build.sequences.count);
	filter->size =
		count == 0 ? 0 : pg_nextpower2_32(count / (table->base ? 1 : SEQUENCES_PER_BLOCK) + 1);
	filter->blocks = new_zeroed_array(uint64, filter->size);
	for (const uint32 *sequence = build.sequences.items; count-- > 0; sequence++)
		filter->blocks[*sequence & (filter->size - 1)] |= filter_bits(*sequence);
	return build.probes;
}

/* The hashes that a token of this form can have in a sequence. */
static inline uint32
part_count(const Form *form)
{
	return form->nbases + (form->stem != 0);
}

static inline uint32
form_part(const Form *form, uint32 index)
{
	return index < form->nbases ? form->bases[index].hash : form->stem;
}

/* The sequences that the filter has among those that a token of this form can continue to. */
static pg_attribute_always_inline void
continue_sequences(const FormTable *table, const Sequences *before, const Form *form,
				   Sequences *after)
{
	after->count = 0;
	for (uint32 b = 0; b < part_count(form); b++)
	{
		uint32 part = form_part(form, b);

		if (b > 0 && part == form->bases[b - 1].hash)
			continue;
		for (int i = 0; i < before->count && after->count < (int) lengthof(after->items); i++)
		{
			after->items[after->count] = hash_pair(before->items[i], part);
			if (!ids_contain(after->items, after->count, after->items[after->count]))
				after->count += filter_has(table, after->items[after->count]);
		}
	}
}

static bool
may_end_lemma(const FormTable *table, const Sequences *sequences)
{
	for (int i = 0; i < sequences->count; i++)
		if (filter_has(table, hash_pair(sequences->items[i], END_OF_LEMMA)))
			return true;
	return false;
}

/* If an overlay has changed a form's lemmas, the hash by which the base's phrases know it. */
static uint32
part_hash_in_base(const Lexicon *lexicon, const Form *form)
{
	for (uint32 b = 0; b < form->nbases && lexicon->base; b++)
		if (id_set_has(layered_changes(lexicon->words), form->bases[b].word))
			return part_hash(lexicon->base, form_key(form));
	return 0;
}

/* Sets what the filter needs to know of a new form.  "recorder" may be NULL. */
void
note_phrase_start(const FormTable *table, Form *form, ProbeIndex *recorder)
{
	Sequences sequences;

	form->stem = form->nbases == 0 ? stem_hash(form_key(form))
								   : part_hash_in_base(table->definitions->lexicon, form);
	for (uint32 i = 0; i < part_count(form) && recorder; i++)
		note_probe(recorder, form_part(form, i));
	continue_sequences(table, &empty_sequence, form, &sequences);
	form->starts_phrase = sequences.count > 0;
}

/* A quick test, which is false for nearly every pair of tokens that starts no phrase. */
bool
forms_may_start_phrase(const FormTable *table, const Form *first, const Form *second)
{
	bool found = false;

	for (uint32 a = 0; a < part_count(first); a++)
	{
		uint32 start = hash_pair(0, form_part(first, a));

		for (uint32 b = 0; b < part_count(second); b++)
			found |= filter_has(table, hash_pair(start, form_part(second, b)));
	}
	return found;
}

/* How many bytes from the offset on, in the direction of the step, may be a lemma's punctuation. */
static int
count_marks(Str text, int offset, int step)
{
	int count = 0;

	for (; count < MAX_MARK_BYTES && offset >= 0 && offset < text.len; offset += step, count++)
		if (is_ascii_space(text.data[offset]) || is_ascii_alnum(text.data[offset]))
			break;
	return count;
}

/* The point does not start a word in "example.net" or in "so...net". */
static bool
mark_may_start_word(Str text, int offset)
{
	return offset == 0 ||
		   !(is_ascii_alnum(text.data[offset - 1]) || text.data[offset - 1] == text.data[offset]);
}

/* Widens the span over the punctuation that makes it the longest lemma.  False if none does. */
static bool
take_marks(FormCache *cache, Str text, int earliest, FormSpan *span)
{
	const Lexicon *lexicon = cache->table->definitions->lexicon;
	FormSpan bare = *span;
	int first = Max(bare.start - count_marks(text, bare.start - 1, -1), earliest);
	int last = bare.end + count_marks(text, bare.end, 1);

	if (last - first == bare.end - bare.start)
		return false;
	for (int from = bare.start; from >= first; from--)
		for (int to = bare.end;
			 to <= last && (from == bare.start || mark_may_start_word(text, from)); to++)
		{
			FoldBuffer buffer;
			Str key = fold_word(str_slice(text, from, to), &buffer);
			uint32 word = key.len > span->form->key_len ? strtab_id(&lexicon->keys, key) : NO_ID;

			if (word != NO_ID && lexicon_word(lexicon, word)->lemma != NO_ID &&
				strip_marks(key).len == bare.form->key_len)
				*span = (FormSpan){find_form(cache, key), from, to};
		}
	return span->form != bare.form;
}

/* The tokens that a search has passed. */
typedef struct PhraseSearch
{
	const Lexicon *lexicon;
	Str text;
	int count;
	const Form *first;
	const Form *last;
	Str last_gap;
	Str last_token;
	bool only_stops; /* all are stop words, and no hyphen shows that they belong together */
} PhraseSearch;

/* "the street" is nearly always a street; it takes a capital to make it the noun "the Street". */
static bool
is_article_and_word(const PhraseSearch *search, const Form *phrase)
{
	Str first = form_key(search->first);

	return search->lexicon->is_english && search->count == 2 &&
		   (str_equal(first, STR("the")) || str_equal(first, STR("a"))) &&
		   !(phrase->classes & (1 << CLASS_ADJECTIVE | 1 << CLASS_ADVERB)) &&
		   is_ascii_space(search->last_gap.data[0]) && !starts_with_capital(search->last_token) &&
		   search->last->nbases > 0;
}

static inline bool
is_known(const Form *form)
{
	return form->lemma != NO_ID;
}

/* Whether two tokens are meant as one word that the lexicon spells without a hyphen or a space. */
static bool
is_compound(const PhraseSearch *search, FormSpan span)
{
	const Form *first = search->first;
	const Form *last = search->last;

	/* The middle of "day-to-day" is not "today". */
	if (search->count != 2 || first->is_number ||
		(span.start > 0 && search->text.data[span.start - 1] == '-') ||
		(span.end < search->text.len && search->text.data[span.end] == '-'))
		return false;
	if (gap_is_hyphen(search->last_gap))
		return first->key_len + last->key_len >= MIN_COMPOUND_BYTES || !is_known(first) ||
			   !is_known(last);
	return str_equal(search->last_gap, STR(" ")) && !first->is_stop && !last->is_stop &&
		   Min(first->key_len, last->key_len) >= MIN_PART_BYTES && first->lemma == first->word &&
		   first->likeliest_class == CLASS_NOUN && last->likeliest_class == CLASS_NOUN &&
		   (span.form->classes & 1 << CLASS_NOUN);
}

/*
 * Whether the span means the lemma that it spells.  A text may leave a lemma's points out, as in
 * "St Louis" and "U.S.A", but a point of its own parts two words.
 */
static bool
means_lemma(const PhraseSearch *search, FormSpan span)
{
	Str key = form_key(span.form);
	Str lemma = form_lemma_key(search->lexicon, span.form);

	if (span.form->nbases == 0 || (search->only_stops && str_has_space(key)) ||
		is_article_and_word(search, span.form))
		return false;
	if (!span.form->is_loose)
		return true;
	if (memchr(key.data, '.', key.len))
		return key.len == 2 * search->count - 1 && !str_has_space(key);
	return str_has_space(lemma) || is_compound(search, span);
}

/* A phrase runs over neither a blank line nor a dash, and a word over no space at all. */
static bool
gap_ends_search(Str gap, bool one_word)
{
	if (gap.len == 1 && gap.data[0] == ' ')
		return one_word;
	for (int i = 0; i < gap.len && one_word; i++)
		if (is_ascii_space(gap.data[i]))
			return true;
	return gap_ends_paragraph(gap) || (!gap_is_hyphen(gap) && next_mark(&gap) == '-');
}

/* Replaces the span by the longest lemma of several tokens that starts there, if there is one. */
static bool
take_tokens(FormCache *cache, Str text, int earliest, bool one_word, FormSpan *longest)
{
	PhraseSearch search = {cache->table->definitions->lexicon, text, .only_stops = true};
	Sequences sequences = empty_sequence;
	bool found = false;
	Tokenizer tokenizer;
	int start = 0;

	tokenizer_init(&tokenizer, text);
	tokenizer.offset = longest->start;
	tokenizer.no_mail_before = text.len; /* looking ahead for one from every token is quadratic */
	while (search.count < MAX_PHRASE_TOKENS && (sequences.count > 0 || search.count == 1) &&
		   tokenizer_next(&tokenizer) &&
		   (search.count == 0 || !gap_ends_search(tokenizer.gap, one_word)))
	{
		Sequences before = sequences;
		FoldBuffer buffer;
		FormSpan span;

		search.last = find_form(cache, tokenizer.word);
		search.last_gap = tokenizer.gap;
		search.last_token = tokenizer.token;
		search.only_stops &=
			search.last->is_stop && (search.count == 0 || !gap_is_hyphen(tokenizer.gap));
		continue_sequences(cache->table, &before, search.last, &sequences);
		if (++search.count == 1)
		{
			search.first = search.last;
			start = tokenizer.offset - tokenizer.token.len;
			continue;
		}

		/* A hyphen can split a word anywhere, so the filter does not have those spellings. */
		if (!may_end_lemma(cache->table, &sequences) &&
			!(search.count == 2 && gap_is_hyphen(tokenizer.gap)))
			continue;
		span = (FormSpan){
			find_form(cache, fold_word(str_slice(text, start, tokenizer.offset), &buffer)), start,
			tokenizer.offset};
		if (span.form->takes_marks)
			take_marks(cache, text, earliest, &span);
		if (means_lemma(&search, span) &&
			!(one_word && str_has_space(form_lemma_key(search.lexicon, span.form))))
		{
			*longest = span;
			found = true;
		}
	}
	return found;
}

/*
 * Extends the span of a token to the longest single word that the lexicon has there.  Its
 * punctuation may reach back as far as "earliest".  Returns false if the token stays as it is.
 */
bool
extend_to_word(FormCache *cache, Str text, int earliest, FormSpan *span)
{
	FormSpan marked = *span;
	bool is_plain;

	if (touches_next_token(text, *span) && take_tokens(cache, text, earliest, true, span))
		return true;
	if (!span->form->takes_marks || !take_marks(cache, text, earliest, &marked))
		return false;

	/* After an ordinary word in lower case, a point is a full stop: "mass." is not "Mass.". */
	is_plain =
		span->form->is_stop || (span->form->word != NO_ID &&
								!starts_with_capital(str_slice(text, span->start, span->end)));
	if (is_plain && (marked.start == span->start
						 ? strchr(".!?'", form_key(marked.form).data[span->form->key_len]) != NULL
						 : form_key(marked.form).data[0] == '\''))
		return false;
	*span = marked;
	return true;
}

/* Likewise, to the longest lemma of several tokens. */
bool
extend_to_phrase(FormCache *cache, Str text, int earliest, FormSpan *span)
{
	return take_tokens(cache, text, earliest, false, span);
}
