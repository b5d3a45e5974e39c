package why

import (
	"fmt"
	"strings"

	"github.com/ckalab/ckalab/internal/explain/answer"
)

// The subjects of a right. Only a ServiceAccount is an object.
const (
	KindUser    = "User"
	KindGroup   = "Group"
	KindAccount = "ServiceAccount"
)

var kindsByAlias = func() map[string]string {
	kinds := map[string]string{"ingresses": "Ingress"}
	for kind, short := range map[string]string{
		"Pod": "po", "Deployment": "deploy", "DaemonSet": "ds", "StatefulSet": "sts", "ReplicaSet": "rs",
		"ReplicationController": "rc", "Job": "job", "CronJob": "cj", "PodTemplate": "podtemplate",
		"Service": "svc", "PersistentVolumeClaim": "pvc", "Node": "no", "Ingress": "ing", "HTTPRoute": "httproute", "Gateway": "gtw",
		"HorizontalPodAutoscaler": "hpa", KindUser: "user", KindGroup: "group", KindAccount: "sa", "Component": "component",
	} {
		kinds[short], kinds[strings.ToLower(kind)], kinds[strings.ToLower(kind)+"s"] = kind, kind, kind
	}
	return kinds
}()

// ParseTarget reads NAME, KIND/NAME or KIND NAME, as kubectl does.
func ParseTarget(namespace string, arguments []string) (answer.Subject, error) {
	alias, name, hasKind := strings.Cut(strings.Join(arguments, "/"), "/")
	if !hasKind {
		alias, name = "pod", alias
	}
	short, _, _ := strings.Cut(strings.ToLower(alias), ".")
	kind, known := kindsByAlias[short]
	if name == "" || len(arguments) > 2 || strings.Contains(name, "/") && kind != KindUser && kind != KindGroup {
		return answer.Subject{}, fmt.Errorf("cannot read %q: name one Pod or other object, such as api or svc/web", strings.Join(arguments, " "))
	}
	if !known {
		return answer.Subject{}, fmt.Errorf("%q is not a kind that why explains: use pod, deploy, ds, sts, rs, rc, job, cronjob, podtemplate, "+
			"svc, ingress, httproute, gateway, pvc, node or hpa, and give a namespace with -n", alias)
	}
	return answer.Subject{Kind: kind, Namespace: namespace, Name: name}, nil
}
