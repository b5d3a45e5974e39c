package exam

import (
	"encoding/json"

	"github.com/ckalab/ckalab/internal/store"
)

// A storedTask is a Task as papers of format 1 have it, with the profile inside "lab".
type storedTask struct {
	Exercise string `json:"exercise"`
	Variant  int    `json:"variant"`
	taskFields
	Lab storedLab `json:"lab,omitzero"`
}

// taskFields is a Task without its methods.
type taskFields Task

type storedLab struct {
	taskLab
	Profile string `json:"profile"`
}

// MarshalJSON writes a task in its stored form.
func (t *Task) MarshalJSON() ([]byte, error) {
	stored := storedTask{Exercise: t.Exercise, Variant: t.Variant, taskFields: taskFields(*t)}
	if t.Lab != (taskLab{}) {
		stored.Lab = storedLab{t.Lab, t.Profile}
	}
	return json.Marshal(stored)
}

// UnmarshalJSON reads a task in its stored form.
func (t *Task) UnmarshalJSON(data []byte) error {
	var stored storedTask
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	*t = Task(stored.taskFields)
	t.Work, t.Lab = store.Work{Profile: stored.Lab.Profile, Exercise: stored.Exercise, Variant: stored.Variant}, stored.Lab.taskLab
	return nil
}
