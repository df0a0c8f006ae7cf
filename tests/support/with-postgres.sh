#!/usr/bin/env bash
# Runs a command with TEST_DATABASE_URL pointing at a throwaway Postgres server.
set -euo pipefail

initdb=$(command -v initdb || ls /usr/lib/postgresql/*/bin/initdb 2>/dev/null | sort -V | tail -n 1 || true)
if [ -z "$initdb" ]; then
  echo 'These tests need PostgreSQL 15 or later. On Debian: apt-get install postgresql' >&2
  exit 1
fi
bin=$(dirname "$(realpath "$initdb")")
folder=$(mktemp -d)
port=$(node -e "const s = require('net').createServer().listen(0, '127.0.0.1', () => { console.log('' + s.address().port); s.close(); })")

# Postgres refuses to run as root.
as_owner=''
if [ "$(id -u)" = 0 ]; then
  chown postgres "$folder"
  as_owner='runuser -u postgres --'
fi

# Tests that restart the server run this with "restart".
export TEST_PG_CTL="cd / && $as_owner '$bin/pg_ctl' -s -w -D '$folder/data' -l '$folder/log'"
trap 'bash -c "$TEST_PG_CTL stop -m immediate"; rm -rf "$folder"' EXIT

(cd / && $as_owner "$bin/initdb" -D "$folder/data" -U postgres -A trust -E UTF8 --no-locale --no-sync >/dev/null)
bash -c "$TEST_PG_CTL start -o '-p $port -h 127.0.0.1 -k $folder'"
TEST_DATABASE_URL="postgres://postgres@127.0.0.1:$port/postgres" "$@"
