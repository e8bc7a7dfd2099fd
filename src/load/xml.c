/*
 * xml.c
 *	  Streams an XML file through expat.
 *
 * A callback may raise an error, which abandons the parser in mid-call.  Expat may refuse to free a
 * parser in that state, so it gets all its memory from the current memory context.
 */
#include "postgres.h"

#include <expat.h>

#include "load/xml.h"
#include "util/library.h"

/* clang-format off */
#define EXPAT_FUNCTIONS(F) \
	F(XML_ParserCreate_MM) \
	F(XML_ParserFree) \
	F(XML_SetUserData) \
	F(XML_SetElementHandler) \
	F(XML_SetCharacterDataHandler) \
	F(XML_SetEntityDeclHandler) \
	F(XML_SetAttlistDeclHandler) \
	F(XML_SetSkippedEntityHandler) \
	F(XML_SetDefaultHandlerExpand) \
	F(XML_DefaultCurrent) \
	F(XML_Parse) \
	F(XML_GetErrorCode) \
	F(XML_ErrorString) \
	F(XML_GetCurrentLineNumber)
/* clang-format on */

static struct
{
	EXPAT_FUNCTIONS(LIBRARY_POINTER)
} expat;

#define MAX_DEPTH 100

/* The most bytes between two start tags.  Expat rescans an unfinished tag for each chunk. */
#define MAX_STRETCH_BYTES (16 * 1024 * 1024)

typedef struct XmlReader
{
	XML_Parser parser;
	const char *path;
	XmlCallback start;
	XmlCallback end;
	void *state;
	ByteArray text;
	int depth;
	int stretch;
} XmlReader;

static Place
current_place(const XmlReader *reader)
{
	return (Place){reader->path, (int64) expat.XML_GetCurrentLineNumber(reader->parser)};
}

static const char *
local_name(const char *name)
{
	const char *colon = strchr(name, ':');

	return colon ? colon + 1 : name;
}

static void
add_text(void *argument, const char *text, int len)
{
	bytes_append(&((XmlReader *) argument)->text, text, len);
}

static void
undefined_entity(Place place, Str name)
{
	malformed(place, "undefined entity \"&%.*s;\"", STR_ARGS(excerpt(name)));
}

/*
 * If a file names a DTD, expat supposes that an unknown entity is declared there.  It reports one
 * in text, but silently drops one in an attribute.  So we look at the tag as it was written.
 */
static void
check_entities_in_tag(XmlReader *reader, Place place)
{
	Str rest;

	reader->text.count = 0;
	expat.XML_SetDefaultHandlerExpand(reader->parser, add_text);
	expat.XML_DefaultCurrent(reader->parser);
	expat.XML_SetDefaultHandlerExpand(reader->parser, NULL);

	rest = (Str){reader->text.items, (int) reader->text.count};
	for (str_split(&rest, '&'); rest.data; str_split(&rest, '&'))
	{
		Str name = str_split(&rest, ';');

		if (!str_starts_with(name, STR("#")) && !str_equal(name, STR("amp")) &&
			!str_equal(name, STR("apos")) && !str_equal(name, STR("quot")) &&
			!str_equal(name, STR("lt")) && !str_equal(name, STR("gt")))
			undefined_entity(place, name);
	}
}

static void
start_element(void *argument, const char *name, const char **attributes)
{
	XmlReader *reader = argument;
	XmlElement element = {local_name(name), attributes, NULL_STR, current_place(reader)};

	if (++reader->depth > MAX_DEPTH)
		malformed(element.place, "elements are nested more than %d deep", MAX_DEPTH);
	check_entities_in_tag(reader, element.place);
	reader->text.count = 0;
	reader->stretch = 0;
	reader->start(reader->state, &element);
}

static void
end_element(void *argument, const char *name)
{
	XmlReader *reader = argument;
	XmlElement element = {local_name(name),
						  NULL,
						  {reader->text.items, (int) reader->text.count},
						  current_place(reader)};

	reader->depth--;
	reader->end(reader->state, &element);
	reader->text.count = 0;
}

static void
refuse_declaration(void *argument, const char *name, int is_parameter, const char *value, int len,
				   const char *base, const char *system_id, const char *public_id,
				   const char *notation)
{
	malformed(current_place(argument), "entity declarations are not supported");
}

/* Attribute defaults are refused because, like entities, they can multiply a file's size. */
static void
refuse_attribute(void *argument, const char *element, const char *name, const char *type,
				 const char *default_value, int is_required)
{
	malformed(current_place(argument), "attribute declarations are not supported");
}

static void
refuse_entity(void *argument, const char *name, int is_parameter)
{
	undefined_entity(current_place(argument), str_from_cstring(name));
}

static void *
allocate(size_t size)
{
	return palloc_extended(size, MCXT_ALLOC_HUGE);
}

static void *
reallocate(void *memory, size_t size)
{
	return memory ? repalloc_huge(memory, size) : allocate(size);
}

/* Reads the source's current file. */
void
xml_read(Source *source, const char *path, XmlCallback start, XmlCallback end, void *state)
{
	static const char *const symbols[] = {EXPAT_FUNCTIONS(LIBRARY_SYMBOL)};
	static const XML_Memory_Handling_Suite memory = {allocate, reallocate, array_free};
	XmlReader *reader = palloc(sizeof(XmlReader));
	Str chunk;

	library_load("libexpat.so.1", symbols, &expat, sizeof(expat));
	*reader = (XmlReader){expat.XML_ParserCreate_MM(NULL, &memory, NULL), path, start, end, state};
	array_reserve(&reader->text, 1);
	if (reader->parser == NULL)
		ereport(ERROR, (errcode(ERRCODE_OUT_OF_MEMORY), errmsg("out of memory")));
	expat.XML_SetUserData(reader->parser, reader);
	expat.XML_SetElementHandler(reader->parser, start_element, end_element);
	expat.XML_SetCharacterDataHandler(reader->parser, add_text);
	expat.XML_SetEntityDeclHandler(reader->parser, refuse_declaration);
	expat.XML_SetAttlistDeclHandler(reader->parser, refuse_attribute);
	expat.XML_SetSkippedEntityHandler(reader->parser, refuse_entity);

	do
	{
		chunk = source_read(source);
		reader->stretch += chunk.len;
		if (reader->stretch > MAX_STRETCH_BYTES)
			malformed(current_place(reader), "a tag or a text is longer than %d MB",
					  MAX_STRETCH_BYTES >> 20);
		if (expat.XML_Parse(reader->parser, chunk.data, chunk.len, chunk.len == 0) != XML_STATUS_OK)
			malformed(current_place(reader), "%s%s",
					  expat.XML_ErrorString(expat.XML_GetErrorCode(reader->parser)),
					  chunk.len == 0 ? "; is the file cut off?" : "");
	} while (chunk.len > 0);
	expat.XML_ParserFree(reader->parser);
}

/* NULL_STR if it is absent or empty. */
Str
xml_attribute(const XmlElement *element, const char *name)
{
	for (const char **pair = element->attributes; *pair; pair += 2)
		if (strcmp(local_name(pair[0]), name) == 0 && pair[1][0] != '\0')
			return str_from_cstring(pair[1]);
	return NULL_STR;
}

Str
xml_required(const XmlElement *element, const char *name)
{
	Str value = xml_attribute(element, name);

	if (value.data == NULL)
		malformed(element->place, "<%s> needs the attribute \"%s\"", element->name, name);
	return value;
}
