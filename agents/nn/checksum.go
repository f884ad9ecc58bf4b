package nn

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"slices"
)

// The checksum is spelt in the white space that pads a file's JSON header. A
// program that saves the file anew writes its own padding, so an edit drops the
// checksum where one in the metadata would go stale and refuse the file.

const (
	// lengthBytes is the size of the number that opens a safetensors file: the length of its header.
	lengthBytes = 8
	// checksumMark opens the checksum. Its length keeps the tensors aligned.
	checksumMark  = "\t\t\t\t\t\t\t\t"
	checksumBits  = 32
	checksumBytes = len(checksumMark) + checksumBits
)

var errChecksum = errors.New("the model is damaged: it has changed since Sandtable wrote it " +
	"(to edit a model, load and save it with a safetensors library)")

func headerEnd(file []byte) int { return lengthBytes + int(binary.LittleEndian.Uint64(file)) }

// checksum spells the CRC-32 of all of a file but the checksum itself.
func checksum(before, after []byte) []byte {
	sum := crc32.Update(crc32.ChecksumIEEE(before), crc32.IEEETable, after)
	text := []byte(checksumMark)
	for bit := range checksumBits {
		text = append(text, " \t"[sum>>bit&1])
	}
	return text
}

// addChecksum takes a safetensors file without one, and uses it up.
func addChecksum(file []byte) []byte {
	end := headerEnd(file)
	binary.LittleEndian.PutUint64(file, uint64(end-lengthBytes+checksumBytes))
	return slices.Insert(file, end, checksum(file[:end], file[end:])...)
}

// verifyChecksum takes a well-formed safetensors file, and passes one that has no checksum.
func verifyChecksum(file []byte) error {
	end := headerEnd(file)
	padding := file[len(bytes.TrimRight(file[:end], " \t\r\n")):end]
	if len(padding) < checksumBytes || !bytes.ContainsRune(padding, '\t') {
		return nil
	}
	start := end - checksumBytes
	if !bytes.Equal(file[start:end], checksum(file[:start], file[end:])) {
		return errChecksum
	}
	return nil
}
