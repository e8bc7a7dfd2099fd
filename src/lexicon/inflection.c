/*
 * inflection.c
 *	  The spelling rules of regular English inflection, in both directions.
 *
 * The input is a folded word.  The output is either its regular forms or the lemmas of which it
 * could be a regular form.  One table of rules serves both directions.  A rule says that
 *
 *		stem + lemma ending		is inflected as		stem + form ending + suffix
 *
 * if the stem passes the rule's test.  So a lemma is proposed for a form exactly if inflecting it
 * gives that form: "fined" can come from "fine" but not from "fin", which gives "finned".
 *
 * The suffixes are those of WordNet's morphy, which strips them without any test.  Spelling does
 * not show stress or origin.  Where a rule depends on these, or on the dialect, every possible
 * spelling is allowed: "traveled" and "travelled", "zeros" and "zeroes".
 */
#include "postgres.h"

#include "lexicon/inflection.h"

/* No lemma that inflects is shorter: "us" is not the plural of "u". */
#define MIN_LEMMA_BYTES 2

#define NOUNS CLASS_BIT(CLASS_NOUN)
#define VERBS CLASS_BIT(CLASS_VERB)
#define MODIFIERS (CLASS_BIT(CLASS_ADJECTIVE) | CLASS_BIT(CLASS_ADVERB))

typedef struct SpellingRule
{
	char lemma_ending[4];
	char form_ending[4];
	bool (*stem_fits)(Str stem);
	uint32 classes;
	bool doubles; /* the form repeats the stem's last letter */
	bool names_only;
} SpellingRule;

#define ENDS(word, literal) str_ends_with(word, STR(literal))

static inline bool
ends_in_one_of(Str word, const char *letters)
{
	return word.len > 0 && strchr(letters, word.data[word.len - 1]) != NULL;
}

static inline Str
without_last(Str word)
{
	return str_slice(word, 0, word.len - 1);
}

/* The "u" of "qu" is a consonant, and "y" is a vowel only after a consonant. */
static bool
ends_in_vowel(Str word)
{
	if (ENDS(word, "y"))
		return ends_in_one_of(without_last(word), "bcdfghjklmnpqrstvwxz");
	return ends_in_one_of(word, "aeiou") && !ENDS(word, "qu");
}

static bool
ends_in_consonant(Str word)
{
	return word.len > 0 && is_ascii_letter(word.data[word.len - 1]) && !ends_in_vowel(word);
}

/* Whether the last word of a phrase has a vowel. */
static bool
has_vowel(Str word)
{
	for (; word.len > 0 && !ENDS(word, " "); word.len--)
		if (ends_in_vowel(word))
			return true;
	return false;
}

static bool
ends_in_consonant_and_y(Str word)
{
	return ENDS(word, "y") && ends_in_consonant(without_last(word));
}

static bool
ends_in_sibilant(Str stem)
{
	return ends_in_one_of(stem, "sxz") || ENDS(stem, "sh") || ENDS(stem, "tch");
}

static bool
takes_s(Str stem)
{
	return !ends_in_sibilant(stem) && !ends_in_consonant_and_y(stem) && !ENDS(stem, "'");
}

/* Both "ch" and "o" take either ending: "churches" and "epochs", "heroes" and "pianos". */
static bool
takes_es(Str stem)
{
	return ends_in_sibilant(stem) || ENDS(stem, "ch") || ENDS(stem, "o");
}

/* "Layby" and "standby" end in the word "by". */
static bool
ends_in_by(Str stem)
{
	return ENDS(stem, "by") && (ends_in_one_of(str_slice(stem, 0, stem.len - 2), " dy"));
}

/* The nouns in "f" that take "ves" end like calf, leaf, loaf, scarf, hoof or thief. */
static bool
voices_f(Str stem)
{
	return ENDS(stem, "l") || ENDS(stem, "ea") || ENDS(stem, "oa") || ENDS(stem, "ar") ||
		   ENDS(stem, "oo") || ENDS(stem, "thie");
}

static bool
voices_fe(Str stem)
{
	return ENDS(stem, "kni") || ENDS(stem, "li") || ENDS(stem, "wi");
}

static bool
is_greek_stem(Str stem)
{
	return ENDS(stem, "s") && has_vowel(stem);
}

/* A consonant may double after a single vowel; in British spelling, "l" also in "dialled". */
static bool
may_double(Str stem)
{
	Str rest = without_last(stem);

	return ends_in_one_of(stem, "bcdfgklmnprstvz") && ends_in_vowel(rest) &&
		   (!ends_in_vowel(without_last(rest)) || ENDS(stem, "ial") || ENDS(stem, "ual") ||
			ENDS(stem, "uel"));
}

static bool
may_double_sibilant(Str stem)
{
	return ends_in_one_of(stem, "sz") && may_double(stem);
}

/* In a word of one syllable it must double, though "bused" is written too. */
static bool
must_double(Str stem)
{
	return may_double(stem) && !ENDS(stem, "s") && !has_vowel(str_slice(stem, 0, stem.len - 2)) &&
		   !ends_in_vowel(str_slice(stem, 0, stem.len - 2));
}

static bool
takes_ed(Str stem)
{
	return !ENDS(stem, "e") && !ends_in_consonant_and_y(stem) && !must_double(stem);
}

/* "Shy" and "dry" may keep their "y". */
static bool
is_monosyllable_in_y(Str stem)
{
	return ends_in_consonant_and_y(stem) && !has_vowel(without_last(stem));
}

/* An "e" may stay in "seeing", "hoeing", "dyeing", "queueing", "ageing" and "being". */
static bool
takes_ing(Str stem)
{
	if (!ENDS(stem, "e"))
		return !must_double(stem);
	return ends_in_one_of(without_last(stem), "aeoyug") || !has_vowel(without_last(stem));
}

static bool
drops_e_before_ing(Str stem)
{
	return has_vowel(stem) && !ends_in_one_of(stem, "eio") && !ends_in_consonant_and_y(stem);
}

static bool
ends_in_vowel_and_c(Str stem)
{
	return ENDS(stem, "c") && ends_in_vowel(without_last(stem));
}

static bool
any_stem(Str stem)
{
	return true;
}

/* Each list of rules ends with an empty one. */
static const SpellingRule s_rules[] = {
	{"", "", takes_s, NOUNS | VERBS},                               /* sites */
	{"", "e", takes_es, NOUNS | VERBS},                             /* boxes */
	{"", "e", may_double_sibilant, NOUNS | VERBS, .doubles = true}, /* quizzes */
	{"y", "ie", ends_in_consonant, NOUNS | VERBS},                  /* cities */
	{"", "", ends_in_consonant_and_y, NOUNS, .names_only = true},   /* Kennedys */
	{"", "", ends_in_by, NOUNS},                                    /* standbys */
	{"f", "ve", voices_f, NOUNS},                                   /* wolves */
	{"fe", "ve", voices_fe, NOUNS},                                 /* knives */
	{"is", "e", is_greek_stem, NOUNS},                              /* analyses */
	{""}};

/* For "ed", "er" and "est". */
static const SpellingRule e_rules[] = {
	{"e", "", has_vowel, VERBS | MODIFIERS},                  /* fined */
	{"", "", takes_ed, VERBS | MODIFIERS},                    /* walked */
	{"", "", may_double, VERBS | MODIFIERS, .doubles = true}, /* finned */
	{"y", "i", ends_in_consonant, VERBS | MODIFIERS},         /* readied */
	{"", "k", ends_in_vowel_and_c, VERBS},                    /* panicked */
	{"ey", "i", has_vowel, MODIFIERS},                        /* pricier */
	{"", "", is_monosyllable_in_y, MODIFIERS},                /* shyer */
	{""}};

static const SpellingRule ing_rules[] = {
	{"e", "", drops_e_before_ing, VERBS},         /* pining */
	{"", "", takes_ing, VERBS},                   /* walking */
	{"", "", may_double, VERBS, .doubles = true}, /* pinning */
	{"ie", "y", ends_in_consonant, VERBS},        /* tying */
	{"", "k", ends_in_vowel_and_c, VERBS},        /* panicking */
	{""},
};

static const SpellingRule men_rules[] = {{"man", "", any_stem, NOUNS}, {""}};

/* "Spoonsful" and "boxesful" have their plural inside. */
static const SpellingRule sful_rules[] = {
	{"ful", "", takes_s, NOUNS}, {"ful", "e", takes_es, NOUNS}, {""}};

typedef struct Suffix
{
	Str text;
	uint32 classes;
	const SpellingRule *rules;
} Suffix;

/* By last letter.  No two suffixes share theirs, so most words are dismissed at once. */
static const Suffix suffixes['z' + 1] = {
	['s'] = {{"s", 1}, NOUNS | VERBS, s_rules}, ['d'] = {{"ed", 2}, VERBS, e_rules},
	['g'] = {{"ing", 3}, VERBS, ing_rules},     ['r'] = {{"er", 2}, MODIFIERS, e_rules},
	['t'] = {{"est", 3}, MODIFIERS, e_rules},   ['n'] = {{"men", 3}, NOUNS, men_rules},
	['l'] = {{"sful", 4}, NOUNS, sful_rules},
};

/* Removes the ending from the word, or returns false if the word does not have it. */
static inline bool
strip_ending(Str *word, const char *ending, int len)
{
	if (word->len < len)
		return false;
	for (int i = 1; i <= len; i++)
		if (word->data[word->len - i] != ending[len - i])
			return false;
	word->len -= len;
	return true;
}

/* The length of a rule's ending, which has at most three letters. */
static inline int
ending_length(const char *ending)
{
	return (ending[0] != '\0') + (ending[1] != '\0') + (ending[2] != '\0');
}

static inline bool
rule_applies(const SpellingRule *rule, Str stem)
{
	return stem.len + ending_length(rule->lemma_ending) >= MIN_LEMMA_BYTES && stem.len > 0 &&
		   (!ENDS(stem, " ") || rule->lemma_ending[0] == 'm') && rule->stem_fits(stem);
}

int
regular_forms(Str lemma, uint32 classes, Respelling *forms)
{
	int count = 0;

	for (int i = 'a'; i <= 'z'; i++)
		for (const SpellingRule *rule = suffixes[i].rules; rule && rule->stem_fits; rule++)
		{
			uint32 shared = classes & suffixes[i].classes & rule->classes;
			Respelling *form = &forms[count];
			Str stem = lemma;

			if (!shared ||
				!strip_ending(&stem, rule->lemma_ending, ending_length(rule->lemma_ending)) ||
				!rule_applies(rule, stem))
				continue;
			*form = (Respelling){stem.len, .classes = shared, .names_only = rule->names_only};
			form->ending_len =
				snprintf(form->ending, sizeof(form->ending), "%.*s%s%s", rule->doubles ? 1 : 0,
						 stem.data + stem.len - 1, rule->form_ending, suffixes[i].text.data);
			count++;
		}
	return count;
}

int
regular_lemmas(Str form, uint32 classes, Respelling *lemmas)
{
	uint8 last = form.len > 0 ? form.data[form.len - 1] : 0;
	const Suffix *suffix = &suffixes[last <= 'z' ? last : 0];
	int count = 0;

	classes &= suffix->classes;
	if (classes == 0 || !strip_ending(&form, suffix->text.data, suffix->text.len))
		return 0;
	for (const SpellingRule *rule = suffix->rules; rule->stem_fits; rule++)
	{
		Str stem = form;

		if (!(classes & rule->classes) ||
			!strip_ending(&stem, rule->form_ending, ending_length(rule->form_ending)))
			continue;
		if (rule->doubles && (stem.len < 2 || !strip_ending(&stem, &stem.data[stem.len - 2], 1)))
			continue;
		if (!rule_applies(rule, stem))
			continue;
		lemmas[count] = (Respelling){stem.len, ending_length(rule->lemma_ending), "",
									 classes & rule->classes, rule->names_only};
		memcpy(lemmas[count++].ending, rule->lemma_ending, sizeof(rule->lemma_ending));
	}
	return count;
}

Str
respell(Str word, const Respelling *respelling, FoldBuffer *buffer)
{
	int len = respelling->stem_len + respelling->ending_len;

	if (len > MAX_WORD_BYTES)
		return STR("");
	memcpy(buffer->data, word.data, respelling->stem_len);
	memcpy(buffer->data + respelling->stem_len, respelling->ending, respelling->ending_len);
	return (Str){buffer->data, len};
}
