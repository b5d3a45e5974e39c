package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"syscall"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/runner/sandbox"
	"github.com/ckalab/ckalab/internal/pool"
	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/internal/store/datafolder"
	"github.com/ckalab/ckalab/web"
)

const (
	defaultAddress = "127.0.0.1:8252"
	dataUsage      = "the directory for progress and files (default $XDG_DATA_HOME/ckalab, or ~/.local/share/ckalab)"
)

type serveOptions struct {
	address, data  string
	publishedAt    string
	chooseRunner   runnerChoice
	withContainers containerChoice
	noOpen         bool
	class          classOptions
	pods           podOptions

	// These are made from the flags. classroom is nil for self-study.
	classroom   *web.Classroom
	usualRunner string
	capacity    capacity
	log         *slog.Logger
}

func (a *app) serveCommand() *cobra.Command {
	return a.serving(&cobra.Command{Use: "serve", Short: "Serve the course and your lab to a browser, or to a class (the default)", Args: cobra.NoArgs})
}

// serving makes a command serve. The root command does too.
func (a *app) serving(command *cobra.Command) *cobra.Command {
	var options serveOptions
	flags := command.Flags()
	flags.StringVar(&options.address, "addr", "", "the address to listen on, which is loopback except in a classroom; port 0 picks a free one "+
		"(default "+defaultAddress+"; in a classroom with no proxy, "+classAddress+")")
	flags.StringVar(&options.publishedAt, "published-at", os.Getenv(publishedEnv), "in a container: the host's loopback address at which its port is published, "+
		"such as "+defaultAddress+" (or $"+publishedEnv+")")
	flags.StringVar(&options.data, "data", "", dataUsage)
	options.chooseRunner, options.withContainers = a.runnerFlags(command), a.containersFlag(command)
	flags.BoolVar(&options.noOpen, "no-open", false, "print the URL without opening a browser")
	options.class.addFlags(command)
	options.pods.addFlags(command)
	chosenCapacity := capacityFlags(command)
	chosenProvider, loadCourse, newLog := a.clusterFlag(command), a.contentFlag(command), a.logFlags(command)

	command.RunE = func(command *cobra.Command, _ []string) error {
		provider, err := chosenProvider()
		if err != nil {
			return err
		}
		if options.classroom, err = options.class.classroom(command); err != nil {
			return err
		}
		if err := options.pods.read(command, provider, options.class.on); err != nil {
			return err
		}
		if options.usualRunner, err = options.class.usualRunner(flags.Lookup("runner").Value.String(), provider); err != nil {
			return err
		}
		sandboxed := cmp.Or(flags.Lookup("runner").Value.String(), options.usualRunner) == sandboxRunner
		if options.capacity, err = chosenCapacity(options.class.on, sandboxed, provider.NeedsEngine()); err != nil {
			return err
		}
		if options.log, err = newLog(options.class.on); err != nil {
			return err
		}
		loaded, err := loadCourse()
		if err != nil {
			return err
		}
		return a.serve(command.Context(), options, provider, loaded)
	}
	return command
}

func (a *app) serve(ctx context.Context, options serveOptions, provider cluster.Provider, loaded *course.Course) error {
	class, log := options.classroom, options.log
	address, err := listenAddress(cmp.Or(options.address, options.class.usualAddress(class)), class != nil)
	var published netip.AddrPort
	if options.publishedAt != "" {
		address, published, err = containerAddresses(os.DirFS("/"), options)
	}
	if err != nil {
		return err
	}
	certificate, err := loadCertificate(options.class.cert, options.class.key, log)
	if err != nil {
		return err
	}
	folder, err := datafolder.Open(options.data)
	if err != nil {
		return err
	}
	defer folder.Close()
	private := []string{folder.Path}
	if certificate != nil {
		private = append(private, certificate.keyFile)
	}
	if file := options.class.school.secretFile; file != "" {
		private = append(private, file)
	}
	var runner lab.Runner
	if options.pods.on {
		runner, err = options.pods.runner(folder, log, a.Err)
	} else {
		runner, err = options.chooseRunner(ctx, options.usualRunner, provider, private...)
	}
	if err != nil {
		return err
	}
	setting := containerSetting{data: folder.Path, pull: class == nil}
	if elsewhere, is := runner.(lab.ContainerTrier); is {
		setting.tryWhereLabsRun = elsewhere.TryReal
	}
	if provider, err = options.withContainers(ctx, provider, setting); err != nil {
		return err
	}
	examProvider := provider
	if provider.NeedsEngine() {
		if examProvider, err = options.withContainers(ctx, a.Providers[0], setting); err != nil {
			return err
		}
	}
	listener, err := listen(ctx, address)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	if published.IsValid() {
		listener = publishedListener{listener, published}
	}
	if err := folder.Announce(listener.Addr().String()); err != nil {
		return err
	}
	db, err := store.Open(ctx, folder.Store())
	if err != nil {
		return err
	}
	defer func() { _ = db.Close() }()
	db.LogTo(log)
	labs := pool.New(pool.Options{
		Runner: runner, Provider: provider, Course: loaded, Store: db, Folder: folder, Log: log,
		MaxLabs: options.capacity.maxLabs, SleepAfter: options.capacity.sleepAfter, Warm: options.capacity.warm,
		MaxStarts: options.capacity.maxStarts, StartLimit: options.capacity.startLimit, MaxLeft: options.capacity.maxLeft,
		SpareLabs: options.capacity.spareLabs,
	})
	defer labs.Close()
	address = listener.Addr().(*net.TCPAddr).AddrPort()
	if class != nil {
		if err := locate(class, address, certificate, folder.Path, log); err != nil {
			return err
		}
	} else {
		own, err := labs.Workspace(ctx, datafolder.SoleLearner)
		if err != nil {
			return err
		}
		own.Wake()
	}

	server := web.New(web.Options{
		Listener: listener, Token: folder.Token, Classroom: class, Course: loaded, Store: db, Pool: labs,
		Provider: provider, ExamProvider: examProvider, Scheduler: a.Scheduler, Log: log,
	})
	if err := folder.SaveMetricsToken(server.MetricsToken()); err != nil {
		return err
	}
	invitation := "Your progress and files are in %s. Press Ctrl+C to stop. Open this link:\n"
	if class != nil {
		_, _ = fmt.Fprintln(a.Err, options.capacity)
		_, sandboxed := runner.(*sandbox.Runner)
		if err := a.introduceClass(ctx, server, class, warnings(class, address, certificate, sandboxed || options.pods.on)); err != nil {
			return err
		}
		invitation = "The class's grades and files are in %s. Press Ctrl+C to stop. This link signs you in as the teacher, so keep it to yourself:\n"
	}
	_, _ = fmt.Fprintf(a.Err, invitation, folder.Path)
	if _, err := fmt.Fprintln(a.Out, server.URL()); err != nil {
		return fmt.Errorf("printing the URL: %w", err)
	}
	if !options.noOpen {
		go a.openBrowser(server.OneTimeURL())
	}
	return server.Serve(ctx)
}

// openBrowser may last as long as the browser does.
func (a *app) openBrowser(url string) {
	browser.Stdout, browser.Stderr = nil, nil
	if browser.OpenURL(url) != nil {
		_, _ = fmt.Fprintln(a.Err, "No browser could be opened: open the link yourself.")
	}
}

func listenAddress(given string, classroom bool) (netip.AddrPort, error) {
	host, port, err := net.SplitHostPort(given)
	if err != nil {
		return netip.AddrPort{}, fmt.Errorf("--addr %q is not a host and a port: write it as %s", given, defaultAddress)
	}
	if host == "localhost" {
		host = "127.0.0.1"
	}
	if host == "" && classroom {
		host = "0.0.0.0"
	}
	switch ip, err := netip.ParseAddr(host); {
	case classroom && err != nil:
		return netip.AddrPort{}, fmt.Errorf("--addr %q needs an IP address of this machine: use 0.0.0.0:%s for all of them, and give a name with --url", given, port)
	case !classroom && (err != nil || !ip.IsLoopback()):
		return netip.AddrPort{}, fmt.Errorf("--addr %q is not a loopback address, and the lab's terminal is a shell on this machine: "+
			"use 127.0.0.1:%s, and reach it from elsewhere with ssh -L, or serve a class with --classroom", given, port)
	}
	address, err := netip.ParseAddrPort(net.JoinHostPort(host, port))
	if err != nil {
		return address, fmt.Errorf("--addr %q has no valid port: use a number up to 65535, or 0 for any free one", given)
	}
	return address, nil
}

func listen(ctx context.Context, address netip.AddrPort) (net.Listener, error) {
	listener, err := (&net.ListenConfig{}).Listen(ctx, "tcp", address.String())
	switch {
	case errors.Is(err, syscall.EADDRINUSE):
		return nil, fmt.Errorf("the address %s is already in use: stop the program that has it, or choose another port with --addr (%s picks a free one)",
			address, netip.AddrPortFrom(address.Addr(), 0))
	case err != nil:
		return nil, fmt.Errorf("%w: choose another address with --addr", err)
	}
	return listener, nil
}
