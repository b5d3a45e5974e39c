package catalogue

import (
	"cmp"
	"path"
	"strings"

	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

// A base is the distribution that an image is built on.
type base int

const (
	scratchBase base = iota
	busyBoxBase
	alpineBase
	debianBase
)

func (i Image) base() base {
	name := path.Base(i.repository)
	switch {
	case name == "busybox":
		return busyBoxBase
	case strings.Contains(i.tag, "alpine") || listed("alpine bash caddy traefik netshoot curl klipper-helm", name):
		return alpineBase
	case i.repository == addons || strings.HasPrefix(i.repository, k8s):
		return scratchBase
	}
	return debianBase
}

// Config says how to run the image's containers.
func (i Image) Config() layout.ImageConfig {
	config := layout.ImageConfig{Env: []string{"PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"}}
	switch i.Server {
	case "":
		i.configureShell(&config)
	case "nginx":
		config.Entrypoint, config.Cmd = []string{"/docker-entrypoint.sh"}, []string{"nginx", "-g", "daemon off;"}
		config.Env, config.StopSignal = append(config.Env, "NGINX_VERSION="+i.version()), "SIGQUIT"
		if i.repository == unprivilegedNginx {
			config.User = "101"
		}
	case "httpd-foreground":
		config.Cmd, config.WorkingDir = []string{i.Server}, apachePrefix
		config.Env = append(config.Env, "HTTPD_PREFIX="+apachePrefix, "HTTPD_VERSION="+i.version())
	case "caddy":
		config.Cmd, config.WorkingDir = strings.Fields("caddy run --config /etc/caddy/Caddyfile --adapter caddyfile"), "/srv"
	case "pause":
		config.Entrypoint, config.User = []string{"/pause"}, "65535:65535"
	case "coredns":
		config.Entrypoint, config.User = []string{"/coredns"}, "65532:65532"
	case layout.APIServerProgram, layout.ControllerManagerProgram, layout.SchedulerProgram:
		config.Entrypoint, config.Env = []string{i.Server}, append(config.Env, layout.VersionVariable+"="+i.tag)
	case "ckalab":
		config.Entrypoint, config.Cmd = []string{i.Server}, strings.Fields("serve --no-open --data /data")
	default:
		if i.hasEntrypointScript() {
			config.Entrypoint, config.Cmd = []string{"docker-entrypoint.sh"}, []string{i.Server}
		} else {
			config.Entrypoint = []string{i.Server}
		}
	}
	return config
}

func (i Image) configureShell(config *layout.ImageConfig) {
	switch {
	case i.repository == addons:
		config.User = "65532"
	case i.repository == curlImage:
		config.Entrypoint, config.Cmd = []string{"docker-entrypoint.sh"}, []string{"curl"}
		config.User, config.WorkingDir = "curl_user", "/home/curl_user"
	case listed(i.Lacks, "bash"):
		config.Cmd = []string{"sh"}
	default:
		config.Cmd = []string{"bash"}
	}
}

func (i Image) hasEntrypointScript() bool {
	return listed("redis-server memcached postgres mysqld mariadbd mongod rabbitmq-server traefik haproxy curl", i.mainProgram())
}

// mainProgram is the one that gets a container's arguments if they are not a command.
func (i Image) mainProgram() string { return cmp.Or(i.Server, path.Base(i.repository)) }
