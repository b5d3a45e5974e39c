package containers

import (
	"testing"

	"github.com/ckalab/ckalab/internal/lab/labtest"
)

const allowOnlyClient = `k apply -f - <<<"{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: only-client},
	spec: {podSelector: {matchLabels: {run: web}}, ingress: [{from: [{podSelector: {matchLabels: {app: client}}}]}]}}"
`

const webAndClient = `k run web --image=nginx:1.27 --expose --port 80 --overrides='{"spec":{"nodeName":"worker-2"}}'; idle client worker-1; ready web client
`

func TestThePodNetwork(t *testing.T) {
	t.Parallel()
	in := labtest.StartSpec(t, labtest.RealSpec(t, ""))
	play(t, in, map[string]func(scene){
		"a Service by name, until a policy blocks it": func(s scene) {
			s.run(webAndClient + `idle stranger worker-2; ready stranger`)
			s.comesToPrint(`k exec stranger -- wget -qO- web`, "Welcome to nginx!")
			s.run(allowOnlyClient)
			s.comesToPrint(`k exec stranger -- wget -qO- -T 1 web`, "download timed out")
			s.prints(`k exec client -- wget -qO- web.$NS.svc.cluster.local; k logs web | grep -c "^$(k get pod client -o jsonpath={.status.podIP}) "`, "Welcome to nginx!", "\n1\n")
			// A Pod is under the policy from its first packet.
			s.prints(`k run new --restart=Never --labels=app=client --image=busybox:1.36 -- nc -zv -w 30 $(k get pod web -o jsonpath={.status.podIP}) 80
				k run late --restart=Never --image=busybox:1.36 -- wget -qO- -T 1 web
				k wait --timeout=4m pod/new pod/late --for='jsonpath={.status.containerStatuses[0].state.terminated}'; k logs new; k logs late`, "open", "timed out")
		},
		"NodePort, headless and ExternalName": func(s scene) {
			s.run(webAndClient + `k expose pod web --name port --port 80 --type NodePort; k expose pod web --name headless --port 80 --cluster-ip None
				k create service externalname alias --external-name web.$NS.svc.cluster.local`)
			s.comesToPrint(`k exec client -- wget -qO- control-plane:$(k get service port -o jsonpath={.spec.ports[0].nodePort})`, "Welcome to nginx!")
			s.comesToPrint(`k exec client -- nslookup headless`, s.run(`k get pod web -o jsonpath={.status.podIP}`))
			s.comesToPrint(`k exec client -- wget -qO- alias`, "Welcome to nginx!")
			s.prints(`k exec client -- wget -qO- nowhere; k get --raw /api/v1/namespaces/$NS/services/web:80/proxy/`, "bad address 'nowhere'", "Welcome to nginx!")
		},
		"containerPort does not move a server, as in kubernetes#20677": func(s scene) {
			s.run(`k run web --image=nginx:1.27 --expose --port 8484; idle client; ready web client`)
			s.comesToPrint(`k get endpointslices; k exec client -- wget -qO- -T 30 web:8484`, "10.244.", "Connection refused")
		},
		"UDP": func(s scene) {
			s.run(`k run sink --image=busybox:1.36 -- nc -l -u -p 5000; k expose pod sink --port 53 --target-port 5000 --protocol UDP; idle client; ready sink client`)
			s.comesToPrint(`k exec client -- sh -c 'echo datagram | nc -u -w 1 sink 53'; k logs sink`, "datagram")
		},
		"the API server calls a webhook in a Pod": func(s scene) {
			s.run(webAndClient + `k apply -f - <<<"{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: $NS}, webhooks: [{
				name: web.example.com, sideEffects: None, admissionReviewVersions: [v1], namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: $NS}},
				clientConfig: {service: {name: web, namespace: $NS, port: 80}}, rules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [secrets]}]}]}"`)
			s.comesToPrint(`k create secret generic s --dry-run=server`, "server gave HTTP response to HTTPS client")
		},
	})

	t.Run("names need CoreDNS, and new Services need kube-proxy", func(t *testing.T) {
		s := newScene(t, in)
		s.run(webAndClient + `kubectl -n kube-system scale deployment coredns --replicas 0`)
		s.comesToPrint(`k exec client -- wget -qO- web`, "bad address")
		s.run(`kubectl -n kube-system get configmap coredns -o yaml | sed 's/^\( *\)errors$/&\n\1log\n\1rewrite name renamed.test web.'$NS'.svc.cluster.local/' | kubectl replace -f -
			kubectl -n kube-system scale deployment coredns --replicas 1`)
		s.comesToPrint(`k exec client -- wget -qO- renamed.test; kubectl -n kube-system logs -l k8s-app=kube-dns --tail -1`, "Welcome to nginx!", "CoreDNS-1.14.6", "NOERROR")

		s.run(`kubectl -n kube-system patch daemonset kube-proxy -p '{"spec":{"template":{"spec":{"nodeSelector":{"no":"node"}}}}}'
			kubectl -n kube-system wait pod -l k8s-app=kube-proxy --for=delete --timeout=4m; k expose pod web --name later --port 80`)
		s.comesToPrint(`k exec client -- wget -qO- web; k exec client -- wget -qO- -T 1 later`, "Welcome to nginx!", "timed out")
		s.run(`kubectl -n kube-system rollout undo daemonset kube-proxy`)
		s.comesToPrint(`k exec client -- wget -qO- -T 1 later`, "Welcome to nginx!")
	})
}
