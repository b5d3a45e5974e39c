package pod

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/runner/sandbox"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

// Kubernetes sets no limit on a part of a volume, so the server watches each lab's share.

const (
	// tidyingShare is the part of the limit by which a full lab may grow while it is tidied.
	tidyingShare = 8
	// etcdFile is a size of file that every lab needs.
	etcdFile = 128 << 20
)

func foldersOf(spec wire.Spec) []string {
	return []string{spec.Home, filepath.Join(spec.StateDir, wire.ClusterFolder)}
}

// admit makes the lab's directories, which the kubelet would make as root, and returns their size. A home
// that is too full is accepted, since the learner needs a lab to delete files, unless it keeps growing.
func (r *Runner) admit(spec wire.Spec) (used int64, err error) {
	for _, folder := range foldersOf(spec) {
		err = errors.Join(err, os.MkdirAll(folder, 0o700), r.openWayTo(folder))
	}
	limit := r.options.Disk
	if err == nil && limit > 0 {
		used, err = sandbox.Measure(math.MaxInt64, foldersOf(spec)...)
	}
	if err != nil {
		return 0, fmt.Errorf("preparing the lab's directories: %w", err)
	}
	if used <= limit {
		r.overfull.Delete(spec.Home)
	} else if first, _ := r.overfull.LoadOrStore(spec.Home, used); used > first.(int64)+limit {
		return 0, fmt.Errorf("your files take %d MiB and have gone on growing past their limit of %s: ask your teacher to delete some from %s",
			used>>20, sandbox.Size(limit), spec.Home)
	}
	return used, nil
}

// openWayTo lets anybody pass through the directories above one of the volume's, and read none. The kubelet
// must, to mount it, and to an NFS server that squashes root the kubelet is an anonymous user.
func (r *Runner) openWayTo(folder string) error {
	inside, err := r.subPath(folder)
	for above := path.Dir(inside); err == nil && above != "."; above = path.Dir(above) {
		err = os.Chmod(filepath.Join(r.options.ClaimPath, above), 0o711)
	}
	return err
}

func (r *Runner) watchDisk(watched *lab.Lab, spec wire.Spec, used int64) {
	limit := r.options.Disk
	for ceiling := int64(math.MaxInt64); limit > 0; {
		ceiling = max(limit, min(ceiling, used+limit/tidyingShare))
		select {
		case <-time.After(r.pace.round):
		case <-watched.Done():
			return
		}
		if now, err := sandbox.Measure(ceiling, foldersOf(spec)...); err == nil {
			used = now
		}
		if used > ceiling {
			watched.Fail(fmt.Errorf("the lab's files took more than their limit of %s, so it was stopped: press Retry, and delete what you do not need", sandbox.Size(limit)))
			return
		}
	}
}

// settle follows a lab's end. Measuring opens the directories that the learner has locked, so that they
// can be removed.
func (r *Runner) settle(spec wire.Spec) {
	if used, err := sandbox.Measure(math.MaxInt64, foldersOf(spec)...); err == nil && used <= r.options.Disk {
		r.overfull.Delete(spec.Home)
	}
}
