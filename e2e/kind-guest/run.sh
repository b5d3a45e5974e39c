#!/bin/bash
# run.sh [TEST-FLAG...] runs the tests of `task test:kind` in an emulated guest with its own kernel.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=${CKALAB_GUEST_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/ckalab/guest}
for tool in qemu-system-x86_64 mmdebstrap mke2fs ssh; do
	if ! command -v "$tool" >/dev/null || [ "$(id -u)" != 0 ]; then
		echo 'Run this as root, after: apt-get install qemu-system-x86 mmdebstrap e2fsprogs openssh-client' >&2
		exit 1
	fi
done
if [ -e "$work/qemu.pid" ] && kill -0 "$(cat "$work/qemu.pid")" 2>/dev/null; then
	echo "The last guest is still running. Stop it with: $here/guest.sh $work stop" >&2
	exit 1
fi
mkdir -p "$work/parcel"
rm -f "$work"/{standins,node,disk}.done # quick to make, and each run then has a new disk
"$here/build.sh" "$work"
cd "$here/../.."
export CGO_ENABLED=0
go build -ldflags='-s -w' -o "$work/parcel/ckalab" ./cmd/ckalab
go test -c -vet=off -ldflags='-s -w' -o "$work/parcel/kind.test" ./internal/cluster/kind

# CKALAB_GUEST_STAY leaves the guest running, to look into a failure with guest.sh.
[ -n "${CKALAB_GUEST_STAY-}" ] || trap '"$here/guest.sh" "$work" stop' EXIT
echo "Booting the guest. Its console is $work/console.log"
"$here/guest.sh" "$work" boot
"$here/guest.sh" "$work" copy "$work/parcel"
"$here/guest.sh" "$work" ssh "$(printf '%q ' env PATH=/usr/sbin:/usr/bin GOGC=400 CKALAB_TEST_KIND=1 \
	CKALAB_TEST_BINARY=/parcel/ckalab CKALAB_KIND_IMAGE=guest/node:1 CKALAB_KIND_KEEP=guest \
	CKALAB_TEST_VERIFY="${CKALAB_TEST_VERIFY-}" /parcel/kind.test -test.v -test.timeout=0 -test.run=Real "$@")"
