package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ckalab/ckalab/internal/course/scaffold"
)

func (a *app) newCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "new exercise|lesson ID",
		Short:   "Create an example exercise or lesson for you to edit",
		Example: "  ckalab new exercise fast-disk --content ./my-course",
	}
	dir := command.Flags().String("content", ".", "the directory to write in; it gets lessons/ or exercises/")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) != 2 {
			return errors.New("say what to write, and its id: ckalab new exercise ID, or ckalab new lesson ID")
		}
		path, err := scaffold.Write(*dir, args[0], args[1])
		if err == nil {
			_, err = fmt.Fprintf(a.Out, "Wrote %s\nTo test it: ckalab verify %s --only %s\n", path, *dir, args[1])
		}
		return err
	}
	return command
}
