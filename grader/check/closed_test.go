package check_test

import (
	"testing"

	"github.com/ckalab/ckalab/grader/check"
)

const closedToClients = `closed: {from: {labels: {app: client}}, to: pods -l app=web, except: [8080/TCP]}`

func opens(ports string) map[string]string {
	return policy(`podSelector: {}, ingress: [{from: [{podSelector: {matchLabels: {app: client}}}], ports: [` + ports + `]}]`)
}

var closedCases = []containerCase{
	{name: "only the exception is open", assert: closedToClients, objects: onlyClients},
	{name: "nothing is open", assert: closedToClients, objects: denyAll},
	{name: "one Pod has no policy", assert: closedToClients, objects: denyOne, want: check.Fails, says: "of Pod web-1"},
	{name: "a second port", assert: closedToClients, objects: opens(`{port: 8080}, {port: 443}`), want: check.Fails, says: "TCP port 443"},
	{name: "another protocol", assert: closedToClients, objects: opens(`{port: 8080, protocol: UDP}`), want: check.Fails, says: "UDP port 8080"},
	{name: "a whole protocol", assert: closedToClients, objects: opens(`{protocol: SCTP}`), want: check.Fails, says: "SCTP port 1"},
	{name: "no port", assert: closedToClients, objects: opens(``), want: check.Fails, says: "names no port"},
	{name: "a range from the exception on", assert: closedToClients, objects: opens(`{port: 8080, endPort: 8081}`), want: check.Fails, says: "TCP port 8081"},
	{name: "the other ports are for other Pods", assert: `closed: {from: {}, to: pods -l app=web}`, objects: opens(`{port: 443}`)},
	{
		name: "an address outside", assert: `closed: {from: {}, to: 198.51.100.1}`, want: check.Fails, says: "TCP port 80 of 198.51.100.1",
		objects: policy(`podSelector: {}, egress: [{to: [{ipBlock: {cidr: 0.0.0.0/0, except: [10.0.0.0/8]}}], ports: [{port: 80}]}]`),
	},
}

func TestClosed(t *testing.T) { judge(t, closedCases) }
