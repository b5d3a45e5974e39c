package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"syscall"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/datafolder"
	"github.com/ckalab/ckalab/internal/room"
	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/web"
)

const defaultAddress = "127.0.0.1:8252"

type serveOptions struct {
	address, data string
	chooseRunner  runnerChoice
	noOpen        bool
}

func (a *app) serveCommand() *cobra.Command {
	return a.serving(&cobra.Command{Use: "serve", Short: "Serve the course and your lab to a browser (the default)", Args: cobra.NoArgs})
}

// serving makes a command serve. The root command does too.
func (a *app) serving(command *cobra.Command) *cobra.Command {
	var options serveOptions
	flags := command.Flags()
	flags.StringVar(&options.address, "addr", defaultAddress, "the loopback address to listen on; port 0 picks a free one")
	flags.StringVar(&options.data, "data", "", "the folder for your progress and files (default $XDG_DATA_HOME/ckalab, or ~/.local/share/ckalab)")
	options.chooseRunner = a.runnerFlags(command)
	flags.BoolVar(&options.noOpen, "no-open", false, "print the URL without opening a browser")
	chosenProvider, loadCourse := a.clusterFlag(command), a.contentFlag(command)

	command.RunE = func(command *cobra.Command, _ []string) error {
		provider, err := chosenProvider()
		if err != nil {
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
	address, err := loopbackAddress(options.address)
	if err != nil {
		return err
	}
	folder, err := datafolder.Open(options.data)
	if err != nil {
		return err
	}
	defer folder.Close()
	runner, err := options.chooseRunner(ctx, processRunner, provider, folder.Path)
	if err != nil {
		return err
	}
	listener, err := listen(ctx, address)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	if err := folder.Announce(listener.Addr().String()); err != nil {
		return err
	}
	db, err := store.Open(ctx, folder.Store())
	if err != nil {
		return err
	}
	defer func() { _ = db.Close() }()
	log := slog.New(slog.NewTextHandler(a.Err, nil))
	labs := room.New(room.Options{Runner: runner, Provider: provider, Course: loaded, Store: db, Folder: folder, Log: log})
	defer labs.Close()
	own, err := labs.Desk(ctx, datafolder.SoleLearner)
	if err != nil {
		return err
	}
	own.Wake()

	server := web.New(web.Options{
		Listener: listener, Token: folder.Token, Course: loaded, Store: db, Room: labs,
		Provider: provider, Scheduler: a.Scheduler, Log: log,
	})
	_, _ = fmt.Fprintf(a.Err, "Your progress and files are in %s. Press Ctrl+C to stop. Open this link:\n", folder.Path)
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

func loopbackAddress(given string) (netip.AddrPort, error) {
	host, port, err := net.SplitHostPort(given)
	if err != nil {
		return netip.AddrPort{}, fmt.Errorf("--addr %q is not a host and a port: write it as %s", given, defaultAddress)
	}
	if host == "localhost" {
		host = "127.0.0.1"
	}
	if ip, err := netip.ParseAddr(host); err != nil || !ip.IsLoopback() {
		return netip.AddrPort{}, fmt.Errorf("--addr %q is not a loopback address, and the lab's terminal is a shell on this machine: "+
			"use 127.0.0.1:%s, and reach it from elsewhere with ssh -L", given, port)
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
