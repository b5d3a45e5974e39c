// Package collector spares a short kubectl or why command the cost of collecting garbage, much of which
// comes from initialising the binary. It imports almost nothing, so that Go initialises it early.
package collector

import (
	"os"
	"runtime/debug"
	"strings"
	"time"
)

const pause = time.Second

func init() {
	name := os.Args[0][strings.LastIndex(os.Args[0], "/")+1:]
	if name == "kubectl" || name == "k" || name == "kubectl-why" || len(os.Args) > 1 && os.Args[1] == "why" {
		usual := debug.SetGCPercent(-1)
		time.AfterFunc(pause, func() { debug.SetGCPercent(usual) })
	}
}
