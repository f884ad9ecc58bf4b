package web

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/sandtable/sandtable/env/atomicfile"
)

// The library is the player's own armies and scenarios: files in armies/GAME and
// scenarios/GAME among the saved games.

var (
	libraryKinds    = []string{"armies", "scenarios"}
	sheetExtensions = []string{".yaml", ".yml", ".json"}
)

const (
	maxSheetBytes = 1 << 20
	// maxNameRunes keeps a file's name within 255 bytes.
	maxNameRunes = 60
)

func (s *Server) libraryFolder(kind, game string) (string, error) {
	rules, err := s.Catalogue.Rules(game)
	if err != nil {
		return "", err
	}
	if !slices.Contains(libraryKinds, kind) {
		return "", failf(http.StatusNotFound, "the library has no %.40q", kind)
	}
	return filepath.Join(s.Saves, kind, rules.Name), nil
}

// library returns a game's files by their kind, the latest last.
func (s *Server) library(r *http.Request) (any, error) {
	byKind := map[string][]file{}
	for _, kind := range libraryKinds {
		folder, err := s.libraryFolder(kind, r.PathValue("game"))
		if err != nil {
			return nil, err
		}
		byKind[kind] = s.readSheets(folder)
	}
	return byKind, nil
}

func (s *Server) readSheets(folder string) []file {
	sheets, changed := []file{}, map[string]time.Time{}
	entries, _ := os.ReadDir(folder) // The folder is made with its first file.
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasPrefix(name, ".") || !slices.Contains(sheetExtensions, strings.ToLower(filepath.Ext(name))) {
			continue
		}
		path := filepath.Join(folder, name)
		text, modified, err := readSheet(path)
		if err != nil {
			s.Log.Warn().Err(err).Str("file", path).Msg("a file is left out of the page's lists")
			continue
		}
		sheets, changed[name] = append(sheets, file{name, text}), modified
	}
	slices.SortStableFunc(sheets, func(a, b file) int { return changed[a.Name].Compare(changed[b.Name]) })
	return sheets
}

var errSheetSize = errors.New("a scenario or army must be a file of 1 byte to 1 MiB")

func readSheet(path string) (text []byte, modified time.Time, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, modified, err
	}
	if !info.Mode().IsRegular() || info.Size() == 0 || info.Size() > maxSheetBytes {
		return nil, modified, errSheetSize
	}
	text, err = os.ReadFile(path)
	return text, info.ModTime(), err
}

// What to do where another file has the name. Without either, the request is refused.
const (
	replaceOther = "replace"
	keepBoth     = "keep-both"
)

// A keepRequest adds a file to the library.
type keepRequest struct {
	file
	IfTaken string `json:"ifTaken"`
}

// keep adds a file to the library, and returns the name that it has there.
func (s *Server) keep(r *http.Request) (any, error) {
	folder, err := s.libraryFolder(r.PathValue("kind"), r.PathValue("game"))
	if err != nil {
		return nil, err
	}
	var request keepRequest
	if err := decode(r, &request); err != nil {
		return nil, err
	}
	if len(request.Text) == 0 || len(request.Text) > maxSheetBytes {
		return nil, errSheetSize
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, failure{http.StatusInternalServerError, err}
	}
	path, err := request.writeIn(folder)
	return map[string]string{"name": filepath.Base(path), "path": path}, err
}

func (k keepRequest) writeIn(folder string) (string, error) {
	stem := fileStem(k.Name)
	path := filepath.Join(folder, stem+".yaml")
	if k.IfTaken == replaceOther {
		return path, atomicfile.Write(path, k.Text, 0o666)
	}
	for n := 2; ; n++ {
		err := atomicfile.WriteNew(path, k.Text, 0o666)
		if !errors.Is(err, fs.ErrExist) {
			return path, err
		}
		if other, _, _ := readSheet(path); bytes.Equal(other, k.Text) {
			return path, nil
		}
		if k.IfTaken != keepBoth {
			return path, failf(http.StatusConflict, "You already have another %s.", filepath.Base(path))
		}
		path = filepath.Join(folder, fmt.Sprintf("%s %d.yaml", stem, n))
	}
}

var (
	unsafeInName = regexp.MustCompile(`[\pC<>:"/\\|?*]+`)
	// deviceName matches what Windows takes for a device, whatever its extension.
	deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)`)
)

// fileStem turns a player's name for a file into one that every system takes, without its extension.
func fileStem(name string) string {
	stem := unsafeInName.ReplaceAllString(strings.TrimSuffix(name, ".yaml"), "-")
	stem = strings.Trim(fmt.Sprintf("%.*s", maxNameRunes, stem), ". ")
	if stem == "" || deviceName.MatchString(stem) {
		return strings.TrimSpace("My " + stem)
	}
	return stem
}
