package bench

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/ckalab/ckalab/internal/lab/labtest"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

// settledPrograms is past the moment at which a control plane's own programs give back their start's memory.
const settledPrograms = 15 * time.Second

func reportMemory(b *testing.B, spec wire.Spec) {
	time.Sleep(settledPrograms)
	b.ReportMetric(privateMiB(b, slices.Collect(maps.Keys(labtest.ProcessesUnder(spec.StateDir)))), "private-MiB")
}

// BenchmarkKubeadmInit runs from the command until the node is Ready, which takes a Pod network too.
func BenchmarkKubeadmInit(b *testing.B) {
	for b.Loop() {
		b.StopTimer()
		in := labtest.StartSpec(b, labtest.RealSpec(b, "bare"))
		b.StartTimer()
		labtest.Run(b, in, `ssh control-plane 'kubeadm init && export KUBECONFIG=/etc/kubernetes/admin.conf &&
			kubectl apply -f /usr/share/ckalab/pod-network.yaml && kubectl wait --for=condition=Ready node/control-plane --timeout=5m'`)
		b.StopTimer()
		in.Close()
		b.StartTimer()
	}
}

// BenchmarkMend runs from the correction of a manifest until the API lists the cluster's Pods again.
func BenchmarkMend(b *testing.B) {
	for program, word := range map[string]string{"kube-apiserver": "127.0.0.1:2379", "etcd": "snapshot-count"} {
		b.Run(program, func(b *testing.B) {
			spec := labtest.RealSpec(b, "")
			in := labtest.StartSpec(b, spec)
			replace := func(from, to string) string {
				return "ssh control-plane sed -i s/" + from + "/" + to + "/ /etc/kubernetes/manifests/" + program + ".yaml; "
			}
			for b.Loop() {
				b.StopTimer()
				labtest.Run(b, in, replace(word, word+"0")+"sleep 15")
				b.StartTimer()
				labtest.Run(b, in, replace(word+"0", word)+"until kubectl get pods -A --request-timeout 1s; do sleep 0.2; done")
			}
			reportMemory(b, spec)
		})
	}
}

// BenchmarkThreeControlPlanes starts cold labs of that profile, and weighs the last.
func BenchmarkThreeControlPlanes(b *testing.B) {
	var spec wire.Spec
	for b.Loop() {
		spec = labtest.RealSpec(b, "three-control-planes")
		labtest.StartSpec(b, spec)
	}
	reportMemory(b, spec)
}
