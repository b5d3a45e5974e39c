package ingress

import (
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/controller"
)

// classAnnotation came before spec.ingressClassName, and many examples still use it.
const classAnnotation = "kubernetes.io/ingress.class"

// byClass separates this controller's Ingresses, the oldest first, from the others.
func (c caches) byClass() (ours, others []*networkingv1.Ingress) {
	served := map[string]bool{}
	classes, _ := c.classes.List(labels.Everything())
	for _, class := range classes {
		if class.Spec.Controller != controllerName {
			continue
		}
		served[class.Name] = true
		// An Ingress that is older than the default class has none.
		if class.Annotations[networkingv1.AnnotationIsDefaultIngressClass] == "true" {
			served[""] = true
		}
	}
	all, _ := c.ingresses.List(labels.Everything())
	for _, ingress := range controller.OldestFirst(all) {
		if served[ptr.Deref(ingress.Spec.IngressClassName, ingress.Annotations[classAnnotation])] {
			ours = append(ours, ingress)
		} else {
			others = append(others, ingress)
		}
	}
	return ours, others
}
