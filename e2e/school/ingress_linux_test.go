package school

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
)

// site is one that httptest's certificate is for. Nobody looks its name up.
const site = "https://lab.example.com"

// A front is where site is served.
type front struct {
	address     string
	certificate *x509.Certificate
}

// transport reaches the front in place of site, and trusts only its certificate.
func (f front) transport() *http.Transport {
	trusted := x509.NewCertPool()
	trusted.AddCert(f.certificate)
	return &http.Transport{
		TLSClientConfig: &tls.Config{RootCAs: trusted},
		DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
			return (&net.Dialer{}).DialContext(ctx, network, f.address)
		},
	}
}

// startIngress stands in for an ingress controller: it ends TLS, and follows the chart's objects.
func startIngress(t *testing.T, h *host) front {
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		backend, err := h.route(r.Context(), r.Host, r.URL.Path)
		if err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: backend})
		proxy.Transport, proxy.ErrorLog = &http.Transport{DisableKeepAlives: true}, log.New(io.Discard, "", 0)
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return front{server.Listener.Addr().String(), server.Certificate()}
}

// route goes from the Ingress through its Service to the address of a Pod.
func (h *host) route(ctx context.Context, name, path string) (string, error) {
	ingress, err := h.admin.NetworkingV1().Ingresses(namespace).Get(ctx, release, metav1.GetOptions{})
	if err != nil {
		return "", err
	}
	rule := ingress.Spec.Rules[0]
	if rule.Host != name || !strings.HasPrefix(path, rule.HTTP.Paths[0].Path) {
		return "", fmt.Errorf("the Ingress has no rule for %s%s", name, path)
	}
	backend := rule.HTTP.Paths[0].Backend.Service
	service, err := h.admin.CoreV1().Services(namespace).Get(ctx, backend.Name, metav1.GetOptions{})
	if err != nil {
		return "", err
	}
	pods, err := h.pods.List(ctx, metav1.ListOptions{LabelSelector: labels.FormatLabels(service.Spec.Selector)})
	if err != nil {
		return "", err
	}
	if port := service.Spec.Ports[0]; port.Name == backend.Port.Name && len(pods.Items) == 1 {
		return addressOf(&pods.Items[0], port.TargetPort.String())
	}
	return "", fmt.Errorf("the Service has %d Pods, and the ports %v", len(pods.Items), service.Spec.Ports)
}

// addressOf finds a Pod's port by its name.
func addressOf(pod *corev1.Pod, port string) (string, error) {
	ports := pod.Spec.Containers[0].Ports
	i := slices.IndexFunc(ports, func(candidate corev1.ContainerPort) bool { return candidate.Name == port })
	if i < 0 || !net.ParseIP(pod.Status.PodIP).IsLoopback() {
		return "", errors.New(pod.Name + " has no loopback address, or no port " + port)
	}
	return net.JoinHostPort(pod.Status.PodIP, fmt.Sprint(ports[i].ContainerPort)), nil
}

// probe sends what a kubelet would, which the host's own only pretends to.
func probe(ctx context.Context, pod *corev1.Pod, probe *corev1.Probe) error {
	address, err := addressOf(pod, probe.HTTPGet.Port.String())
	if err != nil {
		return err
	}
	return answers(ctx, &http.Transport{DisableKeepAlives: true}, "http://"+address+probe.HTTPGet.Path)
}

func answers(ctx context.Context, transport http.RoundTripper, address string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s was answered with %s", address, response.Status)
	}
	return nil
}
