package units

import (
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"
)

type memoryFiles fstest.MapFS

func (m memoryFiles) ReadFile(name string) (string, error) {
	text, err := fstest.MapFS(m).ReadFile(name[1:])
	return string(text), err
}

func (m memoryFiles) List(dir string) (names []string) {
	entries, _ := fstest.MapFS(m).ReadDir(dir[1:])
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func (m memoryFiles) Link(name, _ string) error { m.write(name, ""); return nil }
func (m memoryFiles) Remove(name string) error  { delete(m, name[1:]); return nil }
func (m memoryFiles) write(name, text string)   { m[name[1:]] = &fstest.MapFile{Data: []byte(text)} }

// A pretended process runs until it is given a status.
type pretended chan int

func (pretended) ID() int     { return 7 }
func (p pretended) Wait() int { return <-p }

func (p pretended) Signal(signal syscall.Signal) {
	select {
	case p <- signalled + int(signal):
	default:
	}
}

// A deaf process ends only when it is killed.
type deaf struct{ pretended }

func (d deaf) Signal(signal syscall.Signal) {
	if signal == syscall.SIGKILL {
		d.pretended.Signal(signal)
	}
}

type bench struct {
	*testing.T
	*Manager
	files   memoryFiles
	started [][]string
}

// withManager knows the programs true, false, deaf and serve.
func withManager(t *testing.T, unit string, use func(*bench)) {
	record := filepath.Join(t.TempDir(), "record")
	synctest.Test(t, func(t *testing.T) {
		b := &bench{T: t, files: memoryFiles{}}
		b.files.write(Dir+"/a.service", unit)
		b.Manager = NewManager(Machine{Name: "node", Files: b.files, Record: record, Start: func(program Program, output io.Writer) (Process, error) {
			b.started = append(b.started, program.Args)
			process := make(pretended, 1)
			if status := slices.Index([]string{"true", "false"}, program.Args[0]); status >= 0 {
				_, _ = io.WriteString(output, "last words\n")
				process <- status
			} else if program.Args[0] == "deaf" {
				return deaf{process}, nil
			} else if program.Args[0] != "serve" {
				return nil, fs.ErrNotExist
			}
			return process, nil
		}})
		defer func() { b.Shutdown() }()
		use(b)
	})
}

func (b *bench) says(line string, status int, wanted ...string) {
	b.Helper()
	synctest.Wait()
	var said strings.Builder
	var got int
	if args := strings.Fields(line); args[0] == "journalctl" {
		got = b.Journalctl(b.Context(), args[1:], &said, &said)
	} else {
		got = b.Systemctl(args, &said, &said)
	}
	if got != status || slices.ContainsFunc(wanted, func(want string) bool { return !strings.Contains(said.String(), want) }) {
		b.Errorf("%s ended with %d, not %d, or lacks one of %q:\n%s", line, got, status, wanted, &said)
	}
}

func TestDropInsAndEnvironmentFilesMakeTheCommand(t *testing.T) {
	const unit = "[Service]\nExecStart=false\nEnvironment=\"A=1 2\" B=old\nEnvironmentFile=-/absent\nEnvironmentFile=/env\n"
	for _, ending := range []string{"\n", "\r\n"} {
		withManager(t, strings.ReplaceAll(unit, "\n", ending), func(b *bench) {
			b.files.write(Dir+"/a.service.d/1.conf", "[Service]\nExecStart=\nExecStart=serve $A ${A} \\\n  $B $UNSET 'c d'\n")
			b.files.write(Dir+"/a.service.d/2.conf.bak", "[Service]\nExecStart=\n")
			b.files.write("/env", "# B=comment"+ending+`B="--new"`+ending)
			b.says("start a", 0)
			if want := []string{"serve", "1", "2", "1 2", "--new", "c d"}; len(b.started) != 1 || !slices.Equal(b.started[0], want) {
				t.Errorf("it ran %q", b.started)
			}
		})
	}
}

func TestAUnitStartsThoseThatItWants(t *testing.T) {
	withManager(t, "[Unit]\nWants=b.service network-online.target\n[Service]\nExecStart=serve a", func(b *bench) {
		b.files.write(Dir+"/b.service", "[Unit]\nWants=a.service\n[Service]\nExecStart=serve b")
		b.says("start a", 0)
		if got := strings.Join(slices.Concat(b.started...), " "); got != "serve b serve a" {
			t.Errorf("it ran %q", got)
		}
	})
}

func TestAChangedFileCountsOnlyAfterAReloadAndNotAfterASleep(t *testing.T) {
	withManager(t, "[Service]\nExecStart=serve old", func(b *bench) {
		b.says("start a.service", 0)
		b.files.write(Dir+"/a.service", "[Service]\nExecStart=serve new")
		b.says("restart a", 0, "changed on disk")
		defer b.Shutdown() // a sleep ends it with no warning
		if b.Manager = NewManager(b.machine); b.Resume() != nil {
			t.Fatal("it did not resume")
		}
		b.says("status a", 0, "changed on disk", "active (running)", "Main PID: 7", "└─7 serve old")
		b.says("daemon-reload", 0)
		b.says("restart a", 0)
		if got := slices.Concat(b.started...); strings.Join(got, " ") != "serve old serve old serve old serve new" {
			t.Errorf("it ran %q", got)
		}
	})
}

func TestAFailingServiceIsRestartedAsItsUnitSays(t *testing.T) {
	for settings, want := range map[string]struct {
		starts int
		state  string
	}{
		"ExecStart=false":                    {1, "failed (Result: exit-code)"},
		"ExecStart=true\nRestart=on-failure": {1, "inactive (dead)"},
		"ExecStart=false\nRestart=always":    {5, "repeated too quickly"},
		"ExecStart=absent\nRestart=always\nRestartSec=10\nStartLimitInterval=0": {4, "status=203/EXEC"},
	} {
		withManager(t, "[Service]\n"+settings, func(b *bench) {
			b.says("start a", 0)
			time.Sleep(35 * time.Second)
			if b.says("status a", statusNotActive, want.state); len(b.started) != want.starts {
				t.Errorf("%q started %d times", settings, len(b.started))
			}
		})
	}
}

func TestAServiceThatWillNotStopIsKilled(t *testing.T) {
	withManager(t, "[Service]\nExecStart=deaf\nRestart=always", func(b *bench) {
		b.says("start a", 0)
		b.says("stop a", 0)
		b.says("status a", statusNotActive, "inactive (dead)", "code=killed, status=9")
	})
}

func TestAMissingFileOrAMisspeltSectionIsNotObeyed(t *testing.T) {
	withManager(t, "[Service]\nExecStart=serve\n[Unit]\nExecStart=false", func(b *bench) {
		b.files.write(Dir+"/a.service.d/1.conf", "[Servce]\nExecStart=\nExecStart=false")
		b.says("start a", 0)
		b.says("status a", 0, "Unknown section 'Servce'", "Unknown key name 'ExecStart' in section 'Unit'")
		delete(b.files, Dir[1:]+"/a.service")
		b.says("daemon-reload", 0)
		b.says("restart a", statusNotFound, "not found")
		b.says("status a", 0, "not-found", "active (running)")
		b.says("stop a", 0)
		b.says("start a", statusNotFound, "not found")
	})
}

func TestOnlyEnabledServicesStartAtBoot(t *testing.T) {
	withManager(t, "[Service]\nExecStart=serve\n[Install]\nWantedBy=multi-user.target", func(b *bench) {
		b.Boot()
		b.says("is-active a", statusNotActive, "inactive")
		b.says("is-enabled a", 1, "disabled")
		b.says("enable a", 0, "Created symlink")
		b.says("is-active a", statusNotActive)
		b.Boot()
		b.says("list-units", 0, "a.service loaded active running")
		b.says("disable --now a", 0, "Removed")
		b.says("status a", statusNotActive, "disabled", "inactive (dead)", "Stopped a.service")
		b.Boot()
		b.says("journalctl -b", 0, "No entries")
	})
}

func TestAServiceThatHasEndedDoesNotStartWhenTheLabWakes(t *testing.T) {
	withManager(t, "[Service]\nExecStart=serve", func(b *bench) {
		b.says("start a", 0)
		b.find("a.service").process.Signal(syscall.SIGTERM)
		synctest.Wait()
		if err := NewManager(b.machine).Resume(); err != nil || len(b.started) != 1 {
			t.Errorf("it has started %d times: %v", len(b.started), err)
		}
	})
}

func TestWhatTheStandInLacksIsRefusedByName(t *testing.T) {
	withManager(t, "[Service]\nExecStart=serve\nUser=nobody", func(b *bench) {
		b.says("start a", 1, "User=nobody is unknown")
		b.says("start b", statusNotFound, "Unit b.service not found")
		b.says("status ../../b", statusUnknownUnit, "could not be found")
		b.says("mask a", 1, "mask is unknown")
		b.says("--user start a", 1, "--user is unknown")
		b.says("journalctl -k", 1, "-k is unknown")
		b.says("journalctl --since soon", 1, `"soon"`)
	})
}

func TestTheJournalIsFilteredAndBounded(t *testing.T) {
	withManager(t, "[Service]\nType=oneshot\nExecStart=false", func(b *bench) {
		b.says("start a", 1, "Job for a.service failed")
		if fault := b.State("a.service").Fault; fault != "last words" {
			t.Errorf("its fault is %q", fault)
		}
		b.says("journalctl -xeu a -g LAST|words", 0, "node false[0]: last words")
		b.says("journalctl -u b", 0, "No entries")
		time.Sleep(time.Hour)
		b.says("journalctl --since -5min", 0, "No entries")
		_, err := io.WriteString(&output{journal: b.journal}, strings.Repeat(strings.Repeat("x", 9000)+"\n", 1000))
		if err != nil || b.journal.size > journalSize {
			t.Errorf("the journal holds %d bytes: %v", b.journal.size, err)
		}
	})
}
