package embedded

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/google/renameio/v2"

	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

// A SharedControlPlane runs a real node's four programs in one process, which saves most of their memory and of
// their time to start. Their containers only wait meanwhile. When one of those ends, for whatever reason, its
// program leaves the process for good. etcd and the API server cannot leave alone, so they end the process, and
// the containers that still wait run their own commands.
type SharedControlPlane struct {
	file string
	// ending makes containers that end together take turns, so that none is reported gone while its program still writes.
	ending sync.Mutex

	mu     sync.Mutex
	record sharedRecord
	// process is nil unless it runs, and cause says why it ended, if it did so by itself.
	process *child
	cause   error
	// holds are the pipes that the containers wait on, by program.
	holds map[string]*os.File
}

// A sharedRecord outlives the lab's sleep.
type sharedRecord struct {
	layout.ControlPlane
	// Containers has the id of each program's first container.
	Containers map[string]string `json:"containers"`
}

// OpenSharedControlPlane reads what was shared when the cluster in a directory last ran.
func OpenSharedControlPlane(dir string) (*SharedControlPlane, error) {
	s := &SharedControlPlane{file: filepath.Join(dir, "shared.json"), holds: map[string]*os.File{}, record: sharedRecord{Containers: map[string]string{}}}
	stored, err := os.ReadFile(s.file)
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	}
	if err == nil {
		err = json.Unmarshal(stored, &s.record)
	}
	return s, err
}

func (s *SharedControlPlane) plan(commands layout.ControlPlane) error {
	s.record.ControlPlane = commands
	return s.save()
}

func (s *SharedControlPlane) save() error {
	encoded, _ := json.Marshal(s.record) // plain data
	return renameio.WriteFile(s.file, encoded, 0o600, renameio.WithTempDir(filepath.Dir(s.file)))
}

// start does nothing if nothing is shared.
func (s *SharedControlPlane) start(c *running) (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.record.Commands) == 0 {
		return nil
	}
	died := s.died
	if c.spec.Profile.OwnSystem {
		died = c.fail // it has no containers to take over
	}
	s.process, err = c.launchControlPlane(s.record.ControlPlane, nil, died)
	return err
}

// state says whether the process runs, or else why it has died.
func (s *SharedControlPlane) state() (process *child, cause error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.process, s.cause
}

// Adopt returns a pipe if the process runs a container's command for it. The pipe ends when the container must do so itself.
func (s *SharedControlPlane) Adopt(id string, command []string) *os.File {
	s.mu.Lock()
	defer s.mu.Unlock()
	for program, shared := range s.record.Commands {
		if first := s.record.Containers[program]; !slices.Equal(command, shared) || first != "" && first != id {
			continue
		}
		waits, hold, err := os.Pipe()
		if err != nil {
			return nil // it fails on its port, which ends the sharing
		}
		s.record.Containers[program], s.holds[program] = id, hold
		_ = s.save() // on a full disk, the lab wakes and adopts it again
		return waits
	}
	return nil
}

// Ended returns once a container's program has been told to stop too.
func (s *SharedControlPlane) Ended(id string) {
	s.ending.Lock()
	defer s.ending.Unlock()
	s.mu.Lock()
	program, process := "", s.process
	for name, first := range s.record.Containers {
		if first == id {
			program = name
		}
	}
	s.mu.Unlock()
	switch {
	case program == "" || process == nil:
	case program == layout.SchedulerProgram || program == layout.ControllerManagerProgram:
		process.tell(layout.StopComponent + program)
		s.release(program)
	default:
		// From before the API stops answering, that must count as the learner's doing.
		s.forget(nil)
		process.stop()
		s.release(layout.ControlPlanePrograms...)
	}
}

func (s *SharedControlPlane) died(cause error) {
	s.forget(cause)
	s.release(layout.ControlPlanePrograms...)
}

func (s *SharedControlPlane) forget(cause error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.process, s.cause = nil, cause
}

func (s *SharedControlPlane) release(programs ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	leaves := func(program string) bool { return slices.Contains(programs, program) }
	maps.DeleteFunc(s.record.Commands, func(program string, _ []string) bool { return leaves(program) })
	maps.DeleteFunc(s.record.Containers, func(program, _ string) bool { return leaves(program) })
	_ = s.save() // on a full disk, the program wakes in the process, and leaves it when its new container fails
	for _, program := range programs {
		_ = s.holds[program].Close() // it may have none
	}
}
