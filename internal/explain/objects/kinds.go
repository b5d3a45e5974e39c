package objects

import (
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
	"slices"
)

const (
	gatewayAPI = "/apis/gateway.networking.k8s.io/v1"
	onlyNames  = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1"
)

// Nodes lists them all.
func (r *Reader) Nodes() Items[*corev1.Node] {
	return builtIn[*corev1.Node](r, r.client.CoreV1().RESTClient(), "nodes", "", "")
}

// Namespaces lists them all.
func (r *Reader) Namespaces() Items[*corev1.Namespace] {
	return builtIn[*corev1.Namespace](r, r.client.CoreV1().RESTClient(), "namespaces", "", "")
}

// Pods lists those of a namespace, or with "" of all.
func (r *Reader) Pods(namespace string) Items[*corev1.Pod] {
	return builtIn[*corev1.Pod](r, r.client.CoreV1().RESTClient(), "pods", namespace, "")
}

// Services lists those of a namespace, or with "" of all.
func (r *Reader) Services(namespace string) Items[*corev1.Service] {
	return builtIn[*corev1.Service](r, r.client.CoreV1().RESTClient(), "services", namespace, "")
}

// ConfigMaps lists those of a namespace, or with "" of all.
func (r *Reader) ConfigMaps(namespace string) Items[*corev1.ConfigMap] {
	return builtIn[*corev1.ConfigMap](r, r.client.CoreV1().RESTClient(), "configmaps", namespace, "")
}

// ServiceAccounts lists those of a namespace, or with "" of all.
func (r *Reader) ServiceAccounts(namespace string) Items[*corev1.ServiceAccount] {
	return builtIn[*corev1.ServiceAccount](r, r.client.CoreV1().RESTClient(), "serviceaccounts", namespace, "")
}

// PersistentVolumeClaims lists those of a namespace, or with "" of all.
func (r *Reader) PersistentVolumeClaims(namespace string) Items[*corev1.PersistentVolumeClaim] {
	return builtIn[*corev1.PersistentVolumeClaim](r, r.client.CoreV1().RESTClient(), "persistentvolumeclaims", namespace, "")
}

// PersistentVolumes lists them all.
func (r *Reader) PersistentVolumes() Items[*corev1.PersistentVolume] {
	return builtIn[*corev1.PersistentVolume](r, r.client.CoreV1().RESTClient(), "persistentvolumes", "", "")
}

// StorageClasses lists them all.
func (r *Reader) StorageClasses() Items[*storagev1.StorageClass] {
	return builtIn[*storagev1.StorageClass](r, r.client.StorageV1().RESTClient(), "storageclasses", "", "")
}

// EndpointSlices lists those of a namespace, or with "" of all.
func (r *Reader) EndpointSlices(namespace string) Items[*discoveryv1.EndpointSlice] {
	return builtIn[*discoveryv1.EndpointSlice](r, r.client.DiscoveryV1().RESTClient(), "endpointslices", namespace, "")
}

// NetworkPolicies lists those of a namespace, or with "" of all.
func (r *Reader) NetworkPolicies(namespace string) Items[*networkingv1.NetworkPolicy] {
	return builtIn[*networkingv1.NetworkPolicy](r, r.client.NetworkingV1().RESTClient(), "networkpolicies", namespace, "")
}

// Ingresses lists those of a namespace, or with "" of all.
func (r *Reader) Ingresses(namespace string) Items[*networkingv1.Ingress] {
	return builtIn[*networkingv1.Ingress](r, r.client.NetworkingV1().RESTClient(), "ingresses", namespace, "")
}

// IngressClasses lists them all.
func (r *Reader) IngressClasses() Items[*networkingv1.IngressClass] {
	return builtIn[*networkingv1.IngressClass](r, r.client.NetworkingV1().RESTClient(), "ingressclasses", "", "")
}

// Deployments lists those of a namespace, or with "" of all.
func (r *Reader) Deployments(namespace string) Items[*appsv1.Deployment] {
	return builtIn[*appsv1.Deployment](r, r.client.AppsV1().RESTClient(), "deployments", namespace, "")
}

// ReplicaSets lists those of a namespace, or with "" of all.
func (r *Reader) ReplicaSets(namespace string) Items[*appsv1.ReplicaSet] {
	return builtIn[*appsv1.ReplicaSet](r, r.client.AppsV1().RESTClient(), "replicasets", namespace, "")
}

// StatefulSets lists those of a namespace, or with "" of all.
func (r *Reader) StatefulSets(namespace string) Items[*appsv1.StatefulSet] {
	return builtIn[*appsv1.StatefulSet](r, r.client.AppsV1().RESTClient(), "statefulsets", namespace, "")
}

// DaemonSets lists those of a namespace, or with "" of all.
func (r *Reader) DaemonSets(namespace string) Items[*appsv1.DaemonSet] {
	return builtIn[*appsv1.DaemonSet](r, r.client.AppsV1().RESTClient(), "daemonsets", namespace, "")
}

// HorizontalPodAutoscalers lists those of a namespace, or with "" of all.
func (r *Reader) HorizontalPodAutoscalers(namespace string) Items[*autoscalingv2.HorizontalPodAutoscaler] {
	return builtIn[*autoscalingv2.HorizontalPodAutoscaler](r, r.client.AutoscalingV2().RESTClient(), "horizontalpodautoscalers", namespace, "")
}

// Leases lists those of a namespace, or with "" of all.
func (r *Reader) Leases(namespace string) Items[*coordinationv1.Lease] {
	return builtIn[*coordinationv1.Lease](r, r.client.CoordinationV1().RESTClient(), "leases", namespace, "")
}

// Roles lists those of a namespace, or with "" of all.
func (r *Reader) Roles(namespace string) Items[*rbacv1.Role] {
	return builtIn[*rbacv1.Role](r, r.client.RbacV1().RESTClient(), "roles", namespace, "")
}

// RoleBindings lists those of a namespace, or with "" of all.
func (r *Reader) RoleBindings(namespace string) Items[*rbacv1.RoleBinding] {
	return builtIn[*rbacv1.RoleBinding](r, r.client.RbacV1().RESTClient(), "rolebindings", namespace, "")
}

// ClusterRoles lists them all.
func (r *Reader) ClusterRoles() Items[*rbacv1.ClusterRole] {
	return builtIn[*rbacv1.ClusterRole](r, r.client.RbacV1().RESTClient(), "clusterroles", "", "")
}

// ClusterRoleBindings lists them all.
func (r *Reader) ClusterRoleBindings() Items[*rbacv1.ClusterRoleBinding] {
	return builtIn[*rbacv1.ClusterRoleBinding](r, r.client.RbacV1().RESTClient(), "clusterrolebindings", "", "")
}

// Gateways lists those of a namespace, or with "" of all.
func (r *Reader) Gateways(namespace string) Items[*gatewayv1.Gateway] {
	return fromJSON[*gatewayv1.Gateway](r, gatewayAPI, "gateways", namespace, runtime.ContentTypeJSON)
}

// HTTPRoutes lists those of a namespace, or with "" of all.
func (r *Reader) HTTPRoutes(namespace string) Items[*gatewayv1.HTTPRoute] {
	return fromJSON[*gatewayv1.HTTPRoute](r, gatewayAPI, "httproutes", namespace, runtime.ContentTypeJSON)
}

// GatewayClasses lists them all.
func (r *Reader) GatewayClasses() Items[*gatewayv1.GatewayClass] {
	return fromJSON[*gatewayv1.GatewayClass](r, gatewayAPI, "gatewayclasses", "", runtime.ContentTypeJSON)
}

// PodsAt lists the Pods that have an address.
func (r *Reader) PodsAt(address string) Items[*corev1.Pod] {
	return builtIn[*corev1.Pod](r, r.client.CoreV1().RESTClient(), "pods", "", "status.podIP="+address)
}

// Secrets lists a namespace's Secrets without their data.
func (r *Reader) Secrets(namespace string) Items[*metav1.PartialObjectMetadata] {
	return fromJSON[*metav1.PartialObjectMetadata](r, "/api/v1", "secrets", namespace, onlyNames)
}

// Knows takes the nodes and Pods of the whole cluster from somebody who has just read them, unless they are among the unread.
func (r *Reader) Knows(nodes []*corev1.Node, pods []*corev1.Pod, unread []string) {
	if !slices.Contains(unread, "nodes") {
		r.lists[keyOf("nodes", "", "")] = Items[*corev1.Node]{nodes, true}
	}
	byNamespace := map[string][]*corev1.Pod{}
	for _, pod := range pods {
		byNamespace[pod.Namespace] = append(byNamespace[pod.Namespace], pod)
	}
	for namespace, own := range byNamespace {
		if !slices.Contains(unread, "pods") {
			r.lists[keyOf("pods", namespace, "")] = Items[*corev1.Pod]{own, true}
		}
	}
}
