replicaCount: 1
image:
  repository: nginx
  # Empty means the chart's appVersion.
  tag: ""
service:
  type: ClusterIP
  port: 80
resources: {}
# The text of the page.
message: Hello from Helm
