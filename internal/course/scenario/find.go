package scenario

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/ckalab/ckalab/internal/textfile"
)

const (
	structureFile = "structure.json"
	// deepest ends the search in a directory that links to itself.
	deepest = 6
)

var notInID = regexp.MustCompile(`[^A-Za-z0-9._-]+`)

// A Collection is what a directory holds.
type Collection struct {
	// Scenarios are in the order of each structure.json, and then of their names.
	Scenarios []*Scenario
	// Broken has the reason why each of the others did not load, by id.
	Broken map[string]error
	// Dirs are the directories of both, from the top one, with forward slashes.
	Dirs []string
	// Problems are the faults of the broken ones, and of the files that order them.
	Problems textfile.Problems
}

type structure struct {
	Title string
	Items []struct{ Path, Title, Description string }
}

// A place is a directory with an index.json, and what the directories above it say of it.
type place struct{ dir, group, title, description string }

type search struct {
	top   string
	files fs.FS
	// exercises are directories that are no scenarios, whatever files they have, and whose names are taken.
	exercises []string
	places    []place
	visited   []fs.FileInfo
	found     Collection
}

// Find loads every scenario at or below a directory, around the directories of its exercises.
func Find(top string, exercises []string) Collection {
	s := search{top: top, files: os.DirFS(top), exercises: exercises, found: Collection{Broken: map[string]error{}}}
	s.walk(place{dir: "."})
	ids := s.ids()
	for i, p := range s.places {
		dir := filepath.Join(top, p.dir)
		s.found.Dirs = append(s.found.Dirs, p.dir)
		loaded, err := load(dir)
		if first := slices.Index(ids, ids[i]); first < i {
			s.found.Problems.Add(dir, 0, "%s has the same id, %s: rename one of them", s.places[first].dir, ids[i])
		} else if err != nil {
			var problems textfile.Problems
			problems.Include(dir, err)
			s.found.Broken[ids[i]], s.found.Problems = problems, append(s.found.Problems, problems...)
		} else {
			loaded.ID, loaded.Group = ids[i], cmp.Or(p.group, "Scenarios")
			loaded.Title, loaded.Description = cmp.Or(p.title, loaded.Title, ids[i]), cmp.Or(p.description, loaded.Description)
			s.found.Scenarios = append(s.found.Scenarios, loaded)
		}
	}
	return s.found
}

func (s *search) walk(here place) {
	info, err := fs.Stat(s.files, here.dir)
	if err != nil || !info.IsDir() || strings.Count(here.dir, "/") >= deepest || slices.Contains(s.exercises, here.dir) ||
		slices.ContainsFunc(s.visited, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
		return
	}
	s.visited = append(s.visited, info)
	entries, _ := fs.ReadDir(s.files, here.dir) // a directory that cannot be listed is not ours to read
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == name })
	}
	var order structure
	if has(structureFile) {
		var problems textfile.Problems
		readJSON(s.files, path.Join(here.dir, structureFile), &order, &problems)
		s.found.Problems.Include(s.top, problems.Err())
	}
	group := here.group
	switch {
	case has(indexFile):
		s.places = append(s.places, here)
	case here.dir == ".":
		group = oneLine(order.Title)
	default:
		group = strings.TrimPrefix(group+" · "+cmp.Or(here.title, oneLine(order.Title), oneLine(path.Base(here.dir))), " · ")
	}
	for _, item := range order.Items {
		// An item may also point into another course, which lists it anyway.
		if name := path.Clean(item.Path); fs.ValidPath(name) {
			s.walk(place{path.Join(here.dir, name), group, oneLine(item.Title), oneLine(item.Description)})
		}
	}
	for _, entry := range entries {
		if name := entry.Name(); !textfile.Ignored(name) && name != "node_modules" && (name != assetsDir || !has(indexFile)) {
			s.walk(place{dir: path.Join(here.dir, name), group: group})
		}
	}
}

// ids are the directories' names. Those that share one all get their whole path, so that none takes another's grades.
func (s *search) ids() []string {
	names, uses := make([]string, len(s.places)), map[string]int{}
	for i, p := range s.places {
		whole, _ := filepath.Abs(filepath.Join(s.top, p.dir)) // without it, the name is still a name
		names[i] = idOf(filepath.Base(whole))
		uses[names[i]]++
	}
	for i, p := range s.places {
		if uses[names[i]] > 1 && p.dir != "." {
			names[i] = idOf(p.dir)
		}
		if slices.ContainsFunc(s.exercises, func(dir string) bool { return path.Base(dir) == names[i] }) {
			names[i] = "scenario-" + names[i]
		}
	}
	return names
}

func idOf(name string) string {
	return cmp.Or(strings.Trim(notInID.ReplaceAllString(name, "-"), "-."), "scenario")
}
