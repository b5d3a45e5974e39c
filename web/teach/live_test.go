package teach

import (
	"fmt"
	"testing"
)

func TestAPageIsSentOnlyWhatItLacks(t *testing.T) {
	var shown pieces
	for _, step := range [][2]string{
		{"<table><tr>a<tr>b", "[<table> <tr>a <tr>b]"},
		{"<table><tr>new<tr>a<tr>b", "[0 <tr>new 1 2]"},
		{"<table><tr>b<tr>changed", "[0 3 <tr>changed]"},
		{"", "[]"},
	} {
		if got := fmt.Sprint(shown.changeTo(step[0])); got != step[1] {
			t.Errorf("%q was sent as %s", step[0], got)
		}
	}
}
