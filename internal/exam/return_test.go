package exam

import (
	"context"
	"errors"
	"flag"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/labtest"
	"github.com/ckalab/ckalab/internal/lab/wire"
	"github.com/ckalab/ckalab/internal/pool/workspace"
)

var (
	everyExercise = flag.Bool("every-exercise", false, "leave and return to every exercise, and not only those that a restart would change")
	leftRunning   = flag.Bool("left-running", false, "leave the tasks running, where they would sleep")
)

// changedByARestart are the exercises whose kubelets matter, or whose answers are in a node's files.
var changedByARestart = []string{"find-the-drift", "pressure-taint", "rke2-drop-ins", "rke2-silent-no-op"}

// An undoing spoils the worked solution of an exercise's first variant, and so fails a check.
type undoing struct{ script, fails string }

var undoings = map[string]undoing{
	"ban-broad-tolerations":    {"kubectl delete validatingadmissionpolicybindings --all", "refuses-new"},
	"daemonset-everywhere":     {"kubectl rollout undo -n shop daemonset/log-agent", "any-taint"},
	"dedicate-a-node":          {"kubectl taint node worker-1 dedicated-", "set-aside"},
	"drain-blocked-by-budget":  {"kubectl uncordon worker-2; kubectl delete pdb -n shop --all", "budget-untouched"},
	"drain-for-maintenance":    {"kubectl uncordon worker-1", "emptied"},
	"exists-any-value":         {"kubectl delete pod -n shop auditor", "runs"},
	"fast-failover":            {"kubectl rollout undo -n shop deployment/checkout", "unreachable"},
	"find-the-drift":           {"rm drift.txt", "listed"},
	"first-look":               {"rm node.txt", "node-named"},
	"licensed-pool":            {"kubectl delete -n shop deployment/database", "runs"},
	"many-taints":              {"kubectl delete pod -n shop forecast", "runs"},
	"nodename-bypass":          {"kubectl delete pod -n shop probe-a", "first-runs"},
	"pending-after-tolerating": {"kubectl scale -n shop deployment/reports --replicas=0", "runs"},
	"pending-three-causes":     {"kubectl cordon worker-2", "second-runs"},
	"prefer-a-zone":            {"kubectl delete -n shop deployment/storefront", "runs"},
	"prefer-no-schedule":       {"kubectl taint node worker-2 cost-", "last-resort"},
	"pressure-taint":           {"rm taint.txt", "taint-named"},
	"protect-node-labels":      {"kubectl label node worker-2 disk.class=nvme", "label-removed"},
	"retire-a-label":           {"kubectl label nodes --all disktype=ssd", "relabelled"},
	"rke2-addons-pending":      {"rm tolerant.txt", "tolerant"},
	"rke2-drop-ins":            {"rm rke2/agent-3/config.yaml.d/60-gpu.yaml", "taints"},
	"rke2-silent-no-op":        {"echo 'node-taint: []' > rke2/agent-1/config.yaml", "rest-untouched"},
	"rke2-split-roles":         {"kubectl taint node etcd-1 node-role.kubernetes.io/etcd-", "etcd-evicts"},
	"rke2-who-runs-where":      {"rm open-nodes.txt", "open-nodes"},
	"run-on-control-plane":     {"kubectl delete pod -n shop inspector", "runs"},
	"select-ssd":               {"kubectl label node worker-1 disk-", "labelled"},
	"selector-typos":           {"kubectl rollout undo -n shop deployment/orders", "first-mended"},
	"spread-replicas":          {"kubectl rollout undo -n shop deployment/web", "hard-rule"},
	"stranded-by-restart":      {"kubectl scale -n shop deployment/inventory --replicas=0", "runs"},
	"survive-maintenance":      {"kubectl taint node worker-2 maintenance-", "tainted"},
	"taint-a-node":             {"kubectl taint node worker-2 env-", "repels"},
	"tolerate-a-taint":         {"kubectl delete pod -n shop api", "runs"},
	"toleration-in-template":   {"kubectl rollout undo -n shop deployment/billing", "replacements-run"},
	"wrong-effect":             {"kubectl rollout undo -n shop deployment/checkout", "replacements-run"},
	// An eviction has happened for good, so this task keeps its points.
	"evict-on-time": {"kubectl taint node worker-2 maintenance-", ""},
}

var errNoSecondLab = errors.New("this test has no use for a second lab")

// firstLabOnly saves the start of the task to which the learner goes.
type firstLabOnly struct {
	lab.Runner
	first string
}

func (r *firstLabOnly) Start(ctx context.Context, spec wire.Spec, progress func(string)) (*lab.Lab, error) {
	if r.first == "" {
		r.first = filepath.Base(spec.StateDir)
	}
	if filepath.Base(spec.StateDir) != r.first {
		return nil, errNoSecondLab
	}
	return r.Runner.Start(ctx, spec, progress)
}

// The learner starts, leaves, returns, finishes, leaves, returns and undoes.
func TestLeavingATaskDoesNotChangeIt(t *testing.T) {
	t.Parallel()
	loaded, err := builtIn()
	must(t, err)
	for _, exercise := range loaded.Exercises {
		undo, known := undoings[exercise.ID]
		if !known {
			continue // `ckalab verify --sleep` covers it
		}
		if !*everyExercise && !slices.Contains(changedByARestart, exercise.ID) {
			continue
		}
		t.Run(exercise.ID, func(t *testing.T) {
			t.Parallel()
			options := workspace.Options{Runner: &firstLabOnly{Runner: labtest.Runner(t)}}
			if *leftRunning {
				options.MaxLeft = 1
			}
			e := sitOnCluster(t, options, exercise.ID, "taint-a-node")
			leave := func() Marks {
				must(t, e.Move(learner, 1))
				e.await(Failed)
				task := e.graded()
				t.Logf("left with %+v", task.Checks)
				return task.Marks()
			}

			labtest.Run(t, e.visit(0), "kubectl create configmap notes; echo started > notes.txt")
			if got := leave(); got.Lost() != got.Max {
				t.Fatalf("started, and got %+v", got)
			}
			labtest.Run(t, e.visit(0), e.exercise.RightAnswers()[0].Run)
			if got := leave(); got.Score != got.Max {
				t.Fatalf("finished on a return, and got %+v", got)
			}
			labtest.Run(t, e.visit(0), undo.script)
			must(t, e.End(learner, HandedIn))
			_, paper := e.result()
			task := paper.Tasks[0]
			failed := slices.ContainsFunc(task.Checks, func(c Check) bool { return c.ID == undo.fails && c.Outcome == grader.NotPassed })
			if got := task.Marks(); got.Undecided > 0 || failed != (undo.fails != "") || failed != (got.Lost() > 0) {
				t.Errorf("undone on a return, and got %+v", task.Checks)
			}
		})
	}
}
