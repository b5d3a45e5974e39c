package kind

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/kind/pkg/apis/config/v1alpha4"

	"github.com/ckalab/ckalab/internal/cluster"
)

// A dead node is noticed after 20 seconds and not 50, as on the embedded cluster.
const (
	controllersPatch = "kind: ClusterConfiguration\ncontrollerManager:\n  extraArgs:\n    node-monitor-grace-period: 20s\n"
	kubeletPatch     = "kind: KubeletConfiguration\nnodeLeaseDurationSeconds: 12\n"
)

// offers refuses a profile that kubeadm would not make as it is written.
func (p Provider) offers(profile cluster.Profile) error {
	needs := slices.Clone(profile.Needs)
	controlPlanes := 0
	for _, node := range profile.Nodes {
		if node.ControlPlane {
			controlPlanes++
		}
		if node.Unjoined || node.Config != "" {
			needs = append(needs, cluster.NodeConfig)
		}
	}
	if err := cluster.Require(p, needs...); err != nil {
		return fmt.Errorf("profile %s: %w", profile.Name, err)
	}
	if profile.OwnSystem || controlPlanes != 1 {
		return fmt.Errorf("profile %s is not one that kubeadm makes, so %w (--cluster kind): choose another --cluster",
			profile.Name, cluster.ErrUnsupported)
	}
	return nil
}

// kindConfig names the nodes through kubeadm. Labels and taints are left to dressNodes, so that one
// cluster serves every profile with the same nodes.
func kindConfig(image string, profile cluster.Profile) *v1alpha4.Cluster {
	config := &v1alpha4.Cluster{
		Networking:           v1alpha4.Networking{APIServerAddress: "127.0.0.1"},
		KubeadmConfigPatches: []string{controllersPatch, kubeletPatch},
	}
	for _, node := range profile.Nodes {
		role, document := v1alpha4.WorkerRole, "JoinConfiguration"
		if node.ControlPlane {
			role, document = v1alpha4.ControlPlaneRole, "InitConfiguration"
		}
		config.Nodes = append(config.Nodes, v1alpha4.Node{
			Role:                 role,
			Image:                image,
			KubeadmConfigPatches: []string{fmt.Sprintf("kind: %s\nnodeRegistration:\n  name: %q\n", document, node.Name)},
		})
	}
	return config
}

// containers gives the name that kind chooses for each node's container.
func containers(clusterName string, profile cluster.Profile) map[string]string {
	names, workers := map[string]string{}, 0
	for _, node := range profile.Nodes {
		if node.ControlPlane {
			names[node.Name] = clusterName + "-control-plane"
			continue
		}
		names[node.Name] = clusterName + "-worker"
		if workers++; workers > 1 {
			names[node.Name] += strconv.Itoa(workers)
		}
	}
	return names
}

// shapeOf is equal for two labs if one's cluster can be reset for the other.
func shapeOf(image string, profile cluster.Profile) string {
	parts := []string{image, controllersPatch, kubeletPatch, strings.Join(CourseImages(), " ")}
	for _, node := range profile.Nodes {
		parts = append(parts, node.Name, strconv.FormatBool(node.ControlPlane))
	}
	return digest(strings.Join(parts, "\n"))
}

// dressNodes gives the nodes the profile's labels and taints in place of kubeadm's.
func dressNodes(ctx context.Context, client kubernetes.Interface, profile cluster.Profile) error {
	for _, want := range profile.Nodes {
		err := retry.RetryOnConflict(retry.DefaultBackoff, func() error {
			node, err := client.CoreV1().Nodes().Get(ctx, want.Name, metav1.GetOptions{})
			if err != nil {
				return err
			}
			delete(node.Labels, "node-role.kubernetes.io/control-plane")
			delete(node.Labels, corev1.LabelNodeExcludeBalancers)
			maps.Copy(node.Labels, want.Labels)
			node.Spec.Taints = want.Taints
			_, err = client.CoreV1().Nodes().Update(ctx, node, metav1.UpdateOptions{})
			return err
		})
		if err != nil {
			return fmt.Errorf("labelling and tainting %s: %w", want.Name, err)
		}
	}
	return nil
}

// checkServed refuses a Kubernetes that is too old to have the kinds in the profile's manifests.
func checkServed(client kubernetes.Interface, profile cluster.Profile) error {
	for documents := yaml.NewYAMLToJSONDecoder(bytes.NewReader(profile.Manifests)); ; {
		var object metav1.TypeMeta
		if err := documents.Decode(&object); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("reading profile %s: %w", profile.Name, err)
		}
		served, err := client.Discovery().ServerResourcesForGroupVersion(object.APIVersion)
		if err != nil && !apierrors.IsNotFound(err) {
			return err
		}
		if err == nil && slices.ContainsFunc(served.APIResources, func(r metav1.APIResource) bool { return r.Kind == object.Kind }) {
			continue
		}
		version, err := client.Discovery().ServerVersion()
		if err != nil {
			return err
		}
		return fmt.Errorf("profile %s needs %s (%s), which is not in the node image's Kubernetes %s, so %w: "+
			"leave out --kind-image, or name a newer image", profile.Name, object.Kind, object.APIVersion, version, cluster.ErrUnsupported)
	}
}
