#!/usr/bin/env bash
# Unpacks Debian's BusyBox, nginx and Redis into the cache, where package imagetest makes images of them.
# It installs nothing and needs no root, but it needs apt's package lists (apt-get update).
set -euo pipefail

dir=${XDG_CACHE_HOME:-$HOME/.cache}/ckalab-ci/debian
[[ ! -d $dir ]] || exit 0

programs=(busybox-static nginx nginx-common redis-server redis-tools)
mkdir -p "$(dirname "$dir")"
work=$(mktemp -d "$dir.XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"

# libraries PACKAGE... names the libraries that the packages depend on directly.
libraries() {
  apt-cache depends --important "$@" | awk '$1 ~ /^(Pre)?Depends:$/ && $2 ~ /^(lib|zlib)/ { print $2 }'
}

# The C library is left out: it has to match the loader, which is the host's.
mapfile -t needed < <(libraries "${programs[@]}" | grep -vx libc6 | sort -u)
count=0
while ((count < ${#needed[@]})); do
  count=${#needed[@]}
  mapfile -t needed < <({
    printf '%s\n' "${needed[@]}"
    libraries "${needed[@]}"
  } | grep -vx libc6 | sort -u)
done

if ! apt-get download -qq "${programs[@]}" "${needed[@]}"; then
  echo "Could not download Debian's packages: run apt-get update, then try again." >&2
  exit 1
fi
for package in ./*.deb; do
  dpkg-deb --extract "$package" root
done
# The directory appears only once it is whole. Another run may have finished first.
mv -T root "$dir" || [[ -d $dir ]]
