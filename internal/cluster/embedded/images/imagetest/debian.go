package imagetest

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

// BusyBox pushes Debian's BusyBox, with every applet in /bin. Its command is sh.
func BusyBox(t testing.TB, host string) (reference string) {
	t.Helper()
	b, _ := withBusyBox(t)
	return b.push(host, "debian/busybox:1", layout.ImageConfig{Cmd: []string{"sh"}})
}

// Nginx pushes Debian's nginx, with BusyBox. It starts as root, runs two workers as www-data, serves
// "Welcome to nginx!" from /usr/share/nginx/html on port 80, and logs to its standard output and error.
func Nginx(t testing.TB, host string) (reference string) {
	t.Helper()
	b, root := withBusyBox(t)
	b.program("/usr/sbin/nginx", root+"/usr/sbin/nginx", root)
	for _, at := range []string{"/etc/nginx/mime.types", "/usr/share/nginx/html/index.html"} {
		b.copy(at, root+at, 0o644)
	}
	configuration, err := os.ReadFile(root + "/etc/nginx/nginx.conf")
	must(t, err)
	b.texts(map[string]string{
		"/var/lib/nginx/": "",
		// A worker for each core would make a test's memory depend on the machine.
		"/etc/nginx/nginx.conf":          strings.Replace(string(configuration), "worker_processes auto;", "worker_processes 2;", 1),
		"/etc/nginx/conf.d/default.conf": "server {\n\tlisten 80;\n\troot /usr/share/nginx/html;\n}\n",
	})
	b.symlink("/var/log/nginx/access.log", "/dev/stdout")
	b.symlink("/var/log/nginx/error.log", "/dev/stderr")
	return b.push(host, "debian/nginx:1", layout.ImageConfig{Cmd: []string{"nginx", "-g", "daemon off;"}, StopSignal: "SIGQUIT"})
}

// Redis pushes Debian's redis-server and redis-cli, with BusyBox. It serves anybody on port 6379, from /data.
func Redis(t testing.TB, host string) (reference string) {
	t.Helper()
	b, root := withBusyBox(t)
	for _, at := range []string{"/usr/bin/redis-server", "/usr/bin/redis-cli"} {
		b.program(at, root+at, root)
	}
	b.texts(map[string]string{"/data/": ""})
	return b.push(host, "debian/redis:7", layout.ImageConfig{Cmd: []string{"redis-server", "--protected-mode", "no"}, WorkingDir: "/data"})
}

// withBusyBox starts an image, and returns the directory that holds Debian's packages.
func withBusyBox(t testing.TB) (b *builder, root string) {
	t.Helper()
	root = filepath.Join(cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join(os.Getenv("HOME"), ".cache")), "ckalab-ci", "debian")
	if _, err := os.Stat(root); err != nil {
		stop := t.Skipf
		if os.Getenv("CI") != "" {
			stop = t.Fatalf
		}
		stop("Debian's packages are missing (%v): run tools/test-images.sh", err)
	}
	busybox := root + "/usr/bin/busybox"
	if _, err := os.Stat(busybox); err != nil {
		busybox = root + "/bin/busybox" // before Debian 13
	}
	applets, err := exec.CommandContext(t.Context(), busybox, "--list").Output()
	must(t, err)
	b = newBuilder(t)
	for applet := range strings.FieldsSeq(string(applets)) {
		b.symlink("/bin/"+applet, "busybox")
	}
	b.program("/bin/busybox", busybox, root)
	return b, root
}

// libraryPath lists where Debian's packages under root keep their libraries.
func libraryPath(root string) string {
	if root == "" {
		return ""
	}
	var all []string
	for _, pattern := range []string{"/lib/*-linux-*", "/usr/lib/*-linux-*"} {
		found, _ := filepath.Glob(root + pattern) // the patterns are well formed
		all = append(all, found...)
	}
	return strings.Join(all, ":")
}
