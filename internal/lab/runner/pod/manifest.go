package pod

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/ckalab/ckalab/internal/lab/wire"
)

const (
	// Port is where a lab's agent listens.
	Port = 8253
	// AddressEnv gives the agent its Pod's address.
	AddressEnv = "POD_IP"
	// IdentityFlag is the agent's flag for the directory that Listen takes.
	IdentityFlag = "identity"

	learnerLabel = "ckalab/learner"
	// labNote is the name of the lab's StateDir, and shapeNote a digest of all that made its Pod.
	labNote, shapeNote = "ckalab/lab", "ckalab/shape"

	homeInside, stateInside, identityInside = "/home/learner", "/var/lib/ckalab", "/etc/ckalab"
	socketInside                            = "/tmp/lab/agent"

	// imageUser is the one in the Dockerfile.
	imageUser    = 10001
	graceSeconds = 15
)

// labels are those of every lab of this installation.
func (r *Runner) labels() labels.Set {
	return labels.Set{"app.kubernetes.io/name": "ckalab", "app.kubernetes.io/component": "lab", "app.kubernetes.io/instance": r.owner.name}
}

// manifest is a lab's Pod, as yet with no owner. Each run of one lab has the same name, so the host
// itself never lets two of them use the same etcd data.
func (r *Runner) manifest(spec wire.Spec) (*corev1.Pod, error) {
	home, err := r.subPath(spec.Home)
	if err != nil {
		return nil, err
	}
	state, err := r.subPath(spec.StateDir)
	if err != nil {
		return nil, err
	}
	// A resumed lab can reuse a Pod that matches this manifest in everything except Resume.
	first := spec
	first.Resume = false
	shape, err := json.Marshal([]any{r.podSpec(first, home, state), r.authority.certificate.Leaf.Raw})
	if err != nil {
		return nil, err
	}
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Name: fmt.Sprintf("%s-lab-%.8x", r.owner.name, sha256.Sum256([]byte(state))), Namespace: r.options.Namespace,
			Labels:      labels.Merge(r.labels(), labels.Set{learnerLabel: spec.ID}),
			Annotations: map[string]string{labNote: path.Base(state), shapeNote: fmt.Sprintf("%.16x", sha256.Sum256(shape))},
		},
		Spec: r.podSpec(spec, home, state),
	}, nil
}

func (r *Runner) subPath(folder string) (string, error) {
	relative, err := filepath.Rel(r.options.ClaimPath, folder)
	if err != nil || relative == "." || !filepath.IsLocal(relative) {
		return "", fmt.Errorf("a Pod cannot have %s, which is not a directory of the labs' volume at %s", folder, r.options.ClaimPath)
	}
	return filepath.ToSlash(relative), nil
}

func (r *Runner) podSpec(spec wire.Spec, home, state string) corev1.PodSpec {
	spec.Home, spec.StateDir, spec.Socket, spec.Spare = homeInside, stateInside, socketInside, false
	if r.options.Disk > 0 {
		spec.LargestFile = max(r.options.Disk, etcdFile)
	}
	if spec.Containers.Real {
		r.boxContainers(&spec)
	}
	encoded, _ := json.Marshal(spec) // plain data
	settings := r.options.Settings
	pod := corev1.PodSpec{
		Containers: []corev1.Container{{
			Name: "lab", Image: r.options.Image, ImagePullPolicy: settings.ImagePullPolicy,
			Command: []string{"ckalab"},
			Args:    []string{wire.AgentCommand, "--" + IdentityFlag, identityInside, string(encoded)},
			Env: []corev1.EnvVar{
				{Name: AddressEnv, ValueFrom: &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{FieldPath: "status.podIP"}}},
				{Name: "LANG", Value: "C.UTF-8"}, {Name: "USER", Value: "learner"},
			},
			Ports:     []corev1.ContainerPort{{Name: "agent", ContainerPort: Port}},
			Resources: settings.resources(),
			// The rest of StateDir is the journal and the baseline, which no lab may see.
			VolumeMounts: []corev1.VolumeMount{
				{Name: "learners", SubPath: home, MountPath: homeInside},
				{Name: "learners", SubPath: path.Join(state, wire.ClusterFolder), MountPath: path.Join(stateInside, wire.ClusterFolder)},
				{Name: "learners", SubPath: path.Join(state, wire.IdentityFolder), MountPath: identityInside, ReadOnly: true},
				{Name: "tmp", MountPath: "/tmp"},
			},
			SecurityContext: &corev1.SecurityContext{
				AllowPrivilegeEscalation: new(false), ReadOnlyRootFilesystem: new(true),
				Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
			},
			TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
		}},
		Volumes: []corev1.Volume{
			{Name: "learners", VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: r.options.Claim}}},
			{Name: "tmp", VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}},
		},
		// The server's user, so that each can use the other's files. With an fsGroup, each start
		// would go over the whole volume.
		SecurityContext: &corev1.PodSecurityContext{
			RunAsNonRoot: new(true), RunAsUser: new(int64(cmp.Or(os.Getuid(), imageUser))), RunAsGroup: new(int64(cmp.Or(os.Getgid(), imageUser))),
			SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		},
		// A restarted agent would have lost its shells without the server knowing.
		RestartPolicy: corev1.RestartPolicyNever, TerminationGracePeriodSeconds: new(int64(graceSeconds)),
		AutomountServiceAccountToken: new(false), EnableServiceLinks: new(false),
		// The pause container then reaps what the learner's shells leave.
		ShareProcessNamespace: new(true),
		// No name server can be reached, and this way a lookup fails at once.
		Hostname: "ckalab", DNSPolicy: corev1.DNSNone, DNSConfig: &corev1.PodDNSConfig{Nameservers: []string{"127.0.0.1"}},

		NodeSelector: settings.NodeSelector, Tolerations: settings.Tolerations, Affinity: settings.Affinity,
		PriorityClassName: settings.PriorityClassName, ImagePullSecrets: settings.ImagePullSecrets,
	}
	if settings.RuntimeClassName != "" {
		pod.RuntimeClassName = &settings.RuntimeClassName
	}
	if spec.Containers.Real {
		allowNamespaces(&pod)
	}
	return pod
}
