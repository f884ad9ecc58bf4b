package results

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/charmap"
)

const (
	maxBytes = 1 << 30
	// formatBytes is how far into a file a tag must come for it to be PGN.
	formatBytes = 1 << 16
)

var (
	errTooLarge = fmt.Errorf("a file of results may have at most %d MiB", maxBytes>>20)
	pgnTagLine  = regexp.MustCompile(`(?im)^\s*\[\s*(event|white|black|result)\s+"`)
	// tidy also drops the byte-order marks of files that were joined, and an end-of-file mark.
	tidy = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\x1a", "")
)

// Read reads a CSV or PGN file of at most 1 GiB, which may be packed with gzip.
func Read(file io.Reader) (*File, error) {
	text, singleByte, err := readText(file)
	if err != nil {
		return nil, err
	}
	f := &File{
		places: map[string]int{}, spellings: map[string]int{}, leftOut: map[omission]int{}, written: map[Game]bool{},
		singleByte: singleByte,
	}
	read := f.readCSV
	if pgnTagLine.MatchString(text[:min(len(text), formatBytes)]) {
		read = f.readPGN
	}
	if err := read(text); err != nil {
		return nil, err
	}
	if err := f.checkNotEmpty(); err != nil {
		return nil, err
	}
	pairUp(f.Games)
	return f, nil
}

func readText(file io.Reader) (text string, singleByte bool, err error) {
	content, err := unpack(file)
	if err != nil {
		return "", false, err
	}
	// The library judges by one kilobyte, so it is shown the first that can tell it anything.
	telling := slices.IndexFunc(content, func(b byte) bool { return b >= utf8.RuneSelf })
	encoding, name, _ := charset.DetermineEncoding(content[max(telling, 0):], "")
	content, err = encoding.NewDecoder().Bytes(content)
	if err != nil {
		return "", false, err
	}
	if bytes.IndexByte(content, 0) >= 0 {
		return "", false, errors.New("it is not text: unpack it if it is an archive, " +
			"or save it as CSV if it is a workbook")
	}
	return tidy.Replace(string(content)), !strings.HasPrefix(name, "utf"), nil
}

func unpack(file io.Reader) ([]byte, error) {
	content, err := readAll(file)
	if err != nil || !bytes.HasPrefix(content, []byte("\x1f\x8b")) {
		return content, err
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(content))
	if err == nil {
		content, err = readAll(unpacked)
	}
	if err != nil {
		return nil, fmt.Errorf("it is packed with gzip, and cannot be unpacked: %w", err)
	}
	return content, nil
}

func readAll(file io.Reader) ([]byte, error) {
	if onDisk, ok := file.(fs.File); ok {
		info, err := onDisk.Stat()
		if err == nil && info.Size() > maxBytes {
			return nil, errTooLarge
		}
	}
	content, err := io.ReadAll(io.LimitReader(file, maxBytes+1))
	if len(content) > maxBytes {
		return nil, errTooLarge
	}
	return content, err
}

// garbled reports whether a name was written in another encoding than the rest of its file.
func (f *File) garbled(name string) bool {
	if !f.singleByte {
		return strings.ContainsRune(name, utf8.RuneError)
	}
	written, err := charmap.Windows1252.NewEncoder().String(name)
	return err != nil || written != name && utf8.ValidString(written)
}
