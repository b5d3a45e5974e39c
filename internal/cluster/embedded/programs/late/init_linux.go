package late

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/early"
	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/packages"
	"github.com/ckalab/ckalab/internal/cluster/embedded/session"
)

func init() {
	if early.Connected != nil {
		os.Exit(failure(serve(early.Connected)))
	}
	if args := os.Args[1:]; len(args) >= 3 && args[0] == session.LoginCommand {
		os.Exit(login(args[1], args[2], args[3:]))
	}
	programs := map[string]func(args []string) (status int){
		"nginx": startNginx, "wget": wget, "curl": curl, "nslookup": nslookup, "nc": netcat, "ping": ping,
		"dig": dig, "host": host, "telnet": telnet, "systemctl": askUnits, "journalctl": askUnits, "reboot": askUnits,
		"apt": managePackages, "apt-get": managePackages, "apt-cache": managePackages, "apt-mark": managePackages, "dpkg": managePackages,
	}
	if program, ok := programs[early.Name]; ok {
		os.Exit(program(os.Args[1:]))
	}
}

func managePackages(args []string) int {
	return packages.Run("/", early.Name, args, os.Stdout, os.Stderr)
}

// failure reports an error, if there is one, and returns the exit status.
func failure(err error) int {
	if err == nil {
		return 0
	}
	fmt.Fprintf(os.Stderr, "%s: %v\n", early.Name, err)
	return 1
}

// reason words an error as the C library does.
func reason(err error) string {
	errno, ok := errors.AsType[syscall.Errno](err)
	switch {
	case ok:
		return strings.ToUpper(errno.Error()[:1]) + errno.Error()[1:]
	case isTimeout(err):
		return "Connection timed out"
	}
	return err.Error()
}

func isTimeout(err error) bool {
	var timed interface{ Timeout() bool }
	return errors.As(err, &timed) && timed.Timeout()
}

// parseSeconds reads a number of seconds. It takes 0 to mean no limit.
func parseSeconds(text string) (time.Duration, error) {
	const year = 365 * 24 * time.Hour
	seconds, err := strconv.ParseFloat(text, 64)
	if err != nil || seconds < 0 {
		return 0, fmt.Errorf("invalid number '%s'", text)
	}
	if seconds == 0 || seconds > year.Seconds() {
		return year, nil
	}
	return time.Duration(seconds * float64(time.Second)), nil
}
