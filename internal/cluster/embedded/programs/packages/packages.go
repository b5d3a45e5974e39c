// Package packages models apt and dpkg on a node, as far as installing and upgrading Kubernetes needs. A package is
// only a version: its program is the lab's own, and reports that version. Package late imports it, so it must import little.
package packages

import (
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
)

const (
	stateFile   = "var/lib/ckalab/packages.json"
	sourcesDir  = "etc/apt/sources.list.d"
	repository  = "https://pkgs.k8s.io/core:/stable:/v"
	revision    = "-1.1"
	description = "ckalab's model of this package"
)

// Newest has the last release of each series that the lab has. A test holds it to the catalogue's images.
var Newest = []string{"1.37.2", "1.36.4", "1.35.0"}

var (
	names = []string{"kubeadm", "kubectl", "kubelet"}
	// prerequisites are those that Kubernetes' instructions install first. A node needs nothing of them.
	prerequisites = []string{"apt-transport-https", "ca-certificates", "containerd", "cri-tools", "curl", "gnupg", "gpg", "kubernetes-cni"}
)

// A state is what a node has.
type state struct {
	// Installed has each package's release, such as 1.37.2.
	Installed map[string]string
	Held      map[string]bool
	// Series are those in the sources at the last update, such as 1.37.
	Series []string
}

func seriesOf(release string) string {
	parts := strings.SplitN(release, ".", 3)
	return strings.Join(parts[:min(2, len(parts))], ".")
}

// Releases lists those of a version's series, newest first.
func Releases(version string) (releases []string) {
	series := seriesOf(version) + "."
	for _, newest := range Newest {
		if patch, is := strings.CutPrefix(newest, series); is {
			for number, _ := strconv.Atoi(patch); number >= 0; number-- {
				releases = append(releases, series+strconv.Itoa(number))
			}
		}
	}
	return releases
}

// Preinstall writes the files of a node on which that version, such as v1.37.2, was installed and held.
func Preinstall(version string, write func(name string, content []byte) error) error {
	release := strings.TrimPrefix(version, "v")
	s := state{Installed: map[string]string{}, Held: map[string]bool{}, Series: []string{seriesOf(release)}}
	for _, name := range names {
		s.Installed[name], s.Held[name] = release, true
	}
	source := "deb [signed-by=/etc/apt/keyrings/kubernetes-apt-keyring.gpg] " + repository + seriesOf(release) + "/deb/ /\n"
	return errors.Join(write(stateFile, s.encode()), write(sourcesDir+"/kubernetes.list", []byte(source)))
}

// Version is that of a program's package on this node. It is empty on any other machine.
func Version(program string) string {
	if s, err := load("/"); err == nil && slices.Contains(Releases(s.Installed[program]), s.Installed[program]) {
		return "v" + s.Installed[program]
	}
	return ""
}

func load(root string) (s state, err error) {
	stored, err := os.ReadFile(root + stateFile)
	if err == nil {
		err = json.Unmarshal(stored, &s)
	}
	if err == nil && (s.Installed == nil || s.Held == nil) {
		err = errors.New("/" + stateFile + " has been changed")
	}
	return s, err
}

func (s state) encode() []byte {
	encoded, _ := json.Marshal(s) // plain data
	return encoded
}

// available lists the releases in the node's sources, newest first.
func (s state) available() (releases []string) {
	for _, newest := range Newest {
		if slices.Contains(s.Series, seriesOf(newest)) {
			releases = append(releases, Releases(newest)...)
		}
	}
	return releases
}

// candidate is what an install with no version would leave. apt never chooses to go back.
func (s state) candidate(name string) string {
	if available := s.available(); len(available) > 0 && isOlder(s.Installed[name], available[0]) {
		return available[0]
	}
	return s.Installed[name]
}

// isOlder can compare them as text, since the lab's releases all have the same number of digits.
func isOlder(release, other string) bool { return release < other }
