package bot

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The limits of a submitted bot.
const (
	// MaxArchive bounds it as a zip.
	MaxArchive   = 64 << 20
	maxUnpacked  = 256 << 20
	maxFiles     = 5000
	maxPathBytes = 240
)

// litter names what tools and systems leave in a folder, and is no part of a bot.
var litter = []string{".git", "__MACOSX", ".DS_Store", "Thumbs.db"}

var (
	errTooLarge     = fmt.Errorf("a bot may have at most %d MiB as a zip", MaxArchive>>20)
	errTooManyFiles = fmt.Errorf("a bot may have at most %d files", maxFiles)
	errUnpacksLarge = fmt.Errorf("a bot's files may have at most %d MiB in all", maxUnpacked>>20)
)

// An Archive is a copy of a submitted bot that has been found sound.
type Archive struct {
	// Hash is the SHA-256 of its files' names and contents. Their order, times and modes do not count.
	Hash string
	// Zip has just those files, with bot.yaml at the top.
	Zip      []byte
	manifest manifest
}

// A member is a file on its way into an archive.
type member struct {
	name string
	open func() (io.ReadCloser, error)
}

// Pack copies a bot from a folder or a zip file.
func Pack(source string) (*Archive, error) {
	info, err := os.Stat(source)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("there is no folder or zip file %s", source)
	case err != nil:
		return nil, err
	case info.IsDir():
		root, err := os.OpenRoot(source)
		if err != nil {
			return nil, err
		}
		defer root.Close()
		return PackFS(root.FS())
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is neither a folder nor a zip file", source)
	case info.Size() > MaxArchive:
		return nil, errTooLarge
	}
	content, err := os.ReadFile(source)
	if err != nil {
		return nil, err
	}
	return ReadZip(content)
}

// PackFS copies a bot from a tree of files.
func PackFS(files fs.FS) (*Archive, error) {
	var members []member
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && isLitter(name):
			return fs.SkipDir
		case entry.IsDir() || isLitter(name):
			return nil
		case len(members) == maxFiles:
			return errTooManyFiles
		}
		members = append(members, member{name, func() (io.ReadCloser, error) { return files.Open(name) }})
		return checkMember(name, entry.Type())
	})
	if err != nil {
		return nil, err
	}
	return newArchive(members)
}

// ReadZip copies a bot from a zip as any tool makes it: its files may all be in one folder.
func ReadZip(content []byte) (*Archive, error) {
	if len(content) > MaxArchive {
		return nil, errTooLarge
	}
	// Each entry starts so. Counting them is far cheaper than reading a million.
	if bytes.Count(content, []byte("PK\x01\x02")) > 10*maxFiles {
		return nil, errTooManyFiles
	}
	reader, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, errors.New("it is not a zip file, or not a whole one")
	}
	var members []member
	var size uint64
	for _, file := range reader.File {
		name := strings.TrimPrefix(strings.ReplaceAll(file.Name, `\`, "/"), "./")
		if name == "" || strings.HasSuffix(name, "/") || isLitter(name) {
			continue
		}
		if err := checkMember(name, file.Mode().Type()); err != nil {
			return nil, err
		}
		const encrypted = 1
		if file.Flags&encrypted != 0 {
			return nil, errors.New("the zip has a password: make it without one")
		}
		if size += min(file.UncompressedSize64, maxUnpacked+1); size > maxUnpacked {
			return nil, errUnpacksLarge
		}
		members = append(members, member{name, file.Open})
	}
	if len(members) > maxFiles {
		return nil, errTooManyFiles
	}
	return newArchive(members)
}

func isLitter(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool { return slices.Contains(litter, part) })
}

func checkMember(name string, kind fs.FileMode) error {
	switch {
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) || strings.Contains(name, `\`):
		return fmt.Errorf("the file name %.80q is not plain text in UTF-8", name)
	case !fs.ValidPath(name) || name == "." || strings.Contains(name, ":/"):
		return fmt.Errorf("the file %.80q is not within the bot's folder", name)
	case len(name) > maxPathBytes:
		return fmt.Errorf("the file name %.80q is longer than %d bytes", name, maxPathBytes)
	case !kind.IsRegular():
		return fmt.Errorf("%.80q is a link or a special file: a bot may hold only plain files and folders", name)
	}
	return nil
}

func newArchive(members []member) (*Archive, error) {
	slices.SortFunc(members, func(a, b member) int { return strings.Compare(a.name, b.name) })
	unwrap(members)
	if err := checkNames(members); err != nil {
		return nil, err
	}
	a := new(Archive)
	var err error
	a.manifest, err = readManifest(members)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	writer, whole, room := zip.NewWriter(&packed), sha256.New(), int64(maxUnpacked)
	for _, m := range members {
		entry, err := writer.Create(m.name)
		if err != nil {
			return nil, err
		}
		content := sha256.New()
		size, err := m.copyTo(io.MultiWriter(entry, content), room+1)
		switch room -= size; {
		case err != nil:
			return nil, fmt.Errorf("%q cannot be read: %w", m.name, err)
		case room < 0:
			return nil, errUnpacksLarge
		case packed.Len() > MaxArchive:
			return nil, errTooLarge
		}
		fmt.Fprintf(whole, "%x  %s\n", content.Sum(nil), m.name)
	}
	if err := writer.Close(); err != nil {
		return nil, err
	}
	if packed.Len() > MaxArchive {
		return nil, errTooLarge
	}
	a.Hash, a.Zip = fmt.Sprintf("%x", whole.Sum(nil)), packed.Bytes()
	return a, nil
}

// unwrap takes sorted members out of any folders that they are all in.
func unwrap(members []member) {
	for len(members) > 0 {
		folder, _, nested := strings.Cut(members[0].name, "/")
		if !nested || !strings.HasPrefix(members[len(members)-1].name, folder+"/") {
			return
		}
		for i := range members {
			members[i].name = members[i].name[len(folder)+1:]
		}
	}
}

// checkNames refuses a name that two files have, or a file and a folder.
func checkNames(members []member) error {
	files := map[string]bool{}
	for _, m := range members {
		for name := m.name; name != "."; name = path.Dir(name) {
			if files[name] {
				return fmt.Errorf("the name %q is used twice", name)
			}
		}
		files[m.name] = true
	}
	return nil
}

func (m member) copyTo(w io.Writer, most int64) (int64, error) {
	file, err := m.open()
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return io.Copy(w, io.LimitReader(file, most))
}

// unpack writes the files into a new folder.
func (a *Archive) unpack(folder string) error {
	files, err := zip.NewReader(bytes.NewReader(a.Zip), int64(len(a.Zip)))
	if err != nil {
		return err
	}
	return copyTree(filepath.Clean(folder), files, maxUnpacked)
}
