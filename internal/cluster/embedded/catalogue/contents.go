package catalogue

import (
	"embed"
	"strings"

	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

const apachePrefix = "/usr/local/apache2"

//go:embed files
var files embed.FS

// embedded returns one of the files, with pairs of old and new text replaced.
func embedded(name string, replacements ...string) string {
	content, err := files.ReadFile("files/" + name)
	if err != nil {
		panic(err)
	}
	return strings.NewReplacer(replacements...).Replace(string(content))
}

// addImage adds what an image has beyond its base.
func (l layer) addImage(i Image) {
	if i.hasEntrypointScript() {
		l.script("/usr/local/bin/docker-entrypoint.sh", embedded("entrypoint.sh", "PROGRAM", i.mainProgram()))
	}
	switch i.Server {
	case "":
		l.addTools(i)
	case "pause", "coredns":
		l.link("/"+i.Server, layout.Executable)
	case "etcd":
		for name := range strings.FieldsSeq("etcd etcdctl etcdutl") {
			l.link("/usr/local/bin/"+name, layout.Executable)
		}
	case "nginx":
		l.addNginx(i)
	case "httpd-foreground":
		l.ownPrograms("httpd httpd-foreground")
		l.directories(apachePrefix + "/logs")
		l.text(apachePrefix+"/conf/httpd.conf", "Listen 80\nDocumentRoot \""+i.Site+"\"\n")
		l.text(i.Site+"/index.html", "<html><body><h1>It works!</h1></body></html>\n")
	case "caddy":
		l.ownPrograms("caddy curl")
		l.text("/etc/caddy/Caddyfile", ":80 {\n\troot * "+i.Site+"\n\tfile_server\n}\n")
		l.text(i.Site+"/index.html", "<!DOCTYPE html>\n<title>Caddy works!</title>\n<h1>Congratulations!</h1>\n")
	default:
		l.link("/usr/local/bin/"+i.Server, layout.Executable)
		if dir, ok := dataDirectories[i.Server]; ok {
			l.directories(dir)
			l.giveToUser(dir)
		}
	}
}

var dataDirectories = map[string]string{
	"redis-server": "/data", "postgres": "/var/lib/postgresql/data", "mysqld": "/var/lib/mysql", "mariadbd": "/var/lib/mysql", "mongod": "/data/db",
}

func (l layer) addTools(i Image) {
	switch i.repository {
	case addons:
		l.ownPrograms("gateway-controller ingress-controller load-balancer")
	case netshoot:
		l.hostPrograms(adminPrograms)
		l.ownPrograms(networkPrograms)
	case curlImage:
		l.ownPrograms("curl")
		l.addUser("curl_user", "100", "/home/curl_user")
		l.directories("/home/curl_user")
		l.giveToUser("/home/curl_user")
	case hub + "ubuntu":
		l.osRelease("ubuntu", "Ubuntu", "24.04")
		l.hostPrograms("free pgrep pkill ps sysctl top uptime watch")
		l.ownPrograms("stress")
	case hub + "debian":
		l.ownPrograms("stress")
	}
	if i.base() != scratchBase && !listed(i.Lacks, "bash") {
		l.hostPrograms("bash")
	}
}

func (l layer) addNginx(i Image) {
	l.ownPrograms("nginx curl")
	l.addUser("nginx", "101", "/nonexistent")
	l.directories("/var/cache/nginx /docker-entrypoint.d")
	l.script("/docker-entrypoint.sh", embedded("nginx-entrypoint.sh"))
	l.link("/var/log/nginx/access.log", "/dev/stdout")
	l.link("/var/log/nginx/error.log", "/dev/stderr")
	l.text(i.Site+"/index.html", embedded("index.html"))
	l.text(i.Site+"/50x.html", "<!DOCTYPE html>\n<title>Error</title>\n<h1>An error occurred.</h1>\n")
	l.text("/etc/nginx/mime.types", embedded("mime.types"))
	if i.repository != unprivilegedNginx {
		l.text("/etc/nginx/nginx.conf", embedded("nginx.conf"))
		l.text("/etc/nginx/conf.d/default.conf", embedded("default.conf"))
		return
	}
	temporary := "http {\n"
	for kind := range strings.FieldsSeq("client_body proxy fastcgi uwsgi scgi") {
		temporary += "    " + kind + "_temp_path /tmp/" + kind + "_temp;\n"
	}
	l.text("/etc/nginx/nginx.conf", embedded("nginx.conf", "user  nginx;\n", "", "/run/nginx.pid", "/tmp/nginx.pid", "http {\n", temporary+"\n"))
	l.text("/etc/nginx/conf.d/default.conf", embedded("default.conf", " 80;", " 8080;"))
	l.giveToUser("/etc/nginx")
	l.giveToUser("/var/cache/nginx")
}

// Completion is the part of bash's start-up that a lab's terminal and its nodes share.
func Completion() string { return embedded("completion.sh") }
