package catalogue

import (
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

// hostRoot is what this process puts before a path of the host.
var hostRoot = sync.OnceValue(func() string {
	if _, err := os.Stat(layout.HostDir + "/usr/bin"); err == nil {
		return layout.HostDir
	}
	return ""
})

// findOnHost returns the host's own path of a program, or nothing.
func findOnHost(name string) string {
	for _, dir := range []string{"/usr/bin/", "/bin/", "/usr/sbin/", "/sbin/"} {
		if found := resolve(hostRoot(), dir+name); found != "" {
			return found
		}
	}
	return ""
}

// resolve follows links as the host would, because in a container an absolute one would lead into the layer.
func resolve(root, name string) string {
	const mostLinks = 16
	for range mostLinks {
		target, err := os.Readlink(root + name)
		if err != nil {
			if info, err := os.Stat(root + name); err == nil && info.Mode().IsRegular() && isShared(name) {
				return name
			}
			return ""
		}
		if !path.IsAbs(target) {
			target = path.Join(path.Dir(name), target)
		}
		name = strings.TrimPrefix(target, layout.HostDir)
	}
	return ""
}

// isShared says whether a container sees that path under layout.HostDir.
func isShared(name string) bool {
	name = strings.TrimPrefix(name, "/usr")
	return slices.ContainsFunc([]string{"/bin/", "/sbin/", "/lib/", "/lib64/", "/libexec/"}, func(dir string) bool { return strings.HasPrefix(name, dir) })
}
