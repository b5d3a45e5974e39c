package components

import (
	"context"
	"net"
	"net/http"
	"os"
	"strconv"

	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	genericserver "k8s.io/apiserver/pkg/server"
	"k8s.io/client-go/rest"
	apiserver "k8s.io/kubernetes/cmd/kube-apiserver/app"
	apiserveroptions "k8s.io/kubernetes/cmd/kube-apiserver/app/options"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

func startAPIServer(ctx context.Context, isNew, isReal bool) error {
	listener, networkFlags, err := apiServerNetwork(isReal)
	if err != nil {
		return err
	}
	options := apiserveroptions.NewServerRunOptions()
	err = parseFlags(options.Flags(), append(networkFlags,
		"--etcd-servers="+etcdClientURL.String(),
		"--advertise-address="+layout.FirstNodeAddress,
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
		// It takes two more goroutines for each watch, to speed up conversion webhooks.
		"--feature-gates=ConcurrentWatchObjectDecode=false",
	)...)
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
	background("the API server", func() error { return runAPIServer(ctx, completed, isNew) })

	client, err := clientFor(layout.Kubeconfig(layout.Bootstrap))
	if err != nil {
		return err
	}
	return cluster.AwaitAPIServer(ctx, client)
}

// apiServerNetwork returns where the API server listens, and the flags for how it reaches nodes and Pods.
func apiServerNetwork(isReal bool) (net.Listener, []string, error) {
	fromHost, err := net.FileListener(os.NewFile(layout.ListenerFD, "api"))
	if err != nil {
		return nil, nil, err
	}
	if !isReal {
		egressConfig, err := serveEgress()
		return fromHost, []string{"--egress-selector-config-file=" + egressConfig}, err
	}
	onNode, err := net.Listen("tcp4", ":"+strconv.Itoa(layout.APIPort))
	if err != nil {
		return nil, nil, err
	}
	return listenOnBoth(onNode, fromHost), []string{
		// With these, it passes requests on to aggregated APIs. It dials their endpoints, so that the
		// metrics API works before kube-proxy does.
		"--enable-aggregator-routing",
		"--proxy-client-cert-file=" + layout.Certificate(layout.FrontProxy),
		"--proxy-client-key-file=" + layout.Key(layout.FrontProxy),
		"--requestheader-client-ca-file=" + layout.Certificate(layout.CA),
		"--requestheader-allowed-names=" + layout.FrontProxy,
		"--requestheader-username-headers=X-Remote-User",
		"--requestheader-group-headers=X-Remote-Group",
		"--requestheader-extra-headers-prefix=X-Remote-Extra-",
	}, nil
}

// runAPIServer takes Kubernetes' own steps, with the work that a new cluster can do without left for later.
func runAPIServer(ctx context.Context, options apiserveroptions.CompletedOptions, isNew bool) error {
	config, err := apiserver.NewConfig(options)
	if err != nil {
		return err
	}
	if err := dialOnce(config.KubeAPIs.ControlPlane.Generic.LoopbackClientConfig); err != nil {
		return err
	}
	addQuickHooks := func(*genericserver.GenericAPIServer) {}
	if isNew {
		addQuickHooks = withholdSlowHooks(config.KubeAPIs.ControlPlane.Generic)
	}
	completed, err := config.Complete()
	if err != nil {
		return err
	}
	documents := deferOpenAPI(completed)
	aggregator, err := apiserver.CreateServerChain(completed)
	if err != nil {
		return err
	}
	addQuickHooks(aggregator.GenericAPIServer)
	builtIn := aggregator.GenericAPIServer.NextDelegate().(*genericserver.GenericAPIServer)
	if err := documents.install(builtIn); err != nil {
		return err
	}
	prepared, err := aggregator.PrepareRun()
	if err != nil {
		return err
	}
	documents.forgetDefinitions()
	return prepared.Run(ctx)
}

// dialOnce makes clients that start together wait for one HTTP/2 connection. Each would shake hands
// on one of its own, and all but the first would be dropped. client-go caches the transport.
func dialOnce(config *rest.Config) error {
	probe := rest.CopyConfig(config)
	probe.Wrap(func(cached http.RoundTripper) http.RoundTripper {
		inner := cached
		for wrapper, is := inner.(utilnet.RoundTripperWrapper); is; wrapper, is = inner.(utilnet.RoundTripperWrapper) {
			inner = wrapper.WrappedRoundTripper()
		}
		if transport, is := inner.(*http.Transport); is {
			transport.MaxConnsPerHost = 1
		}
		return cached
	})
	_, err := rest.TransportFor(probe)
	return err
}
