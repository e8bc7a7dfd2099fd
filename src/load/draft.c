/*
 * draft.c
 *	  Collects a lexicon from a reader, numbers its senses and names its synsets.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "load/draft.h"
#include "taxonomy/synset.h"
#include "taxonomy/taxonomy.h"
#include "text/fold.h"

#define MAX_DEFINITION_BYTES ((size_t) 16 * 1024 * 1024)
#define MAX_FRAMES 10000000

Draft *
draft_create(const char *format)
{
	Draft *draft = palloc0(sizeof(Draft));

	draft->format = str_from_cstring(format);
	strtab_init(&draft->synset_ids, 0);
	strtab_init(&draft->skip_reasons, 0);
	return draft;
}

/* Returns the synset that has this id in the file, and creates it if this is its first mention. */
uint32
draft_synset(Draft *draft, Str id, Place place)
{
	uint32 synset = strtab_add(&draft->synset_ids, id);

	if (synset == draft->synsets.count)
		array_push(&draft->synsets, (DraftSynset){.place = place, .first_sense = NO_ID});
	return synset;
}

/* Creates a sense in the state DRAFT_MENTIONED. */
uint32
draft_sense(Draft *draft, Place place)
{
	array_push(&draft->senses, (DraftSense){.place = place, .next_in_synset = NO_ID});
	return draft->senses.count - 1;
}

/* Defines a sense, and makes it the last member of its synset. */
void
draft_define_sense(Draft *draft, uint32 index, Str lemma, uint32 synset_index, Place place)
{
	DraftSynset *synset = &draft->synsets.items[synset_index];
	DraftSense *sense = &draft->senses.items[index];

	sense->state = DRAFT_DEFINED;
	sense->place = place;
	sense->lemma = lemma;
	sense->synset = synset_index;
	sense->member = ++synset->nsenses;
	if (synset->first_sense == NO_ID)
		synset->first_sense = index;
	else
		draft->senses.items[synset->last_sense].next_in_synset = index;
	synset->last_sense = index;
	array_push(&draft->definition_order, index);
}

/* Adds a copy of a definition.  A synset's definitions are joined with semicolons. */
void
draft_add_definition(DraftSynset *synset, Str definition)
{
	ByteArray *joined = &synset->definitions;

	if (synset->definition.data == NULL)
	{
		synset->definition = str_copy(definition);
		return;
	}
	if (joined->count == 0)
		bytes_append(joined, synset->definition.data, synset->definition.len);
	bytes_append(joined, "; ", 2);
	bytes_append(joined, definition.data, definition.len);
	if (joined->count > MAX_DEFINITION_BYTES)
		malformed(synset->place, "the synset's definitions are longer than %zu MB",
				  MAX_DEFINITION_BYTES >> 20);
	synset->definition = (Str){joined->items, (int) joined->count};
}

/* Frames need their own limit: one line or element can give a frame to many senses. */
void
draft_add_frame(Draft *draft, uint32 sense, Str frame)
{
	if (draft->frames.count >= MAX_FRAMES)
		malformed(draft->senses.items[sense].place, "the lexicon has more than %d verb frames",
				  MAX_FRAMES);
	array_push(&draft->frames, (DraftFrame){sense, frame});
}

void
draft_skip(Draft *draft, const char *reason)
{
	uint32 id = strtab_add(&draft->skip_reasons, str_from_cstring(reason));

	if (id == draft->skip_counts.count)
		array_push(&draft->skip_counts, 0);
	draft->skip_counts.items[id]++;
}

/* Checks a word's length, and returns a copy with spaces in place of underscores. */
Str
draft_lemma(Str written, Place place)
{
	char *lemma;

	written = str_trim(written);
	if (written.len == 0 || written.len > MAX_WORD_BYTES)
		malformed(place, "a word must have from 1 to %d bytes, not %d", MAX_WORD_BYTES,
				  written.len);
	lemma = str_to_cstring(written);
	for (int i = 0; i < written.len; i++)
		if (lemma[i] == '_' && written.len > 1)
			lemma[i] = ' ';
	return (Str){lemma, written.len};
}

Str
prefixed_name(Str lexicon, Str name)
{
	if (str_equal(lexicon, STR(DEFAULT_LEXICON)))
		return name;
	return str_from_cstring(psprintf("%.*s:%.*s", STR_ARGS(lexicon), STR_ARGS(name)));
}

/* Returns the start of a synset's name, such as "hot_dog.n".  It overwrites the buffer. */
static Str
name_stem(Str lemma, char pos, ByteArray *buffer)
{
	spell_in_lower_case(lemma, buffer);
	for (size_t i = 0; i < buffer->count; i++)
		if (buffer->items[i] == ' ')
			buffer->items[i] = '_';
	array_push(buffer, '.');
	array_push(buffer, pos);
	return (Str){buffer->items, (int) buffer->count};
}

/* Gives a rank to each sense that has none: after its lemma's ranked senses, in file order. */
static void
rank_senses(Draft *draft)
{
	IdArray last_ranks = {};
	ByteArray buffer = {};
	Strtab stems;

	strtab_init(&stems, draft->senses.count);
	for (int pass = 0; pass < 2; pass++)
		for (size_t i = 0; i < draft->definition_order.count; i++)
		{
			DraftSense *sense = &draft->senses.items[draft->definition_order.items[i]];
			uint32 stem;

			CHECK_FOR_INTERRUPTS();
			if ((sense->rank == 0) != (pass == 1))
				continue;
			stem = strtab_add(&stems, name_stem(sense->lemma,
												main_pos(draft->synsets.items[sense->synset].pos),
												&buffer));
			if (stem == last_ranks.count)
				array_push(&last_ranks, 0);
			if (pass == 1)
				sense->rank = (int32) Min(last_ranks.items[stem] + 1, PG_INT32_MAX);
			last_ranks.items[stem] = Max(last_ranks.items[stem], (uint32) sense->rank);
		}
}

static const DraftSense *
first_member(const Draft *draft, const DraftSynset *synset)
{
	const DraftSense *first = NULL;

	for (uint32 i = synset->first_sense; i != NO_ID; i = draft->senses.items[i].next_in_synset)
		if (first == NULL || draft->senses.items[i].member < first->member)
			first = &draft->senses.items[i];
	return first;
}

/*
 * Names each unnamed synset after its first lemma and that sense's rank, as in "dog.n.01".  If it
 * has no words, or that name is taken, it is named after its id in the file.
 */
void
draft_name_synsets(Draft *draft)
{
	ByteArray buffer = {};
	Strtab names;

	rank_senses(draft);
	strtab_init(&names, draft->synsets.count);
	for (uint32 i = 0; i < draft->synsets.count; i++)
	{
		DraftSynset *synset = &draft->synsets.items[i];
		const DraftSense *first = synset->name.data ? NULL : first_member(draft, synset);

		CHECK_FOR_INTERRUPTS();
		if (first)
		{
			char number[16];
			uint32 taken = strtab_count(&names);
			Str name;

			name_stem(first->lemma, synset->pos, &buffer);
			bytes_append(&buffer, number, snprintf(number, sizeof(number), ".%02d", first->rank));
			name = (Str){buffer.items, (int) buffer.count};
			if (strtab_add(&names, name) == taken)
				synset->name = prefixed_name(draft->lexicon, str_copy(name));
		}
		if (synset->name.data == NULL)
			synset->name = prefixed_name(draft->lexicon, strtab_string(&draft->synset_ids, i));
		if (synset->name.len > SYNSET_MAX_BYTES)
			malformed(synset->place, "a synset's name cannot have more than %d bytes",
					  SYNSET_MAX_BYTES);
	}
}
