/*
 * forms.h
 *	  What each distinct token is to a lexicon, worked out once however often it occurs.
 */
#ifndef LEXSEM_FORMS_H
#define LEXSEM_FORMS_H

#include "gloss/signatures.h"

/* Tells quickly that no phrase starts with two given words. */
#define PHRASE_FILTER_BITS (1 << 21)

typedef struct Base
{
	uint32 word;
	uint32 hash;
	WordClass class;
	float4 log_share; /* of the form's uses in that class */
} Base;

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
	Str key;
	uint8 classes; /* a bit for each that it has a lemma in */
	WordClass likeliest_class;
	float4 log_frequency[NUM_CLASSES];
	uint32 nparts;
	uint32 *parts; /* the terms of its words */
	uint32 nstems;
	uint32 stems[4]; /* the hashes that it may have in a phrase */
	uint32 nbases;
	Base bases[FLEXIBLE_ARRAY_MEMBER];
} Form;

typedef struct Forms
{
	const Signatures *signatures;
	MemoryContext context;
	Strtab keys; /* the payload points to the Form */
	const Form *marks[128];
} Forms;

extern void forms_init(Forms *forms, const Signatures *signatures, MemoryContext parent);
extern void forms_trim(Forms *forms);
extern const Form *find_form(Forms *forms, Str key);
extern const Form *mark_form(Forms *forms, char mark);
extern uint8 *build_phrase_filter(const Lexicon *lexicon);
extern bool may_start_phrase(const uint8 *filter, const Form *first, const Form *second);

#endif
