package demo

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/ckalab/ckalab/internal/attempt"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

// Borrow takes the cluster of the lab that this process runs in, until release is called. It
// refuses while the lab has an exercise, or another demo is playing.
func Borrow(ctx context.Context, client *lab.Client) (config *rest.Config, release func(), err error) {
	answer, err := client.Ask(ctx, wire.Question{Topic: attempt.ExerciseTopic})
	if err != nil {
		return nil, nil, err
	}
	var current attempt.Current
	if err := json.Unmarshal(answer, &current); err != nil {
		return nil, nil, fmt.Errorf("asking the lab for its exercise: %w", err)
	}
	if current.ID != "" {
		return nil, nil, fmt.Errorf("this lab is set up for the exercise %s, and a demo could change its grade: "+
			"play the demo from its lesson, or run ckalab demo in a terminal outside the lab", current.ID)
	}
	if config, err = adminConfig(ctx, client); err != nil {
		return nil, nil, err
	}
	// The socket's directory is this lab's alone, and a lock on it ends with the process.
	lock := flock.New(filepath.Dir(os.Getenv(wire.SocketEnv)), flock.SetFlag(os.O_RDONLY))
	if locked, err := lock.TryLock(); err != nil {
		return nil, nil, fmt.Errorf("checking for another demo: %w", err)
	} else if !locked {
		return nil, nil, errors.New("another demo is playing in this lab: let it finish, or stop it with Ctrl+C")
	}
	return config, func() { _ = lock.Unlock() }, nil
}

// adminConfig does not depend on what the learner has done to their own kubeconfig.
func adminConfig(ctx context.Context, client *lab.Client) (*rest.Config, error) {
	output, err := client.Run(ctx, wire.Command{Script: `cat "$KUBECONFIG"`, AsAdmin: true})
	if err != nil {
		return nil, err
	}
	config, err := clientcmd.RESTConfigFromKubeConfig([]byte(output.Stdout))
	if err != nil {
		return nil, fmt.Errorf("reading the lab's kubeconfig: %w", err)
	}
	config.QPS = -1
	return config, nil
}
