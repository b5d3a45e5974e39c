package units

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"syscall"
	"time"
)

const (
	// stopLimit is far shorter than systemd's 90 seconds, which would only make a learner wait.
	stopLimit = 5 * time.Second
	// systemd gives up on a service that starts more than startBurst times in startInterval.
	startBurst, startInterval = 5, 10 * time.Second

	statusCannotExecute = 203
	signalled           = 128
)

// A service is guarded by Manager.mu.
type service struct {
	name    string
	sources []source
	// supervision is nil unless the service runs or is about to again.
	supervision *supervision
	process     Process
	// args are those that the process was started with.
	args []string
	// remains says that a one-shot service has ended well, and still counts as active.
	remains bool
	since   time.Time
	// result names how it last failed, and last is that process.
	result string
	last   ended
}

type supervision struct{ stop, done chan struct{} }

type ended struct{ id, status int }

func (e ended) String() string {
	switch {
	case e.status == 0:
		return "code=exited, status=0/SUCCESS"
	case e.status == 1:
		return "code=exited, status=1/FAILURE"
	case e.status == statusCannotExecute:
		return "code=exited, status=203/EXEC"
	case e.status > signalled && e.status <= signalled+64:
		return fmt.Sprintf("code=killed, status=%d", e.status-signalled)
	}
	return fmt.Sprintf("code=exited, status=%d", e.status)
}

// result is empty for an end that systemd calls clean.
func (e ended) result() string {
	switch syscall.Signal(e.status - signalled) {
	case -signalled, syscall.SIGHUP, syscall.SIGINT, syscall.SIGTERM, syscall.SIGPIPE:
		return ""
	case syscall.SIGKILL:
		return "signal"
	}
	return "exit-code"
}

func (s service) isWanted() bool { return s.supervision != nil || s.remains }

// states are systemd's two words for how a service stands.
func (s service) states() (active, detail string) {
	switch {
	case s.process != nil:
		return "active", "running"
	case s.remains:
		return "active", "exited"
	case s.supervision != nil:
		return "activating", "auto-restart"
	case s.result != "":
		return "failed", "failed"
	}
	return "inactive", "dead"
}

func (s service) title() string {
	d, _ := define(s.sources)
	return s.name + " - " + cmp.Or(d.description, s.name)
}

var (
	errBadSetting = errors.New("has a bad unit file setting")
	errFailed     = errors.New("failed because the control process exited with error code")
)

// start is called while acting. As in systemd, it succeeds for a service that then fails at once.
func (m *Manager) start(name string) error {
	now := m.find(name)
	d, err := define(now.sources)
	for _, line := range slices.Compact(d.ignored) {
		m.journal.note(name, "%s", line)
	}
	switch {
	case now.sources == nil:
		return errNotFound
	case now.process != nil || now.remains:
		return nil
	case err != nil:
		m.journal.note(name, "%s: %v. Refusing.", name, err)
		return fmt.Errorf("%w: %w", errBadSetting, err)
	}
	m.endSupervision(now)
	s, watch := m.load(name), &supervision{stop: make(chan struct{}), done: make(chan struct{})}
	m.change(func() { s.supervision, s.result = watch, "" })
	for _, wanted := range d.wants {
		// A unit that is being started has its supervision by now, which ends a circle.
		if !m.find(wanted).isWanted() {
			_ = m.start(wanted) // as in systemd, its failure or absence stops nothing
		}
	}
	first := m.launch(s, d)
	go m.supervise(s, watch, first)
	if !d.oneShot {
		return nil
	}
	// Other commands must get their turn, and the service itself may run one.
	m.acting.Unlock()
	<-watch.done
	m.acting.Lock()
	if m.find(name).result != "" {
		return errFailed
	}
	return nil
}

// launch returns nil if the program could not be started.
func (m *Manager) launch(s *service, d definition) Process {
	m.journal.note(s.name, "Started %s.", m.find(s.name).title())
	program, err := d.program(m.machine.Files)
	if err != nil {
		m.journal.say(s.name, "systemd[1]", fmt.Sprintf("%s: %v", s.name, err))
		return nil
	}
	output := &output{journal: m.journal, unit: s.name, program: path.Base(program.Args[0])}
	process, err := m.machine.Start(program, output)
	if err != nil {
		m.journal.say(s.name, "("+output.program+")", fmt.Sprintf("%s: Failed at step EXEC spawning %s: %v", s.name, program.Args[0], err))
		return nil
	}
	output.id.Store(int64(process.ID()))
	m.change(func() { s.process, s.args, s.since = process, program.Args, time.Now() })
	return process
}

func (m *Manager) supervise(s *service, watch *supervision, process Process) {
	defer close(watch.done)
	defer m.save() // so that one which has ended for good does not start when the lab wakes
	defer m.change(func() { s.supervision = nil })
	for starts := []time.Time{time.Now()}; ; {
		last := ended{status: statusCannotExecute}
		if process != nil {
			last = ended{process.ID(), process.Wait()}
		}
		d, err := define(m.find(s.name).sources)
		result := last.result()
		m.change(func() {
			s.process, s.since, s.last, s.result, s.remains = nil, time.Now(), last, result, d.remains && result == ""
		})
		if result == "" {
			m.journal.note(s.name, "%s: Deactivated successfully.", s.name)
		} else {
			m.journal.note(s.name, "%s: Main process exited, %s", s.name, last)
			m.journal.note(s.name, "%s: Failed with result '%s'.", s.name, result)
		}
		// Without systemd's limit, a pause of a second keeps a failing service from taking a core.
		pause := d.restartAfter
		if d.limitless {
			pause = max(pause, time.Second)
		}
		if again := d.restart == "always" || d.restart == "on-failure" && result != ""; !again || d.oneShot || err != nil || !sleep(pause, watch.stop) {
			return
		}
		starts = append(starts, time.Now())
		m.journal.note(s.name, "%s: Scheduled restart job, restart counter is at %d.", s.name, len(starts)-1)
		if !d.limitless && len(starts) > startBurst && time.Since(starts[len(starts)-1-startBurst]) < startInterval {
			m.journal.note(s.name, "%s: Start request repeated too quickly.", s.name)
			m.change(func() { s.result = cmp.Or(s.result, "start-limit-hit") })
			return
		}
		// A daemon-reload during the pause counts for this start.
		if d, err = define(m.find(s.name).sources); err != nil {
			return
		}
		process = m.launch(s, d)
	}
}

// stop is called while acting.
func (m *Manager) stop(name string) {
	now := m.find(name)
	if !now.isWanted() {
		return
	}
	m.journal.note(name, "Stopping %s...", now.title())
	m.endSupervision(now)
	s := m.load(name)
	m.change(func() { s.result, s.remains, s.since = "", false, time.Now() })
	m.journal.note(name, "Stopped %s.", now.title())
}

// endSupervision looks again and again, since the supervision may be starting a process just now.
func (m *Manager) endSupervision(now service) {
	if now.supervision == nil {
		return
	}
	close(now.supervision.stop)
	for began, asked := time.Now(), false; ; {
		if process := m.find(now.name).process; process != nil && time.Since(began) > stopLimit {
			process.Signal(syscall.SIGKILL)
		} else if process != nil && !asked {
			asked = true
			process.Signal(syscall.SIGTERM)
		}
		if !sleep(50*time.Millisecond, now.supervision.done) {
			return
		}
	}
}
