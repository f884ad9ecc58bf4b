package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	if err != nil || string(got) != want {
		t.Fatalf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func wantFiles(t *testing.T, folder string, want int) {
	t.Helper()
	if files, _ := os.ReadDir(folder); len(files) != want {
		t.Fatalf("the folder holds %v, want %d files", files, want)
	}
}

func TestAFileChangesOnlyWhenCommitted(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "file")
	check(t, Write(path, []byte("old"), 0o666))
	for _, commit := range []bool{false, true} {
		f, err := Create(path, 0o666)
		check(t, err)
		_, err = io.WriteString(f, "new")
		check(t, err)
		wantContent(t, path, "old")
		if commit {
			check(t, f.Commit())
		}
		f.Discard()
		wantFiles(t, folder, 1)
	}
	wantContent(t, path, "new")
}

func TestCommitNewSparesAFileThatCameMeanwhile(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "file")
	f, err := Create(path, 0o666)
	check(t, err)
	check(t, WriteNew(path, []byte("first"), 0o666))
	if err := f.CommitNew(); !errors.Is(err, fs.ErrExist) {
		t.Fatalf("got %v", err)
	}
	f.Discard()
	wantContent(t, path, "first")
	wantFiles(t, folder, 1)
}

func TestAnErrorNamesTheCallersPath(t *testing.T) {
	path := filepath.Join(t.TempDir(), "absent", "file")
	err := Write(path, nil, 0o666)
	if !errors.Is(err, fs.ErrNotExist) || !strings.HasPrefix(err.Error(), path+" cannot be written") {
		t.Fatalf("got %v", err)
	}
}

func TestScratchLeavesNothing(t *testing.T) {
	folder := t.TempDir()
	for _, open := range []func(string) (*os.File, error){
		Scratch, func(folder string) (*os.File, error) { return createScratch(temporaryName(folder)) },
	} {
		file, err := open(folder)
		check(t, err)
		if runtime.GOOS != "windows" {
			wantFiles(t, folder, 0)
		}
		_, err = file.WriteString("rows")
		check(t, err)
		got := make([]byte, 4)
		if _, err := file.ReadAt(got, 0); err != nil || string(got) != "rows" {
			t.Fatalf("read %q, %v", got, err)
		}
		check(t, file.Close())
		wantFiles(t, folder, 0)
	}
}
