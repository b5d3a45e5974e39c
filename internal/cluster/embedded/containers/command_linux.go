package containers

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	api "k8s.io/cri-api/pkg/apis/runtime/v1"

	"github.com/ckalab/ckalab/internal/cluster/embedded/isolate"
)

const defaultPath = "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"

// A user is who a container runs as.
type user struct {
	UID, GID uint32
	Home     string
}

// userOf takes the Pod's ids ahead of the image's, and looks names up in the image.
func (r *Runtime) userOf(ctx context.Context, image Image, security *api.LinuxContainerSecurityContext) (user, error) {
	layer, err := r.node.Images.Layer(ctx, image, true)
	if err != nil {
		return user{}, err
	}
	name, group, _ := strings.Cut(image.Config.User, ":")
	if id := security.GetRunAsUser(); id != nil && strconv.FormatInt(id.Value, 10) != name {
		name, group = strconv.FormatInt(id.Value, 10), ""
	}
	if id := security.GetRunAsGroup(); id != nil {
		group = strconv.FormatInt(id.Value, 10)
	}
	name = cmp.Or(name, "0")
	found := user{Home: "/"}
	if account := lookUpAccount(layer, "/etc/passwd", name); len(account) > 5 {
		name, group, found.Home = account[2], cmp.Or(group, account[3]), account[5]
	}
	if account := lookUpAccount(layer, "/etc/group", group); account != nil {
		group = account[2]
	}
	uid, err := strconv.ParseUint(name, 10, 32)
	if err != nil {
		return user{}, fmt.Errorf("the image has no user %q", name)
	}
	gid, err := strconv.ParseUint(cmp.Or(group, "0"), 10, 32)
	if err != nil {
		return user{}, fmt.Errorf("the image has no group %q", group)
	}
	found.UID, found.GID = uint32(uid), uint32(gid)
	return found, nil
}

// lookUpAccount returns the fields of the line with that name or number.
func lookUpAccount(layer, file, name string) []string {
	tree, err := isolate.OpenTree(layer)
	if err != nil {
		return nil
	}
	defer tree.Close()
	accounts, err := tree.OpenFile(file, os.O_RDONLY)
	if err != nil {
		return nil // an image need not have it
	}
	defer func() { _ = accounts.Close() }()
	text, _ := io.ReadAll(io.LimitReader(accounts, 1<<20))
	for line := range strings.Lines(string(text)) {
		if fields := strings.Split(line, ":"); len(fields) > 2 && (fields[0] == name || fields[2] == name) {
			return fields
		}
	}
	return nil
}

// commandOf joins the Pod's settings with the image's. A command replaces the image's entrypoint and its arguments too.
func (r *Runtime) commandOf(c *container, s *sandbox) isolate.Command {
	config, image := c.Config, c.Image.Config
	args := slices.Concat(config.Command, config.Args)
	switch {
	case len(config.Command) > 0:
	case len(config.Args) > 0:
		args = slices.Concat(image.Entrypoint, config.Args)
	default:
		args = slices.Concat(image.Entrypoint, image.Cmd)
	}
	environment := []string{defaultPath, "HOSTNAME=" + r.hostName(s), "HOME=" + c.User.Home}
	if config.Tty {
		environment = append(environment, "TERM=xterm")
	}
	environment = append(environment, image.Env...)
	for _, variable := range config.Envs {
		environment = append(environment, variable.Key+"="+string(variable.Value))
	}
	rights, capabilities := r.node.Monitor.rights(), config.GetLinux().GetSecurityContext().GetCapabilities()
	rights.UID, rights.GID = c.User.UID, c.User.GID
	rights.Drop, rights.Keep = capabilities.GetDropCapabilities(), capabilities.GetAddCapabilities()
	return isolate.Command{
		Args: args, Env: lastOfEachName(environment), Dir: cmp.Or(config.WorkingDir, image.WorkingDir, "/"),
		Terminal: config.Tty, Workload: true, Rights: rights,
	}
}

func lastOfEachName(environment []string) (kept []string) {
	places := map[string]int{}
	for _, variable := range environment {
		name, _, _ := strings.Cut(variable, "=")
		if place, seen := places[name]; seen {
			kept[place] = variable
		} else {
			places[name], kept = len(kept), append(kept, variable)
		}
	}
	return kept
}

// rootOf is a container's image, with its Pod's files and its volumes, which are paths on the node.
func (r *Runtime) rootOf(ctx context.Context, c *container, s *sandbox) (*isolate.Root, error) {
	layer, err := r.node.Images.Layer(ctx, c.Image, c.User.UID == 0)
	if err != nil {
		return nil, err
	}
	readOnly, podDir := c.Config.GetLinux().GetSecurityContext().GetReadonlyRootfs(), r.sandboxDir(s.Status.Id)
	root := &isolate.Root{Dir: layer, Changes: r.changesDir(c), ClosedTop: c.User.UID != 0, ReadOnly: readOnly}
	if c.Image.FromCatalogue {
		root.Mounts = append(root.Mounts, hostPrograms)
	}
	for _, m := range []isolate.Mount{
		{Source: filepath.Join(podDir, "hostname"), Target: "/etc/hostname", ReadOnly: readOnly},
		{Source: filepath.Join(podDir, "resolv.conf"), Target: "/etc/resolv.conf", ReadOnly: readOnly},
		{Source: r.sharedMemory(s), Target: "/dev/shm"},
	} {
		if !slices.ContainsFunc(c.Config.Mounts, func(given *api.Mount) bool { return given.ContainerPath == m.Target }) {
			root.Mounts = append(root.Mounts, m)
		}
	}
	for _, m := range c.Config.Mounts {
		if m.Image != nil {
			return nil, fmt.Errorf("this lab cannot mount an image as a volume, as at %s: use an init container and an emptyDir", m.ContainerPath)
		}
		if m.HostPath == "/lib/modules" && c.systemProgram() == proxyProgram {
			continue // kubeadm's manifest asks for it, but a node has none, and its /lib is read-only
		}
		// Like containerd, it makes a hostPath that has no type and does not exist.
		if err := r.files.MkdirAll(m.HostPath); err != nil {
			return nil, err
		}
		root.Mounts = append(root.Mounts, isolate.Mount{From: r.node.Root, Source: m.HostPath, Target: m.ContainerPath, ReadOnly: m.Readonly})
	}
	return root, nil
}

func (r *Runtime) changesDir(c *container) string {
	if r.node.ChangesInMemory {
		return filepath.Join(r.node.Memory, c.Status.Id)
	}
	return r.containerDir(c.Status.Id)
}
