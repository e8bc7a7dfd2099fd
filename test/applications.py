"""Uses lexsem as an application does, through psycopg.  It prints what fails, and then a count.

Every function and operator in the catalog is called with bound parameters, in each form that
drivers send, and must answer as it does to literals.  The arguments are the connection strings of
a server with the tiny wordnet and of a transaction-mode pooler before it, and the folder test/data.
"""

import struct
import sys
from pathlib import Path

import psycopg
from psycopg import sql
from psycopg.adapt import Dumper, Loader
from psycopg.pq import Format
from psycopg.types import TypeInfo, string
from psycopg.types.json import Jsonb

DIRECT, POOLED, DATA = sys.argv[1], sys.argv[2], Path(sys.argv[3])


class Synset(str):
    def text(self):
        return self.encode()

    def binary(self):
        return b"\1" + self.encode()

    from_text = classmethod(lambda cls, data: cls(data.decode()))
    from_binary = classmethod(lambda cls, data: cls(data[1:].decode()))


class Lexvec(dict):
    def text(self):
        return ("{" + ",".join(f"{key}:{value}" for key, value in self.items()) + "}").encode()

    def binary(self):
        entries = b"".join(struct.pack(">if", *entry) for entry in self.items())
        return struct.pack(">bi", 1, len(self)) + entries

    @classmethod
    def from_text(cls, data):
        entries = (entry.split(b":") for entry in data[1:-1].split(b",") if entry)
        return cls({int(key): float(value) for key, value in entries})

    from_binary = classmethod(lambda cls, data: cls(struct.iter_unpack(">if", data[5:])))


TEXTS = "SELECT definition FROM lexsem.synsets WHERE lexicon = $$default$$ ORDER BY synset"
SETUP = f"""
    CREATE ROLE reader;
    SELECT lexsem.create_space('glosses', 'document', min_count => 1);
    SELECT lexsem.add_corpus('glosses', '{TEXTS}');
    SELECT lexsem.reduce('glosses', 4), lexsem.fit_topics('glosses', 2);
    SELECT lexsem.create_space('near', min_count => 1);
    SELECT lexsem.add_corpus('near', '{TEXTS}');
    SELECT lexsem.load_lmf('{DATA}/birds.xml', 'birds');
    SELECT lexsem.load_omw('{DATA}/hindi.tab', 'hindi')"""

# An argument's value is looked for under its function, then under its name, then under its type.
# An optional one that is found under neither of the first two is given its default.
BY_TYPE = {
    "synset": ["dog.n.01", "cat.n.01"],
    "lexvec": [Lexvec({1: 0.5, 7: 2.0}), Lexvec({7: 1.0, 9: 0.25})],
    "text": ["dog", "the cat's tail"],
    "integer": [2, 3],
    "double precision": [1.5, 2.0],
    "synset[]": [["dog.n.01", "cat.n.01"]],
    "integer[]": [[3, 1]],
    "double precision[]": [[0.5, 2.0]],
    "regconfig": ["simple"],
}
BY_NAME = {
    "text": "Geese or a beast's bank loans",
    "context": "money and loans",
    "word": "bank",
    "word1": "dog",
    "word2": "cats",
    "space": "glosses",
    "query": TEXTS,
    "relation": "hypernym",
    "name": "dog.n.01",
    "role": "reader",
    "model": "banks",
    "tokens": ["the", "bank", "loans", "money"],
    "predicate": "feed",
    "seeds": Jsonb({"firm": ["money"], "land": ["river"]}),
}
LABELLED = """VALUES ('bank', 'a bank lends money', 'firm'), ('bank', 'money in the bank', 'firm'),
    ('bank', 'a muddy river bank', 'land'), ('bank', 'the bank of the river', 'land')"""
CONTEXTS = {"query": f"SELECT column2 FROM ({LABELLED}) v"}
PREFERENCES = {"model": "verbs"}
SEMCOR = b"""<contextfile><context filename="one"><s snum="1">
    <wf cmd="done" pos="NN" lemma="cat" lexsn="1:05:00::">cats</wf></s></context></contextfile>"""
SPACE_WORD = {"word": "animal"}
EXPANSION = {"config": "english", "relations": ["hyponym"], "depth": 2, "lexicon": "default"}
BY_FUNCTION = {
    "add_counts": {"space": "near", "query": "SELECT 'cat', 'dog', 3"},
    "add_paths": {"query": "SELECT 'Toys > Kites'"},
    "antonyms": {"word": "big"},
    "bootstrap": {"model": "new", **CONTEXTS},
    "build_ic": {"ic": "own"},
    "contexts": SPACE_WORD,
    "create_space": {"space": "new", "context": "window"},
    "drop_lexicon": {"lexicon": "birds"},
    "embedding": SPACE_WORD,
    "expand_query": EXPANSION,
    "expansions": EXPANSION,
    "export_lmf": {"lexicon": "birds"},
    "induce_senses": CONTEXTS,
    "load_ic": {"ic": "tiny", "content": (DATA / "ic-tiny.dat").read_bytes()},
    "load_lmf": {"lexicon": "more", "path": f"{DATA}/birds.xml"},
    "load_omw": {"lexicon": "more", "content": (DATA / "hindi.tab").read_bytes()},
    "load_semcor": {"content": SEMCOR},
    "load_wordnet": {"lexicon": "more", "path": f"{DATA}/wordnet"},
    "most_similar": SPACE_WORD,
    "pmi": {"space": "near", "word": "furry", "context": "animal"},
    "prefer": {"word": "dog", **PREFERENCES},
    "remove_corpus": {"query": f"{TEXTS} LIMIT 1"},
    "selectional_association": PREFERENCES,
    "selectional_strength": PREFERENCES,
    "shared_concepts": {"b": "a puppy"},
    "to_pgvector": {"dimensions": 9},
    "topics_of": {"text": "a furry animal"},
    "train": {"query": LABELLED},
    "train_preferences": {
        "query": "VALUES ('feed', 'cat'), ('feed', 'dog'), ('hold', 'ax')",
        **PREFERENCES,
    },
    "translate": {"lexicon": "default"},
    "vector": SPACE_WORD,
    "vectorize": {"text": "a furry animal"},
    "~>": {0: "bank", 1: "money and loans"},
    "<^>": {1: "cat"},
}

# These make what other examples use, so their own are first run for good.
KEPT = {"train", "train_preferences"}

# These rightly have nothing to say.
SILENT = {"validate", "repair"}

OURS = """JOIN pg_depend d ON d.objid = x.oid AND d.deptype = 'e'
    JOIN pg_extension e ON e.oid = d.refobjid AND e.extname = 'lexsem'"""
FUNCTIONS = f"""
    SELECT proname::text, x.oid::regproc::text, prokind = 'a', prorettype::regtype::text,
        ARRAY(SELECT ARRAY[proargnames[n], t::regtype::text, pg_get_function_arg_default(x.oid, n)]
              FROM unnest(proargtypes) WITH ORDINALITY u (t, i), CAST(i AS integer) n ORDER BY n)
    FROM pg_proc x {OURS} AND d.classid = 'pg_proc'::regclass
    WHERE proname NOT LIKE '\\_%' AND prorettype <> 'trigger'::regtype ORDER BY 1, x.oid"""
OPERATORS = f"""
    SELECT oprname::text, oprleft::regtype::text, oprright::regtype::text
    FROM pg_operator x {OURS} AND d.classid = 'pg_operator'::regclass
    WHERE oprright <> 'lexsem._ball'::regtype ORDER BY 1, 2, 3"""


def connect(address):
    """With adapters for both types, in both formats."""
    connection = psycopg.connect(address, autocommit=True, prepare_threshold=None)
    for kind in (Synset, Lexvec):
        info = TypeInfo.fetch(connection, kind.__name__.lower())
        info.register(connection)
        for form, dump, load in (
            (Format.TEXT, kind.text, kind.from_text),
            (Format.BINARY, kind.binary, kind.from_binary),
        ):
            dumper = {"oid": info.oid, "format": form, "dump": staticmethod(dump)}
            loader = {"format": form, "load": lambda _, data, load=load: load(bytes(data))}
            connection.adapters.register_dumper(kind, type("Dump", (Dumper,), dumper))
            connection.adapters.register_loader(info.oid, type("Load", (Loader,), loader))
    return connection


def sample(connection, function, arguments, position):
    name, kind, default = arguments[position]
    for key, table in ((name or position, BY_FUNCTION.get(function, {})), (name, BY_NAME)):
        if key in table and (default is None or table is not BY_NAME):
            return table[key]
    if default is not None:
        return connection.execute(f"SELECT ({default})::{kind}").fetchone()[0]
    if kind not in BY_TYPE or (kind == "text" and name not in (None, "a", "b")):
        raise LookupError(f"test/applications.py has no example of its argument {name}")
    return BY_TYPE[kind][sum(earlier[1] == kind for earlier in arguments[:position])]


def calls(connection):
    """Each name, its query with a {} for each argument, the arguments, and which needs its type."""
    for name, full_name, is_aggregate, result, arguments in connection.execute(FUNCTIONS):
        slots = ", ".join("{}::regconfig" if a[1] == "regconfig" else "{}" for a in arguments)
        call = f"{full_name}({slots})"
        if result in ("tsquery", "void", "xml"):  # psycopg cannot read these in binary
            query = f"SELECT {call}::text"
        else:
            query = f"SELECT {call}" if is_aggregate else f"SELECT * FROM {call}"
        yield name, query, arguments, {0} if is_aggregate or name == "within" else set()
    for name, *kinds in connection.execute(OPERATORS):
        for typed in ({0}, {1}) if kinds == ["synset", "synset"] else ({0},):
            yield name, f"SELECT {{}} {name} {{}}", [(None, kind, None) for kind in kinds], typed


def plain(value):
    """Without the differences between the formats, such as a real's digits."""
    if isinstance(value, dict):
        return plain(list(value.items()))
    if isinstance(value, list | tuple):
        return [plain(part) for part in value]
    return f"{struct.unpack('f', struct.pack('f', value))[0]}" if type(value) is float else value


def answer(connection, query, values=None, binary=False, dumper=None, prepare=False):
    with connection.transaction(force_rollback=True), connection.cursor(binary=binary) as cursor:
        if dumper:
            cursor.adapters.register_dumper(str, dumper)
        return plain(cursor.execute(query, values, prepare=prepare).fetchall())


def with_type(value, kind):
    if kind == "synset[]":
        return [Synset(part) for part in value]
    return Synset(value) if kind == "synset" and value is not None else value


def example(connection, name, query, arguments):
    """A call's values, and its query with those as literals."""
    values = [sample(connection, name, arguments, n) for n in range(len(arguments))]
    literals = [
        f"{sql.Literal(value).as_string(connection)}::{argument[1]}"
        for value, argument in zip(values, arguments, strict=True)
    ]
    return values, query.format(*literals)


def check_call(direct, pooled, name, query, arguments, typed):
    kinds = [argument[1] for argument in arguments]
    values, with_literals = example(direct, name, query, arguments)
    expected = answer(direct, with_literals)
    if name not in SILENT and expected in ([], [[None]]):
        raise LookupError("its example in test/applications.py gives nothing")

    for form, dumper, typed_ones in (
        ("%t", None, typed),
        ("%t", string.StrDumperVarchar, typed),
        ("%b", string.StrBinaryDumper, typed),
        ("%b", string.StrBinaryDumperVarchar, typed),
        ("%t", None, range(len(values))),
        ("%b", None, range(len(values))),
    ):
        bound = [with_type(v, kinds[n]) if n in typed_ones else v for n, v in enumerate(values)]
        text = query.format(*[form] * len(values))
        for connection in (direct, pooled):
            got = answer(connection, text, bound, form == "%b", dumper, connection is direct)
            if got != expected:
                raise AssertionError(f"{text} with {dumper} gave {got}, not {expected}")


def check_pooler():
    """Two clients take turns on two backends, which must keep nothing of either."""
    editor, visitor = connect(POOLED), connect(POOLED)
    with editor.transaction(), visitor.transaction():
        assert (
            len({c.execute("SELECT pg_backend_pid()").fetchone() for c in (editor, visitor)}) == 2
        )
    ask = "SELECT pg_backend_pid(), to_tsvector(%s) @@ lexsem.expand_query('cat')"
    backends = set()
    for word in ("moggy", "mouser", "tabby", "tomcat"):
        with editor.transaction():
            editor.execute(
                "INSERT INTO lexsem.senses (lemma, synset) VALUES (%s, 'cat.n.01')", [word]
            )
            assert editor.execute(ask, [word]).fetchone()[1]
            assert not visitor.execute(ask, [word]).fetchone()[1]
        with editor.transaction():
            editor.execute("SELECT set_config('lexsem.lexicon', %s, true)", ["hindi"])
            assert not editor.execute(ask, [word]).fetchone()[1]
        for _ in range(2):
            backend, found = visitor.execute(ask, [word]).fetchone()
            backends.add(backend)
            assert found
    assert len(backends) == 2


def check_indexes(connection):
    """A generic plan's parameters reach the indexes, and the trigger fills a row from COPY."""
    with connection.transaction(force_rollback=True), connection.cursor(binary=True) as cursor:
        connection.execute("""
            CREATE TABLE items (title varchar, kind synset, v lexvec);
            CREATE TRIGGER keep BEFORE INSERT ON items FOR EACH ROW
                EXECUTE FUNCTION lexsem.concepts_update_trigger(v, 'default', title);
            CREATE INDEX by_kind ON items (kind); CREATE INDEX by_v ON items USING lexvec (v);
            SET LOCAL enable_seqscan = off; SET LOCAL plan_cache_mode = force_generic_plan""")
        with cursor.copy("COPY items (title, kind) FROM STDIN (FORMAT binary)") as copy:
            copy.set_types(["varchar", "synset"])
            copy.write_row(["a young dog", Synset("puppy.n.01")])
            copy.write_row(["sharp axes", Synset("ax.n.01")])
        cursor.adapters.register_dumper(str, string.StrBinaryDumperVarchar)
        for index, clause, value in (
            ("by_kind", "WHERE kind <@ %b", "tool.n.01"),
            ("by_v", "ORDER BY v <=> lexsem.concepts(%b) LIMIT 1", "axe"),
        ):
            cursor.execute(f"SELECT title FROM items {clause}", [value], prepare=True)
            assert cursor.fetchall() == [("sharp axes",)]
            cursor.execute("SELECT pg_stat_get_xact_numscans(%b::regclass)", [index])
            assert cursor.fetchone()[0] > 0, f"{index} was not used"


def main():
    direct, pooled = connect(DIRECT), connect(POOLED)
    direct.prepare_threshold = 5
    direct.execute(SETUP)
    everything = list(calls(direct))
    for name, query, arguments, _ in everything:
        if name in KEPT:
            direct.execute(example(direct, name, query, arguments)[1])
    for name, *call in everything:
        try:
            check_call(direct, pooled, name, *call)
        except (psycopg.Error, LookupError, AssertionError) as error:
            print(f"{name}: {error}")
    check_indexes(direct)
    check_pooler()
    print(len(everything), "calls")


main()
