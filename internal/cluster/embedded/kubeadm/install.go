// Package kubeadm calls kubeadm's own code: as the program on a node, and to give a new lab at once
// the files and objects that `kubeadm init` would.
package kubeadm

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"
	kubeadmapi "k8s.io/kubernetes/cmd/kubeadm/app/apis/kubeadm"
	"k8s.io/kubernetes/cmd/kubeadm/app/constants"
	"k8s.io/kubernetes/cmd/kubeadm/app/phases/addons/proxy"
	"k8s.io/kubernetes/cmd/kubeadm/app/phases/bootstraptoken/clusterinfo"
	tokens "k8s.io/kubernetes/cmd/kubeadm/app/phases/bootstraptoken/node"
	"k8s.io/kubernetes/cmd/kubeadm/app/phases/certs"
	"k8s.io/kubernetes/cmd/kubeadm/app/phases/controlplane"
	"k8s.io/kubernetes/cmd/kubeadm/app/phases/etcd"
	"k8s.io/kubernetes/cmd/kubeadm/app/phases/kubeconfig"
	"k8s.io/kubernetes/cmd/kubeadm/app/phases/kubelet"
	"k8s.io/kubernetes/cmd/kubeadm/app/phases/uploadconfig"
	configutil "k8s.io/kubernetes/cmd/kubeadm/app/util/config"
	"k8s.io/kubernetes/cmd/kubeadm/app/util/staticpod"

	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

// A Machine gets a control plane.
type Machine struct {
	Name, Address string
	// Root is a directory that nobody else has been able to write in.
	Root string
}

// A Plan describes a new cluster.
type Plan struct {
	Version  string
	Machines []Machine
	// Authority is a certificate's path without .crt. Its key is beside it.
	Authority     string
	KubeletConfig []byte
}

// An Installation is a Plan whose files have been written.
type Installation struct {
	// Commands are those in the first machine's manifests, by program.
	Commands map[string][]string
	config   *kubeadmapi.InitConfiguration
	admin    string
}

const certificatesDir = "/etc/kubernetes/pki"

// sharedKeys are those that every control plane of a cluster must have alike.
var sharedKeys = strings.Fields("ca.crt ca.key sa.pub sa.key front-proxy-ca.crt front-proxy-ca.key etcd/ca.crt etcd/ca.key")

// Install writes each machine's certificates, kubeconfigs and manifests.
func (p Plan) Install() (*Installation, error) {
	config, err := p.configuration()
	if err != nil {
		return nil, err
	}
	first := filepath.Join(p.Machines[0].Root, certificatesDir)
	if err := errors.Join(copyFile(p.Authority+".crt", first+"/ca.crt"), copyFile(p.Authority+".key", first+"/ca.key")); err != nil {
		return nil, err
	}
	installed := &Installation{config: config, admin: filepath.Join(p.Machines[0].Root, constants.GetAdminKubeConfigPath())}
	for i, machine := range p.Machines {
		own := config.DeepCopy()
		own.NodeRegistration.Name, own.LocalAPIEndpoint.AdvertiseAddress = machine.Name, machine.Address
		if i > 0 {
			for _, name := range sharedKeys {
				err = errors.Join(err, copyFile(filepath.Join(first, name), filepath.Join(machine.Root, certificatesDir, name)))
			}
		}
		commands, manifestsErr := p.writeManifests(own, machine.Root)
		if err = errors.Join(err, manifestsErr, writeCredentials(own, machine.Root)); err != nil {
			return nil, err
		}
		if i == 0 {
			installed.Commands = commands
		}
	}
	return installed, nil
}

func (p Plan) configuration() (*kubeadmapi.InitConfiguration, error) {
	type fields = map[string]any
	// With one control plane, an election would only make a mended program wait for the last one's lease.
	endpoint, election := "", []string{"--leader-elect=false"}
	if len(p.Machines) > 1 {
		endpoint, election = layout.EndpointName+":6443", nil
	}
	extra := func(program string, more ...string) (args []fields) {
		for _, flag := range slices.Concat(layout.Tuning[program], more) {
			name, value, _ := strings.Cut(strings.TrimPrefix(flag, "--"), "=")
			args = append(args, fields{"name": name, "value": value})
		}
		return args
	}
	var documents []byte
	for _, document := range []fields{{
		"kind": "InitConfiguration", "nodeRegistration": fields{"name": p.Machines[0].Name}, "localAPIEndpoint": fields{"advertiseAddress": p.Machines[0].Address},
	}, {
		"kind": "ClusterConfiguration", "kubernetesVersion": p.Version, "controlPlaneEndpoint": endpoint,
		"encryptionAlgorithm": "ECDSA-P256", // RSA keys would take seconds
		"networking":          fields{"podSubnet": layout.PodRange, "serviceSubnet": layout.ServiceRange},
		// It dials the endpoints of aggregated APIs, so that the metrics API works before kube-proxy does.
		"apiServer":         fields{"extraArgs": extra(layout.APIServerProgram, "--enable-aggregator-routing=true"), "certSANs": []string{"127.0.0.1"}},
		"controllerManager": fields{"extraArgs": extra(layout.ControllerManagerProgram, election...)},
		"scheduler":         fields{"extraArgs": extra(layout.SchedulerProgram, election...)},
	}} {
		document["apiVersion"] = "kubeadm.k8s.io/v1beta4"
		encoded, _ := json.Marshal(document) // plain data
		documents = slices.Concat(documents, encoded, []byte("\n---\n"))
	}
	return configutil.BytesToInitConfiguration(slices.Concat([]byte("---\n"), documents, p.KubeletConfig), true)
}

func writeCredentials(config *kubeadmapi.InitConfiguration, root string) error {
	config = config.DeepCopy()
	config.CertificatesDir = filepath.Join(root, certificatesDir)
	err := certs.CreatePKIAssets(config)
	for _, name := range []string{
		constants.AdminKubeConfigFileName, constants.SuperAdminKubeConfigFileName,
		constants.ControllerManagerKubeConfigFileName, constants.SchedulerKubeConfigFileName,
	} {
		err = errors.Join(err, kubeconfig.CreateKubeConfigFile(name, filepath.Join(root, constants.KubernetesDir), config))
	}
	return err
}

func (p Plan) writeManifests(config *kubeadmapi.InitConfiguration, root string) (commands map[string][]string, err error) {
	var members []string
	for _, machine := range p.Machines {
		members = append(members, machine.Name+"=https://"+machine.Address+":2380")
	}
	cluster := config.ClusterConfiguration.DeepCopy()
	// All members start together, where kubeadm would add one after another.
	cluster.Etcd.Local.ExtraArgs = []kubeadmapi.Arg{{Name: "initial-cluster", Value: strings.Join(members, ",")}}
	pods := controlplane.GetStaticPodSpecs(cluster, &config.LocalAPIEndpoint, []kubeadmapi.EnvVar{})
	pods[layout.EtcdProgram] = etcd.GetEtcdPodSpec(cluster, &config.LocalAPIEndpoint, config.NodeRegistration.Name, nil)
	commands = map[string][]string{}
	for program, pod := range pods {
		// One would keep a new lab waiting for ten seconds, and the other would wake an idle one each second.
		container := &pod.Spec.Containers[0]
		container.StartupProbe, container.ReadinessProbe = nil, nil
		commands[program] = container.Command
		err = errors.Join(err, staticpod.WriteStaticPodToDisk(program, filepath.Join(root, constants.GetStaticPodDirectory()), pod))
	}
	return commands, errors.Join(err, os.MkdirAll(filepath.Join(root, cluster.Etcd.Local.DataDir), 0o700))
}

// Upload creates the objects with which nodes join and upgrade, and kube-proxy.
func (i *Installation) Upload(client kubernetes.Interface) error {
	admin, err := clientcmd.LoadFromFile(i.admin)
	if err != nil {
		return err
	}
	var all errgroup.Group
	for _, create := range []func(kubernetes.Interface) error{
		tokens.AllowBootstrapTokensToGetNodes, tokens.AllowBootstrapTokensToPostCSRs, tokens.AutoApproveNodeBootstrapTokens,
		tokens.AutoApproveNodeCertificateRotation, tokens.AllowAPIServerToAccessKubeletAPI, clusterinfo.CreateClusterInfoRBACRules,
	} {
		all.Go(func() error { return create(client) })
	}
	cluster := &i.config.ClusterConfiguration
	return errors.Join(
		uploadconfig.UploadConfiguration(i.config, client), kubelet.CreateConfigMap(cluster, client),
		clusterinfo.CreateBootstrapConfigMapIfNotExists(client, admin),
		proxy.EnsureProxyAddon(cluster, &i.config.LocalAPIEndpoint, client, "", io.Discard, false), all.Wait(),
	)
}

func copyFile(from, to string) error {
	content, err := os.ReadFile(from)
	return errors.Join(err, os.MkdirAll(filepath.Dir(to), 0o755), os.WriteFile(to, content, 0o600))
}
