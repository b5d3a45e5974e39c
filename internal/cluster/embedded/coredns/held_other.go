//go:build !linux

package coredns

func handOverHeldSockets() {}
