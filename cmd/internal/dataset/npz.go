package dataset

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zip"

	"github.com/sandtable/sandtable/env/atomicfile"
)

// An .npz file is a zip archive of arrays in NumPy's format, which the module
// numpy.lib.format describes. An array's length comes before its rows, so those
// wait in a spool file: a data set may be larger than memory. They are compressed
// as they come, so that the archive is quickly made when the user interrupts.

// NumPy's names for its types. The last digit is the size in bytes.
const (
	npFloat32 = "<f4"
	npInt32   = "<i4"
	npInt8    = "|i1"
)

// A member is an array that can write itself into an archive.
type member interface {
	write(archive *zip.Writer) error
}

func writeArchive(out io.Writer, members []member) error {
	archive := zip.NewWriter(out)
	for _, m := range members {
		if err := m.write(archive); err != nil {
			return err
		}
	}
	return archive.Close()
}

// npyHeader returns what precedes an array's values.
func npyHeader(dtype string, shape []int) []byte {
	const magic, lengthBytes, alignment = "\x93NUMPY\x01\x00", 2, 64
	var sizes strings.Builder
	for _, size := range shape {
		fmt.Fprintf(&sizes, "%d,", size)
	}
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s)}", dtype, &sizes)
	header += strings.Repeat(" ", alignment-1-(len(magic)+lengthBytes+len(header))%alignment) + "\n"
	return append(binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(header))), header...)
}

// An array is numbers that come a row at a time.
type array struct {
	name, dtype string
	// shape is that of a row.
	shape []int
	rows  int
	// The rows go through compressor and buffered into spool. Their CRC-32 is checksum.
	compressor *flate.Writer
	buffered   *bufio.Writer
	spool      *os.File
	checksum   uint32
	row        []byte
}

func (a *array) rowBytes() int {
	n := int(a.dtype[2] - '0')
	for _, size := range a.shape {
		n *= size
	}
	return n
}

func (a *array) bytes() int64 { return int64(a.rows) * int64(a.rowBytes()) }

func (a *array) open(folder string) (err error) {
	a.spool, err = atomicfile.Scratch(folder)
	if err != nil {
		return err
	}
	a.row = make([]byte, a.rowBytes())
	a.buffered = bufio.NewWriter(a.spool)
	a.compressor, err = flate.NewWriter(a.buffered, flate.DefaultCompression)
	return err
}

// add appends a row, and fills what it lacks with zeros.
func (a *array) add(row any) error {
	n, err := binary.Encode(a.row, binary.LittleEndian, row)
	if err != nil {
		return fmt.Errorf("a row of %s: %w", a.name, err)
	}
	clear(a.row[n:])
	a.rows++
	a.checksum = crc32.Update(a.checksum, crc32.IEEETable, a.row)
	_, err = a.compressor.Write(a.row)
	return err
}

func (a *array) write(archive *zip.Writer) error {
	if err := errors.Join(a.compressor.Close(), a.buffered.Flush()); err != nil {
		return err
	}
	spooled, err := a.spool.Seek(0, io.SeekCurrent)
	if err != nil {
		return err
	}
	header := npyHeader(a.dtype, append([]int{a.rows}, a.shape...))
	block := storedBlock(header)
	const deflateVersion = 20 // The zip version that a reader needs for it.
	w, err := archive.CreateRaw(&zip.FileHeader{
		Name: a.name + ".npy", Method: zip.Deflate, CreatorVersion: deflateVersion, ReaderVersion: deflateVersion,
		CRC32:              joinChecksums(crc32.ChecksumIEEE(header), a.checksum, a.bytes()),
		CompressedSize64:   uint64(len(block)) + uint64(spooled),
		UncompressedSize64: uint64(len(header)) + uint64(a.bytes()),
	})
	if err != nil {
		return err
	}
	_, err = io.Copy(w, io.MultiReader(bytes.NewReader(block), io.NewSectionReader(a.spool, 0, spooled)))
	return err
}

// storedBlock returns a few bytes as a DEFLATE block that any stream may follow (RFC 1951, 3.2.4).
func storedBlock(content []byte) []byte {
	length := uint16(len(content))
	block := binary.LittleEndian.AppendUint16([]byte{0}, length)
	block = binary.LittleEndian.AppendUint16(block, ^length)
	return append(block, content...)
}

// joinChecksums returns the CRC-32 of two texts, one after the other. A checksum is a remainder
// of polynomials over GF(2), so each byte of the second text multiplies the first's by x^8.
func joinChecksums(first, second uint32, secondBytes int64) uint32 {
	const xToThe8 = 1 << (31 - 8) // The highest bit is x^0.
	for power := uint32(xToThe8); secondBytes > 0; secondBytes >>= 1 {
		if secondBytes&1 == 1 {
			first = multiplyRemainders(first, power)
		}
		power = multiplyRemainders(power, power)
	}
	return first ^ second
}

func multiplyRemainders(a, b uint32) (product uint32) {
	for ; a != 0; a <<= 1 {
		product ^= b * (a >> 31)
		b = b>>1 ^ crc32.IEEE*(b&1)
	}
	return product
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
	w, err := archive.Create(t.name + ".npy")
	if err != nil {
		return err
	}
	if _, err := w.Write(npyHeader(fmt.Sprintf("<U%d", longest), shape)); err != nil {
		return err
	}
	return binary.Write(w, binary.LittleEndian, letters)
}
