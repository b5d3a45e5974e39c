package scale

import (
	"bufio"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/explain"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/wire"
	"github.com/ckalab/ckalab/internal/pool"
	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/internal/store/datafolder"
	"github.com/ckalab/ckalab/web"
)

const (
	// serverEnv holds settings in JSON, and makes the test binary the server.
	serverEnv    = "CKALAB_SCALE_SERVER"
	startsAtOnce = 32
)

// settings are what the server's process is told.
type settings struct {
	Data, Profiles string
	// Agents is the address of the stand-ins.
	Agents   string
	Identity identity
}

// A greeting is the server's first line of output.
type greeting struct {
	Address, Code, Token, MetricsToken string
}

// serve wires a classroom as `ckalab serve` does, behind a proxy. It ends with its standard input.
func serve(encoded string) error {
	var given settings
	if err := json.Unmarshal([]byte(encoded), &given); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	loaded, err := course.Load("")
	if err != nil {
		return err
	}
	folder, err := datafolder.Open(given.Data)
	if err != nil {
		return err
	}
	defer folder.Close()
	db, err := store.Open(ctx, folder.Store())
	if err != nil {
		return err
	}
	defer func() { _ = db.Close() }()
	listener, err := (&net.ListenConfig{}).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	secure, err := given.Identity.config()
	if err != nil {
		return err
	}
	log := slog.New(slog.NewJSONHandler(io.Discard, nil))
	labs := pool.New(pool.Options{
		Runner: standInRunner{given.Agents, secure}, Provider: plainProvider{}, Course: loaded, Store: db, Folder: folder, Log: log,
		MaxStarts: startsAtOnce, SleepAfter: 20 * time.Minute,
	})
	defer labs.Close()
	site := web.New(web.Options{
		Listener: listener, Token: folder.Token, Course: loaded, Store: db, Pool: labs, Provider: plainProvider{}, Scheduler: tolerations{}, Log: log,
		Classroom: &web.Classroom{Proxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}},
	})
	code, err := site.OpenClass(ctx)
	if err != nil {
		return err
	}
	finishProfiles, err := startProfiles(given.Profiles)
	if err != nil {
		return err
	}
	runtime.GC() // so that the empty server's heap is what it holds
	if err := json.NewEncoder(os.Stdout).Encode(greeting{listener.Addr().String(), code.Code, folder.Token, site.MetricsToken()}); err != nil {
		return err
	}
	go func() {
		defer stop()
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); { // see server.collect
			runtime.GC()
			if err := finishProfiles(); err != nil {
				fmt.Fprintln(os.Stderr, err)
			}
			fmt.Println("{}")
		}
	}()
	return site.Serve(ctx)
}

func startProfiles(folder string) (finish func() error, err error) {
	if folder == "" {
		return func() error { return nil }, nil
	}
	cpu, err := os.Create(filepath.Join(folder, "cpu.pprof"))
	if err != nil {
		return nil, err
	}
	return func() error {
		pprof.StopCPUProfile()
		heap, err := os.Create(filepath.Join(folder, "heap.pprof"))
		if err != nil {
			return err
		}
		return errors.Join(pprof.WriteHeapProfile(heap), heap.Close(), cpu.Close())
	}, pprof.StartCPUProfile(cpu)
}

// A standInRunner reaches each agent over TCP with mutual TLS, as it would across a network.
type standInRunner struct {
	address string
	secure  *tls.Config
}

func (r standInRunner) Start(ctx context.Context, spec wire.Spec, progress func(string)) (*lab.Lab, error) {
	dialer := tls.Dialer{Config: r.secure.Clone()}
	dialer.Config.ServerName = spec.ID + labDomain
	client := lab.NewClientWith(func(ctx context.Context) (net.Conn, error) { return dialer.DialContext(ctx, "tcp", r.address) })
	return lab.Connect(ctx, lab.Agent{Client: client, Release: func() {}}, progress)
}

type plainProvider struct{ cluster.Provider }

func (plainProvider) NeedsEngine() bool                  { return false }
func (plainProvider) Name() string                       { return "plain" }
func (plainProvider) Capabilities() []cluster.Capability { return nil }

// tolerations is all that the map asks of the scheduler, which would link Kubernetes.
type tolerations struct{ explain.Scheduler }

func (tolerations) Toleration(taint corev1.Taint, all []corev1.Toleration) *corev1.Toleration {
	for i := range all {
		if all[i].ToleratesTaint(logr.Discard(), &taint, false) {
			return &all[i]
		}
	}
	return nil
}
