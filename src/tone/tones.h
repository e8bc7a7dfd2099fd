/*
 * tones.h
 *	  The image of which of a lexicon's senses and words are fit to show to a visitor.
 */
#ifndef LEXSEM_TONE_TONES_H
#define LEXSEM_TONE_TONES_H

#include "gloss/signatures.h"
#include "tone/labels.h"

typedef enum Tone : uint8
{
	TONE_PLAIN,
	TONE_INTIMATE, /* a plain word for sex or excrement, which a query seldom means */
	TONE_INFORMAL, /* slang, archaic, or a nickname for a kind of person */
	TONE_OFFENSIVE
} Tone;

typedef struct Tones
{
	const Signatures *signatures;
	const struct Tones *base;

	UsageLabels labels;
	LAYERED(Tone) senses;            /* by id */
	LAYERED(bool) is_offensive_term; /* in whichever sense */
	LAYERED(uint8) plain_uses;       /* by term: in the base's definitions, up to a few */
	Strtab list;  /* as word_lists.h has it, with the words that the lexicon labels */
	IdSet judged; /* the words whose senses this layer has given their tones */
} Tones;

extern const ImageKind tones_image;

/* For any word or phrase, whether or not the lexicon has it. */
extern bool text_is_offensive(const Tones *tones, Str text);

static inline Tone
sense_tone(const Tones *tones, const Sense *sense)
{
	return *layered_get(tones->senses, sense->id);
}

static inline bool
term_is_offensive(const Tones *tones, uint32 term)
{
	return *layered_get(tones->is_offensive_term, term);
}

static inline bool
word_is_offensive(const Tones *tones, uint32 word)
{
	return term_is_offensive(tones, word_term(tones->signatures, word));
}

/* Whether an overlay lists more offensive words than its base, so that any name may be one now. */
static inline bool
has_new_listings(const Tones *tones)
{
	return strtab_count(&tones->list) > strtab_count(&tones->base->list);
}

/* Whether it is labelled so as a whole. */
static inline bool
synset_is_offensive(const Tones *tones, uint32 synset)
{
	return (*layered_get(tones->labels.synsets, synset) & LABEL_OFFENSIVE) != 0;
}

static inline bool
synset_is_thing(const Tones *tones, uint32 synset)
{
	return (*layered_get(tones->labels.synsets, synset) & LABEL_THING) != 0;
}

#endif
