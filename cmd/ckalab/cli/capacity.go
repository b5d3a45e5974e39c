package cli

import (
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/ckalab/ckalab/internal/exam"
	"github.com/ckalab/ckalab/internal/pool"
)

const (
	classSleepAfter = 20 * time.Minute
	// shortestSleepAfter leaves a few seconds in which to answer the warning.
	shortestSleepAfter = 10 * time.Second

	// ownLabs are a learner's lab and its two spares.
	ownLabs = 3

	// classSpares is a usual class.
	classSpares = 30

	// podStarts limits the load on the host's API and on the volume when a whole class starts.
	podStarts = 32
	// podStartLimit allows for an autoscaler's new node, and for the image on it.
	podStartLimit = 10 * time.Minute
)

// capacity is how a server shares its machine. Zero is no limit.
type capacity struct {
	maxLabs    int
	sleepAfter time.Duration
	warm       bool
	spareLabs  int
	// maxLeft is how many tasks an exam may leave running. Zero is none.
	maxLeft int
	// Zero here means a value that suits this machine.
	maxStarts  int
	startLimit time.Duration
}

// String tells a teacher which limits are in effect.
func (c capacity) String() string {
	sleep := "never sleeps"
	if c.sleepAfter > 0 {
		sleep = "sleeps after " + c.sleepAfter.String()
	}
	labs := "as many as fit in the cluster"
	if c.maxLabs > 0 {
		labs = strconv.Itoa(c.maxLabs)
	}
	said := fmt.Sprintf("Labs at once: %s (--max-labs). An idle one %s (--sleep-after).", labs, sleep)
	if c.spareLabs > 0 {
		said += fmt.Sprintf(" Labs are kept ready for %d learners (--spare-labs).", min(c.spareLabs, c.maxLabs))
	}
	return said
}

// capacityFlags adds the flags, and returns a function that reads them.
func capacityFlags(command *cobra.Command) func(classroom, sandboxed, onEngine bool) (capacity, error) {
	var given capacity
	flags := command.Flags()
	flags.IntVar(&given.maxLabs, "max-labs", 0, "how many labs may run at once; other learners queue (default: as many as fit in memory; with --runner pod, no limit)")
	flags.DurationVar(&given.sleepAfter, "sleep-after", 0, "how long a lab may be idle before it sleeps; 0 is never (default: 20m in a classroom, and otherwise never)")
	flags.BoolVar(&given.warm, "warm", false, "keep two spare labs beside each one, so that the next exercise opens at once, for three times the memory (default: on, except in a classroom)")
	flags.IntVar(&given.spareLabs, "spare-labs", 0, "how many learners to keep a lab ready for, counting those whose own can be used again, as far as --max-labs has room (default: 30 in a classroom of sandboxes, and 0 with --warm=false)")
	return func(classroom, sandboxed, onEngine bool) (chosen capacity, err error) {
		switch {
		case flags.Changed("max-labs") && given.maxLabs < 1:
			return chosen, fmt.Errorf("--max-labs %d would let no lab run: use 1 or more, or leave it out to fit this machine's memory", given.maxLabs)
		case given.spareLabs < 0:
			return chosen, fmt.Errorf("--spare-labs %d is not a number of labs: use 0 or more", given.spareLabs)
		case given.spareLabs > 0 && !sandboxed:
			return chosen, fmt.Errorf("only a sandbox can be given to a learner once it runs: add --runner %s, or leave --spare-labs out", sandboxRunner)
		case given.sleepAfter != 0 && given.sleepAfter < shortestSleepAfter:
			return chosen, fmt.Errorf("--sleep-after %s is too short to warn a learner: use %s or more, or 0 for never", given.sleepAfter, shortestSleepAfter)
		}
		chosen = given
		if !flags.Changed("warm") {
			chosen.warm = !classroom
		}
		if classroom && sandboxed && !flags.Changed("spare-labs") && (given.warm || !flags.Changed("warm")) {
			chosen.spareLabs = classSpares
		}
		if classroom && !flags.Changed("sleep-after") {
			chosen.sleepAfter = classSleepAfter
		}
		// This machine's memory and cores say nothing of labs that run elsewhere.
		runner, _ := flags.GetString("runner")
		if runner == podRunner {
			chosen.maxStarts, chosen.startLimit = podStarts, podStartLimit
		} else if classroom && chosen.maxLabs == 0 {
			if chosen.maxLabs, err = pool.LabsThatFit(os.DirFS("/"), onEngine); err != nil {
				return chosen, fmt.Errorf("%w: say how many labs may run with --max-labs", err)
			}
			if chosen.warm && !onEngine { // an engine's labs have no spares
				chosen.maxLabs = max(1, chosen.maxLabs/ownLabs)
			}
		}
		if chosen.maxLabs > 0 {
			chosen.maxLeft = exam.MostLeftTasks
		} else if fit, err := pool.LabsThatFit(os.DirFS("/"), false); err == nil && runner != podRunner { // an exam never runs on an engine
			chosen.maxLeft = min(exam.MostLeftTasks, max(0, fit-ownLabs))
		}
		return chosen, nil
	}
}
