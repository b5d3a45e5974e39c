#!/bin/sh
set -e
[ "$1" = configure ] || exit 0
getent passwd _ckalab >/dev/null ||
	useradd --system --user-group --no-create-home --home-dir /var/lib/ckalab --shell /usr/sbin/nologin _ckalab
# A server starts its labs from the program on disk, so after an upgrade it must be that program too.
if [ -d /run/systemd/system ]; then
	systemctl daemon-reload
	systemctl try-restart ckalab.service
fi
