#!/bin/sh
if [ "${1#-}" != "$1" ] || ! command -v "$1" >/dev/null; then
    set -- PROGRAM "$@"
fi
exec "$@"
