package grading

import (
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ckalab/ckalab/internal/lab/labtest"
)

// addDeadWebhook names a Service that does not exist, and waits until the API server has taken it up.
func addDeadWebhook(kind string) string {
	return fmt.Sprintf(`kubectl create -f - <<EOF
apiVersion: admissionregistration.k8s.io/v1
kind: %sWebhookConfiguration
metadata: {name: gate}
webhooks:
  - name: gate.example.test
    clientConfig: {service: {namespace: default, name: nobody}}
    rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [pods]}]
    admissionReviewVersions: [v1]
    sideEffects: None
EOF
while kubectl run probe --image=nginx:1.27 --dry-run=server; do sleep 0.2; done
`, kind)
}

const (
	removeWebhook = `kubectl delete validatingwebhookconfigurations,mutatingwebhookconfigurations --all
until kubectl run probe --image=nginx:1.27 --dry-run=server; do sleep 0.2; done
`
	lockOut = `kubectl delete clusterrolebinding cluster-admin kubeadm:cluster-admins --wait=false
while kubectl get nodes; do sleep 0.2; done
`
)

func TestWhatALearnerBreaksIsGradedOrNamed(t *testing.T) {
	t.Parallel()
	options := exerciseOptions(t, "", "toleration-in-template")
	w := openExercise(t, options)
	labtest.Run(t, w.Lab, options.Exercise.RightAnswers()[0].Run+"kubectl rollout status deployment/billing -n shop --timeout=3m")

	for _, kind := range []string{"Validating", "Mutating"} {
		labtest.Run(t, w.Lab, addDeadWebhook(kind))
		wantGrade(t, w.Grade(t.Context()), "not-passed 3/6: passed not-passed passed", "the admission webhook gate.example.test")
		labtest.Run(t, w.Lab, removeWebhook)
	}

	labtest.Run(t, w.Lab, `kubectl delete clusterrolebinding system:kube-scheduler
while kubectl auth can-i create pods --subresource=binding --as system:kube-scheduler; do sleep 0.2; done
kubectl scale deployment billing -n shop --replicas=4`)
	wantGrade(t, w.Grade(t.Context()), "not-passed 4/6: not-passed passed passed", "the ClusterRoleBinding system:kube-scheduler")

	labtest.Run(t, w.Lab, "kubectl scale deployment billing -n shop --replicas=3\n"+lockOut)
	wantGrade(t, w.Grade(t.Context()), "passed 6/6: passed passed passed")

	// The journal makes new watches for a resumed lab.
	w.Close()
	options.Spec.Resume = true
	wantGrade(t, openExercise(t, options).Grade(t.Context()), "passed 6/6: passed passed passed")
}

func TestAWebhookThatNeverAnswersIsGraded(t *testing.T) {
	t.Parallel()
	options := exerciseOptions(t, "", "toleration-in-template")
	w := openExercise(t, options)
	labtest.Run(t, w.Lab, options.Exercise.RightAnswers()[0].Run+"kubectl rollout status deployment/billing -n shop --timeout=3m")
	silent := httptest.NewTLSServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	}))
	defer silent.Close()
	authority := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: silent.Certificate().Raw})
	labtest.Run(t, w.Lab, strings.NewReplacer(
		"{service: {namespace: default, name: nobody}}",
		fmt.Sprintf("{url: %q, caBundle: %s}\n    timeoutSeconds: 30", silent.URL, base64.StdEncoding.EncodeToString(authority)),
		"--dry-run=server", "--dry-run=server --request-timeout=3s",
	).Replace(addDeadWebhook("Validating")))
	wantGrade(t, w.Grade(t.Context()), "not-passed 3/6: passed not-passed passed", "the admission webhook gate.example.test")
}

func TestADeadWebhookAndLostRightsAreNamedOnAClusterOfOnesOwn(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	own := labtest.Start(t, "")
	home := t.TempDir()
	kubeconfig := filepath.Join(home, "practice.yaml")
	if err := os.WriteFile(kubeconfig, []byte(labtest.Run(t, own, "kubectl config view --raw --flatten")), 0o600); err != nil {
		t.Fatal(err)
	}
	on := func(args ...string) []string { return append(args, "--kubeconfig", kubeconfig, "--home", home) }
	wantCkalab(t, 0, "", on("setup", "ban-broad-tolerations", "--yes")...)
	labtest.Run(t, own, addDeadWebhook("Validating"))
	wantCkalab(t, 1, "the admission webhook gate.example.test", on("grade", "--format", "json")...)
	labtest.Run(t, own, lockOut)
	wantCkalab(t, 2, "If you deleted or changed its ClusterRoleBinding", on("grade", "--format", "json")...)
}
