package check

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/plain"
)

// SameWorkload holds when a Pod or workload still has the images and commands that the set-up gave it.
type SameWorkload Ref

// Validate reports what is wrong with the assertion.
func (want SameWorkload) Validate() error {
	if err := Ref(want).Validate(); err != nil {
		return err
	}
	return Ref(want).needOnePodSpec()
}

func (want SameWorkload) needs() Needs { return Needs{programs: []Ref{Ref(want)}} }

func (want SameWorkload) evaluate(v *view) error {
	ref := Ref(want)
	g, err := v.group(ref)
	if err != nil {
		return err
	}
	if change := swapped(v.Baseline.Programs[ref], programsOf(g)); change != "" {
		return missed(g.describe(), "%s %s. That makes it a different workload from the one in the task: change it back.", g.title(), change)
	}
	return nil
}

// A program is what a container runs.
type program struct {
	Image   string   `json:"image"`
	Command []string `json:"command,omitempty"`
	Args    []string `json:"args,omitempty"`
}

func programsOf(g *group) (programs []program) {
	var containers []corev1.Container
	if template := g.template(); template != nil {
		containers = template.Spec.Containers
	} else {
		containers = g.pods[0].Spec.Containers
	}
	for _, container := range containers {
		programs = append(programs, program{container.Image, container.Command, container.Args})
	}
	return programs
}

// commandLine is the same whether a word is in command or in args, once command replaces the image's own.
func (p program) commandLine() string {
	switch {
	case len(p.Command) > 0:
		return fmt.Sprintf("the command %q", slices.Concat(p.Command, p.Args))
	case len(p.Args) > 0:
		return fmt.Sprintf("the arguments %q", p.Args)
	}
	return "the image's own command"
}

// swapped describes the first program that no container runs any more. Containers may be renamed,
// reordered and added.
func swapped(before, now []program) string {
	var images []string
	for _, p := range now {
		images = append(images, p.Image)
	}
	for _, was := range before {
		alike := slices.DeleteFunc(slices.Clone(now), func(p program) bool { return fullImageName(p.Image) != fullImageName(was.Image) })
		if len(alike) == 0 {
			return fmt.Sprintf("ran the image %s at the start, and now runs %s", was.Image, brief(plain.List(images, "and")))
		}
		if !slices.ContainsFunc(alike, func(p program) bool { return p.commandLine() == was.commandLine() }) {
			return fmt.Sprintf("ran %s at the start, and now runs %s", was.commandLine(), brief(alike[0].commandLine()))
		}
	}
	return ""
}
