/*
 * terms.c
 *	  From tokens to the terms of signatures, and back.
 */
#include "postgres.h"

#include "gloss/signatures.h"

/* The name by which a term is stored. */
Str
term_key(const Signatures *signatures, uint32 term)
{
	const Lexicon *lexicon = signatures->definitions->lexicon;

	return term < word_count(lexicon)
			   ? strtab_string(&lexicon->keys, term)
			   : strtab_string(&signatures->other_terms, term - word_count(lexicon));
}

/* The reverse of term_key(), or NO_ID. */
uint32
key_term(const Signatures *signatures, Str key)
{
	const Lexicon *lexicon = signatures->definitions->lexicon;
	uint32 id = strtab_id(&lexicon->keys, key);

	if (id != NO_ID)
		return id;
	id = strtab_id(&signatures->other_terms, key);
	return id == NO_ID ? NO_ID : word_count(lexicon) + id;
}

/* A token's term; NO_ID for a stop word, and for one that neither lexicon nor glosses know. */
uint32
content_term(const Signatures *signatures, Str key)
{
	TokenLemma lemma = lemmatize_token(signatures->definitions->lexicon, key);

	if (lemma.is_stop)
		return NO_ID;
	return lemma.word != NO_ID ? lemma.word : key_term(signatures, lemma.key);
}

static void
find_content_term(const void *signatures, Str key, void *term)
{
	*(uint32 *) term = content_term(signatures, key);
}

/* Appends the terms of a text's tokens, as far as they have one.  The memo may be NULL. */
void
add_content_terms(const Signatures *signatures, Memo *memo, Str text, IdArray *terms)
{
	Tokenizer tokenizer;

	tokenizer_init(&tokenizer, text);
	while (tokenizer_next(&tokenizer))
	{
		uint32 term;

		if (memo)
			memo_get(memo, tokenizer.word, find_content_term, &term, sizeof(term));
		else
			term = content_term(signatures, tokenizer.word);
		if (term != NO_ID)
			array_push(terms, term);
	}
}

Str
term_spelling(const Signatures *signatures, uint32 term)
{
	const Lexicon *lexicon = signatures->definitions->lexicon;

	return term < word_count(lexicon) ? word_spelling(lexicon, term) : term_key(signatures, term);
}
