/*
 * candidates.c
 *	  Finds and weighs the words that might stand in for a term of a query.
 *
 * The candidates are the term's own lemmas and irregular forms, the synonyms of its chosen senses
 * (see query_senses.c), the words of the synsets that the requested relations lead to, and its
 * neighbours in a space.  A word from a synset has the weight
 *
 *		the relation's weight * the chosen sense's weight * share * commonness
 *
 * where share and commonness describe the word's use for that synset (see usage.c).  Commonness
 * does not apply to synonyms.
 */
#include "postgres.h"

#include <math.h>

#include "expand/candidates.h"
#include "space/neighbours.h"

/*
 * The weight of each kind of candidate.  These are not fitted: they only put the kinds in order,
 * and expansions() shows them to users.
 */
#define FORM_WEIGHT 0.9
#define SYNONYM_WEIGHT 0.8
#define RELATION_WEIGHT 0.6
#define STEP_WEIGHT 0.95 /* for each step after the first */
#define SPACE_WEIGHT 0.5

/* A space gives at most this many words, each with at least this share of the best one's cosine. */
#define SPACE_NEIGHBOURS 5
#define MIN_NEIGHBOUR_SHARE 0.5

/* The floor that keeps a weight positive, however deep the relation or unlikely the sense. */
#define MIN_WEIGHT 1e-30

const char relation_form[] = "form";

typedef struct CandidateSearch
{
	const ExpansionOptions *options;
	const Lexicon *lexicon;
	ExpansionCandidates found;
} CandidateSearch;

static void
add_candidate(CandidateSearch *search, ExpansionCandidate candidate)
{
	candidate.weight = Max(candidate.weight, MIN_WEIGHT);
	array_push(&search->found, candidate);
}

/*
 * Whether a word of a synset may be a candidate.  A word that mostly means something else would
 * match the wrong texts, the more so if the chosen sense is itself in doubt.  A minor sense of the
 * term never leads to a minor sense of another word.
 */
static bool
is_wanted(const CandidateSearch *search, ChosenSense chosen, MemberUsage usage)
{
	if (search->options->senses == SENSES_ALL)
		return usage.tone < TONE_OFFENSIVE;
	return usage.tone < TONE_INFORMAL && chosen.weight * usage.share >= MIN_SENSE_SHARE &&
		   !(usage.is_minor && chosen.is_minor);
}

/* Adds the words of a synset, which is the chosen sense's own or a related one. */
static void
add_members(CandidateSearch *search, ChosenSense chosen, uint32 synset, const char *relation,
			double weight)
{
	const Lexicon *lexicon = search->lexicon;

	for_each_in(member, lexicon->members, synset)
	{
		MemberUsage usage = *layered_get(search->options->usage->senses, member->sense);
		double share = chosen.weight * usage.share;
		double commonness = synset == chosen.sense->synset ? 1 : usage.commonness;

		if (is_wanted(search, chosen, usage))
			add_candidate(search,
						  (ExpansionCandidate){weight * share * commonness, relation,
											   &lexicon->spellings, member->spelling, member->word,
											   word_class(synset_pos(lexicon->taxonomy, synset))});
	}
}

static void
add_related(CandidateSearch *search, ChosenSense chosen, FollowedRelation relation)
{
	const Links *links = search->options->usage->tones->signatures->links;
	const char *name = strtab_string(&links->types.names, relation.type).data;
	Walk walk = walk_relation(links, chosen.sense->synset, relation.type, relation.depth);
	double weight = RELATION_WEIGHT;

	for (size_t i = 1; i < walk.visits.count; i++)
	{
		if (i > 1 && walk.visits.items[i].steps > walk.visits.items[i - 1].steps)
			weight *= STEP_WEIGHT;
		add_members(search, chosen, walk.visits.items[i].node, name, weight);
	}
	walk_free(&walk);
}

static void
add_neighbours(CandidateSearch *search, Str text)
{
	const ExpansionOptions *options = search->options;
	const Space *space = call_site_image(options->site, &space_image, options->space);
	uint32 word = space_find_word(space, options->site, text);
	TopK top = top_k_begin(SPACE_NEIGHBOURS, strtab_compare_ids, &space->names);

	if (word == NO_ID)
		return;
	find_neighbours(options->site, options->space, word, true, &top);
	top_k_sort(&top);
	for (size_t i = 0; i < top.best.count; i++)
	{
		Scored near = top.best.items[i];

		if (near.score > 0 && near.score >= MIN_NEIGHBOUR_SHARE * top.best.items[0].score)
			add_candidate(search, (ExpansionCandidate){SPACE_WEIGHT * near.score, "space",
													   &space->names, (uint32) near.id, NO_ID});
	}
}

/*
 * Adds the lemmas of the chosen senses.  A lemma and its irregular forms also lead to each other
 * when the lexicon has no sense for them.
 */
static void
add_lemmas(CandidateSearch *search, Str text, const ChosenSenses *senses)
{
	const Lexicon *lexicon = search->lexicon;
	FoldBuffer buffer;
	uint32 typed = strtab_id(&lexicon->keys, fold_word(text, &buffer));
	uint32 lemma = typed == NO_ID ? NO_ID : lexicon_word(lexicon, typed)->lemma;

	for (size_t i = 0; i < senses->count; i++)
	{
		const Sense *sense = senses->items[i].sense;

		add_candidate(search,
					  (ExpansionCandidate){FORM_WEIGHT * senses->items[i].weight, relation_form,
										   &lexicon->spellings, sense->spelling, sense->word,
										   word_class(sense->pos)});
	}
	if (typed == NO_ID || lemma != NO_ID)
		return;
	for_each_in(form, lexicon->forms, typed)
		add_candidate(search, (ExpansionCandidate){FORM_WEIGHT, relation_form, &lexicon->keys,
												   form->lemma, form->lemma, form->class});
	for_each_in(inflection, search->options->usage->inflections, typed)
		add_candidate(search, (ExpansionCandidate){FORM_WEIGHT, relation_form, &lexicon->keys,
												   inflection->form, NO_ID});
}

ExpansionCandidates
term_candidates(const ExpansionOptions *options, const QueryContext *context, const QueryTerm *term)
{
	CandidateSearch search = {options, options->usage->lexicon};
	ChosenSenses senses = choose_senses(context, term, options->senses);

	for (size_t i = 0; i < senses.count; i++)
		__builtin_prefetch(group_first(search.lexicon->members, senses.items[i].sense->synset));
	add_lemmas(&search, term->text, &senses);
	for (size_t i = 0; i < senses.count; i++)
	{
		if (senses.items[i].is_for_forms_only)
			continue;
		add_members(&search, senses.items[i], senses.items[i].sense->synset, "synonym",
					SYNONYM_WEIGHT);
		for (size_t r = 0; r < options->relations.count; r++)
			add_related(&search, senses.items[i], options->relations.items[r]);
	}
	if (options->space.data)
		add_neighbours(&search, term->text);
	return search.found;
}
