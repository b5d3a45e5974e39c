// Package network is a lab's Pod network: a router, a network namespace for each node and each Pod,
// the links between them, host ports and NetworkPolicy. It runs as root of the lab's user namespace,
// and knows nothing of containers or Services.
package network
