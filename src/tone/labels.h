/*
 * labels.h
 *	  The usage labels that a wordnet gives its synsets and senses, such as "slang".
 */
#ifndef LEXSEM_TONE_LABELS_H
#define LEXSEM_TONE_LABELS_H

#include "lexicon/lexicon.h"

typedef enum UsageLabel
{
	LABEL_OFFENSIVE = 1 << 0,   /* a slur or an obscenity */
	LABEL_DISPARAGING = 1 << 1, /* Open English Wordnet says this of "teacher" and "short" too */
	LABEL_SLANG = 1 << 2,       /* or archaic */
	LABEL_COLLOQUIAL = 1 << 3,  /* often true of only some of a synset's words */

	/* These are not usage labels, but are read from the same rows. */
	LABEL_HAS_OBSCENITY = 1 << 4, /* one of the synset's English words is obscene */
	LABEL_INTIMATE = 1 << 5, /* its definition or one of its words speaks of sex or of excrement */
	LABEL_PERSON = 1 << 6,
	LABEL_THING = 1 << 7 /* an artifact, an animal, a plant or a food */
} UsageLabel;

/* Each value is a set of labels. */
typedef struct UsageLabels
{
	LAYERED(uint8) synsets;
	LAYERED(uint8) senses;    /* by id; excludes their synsets' labels */
	LAYERED(uint8) conferred; /* by synset: those that its words give to what exemplifies it */
} UsageLabels;

/*
 * This is for building the tones, whose scope it takes.  "base" is NULL unless those are an
 * overlay. Each word that gets a label on one of its senses is added to "words".
 */
extern void read_labels(UsageLabels *labels, const UsageLabels *base, const Lexicon *lexicon,
						const ImageScope *scope, IdSet *words);
extern void layout_labels(Layout *layout, UsageLabels *labels, const UsageLabels *base);

/* The word that a synset is named after: "gym_shoe" for "oewn:gym_shoe.n.01". */
extern Str synset_name_word(const Taxonomy *taxonomy, uint32 synset);

#endif
