/*
 * tones.c
 *	  Builds the image of which senses and words are offensive, and which senses are informal.
 *
 * The inputs are the wordnet's usage labels (labels.c) and the built-in word lists (word_lists.c).
 * Senses and words are judged apart, because a visitor sees a word and not its sense:
 *
 * - A sense takes its tone from its labels.  "Spade" has one offensive sense, which is never
 *   followed, but the word may still stand for a shovel.
 * - A word is offensive if it is listed, if most of its senses are offensive, or if it is a form of
 *   such a word or a phrase with one in it.  "Cock" is never shown, even for a rooster.
 *
 * A label on a synset is often true of only some of its words.  Definitions are written in plain
 * language, so a word that they use is taken to be plain where the label leaves room for doubt.
 *
 * An overlay can make a word offensive, but cannot clear one that the base has found to be so.
 */
#include "postgres.h"

#include "tone/tones.h"
#include "tone/word_lists.h"

/* A word is in plain use if this many definitions have it.  One is too few: it may be its own. */
#define MIN_PLAIN_USES 2

typedef struct TonesBuild
{
	Tones *tones;
	const Lexicon *lexicon;
	bool *level_is_english;
} TonesBuild;

static void
list_builtin_words(TonesBuild *build, LexiconChain chain)
{
	const Tones *base = build->tones->base;
	uint32 nlisted = base ? strtab_count(&build->lexicon->base->levels) : 0;

	strtab_init_over(&build->tones->list, BASE_MEMBER(base, list));
	build->level_is_english = new_array(bool, chain.count);
	for (uint32 level = chain.count; level-- > 0; chain = chain_from(chain, 1))
	{
		Str language = main_language(chain_language(chain));

		CHECK_FOR_INTERRUPTS();
		build->level_is_english[level] = str_equal(language, STR("en"));
		if (level >= nlisted && chain_facts(chain, 0)->language != NO_ID)
			word_list_add_language(&build->tones->list, language);
	}
	if (base == NULL && build->level_is_english[0])
		word_list_add_language(&build->tones->list, STR("en"));
}

static void
count_plain_uses(Tones *tones)
{
	const Signatures *signatures = tones->signatures;

	for (uint32 synset = 0; synset < signatures->ndocuments; synset++)
		if (!synset_is_offensive(tones, synset))
			for_each_in(term, signatures->sequences, synset)
			{
				uint8 *uses = layered_edit(tones->plain_uses, *term & ~STOP_TERM);

				*uses += *uses < MIN_PLAIN_USES;
			}
}

static bool
is_in_plain_use(const TonesBuild *build, uint32 word)
{
	return *layered_get(build->tones->plain_uses, word_term(build->tones->signatures, word)) ==
		   MIN_PLAIN_USES;
}

static void
mark_offensive(Tones *tones, uint32 term)
{
	if (!term_is_offensive(tones, term))
		*layered_edit(tones->is_offensive_term, term) = true;
}

static bool
heads_synset(const Lexicon *lexicon, const Sense *sense)
{
	return group_first(lexicon->members, sense->synset)->word == sense->word;
}

/* What the rules for one sense need to know of its word. */
typedef struct WordFacts
{
	bool is_slang;
	bool names_thing;
	const Sense *likeliest;
} WordFacts;

/*
 * Whether the sense is a thing's name used for a kind of person, is never tagged, and is not its
 * synset's first word.  That is nearly always slang: "screw" for a jailer, "goose" for a fool.
 */
static bool
is_nickname(const TonesBuild *build, const Sense *sense, WordFacts word)
{
	return (*layered_get(build->tones->labels.synsets, sense->synset) & LABEL_PERSON) &&
		   word.names_thing && sense->tag_count == 0 && !heads_synset(build->lexicon, sense);
}

static Tone
judge_sense(const TonesBuild *build, const Sense *sense, WordFacts word)
{
	const Lexicon *lexicon = build->lexicon;
	uint8 own = *layered_get(build->tones->labels.senses, sense->id);
	uint8 shared = *layered_get(build->tones->labels.synsets, sense->synset);
	bool is_english = build->level_is_english[sense->level];
	bool is_plain = sense->tag_count > 0 || is_in_plain_use(build, sense->word);
	bool is_head = heads_synset(lexicon, sense);

	if ((own & (LABEL_OFFENSIVE | LABEL_DISPARAGING)) || (shared & LABEL_OFFENSIVE))
		return TONE_OFFENSIVE;
	if (sense_is_jargon(sense))
		return TONE_PLAIN;

	/* Nothing tells which words of another language translate the obscene English one. */
	if ((shared & LABEL_HAS_OBSCENITY) && !is_english)
		return TONE_OFFENSIVE;
	if ((shared & LABEL_DISPARAGING) && is_english && !is_plain)
		return TONE_OFFENSIVE;
	if ((shared & LABEL_DISPARAGING) && (is_english ? sense != word.likeliest : !is_head))
		return TONE_INFORMAL;
	if (own != 0 || word.is_slang || (shared & LABEL_SLANG) ||
		((shared & LABEL_COLLOQUIAL) && !is_head && sense->tag_count == 0) ||
		(is_english && is_nickname(build, sense, word)))
		return TONE_INFORMAL;
	return shared & (LABEL_INTIMATE | LABEL_HAS_OBSCENITY) ? TONE_INTIMATE : TONE_PLAIN;
}

/*
 * Sets the tones of the word's senses, and marks the word as offensive if most of them are.  In
 * languages other than English, whose built-in lists are short or missing, half are enough.
 */
static void
judge_word(TonesBuild *build, uint32 word)
{
	const Lexicon *lexicon = build->lexicon;
	Tones *tones = build->tones;
	Str key = folded_word(lexicon, word);
	WordFacts facts = {.is_slang = word_list_find(&tones->list, key) == LISTED_SLANG,
					   .likeliest = likeliest_sense(lexicon, word, ANY_POS)};
	uint32 nsenses = group_size(lexicon->senses, word);
	uint32 noffensive = 0;

	CHECK_FOR_INTERRUPTS();
	for_each_in(sense, lexicon->senses, word)
		facts.names_thing |= synset_is_thing(tones, sense->synset);
	for_each_in(sense, lexicon->senses, word)
	{
		Tone tone = judge_sense(build, sense, facts);

		if (tone != sense_tone(tones, sense))
			*layered_edit(tones->senses, sense->id) = tone;
		noffensive += tone == TONE_OFFENSIVE;
	}
	if (noffensive == 0 || 2 * noffensive + !lexicon->is_english <= nsenses ||
		is_in_plain_use(build, word) || lexicon_word(lexicon, word)->is_stop)
		return;
	mark_offensive(tones, word_term(tones->signatures, word));

	/*
	 * If the word is short or has a harmless sense, phrases with it are mostly harmless: "pom-pom".
	 */
	word_list_add_with_plural(&tones->list, key,
							  noffensive == nsenses && key.len > 3 && !str_has_space(key)
								  ? LISTED_OFFENSIVE
								  : LISTED_ALONE);
}

/* If an overlay has listed no word, only its own terms and forms can be newly offensive. */
static void
find_offensive_terms(Tones *tones)
{
	const Signatures *signatures = tones->signatures;
	const Lexicon *lexicon = signatures->definitions->lexicon;
	bool is_partial = tones->base && !has_new_listings(tones);
	IdSet words = id_set_for_layer(is_partial, word_count(lexicon));
	IdArray forms = {};

	for (uint32 term = is_partial ? signatures->nweighed : 0; term < term_count(signatures); term++)
		if (word_list_search(&tones->list, term_key(signatures, term)) >= LISTED_ALONE)
			mark_offensive(tones, term);

	/* Mark irregular forms in a second pass, so that the result does not depend on word order. */
	id_set_add_all(&words, layered_changes(lexicon->words));
	for_each_id(word, &words)
		for_each_in(form, lexicon->forms, word)
			if (word_is_offensive(tones, form->lemma) &&
				lexicon_word(lexicon, word)->lemma == form->lemma)
				array_push(&forms, word);
	for (size_t i = 0; i < forms.count; i++)
		mark_offensive(tones, word_term(signatures, forms.items[i]));
}

/* Adds the words that have new senses, or a synset with new labels or another first word. */
static void
find_words_to_judge(Tones *tones, const Lexicon *lexicon)
{
	id_set_add_all(&tones->judged, groups_changes(lexicon->senses));
	for_each_id(synset, layered_changes(tones->labels.synsets))
		for_each_in(member, lexicon->members, synset)
			id_set_add(&tones->judged, member->word);
	for_each_id(synset, groups_changes(lexicon->members))
		for_first_in(head, lexicon->base->members, synset, 1)
			if (head->word != group_first(lexicon->members, synset)->word)
				id_set_add(&tones->judged, head->word);
}

static void
build_tones(void *view, const ImageScope *scope)
{
	Tones *tones = view;
	const Tones *base = tones->base;
	const Lexicon *lexicon = tones->signatures->definitions->lexicon;
	TonesBuild build = {tones, lexicon};

	tones->judged = id_set_for_layer(base != NULL, word_count(lexicon));
	read_labels(&tones->labels, BASE_MEMBER(base, labels), lexicon, scope, &tones->judged);
	layered_init(tones, base, senses, lexicon->nsenses);
	layered_init(tones, base, is_offensive_term, term_count(tones->signatures));
	layered_init(tones, base, plain_uses, term_count(tones->signatures));
	list_builtin_words(&build, scope->chain);
	if (base)
		find_words_to_judge(tones, lexicon);
	else
		count_plain_uses(tones);
	for_each_id(word, &tones->judged)
		judge_word(&build, word);
	find_offensive_terms(tones);
}

static void
layout_tones(Layout *layout, void *view)
{
	Tones *tones = view;
	const Tones *base = tones->base;

	layout_labels(layout, &tones->labels, BASE_MEMBER(base, labels));
	layout_layered(layout, tones, base, senses);
	layout_layered(layout, tones, base, is_offensive_term);
	layout_layered(layout, tones, base, plain_uses);
	strtab_layout_over(layout, &tones->list, BASE_MEMBER(base, list));
	id_set_layout(layout, &tones->judged);
}

const ImageKind tones_image = {
	.name = "tones",
	.view_size = sizeof(Tones),
	.rows[ROWS_VISIBLE] = TABLE_BIT(TABLE_SYNSETS) | TABLE_BIT(TABLE_RELATIONS),
	.rows[ROWS_OF_CHAIN] = TABLE_BIT(TABLE_GLOSSES) | TABLE_BIT(TABLE_SENSE_RELATIONS),
	.rows[ROWS_OF_ENGLISH] = TABLE_BIT(TABLE_SENSES),
	.extent = EXTENT_LEXICON,
	.is_layered = true,
	.parents = {&signatures_image},
	.build = build_tones,
	.layout = layout_tones,
};

bool
text_is_offensive(const Tones *tones, Str text)
{
	FoldBuffer buffer;
	Str key = fold_word(text, &buffer);
	uint32 word = strtab_id(&tones->signatures->definitions->lexicon->keys, key);

	return word != NO_ID ? word_is_offensive(tones, word)
						 : word_list_search(&tones->list, key) >= LISTED_ALONE;
}
