package steps

import (
	"archive/tar"
	"bytes"
	"context"
	"crypto/rand"
	"embed"
	"fmt"
	"strconv"
	"strings"
	"time"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ckalab/ckalab/internal/course/scenario"
	"github.com/ckalab/ckalab/internal/lab/wire"
	"github.com/ckalab/ckalab/plain"
)

const (
	// workDir is on the first host. terminal.sh names it too.
	workDir = "/var/lib/ckalab/scenario"
	// setUpPatience is how long a step waits for its scripts, which may never end. They then go on beside the learner.
	setUpPatience  = time.Minute
	verifyPatience = time.Minute
)

//go:embed onnode
var ownScripts embed.FS

func ownScript(name string) []byte {
	content, _ := ownScripts.ReadFile("onnode/" + name) // embedded, so it is there
	return content
}

func commandFor(name, work string, patience time.Duration) wire.NodeCommand {
	script := fmt.Sprintf("work=%s/%s patience=%.0f\n%s%s", workDir, work, patience.Seconds(), ownScript("common.sh"), ownScript(name))
	return wire.NodeCommand{Node: scenario.FirstHost, Script: script}
}

// run is for a script of ours, which fails only if the node does.
func (p *Progress) run(ctx context.Context, command wire.NodeCommand) (string, error) {
	output, err := p.lab.RunOnNode(ctx, command)
	if err == nil && output.Status != 0 {
		err = fmt.Errorf("on %s: %s", command.Node, strings.TrimSpace(string(output.Stderr)))
	}
	return string(output.Stdout), err
}

func (p *Progress) put(ctx context.Context, host string, files ...scenario.Asset) error {
	var archive bytes.Buffer
	writer, script := tar.NewWriter(&archive), "set -e; tar -x -C / -m --no-same-owner -f -\n"
	for _, file := range files {
		if err := writer.WriteHeader(&tar.Header{Name: "." + file.Path, Mode: 0o644, Size: int64(len(file.Content))}); err != nil {
			return err
		}
		if _, err := writer.Write(file.Content); err != nil {
			return err
		}
		if file.Chmod != "" {
			path, _ := syntax.Quote(file.Path, syntax.LangBash) // fails only on NUL, which the archive has refused
			script += fmt.Sprintf("chmod -- %s %s\n", file.Chmod, path)
		}
	}
	if err := writer.Close(); err != nil {
		return err
	}
	_, err := p.run(ctx, wire.NodeCommand{Node: host, Script: script, Stdin: archive.Bytes()})
	return err
}

func (p *Progress) putAssets(ctx context.Context) error {
	byHost, err := p.scenario.Assets()
	if err != nil {
		return err
	}
	for host, assets := range byHost {
		if err := p.put(ctx, host, assets...); err != nil {
			return fmt.Errorf("copying its assets: %w", err)
		}
	}
	return p.put(ctx, scenario.FirstHost, scenario.Asset{Path: "/etc/profile.d/scenario.sh", Content: ownScript("terminal.sh")})
}

// setUp runs the scripts of the step at an index, and says what the lab kept them from doing, if anything.
func (p *Progress) setUp(ctx context.Context, index int) (obstacle string, err error) {
	step, work := p.scenario.Steps[index], fmt.Sprintf("%03d", index)
	in := func(name string, content string) scenario.Asset {
		return scenario.Asset{Path: workDir + "/" + work + "/" + name, Content: []byte(content)}
	}
	err = p.put(ctx, scenario.FirstHost, in("background.sh", step.Background.Content), in("foreground.sh", step.Foreground.Content), in("running", ""),
		scenario.Asset{Path: workDir + "/foreground-shell.sh", Content: ownScript("foreground-shell.sh")})
	if err != nil {
		return "", err
	}
	// It ends with the lab at the latest. If it never began, the step's check says that the set-up has not ended.
	go func() { _, _ = p.run(context.WithoutCancel(ctx), commandFor("setup.sh", work, 0)) }()
	printed, err := p.run(ctx, commandFor("await.sh", work, setUpPatience))
	missing, refusal, _ := strings.Cut(printed, "\n")
	if programs := strings.Fields(missing); len(programs) > 0 {
		return "its set-up " + lacks(programs), err
	}
	if line := tellingLine(refusal); line != "" {
		return fmt.Sprintf("its set-up tried something that a lab's node does not allow (“%s”)", line), err
	}
	return "", err
}

func lacks(programs []string) string {
	return "runs " + plain.Few(programs) + ", which the lab's nodes do not have"
}

// A trial is one run of a step's verify script.
type trial struct {
	status                  int
	tooSlow, stillSettingUp bool
	missing                 []string
	printed                 string
}

func (p *Progress) verify(ctx context.Context, step scenario.Step) (trial, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*verifyPatience)
	defer cancel()
	command := commandFor("verify.sh", "check-"+rand.Text(), verifyPatience)
	command.Stdin = []byte(step.Verify.Content)
	printed, err := p.run(ctx, command)
	if err != nil {
		return trial{}, err
	}
	lines := strings.SplitN(printed, "\n", 4)
	if len(lines) < 4 {
		return trial{}, fmt.Errorf("%s gave no result", scenario.FirstHost)
	}
	status, err := strconv.Atoi(lines[0])
	return trial{status: status, tooSlow: err != nil, missing: strings.Fields(lines[1]), stillSettingUp: lines[2] != "", printed: lines[3]}, nil
}
