package store

import (
	"path/filepath"
	"slices"
	"testing"
)

func TestAClassIsListedAsAReaderWouldSortIt(t *testing.T) {
	store, _ := open(t, filepath.Join(t.TempDir(), "store"), "owner")
	want := []string{"ada", "Ben", "Émile", "Eve", "Seat 0", "Seat 2", "Seat 10", "Seat 100", "Zoë", "Яна"}
	for _, name := range slices.Backward(want) {
		_, err := store.Enrol(t.Context(), Member{Name: name})
		must(t, err)
	}
	members, err := store.Learners(t.Context())
	var got []string
	for _, member := range members {
		got = append(got, member.Name)
	}
	same(t, "the names", want)(got, err)
}
