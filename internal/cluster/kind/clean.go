package kind

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// orphanGrace spares a cluster between one exercise's lab and the next.
const orphanGrace = 10 * time.Minute

// Cleaned names the clusters that Clean found.
type Cleaned struct {
	Removed []string
	// InUse belong to labs that are running, and were left alone.
	InUse []string
}

// Clean removes every cluster of ours that no lab is using, and then the saved images.
func Clean(ctx context.Context) (Cleaned, error) {
	engine, err := findEngine(ctx)
	if errors.Is(err, errNoEngine) {
		return Cleaned{}, nil
	} else if err != nil {
		return Cleaned{}, err
	}
	home, err := openHome()
	if err != nil {
		return Cleaned{}, err
	}
	cleaned, err := removeClusters(ctx, engine, home, everyCluster)
	if err != nil || len(cleaned.InUse) > 0 {
		return cleaned, err
	}
	archives, _ := filepath.Glob(home.path("images", "*.tar*"))
	return cleaned, removeFiles(archives...)
}

func everyCluster(home, string) bool { return true }

// isOrphan says that an unclaimed cluster was never finished, or that no lab can take it back.
func isOrphan(h home, name string) bool {
	stat, err := os.Stat(h.recordFile(name))
	if err != nil {
		return errors.Is(err, fs.ErrNotExist)
	}
	last, err := h.readRecord(name)
	if err != nil { // it may be a newer ckalab's
		return false
	}
	_, err = os.Stat(last.Dir)
	return errors.Is(err, fs.ErrNotExist) && time.Since(stat.ModTime()) > orphanGrace
}

func removeClusters(ctx context.Context, e engine, h home, unwanted func(home, string) bool) (Cleaned, error) {
	var cleaned Cleaned
	names, err := e.kind().List()
	if err != nil {
		return cleaned, explained(err)
	}
	var failures []error
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, h.prefix()) }) {
		if ctx.Err() != nil {
			return cleaned, context.Cause(ctx)
		}
		if !unwanted(h, name) {
			continue
		}
		claim, err := tryLock(h.claimFile(name))
		switch {
		case err != nil:
		case claim == nil:
			cleaned.InUse = append(cleaned.InUse, name)
		case unwanted(h, name): // its lab may have finished making it since we looked
			if err = remove(e, h, name); err == nil {
				cleaned.Removed = append(cleaned.Removed, name)
			}
		}
		if claim != nil {
			claim.release()
		}
		failures = append(failures, err)
	}
	return cleaned, errors.Join(failures...)
}

// remove takes the record first, so that a half-removed cluster is an orphan. The caller has the claim.
func remove(e engine, h home, name string) error {
	kubeconfig := h.kubeconfigFile(name)
	if err := removeFiles(h.recordFile(name), kubeconfig, kubeconfig+".lock"); err != nil {
		return err
	}
	if err := e.kind().Delete(name, kubeconfig); err != nil {
		return fmt.Errorf("removing the cluster %s: %w", name, explained(err))
	}
	return nil
}

func removeFiles(paths ...string) error {
	for _, path := range paths {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
