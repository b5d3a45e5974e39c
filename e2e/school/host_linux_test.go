package school

import (
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/cluster/embedded"
	"github.com/ckalab/ckalab/internal/lab/labtest"
)

const (
	serverNode, labNode = "office", "classroom"
	patience            = 5 * time.Minute
)

// A host is a cluster that stands for a school's.
type host struct {
	admin      kubernetes.Interface
	pods       typedcorev1.PodInterface
	config     *rest.Config
	kubeconfig string

	// Only an embedded host has the rest.
	cluster.Cluster
	// volumes holds a directory for each claim, by its name.
	volumes string
	// link is how Pods reach the API server.
	link *link
}

func startHost(t *testing.T) *host {
	nodes := []cluster.Node{{Name: serverNode, Unjoined: true}, {Name: labNode, Unjoined: true}}
	started, err := embedded.Provider{Executable: labtest.Binary(t)}.Start(t.Context(), cluster.Spec{
		Dir: t.TempDir(), Profile: cluster.Profile{Name: "host", OwnSystem: true, Nodes: nodes},
	})
	must(t, err)
	t.Cleanup(func() { _ = started.Close() })
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	must(t, os.WriteFile(kubeconfig, started.Kubeconfig(), 0o600))
	h := joinHost(t, kubeconfig)
	h.Cluster, h.volumes = started, t.TempDir()
	h.link = newLink(t, strings.TrimPrefix(h.config.Host, "https://"))

	for i, node := range nodes {
		// Pods get loopback addresses, which the process id keeps apart from another run's.
		addresses := fmt.Sprintf("127.%d.%d.0/24", 64+os.Getpid()/128%128, os.Getpid()%128*2+i)
		_, err := h.admin.CoreV1().Nodes().Create(t.Context(), &corev1.Node{
			ObjectMeta: metav1.ObjectMeta{Name: node.Name, Labels: map[string]string{"room": node.Name}},
			Spec:       corev1.NodeSpec{PodCIDR: addresses},
		}, metav1.CreateOptions{})
		must(t, err)
		must(t, h.StartNode(t.Context(), node))
	}
	h.provide(t, release+"-data", corev1.ReadWriteOnce)
	h.provide(t, release+"-learners", corev1.ReadWriteMany)
	eventually(t, func(ctx context.Context) error { return cluster.AwaitNodes(ctx, h.admin, serverNode, labNode) })
	return h
}

// joinHost makes the school's namespace on a cluster.
func joinHost(t *testing.T, kubeconfig string) *host {
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	must(t, err)
	config.QPS = -1
	h := &host{config: config, kubeconfig: kubeconfig, admin: kubernetes.NewForConfigOrDie(config)}
	h.pods = h.admin.CoreV1().Pods(namespace)
	_, err = h.admin.CoreV1().Namespaces().Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
		Name: namespace, Labels: map[string]string{"pod-security.kubernetes.io/enforce": "restricted"},
	}}, metav1.CreateOptions{})
	must(t, err)
	return h
}

// provide makes a volume that a claim of that name will be bound to.
func (h *host) provide(t *testing.T, claim string, mode corev1.PersistentVolumeAccessMode) {
	folder := filepath.Join(h.volumes, claim)
	must(t, os.Mkdir(folder, 0o700))
	_, err := h.admin.CoreV1().PersistentVolumes().Create(t.Context(), &corev1.PersistentVolume{
		ObjectMeta: metav1.ObjectMeta{Name: claim},
		Spec: corev1.PersistentVolumeSpec{
			Capacity:               corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Ti")},
			AccessModes:            []corev1.PersistentVolumeAccessMode{mode},
			ClaimRef:               &corev1.ObjectReference{Namespace: namespace, Name: claim},
			PersistentVolumeSource: corev1.PersistentVolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: folder}},
		},
	}, metav1.CreateOptions{})
	must(t, err)
}

func (h *host) helm(t *testing.T, args ...string) string {
	t.Helper()
	output, err := helm(t, h.kubeconfig, args...)
	must(t, err)
	return output
}

func (h *host) token(ctx context.Context, account string) (string, error) {
	granted, err := h.admin.CoreV1().ServiceAccounts(namespace).CreateToken(ctx, account, &authenticationv1.TokenRequest{}, metav1.CreateOptions{})
	return granted.Status.Token, err
}

// as reaches the API server with a service account's token, and nothing else.
func (h *host) as(t *testing.T, account string) *rest.Config {
	token, err := h.token(t.Context(), account)
	must(t, err)
	config := rest.AnonymousClientConfig(h.config)
	config.BearerToken = token
	return config
}

// all lists the Pods of the server, or of the labs.
func (h *host) all(ctx context.Context, component string) ([]corev1.Pod, error) {
	list, err := h.pods.List(ctx, metav1.ListOptions{LabelSelector: "app.kubernetes.io/component=" + component})
	return list.Items, err
}

// await waits until there are so many of them, and none is on its way out.
func (h *host) await(t *testing.T, count int, component string) (pods []corev1.Pod) {
	t.Helper()
	eventually(t, func(ctx context.Context) (err error) {
		if pods, err = h.all(ctx, component); err == nil && len(pods) != count {
			err = fmt.Errorf("there are %d %s Pods, and not %d", len(pods), component, count)
		}
		for _, pod := range pods {
			if pod.DeletionTimestamp != nil {
				err = fmt.Errorf("%s is still ending", pod.Name)
			}
		}
		return err
	})
	return pods
}

func eventually(t *testing.T, check func(context.Context) error) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	must(t, cluster.Await(ctx, check))
}

// A link passes connections on to one address, except while it is cut.
type link struct {
	address *net.TCPAddr

	mu  sync.Mutex
	up  context.Context
	cut context.CancelFunc
}

func newLink(t *testing.T, target string) *link {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	must(t, err)
	l := &link{address: listener.Addr().(*net.TCPAddr)}
	l.mend()
	t.Cleanup(func() { l.cut(); _ = listener.Close() })
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			go l.carry(near, target)
		}
	}()
	return l
}

func (l *link) mend() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.up, l.cut = context.WithCancel(context.Background())
}

func (l *link) carry(near net.Conn, target string) {
	defer func() { _ = near.Close() }()
	l.mu.Lock()
	ctx, end := context.WithCancel(l.up)
	l.mu.Unlock()
	defer end()
	far, err := (&net.Dialer{}).DialContext(ctx, "tcp", target)
	if err != nil {
		return
	}
	defer func() { _ = far.Close() }()
	go func() { _, _ = io.Copy(near, far); end() }()
	go func() { _, _ = io.Copy(far, near); end() }()
	<-ctx.Done()
}
