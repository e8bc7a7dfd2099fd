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
	uint32 group; /* or NO_ID */
} SenseFrame;

typedef struct SensesBuild
{
	Collocations *collocations;
	const Lexicon *lexicon;
	const Links *links;
	bool is_training; /* it names new groups; otherwise those that have no weights are left out */
	ByteArray buffer;
	ARRAY_OF(SenseFrame) frames;
	IdSet framed;         /* the synsets whose frames have been read */
	uint32 *frame_starts; /* by position among those */
} SensesBuild;

/* The result replaces what the buffer held. */
static Str
group_name(SensesBuild *build, GroupKind kind, Str first, Str second)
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
	return (Str){build->buffer.items, (int) build->buffer.count};
}

static uint32
find_group(SensesBuild *build, GroupKind kind, Str first, Str second)
{
	Strtab *names = &build->collocations->group_names;
	Str name = group_name(build, kind, first, second);

	return build->is_training ? strtab_add(names, name) : strtab_id(names, name);
}

static void
add_frame(SensesBuild *build, const RowReader *reader)
{
	FoldBuffer buffer;
	SenseFrame frame = {
		strtab_id(&build->lexicon->taxonomy->names, reader_str(reader, 0)),
		strtab_id(&build->lexicon->keys, fold_word(reader_str(reader, 1), &buffer))};

	if (frame.synset == NO_ID || frame.word == NO_ID)
		return;
	frame.group = find_group(build, GROUP_FRAME, reader_str(reader, 2), NULL_STR);
	array_push(&build->frames, frame);
}

/* An overlay needs only those of the verbs that it gives new words. */
static void
read_frames(SensesBuild *build)
{
	const Column *columns =
		COLUMNS({"synset", COLUMN_TEXT}, {"lemma", COLUMN_TEXT}, {"frame", COLUMN_TEXT});
	const Taxonomy *taxonomy = build->lexicon->taxonomy;
	RowReader reader;

	build->framed = id_set_for_layer(build->collocations->base != NULL, synset_count(taxonomy));
	if (build->framed.is_full)
	{
		reader_open(&reader, TABLE_FRAMES, GetActiveSnapshot(), columns);
		while (reader_fetch(&reader))
			add_frame(build, &reader);
	}
	else
	{
		reader_open_key(&reader, TABLE_FRAMES, GetActiveSnapshot(), columns);
		for_each_id(synset, groups_changes(build->lexicon->members))
			if (synset_pos(taxonomy, synset) == 'v')
				for (bool found = reader_find(&reader, synset_name(taxonomy, synset)); found;
					 found = reader_fetch(&reader))
					add_frame(build, &reader);
	}
	reader_close(&reader);
	build->frame_starts =
		id_set_group(&build->framed, build->frames.items, build->frames.count, sizeof(SenseFrame));
}

/* Its first hypernym or, for a satellite, its head.  NO_ID if it has none. */
static uint32
parent_of(const Links *links, uint32 synset)
{
	const Taxonomy *taxonomy = links->taxonomy;
	uint32 parent = first_hypernym(taxonomy, synset);

	if (parent == NO_ID && synset_pos(taxonomy, synset) == 's')
		for_each_in(link, links->from, synset)
			if (synset_pos(taxonomy, link->target) == 'a' &&
				link->type == strtab_id(&links->types.names, STR("similar")))
				parent = link->target;
	return parent;
}

static void
add_groups(SensesBuild *build, const Sense *sense)
{
	const Taxonomy *taxonomy = build->lexicon->taxonomy;
	uint32 synset = sense->synset;
	uint32 framed = id_set_position(&build->framed, synset);
	Str lexname = synset_lexname(taxonomy, synset);
	WeightGroup groups[MAX_WEIGHT_GROUPS];
	int count = 0;
	int kept = 0;

	groups[count++] =
		(WeightGroup){find_group(build, GROUP_SENSE, folded_word(build->lexicon, sense->word),
								 synset_name(taxonomy, synset)),
					  1};
	for (size_t i = 0; i < lengthof(synset_scales) && synset != NO_ID; i++)
	{
		groups[count++] =
			(WeightGroup){find_group(build, GROUP_SYNSET, synset_name(taxonomy, synset), NULL_STR),
						  synset_scales[i]};
		synset = parent_of(build->links, synset);
	}
	if (lexname.len > 0)
		groups[count++] =
			(WeightGroup){find_group(build, GROUP_LEXNAME, lexname, NULL_STR), CLASS_SCALE};
	if (framed != NO_ID)
		for_each_member(i, build->frame_starts, framed)
			if (build->frames.items[i].word == sense->word && count < MAX_WEIGHT_GROUPS)
				groups[count++] = (WeightGroup){build->frames.items[i].group, CLASS_SCALE};

	for (int i = 0; i < count; i++)
		if (groups[i].id != NO_ID)
			groups[kept++] = groups[i];
	group_set(build->collocations->groups, sense->id, groups, kept);
}

static NounClasses
classify_noun(SensesBuild *build, uint32 synset)
{
	const Taxonomy *taxonomy = build->lexicon->taxonomy;
	uint32 parent = parent_of(build->links, synset);
	Str lexname = synset_lexname(taxonomy, synset);
	NounClasses classes = {parent == NO_ID ? 0 : hash_name(synset_name(taxonomy, parent))};

	if (lexname.len > 0)
		classes.lexname = hash_name(group_name(build, GROUP_LEXNAME, lexname, NULL_STR));
	for (int steps = 0; steps < MAX_LISTED_ANCESTORS && parent != NO_ID &&
						taxonomy_node(taxonomy, synset)->min_depth >= MIDDLE_DEPTH;
		 steps++)
	{
		synset = parent;
		parent = parent_of(build->links, synset);
	}
	classes.middle = hash_name(synset_name(taxonomy, synset));
	return classes;
}

/* Fills the groups and the noun classes.  The base's senses keep their groups in an overlay. */
static void
describe_senses(Collocations *collocations, bool is_training)
{
	const Collocations *base = collocations->base;
	const Lexicon *lexicon = collocations->lexicon;
	SensesBuild build = {collocations, lexicon, collocations->links, is_training};
	IdSet words = id_set_for_layer(base != NULL, word_count(lexicon));

	read_frames(&build);
	groups_init(collocations, base, groups, lexicon->nsenses);
	layered_init(collocations, base, noun_classes, word_count(lexicon));
	id_set_add_all(&words, groups_changes(lexicon->senses));
	for_each_id(word, &words)
	{
		const Sense *noun = likeliest_sense(lexicon, word, 'n');

		CHECK_FOR_INTERRUPTS();
		*layered_edit(collocations->noun_classes, word) =
			noun ? classify_noun(&build, noun->synset) : (NounClasses){};
		for_each_in(sense, lexicon->senses, word)
			if (base == NULL || sense->id >= base->lexicon->nsenses)
				add_groups(&build, sense);
	}
}

/* Prepares empty collocations for training, and returns the senses' groups. */
WeightGroups
name_weight_groups(Collocations *collocations)
{
	uint32 *starts = new_zeroed_array(uint32, (size_t) collocations->lexicon->nsenses + 1);
	ARRAY_OF(WeightGroup) groups = {};

	strtab_init(&collocations->group_names, 0);
	describe_senses(collocations, true);
	for (uint32 sense = 0; sense < collocations->lexicon->nsenses; sense++)
	{
		for_each_in(group, collocations->groups, sense)
			array_push(&groups, *group);
		starts[sense + 1] = groups.count;
	}
	return (WeightGroups){strtab_count(&collocations->group_names), starts, groups.items};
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
	Strtab *names;
	ARRAY_OF(FeatureWeights) learned;
} WeightsReader;

static void
read_group(void *state, Str name, Str data)
{
	WeightsReader *reader = state;

	if (strtab_add(reader->names, name) == reader->learned.count)
		array_push(&reader->learned, weights_read(data));
}

static void
read_weights(Collocations *collocations)
{
	Training training = find_training(collocations->lexicon);
	WeightsReader reader = {&collocations->group_names};

	collocations->is_trained = training.lexicon.data != NULL;
	collocations->had_corpus = training.had_corpus;
	if (!collocations->is_trained)
		return;
	strtab_init(reader.names, 0);
	learned_read(training, COLLOCATIONS_PART, read_group, &reader);
	collocations->weights = weights_pack(reader.learned.items, reader.learned.count);
}

static void
share_weights(Collocations *collocations, const Collocations *base)
{
	collocations->is_trained = base->is_trained;
	collocations->had_corpus = base->had_corpus;
	collocations->group_names = base->group_names;
	collocations->weights = base->weights;
}

static void
build_collocations(void *view, const ImageScope *scope)
{
	Collocations *collocations = view;

	if (collocations->base)
		share_weights(collocations, collocations->base);
	else
		read_weights(collocations);
	if (collocations->is_trained)
		describe_senses(collocations, false);
}

static void
layout_collocations(Layout *layout, void *view)
{
	Collocations *collocations = view;
	const Collocations *base = collocations->base;

	layout_value(layout, collocations->is_trained);
	layout_value(layout, collocations->had_corpus);
	if (!collocations->is_trained)
		return;
	layout_layered_groups(layout, collocations, base, groups);
	layout_layered(layout, collocations, base, noun_classes);
	if (base)
		share_weights(collocations, base);
	else
	{
		strtab_layout(layout, &collocations->group_names);
		weights_layout(layout, &collocations->weights);
	}
}

const ImageKind collocations_image = {
	.name = "collocations",
	.view_size = sizeof(Collocations),
	.sources = TABLE_BIT(TABLE_FRAMES),
	.rows[ROWS_OF_CHAIN] = LEARNED_SOURCES,
	.extent = EXTENT_LEXICON,
	.is_layered = true,
	.parents = {&lexicon_image, &links_image},
	.build = build_collocations,
	.layout = layout_collocations,
};
