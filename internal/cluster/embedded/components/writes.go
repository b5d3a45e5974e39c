package components

import (
	"fmt"
	"net/http"
	"os"
	"strings"

	"k8s.io/apiserver/pkg/endpoints/request"
	genericserver "k8s.io/apiserver/pkg/server"

	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

// countWrites serves layout.WritesPath. It is how an exam tells a task that was changed from one
// that was only looked at: the objects cannot, since a restart changes them too.
func countWrites(config *genericserver.Config) error {
	tally, err := os.OpenFile(layout.WritesFile, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	counting := func(next http.Handler, counts func(*http.Request) bool) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if isWrite(r) && counts(r) {
				if _, err := tally.WriteString("."); err != nil {
					http.Error(w, err.Error(), http.StatusInternalServerError)
					return
				}
			}
			next.ServeHTTP(w, r)
		})
	}
	buildChain := config.BuildHandlerChainFunc
	config.BuildHandlerChainFunc = func(api http.Handler, config *genericserver.Config) http.Handler {
		withTally := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != layout.WritesPath {
				api.ServeHTTP(w, r)
			} else if info, err := tally.Stat(); err != nil {
				http.Error(w, err.Error(), http.StatusInternalServerError)
			} else {
				_, _ = fmt.Fprint(w, info.Size())
			}
		})
		// Only the inside of the chain knows the user, and only the outside that it is impersonated.
		return counting(buildChain(counting(withTally, isByPerson), config), impersonates)
	}
	return nil
}

// isWrite leaves out dry runs, and the reviews behind `kubectl auth`.
func isWrite(r *http.Request) bool {
	return r.Method != http.MethodGet && r.Method != http.MethodHead && !r.URL.Query().Has("dryRun") &&
		!strings.HasPrefix(r.URL.Path, "/apis/authorization.k8s.io/") && !strings.HasPrefix(r.URL.Path, "/apis/authentication.k8s.io/")
}

func impersonates(r *http.Request) bool { return r.Header.Get("Impersonate-User") != "" }

func isByPerson(r *http.Request) bool {
	user, known := request.UserFrom(r.Context())
	if !known {
		return false
	}
	if account, is := strings.CutPrefix(user.GetName(), "system:serviceaccount:"); is {
		return !strings.HasPrefix(account, "kube-system:")
	}
	return !strings.HasPrefix(user.GetName(), "system:")
}
