package train

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"maps"
	"math"
	"math/bits"
	"slices"
	"time"

	"google.golang.org/protobuf/encoding/protowire"
)

// TensorBoard reads a file of TFRecords, each an Event message. These are the
// numbers of the few fields that scalars need, from its event.proto and summary.proto.
const (
	eventWallTime    = 1
	eventStep        = 2
	eventFileVersion = 3
	eventSummary     = 5
	eventSessionLog  = 7
	sessionStatus    = 1
	summaryValue     = 1
	valueTag         = 1
	valueSimple      = 2
)

const (
	// statusStart is the status of a session that begins.
	statusStart = 1
	// A record is its length in eight bytes, a checksum, its content and another checksum.
	lengthBytes, checksumBytes = 8, 4
	// checksumMask is what the format adds to a rotated CRC.
	checksumMask = 0xa282ead8
)

// boardRestart has TensorBoard forget what it has read from a step on.
func boardRestart(step int) []byte {
	session := protowire.AppendVarint(protowire.AppendTag(nil, sessionStatus, protowire.VarintType), statusStart)
	return boardEvent(step, appendField(nil, eventSessionLog, session))
}

// wholeRecords returns how much of a file is sound records. A crash can leave others at its end.
func wholeRecords(file []byte) (size int) {
	const frameBytes = lengthBytes + 2*checksumBytes
	for rest := file; len(rest) >= frameBytes; rest = file[size:] {
		length := binary.LittleEndian.Uint64(rest)
		if length > uint64(len(rest)-frameBytes) {
			break
		}
		record := frame(rest[lengthBytes+checksumBytes:][:length])
		if !bytes.HasPrefix(rest, record) {
			break
		}
		size += len(record)
	}
	return size
}

// boardHeader is the first record of the file.
func boardHeader() []byte {
	return boardEvent(0, appendField(nil, eventFileVersion, []byte("brain.Event:2")))
}

// boardScalars is the record of some figures at a step, tagged "group/name".
func boardScalars(step int, group string, figures map[string]float32) []byte {
	var summary []byte
	for _, name := range slices.Sorted(maps.Keys(figures)) {
		value := appendField(nil, valueTag, []byte(group+"/"+name))
		value = protowire.AppendTag(value, valueSimple, protowire.Fixed32Type)
		value = protowire.AppendFixed32(value, math.Float32bits(figures[name]))
		summary = appendField(summary, summaryValue, value)
	}
	return boardEvent(step, appendField(nil, eventSummary, summary))
}

func appendField(message []byte, field protowire.Number, content []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(message, field, protowire.BytesType), content)
}

// boardEvent adds the time and step to an event, and frames it as a TFRecord.
func boardEvent(step int, event []byte) []byte {
	now := float64(time.Now().UnixMilli()) / 1000
	event = protowire.AppendTag(event, eventWallTime, protowire.Fixed64Type)
	event = protowire.AppendFixed64(event, math.Float64bits(now))
	event = protowire.AppendVarint(protowire.AppendTag(event, eventStep, protowire.VarintType), uint64(step))
	return frame(event)
}

func frame(event []byte) []byte {
	length := binary.LittleEndian.AppendUint64(nil, uint64(len(event)))
	return appendChecked(appendChecked(nil, length), event)
}

// appendChecked appends content and its masked CRC-32C.
func appendChecked(record, content []byte) []byte {
	sum := crc32.Checksum(content, crc32.MakeTable(crc32.Castagnoli))
	return binary.LittleEndian.AppendUint32(append(record, content...), bits.RotateLeft32(sum, -15)+checksumMask)
}
