/*
 * foreign_literals.c
 *	  Refuses a call of a taxonomy operator that was meant for another type.
 *
 * Text casts to synset implicitly, and an untyped literal can be read as one.  So the parser
 * resolves these to our operators:
 *
 *		text_column @> '{"a":1}'
 *		'[1,2]' <-> '[3,4]'
 *
 * Their author forgot a cast to jsonb or vector, and would get a type error without this extension.
 * The types do not distinguish such calls from intended ones, but the literals do.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "taxonomy/planner.h"

/* Whether the text is written as JSON, an array, a vector, a range or a point would be. */
static bool
looks_like_a_container(Str literal)
{
	Str text = str_trim(literal);

	if (text.len < 2)
		return false;
	if (text.data[0] == '{')
		return text.data[text.len - 1] == '}';
	return strchr("[(", text.data[0]) && strchr("])", text.data[text.len - 1]) &&
		   !is_ascii_letter(text.data[1]) && !IS_HIGHBIT_SET(text.data[1]);
}

static bool
any_is_a_synset(const Str *names, int count)
{
	MemoryContext context;
	const Taxonomy *taxonomy = planner_taxonomy(&context);
	bool found = taxonomy == NULL; /* we cannot tell, so raise no error */

	for (int i = 0; i < count && !found; i++)
		found = strtab_id(&taxonomy->names, names[i]) != NO_ID;
	MemoryContextDelete(context);
	return found;
}

/*
 * Raises an error if a literal looks like a container, and nothing shows that synsets are meant:
 * neither argument has the type synset of its own, and no literal names a synset.
 */
void
refuse_foreign_literals(PlannerInfo *root, const FuncExpr *call)
{
	Str container = NULL_STR;
	Str literals[2];
	int count = 0;

	/* Bound parameters look like literals by now, but data must never cause this error. */
	if (root == NULL || (root->glob->boundParams && root->glob->boundParams->numParams > 0))
		return;
	for (int i = 0; i < 2; i++)
	{
		Node *argument = list_nth(call->args, i);

		if (IsA(argument, Const) && !((Const *) argument)->constisnull)
		{
			literals[count] = str_from_datum(((Const *) argument)->constvalue);
			if (looks_like_a_container(literals[count]))
				container = literals[count];
			count++;
		}
		else if (!IsA(argument, FuncExpr) ||
				 ((FuncExpr *) argument)->funcformat != COERCE_IMPLICIT_CAST)
			return;
	}
	if (container.data && !any_is_a_synset(literals, count))
		ereport(
			ERROR,
			(errcode(ERRCODE_DATATYPE_MISMATCH),
			 errmsg("operator compares synsets, but \"%.*s\" is not one", STR_ARGS(container)),
			 errdetail("Text and untyped literals are taken for the names of synsets."),
			 errhint("Cast the arguments to the type that you mean, such as jsonb or vector.")));
}
