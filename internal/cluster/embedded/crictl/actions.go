package crictl

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strconv"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/remotecommand"
	api "k8s.io/cri-api/pkg/apis/runtime/v1"
	"k8s.io/cri-client/pkg/logs"
	"k8s.io/kubectl/pkg/util/term"
)

func (c call) logs() error {
	options := &logs.LogOptions{Follow: c.Has("f"), Timestamp: c.Has("t")}
	if lines, err := strconv.ParseInt(c.Value("tail", "-1"), 10, 64); err != nil {
		return fmt.Errorf("--tail needs a number: %w", err)
	} else if lines >= 0 {
		options.TailLines = &lines
	}
	return c.eachContainer(c.Operands, func(one *api.Container) error {
		status, err := c.runtime.ContainerStatus(c.ctx, one.Id, false)
		if err != nil {
			return err
		}
		if err := logs.ReadLogs(c.ctx, status.Status.LogPath, one.Id, options, c.runtime, os.Stdout, os.Stderr); c.ctx.Err() == nil {
			return err
		}
		return nil // Ctrl+C ends -f
	})
}

func (c call) exec() error {
	if len(c.Operands) < 2 {
		return errors.New("usage: crictl exec [-i] [-t] CONTAINER-ID COMMAND [ARG...]")
	}
	terminal := term.TTY{In: os.Stdin, Out: os.Stdout}
	terminal.Raw = c.Has("t") && c.Has("i") && terminal.IsTerminalIn()
	return c.eachContainer(c.Operands[:1], func(one *api.Container) error {
		offer, err := c.runtime.Exec(c.ctx, &api.ExecRequest{
			ContainerId: one.Id, Cmd: c.Operands[1:], Tty: c.Has("t"), Stdin: c.Has("i"), Stdout: true, Stderr: !c.Has("t"),
		})
		if err != nil {
			return err
		}
		address, err := url.Parse(offer.Url)
		if err != nil {
			return err
		}
		executor, err := remotecommand.NewSPDYExecutor(&rest.Config{}, http.MethodPost, address)
		if err != nil {
			return err
		}
		streams := remotecommand.StreamOptions{Stdout: os.Stdout, Tty: c.Has("t")}
		if c.Has("i") {
			streams.Stdin = os.Stdin
		}
		if !c.Has("t") {
			streams.Stderr = os.Stderr
		}
		return terminal.Safe(func() error { return executor.StreamWithContext(c.ctx, streams) })
	})
}

func (c call) inspectContainers() error {
	return c.eachContainer(c.Operands, func(one *api.Container) error { return c.printJSON(c.runtime.ContainerStatus(c.ctx, one.Id, true)) })
}

func (c call) inspectPods() error {
	return c.eachPod(func(one *api.PodSandbox) error { return c.printJSON(c.runtime.PodSandboxStatus(c.ctx, one.Id, true)) })
}

// confirm prints a line if there is no error.
func confirm(line string, err error) error {
	if err == nil {
		fmt.Println(line)
	}
	return err
}

func (c call) stopContainers() error {
	grace, err := strconv.ParseInt(c.Value("t", "0"), 10, 64)
	if err != nil {
		return fmt.Errorf("--timeout needs a number of seconds: %w", err)
	}
	return c.eachContainer(c.Operands, func(one *api.Container) error {
		return confirm(c.short(one.Id), c.runtime.StopContainer(c.ctx, one.Id, grace))
	})
}

func (c call) removeContainers() error {
	return c.eachContainer(c.Operands, func(one *api.Container) error {
		if one.State == api.ContainerState_CONTAINER_RUNNING && !c.Has("f") {
			return fmt.Errorf("container %q is running, please stop it first", c.short(one.Id))
		}
		return confirm(c.short(one.Id), c.runtime.RemoveContainer(c.ctx, one.Id))
	})
}

func (c call) stopPods() error {
	return c.eachPod(func(one *api.PodSandbox) error {
		return confirm("Stopped sandbox "+c.short(one.Id), c.runtime.StopPodSandbox(c.ctx, one.Id))
	})
}

func (c call) removePods() error {
	return c.eachPod(func(one *api.PodSandbox) error {
		if one.State == api.PodSandboxState_SANDBOX_READY && !c.Has("f") {
			return fmt.Errorf("pod sandbox %q is running, please stop it first", c.short(one.Id))
		}
		return confirm("Removed sandbox "+c.short(one.Id), c.runtime.RemovePodSandbox(c.ctx, one.Id))
	})
}
