package embedded

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"time"

	"k8s.io/client-go/rest"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

// brokenAfter is how long a resumed cluster waits for a program that runs, and that the learner may have broken.
const brokenAfter = 45 * time.Second

func (c *running) startReal(ctx context.Context) error {
	began := time.Now()
	c.spec.Progress(startingAPI)
	bootstrap, err := c.issueKeys()
	if err != nil {
		return err
	}
	if !c.spec.Resume {
		if err := c.installControlPlanes(); err != nil {
			return fmt.Errorf("writing the control plane's files: %w", err)
		}
	}
	if err := c.shared.start(c); err != nil {
		return err
	}
	if err := errors.Join(c.nodes.Connect(ctx, bootstrap), c.kubelets.launch()); err != nil {
		return err
	}
	if c.spec.Resume {
		err = c.resumeReal(ctx, began)
	} else {
		err = c.startNewReal(ctx, bootstrap)
	}
	if process, _ := c.shared.state(); process != nil {
		process.tell(layout.StartIsOver)
	}
	c.kubelets.tell(layout.StartIsOver)
	return err
}

func (c *running) installControlPlanes() error {
	if c.spec.Profile.Bare {
		return nil
	}
	commands, err := c.nodes.InstallControlPlanes()
	if err != nil || len(c.spec.Profile.ControlPlanes()) > 1 {
		return err
	}
	return c.shared.plan(commands)
}

func (c *running) startNewReal(ctx context.Context, bootstrap *rest.Config) error {
	c.nodes.ServeKubelets()
	if c.spec.Profile.Bare || len(c.spec.Profile.ControlPlanes()) > 1 {
		c.kubelets.tell(layout.APIIsReady) // it is for them to start it
	}
	if c.spec.Profile.Bare {
		return nil
	}
	var died error
	err := cluster.Await(ctx, func(ctx context.Context) error {
		if _, died = c.shared.state(); died != nil {
			return nil
		}
		return cluster.AskAPIServer(ctx, c.client)
	})
	if err = cmp.Or(err, died); err != nil {
		return err
	}
	c.spec.Progress(startingComponents)
	c.kubelets.tell(layout.APIIsReady)
	return c.finishNewCluster(ctx, bootstrap)
}

// resumeReal opens a lab whose control plane is broken too, since mending that may be the learner's task.
func (c *running) resumeReal(ctx context.Context, began time.Time) error {
	c.nodes.ResumeControlPlanes(ctx)
	answers := false
	err := cluster.Await(ctx, func(ctx context.Context) error {
		err := cluster.AskAPIServer(ctx, c.client)
		if answers = err == nil; answers || !c.mayYetAnswer(err, time.Since(began)) {
			return nil
		}
		return err
	})
	if err != nil {
		return err
	}
	c.spec.Progress(startingComponents)
	if err := c.nodes.ResumePods(ctx, answers); err != nil {
		return err
	}
	c.nodes.ServeKubelets()
	c.kubelets.tell(layout.APIIsReady)
	if !answers {
		return nil
	}
	return c.awaitKubelets(ctx, began)
}

// mayYetAnswer gives a shared control plane longer, since on a busy machine it is more likely slow than broken.
func (c *running) mayYetAnswer(refusal error, waited time.Duration) bool {
	if _, isUntrusted := errors.AsType[*tls.CertificateVerificationError](refusal); isUntrusted {
		return false
	}
	if process, _ := c.shared.state(); process != nil {
		return waited < startLimit-brokenAfter
	}
	return c.nodes.RunsAPIServer() && waited < brokenAfter
}
