package baseline_test

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/ckalab/ckalab/internal/cluster/kind/baseline"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/labtest"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

const patience = 5 * time.Minute

// picture describes the cluster through kubectl, so that it shares no code with the check in Restore.
const picture = `
kubectl get --no-headers -A -o name namespaces,deployments,daemonsets,replicasets,services,configmaps,secrets,\
serviceaccounts,pdb,jobs,pv,pvc,crd,apiservices,priorityclasses,clusterroles,clusterrolebindings,\
validatingwebhookconfigurations,validatingadmissionpolicies,validatingadmissionpolicybindings
kubectl get nodes,namespaces -o 'jsonpath={range .items[*]}{.metadata.name} {.metadata.labels} {.metadata.annotations} {.spec} {.status.capacity}{"\n"}{end}'
kubectl get -n kube-system deployments,daemonsets -o 'jsonpath={range .items[*]}{.spec}{"\n"}{end}'
kubectl get clusterrole view admin -o 'jsonpath={.items[*].rules}{"\n"}' | tr '{' '\n' | sort
kubectl get pods -A -o 'jsonpath={range .items[*]}{.metadata.namespace} {.metadata.labels} {.spec.tolerations} {.status.phase}{"\n"}{end}' | sort
`

const everydayWork = `
kubectl create namespace shop
kubectl -n shop create deployment web --image=nginx:1.27 --replicas=4
kubectl -n shop create pdb web --selector=app=web --min-available=4
kubectl -n shop expose deployment web --port=80
kubectl create deployment elsewhere --image=nginx:1.27
kubectl run slow --image=busybox:1.36 --overrides='{"spec":{"terminationGracePeriodSeconds":3600}}' -- sleep 9999
kubectl run lost --image=nginx:1.27 --overrides='{"spec":{"nodeName":"no-such-node"}}'
kubectl -n kube-system run hidden --image=nginx:1.27
kubectl wait pod/slow --for=condition=Ready --timeout=5m
kubectl label node worker-1 disk=ssd
kubectl label node control-plane node-role.kubernetes.io/control-plane-
kubectl annotate node worker-1 note=mine
kubectl label namespace default tier=gold
kubectl taint node worker-1 env=staging:NoSchedule
kubectl taint node control-plane node-role.kubernetes.io/control-plane-
kubectl cordon worker-2
`

const damageToTheSystem = `
kubectl -n kube-system set image deployment/coredns '*=nginx:1.27'
kubectl -n kube-system scale deployment coredns --replicas=3
kubectl -n kube-system delete daemonset kube-proxy
kubectl -n kube-system label pod etcd-control-plane mine=yes
kubectl delete clusterrolebinding system:kube-scheduler
kubectl create clusterrolebinding system:kube-scheduler --clusterrole=view --user=nobody
kubectl patch node worker-1 --subresource=status -p '{"status":{"capacity":{"example.com/gpu":"1"}}}'
kubectl create -f - <<END
{"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "ClusterRole",
 "metadata": {"name": "more", "labels": {"rbac.authorization.k8s.io/aggregate-to-view": "true"}},
 "rules": [{"apiGroups": [""], "resources": ["secrets"], "verbs": ["get"]}]}
END
`

const thingsThatResist = `
kubectl create namespace shop
kubectl create -f - <<END
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: widgets, kind: Widget}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
END
until kubectl get widgets; do sleep 0.2; done
kubectl create -f - <<END
apiVersion: example.com/v1
kind: Widget
metadata: {name: stuck, namespace: shop, finalizers: [example.com/never]}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: stuck, finalizers: [example.com/never]}
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.broken.example.com}
spec: {group: broken.example.com, version: v1, groupPriorityMinimum: 1, versionPriority: 1, service: {name: none, namespace: shop}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: frozen}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: ["*"], resources: [configmaps, namespaces]}]
  validations: [{expression: "false"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: frozen}
spec: {policyName: frozen, validationActions: [Deny]}
END
while kubectl create configmap probe --dry-run=server; do sleep 0.2; done
`

func restore(ctx context.Context, t *testing.T, in *lab.Lab, from baseline.Baseline) (baseline.Baseline, error) {
	t.Helper()
	// As it is stored between labs.
	var stored baseline.Baseline
	if encoded, err := json.Marshal(from); err != nil || json.Unmarshal(encoded, &stored) != nil {
		t.Fatalf("the baseline cannot be stored: %v", err)
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return stored.Restore(ctx, in.AdminConfig())
}

func capture(t testing.TB, in *lab.Lab) baseline.Baseline {
	t.Helper()
	recorded, err := baseline.Capture(t.Context(), in.AdminConfig())
	if err != nil {
		t.Fatal(err)
	}
	return recorded
}

func TestRestorePutsTheClusterBack(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	in := labtest.Start(t, "kubeadm")
	recorded, before := capture(t, in), labtest.Run(t, in, picture)
	for _, test := range []struct{ name, work, after string }{
		{"everyday work", everydayWork, `test -z "$(kubectl get events -o name --field-selector=involvedObject.name=slow)"`},
		{"damage to the system", damageToTheSystem, `kubectl run new --image=nginx:1.27
			kubectl wait pod/new --for=condition=Ready --timeout=5m`},
		{"things that resist", thingsThatResist, "kubectl create configmap probe; kubectl create namespace shop"},
	} {
		labtest.Run(t, in, test.work)
		var err error
		if recorded, err = restore(t.Context(), t, in, recorded); err != nil {
			t.Fatalf("%s: %v", test.name, err)
		}
		if after := labtest.Run(t, in, picture); after != before {
			t.Fatalf("%s: the cluster was\n%s\nand is\n%s", test.name, linesNotIn(before, after), linesNotIn(after, before))
		}
		labtest.Run(t, in, test.after)
	}
}

func linesNotIn(text, other string) string {
	var only strings.Builder
	for line := range strings.Lines(text) {
		if strings.Count(text, line) > strings.Count(other, line) {
			only.WriteString(line)
		}
	}
	return only.String()
}

func TestRestoreSaysWhatItCouldNotPutBack(t *testing.T) {
	t.Parallel()
	in := labtest.Start(t, "kubeadm")
	recorded := capture(t, in)

	labtest.Run(t, in, `kubectl run held --image=nginx:1.27 --overrides='{"spec":{"nodeName":"worker-2"}}'
		kubectl wait pod/held --for=condition=Ready --timeout=5m
		ckalab node stop worker-2`)
	ctx, giveUp := context.WithCancel(t.Context())
	go func() {
		defer giveUp()
		_, _ = in.Run(ctx, wire.Command{Script: "kubectl wait pod/held --for=jsonpath='{.metadata.deletionTimestamp}' --timeout=5m"})
	}()
	if _, err := restore(ctx, t, in, recorded); err == nil || !strings.Contains(err.Error(), "pods default/held is left over") {
		t.Errorf("with a kubelet stopped, got: %v", err)
	}

	labtest.Run(t, in, "kubectl delete node worker-2")
	if _, err := restore(t.Context(), t, in, recorded); !errors.Is(err, baseline.ErrBeyondRepair) || !strings.Contains(err.Error(), "worker-2") {
		t.Errorf("with a node deleted, got: %v", err)
	}

	// The provider resets as kubeadm's administrator, who depends on that binding.
	config := in.AdminConfig()
	config.Impersonate.UserName, config.Impersonate.Groups = "kubernetes-admin", []string{"kubeadm:cluster-admins"}
	labtest.Run(t, in, "kubectl delete clusterrolebinding kubeadm:cluster-admins --wait=false")
	if _, err := recorded.Restore(t.Context(), config); !errors.Is(err, baseline.ErrBeyondRepair) {
		t.Errorf("with no administrator, got: %v", err)
	}
}

func BenchmarkRestoreAfterAnExercise(b *testing.B) {
	in := labtest.Start(b, "kubeadm")
	recorded := capture(b, in)
	for b.Loop() {
		b.StopTimer()
		labtest.Run(b, in, everydayWork)
		b.StartTimer()
		var err error
		if recorded, err = recorded.Restore(b.Context(), in.AdminConfig()); err != nil {
			b.Fatal(err)
		}
	}
}
