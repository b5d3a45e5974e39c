package check

import (
	"reflect"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime"
	resourcehelpers "k8s.io/component-helpers/resource"
)

// ownFunctions let CEL compare resources and images however they are spelled. Amounts are in thousandths.
var ownFunctions = []cel.EnvOption{
	cel.Function("amount", cel.Overload("amount_string", []*cel.Type{cel.StringType}, cel.IntType, cel.UnaryBinding(amount))),
	cel.Function("requested", cel.Overload("requested_spec", []*cel.Type{cel.DynType, cel.StringType}, cel.IntType, cel.BinaryBinding(requested))),
	cel.Function("sameImage", cel.Overload("same_image", []*cel.Type{cel.StringType, cel.StringType}, cel.BoolType, cel.BinaryBinding(sameImage))),
}

func sameImage(a, b ref.Val) ref.Val {
	return types.Bool(fullImageName(string(a.(types.String))) == fullImageName(string(b.(types.String))))
}

func amount(text ref.Val) ref.Val {
	quantity, err := resource.ParseQuantity(string(text.(types.String)))
	if err != nil {
		return types.WrapErr(err)
	}
	return types.Int(quantity.MilliValue())
}

// requested is what the scheduler would reserve for a Pod's spec, sidecars and all.
func requested(spec, name ref.Val) ref.Val {
	var pod corev1.Pod
	fields, err := spec.ConvertToNative(reflect.TypeFor[map[string]any]())
	if err == nil {
		err = runtime.DefaultUnstructuredConverter.FromUnstructured(fields.(map[string]any), &pod.Spec)
	}
	if err != nil {
		return types.WrapErr(err)
	}
	total := resourcehelpers.PodRequests(&pod, resourcehelpers.PodResourcesOptions{})[corev1.ResourceName(name.(types.String))]
	return types.Int(total.MilliValue())
}
