package agent

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"

	"github.com/ckalab/ckalab/internal/cluster/embedded/catalogue"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

//go:embed bashrc
var bashrc []byte

// toolNames are the names under which the lab's PATH offers our own binary.
var toolNames = []string{"ckalab", "kubectl", "k", "kubectl-why", "ssh", "scp", "helm", "yq"}

// shellSetup is what the lab's shells and commands run with.
type shellSetup struct {
	// bash and interactive are command lines.
	bash              []string
	interactive       []string
	environ           []string
	learnerKubeconfig string
	adminKubeconfig   string
}

// prepareShell fills the lab's temporary directory, which is the one that holds its socket.
func prepareShell(socket, home string, prefix []string) (shellSetup, error) {
	bash, err := exec.LookPath("bash")
	if err != nil {
		return shellSetup{}, errors.New("the lab's terminal is bash, which is not on PATH: install it")
	}
	self, err := os.Executable()
	if err != nil {
		return shellSetup{}, err
	}
	scratch := filepath.Dir(socket)
	bin, tmp, rc := filepath.Join(scratch, "bin"), filepath.Join(scratch, "tmp"), filepath.Join(scratch, "bashrc")
	err = errors.Join(os.MkdirAll(home, 0o700), os.Mkdir(bin, 0o700), os.Mkdir(tmp, 0o700), os.WriteFile(rc, append([]byte(catalogue.Completion()), bashrc...), 0o600))
	for _, name := range toolNames {
		err = errors.Join(err, os.Symlink(self, filepath.Join(bin, name)))
	}
	if err != nil {
		return shellSetup{}, fmt.Errorf("preparing the lab's shell: %w", err)
	}
	setup := shellSetup{
		bash:              slices.Concat(prefix, []string{bash}),
		interactive:       slices.Concat(prefix, []string{bash, "--rcfile", rc, "-i"}),
		learnerKubeconfig: filepath.Join(scratch, "kubeconfig"),
		adminKubeconfig:   filepath.Join(scratch, "admin.conf"),
	}
	setup.environ = append(slices.DeleteFunc(os.Environ(), leadsOutOfTheLab),
		"HOME="+home, "PWD="+home, "TMPDIR="+tmp,
		"PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"),
		"KUBECONFIG="+setup.learnerKubeconfig, "KUBECACHEDIR="+filepath.Join(scratch, "cache"),
		"CKALAB_BIN="+bin, wire.SocketEnv+"="+socket,
	)
	return setup, nil
}

// leadsOutOfTheLab picks the user's variables that would point a tool at their own files or
// clusters, or that describe a terminal that the lab's shells are not in.
func leadsOutOfTheLab(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	replaced := []string{"HOME", "PWD", "OLDPWD", "TMPDIR", "PATH", "CKALAB_BIN", wire.SocketEnv,
		"HISTFILE", "BASH_ENV", "ENV", "PROMPT_COMMAND", "PS1", "TMUX", "STY", "LINES", "COLUMNS"}
	return slices.Contains(replaced, name) ||
		strings.HasPrefix(name, "KUBE") && name != "KUBE_EDITOR" ||
		strings.HasPrefix(name, "HELM_") ||
		strings.HasPrefix(name, "XDG_") && strings.HasSuffix(name, "_HOME")
}

// writeKubeconfigs writes two copies, so that what learners do to theirs cannot break a set-up.
// A profile's users are implemented by impersonation from the administrator, which works on every provider.
func (a *agent) writeKubeconfigs() error {
	config, err := clientcmd.Load(a.cluster.Kubeconfig())
	if err != nil {
		return err
	}
	admin := config.Contexts[config.CurrentContext]
	for _, user := range a.profile.Users {
		credentials := config.AuthInfos[admin.AuthInfo].DeepCopy()
		credentials.Impersonate = user
		config.AuthInfos[user] = credentials
		config.Contexts[user] = &api.Context{Cluster: admin.Cluster, AuthInfo: user}
	}
	return errors.Join(
		clientcmd.WriteToFile(*config, a.shell.adminKubeconfig),
		clientcmd.WriteToFile(*config, a.shell.learnerKubeconfig),
	)
}
