// Package answer has what every explanation shares: the form of an answer, and its layout in a terminal. It reads no cluster.
package answer

import (
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// A Subject is the object that an answer is about.
type Subject struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
}

// About names an object, whose own kind client-go leaves empty.
func About(kind string, object metav1.Object) Subject {
	return Subject{Kind: kind, Namespace: object.GetNamespace(), Name: object.GetName()}
}

func (s Subject) String() string {
	if s.Namespace == "" {
		return s.Kind + " " + s.Name
	}
	return s.Kind + " " + s.Namespace + "/" + s.Name
}

var shortKinds = map[string]string{"Service": "svc", "PersistentVolumeClaim": "pvc", "HorizontalPodAutoscaler": "hpa", "Deployment": "deploy"}

// Command asks why about it.
func (s Subject) Command() string {
	kind, isShort := shortKinds[s.Kind]
	if !isShort {
		kind = strings.ToLower(s.Kind)
	}
	if s.Namespace == "" {
		return fmt.Sprintf("ckalab why %s/%s", kind, s.Name)
	}
	return fmt.Sprintf("ckalab why %s/%s -n %s", kind, s.Name, s.Namespace)
}

// An Answer says whether an object does its job, and if not, why.
type Answer struct {
	Subject
	OK bool `json:"ok"`
	// Summary is the Symptom, and then its cause.
	Summary string `json:"summary"`
	// Symptom says what is wrong, and nothing of why. Cause is the rest of the Summary.
	Symptom string `json:"-"`
	Cause   string `json:"-"`
	// CausedBy is another object that has a problem of its own, from which this one follows.
	CausedBy *Subject `json:"causedBy,omitempty"`
	Facts    []string `json:"facts"`
	// Items are its parts, or the candidates for what it lacks.
	Items []Item `json:"items,omitempty"`
	// Log has a container's last lines.
	Log      []string `json:"log,omitempty"`
	Unknowns []string `json:"unknowns"`
}

// An Item is one part of an answer, such as a volume or a back end.
type Item struct {
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
}

// New returns an answer that has found nothing wrong yet.
func New(subject Subject) *Answer {
	return &Answer{Subject: subject, OK: true, Facts: []string{}, Unknowns: []string{}}
}

// Say gives the summary of an object that works. predicate follows the subject's name.
func (a *Answer) Say(predicate string, values ...any) *Answer {
	a.Summary = a.String() + " " + fmt.Sprintf(predicate, values...)
	return a
}

// Fail says what is wrong. symptom follows the subject's name, and the cause is whole sentences.
func (a *Answer) Fail(symptom, cause string, values ...any) *Answer {
	a.OK, a.Symptom, a.Cause = false, a.String()+" "+symptom+".", fmt.Sprintf(cause, values...)
	a.Summary = strings.TrimSpace(a.Symptom + " " + a.Cause)
	return a
}

// Follows says that what is wrong comes from another object's problem.
func (a *Answer) Follows(symptom string, root *Answer) *Answer {
	a.CausedBy, a.Log = &root.Subject, root.Log
	a.Doubt(root.Unknowns...)
	return a.Fail(symptom, "%s", root.Summary)
}

// Add adds a fact.
func (a *Answer) Add(format string, values ...any) {
	a.Facts = append(a.Facts, fmt.Sprintf(format, values...))
}

// Doubt adds sentences on what could not be known.
func (a *Answer) Doubt(sentences ...string) { a.Unknowns = Merged(a.Unknowns, sentences...) }

// Merged adds the sentences that a list lacks.
func Merged(list []string, sentences ...string) []string {
	for _, sentence := range sentences {
		if !slices.Contains(list, sentence) {
			list = append(list, sentence)
		}
	}
	return list
}

// Quote makes a sentence's end of what a program said, on one line and not too long.
func Quote(words string) string {
	const most = 400
	letters := []rune(strings.TrimRight(strings.Join(strings.Fields(words), " "), "."))
	if len(letters) > most {
		return string(letters[:most]) + "…"
	}
	return string(letters) + "."
}

// Text lays an answer out for a terminal.
func (a *Answer) Text(style Style) string {
	p := &Page{Style: style}
	p.Opening(a.Summary, a.Facts)
	p.Log(a.Log)
	p.Items(a.Items)
	p.Unknowns(a.Unknowns)
	return p.String()
}
