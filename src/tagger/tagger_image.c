/*
 * tagger_image.c
 *	  Trains the tagger, and builds its image.
 */
#include "postgres.h"

#include "tagger/tagger.h"

#define TAGGER_PART "tagger"
#define MAX_WEIGHTS 300000

static const char *const choice_names[NUM_CHOICES] = {"noun",  "verb",   "adjective", "adverb",
													  "other", "phrase", "words"};

/* Fills a tagger that has only its signatures.  Stores it too, if a lexicon is named. */
void
train_tagger(Tagger *tagger, const TaggedTexts *texts, uint64 seed, Str lexicon)
{
	TrainingSchedule schedule = {lexicon.data ? "training the tagger" : NULL, .epochs = 3,
								 .rate = tagger_parameters.learning_rate,
								 .epsilon = tagger_parameters.epsilon, .seed = seed};
	FeatureWeights none[NUM_CHOICES] = {};
	FeatureWeights *learned;
	ExampleCollector collector = {};
	TextReader reader = {};
	Passage passage = {tagger->signatures, &reader};

	tagger->weights = weights_pack(none, NUM_CHOICES);
	for (size_t i = 0; i < texts->count; i++)
		tagger->had_corpus |= !texts->items[i].is_example;

	text_reader_prepare(&reader, tagger->signatures->forms, CurrentMemoryContext);
	for (size_t i = 0; i < texts->count; i++)
	{
		collector.is_example = texts->items[i].is_example;
		text_reader_start(&reader, texts->items[i].text);
		while (read_tagged_passage(tagger, &passage, &texts->items[i], &collector))
			CHECK_FOR_INTERRUPTS();
	}
	learned = learn_weights(&collector.training_set, &(WeightGroups){NUM_CHOICES}, schedule);
	tagger->weights = weights_pack(learned, NUM_CHOICES);
	if (lexicon.data)
	{
		LearnedWriter writer = learned_begin(lexicon, TAGGER_PART);
		float4 least = weights_cutoff(learned, NUM_CHOICES, MAX_WEIGHTS);

		for (int choice = 0; choice < NUM_CHOICES; choice++)
			weights_write(&writer, str_from_cstring(choice_names[choice]), &learned[choice], least);
		learned_end(&writer);
	}
}

static void
read_choice(void *learned, Str name, Str data)
{
	((FeatureWeights *) learned)[parse_option("part of the tagger", name, choice_names)] =
		weights_read(data);
}

/* Learning from the examples alone is quick enough to need no training.  An overlay is its base. */
static void
build_tagger(void *view, const ImageScope *scope)
{
	Tagger *tagger = view;
	const Lexicon *lexicon = tagger->signatures->definitions->lexicon;
	FeatureWeights learned[NUM_CHOICES] = {};
	TaggedTexts examples = {};
	Training training;

	if (tagger->base)
		return;
	training = find_training(lexicon);
	if (training.lexicon.data == NULL)
	{
		add_examples(&examples, tagger->signatures);
		train_tagger(tagger, &examples, 0, NULL_STR);
		return;
	}
	learned_read(training, TAGGER_PART, read_choice, learned);
	tagger->had_corpus = training.had_corpus;
	tagger->weights = weights_pack(learned, NUM_CHOICES);
}

static void
layout_tagger(Layout *layout, void *view)
{
	Tagger *tagger = view;

	if (tagger->base)
	{
		tagger->had_corpus = tagger->base->had_corpus;
		tagger->weights = tagger->base->weights;
		return;
	}
	layout_value(layout, tagger->had_corpus);
	weights_layout(layout, &tagger->weights);
}

const ImageKind tagger_image = {
	.name = "tagger",
	.view_size = sizeof(Tagger),
	.rows[ROWS_OF_CHAIN] = LEARNED_SOURCES,
	.extent = EXTENT_LEXICON,
	.is_layered = true,
	.parents = {&signatures_image},
	.build = build_tagger,
	.layout = layout_tagger,
};
