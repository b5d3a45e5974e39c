package why

import (
	"fmt"
	"strings"
)

const scenery = `
kubectl create namespace shop; kubectl create namespace tools; kubectl config set-context --current --namespace shop
kubectl wait serviceaccount/default --for=create
pod() { echo "{apiVersion: v1, kind: Pod, metadata: {name: $1, labels: {app: $1}}, spec: {terminationGracePeriodSeconds: 0, ${3:+$3,} containers: [{name: main, $2}]}}"; echo ---; }
object() { echo "{apiVersion: $1, kind: $2, metadata: {name: $3}, $4}"; echo ---; }
deployment() { object apps/v1 Deployment $1 "spec: {selector: {matchLabels: {app: $1}}, template: {metadata: {labels: {app: $1}}, spec: {containers: [{name: main, $2}]}}}"; }
nginx='image: "nginx:1.27"' busybox='image: "busybox:1.36"' net=networking.k8s.io/v1
claim='accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}'
{
  object v1 ConfigMap settings 'data: {db-host: db}'
  object v1 Secret api-token 'stringData: {token: tulip}'
  object v1 PersistentVolume small 'spec: {storageClassName: manual, capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /mnt}}'
  object v1 PersistentVolumeClaim big "spec: {storageClassName: manual, $claim}"
  object v1 PersistentVolumeClaim idle "spec: {$claim}"
  pod web "$nginx, ports: [{name: http, containerPort: 80}]"
  pod client "$busybox, command: [sleep, infinity]"
  pod crash "$busybox, command: [sh, -c, 'echo no queue; exit 3']"
  pod panic "$busybox, command: [sh, -c, 'echo panic: no map; seq 20; echo main.failOver; exit 2']"
  pod done "$busybox, command: ['true']"
  pod typo "$busybox, command: [slep]"
  pod pull 'image: "nginx:1.72"'
  pod init "$nginx" "initContainers: [{name: wait, $busybox, command: [sh, -c, 'echo waiting for db; sleep infinity']}]"
  pod key "$nginx, env: [{name: DB, valueFrom: {configMapKeyRef: {name: settings, key: db_host}}}]"
  pod secret "$nginx, env: [{name: DB, valueFrom: {secretKeyRef: {name: api-token, key: password}}}]"
  pod file "$nginx, volumeMounts: [{name: v, mountPath: /v}]" 'volumes: [{name: v, secret: {secretName: api-tokens}}]'
  pod probe "$nginx, readinessProbe: {httpGet: {path: /absent, port: 80}, periodSeconds: 1}"
  pod killed "$nginx, livenessProbe: {tcpSocket: {port: 81}, periodSeconds: 2, failureThreshold: 1}"
  pod disk "$nginx" 'volumes: [{name: v, persistentVolumeClaim: {claimName: big}}]'
  object v1 Service web 'spec: {selector: {app: web}, ports: [{port: 8080, targetPort: http}]}'
  object v1 Service label 'spec: {selector: {app: webapp}, ports: [{port: 80}]}'
  object v1 Service named 'spec: {selector: {app: web}, ports: [{port: 80, targetPort: www}]}'
  object v1 Service number 'spec: {selector: {app: web}, ports: [{port: 80, targetPort: 8484}]}'
  object v1 Service headless 'spec: {clusterIP: None, selector: {app: api}, ports: [{port: 81, targetPort: 80}]}'
  object v1 Service probe 'spec: {selector: {app: probe}, ports: [{port: 80}]}'
  object $net Ingress main 'spec: {ingressClassName: lab, defaultBackend: {service: {name: web, port: {number: 80}}}}'
  deployment api "$nginx"
  deployment huge "$nginx, resources: {requests: {cpu: 900}}"
  object $net NetworkPolicy both 'spec: {podSelector: {matchLabels: {app: web}}, ingress: [{from: [{podSelector: {matchLabels: {app: api}}},
    {namespaceSelector: {matchLabels: {team: tools}}, podSelector: {matchLabels: {app: client}}}]}]}'
  object $net NetworkPolicy out 'spec: {podSelector: {matchLabels: {app: probe}}, policyTypes: [Egress], egress: [{ports: [{port: 53}]}]}'
} | kubectl create -f -
kubectl autoscale deployment api --max 3 --cpu 50%
kubectl create serviceaccount deployer
kubectl create role reader --verb get,list --resource pods,services
kubectl create rolebinding reader --role reader --serviceaccount shop:deployer --user tenant
kubectl create rolebinding slip --clusterrole edit --user deployer
kubectl create rolebinding wide -n tools --clusterrole view --user tenant`

// scenes are commands, each with what its answer must come to say. One that starts with ! must fail.
var scenes = [][]string{
	{"crash", "keeps restarting", "exit code 3", "| no queue"},
	{"panic", "Its log says: panic: no map.", "| main.failOver"},
	{"deploy/huge -o json", `"status": "Pending"`, `"facts": []`, "No node accepts it."},
	{"done", "exit code 0", "restartPolicy Always"},
	{"typo", "could not be started", "slep"},
	{"pull", "cannot get the image nginx:1.72"},
	{"init", "init container wait", "has not finished", "waiting for db"},
	{"key", "needs the key db_host, which the ConfigMap settings lacks. It has db-host."},
	{"secret", "needs the key password, which the Secret api-token lacks. It has token."},
	{"file", "the Secret api-tokens, which does not exist. There is one named api-token."},
	{"probe", "readiness probe, an HTTP GET of /absent on port 80", "404"},
	{"killed", "failed its liveness probe, a connection to port 81"},
	{"disk -o json", `"ok": false`, `"kind": "PersistentVolumeClaim"`, "too small"},
	{"web -o json", `"ok": true`, "runs on"},
	{"pvc/big", "✗ small", "The volume small (1Gi) is too small."},
	{"pvc/idle", "waits for a Pod to use it"},
	{"svc/label", "wants app=webapp, and Pod web has app=web"},
	{"svc/named", "no TCP port of that name. It declares TCP port 80 (http),"},
	{"svc/number -o json", `"ok": true`, "TCP port 8484, and Pod web declares only TCP port 80"},
	{"svc/probe", "Pod shop/probe is not ready", "404"},
	{"ingress/main", "no IngressClass", "has no TCP port 80. It has TCP port 8080."},
	{"hpa/api", "has no cpu request"},
	{"node/worker-1", "is Ready"},
	{"deploy/api --to http://web:8080/a -o json", `"reaches": true`, "whether a process listens", "enforces NetworkPolicies"},
	{"client --to web:8080", "✓ egress", "✗ ingress", "NetworkPolicy both"},
	{"client --to web:80", "✗ service", "It has TCP port 8080."},
	{"client --to number:8484", "That is its targetPort"},
	{"client --to kubernetes:443", "✗ dns", "kubernetes.default.svc.cluster.local"},
	{"client --to web-0.web:80", "✗ dns", "Service web has no ready Pod with the hostname web-0"},
	{"client --to headless:81", "a headless Service changes no port"},
	{"client --to example.com:443", "outside the cluster"},
	{"probe --to web:8080", "blocks DNS", "allows port 53 for TCP, and not for UDP"},
	{"sa/deployer --can get:po -o json", `"allowed": true`, "RoleBinding shop/reader", "Role reader"},
	{"sa/deployer --can watch:services", "may not", "lacks the verb watch"},
	{"sa/deployer --can get:pods/log", "its rule is for pods and services, and not pods/log"},
	{"sa/deployer --can create:deploy", "its subject is the User deployer"},
	{"user/tenant --can get:pods -n default", "it counts only in the namespace shop"},
	{"user/tenant --can get:configmaps", "The closest: RoleBinding tools/wide"},
	{"user/system:node:worker-1 --group system:nodes --can get:nodes/worker-1", "but the API server does"},
	{"", "Root causes come first", "✗ PersistentVolumeClaim shop/big", "This follows from PersistentVolumeClaim shop/big.", "This follows from Pod shop/probe."},
	{"-n tools -o json", `"ok": true`, `"problems": []`},
	{"crash --as tenant", "exit code 3", "You may not read"},
	{"client --to web:8080 --as tenant", "could not be read", "You may not read"},
	{"--as tenant", "Pod shop/pull", "whether its liveness probe stopped it", "You may not read"},
	{"user/tenant --can get:pods --as tenant", "Nothing that you may read"},
	{"!--server https://127.0.0.1:1", "it cannot say why the API server is down"},
	{"!svc/wbe", `Service "wbe" was not found`},
	{"!httproute/main", "was not found"},
	{"!-n shopp", "There is one named shop."},
	{"!client --to web", "write HOST:PORT"},
	{"!client --can get:pods", "--can goes with"},
	{"!sa/deployer --can get:pads", `no resource "pads"`},
}

func playScenes(r rig) {
	r.sh(scenery)
	defer r.sh("kubectl delete pods,deployments --all --now; kubectl config set-context --current --namespace default")
	r.play(scenes)
	r.says("kubectl label namespace shop team=tools; kubectl label pod client app=other --overwrite; ckalab why client --to web:8080", "wants app=api")
	r.says(`kubectl patch networkpolicy both --type json -p '[{"op": "remove", "path": "/spec/ingress/0/from/0"}]' || true; ckalab why client --to web:8080`,
		"both must match (AND), where two entries would allow either (OR)")
	r.sh(`kubectl create quota small -n tools --hard requests.cpu=100m; kubectl wait quota/small -n tools --for jsonpath={.status.hard}
		kubectl create deployment greedy -n tools --image nginx:1.27`)
	defer r.sh("kubectl delete deployment greedy -n tools --now")
	for _, cpu := range []string{"300m", "200m"} {
		r.sh("kubectl set resources deployment/greedy -n tools --requests cpu=" + cpu)
		r.says("ckalab why deploy/greedy -n tools | head -1", "requested: requests.cpu="+cpu)
	}
}

func (r rig) play(scenes [][]string) {
	for _, scene := range scenes {
		command := "ckalab why " + scene[0]
		if arguments, fails := strings.CutPrefix(scene[0], "!"); fails {
			command = "! ckalab why " + arguments + " 2>&1"
		}
		r.says(command, scene[1:]...)
	}
}

func (r rig) says(command string, wanted ...string) {
	r.Helper()
	var got string
	r.await(func() string {
		got = r.sh(command)
		for _, text := range wanted {
			if !strings.Contains(got, text) {
				return fmt.Sprintf("%s: want %q in:\n%s", command, text, got)
			}
		}
		return ""
	})
	r.Logf("$ %s\n%s", command, got)
}
