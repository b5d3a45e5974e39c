package cli

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/runner/pod"
	"github.com/ckalab/ckalab/internal/lab/runner/sandbox"
	"github.com/ckalab/ckalab/internal/store/datafolder"
)

// hostRate is the most requests a second to the host's API: each lab that starts polls ten times a second at first.
const hostRate = 200

// podOptions are the flags of --runner pod.
type podOptions struct {
	on                   bool
	kubeconfig, settings string
	options              pod.Options
}

func (o *podOptions) addFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&o.options.Namespace, "lab-namespace", "", "with --runner pod, the `namespace` of the server and its labs")
	flags.StringVar(&o.options.Image, "lab-image", "", "with --runner pod, the `image` that labs run, which is the server's own")
	flags.StringVar(&o.options.Claim, "lab-volume", "", "with --runner pod, the PersistentVolumeClaim, by `name`, that is mounted at learners/ in the data directory")
	flags.StringVar(&o.options.Owner, "lab-owner", "", "with --runner pod, the server's `workload`, which owns the labs: deployment/NAME or statefulset/NAME")
	flags.StringVar(&o.settings, "lab-pod", "", "with --runner pod, `JSON` with a lab's resources, nodeSelector, tolerations, affinity, "+
		"runtimeClassName, priorityClassName, imagePullSecrets or imagePullPolicy")
	flags.StringVar(&o.kubeconfig, "host-kubeconfig", "", "with --runner pod, the kubeconfig `file` of the host cluster (default: the server's service account)")
}

// read checks the flags, and those of the sandbox's that a Pod shares.
func (o *podOptions) read(command *cobra.Command, provider cluster.Provider, classroom bool) (err error) {
	flags := command.Flags()
	value := func(name string) string { return flags.Lookup(name).Value.String() }
	required := []string{"lab-namespace", "lab-image", "lab-volume", "lab-owner"}
	switch o.on = value("runner") == podRunner; {
	case !o.on:
		for _, name := range append(required, "lab-pod", "host-kubeconfig") {
			if flags.Changed(name) {
				return fmt.Errorf("--%s is for labs in Pods: add --runner %s, or leave it out", name, podRunner)
			}
		}
		return nil
	case !classroom:
		return errors.New("--runner pod is for a school: add --classroom")
	case provider.NeedsEngine():
		return fmt.Errorf("--cluster %s needs privileged containers, and a lab's Pod has no privileges: leave --cluster out", provider.Name())
	case flags.Changed("lab-processes"):
		return errors.New("--lab-processes cannot limit a Pod: leave it out, and set podPidsLimit in the host's kubelets")
	}
	for _, name := range required {
		if value(name) == "" {
			err = errors.Join(err, fmt.Errorf("--runner pod needs --%s, which the Helm chart sets", name))
		}
	}
	if err != nil {
		return err
	}
	if o.options.Settings, err = pod.ParseSettings(o.settings); err != nil {
		return fmt.Errorf("--lab-pod: %w", err)
	}
	if o.options.Disk, err = sizeFlag("lab-disk", value("lab-disk"), sandbox.SmallestLimits.Disk); err != nil {
		return err
	}
	o.options.RealContainers = value("containers") == realContainers
	return limitMemory(&o.options.Settings.Resources, value("lab-memory"), flags.Changed("lab-memory"))
}

// limitMemory takes the limit from whichever flag gives it.
func limitMemory(resources *corev1.ResourceRequirements, given string, changed bool) error {
	name := "lab-memory"
	if limit, set := resources.Limits[corev1.ResourceMemory]; set && changed {
		return errors.New("--lab-memory and --lab-pod both limit a lab's memory: keep one")
	} else if set {
		name, given = "lab-pod's memory limit", limit.String()
	}
	size, err := sizeFlag(name, given, sandbox.SmallestLimits.Memory)
	if err != nil {
		return err
	}
	if resources.Limits == nil {
		resources.Limits = corev1.ResourceList{}
	}
	resources.Limits[corev1.ResourceMemory] = *resource.NewQuantity(size, resource.BinarySI)
	return nil
}

func (o *podOptions) runner(folder *datafolder.Folder, log *slog.Logger, out io.Writer) (lab.Runner, error) {
	config, err := o.host()
	if err != nil {
		return nil, err
	}
	config.QPS, config.Burst, config.UserAgent, config.ContentType = hostRate, hostRate, "ckalab", runtime.ContentTypeProtobuf
	options := o.options
	if options.Client, err = kubernetes.NewForConfig(config); err != nil {
		return nil, fmt.Errorf("reading how to reach the host cluster: %w", err)
	}
	folder.Shared = true
	options.ClaimPath, options.AuthorityFile, options.Log = folder.Learners(), folder.Authority(), log
	runner, err := pod.New(options)
	if err != nil {
		return nil, fmt.Errorf("--runner pod: %w", err)
	}
	if err := os.MkdirAll(options.ClaimPath, 0o700); err != nil {
		return nil, fmt.Errorf("making the directory of the labs' volume: %w", err)
	}
	if _, err := datafolder.Writable(options.ClaimPath); err != nil {
		return nil, fmt.Errorf("cannot write to the labs' volume (%w): make it writable by the server's user, %d", err, os.Getuid())
	}
	_, _ = fmt.Fprintf(out, "Each lab runs as a Pod in the namespace %s, with its files on the claim %s, which must be what is mounted at %s.\n",
		options.Namespace, options.Claim, options.ClaimPath)
	return runner, nil
}

// host never falls back on the user's own kubeconfig.
func (o *podOptions) host() (*rest.Config, error) {
	if o.kubeconfig == "" {
		config, err := rest.InClusterConfig()
		if err != nil {
			return nil, fmt.Errorf("--runner pod found no service account (%w): run the server in a Pod that has one, or give --host-kubeconfig", err)
		}
		return config, nil
	}
	config, err := clientcmd.BuildConfigFromFlags("", o.kubeconfig)
	if err != nil {
		return nil, fmt.Errorf("reading --host-kubeconfig: %w", err)
	}
	return config, nil
}
