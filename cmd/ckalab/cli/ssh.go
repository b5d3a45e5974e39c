package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/ckalab/ckalab/internal/lab"
)

// sshValueOptions are the letters of the options of OpenSSH that take a value.
const sshValueOptions = "BbcDEeFIiJLlmOoPpQRSWw"

// sshCommand is what runs when this program is called as ssh, as it is on a lab's PATH.
func (a *app) sshCommand() *cobra.Command {
	return &cobra.Command{
		Use:                "ssh NODE [COMMAND...]",
		Hidden:             true,
		DisableFlagParsing: true,
		RunE: func(command *cobra.Command, args []string) error {
			host, letters, remote := splitSSH(args)
			line, err := []string(nil), fs.ErrNotExist
			if client := lab.Inside(); client != nil && host != "" {
				line, err = client.NodeShell(command.Context(), host)
			}
			isNode := err == nil
			switch {
			case errors.Is(err, fs.ErrNotExist):
				line, err = openSSH("ssh", args, err)
			case len(remote) > 0 && strings.Contains(letters, "t"):
				line = append(line, "-t", "-c", strings.Join(remote, " "))
			case len(remote) > 0:
				line = append(line, "-c", strings.Join(remote, " "))
			}
			if tunnel := strings.IndexAny(letters, "DLRWN"); isNode && tunnel >= 0 {
				err = fmt.Errorf("ssh -%c does not work in a lab: use kubectl port-forward", letters[tunnel])
			} else if isNode && strings.Contains(letters, "n") {
				line = append([]string{"sh", "-c", `exec "$@" </dev/null`, "ssh"}, line...)
			}
			if err == nil {
				err = become(line)
			}
			return exitError{status: 255, cause: err} // as ssh does for its own failures
		},
	}
}

// splitSSH finds the host, the letters of the options, which may stand on both sides of it, and the command.
func splitSSH(args []string) (host, letters string, command []string) {
	if letters, args = splitOptions(args, sshValueOptions); len(args) == 0 {
		return "", letters, nil
	}
	later, command := splitOptions(args[1:], sshValueOptions)
	return hostOf(args[0]), letters + later, command
}

// hostOf drops the user's name, which means nothing to a lab's node.
func hostOf(destination string) string {
	return strings.ToLower(destination[strings.LastIndex(destination, "@")+1:])
}

// splitOptions drops the values of the options that have one.
func splitOptions(args []string, valueOptions string) (letters string, rest []string) {
	for len(args) > 0 && strings.HasPrefix(args[0], "-") {
		option := args[0]
		if args = args[1:]; option == "--" {
			break
		}
		if at := strings.IndexAny(option, valueOptions); at >= 0 {
			if at == len(option)-1 && len(args) > 0 {
				args = args[1:]
			}
			option = option[:at+1]
		}
		letters += option[1:]
	}
	return letters, args
}

// openSSH is the command line of the first program of that name on PATH that is not a link to ckalab.
func openSSH(name string, args []string, notANode error) ([]string, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	ours, err := os.Stat(self)
	if err != nil {
		return nil, err
	}
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		path, err := exec.LookPath(filepath.Join(dir, name))
		if found, _ := os.Stat(path); err == nil && !os.SameFile(found, ours) {
			return append([]string{path}, args...), nil
		}
	}
	if refusal := new(lab.Refusal); errors.As(notANode, &refusal) {
		sentence := strings.TrimSuffix(refusal.Error(), ": "+fs.ErrNotExist.Error())
		return nil, fmt.Errorf("%s; for another host, install OpenSSH", sentence)
	}
	return nil, errors.New("name one of the lab's nodes, as in: ssh worker-1")
}

// become returns only if the program could not take this process's place.
func become(line []string) error {
	path, err := exec.LookPath(line[0])
	if err != nil {
		return err
	}
	return syscall.Exec(path, line, os.Environ())
}
