// Package charts is the lab's Helm repository.
package charts

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"

	"sigs.k8s.io/yaml"
)

// Host is the repository's, over plain HTTP.
const Host = "charts.ckalab.test"

//go:embed all:sources
var sources embed.FS

// A release is a chart's Chart.yaml. The rest of its files are in sources/, under its name.
type release struct {
	APIVersion  string `json:"apiVersion"`
	Name        string `json:"name"`
	Version     string `json:"version"`
	AppVersion  string `json:"appVersion"`
	Description string `json:"description"`
}

var releases = []release{
	{"v2", "web", "2.0.0", "1.28", "An nginx server with one page"},
	{"v2", "web", "1.1.0", "1.27", "An nginx server with one page"},
	{"v2", "web", "1.0.0", "1.26", "An nginx server with one page"},
	{"v2", "cache", "1.0.0", "7.4", "A Redis server"},
	{"v2", "greeter", "1.0.0", "1.0", "An operator that keeps a ConfigMap for each Greeting"},
}

// Handler serves index.yaml and the charts' archives.
func Handler() http.Handler {
	built := sync.OnceValues(build)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch files, err := built(); {
		case err != nil:
			http.Error(w, err.Error(), http.StatusInternalServerError)
		case files[r.URL.Path] == nil:
			http.NotFound(w, r)
		default:
			_, _ = w.Write(files[r.URL.Path])
		}
	})
}

func build() (files map[string][]byte, err error) {
	type entry struct {
		release
		URLs   []string `json:"urls"`
		Digest string   `json:"digest"`
	}
	files, entries := map[string][]byte{}, map[string][]entry{}
	for _, r := range releases {
		name := "/" + r.Name + "-" + r.Version + ".tgz"
		if files[name], err = r.archive(); err != nil {
			return nil, err
		}
		entries[r.Name] = append(entries[r.Name], entry{r, []string{"http://" + Host + name}, fmt.Sprintf("%x", sha256.Sum256(files[name]))})
	}
	files["/index.yaml"], err = yaml.Marshal(map[string]any{"apiVersion": "v1", "entries": entries})
	return files, err
}

// archive holds no times, so that its digest is the same in every process.
func (r release) archive() ([]byte, error) {
	var packed bytes.Buffer
	compressed := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressed)
	add := func(name string, content []byte, err error) error {
		err = errors.Join(err, archive.WriteHeader(&tar.Header{Name: name, Mode: 0o644, Size: int64(len(content))}))
		_, writeErr := archive.Write(content)
		return errors.Join(err, writeErr)
	}
	metadata, err := yaml.Marshal(r)
	err = errors.Join(add(r.Name+"/Chart.yaml", metadata, err), fs.WalkDir(sources, path.Join("sources", r.Name), func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := sources.ReadFile(name)
		return add(strings.TrimPrefix(name, "sources/"), content, err)
	}), archive.Close(), compressed.Close())
	return packed.Bytes(), err
}
