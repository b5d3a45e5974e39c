package scheduler_test

var filterScenes = []scene{{
	name: "every refusal is given, not only the first",
	script: `kubectl taint node worker-1 a=b:NoSchedule c:NoExecute; kubectl cordon worker-1
		pod api 'nodeSelector: {disk: ssd}' 'resources: {requests: {cpu: 999}}'`,
	ask: "api",
	want: []string{
		"Pod ns/api is Pending: all 3 nodes refuse it.", "worker-2 comes closest", "The node is cordoned", "the taint a=b:NoSchedule", "the taint c:NoExecute",
		"node.kubernetes.io/unschedulable:NoSchedule (set while a node is cordoned)", "has no label disk", "requests 999 of cpu, and the node has only",
	},
}, {
	name: "a host port is named with its holder",
	script: `pod first "$(on worker-1)" 'ports: [{containerPort: 80, hostPort: 8080}]'; running first
		pod second "$(on worker-1)" 'ports: [{containerPort: 80, hostPort: 8080}]'`,
	ask: "second", want: []string{"Only one thing keeps it off worker-1.", "NodePorts", "host port 8080/TCP, which ns/first holds"},
}, {
	name: "anti-affinity is explained from both sides",
	script: `apart="$(on worker-1), affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: db}}}]}}"
		APP=db pod a "$apart"; running db; APP=db pod b "$apart"`,
	ask:  "b",
	want: []string{"worker-1 comes closest", "keeps it from Pods with app=db, and kubernetes.io/hostname=worker-1 has ns/a", "The anti-affinity of ns/a keeps this Pod out"},
}, {
	name: "spread gives its counts",
	script: `kubectl label node worker-1 zone=a; kubectl label node worker-2 zone=b; kubectl cordon worker-2; APP=web pod a; running web
		APP=web pod b 'topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]'`,
	ask:  "b",
	want: []string{"zone=a has 1 Pod with app=web, and the emptiest domain, zone=b, has 0. The skew would be 2, and maxSkew is 1.", "spreads over zone, and the node has no such label"},
	then: `eventually has pod/b '{.status.conditions[0].reason}' Unschedulable`,
}, {
	name:   "a missing claim",
	script: `pod api 'volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]'`,
	ask:    "api", want: []string{"Only one thing keeps it off worker-1 and worker-2. The Pod names the claim data, which does not exist in the namespace ns."},
	wantNot: []string{"VolumeZone", "VolumeRestrictions", "NodeVolumeLimits"},
}, {
	name: "a volume ties its Pod to a node, and its one Pod does not conflict with itself",
	script: `echo '{apiVersion: v1, kind: PersistentVolume, metadata: {name: local}, spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOncePod], storageClassName: local, hostPath: {path: /data},
		  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-2]}]}]}}}}' | tr -d '\t' | apply
		echo '{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {storageClassName: local, accessModes: [ReadWriteOncePod], resources: {requests: {storage: 1Gi}}}}' | apply
		pod api 'volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]'`,
	ask: "api", want: []string{"✓ worker-2 fits (the Pod's node)", "is bound to the volume local, which needs kubernetes.io/hostname In (worker-2)"},
}, {
	name:   "scheduling gates",
	script: `pod api 'schedulingGates: [{name: example.com/quota}]'`,
	ask:    "api", want: []string{"held by the scheduling gate example.com/quota", "Without them, worker-1 and worker-2 would accept it"},
}, {
	name:   "an unknown scheduler",
	script: `pod api 'schedulerName: fancy'`,
	ask:    "api", want: []string{`asks for the scheduler "fancy", and no scheduler of that name has answered`, "The verdicts are the default scheduler's"},
}, {
	name:   "a Deployment's name is not a Pod's",
	script: `REPLICAS=0 deploy web`,
	ask:    "web", want: []string{`Pod "web" was not found in the namespace ns: did you mean deployment/web?`},
}}

var placedScenes = []scene{{
	name:   "nodeName passes NoSchedule",
	script: `pod api 'nodeName: control-plane'`,
	ask:    "api", want: []string{"runs on control-plane", "it skipped the scheduler", "✗ control-plane refuses (the Pod's node)"},
}, {
	name:   "the scheduler's work is known after its event has gone",
	script: `pod api; running api; eventually has 'events --field-selector reason=Scheduled' '{.items[0].reason}' Scheduled; kubectl delete events --all`,
	ask:    "api", want: []string{"created without a node and then bound", "No Scheduled event was found"},
}, {
	name: "what lowers a score",
	script: `kubectl taint node worker-1 spot:PreferNoSchedule; kubectl label node worker-2 zone=b
		pod api 'affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 5, preference: {matchExpressions: [{key: zone, operator: In, values: [b]}]}}]}}'`,
	ask: "api",
	want: []string{
		"runs on worker-2. The scheduler put it there.", "-300  TaintToleration: The node has the taint spot:PreferNoSchedule",
		"-200  NodeAffinity: With weight 5, the Pod prefers zone In (b), but the node has no label zone.",
	},
}, {
	name:   "a kubelet refuses a Pod that names its node",
	script: `pod api 'nodeName: worker-1, nodeSelector: {disk: ssd}'`,
	ask:    "api", want: []string{"is Failed: the kubelet on worker-1 refused it (NodeAffinity)", "has no label disk"},
}, {
	name:   "a node that does not exist",
	script: `pod api 'nodeName: worker1'`,
	ask:    "api", want: []string{"assigned to worker1, but there is no such node: did you mean worker-1?"},
}, {
	name: "each taint uses its first toleration, and the least time wins",
	script: `pod api "$(on worker-1), tolerations: [{key: a, operator: Exists, effect: NoExecute, tolerationSeconds: 500}, {key: a, operator: Exists, effect: NoExecute, tolerationSeconds: 200}, {key: b, operator: Exists, effect: NoExecute, tolerationSeconds: 400}]"
		running api; kubectl taint node worker-1 a:NoExecute b:NoExecute`,
	ask: "api", want: []string{"It will be evicted within", "tolerates the taint b:NoExecute for 400 s", "nothing will replace it"},
}}

var workloadScenes = []scene{{
	name:   "a DaemonSet skips a tainted node, and is not in its own way",
	script: `kubectl cordon worker-1; kubectl taint node worker-2 gpu:NoSchedule; daemon agent '' 'ports: [{containerPort: 80, hostPort: 9100}]'; running agent`,
	ask:    "ds/agent", want: []string{"has 1 Running Pod. It creates no Pod for control-plane and worker-2.", "✓ worker-1 fits", "the taint gpu:NoSchedule"},
	then: `has ds/agent '{.status.desiredNumberScheduled}' 1`,
}, {
	name:   "a template's limits count as requests",
	script: `REPLICAS=0 deploy web '' 'resources: {limits: {memory: 999Ti}}'`,
	ask:    "deploy/web", want: []string{"is scaled to zero, and has no Pods. A new Pod would be Pending", "requests 999Ti of memory"},
	then: `kubectl scale deploy/web --replicas 1; refused web`,
}, {
	name:   "a controller that may not create Pods",
	script: `deploy web 'serviceAccountName: missing'`,
	ask:    "deploy/web", want: []string{"has no Pods", "Its controller cannot create Pods", `"missing" not found`},
}}

var changeScenes = []scene{{
	name: "a NoExecute taint",
	script: `for_a_while='tolerations: [{key: m, operator: Exists, effect: NoExecute, tolerationSeconds: 2}]'
		pod bare "$(on worker-1)"; pod timed "$(on worker-1), $for_a_while"; pod stays "$(on worker-1), tolerations: [{operator: Exists}]"; running stays; running timed; running bare`,
	ask:     "preview taint worker-1 m=x:NoExecute",
	want:    []string{"Pod ns/bare\n      At once", "nothing will replace it", "Pod ns/timed\n      After 2 s", "kubectl taint node worker-1 m=x:NoExecute\n"},
	wantNot: []string{"ns/stays"},
	then:    `has node/worker-1 '{.spec.taints}' ''; kubectl taint node worker-1 m=x:NoExecute; gone bare; gone timed; running stays`,
}, {
	name: "a running timer is not moved by another taint, and is cancelled with its own",
	script: `pod api "$(on worker-1), tolerations: [{key: a, operator: Exists, effect: NoExecute, tolerationSeconds: 500}, {key: b, operator: Exists, effect: NoExecute, tolerationSeconds: 0}]"
		running api; kubectl taint node worker-1 a:NoExecute`,
	ask: "preview taint worker-1 b:NoExecute", want: []string{"This would"}, wantNot: []string{"ns/api"},
	then: `kubectl taint node worker-1 b:NoExecute; ckalab preview taint worker-1 a- b- | grep 'is cancelled'; kubectl taint node worker-1 a- b-
		eventually has 'events --field-selector reason=TaintManagerEviction' '{.items[0].reason}' TaintManagerEviction; running api`,
}, {
	name: "removing a label strands templates, and a DaemonSet deletes its Pod",
	script: `kubectl label node worker-2 disk=ssd; ssd='nodeSelector: {disk: ssd}'
		deploy web "$ssd"; REPLICAS=0 deploy idle "$ssd"; deploy free; daemon agent "$ssd"
		echo "{apiVersion: batch/v1, kind: CronJob, metadata: {name: nightly}, spec: {schedule: '@yearly', jobTemplate: {spec: {template: {spec: $(spec "$ssd, restartPolicy: Never")}}}}}" | apply
		running web; running agent`,
	ask: "preview label worker-2 disk-",
	want: []string{
		"evict 1 Pod, leave 4 workloads with no node and leave 1 Pod running against policy", "DaemonSet ns/agent deletes it",
		"Deployment ns/idle\n      It is scaled to zero", "CronJob ns/nightly", "Deployment ns/web",
	},
	wantNot: []string{"ns/free", "ReplicaSet"},
	then:    `kubectl label node worker-2 disk-; gone agent; running web`,
}, {
	name:   "removing a taint frees a DaemonSet",
	script: `kubectl taint node worker-2 gpu:NoSchedule; daemon agent; running agent`,
	ask:    "preview taint worker-2 gpu-", want: []string{"DaemonSet ns/agent\n      It would create a Pod for worker-2."},
	then: `kubectl taint node worker-2 gpu-; eventually has ds/agent '{.status.desiredNumberScheduled}' 2`,
}, {
	name: "a taint that is not there", ask: "preview taint control-plane gpu-",
	want: []string{"control-plane has no taint gpu to remove: it has node-role.kubernetes.io/control-plane:NoSchedule"},
}, {
	name: "an effect that is not one", ask: "preview taint worker-1 a=b:noschedule", want: []string{"invalid taint effect", "NoSchedule, PreferNoSchedule or NoExecute"},
}, {
	name: "a label that is not one", ask: "preview label worker-1 a=$(b)", want: []string{`the value "$(b)" is not valid`},
}, {
	name: "drift from a Pod's own policy and from its controller's",
	script: `kubectl label node worker-1 disk=ssd; pod own 'nodeSelector: {disk: ssd}'; deploy web "$(on worker-2)"
		pod fine "$(on worker-2)" 'ports: [{containerPort: 80, hostPort: 8080}]'; running own; running web; running fine
		kubectl label node worker-1 disk-; kubectl rollout pause deploy/web; deploy web "$(on worker-1)"`,
	ask: "drift",
	want: []string{
		"2 of 3 Pods run where", "ns/own on worker-1", "A replacement would have no node to go to.",
		"the template of Deployment ns/web does not", "A replacement could go to worker-1.",
	},
	wantNot: []string{"ns/fine"},
}}

// reportScenes are troubles that people have reported on real clusters.
var reportScenes = []scene{{
	name:   "a toleration does not attract",
	script: `kubectl taint node worker-1 gpu:NoSchedule; pod api 'tolerations: [{key: gpu, operator: Exists}]'`,
	ask:    "api", want: []string{"would also accept it", "✓ worker-1 fits", "✓ worker-2 fits"},
}, {
	name:   "a toleration with no value means the empty value",
	script: `kubectl taint node worker-1 worker-2 role=edge:NoSchedule; pod api 'tolerations: [{key: role, effect: NoSchedule}]'; refused api`,
	ask:    "api", want: []string{"is Pending", "role=edge:NoSchedule", "under the operator Equal means the empty value"},
}, {
	name:   "the old name of the control-plane taint",
	script: `pod api "$(on control-plane), tolerations: [{key: node-role.kubernetes.io/master, effect: NoSchedule}]"; refused api`,
	ask:    "api", want: []string{"control-plane:NoSchedule, and the Pod has no toleration for that key, only for the key node-role.kubernetes.io/master"},
}, {
	name:   "an installer Job lacks its add-on's toleration",
	script: `kubectl taint node --all CriticalAddonsOnly=true:NoSchedule; kubectl create job install --image nginx:1.27`,
	ask:    "job/install", want: []string{"has 1 Pending Pod. A new Pod would be Pending: all 3 nodes refuse it.", "CriticalAddonsOnly=true:NoSchedule"},
}, {
	name:   "an empty value is not true",
	script: `kubectl label node worker-1 role=true; pod api 'nodeSelector: {role: ""}'; refused api`,
	ask:    "api", want: []string{`The Pod selects role="", but the node has role=true.`},
}, {
	name:   "a Pending Pod is placed once the label is added",
	script: `pod api 'nodeSelector: {disk: ssd}'; refused api`,
	ask:    "preview label worker-2 disk=ssd", want: []string{"Pod ns/api\n      It is Pending, and would fit on worker-2."},
	then: `kubectl label node worker-2 disk=ssd; running api`,
}, {
	name:   "a Pod outlives its label until the kubelet restarts",
	script: `kubectl label node worker-1 disk=ssd; pod api 'nodeSelector: {disk: ssd}'; running api; kubectl label node worker-1 disk-`,
	ask:    "api", want: []string{"runs on worker-1", "If that node's kubelet restarts"},
	then: `ckalab node restart worker-1; eventually has pod/api '{.status.phase}' Succeeded
		told() { ckalab why api | grep 'is Completed: the kubelet on worker-1 refused it (NodeAffinity)'; }; eventually told`,
}, {
	name:   "a template names a node with a NoExecute taint",
	script: `kubectl taint node worker-1 m:NoExecute soft:NoSchedule; REPLICAS=0 deploy web 'nodeName: worker-1'`,
	ask:    "deploy/web", want: []string{"skip the scheduler, and the kubelet on worker-1 refuses a new one", "m:NoExecute"}, wantNot: []string{"soft"},
}, {
	name: "a replacement may land on the node that evicts it",
	script: `kubectl taint node worker-1 m:NoExecute
		deploy web "$(on worker-1), tolerations: [{key: m, operator: Exists, effect: NoExecute, tolerationSeconds: 10}]"`,
	ask: "deploy/web", want: []string{"On worker-1 a Pod is evicted after 10 s by the taint m:NoExecute, and its replacement may land there again."},
}, {
	name:   "a failed drain leaves the node cordoned",
	script: `daemon agent; running agent; if kubectl drain worker-1; then exit 1; fi; pod api "$(on worker-1)"`,
	ask:    "api", want: []string{"is Pending", "The node is cordoned"},
}, {
	name:   "a stopped node evicts after the Pod's own stored time, and its taint comes back",
	script: `pod api "$(on worker-2)"; running api; ckalab node stop worker-2`,
	ask:    "api", want: []string{"It will be evicted in", "node.kubernetes.io/unreachable:NoExecute for 300 s"},
	then: `ckalab preview taint worker-2 node.kubernetes.io/unreachable- | grep 'will put it back'; ckalab node start worker-2`,
}}
