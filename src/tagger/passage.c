/*
 * passage.c
 *	  Fills a passage with the reader's tokens, or with those that the caller has found.
 */
#include "postgres.h"

#include "tagger/passage.h"

/* A token of raw text may be part of a name or a compound that the lexicon lacks. */
#define TOKEN_CERTAINTY 0.97F

static inline TaggedToken *
add_token(Passage *passage, const Token *token, float4 certainty)
{
	uint32 term = token_term(passage->signatures, token);

	array_push(&passage->tokens,
			   (TaggedToken){
				   token->form, token->form, .start = token->start,
				   .end = token->end - token->ending_bytes, .ordinal = token->ordinal,
				   .is_capital = token->is_capital, .starts_sentence = token->starts_sentence,
				   .is_clitic = token->is_clitic, .term = term, .first_term = passage->terms.count,
				   .nterms = term != NO_ID, .certainty = certainty});
	if (term != NO_ID)
		array_push(&passage->terms, term);
	return &passage->tokens.items[passage->tokens.count - 1];
}

/* The models know a clitic ending as a token without its apostrophe. */
static void
add_ending(Passage *passage, const Token *word)
{
	Str key = str_slice(word->key, Min(word->form->key_len + 1, word->key.len), word->key.len);
	Token ending = {find_form(&passage->reader->cache, key),
					key,
					word->end - word->ending_bytes,
					word->end,
					word->ordinal,
					.is_stop = true,
					.is_clitic = true};

	add_token(passage, &ending, TOKEN_CERTAINTY);
}

/* Replaces the passage's tokens by the reader's next ones.  Returns false if there are none. */
bool
passage_read(Passage *passage)
{
	TextReader *reader = passage->reader;

	passage->tokens.count = passage->terms.count = 0;
	if (!read_passage(reader))
		return false;
	array_reserve(&passage->tokens, reader->tokens.count);
	for (const Token *token = reader->tokens.items;
		 token < reader->tokens.items + reader->tokens.count; token++)
	{
		add_token(passage, token, TOKEN_CERTAINTY)->source = token->form->mark ? NULL : token;
		if (token->ending_bytes > 0)
			add_ending(passage, token);
	}
	return true;
}

/* Adds some bytes of the reader's text as one token, which may be a phrase or punctuation. */
TaggedToken *
passage_add_given(Passage *passage, int start, int end)
{
	Token given = read_given_token(passage->reader, start, end);
	TaggedToken *token = add_token(passage, &given, 1);

	if (!str_has_space(given.key))
		return token;
	token->first_term = passage->terms.count;
	for (Str rest = given.key; rest.data;)
	{
		const Form *word = find_form(&passage->reader->cache, str_split(&rest, ' '));
		uint32 term = form_term(passage->signatures, word);

		if (term != NO_ID)
			array_push(&passage->terms, term);
	}
	token->nterms = passage->terms.count - token->first_term;
	return token;
}

/* The index of the first token after the sentence, which is cut short if it is too long. */
size_t
sentence_end(const Passage *passage, size_t start)
{
	size_t end = start + 1;

	while (end < Min(passage->tokens.count, start + LONGEST_SENTENCE) &&
		   !passage->tokens.items[end].starts_sentence)
		end++;
	return end;
}
