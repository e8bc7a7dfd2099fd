/*
 * tsquery_writer.c
 *	  Turns texts into lexemes, and lexemes into a tsquery.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/pg_crc.h"

#include "expand/tsquery_writer.h"

/*
 * PostgreSQL recurses over a tsquery.  To limit the depth, a long chain of ANDs or ORs is split
 * into groups of this many operands.
 */
#define CHAIN_LINKS 256

Lexemes
parse_lexemes(Oid config, Str text)
{
	ParsedText parsed = {.words = new_array(ParsedWord, 4), .lenwords = 4};
	char *copy = str_to_cstring(text);
	size_t bytes = 0;

	CHECK_FOR_INTERRUPTS();
	parsetext(config, &parsed, copy, text.len);
	pfree(copy);
	if (parsed.curwords == 0)
	{
		pfree(parsed.words);
		parsed.words = NULL;
	}
	for (int i = 0; i < parsed.curwords; i++)
		bytes += parsed.words[i].len + 1;
	return (Lexemes){parsed.words, parsed.curwords, parsed.pos, bytes};
}

static void
push_lexeme(TsqueryWriter *writer, const ParsedWord *word)
{
	QueryItem item;
	pg_crc32 crc;

	Assert(writer->lexemes.count < MAX_LEXEME_BYTES);
	INIT_LEGACY_CRC32(crc);
	COMP_LEGACY_CRC32(crc, word->word, word->len);
	FIN_LEGACY_CRC32(crc);
	memset(&item, 0, sizeof(item));
	item.qoperand.type = QI_VAL;
	item.qoperand.prefix = (word->flags & TSL_PREFIX) != 0;
	item.qoperand.valcrc = (int32) crc;
	item.qoperand.length = word->len;
	item.qoperand.distance = writer->lexemes.count;

	array_push(&writer->starts, writer->items.count);
	array_push(&writer->items, item);
	bytes_append(&writer->lexemes, word->word, word->len);
	array_push(&writer->lexemes, '\0');
}

static void
push_operator(TsqueryWriter *writer, int8 kind, int distance)
{
	QueryItem item;

	memset(&item, 0, sizeof(item));
	item.qoperator.type = QI_OPR;
	item.qoperator.oper = kind;
	item.qoperator.distance = (int16) distance;
	item.qoperator.left = 1;
	if (kind != OP_NOT)
		item.qoperator.left += writer->items.count - writer->starts.items[--writer->starts.count];
	array_push(&writer->items, item);
}

void
tsquery_negate(TsqueryWriter *writer)
{
	push_operator(writer, OP_NOT, 0);
}

void
chain_add(TsqueryWriter *writer, Chain *chain)
{
	if (chain->count++ % CHAIN_LINKS != 0)
		push_operator(writer, chain->kind, 0);
	if (chain->count % CHAIN_LINKS == 0 && chain->count > CHAIN_LINKS)
		push_operator(writer, chain->kind, 0);
}

bool
chain_end(TsqueryWriter *writer, Chain *chain)
{
	size_t count = chain->count;

	if (count % CHAIN_LINKS != 0 && count > CHAIN_LINKS)
		push_operator(writer, chain->kind, 0);
	chain->count = 0;
	return count > 0;
}

/* A dictionary may read one word in several variants, each of several lexemes. */
static const ParsedWord *
push_position(TsqueryWriter *writer, const ParsedWord *first, const ParsedWord *end)
{
	const ParsedWord *word = first;
	Chain variants = {OP_OR};

	while (word < end && word->pos.pos == first->pos.pos)
	{
		uint16 variant = word->nvariant;
		Chain parts = {OP_AND};

		for (; word < end && word->pos.pos == first->pos.pos && word->nvariant == variant; word++)
		{
			push_lexeme(writer, word);
			chain_add(writer, &parts);
		}
		chain_end(writer, &parts);
		chain_add(writer, &variants);
	}
	chain_end(writer, &variants);
	return word;
}

void
tsquery_push(TsqueryWriter *writer, const Lexemes *lexemes)
{
	const ParsedWord *end = lexemes->words + lexemes->count;

	for (const ParsedWord *word = push_position(writer, lexemes->words, end); word < end;)
	{
		int distance = word->pos.pos - word[-1].pos.pos;

		word = push_position(writer, word, end);
		push_operator(writer, OP_PHRASE, distance);
	}
}

/* Returns the finished tsquery, which stores its items in the reverse of postfix order. */
TSQuery
tsquery_finish(const TsqueryWriter *writer)
{
	size_t count = writer->items.count;
	size_t size = COMPUTESIZE(count, writer->lexemes.count);
	TSQuery query = palloc(size);

	Assert(writer->starts.count == (count > 0));
	SET_VARSIZE(query, size);
	query->size = (int32) count;
	for (size_t i = 0; i < count; i++)
		GETQUERY(query)[i] = writer->items.items[count - 1 - i];
	if (count > 0)
		memcpy(GETOPERAND(query), writer->lexemes.items, writer->lexemes.count);
	return query;
}
