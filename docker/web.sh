#!/bin/sh
# Starts the site. Arguments go to `replayer serve`.
set -eu

# Only once, so that a demo run that an administrator deletes stays deleted.
if [ ! -e "$REPLAYER_HOME/demo-imported" ]; then
  replayer demo --public
  touch "$REPLAYER_HOME/demo-imported"
fi
exec replayer serve "$@"
