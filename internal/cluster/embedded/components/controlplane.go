package components

import (
	"context"
	"fmt"
	"net"
	"net/url"
	"os"

	"go.etcd.io/etcd/server/v3/embed"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"
	apiserver "k8s.io/kubernetes/cmd/kube-apiserver/app"
	apiserveroptions "k8s.io/kubernetes/cmd/kube-apiserver/app/options"
	controllers "k8s.io/kubernetes/cmd/kube-controller-manager/app"
	controlleroptions "k8s.io/kubernetes/cmd/kube-controller-manager/app/options"
	scheduler "k8s.io/kubernetes/cmd/kube-scheduler/app"
	scheduleroptions "k8s.io/kubernetes/cmd/kube-scheduler/app/options"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

// etcd wants its Unix sockets named like a host and a port.
var (
	etcdClientURL = url.URL{Scheme: "unix", Host: "etcd.sock:2379"}
	etcdPeerURL   = url.URL{Scheme: "unix", Host: "etcd.sock:2380"}
)

func runControlPlane(ctx context.Context) error {
	if err := startEtcd(); err != nil {
		return fmt.Errorf("starting etcd: %w", err)
	}
	if err := startAPIServer(ctx); err != nil {
		return fmt.Errorf("starting the API server: %w", err)
	}
	if err := startControllers(ctx); err != nil {
		return fmt.Errorf("starting the controller manager: %w", err)
	}
	if err := startScheduler(ctx); err != nil {
		return fmt.Errorf("starting the scheduler: %w", err)
	}
	select {}
}

func startEtcd() error {
	config := embed.NewConfig()
	config.Dir, config.LogLevel = "etcd", "error"
	// A killed process loses nothing without fsync. A power cut may lose the cluster, never a grade.
	config.UnsafeNoFsync = true
	config.TickMs, config.ElectionMs = 50, 250
	config.ListenClientUrls, config.AdvertiseClientUrls = []url.URL{etcdClientURL}, []url.URL{etcdClientURL}
	config.ListenPeerUrls, config.AdvertisePeerUrls = []url.URL{etcdPeerURL}, []url.URL{etcdPeerURL}
	config.InitialCluster = config.InitialClusterFromName(config.Name)
	config.EnableGRPCGateway = false
	// A lone member has nobody to catch up, so it need not hold its history in memory.
	config.SnapshotCount, config.SnapshotCatchUpEntries = 1000, 10
	etcd, err := embed.StartEtcd(config)
	if err != nil {
		return err
	}
	background("etcd", func() error { return <-etcd.Err() })
	return nil
}

func startAPIServer(ctx context.Context) error {
	egressConfig, err := serveEgress()
	if err != nil {
		return err
	}
	options := apiserveroptions.NewServerRunOptions()
	err = parseFlags(options.Flags(),
		"--etcd-servers="+etcdClientURL.String(),
		"--advertise-address="+layout.FirstNodeAddress,
		"--egress-selector-config-file="+egressConfig,
		"--tls-cert-file="+layout.Certificate(layout.APIServer),
		"--tls-private-key-file="+layout.Key(layout.APIServer),
		"--client-ca-file="+layout.Certificate(layout.CA),
		"--kubelet-certificate-authority="+layout.Certificate(layout.CA),
		"--kubelet-client-certificate="+layout.Certificate(layout.KubeletClient),
		"--kubelet-client-key="+layout.Key(layout.KubeletClient),
		"--kubelet-preferred-address-types=InternalIP",
		"--service-account-key-file="+layout.Key(layout.ServiceAccounts),
		"--service-account-signing-key-file="+layout.Key(layout.ServiceAccounts),
		"--service-account-issuer=https://kubernetes.default.svc.cluster.local",
		"--service-cluster-ip-range="+layout.ServiceRange,
		"--authorization-mode=Node,RBAC",
		"--enable-admission-plugins=NodeRestriction",
		"--allow-privileged",
		"--profiling=false",
		// One learner needs neither, and together they are much of an API server's memory.
		"--watch-cache=false",
		"--enable-priority-and-fairness=false",
	)
	if err != nil {
		return err
	}
	listener, err := net.FileListener(os.NewFile(layout.ListenerFD, "api"))
	if err != nil {
		return err
	}
	address := listener.Addr().(*net.TCPAddr)
	serving := options.SecureServing
	serving.Listener, serving.BindAddress, serving.BindPort = listener, address.IP, address.Port
	if err := options.GenericServerRunOptions.ComponentGlobalsRegistry.Set(); err != nil {
		return err
	}
	completed, err := options.Complete(ctx)
	if err != nil {
		return err
	}
	if problems := completed.Validate(); len(problems) > 0 {
		return utilerrors.NewAggregate(problems)
	}
	background("the API server", func() error { return apiserver.Run(ctx, completed) })

	client, err := clientFor(layout.Bootstrap)
	if err != nil {
		return err
	}
	return cluster.AwaitAPIServer(ctx, client)
}

func startControllers(ctx context.Context) error {
	options, err := controlleroptions.NewKubeControllerManagerOptions()
	if err != nil {
		return err
	}
	known, disabled, aliases := controllers.KnownControllers(), controllers.ControllersDisabledByDefault(), controllers.ControllerAliases()
	sets := options.Flags(known, disabled, aliases)
	options.ParsedFlags = &sets
	err = parseFlags(sets,
		"--kubeconfig="+layout.Kubeconfig(layout.ControllerManager),
		"--use-service-account-credentials",
		"--leader-elect=false",
		"--secure-port=0",
		"--root-ca-file="+layout.Certificate(layout.CA),
		"--cluster-signing-cert-file="+layout.Certificate(layout.CA),
		"--cluster-signing-key-file="+layout.Key(layout.CA),
		"--service-account-private-key-file="+layout.Key(layout.ServiceAccounts),
		"--allocate-node-cidrs",
		"--cluster-cidr="+layout.PodRange,
		"--flex-volume-plugin-dir=flexvolume",
		"--node-monitor-period=1s",
		"--node-monitor-grace-period="+nodeGracePeriod.String(),
		// Kubernetes keeps 12,500 finished Pods. A template that the kubelet refuses makes them without end.
		"--terminated-pod-gc-threshold=200",
		// The start makes a few hundred requests at once. The steady rate stays Kubernetes' own.
		"--kube-api-burst=200",
	)
	if err != nil {
		return err
	}
	config, err := options.Config(ctx, known, disabled, aliases)
	if err != nil {
		return err
	}
	background("the controller manager", func() error { return controllers.Run(ctx, config.Complete()) })
	return nil
}

func startScheduler(ctx context.Context) error {
	options := scheduleroptions.NewOptions()
	err := parseFlags(*options.Flags, "--kubeconfig="+layout.Kubeconfig(layout.Scheduler), "--leader-elect=false", "--secure-port=0")
	if err != nil {
		return err
	}
	config, instance, err := scheduler.Setup(ctx, options)
	if err != nil {
		return err
	}
	background("the scheduler", func() error { return scheduler.Run(ctx, config, instance) })
	return nil
}

func clientFor(identity string) (*kubernetes.Clientset, error) {
	config, err := clientcmd.BuildConfigFromFlags("", layout.Kubeconfig(identity))
	if err != nil {
		return nil, err
	}
	config.QPS, config.UserAgent = -1, "kubelet/"+layout.KubernetesVersion
	config.ContentType = "application/vnd.kubernetes.protobuf"
	return kubernetes.NewForConfig(config)
}
