/*
 * io.c
 *	  The text and binary forms of lexvec.
 */
#include "postgres.h"

#include "common/shortest_dec.h"
#include "libpq/pqformat.h"
#include "miscadmin.h"

#include "lexvec/lexvec.h"
#include "util/str.h"

#define QUOTED_BYTES 30

typedef struct Parser
{
	const char *start;
	const char *at;
	Node *error_context;
} Parser;

static bool
accept_char(Parser *parser, char c)
{
	while (is_ascii_space(*parser->at))
		parser->at++;
	if (*parser->at != c)
		return false;
	parser->at += c != '\0';
	return true;
}

static bool
syntax_error(const Parser *parser, const char *expected)
{
	ereturn(parser->error_context, false, errcode(ERRCODE_INVALID_TEXT_REPRESENTATION),
			errmsg("invalid input syntax for type lexvec: expected %s at character %d", expected,
				   (int) (parser->at - parser->start) + 1),
			errhint("A lexvec looks like {1:0.5,7:2}."));
}

static bool
range_error(const Parser *parser, const char *what, const char *end)
{
	ereturn(parser->error_context, false, errcode(ERRCODE_NUMERIC_VALUE_OUT_OF_RANGE),
			errmsg("%s \"%.*s\" is out of range for lexvec", what,
				   (int) Min(end - parser->at, QUOTED_BYTES), parser->at));
}

static bool
parse_integer(Parser *parser, const char *what, int32 *result)
{
	char *end;
	long long value = strtoll(parser->at, &end, 10);

	if (end == parser->at)
		return syntax_error(parser, psprintf("a %s", what));
	if (value < PG_INT32_MIN || value > PG_INT32_MAX)
		return range_error(parser, what, end);
	*result = (int32) value;
	parser->at = end;
	return true;
}

static bool
parse_entry(Parser *parser, Entry *entry)
{
	char *end;

	if (!parse_integer(parser, "key", &entry->key))
		return false;
	if (!accept_char(parser, ':'))
		return syntax_error(parser, "\":\"");
	errno = 0;
	entry->weight = strtof(parser->at, &end);
	if (end == parser->at)
		return syntax_error(parser, "a number");
	if (errno == ERANGE && (entry->weight == 0 || isinf(entry->weight)))
		return range_error(parser, "value", end);
	parser->at = end;
	return true;
}

/* pgvector's "/dimensions" may follow. */
static bool
parse_vector(Parser *parser, EntryArray *entries)
{
	int32 dimensions = PG_INT32_MAX;

	if (!accept_char(parser, '{'))
		return syntax_error(parser, "\"{\"");
	while (!accept_char(parser, '}'))
	{
		Entry entry = {};

		CHECK_FOR_INTERRUPTS();
		if (entries->count > 0 && !accept_char(parser, ','))
			return syntax_error(parser, "\",\" or \"}\"");
		if (!parse_entry(parser, &entry))
			return false;
		array_push(entries, entry);
		if (entries->count > LEXVEC_MAX_ENTRIES)
			ereturn(parser->error_context, false, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
					errmsg("lexvec cannot have more than %d entries", LEXVEC_MAX_ENTRIES));
	}
	if (accept_char(parser, '/') && !parse_integer(parser, "dimension", &dimensions))
		return false;
	if (!accept_char(parser, '\0'))
		return syntax_error(parser, "the end");

	entries_sort(entries);
	if (dimensions < (entries->count > 0 ? entries->items[entries->count - 1].key : 0))
		ereturn(parser->error_context, false, errcode(ERRCODE_DATA_EXCEPTION),
				errmsg("lexvec does not fit in its %d dimensions", dimensions));
	return true;
}

PG_FUNCTION_INFO_V1(lexsem_lexvec_in);
Datum
lexsem_lexvec_in(PG_FUNCTION_ARGS)
{
	Parser parser = {PG_GETARG_CSTRING(0), PG_GETARG_CSTRING(0), fcinfo->context};
	EntryArray entries = {};
	Lexvec *v =
		parse_vector(&parser, &entries) ? lexvec_from_sorted(&entries, fcinfo->context) : NULL;

	array_free(entries.items);
	PG_RETURN_POINTER(v);
}

static StringInfo
format_vector(const Lexvec *v)
{
	StringInfo out = makeStringInfo();

	appendStringInfoChar(out, '{');
	for (int i = 0; i < lexvec_count(v); i++)
	{
		CHECK_FOR_INTERRUPTS();
		enlargeStringInfo(out, MAXINT8LEN + FLOAT_SHORTEST_DECIMAL_LEN + 2);
		if (i > 0)
			out->data[out->len++] = ',';
		out->len += pg_ultoa_n(v->keys[i], out->data + out->len);
		out->data[out->len++] = ':';
		out->len += float_to_shortest_decimal_bufn(lexvec_values(v)[i], out->data + out->len);
	}
	appendStringInfoChar(out, '}');
	return out;
}

PG_FUNCTION_INFO_V1(lexsem_lexvec_out);
Datum
lexsem_lexvec_out(PG_FUNCTION_ARGS)
{
	PG_RETURN_CSTRING(format_vector(PG_GETARG_LEXVEC(0))->data);
}

PG_FUNCTION_INFO_V1(lexsem_to_pgvector);
Datum
lexsem_to_pgvector(PG_FUNCTION_ARGS)
{
	const Lexvec *v = PG_GETARG_LEXVEC(0);
	int32 dimensions = PG_GETARG_INT32(1);
	int32 needed = lexvec_count(v) > 0 ? (int32) v->keys[lexvec_count(v) - 1] : 1;
	StringInfo out;

	if (dimensions < needed)
		ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("dimensions must be at least %d for this vector, not %d", needed,
							   dimensions)));
	out = format_vector(v);
	appendStringInfo(out, "/%d", dimensions);
	return str_to_datum((Str){out->data, out->len});
}

/* A version byte, the number of entries, and each entry's int4 key and float4 value. */
PG_FUNCTION_INFO_V1(lexsem_lexvec_send);
Datum
lexsem_lexvec_send(PG_FUNCTION_ARGS)
{
	const Lexvec *v = PG_GETARG_LEXVEC(0);
	StringInfoData out;

	pq_begintypsend(&out);
	pq_sendbyte(&out, LEXVEC_VERSION);
	pq_sendint32(&out, lexvec_count(v));
	for (int i = 0; i < lexvec_count(v); i++)
	{
		pq_sendint32(&out, v->keys[i]);
		pq_sendfloat4(&out, lexvec_values(v)[i]);
	}
	PG_RETURN_BYTEA_P(pq_endtypsend(&out));
}

PG_FUNCTION_INFO_V1(lexsem_lexvec_recv);
Datum
lexsem_lexvec_recv(PG_FUNCTION_ARGS)
{
	StringInfo message = (StringInfo) PG_GETARG_POINTER(0);
	int version = pq_getmsgbyte(message);
	EntryArray entries = {};
	uint32 count;

	if (version != LEXVEC_VERSION)
		ereport(ERROR, (errcode(ERRCODE_INVALID_BINARY_REPRESENTATION),
						errmsg("unsupported lexvec version %d", version)));
	count = pq_getmsgint(message, 4);
	if (count > LEXVEC_MAX_ENTRIES)
		ereport(ERROR, (errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
						errmsg("lexvec cannot have more than %d entries", LEXVEC_MAX_ENTRIES)));
	for (uint32 i = 0; i < count; i++)
	{
		int32 key = (int32) pq_getmsgint(message, 4);

		array_push(&entries, (Entry){key, pq_getmsgfloat4(message)});
	}
	entries_sort(&entries);
	PG_RETURN_POINTER(lexvec_from_sorted(&entries, NULL));
}
