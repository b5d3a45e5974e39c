package late

import (
	"context"
	"net"
	"net/http"
	"net/url"
	"strings"
)

// lookUp returns a host's first IPv4 address, which is the only kind that a lab routes.
func lookUp(ctx context.Context, host string) (string, error) {
	if net.ParseIP(host) != nil {
		return host, nil
	}
	addresses, err := net.DefaultResolver.LookupIP(ctx, "ip4", host)
	if err != nil {
		return "", err
	}
	return addresses[0].String(), nil
}

// parseURL takes http for granted, as wget and curl do.
func parseURL(text string) (*url.URL, error) {
	if !strings.Contains(text, "://") {
		text = "http://" + text
	}
	return url.Parse(text)
}

func isWeb(target *url.URL) bool { return target.Scheme == "http" || target.Scheme == "https" }

func portOf(target *url.URL) string {
	switch {
	case target.Port() != "":
		return target.Port()
	case target.Scheme == "https":
		return "443"
	}
	return "80"
}

// setHeaders applies lines such as "Host: example.test" over a request's defaults. An empty value removes a header.
func setHeaders(request *http.Request, lines []string) {
	if user := request.URL.User; user != nil {
		password, _ := user.Password()
		request.SetBasicAuth(user.Username(), password)
	}
	given := http.Header{}
	for _, line := range lines {
		name, value, _ := strings.Cut(line, ":")
		request.Header.Del(name)
		if value = strings.TrimSpace(value); value != "" {
			given.Add(name, value)
		}
	}
	for name, values := range given {
		if name == "Host" {
			request.Host = values[0]
		} else {
			request.Header[name] = values
		}
	}
}

func headerLines(first string, header http.Header) []string {
	var text strings.Builder
	_ = header.Write(&text)
	return strings.FieldsFunc(first+"\n"+text.String(), func(r rune) bool { return r == '\r' || r == '\n' })
}

func statusLine(response *http.Response) string { return response.Proto + " " + response.Status }

// redirection is where a response sends the client, or nil.
func redirection(response *http.Response) *url.URL {
	if response.StatusCode/100 != 3 {
		return nil
	}
	target, _ := response.Location()
	return target
}
