#!/usr/bin/env bash
# Compares the containers of src/util with PostgreSQL's, by the jobs of containers.c.  It prints the
# cost of one step, as valgrind simulates it with a last-level cache of 2 MB.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
# shellcheck source=tools/sandbox.sh
source tools/sandbox.sh

sandbox_create
# shellcheck disable=SC2046 # the flags are several words
cc $(pg_config --cflags) -shared -fPIC -fno-semantic-interposition -D_GNU_SOURCE -Isrc \
	-I"$("$PG_CONFIG" --includedir-server)" -o containers.so \
	"$root/bench/containers.c" src/util/{array,perfect_hash,strtab,top_k}.c
unprivileged initdb -D "$sandbox/data" --no-sync -A trust >/dev/null
echo "LOAD '$PWD/containers.so'" |
	unprivileged valgrind -q --tool=callgrind --callgrind-out-file=counts --toggle-collect='measure_*' \
		--cache-sim=yes --LL=2097152,16,64 --branch-sim=yes postgres --single -D "$sandbox/data" -c log_checkpoints=off postgres >/dev/null

printf '%-24s %12s %12s %14s\n' job instructions 'cache misses' mispredictions
callgrind_annotate --inclusive=yes --threshold=100 --auto=no --show-percs=no --show=Ir,DLmr,Bcm counts |
	sed -n 's/,//g; s/[^ ]*containers\.c:measure_\([a-z_]*\) \[.*/\1/p' |
	awk '{ printf "%-24s %12.1f %12.2f %14.2f\n", $4, $1 / 1e6, $2 / 1e6, $3 / 1e6 }' | sort
