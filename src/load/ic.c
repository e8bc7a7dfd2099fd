/*
 * ic.c
 *	  Reads WordNet::Similarity's .dat files of counts.
 */
#include "postgres.h"

#include <math.h>

#include "load/counts.h"
#include "load/offsets.h"
#include "load/source.h"
#include "pg/progress.h"

static double
read_count(Lines *lines)
{
	Str field = lines_word(lines, "a count");
	char *text = str_to_cstring(field);
	char *end;
	double count = strtod(text, &end);

	if (*end != '\0' || !(count >= 0) || isinf(count))
		malformed(lines->place, "expected a count, not \"%.*s\"", STR_ARGS(excerpt(field)));
	pfree(text);
	return count;
}

/*
 * Loads one file.  After a line that names the WordNet version, each line has an offset with its
 * part of speech, a count, and the word "ROOT" if the synset is a root: "1740n 1915712 ROOT".
 */
static void
load_counts(FunctionCallInfo fcinfo, Offsets *offsets, Str ic, Lines lines)
{
	bool *seen = new_zeroed_array(bool, offsets->synsets.count);
	int64 skipped = 0;
	RowWriter *writer;
	int64 loaded;

	require_new_ic(ic);
	writer = open_count_writer();
	while (lines_next(&lines))
	{
		Str offset = lines_word(&lines, "an offset");
		uint32 found;
		double count;

		if (offset.data[0] == '#' ||
			(offset.len >= 7 && pg_strncasecmp(offset.data, "wnver::", 7) == 0))
			continue;
		found = find_offset(offsets, offset, lines.place);
		count = read_count(&lines);
		if (lines.line.len > 0 && (str_trim(lines.line).len != 4 ||
								   pg_strncasecmp(str_trim(lines.line).data, "ROOT", 4) != 0))
			malformed(lines.place, "expected \"ROOT\" or nothing after the count, not \"%.*s\"",
					  STR_ARGS(excerpt(str_trim(lines.line))));
		if (found == NO_ID)
			skipped++;
		else if (seen[found])
			malformed(lines.place, "synset %.*s has a count already", STR_ARGS(offset));
		else
		{
			seen[found] = true;
			write_count(writer, ic, offsets->synsets.items[found], count);
		}
	}
	loaded = writer_close(writer);
	if (loaded == 0 || skipped > loaded)
		ereport(ERROR, (errcode(ERRCODE_BAD_COPY_FILE_FORMAT),
						errmsg("file \"%s\" holds no counts for this WordNet", lines.place.path),
						errdetail("Of its offsets, %lld are known and %lld are not.",
								  (long long) loaded, (long long) skipped)));
	put_row(fcinfo, str_to_datum(ic), Int64GetDatum(loaded), Int64GetDatum(skipped));
}

/* Returns the name under which a file is loaded: "brown" for "ic-brown.dat". */
static Str
name_of_file(const SourceFile *file)
{
	Str name = str_from_cstring(file->name);

	if (str_ends_with(name, STR(".dat")))
		name.len -= 4;
	return str_starts_with(name, STR("ic-")) ? str_slice(name, 3, name.len) : name;
}

/*
 * load_ic(path, ic, content, wordnet).  If a name is given, the file of that name is loaded.  If
 * there is just one file, it is loaded under that name, whatever it is called.
 */
PG_FUNCTION_INFO_V1(lexsem_load_ic);
Datum
lexsem_load_ic(PG_FUNCTION_ARGS)
{
	Source *source = source_open(PG_GETARG_STR(0), PG_GETARG_STR(2));
	Offsets *offsets = read_offsets(PG_GETARG_STR(3));
	Str wanted = PG_GETARG_STR(1);
	Lines first_other = {};
	int nothers = 0;
	int nloaded = 0;
	SourceFile file;

	begin_rows(fcinfo);
	while (source_next_file(source, &file))
	{
		if (file.is_only && !PG_ARGISNULL(2))
			require_argument(fcinfo, 1, "ic");
		if (!file.is_only && !file_has_suffix(&file, ".dat"))
			continue;
		if (wanted.data == NULL || str_equal(name_of_file(&file), wanted))
		{
			load_counts(fcinfo, offsets, name_of_file(&file),
						lines_begin(file.path, source_read_all(source)));
			nloaded++;
		}
		else if (nothers++ == 0)
			first_other = lines_begin(file.path, source_read_all(source));
	}
	if (nloaded == 0 && nothers == 1)
		load_counts(fcinfo, offsets, wanted, first_other);
	else if (nloaded == 0)
		ereport(ERROR, (errcode(ERRCODE_UNDEFINED_FILE),
						nothers == 0
							? errmsg("\"%s\" holds no .dat file, or is empty", source_label(source))
							: errmsg("\"%s\" holds several .dat files, and none is ic-%.*s.dat",
									 source_label(source), STR_ARGS(wanted))));
	progress_end();
	return (Datum) 0;
}
