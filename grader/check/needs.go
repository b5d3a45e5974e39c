package check

// Needs is the evidence that assertions need beside the live cluster.
type Needs struct {
	// Answers are the files that the learner is to write.
	Answers []HomePath
	// RealContainers says that commands run in Pods.
	RealContainers bool
	// NodeShell says that commands run, or files are read, on nodes.
	NodeShell bool

	// The baseline keeps these objects, the places of these Pods, what these workloads run, and RBAC's grants.
	objects, pods, programs []Ref
	grants                  bool
	// history is what the journal must follow, beside Pods, Nodes and Events.
	history []Ref

	// parts are the assertions inside this one.
	parts []Assertion
	// withoutAPI says that the assertion itself does without the API server.
	withoutAPI bool
}

// NeedsOf adds up what the checks need.
func NeedsOf(checks []Check) (all Needs) {
	for _, one := range withNeeds(checks) {
		all.Answers = append(all.Answers, one.Answers...)
		all.objects = append(all.objects, one.objects...)
		all.pods = append(all.pods, one.pods...)
		all.programs = append(all.programs, one.programs...)
		all.history = append(all.history, one.history...)
		all.RealContainers = all.RealContainers || one.RealContainers
		all.NodeShell = all.NodeShell || one.NodeShell
		all.grants = all.grants || one.grants
	}
	return all
}
