#!/bin/bash
# A node shares its kernel with the host, and cannot change it. These models accept only what is already so.
name=${0##*/} loaded=/var/lib/ckalab/modules
fail() { echo "$name: $1" >&2 && exit 1; }
refuse() { fail "$1 is unknown to ckalab's stand-in for this program"; }

setting() {
  local key=${1%%=*} value=${1#*=} now
  key=${key//[[:space:]]/} value=${value//[[:space:]]/}
  key=${key//\//.}
  case $key in
  # The lab's network has no bridge, so all of a Pod's traffic passes the filter.
  net.bridge.bridge-nf-call-ip*tables) now=1 ;;
  *) now=$(cat "/proc/sys/${key//./\/}") || exit 1 ;;
  esac
  [[ $1 != *=* || $value == "$now" ]] || fail "a lab's node cannot change $key, which is $now"
  echo "$key = $now"
}

# As at boot, a key's last value counts, one failure does not stop the rest, and a "-" before a key excuses its failure.
apply() {
  local file line key keys=() status=0
  local -A last
  for file; do
    [[ -r $file ]] || fail "cannot open $file"
    while read -r line || [[ $line ]]; do
      [[ $line == *=* && $line != [\#\;=]* ]] || continue
      key=${line%%=*} && key=${key//[[:space:]]/} && key=${key#-} && key=:${key//\//.}
      [[ ${last[$key]} ]] || keys+=("$key")
      last[$key]=$line
    done <"$file"
  done
  for key in "${keys[@]}"; do
    line=${last[$key]}
    (setting "${line#-}") || [[ $line == -* ]] || status=1
  done
  return $status
}

case $name:$1 in
modprobe:overlay | modprobe:br_netfilter | modprobe:nf_conntrack) grep -qsx "$1" $loaded || echo "$1" >>$loaded ;;
modprobe:-a | modprobe:--all) for module in "${@:2}"; do "$0" "$module" || exit; done ;;
modprobe:[!-]*) fail "FATAL: Module $1 not found: the lab models only overlay, br_netfilter and nf_conntrack" ;;
lsmod:) echo Module && { [[ ! -f $loaded ]] || cat $loaded; } ;;
swapoff:-a | swapoff:--all | swapon: | swapon:-s | swapon:--show | losetup: | losetup:-a) ;;
sysctl:--system) shopt -s nullglob && apply /etc/sysctl.d/*.conf /etc/sysctl.con[f] ;;
sysctl:-p) apply "${2:-/etc/sysctl.conf}" ;;
sysctl:-w | sysctl:[!-]*) for given; do [[ $given == -w ]] || setting "$given"; done ;;
*) refuse "${1:-an empty command line}" ;;
esac
