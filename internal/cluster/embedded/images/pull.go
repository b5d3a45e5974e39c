package images

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
	"unicode"

	"github.com/distribution/reference"
	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/remote/transport"
)

const (
	// maxSilence is how long a registry may send nothing, and maxPull how long a whole pull may take.
	maxSilence = 30 * time.Second
	maxPull    = 15 * time.Minute
)

// ErrDenied is in the error of a pull that a registry refused. Most say the same of a name that they do not have.
var ErrDenied = errors.New("pull access denied, repository does not exist or may require authorization")

// Auth signs in to a registry. The zero value is anonymous.
type Auth struct{ Username, Password string }

// Pull fetches an image for this machine's architecture, for a lab. It asks the registry even if the
// image is stored, but then fetches no layer. An image that a user loaded is returned as it is.
// Docker's configuration and credential helpers are never used.
func (s Store) Pull(ctx context.Context, reference string, auth Auth) (Image, error) {
	if image, err := s.Find(reference); err == nil && image.Loaded {
		return image, nil
	}
	return s.pull(ctx, reference, pullOptions{auth: auth, transport: remote.DefaultTransport, silence: maxSilence})
}

type pullOptions struct {
	auth      Auth
	loaded    bool
	transport http.RoundTripper
	silence   time.Duration
}

// pull words its errors as containerd does, because a learner reads them in a Pod's events.
func (s Store) pull(ctx context.Context, wanted string, options pullOptions) (Image, error) {
	named, err := parseReference(wanted)
	if err != nil {
		return Image{}, err
	}
	ctx, stop := context.WithTimeoutCause(ctx, maxPull, fmt.Errorf("the pull took more than %.0f minutes", maxPull.Minutes()))
	defer stop()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)

	var added []Image
	image, err := findInRegistry(ctx, cancel, named, options)
	if err == nil {
		image.references = []string{named.String()}
		added, err = s.add(ctx, image, options.loaded)
	}
	if err != nil {
		if ctx.Err() != nil {
			err = context.Cause(ctx)
		}
		return Image{}, fmt.Errorf("failed to pull and unpack image %q: %w", named, err)
	}
	return added[0], nil
}

func findInRegistry(ctx context.Context, cancel context.CancelCauseFunc, named reference.Named, options pullOptions) (*candidate, error) {
	target, err := name.ParseReference(named.String())
	if err != nil {
		return nil, err
	}
	authenticator := authn.Anonymous
	if options.auth != (Auth{}) {
		authenticator = &authn.Basic{Username: options.auth.Username, Password: options.auth.Password}
	}
	// The kubelet tries again after a failure, so one quick retry is enough here.
	puller, err := remote.NewPuller(remote.WithAuth(authenticator), remote.WithTransport(options.transport),
		remote.WithUserAgent("ckalab"), remote.WithRetryBackoff(remote.Backoff{Duration: 200 * time.Millisecond, Factor: 1, Steps: 2}))
	if err != nil {
		return nil, err
	}
	from := &registry{ctx: ctx, cancel: cancel, silence: options.silence, puller: puller, repository: target.Context()}
	if from.first, err = from.get(target); err != nil {
		return nil, fmt.Errorf("failed to resolve reference %q: %w", named, explain(named.String(), err))
	}
	return resolve(from, digestOf(from.first))
}

// A registry is one repository, for the length of one pull.
type registry struct {
	ctx        context.Context
	cancel     context.CancelCauseFunc
	silence    time.Duration
	puller     *remote.Puller
	repository name.Repository
	// first is the manifest that the reference named. Docker Hub counts each request for one.
	first []byte
}

// await ends the pull unless the function that it returns is called in time.
func (r *registry) await() (answered func() bool) {
	return time.AfterFunc(r.silence, func() {
		r.cancel(fmt.Errorf("failed to do request: %s sent nothing for %s: i/o timeout", r.repository.RegistryStr(), r.silence))
	}).Stop
}

func (r *registry) get(target name.Reference) ([]byte, error) {
	defer r.await()()
	found, err := r.puller.Get(r.ctx, target)
	if err != nil {
		return nil, err
	}
	return found.Manifest, nil
}

func (r *registry) manifest(digest v1.Hash) (io.ReadCloser, error) {
	content := r.first
	if digestOf(content) != digest {
		var err error
		if content, err = r.get(r.repository.Digest(digest.String())); err != nil {
			return nil, explain("manifest "+digest.String(), err)
		}
	}
	return io.NopCloser(bytes.NewReader(content)), nil
}

func (r *registry) blob(digest v1.Hash) (io.ReadCloser, error) {
	defer r.await()()
	var body io.ReadCloser
	layer, err := r.puller.Layer(r.ctx, r.repository.Digest(digest.String()))
	if err == nil {
		body, err = layer.Compressed()
	}
	if err != nil {
		return nil, explain("blob "+digest.String(), err)
	}
	return struct {
		io.Reader
		io.Closer
	}{readerFunc(func(into []byte) (int, error) {
		defer r.await()()
		return body.Read(into)
	}), body}, nil
}

// explain says why a request for something failed.
func explain(what string, err error) error {
	refusal, answered := errors.AsType[*transport.Error](err)
	if !answered {
		return fmt.Errorf("failed to do request: %w", err)
	}
	status := fmt.Sprintf("%d %s", refusal.StatusCode, http.StatusText(refusal.StatusCode))
	if len(refusal.Errors) > 0 {
		printable := strings.FieldsFunc(refusal.Errors[0].Message, func(r rune) bool { return !unicode.IsPrint(r) })
		status += fmt.Sprintf(" - Server message: %.300s", strings.Join(printable, " "))
	}
	switch refusal.StatusCode {
	case http.StatusNotFound:
		return fmt.Errorf("%s: not found", what)
	case http.StatusUnauthorized, http.StatusForbidden:
		return fmt.Errorf("%w: %s", ErrDenied, status)
	}
	return fmt.Errorf("unexpected status from GET request for %s: %s", what, status)
}
