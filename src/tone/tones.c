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
 */
#include "postgres.h"

#include "tone/labels.h"
#include "tone/tones.h"
#include "tone/word_lists.h"

/* A word is in plain use if this many definitions have it.  One is too few: it may be its own. */
#define MIN_PLAIN_USES 2

typedef struct TonesBuild
{
	Tones *tones;
	const Lexicon *lexicon;
	UsageLabels labels;
	bool *layer_is_english;
	uint8 *uses; /* by term: in definitions, up to MIN_PLAIN_USES */
} TonesBuild;

static void
list_builtin_words(TonesBuild *build)
{
	const Lexicons *lexicons = read_lexicons();
	const Strtab *layers = &build->lexicon->layers;

	strtab_init(&build->tones->list, 0);
	build->layer_is_english = new_array(bool, strtab_count(layers));
	for (uint32 layer = 0; layer < strtab_count(layers); layer++)
	{
		Str language =
			main_language(lexicon_chain(lexicons, strtab_string(layers, layer)).language);

		CHECK_FOR_INTERRUPTS();
		build->layer_is_english[layer] = str_equal(language, STR("en"));
		word_list_add_language(&build->tones->list, language);
	}
}

static void
count_plain_uses(TonesBuild *build)
{
	const Signatures *signatures = build->tones->signatures;

	build->uses = new_zeroed_array(uint8, term_count(signatures));
	for (uint32 synset = 0; synset < synset_count(build->lexicon->taxonomy); synset++)
		for_each_member(i, signatures->sequence_starts, synset)
		{
			uint32 term = signatures->sequences[i] & ~STOP_TERM;

			if (term < term_count(signatures) && build->uses[term] < MIN_PLAIN_USES &&
				!build->tones->is_offensive_synset[synset])
				build->uses[term]++;
		}
}

static bool
is_in_plain_use(const TonesBuild *build, uint32 word)
{
	return build->uses[word] == MIN_PLAIN_USES;
}

static bool
heads_synset(const Lexicon *lexicon, const Sense *sense)
{
	return lexicon->members[lexicon->member_starts[sense->synset]].word == sense->word;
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
	return (build->labels.synsets[sense->synset] & LABEL_PERSON) && word.names_thing &&
		   sense->tag_count == 0 && !heads_synset(build->lexicon, sense);
}

static Tone
judge_sense(const TonesBuild *build, const Sense *sense, WordFacts word)
{
	const Lexicon *lexicon = build->lexicon;
	uint8 own = build->labels.senses[sense - lexicon->senses];
	uint8 shared = build->labels.synsets[sense->synset];
	bool is_english = build->layer_is_english[sense->layer];
	bool is_plain = sense->tag_count > 0 || is_in_plain_use(build, sense->word);
	bool is_head = heads_synset(lexicon, sense);

	if ((own & (LABEL_OFFENSIVE | LABEL_DISPARAGING)) || (shared & LABEL_OFFENSIVE))
		return TONE_OFFENSIVE;
	if (sense_is_jargon(lexicon, sense))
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
	Str key = strtab_string(&lexicon->keys, word);
	WordFacts facts = {.is_slang = word_list_find(&tones->list, key) == LISTED_SLANG,
					   .likeliest = likeliest_sense(lexicon, word, ANY_POS)};
	uint32 nsenses = lexicon->sense_starts[word + 1] - lexicon->sense_starts[word];
	uint32 noffensive = 0;

	CHECK_FOR_INTERRUPTS();
	for_each_member(i, lexicon->sense_starts, word)
		facts.names_thing |= tones->is_thing[lexicon->senses[i].synset];
	for_each_member(i, lexicon->sense_starts, word)
	{
		tones->senses[i] = judge_sense(build, &lexicon->senses[i], facts);
		noffensive += tones->senses[i] == TONE_OFFENSIVE;
	}
	if (noffensive == 0 || 2 * noffensive + !lexicon->is_english <= nsenses ||
		is_in_plain_use(build, word) || lexicon->words[word].is_stop)
		return;
	tones->is_offensive_term[word] = true;

	/*
	 * If the word is short or has a harmless sense, phrases with it are mostly harmless: "pom-pom".
	 */
	word_list_add_with_plural(&tones->list, key,
							  noffensive == nsenses && key.len > 3 && !str_has_space(key)
								  ? LISTED_OFFENSIVE
								  : LISTED_ALONE);
}

static void
find_offensive_terms(TonesBuild *build)
{
	const Lexicon *lexicon = build->lexicon;
	Tones *tones = build->tones;
	bool *is_offensive = tones->is_offensive_term;
	IdArray forms = {};

	for (uint32 term = 0; term < term_count(tones->signatures); term++)
		is_offensive[term] |=
			word_list_search(&tones->list, term_key(tones->signatures, term)) >= LISTED_ALONE;

	/* Mark irregular forms in a second pass, so that the result does not depend on word order. */
	for (uint32 i = 0; i < lexicon->form_starts[word_count(lexicon)]; i++)
		if (is_offensive[lexicon->forms[i].lemma] &&
			lexicon->words[lexicon->forms[i].form].lemma == lexicon->forms[i].lemma)
			array_push(&forms, lexicon->forms[i].form);
	for (size_t i = 0; i < forms.count; i++)
		is_offensive[forms.items[i]] = true;
}

static void
build_tones(void *view, Str scope)
{
	Tones *tones = view;
	const Lexicon *lexicon = tones->signatures->definitions->lexicon;
	uint32 nsynsets = synset_count(lexicon->taxonomy);
	TonesBuild build = {tones, lexicon, read_labels(lexicon)};

	tones->senses = new_array(uint8, lexicon->sense_starts[word_count(lexicon)]);
	tones->is_offensive_term = new_zeroed_array(bool, term_count(tones->signatures));
	tones->is_offensive_synset = new_array(bool, nsynsets);
	tones->is_thing = new_array(bool, nsynsets);
	for (uint32 synset = 0; synset < nsynsets; synset++)
	{
		tones->is_offensive_synset[synset] = (build.labels.synsets[synset] & LABEL_OFFENSIVE) != 0;
		tones->is_thing[synset] = (build.labels.synsets[synset] & LABEL_THING) != 0;
	}
	list_builtin_words(&build);
	count_plain_uses(&build);
	for (uint32 word = 0; word < word_count(lexicon); word++)
		judge_word(&build, word);
	find_offensive_terms(&build);
}

static void
layout_tones(Layout *layout, void *view)
{
	Tones *tones = view;
	const Lexicon *lexicon = tones->signatures->definitions->lexicon;

	layout_array(layout, tones->senses, lexicon->sense_starts[word_count(lexicon)]);
	layout_array(layout, tones->is_offensive_term, term_count(tones->signatures));
	layout_array(layout, tones->is_offensive_synset, synset_count(lexicon->taxonomy));
	layout_array(layout, tones->is_thing, synset_count(lexicon->taxonomy));
	strtab_layout(layout, &tones->list);
}

const ImageKind tones_image = {
	.name = "tones",
	.view_size = sizeof(Tones),
	.scoped = true,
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

	return word != NO_ID ? tones->is_offensive_term[word]
						 : word_list_search(&tones->list, key) >= LISTED_ALONE;
}
