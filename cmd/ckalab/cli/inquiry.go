package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"
	"k8s.io/client-go/kubernetes"
	_ "k8s.io/client-go/plugin/pkg/client/auth" // the same credentials as kubectl
	"k8s.io/client-go/tools/clientcmd"

	"github.com/ckalab/ckalab/internal/explain"
	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/internal/explain/why"
	"github.com/ckalab/ckalab/plain"
)

// Lines longer than this are hard to read, however wide the terminal.
const widestFinding = 110

// An inquiry is what why, preview and drift share: kubectl's flags, and how a finding is printed.
type inquiry struct {
	out       io.Writer
	rules     *clientcmd.ClientConfigLoadingRules
	overrides clientcmd.ConfigOverrides
	format    string
	style     answer.Style
}

func (a *app) inquiryFlags(command *cobra.Command) *inquiry {
	q := &inquiry{out: a.Out, rules: clientcmd.NewDefaultClientConfigLoadingRules()}
	q.rules.MigrationRules = nil // they would write to ~/.kube
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&q.format, "format", "text", "text or json")
	flags.StringVarP(&q.format, "output", "o", "text", "the same as --format")
	flags.StringVar(&q.rules.ExplicitPath, clientcmd.RecommendedConfigPathFlag, "", "the kubeconfig file to use")
	names := clientcmd.RecommendedConfigOverrideFlags("")
	names.ClusterOverrideFlags.APIServer.ShortName = "s"
	clientcmd.BindOverrideFlags(&q.overrides, flags, names)
	return q
}

// connect returns a client, and the namespace that kubectl would use.
func (q *inquiry) connect() (kubernetes.Interface, string, error) {
	kubeconfig := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(q.rules, &q.overrides)
	config, err := kubeconfig.ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, "", errors.New("no cluster is configured: run this in a lab (ckalab lab), or give --kubeconfig or KUBECONFIG")
	}
	if err != nil {
		return nil, "", fmt.Errorf("reading the kubeconfig: %w", err)
	}
	namespace, _, err := kubeconfig.Namespace()
	if err != nil {
		return nil, "", fmt.Errorf("reading the kubeconfig: %w", err)
	}
	client, err := explain.NewClient(config)
	return client, namespace, err
}

// read takes a snapshot of the whole cluster.
func (q *inquiry) read(ctx context.Context) (*explain.Snapshot, error) {
	client, namespace, err := q.connect()
	if err != nil {
		return nil, err
	}
	return explain.Read(ctx, client, explain.Scope{Namespace: namespace})
}

func (q *inquiry) run(find func(ctx context.Context, args []string) (why.Finding, error)) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		if q.format != "text" && q.format != "json" {
			return fmt.Errorf("there is no format %q: use --format text or json", q.format)
		}
		if err := refuseInExam(command.Context()); err != nil {
			return err
		}
		found, err := find(command.Context(), args)
		if err != nil {
			return errors.New(plain.Printable(err.Error())) // it may quote the cluster
		}
		if q.format == "json" {
			return answer.WriteJSON(q.out, found)
		}
		if file, is := q.out.(*os.File); is {
			if width, _, err := term.GetSize(int(file.Fd())); err == nil {
				q.style.Width = min(width, widestFinding)
				q.style.Colour = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
			}
		}
		_, err = io.WriteString(q.out, found.Text(q.style))
		return err
	}
}
