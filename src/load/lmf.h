/*
 * lmf.h
 *	  A lexicon of a WN-LMF file, between its parsing and the resolving of its references.
 */
#ifndef LEXSEM_LOAD_LMF_H
#define LEXSEM_LOAD_LMF_H

#include "load/draft.h"
#include "load/source.h"

/* export_lmf() makes up ids with this prefix.  They are not stored. */
#define GENERATED_ID "lexsem-"

typedef struct LmfEntry
{
	Str id;
	Str lemma; /* not known at first if the entry is external */
	char pos;
	bool is_external;
	Place place;

	/* What belongs to it: from these indexes up to the next entry's. */
	size_t first_sense; /* in definition_order */
	size_t first_form;
	size_t first_pronunciation;
} LmfEntry;

typedef struct LmfLexicon
{
	Draft *draft;
	Place place;
	Str base_id;     /* of the lexicon that it extends */
	Str exported_as; /* its name, if export_lmf() wrote it */
	ARRAY_OF(LmfEntry) entries;
	Strtab sense_ids; /* in step with the draft's senses */
	Strtab frame_ids;
	StrArray frame_texts;
	ARRAY_OF(DraftFrame) frame_references; /* whose frame is still an id */
} LmfLexicon;

extern List *lmf_parse(Source *source, const char *path, List *lexicons);

#endif
