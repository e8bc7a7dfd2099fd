/*
 * concepts.c
 *	  Computes the concept vector of a text from its bag of words.
 *
 * The vector is the sum over the text's distinct words of (1 + log(count)) times the word's own
 * vector (see word_concepts.c).  It is cut to its k largest entries and scaled to unit length.
 */
#include "postgres.h"

#include "concepts/concepts.h"

#define SLOTS_PER_KEY 3

/* A key is never stored further than this from its home slot. */
#define MAX_DISPLACEMENT 32

/*
 * An ordered hash table, which adds up weights and sorts their keys in one pass.  Keys are evenly
 * spread hashes, so a key's high bits choose its home slot, and colliding keys are kept in order.
 */
typedef struct KeyTable
{
	Share *slots;
	size_t nslots;       /* the array has MAX_DISPLACEMENT slots more */
	EntryArray overflow; /* entries that found no slot, which only contrived keys cause */
} KeyTable;

static inline void
table_add(KeyTable *table, Share share)
{
	Share *slot = table->slots + ((uint64) share.id * table->nslots >> 31);

	for (const Share *end = slot + MAX_DISPLACEMENT; slot < end; slot++)
	{
		Share held = *slot;

		if (likely(Min(held.id, held.id ^ share.id) == 0))
		{
			*slot = (Share){share.id, held.weight + share.weight};
			return;
		}
		*slot = held.id > share.id ? share : held;
		share = held.id > share.id ? held : share;
	}
	array_push(&table->overflow, (Entry){(int32) share.id, share.weight});
}

/* Returns the entries in key order, and frees the table. */
static EntryArray
table_entries(const KeyTable *table)
{
	EntryArray entries = table->overflow;
	Share *slots = table->slots;
	size_t count = 0;

	for (size_t i = 0; i < table->nslots + MAX_DISPLACEMENT; i++)
	{
		Share share = slots[i];

		slots[count] = share;
		count += share.id != 0;
	}
	array_reserve(&entries, count);
	for (size_t i = 0; i < count; i++)
		entries.items[entries.count + i] = (Entry){(int32) slots[i].id, slots[i].weight};
	entries.count += count;
	if (table->overflow.count > 0)
		entries_add_up(&entries);
	pfree(slots);
	return entries;
}

static EntryArray
add_words(const WordConcepts *image, const WordBag *words)
{
	size_t nknown = 0;
	KeyTable table = {};

	for (size_t w = 0; w < words->count; w++)
		nknown += words->items[w].nshares;
	table.nslots =
		SLOTS_PER_KEY * (Min(nknown, signature_node_count(image->signatures)) + words->count);
	table.slots = new_zeroed_array(Share, table.nslots + MAX_DISPLACEMENT);

	for (size_t w = 0; w < words->count; w++)
	{
		WordCount word = words->items[w];
		float4 factor = word.count == 1 ? 1 : (float4) (1 + log(word.count));

		CHECK_FOR_INTERRUPTS();
		if (word.shares == NULL)
			table_add(&table, (Share){word.own.id, factor * word.own.weight});
		else
			for (const Share *share = word.shares; share < word.shares + word.nshares; share++)
				table_add(&table, (Share){share->id, factor * share->weight});
	}
	return table_entries(&table);
}

Lexvec *
concept_vector(const WordConcepts *image, const WordBag *words, size_t k)
{
	EntryArray entries = add_words(image, words);
	double squares = 0;
	double scale;
	Lexvec *vector;

	entries_keep_largest(&entries, k);
	for (size_t i = 0; i < entries.count; i++)
		squares += entries.items[i].weight * entries.items[i].weight;
	scale = squares > 0 ? 1 / sqrt(squares) : 0;
	for (size_t i = 0; i < entries.count; i++)
		entries.items[i].weight *= scale;
	vector = lexvec_from_sorted(&entries, NULL);
	array_free(entries.items);
	return vector;
}

Lexvec *
vector_of_text(BagReader *reader, Str text, size_t k)
{
	WordBag words = count_words(reader, text);
	Lexvec *vector = concept_vector(reader->image, &words, k);

	array_free(words.items);
	return vector;
}
