package owncluster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/grader/check"
	"github.com/ckalab/ckalab/internal/attempt"
	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

const scriptTimeout = 10 * time.Minute

// SetUp sets the exercise up once confirm accepts the plan, and returns it with the cluster's own
// node names. chosen says which nodes play some of its parts. A set-up that fails is undone.
func (c *Cluster) SetUp(ctx context.Context, exercise *course.Exercise, chosen map[string]string, confirm func(plan string) error, progress io.Writer) (*course.Exercise, error) {
	r, plan, err := c.plan(ctx, exercise, chosen)
	if err != nil {
		return nil, err
	}
	if exercise, err = exercise.OnNodes(r.Nodes); err != nil {
		return nil, err
	}
	if err := confirm(plan); err != nil {
		return nil, err
	}
	if _, err := c.client.CoreV1().Secrets(recordNamespace).Create(ctx, r.secret(), metav1.CreateOptions{}); err != nil {
		return nil, fmt.Errorf("recording the exercise in the cluster: %w", err)
	}
	if err := c.apply(ctx, exercise, r, progress); err != nil {
		_, _ = fmt.Fprintln(progress, "· Undoing the set-up")
		return nil, errors.Join(fmt.Errorf("setting up %s: %w", exercise.ID, err), c.undo(context.WithoutCancel(ctx), r))
	}
	return exercise, nil
}

func (c *Cluster) plan(ctx context.Context, exercise *course.Exercise, chosen map[string]string) (*record, string, error) {
	if len(exercise.Addons) > 0 {
		return nil, "", fmt.Errorf("%s needs the add-on %s, which only a lab has: run ckalab lab --exercise %[1]s", exercise.ID, exercise.Addons[0])
	}
	if exercise.Profile != cluster.DefaultProfile || exercise.Break != "" || strings.Contains(exercise.Setup+exercise.Solution, "ckalab node") ||
		slices.ContainsFunc(exercise.Needs, func(need cluster.Capability) bool { return need != cluster.RealContainers }) {
		return nil, "", fmt.Errorf("%s needs a lab's own nodes or profile: run ckalab lab --exercise %[1]s", exercise.ID)
	}
	if old, err := c.load(ctx, ""); err == nil {
		return nil, "", fmt.Errorf("this cluster is already set up for %s: remove that first, with --undo", old.Exercise)
	} else if !errors.Is(err, errNoRecord) {
		return nil, "", err
	}
	_, err := c.client.CoreV1().Namespaces().Get(ctx, exercise.Namespace, metav1.GetOptions{})
	if err == nil && attempt.MakesNamespace(exercise) {
		return nil, "", fmt.Errorf("the exercise makes the namespace %s, and the cluster has one: delete it, or choose another --variant", exercise.Namespace)
	} else if err != nil && !apierrors.IsNotFound(err) {
		return nil, "", err
	}
	nodes, err := c.client.CoreV1().Nodes().List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, "", err
	}
	profile, err := cluster.LoadProfile(exercise.Profile)
	if err != nil {
		return nil, "", err
	}
	r := &record{Record: attempt.NewRecord(exercise, nil), Original: map[string]nodePolicy{}}
	if r.Nodes, err = mapNodes(profile, nodes.Items, chosen); err != nil {
		return nil, "", err
	}
	plan := fmt.Sprintf("This sets %s up on %s.\nIt makes objects, may taint and label nodes, and may evict Pods: use only a disposable cluster.", exercise.ID, c)
	for _, part := range profile.Nodes {
		plan += fmt.Sprintf("\n  %-14s is %s", part.Name, r.Nodes[part.Name])
		for _, node := range nodes.Items {
			if node.Name == r.Nodes[part.Name] {
				r.Original[node.Name] = nodePolicy{Labels: node.Labels, Taints: node.Spec.Taints}
			}
		}
	}
	return r, plan, nil
}

func (c *Cluster) apply(ctx context.Context, exercise *course.Exercise, r *record, progress io.Writer) error {
	before, err := c.inventory(ctx)
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintln(progress, "· Setting up the exercise")
	scriptErr := c.runScript(ctx, exercise, progress)
	// Also after a failure or an interrupt, since that is what gets undone.
	after, err := c.inventory(context.WithoutCancel(ctx))
	r.Created = slices.DeleteFunc(after, func(o object) bool { return slices.Contains(before, o) })
	if err := errors.Join(scriptErr, err); err != nil {
		return err
	}
	if err := c.save(ctx, r); err != nil {
		return err
	}
	g, err := grader.New(c.config, exercise.Graded())
	if err != nil {
		return err
	}
	baseline, err := g.TakeBaseline(ctx)
	if err != nil {
		return err
	}
	r.Record = attempt.NewRecord(exercise, baseline)
	// With no journal, the only trace of a change is its time, which is in whole seconds.
	time.Sleep(time.Second - time.Duration(baseline.Taken.Nanosecond()))
	return c.save(ctx, r)
}

func (c *Cluster) save(ctx context.Context, r *record) error {
	_, err := c.client.CoreV1().Secrets(recordNamespace).Update(ctx, r.secret(), metav1.UpdateOptions{})
	return err
}

// runScript gives the set-up a home of its own, so that it cannot overwrite the user's files.
func (c *Cluster) runScript(ctx context.Context, exercise *course.Exercise, progress io.Writer) error {
	dir, err := os.MkdirTemp("", "ckalab-setup-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	home := filepath.Join(dir, "home")
	self, err := os.Executable()
	if err = errors.Join(err, os.Mkdir(home, 0o700), os.Symlink(self, filepath.Join(dir, "kubectl")), os.Symlink(self, filepath.Join(dir, "k"))); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, scriptTimeout)
	defer cancel()
	var stderr bytes.Buffer
	script := exec.CommandContext(ctx, "bash", "-c", wire.RunScript)
	script.Dir, script.Stderr, script.SysProcAttr = home, &stderr, &syscall.SysProcAttr{Setpgid: true}
	script.Cancel = func() error { return syscall.Kill(-script.Process.Pid, syscall.SIGKILL) }
	script.Env = append(os.Environ(), "HOME="+home, "KUBECONFIG="+c.kubeconfig, "KUBECACHEDIR="+filepath.Join(dir, "cache"),
		"PATH="+dir+string(filepath.ListSeparator)+os.Getenv("PATH"), wire.ScriptVariable(attempt.SetupScript(exercise)))
	if err := script.Run(); err != nil {
		return fmt.Errorf("its script ended (%w): %s", errors.Join(err, ctx.Err()), strings.TrimSpace(stderr.String()))
	}
	for _, answer := range check.NeedsOf(exercise.Checks).Answers {
		if _, err := c.readFile(ctx, answer.Relative()); err == nil {
			_, _ = fmt.Fprintf(progress, "· %s is already there, and will be graded as your answer\n", filepath.Join(c.home, answer.Relative()))
		}
	}
	return c.handOver(os.DirFS(home), progress)
}

// handOver copies the files that the set-up wrote to the user's home, and overwrites none.
func (c *Cluster) handOver(files fs.FS, progress io.Writer) error {
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || strings.HasPrefix(name, ".") {
			return err
		}
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		path := filepath.Join(c.home, name)
		if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, data) {
			return nil
		} else if !errors.Is(err, fs.ErrNotExist) || c.home == "" {
			return fmt.Errorf("the task comes with the file %s, and yours is in the way: move it, or choose another --home", path)
		}
		_, _ = fmt.Fprintln(progress, "· Writing", path)
		return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o644))
	})
}
