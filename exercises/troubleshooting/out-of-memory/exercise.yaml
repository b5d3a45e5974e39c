# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: A container that is killed
lesson: resource-usage
order: 2
difficulty: medium
minutes: 5
host: control-plane
namespace: ((ns))
needs: [real-containers]

variants:
  - {ns: shop, app: search, bytes: 40000000, limit: 20Mi, small: 30Mi, most: 128Mi}
  - {ns: media, app: thumbs, bytes: 50000000, limit: 32Mi, small: 40Mi, most: 100Mi}
  - {ns: ledger, app: totals, bytes: 30000000, limit: 16Mi, small: 24Mi, most: 96Mi}

task: |
  The Pod of Deployment `((app))`, in the namespace `((ns))`, restarts again and again, and its log shows no error.

  Make it stay up. The team's rule is that no container may be able to use more than ((most)) of memory. Keep the container's image, command and probe.

hints:
  - "`kubectl describe pod` shows the reason and the exit code of the container's last state."
  - Exit code 137 with `OOMKilled` means that it passed its memory **limit**. Its request does not matter here.

solution: |
  ```bash
  kubectl set resources deployment/((app)) -n ((ns)) --limits=memory=((most))
  kubectl rollout status deployment/((app)) -n ((ns))
  ```

setup: |
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((app))}
  spec:
    replicas: 1
    selector: {matchLabels: {app: ((app))}}
    template:
      metadata: {labels: {app: ((app))}}
      spec:
        terminationGracePeriodSeconds: 1
        containers:
          - name: main
            image: "busybox:1.36"
            resources: {requests: {memory: 8Mi}, limits: {memory: ((limit))}}
            startupProbe:
              exec: {command: [test, -f, /tmp/up]}
              initialDelaySeconds: 3
              periodSeconds: 2
              failureThreshold: 60
            command:
              - sh
              - -c
              - "echo loading the index; (head -c ((bytes)) /dev/zero; sleep 3; touch /tmp/up; sleep infinity) | tail"
  EOF

checks:
  - id: runs
    title: The Pod of ((app)) stays up
    points: 5
    assert:
      - running: {of: deployment/((app))}
  - id: rules
    title: It can use at most ((most)), and keeps its image, command and probe
    points: 1
    guard: true
    assert:
      - cel:
          let: {pods: pods -l app=((app))}
          expr: |
            pods.all(p, has(p.metadata.deletionTimestamp) || p.spec.containers.all(c,
              cel.bind(limit, amount(c.?resources.limits.memory.or(p.spec.?resources.limits.memory).orValue('0')), limit > 0 && limit <= amount('((most))'))))
          message: A container could use more than ((most)).
      - sameWorkload: deployment/((app))
      - unchanged: {of: deployment/((app)), fields: [spec.template.spec.containers.0.startupProbe]}

answers:
  - {name: a request and a limit that are equal, run: kubectl set resources deployment/((app)) -n ((ns)) --requests=memory=80M --limits=memory=80M}
  - name: a LimitRange gives the limit
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: LimitRange
      metadata: {name: team}
      spec: {limits: [{type: Container, default: {memory: 90Mi}}]}
      EOF
      kubectl patch deployment ((app)) -n ((ns)) --type=json -p '[{"op": "remove", "path": "/spec/template/spec/containers/0/resources/limits"}]'
  - name: a limit for the whole Pod
    run: |
      kubectl patch deployment ((app)) -n ((ns)) --type=json -p '[{"op": "remove", "path": "/spec/template/spec/containers/0/resources/limits"},
        {"op": "add", "path": "/spec/template/spec/resources", "value": {"limits": {"memory": "90Mi"}}}]'

nearMisses:
  - {name: still too little, fails: runs, run: kubectl set resources deployment/((app)) -n ((ns)) --limits=memory=((small))}
  - {name: too much, fails: rules, says: could use more, run: kubectl set resources deployment/((app)) -n ((ns)) --limits=memory=1Gi}
  - name: no limit
    fails: rules
    says: could use more
    run: |
      kubectl patch deployment ((app)) -n ((ns)) --type=json -p '[{"op": "remove", "path": "/spec/template/spec/containers/0/resources/limits"}]'
