// Package crictl stands in for the program of that name, which upstream does not offer as a library.
// It is a client of the node's container runtime, through the kubelet's own CRI code.
package crictl

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	cri "k8s.io/cri-api/pkg/apis"
	api "k8s.io/cri-api/pkg/apis/runtime/v1"
	client "k8s.io/cri-client/pkg"
	"k8s.io/klog/v2"

	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/flags"
)

const (
	requestLimit = 2 * time.Minute
	usage        = "usage: crictl ps|pods|images|logs|exec|inspect|inspectp|stop|stopp|rm|rmp|info|version"
)

// A call is one run of a command.
type call struct {
	flags.Given
	ctx      context.Context
	endpoint string
	runtime  cri.RuntimeService
}

var commands = map[string]struct {
	flags string
	run   func(call) error
}{
	"ps":       {"a,all q,quiet l,latest name= id= p,pod= s,state= namespace= no-trunc", call.listContainers},
	"pods":     {"q,quiet name= id= s,state= namespace= label= no-trunc", call.listPods},
	"images":   {"q,quiet", call.listImages},
	"logs":     {"f,follow tail= t,timestamps", call.logs},
	"exec":     {"i,interactive t,tty", call.exec},
	"inspect":  {"o,output=", call.inspectContainers},
	"inspectp": {"o,output=", call.inspectPods},
	"stop":     {"t,timeout=", call.stopContainers},
	"rm":       {"f,force", call.removeContainers},
	"stopp":    {"", call.stopPods},
	"rmp":      {"f,force", call.removePods},
	"info":     {"o,output=", call.info},
	"version":  {"", call.version},
}

// Main returns the exit status.
func Main(ctx context.Context, args []string) int {
	klog.SetLogger(klog.Logger{}) // the client logs each error that it also returns
	if err := run(ctx, args); err != nil {
		fmt.Fprintln(os.Stderr, "FATA[0000]", err)
		return 1
	}
	return 0
}

func run(ctx context.Context, args []string) (err error) {
	c := call{ctx: ctx, endpoint: "unix://" + layout.RuntimeSocket}
	if len(args) > 0 {
		if name, value, attached := strings.Cut(args[0], "="); name == "-r" || name == "--runtime-endpoint" {
			if args = args[1:]; !attached && len(args) > 0 {
				value, args = args[0], args[1:]
			}
			c.endpoint = value
		}
	}
	if len(args) == 0 {
		return errors.New(usage)
	}
	if commands[args[0]].run == nil {
		return fmt.Errorf("%s is unknown to ckalab's stand-in for this program; %s", args[0], usage)
	}
	command, rest := commands[args[0]], args[1:]
	if args[0] == "exec" {
		rest = endFlagsAtFirstOperand(rest)
	}
	if c.Given, err = flags.Parse(rest, command.flags); err != nil {
		return err
	}
	if c.runtime, err = client.NewRemoteRuntimeServiceBuilder().WithEndpoint(c.endpoint).WithConnectionTimeout(requestLimit).Build(ctx); err != nil {
		return err
	}
	return command.run(c)
}

func endFlagsAtFirstOperand(args []string) []string {
	for i, arg := range args {
		if !strings.HasPrefix(arg, "-") {
			return append(append(args[:i:i], "--"), args[i:]...)
		}
	}
	return args
}

func (c call) printJSON(message proto.Message, err error) error {
	if style := c.Value("o", "json"); err == nil && style != "json" {
		err = fmt.Errorf("the output %s is unknown to ckalab's stand-in for this program", style)
	}
	if err == nil {
		fmt.Println(strings.ReplaceAll(protojson.MarshalOptions{Multiline: true, EmitUnpopulated: true}.Format(message), `":  `, `": `))
	}
	return err
}

func (c call) info() error { return c.printJSON(c.runtime.Status(c.ctx, false)) }

func (c call) version() error {
	version, err := c.runtime.Version(c.ctx, "v1")
	if err == nil {
		fmt.Printf("Version:  %s\nRuntimeName:  %s\nRuntimeVersion:  %s\nRuntimeApiVersion:  %s\n",
			version.Version, version.RuntimeName, version.RuntimeVersion, version.RuntimeApiVersion)
	}
	return err
}

// each finds the one item whose id begins with each operand.
func each[T interface{ GetId() string }](operands []string, items []T, use func(T) error) error {
	if len(operands) == 0 {
		return errors.New("ID cannot be empty")
	}
	for _, prefix := range operands {
		var found []T
		for _, item := range items {
			if prefix != "" && strings.HasPrefix(item.GetId(), prefix) {
				found = append(found, item)
			}
		}
		switch len(found) {
		case 0:
			return fmt.Errorf("%q not found: give the start of an id, and not a name", prefix)
		case 1:
			if err := use(found[0]); err != nil {
				return err
			}
		default:
			return fmt.Errorf("multiple IDs found with provided prefix: %s", prefix)
		}
	}
	return nil
}

func (c call) eachContainer(operands []string, use func(*api.Container) error) error {
	all, err := c.runtime.ListContainers(c.ctx, nil)
	if err != nil {
		return err
	}
	return each(operands, all, use)
}

func (c call) eachPod(use func(*api.PodSandbox) error) error {
	all, err := c.runtime.ListPodSandbox(c.ctx, nil)
	if err != nil {
		return err
	}
	return each(c.Operands, all, use)
}
