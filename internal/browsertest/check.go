package browsertest

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
)

var (
	resultTag = regexp.MustCompile(`(?s)<section class="result" data-outcome="([a-z-]+)".*?</section>`)
	scoreTag  = regexp.MustCompile(`<span class="score">(\d+) / \d+</span></header>`)
)

// A Result is the grade that the page shows after Check.
type Result struct {
	Outcome string
	Score   int
	markup  string
}

func (r Result) String() string { return textOf(r.markup) }

// Check presses Check on an exercise's first variant.
func (b *Browser) Check(ctx context.Context, exercise string) (Result, error) {
	page, err := b.Fetch(ctx, http.MethodPost, "/exercises/"+exercise+"/check?variant=0", nil)
	if err != nil {
		return Result{}, err
	}
	shown := resultTag.FindStringSubmatch(page)
	if shown == nil {
		return Result{}, fmt.Errorf("the page shows no grade: %.2000s", textOf(page))
	}
	result := Result{Outcome: shown[1], markup: shown[0]}
	if points := scoreTag.FindStringSubmatch(shown[0]); points != nil {
		result.Score, err = strconv.Atoi(points[1])
	}
	return result, err
}
