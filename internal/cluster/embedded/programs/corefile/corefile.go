// Package corefile has the configuration with which a lab's CoreDNS begins. Package early imports it, so it must import nothing.
package corefile

// Path is where CoreDNS's Pods have it.
const Path = "/etc/coredns/Corefile"

// Text has the settings that kubeadm gives.
const Text = `.:53 {
    errors
    health {
       lameduck 5s
    }
    ready
    kubernetes cluster.local in-addr.arpa ip6.arpa {
       pods insecure
       fallthrough in-addr.arpa ip6.arpa
       ttl 30
    }
    prometheus :9153
    forward . /etc/resolv.conf {
       max_concurrent 1000
    }
    cache 30 {
       disable success cluster.local
       disable denial cluster.local
    }
    loop
    reload
    loadbalance
}
`

// DNSPort is for both UDP and TCP.
const DNSPort = 53

// TCPPorts are all on which that configuration listens.
var TCPPorts = []int{DNSPort, 8080, 8181, 9153}
