/*
 * id_set.c
 *	  Growing and laying out a set of ids.  The look-ups are in id_set.h.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "port/pg_bitutils.h"
#include "utils/memutils.h"

#include "util/id_set.h"

/* Most look-ups are for absent ids, and in a sparse table those end at the first bucket. */
#define MIN_BUCKETS_PER_ID 8
#define MIN_BUCKETS 256

static size_t
bucket_count(const IdSet *set)
{
	return set->shift == 0 ? 0 : (size_t) 1 << (32 - set->shift);
}

static void
enlarge(IdSet *set)
{
	size_t count = Max(MIN_BUCKETS, 4 * bucket_count(set));
	MemoryContext caller = MemoryContextSwitchTo(GetMemoryChunkContext(set->ids.items));

	array_free(set->buckets);
	set->buckets = new_id_array(count);
	set->shift = 32 - pg_leftmost_one_pos64(count);
	MemoryContextSwitchTo(caller);
	for (uint32 position = 0; position < id_set_count(set); position++)
		*id_set_bucket(set, set->ids.items[position]) = position;
}

/* Adds an id that is known to be absent, and returns its position. */
uint32
id_set_insert(IdSet *set, uint32 id)
{
	uint32 position = id_set_count(set);

	if (set->is_full)
		elog(ERROR, "id %u is beyond a full set", id);
	array_push(&set->ids, id);
	if (set->ids.count * MIN_BUCKETS_PER_ID > bucket_count(set))
		enlarge(set);
	else
		*id_set_bucket(set, id) = position;
	return position;
}

void
id_set_add_all(IdSet *set, const IdSet *other)
{
	if (!set->is_full)
		for_each_id(id, other)
			id_set_add(set, id);
}

void
id_set_add_range(IdSet *set, uint32 first, uint32 end)
{
	for (uint32 id = first; id < end && !set->is_full; id++)
		id_set_add(set, id);
}

/*
 * Like array_group(), for items that start with an id.  The ids are added to the set, and the
 * result is indexed by their positions.
 */
uint32 *
id_set_group(IdSet *set, void *items, size_t count, size_t size)
{
	size_t renumbered = set->is_full ? 0 : count;
	uint32 *starts;

	for (size_t i = 0; i < renumbered; i++)
	{
		uint32 *id = (uint32 *) ((char *) items + i * size);

		CHECK_FOR_INTERRUPTS();
		*id = id_set_add(set, *id);
	}
	starts = array_group(items, count, size, id_set_count(set));
	for (size_t i = 0; i < renumbered; i++)
	{
		uint32 *position = (uint32 *) ((char *) items + i * size);

		*position = id_set_at(set, *position);
	}
	return starts;
}

void
id_set_layout(Layout *layout, IdSet *set)
{
	struct
	{
		uint32 count;
		uint32 shift;
		uint32 is_full;
	} header = {id_set_count(set), set->shift, set->is_full};

	layout_value(layout, header);
	set->ids.count = header.count;
	set->shift = header.shift;
	set->is_full = header.is_full;
	if (set->shift == 0)
		return;
	layout_array(layout, set->ids.items, set->ids.count);
	layout_array(layout, set->buckets, bucket_count(set));
}
