#!/bin/sh
[ $# = 2 ] || { echo "Usage: service NAME start|stop|restart|status" >&2 && exit 1; }
exec systemctl "$2" "$1"
