/*
 * lexsem.c
 *	  The module's entry points, and what has to know every kind of image.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "classify/models.h"
#include "concepts/word_concepts.h"
#include "embedding/vectors.h"
#include "expand/blocklist.h"
#include "expand/usage.h"
#include "gloss/pagerank.h"
#include "gloss/term_bags.h"
#include "image/worker.h"
#include "lexicon/identifiers.h"
#include "lexicon/translations.h"
#include "pg/query.h"
#include "pg/version.h"
#include "preferences/preferences.h"
#include "similarity/information.h"
#include "space/dense_rows.h"
#include "space/neighbours.h"
#include "tagger/tagger.h"
#include "wsd/collocations.h"

PG_MODULE_MAGIC;

void
_PG_init(void)
{
	settings_init();
	version_init();
	images_init();
}

#define EVERY_LEXICON "SELECT DISTINCT lexicon FROM lexsem.senses"

/* Each query lists the scopes to build an image for.  Its parents are built with it. */
static const struct
{
	const ImageKind *kind;
	const char *scopes;
} warmed_images[] = {
	{&translations_image, "SELECT ''"},
	{&signatures_image, EVERY_LEXICON},
	{&term_bags_image, EVERY_LEXICON},
	{&tagger_image, EVERY_LEXICON},
	{&vectors_image, EVERY_LEXICON},
	{&collocations_image, EVERY_LEXICON},
	{&graph_image, EVERY_LEXICON},
	{&usage_image, EVERY_LEXICON},
	{&blocklist_image, EVERY_LEXICON},
	{&word_concepts_image, EVERY_LEXICON},
	{&classifier_image, "SELECT model FROM lexsem.models WHERE kind = '" KIND_CLASSIFIER "'"},
	{&preferences_image, "SELECT model FROM lexsem.models WHERE kind = '" KIND_PREFERENCES "'"},
	{&identifiers_image, EVERY_LEXICON},
	{&information_image, "SELECT ic FROM lexsem.synset_counts UNION SELECT '" DEFAULT_IC "'"},
	{&journal_image, "SELECT space FROM lexsem.spaces"},
	{&postings_image, "SELECT space FROM lexsem.spaces"},
	{&embeddings_image, "SELECT space FROM lexsem.spaces"},
	{&topics_image, "SELECT space FROM lexsem.spaces WHERE topics IS NOT NULL"},
};

static void
warm_image(void *kind, QueryRow *row)
{
	bool is_named = ((const ImageKind *) kind)->is_named;

	image_release(
		image_acquire((ImageName){kind, row_str(row, 0), is_named ? STR("") : row_str(row, 0)}));
}

PG_FUNCTION_INFO_V1(lexsem_warm);
Datum
lexsem_warm(PG_FUNCTION_ARGS)
{
	for (size_t i = 0; i < lengthof(warmed_images); i++)
		query_read(warmed_images[i].scopes, NULL, warm_image,
				   unconstify(ImageKind *, warmed_images[i].kind));
	PG_RETURN_VOID();
}

static const ImageKind *
find_ancestor(const ImageKind *kind, const char *name)
{
	const ImageKind *found = strcmp(kind->name, name) == 0 ? kind : NULL;

	for (int i = 0; kind->parents[i] && found == NULL; i++)
		found = find_ancestor(kind->parents[i], name);
	return found;
}

static const ImageKind *
find_image_kind(const char *name)
{
	const ImageKind *found = NULL;

	for (size_t i = 0; i < lengthof(warmed_images) && found == NULL; i++)
		found = find_ancestor(warmed_images[i].kind, name);
	return found;
}

extern PGDLLEXPORT void lexsem_image_worker(Datum argument);

/* Where the background worker of image/worker.c starts. */
void
lexsem_image_worker(Datum argument)
{
	run_image_worker(find_image_kind);
}
