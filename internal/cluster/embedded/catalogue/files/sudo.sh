#!/bin/bash
# A node has one user, root, so sudo and su only run what they are given.
name=${0##*/} shell=()
while (($#)); do
  case $name:$1 in
  sudo:-i | sudo:--login | su:- | su:-l | su:--login) shell=(bash -l) && cd ~ || exit ;;
  sudo:-s) shell=(bash) ;;
  sudo:-E | sudo:-H | sudo:-n | su:root) ;;
  sudo:-u)
    [[ $2 == root ]] || { echo "sudo: a lab's node has only the user root" >&2 && exit 1; }
    shift
    ;;
  sudo:--) shift && break ;;
  su:-c) exec bash -c "$2" ;;
  sudo:-* | su:*) echo "$name: $1 is unknown to ckalab's stand-in for this program" >&2 && exit 1 ;;
  *) break ;;
  esac
  shift
done
(($#)) && exec env "$@"
[[ $name == su || ${#shell[@]} -gt 0 ]] || { echo "usage: sudo [-i] [COMMAND]" >&2 && exit 1; }
exec "${shell[@]:-bash}"
