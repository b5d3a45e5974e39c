package exam

import (
	"maps"
	"testing"
	"time"

	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/readiness"
	"github.com/ckalab/ckalab/internal/store"
)

func TestAnExamHasTheOfficialWeightsAndFitsItsTime(t *testing.T) {
	onFakeTime(t, "in every draw", func(t *testing.T, h *harness) {
		want := map[string]int{"troubleshooting": 5, "architecture": 4, "networking": 3, "workloads": 2, "storage": 2}
		for range 50 {
			for _, limit := range []int{120, 90} {
				domains, difficulties, minutes := map[string]int{}, map[course.Difficulty]int{}, 0
				for _, exercise := range h.choose(Plan{Tasks: 16, Minutes: limit}, nil) {
					lesson := h.options.Course.LessonOf(exercise)
					if lesson.BeyondExam {
						t.Fatalf("%s is beyond the exam", exercise.ID)
					}
					domains[lesson.Domain().ID]++
					difficulties[exercise.Difficulty]++
					minutes += exercise.Minutes
				}
				if !maps.Equal(domains, want) || minutes > limit || limit == 120 && len(difficulties) != 3 {
					t.Fatalf("an exam of %d minutes takes %d, with %v and %v", limit, minutes, domains, difficulties)
				}
			}
		}
	})
}

func TestDrills(t *testing.T) {
	onFakeTime(t, "of a domain, untimed", func(t *testing.T, h *harness) {
		plan := h.DomainDrill(course.Domains[1])
		plan.Untimed = true
		must(t, h.Start(t.Context(), learner, plan))
		paper := h.handIn()
		if topics := paper.Topics(); len(paper.Tasks) != DrillTasks || len(topics) != 1 || topics[0].Title != "Storage" || !paper.Untimed {
			t.Errorf("it has %d tasks on %v", len(paper.Tasks), topics)
		}
	})
	onFakeTime(t, "of the weakest topics", func(t *testing.T, h *harness) {
		report := readiness.Of(h.options.Course, []readiness.Try{{Exercise: "default-deny", At: time.Now()}}, time.Now())
		lessons := map[string]bool{}
		for _, exercise := range h.choose(h.WeakestDrill(report), nil) {
			lessons[exercise.Lesson] = true
		}
		if !lessons["network-policies"] || len(lessons) < 3 {
			t.Errorf("it draws on %v", lessons)
		}
	})
}

func TestEachTaskKeepsItsOwnTime(t *testing.T) {
	onFakeTime(t, "over several visits", func(t *testing.T, h *harness) {
		must(t, h.Start(t.Context(), learner, Plan{Tasks: 3, Minutes: 60, PassMark: 66}))
		for _, visit := range []struct{ task, minutes int }{{0, 2}, {1, 5}, {0, 1}} {
			must(t, h.Move(learner, visit.task))
			time.Sleep(time.Duration(visit.minutes) * time.Minute)
		}
		paper := h.handIn()
		for i, want := range []time.Duration{3 * time.Minute, 5 * time.Minute, 0} {
			if got := paper.Tasks[i].Spent(); (got - want).Abs() > 30*time.Second {
				t.Errorf("task %d took %v, and should take %v", i, got, want)
			}
		}
		tries, err := h.Tries(t.Context())
		if must(t, err); len(tries[learner]) != 2 {
			t.Errorf("two tasks were seen, and these count for readiness: %v", tries)
		}
	})
}

func TestTheTasksThatRunFitInTwoGiB(t *testing.T) {
	for last, want := range map[string]int{"kubeadm": 3, "three-control-planes": 2} {
		s := &session{paper: &Paper{}, left: map[*Task]*leftTask{}}
		for _, profile := range []string{"kubeadm", "kubeadm", "kubeadm", "kubeadm", "kubeadm", last} {
			s.paper.Tasks = append(s.paper.Tasks, Task{Work: store.Work{Profile: profile}})
		}
		left := 0
		for s.left[&s.paper.Tasks[0]] = new(leftTask); s.hasMemoryToLeave(); s.left[&s.paper.Tasks[left]] = new(leftTask) {
			left++
		}
		if left != want {
			t.Errorf("with a task on %s still to come, %d others are left running", last, left)
		}
	}
}
