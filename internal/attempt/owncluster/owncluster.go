// Package owncluster sets an exercise up on a cluster that is not a lab, grades it there, and
// removes it. All that it remembers is in that cluster. It reads no kubeconfig but the one given.
package owncluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/grader/check"
	"github.com/ckalab/ckalab/internal/attempt"
	"github.com/ckalab/ckalab/internal/course"
)

// The record is a Secret because a baseline may hold copies of Secrets.
const (
	recordName      = "ckalab-exercise"
	recordNamespace = metav1.NamespaceSystem
	recordKey       = "record.json"
	requestTimeout  = 30 * time.Second
	maxAnswerSize   = 1 << 20
)

// A Cluster is the current context of a kubeconfig.
type Cluster struct {
	kubeconfig, context, home string
	config                    *rest.Config
	client                    kubernetes.Interface
}

// record is what the cluster keeps of an exercise, from before its set-up until it is undone.
type record struct {
	attempt.Record
	// Nodes maps the names in the exercise to those of the cluster.
	Nodes map[string]string `json:"nodes"`
	// Original and Created are what Undo puts back and removes.
	Original map[string]nodePolicy `json:"original"`
	Created  []object              `json:"created,omitempty"`
}

// Connect reads the kubeconfig. home is the directory that a task means by ~: the user's if empty.
func Connect(kubeconfig, home string) (*Cluster, error) {
	c := &Cluster{home: home}
	var err error
	if home == "" {
		c.home, _ = os.UserHomeDir() // most exercises need none, and those that do will say so
	}
	if c.kubeconfig, err = filepath.Abs(kubeconfig); err != nil {
		return nil, err
	}
	file, err := (&clientcmd.ClientConfigLoadingRules{ExplicitPath: c.kubeconfig}).Load()
	if err != nil {
		return nil, fmt.Errorf("reading the kubeconfig: %w", err)
	}
	if c.context = file.CurrentContext; c.context == "" {
		return nil, fmt.Errorf("%s has no current context: choose one with kubectl config use-context", kubeconfig)
	}
	if c.config, err = clientcmd.NewDefaultClientConfig(*file, &clientcmd.ConfigOverrides{}).ClientConfig(); err != nil {
		return nil, fmt.Errorf("reading %s: %w", kubeconfig, err)
	}
	c.config.Timeout, c.config.QPS, c.config.WarningHandler = requestTimeout, -1, rest.NoWarnings{}
	c.client, err = kubernetes.NewForConfig(c.config)
	return c, err
}

func (c *Cluster) String() string { return fmt.Sprintf("%s (%s)", c.context, c.config.Host) }

var errNoRecord = errors.New("no exercise is set up on this cluster")

// load returns the record, which must be of the exercise id unless that is empty.
func (c *Cluster) load(ctx context.Context, id string) (*record, error) {
	secret, err := c.client.CoreV1().Secrets(recordNamespace).Get(ctx, recordName, metav1.GetOptions{})
	switch {
	case apierrors.IsNotFound(err):
		return nil, errNoRecord
	case apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err):
		return nil, errors.New(check.LostRights(err))
	case err != nil:
		return nil, fmt.Errorf("asking %s as its administrator: %w", c, err)
	}
	var r record
	if err := json.Unmarshal(secret.Data[recordKey], &r); err != nil {
		return nil, fmt.Errorf("the Secret %s in %s is damaged (%w): delete it, and clean the cluster by hand", recordName, recordNamespace, err)
	}
	if id != "" && id != r.Exercise {
		return nil, fmt.Errorf("this cluster is set up for %s, not %s", r.Exercise, id)
	}
	return &r, nil
}

func (r *record) secret() *corev1.Secret {
	encoded, _ := json.Marshal(r) // plain data
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: recordName}, Data: map[string][]byte{recordKey: encoded}}
}

// Grade grades the exercise that SetUp left, which must be id unless that is empty.
func (c *Cluster) Grade(ctx context.Context, id string, find func(id string) (*course.Exercise, error)) (grader.Result, error) {
	if _, err := find(id); id != "" && err != nil {
		return grader.Result{}, err
	}
	r, err := c.load(ctx, id)
	if errors.Is(err, errNoRecord) {
		err = fmt.Errorf("%w: run ckalab setup first", err)
	}
	var exercise *course.Exercise
	if err == nil {
		exercise, err = find(r.Exercise)
	}
	if err == nil {
		exercise, err = exercise.Variant(r.Variant)
	}
	if err == nil {
		exercise, err = exercise.OnNodes(r.Nodes)
	}
	if err != nil {
		return grader.Result{}, err
	}
	if err := r.Fits(exercise); err != nil {
		return grader.Result{}, fmt.Errorf("%w: run ckalab setup --undo, and set it up again", err)
	}
	g, err := grader.New(c.config, exercise.Graded())
	if err != nil {
		return grader.Result{}, err
	}
	return g.Grade(ctx, check.Evidence{Baseline: r.Baseline, ReadFile: c.readFile}), nil
}

func (c *Cluster) readFile(_ context.Context, path string) ([]byte, error) {
	if c.home == "" {
		return nil, errors.New("there is no home directory to read from: add --home DIR")
	}
	path = filepath.Join(c.home, path)
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > maxAnswerSize) {
		return nil, fmt.Errorf("%w: it must be a regular file of at most 1 MB", fs.ErrInvalid)
	}
	return os.ReadFile(path)
}
