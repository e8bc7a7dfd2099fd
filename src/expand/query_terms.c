/*
 * query_terms.c
 *	  Finds the words and phrases of a query that can be expanded.
 *
 * What is excluded stays as typed.  So does what is quoted, unless it is one phrase of the lexicon:
 * quotes are how a visitor writes a phrase, and how they ask for one word exactly.
 */
#include "postgres.h"

#include "expand/query_terms.h"

/* No phrase of a lexicon has more words. */
#define MAX_PHRASE_OPERANDS 12

/* The offset in the query at which an operand ends. */
static inline int
end_of(const TextReader *reader, const Operand *operand)
{
	return (int) (operand->text.data - reader->tokenizer.text.data) + operand->text.len;
}

/* The last operand that can be part of one phrase with the first. */
static const Operand *
last_joinable(const Operand *first, const Operand *end)
{
	const Operand *last = first;

	while (last + 1 < end && last - first < MAX_PHRASE_OPERANDS && !first->is_quoted &&
		   !last[1].follows_or && !last[1].is_excluded && !last[1].is_quoted)
		last++;
	return last;
}

/* Gives the term the tokens that start before the offset, as far as the last word among them. */
static void
take_tokens(const TextReader *reader, QueryTerm *term, int offset)
{
	const Token *end = reader->tokens.items + reader->tokens.count;

	for (const Token *token = term->tokens; token < end && token->start < offset; token++)
		if (token->kind != TOKEN_PUNCTUATION)
			term->ntokens = (int) (token - term->tokens) + 1;
}

/*
 * Finds what to look up for a term that starts with a word.  If a lemma starts there and ends with
 * an operand, as "hot dog" and "AT&T" do with their second, the term takes those operands.
 */
static Str
read_term(TextReader *reader, QueryTerm *term, const Operand *end)
{
	const Operand *first = term->operands;
	const Operand *last = last_joinable(first, end);
	Token lemma = *term->tokens;
	QueryTerm joined = *term;

	(void) find_phrase(reader, term->tokens, end_of(reader, last), &lemma);
	while (last > first && end_of(reader, last) - last->text.len >= lemma.end)
		last--;
	joined.noperands = (int) (last - first) + 1;
	take_tokens(reader, &joined, end_of(reader, last));
	if (lemma.end <= end_of(reader, last) && joined.tokens[joined.ntokens - 1].end <= lemma.end)
	{
		*term = joined;
		return lemma.is_stop || (first->is_quoted && !str_has_space(lemma.key))
				   ? NULL_STR
				   : token_text(reader, &lemma);
	}

	/* The operand's words may still be a lemma that a text would seldom mean, such as "as well". */
	take_tokens(reader, term, end_of(reader, first));
	return str_slice(reader->tokenizer.text, term->tokens->start,
					 Min(term->tokens[term->ntokens - 1].end, end_of(reader, first)));
}

/*
 * What the configuration ignores must not come back as a condition: the texts that "IT support"
 * should find have lost "IT" too.  But if nothing else is asked for, its synonyms are all there is.
 */
static void
leave_ignored_terms(QueryTerms *terms)
{
	for (size_t start = 0, end = 0; start < terms->count; start = end)
	{
		size_t bytes = 0;

		do
			bytes += terms->items[end++].bytes;
		while (end < terms->count && !terms->items[end].operands->follows_or);
		for (size_t t = start; t < end && bytes > 0; t++)
			if (terms->items[t].bytes == 0)
				terms->items[t].text = NULL_STR;
	}
}

QueryTerms
find_query_terms(TextReader *reader, Oid config, Str query)
{
	Operands operands = read_query(query);
	Lexemes *lexemes = new_array(Lexemes, operands.count);
	QueryTerms terms = {};
	size_t bytes = 0;
	int nexpanded = 0;
	const Token *token;
	const Token *end;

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

	/* One passage has far more words than are expanded. */
	text_reader_start(reader, query);
	read_passage(reader);
	token = reader->tokens.items;
	end = token + reader->tokens.count;
	for (size_t i = 0; i < operands.count; i += terms.items[terms.count - 1].noperands)
	{
		const Operand *operand = &operands.items[i];
		QueryTerm term = {operand, &lexemes[i], 1};

		while (token < end && (token->kind == TOKEN_PUNCTUATION || token->is_clitic ||
							   query.data + token->start < operand->text.data))
			token++;
		term.tokens = token;
		if (token < end && token->start < end_of(reader, operand) && !operand->is_excluded &&
			nexpanded < MAX_EXPANDED_TERMS)
			term.text = read_term(reader, &term, operands.items + operands.count);
		for (int n = 0; n < term.noperands; n++)
			term.bytes += term.lexemes[n].bytes;
		nexpanded += term.text.data != NULL;
		array_push(&terms, term);
	}
	leave_ignored_terms(&terms);
	return terms;
}
