// Package tools runs other projects' command-line programs inside ckalab's binary, each as the whole of a process.
package tools

import (
	"os"
	"time"

	yq "github.com/mikefarah/yq/v4/cmd"
	"github.com/spf13/cobra"
	"go.etcd.io/etcd/etcdctl/v3/ctlv3"
	"go.etcd.io/etcd/etcdutl/v3/etcdutl"
)

// etcdctl turns this on as it loads, which would have kubectl and ckalab take "del" for "delete".
func init() { cobra.EnablePrefixMatching = false }

// Programs are by name. Each returns its exit status.
var Programs = map[string]func(args []string) int{"helm": helm, "yq": runYQ, "etcdctl": etcdctl, "etcdutl": runEtcdutl}

func statusOf(command *cobra.Command) int {
	if command.Execute() != nil {
		return 1
	}
	return 0
}

func runYQ(args []string) int {
	command := yq.New()
	// An expression with no command before it is for eval.
	if _, _, err := command.Find(args); err != nil && args[0] != cobra.ShellCompRequestCmd && args[0] != cobra.ShellCompNoDescRequestCmd {
		command.SetArgs(append([]string{"eval"}, args...))
	}
	return statusOf(command)
}

func etcdctl([]string) int {
	cobra.EnablePrefixMatching = true
	ctlv3.MustStart()
	return 0
}

// runEtcdutl puts upstream's subcommands together, since their parent is in a main package.
func runEtcdutl([]string) int {
	cobra.EnablePrefixMatching = true
	command := &cobra.Command{Use: "etcdutl", Short: "Work on etcd's files"}
	command.SetOut(os.Stdout)
	command.PersistentFlags().DurationVar(&etcdutl.FlockTimeout, "timeout", 10*time.Second, "how long to wait for the lock on a database file, or 0 for ever")
	command.PersistentFlags().StringVarP(&etcdutl.OutputFormat, "write-out", "w", "simple", "the output's format: fields, json, protobuf, simple or table")
	command.AddCommand(etcdutl.NewSnapshotCommand(), etcdutl.NewDefragCommand(), etcdutl.NewHashKVCommand(), etcdutl.NewMigrateCommand(), etcdutl.NewVersionCommand())
	return statusOf(command)
}
