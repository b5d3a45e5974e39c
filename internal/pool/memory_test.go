package pool

import (
	"testing"
	"testing/fstest"
)

func TestLabsThatFit(t *testing.T) {
	const sixteenGiB = "MemTotal:       16777216 kB\nMemFree:  1 kB\n"
	for name, test := range map[string]struct {
		files  map[string]string
		memory int
	}{
		"a machine":   {map[string]string{"proc/meminfo": sixteenGiB}, 16 << 30},
		"a small one": {map[string]string{"proc/meminfo": "MemTotal: 524288 kB\n"}, reservedMemory + labMemory},
		"a container": {map[string]string{"proc/meminfo": sixteenGiB, "proc/self/cgroup": "0::/\n", "sys/fs/cgroup/memory.max": "4294967296\n"}, 4 << 30},
		"a service in a limited slice": {map[string]string{
			"proc/meminfo": sixteenGiB, "proc/self/cgroup": "1:name=other:/\n0::/labs.slice/ckalab.service\n",
			"sys/fs/cgroup/labs.slice/ckalab.service/memory.max": "max\n", "sys/fs/cgroup/labs.slice/memory.max": "8589934592\n",
		}, 8 << 30},
	} {
		root := fstest.MapFS{}
		for path, text := range test.files {
			root[path] = &fstest.MapFile{Data: []byte(text)}
		}
		if got, err := LabsThatFit(root, false); got != (test.memory-reservedMemory)/labMemory || err != nil {
			t.Errorf("%s: got %d, %v", name, got, err)
		}
	}
	if got, err := LabsThatFit(fstest.MapFS{"proc/meminfo": {Data: []byte("MemTotal: 16777216 kB")}}, true); got != 7 || err != nil {
		t.Errorf("16 GiB hold %d kind clusters, error %v", got, err)
	}
	if _, err := LabsThatFit(fstest.MapFS{}, false); err == nil {
		t.Error("a machine of unknown size gave no error")
	}
}
