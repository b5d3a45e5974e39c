package containers

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// The kubelet joins entries, and ends a line after each one tagged F.
func TestALogReadsBackAsItWasPrintedHoweverItArrives(t *testing.T) {
	piece := rapid.SampledFrom([]string{"\n", "a", "two words\n", "\r\n", strings.Repeat("x", longestLine-1), strings.Repeat("y", longestLine)})
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SliceOfN(piece, 0, 8).Draw(t, "pieces")
		var log, rest []byte
		for i, text := range append(pieces, "") {
			var entries []byte
			entries, rest = logEntries("stdout", append(rest, text...), i == len(pieces))
			log = append(log, entries...)
		}
		var read strings.Builder
		for entry := range strings.Lines(string(log)) {
			fields := strings.SplitN(entry, " ", 4)
			if len(fields[3]) > longestLine+1 {
				t.Fatalf("an entry has %d bytes", len(fields[3]))
			}
			if fields[2] == "P" {
				fields[3] = strings.TrimSuffix(fields[3], "\n")
			}
			read.WriteString(fields[3])
		}
		if read.String() != strings.Join(pieces, "") {
			t.Fatal("the log differs")
		}
	})
}
