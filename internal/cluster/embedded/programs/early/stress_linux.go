package early

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/flags"
)

// stress uses processors and memory. Its workers are threads, where the real program's are processes.
func stress(args []string) error {
	given, err := flags.Parse(args, "c,cpu= m,vm= vm-bytes= vm-hang= vm-keep t,timeout= q,quiet v,verbose")
	if err != nil {
		return err
	}
	number := func(flag, otherwise string, units map[string]int) int {
		text := strings.ToLower(given.Value(flag, otherwise))
		digits := strings.TrimRight(text, "bkmgshd")
		value, failure := strconv.ParseUint(digits, 10, 32)
		unit, known := units[text[len(digits):]]
		if failure != nil || !known {
			err = fmt.Errorf("invalid number: %s", text)
		}
		return int(value) * unit
	}
	plain, seconds := map[string]int{"": 1}, map[string]int{"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400}
	processors, memories, timeout := number("c", "0", plain), number("m", "0", plain), number("t", "0", seconds)
	size := number("vm-bytes", "256m", map[string]int{"": 1, "b": 1, "k": 1 << 10, "m": 1 << 20, "g": 1 << 30})
	number("vm-hang", "0", seconds)
	if err != nil {
		return err
	}
	if processors+memories == 0 || len(given.Operands) > 0 {
		return errors.New("usage: stress [--cpu N] [--vm N] [--vm-bytes B] [--vm-hang N] [--vm-keep] [--timeout N]")
	}
	exitOnSignal()
	report := func(message string) {
		if !given.Has("q") {
			fmt.Printf("stress: info: [%d] %s\n", os.Getpid(), message)
		}
	}
	report(fmt.Sprintf("dispatching hogs: %d cpu, 0 io, %d vm, 0 hdd", processors, memories))
	for range processors {
		go spin()
	}
	for range memories {
		go func() {
			exitOn(occupy(size))
			if !given.Has("vm-hang") {
				spin()
			}
		}()
	}
	if timeout == 0 {
		pause()
	}
	time.Sleep(time.Duration(timeout) * time.Second)
	report(fmt.Sprintf("successful run completed in %ds", timeout))
	return nil
}

func spin() {
	for {
		runtime.Gosched()
	}
}

func occupy(size int) error {
	memory, err := syscall.Mmap(-1, 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	if err != nil {
		return fmt.Errorf("hogvm malloc failed: %w", err)
	}
	for at := 0; at < size; at += os.Getpagesize() {
		memory[at] = 1
	}
	return nil
}
