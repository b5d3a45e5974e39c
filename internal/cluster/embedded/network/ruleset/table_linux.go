package ruleset

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/google/nftables"
)

// A batch and the kernel's answers to it must each fit a socket buffer of the default size, 208 KiB,
// since only the host's root may go past the host's maximum. An answer takes up to 2 KiB of it.
const (
	messagesPerBatch   = 48
	elementsPerMessage = 128
)

// A Table is an IPv4 table in one network namespace. It is not safe for concurrent use.
type Table struct {
	namespace *os.File
	table     *nftables.Table
	// conn stays open, because closing it waits for the kernel to free deleted rules.
	conn   *nftables.Conn
	queued int
	err    error

	objects []object
	names   map[string]bool
	hooks   map[Hook]string
	// failed means that what the kernel holds is not known.
	failed bool
}

// NewTable prepares a table. Nothing is made until a draft has rules.
func NewTable(namespace *os.File, name string) *Table {
	return &Table{namespace: namespace, table: &nftables.Table{Family: nftables.TableFamilyIPv4, Name: name}}
}

// Apply replaces the table's rules. Every packet sees either all the old rules or all the new ones,
// except that after an error the next call starts from an empty table.
func (t *Table) Apply(draft *Draft) error {
	if draft.err != nil {
		return fmt.Errorf("encoding the nftables table %s: %w", t.table.Name, draft.err)
	}
	if !t.failed && maps.Equal(t.hooks, draft.hooks) {
		return nil
	}
	if err := t.replace(draft); err != nil {
		t.failed = true
		return fmt.Errorf("writing the nftables table %s: %w", t.table.Name, errors.Join(err, t.Close()))
	}
	t.objects, t.names, t.hooks, t.failed = draft.objects, draft.names, draft.hooks, false
	return nil
}

// Close frees the connection to the kernel. The rules stay.
func (t *Table) Close() error {
	conn := t.conn
	if t.conn = nil; conn == nil {
		return nil
	}
	return conn.CloseLasting()
}

func (t *Table) replace(draft *Draft) error {
	if t.conn == nil {
		conn, err := nftables.New(nftables.WithNetNSFd(int(t.namespace.Fd())), nftables.AsLasting())
		if err != nil {
			return err
		}
		t.conn, t.queued, t.err = conn, 0, nil
		if t.failed {
			t.reserve(2)
			t.conn.DelTable(t.conn.AddTable(t.table))
			t.objects, t.names, t.hooks = nil, nil, nil
		}
		t.reserve(1)
		t.conn.AddTable(t.table)
	}
	for _, o := range draft.objects {
		if !t.names[o.name] {
			t.create(o)
		}
	}
	t.switchHooks(draft.hooks)
	for _, o := range slices.Backward(t.objects) {
		if !draft.names[o.name] {
			t.remove(o)
		}
	}
	t.flush()
	return t.err
}

// reserve makes room for some messages in one batch.
func (t *Table) reserve(messages int) {
	if t.queued+messages > messagesPerBatch {
		t.flush()
	}
	t.queued += messages
}

// flush sends nothing after an error, so that no hook is switched to an unfinished chain.
func (t *Table) flush() {
	if t.queued = 0; t.err == nil {
		t.err = t.conn.Flush()
	}
}

func (t *Table) create(o object) {
	t.reserve(1)
	if o.set == nil {
		chain := t.conn.AddChain(&nftables.Chain{Table: t.table, Name: o.name})
		for _, rule := range o.rules {
			t.reserve(1)
			t.conn.AddRule(&nftables.Rule{Table: t.table, Chain: chain, Exprs: rule})
		}
		return
	}
	// Sets are found by name. With no ID, the library would take one from a global that has no lock.
	set := *o.set
	set.Table, set.Name, set.ID = t.table, o.name, 1
	t.err = errors.Join(t.err, t.conn.AddSet(&set, nil))
	for elements := range slices.Chunk(o.elements, elementsPerMessage) {
		t.reserve(1)
		t.err = errors.Join(t.err, t.conn.SetAddElements(&set, elements))
	}
}

func (t *Table) switchHooks(wanted map[Hook]string) {
	t.reserve(2*len(wanted) + len(t.hooks))
	for hook := range t.hooks {
		t.conn.FlushChain(&nftables.Chain{Table: t.table, Name: hook.name})
	}
	for hook, target := range wanted {
		chain := &nftables.Chain{Table: t.table, Name: hook.name, Type: hook.kind, Hooknum: &hook.number, Priority: &hook.priority}
		if _, attached := t.hooks[hook]; !attached {
			t.conn.AddChain(chain)
		}
		t.conn.AddRule(&nftables.Rule{Table: t.table, Chain: chain, Exprs: jump(target)})
	}
}

func (t *Table) remove(o object) {
	if o.set != nil {
		t.reserve(1)
		t.conn.DelSet(&nftables.Set{Table: t.table, Name: o.name})
		return
	}
	t.reserve(2)
	chain := &nftables.Chain{Table: t.table, Name: o.name}
	t.conn.FlushChain(chain)
	t.conn.DelChain(chain)
}
