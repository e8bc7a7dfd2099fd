# shellcheck shell=bash
# A throw-away PostgreSQL with lexsem in it.  Source this from the project's root.
#
# PostgreSQL finds its files relative to its program.  So copies of the programs, beside links to
# everything else, make an installation that lexsem can go into without touching the real one.

sandbox_programs=(postgres initdb pg_ctl pg_config psql createdb pg_dump pg_dumpall pg_restore
	pg_basebackup pg_controldata pg_isready pg_resetwal pg_upgrade pg_waldump pgbench vacuumdb)

# PostgreSQL refuses to run as root.
unprivileged() {
	if ((EUID == 0)); then
		setpriv --reuid=nobody --regid=nogroup --clear-groups env HOME="$sandbox" USER=nobody "$@"
	else
		"$@"
	fi
}

sandbox_remove() {
	local pid_file
	while IFS= read -r pid_file; do
		unprivileged pg_ctl -s -D "${pid_file%/*}" -m immediate stop 2>/dev/null || true
	done < <(find "$sandbox" -name postmaster.pid)
	rm -rf "$sandbox"
}

link_entries() {
	mkdir -p "$sandbox/install$1"
	find "$1/" -mindepth 1 -maxdepth 1 ! -name 'lexsem*' ! -name extension \
		-exec ln -sfn -t "$sandbox/install$1" {} +
}

# Some builds, such as conda-forge's, cannot be moved.  From 18 on, settings can lead them here.
point_server_to_sandbox() {
	export TEMP_CONFIG=$sandbox/sandbox.conf # TAP's servers read it too
	: >"$TEMP_CONFIG"
	[[ $("$sandbox/install$("$1" --bindir)/pg_config" --sharedir) != "$sandbox"/* ]] || return 0
	if (($("$1" --version | grep -oE '[0-9]+' | head -1) < 18)); then
		echo "This PostgreSQL cannot run from a copy: use \"make install installcheck\" instead." >&2
		exit 1
	fi
	printf '%s\n' "extension_control_path = '$sandbox/install$("$1" --sharedir)'" \
		"dynamic_library_path = '$sandbox/install$("$1" --pkglibdir)'" >"$TEMP_CONFIG"
}

# Builds in build/, which is kept, and leaves the shell in a copy of that with the programs on PATH.
sandbox_create() {
	local pg_config bindir build program
	pg_config=$(command -v "${PG_CONFIG:-pg_config}")
	bindir=$("$pg_config" --bindir)
	build=$PWD/build/$("$pg_config" --version | tr -cs '[:alnum:].' -)${COPT:+strict}${FUZZ:+fuzz}${FIT:+fit}${ASSERTIONS:+assert}
	sandbox=$(mktemp -d /tmp/lexsem.XXXXXX)
	trap sandbox_remove EXIT
	trap 'exit 130' INT TERM HUP
	unset "${!PG@}"

	echo "Building lexsem for $("$pg_config" --version)"
	mkdir -p "$build"
	find "$build" \( -name '*.[ch]' -o -name '*.sql' \) -delete
	tar -c --exclude='*.[od]' Makefile lexsem.control sql src bench/fit.c test/assertions.c test/fuzz tools/update_script.pl | tar -x -C "$build"
	PATH=$PATH:$bindir MAKEFLAGS='' make -s -C "$build" -j"$(nproc)" PG_CONFIG="$pg_config"

	mkdir -p "$sandbox/install$bindir" "$sandbox/project"
	for program in "${sandbox_programs[@]}"; do
		cp "$bindir/$program" "$sandbox/install$bindir"
	done
	link_entries "$("$pg_config" --pkglibdir)"
	link_entries "$("$pg_config" --sharedir)"
	link_entries "$("$pg_config" --sharedir)/extension"
	PATH=$PATH:$bindir MAKEFLAGS='' make -s -C "$build" install PG_CONFIG="$pg_config" DESTDIR="$sandbox/install"

	point_server_to_sandbox "$pg_config"

	cp -r Makefile README.md lexsem.control sql src docs demo test expected "$sandbox/project"
	chmod -R a+rX "$sandbox"
	((EUID != 0)) || chown -hR nobody:nogroup "$sandbox"
	export PATH=$sandbox/install$bindir:$PATH PG_CONFIG=$pg_config
	cd "$sandbox/project" || return
}

# Builds each earlier release from its commit, and puts its whole tree in $LEXSEM_RELEASES/VERSION.
# Call it after sandbox_create, with the project's root.
sandbox_add_releases() {
	local version commit tree
	export LEXSEM_RELEASES=$sandbox/releases
	mkdir -p "$LEXSEM_RELEASES"
	while read -r version commit; do
		tree=$1/build/$("$PG_CONFIG" --version | tr -cs '[:alnum:].' -)release-$version
		if [[ ! -f $tree/Makefile ]]; then
			if ! git -C "$1" cat-file -e "$commit" 2>/dev/null; then
				echo "The tests of updates need the git history, up to commit $commit." >&2
				[[ -z ${CI:-} ]] || exit 1
				continue
			fi
			echo "Building lexsem $version"
			mkdir -p "$tree"
			git -C "$1" archive "$commit" | tar -x -C "$tree"
		fi
		PATH=$PATH:$("$PG_CONFIG" --bindir) MAKEFLAGS='' COPT='' make -s -C "$tree" -j"$(nproc)" PG_CONFIG="$PG_CONFIG"
		mkdir "$LEXSEM_RELEASES/$version"
		cp -r "$tree"/{lexsem.so,README.md,docs,demo,test} "$LEXSEM_RELEASES/$version"
	done <"$1/test/data/releases"
	chmod -R a+rX "$LEXSEM_RELEASES"
}

# Any arguments are settings, as name=value.
sandbox_start() {
	export PGHOST=$sandbox PGPORT=5432 PGUSER=postgres PGDATABASE=postgres
	unprivileged initdb -D "$sandbox/data" -U postgres -A trust -E UTF8 --locale=C.UTF-8 --no-sync >/dev/null
	printf '%s\n' "listen_addresses=''" "unix_socket_directories='$sandbox'" fsync=off "include '$TEMP_CONFIG'" "$@" \
		>>"$sandbox/data/postgresql.conf"
	unprivileged setsid pg_ctl -s -w -D "$sandbox/data" -l "$sandbox/server.log" start
}
