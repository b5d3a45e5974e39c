package images

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"

	"github.com/ckalab/ckalab/internal/cluster/embedded/images/imagetest"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

// indexFor lists an image for each architecture, whose one file names it.
func indexFor(t *testing.T, architectures ...string) v1.ImageIndex {
	t.Helper()
	var index v1.ImageIndex = empty.Index
	for _, architecture := range architectures {
		index = mutate.AppendManifests(index, mutate.IndexAddendum{
			Add:        imageFor(t, architecture, tarOf(t, "for="+architecture)),
			Descriptor: v1.Descriptor{Platform: &v1.Platform{OS: "linux", Architecture: architecture}},
		})
	}
	return index
}

// interceptedRegistry lets a function answer each request of a pull first, and say whether it did.
func interceptedRegistry(t *testing.T, intercept func(http.ResponseWriter, *http.Request) bool) string {
	t.Helper()
	return imagetest.RegistryBehind(t, func(registry http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if !strings.HasPrefix(r.UserAgent(), "ckalab") || !intercept(w, r) {
				registry.ServeHTTP(w, r)
			}
		})
	})
}

func TestPullKeepsTheConfiguration(t *testing.T) {
	config := layout.ImageConfig{Entrypoint: []string{"a"}, Cmd: []string{"b"}, Env: []string{"PATH=/bin"}, WorkingDir: "/w", User: "33:33"}
	host, store := imagetest.Registry(t), newStore(t)
	for _, signal := range []string{"3", "quit", "SIGQUIT"} {
		config.StopSignal = signal
		imagetest.FromHost(t, host, "app", config, nil)
		image, err := store.Pull(t.Context(), host+"/app", Auth{})
		must(t, err)
		if config.StopSignal = "SIGQUIT"; !reflect.DeepEqual(image.Config, config) || image.Reference != host+"/app:latest" || image.Loaded {
			t.Errorf("got %+v", image)
		}
	}
	mustHoldOnly(t, store, 1)
}

func TestPullChoosesThisArchitectureAndFetchesLayersOnce(t *testing.T) {
	var blobs atomic.Int32
	host := interceptedRegistry(t, func(_ http.ResponseWriter, r *http.Request) bool {
		blobs.Add(int32(strings.Count(r.URL.Path, "/blobs/")))
		return false
	})
	store, index := newStore(t), indexFor(t, "mips", runtime.GOARCH)
	digest, err := index.Digest()
	must(t, err)
	image, err := store.Pull(t.Context(), push(t, host+"/app:1", index), Auth{})
	must(t, err)
	if got := listing(t, unpacked(t, store, image)); got != "for="+runtime.GOARCH || image.Digest != digest.String() {
		t.Errorf("got %s from %+v", got, image)
	}
	for _, name := range []string{host + "/app:1", host + "/app@" + image.Digest, host + "/app:other@" + image.Digest, image.ID} {
		if found, err := store.Find(name); err != nil || !reflect.DeepEqual(found, image) {
			t.Errorf("%s: got %+v, %v", name, found, err)
		}
	}
	for _, name := range []string{host + "/app:2", host + "/other@" + image.Digest, host + "/app@" + image.ID} {
		if _, err := store.Find(name); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	again, err := store.Pull(t.Context(), host+"/app@"+image.Digest, Auth{})
	if err != nil || again.ID != image.ID || blobs.Load() != 3 { // the configuration twice, and the layer
		t.Errorf("got %+v, %v, after %d requests for blobs", again, err, blobs.Load())
	}
}

func TestOnlyAnotherLoadReplacesALoadedImage(t *testing.T) {
	store, reference := newStore(t), imagetest.Registry(t)+"/app:1"
	for _, step := range []struct {
		published, want string
		load, loaded    bool
	}{{"v=1", "v=1", false, false}, {"v=1", "v=1", true, true}, {"v=2", "v=1", false, true}, {"v=2", "v=2", true, true}} {
		push(t, reference, imageOf(t, tarOf(t, step.published)))
		var err error
		if step.load {
			_, err = store.Load(t.Context(), reference)
		} else {
			_, err = store.Pull(t.Context(), reference, Auth{})
		}
		must(t, err)
		image, err := store.Find(reference)
		must(t, err)
		if got := listing(t, unpacked(t, store, image)); got != step.want || image.Loaded != step.loaded {
			t.Errorf("%+v: got %s from %+v", step, got, image)
		}
		mustHoldOnly(t, store, 1)
	}
}

func TestPullSignsInOnlyWithWhatItIsGiven(t *testing.T) {
	host := interceptedRegistry(t, func(w http.ResponseWriter, r *http.Request) bool {
		if user, password, _ := r.BasicAuth(); user == "ada" && password == "right" {
			return false
		}
		w.Header().Set("WWW-Authenticate", `Basic realm="test"`)
		http.Error(w, `{"errors":[{"code":"UNAUTHORIZED","message":"sign\u001bin"}]}`, http.StatusUnauthorized)
		return true
	})
	store, reference := newStore(t), push(t, host+"/app:1", imageOf(t, tarOf(t, "a=1")))
	docker := t.TempDir()
	t.Setenv("DOCKER_CONFIG", docker)
	saved := fmt.Appendf(nil, `{"auths":{%q:{"auth":%q}}}`, host, base64.StdEncoding.EncodeToString([]byte("ada:right")))
	must(t, os.WriteFile(filepath.Join(docker, "config.json"), saved, 0o600))
	for _, auth := range []Auth{{}, {"ada", "wrong"}} {
		_, err := store.Pull(t.Context(), reference, auth)
		refused(t, err, "pull access denied, repository does not exist or may require authorization: 401 Unauthorized - Server message: sign in")
	}
	_, err := store.Pull(t.Context(), reference, Auth{"ada", "right"})
	must(t, err)
}

func TestAFailedPullGivesTheReason(t *testing.T) {
	huge := fmt.Sprintf(`{"config":{"mediaType":"application/vnd.oci.image.config.v1+json"},"layers":[{"size":%d}]}`, MaxSize+1)
	host := interceptedRegistry(t, func(w http.ResponseWriter, r *http.Request) bool {
		switch r.URL.Path {
		case "/v2/busy/manifests/1":
			w.WriteHeader(http.StatusTooManyRequests)
		case "/v2/huge/manifests/1":
			_, _ = io.WriteString(w, huge)
		case "/v2/chart/manifests/1":
			_, _ = io.WriteString(w, `{"config":{"mediaType":"application/vnd.cncf.helm.config.v1+json"}}`)
		default:
			return false
		}
		return true
	})
	push(t, host+"/app:list", indexFor(t, "mips", "s390"))
	push(t, host+"/app:one", imageFor(t, "mips", tarOf(t, "a=1")))
	for name, want := range map[string]string{
		"app:absent": fmt.Sprintf(`failed to pull and unpack image %[1]q: failed to resolve reference %[1]q: %[1]s: not found`, host+"/app:absent"),
		"absent":     "/absent:latest: not found",
		"app:list":   `no match for platform in manifest: the image is for "linux/mips, linux/s390"`,
		"app:one":    `no match for platform in manifest: the image is for "linux/mips"`,
		"busy:1":     "429 Too Many Requests",
		"huge:1":     "the limit is 1 GiB",
		"chart:1":    "not a container image",
		"App":        "is not the name of an image",
	} {
		store := newStore(t)
		_, err := store.Pull(t.Context(), host+"/"+name, Auth{})
		refused(t, err, want)
		if _, err := os.Stat(store.Dir); err == nil {
			t.Errorf("%s made the store", name)
		}
	}
}

func TestPullNamesAHostThatDoesNotExist(t *testing.T) {
	noDNS := &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
		return nil, &net.OpError{Op: "dial", Net: "tcp", Err: &net.DNSError{Name: "registry.invalid", Err: "no such host", IsNotFound: true}}
	}}
	_, err := newStore(t).pull(t.Context(), "registry.invalid/app", pullOptions{transport: noDNS, silence: maxSilence})
	refused(t, err, `failed to do request: Get "https://registry.invalid/v2/": dial tcp: lookup registry.invalid: no such host`)
}

func TestPullGivesUpOnASilentRegistry(t *testing.T) {
	image := imageOf(t, tarOf(t, "a=1"))
	manifest, err := image.Manifest()
	must(t, err)
	for _, silentAt := range []string{"/manifests/1", manifest.Layers[0].Digest.String()} {
		host := interceptedRegistry(t, func(w http.ResponseWriter, r *http.Request) bool {
			if !strings.HasSuffix(r.URL.Path, silentAt) {
				return false
			}
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
			return true
		})
		store := newStore(t)
		_, err := store.pull(t.Context(), push(t, host+"/app:1", image), pullOptions{transport: http.DefaultTransport, silence: 300 * time.Millisecond})
		refused(t, err, "sent nothing for 300ms")
		mustHoldOnly(t, store, 0)
	}
}

func TestPullSignsInWithAToken(t *testing.T) {
	var host string
	host = interceptedRegistry(t, func(w http.ResponseWriter, r *http.Request) bool {
		switch {
		case r.URL.Path == "/token":
			_, _ = io.WriteString(w, `{"token":"granted"}`)
		case r.Header.Get("Authorization") == "Bearer granted":
			return false
		default:
			w.Header().Set("WWW-Authenticate", fmt.Sprintf(`Bearer realm="http://%s/token",service="test"`, host))
			w.WriteHeader(http.StatusUnauthorized)
		}
		return true
	})
	_, err := newStore(t).Pull(t.Context(), push(t, host+"/app:1", imageOf(t, tarOf(t, "a=1"))), Auth{})
	must(t, err)
}
