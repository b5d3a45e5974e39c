package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/ckalab/ckalab/internal/attempt"
	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/course/demo"
	"github.com/ckalab/ckalab/internal/lab"
)

func (a *app) demoCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "demo [NAME]",
		Short: "Play a worked demo, or all of them, and check its assertions",
		Long: "Play a worked demo, or all of them. Inside a lab it plays on that lab's cluster, and elsewhere on a\n" +
			"throwaway one. It cleans up after itself, and exits 0 only if every assertion held.",
		Args: cobra.MaximumNArgs(1),
	}
	step := command.Flags().Bool("step", false, "wait for Enter between steps")
	provider, load, withContainers := a.clusterFlag(command), a.contentFlag(command), a.containersFlag(command)
	command.ValidArgsFunction = completeFrom(load, demoNames)
	command.RunE = func(command *cobra.Command, args []string) error {
		chosen, err := provider()
		if err != nil {
			return err
		}
		loaded, err := load()
		if err != nil {
			return err
		}
		demos := loaded.Demos
		if len(args) == 1 {
			one, err := loaded.Demo(args[0])
			if err != nil {
				return err
			}
			demos = []*course.Demo{one}
		}
		if lab.Inside() == nil {
			if chosen, err = withContainers(command.Context(), chosen, containerSetting{}); err != nil {
				return err
			}
		} else if command.Flags().Changed("cluster") || command.Flags().Changed("containers") {
			return errors.New("inside a lab a demo plays on that lab's cluster: leave out --cluster and --containers")
		}
		return a.playDemos(command.Context(), demos, chosen, *step)
	}
	return command
}

func (a *app) playDemos(ctx context.Context, demos []*course.Demo, provider cluster.Provider, step bool) error {
	// A closed pipe must not end the process before it has cleaned up.
	brokenPipe := make(chan os.Signal, 1)
	signal.Notify(brokenPipe, syscall.SIGPIPE)
	defer signal.Stop(brokenPipe)

	stage, release, err := a.demoStage(ctx, provider)
	if err != nil {
		return err
	}
	defer release()
	if step {
		stage.Pause = awaitEnter(a.In)
	}
	for _, next := range demos {
		if err := demo.Play(ctx, stage, next); err != nil {
			return err
		}
	}
	return nil
}

func (a *app) demoStage(ctx context.Context, provider cluster.Provider) (stage demo.Stage, release func(), err error) {
	file, isFile := a.Out.(*os.File)
	stage = demo.Stage{Scheduler: a.Scheduler, Out: a.Out, Colour: isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("NO_COLOR") == ""}
	if client := lab.Inside(); client != nil {
		stage.Run = client.Run
		stage.Config, release, err = demo.Borrow(ctx, client)
		return stage, release, err
	}
	w, err := attempt.Throwaway(ctx, attempt.Options{
		Runner: a.Runner, Provider: provider, Progress: func(step string) { _, _ = fmt.Fprintln(a.Err, "·", step) },
	})
	if err != nil {
		return stage, nil, err
	}
	stage.Run, stage.Config = w.Lab.Run, w.Lab.AdminConfig()
	return stage, w.Close, nil
}

// awaitEnter returns a function that waits for a line. At the end of the input it no longer waits.
func awaitEnter(in io.Reader) func(context.Context) error {
	lines := bufio.NewReader(in)
	return func(ctx context.Context) error {
		entered := make(chan struct{})
		go func() { // a read cannot be cancelled, but an interrupt ends the process too
			_, _ = lines.ReadString('\n')
			close(entered)
		}()
		select {
		case <-entered:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
