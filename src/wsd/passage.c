/*
 * passage.c
 *	  Reads a passage's tokens, and lists the senses that they may have.
 */
#include "postgres.h"

#include <math.h>

#include "core/logistic.h"
#include "core/tally.h"
#include "text/shape.h"
#include "wsd/passage.h"

/* More punctuation in one place tells no more. */
#define MAX_MARKS 3

#define MAX_ABBREVIATION_BYTES 16

/* A rarer term is no better evidence for it. */
#define MAX_IDF 7.5F

/* A token of raw text may be part of a name or a compound that the lexicon lacks. */
#define TOKEN_CERTAINTY 0.97F

/* The prior has the senses' counts already, and so part of each lemma's share. */
#define LEMMA_SHARE_WEIGHT 0.5F

/* What it costs a sense that the text and the lexicon disagree about its capital. */
#define NAME_IN_LOWER_CASE 2
#define WORD_WITH_CAPITAL 1

static bool
at_sentence_start(const Passage *passage)
{
	size_t last = passage->tokens.count;

	while (last > 0 && passage->tokens.items[last - 1].form->mark == '"')
		last--;
	return last == 0 || mark_ends_sentence(passage->tokens.items[last - 1].form->mark);
}

static Token *
add_token(Passage *passage, const Form *form, Str written)
{
	bool starts_sentence = !form->mark && at_sentence_start(passage);

	array_push(&passage->tokens,
			   (Token){form, form, .certainty = 1, .starts_sentence = starts_sentence,
					   .is_capital = !starts_sentence && starts_with_capital(written)});
	return &passage->tokens.items[passage->tokens.count - 1];
}

/* A hyphen between two words is no punctuation, but a blank line is a full stop. */
static void
add_marks(Passage *passage, Str gap)
{
	const char *line_end;
	char mark;

	if (gap.len == 1 && (gap.data[0] == ' ' || gap.data[0] == '-'))
		return;
	line_end = memchr(gap.data, '\n', gap.len);
	line_end = line_end ? memchr(line_end + 1, '\n', gap.data + gap.len - line_end - 1) : NULL;
	for (int i = 0; i < MAX_MARKS && (mark = next_mark(&gap)) != 0; i++)
		if (i == 0 || mark != passage->tokens.items[passage->tokens.count - 1].form->mark)
			add_token(passage, mark_form(passage->forms, mark), NULL_STR);
	if (line_end && !at_sentence_start(passage))
		add_token(passage, mark_form(passage->forms, '.'), NULL_STR);
}

static void
add_part(Passage *passage, const Form *form, Str written)
{
	Token *token = add_token(passage, form, written);

	token->certainty = TOKEN_CERTAINTY;
	token->start = (int) (written.data - passage->text.data);
	token->end = token->start + written.len;
}

/* What follows an apostrophe is a token of its own, unless the whole is a word. */
static void
add_word(Passage *passage, const Tokenizer *tokenizer)
{
	Str key = tokenizer->word;
	Str written = tokenizer->token;
	const char *apostrophe = written.data == key.data ? NULL : memchr(key.data, '\'', key.len);
	const Form *form = find_form(passage->forms, key);
	int head = 0;

	if (apostrophe == NULL || form->word != NO_ID)
	{
		add_part(passage, form, written);
		return;
	}
	while (head < written.len && written.data[head] != '\'' &&
		   !str_starts_with(str_slice(written, head, written.len), STR("\xE2\x80\x99")))
		head++;
	add_part(passage, find_form(passage->forms, (Str){key.data, (int) (apostrophe - key.data)}),
			 str_slice(written, 0, head));
	add_part(passage,
			 find_form(passage->forms, str_slice(key, (int) (apostrophe + 1 - key.data), key.len)),
			 str_slice(written, head, written.len));
	passage->tokens.items[passage->tokens.count - 1].is_clitic = true;
}

/*
 * Extends the token over the points of an abbreviation that the lexicon has, such as "U.S.".  One
 * point alone is more likely a full stop, unless the word has a capital.
 */
static void
take_abbreviation(Passage *passage, Tokenizer *tokenizer, Token *token)
{
	const Lexicon *lexicon = passage->forms->signatures->definitions->lexicon;
	Str text = passage->text;
	int limit = Min(text.len - token->start, MAX_ABBREVIATION_BYTES) + token->start;
	bool may_end = starts_with_capital(tokenizer->token) && !token->form->is_stop;
	FoldBuffer buffer;

	for (int end = token->end; end < limit && !is_ascii_space(text.data[end]); end++)
	{
		Str key;

		if (text.data[end] != '.')
			continue;
		key = fold_word(str_slice(text, token->start, end + 1), &buffer);
		if (may_end && strtab_find(&lexicon->keys, key))
		{
			token->form = token->lemmas = find_form(passage->forms, key);
			token->end = end + 1;
		}
		may_end = true;
	}
}

void
text_reader_init(TextReader *reader, Str text)
{
	tokenizer_init(&reader->tokenizer, text);
	reader->ordinal = 0;
	reader->has_token = tokenizer_next(&reader->tokenizer);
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
	passage->text = tokenizer->text;
	passage->tokens.count = 0;
	forms_trim(forms);
	while (reader->has_token && !passage_is_full(passage))
	{
		size_t first = passage->tokens.count;
		int end;

		add_word(passage, tokenizer);
		passage->tokens.items[first].ordinal = ++reader->ordinal;
		if (passage->tokens.count == first + 1 && tokenizer->offset < passage->text.len &&
			passage->text.data[tokenizer->offset] == '.')
			take_abbreviation(passage, tokenizer, &passage->tokens.items[first]);
		end = passage->tokens.items[passage->tokens.count - 1].end;
		while ((reader->has_token = tokenizer_next(tokenizer)) && tokenizer->offset <= end)
			reader->ordinal++;
		add_marks(passage,
				  str_slice(passage->text, end,
							reader->has_token ? (int) (tokenizer->token.data - passage->text.data)
											  : passage->text.len));
	}
	return passage->tokens.count > 0;
}

/* Adds a token that the caller has found, which may be a phrase or punctuation. */
Token *
passage_add(Passage *passage, Str token)
{
	Tokenizer tokenizer;
	FoldBuffer buffer;
	Str rest = token;
	Token *added;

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

static void
add_senses(Passage *passage, Token *token, const Base *base, float4 log_share)
{
	const Lexicon *lexicon = passage->forms->signatures->definitions->lexicon;
	uint32 earlier = token->count;

	for_each_member(i, lexicon->sense_starts, base->word)
	{
		const Sense *sense = &lexicon->senses[i];
		float4 log_prior = sense->log_prior + log_share;
		uint32 same = 0;

		if (word_class(sense->pos) != base->class || token->count == MAX_CANDIDATES)
			continue;
		while (same < earlier &&
			   token_candidates(passage, token)[same].sense->synset != sense->synset)
			same++;
		if (same < earlier)
			continue;
		if (sense->is_name ? !token->is_capital && !token->starts_sentence : token->is_capital)
			log_prior -= sense->is_name ? NAME_IN_LOWER_CASE : WORD_WITH_CAPITAL;
		array_push(&passage->candidates, (Candidate){sense, log_prior, log_prior});
		token->count++;
	}
}

/* A lemma that the caller gave stands for itself, if it can; else for what it is a form of. */
static void
add_candidates(Passage *passage, Token *token)
{
	const Form *form = token->lemmas;
	bool is_given = token->label && token->label->word != NO_ID;

	for (uint32 i = 0; i < form->nbases && is_given; i++)
		if (form->bases[i].class == token->tag && form->bases[i].word == token->label->word)
			add_senses(passage, token, &form->bases[i], 0);
	if (token->count > 0)
		return;
	for (uint32 i = 0; i < form->nbases; i++)
		if (form->bases[i].class == token->tag)
			add_senses(passage, token, &form->bases[i],
					   LEMMA_SHARE_WEIGHT * form->bases[i].log_share);
}

/* The tokens must have their tags.  Each candidate's score starts as its prior. */
void
list_candidates(Passage *passage)
{
	static Tally last_seen;
	const Lexicon *lexicon = passage->forms->signatures->definitions->lexicon;

	tally_reset(&last_seen, lexicon->sense_starts[word_count(lexicon)]);
	passage->candidates.count = 0;
	for_each_token(token, passage)
	{
		uint32 sense;

		CHECK_FOR_INTERRUPTS();
		token->first = passage->candidates.count;
		token->count = 0;
		token->previous = NO_ID;
		if (token->tag != CLASS_OTHER || !(token->form->is_stop || token->is_clitic) ||
			token->label)
			add_candidates(passage, token);
		if (token->count == 0)
			continue;
		sense = token_candidates(passage, token)->sense - lexicon->senses;
		token->previous = (uint32) last_seen.values[sense] - 1;
		tally_raise(&last_seen, sense, (float4) (token - passage->tokens.items + 1));
		if (token->previous != NO_ID &&
			passage->tokens.items[token->previous].count != token->count)
			token->previous = NO_ID;
	}
}

/* Ties go to the more frequent sense.  The token must have a candidate. */
const Candidate *
best_candidate(const Passage *passage, const Token *token)
{
	const Candidate *best = token_candidates(passage, token);

	for_each_candidate(other, passage, token) if (other->score > best->score ||
												  (other->score == best->score &&
												   other->log_prior > best->log_prior)) best =
		other;
	return best;
}

void
candidate_probabilities(const Passage *passage, const Token *token, float4 *result)
{
	for (uint32 i = 0; i < token->count; i++)
		result[i] = token_candidates(passage, token)[i].score;
	softmax(result, token->count);
}

/*
 * Adds evidence that has no scale of its own: only the ratios among a token's candidates count.
 * The mean is added to each, so that having none is not fatal.
 */
void
add_log_ratios(const Passage *passage, const Token *token, const float4 *evidence, float4 weight)
{
	float4 total = 0;

	for (uint32 i = 0; i < token->count; i++)
		total += evidence[i];
	for (uint32 i = 0; i < token->count && total > 0; i++)
		token_candidates(passage, token)[i].score +=
			weight * logf(evidence[i] / total * (float4) token->count + 1);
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

/* How much a token with a term says about the others: nouns most, and rare words more. */
float4
token_weight(const Passage *passage, const Token *token)
{
	static const float4 class_weights[NUM_CLASSES] = {1, 0.6F, 1, 0.3F, 0.3F};

	return class_weights[token->tag] *
		   Min(passage->forms->signatures->idf[token->form->term], MAX_IDF);
}
