/*
 * lexicon.c
 *	  Builds the image of one lexicon's words.
 *
 * The input is the rows of the tables "senses" and "forms" that belong to the lexicon or to one
 * that it extends, and the stop words of its language.  Every lemma, form and stop word is folded
 * and numbered.  The senses are then sorted twice: by word, to find a word's meanings, and by
 * synset, to find a meaning's words.  Last, each word's likeliest lemma is stored, so that most
 * words of a text need only one look-up.
 */
#include "postgres.h"

#include <math.h>

#include "lexicon/senses.h"
#include "taxonomy/catalog.h"
#include "text/shape.h"

typedef struct SenseRow
{
	uint32 group; /* its word or its synset, while the rows are grouped by that */
	Sense sense;
	int32 member;
} SenseRow;

typedef struct LexiconBuild
{
	Lexicon *lexicon;
	LexiconChain chain;
	ARRAY_OF(SenseRow) rows;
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
read_senses(LexiconBuild *build, Str name)
{
	Lexicon *lexicon = build->lexicon;
	bool exists = build->chain.is_declared || str_equal(name, STR(DEFAULT_LEXICON));
	RowReader reader;

	reader_open(&reader, TABLE_SENSES, GetActiveSnapshot(),
				COLUMNS({"lemma", COLUMN_TEXT}, {"synset", COLUMN_TEXT}, {"lexicon", COLUMN_TEXT},
						{"rank", COLUMN_INT4}, {"member", COLUMN_INT4},
						{"tag_count", COLUMN_INT4}));
	while (reader_next(&reader))
	{
		uint32 layer = strtab_id(&build->chain.names, reader_str(&reader, 2));
		Str lemma = layer == NO_ID ? STR("") : reader_str(&reader, 0);
		Sense sense = {.word = add_word(lexicon, lemma), .layer = Min(layer, PG_UINT16_MAX)};

		exists |= layer == 0;
		if (sense.word == NO_ID)
			continue;
		sense.synset = strtab_id(&lexicon->taxonomy->names, reader_str(&reader, 1));
		if (sense.synset == NO_ID)
			continue;
		sense.spelling = strtab_add(&lexicon->spellings, spell_with_spaces(lemma, &build->buffer));
		sense.rank = DatumGetInt32(reader_datum(&reader, 3));
		sense.pos = lexicon->taxonomy->nodes[sense.synset].pos;
		sense.tag_count = DatumGetInt32(reader_datum(&reader, 5));
		sense.is_name = starts_with_capital(lemma);
		array_push(&build->rows, (SenseRow){0, sense, DatumGetInt32(reader_datum(&reader, 4))});
	}
	if (!exists)
		ereport(ERROR, (errcode(ERRCODE_UNDEFINED_OBJECT),
						errmsg("lexicon \"%.*s\" does not exist", STR_ARGS(name)),
						errhint("The table lexsem.lexicons lists the lexicons.")));
}

static void
read_forms(LexiconBuild *build)
{
	RowReader reader;

	reader_open(&reader, TABLE_FORMS, GetActiveSnapshot(),
				COLUMNS({"form", COLUMN_TEXT}, {"lemma", COLUMN_TEXT}, {"pos", COLUMN_TEXT},
						{"lexicon", COLUMN_TEXT}));
	while (reader_next(&reader))
	{
		Str pos = reader_str(&reader, 2);
		IrregularForm form;

		if (strtab_id(&build->chain.names, reader_str(&reader, 3)) == NO_ID || pos.len == 0)
			continue;
		form.form = add_word(build->lexicon, reader_str(&reader, 0));
		form.lemma = add_word(build->lexicon, reader_str(&reader, 1));
		form.class = word_class(pos.data[0]);
		if (form.form != NO_ID && form.lemma != NO_ID)
			array_push(&build->forms, form);
	}
}

static int
compare_spellings(const Lexicon *lexicon, const Sense *a, const Sense *b)
{
	/* Reversed, so that "earth" comes before "Earth" when nothing else decides. */
	return str_compare(strtab_string(&lexicon->spellings, b->spelling),
					   strtab_string(&lexicon->spellings, a->spelling));
}

/* The order of one word's senses: by layer, word class and rank. */
static int
in_sense_order(const void *left, const void *right, void *argument)
{
	const Lexicon *lexicon = argument;
	const Sense *a = &((const SenseRow *) left)->sense;
	const Sense *b = &((const SenseRow *) right)->sense;

	if (a->layer != b->layer)
		return COMPARE(a->layer, b->layer);
	if (word_class(a->pos) != word_class(b->pos))
		return COMPARE(word_class(a->pos), word_class(b->pos));
	if (a->rank != b->rank)
		return COMPARE(a->rank, b->rank);
	if (a->synset == b->synset)
		return compare_spellings(lexicon, a, b);
	if (a->tag_count != b->tag_count)
		return COMPARE(b->tag_count, a->tag_count);
	return str_compare(synset_name(lexicon->taxonomy, a->synset),
					   synset_name(lexicon->taxonomy, b->synset));
}

/* The order of one synset's words. */
static int
in_member_order(const void *left, const void *right, void *argument)
{
	const SenseRow *a = left;
	const SenseRow *b = right;

	/* The base lexicon's words come first, so that an extension does not change the first word. */
	if (a->sense.layer != b->sense.layer)
		return COMPARE(b->sense.layer, a->sense.layer);
	return a->member != b->member ? COMPARE(a->member, b->member)
								  : compare_spellings(argument, &a->sense, &b->sense);
}

/* Sorts the rows by group and then in the given order.  Returns where each group starts. */
static uint32 *
group_rows(LexiconBuild *build, uint32 ngroups, qsort_arg_comparator order)
{
	uint32 *starts = array_group(build->rows.items, build->rows.count, sizeof(SenseRow), ngroups);

	for (uint32 group = 0; group < ngroups; group++)
		if (starts[group + 1] - starts[group] > 1)
			qsort_interruptible(build->rows.items + starts[group],
								starts[group + 1] - starts[group], sizeof(SenseRow), order,
								build->lexicon);
	return starts;
}

/*
 * Stores a word's senses, with their priors, and its frequencies and spelling.  Spellings that
 * differ only in case or hyphens are one word, so two rows may name the same synset.  Only the
 * first is kept: "last_word" holds, for each synset, the latest word that was given it as a sense.
 */
static void
describe_word(LexiconBuild *build, uint32 id, const SenseRow *rows, uint32 count, uint32 *last_word)
{
	Lexicon *lexicon = build->lexicon;
	Word *word = &lexicon->words[id];
	uint32 first = lexicon->sense_starts[id];
	uint32 end = first;
	int32 later_count[NUM_CLASSES] = {};
	int position[NUM_CLASSES] = {};
	Str spelling;

	for (uint32 i = 0; i < count; i++)
	{
		WordClass class = word_class(rows[i].sense.pos);

		if (last_word[rows[i].sense.synset] == id)
			continue;
		last_word[rows[i].sense.synset] = id;
		word->frequency[class] =
			Min((int64) word->frequency[class] + rows[i].sense.tag_count + 1, PG_UINT16_MAX);
		lexicon->senses[end++] = rows[i].sense;
		position[class]++;
	}
	lexicon->sense_starts[id + 1] = end;

	/* A sense that ranks higher is taken to be at least as frequent, whatever its count. */
	for (uint32 i = end; i-- > first;)
	{
		Sense *sense = &lexicon->senses[i];
		WordClass class = word_class(sense->pos);

		later_count[class] = Max(later_count[class], sense->tag_count);
		sense->log_prior = sense_log_prior(later_count[class], position[class]--);
	}

	word->spelling = NO_ID;
	if (count == 0)
		return;
	spelling = spell_in_lower_case(strtab_string(&lexicon->spellings, rows[0].sense.spelling),
								   &build->buffer);
	if (!str_equal(spelling, strtab_string(&lexicon->keys, id)))
		word->spelling = strtab_add(&lexicon->spellings, spelling);
}

static void
index_by_word(LexiconBuild *build)
{
	Lexicon *lexicon = build->lexicon;
	uint32 *last_word = new_id_array(synset_count(lexicon->taxonomy));
	uint32 *starts;

	for (size_t i = 0; i < build->rows.count; i++)
		build->rows.items[i].group = build->rows.items[i].sense.word;
	starts = group_rows(build, word_count(lexicon), in_sense_order);

	lexicon->senses = new_array(Sense, build->rows.count);
	lexicon->sense_starts = new_zeroed_array(uint32, word_count(lexicon) + 1);
	for (uint32 id = 0; id < word_count(lexicon); id++)
	{
		CHECK_FOR_INTERRUPTS();
		describe_word(build, id, build->rows.items + starts[id], starts[id + 1] - starts[id],
					  last_word);
	}
}

static void
index_by_synset(LexiconBuild *build)
{
	Lexicon *lexicon = build->lexicon;
	uint32 nsynsets = synset_count(lexicon->taxonomy);
	uint32 *last_synset = new_id_array(strtab_count(&lexicon->spellings));
	uint32 count = 0;
	uint32 *starts;

	for (size_t i = 0; i < build->rows.count; i++)
		build->rows.items[i].group = build->rows.items[i].sense.synset;
	starts = group_rows(build, nsynsets, in_member_order);

	lexicon->members = new_array(Member, build->rows.count);
	lexicon->member_starts = new_zeroed_array(uint32, nsynsets + 1);
	for (uint32 synset = 0; synset < nsynsets; synset++)
	{
		for_each_member(i, starts, synset)
		{
			const Sense *sense = &build->rows.items[i].sense;

			if (last_synset[sense->spelling] != synset)
				lexicon->members[count++] =
					(Member){synset, sense->word, sense->spelling, sense->rank};
			last_synset[sense->spelling] = synset;
		}
		lexicon->member_starts[synset + 1] = count;
	}
}

static int
in_lemma_order(const void *a, const void *b, void *keys)
{
	return str_compare(strtab_string(keys, ((const IrregularForm *) a)->lemma),
					   strtab_string(keys, ((const IrregularForm *) b)->lemma));
}

static void
index_forms(LexiconBuild *build)
{
	Lexicon *lexicon = build->lexicon;

	lexicon->forms = build->forms.items;
	if (build->forms.count > 1)
		qsort_interruptible(lexicon->forms, build->forms.count, sizeof(IrregularForm),
							in_lemma_order, &lexicon->keys);
	lexicon->form_starts =
		array_group(lexicon->forms, build->forms.count, sizeof(IrregularForm), word_count(lexicon));
	for (size_t i = 0; i < build->forms.count; i++)
		lexicon->words[lexicon->forms[i].form].is_irregular = true;
}

/* A phrase that has senses is its own lemma, which saves searching through its words. */
static void
choose_lemmas(Lexicon *lexicon)
{
	for (uint32 id = 0; id < word_count(lexicon); id++)
	{
		Str key = strtab_string(&lexicon->keys, id);
		bool is_phrase = str_has_space(key);

		CHECK_FOR_INTERRUPTS();
		lexicon->words[id].lemma =
			is_phrase && lexicon->sense_starts[id + 1] > lexicon->sense_starts[id]
				? id
				: choose_lemma(lexicon, key, ANY_POS);
	}
}

static void
build_lexicon(void *view, Str name)
{
	Lexicon *lexicon = view;
	LexiconBuild build = {lexicon, lexicon_chain(read_lexicons(), name)};
	uint32 nstopwords;

	lexicon->layers = build.chain.names;
	lexicon->is_english = str_equal(main_language(build.chain.language), STR("en"));
	strtab_init(&lexicon->keys, 0);
	strtab_init(&lexicon->spellings, 0);
	read_stopwords(build.chain.language, &lexicon->keys);
	nstopwords = word_count(lexicon);
	read_senses(&build, name);
	read_forms(&build);

	lexicon->words = new_zeroed_array(Word, word_count(lexicon));
	for (uint32 id = 0; id < nstopwords; id++)
		lexicon->words[id].is_stop = true;
	index_by_word(&build);
	index_by_synset(&build);
	index_forms(&build);
	build_variant_indexes(lexicon->variants, &lexicon->keys);
	choose_lemmas(lexicon);
}

static void
layout_lexicon(Layout *layout, void *view)
{
	Lexicon *lexicon = view;
	uint32 nsynsets = synset_count(lexicon->taxonomy);

	layout_value(layout, lexicon->is_english);
	strtab_layout(layout, &lexicon->layers);
	strtab_layout(layout, &lexicon->keys);
	strtab_layout(layout, &lexicon->spellings);
	layout_array(layout, lexicon->words, word_count(lexicon));
	layout_groups(layout, lexicon->sense_starts, lexicon->senses, word_count(lexicon));
	layout_groups(layout, lexicon->member_starts, lexicon->members, nsynsets);
	layout_groups(layout, lexicon->form_starts, lexicon->forms, word_count(lexicon));
	layout_variant_indexes(layout, lexicon->variants);
}

const ImageKind lexicon_image = {
	.name = "lexicon",
	.view_size = sizeof(Lexicon),
	.sources = TABLE_BIT(TABLE_FORMS) | TABLE_BIT(TABLE_STOPWORD_CHANGES),
	.scoped = true,
	.parents = {&taxonomy_image},
	.build = build_lexicon,
	.layout = layout_lexicon,
};

/* Returns the word's sense of highest prior in a part of speech, or NULL if it has none. */
const Sense *
likeliest_sense(const Lexicon *lexicon, uint32 word, char pos)
{
	const Sense *best = NULL;

	for_each_member(i, lexicon->sense_starts, word)
	{
		const Sense *sense = &lexicon->senses[i];

		if (pos_matches(pos, sense->pos) && (best == NULL || sense->log_prior > best->log_prior))
			best = sense;
	}
	return best;
}

/* Raises an error if the lexicon has no senses. */
void
require_words(const Lexicon *lexicon)
{
	if (lexicon->sense_starts[word_count(lexicon)] == 0)
		ereport(
			ERROR,
			(errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
			 errmsg("lexicon \"%s\" is empty: it has no words",
					strtab_string(&lexicon->layers, 0).data),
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
