/*
 * query_terms.c
 *	  Finds the words and phrases of a query that can be expanded.
 *
 * What is excluded stays as typed.  So does what is quoted, unless it is one phrase of the lexicon:
 * quotes are how a visitor writes a phrase, and how they ask for one word exactly.
 */
#include "postgres.h"

#include "expand/query_terms.h"

/* The lexicon's phrases have fewer words. */
#define MAX_PHRASE_OPERANDS 12

static inline const char *
end_of(Str text)
{
	return text.data + text.len;
}

/* A text without the punctuation round it; "C++" and "C#" keep theirs.  Empty if that is all. */
static Str
without_punctuation(Str text)
{
	Str word = strip_marks(text);

	while (word.len > 0 && end_of(word) < end_of(text) &&
		   (*end_of(word) == '+' || *end_of(word) == '#'))
		word.len++;
	return word;
}

/* Makes the term a phrase of several operands, if the lexicon has one that starts there. */
static bool
join_phrase(const Lexicon *lexicon, QueryTerm *term, const Operand *end)
{
	const Operand *first = term->operands;
	const Operand *last = first;
	Tokenizer tokenizer;

	while (last + 1 < end && last - first < MAX_PHRASE_OPERANDS && !last[1].follows_or &&
		   !last[1].is_excluded && !last[1].is_quoted)
		last++;
	tokenizer_init(&tokenizer,
				   (Str){first->text.data, (int) (end_of(last->text) - first->text.data)});
	if (last == first || !tokenizer_next(&tokenizer) ||
		tokenizer.token.data >= end_of(first->text) || take_phrase(lexicon, &tokenizer) == NO_ID)
		return false;

	/* It must not end inside an operand, but may take its punctuation. */
	while (last->text.data >= end_of(tokenizer.token))
		last--;
	if (last == first || end_of(without_punctuation(last->text)) > end_of(tokenizer.token))
		return false;
	term->noperands = (int) (last - first) + 1;
	term->text = tokenizer.token;
	return true;
}

/* Some lemmas have punctuation of their own, as "U.S." does. */
static Str
text_to_look_up(const Lexicon *lexicon, const Operand *operand)
{
	Str text = without_punctuation(operand->text);
	FoldBuffer buffer;
	Str key;

	if (text.len < operand->text.len &&
		strtab_find(&lexicon->keys, fold_word(operand->text, &buffer)))
		text = str_trim(operand->text);
	key = fold_word(text, &buffer);
	if (is_stop_token(lexicon, key) || (operand->is_quoted && !str_has_space(key)))
		return NULL_STR;
	return text;
}

QueryTerms
find_query_terms(const Lexicon *lexicon, Oid config, Str query)
{
	Operands operands = read_query(query);
	Lexemes *lexemes = new_array(Lexemes, operands.count);
	QueryTerms terms = {0};
	size_t bytes = 0;
	int nexpanded = 0;

	for (size_t i = 0; i < operands.count; i++)
	{
		lexemes[i] = parse_lexemes(config, operands.items[i].text);
		bytes += lexemes[i].bytes;
		while (bytes > MAX_LEXEME_BYTES)
		{
			size_t dropped = lexemes[i].words[--lexemes[i].count].len + 1;

			lexemes[i].bytes -= dropped;
			bytes -= dropped;
			operands.count = i + 1;
		}
	}

	for (size_t i = 0; i < operands.count; i += terms.items[terms.count - 1].noperands)
	{
		const Operand *operand = &operands.items[i];
		QueryTerm term = {operand, &lexemes[i], 1};

		if (!operand->is_excluded && nexpanded < MAX_EXPANDED_TERMS &&
			(operand->is_quoted || !join_phrase(lexicon, &term, operands.items + operands.count)))
			term.text = text_to_look_up(lexicon, operand);
		for (int n = 0; n < term.noperands; n++)
			term.bytes += term.lexemes[n].bytes;

		/* What the configuration ignores must not come back as a condition. */
		if (term.bytes == 0)
			term.text = NULL_STR;
		nexpanded += term.text.data != NULL;
		array_push(&terms, term);
	}
	return terms;
}
