package network_test

import (
	"fmt"
	"net"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/vishvananda/netlink"
	"golang.org/x/sys/unix"
	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/internal/cluster/embedded/network"
	nt "github.com/ckalab/ckalab/internal/cluster/embedded/network/networktest"
)

func TestEveryoneReachesEveryoneWithTheirOwnAddress(t *testing.T) {
	nt.Run(t, func(lab *nt.Lab) {
		hosts := map[string]nt.Host{"192.0.2.1": nil, "192.0.2.10": lab.Nodes[0], "192.0.2.11": lab.Nodes[1]}
		for address, node := range map[string]int{"10.244.0.2": 0, "10.244.0.3": 0, "10.244.1.2": 1, "172.16.0.2": 2} {
			hosts[address] = lab.Pod(node, nt.Spec(address, address, nil))
		}
		for address, host := range hosts {
			lab.Serve(host, address, 80)
		}
		for source, from := range hosts {
			for destination := range hosts {
				lab.Expect(from, "udp", destination+":80", destination+" saw "+source)
				lab.Expect(from, "tcp", destination+":80", destination+" saw "+source)
				lab.Expect(from, "tcp", destination+":81", nt.Refused)
			}
			lab.Expect(from, "tcp", "127.0.0.1:80", source+" saw 127.0.0.1")
		}
	})
}

func TestAddressesThatNobodyHas(t *testing.T) {
	nt.Run(t, func(lab *nt.Lab) {
		for _, from := range []nt.Host{lab.Pod(0, nt.Spec("a", "10.244.0.2", nil)), lab.Nodes[1]} {
			for _, protocol := range []string{"tcp", "udp"} {
				lab.Expect(from, protocol, "10.96.0.77:80", nt.TimedOut)
				lab.Expect(from, protocol, "198.51.100.7:80", nt.TimedOut)
				began := time.Now()
				for i := 0; i < 20 && !t.Failed(); i++ {
					lab.Expect(from, protocol, "203.0.113.1:80", nt.Unreachable)
				}
				t.Log(protocol, "was unreachable after", time.Since(began)/20)
			}
		}
	})
}

func TestAPodHasEth0AndMayPing(t *testing.T) {
	nt.Run(t, func(lab *nt.Lab) {
		lab.Must(network.Within(lab.Pod(0, nt.Spec("a", "10.244.0.2", nil)).Namespace(), func() error {
			eth0, err := net.InterfaceByName("eth0")
			if err != nil {
				return err
			}
			if addresses, err := eth0.Addrs(); fmt.Sprint(addresses) != "[10.244.0.2/32]" {
				t.Errorf("eth0 has %v, %v", addresses, err)
			}
			if lowest, err := os.ReadFile("/proc/sys/net/ipv4/ip_unprivileged_port_start"); string(lowest) != "0\n" {
				t.Errorf("the lowest port that needs no privilege is %q, %v", lowest, err)
			}
			fd, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_NONBLOCK, unix.IPPROTO_ICMP)
			if err != nil {
				return err
			}
			socket := os.NewFile(uintptr(fd), "ping")
			defer func() { _ = socket.Close() }()
			echo := []byte{8, 0, 0, 0, 0, 0, 0, 1}
			if err := unix.Sendto(fd, echo, 0, &unix.SockaddrInet4{Addr: lab.Nodes[1].Address().As4()}); err != nil {
				return err
			}
			_, err = socket.Read(echo)
			return err
		}))
	})
}

func TestAnAddressIsFreeOnlyAfterClose(t *testing.T) {
	nt.Run(t, func(lab *nt.Lab) {
		client, first := lab.Pod(0, nt.Spec("client", "10.244.0.2", nil)), lab.Pod(1, nt.Spec("first", "10.244.1.2", nil), 80)
		for _, address := range []string{"10.244.1.2", "fd00::2"} {
			if _, err := lab.Nodes[2].AddPod(nt.Spec("second", address, nil)); err == nil {
				t.Errorf("a Pod got the address %s", address)
			}
		}
		lab.Expect(client, "tcp", "10.244.1.2:80", "first saw 10.244.0.2")
		lab.Must(first.Close())
		lab.Expect(client, "udp", "10.244.1.2:80", nt.Unreachable)
		lab.Pod(1, nt.Spec("second", "10.244.1.2", nil), 80)
		lab.Must(first.Close())
		lab.Expect(client, "tcp", "10.244.1.2:80", "second saw 10.244.0.2")
	})
}

func TestHostPorts(t *testing.T) {
	nt.Run(t, func(lab *nt.Lab) {
		client := lab.Pod(0, nt.Spec("client", "10.244.0.2", nil))
		flow, err := nt.Dial(client, "udp", "192.0.2.11:8053", time.Minute)
		lab.Must(err)
		expectOnFlow := func(want string) {
			t.Helper()
			if got := nt.Exchange(flow, nt.Timeout(want)); got != want {
				t.Errorf("the open flow got %q, want %q", got, want)
			}
		}
		expectOnFlow(nt.Refused)
		spec := nt.Spec("web", "10.244.1.2", nil)
		spec.HostPorts = []network.HostPort{
			{Protocol: corev1.ProtocolTCP, HostPort: 8080, ContainerPort: 80},
			{Protocol: corev1.ProtocolUDP, HostPort: 8053, ContainerPort: 80},
			{Protocol: corev1.ProtocolTCP, HostIP: "127.0.0.1", HostPort: 8081, ContainerPort: 80},
			{Protocol: corev1.ProtocolTCP, ContainerPort: 80},
		}
		web := lab.Pod(1, spec, 80)
		expectOnFlow("web saw 10.244.0.2")
		lab.Expect(client, "tcp", "192.0.2.11:8080", "web saw 10.244.0.2")
		lab.Expect(web, "tcp", "192.0.2.11:8080", "web saw 192.0.2.11")
		lab.Expect(lab.Nodes[1], "tcp", "127.0.0.1:8081", "web saw 192.0.2.11")
		lab.Expect(client, "tcp", "192.0.2.11:8081", nt.Refused)
		lab.Expect(client, "tcp", "192.0.2.12:8080", nt.Refused)
		lab.Must(web.Close())
		lab.Expect(client, "tcp", "192.0.2.11:8080", nt.Refused)
		expectOnFlow(nt.Refused)
	})
}

func TestTwoHundredPodsLoseNoFirstPacket(t *testing.T) { addTwoHundredPods(t) }

func TestTwoHundredPodsLoseNoFirstPacketUnderAPolicy(t *testing.T) {
	addTwoHundredPods(t, `{metadata: {name: same-namespace}, spec: {ingress: [{from: [{podSelector: {}}]}], egress: [{to: [{podSelector: {}}]}]}}`)
}

func addTwoHundredPods(t *testing.T, policies ...string) {
	nt.Run(t, func(lab *nt.Lab) {
		enforce(t, lab, policies...)
		lab.Pod(0, nt.Spec("server", "10.244.9.9", nil), 53)
		pods := make([]*network.Pod, 200)
		inParallel := func(what string, do func(i int) error) {
			began := time.Now()
			var workers sync.WaitGroup
			for worker := range 4 {
				workers.Go(func() {
					for i := worker; i < len(pods); i += 4 {
						if err := do(i); err != nil {
							t.Error(err)
						}
					}
				})
			}
			workers.Wait()
			t.Log(what, "took", time.Since(began)/time.Duration(len(pods)), "a Pod")
		}
		inParallel("AddPod", func(i int) (err error) {
			address := fmt.Sprint("10.244.0.", i+2)
			if pods[i], err = lab.Nodes[i%3].AddPod(nt.Spec(address, address, nil)); err == nil {
				lab.Expect(pods[i], "udp", "10.244.9.9:53", "server saw "+address)
			}
			return err
		})
		for _, host := range []nt.Host{lab.Nodes[0], pods[0]} {
			lab.Must(network.Within(host.Namespace(), func() error {
				neighbours, err := netlink.NeighList(0, unix.AF_UNSPEC)
				for _, neighbour := range neighbours {
					if neighbour.State != netlink.NUD_PERMANENT && neighbour.LinkIndex != 1 {
						t.Errorf("the neighbour %v counts towards the host's limit", neighbour)
					}
				}
				return err
			}))
		}
		inParallel("Close", func(i int) error { return pods[i].Close() })
		lab.Eventually("the Pods' links were removed", func() bool {
			veths := 0
			err := network.Within(lab.Nodes[1].Namespace(), func() error {
				links, err := net.Interfaces()
				veths = strings.Count(fmt.Sprint(links), "veth")
				return err
			})
			return err == nil && veths == 0
		})
	})
}

func TestCheckPassesAndARouterNeedsAnEmptyNamespace(t *testing.T) {
	nt.Run(t, func(lab *nt.Lab) {
		began := time.Now()
		lab.Must(network.Check())
		t.Log("Check took", time.Since(began))
		if _, err := network.NewRouter(); err == nil || !strings.Contains(err.Error(), "in use") {
			t.Errorf("a second router gave %v", err)
		}
	})
}
