package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/ckalab/ckalab/internal/attempt"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

// refuseInExam asks the lab's server, if this is a lab, whether it holds an exam's task.
func refuseInExam(ctx context.Context) error {
	// A lab that is still being set up has no answer yet, and no learner either.
	if current, err := askLab[attempt.Current](ctx, wire.Question{Topic: attempt.ExerciseTopic}, openAnExercise); err == nil && current.Exam {
		return attempt.ErrExam
	}
	return nil
}

// notInExam is for a command that grades, explains or shows answers.
func notInExam(command *cobra.Command) *cobra.Command {
	command.PersistentPreRunE = func(command *cobra.Command, _ []string) error { return refuseInExam(command.Context()) }
	return command
}
