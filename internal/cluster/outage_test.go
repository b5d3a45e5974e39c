package cluster_test

import (
	"errors"
	"net/http"
	"testing"
	"testing/synctest"

	"github.com/ckalab/ckalab/internal/cluster"
)

// flaky fails so many times, and then answers.
type flaky struct {
	failures int
	asked    string
}

func (f *flaky) RoundTrip(request *http.Request) (*http.Response, error) {
	if f.failures--; f.failures >= 0 {
		return nil, errors.New("connection refused")
	}
	f.asked = request.URL.RawQuery
	return &http.Response{StatusCode: http.StatusOK, Body: http.NoBody}, nil
}

func TestOnlyWatchesOutlastAnOutageAndThenListAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, c := range []struct {
			query            string
			failures, status int
			asked            string
		}{
			{"limit=1", 1, 0, ""},
			{"resourceVersion=9&watch=true", 0, http.StatusOK, "resourceVersion=9&watch=true"},
			{"resourceVersion=9&watch=true", 500, http.StatusGone, "resourceVersion=9&watch=true"},
			{"resourceVersion=9&sendInitialEvents=true&watch=true", 500, http.StatusOK, "sendInitialEvents=true&watch=true"},
		} {
			server, status := &flaky{failures: c.failures}, 0
			request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, "https://lab.invalid/api/v1/pods?"+c.query, nil)
			if response, err := cluster.OutlastOutages(server).RoundTrip(request); err == nil {
				status = response.StatusCode
				_ = response.Body.Close()
			}
			if status != c.status || server.asked != c.asked {
				t.Errorf("%s after %d failures: status %d, having asked %q", c.query, c.failures, status, server.asked)
			}
		}
	})
}
