package school

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ckalab/ckalab/internal/confine"
)

// system stands in for the image.
var system = strings.Fields("/bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/sbin /usr/share /etc/alternatives /etc/hosts /etc/passwd /etc/group")

// bubblewrap returns the arguments that give a Pod's command its user, its environment and its
// mounts, on a read-only root.
func (s *standIn) bubblewrap(ctx context.Context, pod *corev1.Pod) ([]string, error) {
	container, user := pod.Spec.Containers[0], pod.Spec.SecurityContext
	args := []string{
		"--unshare-user", "--uid", fmt.Sprint(*user.RunAsUser), "--gid", fmt.Sprint(*user.RunAsGroup), "--cap-drop", "ALL",
		"--unshare-pid", "--as-pid-1", "--die-with-parent", "--new-session", "--proc", "/proc", "--dev", "/dev",
		"--clearenv", "--setenv", "PATH", "/usr/local/bin:/usr/bin:/bin", "--setenv", "HOME", "/home/ckalab",
		// A kubelet gives these to every container.
		"--setenv", "KUBERNETES_SERVICE_HOST", s.link.address.IP.String(),
		"--setenv", "KUBERNETES_SERVICE_PORT", fmt.Sprint(s.link.address.Port),
		"--ro-bind", s.binary, "/usr/local/bin/ckalab",
	}
	if user.SeccompProfile.Type != corev1.SeccompProfileTypeUnconfined {
		args = append(args, "--disable-userns")
	}
	for _, path := range system {
		args = append(args, "--ro-bind-try", path, path)
	}
	for _, variable := range container.Env {
		if from := variable.ValueFrom; from != nil {
			if from.FieldRef == nil || from.FieldRef.FieldPath != "status.podIP" {
				return nil, fmt.Errorf("the stand-in cannot fill in %s", variable.Name)
			}
			variable.Value = pod.Status.PodIP
		}
		args = append(args, "--setenv", variable.Name, variable.Value)
	}
	for _, mount := range container.VolumeMounts {
		volume := pod.Spec.Volumes[slices.IndexFunc(pod.Spec.Volumes, func(volume corev1.Volume) bool { return volume.Name == mount.Name })]
		folder, err := s.folderOf(ctx, pod, volume)
		if err != nil {
			return nil, fmt.Errorf("mounting %s: %w", mount.Name, err)
		}
		bind := "--bind"
		if mount.ReadOnly {
			bind = "--ro-bind"
		}
		args = append(args, bind, filepath.Join(folder, mount.SubPath), mount.MountPath)
	}
	args = append(args, "--remount-ro", "/", "--chdir", "/", "--")
	for _, word := range slices.Concat(container.Command, container.Args) {
		// The one change to a command: all of a Pod's addresses would be all of this machine's.
		args = append(args, strings.Replace(word, "--addr=0.0.0.0:", "--addr="+pod.Status.PodIP+":", 1))
	}
	return args, nil
}

// runAs gives bubblewrap's command to another user, with all that it mounts from outside the system.
func runAs(owner confine.Owner, command *exec.Cmd) error {
	if owner == confine.TheServer {
		return nil
	}
	var places []int
	var sources []string
	for i, arg := range command.Args {
		if arg == "--bind" || arg == "--ro-bind" {
			places, sources = append(places, i+1), append(sources, command.Args[i+1])
		}
	}
	// The first is the binary, which anybody can read.
	if output, err := exec.Command("chown", append([]string{"-R", fmt.Sprintf("%d:%[1]d", owner)}, sources[1:]...)...).CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	reachable, err := owner.Reachable(sources...)
	for i, path := range reachable {
		command.Args[places[i]] = path
	}
	command.Dir, command.SysProcAttr = "/", &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uint32(owner), Gid: uint32(owner)}}
	return err
}

func (s *standIn) folderOf(ctx context.Context, pod *corev1.Pod, volume corev1.Volume) (string, error) {
	files := map[string][]byte{}
	switch {
	case volume.PersistentVolumeClaim != nil:
		return filepath.Join(s.volumes, volume.PersistentVolumeClaim.ClaimName), nil
	case volume.Secret != nil:
		secret, err := s.admin.CoreV1().Secrets(namespace).Get(ctx, volume.Secret.SecretName, metav1.GetOptions{})
		if err != nil {
			return "", err
		}
		for _, item := range volume.Secret.Items {
			files[item.Path] = secret.Data[item.Key]
		}
	case strings.HasPrefix(volume.Name, "kube-api-access-"):
		token, err := s.token(ctx, pod.Spec.ServiceAccountName)
		if err != nil {
			return "", err
		}
		files["token"], files["ca.crt"], files["namespace"] = []byte(token), s.config.CAData, []byte(namespace)
	case volume.EmptyDir == nil:
		return "", errors.New("the stand-in knows no such kind of volume")
	}
	folder := filepath.Join(s.scratch, string(pod.UID), volume.Name)
	err := os.MkdirAll(folder, 0o700)
	for name, content := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, name), content, 0o600))
	}
	return folder, err
}
