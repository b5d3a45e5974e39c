replicaCount: 1
image:
  repository: redis
  # Empty means the chart's appVersion.
  tag: ""
service:
  type: ClusterIP
  port: 6379
resources: {}
