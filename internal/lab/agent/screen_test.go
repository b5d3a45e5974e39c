package agent

import (
	"strings"
	"testing"
	"time"
)

func TestAnOnlookerGetsEachByteOnceOrANewPicture(t *testing.T) {
	first, second := &terminal{}, &terminal{}
	var at place
	expect := func(what string, shown *terminal, want string, wantAfresh bool) {
		t.Helper()
		if got, afresh := shown.catchUp(&at); string(got) != want || afresh != wantAfresh {
			t.Errorf("%s: got %.40q, afresh %t; want %.40q, %t", what, got, afresh, want, wantAfresh)
		}
	}
	first.remember([]byte("before\n"))
	expect("at first", first, "before\n", true)
	expect("with nothing new", first, "", false)
	first.remember([]byte("after\n"))
	expect("with more", first, "after\n", false)
	first.size.Cols = 80
	expect("after a resize", first, "before\nafter\n", true)
	first.remember([]byte(strings.Repeat("y", 3*scrollbackSize) + "\nthe end"))
	expect("after a flood", first, "the end", true)
	second.remember([]byte("other"))
	expect("in another shell", second, "other", true)
}

func TestAnOnlookerFollowsTheShellLastTypedIn(t *testing.T) {
	var shells terminals
	if shells.lastUsed() != nil {
		t.Error("a lab with no shell shows one")
	}
	first, second := &terminal{}, &terminal{used: time.Unix(1, 0), ended: make(chan struct{})}
	shells.open = []*terminal{first, second}
	if shells.lastUsed() != second {
		t.Error("the shell that was typed in is not shown")
	}
	close(second.ended)
	if shells.lastUsed() != first {
		t.Error("a shell that has ended is shown")
	}
}
