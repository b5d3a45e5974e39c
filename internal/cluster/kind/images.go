package kind

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/distribution/reference"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/util/version"
	"sigs.k8s.io/kind/pkg/cluster/nodeutils"
)

const pullLimit = 30 * time.Minute

// CourseImages are pulled once and loaded into every node, so that a class meets no rate limit.
func CourseImages() []string { return []string{"nginx:1.27", "nginx:1.26", "busybox:1.36"} }

// fullName is a spelling that both engines take: Podman wants a registry, and a tag or a digest.
func fullName(image string) (string, error) {
	named, err := reference.ParseDockerRef(image)
	if err != nil {
		return "", problem{fmt.Sprintf("%q is not the name of an image (%v)", image, err),
			"Give --kind-image a name such as kindest/node:v1.37.0."}
	}
	return named.String(), nil
}

func (e engine) hasImage(ctx context.Context, name string) bool {
	_, err := e.run(ctx, "image", "inspect", "--format", "{{.Id}}", name)
	return err == nil
}

func (e engine) unpullable(image string, cause error) problem {
	return problem{fmt.Sprintf("the image %s cannot be pulled (%v)", image, cause),
		fmt.Sprintf("Check its name, the network and any proxy; for a rate limit run `%[1]s login`; offline, bring it with `%[1]s load`.", e.name)}
}

// findImage says whether an image is here or could be pulled, without pulling it.
func (e engine) findImage(ctx context.Context, image string) (string, error) {
	name, err := fullName(image)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, answerLimit, fmt.Errorf("no answer in %s", answerLimit))
	defer cancel()
	if e.hasImage(ctx, name) {
		return image + " is here", nil
	}
	if _, err := e.run(ctx, "manifest", "inspect", name); err != nil {
		return "", e.unpullable(image, err)
	}
	return image + " will be pulled for the first cluster", nil
}

// fetchImages pulls what is missing, and keeps an archive of each course image. kind would pull the
// node image itself, but could not be cancelled.
func (c *running) fetchImages(ctx context.Context) error {
	ctx, cancel := context.WithTimeoutCause(ctx, pullLimit, fmt.Errorf("it had not arrived after %s", pullLimit))
	defer cancel()
	pulling, err := awaitLock(ctx, c.home.path("images.lock"), func() { c.spec.Progress("Waiting for another lab to fetch the images") })
	if err != nil {
		return err
	}
	defer pulling.release()
	if _, err := c.pull(ctx, c.image); err != nil {
		return err
	}
	for _, image := range CourseImages() {
		archive := c.home.archive(image)
		if _, err := os.Stat(archive); err == nil {
			continue
		}
		name, err := c.pull(ctx, image)
		if err != nil {
			return err
		}
		save := []string{"save", "--output", archive + ".part"}
		if release, err := version.ParseGeneric(c.engine.version); err == nil && c.engine.name == docker && release.Major() >= 28 {
			// Docker's containerd store would list platforms that it has not pulled, and the load would fail.
			save = append(save, "--platform", "linux/"+runtime.GOARCH)
		}
		_ = os.Remove(archive + ".part") // Podman refuses to overwrite one
		if _, err := c.engine.run(ctx, append(save, name)...); err != nil {
			return fmt.Errorf("saving the image %s: %w", image, err)
		}
		if err := os.Rename(archive+".part", archive); err != nil {
			return err
		}
	}
	return nil
}

func (c *running) pull(ctx context.Context, image string) (string, error) {
	name, err := fullName(image)
	if err != nil || c.engine.hasImage(ctx, name) {
		return name, err
	}
	c.spec.Progress("Pulling " + image + " (only this once)")
	if _, err := c.engine.run(ctx, "pull", name); err != nil {
		if ctx.Err() != nil {
			return "", fmt.Errorf("pulling %s: %w", image, err)
		}
		return "", c.engine.unpullable(image, err)
	}
	return name, nil
}

func (c *running) loadImages() error {
	nodes, err := c.engine.kind().ListInternalNodes(c.name)
	if err != nil {
		return err
	}
	var group errgroup.Group
	for _, node := range nodes {
		group.Go(func() error {
			for _, image := range CourseImages() {
				archive, err := os.Open(c.home.archive(image))
				if err != nil {
					return err
				}
				err = nodeutils.LoadImageArchive(node, archive)
				_ = archive.Close()
				if err != nil {
					return fmt.Errorf("loading %s: %w", image, explained(err))
				}
			}
			return nil
		})
	}
	return group.Wait()
}
