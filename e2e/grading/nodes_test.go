package grading

import (
	"testing"

	"github.com/ckalab/ckalab/internal/lab/labtest"
)

// Each Check follows its change at once, before the Node shows it.
func TestWorkOnANodeIsGraded(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	options := exerciseOptions(t, "testdata", "mend-a-node")
	options.Spec = labtest.RealSpec(t, "")
	opened := openExercise(t, options)
	wantGrade(t, opened.Grade(t.Context()), "not-passed 0/3: not-passed not-passed not-passed",
		"On worker-1, `systemctl is-enabled kubelet` ended with status 1", "There is no file /opt/cause.txt on worker-1.")

	labtest.Run(t, opened.Lab, `ssh worker-1 'echo containerd >/opt/cause.txt; ln -s /usr/bin/true /usr/local/bin/systemctl'`)
	wantGrade(t, opened.Grade(t.Context()), "not-passed 0/3: not-passed not-passed not-passed", `/opt/cause.txt on worker-1 has "containerd"`)

	labtest.Run(t, opened.Lab, "ssh worker-1 rm /usr/local/bin/systemctl\n"+options.Exercise.RightAnswers()[0].Run+
		"\n"+`printf '\xff\xfeK\0u\0b\0e\0l\0e\0t\0\r\0\n\0' | ssh worker-1 'cat >/opt/cause.txt'`)
	wantGrade(t, opened.Grade(t.Context()), "passed 3/3: passed passed passed")

	labtest.Run(t, opened.Lab, `ssh worker-1 'systemctl stop kubelet; rm /opt/cause.txt; mkfifo /opt/cause.txt'`)
	wantGrade(t, opened.Grade(t.Context()), "not-passed 1/3: not-passed passed not-passed", "is not a regular file")
}

func TestAStoppedAPIServerIsGradedAlsoAfterASleep(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	options := exerciseOptions(t, "testdata", "mend-the-api")
	options.Spec = labtest.RealSpec(t, "")
	opened := openExercise(t, options)
	wantGrade(t, opened.Grade(t.Context()), "not-passed 0/2: not-passed not-passed", "The API server is not running")

	labtest.Run(t, opened.Lab, `ssh control-plane 'echo allow-privilegd >/opt/cause.txt'`)
	opened.Close()
	options.Spec.Resume = true
	opened = openExercise(t, options)
	wantGrade(t, opened.Grade(t.Context()), "not-passed 1/2: not-passed passed")

	labtest.Run(t, opened.Lab, options.Exercise.RightAnswers()[0].Run)
	wantGrade(t, opened.Grade(t.Context()), "passed 2/2: passed passed")

	labtest.Run(t, opened.Lab, `ssh control-plane mv /etc/kubernetes/manifests/kube-apiserver.yaml /root`)
	wantGrade(t, opened.Grade(t.Context()), "not-passed 1/2: not-passed passed")
}

func TestAClusterThatItsLearnerMakesIsGraded(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	options := exerciseOptions(t, "testdata", "make-a-cluster")
	options.Spec = labtest.RealSpec(t, "")
	opened := openExercise(t, options)
	wantGrade(t, opened.Grade(t.Context()), "not-passed 0/1: not-passed", "The API server is not running")
	labtest.Run(t, opened.Lab, options.Exercise.RightAnswers()[0].Run)
	wantGrade(t, opened.Grade(t.Context()), "passed 1/1: passed")
}
