//go:build !linux

package supervisor

// RunIfAsked does nothing: only Linux has namespaces.
func RunIfAsked([]string) {}
