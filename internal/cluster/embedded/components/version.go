package components

import (
	"strconv"
	_ "unsafe" // for go:linkname

	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	utilversion "k8s.io/apimachinery/pkg/util/version"
	"k8s.io/component-base/version"

	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

// Kubernetes' own build sets these with linker flags, which `go run` and `go install` do not pass.
var (
	//go:linkname gitVersion k8s.io/component-base/version.gitVersion
	gitVersion string
	//go:linkname gitMajor k8s.io/component-base/version.gitMajor
	gitMajor string
	//go:linkname gitMinor k8s.io/component-base/version.gitMinor
	gitMinor string
	//go:linkname gitCommit k8s.io/component-base/version.gitCommit
	gitCommit string
)

func claimVersion() {
	parsed := utilversion.MustParseSemantic(layout.KubernetesVersion)
	gitVersion, gitCommit = layout.KubernetesVersion, ""
	gitMajor, gitMinor = strconv.Itoa(int(parsed.Major())), strconv.Itoa(int(parsed.Minor()))
	utilruntime.Must(version.SetDynamicVersion(gitVersion))
}
