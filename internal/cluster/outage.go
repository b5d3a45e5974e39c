package cluster

import (
	"io"
	"net/http"
	"strings"
	"time"
)

const outagePause = 500 * time.Millisecond

// OutlastOutages wraps the transport of informers, so that they are current as soon as an API server is back.
// Left to itself, an informer waits up to a minute between tries. And if etcd was restored meanwhile, it waits
// in silence for a revision that the cluster has not reached again.
func OutlastOutages(next http.RoundTripper) http.RoundTripper { return outlasting{next} }

type outlasting struct{ next http.RoundTripper }

// WrappedRoundTripper lets client-go close the idle connections underneath.
func (o outlasting) WrappedRoundTripper() http.RoundTripper { return o.next }

func (o outlasting) RoundTrip(request *http.Request) (*http.Response, error) {
	query := request.URL.Query()
	if query.Get("watch") != "true" {
		return o.next.RoundTrip(request)
	}
	listsFirst := query.Get("sendInitialEvents") == "true"
	if listsFirst {
		query.Del("resourceVersion") // the latest, even if that is an earlier one
		request = request.Clone(request.Context())
		request.URL.RawQuery = query.Encode()
	}
	for wasDown := false; ; wasDown = true {
		response, err := o.next.RoundTrip(request)
		if err == nil && wasDown && !listsFirst {
			_ = response.Body.Close()
			return expired(request), nil
		}
		if err == nil {
			return response, nil
		}
		select {
		case <-time.After(outagePause):
		case <-request.Context().Done():
			return nil, err
		}
	}
}

// expired is the answer that makes an informer list again.
func expired(request *http.Request) *http.Response {
	const status = `{"kind":"Status","apiVersion":"v1","status":"Failure","reason":"Expired","code":410,"message":"the API server was down"}`
	return &http.Response{
		StatusCode: http.StatusGone, Request: request,
		Header: http.Header{"Content-Type": {"application/json"}}, Body: io.NopCloser(strings.NewReader(status)),
	}
}
