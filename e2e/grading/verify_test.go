package grading

import (
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ckalab/ckalab/internal/lab/labtest"
)

// runCkalab returns all that a command printed, and its status.
func runCkalab(t *testing.T, input string, args ...string) (string, int) {
	t.Helper()
	command := exec.CommandContext(t.Context(), labtest.Binary(t), args...)
	command.Stdin = strings.NewReader(input)
	output, err := command.CombinedOutput()
	if command.ProcessState == nil {
		t.Fatal(err)
	}
	return string(output), command.ProcessState.ExitCode()
}

func wantCkalab(t *testing.T, status int, says string, args ...string) string {
	t.Helper()
	output, got := runCkalab(t, "", args...)
	if got != status || !strings.Contains(output, says) {
		t.Fatalf("ckalab %s exited %d:\n%s\nwant %d and %q", strings.Join(args, " "), got, output, status, says)
	}
	return output
}

func listCases(t *testing.T, args ...string) []string {
	t.Helper()
	return slices.Collect(strings.Lines(wantCkalab(t, 0, "", append([]string{"verify", "--list"}, args...)...)))
}

// The exercises change with each commit. `task verify` takes them all.
func TestOneExerciseOfEachDomainVerifies(t *testing.T) {
	t.Parallel()
	commit, _ := exec.Command("git", "rev-parse", "HEAD").Output() // outside a checkout, the seed is empty
	files, err := filepath.Glob("../../exercises/*/*/exercise.yaml")
	if err != nil || len(files) == 0 {
		t.Fatalf("found no exercises: %v", err)
	}
	inDomain := map[string][]string{}
	for _, file := range files {
		domain, id := filepath.Split(filepath.Dir(file))
		inDomain[domain] = append(inDomain[domain], id)
	}
	var picked []string
	for _, ids := range inDomain {
		picked = append(picked, ids[int(crc32.ChecksumIEEE(commit))%len(ids)])
	}
	t.Log(wantCkalab(t, 0, " passed, 0 failed\n", "verify", "--variant", "0", "--match", "the worked solution", "--only", strings.Join(picked, ",")))
}

// Its Pod fails from the start, and a wake must not turn that into "could not grade".
func TestAnExerciseIsSolvedAcrossTwoSleeps(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	wantCkalab(t, 0, "1 passed, 0 failed\n", "verify", "--sleep", "--variant", "0", "--match", "the worked solution", "--only", "missing-config")
}

func TestAShareDependsOnItsSeedAlone(t *testing.T) {
	t.Parallel()
	all, first := listCases(t), listCases(t, "--share", "0.25", "--seed", "a")
	if len(first) != (len(all)+3)/4 || !slices.Equal(first, listCases(t, "--share", "0.25", "--seed", "a")) ||
		slices.Equal(first, listCases(t, "--share", "0.25", "--seed", "b")) {
		t.Errorf("of %d cases, seed a picks %q", len(all), first)
	}
	wantCkalab(t, 1, "taint-a-node", "verify", "--list", "--only", "taint-a-nod")
	wantCkalab(t, 1, "nothing to verify", "verify", "--list", "--variant", "99")
}

func TestWhatNewWritesVerifiesAndAWrongExerciseDoesNot(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "my course")
	wantCkalab(t, 0, "mine.md", "new", "lesson", "mine", "--content", dir)
	wantCkalab(t, 0, "exercise.yaml", "new", "exercise", "sound", "--content", dir)
	wantCkalab(t, 1, "already there", "new", "exercise", "sound", "--content", dir)
	wantCkalab(t, 1, "cannot be an id", "new", "exercise", "../out", "--content", dir)
	wantCkalab(t, 0, "4 passed, 0 failed", "verify", dir, "--variant", "0", "--parallel", "1")

	// It starts solved in part, and its near miss gets through.
	text, err := os.ReadFile(filepath.Join(dir, "exercises", "sound", "exercise.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	lax := strings.NewReplacer("    guard: true\n", "", "      - scheduled: {of: pod/((pod))}\n", "", "/hostname", "/no-such-label").Replace(string(text))
	if err := os.WriteFile(filepath.Join(dir, "exercises", "sound", "exercise.yaml"), []byte(lax), 0o600); err != nil {
		t.Fatal(err)
	}
	output := wantCkalab(t, 1, "0 passed, 3 failed", "verify", dir, "--only", "sound", "--variant", "0", "--parallel", "1")
	for _, want := range []string{"passes before anything is done", "this right answer did not pass", "this near miss passed the check runs"} {
		if !strings.Contains(output, want) {
			t.Errorf("verify does not say %q:\n%s", want, output)
		}
	}
}
