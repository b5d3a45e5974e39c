package check_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"k8s.io/client-go/rest"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/grader/check"
	"github.com/ckalab/ckalab/grader/journal"
	"github.com/ckalab/ckalab/internal/attempt"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/lab/labtest"
)

const recordingFile = "testdata/recording.json.gz"

// A recording is all that one look at a real cluster read.
type recording struct {
	At       time.Time
	Baseline *check.Baseline
	Journal  *journal.Record
	Files    map[string][]byte
	// Replies are the API server's, by request.
	Replies map[string]reply

	mu sync.Mutex
	// live is the API server while recording.
	live http.RoundTripper
}

type reply struct {
	Status     int
	Type, Body string
}

func (r *recording) Read(context.Context) (*journal.Record, error) { return r.Journal, nil }

func (r *recording) RoundTrip(request *http.Request) (*http.Response, error) {
	var body []byte
	if request.Body != nil {
		body, _ = io.ReadAll(request.Body)
		request.Body = io.NopCloser(bytes.NewReader(body))
	}
	key := fmt.Sprintf("%s %s %.4x as %s", request.Method, request.URL.RequestURI(), sha256.Sum256(body), request.Header.Get("Impersonate-User"))
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, known := r.Replies[key]; !known && r.live != nil {
		response, err := r.live.RoundTrip(request)
		if err != nil {
			return nil, err
		}
		defer response.Body.Close()
		text, err := io.ReadAll(response.Body)
		if err != nil {
			return nil, err
		}
		r.Replies[key] = reply{response.StatusCode, response.Header.Get("Content-Type"), string(text)}
	}
	kept, known := r.Replies[key]
	if !known {
		return nil, fmt.Errorf("%s was not recorded: run task record", key)
	}
	return &http.Response{StatusCode: kept.Status, Header: http.Header{"Content-Type": {kept.Type}}, Body: io.NopCloser(bytes.NewBufferString(kept.Body)), Request: request}, nil
}

func (r *recording) config() *rest.Config {
	return &rest.Config{Host: "https://lab.invalid", Transport: r, ContentConfig: rest.ContentConfig{ContentType: "application/json"}}
}

func (r *recording) evidence() check.Evidence {
	return check.Evidence{Baseline: r.Baseline, Journal: r, ReadFile: func(_ context.Context, path string) ([]byte, error) {
		if content, exists := r.Files[path]; exists {
			return content, nil
		}
		return nil, fs.ErrNotExist
	}}
}

func (r *recording) look(t *testing.T, exercise *course.Exercise) []check.Verdict {
	cluster, err := check.NewCluster(r.config(), exercise.Namespace, exercise.Task)
	must(t, err)
	verdicts, err := cluster.Inquire(r.evidence()).Look(t.Context(), exercise.Checks)
	must(t, err)
	return verdicts
}

func loadRecording(t *testing.T) *recording {
	packed, err := os.ReadFile(recordingFile)
	must(t, err)
	text, err := gzip.NewReader(bytes.NewReader(packed))
	must(t, err)
	var r recording
	must(t, json.NewDecoder(text).Decode(&r))
	return &r
}

// record sets the exercise up in a new lab, runs its solution, and keeps one look at the result.
func record(t *testing.T, exercise *course.Exercise) {
	ctx, spec := t.Context(), labtest.Spec(t, exercise.Profile)
	lab, err := labtest.Runner(t).Start(ctx, spec, nil)
	must(t, err)
	defer lab.Close()
	examiner, err := grader.New(lab.AdminConfig(), exercise.Graded())
	must(t, err)
	watched, err := examiner.Watched(ctx)
	must(t, err)
	kept, err := journal.Open(ctx, lab.AdminConfig(), filepath.Join(t.TempDir(), "journal"), watched...)
	must(t, err)
	defer kept.Close()

	r := &recording{Files: map[string][]byte{}, Replies: map[string]reply{}}
	labtest.Run(t, lab, attempt.SetupScript(exercise))
	r.Baseline, err = examiner.TakeBaseline(ctx)
	must(t, err)
	labtest.Run(t, lab, exercise.Break)
	_, err = kept.Read(ctx)
	must(t, err)
	must(t, kept.Begin())
	labtest.Run(t, lab, exercise.RightAnswers()[0].Run)
	for _, name := range []string{"answer.txt", "config.yaml"} {
		r.Files[name], err = os.ReadFile(filepath.Join(spec.Home, name))
		must(t, err)
	}
	evidence := r.evidence()
	evidence.Journal = kept
	examiner.Grade(ctx, evidence) // waits for the cluster to come to rest

	r.Journal, err = kept.Read(ctx)
	must(t, err)
	r.live, err = rest.TransportFor(lab.AdminConfig())
	must(t, err)
	r.At = time.Now()
	r.look(t, exercise)
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	must(t, json.NewEncoder(packer).Encode(r))
	must(t, packer.Close())
	must(t, os.WriteFile(recordingFile, packed.Bytes(), 0o644))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
