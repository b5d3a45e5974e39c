package cluster

import (
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"time"
)

const outagePause = 500 * time.Millisecond

// OutlastOutages wraps the transport of informers, so that they are current as soon as an API server is back.
// Left to itself, an informer waits up to a minute between tries. And if etcd was restored meanwhile, it waits
// in silence for a revision that the cluster has not reached again.
//
// While watches wait so, other requests fail at once with the same cause. An API server that has no etcd takes
// connections and never answers, and each request would hold up the kubelet that is to start that etcd.
func OutlastOutages(next http.RoundTripper) http.RoundTripper { return &outlasting{next: next} }

type outlasting struct {
	next http.RoundTripper
	// cause is that of the last watch that was tried, and waiting counts those that will be tried again.
	cause   atomic.Pointer[error]
	waiting atomic.Int32
}

// WrappedRoundTripper lets client-go close the idle connections underneath.
func (o *outlasting) WrappedRoundTripper() http.RoundTripper { return o.next }

func (o *outlasting) RoundTrip(request *http.Request) (*http.Response, error) {
	query := request.URL.Query()
	if query.Get("watch") != "true" {
		if cause := o.cause.Load(); cause != nil && *cause != nil && o.waiting.Load() > 0 {
			if request.Body != nil {
				_ = request.Body.Close()
			}
			return nil, *cause
		}
		return o.next.RoundTrip(request)
	}
	listsFirst := query.Get("sendInitialEvents") == "true"
	if listsFirst {
		query.Del("resourceVersion") // the latest, even if that is an earlier one
		request = request.Clone(request.Context())
		request.URL.RawQuery = query.Encode()
	}
	response, err := o.tryWatch(request)
	if err == nil {
		return response, nil
	}
	o.waiting.Add(1)
	defer o.waiting.Add(-1)
	for err != nil {
		select {
		case <-time.After(outagePause):
			response, err = o.tryWatch(request)
		case <-request.Context().Done():
			return nil, err
		}
	}
	if listsFirst {
		return response, nil
	}
	_ = response.Body.Close()
	return expired(request), nil
}

func (o *outlasting) tryWatch(request *http.Request) (*http.Response, error) {
	response, err := o.next.RoundTrip(request)
	if request.Context().Err() == nil {
		o.cause.Store(&err)
	}
	return response, err
}

// expired is the answer that makes an informer list again.
func expired(request *http.Request) *http.Response {
	const status = `{"kind":"Status","apiVersion":"v1","status":"Failure","reason":"Expired","code":410,"message":"the API server was down"}`
	return &http.Response{
		StatusCode: http.StatusGone, Request: request,
		Header: http.Header{"Content-Type": {"application/json"}}, Body: io.NopCloser(strings.NewReader(status)),
	}
}
