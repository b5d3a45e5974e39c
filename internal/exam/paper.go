package exam

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/internal/store"
)

const paperVersion = 1

// An Ending says what ended an exam.
type Ending string

// The endings.
const (
	TimeUp    Ending = "time-up"
	HandedIn  Ending = "handed-in"
	ByTeacher Ending = "by-teacher"
)

// A Paper is one learner's tasks and their grades. It is stored, and holds all that a report shows,
// since the course may change.
type Paper struct {
	Version  int    `json:"version"`
	Minutes  int    `json:"minutes"`
	Extra    int    `json:"extraMinutes"`
	PassMark int    `json:"passMark"`
	Tasks    []Task `json:"tasks"`
	Untimed  bool   `json:"untimed,omitempty"`
	// Current is the index of the task that the learner is at.
	Current int    `json:"current"`
	Ending  Ending `json:"ending,omitempty"`
	// GivenBack is for how many seconds the clock stood still. It is set with Ending.
	GivenBack int `json:"givenBackSeconds"`
}

// A Task is one variant of an exercise. Its weight is the sum of its checks' points.
type Task struct {
	// Work and Lab are stored as storedTask says.
	store.Work  `json:"-"`
	Title       string  `json:"title"`
	Topic       string  `json:"topic"`
	Lesson      string  `json:"lesson"`
	LessonTitle string  `json:"lessonTitle"`
	Checks      []Check `json:"checks"`
	// Minutes is the exercise's target time.
	Minutes     int   `json:"targetMinutes,omitempty"`
	SpentMillis int64 `json:"spentMs,omitempty"`
	// Seen says that its text has been shown, and Flagged that the learner means to come back.
	Seen    bool    `json:"seen"`
	Flagged bool    `json:"flagged,omitempty"`
	Lab     taskLab `json:"-"`
}

// A taskLab is what it takes to wake a task, and to tell whether its grade still holds.
type taskLab struct {
	ID string `json:"id"`
	// Kept says that the task has a cluster. Otherwise the next visit gets a new one.
	Kept bool `json:"kept"`
	// Unsettled says that the learner has been let in since the last grade.
	Unsettled bool `json:"unsettled"`
	// Running says that the cluster was not stopped at its last grade, and so may have moved on.
	Running bool `json:"running,omitempty"`
}

// A Check is one line of a task's grade.
type Check struct {
	grader.CheckResult
	// Rule marks a check whose points count only once another has passed.
	Rule bool `json:"rule,omitempty"`
}

func (p *Paper) limit() time.Duration { return time.Duration(p.Minutes+p.Extra) * time.Minute }

func (p *Paper) encode() []byte {
	encoded, _ := json.Marshal(p) // plain data
	return encoded
}

// ReadPaper reads the Report of a stored exam.
func ReadPaper(stored []byte) (*Paper, error) {
	var paper Paper
	if err := json.Unmarshal(stored, &paper); err != nil {
		return nil, fmt.Errorf("reading a stored exam: %w", err)
	}
	if paper.Version != paperVersion {
		return nil, fmt.Errorf("a stored exam has format %d, and this ckalab reads format %d: upgrade ckalab", paper.Version, paperVersion)
	}
	return &paper, nil
}
