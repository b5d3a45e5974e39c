package course

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ckalab/ckalab/internal/textfile"
)

// deepestFolder ends the search in a directory that links to itself.
const deepestFolder = 6

var (
	// contentFolder matches the directories that are searched, and likely slips in their names.
	contentFolder = regexp.MustCompile(`(?i)^\s*(lesson|exc?er[cs]i[csz]e|demo)s?\s*$`)

	lessonText   = regexp.MustCompile(`(?sm)\A\s*---[ \t]*\n.*^summary:.*^---`)
	demoText     = regexp.MustCompile(`(?m)^steps:`)
	exerciseText = regexp.MustCompile(`(?m)^checks:`)

	textExtensions     = []string{"", ".mdx", ".mdown", ".mkd", ".text"}
	documentExtensions = []string{".doc", ".docx", ".odt", ".rtf", ".pages"}
)

// nameMisplaced reports each file of a content directory that looks like a lesson, a demo or an
// exercise, and that no loader reads.
func nameMisplaced(fsys fs.FS, dir string, problems *textfile.Problems) {
	entries, err := fs.ReadDir(fsys, dir)
	if err != nil {
		problems.Add(dir, 0, "cannot be listed: %v", err)
	}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		info, err := fs.Stat(fsys, name)
		switch {
		case err != nil, textfile.Ignored(entry.Name()):
		case !info.IsDir():
			if advice := misplaced(fsys, name); advice != "" {
				problems.Add(name, 0, "this file is not loaded: %s, or start its name or its directory's with _ to leave it out", advice)
			}
		case dir == "." && (contentFolder.MatchString(name) || holdsExercise(fsys, name)), dir != "." && strings.Count(name, "/") < deepestFolder:
			nameMisplaced(fsys, name, problems)
		}
	}
}

func holdsExercise(fsys fs.FS, dir string) bool {
	entries, _ := fs.ReadDir(fsys, dir) // a directory that cannot be listed is not ours to read
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		stem, isYAML := textfile.Stem(strings.ToLower(entry.Name()), textfile.YAML)
		return isYAML && stem == "exercise"
	})
}

// misplaced says where a file belongs. It is empty for one that a loader reads, or that is not content.
func misplaced(fsys fs.FS, file string) string {
	dir, name := path.Split(strings.ToLower(file))
	stem, isMarkdown := textfile.Stem(name, textfile.Markdown)
	_, isYAML := textfile.Stem(name, textfile.YAML)
	_, isText := textfile.Stem(name, textExtensions)
	_, isDocument := textfile.Stem(name, documentExtensions)
	inExercise, _ := path.Match("exercises/*/", dir)
	inLessons := strings.HasPrefix(dir, "lessons/")
	const moveLesson = "move it to lessons/ID.md"
	switch {
	case slices.Contains([]string{"readme", "license", "licence"}, stem),
		isMarkdown && dir == "lessons/",
		isYAML && (dir == "lessons/demos/" || dir == "exercises/" || inExercise && stem == "exercise"):
		return ""
	case inLessons && isMarkdown:
		return moveLesson
	case dir == "lessons/" && isDocument:
		return "save it as Markdown in lessons/ID.md"
	case !isMarkdown && !isYAML && !isText:
		return ""
	}
	text, _ := new(textfile.Problems).ReadText(fsys, file) // what is not text is not content
	switch {
	case !isYAML && lessonText.MatchString(text):
		return moveLesson
	case isMarkdown || !strings.Contains(text, "title:"):
		return ""
	case exerciseText.MatchString(text):
		return "move it to exercises/ID/exercise.yaml"
	case demoText.MatchString(text):
		return "move it to lessons/demos/ID.yaml"
	}
	return ""
}
