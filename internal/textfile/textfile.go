// Package textfile reads the files that authors write, and collects what is wrong with them by file
// and line. It knows nothing of what a lesson or an exercise is.
package textfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFileSize is the size of the largest file that is read.
const MaxFileSize = 256 << 10

// A Problem is one thing for an author to fix.
type Problem struct {
	File string
	// Line is 0 for a problem with the file as a whole.
	Line    int
	Message string
}

func (p Problem) String() string {
	if p.Line == 0 {
		return fmt.Sprintf("%s: %s", p.File, p.Message)
	}
	return fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Message)
}

// Problems collects every problem of a load. The zero value is ready to use.
type Problems []Problem

// Add records a problem.
func (p *Problems) Add(file string, line int, format string, args ...any) {
	*p = append(*p, Problem{File: file, Line: line, Message: fmt.Sprintf(format, args...)})
}

// Include records the problems in err, which came from loading the directory dir.
func (p *Problems) Include(dir string, err error) {
	var found Problems
	if errors.As(err, &found) {
		for _, problem := range found {
			p.Add(filepath.Join(dir, problem.File), problem.Line, "%s", problem.Message)
		}
	} else if err != nil {
		p.Add(dir, 0, "%v", err)
	}
}

// Err is nil if there are no problems, and otherwise holds each once, by file and line.
func (p *Problems) Err() error {
	if len(*p) == 0 {
		return nil
	}
	return slices.Compact(Problems(slices.SortedFunc(slices.Values(*p), func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Message, b.Message))
	})))
}

func (p Problems) Error() string {
	lines := make([]string, len(p))
	for i, problem := range p {
		lines[i] = problem.String()
	}
	return strings.Join(lines, "\n")
}

// ReadText returns a file's text, without a byte order mark and with LF line ends.
// If it cannot, it records why and returns false.
func (p *Problems) ReadText(fsys fs.FS, name string) (string, bool) {
	text, err := readText(fsys, name)
	var pathError *fs.PathError
	switch {
	case errors.Is(err, fs.ErrNotExist):
		p.Add(name, 0, "there is no such file")
	case errors.As(err, &pathError):
		p.Add(name, 0, "cannot be read: %v", pathError.Err)
	case err != nil:
		p.Add(name, 0, "%v", err)
	default:
		at := strings.IndexAny(text, "\x00\uFFFD")
		if at < 0 {
			return text, true
		}
		p.Add(name, 1+strings.Count(text[:at], "\n"), "this is not UTF-8 text: save the file as UTF-8")
	}
	return "", false
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func readText(fsys fs.FS, name string) (string, error) {
	// Stat comes first because opening a named pipe would wait for ever.
	switch info, err := fs.Stat(fsys, name); {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", errors.New("this is not a regular file")
	case info.Size() > MaxFileSize:
		return "", fmt.Errorf("the file has %d bytes, and the limit is %d KiB: split or shorten it", info.Size(), MaxFileSize>>10)
	}
	file, err := fsys.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(transform.NewReader(io.LimitReader(file, MaxFileSize), unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	return lineEnds.Replace(string(data)), err
}
