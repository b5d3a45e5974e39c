package containers

import (
	"testing"

	"github.com/ckalab/ckalab/internal/lab/labtest"
)

// These follow kubernetes.io's pages on kubeadm, command for command.

const (
	initCluster = `mkdir -p $HOME/.kube; sudo cp /etc/kubernetes/admin.conf $HOME/.kube/config; sudo chown $(id -u):$(id -g) $HOME/.kube/config`
	podNetwork  = `kubectl apply -f /usr/share/ckalab/pod-network.yaml`
	joinCommand = `$(ssh -n control-plane kubeadm token create --print-join-command)`
)

func TestCreatingAClusterAndAddingANode(t *testing.T) {
	t.Parallel()
	s := scene{T: t, lab: labtest.StartSpec(t, labtest.RealSpec(t, "bare")), namespace: "default"}
	s.awaitOutage()
	s.prints(onControlPlane("sudo kubeadm init; "+initCluster), "Your Kubernetes control-plane has initialized successfully!")
	s.awaitNode("control-plane", "cni plugin not initialized")
	s.run(onControlPlane(podNetwork))
	s.awaitNode("control-plane", ready)

	s.prints(`ssh worker-1 sudo `+joinCommand, "This node has joined the cluster")
	s.prints(onControlPlane("kubeadm token list; kubectl get csr"), "system:bootstrappers:kubeadm:default-node-token", "Approved,Issued")
	s.worksWhole("web")
	s.prints(`k logs deployment/web; kubectl auth whoami`, "GET / HTTP/1.1", "kubernetes-admin")

	s.prints(`kubectl drain worker-1 --delete-emptydir-data --force --ignore-daemonsets; ssh worker-1 'kubeadm reset -f; crictl ps -q | wc -l'; kubectl delete node worker-1`,
		"drained", "\n0\n", `"worker-1" deleted`)
	s.prints(onControlPlane("kubeadm init"), "Port 6443 is in use", "kube-apiserver.yaml already exists")
}

func TestResettingAClusterAndJoiningAControlPlane(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	spec := labtest.RealSpec(t, "")
	s := scene{T: t, lab: labtest.StartSpec(t, spec), namespace: "default"}
	// A cluster that the lab has made takes nodes as any other does.
	s.run(`ssh worker-2 kubeadm reset -f; kubectl delete node worker-2
		hash=$(ssh control-plane 'openssl x509 -pubkey -in /etc/kubernetes/pki/ca.crt | openssl rsa -pubin -outform der 2>/dev/null | openssl dgst -sha256 -hex' | sed 's/^.* //')
		ssh worker-2 kubeadm join 192.0.2.10:6443 --token $(ssh control-plane kubeadm token create) --discovery-token-ca-cert-hash sha256:$hash`)
	s.awaitNode("worker-2", ready)

	s.run(`for node in worker-1 worker-2 control-plane; do ssh $node kubeadm reset -f; done`)
	s.awaitOutage()
	s.run(onControlPlane("kubeadm init --control-plane-endpoint cluster-endpoint:6443 --pod-network-cidr 192.168.0.0/16; " + initCluster))
	s.prints(`key=$(ssh control-plane kubeadm init phase upload-certs --upload-certs | tail -1)
		ssh worker-1 `+joinCommand+` --control-plane --certificate-key $key`, "a new control plane instance was created")
	s.run(`ssh worker-2 ` + joinCommand)
	s.worksWhole("web")
	s.prints(`k get pods -o wide; `+onControlPlane(etcdctl+"member list"), " 192.168.", "started, worker-1")

	s.lab.Close()
	spec.Resume = true
	s.lab = labtest.StartSpec(t, spec)
	s.prints(`k exec deployment/web -- curl -sm 3 web; k get pods --no-headers | tr -s ' '`, "Welcome to nginx!", "1/1 Running 0 ")
}

func TestUpgradingACluster(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	s := newScene(t, labtest.StartSpec(t, labtest.RealSpec(t, "one-behind")))
	const versions = `kubectl version | grep Server; kubectl get nodes -o 'jsonpath={..kubeletVersion}'`
	s.prints(versions, "v1.36.4\nv1.36.4 v1.36.4 v1.36.4")
	s.prints(onControlPlane("kubeadm upgrade apply v1.37.2 -y"), "is at least one minor release higher than the kubeadm minor release")
	s.prints(onControlPlane("apt-get install -y kubeadm='1.37.2-*'"), "Version '1.37.2-*' for 'kubeadm' was not found")

	const newKubeadm = `sed -i s/v1.36/v1.37/ /etc/apt/sources.list.d/kubernetes.list; sudo apt update; sudo apt-cache madison kubeadm
		sudo apt-mark unhold kubeadm && sudo apt-get update && sudo apt-get install -y kubeadm='1.37.2-*' && sudo apt-mark hold kubeadm; kubeadm version
		`
	const newKubelet = `sudo apt-mark unhold kubelet kubectl && sudo apt-get update && sudo apt-get install -y kubelet='1.37.2-*' kubectl='1.37.2-*'
		sudo apt-mark hold kubelet kubectl; sudo systemctl daemon-reload; sudo systemctl restart kubelet`
	s.prints(onControlPlane(newKubeadm+"sudo kubeadm upgrade plan"), `GitVersion:"v1.37.2"`, "kubeadm upgrade apply v1.37.2")
	s.prints(onControlPlane("echo y | sudo kubeadm upgrade apply v1.37.2"), "SUCCESS!")
	s.prints(versions, "v1.37.2\nv1.36.4 v1.36.4 v1.36.4")
	s.run("kubectl drain control-plane --ignore-daemonsets\n" + onControlPlane(newKubelet) + "kubectl uncordon control-plane")
	s.run(on("worker-1", newKubeadm+"sudo kubeadm upgrade node") + "kubectl drain worker-1 --ignore-daemonsets\n" + on("worker-1", newKubelet) + "kubectl uncordon worker-1")
	s.comesToPrint(versions, "v1.37.2\nv1.37.2 v1.37.2 v1.36.4")
	s.worksWhole("upgraded")
}

func TestThreeControlPlanesOutliveOne(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	s := newScene(t, labtest.StartSpec(t, labtest.RealSpec(t, "three-control-planes")))
	s.prints(on("control-plane-2", etcdctl+"member list | grep -c started; kubectl config view"), "3\n", "https://cluster-endpoint:6443")
	const stop = "mkdir away; mv " + manifests + "*.yaml away; while crictl ps | grep -q 'etcd\\|kube-apiserver'; do sleep 0.2; done"
	s.run(on("control-plane-1", stop))
	s.awaitAPI()
	s.worksWhole("two")

	s.run(on("control-plane-2", stop))
	s.comesToPrint(`kubectl get --raw /readyz --request-timeout 5s || echo no quorum`, "no quorum")
	s.run(on("control-plane-1", "mv away/* "+manifests))
	s.awaitAPI()
}
