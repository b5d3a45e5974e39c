apiVersion: v1
kind: Service
metadata: {name: a}
spec:
  ports: [{name: web, port: 80}, {name: admin, port: 81}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: a, labels: {kubernetes.io/service-name: a}}
addressType: IPv4
ports: [{name: web, port: 8000}, {name: admin, port: 9000}]
endpoints: [{addresses: [192.0.2.101], conditions: {ready: true}}]
---
apiVersion: v1
kind: Service
metadata: {name: b}
spec:
  ports: [{name: web, port: 80}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: b, labels: {kubernetes.io/service-name: b}}
addressType: IPv4
ports: [{name: web, port: 8000}]
endpoints: [{addresses: [192.0.2.102], conditions: {ready: true}}]
---
apiVersion: v1
kind: Service
metadata: {name: c}
spec:
  ports: [{name: web, port: 80}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: c, labels: {kubernetes.io/service-name: c}}
addressType: IPv4
ports: [{name: web, port: 8000}]
endpoints: [{addresses: [192.0.2.103], conditions: {ready: true}}]
---
apiVersion: v1
kind: Service
metadata: {name: unready}
spec:
  ports: [{name: web, port: 80}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: unready, labels: {kubernetes.io/service-name: unready}}
addressType: IPv4
ports: [{name: web, port: 8000}]
endpoints: [{addresses: [192.0.2.104], conditions: {ready: false}}]
---
apiVersion: v1
kind: Service
metadata: {name: refused}
spec:
  ports: [{name: web, port: 80}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: refused, labels: {kubernetes.io/service-name: refused}}
addressType: IPv4
ports: [{name: web, port: 8000}]
endpoints: [{addresses: [192.0.2.105], conditions: {ready: true}}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: foreign
spec:
  ingressClassName: nginx
  rules:
    - host: foreign.test
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: a, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: shop
  annotations: {nginx.ingress.kubernetes.io/auth-type: basic}
spec:
  tls: [{hosts: [shop.test, "*.shop.test"], secretName: shop-tls}]
  rules:
    - host: shop.test
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: a, port: {number: 80}}}}
          - {path: /cart/, pathType: Prefix, backend: {service: {name: b, port: {number: 80}}}}
          - {path: /cart, pathType: Exact, backend: {service: {name: c, port: {number: 80}}}}
          - {path: /admin, pathType: Prefix, backend: {service: {name: a, port: {name: admin}}}}
          - {path: /missing, pathType: Prefix, backend: {service: {name: missing, port: {number: 80}}}}
          - {path: /wrong-port, pathType: Prefix, backend: {service: {name: a, port: {number: 8000}}}}
          - {path: /unready, pathType: Prefix, backend: {service: {name: unready, port: {number: 80}}}}
          - {path: /refused, pathType: Prefix, backend: {service: {name: refused, port: {number: 80}}}}
    - host: "*.shop.test"
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: b, port: {number: 80}}}}
    - host: us.shop.test
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: c, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: rewrite
  annotations: {nginx.ingress.kubernetes.io/rewrite-target: /$2}
spec:
  ingressClassName: lab
  rules:
    - host: rewrite.test
      http:
        paths:
          - {path: "/api(/|$)(.*)", pathType: ImplementationSpecific, backend: {service: {name: a, port: {number: 80}}}}
          - {path: /plain, pathType: Prefix, backend: {service: {name: b, port: {number: 80}}}}
          - {path: "/(open", pathType: ImplementationSpecific, backend: {service: {name: a, port: {number: 80}}}}
