package check

import (
	"slices"
	"strings"

	"github.com/distribution/reference"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/e2e-framework/klient/k8s"

	"github.com/ckalab/ckalab/grader/journal"
	"github.com/ckalab/ckalab/plain"
)

// A group is the Pods that a Ref names, and their workload if it names one.
type group struct {
	subject
	workload k8s.Object
	pods     []*corev1.Pod
	// sets are a Deployment's ReplicaSets.
	sets []appsv1.ReplicaSet
}

func (v *view) group(ref Ref) (*group, error) { return remember(v.groups, ref, v.readGroup) }

func (v *view) readGroup(ref Ref) (*group, error) {
	s, err := v.resolve(ref)
	if err != nil {
		return nil, err
	}
	if s.resource != journal.Pods {
		blank, err := scheme.Scheme.New(s.kind)
		if err != nil {
			return nil, faultOfExercise(err)
		}
		workload := blank.(k8s.Object)
		if err := v.client.Resources().Get(v.ctx, s.Name, s.Namespace, workload); apierrors.IsNotFound(err) {
			return nil, v.missing(s)
		} else if err != nil {
			return nil, err
		}
		return v.groupOf(s, workload)
	}
	pods, err := v.pods()
	if err != nil {
		return nil, err
	}
	g := &group{subject: s}
	for i := range pods {
		if s.matches(pods[i].Namespace, pods[i].Name, pods[i].Labels) {
			g.pods = append(g.pods, &pods[i])
		}
	}
	if len(g.pods) == 0 {
		return nil, v.whileBusy(v.missing(s))
	}
	return g, nil
}

// livePod is the one Pod that a Ref names. It is a miss if that Pod is being deleted.
func (v *view) livePod(ref Ref) (*corev1.Pod, error) {
	g, err := v.group(ref)
	if err != nil {
		return nil, err
	}
	pod := g.pods[0]
	if pod.DeletionTimestamp != nil {
		return nil, missed(describePod(pod), "Pod %s is being deleted.", pod.Name)
	}
	return pod, nil
}

func (v *view) groupOf(s subject, workload k8s.Object) (*group, error) {
	g := &group{subject: s, workload: workload}
	owners := []types.UID{workload.GetUID()}
	switch workload.(type) {
	case *appsv1.Deployment:
		var sets appsv1.ReplicaSetList
		if err := v.client.Resources(s.Namespace).List(v.ctx, &sets); err != nil {
			return nil, err
		}
		for _, set := range sets.Items {
			if metav1.IsControlledBy(&set, workload) {
				owners, g.sets = append(owners, set.UID), append(g.sets, set)
			}
		}
	case *batchv1.CronJob:
		var jobs batchv1.JobList
		if err := v.client.Resources(s.Namespace).List(v.ctx, &jobs); err != nil {
			return nil, err
		}
		for _, job := range jobs.Items {
			if metav1.IsControlledBy(&job, workload) {
				owners = append(owners, job.UID)
			}
		}
	}
	pods, err := v.pods()
	for i := range pods {
		if owner := metav1.GetControllerOfNoCopy(&pods[i]); owner != nil && slices.Contains(owners, owner.UID) {
			g.pods = append(g.pods, &pods[i])
		}
	}
	return g, err
}

// active are the Pods that count now: not those that are going, nor those that a controller has
// given up and replaced.
func (g *group) active() []*corev1.Pod {
	if g.workload == nil && g.Name != "" {
		return g.pods
	}
	return slices.DeleteFunc(slices.Clone(g.pods), func(pod *corev1.Pod) bool {
		owner := metav1.GetControllerOfNoCopy(pod)
		return pod.DeletionTimestamp != nil ||
			owner != nil && (pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded && owner.Kind != "Job")
	})
}

// currentSet is a Deployment's ReplicaSet for its present template, or nil. The revision annotation
// would not do: it moves only once that set exists, which with Recreate is after the old Pods go.
func (g *group) currentSet() *appsv1.ReplicaSet {
	var oldest *appsv1.ReplicaSet
	for i := range g.sets {
		set, template := &g.sets[i], g.sets[i].Spec.Template.DeepCopy()
		delete(template.Labels, appsv1.DefaultDeploymentUniqueLabelKey)
		wanted := g.template().DeepCopy()
		delete(wanted.Labels, appsv1.DefaultDeploymentUniqueLabelKey)
		if equality.Semantic.DeepEqual(template, wanted) && (oldest == nil || set.CreationTimestamp.Before(&oldest.CreationTimestamp)) {
			oldest = set
		}
	}
	return oldest
}

func (g *group) describe() string { return describe(g.kind.Kind, g.Namespace, g.Name) }

func (g *group) title() string { return g.kind.Kind + " " + g.Name }

func (g *group) template() *corev1.PodTemplateSpec {
	switch workload := g.workload.(type) {
	case *appsv1.Deployment:
		return &workload.Spec.Template
	case *appsv1.DaemonSet:
		return &workload.Spec.Template
	case *appsv1.StatefulSet:
		return &workload.Spec.Template
	case *appsv1.ReplicaSet:
		return &workload.Spec.Template
	case *batchv1.Job:
		return &workload.Spec.Template
	case *batchv1.CronJob:
		return &workload.Spec.JobTemplate.Spec.Template
	}
	return nil
}

// A candidate is a Pod whose rules are in question: a live one, or the next of a workload.
type candidate struct {
	*corev1.Pod
	// called starts a sentence about it.
	called, look string
	// pinned is the nodeName of a template. A live Pod's nodeName is its past, not a rule.
	pinned string
	// overQuota says that there is no room for one more such Pod.
	overQuota   bool
	ofDaemonSet bool
}

func (v *view) candidate(ref Ref) (candidate, error) {
	return remember(v.candidates, ref, v.readCandidate)
}

func (v *view) readCandidate(ref Ref) (candidate, error) {
	g, err := v.group(ref)
	if err != nil {
		return candidate{}, err
	}
	if g.workload == nil {
		return candidate{Pod: g.pods[0], called: g.title(), look: describePod(g.pods[0])}, nil
	}
	return v.nextPod(g)
}

// nextPod asks the API server what the workload's next Pod would be, so that default tolerations
// and the cluster's admission policies count.
func (v *view) nextPod(g *group) (candidate, error) {
	template := g.template().DeepCopy()
	pod := &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
	pod.Name, pod.GenerateName, pod.Namespace = "", "ckalab-", g.Namespace
	switch workload := g.workload.(type) {
	case *appsv1.StatefulSet:
		for _, claim := range workload.Spec.VolumeClaimTemplates {
			pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{Name: claim.Name})
		}
	case *appsv1.DaemonSet:
		for _, added := range addedByDaemonSet(g) {
			if at := slices.IndexFunc(pod.Spec.Tolerations, func(own corev1.Toleration) bool { return own.MatchToleration(&added) }); at >= 0 {
				pod.Spec.Tolerations[at] = added
			} else {
				pod.Spec.Tolerations = append(pod.Spec.Tolerations, added)
			}
		}
	}
	c := candidate{Pod: pod, called: "A new Pod of " + g.title(), pinned: pod.Spec.NodeName, look: g.describe()}
	_, c.ofDaemonSet = g.workload.(*appsv1.DaemonSet)
	err := v.throughAdmission(c.called, func() error {
		return v.client.Resources().Create(v.ctx, pod, func(options *metav1.CreateOptions) { options.DryRun = []string{metav1.DryRunAll} })
	})
	if isRefusal(err) && isOverQuota(err) {
		c.overQuota = true
		return c, v.roomForReplacement(c)
	} else if isRefusal(err) {
		return c, missed(c.look, "%s would be refused: %s", c.called, brief(err.Error()))
	}
	return c, err
}

// roomForReplacement allows a full quota, since a replacement takes the room of the Pod that it
// replaces, but not one that is already exceeded.
func (v *view) roomForReplacement(c candidate) error {
	var quotas corev1.ResourceQuotaList
	if err := v.client.Resources(c.Namespace).List(v.ctx, &quotas); err != nil {
		return err
	}
	for _, quota := range quotas.Items {
		for name, hard := range quota.Spec.Hard {
			if used := quota.Status.Used[name]; used.Cmp(hard) > 0 {
				return v.whileBusy(missed(describe("ResourceQuota", quota.Namespace, quota.Name), "%s would be refused: the quota %s is exceeded.", c.called, quota.Name))
			}
		}
	}
	return nil
}

// addedByDaemonSet reads the controller's own tolerations from a Pod that it made.
func addedByDaemonSet(g *group) []corev1.Toleration {
	if len(g.pods) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(g.pods[0].Spec.Tolerations), func(toleration corev1.Toleration) bool {
		return !isBuiltIn(toleration.Key)
	})
}

func isOverQuota(err error) bool { return strings.Contains(err.Error(), "exceeded quota") }

func hasImage(pod *corev1.Pod, image string) error {
	images := imagesOf(pod)
	if image == "" || slices.ContainsFunc(images, func(own string) bool { return fullImageName(own) == fullImageName(image) }) {
		return nil
	}
	return missed(describePod(pod), "Pod %s has the image %s, not %s.", pod.Name, brief(plain.List(images, "and")), image)
}

// fullImageName makes nginx and docker.io/library/nginx:latest the same.
func fullImageName(image string) string {
	name, _, _ := strings.Cut(image, "@")
	if named, err := reference.ParseNormalizedNamed(name); err == nil {
		return reference.TagNameOnly(named).String()
	}
	return image
}

func imagesOf(pod *corev1.Pod) (images []string) {
	for _, container := range pod.Spec.Containers {
		images = append(images, container.Image)
	}
	return images
}
