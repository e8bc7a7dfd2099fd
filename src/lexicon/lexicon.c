/*
 * lexicon.c
 *	  Builds the image of one lexicon's words.
 *
 * The input is the rows of the tables "senses" and "forms" that belong to the lexicon or to one
 * that it extends, and the stop words of its language.  Every lemma, form and stop word is folded
 * and numbered.  The senses are then sorted twice: by word, to find a word's meanings, and by
 * synset, to find a meaning's words.  Last, each word's likeliest lemma is stored, so that most
 * words of a text need only one look-up.
 *
 * An overlay does the same for the words and synsets that its rows name, whose rows in the base it
 * first takes over.
 */
#include "postgres.h"

#include <math.h>

#include "image/rows.h"
#include "lexicon/senses.h"
#include "taxonomy/catalog.h"
#include "text/shape.h"

typedef struct SenseRow
{
	uint32 word;
	Sense sense;
	int32 place;
} SenseRow;

typedef struct LexiconBuild
{
	Lexicon *lexicon;
	const ImageScope *scope;
	ARRAY_OF(SenseRow) rows;
	ARRAY_OF(Member) members;
	ARRAY_OF(Sense) senses; /* of the current word */
	LAYERED(uint32) places; /* by synset: where it was last put in "senses" */
	ARRAY_OF(IrregularForm) forms;
	ByteArray buffer;
} LexiconBuild;

/* Returns the word's number, or NO_ID if the text is empty or too long to be a word. */
static uint32
add_word(Lexicon *lexicon, Str word)
{
	FoldBuffer buffer;
	Str key = fold_word(word, &buffer);

	return key.len > 0 ? strtab_add(&lexicon->keys, key) : NO_ID;
}

static void
read_senses(LexiconBuild *build)
{
	Lexicon *lexicon = build->lexicon;
	RowReader reader;

	open_rows(&reader, build->scope, ROWS_OF_CHAIN, TABLE_SENSES,
			  COLUMNS({"lemma", COLUMN_TEXT}, {"synset", COLUMN_TEXT}, {"lexicon", COLUMN_TEXT},
					  {"rank", COLUMN_INT4}, {"member", COLUMN_INT4}, {"tag_count", COLUMN_INT4}));
	while (reader_next(&reader))
	{
		uint32 level = strtab_id(&lexicon->levels, reader_str(&reader, 2));
		Str lemma = reader_str(&reader, 0);
		Sense sense = {
			.word = add_word(lexicon, lemma), .id = NO_ID, .level = Min(level, PG_UINT16_MAX)};

		if (sense.word == NO_ID)
			continue;
		sense.synset = strtab_id(&lexicon->taxonomy->names, reader_str(&reader, 1));
		if (sense.synset == NO_ID)
			continue;
		sense.spelling = strtab_add(&lexicon->spellings, spell_with_spaces(lemma, &build->buffer));
		sense.rank = DatumGetInt32(reader_datum(&reader, 3));
		sense.pos = synset_pos(lexicon->taxonomy, sense.synset);
		sense.tag_count = DatumGetInt32(reader_datum(&reader, 5));
		sense.is_name = starts_with_capital(lemma);
		array_push(&build->rows,
				   (SenseRow){sense.word, sense, DatumGetInt32(reader_datum(&reader, 4))});
	}
}

static void
read_forms(LexiconBuild *build)
{
	RowReader reader;

	open_rows(&reader, build->scope, ROWS_OF_CHAIN, TABLE_FORMS,
			  COLUMNS({"form", COLUMN_TEXT}, {"lemma", COLUMN_TEXT}, {"pos", COLUMN_TEXT}));
	while (reader_next(&reader))
	{
		Str pos = reader_str(&reader, 2);
		IrregularForm form;

		if (pos.len == 0)
			continue;
		form.form = add_word(build->lexicon, reader_str(&reader, 0));
		form.lemma = add_word(build->lexicon, reader_str(&reader, 1));
		form.class = word_class(pos.data[0]);
		if (form.form != NO_ID && form.lemma != NO_ID)
			array_push(&build->forms, form);
	}
}

static int
compare_spellings(const Lexicon *lexicon, uint32 a, uint32 b)
{
	/* Reversed, so that "earth" comes before "Earth" when nothing else decides. */
	return strtab_compare_ids(b, a, &lexicon->spellings);
}

/* The order of one word's senses: by level, word class and rank. */
static int
in_sense_order(const void *left, const void *right, void *argument)
{
	const Lexicon *lexicon = argument;
	const Sense *a = &((const SenseRow *) left)->sense;
	const Sense *b = &((const SenseRow *) right)->sense;

	if (a->level != b->level)
		return COMPARE(b->level, a->level);
	if (word_class(a->pos) != word_class(b->pos))
		return COMPARE(word_class(a->pos), word_class(b->pos));
	if (a->rank != b->rank)
		return COMPARE(a->rank, b->rank);
	if (a->synset == b->synset)
		return compare_spellings(lexicon, a->spelling, b->spelling);
	if (a->tag_count != b->tag_count)
		return COMPARE(b->tag_count, a->tag_count);
	return strtab_compare_ids(a->synset, b->synset, &lexicon->taxonomy->names);
}

/*
 * The order of one synset's words.  The lowest level is first, so an extension keeps the first
 * word.
 */
static int
in_member_order(const void *left, const void *right, void *argument)
{
	const Member *a = left;
	const Member *b = right;

	if (a->level != b->level)
		return COMPARE(a->level, b->level);
	if (a->place != b->place)
		return COMPARE(a->place, b->place);
	return a->spelling != b->spelling ? compare_spellings(argument, a->spelling, b->spelling)
									  : COMPARE(a->rank, b->rank);
}

/*
 * Makes rows of the base's senses of each word that the overlay has rows for, or one of whose
 * synsets it has given another part of speech.
 */
static void
take_over_senses(LexiconBuild *build, IdSet *words)
{
	const Lexicon *base = build->lexicon->base;
	const Taxonomy *taxonomy = build->lexicon->taxonomy;

	for (size_t i = 0; i < build->rows.count; i++)
		id_set_add(words, build->rows.items[i].word);
	for_each_id(synset, layered_changes(taxonomy->facts))
		if (synset_pos(taxonomy, synset) != synset_pos(base->taxonomy, synset))
			for_each_in(member, base->members, synset)
				id_set_add(words, member->word);
	for_each_id(word, words)
		for_each_in(sense, base->senses, word)
		{
			array_push(&build->rows, (SenseRow){word, *sense});
			build->rows.items[build->rows.count - 1].sense.pos =
				synset_pos(taxonomy, sense->synset);
		}
}

/*
 * Lists a word's senses, and makes a member of each new row.  Spellings that differ only in case or
 * hyphens are one word, so two rows may name the same synset.  The first gives the sense.
 */
static void
list_senses(LexiconBuild *build, const SenseRow *rows, uint32 count)
{
	build->senses.count = 0;
	for (const SenseRow *row = rows; row < rows + count; row++)
	{
		uint32 *place = count > 1 ? layered_edit(build->places, row->sense.synset) : &(uint32){};

		if (*place >= build->senses.count ||
			build->senses.items[*place].synset != row->sense.synset)
		{
			*place = build->senses.count;
			array_push(&build->senses, row->sense);
		}
		if (row->sense.id != NO_ID)
			build->senses.items[*place].id = row->sense.id;
	}
	for (size_t i = 0; i < build->senses.count; i++)
		if (build->senses.items[i].id == NO_ID)
			build->senses.items[i].id = build->lexicon->nsenses++;
	for (const SenseRow *row = rows; row < rows + count; row++)
	{
		const Sense *sense = &row->sense;
		uint32 place = count > 1 ? *layered_get(build->places, sense->synset) : 0;

		if (sense->id == NO_ID)
			array_push(&build->members,
					   (Member){sense->synset, sense->word, build->senses.items[place].id,
								sense->spelling, sense->rank, row->place, sense->level});
	}
}

/* Stores the listed senses of a word, with their priors, and its frequencies and spelling. */
static void
describe_word(LexiconBuild *build, uint32 id)
{
	Lexicon *lexicon = build->lexicon;
	Word *word = layered_edit(lexicon->words, id);
	Sense *senses = build->senses.items;
	int32 later_count[NUM_CLASSES] = {};
	int position[NUM_CLASSES] = {};
	Str spelling;

	memset(word->frequency, 0, sizeof(word->frequency));
	for (size_t i = 0; i < build->senses.count; i++)
	{
		WordClass class = word_class(senses[i].pos);

		word->frequency[class] =
			Min((int64) word->frequency[class] + senses[i].tag_count + 1, PG_UINT16_MAX);
		position[class]++;
	}

	/* A sense that ranks higher is taken to be at least as frequent, whatever its count. */
	for (size_t i = build->senses.count; i-- > 0;)
	{
		WordClass class = word_class(senses[i].pos);

		later_count[class] = Max(later_count[class], senses[i].tag_count);
		senses[i].log_prior = sense_log_prior(later_count[class], position[class]--);
	}
	group_set(lexicon->senses, id, senses, build->senses.count);

	spelling =
		spell_in_lower_case(strtab_string(&lexicon->spellings, senses[0].spelling), &build->buffer);
	word->spelling = str_equal(spelling, folded_word(lexicon, id))
						 ? NO_ID
						 : strtab_add(&lexicon->spellings, spelling);
}

static void
index_by_word(LexiconBuild *build)
{
	Lexicon *lexicon = build->lexicon;
	IdSet words = id_set_for_layer(lexicon->base != NULL, word_count(lexicon));
	uint32 *starts;

	if (lexicon->base)
		take_over_senses(build, &words);
	starts = id_set_group(&words, build->rows.items, build->rows.count, sizeof(SenseRow));
	layered_init_scratch(build->places, lexicon->base != NULL, synset_count(lexicon->taxonomy));
	for_each_id(word, &words)
	{
		SenseRow *rows = build->rows.items + starts[word_position];
		uint32 count = starts[word_position + 1] - starts[word_position];

		CHECK_FOR_INTERRUPTS();
		if (count == 0)
			continue;
		if (count > 1)
			qsort_interruptible(rows, count, sizeof(SenseRow), in_sense_order, lexicon);
		list_senses(build, rows, count);
		describe_word(build, word);
	}
}

/* Sorts each synset's words.  A spelling that several rows give it is kept once. */
static void
index_by_synset(LexiconBuild *build)
{
	Lexicon *lexicon = build->lexicon;
	IdSet synsets = id_set_for_layer(lexicon->base != NULL, synset_count(lexicon->taxonomy));
	LAYERED(uint32) last_synset; /* by spelling, plus one */
	uint32 *starts;

	for (size_t i = 0; i < build->members.count; i++)
		id_set_add(&synsets, build->members.items[i].synset);
	if (lexicon->base)
		for_each_id(synset, &synsets)
			for_each_in(member, lexicon->base->members, synset)
				array_push(&build->members, *member);
	starts = id_set_group(&synsets, build->members.items, build->members.count, sizeof(Member));
	layered_init_scratch(last_synset, lexicon->base != NULL, strtab_count(&lexicon->spellings));
	for_each_id(synset, &synsets)
	{
		Member *members = build->members.items + starts[synset_position];
		uint32 count = starts[synset_position + 1] - starts[synset_position];
		uint32 kept = 0;

		if (count > 1)
			qsort_interruptible(members, count, sizeof(Member), in_member_order, lexicon);
		for (uint32 i = 0; i < count; i++)
		{
			uint32 *last = layered_edit(last_synset, members[i].spelling);

			if (*last != synset + 1)
				members[kept++] = members[i];
			*last = synset + 1;
		}
		group_set(lexicon->members, synset, members, kept);
	}
}

static int
in_lemma_order(const void *left, const void *right, void *keys)
{
	const IrregularForm *a = left;
	const IrregularForm *b = right;

	return a->lemma != b->lemma ? strtab_compare_ids(a->lemma, b->lemma, keys)
								: COMPARE(a->class, b->class);
}

static void
index_forms(LexiconBuild *build)
{
	Lexicon *lexicon = build->lexicon;

	for (size_t i = 0; i < build->forms.count; i++)
		layered_edit(lexicon->words, build->forms.items[i].form)->is_irregular = true;
	groups_merge(lexicon->forms, build->forms, in_lemma_order, &lexicon->keys);
}

/* The words whose lemmas an overlay may change.  A name's synonyms can decide its lemma too. */
static void
find_words_to_lemmatize(Lexicon *lexicon, IdSet *words)
{
	for_each_id(synset, groups_changes(lexicon->members))
		for_each_in(member, lexicon->members, synset)
		{
			const Sense *noun = likeliest_sense(lexicon, member->word, 'n');

			if (noun && noun->synset == synset && noun->is_name)
				(void) layered_edit(lexicon->words, member->word);
		}
	id_set_add_all(words, layered_changes(lexicon->words));
	for_each_id(word, layered_changes(lexicon->words))
		add_items_with_probe(&lexicon->base->lemma_probes, probe_hash(folded_word(lexicon, word)),
							 words);
}

/* A phrase that has senses is its own lemma, which saves searching through its words. */
static void
choose_lemmas(Lexicon *lexicon, Layer layer)
{
	IdSet words = id_set_for_layer(layer == LAYER_OVERLAY, word_count(lexicon));

	if (layer == LAYER_OVERLAY)
		find_words_to_lemmatize(lexicon, &words);
	lexicon->recorder = layer == LAYER_BASE ? &lexicon->lemma_probes : NULL;
	for_each_id(word, &words)
	{
		Str key = folded_word(lexicon, word);
		uint32 lemma;

		CHECK_FOR_INTERRUPTS();
		lexicon->lemma_probes.current = word;
		lemma = str_has_space(key) && group_size(lexicon->senses, word) > 0
					? word
					: choose_lemma(lexicon, key, ANY_POS);
		if (lemma != lexicon_word(lexicon, word)->lemma)
			layered_edit(lexicon->words, word)->lemma = lemma;
	}
	lexicon->recorder = NULL;
	if (layer == LAYER_BASE)
		finish_probes(&lexicon->lemma_probes);
}

static void
build_lexicon(void *view, const ImageScope *scope)
{
	Lexicon *lexicon = view;
	const Lexicon *base = lexicon->base;
	LexiconBuild build = {lexicon, scope};
	uint32 nstopwords;

	strtab_init(&lexicon->levels, 0);
	for (uint32 i = scope->chain.count; i-- > 0;)
		strtab_add(&lexicon->levels, chain_name(chain_from(scope->chain, i)));
	lexicon->is_english = chain_is_english(scope->chain);
	lexicon->nsenses = base ? base->nsenses : 0;
	strtab_init_over(&lexicon->keys, BASE_MEMBER(base, keys));
	strtab_init_over(&lexicon->spellings, BASE_MEMBER(base, spellings));
	if (base == NULL)
		read_stopwords(chain_language(scope->chain), &lexicon->keys);
	nstopwords = word_count(lexicon);
	read_senses(&build);
	read_forms(&build);

	layered_init(lexicon, base, words, word_count(lexicon));
	groups_init(lexicon, base, senses, word_count(lexicon));
	groups_init(lexicon, base, forms, word_count(lexicon));
	groups_init(lexicon, base, members, synset_count(lexicon->taxonomy));
	for (uint32 id = lexicon->keys.first_id; id < word_count(lexicon); id++)
		*layered_edit(lexicon->words, id) = (Word){NO_ID, NO_ID, .is_stop = id < nstopwords};
	index_by_word(&build);
	index_by_synset(&build);
	index_forms(&build);
	build_variant_indexes(lexicon->variants, base ? base->variants : NULL, &lexicon->keys);
	choose_lemmas(lexicon, scope->layer);
}

static void
layout_lexicon(Layout *layout, void *view)
{
	Lexicon *lexicon = view;
	const Lexicon *base = lexicon->base;

	layout_value(layout, lexicon->is_english);
	layout_value(layout, lexicon->nsenses);
	strtab_layout(layout, &lexicon->levels);
	strtab_layout_over(layout, &lexicon->keys, BASE_MEMBER(base, keys));
	strtab_layout_over(layout, &lexicon->spellings, BASE_MEMBER(base, spellings));
	layout_layered(layout, lexicon, base, words);
	layout_layered_groups(layout, lexicon, base, senses);
	layout_layered_groups(layout, lexicon, base, members);
	layout_layered_groups(layout, lexicon, base, forms);
	layout_variant_indexes(layout, lexicon->variants, base ? base->variants : NULL);
	layout_probes(layout, &lexicon->lemma_probes);
}

const ImageKind lexicon_image = {
	.name = "lexicon",
	.view_size = sizeof(Lexicon),
	.sources = TABLE_BIT(TABLE_STOPWORD_CHANGES),
	.rows[ROWS_OF_CHAIN] = TABLE_BIT(TABLE_SENSES) | TABLE_BIT(TABLE_FORMS),
	.extent = EXTENT_LEXICON,
	.is_layered = true,
	.parents = {&taxonomy_image},
	.build = build_lexicon,
	.layout = layout_lexicon,
};

/* Returns NULL if the word has no such sense. */
const Sense *
sense_of_word(const Lexicon *lexicon, uint32 word, uint32 synset)
{
	for_each_in(sense, lexicon->senses, word)
		if (sense->synset == synset)
			return sense;
	return NULL;
}

/* Returns the word's sense of highest prior in a part of speech, or NULL if it has none. */
const Sense *
likeliest_sense(const Lexicon *lexicon, uint32 word, char pos)
{
	const Sense *best = NULL;

	for_each_in(sense, lexicon->senses, word)
	{
		if (pos_matches(pos, sense->pos) && (best == NULL || sense->log_prior > best->log_prior))
			best = sense;
	}
	return best;
}

/* Raises an error if the lexicon has no senses. */
void
require_words(const Lexicon *lexicon)
{
	if (lexicon->nsenses == 0)
		ereport(
			ERROR,
			(errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
			 errmsg("lexicon \"%s\" is empty: it has no words", lexicon_own_name(lexicon).data),
			 errhint(
				 "Run SELECT lexsem.load_wordnet(), or insert into lexsem.senses.  " RESTORE_HINT)));
}

/* Returns the letter of a part of speech, or ANY_POS for NULL_STR.  Other names are an error. */
char
parse_pos(Str name)
{
	static const char *const letters[] = {"n", "v", "a", "s", "r", "t", "c", "p", "x", "u"};

	return name.data ? letters[parse_option("part of speech", name, letters)][0] : ANY_POS;
}

char
pos_argument(FunctionCallInfo fcinfo, int n)
{
	return argument_is_given(fcinfo, n) ? parse_pos(PG_GETARG_STR(n)) : ANY_POS;
}
