// Package isolate starts processes in namespaces of their own, with a root of their own, and with no
// power to change either. Only a lab's supervisor can use it. It knows nothing of Kubernetes.
package isolate
