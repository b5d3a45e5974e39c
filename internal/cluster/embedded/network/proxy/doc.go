// Package proxy is a node's kube-proxy. Kubernetes' own code chooses the endpoints of each Service,
// and this package writes the rules over netlink. It knows nothing of containers.
package proxy
