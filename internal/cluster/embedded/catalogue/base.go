package catalogue

import (
	"io/fs"
	"strings"

	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

// These come from the host, if it has them.
const (
	commonPrograms = `[ arch awk base32 base64 basename cat chgrp chmod chown chroot cksum clear cmp comm cp cut date dd df diff dirname du echo egrep env
		expand expr factor false fgrep find flock fold getopt grep groups gunzip gzip head hostname id install kill link ln logger ls md5sum
		mkdir mkfifo mktemp more mount mv nice nl nohup nproc od paste pidof printenv printf pwd readlink realpath reset rev rm rmdir sed seq
		setsid sha1sum sha256sum sha512sum shred shuf sleep sort split stat stty sum sync tac tail tar tee test timeout touch tr true truncate
		tty umount uname unexpand uniq unlink wc which whoami xargs yes zcat`
	busyBoxPrograms = `bc bzip2 cal dc free hexdump ifconfig ip killall less netstat patch pgrep pkill ps route strings sysctl time top unzip
		uptime watch xxd xz`
	debianPrograms = "bash dash csplit dircolors fmt getent join locale numfmt perl stdbuf tput tset"
	adminPrograms  = busyBoxPrograms + " bash column file findmnt getent jq lsof nano openssl python3 ss tree vi view vim"
)

// These are ours.
const (
	busyBoxNetworkPrograms = "wget nslookup nc ping telnet"
	networkPrograms        = busyBoxNetworkPrograms + " curl dig host httpd stress"
)

const (
	passwd = `root:x:0:0:root:/root:/bin/sh
daemon:x:1:1:daemon:/usr/sbin:/bin/false
bin:x:2:2:bin:/bin:/bin/false
www-data:x:33:33:www-data:/var/www:/bin/false
nobody:x:65534:65534:nobody:/home:/bin/false
`
	group = "root:x:0:\ndaemon:x:1:\nbin:x:2:\nwww-data:x:33:\nnogroup:x:65534:\n"
)

func newLayer(b base) layer {
	l := layer{}
	l.directories("/ /proc /sys /dev /run " + layout.HostDir)
	for name := range strings.FieldsSeq("hosts hostname resolv.conf") {
		l.text("/etc/"+name, "")
	}
	l.text("/etc/passwd", passwd)
	l.text("/etc/group", group)
	l.text("/etc/nsswitch.conf", "passwd: files\ngroup: files\nhosts: files dns\n")
	l.link("/var/run", "../run")
	l.add("/tmp", file{mode: fs.ModeDir | fs.ModeSticky | 0o777})
	// Our own binary needs the host's libraries too, if it was built with cgo.
	l.linksIntoHost("/lib /lib64 /usr/lib /usr/lib64 /etc/ld.so.cache")
	if b == scratchBase {
		return l
	}

	l.directories("/home /mnt /opt /srv /usr/local/bin /var/cache /var/lib /var/log /var/www")
	l.add("/root", file{mode: fs.ModeDir | 0o700})
	l.add("/var/tmp", l["/tmp"])
	l.link("/bin", "usr/bin")
	l.link("/sbin", "usr/bin")
	l.link("/usr/sbin", "bin")
	l.link("/etc/mtab", "/proc/mounts")
	l.linksIntoHost("/usr/libexec /etc/alternatives /usr/share/terminfo /usr/share/zoneinfo /usr/share/vim /usr/share/nano")
	l.hostPrograms(commonPrograms)
	if b == debianBase {
		l.hostPrograms(debianPrograms)
		l.hostProgramAs("sh", "dash", "sh")
		l.osRelease("debian", "Debian GNU/Linux", "12")
		return l
	}

	l.hostPrograms(busyBoxPrograms)
	l.ownPrograms(busyBoxNetworkPrograms)
	// Of a host's shells, bash is nearest to ash: it has echo -e and $RANDOM.
	l.hostProgramAs("sh", "bash", "sh")
	l.hostProgramAs("ash", "bash", "sh")
	l.hostProgramAs("vi", "vi", "vim")
	if b == alpineBase {
		l.hostPrograms("getent")
		l.osRelease("alpine", "Alpine Linux", "3.22")
		l.text("/etc/alpine-release", "3.22.2\n")
	} else {
		l.ownPrograms("httpd")
		l.osRelease("busybox", "BusyBox", "1.37")
	}
	return l
}

func (l layer) linksIntoHost(names string) {
	for name := range strings.FieldsSeq(names) {
		l.link(name, layout.HostDir+name)
	}
}

func (l layer) osRelease(id, name, version string) {
	l.text("/etc/os-release", `PRETTY_NAME="`+name+` (ckalab's stand-in)"`+"\nNAME=\""+name+"\"\nID="+id+"\nVERSION_ID=\""+version+"\"\n")
}

func (l layer) addUser(name, id, home string) {
	l.text("/etc/passwd", passwd+name+":x:"+id+":"+id+":"+name+":"+home+":/bin/false\n")
	l.text("/etc/group", group+name+":x:"+id+":\n")
}
