package workspace

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"

	"k8s.io/client-go/rest"

	"github.com/ckalab/ckalab/internal/check"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

// ErrExam is the refusal of whatever would help with an exam's task.
var ErrExam = errors.New("this is an exam, which has no grades and no explanations until it ends: use kubectl")

// Traces are what the learner has done in a lab. Looking leaves none, and nor does a restart.
// They mean nothing but that they are equal to earlier ones, or not.
type Traces struct {
	// Work is all that a grade can follow from: writes to the cluster, node actions and the files
	// that checks read.
	Work string `json:"work"`
	// Files are all those of the home.
	Files string `json:"files"`
}

// Traces reads the traces of an exercise on the embedded cluster.
func (w *Workspace) Traces(ctx context.Context) (Traces, error) {
	writes, err := w.writes(ctx, http.MethodGet)
	if err != nil {
		return Traces{}, err
	}
	answers, listing := sha256.New(), sha256.New()
	for _, assertion := range check.Assertions(w.options.Exercise.Checks) {
		if assertion.File == nil {
			continue
		}
		content, err := w.attempt.readFile(ctx, assertion.File.Path.Relative())
		if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrInvalid) {
			return Traces{}, err
		}
		_, _ = fmt.Fprintf(answers, "%t %q\n", err == nil, content)
	}
	files, err := w.Lab.Files(ctx)
	for _, file := range files {
		_, _ = fmt.Fprintf(listing, "%q %d %d\n", file.Path, file.Size, file.Modified.UnixNano())
	}
	return Traces{Work: fmt.Sprintf("%s %.8x", writes, answers.Sum(nil)), Files: fmt.Sprintf("%.8x", listing.Sum(nil))}, err
}

func (w *Workspace) writes(ctx context.Context, method string) ([]byte, error) {
	config := w.Lab.AdminConfig()
	client, err := rest.HTTPClientFor(config)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, method, config.Host+layout.WritesPath, nil)
	if err != nil {
		return nil, err
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, fmt.Errorf("asking the cluster what has changed: %w", err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("asking the cluster what has changed: it answered %s", response.Status)
	}
	return io.ReadAll(io.LimitReader(response.Body, 20))
}

// endPrograms kills what has the environment of this lab's shells. The cluster's processes do not.
const endPrograms = `for _ in 1 2 3; do
  for file in $(grep -lszxF -- "CKALAB_BIN=$CKALAB_BIN" /proc/[0-9]*/environ); do
    pid=${file//[^0-9]/}
    [ "$pid" = $$ ] || kill -KILL "$pid"
  done
done 2>/dev/null`

// EndPrograms closes the learner's shells and ends what they started, in the background too.
func (w *Workspace) EndPrograms(ctx context.Context) error {
	shells, err := w.Lab.Shells(ctx)
	for _, name := range shells {
		err = errors.Join(err, w.Lab.CloseShell(ctx, name))
	}
	_, runErr := w.Lab.Run(ctx, wire.Command{Script: endPrograms})
	return errors.Join(err, runErr)
}
