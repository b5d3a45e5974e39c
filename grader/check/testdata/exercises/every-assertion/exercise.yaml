# Every kind of assertion, graded once after the solution. A check named ok-… must pass, one named
# no-… must fail and one named fault-… must be ungradable, the last two with their title in the detail.
format: 1
title: Every assertion
lesson: taint-effects
namespace: lab
task: Run the solution.

setup: |
  kubectl label node worker-1 zone=a disk=ssd
  kubectl label node worker-2 zone=b
  kubectl apply -n lab -f - <<EOF
  apiVersion: v1
  kind: List
  items:
    - {apiVersion: v1, kind: ConfigMap, metadata: {name: kept}, data: {a: "1"}}
    - {apiVersion: v1, kind: ConfigMap, metadata: {name: put-back}, data: {a: "1"}}
    - {apiVersion: v1, kind: Pod, metadata: {name: drained, labels: {go: drain}}, spec: {nodeName: worker-2, containers: [{name: c, image: "nginx:1.27"}]}}
    - {apiVersion: v1, kind: Pod, metadata: {name: deleted, labels: {go: hand}}, spec: {nodeName: worker-2, containers: [{name: c, image: "nginx:1.27"}]}}
    - apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        selector: {matchLabels: {app: web}}
        template:
          metadata: {labels: {app: web}}
          spec:
            nodeSelector: {disk: ssd}
            topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]
            containers: [{name: c, image: "nginx:1.27"}]
  EOF
  echo stale > answer.txt
  kubectl create deployment swapped -n lab --image=nginx:1.27 --replicas=0
  kubectl create configmap broken -n lab --from-literal=a=1
  kubectl create configmap mended -n lab --from-literal=a=1

break: |
  kubectl patch configmap broken mended -n lab -p '{"data": {"a": "broken"}}'

solution: |
  ```bash
  kubectl delete pod deleted -n lab
  kubectl drain worker-2 --ignore-daemonsets --force
  kubectl uncordon worker-2
  kubectl taint node worker-2 team=data:NoSchedule
  kubectl run expelled -n lab --image=nginx:1.27 --overrides='{"spec": {"nodeName": "control-plane"}}'
  kubectl run lasting -n lab --image=nginx:1.27 --overrides='{"spec": {"nodeName": "control-plane", "tolerations": [{"key": "brief", "operator": "Exists"}]}}'
  kubectl wait -n lab pod/expelled pod/lasting --for=condition=Ready --timeout=2m
  kubectl taint node control-plane brief:NoExecute
  kubectl wait -n lab pod/expelled --for=delete --timeout=2m
  kubectl taint node control-plane brief:NoExecute-
  kubectl run reborn -n lab --image=nginx:1.27
  kubectl wait -n lab pod/reborn --for=condition=Ready --timeout=2m
  kubectl delete pod reborn -n lab
  kubectl run reborn -n lab --image=nginx:1.27 --overrides='{"spec": {"nodeSelector": {"zone": "b"}}}'
  kubectl scale deployment web -n lab --replicas=2
  kubectl patch configmap put-back -n lab -p '{"data": {"a": "2"}}'
  kubectl patch configmap put-back -n lab -p '{"data": {"a": "1"}}'
  printf '\xef\xbb\xbfNode/Worker-1\r\n\r\n' > answer.txt
  kubectl create configmap strayed
  kubectl patch configmap mended -n lab -p '{"data": {"a": "1"}}'
  kubectl set image deployment/swapped -n lab nginx=httpd:2.4
  kubectl run pinned -n lab --image=nginx:1.27 --overrides='{"spec": {"nodeName": "worker-1"}}'
  echo 'node-taint: [a=b:NoSchedule]' > config.yaml
  kubectl apply -n lab -f - <<EOF
  apiVersion: v1
  kind: List
  items:
    - {apiVersion: v1, kind: Pod, metadata: {name: typo}, spec: {nodeSelector: {disk: SSD}, containers: [{name: c, image: "nginx:1.27"}]}}
    - {apiVersion: v1, kind: Pod, metadata: {name: huge}, spec: {containers: [{name: c, image: "nginx:1.27", resources: {requests: {cpu: "999"}}}]}}
    - {apiVersion: v1, kind: Pod, metadata: {name: no-image}, spec: {containers: [{name: c, image: "ngnix:1.27"}]}}
    - apiVersion: batch/v1
      kind: Job
      metadata: {name: once}
      spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: "busybox:1.36", command: [echo, done]}]}}}
    - apiVersion: batch/v1
      kind: CronJob
      metadata: {name: nightly}
      spec:
        schedule: 0 0 29 2 *
        jobTemplate:
          spec:
            template:
              spec:
                restartPolicy: Never
                tolerations: [{key: team, operator: Exists}]
                affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 5, preference: {matchExpressions: [{key: zone, operator: In, values: [b]}]}}]}}
                containers: [{name: c, image: "nginx:1.27"}]
    - apiVersion: apps/v1
      kind: DaemonSet
      metadata: {name: agent}
      spec:
        selector: {matchLabels: {app: agent}}
        template: {metadata: {labels: {app: agent}}, spec: {tolerations: [{key: team, value: data}], containers: [{name: c, image: "nginx:1.27"}]}}
    - apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: db}
      spec:
        selector: {matchLabels: {app: db}}
        template: {metadata: {labels: {app: db}}, spec: {containers: [{name: c, image: "nginx:1.27"}]}}
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: {name: reader}
      roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
      subjects: [{kind: User, name: reader}]
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: {name: logs}
      rules: [{apiGroups: [""], resources: [pods, pods/log], verbs: [get]}]
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: {name: watcher}
      roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: logs}
      subjects: [{kind: ServiceAccount, name: watcher, namespace: lab}]
    - apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: gadgets.example.com}
      spec:
        group: example.com
        scope: Namespaced
        names: {kind: Gadget, plural: gadgets}
        versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata: {name: no-gold}
      spec:
        matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]}
        validations: [{expression: "object.metadata.name != 'gold'", message: no gold here}]
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata: {name: no-gold}
      spec: {policyName: no-gold, validationActions: [Deny]}
  EOF
  kubectl wait crd/gadgets.example.com --for=condition=Established --timeout=2m
  echo '{apiVersion: example.com/v1, kind: Gadget, metadata: {name: one}, spec: {size: 2}}' | kubectl create -n lab -f -
  ```

checks:
  - {id: ok-deployment, points: 1, title: "holds", assert: [
      {running: {of: deployment/web, replicas: 2, within: [worker-1], image: "docker.io/library/nginx:1.27"}}]}
  - {id: no-crowded, points: 1, title: "more than 1 Pod on worker-1", assert: [
      {running: {of: deployment/web, maxPerNode: 1}}]}
  - {id: ok-daemonset, points: 1, title: "holds", assert: [
      {running: {of: daemonset/agent, onEach: [worker-1, worker-2]}}]}
  - {id: no-daemonset, points: 1, title: "has no Pod on control-plane, and the task wants one there. control-plane has the taint", assert: [
      {running: {of: daemonset/agent, onEach: [control-plane]}}]}
  - {id: ok-statefulset, points: 1, title: "holds", assert: [
      {running: {of: statefulset/db, replicas: 1}}]}
  - {id: ok-job, points: 1, title: "holds", assert: [
      {running: {of: job/once}}]}
  - {id: ok-list, points: 1, title: "holds", assert: [
      {running: {of: pods -l app=web, replicas: 2}}]}
  - {id: no-typo, points: 1, title: "selects disk=SSD, and worker-1 has disk=ssd", assert: [
      {running: {of: pod/typo}}]}
  - {id: no-room, points: 1, title: "Insufficient cpu", assert: [
      {running: {of: pod/huge}}]}
  - {id: no-image, points: 1, title: "its container c is in", assert: [
      {running: {of: pod/no-image}}]}
  - {id: no-pod, points: 1, title: "There is no Pod nobody in the namespace lab", assert: [
      {running: {of: pod/nobody}}]}
  - {id: ok-scheduled, points: 1, title: "holds", assert: [
      {scheduled: {of: deployment/web, within: [worker-1]}}]}
  - {id: ok-pending, points: 1, title: "holds", assert: [
      {pending: pod/typo}]}
  - {id: no-pending, points: 1, title: "it has been placed", assert: [
      {pending: pod/no-image}]}
  - {id: ok-drained, points: 1, title: "holds", assert: [
      {drained: worker-2}]}
  - {id: no-drained, points: 1, title: "is still on worker-1", assert: [
      {drained: worker-1}]}
  - {id: ok-cronjob, points: 1, title: "holds", assert: [
      {fits: {of: cronjob/nightly, exactly: [worker-1, worker-2], prefers: [worker-2]}}]}
  - {id: no-preference, points: 1, title: "does not prefer worker-1", assert: [
      {fits: {of: cronjob/nightly, prefers: [worker-1]}}]}
  - {id: ok-supposed, points: 1, title: "holds", assert: [
      {fits: {of: deployment/web, exactly: [extra], suppose: [{node: extra, like: worker-1}, {node: worker-1, cordoned: true}]}}]}
  - {id: no-supposed, points: 1, title: "Suppose that worker-1 lost the label disk.", assert: [
      {fits: {of: deployment/web, includes: [worker-1], suppose: [{node: worker-1, removeLabels: [disk]}]}}]}
  - {id: ok-daemonset-passes-a-cordon, points: 1, title: "holds", assert: [
      {fits: {of: daemonset/agent, includes: [worker-1], suppose: [{node: worker-1, cordoned: true}]}}]}
  - {id: ok-default-toleration, points: 1, title: "holds", assert: [
      {tolerates: {of: deployment/web, taints: ["node.kubernetes.io/unreachable:NoExecute"], seconds: 300, not: ["team=data:NoSchedule"]}}]}
  - {id: no-too-long, points: 1, title: "for 300 seconds", assert: [
      {tolerates: {of: deployment/web, taints: ["node.kubernetes.io/unreachable:NoExecute"], atMost: 30}}]}
  - {id: ok-spread, points: 1, title: "holds", assert: [
      {spread: {of: deployment/web, over: kubernetes.io/hostname}}]}
  - {id: no-spread, points: 1, title: "has neither", assert: [
      {spread: {of: statefulset/db, over: zone}}]}
  - {id: ok-node, points: 1, title: "holds", assert: [
      {node: {name: worker-2, labels: {zone: b}, taints: [team], noOtherTaints: true, cordoned: false, conditions: {Ready: true}}}]}
  - {id: no-node, points: 1, title: "It has team=data:NoSchedule", assert: [
      {node: {name: worker-2, taints: ["team:NoExecute"]}}]}
  - {id: ok-once-cordoned, points: 1, title: "holds", assert: [
      {node: {name: worker-2, cordoned: true, when: once}}]}
  - {id: no-joined, points: 1, title: "When it registered", assert: [
      {node: {name: worker-2, taints: [team], when: joined}}]}
  - {id: ok-evicted, points: 1, title: "holds", assert: [
      {evicted: {of: pods -l go=drain, by: drain, from: worker-2}}]}
  - {id: no-evicted, points: 1, title: "was deleted by hand, not evicted", assert: [
      {evicted: {of: pods -l go=hand, by: drain}}]}
  - {id: no-other-evictor, points: 1, title: "through the Eviction API", assert: [
      {evicted: {of: pod/drained, by: taint}}]}
  - {id: ok-undisturbed, points: 1, title: "holds", assert: [
      {undisturbed: {of: deployment/web}}]}
  - {id: no-undisturbed, points: 1, title: "was deleted by hand", assert: [
      {undisturbed: {of: pod/deleted}}]}
  - {id: ok-unchanged, points: 1, title: "holds", assert: [
      {unchanged: {of: configmap/kept, ever: true}}]}
  - {id: ok-put-back, points: 1, title: "holds", assert: [
      {unchanged: {of: configmap/put-back}}]}
  - {id: no-put-back, points: 1, title: "for a time it had data.a changed from 1 to 2", assert: [
      {unchanged: {of: configmap/put-back, ever: true}}]}
  - {id: ok-ignored, points: 1, title: "holds", assert: [
      {unchanged: {of: nodes, ignore: [team]}}]}
  - {id: ok-fields, points: 1, title: "holds", assert: [
      {unchanged: {of: deployment/web, fields: [spec.template]}}]}
  - {id: no-scaled, points: 1, title: "spec.replicas changed from 1 to 2", assert: [
      {unchanged: {of: deployment/web}}]}
  - {id: ok-event, points: 1, title: "holds", assert: [
      {event: {of: pod/typo, reason: FailedScheduling}}]}
  - {id: no-event, points: 1, title: "had the event FailedScheduling", assert: [
      {event: {of: pod/typo, reason: FailedScheduling, never: true}}]}
  - {id: ok-absent, points: 1, title: "holds", assert: [
      {absent: pod/deleted}]}
  - {id: ok-exists, points: 1, title: "holds", assert: [
      {exists: validatingadmissionpolicy/no-gold}]}
  - {id: ok-refused, points: 1, title: "holds", assert: [
      {dryRun: {called: gold, expect: refused, message: no gold here, create: "{apiVersion: v1, kind: ConfigMap, metadata: {name: gold}}"}}]}
  - {id: no-refused, points: 1, title: "Tin would be admitted", assert: [
      {dryRun: {called: tin, expect: refused, create: "{apiVersion: v1, kind: ConfigMap, metadata: {name: tin}}"}}]}
  - {id: no-other-user, points: 1, title: "sent by reader, would be refused", assert: [
      {dryRun: {called: a label, as: reader, of: node/worker-1, patch: "metadata: {labels: {a: b}}", expect: admitted}}]}
  - {id: ok-dry, points: 1, title: "holds", assert: [
      {absent: configmap/tin}]}
  - {id: ok-can, points: 1, title: "holds", assert: [
      {can: {as: reader, verbs: [get, list], of: pods, expect: allowed}}]}
  - {id: no-can, points: 1, title: "reader may not delete pods in the namespace lab. The task says", assert: [
      {can: {as: reader, verbs: [delete], of: pods, expect: allowed}}]}
  - {id: ok-file, points: 1, title: "holds", assert: [
      {file: {path: ~/answer.txt, strip: "(?i)^node/", let: {pods: pods -l app=web}, linesFrom: "pods.map(p, p.spec.nodeName)"}}]}
  - {id: no-file, points: 1, title: "There is no file ~/other.txt", assert: [
      {file: {path: other.txt, lines: [a]}}]}
  - {id: ok-cel, points: 1, title: "holds", assert: [
      {cel: {let: {web: deployment/web}, expr: web.spec.replicas == before.web.spec.replicas + 1, message: no}}]}
  - {id: ok-history, points: 1, title: "holds", assert: [
      {cel: {let: {p: pod/deleted}, expr: "history.p.exists(s, s.deleted) && events.exists(e, e.reason == 'Scheduled')", message: no}}]}
  - {id: ok-yaml, points: 1, title: "holds", assert: [
      {cel: {yaml: {config: config.yaml}, expr: "config['node-taint'].size() == 1", message: no}}]}
  - {id: fault-cel, points: 1, title: "failed at its line 1 (no such key: nodeName), in `p.spec.nodeName == ''`", assert: [
      {cel: {let: {p: pod/typo}, expr: "p.spec.nodeName == ''", message: no}}]}
  - {id: fault-kind, points: 1, title: "has no kind", assert: [
      {exists: deploy/web}]}
  - {id: no-any, points: 1, title: "Neither is there.", assert: [
      {anyOf: [{exists: pod/a}, {exists: pod/b}], otherwise: Neither is there.}]}
  - {id: ok-any, points: 1, title: "holds", assert: [
      {anyOf: [{exists: pod/a}, {exists: pod/typo}]}]}
  - {id: no-subresource, points: 1, title: "may not get pods/exec", assert: [
      {can: {as: reader, verbs: [get], of: pods, subresource: exec, expect: allowed}}]}
  - {id: no-can-everywhere, points: 1, title: "reader may not list pods across all namespaces", assert: [
      {can: {as: reader, verbs: [list], of: pods -A, expect: allowed}}]}
  - {id: no-elsewhere, points: 1, title: "There is no ConfigMap strayed in the namespace lab. There is one in default.", assert: [
      {exists: configmap/strayed}]}
  - {id: no-wrong-node, points: 1, title: "is on worker-1, which is not where the task wants it", assert: [
      {running: {of: deployment/web, within: [worker-2]}}]}
  - {id: no-taint-too-many, points: 1, title: "has the taint team=data:NoSchedule, which the task does not want there", assert: [
      {node: {name: worker-2, noTaints: [team]}}]}
  - {id: no-label-value, points: 1, title: "has the label zone=b, and the task wants another value", assert: [
      {node: {name: worker-2, labels: {zone: c}}}]}
  - {id: ok-same-workload, points: 1, title: "holds", assert: [
      {sameWorkload: deployment/web}]}
  - {id: no-new-rights, points: 1, title: "in the namespace lab, through the RoleBinding reader", assert: [
      {noNewRights: {}}]}
  - {id: ok-new-rights, points: 1, title: "holds", assert: [
      {noNewRights: {except: [reader, "system:serviceaccount:lab:watcher"]}}]}
  - {id: no-throughout, points: 1, title: "for a time after it registered it was not: worker-2 is cordoned", assert: [
      {node: {name: worker-2, cordoned: false, when: throughout}}]}
  - {id: ok-throughout, points: 1, title: "holds", assert: [
      {node: {name: worker-1, cordoned: false, when: throughout}}]}
  - {id: ok-null-is-absent, points: 1, title: "holds", assert: [
      {cel: {expr: "events.all(e, e.?lastTimestamp.orValue('').size() >= 0 && e.?eventTime.orValue('').size() >= 0)", message: no}}]}
  - {id: no-by-hand, points: 1, title: "was created with a nodeName", assert: [
      {scheduled: {of: pod/pinned}}]}
  - {id: no-absent, points: 1, title: "Pod typo is still there", assert: [
      {absent: pod/typo}]}
  - {id: no-same-workload, points: 1, title: "ran the image nginx:1.27 at the start", assert: [
      {sameWorkload: deployment/swapped}]}
  - {id: no-cel, points: 1, title: "It has two.", assert: [
      {cel: {let: {web: deployment/web}, expr: web.spec.replicas == 1, message: It has two.}}]}
  - {id: ok-object, points: 1, title: "holds", assert: [
      {object: {of: pod/huge, has: "spec: {containers: [{name: c, resources: {requests: {cpu: 999000m}}}]}"}}]}
  - {id: no-object, points: 1, title: "Deployment web has spec.replicas: 2, and the task wants 3", assert: [
      {object: {of: deployment/web, has: "spec: {replicas: 3}"}}]}
  - {id: fault-object, points: 1, title: "spec.replica, which is no field", assert: [
      {object: {of: deployment/web, has: "spec: {replica: 2}"}}]}
  - {id: ok-custom-kind, points: 1, title: "holds", assert: [
      {object: {of: gadgets.example.com/one, has: "spec: {size: 2}"}}]}
  - {id: no-kind-yet, points: 1, title: "The cluster has no kind widgets.example.com.", assert: [
      {exists: widgets.example.com/one}]}
  - {id: ok-no-kind, points: 1, title: "holds", assert: [
      {absent: widgets.example.com}]}
  - {id: no-kind-to-create, points: 1, title: "has no kind Widget.example.com", assert: [
      {dryRun: {called: a widget, expect: admitted, create: "{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}}"}}]}
  - {id: ok-exactly, points: 1, title: "holds", assert: [
      {can: {as: "system:serviceaccount:lab:watcher", exactly: [{verbs: [get], of: pods}, {verbs: [get], of: pods, subresource: log}]}}]}
  - {id: no-exactly-more, points: 1, title: "may also get pods/log in the namespace lab, through the RoleBinding watcher", assert: [
      {can: {as: "system:serviceaccount:lab:watcher", exactly: [{verbs: [get], of: pods}]}}]}
  - {id: no-exactly-one-object, points: 1, title: "may also get pods in the namespace lab", assert: [
      {can: {as: "system:serviceaccount:lab:watcher", exactly: [{verbs: [get], of: pod/typo}, {verbs: [get], of: pods, subresource: log}]}}]}
  - {id: no-exactly-less, points: 1, title: "may not list pods", assert: [
      {can: {as: "system:serviceaccount:lab:watcher", exactly: [{verbs: [get, list], of: pods}]}}]}
  - {id: no-exactly-by-group, points: 1, title: "through the ClusterRoleBinding kubeadm:cluster-admins", assert: [
      {can: {as: boss, groups: ["kubeadm:cluster-admins"], exactly: [{verbs: [get], of: pods}]}}]}
  - {id: no-after-break, points: 1, title: "had data.a changed from 1 to broken", assert: [
      {unchanged: {of: configmap/broken}}]}
  - {id: ok-break-is-not-the-learners, points: 1, title: "holds", assert: [
      {unchanged: {of: configmap/mended, ever: true}}]}
  - {id: ok-elsewhere, points: 1, title: "holds", assert: [
      {elsewhere: {selector: "app in (web, none)", than: worker-2}}]}
  - {id: no-none-elsewhere, points: 1, title: "is on worker-1", assert: [
      {elsewhere: {selector: app=web, than: worker-1}}]}
  - {id: ok-refused-by-node, points: 1, title: "holds", assert: [
      {refused: {of: pod/reborn, node: worker-2, taint: "team=data:NoSchedule"}}]}
  - {id: no-refused-twice, points: 1, title: "it is still refused", assert: [
      {refused: {of: pod/typo, node: worker-2, taint: "team=data:NoSchedule"}}]}
  - {id: no-not-refused, points: 1, title: "does not refuse", assert: [
      {refused: {of: pod/pinned, node: worker-1, taint: "team=data:NoSchedule"}}]}
  - {id: ok-evicted-at-once, points: 1, title: "holds", assert: [
      {evictedAfter: {of: pod/expelled, node: control-plane, taints: ["brief:NoExecute"]}}]}
  - {id: no-evicted-early, points: 1, title: "not 300 s", assert: [
      {evictedAfter: {of: pod/expelled, node: control-plane, taints: ["brief:NoExecute"], seconds: 300}}]}
  - {id: no-evicted-by-hand, points: 1, title: "No taint evicted it", assert: [
      {evictedAfter: {of: pod/deleted, node: control-plane, taints: ["brief:NoExecute"]}}]}
  - {id: ok-stays, points: 1, title: "holds", assert: [
      {stays: {of: pod/lasting, node: control-plane, taints: ["brief:NoExecute"], seconds: 1}}]}
  - {id: no-stays, points: 1, title: "has not been Running on control-plane", assert: [
      {stays: {of: pod/pinned, node: control-plane, taints: ["brief:NoExecute"]}}]}
  - {id: no-countdown, points: 1, title: "has not been given", assert: [
      {stays: {of: pod/lasting, node: control-plane, taints: ["brief=other:NoExecute"]}}]}
  - {id: ok-event-of-an-earlier-pod, points: 1, title: "holds", assert: [
      {event: {of: pod/reborn, reason: Scheduled}}]}
  - {id: no-event-of-the-newest-pod, points: 1, title: "no matching Scheduled event", assert: [
      {event: {of: pod/reborn, reason: Scheduled, newest: true}}]}
