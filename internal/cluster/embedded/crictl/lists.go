package crictl

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/docker/go-units"
	api "k8s.io/cri-api/pkg/apis/runtime/v1"
	client "k8s.io/cri-client/pkg"
	"k8s.io/kubelet/pkg/types"
)

var (
	containerStates = map[api.ContainerState]string{
		api.ContainerState_CONTAINER_CREATED: "Created", api.ContainerState_CONTAINER_RUNNING: "Running",
		api.ContainerState_CONTAINER_EXITED: "Exited", api.ContainerState_CONTAINER_UNKNOWN: "Unknown",
	}
	podStates = map[api.PodSandboxState]string{api.PodSandboxState_SANDBOX_READY: "Ready", api.PodSandboxState_SANDBOX_NOTREADY: "NotReady"}
)

// A row is one line of a list, with what the flags choose by.
type row struct {
	id, name, namespace, state string
	created                    int64
	cells                      []any
}

func (c call) short(id string) string {
	if id = strings.TrimPrefix(id, "sha256:"); c.Has("no-trunc") {
		return id
	}
	return id[:min(len(id), 13)]
}

func ago(nanoseconds int64) string {
	return units.HumanDuration(time.Since(time.Unix(0, nanoseconds))) + " ago"
}

// printRows puts the newest first.
func (c call) printRows(header string, rows []row) error {
	name, err := regexp.Compile(c.Value("name", ""))
	if err != nil {
		return err
	}
	namespace, err := regexp.Compile(c.Value("namespace", ""))
	if err != nil {
		return err
	}
	if len(c.Operands) > 0 {
		return fmt.Errorf("unexpected argument %q: to choose by name, use --name", c.Operands[0])
	}
	rows = slices.DeleteFunc(rows, func(r row) bool {
		return !name.MatchString(r.name) || !namespace.MatchString(r.namespace) ||
			!strings.HasPrefix(r.id, c.Value("id", "")) || !strings.EqualFold(r.state, c.Value("s", r.state))
	})
	slices.SortFunc(rows, func(a, b row) int { return cmp.Or(cmp.Compare(b.created, a.created), cmp.Compare(a.name, b.name)) })
	if c.Has("l") {
		rows = rows[:min(len(rows), 1)]
	}
	table := tabwriter.NewWriter(os.Stdout, 20, 1, 3, ' ', 0)
	if !c.Has("q") {
		_, _ = fmt.Fprintln(table, header)
	}
	for _, r := range rows {
		if c.Has("q") {
			r.cells = []any{r.id}
		}
		_, _ = fmt.Fprintf(table, strings.Repeat("%v\t", len(r.cells)-1)+"%v\n", r.cells...)
	}
	return table.Flush()
}

func (c call) listContainers() error {
	all, err := c.runtime.ListContainers(c.ctx, nil)
	if err != nil {
		return err
	}
	var rows []row
	for _, one := range all {
		shown := c.Has("a") || c.Has("s") || c.Has("l") || one.State == api.ContainerState_CONTAINER_RUNNING
		if state, namespace := containerStates[one.State], one.Labels[types.KubernetesPodNamespaceLabel]; shown && strings.HasPrefix(one.PodSandboxId, c.Value("p", "")) {
			rows = append(rows, row{one.Id, one.Metadata.Name, namespace, state, one.CreatedAt, []any{
				c.short(one.Id), c.short(one.ImageId), ago(one.CreatedAt), state, one.Metadata.Name, one.Metadata.Attempt,
				c.short(one.PodSandboxId), one.Labels[types.KubernetesPodNameLabel], namespace,
			}})
		}
	}
	return c.printRows("CONTAINER\tIMAGE\tCREATED\tSTATE\tNAME\tATTEMPT\tPOD ID\tPOD\tNAMESPACE", rows)
}

func (c call) listPods() error {
	filter := &api.PodSandboxFilter{LabelSelector: map[string]string{}}
	for _, label := range c.All("label") {
		key, value, _ := strings.Cut(label, "=")
		filter.LabelSelector[key] = value
	}
	all, err := c.runtime.ListPodSandbox(c.ctx, filter)
	if err != nil {
		return err
	}
	var rows []row
	for _, one := range all {
		meta, state := one.Metadata, podStates[one.State]
		rows = append(rows, row{one.Id, meta.Name, meta.Namespace, state, one.CreatedAt, []any{
			c.short(one.Id), ago(one.CreatedAt), state, meta.Name, meta.Namespace, meta.Attempt, cmp.Or(one.RuntimeHandler, "(default)"),
		}})
	}
	return c.printRows("POD ID\tCREATED\tSTATE\tNAME\tNAMESPACE\tATTEMPT\tRUNTIME", rows)
}

func (c call) listImages() error {
	service, err := client.NewRemoteImageServiceBuilder().WithEndpoint(c.endpoint).WithConnectionTimeout(requestLimit).Build(c.ctx)
	if err != nil {
		return err
	}
	all, err := service.ListImages(c.ctx, nil)
	if err != nil {
		return err
	}
	var rows []row
	for _, one := range all {
		for _, reference := range one.RepoTags {
			colon := strings.LastIndex(reference, ":")
			repository, tag := reference[:max(0, colon)], reference[colon+1:]
			if len(c.Operands) == 0 || strings.HasSuffix("/"+repository, "/"+c.Operands[0]) || strings.HasSuffix("/"+reference, "/"+c.Operands[0]) {
				rows = append(rows, row{id: one.Id, name: reference, cells: []any{repository, tag, c.short(one.Id), units.HumanSizeWithPrecision(float64(one.Size), 3)}})
			}
		}
	}
	c.Operands = nil
	return c.printRows("IMAGE\tTAG\tIMAGE ID\tSIZE", rows)
}
