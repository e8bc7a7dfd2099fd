/*
 * resolve.c
 *	  Finds the synset that a name stands for, in any of the ways that it may be written.
 *
 * These readings of a name are tried in turn:
 *
 * 1. the name of one of the lexicon's own synsets, without the lexicon's prefix;
 * 2. a stored identifier: a sense key, an offset, an ILI or an id from a file;
 * 3. a lemma, a part of speech and a sense number: "dog.n.01", or WordNet::Similarity's "dog#n#1";
 * 4. the full name of any synset;
 * 5. one of the above that another tool has wrapped: "wn:02084071n", "eng-30-02084071-n", or NLTK's
 *    name of a lemma, "dog.n.01.dog".
 */
#include "postgres.h"

#include "lexicon/identifiers.h"
#include "text/fold.h"

#define OFFSET_DIGITS 8

/* Whether the text is one to eight digits. */
static bool
is_number(Str s)
{
	for (int i = 0; i < s.len; i++)
		if (s.data[i] < '0' || s.data[i] > '9')
			return false;
	return s.len > 0 && s.len <= OFFSET_DIGITS;
}

static bool
is_pos_letter(char c)
{
	return c == 'n' || c == 'v' || c == 'a' || c == 's' || c == 'r';
}

/* Corpora keep a head word's marker, as in "preceding(a):00", and write satellites as type 3. */
static Str
canonical_sense_key(char *key, int len, char *percent)
{
	char *marker = memchr(percent, '(', key + len - percent);
	char *after = marker ? memchr(marker, ')', key + len - marker) : NULL;

	if (after)
	{
		memmove(marker, after + 1, key + len - after - 1);
		len -= (int) (after + 1 - marker);
	}
	if (percent + 1 < key + len && percent[1] == '5')
		percent[1] = '3';
	return (Str){key, len};
}

/*
 * Removes the differences between ways of writing one identifier.  Offsets may be 02084071-n,
 * 2084071n or n02084071.  The result replaces what the buffer held.
 */
Str
canonical_identifier(Str name, ByteArray *buffer)
{
	Str digits;
	char *percent;
	char pos;
	char padded[OFFSET_DIGITS + 2];

	name = spell_in_lower_case(str_trim(name), buffer);
	percent = memchr(buffer->items, '%', name.len);
	if (percent)
		return canonical_sense_key(buffer->items, name.len, percent);
	if (name.len < 2)
		return name;

	if (is_pos_letter(name.data[0]))
	{
		pos = name.data[0];
		digits = str_slice(name, 1, name.len);
	}
	else
	{
		pos = name.data[name.len - 1];
		digits = str_slice(name, 0, name.len - (name.data[name.len - 2] == '-' ? 2 : 1));
	}
	if (!is_pos_letter(pos) || !is_number(digits))
		return name;

	memset(padded, '0', OFFSET_DIGITS);
	memcpy(padded + OFFSET_DIGITS - digits.len, digits.data, digits.len);
	padded[OFFSET_DIGITS] = '-';
	padded[OFFSET_DIGITS + 1] = main_pos(pos);
	buffer->count = 0;
	bytes_append(buffer, padded, sizeof(padded));
	return (Str){buffer->items, sizeof(padded)};
}

/*
 * Resolves "lemma.pos.number" or "lemma#pos#number".  A sense with that very spelling and rank is
 * preferred, since WordNet numbers "make-up" and "make up" apart.
 */
static uint32
resolve_by_sense_number(const Lexicon *lexicon, Str name)
{
	int digits = name.len;
	ByteArray buffers[3] = {};
	uint32 by_position = NO_ID;
	int position = 0;
	FoldBuffer folded;
	uint32 word;
	Str lemma;
	int rank;

	while (digits > 0 && name.data[digits - 1] != '.' && name.data[digits - 1] != '#')
		digits--;
	if (digits < 4 || name.data[digits - 3] != name.data[digits - 1] ||
		!is_number(str_slice(name, digits, name.len)))
		return NO_ID;
	rank = pg_strtoint32(str_to_cstring(str_slice(name, digits, name.len)));
	lemma = spell_in_lower_case(spell_with_spaces(str_slice(name, 0, digits - 3), &buffers[0]),
								&buffers[1]);
	word = strtab_id(&lexicon->keys, fold_word(lemma, &folded));
	if (word == NO_ID)
		return NO_ID;

	for_each_in(sense, lexicon->senses, word)
	{
		if (main_pos(sense->pos) != main_pos((char) pg_ascii_tolower(name.data[digits - 2])))
			continue;
		if (++position == rank)
			by_position = sense->synset;
		for_each_in(member, lexicon->members, sense->synset)
		{
			if (member->word == word && member->rank == rank &&
				str_equal(lemma,
						  spell_in_lower_case(strtab_string(&lexicon->spellings, member->spelling),
											  &buffers[2])))
				return sense->synset;
		}
	}
	return by_position;
}

static uint32
resolve_plain_name(const Identifiers *identifiers, Str name)
{
	const Lexicon *lexicon = identifiers->lexicon;
	const Strtab *synsets = &lexicon->taxonomy->names;
	ByteArray buffer = {};
	uint32 id;
	uint32 synset = NO_ID;

	/* A name without a prefix is first tried as the lexicon's own. */
	for (uint32 level = strtab_count(&lexicon->levels); level-- > 0 && synset == NO_ID;)
	{
		Str owner = strtab_string(&lexicon->levels, level);

		synset = strtab_id(synsets,
						   str_equal(owner, STR(DEFAULT_LEXICON))
							   ? name
							   : str_from_cstring(psprintf("%s:%.*s", owner.data, STR_ARGS(name))));
	}
	if (synset != NO_ID)
		return synset;

	id = strtab_id(&identifiers->names, canonical_identifier(name, &buffer));
	if (id != NO_ID)
		return layered_get(identifiers->meanings, id)->synset;
	synset = resolve_by_sense_number(lexicon, name);
	return synset != NO_ID ? synset : strtab_id(synsets, name);
}

/* Resolves "SYNSET.LEMMA" if the synset has that lemma.  Both parts may hold points themselves. */
static uint32
resolve_lemma_name(const Identifiers *identifiers, Str name)
{
	const Lexicon *lexicon = identifiers->lexicon;
	FoldBuffer folded;

	for (int dot = 1; dot < Min(name.len, MAX_WORD_BYTES); dot++)
	{
		uint32 synset;
		uint32 word;

		if (name.data[dot] != '.' || !is_number(str_slice(name, dot - 1, dot)))
			continue;
		synset = resolve_plain_name(identifiers, str_slice(name, 0, dot));
		word = strtab_id(&lexicon->keys, fold_word(str_slice(name, dot + 1, name.len), &folded));
		if (synset != NO_ID)
			for_each_in(member, lexicon->members, synset)
				if (member->word == word)
					return synset;
	}
	return NO_ID;
}

/* Returns NO_ID if nothing has that name. */
uint32
resolve_name(const Identifiers *identifiers, Str name)
{
	/* What BabelNet, the Multilingual Central Repository and others put before 3.0's offsets. */
	static const char *const prefixes[] = {"wn:",     "wn30:",   "wn30-",
										   "eng-30-", "ili-30-", "omw-en-"};
	uint32 synset = resolve_plain_name(identifiers, name);

	if (synset == NO_ID && str_trim(name).len < name.len)
		return resolve_name(identifiers, str_trim(name));
	for (size_t i = 0; i < lengthof(prefixes) && synset == NO_ID; i++)
	{
		int len = (int) strlen(prefixes[i]);

		if (name.len > len && pg_strncasecmp(name.data, prefixes[i], len) == 0 &&
			is_number(str_slice(name, len, len + 1)))
			synset = resolve_plain_name(identifiers, str_slice(name, len, name.len));
	}
	return synset != NO_ID ? synset : resolve_lemma_name(identifiers, name);
}
