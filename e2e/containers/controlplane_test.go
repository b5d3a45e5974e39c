package containers

import (
	"testing"

	"github.com/ckalab/ckalab/internal/lab/labtest"
)

const (
	manifests = "/etc/kubernetes/manifests/"
	refused   = "was refused - did you specify the right host or port?"
)

// on is a script that runs another, which stops at its first failure, as a node's root.
func on(node, script string) string { return "ssh " + node + " <<'END'\nset -e\n" + script + "\nEND\n" }

func onControlPlane(script string) string { return on("control-plane", script) }

func lastLogOf(program string) string {
	return onControlPlane("crictl logs $(crictl ps -a -q --name " + program + " | head -1)")
}

func (s scene) awaitAPI() {
	s.Helper()
	s.comesToPrint(`kubectl get --raw /readyz --request-timeout 5s | sed 's/^ok$/it is ready/'`, "it is ready")
}

func (s scene) awaitOutage() {
	s.Helper()
	s.comesToPrint(`kubectl get nodes --request-timeout 5s`, refused)
	if !s.lab.APIStopped(s.Context()) || s.lab.Err() != nil {
		s.Fatalf("the lab does not take the outage for its learner's doing: %v", s.lab.Err())
	}
}

// worksWhole shows that the controllers, the scheduler, a kubelet, the Services' rules and DNS all follow the API.
func (s scene) worksWhole(name string) {
	s.Helper()
	s.run(`k create deployment ` + name + ` --image nginx:1.27; k expose deployment ` + name + ` --port 80; k rollout status deployment/` + name + ` --timeout 4m`)
	s.comesToPrint(`k exec deployment/`+name+` -- curl -sm 3 `+name, "Welcome to nginx!")
}

func TestTheControlPlaneIsWhatItsManifestsSay(t *testing.T) {
	t.Parallel()
	spec := labtest.RealSpec(t, "")
	s := newScene(t, labtest.StartSpec(t, spec))
	s.prints(onControlPlane(`pgrep -af '^kube-apiserver'`), "--etcd-servers=https://127.0.0.1:2379")
	s.prints(`cd "$TMPDIR"; scp control-plane:/etc/kubernetes/admin.conf copy.conf; export KUBECONFIG=copy.conf
		kubectl -n kube-system exec etcd-control-plane -- etcdctl version; sed -i s/:6443/:6553/ copy.conf; kubectl get nodes`,
		"etcdctl version: 3.", "192.0.2.10:6553: connect: connection refused")

	s.run(onControlPlane("cp -r " + manifests + " whole; mv " + manifests + "kube-scheduler.yaml ."))
	s.comesToPrint(`kubectl get componentstatus scheduler`, "Unhealthy")
	s.run(`k create deployment early --image nginx:1.27`)
	s.comesToPrint(`k get pods -o wide`, "Pending")
	s.prints(lastLogOf("kube-apiserver"), "shares one process")
	s.run(onControlPlane("cp kube-scheduler.yaml "+manifests) + `k rollout status deployment/early --timeout 4m`)
	s.prints(lastLogOf("kube-scheduler"), "Starting Kubernetes Scheduler")

	s.run(onControlPlane("sed -i s/--allow-privileged/--allow-privilegd/ " + manifests + "kube-apiserver.yaml"))
	s.comesToPrint(lastLogOf("kube-apiserver"), "unknown flag: --allow-privilegd")
	s.awaitOutage()

	// Its kubelet now starts with no API server to hear from.
	s.lab.Close()
	spec.Resume = true
	s.lab = labtest.StartSpec(t, spec)
	s.awaitOutage()
	s.comesToPrint(onControlPlane("journalctl -u kubelet"), "CrashLoopBackOff")
	s.run(onControlPlane("cp whole/kube-apiserver.yaml " + manifests))
	s.awaitAPI()
	s.worksWhole("late")
	s.prints(`k get pods -l app=early --no-headers | tr -s ' '`, "1/1 Running 0 ")
}

// These are the faults that troubleshooting tasks use. Each is mended before the next.
func TestABrokenControlPlaneSaysWhy(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	s := newScene(t, labtest.StartSpec(t, labtest.RealSpec(t, "")))
	s.run(onControlPlane("tar -cf whole.tar -C / etc/kubernetes"))
	const restart = "; crictl stop $(crictl ps -q --name kube-apiserver)"
	for _, fault := range []struct{ damage, program, says string }{
		{"rm /etc/kubernetes/pki/apiserver.crt" + restart, "kube-apiserver", "open /etc/kubernetes/pki/apiserver.crt: no such file or directory"},
		{"sed -i s/127.0.0.1:2379/127.0.0.1:2479/ " + manifests + "kube-apiserver.yaml", "kube-apiserver", "127.0.0.1:2479: connect: connection refused"},
		{"sed -i s/--snapshot-count/--snapshot-cont/ " + manifests + "etcd.yaml", "etcd", "flag provided but not defined: -snapshot-cont"},
		{"sed -i s,--kubeconfig=/etc,--kubeconfig=/ect, " + manifests + "kube-controller-manager.yaml", "kube-controller-manager", "/ect/kubernetes/controller-manager.conf: no such file"},
	} {
		s.run(onControlPlane(fault.damage))
		s.comesToPrint(lastLogOf(fault.program), fault.says)
		if stopped := s.lab.APIStopped(t.Context()); stopped != (fault.program != "kube-controller-manager") {
			t.Errorf("after %s, APIStopped is %t", fault.damage, stopped)
		}
		s.run(onControlPlane("tar -xf whole.tar -C /"))
		s.awaitAPI()
	}
	s.worksWhole("mended")

	s.run(onControlPlane("sed -i 's/=NodeRestriction/&,NamespaceAutoProvision/' " + manifests + "kube-apiserver.yaml"))
	s.comesToPrint(`kubectl -n kube-system get pod kube-apiserver-control-plane -o yaml`, "NamespaceAutoProvision")
	s.run(`kubectl -n unheard-of create configmap a`)

	s.prints(`ssh control-plane 'systemctl disable kubelet; reboot; sleep 60'`, "closed by remote host")
	s.awaitOutage()
	s.run(`ckalab node start control-plane`)
	s.awaitAPI()
	s.worksWhole("rebooted")
}

const etcdctl = "etcdctl --endpoints=https://127.0.0.1:2379 --cacert=/etc/kubernetes/pki/etcd/ca.crt " +
	"--cert=/etc/kubernetes/pki/etcd/server.crt --key=/etc/kubernetes/pki/etcd/server.key "

// As on kubernetes.io's page on operating etcd. The second way is the one that learners take in a hurry.
func TestBackingUpAndRestoringEtcd(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	for name, restore := range map[string]string{
		"to another folder": `etcdutl --data-dir /var/lib/restored snapshot restore snapshot.db
			yq -i '(.spec.volumes[] | select(.name == "etcd-data")).hostPath.path = "/var/lib/restored"' ` + manifests + "etcd.yaml",
		"in place, while etcd runs": `mv /var/lib/etcd /var/lib/etcd.old; etcdutl snapshot restore snapshot.db --data-dir /var/lib/etcd; sleep 3
			crictl stop $(crictl ps -q --name etcd)`,
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, labtest.StartSpec(t, labtest.RealSpec(t, "")))
			s.run(`k create configmap before`)
			s.prints(onControlPlane(etcdctl+"snapshot save snapshot.db; etcdutl --write-out=table snapshot status snapshot.db; "+etcdctl+"member list"),
				"Snapshot saved", "TOTAL KEYS", "started, control-plane, https://192.0.2.10:2380")
			s.prints(`kubectl -n kube-system exec etcd-control-plane -- `+etcdctl+`get --keys-only /registry/configmaps/$NS/before`, "/before")
			s.prints(onControlPlane("etcdctl --endpoints=https://127.0.0.1:2379 --cacert=/etc/kubernetes/pki/etcd/ca.crt --command-timeout=1s member list"), "deadline exceeded")
			// Many changes, so that every watcher is far ahead of the snapshot.
			s.run(`k delete configmap before; for i in $(seq 300); do echo "{apiVersion: v1, kind: ConfigMap, metadata: {name: after-$i}}"; echo ---; done | k create -f -`)
			s.worksWhole("lost")
			s.run(onControlPlane(restore))
			s.comesToPrint(`k get configmaps,deployments -o name --request-timeout 5s | tr '\n' ' '; echo .`, "configmap/before configmap/kube-root-ca.crt .")
			s.awaitAPI()
			s.worksWhole("restored")
		})
	}
}

// As on kubernetes.io's page on certificate management with kubeadm.
func TestRenewingCertificates(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	s := newScene(t, labtest.StartSpec(t, labtest.RealSpec(t, "")))
	s.prints(onControlPlane("kubeadm certs check-expiration"), "apiserver-etcd-client", "364d", "front-proxy-ca")
	before := s.run(onControlPlane("sha256sum /etc/kubernetes/pki/apiserver.crt /etc/kubernetes/admin.conf"))
	s.prints(onControlPlane("kubeadm certs renew all; sha256sum -c <<<'"+before+"'"), "Done renewing certificates", "apiserver.crt: FAILED", "admin.conf: FAILED")
	s.run(onControlPlane("mkdir away; mv " + manifests + "*.yaml away; cp /etc/kubernetes/admin.conf .kube/config"))
	s.awaitOutage()
	s.run(onControlPlane("mv away/* " + manifests))
	s.awaitAPI()
	s.worksWhole("renewed")
	s.prints(onControlPlane("kubeadm kubeconfig user --client-name ada --org auditors >ada.conf; kubectl --kubeconfig ada.conf auth whoami"), "ada", "auditors")

	// A certificate that is made anew lacks the loopback's address, at which the terminal reaches it.
	s.run(onControlPlane("rm /etc/kubernetes/pki/apiserver.*; kubeadm init phase certs apiserver; crictl stop $(crictl ps -q --name kube-apiserver)"))
	s.awaitAPI()
}

// A program misses a file only when it starts, and a lab that wakes starts them all.
func TestALabWakesWhateverWasDoneToItsSharedControlPlane(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	spec := labtest.RealSpec(t, "")
	s := newScene(t, labtest.StartSpec(t, spec))
	sleepAndWake := func() {
		s.lab.Close()
		spec.Resume = true
		s.lab = labtest.StartSpec(t, spec)
	}
	s.run(onControlPlane("crictl stop $(crictl ps -q --name kube-controller-manager)"))
	s.comesToPrint(lastLogOf("kube-controller-manager"), `"Starting"`)
	sleepAndWake()
	s.worksWhole("first")
	s.prints(lastLogOf("kube-scheduler")+"echo end", "with its own log.\nend")

	s.run(onControlPlane("cd /etc/kubernetes/pki; cp apiserver.* ~; cp etcd/server.crt apiserver.crt; cp etcd/server.key apiserver.key"))
	sleepAndWake()
	s.prints(`kubectl get nodes`, "x509: certificate")
	if !s.lab.APIStopped(t.Context()) {
		t.Error("a wrong certificate counts as a fault of the lab")
	}

	s.run(onControlPlane("cp apiserver.crt /etc/kubernetes/pki; rm /etc/kubernetes/pki/apiserver.key"))
	sleepAndWake()
	s.comesToPrint(lastLogOf("kube-apiserver"), "apiserver.key: no such file or directory")
	s.awaitOutage()
	s.run(onControlPlane("mv apiserver.key /etc/kubernetes/pki"))
	s.awaitAPI()
	s.worksWhole("second")
}
