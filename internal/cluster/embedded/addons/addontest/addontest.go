// Package addontest is what the add-ons' tests share: a lab, and ways to wait for what happens in it.
// Only tests import it.
package addontest

import (
	"context"
	"fmt"
	"net"
	"os"
	"testing"
	"time"

	"k8s.io/client-go/kubernetes"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/labtest"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

const patience = time.Minute

// A Lab has a real API server and simulated containers.
type Lab struct {
	*lab.Lab
	Client kubernetes.Interface
}

// Start starts a lab that ends with the test.
func Start(t *testing.T) Lab {
	t.Helper()
	in := labtest.Start(t, "")
	return Lab{in, kubernetes.NewForConfigOrDie(in.AdminConfig())}
}

// Shell runs a script as the learner, and returns what it printed.
func (l Lab) Shell(t *testing.T, script string) string {
	t.Helper()
	return labtest.Run(t, l.Lab, script)
}

// Apply applies YAML documents.
func (l Lab) Apply(t *testing.T, manifests string) {
	t.Helper()
	if output, err := l.Run(t.Context(), wire.Command{Script: "kubectl apply -f -", Stdin: []byte(manifests)}); err != nil || output.Status != 0 {
		t.Fatalf("applying %s: %v: %s", manifests, err, output.Stderr)
	}
}

// Install creates the objects in an add-on's file, and returns a client with only its service account's rights.
func (l Lab) Install(t *testing.T, file, namespace, account string) kubernetes.Interface {
	t.Helper()
	manifests, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	config := l.AdminConfig()
	if err := cluster.Create(t.Context(), config, manifests); err != nil {
		t.Fatal(err)
	}
	config.Impersonate.UserName = "system:serviceaccount:" + namespace + ":" + account
	return kubernetes.NewForConfigOrDie(config)
}

// Expect waits until a script prints what is wanted.
func (l Lab) Expect(t *testing.T, script, want string) {
	t.Helper()
	Await(t, script, want, func() string {
		output, err := l.Run(t.Context(), wire.Command{Script: script})
		if err != nil {
			return err.Error()
		}
		return output.Stdout + output.Stderr
	})
}

// ExpectEvent waits until an object of the default namespace, or of none, has an event with that text in it.
func (l Lab) ExpectEvent(t *testing.T, object, reason, text string) {
	t.Helper()
	l.Expect(t, fmt.Sprintf(`all=$(kubectl get events --field-selector involvedObject.name=%s,reason=%s -o 'jsonpath={..message}')
		grep -qF %q <<<"$all" || echo "only: $all"`, object, reason, text), "")
}

// Await waits until get returns what is wanted.
func Await(t *testing.T, what, want string, get func() string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	err := cluster.Await(ctx, func(context.Context) error {
		if got := get(); got != want {
			return fmt.Errorf("%s: got %q, want %q", what, got, want)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// Listen listens on loopback. Whatever serves on the listener closes it.
func Listen(t *testing.T) net.Listener {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	return listener
}

// Background runs a controller until the test ends, or stop is called. Stop waits for it.
func Background(t *testing.T, run func(context.Context) error) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := run(ctx); err != nil {
			t.Error(err)
		}
	}()
	stop = func() {
		cancel()
		<-done
	}
	t.Cleanup(stop)
	return stop
}
