#!/bin/sh
set -e
[ "$1" = configure ] || exit 0
getent passwd _ckalab >/dev/null ||
	useradd --system --user-group --no-create-home --home-dir /var/lib/ckalab --shell /usr/sbin/nologin _ckalab
# An AppArmor older than 4.0 cannot read the profile, and does not need it.
if [ -e /etc/apparmor.d/abi/4.0 ] && [ ! -e /etc/apparmor.d/ckalab ]; then
	ln -s /usr/share/ckalab/apparmor /etc/apparmor.d/ckalab
fi
if [ -e /etc/apparmor.d/ckalab ] && aa-enabled --quiet 2>/dev/null; then
	apparmor_parser --replace /etc/apparmor.d/ckalab || echo "ckalab: its AppArmor profile did not load: run ckalab doctor." >&2
fi
# A server starts its labs from the program on disk, so after an upgrade it must be that program too.
if [ -d /run/systemd/system ]; then
	systemctl daemon-reload
	systemctl try-restart ckalab.service
fi
