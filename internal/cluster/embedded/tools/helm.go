package tools

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"time"

	"golang.org/x/net/http/httpproxy"
	helmcmd "helm.sh/helm/v4/pkg/cmd"
	"helm.sh/helm/v4/pkg/kube"

	"github.com/ckalab/ckalab/internal/cluster/embedded/tools/charts"
)

func helm(args []string) int {
	kube.ManagedFieldsManager = "helm"
	command, err := helmcmd.NewRootCmd(os.Stdout, args, helmcmd.SetupLogging)
	if err = errors.Join(err, serveCharts()); err != nil {
		fmt.Fprintln(os.Stderr, "Error:", err)
		return 1
	}
	err = command.Execute()
	if failure, hasStatus := errors.AsType[helmcmd.CommandError](err); hasStatus {
		return failure.ExitCode
	}
	if err != nil {
		return 1
	}
	return 0
}

// serveCharts makes this process its own HTTP proxy, which answers for the lab's repository and passes the rest on.
// The repository so has one address in the terminal and on nodes, with no name server, and after a sleep.
func serveCharts() error {
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		return err
	}
	usualProxy := httpproxy.FromEnvironment().ProxyFunc()
	elsewhere := &httputil.ReverseProxy{
		Rewrite:   func(*httputil.ProxyRequest) {},
		Transport: &http.Transport{Proxy: func(request *http.Request) (*url.URL, error) { return usualProxy(request.URL) }},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) {
			fmt.Fprintln(os.Stderr, err)
			w.WriteHeader(http.StatusBadGateway)
		},
	}
	routes := http.NewServeMux()
	routes.Handle(charts.Host+"/", charts.Handler())
	routes.Handle("/", elsewhere)
	server := &http.Server{Handler: routes, ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }() // until the process ends
	return os.Setenv("HTTP_PROXY", "http://"+listener.Addr().String())
}
