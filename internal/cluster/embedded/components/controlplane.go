package components

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"
	controllers "k8s.io/kubernetes/cmd/kube-controller-manager/app"
	controlleroptions "k8s.io/kubernetes/cmd/kube-controller-manager/app/options"
	scheduler "k8s.io/kubernetes/cmd/kube-scheduler/app"
	scheduleroptions "k8s.io/kubernetes/cmd/kube-scheduler/app/options"

	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

func runControlPlane(ctx context.Context, isReal bool) error {
	_, err := os.Stat(etcdFolder)
	isNew := errors.Is(err, fs.ErrNotExist)
	startEtcd(ctx)
	if err := startAPIServer(ctx, isNew, isReal); err != nil {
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
		"--controllers=*,-"+policyStatusController,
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
	background("the "+policyStatusController, func() error { return checkPolicyTypes(ctx, config) })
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

func clientFor(kubeconfig string) (*kubernetes.Clientset, error) {
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	if err != nil {
		return nil, err
	}
	config.QPS, config.UserAgent = -1, "kubelet/"+layout.KubernetesVersion
	config.ContentType = "application/vnd.kubernetes.protobuf"
	return kubernetes.NewForConfig(config)
}
