package textfile

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// The extensions of authors' files.
var (
	Markdown = []string{".md", ".markdown"}
	YAML     = []string{".yaml", ".yml"}
)

// Stem returns a file's name without its extension, and whether that is one of those given. Case
// does not count, nor does the .txt that Notepad and TextEdit add.
func Stem(name string, extensions []string) (string, bool) {
	if extension := path.Ext(name); strings.EqualFold(extension, ".txt") {
		name = strings.TrimSuffix(name, extension)
	}
	extension := path.Ext(name)
	return strings.TrimSuffix(name, extension), slices.Contains(extensions, strings.ToLower(extension))
}

// Ignored reports whether a file or directory is hidden, or excluded by its author.
func Ignored(name string) bool { return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") }

// Folder returns the name that a directory has at the top of fsys, whatever its case, or the given
// name and false. It is a problem if there are two.
func (p *Problems) Folder(fsys fs.FS, name string) (string, bool) {
	return p.Only(fsys, ".", name, func(entry string) bool { return strings.EqualFold(entry, name) })
}

// Only returns the path of the entry of dir that matches, or that of the usual name and false. It
// is a problem if there are two.
func (p *Problems) Only(fsys fs.FS, dir, usual string, matches func(name string) bool) (string, bool) {
	entries, _ := fs.ReadDir(fsys, dir) // reading the usual name will say what is wrong
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return !matches(entry.Name()) })
	if len(entries) == 0 {
		return path.Join(dir, usual), false
	}
	for _, other := range entries[1:] {
		p.Add(path.Join(dir, other.Name()), 0, "%s is here too, and only one can be loaded: merge them as %s", entries[0].Name(), usual)
	}
	return path.Join(dir, entries[0].Name()), true
}
