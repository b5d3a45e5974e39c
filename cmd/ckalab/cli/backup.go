package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/ckalab/ckalab/internal/store/backup"
	"github.com/ckalab/ckalab/internal/store/datafolder"
)

func (a *app) backupCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "backup [FILE]",
		Short: "Save grades, sign-ins and files to one archive, even while serving",
		Long: `Save the database, the token and every home directory to a new .tar.gz file, and print its name.
It is safe while the server runs. Clusters, images and --content are not saved.
Whoever can read the file can sign in as anybody, so keep it private.`,
		Args: cobra.MaximumNArgs(1),
	}
	data := command.Flags().String("data", "", dataUsage)
	command.RunE = func(command *cobra.Command, args []string) error {
		file := time.Now().Format("ckalab-20060102-150405.tar.gz")
		if len(args) > 0 {
			file = args[0]
		}
		folder, err := datafolder.Look(*data)
		if err != nil {
			return err
		}
		report, err := backup.Write(command.Context(), folder, file)
		if err != nil {
			return err
		}
		for _, warning := range report.Warnings {
			_, _ = fmt.Fprintln(a.Err, "Warning:", warning)
		}
		_, _ = fmt.Fprintf(a.Err, "Saved the database and the home directories of %s (homes: %d, files: %d) to:\n", folder.Path, report.Homes, report.Files)
		_, err = fmt.Fprintln(a.Out, file)
		return err
	}
	return command
}

func (a *app) restoreCommand() *cobra.Command {
	command := &cobra.Command{Use: "restore FILE", Short: "Make a new data directory from a backup", Args: cobra.ExactArgs(1)}
	data := command.Flags().String("data", "", dataUsage)
	command.RunE = func(command *cobra.Command, args []string) error {
		folder, err := datafolder.Look(*data)
		if err != nil {
			return err
		}
		if err := backup.Restore(command.Context(), args[0], folder); err != nil {
			return err
		}
		_, _ = fmt.Fprintf(a.Err, "Restored. Serve it with --data %s\n", folder.Path)
		return nil
	}
	return command
}
