package kind

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

// A leftCluster is one that is there before the test's own lab starts.
type leftCluster struct {
	id                         string
	recorded, dirGone, claimed bool
	idle                       time.Duration
	orphan                     bool
}

var leftClusters = []leftCluster{
	{id: "halfmade", orphan: true},
	{id: "beingmade", claimed: true},
	{id: "resumable", recorded: true, idle: 1000 * time.Hour},
	{id: "between", recorded: true, dirGone: true, idle: time.Minute},
	{id: "abandoned", recorded: true, dirGone: true, idle: time.Hour, orphan: true},
	{id: "busy", recorded: true, dirGone: true, idle: time.Hour, claimed: true},
}

var othersClusters = []string{"kind", "ckalab", "ckalab-mine", home("/another/user").clusterName("pat")}

func (s *scripted) leaveClusters() {
	for _, name := range othersClusters {
		s.addCluster(name)
	}
	for _, left := range leftClusters {
		name, dir := s.home.clusterName(left.id), s.t.TempDir()
		s.addCluster(name)
		if left.dirGone {
			dir = filepath.Join(dir, "gone")
		}
		if left.recorded {
			must(s.t, s.home.writeRecord(name, record{Dir: dir}))
			must(s.t, os.Chtimes(s.home.recordFile(name), time.Time{}, time.Now().Add(-left.idle)))
		}
		if left.claimed {
			claim, err := tryLock(s.home.claimFile(name))
			must(s.t, err)
			s.t.Cleanup(claim.release)
		}
	}
}

func (s *scripted) wantOthersUntouched() {
	for _, name := range othersClusters {
		if !s.hasCluster(name) {
			s.t.Errorf("%s is not ours, and was removed", name)
		}
	}
}

func TestAStartRemovesOnlyOrphans(t *testing.T) {
	s := useScripted(t)
	s.leaveClusters()
	wantWords(t, s.start(t.Context()), "kubeadm")
	for _, left := range leftClusters {
		if kept := s.hasCluster(s.home.clusterName(left.id)); kept == left.orphan {
			t.Errorf("%s: kept is %t", left.id, kept)
		}
	}
	s.wantOthersUntouched()
}

func TestCleanRemovesAllOfOursThatNoLabUses(t *testing.T) {
	s := useScripted(t)
	s.leaveClusters()
	cleaned, err := Clean(t.Context())
	must(t, err)
	for _, left := range leftClusters {
		name := s.home.clusterName(left.id)
		if s.hasCluster(name) != left.claimed || slices.Contains(cleaned.InUse, name) != left.claimed ||
			slices.Contains(cleaned.Removed, name) == left.claimed {
			t.Errorf("%s: kept is %t, and the report is %+v", left.id, s.hasCluster(name), cleaned)
		}
	}
	s.wantOthersUntouched()
}

func TestCleanRemovesSavedImages(t *testing.T) {
	s := useScripted(t)
	must(t, os.WriteFile(s.home.archive("nginx:1.27"), nil, 0o600))
	_, err := Clean(t.Context())
	must(t, err)
	if left, _ := os.ReadDir(s.home.path("images")); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}
