#!/bin/sh
# Removing the package stops the server and its labs. The data folder stays.
set -e
if [ "$1" = remove ] && [ -d /run/systemd/system ]; then
	systemctl disable --now ckalab.service
fi
