package early

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/flags"
	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/nginxconf"
)

// NginxVersion is the version that the image's tag stands for.
func NginxVersion() string { return cmp.Or(os.Getenv("NGINX_VERSION"), "1.27.5") }

// StartNginx acts on nginx's command line, and exits unless this process is to serve. Checking certificates,
// patterns and host names takes package late, which passes fullCheck. If that is needed and nil, so is the result.
func StartNginx(args []string, fullCheck func(*Nginx) error) (*Server, error) {
	given, err := flags.Parse(args, "c= g= p= q s= t T v V")
	if err != nil {
		return nil, err
	}
	if len(given.Operands) > 0 {
		return nil, fmt.Errorf("invalid option: %q", given.Operands[0])
	}
	if given.Has("v") || given.Has("V") {
		fmt.Fprintf(os.Stderr, "nginx version: nginx/%s\n", NginxVersion())
		os.Exit(0)
	}
	n := &Nginx{Prefix: given.Value("p", "/etc/nginx"), Globals: given.Value("g", "")}
	n.File = nginxconf.Resolve(n.Prefix, given.Value("c", "nginx.conf"))
	if n.Config, err = nginxconf.Load(n.File, n.Globals); err == nil && n.needsFullCheck() {
		if fullCheck == nil {
			return nil, nil
		}
		err = fullCheck(n)
	}
	switch {
	case given.Has("t") || given.Has("T"):
		os.Exit(n.reportTest(err, given))
	case err != nil:
		return nil, fmt.Errorf("[emerg] %w", err)
	case given.Has("s"):
		exitOn(n.signal(given.Value("s", "")))
		os.Exit(0)
	}
	server, err := n.start()
	if err != nil {
		return nil, fmt.Errorf("[emerg] %w", err)
	}
	return server, nil
}

func (n *Nginx) needsFullCheck() bool {
	for d := range n.Config.Walk {
		switch d.Name {
		case "location":
			if modifier, _ := d.Location(); strings.HasPrefix(modifier, "~") {
				return true
			}
		case "listen":
			if slices.Contains(d.Args, "ssl") {
				return true
			}
		case "proxy_pass", "ssl_certificate":
			return true
		}
	}
	return false
}

func (n *Nginx) reportTest(err error, given flags.Given) (status int) {
	if err == nil {
		err = n.checkLogs()
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "nginx: [emerg] %v\nnginx: configuration file %s test failed\n", err, n.File)
		return 1
	}
	if !given.Has("q") {
		fmt.Fprintf(os.Stderr, "nginx: the configuration file %[1]s syntax is ok\nnginx: configuration file %[1]s test is successful\n", n.File)
	}
	shown := map[string]bool{}
	for d := range n.Config.Walk {
		if file, _, _ := strings.Cut(d.Place, ":"); given.Has("T") && !shown[file] {
			shown[file] = true
			if text, err := os.ReadFile(file); err == nil {
				fmt.Printf("# configuration file %s:\n%s\n", file, text)
			}
		}
	}
	return 0
}

func (n *Nginx) pidFile() string {
	return nginxconf.Resolve(n.Prefix, n.Config.Value("pid", "/run/nginx.pid"))
}

func (n *Nginx) signal(name string) error {
	number, known := map[string]syscall.Signal{"reload": syscall.SIGHUP, "stop": syscall.SIGTERM, "quit": syscall.SIGQUIT}[name]
	if !known {
		return fmt.Errorf(`invalid option: "-s %s"`, name)
	}
	text, err := os.ReadFile(n.pidFile())
	if err != nil {
		return fmt.Errorf("[error] %w", nginxconf.Failed(fmt.Sprintf("open() %q", n.pidFile()), err))
	}
	pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
	if err != nil || pid < 1 {
		return fmt.Errorf("[error] invalid PID number %q in %q", text, n.pidFile())
	}
	if err := syscall.Kill(pid, number); err != nil {
		return fmt.Errorf("[alert] %w", nginxconf.Failed(fmt.Sprintf("kill(%d, %d)", pid, int(number)), err))
	}
	fmt.Fprint(os.Stderr, NginxLogLine("notice", "signal process started"))
	return nil
}

// NginxLogLine is a line of nginx's error log.
func NginxLogLine(level, message string) string {
	return fmt.Sprintf("%s [%s] %[3]d#%[3]d: %s\n", time.Now().UTC().Format("2006/01/02 15:04:05"), level, os.Getpid(), message)
}

func (n *Nginx) start() (*Server, error) {
	if err := n.makeTemporaryDirectories(); err != nil {
		return nil, err
	}
	sockets, err := n.Open(nil)
	if err != nil {
		return nil, err
	}
	server := &Server{Sockets: sockets, Nginx: n}
	if err := n.writePID(os.Getpid()); err != nil {
		return nil, err
	}
	if n.Config.Value("daemon", "on") == "on" {
		pid, err := server.daemonise(os.Stdout, os.Stderr)
		exitOn(err)
		exitOn(n.writePID(pid))
		os.Exit(0)
	}
	fmt.Fprint(os.Stderr, NginxLogLine("notice", "nginx/"+NginxVersion()+" (ckalab's stand-in)"), NginxLogLine("notice", "start worker processes"))
	return server, nil
}

func (n *Nginx) writePID(pid int) error {
	if err := os.WriteFile(n.pidFile(), []byte(strconv.Itoa(pid)+"\n"), 0o644); err != nil {
		return nginxconf.Failed(fmt.Sprintf("open() %q", n.pidFile()), err)
	}
	return nil
}

// makeTemporaryDirectories is where nginx fails if it is not root or its root is read-only. The stand-in leaves them empty.
func (n *Nginx) makeTemporaryDirectories() error {
	for _, http := range n.Config.All("http") {
		for kind := range strings.FieldsSeq("client_body proxy fastcgi uwsgi scgi") {
			dir := nginxconf.Resolve(n.Prefix, http.Value(kind+"_temp_path", "/var/cache/nginx/"+strings.TrimSuffix(kind, "_body")+"_temp"))
			if err := os.Mkdir(dir, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
				return nginxconf.Failed(fmt.Sprintf("mkdir() %q", dir), err)
			}
		}
	}
	return nil
}

// Log appends to the log of that name.
func (n *Nginx) Log(name, text string) error {
	if name == "stderr" {
		name = "/dev/stderr"
	}
	name = nginxconf.Resolve(n.Prefix, name)
	// A container cannot always open its own output again, as when that is a socket.
	target, _ := os.Readlink(name)
	for device, stream := range map[string]*os.File{"/dev/stdout": os.Stdout, "/dev/stderr": os.Stderr} {
		if name == device || target == device {
			_, err := stream.WriteString(text)
			return err
		}
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return nginxconf.Failed(fmt.Sprintf("open() %q", name), err)
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}

func (n *Nginx) checkLogs() error {
	formats := map[string]bool{"combined": true}
	for d := range n.Config.Walk {
		switch {
		case d.Name == "log_format":
			formats[d.Args[0]] = true
		case d.Name == "access_log" && len(d.Args) > 1 && !formats[d.Args[1]]:
			return d.Errorf("unknown log format %q", d.Args[1])
		case d.Name == "error_log", d.Name == "access_log" && d.Args[0] != "off":
			if err := n.Log(d.Args[0], ""); err != nil {
				return err
			}
		}
	}
	return nil
}

// Open checks the logs and returns the configuration's sockets. It takes what it can from those already
// open, and closes the rest of them. If it fails, they are as they were.
func (n *Nginx) Open(open []Socket) ([]Socket, error) {
	if err := n.checkLogs(); err != nil {
		return nil, err
	}
	var wanted []nginxconf.Listen
	for d := range n.Config.Walk {
		if d.Name == "server" {
			wanted = append(wanted, d.Listens()...)
		}
	}
	var sockets []Socket
	for _, l := range wanted {
		if l.Host != "[::]" && slices.ContainsFunc(wanted, func(o nginxconf.Listen) bool { return o.Port == l.Port && o.Host == nginxconf.Wildcard }) {
			l.Host = nginxconf.Wildcard
		}
		same := func(s Socket) bool { return s.Host == l.Host && s.Port == l.Port }
		if slices.ContainsFunc(sockets, same) {
			continue
		}
		if at := slices.IndexFunc(open, same); at >= 0 {
			sockets = append(sockets, open[at])
			continue
		}
		socket, err := listen(l.Host, l.Port)
		if err != nil {
			closeExcept(sockets, open)
			return nil, nginxconf.Failed(fmt.Sprintf("bind() to %s:%d", l.Host, l.Port), err)
		}
		sockets = append(sockets, socket)
	}
	closeExcept(open, sockets)
	return sockets, nil
}

func closeExcept(sockets, kept []Socket) {
	for _, socket := range sockets {
		if !slices.Contains(kept, socket) {
			// Shutting down also ends a poll that still holds the socket.
			_ = syscall.Shutdown(socket.FD, syscall.SHUT_RDWR)
			_ = syscall.Close(socket.FD)
		}
	}
}
