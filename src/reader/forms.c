/*
 * forms.c
 *	  Works out what a lexicon knows about a token or a phrase, and remembers it.
 *
 * The tokens of the lexicon's own glosses stand in for those of any text, so their forms are
 * compiled into the image.  That spares a short query nearly all morphology.  An overlay describes
 * those forms again that its words may have changed.
 */
#include "postgres.h"

#include <math.h>

#include "utils/memutils.h"

#include "reader/phrases.h"
#include "util/hash.h"

/* The most forms in the image, and about the most in a cache. */
#define MAX_FORMS 100000

/* Stored models depend on this; see Form.ending. */
#define ENDING_BYTES 3

/* Forgets all forms.  A zeroed cache first gets its memory under the current context. */
void
form_cache_reset(FormCache *cache)
{
	MemoryContext caller;

	if (cache->context == NULL)
		cache->context =
			AllocSetContextCreate(CurrentMemoryContext, "lexsem forms", ALLOCSET_DEFAULT_SIZES);
	MemoryContextReset(cache->context);
	caller = MemoryContextSwitchTo(cache->context);
	memset(cache->marks, 0, sizeof(cache->marks));
	strtab_init(&cache->forms, 0);
	MemoryContextSwitchTo(caller);
}

/* Forgets all forms if there are too many.  None may be in use. */
void
form_cache_trim(FormCache *cache)
{
	if (strtab_count(&cache->forms) >= MAX_FORMS)
		form_cache_reset(cache);
}

/* A lemma's share of the form's uses is its frequency, times how often it takes this form. */
static void
add_lemmas(const Lexicon *lexicon, const BaseForms *bases, Form *form)
{
	float4 totals[NUM_CLASSES] = {};
	float4 frequencies[MAX_BASE_FORMS];
	float4 most = 0;

	for (int i = 0; i < bases->count; i++)
	{
		BaseForm base = bases->items[i];

		frequencies[i] =
			base.likelihood * (float4) lexicon_word(lexicon, base.word)->frequency[base.class];
		totals[base.class] += frequencies[i];
	}
	for (int i = 0; i < bases->count; i++)
	{
		BaseForm base = bases->items[i];
		uint32 hash =
			base.word == form->word ? form->hash : hash_name(folded_word(lexicon, base.word));

		form->bases[form->nbases++] =
			(FormLemma){base.word, hash, base.class, logf(frequencies[i] / totals[base.class])};
		form->classes |= 1 << base.class;
		form->log_frequency[base.class] = logf(totals[base.class]);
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
form_size(size_t nbases, size_t key_len)
{
	return offsetof(Form, bases) + nbases * sizeof(FormLemma) + key_len;
}

static Form *
describe_form(const FormTable *table, const Lexicon *lexicon, Str key, bool is_acronym)
{
	BaseForms bases;
	Form *form;

	find_base_forms(lexicon, key, is_acronym ? 'n' : ANY_POS, is_acronym, &bases);
	form = palloc0(form_size(bases.count, key.len));
	form->hash = form->lemma_hash = hash_name(key);
	form->ending = hash_name(str_slice(key, Max(key.len - ENDING_BYTES, 0), key.len));
	form->word = strtab_id(&lexicon->keys, key);
	form->lemma =
		bases.count > 0 && !is_acronym ? likeliest_lemma(lexicon, key, ANY_POS) : form->word;
	form->is_acronym = is_acronym;
	form->is_stop = key.len == 0 || (form->word != NO_ID &&
									 lexicon_word(lexicon, form->word)->is_stop && !is_acronym);
	form->is_number = key.len > 0 && key.data[0] >= '0' && key.data[0] <= '9';
	form->is_loose = bases.count > 0 && bases.step == LOOKUP_WITHOUT_SEPARATORS;
	form->takes_marks = strtab_find(&table->marked, key) != NULL;
	form->has_clitic = form->word == NO_ID && memchr(key.data, '\'', key.len) &&
					   (bases.count == 0 || str_ends_with(key, STR("'s")));
	form->key_len = key.len;
	form->likeliest_class = CLASS_OTHER;
	add_lemmas(lexicon, &bases, form);
	if (form->is_number)
		form->hash = form->lemma_hash = form->ending = hash_name(STR("0"));
	memcpy(unconstify(char *, form_key(form).data), key.data, key.len);
	note_phrase_start(table, form, lexicon->recorder);
	return form;
}

/* The form of a key that the image lacks, or of an acronym as it is written, if one is given. */
const Form *
find_uncommon_form(FormCache *cache, Str key, Str acronym)
{
	Str name = acronym.data ? acronym : key;
	uint32 hash = strtab_hash(&cache->forms, name);
	const StrtabEntry *entry = strtab_find_hashed(&cache->forms, name, hash);
	MemoryContext caller;
	Form *form;

	if (entry != NULL)
	{
		memcpy(&form, strtab_payload(entry), sizeof(form));
		return form;
	}
	caller = MemoryContextSwitchTo(cache->context);
	form =
		describe_form(cache->table, cache->table->definitions->lexicon, key, acronym.data != NULL);
	strtab_insert(&cache->forms, name, hash, &form, sizeof(form));
	MemoryContextSwitchTo(caller);
	return form;
}

/* Does what find_form() does for each of a batch of keys, and puts the forms in the spans. */
void
find_forms(FormCache *cache, const Str *keys, FormSpan *spans, int count)
{
	const Strtab common = cache->table->forms;
	uint32 hashes[FORMS_PER_BATCH];

	for (int i = 0; i < count; i++)
	{
		hashes[i] = strtab_hash(&common, keys[i]);
		__builtin_prefetch(&common.slots[hashes[i] & common.mask]);
	}
	for (int i = 0; i < count; i++)
		prefetch_bytes(strtab_entry_at(&common, common.slots[hashes[i] & common.mask].place), 128);
	for (int i = 0; i < count; i++)
	{
		const StrtabEntry *entry = find_common_form(cache->table, keys[i], hashes[i]);

		spans[i].form =
			entry ? strtab_payload(entry) : find_uncommon_form(cache, keys[i], NULL_STR);
	}
}

/* The form of a punctuation mark that next_mark() gave. */
const Form *
mark_form(FormCache *cache, char mark)
{
	if (cache->marks[(int) mark] == NULL)
	{
		Form *form = MemoryContextAlloc(cache->context, sizeof(Form));

		*form = (Form) MARK_FORM(mark);
		cache->marks[(int) mark] = form;
	}
	return cache->marks[(int) mark];
}

static void
add_form(Strtab *forms, const FormTable *table, const Lexicon *lexicon, Str key, uint32 hash)
{
	Form *form = describe_form(table, lexicon, key, false);

	strtab_insert(forms, key, hash, form, form_size(form->nbases, form->key_len));
	pfree(form);
}

static void
add_forms_of_text(FormTable *table, const Lexicon *lexicon, Str text)
{
	Tokenizer tokenizer;

	tokenizer_init(&tokenizer, text);
	while (strtab_count(&table->forms) < MAX_FORMS && tokenizer_next(&tokenizer))
	{
		uint32 hash = strtab_hash(&table->forms, tokenizer.word);

		table->probes.current = strtab_count(&table->forms);
		if (!strtab_find_own(&table->forms, tokenizer.word, hash))
			add_form(&table->forms, table, lexicon, tokenizer.word, hash);
	}
}

static void
add_common_forms(FormTable *table, bool is_base)
{
	const Definitions *definitions = table->definitions;
	Lexicon lexicon = *definitions->lexicon;

	lexicon.recorder = is_base ? &table->probes : NULL;
	strtab_init(&table->forms, 0);
	for (uint32 synset = 0; synset < synset_count(lexicon.taxonomy); synset++)
	{
		const Gloss *gloss = synset_gloss(definitions, synset);
		Str example = NULL_STR;

		/* A gloss in another language would only fill the table with unknown words. */
		if (gloss->language != 0)
			continue;
		add_forms_of_text(table, &lexicon, synset_definition(definitions, synset));
		for (uint32 i = 0; i < gloss->nexamples; i++)
		{
			example = next_example(definitions, synset, example);
			add_forms_of_text(table, &lexicon, example);
		}
	}
	if (is_base)
		finish_probes(&table->probes);
}

/* "probes" has those that the overlay's phrases concern.  Those of its words are added here. */
static void
add_changed_forms(FormTable *table, IdArray *probes)
{
	const Lexicon *lexicon = table->definitions->lexicon;
	const Strtab *common = &table->base->forms;
	IdSet forms = {};

	for_each_id(word, layered_changes(lexicon->words))
		array_push(probes, probe_hash(folded_word(lexicon, word)));
	probes->count = ids_sort_unique(probes->items, probes->count);
	for (size_t i = 0; i < probes->count; i++)
		add_items_with_probe(&table->base->probes, probes->items[i], &forms);

	/* Most look-ups miss this table, and in a sparse one they end at the first slot. */
	strtab_init(&table->changed, 8 * (size_t) id_set_count(&forms));
	table->changed.seed = common->seed;
	for_each_id(form, &forms)
	{
		Str key = strtab_string(common, form);

		CHECK_FOR_INTERRUPTS();
		add_form(&table->changed, table, lexicon, key, strtab_hash(common, key));
	}
}

static void
build_forms(void *view, const ImageScope *scope)
{
	FormTable *table = view;
	IdArray probes = index_phrases(table);

	if (table->base)
		add_changed_forms(table, &probes);
	else
		add_common_forms(table, scope->layer == LAYER_BASE);
}

static void
layout_forms(Layout *layout, void *view)
{
	FormTable *table = view;
	const FormTable *base = table->base;
	PhraseFilter *own_phrases = base ? &table->added_phrases : &table->phrases;

	if (base)
	{
		table->forms = base->forms;
		table->phrases = base->phrases;
	}
	strtab_layout(layout, base ? &table->changed : &table->forms);
	strtab_layout_over(layout, &table->marked, BASE_MEMBER(base, marked));
	strtab_layout_over(layout, &table->symbols, BASE_MEMBER(base, symbols));
	layout_value(layout, own_phrases->size);
	layout_array(layout, own_phrases->blocks, own_phrases->size);
	layout_probes(layout, &table->probes);
}

const ImageKind forms_image = {
	.name = "forms",
	.view_size = sizeof(FormTable),
	.extent = EXTENT_LEXICON,
	.is_layered = true,
	.parents = {&definitions_image},
	.build = build_forms,
	.layout = layout_forms,
};
