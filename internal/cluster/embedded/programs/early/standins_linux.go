package early

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/flags"
)

// A standIn accepts connections on a server's port and closes them.
type standIn struct {
	port, portVariable string
	// portFlag is in the form that flags.Parse takes, with the name port first.
	portFlag string
	// needs are variables. Without one of them the server fails with the complaint.
	needs, complaint string
	// settings are files or directories that the real server reads. Its image has nothing there.
	settings string
}

const mysqlPasswords = "MYSQL_ROOT_PASSWORD MYSQL_ALLOW_EMPTY_PASSWORD MYSQL_RANDOM_ROOT_PASSWORD"

func standInNamed(name string) (standIn, bool) {
	switch name {
	case "redis-server":
		return standIn{port: "6379", portFlag: "port="}, true
	case "memcached":
		return standIn{port: "11211", portFlag: "port,p="}, true
	case "mongod":
		return standIn{port: "27017", portFlag: "port=", settings: "/docker-entrypoint-initdb.d"}, true
	case "postgres":
		return standIn{
			port: "5432", portVariable: "PGPORT", portFlag: "port,p=", needs: "POSTGRES_PASSWORD POSTGRES_HOST_AUTH_METHOD",
			complaint: "Error: Database is uninitialized and superuser password is not specified.", settings: "/docker-entrypoint-initdb.d",
		}, true
	case "mysqld", "mariadbd":
		s := standIn{
			port: "3306", portVariable: "MYSQL_TCP_PORT", portFlag: "port,P=", needs: mysqlPasswords,
			complaint: "[ERROR] [Entrypoint]: Database is uninitialized and password option is not specified.",
			settings:  "/etc/my.cnf /etc/mysql /docker-entrypoint-initdb.d",
		}
		if name == "mariadbd" {
			s.needs = "MARIADB_ROOT_PASSWORD MARIADB_ALLOW_EMPTY_ROOT_PASSWORD MARIADB_RANDOM_ROOT_PASSWORD " + s.needs
		}
		return s, true
	case "rabbitmq-server":
		return standIn{port: "5672", portVariable: "RABBITMQ_NODE_PORT", settings: "/etc/rabbitmq"}, true
	case "traefik":
		return standIn{port: "80", settings: "/etc/traefik"}, true
	case "node_exporter":
		return standIn{port: "9100", portFlag: "port,web.listen-address="}, true
	case "fluent-bit":
		return standIn{settings: "/fluent-bit/etc"}, true
	case "haproxy":
		return standIn{complaint: "ckalab's stand-in cannot honour a configuration, and haproxy does not start without one."}, true
	}
	return standIn{}, false
}

func (s standIn) check(operands []string) error {
	needs := strings.Fields(s.needs)
	if s.complaint != "" && !slices.ContainsFunc(needs, func(name string) bool { return os.Getenv(name)+os.Getenv(name+"_FILE") != "" }) {
		if len(needs) == 0 {
			return errors.New(s.complaint)
		}
		return fmt.Errorf("%s\n    You need to specify one of the following as an environment variable: %s", s.complaint, strings.Join(needs, ", "))
	}
	for name := range strings.FieldsSeq(s.settings) {
		if entries, err := os.ReadDir(name); len(entries) > 0 || errors.Is(err, syscall.ENOTDIR) {
			operands = append(operands, name)
		}
	}
	if len(operands) > 0 {
		return fmt.Errorf("ckalab's stand-in only listens on a port, and cannot honour %s", operands[0])
	}
	return nil
}

func (s standIn) run(args []string) error {
	given, err := flags.Parse(args, s.portFlag)
	if err != nil {
		return err
	}
	if err := s.check(given.Operands); err != nil {
		return err
	}
	if s.port == "" {
		announce("It only waits.")
		pause()
	}
	socket, err := listenOn(given.Value("port", cmp.Or(os.Getenv(s.portVariable), s.port)))
	if err != nil {
		return err
	}
	announce(fmt.Sprintf("It accepts connections on port %d, and closes them.", socket.Port))
	for {
		awaitConnection([]Socket{socket})
		if connection, _, err := syscall.Accept(socket.FD); err == nil {
			_ = syscall.Close(connection)
		}
	}
}
