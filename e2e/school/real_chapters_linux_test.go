package school

import (
	"context"
	"fmt"
	"net/url"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const theServer = "deployment/" + release

func (s *school) labStarts(t *testing.T) {
	s.kubectl(t, "", "exec", theServer, "--", "grep", "-q", "BEGIN CERTIFICATE", "/etc/ssl/certs/ca-certificates.crt")
	s.learner.Opens(t)
	s.learner.Sees(t, "ready", "")
}

func (s *school) kernelConfines(t *testing.T) {
	for _, check := range []string{
		`grep -P '^Seccomp:\t2$' /proc/self/status`,
		`grep -P '^NoNewPrivs:\t1$' /proc/self/status`,
		`grep -P '^CapBnd:\t0+$' /proc/self/status`,
		`findmnt --options ro /`,
		`findmnt --options ro /etc/ckalab`,
		`findmnt --types nfs4 /var/lib/ckalab/cluster`,
		`grep -x 1073741824 /sys/fs/cgroup/memory.max`,
		`grep -x '200000 100000' /sys/fs/cgroup/cpu.max`,
		// Each place that it can write to has a limit. That of the one file is on its size.
		`[ "$(for place in $(findmnt -ln -o TARGET | sort); do [ -w $place ] && [ ! -c $place ] && echo $place; done | xargs | tee /dev/stderr)" = ` +
			`'/dev/mqueue /dev/shm /dev/termination-log /home/learner /tmp /var/lib/ckalab/cluster' ]`,
		`! truncate --size 1G /dev/termination-log`,
	} {
		s.learner.Types(t, check)
	}
}

// dialling is the command that docs/school.md gives. A dropped packet ends it with status 124.
func dialling(address string, port int) string {
	return fmt.Sprintf("timeout 5 bash -c ': < /dev/tcp/%s/%d'", address, port)
}

func (s *school) networkConfines(t *testing.T) {
	const isDropped = "; [ $? = 124 ]"
	service, err := s.admin.CoreV1().Services(namespace).Get(t.Context(), release, metav1.GetOptions{})
	must(t, err)
	s.startRestorePod(t)
	for _, address := range []string{s.await(t, 1, "server")[0].Status.PodIP, service.Spec.ClusterIP} {
		s.kubectl(t, "", "exec", restorePod, "--", "bash", "-c", dialling(address, 8252))
		s.learner.Types(t, dialling(address, 8252)+isDropped)
	}
	toLab := dialling(s.await(t, 1, "lab")[0].Status.PodIP, 8253)
	s.kubectl(t, "", "exec", theServer, "--", "bash", "-c", toLab)
	s.kubectl(t, "", "exec", restorePod, "--", "bash", "-c", toLab+isDropped)
}

func (s *school) labRunsOutOfMemory(t *testing.T) {
	s.learner.Types(t, "(sleep 5 && exec dd if=/dev/zero of=/dev/null bs=2G count=1) & true")
	s.learner.Sees(t, "failed", "more than its 1Gi of memory")
	s.await(t, 0, "lab")
	s.learner.Presses(t, "/lab/retry", nil)
	s.wantWork(t)
}

// On NFS, a directory cannot be removed while any machine has one of its files open.
func (s *school) labIsReset(t *testing.T) {
	old := s.await(t, 1, "lab")[0].Annotations["ckalab/lab"]
	s.learner.Presses(t, "/lab/reset", url.Values{"discard": {old}})
	s.learner.Sees(t, "ready", "")
	s.learner.Types(t, "kubectl get node worker-2 -o yaml > node.yaml && ! grep staging node.yaml")
	eventually(t, func(context.Context) error {
		if labs := s.kubectl(t, "", "exec", theServer, "--", "bash", "-c", "ls -d /data/learners/*/labs/*"); len(strings.Fields(labs)) != 1 {
			return fmt.Errorf("the volume holds these labs: %s", labs)
		}
		return nil
	})
}

func (s *school) restores(t *testing.T) {
	s.kubectl(t, "", "exec", theServer, "--", "ckalab", "backup", "/data/learners/backup.tar.gz", "--data", "/data")
	backup := s.kubectl(t, "", "exec", theServer, "--", "cat", "/data/learners/backup.tar.gz")
	s.helm(t, "uninstall", release)
	s.await(t, 0, "server")
	s.await(t, 0, "lab")

	s.kubectl(t, backup, "exec", "--stdin", restorePod, "--", "ckalab", "restore", "/dev/stdin", "--data", "/data")
	s.kubectl(t, "", "delete", restorePod)
	s.installOnKind(t, "storage.data.existingClaim=ckalab-restored-data", "storage.learners.existingClaim=ckalab-restored-learners")
	s.awaitServer(t, "")
	s.wantAttempts(t, 2, true)
	s.labStarts(t)
	s.learner.Types(t, "grep kept notes.txt")
}
