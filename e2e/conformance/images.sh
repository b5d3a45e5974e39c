#!/usr/bin/env bash
# Reads the names of the tests' images, and writes those that it can make into WORK/images, as `docker save` would.
# Each follows its Dockerfile in SOURCES, with the programs in BUILT, and Debian's in place of Alpine's.
# It installs nothing and needs no root, but it needs apt's package lists: images.sh SOURCES BUILT WORK
set -euo pipefail
umask 022

sources=$1 built=$2 work=$3
debian=$work/debian root=$work/root
mapfile -t references

unpack_packages() {
  local packages=(bash bind9-dnsutils busybox curl iproute2 netcat-openbsd nginx nginx-common socat) libraries package
  # The C library is left out: it has to match the loader, which is the host's.
  mapfile -t libraries < <(apt-cache depends --recurse --important "${packages[@]}" | grep -E '^(lib|zlib|bind9-libs)' | grep -vE '^libc6$|:' | sort -u)
  if ! apt-get download -qq "${packages[@]}" "${libraries[@]}"; then
    echo "Could not download Debian's packages: run apt-get update, then try again." >&2
    exit 1
  fi
  for package in ./*.deb; do
    dpkg-deb --extract "$package" "$debian"
  done
}

# find_program NAME prints where Debian's packages have it.
find_program() { PATH=$debian/usr/bin:$debian/bin:$debian/usr/sbin:$debian/sbin type -P "$1"; }

# copy_program FROM TO adds a program, its loader and its libraries.
copy_program() {
  local directories=("$debian"/{,usr/}lib/*-linux-*) library
  install -D "$1" "$root$2"
  for library in $(IFS=: && LD_LIBRARY_PATH="${directories[*]}" ldd "$1" | grep -oE '/[^ ]+'); do
    [[ -f $root${library#"$debian"} ]] || install -D "$library" "$root${library#"$debian"}"
  done
}

# add NAME... puts Debian's programs in /usr/bin, in place of BusyBox's.
add() {
  local name
  for name; do
    rm -f "$root/bin/${name%.*}"
    copy_program "$(find_program "$name")" "/usr/bin/${name%.*}"
    ln -s "/usr/bin/${name%.*}" "$root/bin/"
  done
}

from_busybox() {
  local applet
  mkdir -p "$root"/{bin,etc,home,root,run,var}
  mkdir -m 1777 "$root/tmp"
  copy_program "$(find_program busybox)" /bin/busybox
  for applet in $("$root/bin/busybox" --list); do
    [[ $applet == busybox ]] || ln -s busybox "$root/bin/$applet"
  done
  printf '%s\n' root:x:0:0:root:/root:/bin/sh www-data:x:33:33::/var/www:/bin/false nobody:x:65534:65534::/:/bin/false >"$root/etc/passwd"
  printf '%s\n' root:x:0: www-data:x:33: nogroup:x:65534: >"$root/etc/group"
  echo 'hosts: files dns' >"$root/etc/nsswitch.conf"
  config='"Cmd": ["sh"]'
}

from_dnsutils() {
  from_busybox
  add bash dig nslookup
  copy_program "$(type -P getent)" /usr/bin/getent
  config='"Cmd": ["bash"]'
}

from_agnhost() {
  from_dnsutils
  add curl ip nc.openbsd socat ss
  mkdir "$root/uploads"
  install -m 644 "$sources"/agnhost/porter/localhost.{crt,key} "$root"
  install "$built/agnhost" "$root/agnhost"
  ln -s agnhost "$root/agnhost-2"
  echo user-defined-in-image:x:1000:1000::/home/user-defined-in-image:/bin/sh >>"$root/etc/passwd"
  printf '%s\n' user-defined-in-image:x:1000: group-defined-in-image:x:50000:user-defined-in-image >>"$root/etc/group"
  config='"Entrypoint": ["/agnhost"], "Cmd": ["pause"]'
}

from_nautilus() {
  from_agnhost
  install -m 644 "$sources"/nautilus/html/* "$root"
  config='"Entrypoint": ["/agnhost"], "Cmd": ["test-webserver"]'
}

from_nginx() {
  from_busybox
  add curl nginx
  mkdir -p "$root"/{etc/nginx/conf.d,usr/share/nginx,var/lib/nginx,var/log/nginx}
  cp "$debian"/etc/nginx/{mime.types,nginx.conf} "$root/etc/nginx"
  cp -r "$debian/usr/share/nginx/html" "$root/usr/share/nginx"
  echo 'server { listen 80; root /usr/share/nginx/html; }' >"$root/etc/nginx/conf.d/default.conf"
  ln -s /dev/stdout "$root/var/log/nginx/access.log"
  ln -s /dev/stderr "$root/var/log/nginx/error.log"
  config='"Cmd": ["nginx", "-g", "daemon off;"], "StopSignal": "SIGQUIT"'
}

from_nonewprivs() {
  from_busybox
  install -D -m 6755 "$built/nnp" "$root/usr/local/bin/nnp"
  config='"Cmd": ["nnp"]'
}

# save REFERENCE archives the root. The label gives each tag an id of its own, as the published ones have.
save() {
  tar -C "$root" --owner 0 --group 0 -cf layer.tar .
  printf '{"os": "linux", "architecture": "%s", "config": {%s, "Labels": {"name": "%s"}}, "rootfs": {"type": "layers", "diff_ids": ["sha256:%s"]}}' \
    "$(dpkg --print-architecture)" "$config" "$1" "$(sha256sum layer.tar | cut -d' ' -f1)" >config.json
  printf '[{"Config": "config.json", "RepoTags": ["%s"], "Layers": ["layer.tar"]}]' "$1" >manifest.json
  tar -cf "images/$(basename "${1/:/-}").tar" manifest.json config.json layer.tar
  rm -rf "$root"
}

cd "$work"
mkdir images
unpack_packages
for reference in "${references[@]}"; do
  case ${reference#registry.k8s.io/e2e-test-images/} in
  agnhost:*) from_agnhost ;;
  busybox:*) from_busybox ;;
  glibc-dns-testing:*) from_dnsutils ;;
  nautilus:*) from_nautilus ;;
  nginx:*) from_nginx ;;
  nonewprivs:*) from_nonewprivs ;;
  *) continue ;;
  esac
  echo "Making $reference"
  save "$reference"
done
