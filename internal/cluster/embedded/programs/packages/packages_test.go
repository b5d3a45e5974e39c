package packages_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/cluster/embedded/catalogue"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/packages"
)

func TestUpgradingPackages(t *testing.T) {
	root := t.TempDir() + "/"
	write := func(name string, content []byte) error {
		return errors.Join(os.MkdirAll(filepath.Dir(root+name), 0o700), os.WriteFile(root+name, content, 0o600))
	}
	if err := packages.Preinstall("v1.36.4", write); err != nil {
		t.Fatal(err)
	}
	const repository = "deb [signed-by=/key] https://pkgs.k8s.io/core:/stable:/"
	for _, step := range []struct {
		sources, line string
		status        int
		says          string
	}{
		{"", "apt-get install -y curl gpg kubeadm", 0, "kubeadm is already the newest"},
		{"", "apt-get install kubeadm=1.37.2-*", 100, "Version '1.37.2-*' for 'kubeadm' was not found"},
		{repository + "v1.38/deb/ /", "apt update", 100, "a repository that the lab does not have"},
		{repository + "v1.37.2/deb/ /", "apt update", 100, "a repository that the lab does not have"},
		{"# next\r\n\r\n" + repository + "v1.37/deb/ /\r\n", "apt-cache madison kubeadm", 0, "1.36.4-1.1"},
		{"", "apt update", 0, "Hit:1"},
		{"", "apt list --upgradable", 0, "[upgradable from: 1.36.4-1.1]"},
		{"", "apt-get install -y kubeadm=1.37.1-*", 100, "kubeadm is held"},
		{"", "apt-mark unhold kubeadm kubelet", 0, "Canceled hold on kubelet"},
		{"", "apt-mark showhold", 0, "kubectl"},
		{"", "apt-get install -y kubelet kubeadm=1.37.1", 100, "was not found"},
		{"", "dpkg -l kubelet", 0, "ii  kubelet  1.36.4-1.1"},
		{"", "apt-get install -qy kubelet kubeadm=1.37.1-1.1", 0, "Setting up kubelet (1.37.2-1.1)"},
		{"", "apt-cache policy kubeadm", 0, "Installed: 1.37.1-1.1\n  Candidate: 1.37.2-1.1"},
		{"", "apt install kubelet=1.37.0-*", 100, "--allow-downgrades"},
		{"", "apt install jq", 100, "Unable to locate package jq"},
		{"", "apt-get remove kubelet", 100, `"remove" is unknown`},
		{"", "dpkg -i cri.deb", 100, "-i is unknown"},
	} {
		if step.sources != "" {
			if err := write("etc/apt/sources.list.d/kubernetes.list", []byte(step.sources)); err != nil {
				t.Fatal(err)
			}
		}
		var said strings.Builder
		words := strings.Fields(step.line)
		if status := packages.Run(root, words[0], words[1:], &said, &said); status != step.status || !strings.Contains(said.String(), step.says) {
			t.Errorf("%s ended with %d and said %q; want %d and %q", step.line, status, said.String(), step.status, step.says)
		}
	}
}

func TestEachReleaseHasItsImagesAndEachProfileItsPackages(t *testing.T) {
	if "v"+packages.Newest[0] != layout.KubernetesVersion {
		t.Errorf("the newest package is %s, and Kubernetes is %s", packages.Newest[0], layout.KubernetesVersion)
	}
	known := map[string]bool{}
	for _, newest := range packages.Newest {
		for _, release := range packages.Releases(newest) {
			known["v"+release] = true
			if _, err := catalogue.LookUp("registry.k8s.io/kube-apiserver:v" + release); err != nil || len(release) != len(packages.Newest[0]) {
				t.Errorf("%s has no image, or cannot be compared as text: %v", release, err)
			}
		}
	}
	for _, name := range cluster.ProfileNames() {
		if profile, err := cluster.LoadProfile(name); err != nil || !known[layout.VersionOf(profile)] {
			t.Errorf("profile %s has no packages: %v", name, err)
		}
	}
}
