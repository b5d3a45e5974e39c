package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/ckalab/ckalab/internal/attempt"
	"github.com/ckalab/ckalab/internal/explain"
	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/internal/explain/rights"
	"github.com/ckalab/ckalab/internal/explain/traffic"
	"github.com/ckalab/ckalab/internal/explain/why"
	"github.com/ckalab/ckalab/internal/lab/wire"
	"github.com/ckalab/ckalab/plain"
)

// RunWhy is Run for the kubectl plugin, which is `ckalab why` under the name kubectl-why.
func RunWhy(ctx context.Context, scheduler explain.Scheduler, streams Streams, args []string) int {
	command := (&app{Backends: Backends{Scheduler: scheduler}, Streams: streams}).whyCommandFor("kubectl why")
	command.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl why"}
	command.SilenceUsage, command.SilenceErrors = true, true
	command.SetOut(streams.Out)
	command.SetErr(streams.Err)
	command.SetArgs(args)
	if err := command.ExecuteContext(ctx); err != nil {
		_, _ = fmt.Fprintln(streams.Err, "error:", plain.Error(err))
		return 1
	}
	return 0
}

func (a *app) whyCommand() *cobra.Command { return a.whyCommandFor("ckalab why") }

// A whyQuestion is what the flags add to the object that is named.
type whyQuestion struct {
	to, can       string
	groups        []string
	allNamespaces bool
}

func (a *app) whyCommandFor(name string) *cobra.Command {
	command := &cobra.Command{
		Use:   "why [POD | KIND/NAME]",
		Short: "Explain why something in a cluster does not work",
		Long: "Explain why a Pod is Pending or does not serve, a request fails, a claim does not bind or a right is missing.\n" +
			"With no argument, list what is wrong in the namespace. It only reads the cluster.",
		Example: fmt.Sprintf("  %[1]s -n shop\n  %[1]s api -n shop\n  %[1]s svc/web\n  %[1]s client --to web:8080\n  %[1]s sa/deployer --can create:deploy", name),
	}
	var question whyQuestion
	flags := command.Flags()
	flags.StringVar(&question.to, "to", "", "follow a request from the Pod to `HOST:PORT`")
	flags.StringVar(&question.can, "can", "", "say whether user/NAME, group/NAME or sa/NAME may do `VERB:RESOURCE`")
	flags.StringSliceVar(&question.groups, "group", nil, "with --can, a group that the user is in")
	flags.BoolVarP(&question.allNamespaces, "all-namespaces", "A", false, "with --can, ask about every namespace at once")
	command.MarkFlagsMutuallyExclusive("to", "can")
	inquiry := a.inquiryFlags(command)
	flags.BoolVar(&inquiry.style.All, "all", false, "show every node, Pod and volume")
	command.RunE = inquiry.run(func(ctx context.Context, args []string) (why.Finding, error) {
		client, namespace, err := inquiry.connect()
		if err != nil {
			return nil, err
		}
		found, err := question.ask(ctx, why.Cluster{Client: client, Scheduler: a.Scheduler}, namespace, args)
		if err == nil {
			a.countAsHint(ctx)
		} else if errors.Is(err, syscall.ECONNREFUSED) {
			err = fmt.Errorf("%s: why reads the API, so it cannot say why the API server is down: on a control-plane node, try crictl ps -a", plain.Error(err))
		}
		return found, err
	})
	return command
}

func (q whyQuestion) ask(ctx context.Context, cluster why.Cluster, namespace string, args []string) (why.Finding, error) {
	switch {
	case q.can == "" && (q.allNamespaces || q.groups != nil):
		return nil, errors.New("--group and -A go only with --can: to look at another namespace, use -n")
	case len(args) == 0 && q.to+q.can != "":
		return nil, errors.New("name who asks, as in: client --to web:80, or user/jane --can get:pods")
	case len(args) == 0:
		return cluster.Overview(ctx, namespace)
	}
	target, err := why.ParseTarget(namespace, args)
	if err != nil {
		return nil, err
	}
	isSomebody := target.Kind == why.KindUser || target.Kind == why.KindGroup || target.Kind == why.KindAccount
	switch {
	case isSomebody && q.can == "":
		return nil, fmt.Errorf("say which right of %s to explain, as in: --can get:pods", target.Name)
	case !isSomebody && q.can != "":
		return nil, errors.New("--can goes with user/NAME, group/NAME or sa/NAME, as in: sa/deployer --can create:deploy")
	case isSomebody:
		return q.askAboutRight(ctx, cluster, target)
	case q.to != "":
		to, err := traffic.ParseDestination(q.to)
		if err != nil {
			return nil, err
		}
		return cluster.Trace(ctx, target, to)
	}
	return cluster.Explain(ctx, target)
}

func (q whyQuestion) askAboutRight(ctx context.Context, cluster why.Cluster, who answer.Subject) (why.Finding, error) {
	question := rights.Question{User: who.Name, Groups: q.groups}
	if home, name, isQualified := strings.Cut(who.Name, ":"); who.Kind == why.KindAccount && isQualified {
		question.User = rights.AccountName(home, name)
	} else if who.Kind == why.KindAccount {
		question.User = rights.AccountName(who.Namespace, who.Name)
	} else if who.Kind == why.KindGroup {
		question.User, question.Groups = "", append([]string{who.Name}, q.groups...)
	}
	if !q.allNamespaces {
		question.Namespace = who.Namespace
	}
	if err := question.SetAction(cluster.Client.Discovery(), q.can); err != nil {
		return nil, err
	}
	return rights.Judge(ctx, cluster.Client, question)
}

// countAsHint tells the lab, if this is one, that its learner has asked.
func (a *app) countAsHint(ctx context.Context) {
	// A lab that is still being set up has no answer yet, and no learner either.
	if counts, err := askLab[bool](ctx, wire.Question{Topic: attempt.WhyTopic}, openAnExercise); err == nil && counts {
		_, _ = fmt.Fprintln(a.Err, "In a troubleshooting exercise, this counts as a hint.")
	}
}
