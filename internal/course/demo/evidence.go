package demo

import (
	"context"
	"fmt"
	"io/fs"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/ckalab/ckalab/grader/check"
	"github.com/ckalab/ckalab/grader/journal"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/explain"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

// openJournal follows what the demo's checks need. What is in the cluster already counts as the set-up.
func (p *play) openJournal(ctx context.Context, path string) (*journal.Journal, error) {
	watched, err := p.cluster.Inquire(check.Evidence{}).Watched(ctx, check.NeedsOf(p.checksOf(p.demo.Steps...)))
	if err != nil {
		return nil, fmt.Errorf("finding the kinds that the assertions name: %w", err)
	}
	opened, err := journal.Open(ctx, p.Config, path, watched...)
	if err != nil {
		return nil, err
	}
	if _, err = opened.Read(ctx); err == nil {
		err = opened.Begin()
	}
	if err != nil {
		opened.Close()
		return nil, err
	}
	return opened, nil
}

// baselineFor records the cluster before a step, for assertions such as unchanged to compare with.
func (p *play) baselineFor(ctx context.Context, step course.Step) (*check.Baseline, error) {
	baseline, err := p.cluster.Inquire(check.Evidence{}).Record(ctx, check.NeedsOf(p.checksOf(step)))
	if err != nil {
		return nil, fmt.Errorf("recording the cluster before the step: %w", err)
	}
	// So that a Pod of an earlier step is still given time to start.
	baseline.Taken = baseline.Taken.Add(-time.Since(p.started))
	return baseline, nil
}

func (p *play) evidence(baseline *check.Baseline) check.Evidence {
	return check.Evidence{Baseline: baseline, Journal: p.journal, ReadFile: p.readFile, SchedulerRefusal: p.schedulerRefusal, CommandStarts: p.commandStarts}
}

func (p *play) readFile(ctx context.Context, path string) ([]byte, error) {
	output, err := p.Run(ctx, wire.Command{Script: "cat ~/'" + strings.ReplaceAll(path, "'", `'\''`) + "'", AsAdmin: true})
	if err == nil && output.Status != 0 {
		err = fs.ErrNotExist
	}
	return []byte(output.Stdout), err
}

func (p *play) schedulerRefusal(ctx context.Context, pod *corev1.Pod, node string) (string, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	client, err := kubernetes.NewForConfig(p.Config)
	if err != nil {
		return "", err
	}
	snapshot, err := explain.Read(ctx, client, explain.Scope{Namespace: pod.Namespace, Narrow: true})
	if err != nil {
		return "", err
	}
	judge, err := p.Scheduler.Load(ctx, snapshot)
	if err != nil {
		return "", err
	}
	verdicts, err := judge.Judge(ctx, explain.Case{Pod: pod, Node: node, Brief: true})
	switch {
	case err != nil:
		return "", err
	case len(verdicts) == 0:
		return "", fmt.Errorf("the node %s has gone", node)
	case len(verdicts[0].Refusals) == 0:
		return "", nil
	}
	return verdicts[0].Refusals[0].Message, nil
}
