package cli

import (
	"fmt"
	"log/slog"

	"github.com/spf13/cobra"
)

// logFlags adds the flags, and returns the function that makes the log. Self-study is quiet.
func (a *app) logFlags(command *cobra.Command) func(classroom bool) (*slog.Logger, error) {
	format := command.Flags().String("log-format", "text", "how logs are written to stderr: text or json")
	name := command.Flags().String("log-level", "", "the lowest level that is logged: debug, info, warn or error (default warn; in a classroom, info)")
	return func(classroom bool) (*slog.Logger, error) {
		level := slog.LevelWarn
		if classroom {
			level = slog.LevelInfo
		}
		if *name != "" && level.UnmarshalText([]byte(*name)) != nil {
			return nil, fmt.Errorf("there is no log level %q: use --log-level debug, info, warn or error", *name)
		}
		switch options := (&slog.HandlerOptions{Level: level}); *format {
		case "text":
			return slog.New(slog.NewTextHandler(a.Err, options)), nil
		case "json":
			return slog.New(slog.NewJSONHandler(a.Err, options)), nil
		}
		return nil, fmt.Errorf("there is no log format %q: use --log-format text or json", *format)
	}
}
