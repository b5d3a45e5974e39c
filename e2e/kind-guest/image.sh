#!/bin/bash
# image.sh WORK ARCHIVE builds the repository's Dockerfile with Buildah, and needs no engine or
# registry: the two images that it starts from are made of Debian's packages and this machine's Go.
set -euo pipefail
work=$(realpath "$1")
archive=$(realpath -m "$2")
cd "$(dirname "$0")/../.."
export BUILDAH_ISOLATION=chroot
buildah() { command buildah --root "$work/images" --runroot "$work/images.run" --storage-driver vfs "$@"; }
go_image=docker.io/library/$(awk '$1 == "FROM" { print $2; exit }' Dockerfile)
debian_image=docker.io/library/$(awk '$1 == "FROM" { last = $2 } END { print last }' Dockerfile)
release=${debian_image##*:}
read -r -d '' goroot gocache gomodcache < <(go env GOROOT GOCACHE GOMODCACHE) || true

if ! buildah inspect --type image "$go_image" >/dev/null 2>&1; then
	mkdir -p "$work/base"
	mmdebstrap --mode=root --variant=minbase --skip=chroot/mount \
		--dpkgopt='path-exclude=/usr/share/'{doc,man,locale}'/*' "${release%-slim}" "$work/base/root.tar"
	buildah build --pull-never --tag "$debian_image" --file - "$work/base" <<-END
		FROM scratch
		ADD root.tar /
		ENV PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
	END
	buildah build --pull-never --tag "$go_image" --file - "$work/base" <<-END
		FROM $debian_image
		RUN apt-get update && apt-get install -y --no-install-recommends git
		ENV PATH=$goroot/bin:\$PATH GOCACHE=$gocache GOMODCACHE=$gomodcache GOPROXY=off
	END
fi

go mod download
buildah build --pull-never --tag localhost/ckalab:1 \
	--volume "$goroot:$goroot:ro" --volume "$gocache:$gocache" --volume "$gomodcache:$gomodcache" .
rm -f "$archive"
buildah push --quiet localhost/ckalab:1 "docker-archive:$archive:localhost/ckalab:1"
buildah rmi localhost/ckalab:1
