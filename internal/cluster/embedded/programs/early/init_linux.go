package early

import (
	"fmt"
	"os"
	"os/signal"
	"path"
	"strings"
	"syscall"
)

// Name is the program that this binary was called as.
var Name = path.Base(os.Args[0])

// Connected is the server of this process, once it has a connection or must reload. Package late carries on with it.
var Connected *Server

func init() {
	args := os.Args[1:]
	switch Name {
	case "pause":
		// kubeadm runs it so, to see that a Job can complete.
		if len(args) > 0 && strings.EqualFold(args[0], "-v") {
			announce("It has no version.")
			os.Exit(0)
		}
		pause()
	case "init":
		// No signal ends a node's process 1, since the whole node would end too.
		_ = os.WriteFile("/proc/self/comm", []byte(Name), 0) // it was started through pause's path
		reapUntil(func(os.Signal) bool { return false })
	case "containerd":
		if len(args) > 0 {
			exitOn(fmt.Errorf("%s is unknown to ckalab's stand-in for this program", args[0]))
		}
		announce("While it runs as a unit, the lab's own runtime answers on containerd's socket.")
		pause()
	case "etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler":
		waitWhileShared()
	case "coredns":
		awaitFirstQuery(args)
	case "kube-proxy":
		exitOnSignal()
		exitOn(checkProxyFlags(args))
		announce("While it runs, the lab keeps this node's rules for Services. It reads none of its settings.")
		pause()
	case "hardened-calico", "hardened-coredns", "hardened-k8s-metrics-server", "hardened-traefik", "nginx-ingress-controller":
		exitOnSignal()
		announce("It only waits.")
		pause()
	case "stress":
		exitOn(stress(args))
		os.Exit(0)
	case "nginx", "httpd", "httpd-foreground", "caddy":
		exitOnSignal()
		server, err := startWebServer(args)
		exitOn(err)
		if server != nil {
			server.wait()
			Connected = server
		}
	default:
		if s, ok := standInNamed(Name); ok {
			exitOnSignal()
			exitOn(s.run(args))
		}
	}
}

func startWebServer(args []string) (*Server, error) {
	if server, err := inherited(); server != nil || err != nil {
		return server, err
	}
	switch {
	case Name == "nginx":
		return StartNginx(args, nil)
	case Name == "caddy":
		return startCaddy(args)
	case Name == "httpd-foreground" || os.Getenv("HTTPD_PREFIX") != "":
		return startApache(args)
	}
	return startBusyBoxHTTPD(args)
}

func exitOn(err error) {
	if err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", Name, err)
		os.Exit(1)
	}
}

// Reloads gets a value when nginx is to read its configuration again.
var Reloads = make(chan os.Signal, 1)

func exitOnSignal() {
	stops := make(chan os.Signal, 1)
	signal.Notify(stops, syscall.SIGTERM, syscall.SIGINT, syscall.SIGQUIT)
	if Name == "nginx" {
		signal.Notify(Reloads, syscall.SIGHUP)
	}
	go func() {
		<-stops
		os.Exit(0)
	}()
}

func announce(what string) {
	fmt.Fprintf(os.Stderr, "This is ckalab's stand-in for %s, not the real program. %s\n", Name, what)
}

// pause waits for the signal to stop.
func pause() {
	reapUntil(func(received os.Signal) bool { return received == syscall.SIGTERM || received == syscall.SIGINT })
}

// reapUntil reaps the orphans that it inherits as process 1, and exits at a signal that ends it.
func reapUntil(ends func(os.Signal) bool) {
	signals := make(chan os.Signal, 8)
	signal.Notify(signals)
	for {
		if pid, _ := syscall.Wait4(-1, nil, syscall.WNOHANG, nil); pid <= 0 && ends(<-signals) {
			os.Exit(0)
		}
	}
}
