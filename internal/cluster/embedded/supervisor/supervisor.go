// Package supervisor is the first process of a lab with real containers, and the only one that can
// make namespaces, mount, or change the network. It makes the nodes, runs their container runtimes
// and the built-in add-ons, and starts the cluster on them. It sees nothing of the host but its programs.
package supervisor
