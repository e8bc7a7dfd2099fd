/*
 * xml_text.c
 *	  Spells text for the XML that export_lmf() writes.
 */
#include "postgres.h"

#include "lib/stringinfo.h"

#include "util/str.h"

/* Safe in an attribute too, where a parser would turn bare line ends and tabs into spaces. */
PG_FUNCTION_INFO_V1(lexsem_xml_escape);
Datum
lexsem_xml_escape(PG_FUNCTION_ARGS)
{
	static const char *const entities[256] = {['&'] = "&amp;",  ['<'] = "&lt;",  ['>'] = "&gt;",
											  ['"'] = "&quot;", ['\t'] = "&#9;", ['\n'] = "&#10;",
											  ['\r'] = "&#13;"};
	Str text = PG_GETARG_STR(0);
	StringInfoData out;

	initStringInfo(&out);
	for (int i = 0; i < text.len; i++)
	{
		uint8 c = text.data[i];
		Str rest = str_slice(text, i, text.len);

		if (entities[c])
			appendStringInfoString(&out, entities[c]);
		else if (c < ' ' || (c == 0xEF && (str_starts_with(rest, STR("\xEF\xBF\xBE")) ||
										   str_starts_with(rest, STR("\xEF\xBF\xBF")))))
			ereport(ERROR, (errcode(ERRCODE_INVALID_XML_CONTENT),
							errmsg("XML cannot hold a character that the lexicon has"),
							errdetail("It is at byte %d of \"%.*s\".", i + 1, STR_ARGS(text))));
		else
			appendStringInfoCharMacro(&out, (char) c);
	}
	return str_to_datum((Str){out.data, out.len});
}

/* Any text as part of an id: other bytes than ASCII letters, digits and dots become "_XX". */
PG_FUNCTION_INFO_V1(lexsem_xml_id);
Datum
lexsem_xml_id(PG_FUNCTION_ARGS)
{
	Str text = PG_GETARG_STR(0);
	StringInfoData out;

	initStringInfo(&out);
	for (int i = 0; i < text.len; i++)
	{
		uint8 c = text.data[i];

		if (c == '.' || is_ascii_alnum((char) c))
			appendStringInfoCharMacro(&out, (char) c);
		else
			appendStringInfo(&out, "_%02X", c);
	}
	return str_to_datum((Str){out.data, out.len});
}
