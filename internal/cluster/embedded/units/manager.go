// Package units stands in for systemd on a lab's node. It runs services from their real unit files and
// drop-ins, keeps their output, and answers systemctl and journalctl.
package units

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"
)

// Files are a node's, which its learner may have changed in any way.
type Files interface {
	ReadFile(name string) (string, error)
	// List returns a directory's names in order, or nothing.
	List(dir string) []string
	Link(name, target string) error
	Remove(name string) error
}

// A Program is what a service runs.
type Program struct {
	Args, Env []string
	Dir       string
}

// A Process is a Program that has started.
type Process interface {
	// ID is its number on the node.
	ID() int
	Signal(syscall.Signal)
	// Wait returns its status, as a shell reports it, once all its output has been written.
	Wait() int
}

// A Machine is a node.
type Machine struct {
	Name  string
	Files Files
	Start func(program Program, output io.Writer) (Process, error)
	// Record is a file outside the node, in which the Manager keeps what must outlive the lab's sleep.
	Record string
}

// A Manager runs one node's services.
type Manager struct {
	machine Machine
	journal *journal
	// acting makes commands that start, stop or load take turns.
	acting sync.Mutex
	saving sync.Mutex

	mu       sync.Mutex
	services map[string]*service
}

// A record is what is kept of a service. Its sources are those of the last daemon-reload.
type record struct {
	Sources []source
	// Wanted says that it was started, and has neither been stopped nor ended for good.
	Wanted bool
}

// NewManager starts nothing.
func NewManager(machine Machine) *Manager {
	return &Manager{machine: machine, journal: newJournal(machine.Name), services: map[string]*service{}}
}

// Boot starts the services that are enabled, in the order of their names.
func (m *Manager) Boot() {
	m.acting.Lock()
	defer m.acting.Unlock()
	m.reload()
	m.journal.noteBoot()
	for _, name := range m.machine.Files.List(WantsDir) {
		_ = m.start(name) // the journal has the cause
	}
	m.save()
}

// Resume starts the services that ran when the lab went to sleep.
func (m *Manager) Resume() error {
	text, err := os.ReadFile(m.machine.Record)
	var records map[string]record
	if err == nil {
		err = json.Unmarshal(text, &records)
	}
	if err != nil {
		return fmt.Errorf("reading which services %s ran: %w", m.machine.Name, err)
	}
	m.acting.Lock()
	defer m.acting.Unlock()
	for _, name := range slices.Sorted(maps.Keys(records)) {
		m.change(func() { m.services[name] = &service{name: name, sources: records[name].Sources} })
		if records[name].Wanted {
			_ = m.start(name) // the journal has the cause
		}
	}
	m.save()
	return nil
}

// Shutdown stops every service.
func (m *Manager) Shutdown() {
	m.acting.Lock()
	defer m.acting.Unlock()
	for _, s := range slices.Backward(m.loaded()) {
		m.stop(s.name)
	}
}

// A State is how a service stands.
type State struct {
	Runs    bool
	Started time.Time
	// Fault is the last thing that it said, if it has failed and does not run.
	Fault string
}

// State is the zero value for a service that does not exist.
func (m *Manager) State(name string) State {
	s := m.find(name)
	if s.result == "" || s.process != nil {
		return State{Runs: s.process != nil, Started: s.since}
	}
	return State{Fault: m.journal.lastWords(name)}
}

func (m *Manager) change(edit func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	edit()
}

// load returns nil if there is no such service.
func (m *Manager) load(name string) *service {
	const mostServices = 64
	var sources []source
	var known *service
	m.change(func() { known = m.services[name] })
	if known == nil && strings.HasSuffix(name, ".service") && path.Base(name) == name {
		sources = readSources(m.machine.Files, name)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.services[name] == nil && sources != nil && len(m.services) < mostServices {
		m.services[name] = &service{name: name, sources: sources}
	}
	return m.services[name]
}

// find returns a copy, which has no sources if there is no such service.
func (m *Manager) find(name string) service {
	s := m.load(name)
	m.mu.Lock()
	defer m.mu.Unlock()
	if s == nil {
		return service{name: name}
	}
	return *s
}

func (m *Manager) loaded() (all []service) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, name := range slices.Sorted(maps.Keys(m.services)) {
		all = append(all, *m.services[name])
	}
	return all
}

// reload leaves a service whose file has gone running, but it cannot start again.
func (m *Manager) reload() {
	for _, s := range m.loaded() {
		sources := readSources(m.machine.Files, s.name)
		m.change(func() {
			if m.services[s.name].sources = sources; sources == nil && !s.isWanted() {
				delete(m.services, s.name)
			}
		})
	}
}

func (m *Manager) save() {
	m.saving.Lock()
	defer m.saving.Unlock()
	records := map[string]record{}
	for _, s := range m.loaded() {
		records[s.name] = record{Sources: s.sources, Wanted: s.isWanted()}
	}
	text, _ := json.Marshal(records) // plain data
	draft := m.machine.Record + ".new"
	if os.WriteFile(draft, text, 0o600) == nil { // on a full disk, the lab wakes with the last record
		_ = os.Rename(draft, m.machine.Record)
	}
}

func (m *Manager) isEnabled(name string) bool {
	return slices.Contains(m.machine.Files.List(WantsDir), name)
}

var errNotFound = fs.ErrNotExist

// enable reports whether that changed anything. Like systemctl's, it reads the files as they are now.
func (m *Manager) enable(name string) (changed bool, err error) {
	sources := readSources(m.machine.Files, name)
	switch d, err := define(sources); {
	case sources == nil:
		return false, errNotFound
	case err == nil && !d.installable:
		return false, errors.New("the unit has no WantedBy=multi-user.target in its [Install] section")
	case m.isEnabled(name):
		return false, nil
	}
	return true, m.machine.Files.Link(path.Join(WantsDir, name), path.Join(Dir, name))
}

// sleep is false if stop is closed first.
func sleep(duration time.Duration, stop <-chan struct{}) bool {
	select {
	case <-time.After(duration):
		return true
	case <-stop:
		return false
	}
}
