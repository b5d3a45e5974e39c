// Package catalogue holds the images that a lab has without a registry: their tags, their configuration
// and their files. It knows nothing of how either runtime runs them.
package catalogue

import "github.com/ckalab/ckalab/internal/cluster/embedded/layout"

// An Entry describes a repository's images.
type Entry struct {
	// releases are its tags. A version stands for its series up to there: 1.27.5 for 1, 1.27 and 1.27.0 to 1.27.5.
	releases string
	// variants may follow a release, as in 1.27-alpine, or stand alone.
	variants string
	// Lacks are common programs that it does not have.
	Lacks string

	// Server is the program that it runs until it is stopped. With none, it runs a shell.
	Server string
	// Needs are variables or mounts, by how their names begin. The server does not start without one of them.
	Needs string
	// Ports are the TCP ports on which the server listens. With none, they are unknown.
	Ports []int
	// Settings are variables or mounts, by how their names begin, that may change the ports and pages.
	Settings string
	// Site is the directory that a web server serves, and Pages are the paths that answer as the image comes.
	Site, Pages string
}

const (
	hub     = "docker.io/library/"
	rancher = "docker.io/rancher/"
	k8s     = "registry.k8s.io/"

	netshoot          = "docker.io/nicolaka/netshoot"
	curlImage         = "docker.io/curlimages/curl"
	unprivilegedNginx = "docker.io/nginxinc/nginx-unprivileged"
	addons            = "registry.ckalab.test/addons"

	debian = " stretch buster bullseye bookworm trixie"
	ubuntu = " bionic focal jammy noble"

	nginxReleases = `latest stable mainline 1.7.12 1.8.1 1.9.15 1.10.3 1.11.13 1.12.2 1.13.12 1.14.2 1.15.12 1.16.1 1.17.10 1.18.0
		1.19.10 1.20.2 1.21.6 1.22.1 1.23.4 1.24.0 1.25.5 1.26.3 1.27.5 1.28.3 1.29.8 1.30.4 1.31.5`
	nginxVariants      = "alpine slim perl otel" + debian
	kubernetesReleases = "v1.35.0 v1.36.4 " + layout.KubernetesVersion
)

// repositories holds every repository that can be pulled.
var repositories = map[string]Entry{
	hub + "busybox": {
		releases: "latest stable 1.25.1 1.26.2 1.27.2 1.28.4 1.29.3 1.30.1 1.31.1 1.32.1 1.33.1 1.34.1 1.35.0 1.36.1 1.37.0",
		variants: "glibc musl uclibc", Lacks: "bash curl",
	},
	hub + "alpine": {
		releases: `latest edge 3.4 3.5 3.6.5 3.7.3 3.8.5 3.9.6 3.10.9 3.11.13 3.12.12 3.13.12 3.14.10 3.15.11 3.16.9 3.17.10 3.18.12
			3.19.9 3.20.8 3.21.5 3.22.2 3.23.3 3.24.0`,
		Lacks: "bash curl",
	},
	hub + "ubuntu": {releases: "latest rolling xenial 16.04 18.04 20.04 22.04 24.04 26.04" + ubuntu},
	hub + "debian": {releases: "latest stable testing sid 9.13 10.13 11.11 12.12 13.3" + debian, variants: "slim"},
	hub + "bash":   {releases: "latest 4.4.23 5.0.18 5.1.16 5.2.37 5.3.3", variants: "alpine"},

	netshoot: {releases: "latest v0.14"},
	curlImage: {
		releases: `latest 7.85.0 7.86.0 7.87.0 7.88.1 8.0.1 8.1.2 8.2.1 8.3.0 8.4.0 8.5.0 8.6.0 8.7.1 8.8.0
			8.9.1 8.10.1 8.11.1 8.12.1 8.13.0 8.14.1 8.15.0 8.16.0 8.17.0`,
		Lacks: "bash",
	},

	hub + "nginx": {
		releases: nginxReleases, variants: nginxVariants, Server: "nginx", Ports: []int{80},
		Settings: "/etc/nginx /docker-entrypoint", Site: "/usr/share/nginx/html", Pages: "/ /index.html /50x.html",
	},
	unprivilegedNginx: {
		releases: nginxReleases, variants: nginxVariants, Server: "nginx", Ports: []int{8080},
		Settings: "/etc/nginx /docker-entrypoint", Site: "/usr/share/nginx/html", Pages: "/ /index.html /50x.html",
	},
	hub + "httpd": {
		releases: "latest 2.2.34 2.4.66", variants: "alpine" + debian, Server: "httpd-foreground", Ports: []int{80},
		Settings: "/usr/local/apache2/conf", Site: "/usr/local/apache2/htdocs", Pages: "/ /index.html",
	},
	hub + "caddy": {
		releases: "latest 2.6.4 2.7.6 2.8.4 2.9.1 2.10.2", variants: "alpine", Server: "caddy", Ports: []int{80},
		Settings: "/etc/caddy", Site: "/usr/share/caddy", Pages: "/ /index.html",
	},
	hub + "redis": {
		releases: "latest 3.2.12 4.0.14 5.0.14 6.0.20 6.2.21 7.0.15 7.2.12 7.4.7 8.0.5 8.2.3 8.4.0 8.6.0",
		variants: "alpine" + debian, Server: "redis-server", Ports: []int{6379},
	},
	hub + "memcached": {releases: "latest 1.4.39 1.5.22 1.6.39", variants: "alpine" + debian, Server: "memcached", Ports: []int{11211}},
	hub + "postgres": {
		releases: "latest 9.6.24 10.23 11.22 12.22 13.23 14.20 15.15 16.11 17.7 18.1", variants: "alpine" + debian,
		Server: "postgres", Needs: "POSTGRES_PASSWORD POSTGRES_HOST_AUTH_METHOD", Ports: []int{5432}, Settings: "PGPORT",
	},
	hub + "mysql": {
		releases: "latest lts 5.6.51 5.7.44 8.0.44 8.4.7 9.0.1 9.1.0 9.2.0 9.3.0 9.4.0 9.5.0", variants: "oracle debian",
		Server: "mysqld", Needs: mysqlPasswords, Ports: []int{3306}, Settings: "/etc/my MYSQL_TCP_PORT",
	},
	hub + "mariadb": {
		releases: "latest lts 10.4.34 10.5.29 10.6.24 10.11.15 11.4.9 11.8.5 12.0.2", variants: ubuntu,
		Server: "mariadbd", Needs: mysqlPasswords + " MARIADB_ROOT_PASSWORD MARIADB_RANDOM_ROOT_PASSWORD MARIADB_ALLOW_EMPTY_ROOT_PASSWORD",
		Ports: []int{3306}, Settings: "/etc/my MYSQL_TCP_PORT",
	},
	hub + "mongo": {releases: "latest 4.2.24 4.4.29 5.0.31 6.0.26 7.0.26 8.0.16 8.2.2", variants: ubuntu, Server: "mongod", Ports: []int{27017}},

	hub + "rabbitmq": {releases: "latest 3.11.28 3.12.14 3.13.7 4.0.9 4.1.6 4.2.1", variants: "management alpine", Server: "rabbitmq-server"},
	hub + "traefik":  {releases: "latest 2.10.7 2.11.31 3.0.4 3.6.2 v2.10 v2.11 v3.6", Server: "traefik"},
	hub + "haproxy": {
		releases: "latest lts 2.4.29 2.6.22 2.8.15 3.0.11 3.2.6", variants: "alpine" + debian, Server: "haproxy", Needs: "/usr/local/etc/haproxy",
	},
	"docker.io/prom/node-exporter": {releases: "latest v1.6.1 v1.7.0 v1.8.2 v1.9.1 v1.10.2", Server: "node_exporter", Ports: []int{9100}},
	"docker.io/fluent/fluent-bit":  {releases: "latest 1.9.10 2.1.10 2.2.3 3.0.7 3.1.10 3.2.10 4.0.13", Server: "fluent-bit"},

	k8s + "busybox":                 {releases: "latest 1.27.2", Lacks: "bash curl"},
	k8s + "pause":                   {releases: "latest 2.0 3.10 3.10.2", Server: "pause", Lacks: "sh bash"},
	k8s + "etcd":                    {releases: "3.7.0-0", Server: "etcd"},
	k8s + "kube-apiserver":          {releases: kubernetesReleases, Server: "kube-apiserver"},
	k8s + "kube-controller-manager": {releases: kubernetesReleases, Server: "kube-controller-manager"},
	k8s + "kube-scheduler":          {releases: kubernetesReleases, Server: "kube-scheduler"},
	k8s + "kube-proxy":              {releases: kubernetesReleases, Server: "kube-proxy"},
	k8s + "coredns/coredns":         {releases: "v1.11.4 v1.12.4 v1.13.1 v1.14.6", Server: "coredns"},

	rancher + "hardened-calico":             {releases: "v3.30.3", Server: "hardened-calico"},
	rancher + "hardened-coredns":            {releases: "v1.12.3", Server: "hardened-coredns"},
	rancher + "hardened-k8s-metrics-server": {releases: "v0.8.0", Server: "hardened-k8s-metrics-server"},
	rancher + "hardened-traefik":            {releases: "v3.6.2", Server: "hardened-traefik"},
	rancher + "nginx-ingress-controller":    {releases: "v1.14.5", Server: "nginx-ingress-controller"}, // stored labs still run it
	rancher + "klipper-helm":                {releases: "v0.9.8"},

	addons: {releases: "1", Lacks: "sh bash"},

	// ckalab's own image, under the name with which the tests of its chart install it on this cluster.
	"ckalab.test/ckalab": {releases: "1 2", Server: "ckalab", Ports: []int{8252}, Pages: "/healthz"},
}

const mysqlPasswords = "MYSQL_ROOT_PASSWORD MYSQL_RANDOM_ROOT_PASSWORD MYSQL_ALLOW_EMPTY_PASSWORD"
