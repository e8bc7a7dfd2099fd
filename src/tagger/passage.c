/*
 * passage.c
 *	  Reads a passage's words and punctuation, from a text or from the caller's tokens.
 */
#include "postgres.h"

#include "tagger/passage.h"
#include "text/shape.h"

/* More punctuation in one place tells no more. */
#define MAX_MARKS 3

#define MAX_ABBREVIATION_BYTES 16
#define MAX_CLITIC_BYTES 2

/* A token of raw text may be part of a name or a compound that the lexicon lacks. */
#define TOKEN_CERTAINTY 0.97F

static bool
at_sentence_start(const Passage *passage)
{
	size_t last = passage->tokens.count;

	while (last > 0 && passage->tokens.items[last - 1].form->mark == '"')
		last--;
	return last == 0 || mark_ends_sentence(passage->tokens.items[last - 1].form->mark);
}

static TaggedToken *
add_token(Passage *passage, const Form *form, Str written)
{
	bool starts_sentence = !form->mark && at_sentence_start(passage);

	array_push(&passage->tokens,
			   (TaggedToken){form, form, .certainty = 1, .starts_sentence = starts_sentence,
							 .is_capital = !starts_sentence && starts_with_capital(written)});
	return &passage->tokens.items[passage->tokens.count - 1];
}

/* The length of the apostrophe that the text starts with, or zero. */
static int
apostrophe_bytes(Str text)
{
	return str_starts_with(text, STR("\xE2\x80\x99")) ? 3 : str_starts_with(text, STR("'"));
}

/* It may have an apostrophe beside it, as in "nor'-east". */
static bool
is_hyphen(Str gap)
{
	gap = str_slice(gap, apostrophe_bytes(gap), gap.len);
	return str_starts_with(gap, STR("-")) &&
		   gap.len == 1 + apostrophe_bytes(str_slice(gap, 1, gap.len));
}

/* A hyphen between two words is no punctuation, but a blank line is a full stop. */
static void
add_marks(Passage *passage, Str gap)
{
	bool ends_paragraph;
	char mark;

	if ((gap.len == 1 && gap.data[0] == ' ') || is_hyphen(gap))
		return;
	ends_paragraph = gap_ends_paragraph(gap);
	for (int i = 0; i < MAX_MARKS && (mark = next_mark(&gap)) != 0; i++)
		if (i == 0 || mark != passage->tokens.items[passage->tokens.count - 1].form->mark)
			add_token(passage, mark_form(passage->forms, mark), NULL_STR);
	if (ends_paragraph && !at_sentence_start(passage))
		add_token(passage, mark_form(passage->forms, '.'), NULL_STR);
}

static TaggedToken *
add_part(Passage *passage, Str key, Str written)
{
	TaggedToken *token = add_token(passage, find_form(passage->forms, key), written);

	token->certainty = TOKEN_CERTAINTY;
	token->start = (int) (written.data - passage->text.data);
	token->end = token->start + written.len;
	token->is_acronym =
		token->form->is_stop && stop_word_is_acronym(passage->signatures->definitions->lexicon,
													 token->form->word, passage->text, written);
	return token;
}

/*
 * An apostrophe splits a token that is no word as a whole.  A short ending is a clitic, as in
 * "John's"; otherwise the start is, as in "l'eau".
 */
static void
add_word(Passage *passage, const Tokenizer *tokenizer)
{
	Str written = tokenizer->token;
	Str tail = tokenizer->word;
	Str head = written.data == tail.data ? tail : str_split(&tail, '\'');
	int at = 0;

	if (head.len == tokenizer->word.len ||
		find_form(passage->forms, tokenizer->word)->word != NO_ID)
	{
		add_part(passage, tokenizer->word, written);
		return;
	}
	while (at < written.len && apostrophe_bytes(str_slice(written, at, written.len)) == 0)
		at++;
	add_part(passage, head, str_slice(written, 0, at))->is_clitic = tail.len > MAX_CLITIC_BYTES;
	at += apostrophe_bytes(str_slice(written, at, written.len));
	add_part(passage, tail, str_slice(written, at, written.len))->is_clitic =
		tail.len <= MAX_CLITIC_BYTES;
}

/* Extends the token over an abbreviation of several points that the lexicon has, such as "U.S.". */
static void
take_abbreviation(Passage *passage, const Lexicon *lexicon, TaggedToken *token)
{
	Str text = passage->text;
	int limit = Min(text.len - token->start, MAX_ABBREVIATION_BYTES) + token->start;
	FoldBuffer buffer;

	for (int end = token->end + 1; end < limit && !is_ascii_space(text.data[end]); end++)
	{
		Str key;

		if (text.data[end] != '.')
			continue;
		key = fold_word(str_slice(text, token->start, end + 1), &buffer);
		if (strtab_find(&lexicon->keys, key))
		{
			token->form = token->lemmas = find_form(passage->forms, key);
			token->end = end + 1;
		}
	}
}

/* Moves to the first token that ends after the offset. */
static void
read_past(TextReader *reader, int offset)
{
	Tokenizer *tokenizer = &reader->tokenizer;

	while ((reader->has_token = tokenizer_next(tokenizer)) && tokenizer->offset <= offset)
		reader->ordinal++;
	if (reader->has_token)
		take_marks(reader->lexicon, tokenizer, true);
}

void
text_reader_init(TextReader *reader, const Forms *forms, Str text)
{
	tokenizer_init(&reader->tokenizer, text);
	reader->lexicon = forms->signatures->definitions->lexicon;
	reader->ordinal = 0;
	read_past(reader, 0);
}

bool
passage_is_full(const Passage *passage)
{
	return passage->tokens.count >= PASSAGE_TOKENS &&
		   (passage->tokens.count >= PASSAGE_TOKENS * 5 / 4 || at_sentence_start(passage));
}

/* Replaces what the passage held.  False at the end of the text. */
bool
passage_read(Passage *passage, Forms *forms, TextReader *reader)
{
	Tokenizer *tokenizer = &reader->tokenizer;

	passage->forms = forms;
	passage->signatures = forms->signatures;
	passage->text = tokenizer->text;
	passage->tokens.count = 0;
	forms_trim(forms);
	while (reader->has_token && !passage_is_full(passage))
	{
		size_t first = passage->tokens.count;
		int end;
		int next;

		add_word(passage, tokenizer);
		reader->ordinal++;
		for (size_t i = first; i < passage->tokens.count; i++)
			passage->tokens.items[i].ordinal = reader->ordinal;
		if (passage->tokens.count == first + 1 && tokenizer->offset < passage->text.len &&
			passage->text.data[tokenizer->offset] == '.')
			take_abbreviation(passage, reader->lexicon, &passage->tokens.items[first]);
		end = passage->tokens.items[passage->tokens.count - 1].end;
		read_past(reader, end);
		next = reader->has_token ? (int) (tokenizer->token.data - passage->text.data)
								 : passage->text.len;
		add_marks(passage, str_slice(passage->text, end, Max(next, end)));
	}
	return passage->tokens.count > 0;
}

/* Adds a token that the caller has found, which may be a phrase or punctuation. */
TaggedToken *
passage_add(Passage *passage, Str token)
{
	Tokenizer tokenizer;
	FoldBuffer buffer;
	Str rest = token;
	TaggedToken *added;

	tokenizer_init(&tokenizer, token);
	if (!tokenizer_next(&tokenizer))
	{
		char mark = next_mark(&rest);

		return add_token(passage, mark_form(passage->forms, mark ? mark : '"'), NULL_STR);
	}
	added = add_token(passage,
					  find_form(passage->forms, tokenizer.offset == token.len
													? tokenizer.word
													: fold_word(token, &buffer)),
					  token);
	added->is_clitic = is_clitic(token);
	return added;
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
