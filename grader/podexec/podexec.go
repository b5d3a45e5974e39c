// Package podexec runs a command in a container, as kubectl exec does. Unlike client-go alone, it
// dials as its REST config does, bounds what it reads, and never takes a lost connection for success.
package podexec

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	corev1 "k8s.io/api/core/v1"
	protocol "k8s.io/apimachinery/pkg/util/remotecommand"
	"k8s.io/client-go/kubernetes/scheme"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/remotecommand"
	"k8s.io/client-go/transport/spdy"
	"k8s.io/client-go/util/exec"
)

// MaxOutput is the most that is kept of each stream.
const MaxOutput = 1 << 20

// A Command is a program and its arguments, and the container to run it in.
type Command struct {
	Namespace, Pod, Container string
	Args                      []string
}

// Output is what a command printed, and its exit status.
type Output struct {
	Status         int
	Stdout, Stderr string
	// Cut says that it printed more than MaxOutput.
	Cut bool
}

// Run runs a command until it ends, or the context does. A status other than 0 is not an error.
func Run(ctx context.Context, config *rest.Config, command Command) (Output, error) {
	ctx, cancel := context.WithCancel(ctx) // which closes the connection
	defer cancel()
	executor, err := executorOf(config, command)
	if err != nil {
		return Output{}, fmt.Errorf("preparing to run a command: %w", err)
	}
	var stdout, stderr boundedText
	var output Output
	err = executor.StreamWithContext(ctx, remotecommand.StreamOptions{Stdout: &stdout, Stderr: &stderr})
	if exit, ok := errors.AsType[exec.CodeExitError](err); ok {
		output.Status = exit.Code
	} else if err != nil {
		return Output{}, err
	}
	output.Stdout, output.Stderr, output.Cut = stdout.text.String(), stderr.text.String(), stdout.cut || stderr.cut
	return output, nil
}

func executorOf(config *rest.Config, command Command) (remotecommand.Executor, error) {
	client, err := typedcorev1.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	options := &corev1.PodExecOptions{Container: command.Container, Command: command.Args, Stdout: true, Stderr: true}
	address := client.RESTClient().Post().Namespace(command.Namespace).Resource("pods").Name(command.Pod).
		SubResource("exec").VersionedParams(options, scheme.ParameterCodec).URL()
	upgrader, err := newUpgrader(config)
	if err != nil {
		return nil, err
	}
	transport, err := rest.HTTPWrappersForConfig(config, upgrader)
	if err != nil {
		return nil, err
	}
	// Earlier versions of the protocol give no status.
	return remotecommand.NewSPDYExecutorForProtocols(transport, spdy.NewUpgraderForStreaming(upgrader), http.MethodPost, address, protocol.StreamProtocolV4Name)
}

// boundedText keeps the start of a stream. It takes the rest too, so that the command can end.
type boundedText struct {
	text strings.Builder
	cut  bool
}

func (b *boundedText) Write(data []byte) (int, error) {
	room := MaxOutput - b.text.Len()
	b.cut = b.cut || len(data) > room
	b.text.Write(data[:min(room, len(data))])
	return len(data), nil
}
