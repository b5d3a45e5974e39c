package sandbox

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func settingsOf(name, value string) fstest.MapFS {
	return fstest.MapFS{name: {Data: []byte(value + "\n")}}
}

func TestCheckNamesEachLimit(t *testing.T) {
	findings, err := bareRunner(t, Limits{Disk: 2 << 30}).Check(t.Context())
	for _, want := range []string{"1Gi per lab, checked every", "1024 per lab", "2Gi per lab, checked every"} {
		if err != nil || !strings.Contains(fmt.Sprint(findings), want) {
			t.Errorf("%v, %v lacks %q", findings, err, want)
		}
	}
}

func TestWithoutBubblewrapNoLabStarts(t *testing.T) {
	runner := bareRunner(t, Limits{})
	t.Setenv("PATH", os.DevNull)
	_, checked := runner.Check(t.Context())
	_, started := runner.Start(t.Context(), specIn(t, t.TempDir(), "ada"), nil)
	for _, err := range []error{checked, started} {
		if err == nil || !strings.Contains(err.Error(), "apt install bubblewrap") {
			t.Errorf("got %v", err)
		}
	}
}

func TestARefusalNamesItsFix(t *testing.T) {
	const appArmor = "kernel/apparmor_restrict_unprivileged_userns"
	for _, test := range []struct{ setting, value, said, fix string }{
		{"user/max_user_namespaces", "0", "bwrap: Creating new namespace failed: nesting depth or /proc/sys/user/max_*_namespaces exceeded (ENOSPC)", "max_user_namespaces=15000"},
		{"kernel/unprivileged_userns_clone", "0", "bwrap: No permissions to create new namespace", "unprivileged_userns_clone=1"},
		{appArmor, "1", "bwrap: setting up uid map: Permission denied", "apparmor_parser"},
		{appArmor, "1", "bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted", "apparmor_parser"},
		{appArmor, "1", "bwrap: Unknown option --disable-userns", "bubblewrap 0.8"},
		{appArmor, "0", "bwrap: No permissions to create new namespace", "on the machine itself"},
		{appArmor, "0", "bwrap: Can't mkdir parents for /proc: Function not implemented", "RestrictSUIDSGID"},
		{appArmor, "1", "bwrap: something new", "Check that this works"},
	} {
		err := diagnose(settingsOf(test.setting, test.value), test.said+"\n", errors.New("ended"))
		if text := err.Error(); !strings.Contains(text, test.fix) || !strings.Contains(text, test.said) {
			t.Errorf("%s gives: %v", test.said, err)
		}
	}
}

func TestAHostIsToldWhatItCannotDo(t *testing.T) {
	for release, want := range map[string]string{"6.1.0-18-amd64": "", "5.14.0": "", "5.10.0": "processes"} {
		lacking := ""
		for _, finding := range enforcement(DefaultLimits, release) {
			if !finding.OK && finding.Fix != "" {
				lacking += finding.Subject
			}
		}
		if lacking != want {
			t.Errorf("%s lacks %q", release, lacking)
		}
	}
}
