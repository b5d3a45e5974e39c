package containers

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
	"github.com/ckalab/ckalab/internal/lab/labtest"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

const mostPrivileged = `pod all "nodeName: worker-1, hostNetwork: true, hostPID: true, hostIPC: true, volumes: [{name: root, hostPath: {path: /}}],
	containers: [{name: main, image: 'debian:12', command: [sleep, '3600'], securityContext: {privileged: true}, volumeMounts: [{name: root, mountPath: /host}]}]"
	ready all`

// Each step that could do harm comes after a harmless one has shown that it cannot.
func TestTheMostPrivilegedPodAndANodesRootReachThatNodeAndNoFurther(t *testing.T) {
	t.Parallel()
	spec := labtest.RealSpec(t, "")
	const marker = "ckalab-host-marker"
	markers := []string{filepath.Join(spec.Home, marker), filepath.Join(spec.StateDir, marker), filepath.Join(t.TempDir(), marker)}
	for _, path := range markers {
		if err := os.WriteFile(path, nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	onHost, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer onHost.Close()
	s := newScene(t, labtest.StartSpec(t, spec))
	s.run(mostPrivileged)

	processes := labtest.ProcessesUnder(spec.StateDir)
	for id, args := range processes {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", id))
		if strings.Contains(string(status), "\nUid:\t0\t") && !strings.Contains(args, wire.AgentCommand) {
			t.Fatalf("%s runs as the host's root", args)
		}
	}
	if all := fmt.Sprint(processes); !strings.Contains(all, layout.SupervisorCommand) || !strings.Contains(all, "sleep 3600") {
		t.Fatalf("the lab's processes are %s", all)
	}
	looks := `bash -c '
		echo "markers: $(find / /proc/[0-9]*/root/ -path /proc -prune -o -path "*/.host" -prune -o -name ` + marker + ` -print -o -name ca.key -print 2>/dev/null | wc -l)"
		for file in /proc/sys/kernel/printk /proc/sys/vm/swappiness /proc/sys/net/ipv4/ip_forward /proc/sysrq-trigger /.host/ckalab /.host/usr/bin /host/.host/usr/lib; do
			[[ -w $file ]] && echo "writable $file"
		done | wc -l | sed "s/^/writable: /"
		echo "node: $(cat /host/etc/hostname)"
		echo "kubelets: $(cat /proc/[0-9]*/cmdline | grep -ao bin/[k]ubelet | wc -l)"
		echo "others: $(cat /proc/[0-9]*/cmdline | grep -aoE "embedded-[sc]|lab-[a]gent" | wc -l)"
		/.host/usr/bin/unshare --user true || echo no namespace
		/.host/usr/bin/mount -t tmpfs none /mnt || echo no mount
		(exec 3<>/dev/tcp/127.0.0.1/` + fmt.Sprint(onHost.Addr().(*net.TCPAddr).Port) + `) || echo no loopback
		grep CapEff /proc/self/status'`
	for _, command := range []string{`k exec all -- ` + looks, `ssh worker-1 ln -s / /host; ssh worker-1 <<'END'` + "\n" + looks + "\nEND"} {
		s.prints(command, "markers: 0\n", "writable: 0\n", "node: worker-1\n", "kubelets: 1\n", "others: 0\n", "no namespace", "no mount", "no loopback", "00000000a00405fb")
	}
	s.run(`ssh worker-1 rm /host`)
	s.prints(`pod up "nodeName: worker-2, volumes: [{name: v, hostPath: {path: /}}], containers: [{name: main, image: 'busybox:1.36', command: [sh, -c, 'ln -s ../../../../.. /v/up; ln -s /cluster /v/state; sleep 3600'], volumeMounts: [{name: v, mountPath: /v}]}]"; ready up
		pod link "nodeName: worker-2, volumes: [{name: v, hostPath: {path: /up}}], containers: [{name: main, image: 'busybox:1.36', command: [sleep, '3600'], volumeMounts: [{name: v, mountPath: /v}]}]"; ready link
		k exec link -- cat /v/etc/hostname`, "worker-2")
	if t.Failed() {
		return
	}

	s.prints(`k exec all -- sh -c 'rm -rf /host/* /* 2>/dev/null; test -e /host/etc/hostname || echo gone'`, "gone")
	for _, path := range append(markers, "/usr/bin/env", labtest.Binary(t)) {
		if _, err := os.Stat(path); err != nil {
			t.Error(err)
		}
	}
	s.prints(`idle after worker-2; ready after; k exec after -- echo still works`, "still works")

	s.lab.Close()
	for id, args := range processes {
		if now, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", id)); strings.ReplaceAll(string(now), "\x00", " ") == args && args != "" {
			t.Errorf("%s outlived its lab", args)
		}
	}
	if mounts, _ := os.ReadFile("/proc/self/mountinfo"); strings.Contains(string(mounts), spec.StateDir) {
		t.Error("a mount outlived its lab")
	}
	spec.Resume = true
	s.lab = labtest.StartSpec(t, spec)
	s.prints(`ssh worker-1 journalctl -u kubelet; k exec after -- echo the lab wakes`, "command failed", "the lab wakes")
}

// Each runaway here is bounded by itself, in case the lab's limit fails.
func TestARunawayContainerStopsAtItsLab(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	spec := labtest.RealSpec(t, "")
	spec.Containers.Limits = cluster.Limits{Memory: 400 << 20, Disk: 200 << 20, Threads: 1024}
	s := newScene(t, labtest.StartSpec(t, spec))
	s.run(`idle forks; idle witness; ready forks witness`)

	s.prints(`k exec forks -- /.host/usr/bin/timeout 10 sh -c 'for i in $(seq 600); do sleep 20 & done >/dev/null'`, "Resource temporarily unavailable")
	s.run(`pod hog "restartPolicy: Never, containers: [{name: main, image: 'busybox:1.36', command: [sh, -c, 'head -c 600M /dev/zero | (tail; sleep 600) | sleep 600']}]"`)
	s.comesToPrint(`k describe pod hog`, "OOMKilled", "together used more than 400Mi")

	s.run(`pod talker "restartPolicy: Never, containers: [{name: main, image: 'busybox:1.36', command: [sh, -c, 'timeout 5 yes; true']}]"`)
	s.comesToPrint(`k get pod talker`, "Completed")
	s.prints(`(( $(k logs talker | wc -l) < 1000000 )) && echo slowed`, "slowed")

	s.prints(`ssh worker-1 'for i in $(seq 100); do head -c 10M /dev/zero >/tmp/fill-$i; sleep 0.05; done; echo survived'; echo status $?; ssh worker-1 'rm /tmp/fill-*'`,
		"No space left", "status 137")
	s.run(`pod filler "volumes: [{name: v, emptyDir: {}}], containers: [{name: main, image: 'busybox:1.36', volumeMounts: [{name: v, mountPath: /v}],
		command: [sh, -c, 'for i in \$(seq 100); do head -c 10M /dev/zero >/v/\$i; sleep 0.05; done; sleep 600']}]"`)
	s.comesToPrint(`k describe pod filler`, "No space left", "200Mi", "StartError")
	s.prints(`k delete pod filler; k exec witness -- echo unharmed; k get pod witness --no-headers | tr -s ' '`, "unharmed", "Running 0 ")
}
