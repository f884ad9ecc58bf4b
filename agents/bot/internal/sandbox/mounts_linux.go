package sandbox

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// systemPaths match the system's interpreters, compilers and libraries, with the settings that they need.
var systemPaths = []string{
	"/bin", "/sbin", "/lib", "/lib32", "/lib64",
	"/usr/bin", "/usr/sbin", "/usr/lib*", "/usr/include", "/usr/share",
	"/usr/local/bin", "/usr/local/lib*", "/usr/local/include", "/usr/local/go",
	"/etc/alternatives", "/etc/ld.so.cache", "/etc/java*", "/etc/python3*",
}

var devices = []string{"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"}

var links = map[string]string{
	"/dev/shm": ScratchDir, "/dev/fd": "/proc/self/fd",
	"/dev/stdin": "/proc/self/fd/0", "/dev/stdout": "/proc/self/fd/1", "/dev/stderr": "/proc/self/fd/2",
}

// staging is where the new root is put together. Any folder would do that holds nothing to be shown.
const staging = "/sys"

// Enter gives this process's namespaces a root that holds only what the program may see.
func (s *Spec) Enter() error {
	unix.Umask(0o022)
	shown := slices.Clone(s.Tools)
	for _, tools := range s.Tools {
		if tools == "/" || strings.HasPrefix(tools+"/", ScratchDir+"/") {
			return fmt.Errorf("the tools in %s cannot be shown, as a bot has a %s of its own", tools, ScratchDir)
		}
	}
	for _, pattern := range systemPaths {
		matches, _ := filepath.Glob(pattern) // The patterns are well formed.
		shown = append(shown, matches...)
	}
	r := new(root)
	r.do("making mounts private", func() error { return unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, "") })
	r.mount("tmpfs", "/", "mode=0755")
	r.mount("tmpfs", ScratchDir, s.writable())
	for _, path := range shown {
		r.show(path)
	}
	for _, path := range s.Hidden {
		within := func(folder string) bool { return strings.HasPrefix(path, folder+"/") }
		if _, err := os.Stat(staging + path); err == nil && slices.ContainsFunc(shown, within) {
			r.mount("tmpfs", path, "ro,mode=0755")
		}
	}
	for _, device := range devices {
		r.bind(device, device, 0)
	}
	for path, target := range links {
		r.link(path, target)
	}
	if s.Building {
		r.bind(s.Folder, SourceDir, unix.MOUNT_ATTR_NODEV)
		r.mount("tmpfs", BotDir, s.writable())
	} else {
		r.bind(s.Folder, BotDir, unix.MOUNT_ATTR_NODEV)
	}
	r.mount("proc", "/proc", "subset=pid,hidepid=ptraceable")
	r.pivot()
	r.do("naming the host", func() error { return unix.Sethostname([]byte("sandbox")) })
	return r.err
}

// writable returns the options of a folder that the program writes. It takes twice the
// limit, so that going over that is seen for what it is before writes begin to fail.
func (s *Spec) writable() string {
	uid, gid := account()
	return fmt.Sprintf("mode=0755,uid=%d,gid=%d,size=%d,nr_inodes=%d", uid, gid, 2*s.Disk, 2*MaxFiles)
}

// A root is being put together. It keeps its first error, and does nothing after that.
type root struct{ err error }

func (r *root) do(what string, step func() error) {
	if r.err != nil {
		return
	}
	if err := step(); err != nil {
		r.err = fmt.Errorf("%s: %w", what, err)
	}
}

func (r *root) mount(kind, path, options string) {
	r.do("mounting "+path, func() error {
		if err := os.MkdirAll(staging+path, 0o755); err != nil {
			return err
		}
		return unix.Mount(kind, staging+path, kind, unix.MS_NOSUID|unix.MS_NODEV, options)
	})
}

// show puts a path of the system's in the same place. A link at the top, as from /bin to /usr/bin, stays one.
func (r *root) show(path string) {
	if target, err := os.Readlink(path); err == nil && filepath.Dir(path) == "/" {
		r.link(path, target)
	} else if _, err := os.Stat(path); err == nil {
		r.bind(path, path, unix.MOUNT_ATTR_NODEV)
	}
}

func (r *root) link(path, target string) {
	r.do("linking "+path, func() error { return os.Symlink(target, staging+path) })
}

// bind shows a file or a folder at a path, to be read only.
func (r *root) bind(source, path string, attributes uint64) {
	r.do("mounting "+path, func() error {
		info, err := os.Stat(source)
		if err != nil {
			return err
		}
		if err := makePlace(staging+path, info); err != nil {
			return err
		}
		if err := unix.Mount(source, staging+path, "", unix.MS_BIND|unix.MS_REC, ""); err != nil {
			return err
		}
		attributes |= unix.MOUNT_ATTR_RDONLY | unix.MOUNT_ATTR_NOSUID
		return unix.MountSetattr(unix.AT_FDCWD, staging+path, unix.AT_RECURSIVE, &unix.MountAttr{Attr_set: attributes})
	})
}

func makePlace(path string, source fs.FileInfo) error {
	if source.IsDir() {
		return os.MkdirAll(path, 0o755)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, nil, 0o644)
}

// pivot makes it the root, and lets go of the old one, as pivot_root(2) describes.
func (r *root) pivot() {
	r.do("entering the root", func() error { return unix.Chdir(staging) })
	r.do("changing the root", func() error { return unix.PivotRoot(".", ".") })
	r.do("leaving the old root", func() error { return unix.Unmount(".", unix.MNT_DETACH) })
	r.do("closing the root", func() error {
		return unix.MountSetattr(unix.AT_FDCWD, "/", 0, &unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY})
	})
}
