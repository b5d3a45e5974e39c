package kind

import (
	"strings"
	"testing"
	"time"

	"github.com/ckalab/ckalab/internal/cluster"
)

const patience = 5 * time.Minute

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantWords(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("want an error with %q, got: %v", word, err)
		}
	}
}

func loadProfile(t *testing.T, name string) cluster.Profile {
	t.Helper()
	profile, err := cluster.LoadProfile(name)
	must(t, err)
	return profile
}
