/*
 * forms.c
 *	  What each distinct token is to a lexicon, worked out once however often it occurs.
 */
#include "postgres.h"

#include <math.h>

#include "utils/memutils.h"

#include "tagger/forms.h"
#include "tagger/weights.h"

#define MAX_CACHED_FORMS 100000
#define ENDING_BYTES 3
#define STEM_BYTES 5

/* Tells quickly that no phrase starts with two given words. */
#define PHRASE_FILTER_BITS (1 << 21)

/* They must be zeroed, or in use already.  Their memory belongs to the parent context. */
void
forms_init(Forms *forms, const Signatures *signatures, const KnownForms *known,
		   MemoryContext parent)
{
	if (forms->context)
		MemoryContextDelete(forms->context);
	*forms = (Forms){signatures, known,
					 AllocSetContextCreate(parent, "lexsem forms", ALLOCSET_DEFAULT_SIZES)};
	forms_trim(forms);
}

/* Call this while no form is in use.  It forgets them all if there are too many. */
void
forms_trim(Forms *forms)
{
	MemoryContext caller;

	if (forms->keys.slots && strtab_count(&forms->keys) < MAX_CACHED_FORMS)
		return;
	*forms = (Forms){forms->signatures, forms->known, forms->context};
	MemoryContextReset(forms->context);
	caller = MemoryContextSwitchTo(forms->context);
	strtab_init(&forms->keys, 0);
	MemoryContextSwitchTo(caller);
}

/*
 * A word of a phrase need not be a lemma itself, but a suffix leaves its first letters alone.  They
 * end at a mark, where a passage may split the word.
 */
static uint32
hash_stem(Str word)
{
	int len = 0;

	word = strip_marks(word);
	while (len < Min(word.len, STEM_BYTES) &&
		   (is_ascii_alnum(word.data[len]) || IS_HIGHBIT_SET(word.data[len])))
		len++;
	return hash_name(str_slice(word, 0, len));
}

static void
add_stem(Form *form, Str word)
{
	uint32 hash = hash_stem(word);

	if (form->nstems < lengthof(form->stems) && !ids_contain(form->stems, form->nstems, hash))
		form->stems[form->nstems++] = hash;
}

static void
describe_bases(const Lexicon *lexicon, const BaseForms *bases, Form *form)
{
	float4 totals[NUM_CLASSES] = {0};
	float4 frequencies[MAX_BASE_FORMS];
	float4 most = 0;

	for (int i = 0; i < bases->count; i++)
	{
		BaseForm base = bases->items[i];

		frequencies[i] = base.likelihood * (float4) lexicon->words[base.word].frequency[base.class];
		totals[base.class] += frequencies[i];
	}
	for (int i = 0; i < bases->count; i++)
	{
		BaseForm base = bases->items[i];
		uint32 hash = base.word == form->word ? form->hash
											  : hash_name(strtab_string(&lexicon->keys, base.word));

		form->bases[form->nbases++] =
			(FormLemma){base.word, hash, base.class, logf(frequencies[i] / totals[base.class])};
		form->classes |= 1 << base.class;
		form->log_frequency[base.class] = logf(totals[base.class]);
		add_stem(form, strtab_string(&lexicon->keys, base.word));
		if (totals[base.class] > totals[form->likeliest_class])
			form->likeliest_class = base.class;
		if (frequencies[i] > most)
		{
			most = frequencies[i];
			form->lemma_hash = hash;
		}
	}
}

static size_t
form_size(size_t nbases, size_t nparts, size_t key_len)
{
	return offsetof(Form, bases) + nbases * sizeof(FormLemma) + nparts * sizeof(uint32) + key_len;
}

static Form *
describe_form(const Signatures *signatures, Str key)
{
	const Lexicon *lexicon = signatures->definitions->lexicon;
	uint32 term = content_term(signatures, key);
	IdArray parts = {0};
	BaseForms bases;
	Form *form;

	find_base_forms(lexicon, key, ANY_POS, false, &bases);
	if (str_has_space(key))
		add_content_terms(signatures, NULL, key, &parts);
	else if (term != NO_ID)
		array_push(&parts, term);
	form = palloc0(form_size(bases.count, parts.count, key.len));
	form->key_len = key.len;
	form->is_number = key.len > 0 && key.data[0] >= '0' && key.data[0] <= '9';
	form->hash = form->lemma_hash = hash_name(key);
	form->ending = hash_name(str_slice(key, Max(key.len - ENDING_BYTES, 0), key.len));
	form->word = strtab_id(&lexicon->keys, key);
	form->term = term;
	form->is_stop = form->word != NO_ID && lexicon->words[form->word].is_stop;
	form->likeliest_class = CLASS_OTHER;
	add_stem(form, key);
	describe_bases(lexicon, &bases, form);
	for (int len = STEM_BYTES - 1; len > 2 && bases.count == 0 && !form->is_stop; len--)
		add_stem(form, str_slice(key, 0, Min(len, key.len)));
	if (form->is_number)
		form->hash = form->lemma_hash = form->ending = hash_name(STR("0"));

	for (; form->nparts < parts.count; form->nparts++)
		unconstify(uint32 *, form_parts(form))[form->nparts] = parts.items[form->nparts];
	memcpy(unconstify(char *, form_key(form).data), key.data, key.len);
	array_free(parts.items);
	return form;
}

const Form *
find_form(Forms *forms, Str key)
{
	const StrtabEntry *entry = strtab_find(&forms->known->keys, key);
	MemoryContext caller;
	uint32 hash;
	Form *form;

	if (likely(entry != NULL))
		return strtab_payload(entry);
	hash = strtab_hash(&forms->keys, key);
	entry = strtab_find_hashed(&forms->keys, key, hash);
	if (entry != NULL)
	{
		memcpy(&form, strtab_payload(entry), sizeof(form));
		return form;
	}
	caller = MemoryContextSwitchTo(forms->context);
	form = describe_form(forms->signatures, key);
	strtab_insert(&forms->keys, key, hash, &form, sizeof(form));
	MemoryContextSwitchTo(caller);
	return form;
}

/* For what next_mark() gives. */
const Form *
mark_form(Forms *forms, char mark)
{
	if (forms->marks[(int) mark] == NULL)
	{
		Form *form = MemoryContextAlloc(forms->context, sizeof(Form));

		*form = (Form){mark, mark, mark, NO_ID, NO_ID, mark, true, .likeliest_class = CLASS_OTHER};
		forms->marks[(int) mark] = form;
	}
	return forms->marks[(int) mark];
}

static void
add_to_filter(uint8 *filter, Str first, Str second)
{
	uint32 bit = hash_pair(hash_stem(first), hash_stem(second)) % PHRASE_FILTER_BITS;

	filter[bit / 8] |= 1 << bit % 8;
}

/* A passage may hold "U.S. Army" as three tokens or as two. */
static uint8 *
build_phrase_filter(const Lexicon *lexicon)
{
	uint8 *filter = palloc0(PHRASE_FILTER_BITS / 8);

	for (uint32 word = 0; word < word_count(lexicon); word++)
	{
		Str rest = strtab_string(&lexicon->keys, word);
		Str start[2];

		if (!first_two_tokens(rest, start))
			continue;
		add_to_filter(filter, start[0], start[1]);
		start[0] = str_split(&rest, ' ');
		if (rest.data)
			add_to_filter(filter, start[0], str_split(&rest, ' '));
	}
	return filter;
}

static void
add_known_forms(KnownForms *known, const Signatures *signatures, Str text)
{
	Tokenizer tokenizer;

	tokenizer_init(&tokenizer, text);
	while (strtab_count(&known->keys) < MAX_CACHED_FORMS && tokenizer_next(&tokenizer))
	{
		uint32 hash = strtab_hash(&known->keys, tokenizer.word);
		Form *form;

		if (strtab_find_hashed(&known->keys, tokenizer.word, hash))
			continue;
		form = describe_form(signatures, tokenizer.word);
		strtab_insert(&known->keys, tokenizer.word, hash, form,
					  form_size(form->nbases, form->nparts, form->key_len));
		pfree(form);
	}
}

/* The tokens of the lexicon's glosses stand in for those of any text. */
void
known_forms_build(KnownForms *known, const Signatures *signatures)
{
	const Definitions *definitions = signatures->definitions;

	strtab_init(&known->keys, 0);
	for (uint32 synset = 0; synset < synset_count(signatures->links->taxonomy); synset++)
	{
		Str example = NULL_STR;

		if (definitions->glosses[synset].language != 0)
			continue;
		add_known_forms(known, signatures, synset_definition(definitions, synset));
		for (uint32 i = 0; i < definitions->glosses[synset].nexamples; i++)
		{
			example = next_example(definitions, synset, example);
			add_known_forms(known, signatures, example);
		}
	}
	known->phrase_filter = build_phrase_filter(definitions->lexicon);
}

void
known_forms_layout(Layout *layout, KnownForms *known)
{
	strtab_layout(layout, &known->keys);
	layout_array(layout, known->phrase_filter, PHRASE_FILTER_BITS / 8);
}

bool
may_start_phrase(const KnownForms *known, const Form *first, const Form *second)
{
	bool found = false;

	for (uint32 i = 0; i < first->nstems; i++)
		for (uint32 j = 0; j < second->nstems; j++)
		{
			uint32 bit = hash_pair(first->stems[i], second->stems[j]) % PHRASE_FILTER_BITS;

			found |= known->phrase_filter[bit / 8] >> bit % 8 & 1;
		}
	return found;
}
