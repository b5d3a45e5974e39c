#!/bin/sh
# Does at a node's start what kind's own image has built in: the system images, and a Pod network.
# Each node's Pods get addresses of their own, and no route to another node's.
set -eu
ctr --namespace=k8s.io images import /kind/system-images.tar
cat >/etc/cni/net.d/10-stand-in.conflist <<END
{"cniVersion": "0.3.1", "name": "stand-in", "plugins": [{"type": "ptp", "ipam": {"type": "host-local",
  "dataDir": "/run/cni-ipam-state", "routes": [{"dst": "0.0.0.0/0"}],
  "ranges": [[{"subnet": "10.244.$(cut -d. -f4 /kind/old-ipv4).0/24"}]]}}]}
END
