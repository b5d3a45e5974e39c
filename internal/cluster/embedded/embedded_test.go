package embedded_test

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/cluster/clustertest"
	"github.com/ckalab/ckalab/internal/cluster/embedded"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/labtest"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

func TestProviderContract(t *testing.T) {
	t.Parallel()
	clustertest.Contract(t, embedded.Provider{Executable: labtest.Binary(t)})
}

func TestProviderContractWithRealContainers(t *testing.T) {
	t.Parallel()
	clustertest.Contract(t, embedded.Provider{Executable: labtest.Binary(t), Choice: labtest.RealSpec(t, "").Containers})
}

func TestTheClaimedVersionIsTheModules(t *testing.T) {
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Version}}", "k8s.io/kubernetes").Output()
	if got := strings.TrimSpace(string(module)); err != nil || got != layout.KubernetesVersion {
		t.Errorf("go.mod has %s (%v), and layout has %s", got, err, layout.KubernetesVersion)
	}
}

func TestAChildThatDiesAtOnceIsNamed(t *testing.T) {
	broken := t.TempDir() + "/broken"
	if err := os.WriteFile(broken, []byte("#!/bin/sh\necho no space left on device >&2; exit 1\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	profile, _ := cluster.LoadProfile("")
	_, err := embedded.Provider{Executable: broken}.Start(t.Context(), cluster.Spec{Dir: t.TempDir(), Profile: profile})
	if want := "the control plane stopped (no space left on device)"; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v", err)
	}
}

// prints waits until a script's output, errors included, holds each wanted text.
func prints(t *testing.T, in *lab.Lab, script string, wanted ...string) {
	t.Helper()
	clustertest.Eventually(t, func(ctx context.Context) error {
		output, err := in.Run(ctx, wire.Command{Script: script})
		for _, want := range wanted {
			if all := output.Stdout + output.Stderr; err == nil && !strings.Contains(all, want) {
				time.Sleep(time.Second) // each kubectl is a process to start
				return fmt.Errorf("%s\nprinted no %q:\n%s", script, want, all)
			}
		}
		return err
	})
}

func TestALabLooksAndBehavesAsALearnerExpects(t *testing.T) {
	t.Parallel()
	spec := labtest.Spec(t, "")
	in, err := labtest.Runner(t).Start(t.Context(), spec, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer in.Close()

	// A probe or hook that was really sent would arrive here.
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	var dialled atomic.Bool
	go func() {
		_, err := listener.Accept()
		dialled.Store(err == nil)
	}()
	target := fmt.Sprintf("{host: 127.0.0.1, port: %d}", listener.Addr().(*net.TCPAddr).Port)

	labtest.Run(t, in, `
k run crash --image=busybox:1.36 -- sh -c 'echo giving up; exit 3'
k run typo --image=ngnix:1.27
k run slep --image=busybox:1.36 -- slep 10
k run sleeper --image=busybox:1.36 -- sleep 3600
k create job count --image=busybox:1.36 -- sh -c 'for i in 1 2; do echo $i; sleep 0.1; done'
k apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  terminationGracePeriodSeconds: 3600
  volumes: [{name: scratch, emptyDir: {}}]
  containers:
    - name: web
      image: nginx:1.27
      volumeMounts: [{name: scratch, mountPath: /cache, subPath: cache}]
      readinessProbe: {httpGet: {port: 80}, periodSeconds: 1}
      startupProbe: {tcpSocket: {port: 80}, periodSeconds: 1}
      livenessProbe: {exec: {command: ["true"]}, periodSeconds: 1, timeoutSeconds: 60}
      lifecycle: {postStart: {httpGet: {port: 80}}}
---
apiVersion: v1
kind: Pod
metadata: {name: astray}
spec:
  containers:
    - {name: http, image: "nginx:1.27", readinessProbe: {httpGet: `+target+`}}
    - {name: tcp, image: "redis:7", readinessProbe: {tcpSocket: `+target+`}}
    - {name: hook, image: "memcached:1.6", lifecycle: {postStart: {httpGet: `+target+`}}}
EOF`)

	for _, c := range []struct {
		name, script string
		want         []string
	}{
		{"the version is right without linker flags", "k version", []string{"Client Version: " + layout.KubernetesVersion, "Server Version: " + layout.KubernetesVersion}},
		{"kube-system is kubeadm's", "k get pods -n kube-system", []string{"coredns-", "kube-proxy-", "etcd-control-plane", "kube-apiserver-control-plane", "kube-controller-manager-control-plane", "kube-scheduler-control-plane"}},
		{"a node says that it is simulated", "k describe node worker-1", []string{"InternalIP:  192.0.2.11", "simulated://", "PodCIDR:", "KubeletHasNoDiskPressure"}},
		{"the learner is kubeadm's administrator", "k auth whoami", []string{"kubernetes-admin", "kubeadm:cluster-admins"}},
		{"explain works", "k explain pod.spec.tolerations", []string{"tolerationSeconds"}},
		{"the older OpenAPI document is whole", "k explain pod.spec.tolerations -o plaintext-openapiv2; k explain crd -o plaintext-openapiv2", []string{"tolerationSeconds", "CustomResourceDefinition"}},
		{"each group has its OpenAPI document", "k explain apiservice.spec; k explain crd.spec; k explain deployment.spec", []string{"insecureSkipTLSVerify", "preserveUnknownFields", "progressDeadlineSeconds"}},
		{"the API server has made its roles and priorities", "k get --raw '/readyz?verbose'; k get priorityclass,clusterrole; k get rolebinding -A",
			[]string{"[+]poststarthook/rbac/bootstrap-roles ok", "system-node-critical", "system:controller:node-controller", "kube-public"}},
		{"a policy is type-checked", `k apply -f - <<EOF
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: typo}
spec:
  matchConstraints: {resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [deployments]}]}
  validations: [{expression: object.spec.replicaz > 1}]
EOF
k get validatingadmissionpolicy typo -o jsonpath='{.status}'`, []string{"undefined field 'replicaz'"}},
		{"a watch can begin with a list", "k get --raw '/api/v1/nodes?watch=1&sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true&timeoutSeconds=1'", []string{"worker-2", "initial-events-end"}},
		{"a Job finishes", "k get job count; k logs job/count", []string{"Complete", "1\n2\n"}},
		{"a failing command backs off", "k describe pod crash; k logs crash", []string{"Back-off restarting", "Exit Code:    3", "giving up"}},
		{"an unknown image is not pulled", "k describe pod typo", []string{"ErrImagePull", "nginx:1.27 and busybox:1.36"}},
		{"an unknown program does not start", "k describe pod slep", []string{"StartError", "executable file not found"}},
		{"probes and hooks of the image's port succeed", "k get pod web --no-headers | tr -s ' '", []string{"1/1 Running 0 "}},
		{"those of another host fail", "k describe pod astray", []string{"probe failed: Get", "probe failed: this lab's", "cannot be reached at 127.0.0.1", "FailedPostStartHook"}},
		{"exec says why it cannot", "k exec web -- ls", []string{"are simulated", "ckalab doctor"}},
		{"port-forward says why it cannot", "k port-forward web :80", []string{"are simulated", "ckalab doctor"}},
		{"a Pod's address is not dialled", "k get --raw /api/v1/namespaces/default/pods/web:80/proxy/", []string{"are simulated", "ckalab doctor"}},
		{"a server ends when asked", "k delete pod web --timeout=2m --ignore-not-found && echo gone", []string{"gone"}},
		{"sleep is killed when its grace ends", `k wait --for=condition=Ready --timeout=0 pod/sleeper &&
			k patch pod sleeper -p '{"metadata":{"finalizers":["test/keep"]}}' && k delete pod sleeper --grace-period=2 --wait=false; k describe pod sleeper`, []string{"Exit Code:    137"}},
	} {
		t.Run(c.name, func(t *testing.T) { prints(t, in, c.script, c.want...) })
	}
	if dialled.Load() {
		t.Error("a probe or a hook was sent")
	}

	t.Run("a killed control plane ends the lab, with the cause", func(t *testing.T) {
		for pid, args := range labtest.ProcessesUnder(spec.StateDir) {
			if strings.Contains(args, layout.ControlPlaneCommand) {
				_ = syscall.Kill(pid, syscall.SIGKILL)
			}
		}
		clustertest.Eventually(t, func(context.Context) error {
			if got := fmt.Sprint(in.Err()); got != "the cluster died: the control plane stopped (signal: killed)" {
				return fmt.Errorf("the lab's Err is %s", got)
			}
			return nil
		})
	})
}
