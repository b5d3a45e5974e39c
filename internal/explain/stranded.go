package explain

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/plain"
)

// findStranded finds the workloads that the change leaves with a Pod that no node accepts.
func (f *forecast) findStranded(ctx context.Context) error {
	for _, workload := range f.before.Workloads {
		if workload.Ended || f.before.head(workload) != nil {
			continue
		}
		causes, err := f.strandedOnRestart(ctx, workload)
		if err == nil && len(causes) == 0 && !workload.IsDaemonSet() {
			causes, err = f.strandedOnEviction(ctx, workload)
		}
		if err != nil {
			return err
		}
		if len(causes) > 0 {
			detail := fmt.Sprintf("It %s. %s", census(workload, f.before.pods[workload.UID]), strings.Join(causes, " "))
			f.Stranded = append(f.Stranded, Affected{Kind: workload.Kind, Name: fullName(workload), Detail: detail})
		}
	}
	return nil
}

// strandedOnRestart judges a workload as if it were restarted, so that its own Pods are not in its way.
func (f *forecast) strandedOnRestart(ctx context.Context, workload *Workload) (causes []string, err error) {
	for _, replica := range f.before.replicas(workload) {
		was, will, err := f.compare(func(a *assessor) ([]NodeFit, error) {
			return a.assessNew(ctx, replica, Case{Without: a.pods[workload.UID], Brief: true})
		})
		if err != nil {
			return nil, err
		}
		if workload.IsDaemonSet() {
			f.noteNewDaemon(workload, fitOf(was, f.Node), fitOf(will, f.Node))
		}
		last := lastNode(was, will)
		if last == "" {
			continue
		}
		refused, err := f.after.assessNew(ctx, replica, Case{Without: f.after.pods[workload.UID], Node: last})
		if err != nil {
			return nil, err
		}
		cause := fmt.Sprintf("Its last node, %s, would refuse a new Pod.", last)
		if replica.podName != "" {
			cause = fmt.Sprintf("The last node for its Pod %s, %s, would refuse it.", replica.podName, last)
		}
		causes = append(causes, cause+" "+details(refused[0].Reasons)+f.after.ties(f.after.newPod(replica), will, last))
	}
	return causes, nil
}

func (f *forecast) noteNewDaemon(daemonSet *Workload, was, will NodeFit) {
	if !wantsDaemon(was) && wantsDaemon(will) &&
		!slices.ContainsFunc(f.before.pods[daemonSet.UID], func(pod *corev1.Pod) bool { return pod.Spec.NodeName == f.Node }) {
		f.Schedulable = append(f.Schedulable, Affected{Kind: daemonSet.Kind, Name: fullName(daemonSet), Detail: "It would create a Pod for " + f.Node + "."})
	}
}

// ties names the volumes that keep a Pod from the nodes other than last, in sentences that each follow a space.
func (a *assessor) ties(pod *corev1.Pod, fits []NodeFit, last string) string {
	claims, _ := a.storage.claimsOf(Case{Pod: pod})
	var sentences strings.Builder
	for _, claim := range claims {
		volume := a.storage.volumes[claim.Spec.VolumeName]
		if volume == nil {
			continue
		}
		var unreachable []string
		for i, fit := range fits {
			if fit.Name != last && affinityMiss(volume, a.Nodes[i]) != "" {
				unreachable = append(unreachable, fit.Name)
			}
		}
		if len(unreachable) > 0 {
			fmt.Fprintf(&sentences, " The claim %s is bound to the volume %s, which %s cannot reach.", claim.Name, volume.Name, plain.Few(unreachable))
		}
	}
	return sentences.String()
}

// strandedOnEviction judges a replacement for each evicted Pod while the workload's other Pods stay,
// as they do: they count for its spread and anti-affinity, and use resources.
func (f *forecast) strandedOnEviction(ctx context.Context, workload *Workload) ([]string, error) {
	evicted := slices.DeleteFunc(slices.Clone(f.before.pods[workload.UID]), func(pod *corev1.Pod) bool { return Finished(pod) || !f.evicts(pod) })
	for _, pod := range evicted {
		fits, err := f.after.assessNew(ctx, f.after.replacing(workload, pod), Case{Without: evicted})
		if err != nil {
			return nil, err
		}
		if len(fitting(fits)) > 0 {
			continue
		}
		cause := fmt.Sprintf("A replacement for %s would be Pending: %s.", pod.Name, noNode(len(fits)))
		if others := slices.DeleteFunc(fits, func(fit NodeFit) bool { return fit.Name == f.Node }); len(others) > 0 {
			closest := slices.MinFunc(others, func(a, b NodeFit) int { return cmp.Compare(a.remoteness(), b.remoteness()) })
			cause += fmt.Sprintf(" Of the other nodes, %s comes closest. %s", closest.Name, details(closest.Reasons))
		}
		return []string{cause}, nil
	}
	if len(evicted) > 1 && !slices.Contains(f.Unknowns, replacedAlone) {
		f.Unknowns = append(f.Unknowns, replacedAlone)
	}
	return nil, nil
}

const replacedAlone = "Each evicted Pod's replacement was judged alone. The first to be placed may leave no place for another."

func (f *forecast) evicts(pod *corev1.Pod) bool {
	return slices.ContainsFunc(f.Evicted, func(evicted Evicted) bool { return evicted.Name == fullName(pod) })
}

// lastNode returns a node that accepted a Pod, if none does any longer. A node that is merely
// full counts as accepting, unless another has room: it is still somewhere to go in time.
func lastNode(was, will []NodeFit) string {
	fits := func(fit NodeFit) bool { return fit.Fits }
	allows := func(fit NodeFit) bool { return len(byPolicy(fit.Reasons)) == 0 }
	for _, accepts := range []func(NodeFit) bool{fits, allows} {
		if i := slices.IndexFunc(was, accepts); i >= 0 && !slices.ContainsFunc(will, accepts) {
			return was[i].Name
		}
	}
	return ""
}
