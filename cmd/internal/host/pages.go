package host

import (
	"bytes"
	"cmp"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/gzip"

	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/cmd/internal/website"
	"github.com/sandtable/sandtable/docs/starters"
)

const (
	// editionLife is how long standings are shown before they are fitted again, or editionShare
	// times as long as that took if that is more.
	editionLife  = 2 * time.Second
	editionShare = 20
	// shelfBytes and shelfFiles bound each shelf.
	shelfBytes = 8 << 20
	shelfFiles = 256
)

// pages serves a site to any number of readers for a bounded share of the machine: it makes one page
// and one replay at a time, and keeps them compressed.
type pages struct {
	site website.Site
	// current is of one edition, while a replay outlasts them.
	current, replays *shelf

	mu      sync.Mutex
	edition *website.Edition
	due     time.Time
}

func newPages(s website.Site) *pages {
	return &pages{site: s, current: newShelf(), replays: newShelf()}
}

func (p *pages) latest() (*website.Edition, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if start := time.Now(); start.After(p.due) {
		edition, err := p.site.Edition()
		if err != nil {
			return nil, err
		}
		p.edition, p.due = edition, time.Now().Add(max(editionLife, editionShare*time.Since(start)))
		p.current.clear()
	}
	return p.edition, nil
}

func (p *pages) serve(w http.ResponseWriter, r *http.Request) error {
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
	edition, err := p.latest()
	if err != nil {
		return err
	}
	from := p.current
	if game, ok := website.GameOf(name); ok {
		// It may have been struck since it was shelved.
		if has, err := p.site.Pool.Has(game); err != nil || !has {
			return cmp.Or(err, fs.ErrNotExist)
		}
		from = p.replays
	}
	packed, err := from.get(name, func() ([]byte, error) {
		if starter, ok := strings.CutPrefix(name, "starters/"); ok {
			return packStarter(starter)
		}
		return edition.File(name)
	})
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", cmp.Or(mime.TypeByExtension(path.Ext(name)), "application/octet-stream"))
	w.Header().Set("Vary", "Accept-Encoding")
	w.Header().Set("Cache-Control", "no-cache")
	var content io.Reader = bytes.NewReader(packed)
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		w.Header().Set("Content-Encoding", "gzip")
	} else if content, err = gzip.NewReader(content); err != nil {
		return err
	}
	_, _ = io.Copy(w, content) // It fails only if the reader has gone.
	return nil
}

func packStarter(file string) ([]byte, error) {
	name, isZip := strings.CutSuffix(file, ".zip")
	if _, err := fs.Stat(starters.Files, name+"/bot.yaml"); err != nil || !isZip {
		return nil, fs.ErrNotExist
	}
	folder, err := fs.Sub(starters.Files, name)
	if err != nil {
		return nil, err
	}
	archive, err := bot.PackFS(folder)
	if err != nil {
		return nil, err
	}
	return archive.Zip, nil
}

// A shelf keeps files in gzip, and makes one at a time.
type shelf struct {
	queue *slots
	// making is held while a file is made, and guards the packer.
	making sync.Mutex
	packer *gzip.Writer

	mu    sync.Mutex
	files map[string][]byte
	size  int
}

func newShelf() *shelf {
	return &shelf{queue: newSlots(maxRendering, maxRendering), packer: gzip.NewWriter(nil), files: map[string][]byte{}}
}

func (s *shelf) get(name string, produce func() ([]byte, error)) ([]byte, error) {
	if packed := s.find(name); packed != nil {
		return packed, nil
	}
	release := s.queue.take("")
	if release == nil {
		return nil, errBusy
	}
	defer release()
	s.making.Lock()
	defer s.making.Unlock()
	if packed := s.find(name); packed != nil {
		return packed, nil
	}
	content, err := produce()
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	s.packer.Reset(&packed)
	_, _ = s.packer.Write(content) // A buffer never fails.
	_ = s.packer.Close()
	s.put(name, bytes.Clone(packed.Bytes()))
	return packed.Bytes(), nil
}

func (s *shelf) find(name string) []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.files[name]
}

// put makes room by dropping files at random.
func (s *shelf) put(name string, packed []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for other, content := range s.files {
		if s.size+len(packed) <= shelfBytes && len(s.files) < shelfFiles {
			break
		}
		delete(s.files, other)
		s.size -= len(content)
	}
	s.files[name] = packed
	s.size += len(packed)
}

func (s *shelf) clear() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.files)
	s.size = 0
}
