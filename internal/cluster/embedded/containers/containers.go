// Package containers is the container runtime of an embedded node with real containers. It serves the
// kubelet's interface (CRI) on the node's socket, and runs inside the lab's supervisor.
// Everything in a node's root is the learner's, so it trusts no path there.
package containers
