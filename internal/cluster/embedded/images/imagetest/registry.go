// Package imagetest gives tests a registry on loopback, and images of real programs to pull from it.
// Only tests import it.
package imagetest

import (
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/google/go-containerregistry/pkg/registry"
)

// Registry starts an empty registry that lasts as long as the test, and returns its host and port.
func Registry(t testing.TB) (host string) {
	t.Helper()
	return RegistryBehind(t, func(registry http.Handler) http.Handler { return registry })
}

// RegistryBehind is Registry with a handler in front, which may ask for a password or fail.
func RegistryBehind(t testing.TB, front func(registry http.Handler) http.Handler) (host string) {
	t.Helper()
	server := httptest.NewServer(front(registry.New(registry.Logger(log.New(io.Discard, "", 0)))))
	t.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
