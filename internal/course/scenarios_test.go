package course

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ckalab/ckalab/internal/course/scenario"
)

func contentWith(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(path), 0o700)
		if target, isLink := strings.CutPrefix(text, "-> "); err == nil && isLink {
			err = os.Symlink(target, path)
		} else if err == nil {
			err = os.WriteFile(path, []byte(text), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func indexWith(details string) string {
	return `{"title": "A scenario", "backend": {"imageid": "kubernetes-kubeadm-2nodes"}, "details": {` + details + `}}`
}

func loadScenarios(t *testing.T, files map[string]string) (*Course, []*scenario.Scenario) {
	t.Helper()
	c, err := Load(contentWith(t, files))
	if err != nil {
		t.Fatal(err)
	}
	var all []*scenario.Scenario
	for _, exercise := range c.Exercises {
		if exercise.Scenario != nil {
			all = append(all, exercise.Scenario)
		}
	}
	return c, all
}

func TestScenariosAreFoundNamedAndOrdered(t *testing.T) {
	empty := indexWith("")
	c, all := loadScenarios(t, map[string]string{
		"structure.json":                  `{"items": [{"path": "two", "title": "Second course"}, {"path": "../elsewhere"}, {"path": "gone"}]}`,
		"two/structure.json":              `{"items": [{"path": "./Zebra_1/", "title": "Renamed"}, {"path": "intro"}]}`,
		"two/Zebra_1/index.json":          empty,
		"two/Zebra_1/assets/x/index.json": empty,
		"two/intro/index.json":            empty,
		"two/a b/index.json":              empty,
		"two/again":                       "-> ..",
		"one/intro/index.json":            empty,
		"demo/index.json":                 indexWith(`"steps": [{"text": "a.md"}]`),
		"demo/a.md":                       "---\nsummary: looks like a lesson\n---\n",
		"exercises/set/deep/index.json":   empty,
		"lessons/taint-a-node/index.json": indexWith(`"steps": [{"text": "a.md"}]`),
		"lessons/taint-a-node/a.md":       "Text",
		"_drafts/unfinished/index.json":   "{",
		"node_modules/package/index.json": "[]",
		"one/.git/something/index.json":   "[]",
	})
	var got []string
	for _, s := range all {
		got = append(got, fmt.Sprint(s.Group, "/", s.ID, "/", s.Title))
	}
	want := []string{
		"Second course/Zebra_1/Renamed", "Second course/two-intro/A scenario", "Second course/a-b/A scenario", "Scenarios/demo/A scenario",
		"exercises · set/deep/A scenario", "lessons/taint-a-node/A scenario", "one/one-intro/A scenario",
	}
	if !slices.Equal(got, want) {
		t.Errorf("the scenarios are\n%s", strings.Join(got, "\n"))
	}
	if len(c.Warnings) != 1 || !strings.Contains(c.Warnings.Error(), "replaces the built-in exercise taint-a-node") {
		t.Errorf("the warnings are %v", c.Warnings)
	}
}

func TestABrokenScenarioSaysWhyAndStopsNoOther(t *testing.T) {
	asset := func(file string) string {
		return indexWith(`"assets": {"host01": [{"file": "` + file + `", "target": "/tmp"}]}`)
	}
	broken := map[string][2]string{
		"comma":       {"{\n\"title\": \"x\",\n}", "index.json:3: this is not JSON"},
		"list":        {indexWith(`"steps": "one"`), "has text where it needs a list"},
		"no-image":    {`{"title": "x"}`, "no backend.imageid"},
		"no-file":     {indexWith(`"steps": [{"verify": "check.sh"}]`), "check.sh: there is no such file"},
		"text-up":     {indexWith(`"intro": {"text": "../secret"}`), "outside the scenario's directory"},
		"script-abs":  {indexWith(`"intro": {"courseData": "/etc/passwd"}`), "outside the scenario's directory"},
		"script-link": {indexWith(`"intro": {"background": "link"}`), "link: cannot be read"},
		"asset-up":    {asset("../../secret"), "outside the scenario's directory"},
		"asset-abs":   {asset("/etc/*"), "outside the scenario's directory"},
		"asset-link":  {asset("*"), "leads outside"},
		"asset-dir":   {asset("*"), "cannot be read"},
		"asset-large": {asset("**"), "over the limit of 10 MiB"},
		"asset-mode":  {indexWith(`"assets": {"host01": [{"file": "a", "chmod": "+x; reboot"}]}`), "not a mode for chmod"},
	}
	files := map[string]string{
		"secret": "secret", "good/index.json": indexWith(""), "script-link/link": "-> ../secret", "asset-link/assets/a": "-> ../../secret",
		"asset-dir/assets": "-> ..", "asset-large/assets/a": strings.Repeat("x", 11<<20), "asset-mode/assets/a": "",
	}
	for id, test := range broken {
		files[id+"/index.json"] = test[0]
	}
	c, all := loadScenarios(t, files)
	if len(all) != 1 || all[0].ID != "good" {
		t.Errorf("%d scenarios loaded", len(all))
	}
	for id, test := range broken {
		if _, err := c.Exercise(id); err == nil || !strings.Contains(err.Error(), test[1]) || !strings.Contains(c.Warnings.Error(), "/"+id+"/") {
			t.Errorf("%s gives %v; want %q", id, err, test[1])
		}
	}
}

func TestAScenarioSavedOnWindowsIsTheSame(t *testing.T) {
	files := map[string]string{
		"s/index.json":     indexWith("\n" + `"steps": [{"text": "a.md", "verify": "v.sh"}], "assets": {"host01": [{"file": "**", "target": "~/", "chmod": 755}]}`),
		"s/a.md":           "```\nls\n```{{exec}}\n",
		"s/v.sh":           "#!/bin/bash\ntrue\n",
		"s/assets/in/tool": "#!/bin/bash\ntrue\n",
	}
	describe := func() string {
		_, all := loadScenarios(t, files)
		assets, err := all[0].Assets()
		return fmt.Sprintf("%s %s %s %v", all[0].Digest(), all[0].HTML(all[0].Steps[0]), assets, err)
	}
	clean := describe()
	if !strings.Contains(clean, "controlplane:[{/root/in/tool 755 #!/bin/bash\n") {
		t.Errorf("it is %s", clean)
	}
	for name, text := range files {
		if files[name] = strings.ReplaceAll(text, "\n", "\r\n"); name != "s/assets/in/tool" {
			files[name] = "\uFEFF" + files[name]
		}
	}
	if saved := describe(); saved != clean {
		t.Errorf("got\n%s\nwant\n%s", saved, clean)
	}
}

func TestAScenarioSaysWhatItNeeds(t *testing.T) {
	tests := [][2]string{
		{"\nkubectl apply -f https://github.com/a/b.yaml", "cannot: it needs the internet, which a lab does not have: s.sh:2 fetches from github.com"},
		{`sudo curl -sL "https://get.helm.sh/$V.tgz" | tar x`, "cannot: it needs the internet"},
		{"if true; then helm repo add a https://charts.a.io; fi", "cannot: it needs the internet"},
		{"git clone git@github.com:a/b", "cannot: it needs the internet"},
		{"bash /ks/fetch.sh", "assets/fetch.sh:1 fetches from dl.k8s.io"},
		{"command -v jq || wget https://github.com/jq", "note: s.sh needs the internet (for github.com), unless"},
		{"echo 127.0.0.1 app.corp.io >>/etc/hosts; curl http://app.corp.io:30080", ""},
		{"apt-get install -y jq", "note: s.sh installs jq"},
		{"kubectl run a --image=quay.io/a/b:1", "note: It names images that a lab does not come with: quay.io/a/b:1."},
		{"# curl https://kubernetes.io\necho see https://kubernetes.io/docs", ""},
		{"curl web.dev db.shop:80 http://app.example.com -o setup.sh; curl --resolve a.io:80:1.2.3.4 http://a.io", ""},
		{"kubectl create cm a --from-literal=u=https://a.com; kubectl get crd a.k8s.io; kubectl apply -f setup.sh", ""},
		{"apt-get install -y kubeadm=1.37.2-1.1; kubectl run a --image nginx:absent", ""},
	}
	files := map[string]string{"ubuntu/index.json": `{"backend": {"imageid": "ubuntu"}}`, "small/index.json": `{"backend": {"imageid": "kubernetes-kubeadm-1node-4GB-rapid"}}`}
	for i, test := range tests {
		dir := fmt.Sprintf("%02d/", i)
		files[dir+"index.json"] = indexWith(`"intro": {"courseData": "s.sh"}, "assets": {"host01": [{"file": "fetch.sh", "target": "/ks"}]}`)
		files[dir+"s.sh"], files[dir+"assets/fetch.sh"] = test[0], "wget https://dl.k8s.io/a"
	}
	_, all := loadScenarios(t, files)
	for i, test := range append(tests, [2]string{"the small image", ""}, [2]string{"Ubuntu", `cannot: it needs the image "ubuntu"`}) {
		said := ""
		if all[i].WhyNot != "" {
			said = "cannot: " + all[i].WhyNot
		}
		for _, note := range all[i].Notes {
			said += "note: " + note
		}
		if !strings.Contains(said, test[1]) || test[1] == "" && said != "" {
			t.Errorf("%q gives %q; want %q", test[0], said, test[1])
		}
	}
}

func TestATerminalGetsAScenariosSolutionsOnlyAsHints(t *testing.T) {
	c, all := loadScenarios(t, map[string]string{
		"s/index.json": indexWith(`"steps": [{"text": "1.md", "verify": "v.sh"}, {"text": "2.md"}]`), "s/v.sh": "false",
		"s/1.md": "Run `ls`{{exec}}\x1b[2J\n<details><summary>Solution</summary><br>\n\nzebra\n</details>", "s/2.md": "Later <details>giraffe",
	})
	s := all[0]
	if task := s.Task(s.OpenAtFirst()); task != "# Step 1\n\nRun `ls`[2J\n(Solution: run `ckalab hint`)" {
		t.Errorf("the task is %q", task)
	}
	if hints := s.Hints(2); !slices.Equal(hints, []string{"Solution\n\nzebra", "giraffe"}) || len(c.Search("zebra"))+len(c.Search("giraffe")) > 0 {
		t.Errorf("the hints are %q, or a search finds them", hints)
	}
}

func TestAScenariosMisspeltFieldGetsANote(t *testing.T) {
	_, all := loadScenarios(t, map[string]string{
		"a/index.json": indexWith(`"asets": {}, "steps": [{"verfy": "v.sh", "Title": "One", "text": "a.md", "answer": "b.md"}]`), "a/a.md": "Go",
	})
	if notes := all[0].Notes; len(notes) != 2 || !strings.Contains(notes[0], `mean "assets"`) || !strings.Contains(notes[1], `mean "verify"`) {
		t.Errorf("the notes are %q", notes)
	}
}
