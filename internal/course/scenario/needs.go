package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ckalab/ckalab/internal/cluster/embedded/catalogue"
	"github.com/ckalab/ckalab/internal/course/markdown"
	"github.com/ckalab/ckalab/internal/textfile"
	"github.com/ckalab/ckalab/plain"
)

var (
	// publicHost knows only a few endings, because web.dev and db.shop may be Services of the cluster.
	publicHost    = regexp.MustCompile(`(?i)^(?:--?[a-z]+=)?(?:[a-z]+://|git@)?((?:[a-z0-9-]+\.)+(?:com|org|net|io|sh|co|edu|gov))(?:[/:]|$)`)
	exampleHost   = regexp.MustCompile(`(^|\.)example\.[a-z]+$`)
	imageName     = regexp.MustCompile(`(?m)(?:^[ \t-]*image:[ \t]*|--image[= ])["']?([a-z0-9][\w./:@-]*)["']?(?:\s|$)`)
	ownPackage    = regexp.MustCompile(`^(-|kube(adm|let|ctl)\b)`)
	fileFlag      = regexp.MustCompile(`^(-f|-k|--filename|--kustomize)(=|$)`)
	outputFlag    = regexp.MustCompile(`^(-[a-zA-Z]*[oO]|--output.*)$`)
	programSearch = regexp.MustCompile(`^[^#]*\b(command -v|which|type -P) `)
	packageTools  = []string{"apt", "apt-get", "snap", "pip", "pip3", "npm", "go"}
)

// findNeeds reads the commands without running them, so it misses an address that a variable holds.
func (s *Scenario) findNeeds(files fs.FS) {
	var scripts, texts, others []File
	for _, step := range s.Steps {
		scripts, texts = append(scripts, step.Background, step.Foreground, step.Verify), append(texts, step.Text)
	}
	var run []string
	for _, script := range scripts {
		run = append(run, filesRunBy(script.Content)...)
	}
	for _, a := range s.assets {
		content, _ := new(textfile.Problems).ReadText(files, a.source) // what is not text names nothing
		if path.Ext(a.source) == ".sh" && slices.Contains(run, path.Base(a.source)) {
			scripts, run = append(scripts, File{a.source, content}), append(run, filesRunBy(content)...)
		} else {
			others = append(others, File{a.source, content})
		}
	}
	for _, script := range scripts {
		for _, use := range internetUses(script.Content) {
			switch {
			case use.host == "":
				s.note("%s installs %s, which needs the internet. If the lab's nodes lack it too, some steps will not work.", script.Name, use.packages)
			case isOwnHost(use.host, slices.Concat(scripts, texts)):
			case followsSearch(script.Content, use.line):
				s.note("%s needs the internet (for %s), unless the lab's nodes have the program that it looks for.", script.Name, use.host)
			default:
				s.WhyNot = cmp.Or(s.WhyNot, fmt.Sprintf("it needs the internet, which a lab does not have: %s:%d fetches from %s", script.Name, use.line, use.host))
			}
		}
	}
	for _, text := range texts {
		s.noteText(text, slices.Concat(scripts, texts))
	}
	s.noteImages(slices.Concat(scripts, texts, others))
}

// isOwnHost reports whether the scenario gives the name an address itself, as for an Ingress.
func isOwnHost(host string, files []File) bool {
	entry := regexp.MustCompile(`(?m)^.*` + regexp.QuoteMeta(host) + `.*/etc/hosts`)
	return slices.ContainsFunc(files, func(file File) bool { return entry.MatchString(file.Content) })
}

// followsSearch reports whether a line comes just after a test for a program, and so may not run.
func followsSearch(script string, line uint) bool {
	const nearby = 4
	lines := strings.Split(script, "\n")[:line]
	return slices.ContainsFunc(lines[max(0, len(lines)-nearby):], programSearch.MatchString)
}

func (s *Scenario) noteText(text File, all []File) {
	for _, command := range markdown.ScenarioCommands(text.Content) {
		for _, use := range internetUses(command) {
			if use.host == "" || !isOwnHost(use.host, all) {
				s.note("A command in %s needs the internet (for %s), which a lab does not have.", text.Name, cmp.Or(use.host, use.packages))
			}
		}
	}
	if strings.Contains(text.Content, "{{TRAFFIC_") {
		s.note("It links to ports of its hosts, which a browser cannot reach here. Use curl in the terminal.")
	}
}

func (s *Scenario) noteImages(files []File) {
	for _, file := range files {
		for _, match := range imageName.FindAllStringSubmatch(file.Content, -1) {
			if _, err := catalogue.LookUp(match[1]); errors.Is(err, catalogue.ErrUnknownRepository) && !slices.Contains(s.OtherImages, match[1]) {
				s.OtherImages = append(s.OtherImages, match[1])
			}
		}
	}
	if len(s.OtherImages) > 0 {
		s.note("It names images that a lab does not come with: %s. In a class or offline, add those that it needs with ckalab image load.", plain.Few(s.OtherImages))
	}
}

func (s *Scenario) note(format string, args ...any) {
	if note := plain.Printable(fmt.Sprintf(format, args...)); !slices.Contains(s.Notes, note) {
		s.Notes = append(s.Notes, note)
	}
}

// An internetUse fetches from a host, or installs packages.
type internetUse struct {
	line           uint
	host, packages string
}

func internetUses(script string) (uses []internetUse) {
	eachCommand(script, func(line uint, program string, args []string) {
		if at := slices.Index(args, "install"); at >= 0 && slices.Contains(packageTools, program) {
			if packages := slices.DeleteFunc(args[at+1:], ownPackage.MatchString); len(packages) > 0 {
				uses = append(uses, internetUse{line: line, packages: plain.Few(packages)})
			}
			return
		}
		for i, arg := range args {
			if host := publicHost.FindStringSubmatch(arg); host != nil && !exampleHost.MatchString(host[1]) && fetches(program, args, i) {
				uses = append(uses, internetUse{line: line, host: host[1]})
			}
		}
	})
	return uses
}

// fetches reports whether a program downloads the address that is one of its arguments.
func fetches(program string, args []string, at int) bool {
	isURL := strings.Contains(args[at], "://")
	switch program {
	case "curl", "wget":
		isOutput := at > 0 && outputFlag.MatchString(args[at-1])
		return (isURL || !isOutput) && !slices.Contains(args, "--resolve") && !slices.Contains(args, "--connect-to")
	case "git":
		return slices.Contains(args, "clone")
	case "helm":
		return isURL
	case "kubectl", "k":
		hasPath := strings.Contains(args[at], "/")
		return hasPath && (fileFlag.MatchString(args[at]) || at > 0 && fileFlag.MatchString(args[at-1]))
	}
	return false
}

// filesRunBy gives names without their directories.
func filesRunBy(script string) (names []string) {
	eachCommand(script, func(_ uint, program string, args []string) {
		names = append(names, program)
		if slices.Contains([]string{"bash", "sh", "source", "."}, program) {
			for _, arg := range args {
				names = append(names, path.Base(arg))
			}
		}
	})
	return names
}

// eachCommand gives words without their quotes or variables. It stops at a mistake in the script, as bash would.
func eachCommand(script string, visit func(line uint, program string, args []string)) {
	for statement, err := range syntax.NewParser().StmtsSeq(strings.NewReader(script)) {
		if err != nil {
			return
		}
		syntax.Walk(statement, func(node syntax.Node) bool {
			call, is := node.(*syntax.CallExpr)
			if !is {
				return true
			}
			var words []string
			for _, word := range call.Args {
				if text := literalOf(word.Parts); len(words) > 0 || text != "sudo" {
					words = append(words, text)
				}
			}
			if len(words) > 0 {
				visit(call.Pos().Line(), path.Base(words[0]), words[1:])
			}
			return true
		})
	}
}

func literalOf(parts []syntax.WordPart) (text string) {
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text += part.Value
		case *syntax.SglQuoted:
			text += part.Value
		case *syntax.DblQuoted:
			text += literalOf(part.Parts)
		}
	}
	return text
}
