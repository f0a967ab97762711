# Source this and call start_postgres: it starts a throw-away PostgreSQL server, sets TEST_DATABASE_URL,
# and removes the server when the shell ends.

find_postgres() { printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1; }

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

# PostgreSQL refuses to run as root.
as_owner() { if [ "$(id -u)" = 0 ]; then (cd / && runuser -u postgres -- "$@"); else "$@"; fi; }

stop_postgres() {
  as_owner "$(find_postgres)/pg_ctl" --pgdata "$postgres_folder/data" --mode immediate --silent stop || true
  rm -rf "$postgres_folder"
}

start_postgres() {
  if [ ! -x "$(find_postgres)/initdb" ]; then
    as_root apt-get update
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends postgresql
  fi
  postgres_folder=$(mktemp -d /tmp/crashdex-postgres-XXXXXX)
  if [ "$(id -u)" = 0 ]; then chown postgres "$postgres_folder"; fi
  trap stop_postgres EXIT
  # A collation other than the embedded database's, so that code which depends on byte order fails here.
  as_owner "$(find_postgres)/initdb" --pgdata "$postgres_folder/data" --username postgres --auth trust \
    --encoding UTF8 --locale C.UTF-8 --locale-provider icu --icu-locale en >/dev/null
  as_owner "$(find_postgres)/pg_ctl" --pgdata "$postgres_folder/data" --log "$postgres_folder/log" --silent --wait \
    --options "-c listen_addresses= -c unix_socket_directories=$postgres_folder ${POSTGRES_OPTIONS:-}" start
  export TEST_DATABASE_URL="postgresql://postgres@localhost/postgres?host=$postgres_folder"
}
