package journal

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"
)

const (
	formatVersion = 1
	maxSize       = 8 << 20
	entryOverhead = 256
	maxGaps       = 200
)

// A line of the file has one of these fields. The first line has Version.
type line struct {
	Version int    `json:"version,omitempty"`
	Begun   bool   `json:"begun,omitempty"`
	Thinned bool   `json:"thinned,omitempty"`
	Entry   *Entry `json:"entry,omitempty"`
	Gap     *Gap   `json:"gap,omitempty"`
}

// A log is the journal's content, in memory and in a file of JSON lines. Its caller locks.
type log struct {
	path  string
	file  *os.File
	limit int
	// fault is a failure to write. Memory is still whole, so grading goes on.
	fault error

	begun, thinned bool
	entries        []Entry
	gaps           []Gap
	// size counts the learner's entries. Those of the set-up are always kept.
	size int
}

func openLog(path string, limit int) (*log, error) {
	l := &log{path: path, limit: limit}
	data, err := os.ReadFile(path)
	switch {
	case err == nil:
		if err := l.replay(data); err != nil {
			return nil, fmt.Errorf("reading the journal %s: %w", path, err)
		}
	case !errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("reading the journal: %w", err)
	}
	l.rewrite()
	return l, l.fault
}

func (l *log) replay(data []byte) error {
	// A crash may have cut the last line short.
	data = data[:bytes.LastIndexByte(data, '\n')+1]
	var version int
	var last time.Time
	for text := range bytes.Lines(data) {
		var next line
		if err := json.Unmarshal(text, &next); err != nil {
			return fmt.Errorf("it is damaged: %w", err)
		}
		if version = max(version, next.Version); version != formatVersion {
			break
		}
		l.apply(next)
		if next.Entry != nil {
			last = next.Entry.At
		}
	}
	if version != formatVersion {
		return fmt.Errorf("it has format %d, and this ckalab reads format %d", version, formatVersion)
	}
	l.gaps = append(l.gaps, Gap{Cause: Resumed, From: last, To: time.Now()})
	return nil
}

func (l *log) apply(next line) {
	l.begun, l.thinned = l.begun || next.Begun, l.thinned || next.Thinned
	if next.Gap != nil {
		l.gaps = append(l.gaps, *next.Gap)
	}
	if next.Entry != nil {
		l.entries = append(l.entries, *next.Entry)
		l.size += sizeOf(*next.Entry)
	}
}

func sizeOf(entry Entry) int {
	if entry.Setup {
		return 0
	}
	return entryOverhead + len(entry.Object)
}

func (l *log) append(next line) {
	l.apply(next)
	if l.fault == nil {
		l.fail(json.NewEncoder(l.file).Encode(next))
	}
}

// fail removes a file that has fallen behind: a resumed lab must not treat it as complete.
func (l *log) fail(err error) {
	if l.fault = nil; err != nil {
		l.fault = fmt.Errorf("writing the journal: %w", err)
		_ = os.Remove(l.path)
	}
}

func (l *log) begin() { l.append(line{Begun: true}) }

func (l *log) addGap(gap Gap) {
	l.append(line{Gap: &gap})
	if len(l.gaps) > maxGaps {
		l.gaps = []Gap{{Cause: Overflowed, To: gap.To}}
		l.rewrite()
	}
}

func (l *log) add(entry Entry) {
	entry.Setup = !l.begun
	l.append(line{Entry: &entry})
	if l.size <= l.limit {
		return
	}
	l.thin()
	for l.size > l.limit*3/4 {
		l.overflow()
	}
	l.rewrite()
}

// thin forgets the Pods that a controller made and lost during the learner's work, and their
// events. That is what fills a journal when Pods are refused and replaced without end.
func (l *log) thin() {
	kept := map[types.UID]bool{}
	for _, entry := range l.entries {
		if entry.Resource == nameOf(Pods) {
			kept[entry.UID] = !entry.Spent
		}
	}
	names := map[[2]string]bool{}
	for _, entry := range l.entries {
		if entry.Setup || kept[entry.UID] {
			kept[entry.UID], names[[2]string{entry.Namespace, entry.Name}] = true, true
		}
	}
	l.thinned = l.drop(func(entry Entry) bool {
		if entry.Resource != nameOf(Events) {
			return entry.Resource == nameOf(Pods) && !kept[entry.UID]
		}
		var event struct {
			InvolvedObject struct{ Kind, Namespace, Name string }
		}
		_ = json.Unmarshal(entry.Object, &event) // the journal wrote it
		about := event.InvolvedObject
		return about.Kind == "ReplicaSet" || about.Kind == "Pod" && !names[[2]string{about.Namespace, about.Name}]
	}) || l.thinned
}

// overflow drops the older half of the resource that takes most room, and marks the gap.
func (l *log) overflow() {
	sizes, largest := map[string]int{}, ""
	for _, entry := range l.entries {
		if sizes[entry.Resource] += sizeOf(entry); sizes[entry.Resource] > sizes[largest] {
			largest = entry.Resource
		}
	}
	gap, excess := Gap{Cause: Overflowed, Resource: largest}, sizes[largest]/2
	l.drop(func(entry Entry) bool {
		if entry.Resource != largest || excess <= 0 {
			return false
		}
		excess, gap.To = excess-sizeOf(entry), entry.At
		return true
	})
	l.gaps = append(slices.DeleteFunc(l.gaps, func(old Gap) bool { return old.Cause == Overflowed && old.Resource == largest }), gap)
}

// drop removes those of the learner's entries that match, and reports whether there were any.
func (l *log) drop(match func(Entry) bool) bool {
	kept := make([]Entry, 0, len(l.entries)) // a copy, because Records share the old one
	for _, entry := range l.entries {
		if !entry.Setup && match(entry) {
			l.size -= sizeOf(entry)
		} else {
			kept = append(kept, entry)
		}
	}
	dropped := len(kept) < len(l.entries)
	l.entries = kept
	return dropped
}

// rewrite replaces the file with what is in memory, in one step.
func (l *log) rewrite() {
	l.close()
	var err error
	if l.file, err = os.OpenFile(l.path+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600); err != nil {
		l.fail(err)
		return
	}
	buffer := bufio.NewWriter(l.file)
	encoder := json.NewEncoder(buffer)
	// The buffer keeps its first error for Flush.
	_ = encoder.Encode(line{Version: formatVersion, Begun: l.begun, Thinned: l.thinned})
	for i := range l.gaps {
		_ = encoder.Encode(line{Gap: &l.gaps[i]})
	}
	for i := range l.entries {
		_ = encoder.Encode(line{Entry: &l.entries[i]})
	}
	if err = buffer.Flush(); err == nil {
		err = os.Rename(l.file.Name(), l.path)
	}
	l.fail(err)
}

func (l *log) record() *Record {
	return &Record{Entries: slices.Clip(l.entries), Gaps: slices.Clone(l.gaps), Thinned: l.thinned}
}

func (l *log) close() {
	if l.file != nil {
		_ = l.file.Close()
	}
}
