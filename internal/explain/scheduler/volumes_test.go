package scheduler_test

// storagePrelude makes storage for a scene. Volumes and classes are in no namespace, so their names
// begin with the scene's, and a volume's class is named after it. Each helper prints its object.
const storagePrelude = `
class() { echo "--- {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: $NS}, volumeBindingMode: ${1:-WaitForFirstConsumer}, provisioner: ${2:-kubernetes.io/no-provisioner}, ${3:-}}"; }
at() { echo "nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: ${2:-kubernetes.io/hostname}, operator: In, values: [$1]}]}]}}"; }
volume() { echo "--- {apiVersion: v1, kind: PersistentVolume, metadata: {name: $NS-$1, labels: {${LABELS:-}}}, spec: {capacity: {storage: $2}, accessModes: [${MODE:-ReadWriteOnce}], storageClassName: $NS, hostPath: {path: /data}, ${3:-}}}"; }
asking() { echo "{storageClassName: ${CLASS:-$NS}, accessModes: [${MODE:-ReadWriteOnce}], resources: {requests: {storage: $1}}, ${2:-}}"; }
claim() { echo "--- {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: $1}, spec: $(asking "$2" "${3:-}")}"; }
stateful() { echo "--- {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: $1}, spec: {replicas: ${REPLICAS:-1}, podManagementPolicy: Parallel, $(template "$@"), volumeClaimTemplates: [{metadata: {name: data}, spec: $(asking 1Gi)}]}}"; }
create() { sed 's/^--- /---\n/' | kubectl create -f -; }
claims() { echo -n 'volumes: ['; for name; do echo -n "{name: $name, persistentVolumeClaim: {claimName: $name}}, "; done; echo ']'; }
mounted="volumeMounts: [{name: data, mountPath: /data}]"
bound() { eventually has "pvc/$1" '{.status.phase}' Bound; }
placed() { eventually has "pod/$1" '{.spec.nodeName}' "$2"; }
pending() { eventually has "pod/$1" '{.status.conditions[0].reason}' Unschedulable; }
`

var claimScenes = []scene{{
	name: "evicting a database from the node of its volume strands it",
	script: `{ class; volume a 1Gi "$(at worker-1), claimRef: {namespace: $NS, name: data-db-1}"; volume b 1Gi "$(at worker-2), claimRef: {namespace: $NS, name: data-db-0}"
		REPLICAS=2 stateful db; } | create; placed db-0 worker-2; placed db-1 worker-1`,
	ask: "preview taint worker-1 m:NoExecute",
	want: []string{
		"Left with no node\n  ✗ StatefulSet ns/db", "The last node for its Pod db-1, worker-1, would refuse it.",
		"The claim data-db-1 is bound to the volume ns-a, which control-plane and worker-2 cannot reach.",
	},
	wantNot: []string{"db-0"},
	then:    `kubectl taint node worker-1 m:NoExecute; pending db-1`,
}, {
	name:   "a set that is scaled to zero keeps its claims, and one whose volume is everywhere is free",
	script: `{ volume a 1Gi "$(at worker-1)"; claim data-db-0 1Gi "volumeName: $NS-a"; volume b 1Gi; claim data-free-0 1Gi "volumeName: $NS-b"; REPLICAS=0 stateful db; stateful free; } | create; bound data-db-0; bound data-free-0`,
	ask:    "preview taint worker-1 m:NoSchedule", want: []string{"StatefulSet ns/db\n      It is scaled to zero"}, wantNot: []string{"StatefulSet ns/free"},
	then: `kubectl taint node worker-1 m:NoSchedule; kubectl scale sts/db --replicas 1; pending db-0`,
}, {
	name:   "a drifted database cannot leave its volume",
	script: `{ class; volume a 1Gi "$(at worker-1)"; stateful db; } | create; placed db-0 worker-1; kubectl cordon worker-1`,
	ask:    "drift", want: []string{"ns/db-0 on worker-1", "A replacement would have no node to go to."},
	then: `kubectl delete pod db-0; pending db-0`,
}, {
	name:   "a node that no longer matches its Pod's volume is drift",
	script: `kubectl label node worker-1 rack=a; { class; volume a 1Gi "$(at a rack)"; stateful db; } | create; placed db-0 worker-1; kubectl label node worker-1 rack-`,
	ask:    "drift", want: []string{"ns/db-0 on worker-1", "The claim data-db-0 is bound to the volume ns-a, which needs rack In (a), but the node has no label rack."},
}, {
	name:   "a set's next Pod needs a volume of its own",
	script: `{ class; volume a 1Gi "$(at worker-1)"; stateful db; } | create; placed db-0 worker-1`,
	ask:    "sts/db", want: []string{"A new Pod would be Pending", "The claim data-db-1 can get no volume on this node.", "The volume ns-a (1Gi) is taken by the claim ns/data-db-0."},
	then: `kubectl scale sts/db --replicas 2; pending db-1`,
}, {
	name:   "a set's first Pod goes where a free volume is",
	script: `{ class; volume a 1Gi "$(at worker-2)"; REPLICAS=0 stateful db; } | create`,
	ask:    "sts/db", want: []string{"A new Pod would fit on worker-2.", "The volume ns-a (1Gi) needs kubernetes.io/hostname In (worker-2), but the node has kubernetes.io/hostname=worker-1."},
	then: `kubectl scale sts/db --replicas 1; placed db-0 worker-2`,
}, {
	name:   "nodeName never binds a claim that waits for the scheduler",
	script: `{ class; volume a 1Gi "$(at worker-1)"; claim data 1Gi; } | create; pod api "nodeName: worker-1, $(claims data)" "$mounted"`,
	ask:    "api", want: []string{"It cannot start without its volumes. The claim data gets its volume only when the scheduler chooses a node", "WaitForFirstConsumer"},
	wantNot: []string{"✓", "accept it"},
	then:    `has pvc/data '{.status.phase}' Pending; has pod/api '{.status.phase}' Pending`,
}, {
	name:   "a kubelet ignores a claim that no container mounts",
	script: `{ class; volume a 1Gi "$(at worker-1)"; claim data 1Gi; } | create; pod api "nodeName: worker-1, $(claims data)"`,
	ask:    "api", want: []string{"runs on worker-1", "✓ worker-1 fits"}, wantNot: []string{"WaitForFirstConsumer"},
}, {
	name:   "nodeName names a node that cannot reach the volume",
	script: `{ volume a 1Gi "$(at worker-2)"; claim data 1Gi; } | create; bound data; pod api "nodeName: worker-1, $(claims data)" "$mounted"`,
	ask:    "api", want: []string{"It cannot start without its volumes. The claim data is bound to the volume ns-a, which needs kubernetes.io/hostname In (worker-2)"},
	then: `eventually has 'events --field-selector reason=FailedMount' '{.items[0].reason}' FailedMount`,
}, {
	name:   "a template's nodeName never binds the claim either",
	script: `{ class WaitForFirstConsumer example.com/disk; claim data 1Gi; } | create; REPLICAS=0 deploy web "nodeName: worker-1, $(claims data)" "$mounted"`,
	ask:    "deploy/web", want: []string{"a new one cannot start on worker-1 without its volumes. The claim data gets"}, wantNot: []string{"✓", "fails"},
}, {
	name:   "a small claim took the large volume, as in core-dump-handler#78",
	script: `{ volume large 8Gi; claim small 1Gi; } | create; bound small; { volume little 1Gi; claim big 8Gi; } | create; pod api "$(claims small big)"; pending api`,
	ask:    "api",
	want: []string{
		"Only one thing keeps it off worker-1 and worker-2. The claim big is not bound. It asks for 8Gi with the class ns.",
		"The volume ns-large (8Gi) is taken by the claim ns/small. The volume ns-little (1Gi) is too small.",
	},
	wantNot: []string{"StorageClass", "not found", "VolumeZone"},
}, {
	name: "each claim says what it lacks",
	script: `{ volume a 1Gi; MODE=ReadWriteMany claim shared 1Gi; claim raw 1Gi 'volumeMode: Block'; claim picky 1Gi 'selector: {matchLabels: {tier: gold}}'
		claim named 1Gi 'volumeName: absent'; CLASS=absent claim typo 1Gi; } | create; pod api "$(claims shared raw picky named typo)"; pending api`,
	ask: "api",
	want: []string{
		"offers ReadWriteOnce, and the claim needs ReadWriteMany", "has the volumeMode Filesystem", "does not match the claim's selector, tier=gold",
		"it asks for the volume absent, which does not exist", "with the class absent, and there is no such volume, nor a StorageClass of that name", "is free, but has the class",
	},
}, {
	name:   "a released volume is not free",
	script: `{ volume a 1Gi; claim data 1Gi; } | create; bound data; kubectl delete pvc data; claim data 1Gi | create; pod api "$(claims data)"`,
	ask:    "api", want: []string{"The volume ns-a (1Gi) is Released: its claimRef still names the deleted claim ns/data."},
}, {
	name:   "a provisioner that does not answer",
	script: `{ class Immediate example.com/disk; claim data 1Gi; } | create; pod api "$(claims data)"`,
	ask:    "api", want: []string{"The claim data is not bound: it waits for example.com/disk, the provisioner of the class ns"},
}, {
	name:   "a class's allowed topologies",
	script: `{ class WaitForFirstConsumer example.com/disk 'allowedTopologies: [{matchLabelExpressions: [{key: zone, values: [z]}]}]'; claim data 1Gi; } | create; pod api "$(claims data)"; pending api`,
	ask:    "api", want: []string{"the allowedTopologies of the class ns need zone In (z), but the node has no label zone."},
}, {
	name:   "two claims cannot share a volume",
	script: `{ class; volume a 2Gi; claim one 1Gi; claim two 2Gi; } | create; pod api "$(claims one two)"; pending api`,
	ask:    "api", want: []string{"The claim two can get no volume", "would go to another of the Pod's claims"}, wantNot: []string{"The claim one"},
}, {
	name: "a volume's zone, and a claim for one Pod",
	script: `kubectl label node worker-1 topology.kubernetes.io/zone=a; kubectl label node worker-2 topology.kubernetes.io/zone=b
		{ MODE=ReadWriteOncePod; LABELS='topology.kubernetes.io/zone: a' volume a 1Gi; claim data 1Gi; } | create; bound data
		pod first "$(claims data)"; placed first worker-1; pod api "$(claims data)"; pending api`,
	ask: "api",
	want: []string{
		"The claim data is ReadWriteOncePod, and ns/first already uses it.",
		"the volume ns-a, which is in topology.kubernetes.io/zone=a, but the node has topology.kubernetes.io/zone=b.",
	},
}}

const overHosts = `over() { echo "topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}, ${1:-}}]"; }
	`

var spreadScenes = []scene{{
	name:   "a tainted node is the empty domain, as in kubernetes#107464",
	script: overHosts + `REPLICAS=6 deploy web "$(over)"`,
	ask:    "deploy/web",
	want: []string{
		"2 Running", "4 Pending", "the emptiest domain, kubernetes.io/hostname=control-plane, has 0",
		"it does not tolerate the taint node-role.kubernetes.io/control-plane:NoSchedule on control-plane", "nodeTaintsPolicy: Honor",
	},
}, {
	name:   "so is a node that the selector rules out, if the constraint says so",
	script: overHosts + `APP=web pod a "$(on worker-1)"; running web; APP=web pod b "$(on worker-1), $(over 'nodeAffinityPolicy: Ignore, nodeTaintsPolicy: Honor')"; pending b`,
	ask:    "b", want: []string{"The Pod cannot go to the emptiest domain, kubernetes.io/hostname=worker-2: its selector or node affinity rules out worker-2."},
}, {
	name:   "an evicted Pod's replacement is held back by those that stay",
	script: overHosts + `REPLICAS=2 deploy web "$(over)"; eventually has deploy/web '{.status.readyReplicas}' 2`,
	ask:    "preview taint worker-1 m:NoExecute", want: []string{"Left with no node\n  ✗ Deployment ns/web", "would be Pending", "worker-2 comes closest", "nodeTaintsPolicy: Honor"},
	then: `kubectl taint node worker-1 m:NoExecute; eventually has 'pods --field-selector status.phase=Pending' '{.items[0].status.conditions[0].reason}' Unschedulable`,
}, {
	name:   "but not if tainted nodes are left out",
	script: overHosts + `REPLICAS=2 deploy web "$(over 'nodeTaintsPolicy: Honor')"; eventually has deploy/web '{.status.readyReplicas}' 2`,
	ask:    "preview taint worker-1 m:NoExecute", want: []string{"It belongs to Deployment ns/web"}, wantNot: []string{"Left with no node"},
	then: `kubectl taint node worker-1 m:NoExecute; eventually has 'pods -l app=web' '{.items[*].spec.nodeName}' 'worker-2 worker-2'`,
}, {
	name:   "matchLabelKeys counts only the current revision",
	script: overHosts + `APP=web pod old "$(on worker-1)"; running web; REPLICAS=0 deploy web "$(over 'matchLabelKeys: [pod-template-hash]')"`,
	ask:    "deploy/web", want: []string{"A new Pod would fit on worker-1 and worker-2."},
}}
