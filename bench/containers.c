/*
 * containers.c
 *	  Does the same jobs with the containers of src/util and with PostgreSQL's own.
 *
 * containers.sh loads this into a server under callgrind, which counts the instructions and the
 * cache misses of each function named measure_*.  Every job has OPERATIONS steps.
 */
#include "postgres.h"

#include "common/hashfn.h"
#include "common/pg_prng.h"
#include "lib/binaryheap.h"
#include "lib/stringinfo.h"
#include "nodes/pg_list.h"

#include "pg/compat.h"
#include "util/perfect_hash.h"
#include "util/top_k.h"

PG_MODULE_MAGIC;

#define OPERATIONS 1000000
#define NAMES 117659 /* as many as WordNet has synsets */
#define STREAM_LENGTH 1000
#define BEST_KEPT 16
#define LIST_LENGTH 20

#define MEASURE(name) static __attribute__((noipa)) uint64 measure_##name(void)

typedef struct NameEntry
{
	Str name;
	uint32 hash;
	uint32 id;
	char status;
} NameEntry;

#define SH_PREFIX names
#define SH_ELEMENT_TYPE NameEntry
#define SH_KEY_TYPE Str
#define SH_KEY name
#define SH_HASH_KEY(table, key) hash_bytes((const unsigned char *) (key).data, (key).len)
#define SH_EQUAL(table, a, b) str_equal(a, b)
#define SH_STORE_HASH
#define SH_GET_HASH(table, entry) (entry)->hash
#define SH_SCOPE static inline
#define SH_DECLARE
#define SH_DEFINE
#include "lib/simplehash.h"

#define ST_SORT sort_by_template
#define ST_ELEMENT_TYPE uint32
#define ST_COMPARE(a, b) COMPARE(*(a), *(b))
#define ST_SCOPE static
#define ST_DEFINE
#include "lib/sort_template.h"

static uint32 *numbers; /* random, and below NAMES */
static Str *queries;    /* the names that have those numbers */
static Strtab strtab;
static PerfectHash perfect_hash;
static names_hash *simplehash;

MEASURE(find_name_simplehash)
{
	uint64 sum = 0;

	for (int i = 0; i < OPERATIONS; i++)
		sum += names_lookup(simplehash, queries[i])->id;
	return sum;
}

MEASURE(find_name_strtab)
{
	uint64 sum = 0;

	for (int i = 0; i < OPERATIONS; i++)
		sum += strtab_id(&strtab, queries[i]);
	return sum;
}

MEASURE(find_name_perfect_hash)
{
	uint64 sum = 0;

	for (int i = 0; i < OPERATIONS; i++)
	{
		uint64 hash = strtab_long_hash(&strtab, queries[i]);
		const PerfectHashSlot *slot = perfect_hash_slot(&perfect_hash, hash);

		sum += slot->hash == hash ? slot->id : strtab_id(&strtab, queries[i]);
	}
	return sum;
}

static int
worst_on_top(Datum a, Datum b, void *argument)
{
	const Scored *x = (const Scored *) DatumGetPointer(a);
	const Scored *y = (const Scored *) DatumGetPointer(b);

	return x->score != y->score ? COMPARE(y->score, x->score) : COMPARE(x->id, y->id);
}

/* Like TopK, this tests a threshold before it touches the heap. */
MEASURE(keep_best_binaryheap)
{
	uint64 sum = 0;

	for (int start = 0; start < OPERATIONS; start += STREAM_LENGTH)
	{
		binaryheap *heap = binaryheap_allocate(BEST_KEPT, worst_on_top, NULL);
		Scored best[BEST_KEPT];
		Scored *worst;

		for (int i = 0; i < BEST_KEPT; i++)
		{
			best[i] = (Scored){numbers[start + i], start + i};
			binaryheap_add(heap, PointerGetDatum(&best[i]));
		}
		worst = (Scored *) DatumGetPointer(binaryheap_first(heap));
		for (int i = start + BEST_KEPT; i < start + STREAM_LENGTH; i++)
			if (numbers[i] > worst->score)
			{
				*worst = (Scored){numbers[i], i};
				binaryheap_replace_first(heap, PointerGetDatum(worst));
				worst = (Scored *) DatumGetPointer(binaryheap_first(heap));
			}
		while (!binaryheap_empty(heap))
			sum += ((Scored *) DatumGetPointer(binaryheap_remove_first(heap)))->id;
		binaryheap_free(heap);
	}
	return sum;
}

MEASURE(keep_best_top_k)
{
	uint64 sum = 0;

	for (int start = 0; start < OPERATIONS; start += STREAM_LENGTH)
	{
		TopK top = top_k_begin(BEST_KEPT, NULL, NULL);

		for (int i = start; i < start + STREAM_LENGTH; i++)
			top_k_offer(&top, numbers[i], i);
		top_k_sort(&top);
		for (int i = 0; i < BEST_KEPT; i++)
			sum += top.best.items[i].id;
		array_free(top.best.items);
	}
	return sum;
}

static inline uint64
sum_medians(void (*sort)(uint32 *ids, size_t count))
{
	uint64 sum = 0;

	for (int start = 0; start < OPERATIONS; start += LIST_LENGTH)
	{
		uint32 ids[LIST_LENGTH];

		sort(memcpy(ids, numbers + start, sizeof(ids)), LIST_LENGTH);
		sum += ids[LIST_LENGTH / 2];
	}
	return sum;
}

MEASURE(sort_sort_template)
{
	return sum_medians(sort_by_template);
}

MEASURE(sort_ids_sort)
{
	return sum_medians(ids_sort);
}

MEASURE(push_id_list)
{
	List *list = NIL;

	for (int i = 0; i < OPERATIONS; i++)
		list = lappend_int(list, (int) numbers[i]);
	return llast_int(list);
}

MEASURE(push_id_array)
{
	IdArray ids = {};

	for (int i = 0; i < OPERATIONS; i++)
		array_push(&ids, numbers[i]);
	return ids.items[ids.count - 1];
}

MEASURE(push_byte_stringinfo)
{
	StringInfo bytes = makeStringInfo();

	for (int i = 0; i < OPERATIONS; i++)
		appendStringInfoCharMacro(bytes, (char) numbers[i]);
	return bytes->len;
}

MEASURE(push_byte_array)
{
	ByteArray bytes = {};

	for (int i = 0; i < OPERATIONS; i++)
		array_push(&bytes, (char) numbers[i]);
	return bytes.count;
}

static void
make_inputs(void)
{
	pg_prng_state random;

	pg_prng_seed(&random, 1);
	strtab_init(&strtab, 0);
	simplehash = names_create(CurrentMemoryContext, 16, NULL);
	for (uint32 id = 0; id < NAMES; id++)
	{
		Str name = str_copy(str_from_cstring(psprintf("word%u.n.01", id)));
		bool found;

		names_insert(simplehash, name, &found)->id = strtab_add(&strtab, name);
	}
	perfect_hash_build(&perfect_hash, &strtab, new_zeroed_array(uint32, NAMES));

	numbers = new_array(uint32, OPERATIONS);
	queries = new_array(Str, OPERATIONS);
	for (int i = 0; i < OPERATIONS; i++)
	{
		numbers[i] = pg_prng_uint64_range(&random, 0, NAMES - 1);
		queries[i] = str_copy(strtab_string(&strtab, numbers[i]));
	}
}

void
_PG_init(void)
{
	uint64 ids;

	make_inputs();
	ids = measure_find_name_simplehash();
	if (measure_find_name_strtab() != ids || measure_find_name_perfect_hash() != ids ||
		measure_keep_best_binaryheap() != measure_keep_best_top_k() ||
		measure_sort_sort_template() != measure_sort_ids_sort() ||
		measure_push_id_list() != measure_push_id_array() ||
		measure_push_byte_stringinfo() != measure_push_byte_array())
		elog(FATAL, "two containers gave different answers");
}
