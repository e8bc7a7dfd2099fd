/*
 * forms.h
 *	  What a lexicon knows about each distinct token or phrase.
 *
 * A Form is worked out once, however often it occurs.  Those of common words are in an image, and
 * the others in a cache that belongs to the call site.
 */
#ifndef LEXSEM_READER_FORMS_H
#define LEXSEM_READER_FORMS_H

#include "lexicon/definitions.h"
#include "lexicon/morphology.h"
#include "text/tokenizer.h"

/* A lemma of which the form can be an inflection, in one word class. */
typedef struct FormLemma
{
	uint32 word;
	uint32 hash;
	WordClass class;
	float4 log_share; /* of the form's uses in that class */
} FormLemma;

typedef struct Form
{
	/* Reading needs only this first group, which usually shares a cache line with the key. */
	uint32 word;  /* the form's own id in the lexicon, or NO_ID */
	uint32 lemma; /* its likeliest lemma; if it has none, the same as "word" */
	char mark;    /* for punctuation, what next_mark() gives; otherwise zero */
	bool is_stop;
	bool is_number;
	bool is_acronym;    /* it is spelt like a stop word, but in capitals, as "US" is */
	bool is_loose;      /* its lemmas were found only by ignoring spaces, hyphens and points */
	bool starts_phrase; /* it may be the first token of a lemma that has several */
	bool takes_marks;   /* some lemma is this form with punctuation at an end, as ".net" is */
	bool has_clitic;    /* it has an apostrophe, and may be a word with an ending or an article */
	uint8 nbases;
	uint16 key_len;

	/* Trained models know a form by these hashes.  All numbers have those of "0". */
	uint32 hash;
	uint32 lemma_hash; /* of its most frequent lemma, or else of the form itself */
	uint32 ending;     /* of its last letters */

	uint8 classes; /* a bit for each class in which it has a lemma */
	WordClass likeliest_class;
	float4 log_frequency[NUM_CLASSES];
	uint32 stem; /* a hash by which phrases.c knows it, beside those of its lemmas; or zero */
	FormLemma bases[FLEXIBLE_ARRAY_MEMBER]; /* its key follows these */
} Form;

/* The initializer of a punctuation mark's form. */
#define MARK_FORM(c)                                                                               \
	{NO_ID,                                                                                        \
	 NO_ID,                                                                                        \
	 c,                                                                                            \
	 true,                                                                                         \
	 .hash = (c),                                                                                  \
	 .lemma_hash = (c),                                                                            \
	 .ending = (c),                                                                                \
	 .likeliest_class = CLASS_OTHER}

/* See phrases.c.  A zeroed one is empty. */
typedef struct PhraseFilter
{
	uint32 size;
	uint64 *blocks;
} PhraseFilter;

/* The image with which texts are read against one lexicon. */
typedef struct FormTable
{
	const Definitions *definitions;
	const struct FormTable *base;

	Strtab forms;   /* those that the glosses have, or the base's; the payload is the Form */
	Strtab changed; /* the same, for those that an overlay describes anew; it has the same seed */
	Strtab marked;  /* the lemmas that have punctuation at an end, without that punctuation */
	Strtab symbols; /* the lemmas that have no letter or digit */
	PhraseFilter phrases;       /* an overlay has its base's */
	PhraseFilter added_phrases; /* an overlay's own */
	ProbeIndex probes;          /* of a base's forms */
} FormTable;

extern const ImageKind forms_image;

typedef struct FormCache
{
	const FormTable *table; /* NULL if there is no lexicon */
	MemoryContext context;
	Strtab forms; /* the payload points to the Form */
	const Form *marks[128];
} FormCache;

/* Some bytes of a text, and the form that they have. */
typedef struct FormSpan
{
	const Form *form;
	int start;
	int end;
} FormSpan;

/* Looking this many forms up together lets their cache misses overlap. */
#define FORMS_PER_BATCH 32

extern void find_forms(FormCache *cache, const Str *keys, FormSpan *spans, int count);
extern void form_cache_reset(FormCache *cache);
extern void form_cache_trim(FormCache *cache);
extern const Form *find_uncommon_form(FormCache *cache, Str key, Str acronym);
extern const Form *mark_form(FormCache *cache, char mark);

static pg_attribute_always_inline const StrtabEntry *
find_common_form(const FormTable *table, Str key, uint32 hash)
{
	const StrtabEntry *entry =
		strtab_count(&table->changed) > 0 ? strtab_find_own(&table->changed, key, hash) : NULL;

	return unlikely(entry != NULL) ? entry : strtab_find_own(&table->forms, key, hash);
}

/* The key must be folded.  The result lasts until the cache is trimmed. */
static inline const Form *
find_form(FormCache *cache, Str key)
{
	const StrtabEntry *entry =
		find_common_form(cache->table, key, strtab_hash(&cache->table->forms, key));

	return likely(entry != NULL) ? strtab_payload(entry) : find_uncommon_form(cache, key, NULL_STR);
}

/* The folded text of the form. */
static inline Str
form_key(const Form *form)
{
	return (Str) {(const char *) (form->bases + form->nbases), form->key_len};
}

/* The folded text of its likeliest lemma, or its own if it has none. */
static inline Str
form_lemma_key(const Lexicon *lexicon, const Form *form)
{
	return form->lemma == NO_ID ? form_key(form) : folded_word(lexicon, form->lemma);
}

#endif
