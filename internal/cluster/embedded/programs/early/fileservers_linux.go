package early

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/flags"
	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/nginxconf"
)

func startBusyBoxHTTPD(args []string) (*Server, error) {
	given, err := flags.Parse(args, "f h= p= v")
	if err != nil {
		return nil, err
	}
	root := given.Value("h", ".")
	if _, err := os.ReadDir(root); err != nil {
		return nil, fmt.Errorf("can't change directory to '%s': %w", root, errors.Unwrap(err))
	}
	server := &Server{Root: root, Logs: given.Has("v")}
	if err := server.addSocket(given.Value("p", "80")); err != nil || given.Has("f") {
		return server, err
	}
	null, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	exitOn(err)
	_, err = server.daemonise(null, null)
	exitOn(err)
	os.Exit(0)
	return nil, nil
}

func (s *Server) addSocket(address string) error {
	socket, err := listenOn(address)
	s.Sockets = append(s.Sockets, socket)
	return err
}

var errUnsupported = errors.New("ckalab's stand-in only serves a directory, and cannot honour this")

// readLines passes on the words of each line that is not empty or a comment.
func readLines(file string, apply func(words []string) error) error {
	text, err := os.ReadFile(file)
	for n, line := range strings.Split(string(text), "\n") {
		if words := strings.Fields(line); len(words) > 0 && words[0][0] != '#' {
			if err := apply(words); err != nil {
				return fmt.Errorf("line %d of %s: %s: %w", n+1, file, strings.TrimSpace(line), err)
			}
		}
	}
	return err
}

func startApache(args []string) (*Server, error) {
	given, err := flags.Parse(args, "D= f=")
	if err != nil {
		return nil, err
	}
	if Name == "httpd" && given.Value("D", "") != "FOREGROUND" {
		return nil, errors.New("ckalab's stand-in for Apache runs only with -DFOREGROUND")
	}
	prefix := cmp.Or(os.Getenv("HTTPD_PREFIX"), "/usr/local/apache2")
	server := &Server{Root: prefix + "/htdocs", Product: "Apache/" + cmp.Or(os.Getenv("HTTPD_VERSION"), "2.4") + " (Unix)", Logs: true}
	err = readLines(nginxconf.Resolve(prefix, given.Value("f", "conf/httpd.conf")), func(words []string) error {
		switch {
		case len(words) != 2:
		case words[0] == "Listen":
			return server.addSocket(words[1])
		case words[0] == "DocumentRoot":
			server.Root = nginxconf.Resolve(prefix, strings.Trim(words[1], `"`))
			return nil
		case words[0] == "ServerName":
			return nil
		}
		return errUnsupported
	})
	return server.announced(err)
}

func startCaddy(args []string) (*Server, error) {
	given, err := flags.Parse(args, "c,config= a,adapter=")
	if err != nil {
		return nil, err
	}
	if strings.Join(given.Operands, " ") != "run" {
		return nil, errors.New("ckalab's stand-in has only the command run")
	}
	server, servesFiles := &Server{Root: ".", Product: "Caddy"}, false
	err = readLines(given.Value("c", "Caddyfile"), func(words []string) error {
		switch line := strings.Join(words, " "); {
		case line[0] == ':' && server.Sockets == nil && strings.TrimSuffix(line, " {") == words[0]:
			return server.addSocket(words[0])
		case len(words) == 3 && strings.HasPrefix(line, "root * "):
			server.Root = words[2]
		case line == "file_server":
			servesFiles = true
		case line != "}":
			return errUnsupported
		}
		return nil
	})
	if err == nil && !servesFiles {
		err = fmt.Errorf("a site without file_server: %w", errUnsupported)
	}
	return server.announced(err)
}

func (s *Server) announced(err error) (*Server, error) {
	if err != nil {
		return nil, err
	}
	if len(s.Sockets) == 0 {
		return nil, errors.New("no listening sockets available, shutting down")
	}
	announce(fmt.Sprintf("It serves %s on port %d.", s.Root, s.Sockets[0].Port))
	return s, nil
}
