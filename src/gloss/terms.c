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
	const Lexicon *lexicon = signatures->definitions->lexicon;

	return term < word_count(lexicon) ? word_spelling(lexicon, term) : term_key(signatures, term);
}
