#!/bin/sh
# Stands in for the programs that cannot be had from packages. It answers their probes, and no more.
trap 'exit 0' TERM QUIT
case ${0##*/} in
coredns) httpd -p 8080 -h /www && httpd -p 8181 -h /www ;;
nginx) httpd -p 80 -h /www && echo 'start worker processes' ;;
esac
sleep 2147483647 &
wait
