// Package steps takes a learner through a scenario in a lab: it opens each step, runs its scripts on the
// lab's first node, and remembers which have passed. It runs nothing on the host.
package steps

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/google/renameio/v2"

	"github.com/ckalab/ckalab/internal/course/scenario"
	"github.com/ckalab/ckalab/internal/lab"
)

const recordFile = "steps.json"

// A record is stored, beside the exercise's own.
type record struct {
	// Open counts the steps that the learner has been given. All but the last are done, and that one too if Finished.
	Open     int  `json:"open"`
	Finished bool `json:"finished,omitempty"`
	// SettingUp says that a step's scripts were started and not seen through.
	SettingUp bool `json:"unfinished,omitempty"`
	// Obstacle is the first thing that the lab kept a set-up from doing. Any later step may depend on it.
	Obstacle string `json:"obstacle,omitempty"`
	// PassedUntouched says that the open step's check passed right after an obstacle, and has not failed since.
	PassedUntouched bool `json:"passedUntouched,omitempty"`
}

// Progress is one learner's way through a scenario. Its methods are safe for concurrent use.
type Progress struct {
	scenario *scenario.Scenario
	lab      *lab.Lab
	path     string
	// awaitRest gives Pods time to start.
	awaitRest func(context.Context)
	// open is record.Open, for readers who must not wait for a script.
	open atomic.Int64

	// turn is held while scripts run, so that two tabs do not run one twice.
	turn   sync.Mutex
	record record
}

// Begin copies the assets to a new lab, and opens the first step. Its record goes in dir.
func Begin(ctx context.Context, s *scenario.Scenario, in *lab.Lab, dir string, awaitRest func(context.Context)) (*Progress, error) {
	p := &Progress{scenario: s, lab: in, path: filepath.Join(dir, recordFile), awaitRest: awaitRest}
	if err := p.putAssets(ctx); err != nil {
		return nil, err
	}
	return p, p.openUpTo(ctx, s.OpenAtFirst())
}

// Resume goes on where Begin's lab was left.
func Resume(s *scenario.Scenario, in *lab.Lab, dir string, awaitRest func(context.Context)) (*Progress, error) {
	p := &Progress{scenario: s, lab: in, path: filepath.Join(dir, recordFile), awaitRest: awaitRest}
	stored, err := os.ReadFile(p.path)
	if err == nil {
		err = json.Unmarshal(stored, &p.record)
	}
	if err != nil || p.record.Open < 1 {
		return nil, errors.New("the record of its steps is lost")
	}
	p.record.Open = min(p.record.Open, len(s.Steps)) // it may have been edited
	p.open.Store(int64(p.record.Open))
	return p, nil
}

// Open is the number of steps that the learner may read.
func (p *Progress) Open() int { return int(p.open.Load()) }

// Next opens the step after one that has no check. seen is the number of steps that the caller knows of,
// so that a second click opens no more.
func (p *Progress) Next(ctx context.Context, seen int) error {
	p.turn.Lock()
	defer p.turn.Unlock()
	switch last := p.record.Open - 1; {
	case seen != p.record.Open:
		return nil
	case p.record.Open == len(p.scenario.Steps):
		return ErrLastStep
	case p.scenario.Steps[last].IsVerified():
		return ErrNotPassed
	}
	return p.openUpTo(context.WithoutCancel(ctx), p.scenario.OpenWith(p.record.Open))
}

// Why Next may refuse.
var (
	ErrLastStep  = errors.New("this is the last step")
	ErrNotPassed = errors.New("the next step opens when this one passes: check your work, or run ckalab grade")
)

func (p *Progress) openUpTo(ctx context.Context, open int) error {
	next, wasHindered := record{Open: open, Obstacle: p.record.Obstacle}, false
	for index := p.record.Open; index < open; index++ {
		if !p.scenario.Steps[index].HasSetUp() {
			continue
		}
		// Stored first, since a script that deletes things must not run twice.
		if err := p.store(record{Open: index + 1, SettingUp: true, Obstacle: next.Obstacle}, false); err != nil {
			return err
		}
		obstacle, err := p.setUp(ctx, index)
		if err != nil {
			return fmt.Errorf("running the scripts of %q: %w", p.scenario.Steps[index].Heading(), err)
		}
		next.Obstacle, wasHindered = cmp.Or(next.Obstacle, obstacle), wasHindered || obstacle != ""
		p.awaitRest(ctx)
	}
	if step := p.scenario.Steps[open-1]; wasHindered && step.IsVerified() {
		tried, err := p.verify(ctx, step)
		next.PassedUntouched = err == nil && !tried.tooSlow && tried.status == 0
	}
	return p.store(next, true)
}

func (p *Progress) store(next record, show bool) error {
	encoded, _ := json.Marshal(next) // plain data
	if err := renameio.WriteFile(p.path, encoded, 0o600, renameio.WithTempDir(filepath.Dir(p.path))); err != nil {
		return fmt.Errorf("recording the step: %w", err)
	}
	if p.record = next; show {
		p.open.Store(int64(next.Open))
	}
	return nil
}
