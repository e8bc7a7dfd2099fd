/*
 * train_lexicon.c
 *	  train_lexicon(): learns vectors, a tagger and collocations from glosses and a tagged corpus.
 *
 * The tagged texts are the lexicon's examples and, if one is given, the corpus.  The steps are:
 *
 * 1. Train the tagger on the texts.
 * 2. Learn the vectors of terms, and from those the vectors of synsets, from the glosses alone.
 * 3. Learn the collocations' weights, as corrections to what the prior and the vectors say.
 * 4. With a corpus, move each synset's vector towards its contexts there.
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

typedef struct TrainingParameters
{
	/* The weights of the evidence that the collocations learn to correct. */
	float4 prior_weight;
	float4 count_weight; /* of the log of the tag count from other texts */
	float4 cosine_weight;

	float4 context_reach; /* in tokens, of a synset's contexts in the corpus */
	float4 gloss_rate;    /* the learning rate without a corpus */
	float4 corpus_rate;   /* and with one */
	float4 epsilon;       /* see TrainingSchedule */
} TrainingParameters;

extern TUNED TrainingParameters training_parameters;

/* Chosen on development sets (see docs/disambiguation.md). */
TUNED TrainingParameters training_parameters = {
	.prior_weight = 0.85F,
	.count_weight = 0.6F,
	.cosine_weight = 4,
	.context_reach = 4,
	.gloss_rate = 0.1F,
	.corpus_rate = 0.05F,
	.epsilon = 0.01F,
};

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
 * text, so its share is taken out of them.  A lexicon's examples get scores of zero, because the
 * vectors were learned from them, and because rare senses have as many as common ones.
 */
static void
set_base_scores(Trainer *trainer, bool is_example)
{
	Passage *passage = &trainer->passage;
	const Int8Vector **token_vectors;

	for (size_t i = 0; i < passage->candidates.count; i++)
	{
		SenseCandidate *candidate = &passage->candidates.items[i];
		float4 count = (float4) candidate->sense->tag_count;
		float4 others = Max(count - (float4) trainer->in_text[candidate->sense->synset], 0);

		candidate->score = is_example ? 0
									  : training_parameters.prior_weight * candidate->log_prior +
											training_parameters.count_weight * log1pf(others) -
											training_parameters.prior_weight *
												prior_parameters.count_weight * log1pf(count);
	}
	if (is_example)
		return;
	token_vectors = word_vectors(&trainer->vectors, passage);
	add_cosines(&trainer->vectors, passage, token_vectors, passage_parameters.near_reach,
				training_parameters.cosine_weight);
	add_cosines(&trainer->vectors, passage, token_vectors, passage_parameters.far_reach,
				training_parameters.cosine_weight);
	sum_surroundings(passage, token_vectors, training_parameters.context_reach, add_context,
					 trainer);
	pfree(token_vectors);
}

static void
add_training_examples(Trainer *trainer)
{
	const Passage *passage = &trainer->passage;
	ScoredOption options[MAX_CANDIDATES];
	Features features;

	for_each_token(token, passage)
	{
		const SenseCandidate *candidates = token_candidates(passage, token);
		uint32 answer = right_answer(passage, token);

		if (answer == NO_ID || token->count < 2)
			continue;
		for (uint32 i = 0; i < token->count; i++)
			options[i] = (ScoredOption){candidates[i].sense->id, candidates[i].score};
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
read_texts(Trainer *trainer)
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
			set_base_scores(trainer, text->is_example);
			add_training_examples(trainer);
		}
		count_labels(trainer, text, -1);
		progress_update((int64) i + 1);
	}
}

static void
train_collocations(Trainer *trainer, bool has_corpus)
{
	TrainingSchedule schedule = {"learning collocations", .epochs = 3,
								 .rate = has_corpus ? training_parameters.corpus_rate
													: training_parameters.gloss_rate,
								 .epsilon = training_parameters.epsilon, .seed = trainer->seed};
	WeightGroups groups = name_weight_groups(&trainer->collocations);

	read_texts(trainer);
	collocations_store(trainer->lexicon, &trainer->collocations.group_names,
					   learn_weights(&trainer->training_set, &groups, schedule));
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

	learn_term_vectors(vectors, trainer->seed);
	store_term_vectors(vectors, trainer->lexicon);
	learn_synset_vectors(vectors);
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
