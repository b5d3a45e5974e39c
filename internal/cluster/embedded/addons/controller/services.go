package controller

import (
	"net"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/labels"
	discoverylisters "k8s.io/client-go/listers/discovery/v1"
	"k8s.io/utils/ptr"
)

// Endpoints are the ready addresses, with ports, behind one port of a Service.
func Endpoints(all discoverylisters.EndpointSliceLister, service *corev1.Service, portName string) (endpoints []string) {
	for _, slice := range slicesOf(all, service.Namespace, service.Name) {
		for _, port := range slice.Ports {
			if ptr.Deref(port.Name, "") != portName || port.Port == nil {
				continue
			}
			for _, endpoint := range slice.Endpoints {
				if isReady(endpoint) {
					endpoints = append(endpoints, HostPort(endpoint.Addresses[0], *port.Port))
				}
			}
		}
	}
	slices.Sort(endpoints)
	return slices.Compact(endpoints) // an endpoint may be in two slices for a while
}

// LeadsToPod says whether a Service has a ready endpoint. If a Pod is named as stopping, only other Pods count.
func LeadsToPod(all discoverylisters.EndpointSliceLister, namespace, service, stopping string) bool {
	for _, slice := range slicesOf(all, namespace, service) {
		for _, endpoint := range slice.Endpoints {
			if isReady(endpoint) && (stopping == "" || endpoint.TargetRef != nil && endpoint.TargetRef.Name != stopping) {
				return true
			}
		}
	}
	return false
}

// Addresses are those of a Service's load balancer, or else its cluster IP.
func Addresses(service *corev1.Service) []corev1.LoadBalancerIngress {
	if ip := service.Spec.ClusterIP; len(service.Status.LoadBalancer.Ingress) == 0 && ip != "" && ip != corev1.ClusterIPNone {
		return []corev1.LoadBalancerIngress{{IP: ip}}
	}
	return service.Status.LoadBalancer.Ingress
}

// HostPort is an address to dial.
func HostPort(host string, port int32) string { return net.JoinHostPort(host, strconv.Itoa(int(port))) }

func slicesOf(all discoverylisters.EndpointSliceLister, namespace, service string) []*discoveryv1.EndpointSlice {
	found, _ := all.EndpointSlices(namespace).List(labels.SelectorFromSet(labels.Set{discoveryv1.LabelServiceName: service}))
	return found
}

func isReady(endpoint discoveryv1.Endpoint) bool { return ptr.Deref(endpoint.Conditions.Ready, true) }
