//go:build unix

package atomicfile

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestAReplacedFileKeepsItsModeAndGroup(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	check(t, Write(path, nil, 0o600))
	check(t, os.Chmod(path, 0o664))
	group := os.Getgid()
	if groups, _ := os.Getgroups(); os.Getuid() == 0 {
		group = 4321
	} else if len(groups) > 0 {
		group = groups[len(groups)-1]
	}
	check(t, os.Chown(path, -1, group))
	check(t, Write(path, []byte("new"), 0o600))
	info, err := os.Stat(path)
	check(t, err)
	if got := int(info.Sys().(*syscall.Stat_t).Gid); got != group || info.Mode().Perm() != 0o664 {
		t.Fatalf("group %d and mode %v, want %d and 0664", got, info.Mode(), group)
	}
}

func TestALinkStaysALink(t *testing.T) {
	folder := t.TempDir()
	link := filepath.Join(folder, "link")
	check(t, os.Symlink("target", link))
	for _, content := range []string{"made", "replaced"} {
		check(t, Write(link, []byte(content), 0o666))
		wantContent(t, filepath.Join(folder, "target"), content)
	}
	loop := filepath.Join(folder, "loop")
	check(t, os.Symlink("loop", loop))
	if Write(loop, nil, 0o666) == nil {
		t.Fatal("a loop of links was written to")
	}
}
