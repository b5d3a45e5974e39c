package course

import (
	"cmp"
	"slices"
)

// Below this likeness, two ids share letters only by chance.
const leastLikeness = 0.4

// Nearest returns the lessons and exercises whose ids are like a mistyped one, best first.
func (c *Course) Nearest(typed string) []Hit {
	var hits []Hit
	add := func(kind, id, title, snippet string) {
		if like := likeness(id, typed); like >= leastLikeness {
			hits = append(hits, Hit{Kind: kind, ID: id, Title: title, URL: "/" + kind + "s/" + id, Snippet: snippet, score: int(1000 * like)})
		}
	}
	for _, lesson := range c.Lessons {
		add("lesson", lesson.ID, lesson.Title, lesson.Summary)
	}
	for _, exercise := range c.Exercises {
		add("exercise", exercise.ID, exercise.Title, "")
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(b.score, a.score) })
	return hits
}
