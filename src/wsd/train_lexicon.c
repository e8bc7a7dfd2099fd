/*
 * train_lexicon.c
 *	  train_lexicon(): learns vectors, a tagger and collocations from glosses and a tagged corpus.
 */
#include "postgres.h"

#include <math.h>

#include "access/xact.h"
#include "utils/memutils.h"

#include "pg/progress.h"
#include "pg/query.h"
#include "tagger/tagger.h"
#include "wsd/collocations.h"
#include "wsd/surroundings.h"

/* Of the other evidence, while collocations are learned. */
#define PRIOR_WEIGHT 0.85F
#define OTHERS_WEIGHT 0.6F
#define COSINE_WEIGHT 4

/* In tokens: how far a synset's contexts in the corpus reach. */
#define CONTEXT_REACH 4

typedef struct Trainer
{
	Str lexicon;
	uint64 seed;
	TaggedTexts texts;
	Vectors vectors;
	Tagger tagger;
	Collocations collocations;

	TextReader reader;
	Passage passage;
	FloatVector **contexts; /* by synset: the sum of its surroundings in the corpus, or NULL */
	uint32 *in_text;        /* by synset: how often the current text has it */
	TrainingSet training_set;
} Trainer;

/* The index of the candidate that the token's label names, or NO_ID. */
static uint32
right_answer(const Passage *passage, const TaggedToken *token)
{
	for (uint32 i = 0; i < token->count && token->label; i++)
		if (token_candidates(passage, token)[i].sense->synset == token->label->synset)
			return i;
	return NO_ID;
}

static void
add_context(void *state, const TaggedToken *token, const FloatVector *sum)
{
	Trainer *trainer = state;
	FloatVector **context;

	if (right_answer(&trainer->passage, token) == NO_ID)
		return;
	context = &trainer->contexts[token->label->synset];
	if (*context == NULL)
		*context = palloc0(sizeof(FloatVector));
	float_vector_add(*context, sum, 1);
}

/*
 * Sets the scores that the collocations are to correct.  The tag counts may come from this very
 * text, so its share is taken out of them.  Examples have none: they are part of the vectors, and
 * are given for rare senses as for common ones.
 */
static void
score_fairly(Trainer *trainer, bool is_example)
{
	Passage *passage = &trainer->passage;
	const Int8Vector **directions;

	for (size_t i = 0; i < passage->candidates.count; i++)
	{
		SenseCandidate *candidate = &passage->candidates.items[i];
		float4 count = (float4) candidate->sense->tag_count;
		float4 others = Max(count - (float4) trainer->in_text[candidate->sense->synset], 0);

		candidate->score = is_example ? 0
									  : PRIOR_WEIGHT * candidate->log_prior +
											OTHERS_WEIGHT * log1pf(others) -
											PRIOR_WEIGHT * PRIOR_COUNT_WEIGHT * log1pf(count);
	}
	if (is_example)
		return;
	directions = word_vectors(&trainer->vectors, passage);
	add_cosines(&trainer->vectors, passage, directions, NEAR_REACH, COSINE_WEIGHT);
	add_cosines(&trainer->vectors, passage, directions, FAR_REACH, COSINE_WEIGHT);
	sum_surroundings(passage, directions, CONTEXT_REACH, add_context, trainer);
	pfree(directions);
}

static void
add_lessons(Trainer *trainer)
{
	const Passage *passage = &trainer->passage;
	Option options[MAX_CANDIDATES];
	Features features;

	for_each_token(token, passage)
	{
		const SenseCandidate *candidates = token_candidates(passage, token);
		uint32 answer = right_answer(passage, token);

		if (answer == NO_ID || token->count < 2)
			continue;
		for (uint32 i = 0; i < token->count; i++)
			options[i] = (Option){candidates[i].sense - trainer->collocations.lexicon->senses,
								  candidates[i].score};
		collocation_features(&trainer->collocations, passage, token, &features);
		training_set_add(&trainer->training_set, features.items, features.count, options,
						 token->count, answer);
	}
}

static void
count_labels(Trainer *trainer, const TaggedText *text, int change)
{
	for (size_t i = 0; i < text->nlabels; i++)
		if (text->labels[i].synset != NO_ID)
			trainer->in_text[text->labels[i].synset] += change;
}

static void
study_texts(Trainer *trainer)
{
	uint32 nsynsets = synset_count(trainer->collocations.lexicon->taxonomy);

	trainer->contexts = new_zeroed_array(FloatVector *, nsynsets);
	trainer->in_text = new_zeroed_array(uint32, nsynsets);
	text_reader_prepare(&trainer->reader, trainer->tagger.signatures->forms, CurrentMemoryContext);
	trainer->passage = (Passage){trainer->tagger.signatures, &trainer->reader};
	progress_phase("reading tagged texts", (int64) trainer->texts.count);
	for (size_t i = 0; i < trainer->texts.count; i++)
	{
		const TaggedText *text = &trainer->texts.items[i];

		count_labels(trainer, text, 1);
		text_reader_start(&trainer->reader, text->text);
		while (read_tagged_passage(&trainer->tagger, &trainer->passage, text, NULL))
		{
			list_candidates(&trainer->passage);
			score_fairly(trainer, text->is_example);
			add_lessons(trainer);
		}
		count_labels(trainer, text, -1);
		progress_update((int64) i + 1);
	}
}

static void
train_collocations(Trainer *trainer, bool has_corpus)
{
	Schedule schedule = {"learning collocations", .epochs = 3, .rate = has_corpus ? 0.05F : 0.1F,
						 .epsilon = 0.01F, .seed = trainer->seed};
	Strtab group_names;

	describe_senses(&trainer->collocations, &group_names);
	study_texts(trainer);
	collocations_store(
		trainer->lexicon, &group_names,
		learn_weights(&trainer->training_set, &trainer->collocations.groups, schedule));
}

static void
train(Trainer *trainer, const Signatures *signatures, Str corpus)
{
	const Lexicon *lexicon = signatures->definitions->lexicon;
	Vectors *vectors = &trainer->vectors;

	vectors->signatures = trainer->tagger.signatures = signatures;
	trainer->collocations = (Collocations){lexicon, signatures->links};
	progress_phase("reading tagged texts", 0);
	if (corpus.data)
		add_corpus_texts(&trainer->texts, lexicon, corpus);
	add_examples(&trainer->texts, signatures);
	train_tagger(&trainer->tagger, &trainer->texts, trainer->seed, trainer->lexicon);

	vectors->terms = learn_term_vectors(signatures, trainer->seed);
	store_term_vectors(vectors, trainer->lexicon);
	vectors->synsets = learn_synset_vectors(vectors);
	complete_term_vectors(vectors);
	train_collocations(trainer, corpus.data != NULL);
	if (corpus.data)
		pull_synset_vectors(vectors, trainer->contexts);
	store_synset_vectors(vectors, trainer->lexicon);
}

/* (lexicon, corpus, seed) */
PG_FUNCTION_INFO_V1(lexsem_train_lexicon);
Datum
lexsem_train_lexicon(PG_FUNCTION_ARGS)
{
	MemoryContext context =
		AllocSetContextCreate(CurrentMemoryContext, "lexsem training", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);
	Trainer trainer = {str_copy(lexicon_name_argument(fcinfo, 0))};
	Parameter name = text_parameter(trainer.lexicon);
	Str corpus = PG_GETARG_STR(1);
	const Signatures *signatures;

	require_argument(fcinfo, 2, "seed");
	trainer.seed = PG_GETARG_INT64(2);
	signatures = call_site_image(call_site_create(context), &signatures_image, trainer.lexicon);
	require_words(signatures->definitions->lexicon);

	/* The row's lock makes a second training of the lexicon wait. */
	query_write("INSERT INTO lexsem.trainings (lexicon, corpus, seed) VALUES ($1, $2, $3)"
				" ON CONFLICT (lexicon) DO UPDATE SET (corpus, seed) = ($2, $3)",
				PARAMETERS(name, text_parameter(corpus), INT8_PARAMETER(trainer.seed)), NULL, NULL);
	query_write("DELETE FROM lexsem.learned WHERE lexicon = $1", PARAMETERS(name), NULL, NULL);
	train(&trainer, signatures, corpus);
	progress_end();

	MemoryContextSwitchTo(caller);
	MemoryContextDelete(context);
	PG_RETURN_INT64((int64) trainer.training_set.examples.count);
}
