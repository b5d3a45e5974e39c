package course

import (
	"fmt"
	"slices"
	"strings"
)

// A Domain is one of the five parts of the exam. Weight is its share of the marks, in per cent.
type Domain struct {
	ID, Title    string
	Weight       int
	Competencies []Competency
}

// Domains are those of the CNCF's curriculum, in the order in which the course teaches them.
var Domains = []Domain{
	{"workloads", "Workloads and scheduling", 15, []Competency{"rollouts", "configuration", "self-healing", "autoscaling", "scheduling"}},
	{"storage", "Storage", 10, []Competency{"volume-types", "storage-classes", "volumes-and-claims"}},
	{"networking", "Services and networking", 20, []Competency{"pod-connectivity", "services", "coredns", "network-policies", "ingress", "gateway-api"}},
	{"architecture", "Cluster architecture", 25, []Competency{
		"rbac", "helm-and-kustomize", "crds-and-operators", "extension-interfaces", "preparing-nodes", "kubeadm", "cluster-lifecycle", "high-availability",
	}},
	{Troubleshooting, "Troubleshooting", 30, []Competency{"container-logs", "resource-usage", "network-faults", "node-faults", "control-plane-faults"}},
}

// Troubleshooting is the id of the domain whose exercises are about finding a cause.
const Troubleshooting = "troubleshooting"

// A Competency is one skill of the curriculum. The lesson of the same id teaches it.
type Competency string

// Validate reports whether the curriculum has it.
func (c Competency) Validate() error {
	if c.Domain().ID != "" {
		return nil
	}
	var all []string
	for _, domain := range Domains {
		for _, competency := range domain.Competencies {
			all = append(all, string(competency))
		}
	}
	return fmt.Errorf("there is no competency %q: choose from %s", string(c), strings.Join(all, ", "))
}

// Domain is the zero Domain for a competency that does not exist.
func (c Competency) Domain() Domain {
	for _, domain := range Domains {
		if slices.Contains(domain.Competencies, c) {
			return domain
		}
	}
	return Domain{}
}

// Domain is that of the lesson's first competency, or the zero Domain.
func (l *Lesson) Domain() Domain {
	if len(l.Competencies) == 0 {
		return Domain{}
	}
	return l.Competencies[0].Domain()
}

// LessonOf gives an exercise its competencies and its domain. It is empty if the course lacks the lesson.
func (c *Course) LessonOf(exercise *Exercise) *Lesson {
	for _, lesson := range c.Lessons {
		if lesson.ID == exercise.Lesson {
			return lesson
		}
	}
	return &Lesson{}
}

// IsTroubleshooting reports whether an exercise is about finding a cause, so that being told it is help.
func (c *Course) IsTroubleshooting(exercise *Exercise) bool {
	return c.LessonOf(exercise).Domain().ID == Troubleshooting
}

// ExercisesFor returns those that train a competency for the exam, in order.
func (c *Course) ExercisesFor(competency Competency) (exercises []*Exercise) {
	for _, lesson := range c.Lessons {
		if slices.Contains(lesson.Competencies, competency) && !lesson.BeyondExam {
			exercises = append(exercises, c.ExercisesOf(lesson.ID)...)
		}
	}
	return exercises
}

// TitleOf is the title of a competency's own lesson.
func (c *Course) TitleOf(competency Competency) string {
	if competency == "scheduling" { // its lesson is only the last of fourteen
		return "Scheduling"
	}
	if lesson, err := c.Lesson(string(competency)); err == nil {
		return lesson.Title
	}
	return string(competency)
}

// PartsOf returns the parts that belong to the domain with that id, or with no id to none. A part's first lesson decides.
func (c *Course) PartsOf(domain string) []Part {
	return slices.DeleteFunc(slices.Clone(c.Parts), func(part Part) bool { return part.Lessons[0].Domain().ID != domain })
}

// ExercisesIn returns the exercises of the domain with that id, or with no id those of none.
func (c *Course) ExercisesIn(domain string) []*Exercise {
	return slices.DeleteFunc(slices.Clone(c.Exercises), func(e *Exercise) bool { return c.LessonOf(e).Domain().ID != domain })
}
