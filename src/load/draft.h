/*
 * draft.h
 *	  A draft: a whole lexicon in memory, as a file's reader hands it to the writer.
 *
 * Synsets and senses are known by their ids in the file, and may be mentioned before they are
 * defined.  The strings must stay valid until the draft is written.
 */
#ifndef LEXSEM_LOAD_DRAFT_H
#define LEXSEM_LOAD_DRAFT_H

#include "load/lines.h"
#include "pg/arguments.h"
#include "util/strtab.h"

typedef enum DraftState
{
	DRAFT_MENTIONED,
	DRAFT_DEFINED,
	DRAFT_EXTERNAL /* defined by another lexicon */
} DraftState;

typedef struct DraftSynset
{
	DraftState state;
	Place place; /* where it was first mentioned */
	Str name;    /* if NULL_STR, draft_name_synsets() makes one */
	Str source_id;
	char pos;
	Str definition;        /* for an external synset, this lexicon's own gloss */
	ByteArray definitions; /* the storage for a definition that joins several */
	StrArray examples;
	Str lexname;
	Str ili;
	Str ili_definition;
	Str members;        /* WN-LMF's ids of its senses or entries, in order */
	uint32 first_sense; /* a list through DraftSense.next_in_synset, or NO_ID */
	uint32 last_sense;
	int32 nsenses;
} DraftSynset;

typedef struct DraftSense
{
	DraftState state;
	Place place;
	Str lemma; /* with spaces */
	uint32 synset;
	uint32 next_in_synset;
	int32 rank; /* if zero, the order in the file decides */
	int32 member;
	int32 tag_count;
	Str key;
	Str source_id;
	Str entry_id;
	Str adjposition;
	StrArray examples;
} DraftSense;

typedef struct DraftRelation
{
	uint32 source;
	uint32 target;
	Str type;
} DraftRelation;

typedef ARRAY_OF(DraftRelation) DraftRelations;

/* An irregular form, or a pronunciation and its variety. */
typedef struct DraftForm
{
	Str lemma;
	char pos;
	Str text;
	Str variety;
} DraftForm;

typedef struct DraftFrame
{
	uint32 sense;
	Str frame;
} DraftFrame;

typedef struct Draft
{
	Str lexicon;
	Str format;
	Str language;
	Str extends;
	Str label;
	Str version;
	Str license;
	Str email;
	Str url;
	Str citation;
	Str source_id;
	bool is_isolated;

	Strtab synset_ids;
	ARRAY_OF(DraftSynset) synsets;
	ARRAY_OF(DraftSense) senses;
	IdArray definition_order; /* the senses that are defined here */
	DraftRelations relations;
	DraftRelations sense_relations;
	ARRAY_OF(DraftForm) forms;
	ARRAY_OF(DraftForm) pronunciations;
	ARRAY_OF(DraftFrame) frames;

	Strtab skip_reasons;
	ARRAY_OF(int64) skip_counts;
} Draft;

extern Draft *draft_create(const char *format);
extern uint32 draft_synset(Draft *draft, Str id, Place place);
extern uint32 draft_sense(Draft *draft, Place place);
extern void draft_define_sense(Draft *draft, uint32 sense, Str lemma, uint32 synset, Place place);
extern void draft_add_definition(DraftSynset *synset, Str definition);
extern void draft_add_frame(Draft *draft, uint32 sense, Str frame);
extern void draft_skip(Draft *draft, const char *reason);
extern Str draft_lemma(Str written, Place place);

extern void draft_name_synsets(Draft *draft);
extern Str prefixed_name(Str lexicon, Str name);

/* Stores the draft, and returns a row that reports on it. */
extern void draft_write(Draft *draft, FunctionCallInfo fcinfo);

#endif
