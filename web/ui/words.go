package ui

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/a-h/templ"

	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/plain"
)

// ErrorSentence is an error as a page shows it.
func ErrorSentence(err error) string { return Sentence(plain.Error(err)) }

// Sentence turns an error's text into a sentence. A first word that is a name, such as pod.yaml
// or worker-1, keeps its case.
func Sentence(text string) string {
	text = strings.TrimSpace(text)
	word, _, _ := strings.Cut(text, " ")
	if word != "" && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLower(r) }) {
		first, size := utf8.DecodeRuneInString(text)
		text = string(unicode.ToUpper(first)) + text[size:]
	}
	if text != "" && !strings.ContainsAny(text[len(text)-1:], ".?!") {
		text += "."
	}
	return text
}

// SpanOf puts a length of time into words.
func SpanOf(d time.Duration) string {
	seconds := int(d.Seconds())
	hours, minutes := seconds/3600, seconds/60%60
	switch {
	case hours > 0 && minutes == 0:
		return fmt.Sprintf("%d h", hours)
	case hours > 0:
		return fmt.Sprintf("%d h %d min", hours, minutes)
	case minutes > 0 && seconds%60 == 0:
		return fmt.Sprintf("%d min", minutes)
	case minutes > 0:
		return fmt.Sprintf("%d min %d s", minutes, seconds%60)
	}
	return fmt.Sprintf("%d s", seconds)
}

// SpanOfMinutes puts a number of minutes into words.
func SpanOfMinutes(minutes int) string { return SpanOf(time.Duration(minutes) * time.Minute) }

// ExamTerms gives an exam's length and pass mark in one line.
func ExamTerms(tasks, minutes, passMark int) string {
	noun := "tasks"
	if tasks == 1 {
		noun = "task"
	}
	return fmt.Sprintf("%d %s · %s · pass mark %d %%", tasks, noun, SpanOfMinutes(minutes), passMark)
}

// WorkTitle names what a lab is for.
func WorkTitle(loaded *course.Course, work store.Work) string {
	if work.Exercise == "" {
		return "the " + work.Profile + " lesson cluster"
	}
	title := work.Exercise
	if exercise, err := loaded.Exercise(work.Exercise); err == nil {
		title = exercise.Title
	}
	return "the exercise “" + title + "”"
}

// Markdown renders an exercise's text. course.Render lets no raw HTML through.
func Markdown(text string) templ.Component { return templ.Raw(course.Render(text)) }
