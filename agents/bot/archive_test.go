package bot

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

const soundManifest = "run: python3 bot.py\n"

// zipOf makes a zip from names and contents in turn. A content that starts with "->" is a link.
func zipOf(t testing.TB, files ...string) []byte {
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for i := 0; i < len(files); i += 2 {
		header := &zip.FileHeader{Name: files[i], Method: zip.Deflate}
		content, link := strings.CutPrefix(files[i+1], "->")
		if link {
			header.SetMode(fs.ModeSymlink)
		}
		file, err := writer.CreateHeader(header)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprint(file, content)
	}
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.Bytes()
}

func hashOf(t *testing.T, files ...string) string {
	t.Helper()
	archive, err := ReadZip(zipOf(t, files...))
	if err != nil {
		t.Fatal(err)
	}
	if again, err := ReadZip(archive.Zip); err != nil || again.Hash != archive.Hash {
		t.Fatalf("its own zip is another bot: %v", err)
	}
	return archive.Hash
}

func TestABotIsKnownByItsContents(t *testing.T) {
	folder, err := PackFS(fstest.MapFS{
		"bot.yaml": {Data: []byte(soundManifest)}, "lib/a.py": {Data: []byte("a"), Mode: 0o755}, ".git/HEAD": {},
	})
	if err != nil {
		t.Fatal(err)
	}
	for how, files := range map[string][]string{
		"in another order": {"lib/a.py", "a", "bot.yaml", soundManifest},
		"by macOS":         {"my/", "", "my/bot.yaml", soundManifest, "my/lib/a.py", "a", "__MACOSX/my/._a", "x", "my/.DS_Store", "x"},
		"by PowerShell":    {`my\bot.yaml`, soundManifest, `my\lib\`, "", `my\lib\a.py`, "a"},
		"by tar":           {"./", "", "./bot.yaml", soundManifest, "./lib/a.py", "a"},
	} {
		if hashOf(t, files...) != folder.Hash {
			t.Errorf("zipped %s, it is another bot", how)
		}
	}
	for change, files := range map[string][]string{
		"a content": {"bot.yaml", soundManifest, "lib/a.py", "b"},
		"a name":    {"bot.yaml", soundManifest, "lib/b.py", "a"},
		"a file":    {"bot.yaml", soundManifest, "lib/a.py", "a", "empty", ""},
	} {
		if hashOf(t, files...) == folder.Hash {
			t.Errorf("with %s changed, it is the same bot", change)
		}
	}
}

func TestBadArchivesAreRefused(t *testing.T) {
	var many []string
	for i := range maxFiles {
		many = append(many, fmt.Sprint(i), "")
	}
	for i, c := range []struct {
		words string
		files []string
	}{
		{"not within", []string{"../outside", ""}},
		{"not within", []string{"a/../../outside", ""}},
		{"not within", []string{`..\outside`, ""}},
		{"not within", []string{"/outside", ""}},
		{"not within", []string{`C:\outside`, ""}},
		{"is a link", []string{"link", "->../outside"}},
		{"used twice", []string{"bot.yaml", soundManifest}},
		{"used twice", []string{"a", "", "a/b", ""}},
		{"not plain text", []string{"a\x1b[2J", ""}},
		{"longer than", []string{strings.Repeat("a/", 200) + "a", ""}},
		{"at most 5000 files", many},
	} {
		_, err := ReadZip(zipOf(t, append(c.files, "bot.yaml", soundManifest)...))
		if err == nil || !strings.Contains(err.Error(), c.words) {
			t.Errorf("case %d: got %v, want %q", i, err, c.words)
		}
	}
	if _, err := ReadZip(zipOf(t, "bot.yaml", soundManifest)[:50]); err == nil {
		t.Error("half a zip is taken")
	}
}

func TestAZipThatLiesAboutItsSizeIsRefused(t *testing.T) {
	content := zipOf(t, "bot.yaml", soundManifest, "zeros", strings.Repeat("\x00", 1<<20))
	const sizeOffset = 24 // In a header of the central directory.
	size := content[bytes.LastIndex(content, []byte("PK\x01\x02"))+sizeOffset:]
	for words, claim := range map[string]string{"cannot be read": "\x09\x00\x00\x00", "256 MiB": "\x00\x00\x00\x7f"} {
		copy(size, claim)
		if _, err := ReadZip(content); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
	}
}

func TestALinkInAFolderIsNotFollowed(t *testing.T) {
	folder := t.TempDir()
	if err := os.Symlink(t.TempDir(), filepath.Join(folder, "link")); err != nil {
		t.Skip(err)
	}
	if _, err := Pack(folder); err == nil || !strings.Contains(err.Error(), "is a link") {
		t.Error(err)
	}
}

func TestManifests(t *testing.T) {
	for _, text := range []string{
		"run: ./a\nbuild: make", "\uFEFFRun: ./a \r\nBUILD: 'make'\r\n", "---\nname: x\nversion: 1\nrun: >\n  ./a\nbuild: make\n",
		"\xff\xfe" + strings.Join(strings.Split("run: ./a\nbuild: make", ""), "\x00") + "\x00",
	} {
		if got, err := parseManifest([]byte(text)); err != nil || got != (manifest{"./a", "make"}) {
			t.Errorf("%q gives %+v, %v", text, got, err)
		}
	}
	for text, words := range map[string]string{
		"": "needs run", "run:./a": "space after the colon", "build: make": "needs run", "run:": "needs run",
		"run: a\nbiuld: b": `bot.yaml:2: unknown key "biuld"; did you mean "build"?`, "run: a\nRUN: b": "twice",
		"run: {a: b}": "expected text", `run: "a\0"`: "control characters",
		"```\nrun: a\n```": "remove the lines of backticks", "run:\u00a0a\nbuild: b": "no-break spaces",
		"run: a\nversion: 2": "format",
	} {
		if _, err := parseManifest([]byte(text)); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%q gives %v, want %q", text, err, words)
		}
	}
}

func TestMemory(t *testing.T) {
	for text, want := range map[string]Memory{
		"512MiB": 512 << 20, " 2 gb ": 2 << 30, "1.5G": 3 << 29, "512": 0, "1MiB": 0, "NaN GiB": 0, "": 0,
	} {
		var got Memory
		if err := got.Set(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
}

func FuzzReadZip(f *testing.F) {
	f.Add(zipOf(f, "my/bot.yaml", soundManifest, "my/lib/a.py", "a"))
	f.Fuzz(func(t *testing.T, content []byte) {
		archive, err := ReadZip(content)
		if err != nil {
			return
		}
		if again, err := ReadZip(archive.Zip); err != nil || again.Hash != archive.Hash {
			t.Errorf("its own zip is another bot: %v", err)
		}
	})
}
