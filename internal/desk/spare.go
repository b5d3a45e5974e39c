package desk

import (
	"context"
	"os"
	"path/filepath"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

// A spare is a cluster that is started ahead, for whatever work comes next. It holds no exercise: a
// set-up may write in the home or start a clock, so it runs only when the learner asks. For the same
// reason it has the default profile, whose start leaves the home alone.
type spare struct {
	id, dir string
	stop    context.CancelFunc
	// lab is set, unless the start failed, before started is closed.
	lab     *lab.Lab
	started chan struct{}
}

// keepWarm starts a spare if one is due. Each run tries once. The caller holds mu.
func (d *Desk) keepWarm() {
	options := d.options
	if !options.Warm || d.spare != nil || d.state.Phase != Ready || d.state.Lent || d.current.spared {
		return
	}
	endTurn, ok := options.Hall.Lull()
	if !ok {
		return
	}
	ctx, stop := context.WithTimeout(context.Background(), options.StartLimit)
	id := newID("lab-")
	s := &spare{id: id, dir: filepath.Join(options.Labs, id), stop: stop, started: make(chan struct{})}
	d.spare, d.current.spared = s, true
	go func() {
		defer close(s.started)
		defer endTurn()
		defer stop()
		// After a failure the next lab starts in the usual way, and says what is wrong.
		if os.Mkdir(s.dir, 0o700) == nil {
			s.lab, _ = options.Runner.Start(ctx, wire.Spec{
				ID: options.ID, Provider: options.Provider.Name(), Profile: cluster.DefaultProfile, StateDir: s.dir, Home: options.Home, Spare: true,
			}, func(string) {})
		}
	}()
}

// takeSpare hands over the spare if it suits a profile, or returns nil. The caller holds mu.
func (d *Desk) takeSpare(profile string) (taken *spare) {
	if profile == cluster.DefaultProfile {
		taken, d.spare = d.spare, nil
	}
	return taken
}

// spareID is empty while there is no spare.
func (d *Desk) spareID() string {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.spare == nil {
		return ""
	}
	return d.spare.id
}

// usable waits for the spare's start. If that gave no running lab, it discards the spare.
func (s *spare) usable(ctx context.Context) bool {
	if s == nil {
		return false
	}
	select {
	case <-s.started:
		if s.lab != nil && s.lab.Err() == nil {
			return true
		}
	case <-ctx.Done():
	}
	s.discard()
	return false
}

// Start makes a usable spare the lab.Runner of its one lab.
func (s *spare) Start(context.Context, wire.Spec, func(string)) (*lab.Lab, error) { return s.lab, nil }

// close ends the spare's processes, unless they have ended.
func (s *spare) close() {
	if s == nil {
		return
	}
	s.stop()
	<-s.started
	if s.lab != nil {
		s.lab.Close()
	}
}

// discard is close, and also removes its folder.
func (s *spare) discard() {
	if s != nil {
		s.close()
		_ = os.RemoveAll(s.dir) // tried again at the next start
	}
}
