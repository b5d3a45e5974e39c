package late

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"net"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"syscall"
	"time"

	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/flags"
)

const (
	echoRequest    = 8
	echoHeaderSize = 8
)

type pinger struct {
	count, size              uint64
	interval, wait, deadline time.Duration
	quiet                    bool

	socket *net.UDPConn
	to     *net.UDPAddr
	sent   []time.Time
	trips  []time.Duration
}

type echo struct {
	sequence, size, ttl int
	at                  time.Time
}

func ping(args []string) int {
	given, err := flags.Parse(args, "c= W= w= i= s= q 4 n")
	if err != nil {
		return failure(err)
	}
	if len(given.Operands) != 1 {
		return failure(errors.New("usage: ping [-q] [-c CNT] [-s SIZE] [-i SECS] [-W SEC] [-w SEC] HOST"))
	}
	p, host := pinger{quiet: given.Has("q")}, given.Operands[0]
	var problems [5]error
	p.count, problems[0] = strconv.ParseUint(given.Value("c", "0"), 10, 31)
	p.size, problems[1] = strconv.ParseUint(given.Value("s", "56"), 10, 16)
	p.interval, problems[2] = parseSeconds(given.Value("i", "1"))
	p.wait, problems[3] = parseSeconds(given.Value("W", "10"))
	p.deadline, problems[4] = parseSeconds(given.Value("w", "0"))
	if errors.Join(problems[:]...) != nil {
		return failure(errors.New("invalid number"))
	}
	ip, err := lookUp(context.Background(), host)
	if err != nil {
		return failure(fmt.Errorf("bad address '%s'", host))
	}
	p.to = &net.UDPAddr{IP: net.ParseIP(ip)}
	fmt.Printf("PING %s (%s): %d data bytes\n", host, ip, p.size)
	if err := p.open(); err != nil {
		return failure(err)
	}
	if err := p.run(); err != nil {
		return failure(err)
	}
	return p.summarise(host)
}

// open makes an ICMP echo socket, which needs no capability if net.ipv4.ping_group_range has our group.
func (p *pinger) open() error {
	fd, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_DGRAM, syscall.IPPROTO_ICMP)
	if err != nil {
		return errors.New("permission denied (are you root?)")
	}
	_ = syscall.SetsockoptInt(fd, syscall.IPPROTO_IP, syscall.IP_RECVTTL, 1)
	file := os.NewFile(uintptr(fd), "icmp")
	defer func() { _ = file.Close() }()
	socket, err := net.FilePacketConn(file)
	p.socket, _ = socket.(*net.UDPConn)
	return err
}

func (p *pinger) receive(echoes chan<- echo) {
	packet, control := make([]byte, 1<<16), make([]byte, 64)
	for {
		size, _, _, _, err := p.socket.ReadMsgUDP(packet, control)
		if err != nil {
			return
		}
		ttl := binary.NativeEndian.Uint32(control[syscall.CmsgLen(0):])
		echoes <- echo{sequence: int(binary.BigEndian.Uint16(packet[6:])), size: size, ttl: int(ttl), at: time.Now()}
	}
}

func (p *pinger) run() error {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGINT)
	defer stop()
	echoes, deadline, next := make(chan echo), time.After(p.deadline), time.After(0)
	go p.receive(echoes)
	for p.count == 0 || len(p.trips) < int(p.count) {
		select {
		case <-ctx.Done():
			return nil
		case <-deadline:
			return nil
		case e := <-echoes:
			p.record(e)
		case <-next:
			packet := make([]byte, echoHeaderSize+p.size) // the kernel fills in the checksum and the id
			packet[0] = echoRequest
			binary.BigEndian.PutUint16(packet[6:], uint16(len(p.sent)))
			p.sent, next = append(p.sent, time.Now()), time.After(p.interval)
			if _, err := p.socket.WriteToUDP(packet, p.to); err != nil {
				return fmt.Errorf("sendto: %s", reason(err))
			}
			if len(p.sent) == int(p.count) {
				next = nil
				time.AfterFunc(p.wait, stop)
			}
		}
	}
	return nil
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func (p *pinger) record(e echo) {
	if e.sequence >= len(p.sent) {
		return
	}
	trip := e.at.Sub(p.sent[e.sequence])
	p.trips = append(p.trips, trip)
	if !p.quiet {
		fmt.Printf("%d bytes from %s: seq=%d ttl=%d time=%.3f ms\n", e.size, p.to.IP, e.sequence, e.ttl, milliseconds(trip))
	}
}

func (p *pinger) summarise(host string) (status int) {
	sent, received := len(p.sent), len(p.trips)
	fmt.Printf("\n--- %s ping statistics ---\n%d packets transmitted, %d packets received, %d%% packet loss\n",
		host, sent, received, 100*(sent-received)/max(sent, 1))
	if received == 0 {
		return 1
	}
	var total time.Duration
	for _, trip := range p.trips {
		total += trip
	}
	fmt.Printf("round-trip min/avg/max = %.3f/%.3f/%.3f ms\n",
		milliseconds(slices.Min(p.trips)), milliseconds(total)/float64(received), milliseconds(slices.Max(p.trips)))
	return 0
}
