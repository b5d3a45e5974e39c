//go:build !linux

package confine

import "errors"

// FilterThisProcess needs Linux.
func FilterThisProcess() error { return errors.ErrUnsupported }
