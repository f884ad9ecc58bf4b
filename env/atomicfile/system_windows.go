package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/windows"
)

// Windows refuses to replace a file that a reader or a virus scanner has open, so rename waits for them.
const (
	renamePatience = 2 * time.Second
	renamePause    = 10 * time.Millisecond
)

// rename moves a file within its folder. Unlike os.Rename, os.Root asks NTFS for an atomic, POSIX rename.
func rename(from, to string) error {
	folder, err := os.OpenRoot(filepath.Dir(to))
	if err != nil {
		return err
	}
	defer folder.Close()
	for start := time.Now(); ; time.Sleep(renamePause) {
		err := folder.Rename(filepath.Base(from), filepath.Base(to))
		busy := errors.Is(err, windows.ERROR_ACCESS_DENIED) || errors.Is(err, windows.ERROR_SHARING_VIOLATION)
		if !busy || time.Since(start) > renamePatience {
			return err
		}
	}
}

// inherit has nothing to do, as a file takes its access list from its folder.
func inherit(*os.File, fs.FileInfo) {}

func createScratch(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL|windows.O_FILE_FLAG_DELETE_ON_CLOSE, 0o600)
}
