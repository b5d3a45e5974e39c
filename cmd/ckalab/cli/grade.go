package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/grader/report"
	"github.com/ckalab/ckalab/internal/attempt"
	"github.com/ckalab/ckalab/internal/attempt/owncluster"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

// The statuses of grade. A pipeline takes 1 for a learner's failure, so no error may end with it.
const (
	statusNotPassed     = 1
	statusCouldNotGrade = 2
)

func (a *app) gradeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "grade [ID]",
		Short: "Grade this lab's exercise, or one on a cluster of your own",
		Long:  "Grade an exercise. The status is 0 for passed, 1 for not passed and 2 for could not grade.",
		Example: `  ckalab grade
  ckalab grade taint-a-node --kubeconfig ./practice.yaml --format junit`,
	}
	formatName := command.Flags().String("format", "text", "text, json or junit")
	kubeconfig := command.Flags().String("kubeconfig", "", "grade the cluster that ckalab setup prepared with this file")
	home := homeFlag(command)
	loadCourse := a.contentFlag(command)
	command.ValidArgsFunction = completeFrom(loadCourse, exerciseNames)
	command.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return exitError{statusCouldNotGrade, err} })

	grade := func(ctx context.Context, id string) (grader.Result, error) {
		if *kubeconfig == "" {
			return askLab[grader.Result](ctx, wire.Question{Topic: attempt.GradeTopic, Argument: id},
				"run it in one, or add --kubeconfig FILE for a cluster that ckalab setup prepared")
		}
		if err := refuseInExam(ctx); err != nil {
			return grader.Result{}, err
		}
		course, err := loadCourse()
		if err != nil {
			return grader.Result{}, err
		}
		own, err := owncluster.Connect(*kubeconfig, *home)
		if err != nil {
			return grader.Result{}, err
		}
		return own.Grade(ctx, id, course.Exercise)
	}
	command.RunE = func(command *cobra.Command, args []string) error {
		write, err := report.FormatNamed(*formatName)
		if err = errors.Join(err, cobra.MaximumNArgs(1)(command, args)); err != nil {
			return exitError{statusCouldNotGrade, err}
		}
		id := strings.Join(args, "")
		result, err := grade(command.Context(), id)
		if err != nil {
			// A program that reads the output still gets a document.
			if *formatName != "text" {
				_ = write(a.Out, grader.Result{Exercise: id, Outcome: grader.CouldNotGrade, Reason: err.Error()})
			}
			return exitError{statusCouldNotGrade, fmt.Errorf("could not grade: %w", err)}
		}
		switch err := write(a.Out, result); {
		case err != nil || result.Outcome == grader.CouldNotGrade:
			return exitError{statusCouldNotGrade, err}
		case !result.Passed:
			return exitError{status: statusNotPassed}
		}
		return nil
	}
	return command
}
