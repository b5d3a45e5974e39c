package simulated

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"

	"github.com/distribution/reference"
)

const (
	hub        = "docker.io/library/"
	imageSize  = 50 << 20
	shellImage = "sh"
)

// catalogue maps each repository that can be pulled to the program that it runs by default.
// A key that ends in a slash stands for every repository below it.
var catalogue = map[string]string{
	hub + "nginx":     "nginx",
	hub + "httpd":     "httpd-foreground",
	hub + "redis":     "redis-server",
	hub + "memcached": "memcached",
	hub + "postgres":  "postgres",
	hub + "mysql":     "mysqld",
	hub + "mariadb":   "mariadbd",
	hub + "mongo":     "mongod",
	hub + "rabbitmq":  "rabbitmq-server",
	hub + "haproxy":   "haproxy",
	hub + "traefik":   "traefik",
	hub + "caddy":     "caddy",
	hub + "busybox":   shellImage,
	hub + "alpine":    shellImage,
	hub + "ubuntu":    shellImage,
	hub + "debian":    shellImage,
	hub + "bash":      shellImage,

	"docker.io/nginxinc/nginx-unprivileged": "nginx",
	"docker.io/prom/node-exporter":          "node_exporter",
	"docker.io/fluent/fluent-bit":           "fluent-bit",

	"registry.k8s.io/":   anyProgram,
	"docker.io/rancher/": anyProgram,
}

// anyProgram marks system images, where whatever the command names is taken to be a server.
const anyProgram = "*"

// plausibleTag admits tags such as 1.27, v1.37.2 and 7-alpine, but not a typo or 1.999.
var plausibleTag = regexp.MustCompile(`^(latest|stable|mainline|alpine|v?\d{1,2}(\.\d{1,2}){0,2})(-(alpine|slim|perl|glibc|musl|bookworm|trixie|rke2r|build|\d)[\d.]*)*$`)

// An image is a catalogue entry under one tag.
type image struct {
	repository string
	reference  string
	program    string
}

func lookUp(name string) (image, error) {
	named, err := reference.ParseDockerRef(name)
	if err != nil {
		return image{}, err
	}
	found := image{repository: named.Name(), reference: named.String()}
	for key, program := range catalogue {
		if key == found.repository || strings.HasSuffix(key, "/") && strings.HasPrefix(found.repository, key) {
			found.program = program
		}
	}
	tagged, hasTag := named.(reference.Tagged)
	if found.program == "" || hasTag && !plausibleTag.MatchString(tagged.Tag()) {
		return image{}, fmt.Errorf("failed to resolve reference %q: not found (this lab simulates a few common images, such as nginx:1.27 and busybox:1.36)", found.reference)
	}
	return found, nil
}

func (i image) id() string { return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(i.reference))) }

func (i image) digestReference() string { return i.repository + "@" + i.id() }
