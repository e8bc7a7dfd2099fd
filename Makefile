EXTENSION = lexsem
EXTVERSION = 0.2.0
PREVIOUS_VERSION = 0.1.0

MODULE_big = lexsem
OBJS = $(patsubst %.c,%.o,$(sort $(wildcard src/*.c src/*/*.c)))
SQL_AREAS = $(sort $(wildcard sql/[0-9]*.sql))
UPDATE_STEPS = $(sort $(wildcard sql/update/*.sql))
LAST_STEPS = sql/98_new_tables.sql sql/99_placement.sql
CREATE_SQL = lexsem--$(EXTVERSION).sql
UPDATE_SQL = lexsem--$(PREVIOUS_VERSION)--$(EXTVERSION).sql
DATA_built = $(CREATE_SQL) $(UPDATE_SQL)
DATA = $(wildcard sql/releases/lexsem--*.sql)

# Contraction is off so that every CPU rounds alike.
PG_CPPFLAGS = -Isrc -DLEXSEM_VERSION='"$(EXTVERSION)"'
PG_CFLAGS = -std=gnu23 -MMD -MP -ffp-contract=off -fno-math-errno -fno-semantic-interposition
SHLIB_LINK = -lutf8proc -ldl -lm -Wl,--version-script=src/exports.map
EXTRA_CLEAN = $(OBJS:.o=.d) build
override with_llvm = no

# tools/fuzz sets this.
ifdef FUZZ
override CC = clang-22
OBJS += test/fuzz/driver.o
PG_CFLAGS += -w -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
SHLIB_LINK += $(shell $(CC) -print-file-name=libclang_rt.fuzzer_no_main-$$(uname -m).a) -lstdc++ \
	$(foreach f,palloc palloc0 palloc_extended repalloc_huge,-Wl,--wrap=$(f))
endif

# "make test-all" sets this.  It turns on the assertions in our code and in the server's inline functions.
ifdef ASSERTIONS
OBJS += test/assertions.o
PG_CPPFLAGS += -DUSE_ASSERT_CHECKING=1
endif

# "make fit" sets this.  See bench/fit.py.
ifdef FIT
OBJS += bench/fit.o
PG_CPPFLAGS += -DLEXSEM_FIT
SHLIB_LINK := $(filter-out %exports.map,$(SHLIB_LINK))
endif

TEST_OPTS = --inputdir=test --encoding=UTF8 --no-locale --load-extension=lexsem
REGRESS = $(sort $(basename $(notdir $(wildcard test/sql/*.sql))))
REGRESS_OPTS = $(TEST_OPTS)
ISOLATION = $(sort $(basename $(notdir $(wildcard test/specs/*.spec))))
ISOLATION_OPTS = $(TEST_OPTS) --outputdir=.
TAP_TESTS = 1
PROVE_TESTS = test/t/*.pl
override PROVE_FLAGS += -I test/lib

PG_CONFIG ?= pg_config

# These goals install what they lack and build in a sandbox, so they must work without PGXS.
SANDBOX_GOALS = demo psql test test-all bench accuracy fit lint fuzz keep-dump

ifneq ($(filter-out $(SANDBOX_GOALS),$(or $(MAKECMDGOALS),all)),)
PGXS := $(shell $(PG_CONFIG) --pgxs)
ifeq ($(wildcard $(PGXS)),)
$(error PostgreSQL's development files are missing: run "tools/packages build", or set PG_CONFIG)
endif
include $(PGXS)
-include $(OBJS:.o=.d)

$(CREATE_SQL): $(SQL_AREAS)
	cat $^ > $@

$(UPDATE_SQL): tools/update_script.pl $(CREATE_SQL) $(UPDATE_STEPS) $(LAST_STEPS)
	perl $^ > $@

src/pg/version.o: Makefile

# Any change to the sources may change what an image holds, so their checksum is the images' format.
SOURCES = $(sort $(wildcard src/*.c src/*/*.[ch]) $(SQL_AREAS))
src/image/store.o: $(SOURCES)
src/image/store.o: override CPPFLAGS += -DSOURCE_CHECKSUM=$(firstword $(shell cat $(SOURCES) | cksum))U

.DELETE_ON_ERROR:
endif

.PHONY: $(SANDBOX_GOALS)

$(SANDBOX_GOALS):
	@PG_CONFIG='$(PG_CONFIG)' tools/run $@ $(ARGS)
