package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/web"
)

// classAddress is every interface, since learners connect from other machines.
const classAddress = "0.0.0.0:8252"

type classOptions struct {
	on, trustLearners bool
	url, cert, key    string
	proxies           []string
	school            schoolOptions
}

func (o *classOptions) addFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.BoolVar(&o.on, "classroom", false, "serve a class, with each learner's lab in a sandbox")
	flags.BoolVar(&o.trustLearners, "trust-learners", false, "allow a classroom with no sandbox, in which each learner can do all that you can")
	flags.StringVar(&o.url, "url", "", "the address that the class opens, such as https://lab.example.org; one that begins with http:// turns HTTPS off (default: this machine's)")
	flags.StringVar(&o.cert, "tls-cert", "", "the PEM `file` with the certificate chain for HTTPS (default: a self-signed certificate)")
	flags.StringVar(&o.key, "tls-key", "", "the PEM `file` with the private key of --tls-cert")
	flags.StringSliceVar(&o.proxies, "trusted-proxy", nil, "the `address` or network of a reverse proxy, whose X-Forwarded-For is trusted")
	o.school.addFlags(command)
}

// classroom checks the flags. It returns nil for self-study.
func (o *classOptions) classroom(command *cobra.Command) (*web.Classroom, error) {
	school, err := o.school.provider(command, o.on)
	if err != nil {
		return nil, err
	}
	if !o.on {
		for _, name := range []string{"trust-learners", "url", "tls-cert", "tls-key", "trusted-proxy"} {
			if command.Flags().Changed(name) {
				return nil, fmt.Errorf("--%s is for a class: add --classroom, or leave it out", name)
			}
		}
		return nil, nil
	}
	class := &web.Classroom{School: school}
	if class.URL, err = publicURL(o.url); err != nil {
		return nil, err
	}
	for _, proxy := range o.proxies {
		network, err := netip.ParsePrefix(proxy)
		if ip, notOne := netip.ParseAddr(proxy); notOne == nil {
			network, err = ip.Unmap().Prefix(ip.Unmap().BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("--trusted-proxy %q is not an address or a network: write it as 127.0.0.1 or 10.0.0.0/24", proxy)
		}
		class.Proxies = append(class.Proxies, network.Masked())
	}
	switch {
	case len(o.proxies) > 0 && class.URL == nil:
		return nil, errors.New("--trusted-proxy needs the address at which the class reaches the proxy: add --url")
	case (o.cert == "") != (o.key == ""):
		return nil, errors.New("--tls-cert and --tls-key go together: give both, or neither")
	case o.cert != "" && class.URL != nil && class.URL.Scheme == "http":
		return nil, fmt.Errorf("--url %s is plain HTTP, and --tls-cert serves HTTPS: begin it with https://", o.url)
	}
	return class, nil
}

// publicURL returns an origin as browsers write it, or nil if none is given.
func publicURL(given string) (*url.URL, error) {
	if given == "" {
		return nil, nil
	}
	parsed, err := url.Parse(given)
	switch {
	case err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "" || parsed.User != nil:
		return nil, fmt.Errorf("--url %q is not a web address: write it as https://lab.example.org", given)
	case strings.Trim(parsed.Path, "/") != "" || parsed.RawQuery != "" || parsed.Fragment != "":
		return nil, fmt.Errorf("--url %q has a path, and ckalab serves only from the root: give it a host name or a port of its own", given)
	}
	return origin(parsed.Scheme, parsed.Host), nil
}

func origin(scheme, host string) *url.URL {
	usualPort := map[string]string{"http": ":80", "https": ":443"}[scheme]
	return &url.URL{Scheme: scheme, Host: strings.TrimSuffix(strings.ToLower(host), usualPort)}
}

// usualAddress is where to listen without --addr. Behind a proxy, nobody should be able to bypass it.
func (o *classOptions) usualAddress(class *web.Classroom) string {
	if class == nil || o.cert == "" && behindProxy(class, netip.MustParseAddrPort(classAddress).Port()) {
		return defaultAddress
	}
	return classAddress
}

// behindProxy says that the class reaches another server first, unless there is a --tls-cert: one
// is named, or the class opens HTTPS at another port than ours.
func behindProxy(class *web.Classroom, port uint16) bool {
	if class.URL == nil {
		return false
	}
	return len(class.Proxies) > 0 || class.URL.Scheme == "https" && cmp.Or(class.URL.Port(), "443") != strconv.Itoa(int(port))
}

// usualRunner is the runner without --runner. A class gets a bare shell only with --trust-learners.
func (o *classOptions) usualRunner(chosen string, provider cluster.Provider) (string, error) {
	containers := provider.NeedsEngine()
	switch {
	case !o.on, containers && o.trustLearners:
		return processRunner, nil
	case containers:
		return "", fmt.Errorf("--cluster %s isolates nobody: each learner could become root on this machine. "+
			"Use the default cluster, or add --trust-learners if you trust every learner with root", provider.Name())
	case chosen == processRunner && !o.trustLearners:
		return "", errors.New("--runner process gives each learner a shell as you, with access to the grades and everybody's files. " +
			"Leave it out to use the sandbox, or add --trust-learners if you would trust every learner with your password")
	}
	return sandboxRunner, nil
}

// locate completes a classroom once it is known where it listens. On any address but loopback it uses HTTPS, with
// a certificate kept in the data directory if none is given, unless --url or a proxy says otherwise.
func locate(class *web.Classroom, listening netip.AddrPort, given *certificate, folder string, log *slog.Logger) error {
	scheme, host := "http", listening.Addr().Unmap().WithZone("").String()
	exposed := !listening.Addr().IsLoopback()
	if name, err := os.Hostname(); err == nil && exposed {
		class.Names = append(class.Names, strings.ToLower(name), strings.ToLower(name)+".local")
	}
	if listening.Addr().IsUnspecified() {
		host = cmp.Or(networkAddress(), "127.0.0.1")
	}
	switch {
	case given != nil:
		scheme, class.TLS = "https", given.config()
		class.Names = append(class.Names, given.names()...)
		if names := given.names(); len(names) > 0 && !given.covers(host) {
			host = names[0]
		}
	case exposed && (class.URL == nil || class.URL.Scheme == "https" && !behindProxy(class, listening.Port())):
		if class.URL != nil {
			host = class.URL.Hostname()
		}
		own, err := ownCertificate(folder, append([]string{host, "localhost", "127.0.0.1", "::1"}, class.Names...), time.Now(), log)
		if err != nil {
			return err
		}
		scheme, class.TLS, class.Fingerprint = "https", own.config(), own.fingerprint()
	}
	if class.URL == nil {
		class.URL = origin(scheme, net.JoinHostPort(host, fmt.Sprint(listening.Port())))
	}
	return nil
}

// networkAddress is this machine's first IPv4 address that is not that of a container's bridge.
func networkAddress() string {
	interfaces, _ := net.Interfaces() // with none, the teacher gives --url
	for _, candidate := range interfaces {
		virtual := slices.ContainsFunc([]string{"docker", "br-", "virbr", "veth", "podman", "cni", "lxc", "lxd"},
			func(prefix string) bool { return strings.HasPrefix(candidate.Name, prefix) })
		if virtual || candidate.Flags&net.FlagRunning == 0 {
			continue
		}
		addresses, _ := candidate.Addrs()
		for _, address := range addresses {
			if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
				return network.IP.String()
			}
		}
	}
	return ""
}

// warnings are what the teacher must know of how the class is served.
func warnings(class *web.Classroom, listening netip.AddrPort, certificate *certificate, sandboxed bool) (all []string) {
	public, err := netip.ParseAddr(class.URL.Hostname())
	local := class.URL.Hostname() == "localhost" || err == nil && public.IsLoopback()
	switch exposed := class.TLS == nil && !listening.Addr().IsLoopback(); {
	case exposed && class.URL.Scheme == "https":
		all = append(all, "From your proxy to this server it is plain HTTP. Keep both on a network that you trust.")
	case exposed || class.URL.Scheme == "http" && !local:
		all = append(all, "This is plain HTTP beyond this machine: whoever can listen on the network can read sign-ins, yours too, and all that is typed. "+
			"Unless you trust the network, leave --url out or begin it with https://.")
	}
	if local {
		all = append(all, "Only this machine can open that address. For a class elsewhere, use --addr "+classAddress+" or --url.")
	}
	if certificate != nil && len(class.Proxies) == 0 {
		if problem := certificate.problemAt(class.URL.Hostname()); problem != "" {
			all = append(all, problem)
		}
	}
	if !sandboxed {
		all = append(all, "Labs have no sandbox: each learner can do all that you can on this machine, the grades included.")
	}
	return all
}

// introduceClass says how the class gets in.
func (a *app) introduceClass(ctx context.Context, server *web.Server, class *web.Classroom, warnings []string) error {
	code, err := server.OpenClass(ctx)
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintf(a.Err, "\nLearners join at: %s\n", server.JoinURL())
	if class.School != nil {
		warnings = append(warnings, a.introduceSchool(ctx, class)...)
	} else {
		_, _ = fmt.Fprintln(a.Err, "Class code:", code.Code)
		if !code.Open {
			_, _ = fmt.Fprintln(a.Err, "Joining by code is closed: open it on the Access page.")
		}
	}
	if class.Fingerprint != "" {
		_, _ = fmt.Fprintf(a.Err, "The certificate is self-signed, so each browser warns at first. Go on if it shows this SHA-256 fingerprint:\n%s\n", class.Fingerprint)
	}
	for _, warning := range warnings {
		_, _ = fmt.Fprintln(a.Err, "Warning:", warning)
	}
	_, _ = fmt.Fprintln(a.Err)
	return nil
}
