// Package early runs those programs of the catalogue's images that need no network library: pause, stress,
// and each server until its first connection. They run from init, so that the rest of the binary is not
// initialised. Go initialises a package after its imports: keep out net, regexp, path/filepath and k8s.io.
package early
