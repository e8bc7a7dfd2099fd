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
	return term < signatures->nword_terms
			   ? folded_word(signatures->definitions->lexicon, term)
			   : strtab_string(&signatures->other_terms, term - signatures->nword_terms);
}

/* The reverse of term_key(), or NO_ID. */
uint32
key_term(const Signatures *signatures, Str key)
{
	uint32 id = strtab_id(&signatures->definitions->lexicon->keys, key);

	if (id != NO_ID)
		return word_term(signatures, id);
	id = strtab_id(&signatures->other_terms, key);
	return id == NO_ID ? NO_ID : signatures->nword_terms + id;
}

/* The reverse of word_term(), or NO_ID.  That is an id without senses in the lexicon's lists. */
uint32
term_word(const Signatures *signatures, uint32 term)
{
	const Lexicon *lexicon = signatures->definitions->lexicon;

	if (term < signatures->nword_terms)
		return term;
	return word_count(lexicon) > signatures->nword_terms
			   ? strtab_id(&lexicon->keys, term_key(signatures, term))
			   : NO_ID;
}

/* Appends the terms of a text's words, as far as they have one. */
void
add_content_terms(const Signatures *signatures, TextReader *reader, Str text, IdArray *terms)
{
	const Token *token;

	text_reader_start(reader, text);
	while ((token = read_word(reader)) != NULL)
	{
		uint32 term = token_term(signatures, token);

		if (term != NO_ID)
			array_push(terms, term);
	}
}

Str
term_spelling(const Signatures *signatures, uint32 term)
{
	uint32 word = term_word(signatures, term);

	return word != NO_ID ? word_spelling(signatures->definitions->lexicon, word)
						 : term_key(signatures, term);
}
