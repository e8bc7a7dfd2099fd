/*
 * forms.h
 *	  What each distinct token is to a lexicon, worked out once however often it occurs.
 */
#ifndef LEXSEM_TAGGER_FORMS_H
#define LEXSEM_TAGGER_FORMS_H

#include "gloss/signatures.h"

typedef struct FormLemma
{
	uint32 word;
	uint32 hash;
	WordClass class;
	float4 log_share; /* of the form's uses in that class */
} FormLemma;

typedef struct Form
{
	uint32 hash;
	uint32 lemma_hash; /* of its likeliest lemma, or else the same */
	uint32 ending;     /* the hash of its last letters */
	uint32 word;       /* the form itself, or NO_ID */
	uint32 term;       /* NO_ID if it tells nothing about the topic */
	char mark;         /* for punctuation */
	bool is_stop;
	bool is_number;
	uint16 key_len;

	uint8 classes; /* a bit for each that it has a lemma in */
	WordClass likeliest_class;
	float4 log_frequency[NUM_CLASSES];
	uint32 nparts;
	uint32 nstems;
	uint32 stems[4]; /* the hashes that it may have in a phrase */
	uint32 nbases;
	FormLemma bases[FLEXIBLE_ARRAY_MEMBER]; /* its parts follow, and then its key */
} Form;

/* The terms of its words. */
static inline const uint32 *
form_parts(const Form *form)
{
	return (const uint32 *) (form->bases + form->nbases);
}

static inline Str
form_key(const Form *form)
{
	return (Str){(const char *) (form_parts(form) + form->nparts), form->key_len};
}

/* The part of an image that spares each query the work on common tokens. */
typedef struct KnownForms
{
	Strtab keys; /* the payload is the Form */
	uint8 *phrase_filter;
} KnownForms;

typedef struct Forms
{
	const Signatures *signatures;
	const KnownForms *known;
	MemoryContext context;
	Strtab keys; /* of the others; the payload points to the Form */
	const Form *marks[128];
} Forms;

extern void forms_init(Forms *forms, const Signatures *signatures, const KnownForms *known,
					   MemoryContext parent);
extern void forms_trim(Forms *forms);
extern const Form *find_form(Forms *forms, Str key);
extern const Form *mark_form(Forms *forms, char mark);
extern void known_forms_build(KnownForms *known, const Signatures *signatures);
extern void known_forms_layout(Layout *layout, KnownForms *known);
extern bool may_start_phrase(const KnownForms *known, const Form *first, const Form *second);

#endif
