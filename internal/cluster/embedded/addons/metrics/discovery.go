package metrics

import (
	"encoding/json"
	"net/http"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func serveDiscovery(mux *http.ServeMux) {
	serve := func(path string, body any) {
		mux.Handle("GET "+path, answer(func(*http.Request) (any, error) { return body, nil }))
	}
	// With only these verbs, the garbage collector and the namespace controller leave the API alone.
	verbs := metav1.Verbs{"get", "list"}
	described := metav1.APIGroup{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "APIGroup"}, Name: group}
	for _, version := range versions {
		groupVersion := group + "/" + version
		described.Versions = append(described.Versions, metav1.GroupVersionForDiscovery{GroupVersion: groupVersion, Version: version})
		serve("/apis/"+groupVersion, metav1.APIResourceList{
			TypeMeta:     metav1.TypeMeta{APIVersion: "v1", Kind: "APIResourceList"},
			GroupVersion: groupVersion,
			APIResources: []metav1.APIResource{
				{Name: "nodes", Kind: "NodeMetrics", Verbs: verbs},
				{Name: "pods", Kind: "PodMetrics", Verbs: verbs, Namespaced: true},
			},
		})
	}
	described.PreferredVersion = described.Versions[0]
	serve("/apis/"+group, described)
	serve("/apis", metav1.APIGroupList{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "APIGroupList"}, Groups: []metav1.APIGroup{described}})

	// The aggregator logs a missing document as an error, and asks again. Empty ones satisfy it.
	serve("/openapi/v2", json.RawMessage(`{"swagger":"2.0","info":{"title":"`+group+`","version":"v1"},"paths":{}}`))
	serve("/openapi/v3", json.RawMessage(`{"paths":{}}`))
}
