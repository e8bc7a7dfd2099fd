/*
 * occurrence.c
 *	  Finds a word in its context, and extracts the features that classifiers use.
 *
 * The context is split into pieces, which are its words and punctuation marks.  The features are
 * the pieces and tags up to two places from the target word, alone and in pairs (collocations), and
 * the words in a narrow and a wide window around it (bags of words).  A feature is a string such as
 * "word-1=play" or "any=lake".
 */
#include "postgres.h"

#include "miscadmin.h"

#include "classify/occurrence.h"
#include "reader/reader.h"
#include "text/shape.h"

/* The windows' sizes, in pieces on each side.  Stored models depend on them, so they are fixed. */
#define NEAR_REACH 4
#define BAG_REACH 100

/*
 * There is no lexicon here, so an inflected form is the word plus an ending of up to this length.
 */
#define MAX_ENDING 4

typedef struct ContextPiece
{
	int start; /* of its folded text */
	int len;
	int item; /* the space-separated item that it is part of, from zero */
	bool is_mark;
} ContextPiece;

typedef struct SplitContext
{
	const Occurrence *occurrence;
	const FeatureNames *names;
	ByteArray text;
	ARRAY_OF(ContextPiece) pieces;
	int nitems;
	bool in_item;
	int first; /* the target word's first and last pieces; -1 if it is absent */
	int last;
	ByteArray name;
	IdArray features;
} SplitContext;

static void
add_piece(SplitContext *context, Str text, bool is_mark)
{
	context->nitems += !context->in_item;
	context->in_item = true;
	array_push(&context->pieces,
			   (ContextPiece){(int) context->text.count, text.len, context->nitems - 1, is_mark});
	bytes_append(&context->text, text.data, text.len);
}

/* Adds the punctuation between two words, and keeps count of the space-separated items. */
static void
add_gap(SplitContext *context, Str gap)
{
	while (gap.len > 0)
	{
		int len = 0;
		Str item;
		char mark;

		while (len < gap.len && !is_ascii_space(gap.data[len]))
			len++;
		item = str_slice(gap, 0, len);
		context->nitems += len > 0 && !context->in_item;
		context->in_item |= len > 0;
		if ((mark = next_mark(&item)) != 0)
			add_piece(context, (Str){&mark, 1}, true);
		context->in_item &= len == gap.len;
		gap = str_slice(gap, Min(len + 1, gap.len), gap.len);
	}
}

static void
split_text(SplitContext *context, Str text)
{
	TextReader reader;
	int end = 0;

	array_reserve(&context->text, text.len + 1);
	text_reader_start_plain(&reader, text);
	for (const Token *token; (token = read_word(&reader)) != NULL; end = token->end)
	{
		add_gap(context, str_slice(text, end, token->start));
		add_piece(context, token->key, false);
	}
	add_gap(context, str_slice(text, end, text.len));
}

static Str
piece_text(const SplitContext *context, int index)
{
	const ContextPiece *piece = context->pieces.items + Max(index, 0);

	if (index < 0 || (size_t) index >= context->pieces.count)
		return STR("");
	return (Str){context->text.items + piece->start, piece->len};
}

/*
 * How far a form is from being the word: zero if they are equal, more for a longer ending, more
 * again if the word's last letter changed ("serve", "serving"), and PG_INT32_MAX if unrelated.
 */
static int
form_distance(Str word, Str form)
{
	int stem = word.len > 3 && !str_starts_with(form, word) ? word.len - 1 : word.len;

	if (form.len <= stem && !str_equal(word, form))
		return PG_INT32_MAX;
	if (form.len > word.len + MAX_ENDING || !str_starts_with(form, str_slice(word, 0, stem)))
		return PG_INT32_MAX;
	return form.len - stem + (stem < word.len) * MAX_ENDING;
}

/*
 * Finds the first place where the context best matches the target word, which may be a phrase.
 * Hyphens in the context are skipped, and each of the word's marks that it lacks costs one.
 */
static void
find_word(SplitContext *context)
{
	int64 best = PG_INT32_MAX;
	SplitContext word = {};

	split_text(&word, context->occurrence->word);
	for (int start = 0; (size_t) start < context->pieces.count && best > 0; start++)
	{
		/* "R&D" is one token in a context, although the folded word splits into three pieces. */
		bool is_whole = str_equal(piece_text(context, start), context->occurrence->word);
		int64 distance = 0;
		int at = start + is_whole;

		CHECK_FOR_INTERRUPTS();
		for (int i = 0; (size_t) i < word.pieces.count && distance < best && !is_whole; i++)
		{
			at += at > start && str_equal(piece_text(context, at), STR("-"));
			if (word.pieces.items[i].is_mark &&
				!str_equal(piece_text(&word, i), piece_text(context, at)))
				distance++;
			else
				distance += form_distance(piece_text(&word, i), piece_text(context, at++));
		}
		if (distance < best && at > start)
		{
			best = distance;
			context->first = start;
			context->last = at - 1;
		}
	}
}

static void
go_to_position(SplitContext *context)
{
	int64 position = context->occurrence->position;

	if (position < 1 || position > context->nitems)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("position %lld is outside the context", (long long) position),
						errdetail("It counts the context's %d space-separated items, from 1.",
								  context->nitems)));
	for (int i = 0; (size_t) i < context->pieces.count; i++)
		if (context->pieces.items[i].item == position - 1 && !context->pieces.items[i].is_mark)
		{
			context->first = context->first < 0 ? i : context->first;
			context->last = i;
		}
}

/* Adds the feature named by "kind", which ends in "=", and one or two values. */
static void
add_feature(SplitContext *context, const char *kind, Str value, Str second)
{
	const FeatureNames *names = context->names;
	ByteArray *name = &context->name;
	uint32 id;

	CHECK_FOR_INTERRUPTS();
	name->count = names->prefix.len;
	bytes_append(name, kind, strlen(kind));
	bytes_append(name, value.data, value.len);
	if (second.data)
	{
		array_push(name, ' ');
		bytes_append(name, second.data, second.len);
	}
	id = names->is_open ? strtab_add(names->table, (Str){name->items, (int) name->count})
						: strtab_id(names->table, (Str){name->items, (int) name->count});
	if (id != NO_ID)
		array_push(&context->features, id);
}

static Str
word_at(const SplitContext *context, int offset)
{
	return piece_text(context, offset + (offset > 0 ? context->last : context->first));
}

static Str
tag_at(const SplitContext *context, int offset)
{
	const StrArray *tags = &context->occurrence->tags;
	size_t item = context->pieces.items[offset > 0 ? context->last : context->first].item + offset;

	return item < tags->count && tags->items[item].data ? tags->items[item] : STR("");
}

static void
add_collocations(SplitContext *context)
{
	static const struct
	{
		const char *word;
		const char *tag;
		int offset;
		int second; /* or zero */
	} templates[] = {
		{"word=", "tag=", 0},
		{"word-1=", "tag-1=", -1},
		{"word+1=", "tag+1=", 1},
		{"word-2=", "tag-2=", -2},
		{"word+2=", "tag+2=", 2},
		{"word-2,-1=", "tag-2,-1=", -2, -1},
		{"word-1,+1=", "tag-1,+1=", -1, 1},
		{"word+1,+2=", "tag+1,+2=", 1, 2},
	};

	for (size_t i = 0; i < lengthof(templates); i++)
	{
		int second = templates[i].second;

		add_feature(context, templates[i].word, word_at(context, templates[i].offset),
					second ? word_at(context, second) : NULL_STR);
		if (context->occurrence->tags.count > 0)
			add_feature(context, templates[i].tag, tag_at(context, templates[i].offset),
						second ? tag_at(context, second) : NULL_STR);
	}
}

static void
add_bag(SplitContext *context)
{
	int count = (int) context->pieces.count;
	bool is_found = context->first >= 0;
	int end = is_found ? Min(count, context->last + 1 + BAG_REACH) : count;

	for (int i = is_found ? Max(context->first - BAG_REACH, 0) : 0; i < end; i++)
	{
		Str word = piece_text(context, i);

		if (context->pieces.items[i].is_mark || word.len == 0 ||
			(i >= context->first && i <= context->last))
			continue;
		add_feature(context, BAG_FEATURE, word, NULL_STR);
		if (is_found && i >= context->first - NEAR_REACH && i <= context->last + NEAR_REACH)
			add_feature(context, "near=", word, NULL_STR);
	}
}

/*
 * Returns the sorted ids of the features.  If the word is not in its context, there are only those
 * of the wide bag of words, which then covers the whole context.
 */
IdArray
occurrence_features(const Occurrence *occurrence, const FeatureNames *names)
{
	SplitContext context = {occurrence, names, .first = -1, .last = -1};

	split_text(&context, occurrence->context);
	if (occurrence->tags.count > 0 && occurrence->tags.count != (size_t) context.nitems)
		ereport(ERROR,
				(errcode(ERRCODE_ARRAY_SUBSCRIPT_ERROR),
				 errmsg("tags must have one element for each space-separated item of the context"),
				 errdetail("There are %zu tags for %d items.", occurrence->tags.count,
						   context.nitems)));
	if (occurrence->position != NO_POSITION)
		go_to_position(&context);
	else
		find_word(&context);

	bytes_append(&context.name, names->prefix.data, names->prefix.len);
	if (context.first >= 0)
		add_collocations(&context);
	add_bag(&context);
	context.features.count = ids_sort_unique(context.features.items, context.features.count);
	return context.features;
}
