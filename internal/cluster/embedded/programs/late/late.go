// Package late runs those programs of the catalogue's images that need Go's network libraries: the clients,
// and the web servers while they have connections. They run from init, before most of the binary is
// initialised. Keep out k8s.io and net/http/httputil, which Go initialises much later.
package late
