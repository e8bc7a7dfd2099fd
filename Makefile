EXTENSION = lexsem
EXTVERSION = 0.1.0

MODULE_big = lexsem
OBJS = $(patsubst %.c,%.o,$(sort $(wildcard src/*.c src/*/*.c)))
SQL_AREAS = $(sort $(wildcard sql/[0-9]*.sql))
DATA_built = lexsem--$(EXTVERSION).sql

# Contraction is off so that every CPU rounds alike.
PG_CPPFLAGS = -Isrc
PG_CFLAGS = -MMD -ffp-contract=off -fno-math-errno -fno-semantic-interposition
SHLIB_LINK = -lutf8proc -ldl -lm -Wl,--version-script=src/exports.map
EXTRA_CLEAN = $(OBJS:.o=.d) build
override with_llvm = no

TEST_OPTS = --inputdir=test --encoding=UTF8 --no-locale --load-extension=lexsem
REGRESS = $(sort $(basename $(notdir $(wildcard test/sql/*.sql))))
REGRESS_OPTS = $(TEST_OPTS)
ISOLATION = $(sort $(basename $(notdir $(wildcard test/specs/*.spec))))
ISOLATION_OPTS = $(TEST_OPTS) --outputdir=.
TAP_TESTS = 1
PROVE_TESTS = test/t/*.pl
PROVE_FLAGS = -I test/lib

PG_CONFIG ?= pg_config

# These goals install what they lack and build in a sandbox, so they must work without PGXS.
SANDBOX_GOALS = demo psql test test-all bench accuracy lint

ifneq ($(filter-out $(SANDBOX_GOALS),$(or $(MAKECMDGOALS),all)),)
PGXS := $(shell $(PG_CONFIG) --pgxs)
ifeq ($(wildcard $(PGXS)),)
$(error PostgreSQL's development files are missing: run "tools/packages build", or set PG_CONFIG)
endif
include $(PGXS)
-include $(OBJS:.o=.d)

$(DATA_built): $(SQL_AREAS)
	cat $^ > $@
endif

.PHONY: $(SANDBOX_GOALS)

demo psql test test-all bench accuracy lint:
	@PG_CONFIG='$(PG_CONFIG)' tools/run $@ $(ARGS)
