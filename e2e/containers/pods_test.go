package containers

import (
	"testing"

	"github.com/ckalab/ckalab/internal/lab/labtest"
)

func TestContainersAndVolumes(t *testing.T) {
	t.Parallel()
	play(t, labtest.StartSpec(t, labtest.RealSpec(t, "")), map[string]func(scene){
		"exec, cp and debug": func(s scene) {
			s.run(`idle box; ready box`)
			s.prints(`k exec box -- sh -c 'echo $(hostname) $(id -u) $(tr "\0" " " </proc/1/cmdline); echo logged >/proc/1/fd/1; exit 7'; echo status $?; k logs box`,
				"box 0 sleep 3600\n", "status 7", "logged")
			s.prints(`echo typed | k exec -i box -- tr a-z A-Z; k exec box -- nothing; k exec box -- bash -c true`, "TYPED",
				`"nothing": executable file not found`, `"bash": executable file not found`)
			s.prints(`script -qec "kubectl -n $NS exec -it box -- sh -c 'tty; echo \$TERM'" /dev/null`, "/dev/pts/0", "xterm")
			s.prints(`cd "$TMPDIR"; head -c 3M /dev/urandom >$NS; k cp $NS box:/tmp/there; k cp box:/tmp/there $NS.back; cmp $NS $NS.back && echo same`, "same")
			s.run(`k debug box --image=busybox:1.36 --target=main -c looker -- sh -c 'cat /proc/1/cmdline /proc/1/environ; ls /proc/1/root/tmp'`)
			s.comesToPrint(`k logs box -c looker`, "sleep", "HOSTNAME=box", "there")
			s.run(`k debug node/worker-1 --image=ubuntu:24.04 -- sh -c 'ps -e; chroot /host cat /etc/hostname'`)
			s.comesToPrint(`k logs $(k get pods -o name | grep node-debugger)`, "kubelet", "worker-1\n")
		},
		"attach and port-forward": func(s scene) {
			s.prints(`echo 6 | k run sum -i --rm --restart=Never --image=busybox:1.36 -- sh -c 'read n; echo got $((n*7))'`, "got 42")
			s.run(`k run web --image=nginx:1.27; ready web`)
			s.comesToPrint(`coproc kubectl -n $NS port-forward web :80; read -r line <&"${COPROC[0]}"; port=${line#*:}
				exec 5<>"/dev/tcp/127.0.0.1/${port%% *}"; printf 'GET / HTTP/1.0\r\n\r\n' >&5; cat <&5; kill $COPROC_PID`, "Welcome to nginx!")
			s.comesToPrint(`k logs web`, `"GET / HTTP/1.0" 200`)
		},
		"exit codes, restarts and logs": func(s scene) {
			s.run(`pod crash "volumes: [{name: v, emptyDir: {}}], containers: [{name: main, image: 'busybox:1.36', volumeMounts: [{name: v, mountPath: /v}],
				command: [sh, -c, 'test -e /v/ran && exec sleep 3600; touch /v/ran; echo first; printf unfinished >&2; echo why >/dev/termination-log; exit 3']}]"
				k run typo --image=busybox:1.36 -- slep; k run tag --image=nginx:9.9.9; k run db --image=postgres:16`)
			s.comesToPrint(`k logs crash --previous; k describe pod crash`, "first\n", "unfinished", "Exit Code:    3", "Message:   why", "Restart Count:  1")
			s.comesToPrint(`k describe pod typo tag --show-events; k logs db`, "StartError", `"slep": executable file not found`, "ErrImagePull", "not found", "POSTGRES_PASSWORD")
			s.prints(`k run slow --restart=Never --image=busybox:1.36 -- sh -c 'echo one; until test -e /go; do sleep 0.1; done; echo two'; ready slow
				k logs -f slow | { read -r first; k exec slow -- touch /go; echo $first $(cat); }`, "one two")
		},
		"signals, grace periods and hooks": func(s scene) {
			s.run(`idle deaf; k patch pod deaf -p '{"metadata":{"finalizers":["test/keep"]}}'
				k apply -f - <<<"{apiVersion: v1, kind: Pod, metadata: {name: polite, finalizers: [test/keep]}, spec: {terminationGracePeriodSeconds: 3600,
					containers: [{name: main, image: 'busybox:1.36', readinessProbe: {exec: {command: [test, -e, /trapped]}, periodSeconds: 1, timeoutSeconds: 60},
					command: [sh, -c, 'trap \"cat /started /stopping >/dev/termination-log; exit 9\" TERM; touch /trapped; while :; do sleep 0.1; done'],
					lifecycle: {postStart: {exec: {command: [sh, -c, 'echo -n post >/started']}}, preStop: {exec: {command: [sh, -c, 'echo -n pre >/stopping']}}}}]}}"
				ready deaf polite; k delete pod deaf polite --wait=false`)
			s.comesToPrint(`k describe pod deaf polite`, "Exit Code:    137", "Exit Code:    9", "postpre")
		},
		"probes, with kubernetes#90108": func(s scene) {
			s.run(`pod absent "containers: [{name: main, image: 'nginx:1.27', readinessProbe: {httpGet: {port: 80, path: /absent}, periodSeconds: 1}}]"
				pod fine "containers: [{name: main, image: 'nginx:1.27', startupProbe: {tcpSocket: {port: 80}, periodSeconds: 1, failureThreshold: 200}, readinessProbe: {httpGet: {port: 80}, periodSeconds: 1}}]"
				pod stuck "containers: [{name: main, image: 'busybox:1.36', command: [sleep, '3600'], livenessProbe: {exec: {command: [sleep, '60']}, periodSeconds: 1, failureThreshold: 1}}]"
				ready fine`)
			s.comesToPrint(`k describe pod absent stuck --show-events`, "statuscode: 404", "timed out", "failed liveness probe, will be restarted")
			s.prints(`k get pod absent`, "0/1")
		},
		"init and sidecar containers, and one process namespace": func(s scene) {
			s.run(`mount='volumeMounts: [{name: v, mountPath: /v}]'
				pod three "shareProcessNamespace: true, volumes: [{name: v, emptyDir: {}}], initContainers: [
					{name: first, image: 'busybox:1.36', command: [sh, -c, 'echo from init >/v/log; sleep 3599 >/dev/null 2>&1 &'], $mount},
					{name: side, image: 'busybox:1.36', restartPolicy: Always, command: [tail, -f, /v/log], $mount}],
					containers: [{name: main, image: 'busybox:1.36', command: [sh, -c, 'echo from main >>/v/log; sleep 3600'], $mount}]"; ready three`)
			s.comesToPrint(`k logs three -c side`, "from init\nfrom main\n")
			s.prints(`all=$(k exec three -c main -- sh -c 'cat /proc/[0-9]*/cmdline' | tr '\0' ' '); echo "$all"; [[ $all == *3599* ]] || echo none left`, "pause", "tail -f", "none left")
			s.prints(`k exec three -c side -- touch /of-side; k exec three -c main -- sh -c 'ls /proc/$(pgrep -x tail)/root/'`, "of-side")
		},
		"users and a read-only root": func(s scene) {
			s.run(`pod user "securityContext: {runAsUser: 1000, runAsGroup: 3000, fsGroup: 2000}, volumes: [{name: v, emptyDir: {}}],
					containers: [{name: main, image: 'busybox:1.36', command: [sleep, '3600'], volumeMounts: [{name: v, mountPath: /v}]}]"
				pod fixed "containers: [{name: main, image: 'busybox:1.36', command: [sleep, '3600'], securityContext: {readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}}]"
				pod refused "securityContext: {runAsNonRoot: true}, containers: [{name: main, image: 'nginx:1.27'}]"; ready user fixed`)
			s.prints(`k exec user -- sh -c 'echo $(id -u):$(id -g); touch /v/a /tmp/a && echo wrote; touch /a /etc/a'`, "1000:3000", "wrote", "'/a': Permission denied", "'/etc/a': Permission denied")
			s.prints(`k exec fixed -- sh -c 'touch /tmp/a; grep CapEff /proc/1/status'`, "Read-only file system", "0000000000000000")
			s.comesToPrint(`k describe pod refused`, "runAsNonRoot and image will run as root")
		},
		"the pause image that kubeadm names": func(s scene) {
			s.run(`k run pause --image=registry.k8s.io/pause:3.10.2; ready pause`)
		},
		"a memory limit": func(s scene) {
			s.run(`for size in 20 200; do pod "m$size" "restartPolicy: Never, containers: [{name: main, image: 'busybox:1.36', resources: {limits: {memory: 64Mi}},
				command: [sh, -c, '(head -c ${size}M /dev/zero; sleep 3600) | tail']}]"; done; ready m20`)
			s.comesToPrint(`k describe pod m200`, "OOMKilled", "Exit Code:    137")
			s.comesToPrint(`k top pod m20 --no-headers | grep -E ' 2[0-9]Mi' && k top node`, "m20", "worker-2")
		},
		"a stand-in fits where the real program does": func(s scene) {
			s.run(`pod small "containers: [{name: main, image: 'nginx:1.27', resources: {limits: {memory: 8Mi}}}]"
				pod greedy "restartPolicy: Never, containers: [{name: main, image: 'debian:12', resources: {limits: {memory: 8Mi}},
				command: [stress, --vm, '1', --vm-bytes, 20M, --vm-hang, '0']}]"; ready small`)
			s.comesToPrint(`k exec small -- curl -s localhost`, "Welcome to nginx!")
			s.comesToPrint(`k get pod greedy`, "OOMKilled")
			s.prints(`sleep 2; k get pod small --no-headers | tr -s ' '`, "1/1 Running 0 ")
		},
		"ConfigMaps, Secrets and tokens": func(s scene) {
			s.run(`k create configmap c --from-literal=key=old; k create secret generic s --from-literal=word=hidden
				pod reader "volumes: [{name: c, configMap: {name: c}}, {name: s, secret: {secretName: s}}], containers: [{name: main, image: 'nginx:1.27',
				volumeMounts: [{name: c, mountPath: /c}, {name: c, mountPath: /etc/one, subPath: key}, {name: s, mountPath: /s}]}]"; ready reader`)
			s.prints(`k exec reader -- sh -c 'cat /c/key /s/word /etc/one; touch /c/x'`, "oldhiddenold", "Read-only file system")
			s.run(`k patch configmap c -p '{"data":{"key":"new"}}'`)
			// A change to the Pod makes the kubelet look at once.
			s.comesToPrint(`k annotate pod reader --overwrite at=$RANDOM; k exec reader -- cat /c/key /etc/one`, "newold")
			s.comesToPrint(`k exec reader -- sh -c 'cd /var/run/secrets/kubernetes.io/serviceaccount
				curl -sS --cacert ca.crt -H "Authorization: Bearer $(cat token)" https://kubernetes.default.svc/api/v1/pods'`, "system:serviceaccount:"+s.namespace+":default", "403")
		},
		"hostPath and local volumes": func(s scene) {
			s.run(`on() { pod $1 "nodeName: $2, volumes: [{name: v, $3}], containers: [{name: main, image: 'busybox:1.36', command: [sleep, '3600'], volumeMounts: [{name: v, mountPath: /v}]}]"; }
				on writer worker-1 "hostPath: {path: /mnt/$NS}"; on elsewhere worker-2 "hostPath: {path: /mnt/$NS, type: Directory}"; ready writer
				k exec writer -- sh -c 'echo on the node >/v/file'
				k apply -f - <<<"{apiVersion: v1, kind: PersistentVolume, metadata: {name: $NS}, spec: {storageClassName: $NS, capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], local: {path: /mnt/$NS},
					nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-1]}]}]}}}}"
				k apply -f - <<<"{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: c}, spec: {storageClassName: $NS, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}"
				on local "''" "persistentVolumeClaim: {claimName: c}"; ready local`)
			s.prints(`k exec local -- cat /v/file`, "on the node")
			s.comesToPrint(`k describe pod elsewhere`, "is not a directory")
		},
		"a Pod that names its node gets no volume, as in local-path-provisioner#383": func(s scene) {
			s.run(claim + `pod named "nodeName: worker-1, volumes: [{name: v, persistentVolumeClaim: {claimName: c}}],
				containers: [{name: main, image: 'nginx:1.27', volumeMounts: [{name: v, mountPath: /v}]}]"
				pod over "volumes: [{name: v, emptyDir: {}}], containers: [{name: main, image: 'nginx:1.27', volumeMounts: [{name: v, mountPath: /}]}]"`)
			s.comesToPrint(`k get events; k get pvc c --no-headers | tr -s ' '; ckalab why named -n $NS`,
				"PVC is not bound", "c Pending", "The claim c ", "a volume cannot replace the root")
		},
		"the default class keeps data until its claim goes": func(s scene) {
			const user = `pod user "volumes: [{name: v, persistentVolumeClaim: {claimName: c}}], containers: [{name: main, image: 'busybox:1.36',
				command: [sh, -c, 'echo line >>/v/file; sleep 3600'], volumeMounts: [{name: v, mountPath: /v}]}]"; ready user; `
			s.run(claim + user + `k delete pod user; ` + user)
			s.comesToPrint(`k exec user -- cat /v/file`, "line\nline\n")
			s.run(`pod node "nodeName: $(k get pod user -o jsonpath={.spec.nodeName}), volumes: [{name: v, hostPath: {path: /var/local-path-provisioner}}],
				containers: [{name: main, image: 'busybox:1.36', command: [sleep, '3600'], volumeMounts: [{name: v, mountPath: /v}]}]"; ready node`)
			const count = `echo $(k exec node -- ls /v | grep -c $NS) directories, $(k get pv | grep -c $NS/c) volumes`
			s.prints(count, "1 directories, 1 volumes")
			s.run(`k delete pod/user pvc/c`)
			s.comesToPrint(count, "0 directories, 0 volumes")
		},
	})
}

const claim = `k apply -f - <<<"{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: c}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}"
`

func TestASleepingLabWakesAsItWas(t *testing.T) {
	t.Parallel()
	spec := labtest.RealSpec(t, "")
	s := newScene(t, labtest.StartSpec(t, spec))
	s.run(claim + `k run web --image=nginx:1.27 --expose --port 80; k create job once --image=busybox:1.36 -- echo done
		pod client "restartPolicy: Never, volumes: [{name: v, persistentVolumeClaim: {claimName: c}}, {name: e, emptyDir: {}}], containers: [{name: main, image: 'busybox:1.36',
			command: [sleep, '3600'], volumeMounts: [{name: v, mountPath: /v}, {name: e, mountPath: /e}]}]"; idle stranger
		ready web client stranger; k wait --for=condition=Complete job/once --timeout=4m
		k exec client -- sh -c 'echo claim >/v/f; echo scratch >/e/f'; k exec web -- sh -c 'echo edited >/usr/share/nginx/html/index.html'` + "\n" + allowOnlyClient)
	const picture = `k get pods -o 'custom-columns=:.metadata.name,:.status.phase,:.status.containerStatuses[*].restartCount,:.status.containerStatuses[*].containerID'
		k get pods --field-selector status.phase=Running -o 'jsonpath={.items[*].status.podIP}'`
	before := s.run(picture)
	s.lab.Close()

	simulated := spec
	simulated.Resume, simulated.Containers.Real = true, false
	if _, err := labtest.Runner(t).Start(t.Context(), simulated, nil); err == nil {
		t.Fatal("a lab with real containers woke without them")
	}
	spec.Resume = true
	s.lab = labtest.StartSpec(t, spec)
	s.comesToPrint(`k exec client -- sh -c 'cat /v/f /e/f; wget -qO- web'`, "claim\nscratch\nedited\n")
	s.prints(`k exec stranger -- wget -qO- -T 1 web`, "timed out")
	s.prints(picture, before)
}
