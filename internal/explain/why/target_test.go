package why

import (
	"strings"
	"testing"
)

func TestTargetsAreReadAsKubectlReadsThem(t *testing.T) {
	for arguments, want := range map[string]string{
		"api": "Pod api", "pod/api": "Pod api", "po api": "Pod api", "deploy/web": "Deployment web", "Deployment web": "Deployment web",
		"deployments.apps/web": "Deployment web", "ds/a.b": "DaemonSet a.b", "cj/x": "CronJob x",
		"shop/api": "-n", "pod/": "name one", "a b c": "name one", "cm/web": "not a kind",
		"svc/web": "Service web", "ingresses/a": "Ingress a", "user/https://id/7": "User https://id/7",
	} {
		target, err := ParseTarget("shop", strings.Fields(arguments))
		got := target.Kind + " " + target.Name
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", arguments, got, want)
		}
	}
}
