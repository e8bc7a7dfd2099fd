/*
 * probes.c
 *	  Remembers which look-ups a base's answers rest on.
 */
#include "postgres.h"

#include "lexicon/probes.h"
#include "text/fold.h"
#include "util/strtab.h"

#define PROBES_PER_BUCKET 4

/* An item often looks one key up twice, so this many of the latest probes are checked first. */
#define RECENT_PROBES 8

uint32
probe_hash(Str key)
{
	FoldBuffer buffers[2];

	return strtab_hash(&(Strtab){},
					   remove_separators(remove_accents(key, &buffers[0]), &buffers[1]));
}

void
note_probe(ProbeIndex *index, uint32 hash)
{
	for (size_t back = 1; back <= Min(index->probes.count, RECENT_PROBES); back++)
	{
		const Probe *recent = &index->probes.items[index->probes.count - back];

		if (recent->item == index->current && recent->hash == hash)
			return;
	}
	array_push(&index->probes, (Probe){0, hash, index->current});
}

static inline uint32
bucket_of(const ProbeIndex *index, uint32 hash)
{
	return (uint64) hash * index->nbuckets >> 32;
}

void
finish_probes(ProbeIndex *index)
{
	index->nbuckets = index->probes.count / PROBES_PER_BUCKET + 1;
	for (size_t i = 0; i < index->probes.count; i++)
		index->probes.items[i].bucket = bucket_of(index, index->probes.items[i].hash);
	index->starts =
		array_group(index->probes.items, index->probes.count, sizeof(Probe), index->nbuckets);
}

void
layout_probes(Layout *layout, ProbeIndex *index)
{
	layout_value(layout, index->nbuckets);
	if (index->nbuckets > 0)
		layout_groups(layout, index->starts, index->probes.items, index->nbuckets);
}

void
add_items_with_probe(const ProbeIndex *index, uint32 hash, IdSet *items)
{
	for_each_member(i, index->starts, bucket_of(index, hash))
		if (index->probes.items[i].hash == hash)
			id_set_add(items, index->probes.items[i].item);
}
