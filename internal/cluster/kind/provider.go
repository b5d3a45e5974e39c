// Package kind is the Provider whose clusters are kind's: real containers, on Docker or Podman.
// A learner's cluster outlives their lab, and the next lab takes it back or resets it.
// Each lab has its own process, so all that labs share is in files, under file locks.
package kind

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"

	"github.com/ckalab/ckalab/internal/cluster"
)

const (
	// DefaultImage is the node image of the kind release that we are built with.
	DefaultImage = "kindest/node:v1.37.0@sha256:a1ed56cfb0e7b93589bdf97c8cd566405a265939e3620fc4f5de89adff580ae5"
	// ImageEnv overrides DefaultImage. It carries --kind-image to a lab's agent.
	ImageEnv = "CKALAB_KIND_IMAGE"
	// keepEnv names one cluster for every lab to use in turn, and for none to destroy. It turns a run
	// of many throwaway labs into one creation and many resets.
	keepEnv = "CKALAB_KIND_KEEP"
)

var validID = regexp.MustCompile(`^[a-z0-9]*$`)

// Provider starts kind clusters.
type Provider struct{}

// Name implements cluster.Provider.
func (Provider) Name() string { return "kind" }

// Capabilities implements cluster.Provider.
func (Provider) Capabilities() []cluster.Capability {
	return []cluster.Capability{cluster.RealContainers, cluster.NodeShell}
}

// NeedsEngine implements cluster.Provider.
func (Provider) NeedsEngine() bool { return true }

// Start implements cluster.Provider. A cluster that was there before a failed start stays there.
func (p Provider) Start(ctx context.Context, spec cluster.Spec) (cluster.Cluster, error) {
	if spec.Progress == nil {
		spec.Progress = func(string) {}
	}
	if err := p.offers(spec.Profile); err != nil {
		return nil, err
	}
	image := nodeImage()
	if _, err := fullName(image); err != nil {
		return nil, err
	}
	kept := os.Getenv(keepEnv)
	if !validID.MatchString(kept) {
		return nil, fmt.Errorf("%s is %q: give it a name of lower-case letters and digits", keepEnv, kept)
	}
	engine, err := findEngine(ctx)
	if err != nil {
		return nil, err
	}
	home, err := openHome()
	if err != nil {
		return nil, err
	}
	c := &running{engine: engine, home: home, spec: spec, image: image, name: home.clusterName(cmp.Or(kept, spec.ID)), kept: kept != ""}
	if c.kept {
		c.claim, err = awaitLock(ctx, home.claimFile(c.name), func() { spec.Progress("Waiting for the lab that has the kept cluster") })
	} else {
		c.claim, err = home.awaitClaim(ctx, c.name, spec.Progress)
	}
	if err != nil {
		return nil, err
	}
	if err := c.start(ctx); err != nil {
		c.claim.release()
		return nil, err
	}
	c.watch()
	return c, nil
}

func (c *running) start(ctx context.Context) error {
	// An orphan that will not go is no reason to keep this learner waiting; `ckalab clean` reports it.
	_, _ = removeClusters(ctx, c.engine, c.home, isOrphan)

	last, err := c.home.readRecord(c.name)
	if c.spec.Resume {
		if err != nil {
			return errGone
		}
		return c.resume(ctx, last)
	}
	if err == nil && last.Shape == shapeOf(c.image, c.spec.Profile) {
		err := c.reset(ctx, last)
		if err == nil || ctx.Err() != nil || errors.Is(err, cluster.ErrUnsupported) {
			return err
		}
		c.spec.Progress(fmt.Sprintf("Making the cluster again, because %v", err))
	}
	return c.create(ctx)
}

func nodeImage() string { return cmp.Or(os.Getenv(ImageEnv), DefaultImage) }
