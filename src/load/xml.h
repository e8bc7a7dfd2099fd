/*
 * xml.h
 *	  Streams an XML file through expat.  Nothing is fetched, and no entity may be declared.
 */
#ifndef LEXSEM_LOAD_XML_H
#define LEXSEM_LOAD_XML_H

#include "load/lines.h"
#include "load/source.h"

/* An element, valid only during the callback.  Names come without their namespace prefix. */
typedef struct XmlElement
{
	const char *name;
	const char **attributes; /* only for the start callback */
	Str text;                /* only for the end callback: the text after its last child */
	Place place;
} XmlElement;

typedef void (*XmlCallback)(void *state, const XmlElement *element);

extern void xml_read(Source *source, const char *path, XmlCallback start, XmlCallback end,
					 void *state);
extern Str xml_attribute(const XmlElement *element, const char *name);
extern Str xml_required(const XmlElement *element, const char *name);

#endif
