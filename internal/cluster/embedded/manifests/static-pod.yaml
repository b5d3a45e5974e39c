# A stand-in: the real {{.Name}} runs outside this node, whatever this file says.
apiVersion: v1
kind: Pod
metadata:
  name: {{.Name}}
  namespace: kube-system
  labels: {component: {{.Name}}, tier: control-plane}
spec:
  hostNetwork: true
  priority: 2000001000
  priorityClassName: system-node-critical
  containers:
    - name: {{.Name}}
      image: registry.k8s.io/{{.Name}}:{{.Tag}}
      command: [{{.Name}}]
      resources:
        requests:
          cpu: {{.CPU}}
          {{- if eq .Name "etcd"}}
          memory: 100Mi
          {{- end}}
