/*
 * pictures.c
 *	  Parts of the taxonomy drawn as text, and as DOT.
 */
#include "postgres.h"

#include "taxonomy/links.h"

/* Each level is indented, so the output grows with the square of the depth. */
#define MAX_TREE_DEPTH 1000

typedef struct TreeDrawing
{
	FunctionCallInfo fcinfo;
	const Taxonomy *taxonomy;
	Walk walk;
	StringInfoData indent;
} TreeDrawing;

/* Draws a synset's hyponyms.  One that has several parents is expanded only nearest to the top. */
static void
draw_children(TreeDrawing *tree, uint32 index, uint32 max_steps)
{
	Visit visit = tree->walk.visits.items[index];
	int indent = tree->indent.len;

	check_stack_depth();
	if (visit.steps == max_steps)
		return;
	for_each_in(hyponym, tree->taxonomy->down, visit.node)
	{
		bool is_last = hyponym + 1 == hyponym_end;
		uint32 child = walk_find(&tree->walk, *hyponym);
		bool is_here = tree->walk.visits.items[child].previous == index;

		appendStringInfo(&tree->indent, "%s%s%s", is_last ? "`-- " : "|-- ",
						 synset_name(tree->taxonomy, *hyponym).data, is_here ? "" : " (again)");
		put_row(tree->fcinfo, CStringGetTextDatum(tree->indent.data));
		tree->indent.len = indent;
		appendStringInfoString(&tree->indent, is_last ? "    " : "|   ");
		if (is_here)
			draw_children(tree, child, max_steps);
		tree->indent.len = indent;
	}
}

/* (synset, depth) */
PG_FUNCTION_INFO_V1(lexsem_tree);
Datum
lexsem_tree(PG_FUNCTION_ARGS)
{
	TreeDrawing tree = {fcinfo, site_taxonomy(call_site(fcinfo))};
	uint32 root = synset_argument(fcinfo, 0, tree.taxonomy);
	uint32 depth = depth_argument(fcinfo, 1);

	begin_rows(fcinfo);
	if (root == NO_ID)
		return (Datum) 0;
	tree.walk = walk_down(tree.taxonomy, root, depth);
	if (tree.walk.visits.items[tree.walk.visits.count - 1].steps > MAX_TREE_DEPTH)
		ereport(ERROR, (errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
						errmsg("cannot draw a tree more than %d levels deep", MAX_TREE_DEPTH),
						errhint("Pass a smaller depth.")));
	initStringInfo(&tree.indent);
	put_row(fcinfo, synset_datum(tree.taxonomy, root));
	draw_children(&tree, 0, depth);
	return (Datum) 0;
}

static void
append_dot_id(StringInfo out, Str name)
{
	appendStringInfoChar(out, '"');
	for (int i = 0; i < name.len; i++)
	{
		if (name.data[i] == '"' || name.data[i] == '\\' || name.data[i] == '\n')
			appendStringInfoChar(out, '\\');
		appendStringInfoChar(out, (char) (name.data[i] == '\n' ? 'n' : name.data[i]));
	}
	appendStringInfoChar(out, '"');
}

/* Draws the given synsets, in bold, and all their ancestors. */
PG_FUNCTION_INFO_V1(lexsem_graphviz);
Datum
lexsem_graphviz(PG_FUNCTION_ARGS)
{
	const Taxonomy *taxonomy = site_taxonomy(call_site(fcinfo));
	StrArray names = array_to_strs(PG_GETARG_DATUM(0));
	StringInfoData out;
	Walk walk = {};

	initStringInfo(&out);
	appendStringInfoString(&out, "digraph lexsem {\n  rankdir=BT;\n");
	for (size_t i = 0; i < names.count; i++)
	{
		uint32 synset = strtab_id(&taxonomy->names, names.items[i]);

		if (synset == NO_ID || !walk_visit(&walk, synset, 0, NO_ID))
			continue;
		appendStringInfoString(&out, "  ");
		append_dot_id(&out, names.items[i]);
		appendStringInfoString(&out, " [style=bold];\n");
	}
	for (uint32 next = 0; next < walk.visits.count; next++)
	{
		uint32 node = walk.visits.items[next].node;

		for_each_in(parent, taxonomy->up, node)
		{
			walk_visit(&walk, *parent, 0, next);
			appendStringInfoString(&out, "  ");
			append_dot_id(&out, synset_name(taxonomy, node));
			appendStringInfoString(&out, " -> ");
			append_dot_id(&out, synset_name(taxonomy, *parent));
			appendStringInfoString(&out, ";\n");
		}
	}
	appendStringInfoChar(&out, '}');
	return str_to_datum((Str){out.data, out.len});
}
