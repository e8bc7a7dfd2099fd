/*
 * old_grants.c
 *	  Takes back what grant_read() granted in release 0.1.0 and no longer does.
 *
 * The update script needs this to be C, for two reasons.  Only its grantor can revoke a grant, and
 * SET ROLE is refused when the database's owner updates a trusted extension.  And a GRANT or REVOKE
 * in an extension's script records the table's whole ACL as the extension's own, after which
 * pg_dump leaves the users' grants out.
 */
#include "postgres.h"

#include "access/xact.h"
#include "commands/extension.h"
#include "miscadmin.h"
#include "parser/parser.h"

#include "pg/query.h"
#include "util/array.h"

/*
 * Lists the GRANT and REVOKE commands to run, each with its grantor.
 *
 * A role that grant_read() was called for is recognized by its grant on the column documents.key.
 * It loses SELECT on each private table, unless it may insert into that table or may read the
 * stored texts.  A role that may insert, and could read the table only through its membership in
 * such a role, first gets a grant of its own.
 */
#define COMMANDS_QUERY                                                                             \
	"WITH grants AS ("                                                                             \
	"  SELECT relation, open_columns, grantor, grantee, privilege_type,"                           \
	"    CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END AS role"                \
	"  FROM lexsem._private_tables() JOIN pg_class c ON c.oid = relation, aclexplode(relacl)),"    \
	" closed AS ("                                                                                 \
	"  SELECT * FROM grants WHERE privilege_type = 'SELECT'"                                       \
	"    AND relation <> 'lexsem.corpus_tokens'::regclass"                                         \
	"    AND grantee IN (SELECT a.grantee FROM pg_attribute, aclexplode(attacl) a"                 \
	"                    WHERE attrelid = 'lexsem.documents'::regclass AND attname = 'key')"       \
	"    AND NOT has_column_privilege(grantee, 'lexsem.documents', 'tokens', 'SELECT')"            \
	"    AND NOT has_table_privilege(grantee, relation, 'INSERT'))"                                \
	" SELECT grantor::bigint, format('GRANT SELECT ON %s TO %s', relation, role), 1 FROM grants g" \
	"  WHERE privilege_type = 'INSERT' AND relation IN (SELECT relation FROM closed)"              \
	"    AND has_table_privilege(grantee, relation, 'SELECT')"                                     \
	"    AND (relation, grantee, 'SELECT') NOT IN"                                                 \
	"      (SELECT relation, grantee, privilege_type FROM grants)"                                 \
	" UNION ALL SELECT grantor::bigint,"                                                           \
	"  format('REVOKE SELECT ON %s FROM %s CASCADE', relation, role), 2 FROM closed"               \
	" UNION ALL SELECT grantor::bigint,"                                                           \
	"  format('GRANT SELECT (%s) ON %s TO %s', open_columns, relation, role), 3 FROM closed"       \
	"  WHERE open_columns IS NOT NULL"                                                             \
	" ORDER BY 3"

typedef struct GrantCommand
{
	Oid grantor;
	const char *sql;
} GrantCommand;

typedef ARRAY_OF(GrantCommand) GrantCommands;

static void
add_command(void *commands, QueryRow *row)
{
	array_push((GrantCommands *) commands,
			   (GrantCommand){(Oid) row_int64(row, 0), str_to_cstring(row_str(row, 1))});
}

static void
run_as_grantor(GrantCommand command)
{
	RawStmt *parsed = linitial_node(RawStmt, raw_parser(command.sql, RAW_PARSE_DEFAULT));
	bool in_script = creating_extension;
	Oid caller;
	int context;

	if (!has_privs_of_role(GetUserId(), command.grantor))
		ereport(ERROR, (errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
						errmsg("permission denied to change the grants that role \"%s\" made",
							   GetUserNameFromId(command.grantor, false)),
						errhint("A superuser may.")));
	GetUserIdAndSecContext(&caller, &context);
	SetUserIdAndSecContext(command.grantor, context | SECURITY_LOCAL_USERID_CHANGE);
	creating_extension = false; /* after an error, it is cleared anyway */
	ExecuteGrantStmt(castNode(GrantStmt, parsed->stmt));
	creating_extension = in_script;
	SetUserIdAndSecContext(caller, context);
	CommandCounterIncrement();
}

PG_FUNCTION_INFO_V1(lexsem_revoke_old_grants);
Datum
lexsem_revoke_old_grants(PG_FUNCTION_ARGS)
{
	GrantCommands commands = {};

	table_require(TABLE_VOCABULARY, table_oid(TABLE_VOCABULARY), ACL_GRANT_OPTION_FOR(ACL_SELECT));
	query_write(COMMANDS_QUERY, NULL, add_command, &commands);
	for (size_t i = 0; i < commands.count; i++)
		run_as_grantor(commands.items[i]);
	PG_RETURN_VOID();
}
