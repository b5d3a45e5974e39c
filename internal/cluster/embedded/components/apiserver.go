package components

import (
	"context"
	"net"
	"net/http"
	"os"
	"sync"

	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	genericserver "k8s.io/apiserver/pkg/server"
	"k8s.io/apiserver/pkg/server/mux"
	"k8s.io/apiserver/pkg/server/routes"
	openapi "k8s.io/kube-openapi/pkg/common"
	apiserver "k8s.io/kubernetes/cmd/kube-apiserver/app"
	apiserveroptions "k8s.io/kubernetes/cmd/kube-apiserver/app/options"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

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
	background("the API server", func() error { return runAPIServer(ctx, completed) })

	client, err := clientFor(layout.Bootstrap)
	if err != nil {
		return err
	}
	return cluster.AwaitAPIServer(ctx, client)
}

// runAPIServer takes Kubernetes' own steps, but leaves out the built-in kinds' OpenAPI v2 document
// until it is asked for: it is slow to build and large to hold, and kubectl reads v3.
func runAPIServer(ctx context.Context, options apiserveroptions.CompletedOptions) error {
	config, err := apiserver.NewConfig(options)
	if err != nil {
		return err
	}
	if err := countWrites(&config.Aggregator.GenericConfig.Config); err != nil {
		return err
	}
	completed, err := config.Complete()
	if err != nil {
		return err
	}
	builtIn := completed.KubeAPIs.ControlPlane.Generic
	documentConfig := builtIn.OpenAPIConfig
	builtIn.OpenAPIConfig = nil
	aggregator, err := apiserver.CreateServerChain(completed)
	if err != nil {
		return err
	}
	serveOpenAPIV2WhenAsked(aggregator.GenericAPIServer.NextDelegate().(*genericserver.GenericAPIServer), documentConfig)
	prepared, err := aggregator.PrepareRun()
	if err != nil {
		return err
	}
	return prepared.Run(ctx)
}

func serveOpenAPIV2WhenAsked(server *genericserver.GenericAPIServer, config *openapi.Config) {
	document := sync.OnceValue(func() http.Handler {
		handler := mux.NewPathRecorderMux("openapi")
		routes.OpenAPI{Config: config}.InstallV2(server.Handler.GoRestfulContainer, handler)
		return handler
	})
	server.Handler.NonGoRestfulMux.HandleFunc("/openapi/v2", func(w http.ResponseWriter, r *http.Request) {
		document().ServeHTTP(w, r)
	})
}
