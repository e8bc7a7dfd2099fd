/*
 * array.c
 *	  Plain C arrays: allocating, growing, grouping and ordering them.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "storage/shmem.h"

#include "util/array.h"

#define FEW_IDS 128
#define ID_LANES 4

#define ST_SORT sort_ids
#define ST_ELEMENT_TYPE uint32
#define ST_COMPARE(a, b) COMPARE(*(a), *(b))
#define ST_CHECK_FOR_INTERRUPTS
#define ST_SCOPE static
#define ST_DEFINE
#include "lib/sort_template.h"

#define ST_SORT sort_items
#define ST_ELEMENT_TYPE_VOID
#define ST_COMPARE_RUNTIME_POINTER
#define ST_CHECK_FOR_INTERRUPTS
#define ST_SCOPE static
#define ST_DECLARE
#define ST_DEFINE
#include "lib/sort_template.h"

void *
array_allocate(size_t count, size_t size, int flags)
{
	return palloc_extended(mul_size(count, size), MCXT_ALLOC_HUGE | flags);
}

void *
array_grow(void *items, size_t *capacity, size_t needed, size_t size)
{
	size_t grown = Max(Max(needed, 16), *capacity * 2);

	items = items ? repalloc_huge(items, mul_size(grown, size)) : array_allocate(grown, size, 0);
	*capacity = grown;
	return items;
}

void
array_free(void *items)
{
	if (items)
		pfree(items);
}

void
bytes_append(ByteArray *bytes, const void *data, size_t size)
{
	if (size == 0)
		return;
	array_reserve(bytes, size);
	memcpy(bytes->items + bytes->count, data, size);
	bytes->count += size;
}

/* Allocates an array that is filled with NO_ID. */
uint32 *
new_id_array(size_t count)
{
	return memset(new_array(uint32, count), 0xFF, count * sizeof(uint32));
}

/*
 * Groups items by their first member, which must be a uint32 below ngroups.  This is a stable
 * counting sort.  Returns ngroups + 1 offsets: group g has the items from offset g up to offset g +
 * 1.
 */
uint32 *
array_group(void *items, size_t count, size_t size, uint32 ngroups)
{
	uint32 *starts = new_zeroed_array(uint32, (size_t) ngroups + 2);
	char *copy;

	if (count == 0)
		return starts;
	if (count >= NO_ID)
		ereport(ERROR, (errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
						errmsg("cannot index more than %u rows", NO_ID - 1)));

	copy = memcpy(array_allocate(count, size, 0), items, count * size);
	for (size_t i = 0; i < count; i++)
	{
		uint32 group = *(uint32 *) (copy + i * size);

		Assert(group < ngroups);
		starts[group + 2]++;
	}
	for (uint32 group = 0; group < ngroups; group++)
		starts[group + 2] += starts[group + 1];
	for (size_t i = 0; i < count; i++)
	{
		const char *item = copy + i * size;

		CHECK_FOR_INTERRUPTS();
		memcpy((char *) items + starts[*(const uint32 *) item + 1]++ * size, item, size);
	}
	pfree(copy);
	return starts;
}

/* qsort() that can be cancelled. */
void
sort_array(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
	if (count > 1)
		sort_items(items, count, size, compare);
}

/*
 * Sorts a short list by rank: each id goes to the position given by the number of smaller ids.
 * This takes quadratic time, but it vectorizes and has no unpredictable branch.
 */
static void
sort_few_ids(uint32 *ids, size_t count)
{
	uint32 given[FEW_IDS];

	memset(given, 0xFF, TYPEALIGN(ID_LANES, count) * sizeof(uint32));
	memcpy(given, ids, count * sizeof(uint32));
	memset(ids, 0, count * sizeof(uint32));
	for (size_t i = 0; i < count; i++)
	{
		uint32 lesser[ID_LANES] = {};
		uint32 place = 0;

		for (size_t base = 0; base < count; base += ID_LANES)
			for (int lane = 0; lane < ID_LANES; lane++)
				lesser[lane] += given[base + lane] < given[i];
		for (int lane = 0; lane < ID_LANES; lane++)
			place += lesser[lane];
		ids[place] = given[i];
	}

	/* Equal ids all went to one position, so fill the gaps that follow it. */
	for (size_t i = 1; i < count; i++)
		ids[i] = Max(ids[i], ids[i - 1]);
}

void
ids_sort(uint32 *ids, size_t count)
{
	if (count > FEW_IDS)
		sort_ids(ids, count);
	else if (count > 1)
		sort_few_ids(ids, count);
}

/* Sorts the ids and removes duplicates.  Returns the number that are left. */
size_t
ids_sort_unique(uint32 *ids, size_t count)
{
	size_t kept = 0;

	ids_sort(ids, count);
	for (size_t i = 0; i < count; i++)
		if (kept == 0 || ids[i] != ids[kept - 1])
			ids[kept++] = ids[i];
	return kept;
}

/* A linear search, for short lists that need not be sorted. */
bool
ids_contain(const uint32 *ids, size_t count, uint32 id)
{
	for (size_t i = 0; i < count; i++)
		if (ids[i] == id)
			return true;
	return false;
}
