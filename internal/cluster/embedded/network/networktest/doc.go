// Package networktest runs tests in a user namespace with a real lab network, and sends packets in it.
// Only tests import it.
package networktest
