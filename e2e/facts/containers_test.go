package facts

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ckalab/ckalab/internal/lab/labtest"
)

func TestFactsOfContainers(t *testing.T) {
	t.Parallel()
	factLanes(t, labtest.Start(t, "kubeadm"), map[string][]fact{
		"control-plane": {{"a deleted mirror Pod is made again, and its container runs on", factMirrorPod}},
		"worker-1": {
			{"a probe of a page that nginx lacks leaves it not Ready", factAbsentPage},
			{"containerPort does not move nginx off port 80", factContainerPort},
			{"an exec probe has its command's result", factExecProbe},
			{"a tag that does not exist is not pulled", factAbsentTag},
		},
		"worker-2": {
			{"a command reads its volumes, and fails at what is not simulated", factCommands},
			{"a local volume mounts, and other kinds say why they do not", factVolumes},
		},
	})
}

// container runs a Pod of one container on the scene's node. The rest are more fields of the Pod.
func (s factScene) container(name, container string, rest ...string) {
	s.Helper()
	s.create(fmt.Sprintf("{apiVersion: v1, kind: Pod, metadata: {name: %s, namespace: %s}, spec: {containers: [{name: main, %s}], %s}}",
		name, s.namespace, container, strings.Join(append(rest, s.here()), ", ")))
}

func (s factScene) expectUnready(name, event string) {
	s.Helper()
	s.event(name, "Unhealthy", event)
	pod := s.awaitPod(name, "started", func(pod *corev1.Pod) bool { return pod.Status.Phase == corev1.PodRunning })
	s.expect(factCondition(pod, corev1.PodReady).Status == corev1.ConditionFalse, "%s is Ready", name)
}

func (s factScene) exited(name string) *corev1.ContainerStateTerminated {
	s.Helper()
	return s.awaitPod(name, "ended", func(pod *corev1.Pod) bool {
		return len(pod.Status.ContainerStatuses) > 0 && pod.Status.ContainerStatuses[0].State.Terminated != nil
	}).Status.ContainerStatuses[0].State.Terminated
}

// kubernetes/kubernetes#90108
func factAbsentPage(s factScene) {
	s.container("absent", "image: nginx, readinessProbe: {httpGet: {path: /absent, port: 80}}")
	s.container("home", "image: nginx, readinessProbe: {httpGet: {path: /, port: 80}}")
	s.running("home")
	s.expectUnready("absent", "Readiness probe failed: HTTP probe failed with statuscode: 404")
}

// kubernetes/kubernetes#20677, as far as a probe shows it.
func factContainerPort(s factScene) {
	const declared = "image: nginx, ports: [{name: web, containerPort: 8484}], "
	s.container("tcp", declared+"readinessProbe: {tcpSocket: {port: 8484}}")
	s.container("http", declared+"readinessProbe: {httpGet: {port: web}}")
	s.container("eighty", declared+"readinessProbe: {tcpSocket: {port: 80}}")
	s.container("on-node", "image: httpd, readinessProbe: {httpGet: {port: 80}}", "hostNetwork: true")
	s.running("eighty")
	s.running("on-node")
	s.expectUnready("tcp", ":8484: connect: connection refused")
	s.expectUnready("http", ":8484: connect: connection refused")
}

func factExecProbe(s factScene) {
	s.container("fails", `image: nginx, readinessProbe: {exec: {command: ["false"]}}`)
	s.container("unknown", "image: redis, readinessProbe: {exec: {command: [redis-cli, ping]}}")
	s.container("passes", `image: nginx, readinessProbe: {exec: {command: ["true"]}}`)
	s.container("dies", `image: nginx, livenessProbe: {exec: {command: ["false"]}, periodSeconds: 1}`)
	s.running("passes")
	s.expectUnready("fails", "Readiness probe failed")
	s.expectUnready("unknown", `simulated and cannot run "redis-cli ping"`)
	s.event("dies", "Killing", "failed liveness probe")
}

func factAbsentTag(s factScene) {
	s.container("future", `image: "nginx:9.9.9"`)
	s.event("future", "Failed", "ErrImagePull")
}

func factCommands(s factScene) {
	s.create("{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: " + s.namespace + "}, data: {mode: fast}}")
	cases := []struct {
		script  string
		status  int32
		message string
	}{
		{"[ -f /config/mode ] && [ $(cat /config/mode) = fast ] && [ ! -f /config/absent ]", 0, ""},
		{"wget web", 126, `cannot run "wget web"`},
		{"nslookup web", 126, `cannot run "nslookup web"`},
		{"cat /nope", 126, "cannot read /nope"},
	}
	for i, c := range cases {
		s.container(fmt.Sprint("case-", i), fmt.Sprintf("image: busybox, command: [sh, -c, %q], volumeMounts: [{name: config, mountPath: /config}]", c.script),
			"restartPolicy: Never", "volumes: [{name: config, configMap: {name: settings}}]")
	}
	for i, c := range cases {
		end := s.exited(fmt.Sprint("case-", i))
		s.expect(end.ExitCode == c.status && strings.Contains(end.Message, c.message), "%s ended with %d, %q", c.script, end.ExitCode, end.Message)
	}
}

func factVolumes(s factScene) {
	const mounted = "image: nginx, volumeMounts: [{name: data, mountPath: /data}]"
	for name, c := range map[string]struct{ mode, container string }{
		"folder": {"Filesystem", mounted},
		"device": {"Block", "image: nginx, volumeDevices: [{name: data, devicePath: /dev/data}]"},
	} {
		s.create(fmt.Sprintf(`apiVersion: v1
kind: PersistentVolume
metadata: {name: %[1]s}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  volumeMode: %[2]s
  local: {path: /mnt/%[1]s}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [%[4]s]}]}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: %[1]s, namespace: %[3]s}
spec: {volumeName: %[1]s, volumeMode: %[2]s, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}`, name, c.mode, s.namespace, s.node))
		s.container(name, c.container, "volumes: [{name: data, persistentVolumeClaim: {claimName: "+name+"}}]")
	}
	s.container("shared", mounted, "volumes: [{name: data, nfs: {server: files.example.com, path: /}}]")
	s.running("folder")
	s.event("device", "FailedMapVolume", "nodes have no block devices")
	s.event("shared", "FailedMount", "nodes cannot mount this kind of volume")
	s.run("kubectl delete pod folder device shared --timeout=3m -n " + s.namespace)
}

// kubernetes/kubernetes#79147. The kubelet's HandlePodUpdates skips a Pod with no allocated
// resources, as a mirror is. So the mirror stays Terminating until its static Pod's next periodic
// sync, which comes every 60 to 90 seconds.
func factMirrorPod(s factScene) {
	const name = "kube-scheduler-control-plane"
	pods := s.client.CoreV1().Pods(metav1.NamespaceSystem)
	mirror := func(not *corev1.Pod) (pod *corev1.Pod) {
		s.await("a mirror of "+name, func() bool {
			var err error
			pod, err = pods.Get(s.Context(), name, metav1.GetOptions{})
			return err == nil && pod.UID != not.UID && factCondition(pod, corev1.PodReady).Status == corev1.ConditionTrue
		})
		return pod
	}
	first := mirror(&corev1.Pod{})
	s.must(pods.Delete(s.Context(), name, metav1.DeleteOptions{}))
	before, after := first.Status.ContainerStatuses[0], mirror(first).Status.ContainerStatuses[0]
	s.expect(after.ContainerID == before.ContainerID && after.RestartCount == 0, "the container was %+v, and is %+v", before, after)
}
