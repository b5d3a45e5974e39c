package kubeadm

import (
	"regexp"

	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/kubernetes/cmd/kubeadm/app"
	"k8s.io/kubernetes/cmd/kubeadm/app/constants"
	kubeadmutil "k8s.io/kubernetes/cmd/kubeadm/app/util"
	kubeadmerrors "k8s.io/kubernetes/cmd/kubeadm/app/util/errors"
	validators "k8s.io/system-validators/validators"

	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/packages"
)

// Main is kubeadm on a node. The process has claimed that release as its version.
func Main(release string) {
	own := version.MustParseSemantic(release).WithPatch(0)
	// kubeadm works these out as it loads, from a version that its own build gives it.
	constants.CurrentKubernetesVersion = own
	constants.MinimumControlPlaneVersion, constants.MinimumKubeletVersion = own.SubtractMinor(1), own.SubtractMinor(3)
	kubeadmutil.KubernetesReleaseVersion = offline(own, kubeadmutil.KubernetesReleaseVersion)
	// The kernel is the host's, and a node needs nothing of it beyond what the lab has already used.
	validators.DefaultSysSpec = validators.SysSpec{OS: "Linux", KernelSpec: validators.KernelSpec{Versions: []string{".*"}}}
	kubeadmerrors.HandleError(app.Run())
}

var releaseLabel = regexp.MustCompile(`^(?:stable|latest)(?:-1(?:\.(\d+))?)?$`)

// offline answers a label such as stable-1.37 from the lab's packages, where kubeadm would ask the internet.
func offline(own *version.Version, resolve func(string) (string, error)) func(string) (string, error) {
	return func(label string) (string, error) {
		if match := releaseLabel.FindStringSubmatch(label); match != nil {
			series := own
			if match[1] != "" {
				series, _ = version.ParseGeneric("1." + match[1]) // if that fails, it is nil
			}
			if releases := packages.Releases(series.String()); len(releases) > 0 {
				return "v" + releases[0], nil
			}
		}
		return resolve(label)
	}
}
