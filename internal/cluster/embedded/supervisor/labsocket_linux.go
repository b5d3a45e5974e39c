package supervisor

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/rpc"
	"path"
	"time"

	"golang.org/x/net/netutil"

	"github.com/ckalab/ckalab/internal/cluster/embedded"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
	"github.com/ckalab/ckalab/internal/cluster/embedded/session"
)

const (
	largestQuestion = 4 << 10
	mostQuestions   = 16
)

// serveLabSocket lets the ssh, scp and ckalab of a node work. It answers two of the agent's routes. The agent's own
// socket must stay out of a node's reach, since it runs commands on the host.
func (m *machines) serveLabSocket(n *node, host *rpc.Client) error {
	if err := n.mountSocketDir(layout.LabSocket); err != nil {
		return err
	}
	dir, onNode := n.socketDir(layout.LabSocket), path.Dir(layout.LabSocket)
	logins, err := net.Listen("unix", path.Join(dir, session.LoginSocket))
	if err != nil {
		return err
	}
	requests, err := net.Listen("unix", path.Join(dir, path.Base(layout.LabSocket)))
	if err != nil {
		return err
	}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /nodes/{name}/shell", func(w http.ResponseWriter, r *http.Request) {
		if _, err := m.profile.Node(r.PathValue("name")); err != nil {
			http.Error(w, err.Error(), http.StatusUnprocessableEntity)
			return
		}
		_ = json.NewEncoder(w).Encode([]string{layout.Executable, session.LoginCommand, path.Join(onNode, session.LoginSocket), r.PathValue("name")})
	})
	routes.HandleFunc("POST /questions", func(w http.ResponseWriter, r *http.Request) {
		var answer []byte
		question, err := io.ReadAll(r.Body)
		if err == nil {
			err = embedded.Call(r.Context(), host, "Host.Ask", question, &answer)
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusUnprocessableEntity)
			return
		}
		_, _ = w.Write(answer)
	})
	routes.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, fmt.Sprintf("this does not work on the node %s: use kubectl, ssh and systemctl", n.name), http.StatusUnprocessableEntity)
	})
	server := &http.Server{Handler: http.MaxBytesHandler(routes, largestQuestion), ReadHeaderTimeout: time.Minute}
	background("the ssh server of "+n.name, func() error { return session.Serve(logins, m.login) })
	background("the lab's socket on "+n.name, func() error { return server.Serve(netutil.LimitListener(requests, mostQuestions)) })
	return nil
}
