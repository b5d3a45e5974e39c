package cli

import (
	"strings"
	"testing"

	"github.com/ckalab/ckalab/internal/lab/labtest"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

func TestSSHFindsTheHostAndTheCommand(t *testing.T) {
	for line, want := range map[string]string{
		"worker-1":                        "worker-1|",
		"root@Worker-1 ls -l /etc":        "worker-1|ls -l /etc",
		"-t -p 22 -oBatchMode=yes host w": "host|w",
		"-ti key host -l root -- -x":      "host|-x",
		"-V":                              "|",
		"-p":                              "|",
	} {
		if host, _, command := splitSSH(strings.Fields(line)); host+"|"+strings.Join(command, " ") != want {
			t.Errorf("ssh %s: got %q and %q", line, host, command)
		}
	}
}

func TestSSHInASimulatedLab(t *testing.T) {
	t.Parallel()
	in := labtest.Start(t, "kubeadm")
	labtest.Run(t, in, `mkdir other; printf '#!/bin/sh\necho "the other ssh: $*"; exit 7\n' >other/ssh; chmod +x other/ssh`)
	for _, test := range []struct {
		script, says string
		status       int
	}{
		{`PATH=$CKALAB_BIN:~/other ssh worker-1`, "ckalab doctor", 255},
		{`PATH=$CKALAB_BIN:~/other ssh -p 22 me@elsewhere.invalid ls -l`, "the other ssh: -p 22 me@elsewhere.invalid ls -l", 7},
		{`PATH=$CKALAB_BIN ssh node01`, "its nodes are control-plane, worker-1, worker-2; for another host, install OpenSSH", 255},
		{`PATH=$CKALAB_BIN ssh`, "as in: ssh worker-1", 255},
	} {
		output, err := in.Run(t.Context(), wire.Command{Script: test.script})
		if err != nil || output.Status != test.status || !strings.Contains(output.Stdout+output.Stderr, test.says) {
			t.Errorf("%s: got %+v, %v", test.script, output, err)
		}
	}
}
