#!/bin/sh
# Starts the site. Arguments go to `replayer serve`.
set -eu

replayer demo --public --once
exec replayer serve "$@"
