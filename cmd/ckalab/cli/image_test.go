package cli

import (
	"encoding/json"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ckalab/ckalab/internal/cluster/embedded/images"
	"github.com/ckalab/ckalab/internal/cluster/embedded/images/imagetest"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
	"github.com/ckalab/ckalab/internal/lab/wire"
	"github.com/ckalab/ckalab/internal/store/datafolder"
)

func imageWith(t *testing.T, data string, args ...string) (string, error) {
	var out strings.Builder
	command := (&app{Streams: Streams{Out: &out}}).imageCommand()
	command.SilenceErrors, command.SilenceUsage = true, true
	command.SetArgs(append(args, "--data", data))
	err := command.ExecuteContext(t.Context())
	return out.String(), err
}

func TestImagesAreLoadedAndListedWhileAServerRuns(t *testing.T) {
	folder, err := datafolder.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer folder.Close()
	prints := func(want string, args ...string) string {
		t.Helper()
		got, err := imageWith(t, folder.Path, args...)
		if err != nil || !strings.Contains(got, want) {
			t.Fatalf("%v: got %q, error %v, want %q", args, got, err, want)
		}
		return got
	}
	prints("no images yet", "list")
	prints(`"images": []`, "list", "--format", "json")

	host := imagetest.Registry(t)
	loaded, pulled := imagetest.FromHost(t, host, "a:1", layout.ImageConfig{}, nil), imagetest.FromHost(t, host, "b:1", layout.ImageConfig{}, nil)
	prints("Loaded "+loaded, "load", loaded)
	image, err := images.Store{Dir: folder.Images()}.Pull(t.Context(), pulled, images.Auth{})
	if err != nil {
		t.Fatal(err)
	}
	prints("MiB  loaded\n"+pulled, "list")
	type entry struct {
		Reference, ID, Digest, Source string
		Size                          int64
	}
	var listed struct{ Images []entry }
	if err := json.Unmarshal([]byte(prints(loaded, "list", "--format", "json")), &listed); err != nil ||
		len(listed.Images) != 2 || listed.Images[1] != (entry{pulled, image.ID, image.Digest, "pulled", image.Size}) {
		t.Errorf("got %+v, error %v", listed, err)
	}
}

func TestImageSaysHowToFixBadInput(t *testing.T) {
	private := imagetest.RegistryBehind(t, func(http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) })
	})
	for want, args := range map[string][]string{
		"name one archive or image": {"load"},
		"write it as in redis:7":    {"load", "two words"},
		"name a file that":          {"load", filepath.Join(t.TempDir(), "absent.tar")},
		"if the image is private":   {"load", private + "/app:1"},
		"text or json":              {"list", "--format", "xml"},
	} {
		if _, err := imageWith(t, t.TempDir(), args...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", args, err, want)
		}
	}
}

func TestImageDoesNotGuessTheDataDirectoryInALab(t *testing.T) {
	t.Setenv(wire.SocketEnv, filepath.Join(t.TempDir(), "socket"))
	if _, err := imageWith(t, "", "list"); err == nil || !strings.Contains(err.Error(), "outside the lab") {
		t.Errorf("got %v", err)
	}
}
