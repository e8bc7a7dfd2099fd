/*
 * build.c
 *	  Gets the block of an image: from its file, through a worker, or by building it here.
 */
#include "postgres.h"

#include "common/pg_prng.h"
#include "storage/ipc.h"
#include "utils/memutils.h"

#include "image/build.h"
#include "image/worker.h"

/*
 * New connections and parallel workers come in numbers, and would all build the same small images.
 * So a new backend shares those that have this many rows.
 */
#define MIN_SHARED_ROWS 500

/* A large parent of no more bytes than this adds little to the work of building its child. */
#define SLIGHT_PARENT_BYTES (256 * 1024)

typedef struct Build
{
	const Image *image;
	const ImageScope *scope;
	uint32 nrows;
	BuildClaim claim;
} Build;

/*
 * A few rows can make much work, as a hypernym above all nouns does.  If a timeout cancels such a
 * build, the next one is left to a worker.
 */
static void
abandon_build(int code, Datum argument)
{
	Build *build = (Build *) DatumGetPointer(argument);

	declared_sources.image = NULL;
	store_drop_claim(&build->claim);
	if (build->nrows < LARGE_IMAGE_ROWS)
		store_leave_request(build->scope, &build->image->key);
}

/*
 * How many rows the work of a build follows, up to LARGE_IMAGE_ROWS.  Only an overlay can be small,
 * and an isolated lexicon's whole image that rests on no base.
 */
static uint32
rows_of_build(const Image *image, const ImageScope *scope)
{
	bool is_overlay = scope->layer == LAYER_OVERLAY;
	uint32 inherited = 0;
	uint32 own;

	if (!is_overlay && !scope->kind->is_light &&
		(scope->layer == LAYER_BASE || scope->chain.count == 0 ||
		 !chain_facts(scope->chain, 0)->is_isolated))
		return LARGE_IMAGE_ROWS;
	for (int i = 0; i < image->nparents - is_overlay && !scope->kind->is_light; i++)
	{
		const Image *parent = image->parents[i];

		if (parent->layer != scope->layer ||
			(!is_small(parent) && parent->block.size > SLIGHT_PARENT_BYTES))
			return LARGE_IMAGE_ROWS;
		if (is_small(parent))
			inherited = Max(inherited, parent->block.header->nrows);
	}
	own = count_rows(scope, LARGE_IMAGE_ROWS);
	return Max(own, inherited);
}

/* Has a worker build what the query asked for, or its base.  Then tries to open the image. */
static FlatImage
open_with_worker(const Image *image, const ImageScope *scope, ImageRequest *request)
{
	ImageName name = request->name;
	bool *had_worker = &request->had_worker[scope->layer != LAYER_BASE];
	ImageScope wanted;

	if (*had_worker || scope->kind->is_quick || !build_needs_worker(scope->kind))
		return (FlatImage){};
	name.is_base |= scope->layer == LAYER_BASE;
	wanted = scope_of(name, request->lexicons);

	/* If the transaction has edited a source of the wanted image, this ancestor is all there is. */
	*had_worker = name.is_base == (wanted.layer == LAYER_BASE) && build_in_worker(&wanted);
	if (!*had_worker)
		(void) build_in_worker(scope);
	return store_open(scope, &image->key);
}

static FlatImage
run_build(Build *build)
{
	const Image *image = build->image;
	const ImageScope *scope = build->scope;
	uint32 nrows = build->nrows;
	ImageHeader header = {.key = {image->key.hash[0], image->key.hash[1]}, .nrows = nrows};
	void *view = palloc0(image->kind->view_size);
	bool is_minor = nrows < LARGE_IMAGE_ROWS || scope->layer == LAYER_OVERLAY ||
					scope->kind->is_light || scope->kind == &lexicons_image;
	FlatImage block;

	point_to_parents(view, image);
	for (int i = 0; i < image->nparents; i++)
		if (!is_small(image->parents[i]))
			header.parent_builds[i] = image->parents[i]->block.header->build_id;
	PG_ENSURE_ERROR_CLEANUP(abandon_build, PointerGetDatum(build));
	{
		declared_sources = (DeclaredSources){image->kind->name, image_sources(image->kind)};
		image->kind->build(view, scope);
		declared_sources.image = NULL;

		/* Builds of a small image can share children, since the same rows give the same ids. */
		header.build_id =
			(nrows < LARGE_IMAGE_ROWS ? hash_combine64(header.key[0], declared_sources.row_order)
									  : pg_prng_uint64(&pg_global_prng_state)) |
			1;
		block = store_flatten(image->kind, view, header, &build->claim);
	}
	PG_END_ENSURE_ERROR_CLEANUP(abandon_build, PointerGetDatum(build));
	elog(is_minor ? DEBUG2 : DEBUG1, "lexsem built a %s %s %s", block.memory ? "private" : "shared",
		 image->kind->name, scope->layer == LAYER_OVERLAY ? "overlay" : "image");
	return block;
}

/* The image's key and parents must be set. */
FlatImage
open_or_build(const Image *image, const ImageScope *scope, ImageRequest *request,
			  bool is_new_backend)
{
	MemoryContext context =
		AllocSetContextCreate(CurrentMemoryContext, "lexsem image build", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);
	FlatImage block = image->key.shareable ? store_open(scope, &image->key) : (FlatImage){};
	Build build = {image, scope, LARGE_IMAGE_ROWS, {.fd = -1}};

	if (block.header == NULL && image->key.shareable)
	{
		if (!store_has_request(scope, &image->key))
			build.nrows = rows_of_build(image, scope);
		if (build.nrows == LARGE_IMAGE_ROWS)
			block = open_with_worker(image, scope, request);
		if (block.header == NULL &&
			build.nrows >= (is_new_backend ? MIN_SHARED_ROWS : LARGE_IMAGE_ROWS))
			block = store_open_or_claim(scope, &image->key, &build.claim);
	}
	if (block.header == NULL)
		block = run_build(&build);
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(context);
	return block;
}
