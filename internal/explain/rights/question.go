package rights

import (
	"fmt"
	"slices"
	"strings"

	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/restmapper"

	"github.com/ckalab/ckalab/plain"
)

const accountPrefix = "system:serviceaccount:"

// A Question is whether somebody may do one thing.
type Question struct {
	// User is empty for any member of the groups.
	User   string
	Groups []string
	// Path is a URL such as /healthz. With one, only the Verb of the rest counts.
	Path string
	authorizationv1.ResourceAttributes
}

// AccountName is the user name of a ServiceAccount.
func AccountName(namespace, name string) string { return accountPrefix + namespace + ":" + name }

func (q Question) account() (namespace, name string, is bool) {
	rest, is := strings.CutPrefix(q.User, accountPrefix)
	namespace, name, _ = strings.Cut(rest, ":")
	return namespace, name, is
}

// allGroups adds those that authentication would.
func (q Question) allGroups() []string {
	if q.User == "system:anonymous" || slices.Contains(q.Groups, "system:unauthenticated") {
		return append(slices.Clone(q.Groups), "system:unauthenticated")
	}
	groups := append(slices.Clone(q.Groups), "system:authenticated")
	if namespace, _, is := q.account(); is {
		groups = append(groups, "system:serviceaccounts", "system:serviceaccounts:"+namespace)
	}
	return groups
}

func (q Question) who() string {
	if namespace, name, is := q.account(); is {
		return "ServiceAccount " + namespace + "/" + name
	}
	if q.User == "" {
		return "A member of " + plain.List(q.Groups, "and")
	}
	return "User " + q.User
}

func (q Question) resource() string { return strings.TrimSuffix(q.Resource+"/"+q.Subresource, "/") }

func (q Question) what() string {
	if q.Path != "" {
		return q.Verb + " " + q.Path
	}
	text := strings.TrimSpace(q.Verb + " " + q.resource() + " " + q.Name)
	if q.Namespace == "" {
		return text + " across the cluster"
	}
	return text + " in the namespace " + q.Namespace
}

// SetAction reads VERB:RESOURCE[.GROUP][/SUBRESOURCE or /NAME], or VERB:/PATH. A kind that has no namespace gets none.
func (q *Question) SetAction(client discovery.DiscoveryInterface, text string) error {
	verb, object, _ := strings.Cut(strings.TrimSpace(text), ":")
	if q.Verb = strings.ToLower(verb); verb == "" || object == "" || strings.ContainsAny(text, ", ") {
		return fmt.Errorf("cannot read %q: write one VERB:RESOURCE, as in get:pods, create:deploy or get:pods/log", text)
	}
	if strings.HasPrefix(object, "/") {
		q.Path, q.Namespace = object, ""
		return nil
	}
	name, rest, _ := strings.Cut(object, "/")
	if name == "*" {
		q.Group, q.Resource, q.Subresource = "*", "*", rest
		return nil
	}
	cached := memory.NewMemCacheClient(client)
	mapper := restmapper.NewShortcutExpander(restmapper.NewDeferredDiscoveryRESTMapper(cached), cached, nil)
	resource, err := mapper.ResourceFor(schema.ParseGroupResource(strings.ToLower(name)).WithVersion(""))
	if meta.IsNoMatchError(err) {
		return fmt.Errorf("the cluster has no resource %q: see kubectl api-resources", name)
	} else if err != nil {
		return fmt.Errorf("looking up the resource %s: %w", name, err)
	}
	served, err := cached.ServerResourcesForGroupVersion(resource.GroupVersion().String())
	if err != nil {
		return fmt.Errorf("looking up the resource %s: %w", name, err)
	}
	q.Group, q.Resource, q.Name = resource.Group, resource.Resource, rest
	for _, known := range served.APIResources {
		if known.Name == q.Resource && !known.Namespaced {
			q.Namespace = ""
		}
		if known.Name == q.Resource+"/"+rest {
			q.Subresource, q.Name = rest, ""
		}
	}
	return nil
}
