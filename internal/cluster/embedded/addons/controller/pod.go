package controller

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

// ProbeAddress is where an add-on's Pod answers its readiness probe.
const ProbeAddress = ":10254"

const (
	headerTimeout = time.Minute
	idleTimeout   = 75 * time.Second
)

// InCluster returns a client with the Pod's service account.
func InCluster() (kubernetes.Interface, error) {
	config, err := InClusterConfig()
	if err != nil {
		return nil, err
	}
	return kubernetes.NewForConfig(config)
}

// InClusterConfig is the configuration of that client.
func InClusterConfig() (*rest.Config, error) {
	config, err := rest.InClusterConfig()
	if err != nil {
		return nil, fmt.Errorf("reading the Pod's service account: %w", err)
	}
	config.QPS, config.Burst = 50, 100
	return config, nil
}

// Serve answers on a listener until the context ends, and then returns nil.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{Handler: handler, ReadHeaderTimeout: headerTimeout, IdleTimeout: idleTimeout}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); ctx.Err() == nil {
		return fmt.Errorf("serving on %s: %w", listener.Addr(), err)
	}
	return nil
}

// Readiness answers a probe.
func Readiness(isReady func() bool) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if !isReady() {
			http.Error(w, "the controller has not read the cluster yet", http.StatusServiceUnavailable)
		}
	})
}
