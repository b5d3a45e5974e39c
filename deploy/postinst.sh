#!/bin/sh
# A server starts its labs from the program on disk, so after an upgrade it must be that program too.
set -e
if [ "$1" = configure ] && [ -d /run/systemd/system ]; then
	systemctl daemon-reload
	systemctl try-restart ckalab.service
fi
