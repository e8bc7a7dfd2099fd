/*
 * layered.c
 *	  Writing and laying out layered arrays.  The look-ups are in layered.h.
 */
#include "postgres.h"

#include "lib/qunique.h"
#include "miscadmin.h"

#include "util/layered.h"

const char layered_zeros[MAX_LAYERED_ENTRY_BYTES] pg_attribute_aligned(LAYOUT_ALIGNMENT) = {};

void
layered_array_init(LayeredArray *array, const LayeredArray *base, uint32 count, size_t size)
{
	Assert(size <= MAX_LAYERED_ENTRY_BYTES && (base == NULL || !base->is_overlay));
	if (base)
		*array = (LayeredArray){base->dense, base->ndense, true};
	else
		*array = (LayeredArray){array_allocate(count, size, MCXT_ALLOC_ZERO), count};
}

/* Returns an overlay's own entry, which starts as a copy of the base's. */
void *
layered_array_copy_up(LayeredArray *array, uint32 id, size_t size)
{
	uint32 position = layered_own_position(array, id);

	if (position == NO_ID)
	{
		bytes_append(&array->own, layered_array_get(array, id, size), size);
		position = id_set_insert(&array->changed, id);
	}
	return array->own.items + position * size;
}

void
layered_array_layout(Layout *layout, LayeredArray *array, const LayeredArray *base, size_t size)
{
	if (base == NULL)
	{
		layout_value(layout, array->ndense);
		layout_array(layout, array->dense, array->ndense * size);
		return;
	}
	if (layout->block)
		layered_array_init(array, base, 0, size);
	id_set_layout(layout, &array->changed);
	layout_array(layout, array->own.items, id_set_count(&array->changed) * size);
}

void
layered_pool_init(LayeredPool *pool, const LayeredPool *base, size_t size)
{
	*pool = base ? (LayeredPool){base->own.items, base->own.count / size} : (LayeredPool){};
}

/* Returns the offset of the first of the items. */
uint32
layered_pool_append(LayeredPool *pool, const void *items, size_t count, size_t size)
{
	size_t offset = pool->ninherited + pool->own.count / size;

	if (offset + count >= NO_ID)
		ereport(ERROR,
				(errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED), errmsg("the lexicon is too large")));
	bytes_append(&pool->own, items, count * size);
	return (uint32) offset;
}

void
layered_pool_layout(Layout *layout, LayeredPool *pool, const LayeredPool *base, size_t size)
{
	if (layout->block)
		layered_pool_init(pool, base, size);
	layout_growable(layout, pool->own);
}

void
layered_groups_init(LayeredGroups *groups, const LayeredGroups *base, uint32 count, size_t size)
{
	layered_array_init(&groups->ranges, BASE_MEMBER(base, ranges), count, sizeof(ItemRange));
	layered_pool_init(&groups->items, BASE_MEMBER(base, items), size);
}

void
layered_groups_set(LayeredGroups *groups, uint32 id, const void *items, size_t count, size_t size)
{
	ItemRange range = {layered_pool_append(&groups->items, items, count, size), count};

	*(ItemRange *) layered_array_edit(&groups->ranges, id, sizeof(ItemRange)) = range;
}

void
layered_groups_merge(LayeredGroups *groups, void *rows, size_t count, size_t row_size, size_t size,
					 qsort_arg_comparator compare, const void *argument)
{
	IdSet ids = id_set_for_layer(groups->ranges.is_overlay, groups->ranges.ndense);
	uint32 *starts = id_set_group(&ids, rows, count, row_size);
	ByteArray list = {};

	array_reserve(&groups->items.own, count * size);
	for_each_id(id, &ids)
	{
		uint32 length;
		const void *old = layered_groups_get(groups, id, size, &length);

		CHECK_FOR_INTERRUPTS();
		if (starts[id_position] == starts[id_position + 1])
			continue;
		list.count = 0;
		bytes_append(&list, old, length * size);
		for_each_member(i, starts, id_position)
			bytes_append(&list, (char *) rows + (i + 1) * row_size - size, size);
		length = list.count / size;
		if (length > 1 && compare)
		{
			qsort_interruptible(list.items, length, size, compare, unconstify(void *, argument));
			length = qunique_arg(list.items, length, size, compare, unconstify(void *, argument));
		}
		layered_groups_set(groups, id, list.items, length, size);
	}
	array_free(list.items);
	pfree(starts);
}

void
layered_groups_layout(Layout *layout, LayeredGroups *groups, const LayeredGroups *base, size_t size)
{
	layered_array_layout(layout, &groups->ranges, BASE_MEMBER(base, ranges), sizeof(ItemRange));
	layered_pool_layout(layout, &groups->items, BASE_MEMBER(base, items), size);
}
