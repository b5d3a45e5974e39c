package workspace

import (
	"crypto/rand"
	"path/filepath"
	"regexp"

	"github.com/ckalab/ckalab/internal/lab/wire"
	"github.com/ckalab/ckalab/internal/store"
)

// labID matches the ids of a learner's own labs, and so the directories in Place.Labs that are ours to remove.
var labID = regexp.MustCompile(`^lab-[A-Z2-7]{10}$`)

func newID(prefix string) string { return prefix + rand.Text()[:10] }

// recordFor describes a new lab. Every lab, spare or not, is described by a store.Lab.
func (w *Workspace) recordFor(id string, work store.Work) store.Lab {
	return store.Lab{ID: id, Provider: w.options.Provider.Name(), Work: work, Use: store.Untouched}
}

// record describes the live lab. The caller holds mu.
func (w *Workspace) record() store.Lab {
	record := w.current.record
	record.Use = w.state.Use
	return record
}

// specOf tells a runner which lab to start, and where its directories are.
func (w *Workspace) specOf(record store.Lab) wire.Spec {
	place := w.options.Place
	spec := wire.Spec{
		ID: place.ID, Provider: record.Provider, Profile: record.Profile,
		StateDir: filepath.Join(place.Labs, record.ID), Home: place.Home,
	}
	if taskLabID.MatchString(record.ID) {
		spec.Home = spec.StateDir + "-home"
	}
	return spec
}
