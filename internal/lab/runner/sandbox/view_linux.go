package sandbox

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Where a lab finds things. They are the same on every host, so a cluster resumes after a move.
const (
	homeInside       = "/home/learner"
	stateInside      = "/var/lib/ckalab"
	socketInside     = "/tmp/ckalab/agent"
	executableInside = "/opt/ckalab/ckalab"
)

// system is all that a lab sees of the host, read-only: programs and what they need to run.
var system = []string{
	"/bin", "/sbin", "/lib", "/lib64",
	"/usr/bin", "/usr/sbin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/share", "/usr/local/bin",
	"/etc/alternatives", "/etc/inputrc", "/etc/ld.so.cache", "/etc/localtime", "/etc/nanorc",
	"/etc/os-release", "/etc/terminfo", "/etc/vim", "/etc/vimrc", "/etc/virc",
}

// ownFiles stand in for the host's, which name its users and its neighbours.
var ownFiles = []struct{ path, content string }{
	{"/etc/passwd", "learner:x:1000:1000::" + homeInside + ":/bin/bash\nnobody:x:65534:65534::/:/bin/false\n"},
	{"/etc/group", "learner:x:1000:\nnobody:x:65534:\n"},
	{"/etc/hosts", "127.0.0.1 localhost ckalab\n::1 localhost\n"},
}

// environment is the whole of a lab's.
var environment = []string{
	"PATH=/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin", "HOME=" + homeInside,
	"USER=learner", "LOGNAME=learner", "SHELL=/bin/bash", "LANG=C.UTF-8",
}

// hostView returns bubblewrap's arguments that show those of the paths that exist, and cover
// whatever is private within them.
func hostView(shown, private []string) ([]string, error) {
	var mounts, covers []string
	private = resolved(private)
	for _, path := range shown {
		source, err := filepath.EvalSymlinks(path)
		if err != nil {
			continue
		}
		if source != path && slices.Contains(shown, source) {
			mounts = append(mounts, "--symlink", source, path)
			continue
		}
		mounts = append(mounts, "--ro-bind", source, path)
		var covered []string
		for _, secret := range private {
			if within(source, secret) {
				return nil, fmt.Errorf("labs must not see %s, but they need %s to run: keep your files in a directory of their own", secret, source)
			}
			if !within(secret, source) || slices.ContainsFunc(covered, func(done string) bool { return within(secret, done) }) {
				continue
			}
			secret = outermostClosed(secret, source)
			covered = append(covered, secret)
			covers = append(covers, cover(secret, filepath.Join(path, strings.TrimPrefix(secret, source)))...)
		}
	}
	return append(mounts, covers...), nil
}

// resolved returns the real paths of those that exist, each directory before what it holds.
func resolved(paths []string) []string {
	var found []string
	for _, path := range paths {
		absolute, err := filepath.Abs(path)
		if err != nil || path == "" {
			continue
		}
		if target, err := filepath.EvalSymlinks(absolute); err == nil {
			found = append(found, target)
		}
	}
	slices.Sort(found)
	return found
}

func within(path, folder string) bool {
	return strings.HasPrefix(path+"/", strings.TrimSuffix(folder, "/")+"/")
}

// outermostClosed returns the path, or the first directory between it and top that other users
// cannot enter: bubblewrap may be unable to reach past that one.
func outermostClosed(path, top string) string {
	for parent := filepath.Dir(path); parent != top; parent = filepath.Dir(parent) {
		if info, err := os.Stat(parent); err == nil && info.Mode()&0o001 == 0 {
			path = parent
		}
	}
	return path
}

func cover(onHost, inside string) []string {
	if info, err := os.Stat(onHost); err == nil && !info.IsDir() {
		return []string{"--ro-bind", os.DevNull, inside}
	}
	return []string{"--tmpfs", inside, "--remount-ro", inside}
}

// hostHomes are the homes that lie among the system's files, as /usr/share/home might.
func hostHomes() []string {
	own, _ := os.UserHomeDir()
	// A service's home may be / or /usr/sbin, which is no secret.
	return slices.DeleteFunc(resolved([]string{"/home", "/root", own}), func(home string) bool {
		return slices.ContainsFunc(resolved(system), func(needed string) bool { return within(needed, home) })
	})
}
