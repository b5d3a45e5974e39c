package networktest

import (
	"bytes"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes/fake"

	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
	"github.com/ckalab/ckalab/internal/cluster/embedded/network"
)

const (
	insideVariable = "CKALAB_NETWORK_TEST"
	nobody         = 65534
	// patience is how long a test waits for something that should happen.
	patience = 20 * time.Second
)

// A Lab is a router with three nodes, and a fake API.
type Lab struct {
	Router    *network.Router
	Nodes     []*network.Node
	Client    *fake.Clientset
	Informers informers.SharedInformerFactory
	t         *testing.T
}

// Run runs a top-level test again in new user and network namespaces, and calls test there.
func Run(t *testing.T, test func(*Lab)) {
	if os.Getenv(insideVariable) == t.Name() {
		test(newLab(t))
		return
	}
	t.Parallel()
	uid, gid, root := os.Getuid(), os.Getgid(), os.Getuid() == 0
	if root {
		uid, gid = nobody, nobody
	}
	cmd := exec.CommandContext(t.Context(), "/proc/self/exe", "-test.v", "-test.timeout=100s", "-test.run=^"+t.Name()+"$")
	var output bytes.Buffer
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), insideVariable+"="+t.Name()), &output, &output
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:                 syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET,
		UidMappings:                []syscall.SysProcIDMap{{HostID: uid, Size: 1}},
		GidMappings:                []syscall.SysProcIDMap{{HostID: gid, Size: 1}},
		GidMappingsEnableSetgroups: root,
		Credential:                 &syscall.Credential{NoSetGroups: !root},
	}
	if err := cmd.Start(); errors.Is(err, os.ErrPermission) || errors.Is(err, syscall.ENOSPC) {
		t.Skipf("this machine refuses user namespaces: %v", err)
	} else if err != nil {
		t.Fatal(err)
	}
	err := cmd.Wait()
	t.Log(output.String())
	if err != nil {
		t.Fatal(err)
	}
}

func newLab(t *testing.T) *Lab {
	// The fake API panics when a watcher falls this far behind.
	watch.DefaultChanSize = 10000
	lab := &Lab{Client: fake.NewSimpleClientset(), t: t}
	lab.Informers = informers.NewSharedInformerFactory(lab.Client, 0)
	var err error
	lab.Router, err = network.NewRouter()
	lab.Must(err)
	for i := range 3 {
		node, err := lab.Router.AddNode(fmt.Sprint("node-", i), netip.MustParseAddr(fmt.Sprint(layout.NodePrefix, 10+i)))
		lab.Must(err)
		lab.Nodes = append(lab.Nodes, node)
	}
	return lab
}

// Must ends the test on an error.
func (l *Lab) Must(err error) {
	l.t.Helper()
	if err != nil {
		l.t.Fatal(err)
	}
}

// Eventually waits until a condition holds.
func (l *Lab) Eventually(what string, holds func() bool) {
	l.t.Helper()
	for began := time.Now(); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Since(began) > patience {
			l.t.Fatalf("it never happened that %s", what)
		}
	}
}

// Spec describes a Pod in the namespace default, whose UID is its name.
func Spec(name, address string, labels map[string]string) network.PodSpec {
	return network.PodSpec{UID: types.UID(name), Namespace: "default", Name: name, Labels: labels, Address: netip.MustParseAddr(address)}
}

// Pod adds a Pod to a node, and serves its name on some ports.
func (l *Lab) Pod(node int, spec network.PodSpec, ports ...int) *network.Pod {
	l.t.Helper()
	pod, err := l.Nodes[node].AddPod(spec)
	l.Must(err)
	for _, port := range ports {
		l.Serve(pod, spec.Name, port)
	}
	return pod
}
