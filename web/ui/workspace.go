package ui

import (
	"github.com/a-h/templ"

	"github.com/ckalab/ckalab/internal/pool/workspace"
)

// A Stop is a lesson or an exercise, as a link that shows the learner's progress.
type Stop struct {
	Kind, Title, Path string
	Started, Done     bool
	// Unavailable says that this server's clusters cannot run it. Its page says how to get one that can.
	Unavailable bool
	// Note gives the progress in words.
	Note string
}

// A Tool is a tab of the workspace's upper pane.
type Tool struct {
	ID, Title, Icon string
	Body            templ.Component
	// Script and Style are optional paths of an ES module and a stylesheet.
	Script, Style string
	// Open unfolds the pane for a learner who has made no choice yet.
	Open bool
}

// FileEditor is the tab that edits the files of the home directory.
func FileEditor() Tool { return Tool{ID: "editor", Title: "Editor", Icon: "file", Body: editorTool()} }

// Frame is what surrounds a lesson or an exercise. One of Lesson and Exercise is set.
type Frame struct {
	Here, Parent, Previous, Next Stop
	Lesson, Exercise             string
	Variant                      int
	Tools                        []Tool
	Simulated                    bool
	// Content is the directory that `ckalab demo` needs for this lesson, if any.
	Content string
	// Top stands in for the trail, and Home names a home directory other than the learner's own.
	Top  templ.Component
	Home string
}

// LabReport is one event of /lab/events. static/js/lab.js reads it.
type LabReport struct {
	Phase      workspace.Phase `json:"phase"`
	ID         string          `json:"id"`
	Ours       bool            `json:"ours"`
	InProgress bool            `json:"inProgress"`
	Exercise   string          `json:"exercise"`
	Variant    int             `json:"variant"`
	Title      string          `json:"title"`
	Grades     int             `json:"grades"`
	// Slept tells a lab that this server put to sleep from one that has not run since it started.
	Slept bool `json:"slept"`
	// Regions holds HTML by the id of the element to put it in.
	Regions map[string]string `json:"regions"`
}
