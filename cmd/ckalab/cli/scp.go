package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"strings"

	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/syntax"

	"github.com/ckalab/ckalab/internal/lab"
)

const (
	// packScript writes one archive for each of its arguments after the first, which says whether directories may go.
	packScript = `recursive=$1; shift; status=0
for file; do
  if [[ ! -e $file ]]; then echo "scp: $file: No such file or directory" >&2; status=1
  elif [[ -d $file && $recursive != true ]]; then echo "scp: $file: not a regular file" >&2; status=1
  else tar -chf - -C "$(dirname -- "$file")" -- "$(basename -- "$file")" || status=1
  fi
done
exit $status`
	// unpackScript leaves it to cp to tell a new name from a directory, as scp does.
	unpackScript = `shopt -s dotglob nullglob; staging=$(mktemp -d) || exit; trap 'rm -rf "$staging"' EXIT
cat >"$staging/archive"; [[ -s $staging/archive ]] || exit 0
mkdir "$staging/files" && tar -xif "$staging/archive" --no-same-owner -C "$staging/files" && cp -r $2 -- "$staging"/files/* "$1"`
)

// A place is an operand of scp. Its node is empty for the terminal's own machine.
type place struct{ node, path string }

func parsePlace(operand string) place {
	host, path, found := strings.Cut(operand, ":")
	if !found || host == "" || strings.Contains(host, "/") {
		return place{path: operand}
	}
	if path = strings.TrimPrefix(path, "~/"); path == "" || path == "~" {
		path = "."
	}
	return place{hostOf(host), path}
}

// scpCommand is what runs when this program is called as scp, as it is on a lab's PATH.
func (a *app) scpCommand() *cobra.Command {
	return &cobra.Command{
		Use:                "scp [-rp] SOURCE... TARGET",
		Hidden:             true,
		DisableFlagParsing: true,
		RunE: func(command *cobra.Command, args []string) error {
			err := a.copyInLab(command.Context(), args)
			if errors.Is(err, fs.ErrNotExist) {
				var line []string
				if line, err = openSSH("scp", args, err); err == nil {
					err = become(line)
				}
			}
			if _, said := errors.AsType[*exec.ExitError](err); said {
				return exitError{status: 1}
			} else if err != nil {
				return exitError{status: 1, cause: err}
			}
			return nil
		},
	}
}

// copyInLab returns fs.ErrNotExist, before it copies anything, if a host is not one of the lab's nodes.
func (a *app) copyInLab(ctx context.Context, args []string) error {
	const valueOptions = "cDFiJloPSX"
	letters, operands := splitOptions(args, valueOptions)
	if len(operands) < 2 {
		return errors.New("usage: scp [-rp] SOURCE... TARGET, where each is PATH or NODE:PATH")
	}
	client := lab.Inside()
	// bash is asked for anew each time, since a command line of kind's works once.
	bash := func(at place, script, words string) (*exec.Cmd, error) {
		line, err := []string{"bash"}, error(nil)
		if at.node != "" && client == nil {
			return nil, fs.ErrNotExist
		} else if at.node != "" {
			line, err = client.NodeShell(ctx, at.node)
		}
		if err != nil {
			return nil, err
		}
		command := exec.CommandContext(ctx, line[0], append(line[1:], "-c", "set -- "+words+"\n"+script)...)
		command.Stderr = a.Err
		return command, nil
	}
	target, preserve := parsePlace(operands[len(operands)-1]), ""
	if strings.Contains(letters, "p") {
		preserve = " -p"
	}
	var packers []*exec.Cmd
	for _, operand := range operands[:len(operands)-1] {
		source := parsePlace(operand)
		packer, err := bash(source, packScript, fmt.Sprint(strings.Contains(letters, "r"), " ", source.words()))
		if err != nil {
			return err
		}
		packers = append(packers, packer)
	}
	unpacker, err := bash(target, unpackScript, quote(target.path)+preserve)
	if err != nil {
		return err
	}
	archives, err := unpacker.StdinPipe()
	if err != nil {
		return err
	}
	if err := unpacker.Start(); err != nil {
		return err
	}
	for _, packer := range packers {
		packer.Stdout = archives
		err = errors.Join(err, packer.Run())
	}
	return errors.Join(err, archives.Close(), unpacker.Wait())
}

// words leaves a node to expand * and ?, as scp does. The learner's shell has already done so for the others.
func (p place) words() string {
	if p.node == "" {
		return quote(p.path)
	}
	return strings.NewReplacer("*", "'*'", "?", "'?'").Replace("'" + strings.ReplaceAll(p.path, "'", `'\''`) + "'")
}

func quote(word string) string {
	quoted, _ := syntax.Quote(word, syntax.LangBash) // fails only on NUL, which no argument has
	return quoted
}
