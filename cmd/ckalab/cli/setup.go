package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ckalab/ckalab/internal/attempt/owncluster"
	"github.com/ckalab/ckalab/internal/course"
)

func homeFlag(command *cobra.Command) *string {
	return command.Flags().String("home", "", "with --kubeconfig, the directory that ~ means in a task (default: your home)")
}

func (a *app) setupCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "setup ID --kubeconfig FILE",
		Short: "Set an exercise up on a disposable cluster of your own",
		Example: `  ckalab setup taint-a-node --kubeconfig ./practice.yaml
  ckalab setup taint-a-node --kubeconfig ./practice.yaml --undo`,
		Args: cobra.MaximumNArgs(1),
	}
	flags := command.Flags()
	kubeconfig := flags.String("kubeconfig", "", "the cluster's kubeconfig; its current context is used")
	variant := flags.Int("variant", 0, "the exercise's variant")
	nodes := flags.StringToString("node", nil, "which of your nodes to use for a node of the exercise, as in worker-1=NAME")
	yes := flags.BoolP("yes", "y", false, "do not ask first")
	undo := flags.Bool("undo", false, "remove the exercise, and restore the nodes")
	home, loadCourse := homeFlag(command), a.contentFlag(command)
	command.ValidArgsFunction = completeFrom(loadCourse, exerciseNames)

	command.RunE = func(command *cobra.Command, args []string) error {
		switch {
		case *kubeconfig == "":
			return errors.New("setup changes a cluster, so it never guesses which: add --kubeconfig FILE")
		case len(args) == 0 && !*undo:
			return errors.New("name the exercise to set up: ckalab list shows their ids")
		}
		own, err := owncluster.Connect(*kubeconfig, *home)
		if err != nil {
			return err
		}
		confirm := func(plan string) error { return a.confirmPlan(command.Context(), plan, *yes) }
		if *undo {
			return own.Undo(command.Context(), strings.Join(args, ""), confirm, a.Err)
		}
		loaded, err := loadCourse()
		var exercise *course.Exercise
		if err == nil {
			exercise, err = loaded.Exercise(args[0])
		}
		if err == nil {
			exercise, err = exercise.Variant(*variant)
		}
		if err == nil {
			exercise, err = own.SetUp(command.Context(), exercise, *nodes, confirm, a.Err)
		}
		if err == nil {
			_, err = fmt.Fprintf(a.Out, "%s\n\n%s\n\nTo check your work: ckalab grade %s --kubeconfig %s\n",
				exercise.Title, strings.TrimSpace(exercise.Task), exercise.ID, *kubeconfig)
		}
		return err
	}
	return command
}

func (a *app) confirmPlan(ctx context.Context, plan string, yes bool) error {
	_, _ = fmt.Fprintln(a.Err, plan)
	if yes {
		return nil
	}
	_, _ = fmt.Fprint(a.Err, "Go on? [y/N] ")
	typed := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(a.In).ReadString('\n') // the end of input is a no
		typed <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case answer := <-typed:
		if answer == "y" || answer == "yes" {
			return nil
		}
	case <-ctx.Done():
	}
	return errors.New("nothing was changed: answer y, or add --yes")
}
