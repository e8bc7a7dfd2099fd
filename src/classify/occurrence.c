/*
 * occurrence.c
 *	  Finds a word in its context, and names the words and tags around it.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "classify/occurrence.h"
#include "reader/reader.h"
#include "text/shape.h"

/* In tokens each way. */
#define NEAR_REACH 4
#define BAG_REACH 100

/* With no lexicon, a form of a word is one that differs only in an ending of up to this. */
#define MAX_ENDING 4

typedef struct Piece
{
	int start; /* of its folded text */
	int len;
	int item; /* the space-separated item that it is part of, from zero */
	bool is_mark;
} Piece;

typedef struct Context
{
	const Occurrence *occurrence;
	const FeatureNames *names;
	ByteArray text;
	ARRAY_OF(Piece) pieces;
	int nitems;
	bool in_item;
	int first; /* the word's pieces; first is -1 if it is absent */
	int last;
	ByteArray name;
	IdArray features;
} Context;

/* The form in which a model knows a word; empty if it cannot be one. */
Str
model_word(Str word)
{
	FoldBuffer buffer;

	return str_copy(fold_word(word, &buffer));
}

static void
add_piece(Context *context, Str text, bool is_mark)
{
	context->nitems += !context->in_item;
	context->in_item = true;
	array_push(&context->pieces,
			   (Piece){(int) context->text.count, text.len, context->nitems - 1, is_mark});
	bytes_append(&context->text, text.data, text.len);
}

static void
add_gap(Context *context, Str gap)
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
split_text(Context *context, Str text)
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
piece_text(const Context *context, int index)
{
	const Piece *piece = context->pieces.items + Max(index, 0);

	if (index < 0 || (size_t) index >= context->pieces.count)
		return STR("");
	return (Str){context->text.items + piece->start, piece->len};
}

/* Zero if they are alike; a longer ending costs more, and so does a last letter that changed. */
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

/* The first of the places where the word's tokens fit best.  A missing mark costs one. */
static void
find_word(Context *context)
{
	int64 best = PG_INT32_MAX;
	Context word = {0};

	split_text(&word, context->occurrence->word);
	for (int start = 0; (size_t) start < context->pieces.count && best > 0; start++)
	{
		int64 distance = 0;
		int at = start;

		CHECK_FOR_INTERRUPTS();
		for (int i = 0; (size_t) i < word.pieces.count && distance < best; i++)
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
go_to_position(Context *context)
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

/* "kind" ends in "=".  A second value may follow, after a space. */
static void
add_named(Context *context, const char *kind, Str value, Str second)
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
word_at(const Context *context, int offset)
{
	return piece_text(context, offset + (offset > 0 ? context->last : context->first));
}

static Str
tag_at(const Context *context, int offset)
{
	const StrArray *tags = &context->occurrence->tags;
	size_t item = context->pieces.items[offset > 0 ? context->last : context->first].item + offset;

	return item < tags->count && tags->items[item].data ? tags->items[item] : STR("");
}

static void
add_collocations(Context *context)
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

		add_named(context, templates[i].word, word_at(context, templates[i].offset),
				  second ? word_at(context, second) : NULL_STR);
		if (context->occurrence->tags.count > 0)
			add_named(context, templates[i].tag, tag_at(context, templates[i].offset),
					  second ? tag_at(context, second) : NULL_STR);
	}
}

static void
add_bag(Context *context)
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
		add_named(context, BAG_FEATURE, word, NULL_STR);
		if (is_found && i >= context->first - NEAR_REACH && i <= context->last + NEAR_REACH)
			add_named(context, "near=", word, NULL_STR);
	}
}

/* Sorted.  If the word is not in its context, there is only the bag of words. */
IdArray
occurrence_features(const Occurrence *occurrence, const FeatureNames *names)
{
	Context context = {occurrence, names, .first = -1, .last = -1};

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
