#!/bin/sh
# Makes the database's password on the first start, then runs its arguments.
set -eu

if [ ! -s "$POSTGRES_PASSWORD_FILE" ]; then
  (umask 077 && head -c 32 /dev/urandom | base64 > "$POSTGRES_PASSWORD_FILE")
fi

# Clients read it from here, and only if nobody else can. 10001 is the user in the Dockerfile.
pgpass="$(dirname "$POSTGRES_PASSWORD_FILE")/pgpass"
(umask 077 && echo "*:*:*:*:$(cat "$POSTGRES_PASSWORD_FILE")" > "$pgpass")
chown 10001 "$pgpass"

exec "$@"
