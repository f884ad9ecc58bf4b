package dataset

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/s2"
	"github.com/klauspost/compress/zip"
)

// An .npz file is a zip archive of arrays in NumPy's format, which the module
// numpy.lib.format describes. An array's length comes before its rows, so those
// wait in a file of their own: a data set may be larger than memory.

// NumPy's names for float32, int32 and int8. The last digit is the size in bytes.
const (
	float = "<f4"
	whole = "<i4"
	tiny  = "|i1"
)

// A member is an array that can write itself into an archive.
type member interface {
	write(archive *zip.Writer) error
}

func writeArchive(path string, members []member) error {
	out, err := os.Create(path)
	if err != nil {
		return err
	}
	archive := zip.NewWriter(out)
	for _, m := range members {
		if err == nil {
			err = m.write(archive)
		}
	}
	return errors.Join(err, archive.Close(), out.Sync(), out.Close())
}

// begin adds an array's header to an archive, and returns where its values go.
func begin(archive *zip.Writer, name, dtype string, shape []int) (io.Writer, error) {
	const magic, alignment = "\x93NUMPY\x01\x00", 64
	var sizes strings.Builder
	for _, size := range shape {
		fmt.Fprintf(&sizes, "%d,", size)
	}
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s)}", dtype, &sizes)
	header += strings.Repeat(" ", alignment-1-(len(magic)+2+len(header))%alignment) + "\n"
	w, err := archive.Create(name + ".npy")
	if err == nil {
		_, err = w.Write(append(binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(header))), header...))
	}
	return w, err
}

// An array is numbers that come a row at a time.
type array struct {
	name, dtype string
	// shape is that of a row.
	shape  []int
	rows   int
	spool  *os.File
	packer *s2.Writer
	buffer []byte
}

func (a *array) rowBytes() int {
	n := int(a.dtype[2] - '0')
	for _, size := range a.shape {
		n *= size
	}
	return n
}

func (a *array) open(folder string) (err error) {
	a.spool, err = os.Create(filepath.Join(folder, a.name))
	a.packer, a.buffer = s2.NewWriter(a.spool, s2.WriterConcurrency(1)), make([]byte, a.rowBytes())
	return err
}

// add appends a row, and fills what it lacks with zeros.
func (a *array) add(row any) error {
	n, err := binary.Encode(a.buffer, binary.LittleEndian, row)
	if err != nil {
		return fmt.Errorf("a row of %s: %w", a.name, err)
	}
	clear(a.buffer[n:])
	a.rows++
	_, err = a.packer.Write(a.buffer)
	return err
}

func (a *array) write(archive *zip.Writer) error {
	if err := a.packer.Close(); err != nil {
		return err
	}
	if _, err := a.spool.Seek(0, io.SeekStart); err != nil {
		return err
	}
	w, err := begin(archive, a.name, a.dtype, append([]int{a.rows}, a.shape...))
	if err == nil {
		_, err = io.Copy(w, s2.NewReader(a.spool))
	}
	return err
}

// texts is an array of strings, or a single one. NumPy keeps them in UTF-32, padded to one length.
type texts struct {
	name   string
	values []string
	single bool
}

func (t texts) write(archive *zip.Writer) error {
	longest, shape := 1, []int{len(t.values)}
	for _, value := range t.values {
		longest = max(longest, utf8.RuneCountInString(value))
	}
	if t.single {
		shape = nil
	}
	letters := make([]rune, longest*len(t.values))
	for i, value := range t.values {
		copy(letters[i*longest:], []rune(value))
	}
	w, err := begin(archive, t.name, fmt.Sprintf("<U%d", longest), shape)
	if err != nil {
		return err
	}
	return binary.Write(w, binary.LittleEndian, letters)
}
