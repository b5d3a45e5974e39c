package bench

import (
	"context"
	"crypto/rand"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/keyutil"

	"github.com/ckalab/ckalab/internal/cluster"
)

func stockProgram(b *testing.B, name string) string {
	folder := os.Getenv("CKALAB_BASELINE")
	if folder == "" {
		b.Skip("set CKALAB_BASELINE to a directory with etcd, kubectl and Kubernetes' servers")
	}
	return filepath.Join(folder, name)
}

func freePort(b *testing.B) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		b.Fatal(err)
	}
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// BenchmarkBaseline starts a control plane from stock programs, with no nodes, until a Pod could be
// created. Its flags only keep it on loopback and let the programs find each other.
func BenchmarkBaseline(b *testing.B) {
	measureCluster(b, func() (pids []int, stop func()) {
		dir, api := b.TempDir(), freePort(b)
		etcd, peer := "http://127.0.0.1:"+freePort(b), "http://127.0.0.1:"+freePort(b)
		client := writeCredentials(b, dir, api)
		ctx, cancel := context.WithTimeout(b.Context(), 5*time.Minute)
		var started []*exec.Cmd
		stop = func() {
			cancel()
			for _, command := range started {
				_ = command.Wait()
			}
		}
		b.Cleanup(stop)
		run := func(name string, args ...string) {
			command := exec.CommandContext(ctx, stockProgram(b, name), args...)
			command.Dir = dir
			if err := command.Start(); err != nil {
				b.Fatal(err)
			}
			started, pids = append(started, command), append(pids, command.Process.Pid)
		}
		run("etcd", "--listen-client-urls="+etcd, "--advertise-client-urls="+etcd, "--listen-peer-urls="+peer)
		run("kube-apiserver", "--etcd-servers="+etcd, "--bind-address=127.0.0.1", "--advertise-address=192.0.2.10", "--secure-port="+api,
			"--cert-dir=.", "--token-auth-file=tokens", "--authorization-mode=Node,RBAC", "--service-account-key-file=sa.key",
			"--service-account-signing-key-file=sa.key", "--service-account-issuer=https://kubernetes.default.svc")
		if err := cluster.AwaitAPIServer(ctx, client); err != nil {
			b.Fatal(err)
		}
		run("kube-controller-manager", "--kubeconfig=kubeconfig", "--secure-port=0", "--flex-volume-plugin-dir=flexvolume")
		run("kube-scheduler", "--kubeconfig=kubeconfig", "--secure-port=0")
		if err := cluster.AwaitSystem(ctx, client, 0); err != nil {
			b.Fatal(err)
		}
		return pids, stop
	})
}

func writeCredentials(b *testing.B, dir, port string) kubernetes.Interface {
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	key, err := keyutil.MakeEllipticPrivateKeyPEM()
	check(err)
	check(os.WriteFile(filepath.Join(dir, "sa.key"), key, 0o600))
	token := rand.Text()
	check(os.WriteFile(filepath.Join(dir, "tokens"), []byte(token+",admin,admin,system:masters\n"), 0o600))
	kubeconfig := filepath.Join(dir, "kubeconfig")
	check(clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{"baseline": {Server: "https://127.0.0.1:" + port, InsecureSkipTLSVerify: true}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{"admin": {Token: token}},
		Contexts:       map[string]*clientcmdapi.Context{"baseline": {Cluster: "baseline", AuthInfo: "admin"}},
		CurrentContext: "baseline",
	}, kubeconfig))
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	check(err)
	config.QPS = -1
	return kubernetes.NewForConfigOrDie(config)
}
