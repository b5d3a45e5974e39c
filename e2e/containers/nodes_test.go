package containers

import (
	"strings"
	"testing"

	"github.com/ckalab/ckalab/internal/lab/labtest"
)

const nodeState = `k get node %s -o 'jsonpath={.status.conditions[?(@.type=="Ready")]}'`

func (s scene) awaitNode(name string, wanted ...string) {
	s.Helper()
	s.comesToPrint(strings.Replace(nodeState, "%s", name, 1), wanted...)
}

const ready, silent = `"status":"True"`, `"status":"Unknown"`

func TestWorkingOnANode(t *testing.T) {
	t.Parallel()
	play(t, labtest.StartSpec(t, labtest.RealSpec(t, "")), map[string]func(scene){
		"ssh gives root on a machine of its own": func(s scene) {
			s.prints(`ssh root@worker-1 'echo $(hostname) $(id -u) $PWD; touch /opt/mine; sudo -i ls /opt; sudo su - -c id; echo wrong >&2; exit 7' 2>"$TMPDIR/$NS"
				echo "status $?, $(<"$TMPDIR/$NS")"; ssh worker-2 ls /opt/mine`, "worker-1 0 /root\nmine\nuid=0(root)", "status 7, wrong", "No such file")
			s.prints(`echo typed | ssh worker-1 tr a-z A-Z; echo unread | { ssh -n worker-1 cat; cat; }; ssh -L 1:a:2 worker-1`, "TYPED\nunread\n", "-L does not work")
			s.prints(`printf 'stty size; tty; exit\n' | script -qec 'stty rows 31 cols 99; ssh worker-1' /dev/null`, "root@worker-1", "31 99", "/dev/pts/", "Connection to worker-1 closed")
			s.prints(`ssh control-plane kubectl get node worker-2; ssh worker-1 kubectl get nodes`, "worker-2 ", "localhost:8080")
			s.prints(`ssh control-plane </dev/null && ssh worker-1 'kill 1; kill -QUIT 1; sleep 0.2'; ssh worker-1 echo alive`, "alive")
		},
		"a command ends with its client": func(s scene) {
			s.run(`ssh -n worker-2 sleep 3333 & until ssh worker-2 pgrep -xf "'sleep 3333'"; do :; done; kill $!`)
			s.comesToPrint(`ssh worker-2 pgrep -xf "'sleep 3333'" || echo none`, "none")
		},
		"scp": func(s scene) {
			s.run(`mkdir -p "$TMPDIR/$NS/it's a/dir"; cd "$TMPDIR/$NS"; head -c 3M /dev/urandom >big; echo inner >"it's a/dir/f"
				scp big worker-1:/tmp/copy; scp -r "it's a" big root@worker-2:; scp worker-1:/tmp/copy worker-2:/tmp; scp 'worker-2:/tmp/co*' back; cmp big back`)
			s.prints(`cd "$TMPDIR/$NS"; ssh worker-2 cat 'it*/dir/f'; scp "it's a" worker-1:; scp worker-1:/absent .; echo status $?; scp big worker-1:/no/dir/; echo status $?`,
				"inner", "it's a: not a regular file", "/absent: No such file or directory\nstatus 1", "/no/dir/'")
		},
		// As on kubernetes.io's page on debugging nodes with crictl.
		"a NodePort, and crictl": func(s scene) {
			s.run(`pod web "nodeName: worker-1, containers: [{name: $NS, image: 'nginx:1.27'}]"; k expose pod web --port 80 --type NodePort; ready web`)
			s.comesToPrint(`ssh worker-2 curl -s worker-1:$(k get service web -o jsonpath={.spec.ports[0].nodePort})`, "Welcome to nginx!")
			const id = `id=$(ssh worker-1 crictl ps -q --name $NS); `
			s.prints(id+`ssh worker-1 "crictl ps | grep $NS; crictl pods --namespace $NS; crictl images nginx; crictl logs ${id:0:8}; crictl inspect $id; crictl exec $id ls -d /etc/nginx; crictl info; crictl rm $id"`,
				"Running", " Ready ", "docker.io/library/nginx", `"GET / HTTP/1.1" 200`, `"state": "CONTAINER_RUNNING"`, "\n/etc/nginx\n", "RuntimeReady", "stop it first")
			s.prints(id+`ssh worker-1 "crictl pods --name web --namespace $NS; crictl pods --label app=web | grep -c $NS; crictl images -q | head -1
				crictl logs --tail=1 $id | wc -l; crictl exec -i -t $id ls /etc/nginx/nginx.conf; crictl stats"`, "\n1\nsha256:", "\n1\n/etc/nginx/nginx.conf", "stats is unknown")
			s.run(id + `ssh worker-1 crictl stop $id`)
			s.comesToPrint(`k get pod web --no-headers | tr -s ' '; ssh worker-1 crictl ps -a`, "1/1 Running 1 ", "Exited")
		},
		"helm and yq": func(s scene) {
			s.run(`helm repo add lab http://charts.ckalab.test; helm -n $NS install shop lab/web --version 1.0.0 --set message=one --wait
				helm -n $NS upgrade shop lab/web --set message=two --wait; helm -n $NS rollback shop 1 --wait`)
			s.prints(`helm -n $NS history shop; helm search repo web -l; k get deploy shop -o yaml | yq '.spec.template.spec.containers[0].image'`,
				"Rollback to 1", "1.1.0", "nginx:1.26")
			s.comesToPrint(`ssh worker-1 curl -s $(k get service shop -o jsonpath={.spec.clusterIP})`, "one")
			s.prints(`ssh control-plane "helm -n $NS list; helm template c cache --repo http://charts.ckalab.test | yq -N .kind; helm pull --repo http://charts.ckalab.test none"`,
				"web-1.0.0", "Service\nDeployment", `chart "none" not found`)
			s.prints(`kubectl ge pods; ckalab versio`, `unknown command "ge"`, `unknown command "versio"`)
		},
		"the kernel's settings are as they are": func(s scene) {
			s.prints(`ssh worker-2 'echo "net.ipv4.ip_forward = 1" >/etc/sysctl.d/k8s.conf; sysctl --system && modprobe overlay && swapoff -a && lsmod
				sysctl -w net.ipv4.ip_forward=0; modprobe zfs; swapoff /swap.img'`,
				"net.ipv4.ip_forward = 1\nModule\noverlay", "cannot change net.ipv4.ip_forward", "Module zfs not found", "/swap.img is unknown")
		},
		// As on kubernetes.io's page on static Pods.
		"a static Pod": func(s scene) {
			s.run(`k run mine --image=nginx:1.27 -l role=first --dry-run=client -o yaml | ssh worker-2 'cat >/etc/kubernetes/manifests/mine.yaml'`)
			s.comesToPrint(`k get pod mine-worker-2 --show-labels`, "Running", "role=first")
			id := s.run(`ssh worker-2 crictl ps -q --name '^mine$'`)
			s.run(`k delete pod mine-worker-2`)
			s.comesToPrint(`k get pod mine-worker-2 -o name; ssh worker-2 crictl ps -q --name '^mine$'`, "pod/mine-worker-2\n"+id)
			s.run(`ssh worker-2 "yq -i '.metadata.labels.role = \"second\"' /etc/kubernetes/manifests/mine.yaml"`)
			s.comesToPrint(`k get pod mine-worker-2 --show-labels`, "Running", "role=second")
			s.run(`ssh worker-2 mv /etc/kubernetes/manifests/mine.yaml /tmp`)
			s.comesToPrint(`k get pods`, "No resources")
		},
		"a unit of the learner's own": func(s scene) {
			s.run(`ssh worker-2 'cat >/etc/systemd/system/hello.service' <<<$'[Service]\nEnvironment=WHO=world\nExecStart=/bin/sh -c "echo hello ${WHO}; exec sleep 3600"'
				ssh worker-2 service hello start`)
			s.comesToPrint(`ssh worker-2 'journalctl -u hello; systemctl status hello'`, "hello world", "active (running)")
		},
		"the kubelet is found by its name": func(s scene) {
			s.prints(`ssh worker-1 'pgrep -lx kubelet; pgrep -lx containerd; which kubelet; ps -o comm= 1'`, " kubelet\n", " containerd\n", "/usr/bin/kubelet\ninit\n")
		},
		"a second kubelet disturbs nothing": func(s scene) {
			s.prints(`ssh worker-2 'kubelet --version; kubelet --config /var/lib/kubelet/config.yaml --kubeconfig /etc/kubernetes/kubelet.conf; curl -s localhost:10248/healthz'`,
				"Kubernetes v1.", "address already in use", "\nok")
		},
	})
}

// These are the faults that troubleshooting tasks use. Each is mended before the next.
func TestABrokenKubeletSaysWhy(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	s := newScene(t, labtest.StartSpec(t, labtest.RealSpec(t, "")))
	s.run(`ssh worker-1 'tar -cf /root/whole.tar /etc/systemd /etc/kubernetes /etc/default /var/lib/kubelet/config.yaml' 2>/dev/null`)
	const dropIn, config = " /etc/systemd/system/kubelet.service.d/10-kubeadm.conf", " /var/lib/kubelet/config.yaml"
	for damage, says := range map[string]string{
		"sed -i s,/usr/bin/,/usr/local/bin/," + dropIn:                   "Failed at step EXEC spawning /usr/local/bin/kubelet: no such file or directory",
		"sed -i s,config.yaml,conf.yaml," + dropIn:                       "failed to load kubelet config file, path: /var/lib/kubelet/conf.yaml",
		"echo KUBELET_EXTRA_ARGS=--frob >/etc/default/kubelet":           "failed to parse kubelet flag: unknown flag: --frob",
		"echo KUBELET_EXTRA_ARGS=--lock-file=/a >/etc/default/kubelet":   "cannot honour --lock-file",
		"echo '  bad: [' >>" + config:                                    "failed to decode",
		"echo maxPods: -1 >>" + config:                                   "maxPods (--max-pods) -1 must not be a negative number",
		"echo cpuManagerPolicy: static >>" + config:                      "cannot honour this value of cpuManagerPolicy",
		"sed -i s,ca.crt,wrong.crt," + config:                            "unable to load client CA file /etc/kubernetes/pki/wrong.crt",
		"sed -i s,containerd.sock,other.sock," + config:                  "other.sock: connect: no such file or directory",
		"sed -i s,6443,6553, /etc/kubernetes/kubelet.conf":               "192.0.2.10:6553: connect: connection refused",
		"rm /etc/kubernetes/kubelet.conf":                                "unable to load bootstrap kubeconfig: stat /etc/kubernetes/bootstrap-kubelet.conf",
		"sed -i s,^ExecStart=$,," + dropIn + "; systemctl daemon-reload": "",
	} {
		s.run(`ssh worker-1 <<'END'` + "\nset -e; tar -xf /root/whole.tar -C /; " + damage + "\nEND")
		if says == "" {
			s.prints(`ssh worker-1 systemctl restart kubelet`, "has a bad unit file setting", "more than one ExecStart")
			continue
		}
		s.run(`ssh worker-1 'systemctl daemon-reload; systemctl restart kubelet'`)
		s.comesToPrint(`ssh worker-1 journalctl -u kubelet -n 60`, says)
	}

	s.run(`ssh worker-1 'tar -xf /root/whole.tar -C /; sed -i s,/usr/bin/,/bin/no/,` + dropIn + `; systemctl daemon-reload; systemctl restart kubelet'`)
	s.awaitNode("worker-1", silent)
	s.prints(`ssh worker-1 systemctl status kubelet; echo status $?; ckalab node start worker-1`,
		"activating (auto-restart)", "status=203/EXEC", "status 3", "journalctl -u kubelet")
	s.prints(`ssh worker-1 'tar -xf /root/whole.tar -C /; echo "maxPods: 42" >>`+config+`; systemctl restart kubelet; systemctl is-active kubelet'`,
		"Run 'systemctl daemon-reload'", "activating")
	s.run(`ssh worker-1 'echo "kubeReserved: {cpu: 500m}" >>` + config + `; systemctl daemon-reload'; ckalab node restart worker-1`)
	s.comesToPrint(`k get node worker-1 -o jsonpath={.status.allocatable}`, `"pods":"42"`, `"cpu":"1500m"`)
}

func TestANodeNeedsItsRuntimeAndItsNetworkAndRemembersASleep(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	spec := labtest.RealSpec(t, "")
	s := newScene(t, labtest.StartSpec(t, spec))
	s.run(`pod web "nodeName: worker-1, containers: [{name: main, image: 'nginx:1.27'}]"; ready web
		ssh worker-1 systemctl stop containerd; ssh worker-2 mv /etc/cni/net.d/10-lab.conflist /root`)
	s.awaitNode("worker-2", "cni plugin not initialized")
	s.awaitNode("worker-1", "container runtime is down")
	s.prints(`ssh worker-1 "crictl ps; curl -s $(k get pod web -o jsonpath={.status.podIP})"`, "containerd.sock: connect: no such file", "Welcome to nginx!")
	s.run(`ssh worker-1 systemctl start containerd; ssh worker-2 mv /root/10-lab.conflist /etc/cni/net.d`)
	s.awaitNode("worker-1", ready)
	s.awaitNode("worker-2", ready)

	s.prints(`ssh worker-1 'systemctl disable kubelet; reboot; sleep 60'`, "Removed", "closed by remote host")
	s.prints(`ssh worker-1 'systemctl is-active containerd kubelet; crictl ps -q | wc -l'`, "active\ninactive\n0\n")
	s.awaitNode("worker-1", silent)

	// This kubelet still runs, and will not start again.
	s.run(`ssh worker-2 'echo note >/opt/kept; rm /var/lib/kubelet/config.yaml'`)
	s.lab.Close()
	spec.Resume = true
	s.lab = labtest.StartSpec(t, spec)
	s.prints(`ssh worker-2 'cat /opt/kept; journalctl -u kubelet'; ssh worker-1 systemctl is-active kubelet`, "note", "failed to load kubelet config file", "inactive")
	s.run(`ssh worker-1 systemctl enable --now kubelet`)
	s.comesToPrint(`k get pod web --no-headers | tr -s ' '`, "1/1 Running 1 ")
}
