#!/bin/sh
# Removing the package stops the server and its labs. The data directory stays.
set -e
if [ "$1" = remove ] && [ -d /run/systemd/system ]; then
	systemctl disable --now ckalab.service
fi
if [ "$1" = remove ] && [ "$(readlink /etc/apparmor.d/ckalab)" = /usr/share/ckalab/apparmor ]; then
	apparmor_parser --remove /etc/apparmor.d/ckalab 2>/dev/null || true # it may never have been loaded
	rm /etc/apparmor.d/ckalab
fi
