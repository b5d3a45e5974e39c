package course

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ckalab/ckalab/grader/check"
	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/course/markdown"
	"github.com/ckalab/ckalab/internal/textfile"
)

// A Lesson is one Markdown file, ID.md.
type Lesson struct {
	ID      string `yaml:"-"`
	Title   string `yaml:"title"`
	Summary string `yaml:"summary"`
	// Part is the title of the part of the course, and Order the lesson's place in the whole.
	Part  string `yaml:"part"`
	Order int    `yaml:"order"`
	// Competencies are those that it and its exercises train. BeyondExam keeps both out of exams and readiness.
	Competencies []Competency `yaml:"competencies"`
	BeyondExam   bool         `yaml:"beyondExam"`
	// Profile and Needs say what cluster the blocks run on.
	Profile string               `yaml:"profile"`
	Needs   []cluster.Capability `yaml:"needs"`
	// Addons are installed by a block that is put at the top of the lesson.
	Addons  Addons `yaml:"addons"`
	Minutes int    `yaml:"minutes"`
	// Terms are words for which a search should find this lesson first.
	Terms []string `yaml:"terms"`
	// CleansUp promises that the blocks leave the lab as they found it. ProveLesson holds them to it.
	CleansUp bool `yaml:"cleansUp"`

	// File is the lesson's name in the file system that it was loaded from.
	File string `yaml:"-"`
	// HTML is safe to put in a page as it is. It does not hold the title.
	HTML string `yaml:"-"`
	// Demos are the ids of the demos that it shows.
	Demos    []string           `yaml:"-"`
	Sections []markdown.Section `yaml:"-"`
	Links    []markdown.Link    `yaml:"-"`

	blocks []markdown.Block
}

const (
	defaultPart    = "More lessons"
	defaultOrder   = 1000
	wordsPerMinute = 100
)

// LoadLessons reads every ID.md at the top of fsys, in the order of the course. The lessons may show the
// given demos. The error lists every problem, by file and line.
func LoadLessons(fsys fs.FS, demos []*Demo) ([]*Lesson, error) {
	l := &loader{fsys: fsys, demos: demos}
	var lessons []*Lesson
	for id, file := range l.files(".", textfile.Markdown) {
		if lesson := l.lesson(id, file); lesson != nil {
			lessons = append(lessons, lesson)
		}
	}
	slices.SortFunc(lessons, func(a, b *Lesson) int { return cmp.Or(cmp.Compare(a.Order, b.Order), cmp.Compare(a.ID, b.ID)) })
	return lessons, l.problems.Err()
}

// Render turns a task, a hint or a solution into HTML that is safe to put in a page. Raw HTML, and
// a link to an unknown kind of address, stay as text.
func Render(text string) (string, error) {
	if len(text) > textfile.MaxFileSize {
		return "", fmt.Errorf("the text has %d bytes, and the limit is %d KiB", len(text), textfile.MaxFileSize>>10)
	}
	return markdown.Render(markdown.Source{Text: text, FirstLine: 1}, new(textfile.Problems)).HTML, nil
}

type loader struct {
	fsys     fs.FS
	demos    []*Demo
	problems textfile.Problems
}

// files maps ids to the files of dir that have one of the extensions.
func (l *loader) files(dir string, extensions []string) map[string]string {
	entries, err := fs.ReadDir(l.fsys, dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		l.problems.Add(dir, 0, "cannot be listed: %v", err)
	}
	files := map[string]string{}
	for _, entry := range entries {
		file := path.Join(dir, entry.Name())
		switch id, wanted := textfile.Stem(entry.Name(), extensions); {
		case !wanted, textfile.Ignored(entry.Name()), strings.EqualFold(id, "readme"):
		case !check.ValidID(id):
			l.problems.Add(file, 0, "the file's name is its id, and %s: rename it", check.IDRule)
		case files[id] != "":
			l.problems.Add(file, 0, "%s has the same id: keep one", files[id])
		default:
			files[id] = file
		}
	}
	return files
}

var frontMatter = regexp.MustCompile(`(?sm)\A(\s*---[ \t]*\n)(.*?)^---[ \t]*$`)

func (l *loader) lesson(id, file string) *Lesson {
	text, ok := l.problems.ReadText(l.fsys, file)
	if !ok {
		return nil
	}
	parts := frontMatter.FindStringSubmatch(text)
	if parts == nil {
		l.problems.Add(file, 1, "a lesson starts with its title and summary between two lines of ---")
		return nil
	}
	lesson := &Lesson{Order: defaultOrder}
	if doc := l.problems.DecodeYAML(file, 1+strings.Count(parts[1], "\n"), parts[2], lesson); doc != nil {
		checkHeader(doc, lesson.Title, lesson.Summary, lesson.Profile, lesson.Needs)
		if lesson.Minutes < 0 {
			doc.Add("minutes", "minutes cannot be negative")
		}
	}
	body := text[len(parts[0]):]
	page := markdown.Render(markdown.Source{
		Text: body, File: file, FirstLine: 1 + strings.Count(parts[0], "\n"), Anchors: true, Demo: l.demoHeader,
		Diagram: func(name, caption string, line int) (string, bool) { return l.diagram(name, caption, file, line) },
	}, &l.problems)
	lesson.ID, lesson.File = id, file
	if own := Competency(id); lesson.Competencies == nil && own.Domain().ID != "" {
		lesson.Competencies = []Competency{own}
	}
	lesson.Part = cmp.Or(lesson.Part, defaultPart)
	lesson.Profile = cmp.Or(lesson.Profile, cluster.DefaultProfile)
	lesson.Minutes = cmp.Or(lesson.Minutes, 1+len(strings.Fields(body))/wordsPerMinute)
	lesson.HTML, lesson.Demos, lesson.Sections, lesson.Links, lesson.blocks = page.HTML, page.Demos, page.Sections, page.Links, page.Blocks
	if len(lesson.Addons) > 0 {
		const preface = "First, install what this lesson needs in your lab:\n\n```sh run\n%s```\n"
		lesson.HTML = markdown.Render(markdown.Source{Text: fmt.Sprintf(preface, lesson.Addons.Script())}, new(textfile.Problems)).HTML + lesson.HTML
		lesson.Needs = withRealContainers(lesson.Needs)
	}
	return lesson
}

func checkHeader(doc *textfile.Document, title, summary, profile string, needs []cluster.Capability) {
	for field, value := range map[string]string{"title": title, "summary": summary} {
		if strings.TrimSpace(value) == "" {
			doc.Add(field, "%s is missing", field)
		}
	}
	if _, err := cluster.LoadProfile(profile); err != nil {
		doc.Add("profile", "%v", err)
	}
	for i, need := range needs {
		if !slices.Contains(cluster.Capabilities(), need) {
			doc.Add(fmt.Sprint("needs.", i), "there is no capability %q: choose from %v", need, cluster.Capabilities())
		}
	}
}

func (l *loader) demoHeader(id string) (title, summary string, found bool) {
	for _, demo := range l.demos {
		if demo.ID == id {
			return demo.Title, demo.Summary, true
		}
	}
	return "", "", false
}

// diagram puts our own SVG in the page, where it takes the page's colours. Anybody else's goes in
// an img element, in which a browser runs no script and fetches nothing.
func (l *loader) diagram(name, caption, file string, line int) (string, bool) {
	name = path.Clean(name)
	if !fs.ValidPath(name) || strings.Contains(name, ":") || !strings.EqualFold(path.Ext(name), ".svg") {
		l.problems.Add(file, line, "cannot show %q: a diagram is an .svg file inside the lessons directory", name)
		return "", false
	}
	var unread textfile.Problems
	svg, ok := unread.ReadText(l.fsys, name)
	if !ok {
		l.problems.Add(file, line, "%v", unread.Err())
		return "", false
	}
	if _, ours := l.fsys.(builtinFiles); ours {
		return svg, true
	}
	return fmt.Sprintf(`<img src="data:image/svg+xml;base64,%s" alt="%s">`,
		base64.StdEncoding.EncodeToString([]byte(svg)), html.EscapeString(caption)), true
}
