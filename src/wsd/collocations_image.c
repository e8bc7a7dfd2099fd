/*
 * collocations_image.c
 *	  Gives each sense its weight groups, stores their weights, and builds their image.
 *
 * A sense has weights of its own.  It also shares those of its synset, of the two synsets above
 * that, of its lexicographer file (lexname) and of its verb frames, so that a rare sense learns
 * from similar ones.
 */
#include "postgres.h"

#include "text/fold.h"
#include "wsd/collocations.h"

#define COLLOCATIONS_PART "collocations"

/* More would cost more cache misses than they are worth. */
#define MAX_WEIGHTS 4000000

/*
 * Stored weights were learned with the following numbers, and mean nothing with others.  So they
 * are part of LEARNED_FORMAT, and are not tuned.
 */
#define MIDDLE_DEPTH 6   /* a noun's middle class is its first ancestor above this depth */
#define CLASS_SCALE 0.5F /* of the weights of a lexname or a frame */
static const float4 synset_scales[] = {1, 0.5F, 0.35F}; /* a synset, its parent and grandparent */

/* The first letter of a group's stored name.  Never change one, and never reuse one. */
typedef enum GroupKind
{
	GROUP_SENSE = 'w',
	GROUP_SYNSET = 's',
	GROUP_LEXNAME = 'l',
	GROUP_FRAME = 'f'
} GroupKind;

typedef struct SenseFrame
{
	uint32 synset;
	uint32 word;
	uint32 group;
} SenseFrame;

typedef struct SensesBuild
{
	const Lexicon *lexicon;
	const Links *links;
	Strtab *names;
	ByteArray buffer;
	uint32 *lexnames; /* by synset: a group, or NO_ID */
	ARRAY_OF(SenseFrame) frames;
	uint32 *frame_starts; /* by synset */
	ARRAY_OF(WeightGroup) groups;
} SensesBuild;

static uint32
name_group(SensesBuild *build, GroupKind kind, Str first, Str second)
{
	build->buffer.count = 0;
	array_push(&build->buffer, (char) kind);
	array_push(&build->buffer, ':');
	bytes_append(&build->buffer, first.data, first.len);
	if (second.data)
	{
		array_push(&build->buffer, '\t');
		bytes_append(&build->buffer, second.data, second.len);
	}
	return strtab_add(build->names, (Str){build->buffer.items, (int) build->buffer.count});
}

static void
read_lexnames_and_frames(SensesBuild *build)
{
	const Strtab *synsets = &build->lexicon->taxonomy->names;
	RowReader reader;

	build->lexnames = new_id_array(strtab_count(synsets));
	reader_open(&reader, TABLE_SYNSETS, GetActiveSnapshot(),
				COLUMNS({"synset", COLUMN_TEXT}, {"lexname", COLUMN_TEXT}));
	while (reader_next(&reader))
	{
		uint32 synset = strtab_id(synsets, reader_str(&reader, 0));

		if (synset != NO_ID && !reader_is_null(&reader, 1))
			build->lexnames[synset] =
				name_group(build, GROUP_LEXNAME, reader_str(&reader, 1), NULL_STR);
	}

	reader_open(&reader, TABLE_FRAMES, GetActiveSnapshot(),
				COLUMNS({"synset", COLUMN_TEXT}, {"lemma", COLUMN_TEXT}, {"frame", COLUMN_TEXT}));
	while (reader_next(&reader))
	{
		FoldBuffer buffer;
		SenseFrame frame = {
			strtab_id(synsets, reader_str(&reader, 0)),
			strtab_id(&build->lexicon->keys, fold_word(reader_str(&reader, 1), &buffer))};

		if (frame.synset == NO_ID || frame.word == NO_ID)
			continue;
		frame.group = name_group(build, GROUP_FRAME, reader_str(&reader, 2), NULL_STR);
		array_push(&build->frames, frame);
	}
	build->frame_starts = array_group(build->frames.items, build->frames.count, sizeof(SenseFrame),
									  strtab_count(synsets));
}

/* Its first hypernym or, for a satellite, its head.  NO_ID if it has none. */
static uint32
parent_of(const Links *links, uint32 synset)
{
	const Taxonomy *taxonomy = links->taxonomy;
	uint32 parent = NO_ID;

	if (taxonomy->up.starts[synset + 1] > taxonomy->up.starts[synset])
		parent = taxonomy->up.nodes[taxonomy->up.starts[synset]];
	else if (taxonomy->nodes[synset].pos == 's')
		for_each_member(i, links->starts, synset)
			if (taxonomy->nodes[links->links[i].target].pos == 'a' &&
				links->links[i].type == strtab_id(&links->types.names, STR("similar")))
				parent = links->links[i].target;
	return parent < synset_count(taxonomy) ? parent : NO_ID;
}

static void
add_groups(SensesBuild *build, const Sense *sense)
{
	const Taxonomy *taxonomy = build->lexicon->taxonomy;
	uint32 synset = sense->synset;
	uint32 group = name_group(build, GROUP_SENSE, strtab_string(&build->lexicon->keys, sense->word),
							  synset_name(taxonomy, synset));
	size_t first = build->groups.count;

	array_push(&build->groups, (WeightGroup){group, 1});
	for (size_t i = 0; i < lengthof(synset_scales) && synset != NO_ID; i++)
	{
		group = name_group(build, GROUP_SYNSET, synset_name(taxonomy, synset), NULL_STR);
		array_push(&build->groups, (WeightGroup){group, synset_scales[i]});
		synset = parent_of(build->links, synset);
	}
	if (build->lexnames[sense->synset] != NO_ID)
		array_push(&build->groups, (WeightGroup){build->lexnames[sense->synset], CLASS_SCALE});

	for_each_member(i, build->frame_starts, sense->synset)
		if (build->frames.items[i].word == sense->word &&
			build->groups.count < first + MAX_WEIGHT_GROUPS)
			array_push(&build->groups, (WeightGroup){build->frames.items[i].group, CLASS_SCALE});
}

static NounClasses
classify_noun(const SensesBuild *build, uint32 synset)
{
	const Taxonomy *taxonomy = build->lexicon->taxonomy;
	uint32 parent = parent_of(build->links, synset);
	NounClasses classes = {parent == NO_ID ? 0 : hash_name(synset_name(taxonomy, parent))};

	if (build->lexnames[synset] != NO_ID)
		classes.lexname = hash_name(strtab_string(build->names, build->lexnames[synset]));
	for (int steps = 0; steps < MAX_LISTED_ANCESTORS && parent != NO_ID &&
						taxonomy->nodes[synset].min_depth >= MIDDLE_DEPTH;
		 steps++)
	{
		synset = parent;
		parent = parent_of(build->links, synset);
	}
	classes.middle = hash_name(synset_name(taxonomy, synset));
	return classes;
}

/* Fills the groups and the noun classes, and names the groups. */
void
describe_senses(Collocations *collocations, Strtab *group_names)
{
	const Lexicon *lexicon = collocations->lexicon;
	uint32 nsenses = lexicon->sense_starts[word_count(lexicon)];
	SensesBuild build = {lexicon, collocations->links, group_names};
	uint32 *starts = new_zeroed_array(uint32, (size_t) nsenses + 1);

	strtab_init(group_names, 0);
	read_lexnames_and_frames(&build);
	collocations->noun_classes = new_zeroed_array(NounClasses, word_count(lexicon));
	for (uint32 word = 0; word < word_count(lexicon); word++)
	{
		const Sense *noun = likeliest_sense(lexicon, word, 'n');

		CHECK_FOR_INTERRUPTS();
		if (noun)
			collocations->noun_classes[word] = classify_noun(&build, noun->synset);
		for_each_member(i, lexicon->sense_starts, word)
		{
			add_groups(&build, &lexicon->senses[i]);
			starts[i + 1] = build.groups.count;
		}
	}
	collocations->groups = (WeightGroups){strtab_count(group_names), starts, build.groups.items};
}

void
collocations_store(Str lexicon, const Strtab *group_names, FeatureWeights *learned)
{
	LearnedWriter writer = learned_begin(lexicon, COLLOCATIONS_PART);
	float4 least = weights_cutoff(learned, strtab_count(group_names), MAX_WEIGHTS);

	for (uint32 group = 0; group < strtab_count(group_names); group++)
		weights_write(&writer, strtab_string(group_names, group), &learned[group], least);
	learned_end(&writer);
}

typedef struct WeightsReader
{
	Strtab names;
	FeatureWeights *learned;
} WeightsReader;

static void
read_group(void *state, Str name, Str data)
{
	WeightsReader *reader = state;
	uint32 group = strtab_id(&reader->names, name);

	if (group != NO_ID)
		reader->learned[group] = weights_read(data);
}

static void
drop_empty_groups(WeightGroups *groups, uint32 nsenses, const FeatureWeights *learned)
{
	uint32 kept = 0;

	for (uint32 sense = 0, next = 0; sense < nsenses; sense++)
	{
		for (; next < groups->starts[sense + 1]; next++)
			if (learned[groups->items[next].id].count > 0)
				groups->items[kept++] = groups->items[next];
		groups->starts[sense + 1] = kept;
	}
}

static void
build_collocations(void *view, Str scope)
{
	Collocations *collocations = view;
	const Lexicon *lexicon = collocations->lexicon;
	Training training = find_training(lexicon);
	WeightsReader reader;

	collocations->is_trained = training.lexicon.data != NULL;
	collocations->had_corpus = training.had_corpus;
	if (!collocations->is_trained)
		return;
	describe_senses(collocations, &reader.names);
	reader.learned = new_zeroed_array(FeatureWeights, collocations->groups.count);
	learned_read(training, COLLOCATIONS_PART, read_group, &reader);
	drop_empty_groups(&collocations->groups, lexicon->sense_starts[word_count(lexicon)],
					  reader.learned);
	collocations->weights = weights_pack(reader.learned, collocations->groups.count);
}

static void
layout_collocations(Layout *layout, void *view)
{
	Collocations *collocations = view;
	const Lexicon *lexicon = collocations->lexicon;

	layout_value(layout, collocations->is_trained);
	layout_value(layout, collocations->had_corpus);
	if (!collocations->is_trained)
		return;
	layout_groups(layout, collocations->groups.starts, collocations->groups.items,
				  lexicon->sense_starts[word_count(lexicon)]);
	layout_array(layout, collocations->noun_classes, word_count(lexicon));
	weights_layout(layout, &collocations->weights);
}

const ImageKind collocations_image = {
	.name = "collocations",
	.view_size = sizeof(Collocations),
	.sources = LEARNED_SOURCES | TABLE_BIT(TABLE_FRAMES),
	.scoped = true,
	.parents = {&lexicon_image, &links_image},
	.build = build_collocations,
	.layout = layout_collocations,
};
