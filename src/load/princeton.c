/*
 * princeton.c
 *	  What the codes in Princeton's database files stand for, and how its glosses are punctuated.
 */
#include "postgres.h"

#include "load/princeton.h"

static const struct
{
	const char *symbol;
	const char *relation;
} pointers[] = {
	{"@", "hypernym"},
	{"~", "hyponym"},
	{"+", "derivation"},
	{"&", "similar"},
	{"#m", "holo_member"},
	{"%m", "mero_member"},
	{"#p", "holo_part"},
	{"%p", "mero_part"},
	{"@i", "instance_hypernym"},
	{"~i", "instance_hyponym"},
	{"!", "antonym"},
	{"\\", "pertainym"},
	{";c", "domain_topic"},
	{"-c", "has_domain_topic"},
	{"^", "also"},
	{"$", "similar"},
	{";r", "domain_region"},
	{"-r", "has_domain_region"},
	{";u", "exemplifies"},
	{"-u", "is_exemplified_by"},
	{"=", "attribute"},
	{"#s", "holo_substance"},
	{"%s", "mero_substance"},
	{"*", "entails"},
	{">", "causes"},
	{"<", "participle"},
};

/* By number, as in lexnames(5WN).  Debian's copy has no such file. */
static const char *const lexnames[] = {
	"adj.all",          "adj.pert",           "adv.all",
	"noun.Tops",        "noun.act",           "noun.animal",
	"noun.artifact",    "noun.attribute",     "noun.body",
	"noun.cognition",   "noun.communication", "noun.event",
	"noun.feeling",     "noun.food",          "noun.group",
	"noun.location",    "noun.motive",        "noun.object",
	"noun.person",      "noun.phenomenon",    "noun.plant",
	"noun.possession",  "noun.process",       "noun.quantity",
	"noun.relation",    "noun.shape",         "noun.state",
	"noun.substance",   "noun.time",          "verb.body",
	"verb.change",      "verb.cognition",     "verb.communication",
	"verb.competition", "verb.consumption",   "verb.contact",
	"verb.creation",    "verb.emotion",       "verb.motion",
	"verb.perception",  "verb.possession",    "verb.social",
	"verb.stative",     "verb.weather",       "adj.ppl",
};

/* By number, as in wninput(5WN). */
static const char *const frames[] = {
	NULL,
	"Something ----s",
	"Somebody ----s",
	"It is ----ing",
	"Something is ----ing PP",
	"Something ----s something Adjective/Noun",
	"Something ----s Adjective/Noun",
	"Somebody ----s Adjective",
	"Somebody ----s something",
	"Somebody ----s somebody",
	"Something ----s somebody",
	"Something ----s something",
	"Something ----s to somebody",
	"Somebody ----s on something",
	"Somebody ----s somebody something",
	"Somebody ----s something to somebody",
	"Somebody ----s something from somebody",
	"Somebody ----s somebody with something",
	"Somebody ----s somebody of something",
	"Somebody ----s something on somebody",
	"Somebody ----s somebody PP",
	"Somebody ----s something PP",
	"Somebody ----s PP",
	"Somebody's (body part) ----s",
	"Somebody ----s somebody to INFINITIVE",
	"Somebody ----s somebody INFINITIVE",
	"Somebody ----s that CLAUSE",
	"Somebody ----s to somebody",
	"Somebody ----s to INFINITIVE",
	"Somebody ----s whether INFINITIVE",
	"Somebody ----s somebody into V-ing something",
	"Somebody ----s something with something",
	"Somebody ----s INFINITIVE",
	"Somebody ----s VERB-ing",
	"It ----s that CLAUSE",
	"Something ----s INFINITIVE",
};

Str
princeton_relation(Str symbol)
{
	for (size_t i = 0; i < lengthof(pointers); i++)
		if (str_equal(symbol, str_from_cstring(pointers[i].symbol)))
			return str_from_cstring(pointers[i].relation);
	return NULL_STR;
}

Str
princeton_lexname(int number)
{
	return (size_t) number < lengthof(lexnames) ? str_from_cstring(lexnames[number]) : NULL_STR;
}

Str
princeton_frame(int number)
{
	return (size_t) number < lengthof(frames) ? str_from_cstring(frames[number]) : NULL_STR;
}

static Str
trim_separators(Str text)
{
	while (text.len > 0 && strchr(" ;:,", text.data[0]))
		text = str_slice(text, 1, text.len);
	while (text.len > 0 && strchr(" ;:,", text.data[text.len - 1]))
		text.len--;
	return text;
}

/*
 * Returns the offset at which a gloss's first example starts, or the gloss's length.  A quotation
 * is an example if punctuation sets it off and it is outside parentheses.  If its opening mark is
 * missing, it starts at the semicolon before it.
 */
static int
first_example(Str gloss)
{
	char previous = ';';
	int semicolon = 0;
	int marks = 0;
	int depth = 0;

	for (int i = 0; i < gloss.len; i++)
	{
		char c = gloss.data[i];

		if (c == '"' && previous == ';')
			return i;
		if (c == '"' && marks % 2 == 0 && depth <= 0)
		{
			if (i + 1 == gloss.len || gloss.data[i + 1] == ';')
				return semicolon > 0 ? semicolon : i;
			if (strchr(marks == 0 ? ":).," : ":).", previous))
				return i;
		}
		marks += c == '"';
		depth += (c == '(') - (c == ')');
		semicolon = c == ';' ? i : semicolon;
		if (c != ' ')
			previous = c;
	}
	return gloss.len;
}

/* Whether the quotation mark at "at" opens an example: "; " precedes it, and a word follows. */
static bool
opens_example(Str gloss, int at)
{
	return gloss.data[at - 1] == ' ' && gloss.data[at - 2] == ';' && at + 1 < gloss.len &&
		   gloss.data[at + 1] != ' ' && gloss.data[at + 1] != ';';
}

/*
 * Whether the quotation mark at "at" closes an example.  It does if it is the last mark, or if
 * punctuation, an author, a remark or the next example follows it.
 */
static bool
closes_example(Str gloss, int at)
{
	Str rest = str_trim(str_slice(gloss, at + 1, gloss.len));

	return rest.len == 0 || strchr(";-(\"", rest.data[0]) ||
		   memchr(rest.data, '"', rest.len) == NULL ||
		   str_starts_with(trim_separators(rest), STR("\""));
}

/*
 * Splits a gloss into its definition and its quoted examples, dropping the examples' authors.  It
 * must cope with glosses that lack a quotation mark, or have one too many.
 */
void
split_gloss(Str gloss, DraftSynset *synset)
{
	int start = first_example(gloss);

	synset->definition = trim_separators(str_slice(gloss, 0, start));
	if (synset->definition.len == 0)
		synset->definition = NULL_STR;

	while (start < gloss.len)
	{
		int end = start + 1;
		Str example;

		while (end < gloss.len && !(gloss.data[end] == '"' &&
									(opens_example(gloss, end) || closes_example(gloss, end))))
			end++;
		example = trim_separators(str_slice(gloss, start + 1, end));
		if (example.len > 0)
			array_push(&synset->examples, example);

		start = end < gloss.len && opens_example(gloss, end) ? end : end + 1;
		while (start < gloss.len && gloss.data[start] != '"')
			start++;
	}
}
