package course_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

func TestWhatImpliesRealContainers(t *testing.T) {
	for added, want := range map[string]bool{
		"":                    false,
		"addons: [gateway]\n": true,
		"      - anyOf: [{exec: {of: pod/a, command: [id]}}]\n":                      true,
		"      - connect: {from: pod/a, to: web, port: 80, expect: answers}\n":       true,
		"      - connect: {from: pod/a, to: ingress/a, port: 80, expect: answers}\n": true,
		"      - connect: {suppose: {}, to: web, port: 80, expect: blocked}\n":       false,
	} {
		if got := slices.Contains(mustLoad(t, sound+added).Needs, cluster.RealContainers); got != want {
			t.Errorf("with %q, real containers are needed: %t", added, got)
		}
	}
}

func TestALessonStartsByInstallingItsAddons(t *testing.T) {
	lessons, _, err := loadFiles(map[string]string{"one.md": "---\ntitle: T\nsummary: S\naddons: [ingress, loadbalancer]\ncleansUp: true\n---\nThe text.\n"})
	if err != nil {
		t.Fatal(err)
	}
	lesson := lessons[0]
	top, _, _ := strings.Cut(lesson.HTML, "The text.")
	if !strings.Contains(top, `data-kind="run"`) || !strings.Contains(top, "ckalab addon loadbalancer") || !slices.Contains(lesson.Needs, cluster.RealContainers) {
		t.Errorf("it needs %v, and starts with %s", lesson.Needs, top)
	}
	var scripts []string
	err = course.ProveLesson(t.Context(), lesson, func(_ context.Context, command wire.Command) (wire.Output, error) {
		scripts = append(scripts, command.Script)
		return wire.Output{}, nil
	})
	if err != nil || !strings.HasSuffix(scripts[0], "ckalab addon ingress\nckalab addon loadbalancer\n") {
		t.Errorf("got %v after %q", err, scripts)
	}
}
