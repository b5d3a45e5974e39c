package containers

import (
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"sync"
)

const recordFile = "record.json"

func (r *Runtime) sandboxDir(id string) string   { return filepath.Join(r.node.Dir, "sandboxes", id) }
func (r *Runtime) containerDir(id string) string { return filepath.Join(r.node.Dir, "containers", id) }

// loadRecords reads each subdirectory's record. One that has none was being made or removed.
func loadRecords[T any](dir string) (map[string]*T, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	records := map[string]*T{}
	for _, entry := range entries {
		data, _ := os.ReadFile(filepath.Join(dir, entry.Name(), recordFile))
		if record := new(T); json.Unmarshal(data, record) == nil {
			records[entry.Name()] = record
		} else {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
	return records, err
}

// save writes a record whole or not at all. turn keeps the saves of one record in order.
func (r *Runtime) save(dir string, record any, turn *sync.Mutex) error {
	turn.Lock()
	defer turn.Unlock()
	r.mu.Lock()
	data, err := json.Marshal(record)
	r.mu.Unlock()
	if err != nil {
		return err
	}
	draft := filepath.Join(dir, recordFile+".new")
	if err := os.WriteFile(draft, data, 0o600); err != nil {
		return err
	}
	return os.Rename(draft, filepath.Join(dir, recordFile))
}

func newID() string {
	id := make([]byte, 32)
	_, _ = rand.Read(id) // never fails
	return hex.EncodeToString(id)
}
