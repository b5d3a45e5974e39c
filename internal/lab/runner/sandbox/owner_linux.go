package sandbox

import (
	"errors"
	"fmt"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/ckalab/ckalab/internal/confine"
)

func credentialOf(owner confine.Owner) *syscall.Credential {
	if owner == confine.TheServer {
		return nil
	}
	return &syscall.Credential{Uid: uint32(owner), Gid: uint32(owner)}
}

// explainFor names the fix for a root that lacks a right, as in a container.
func explainFor(owner confine.Owner, err error) error {
	if err == nil || owner == confine.TheServer || !errors.Is(err, unix.EPERM) && !errors.Is(err, unix.EINVAL) {
		return err
	}
	return &Unavailable{
		Cause: fmt.Sprintf("root may not hand a lab to another user here, as in a container (%v)", err),
		Fix:   "Run ckalab as an ordinary user, or on the machine itself.",
	}
}

// withinReach returns the shares at paths that the owner can follow, from the calling thread.
func withinReach(owner confine.Owner, shares []share) ([]share, error) {
	paths := make([]string, len(shares))
	for i, s := range shares {
		paths[i] = s.from
	}
	paths, err := owner.Reachable(paths...)
	shares = slices.Clone(shares)
	for i, path := range paths {
		shares[i].from = path
	}
	return shares, explainFor(owner, err)
}
