package labtest

import (
	"os"
	"testing"
)

// Slow leaves a test to `task test:all`, so that `go test ./...` stays within 8 minutes on two cores.
func Slow(t testing.TB) {
	t.Helper()
	if os.Getenv("CKALAB_TEST_ALL") == "" {
		t.Skip("slow: run `task test:all`, or set CKALAB_TEST_ALL=1")
	}
}
