// Package jsonfile reads the JSON files that people edit or redirect: records, scripts and
// the like. Its errors give the line, and speak of the file and not of Go's types.
package jsonfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Unmarshal is [json.Unmarshal] for a whole file, which may have a byte-order mark, and may then be in UTF-16.
func Unmarshal(text []byte, into any) error {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return err
	}
	return Locate(json.Unmarshal(text, into), text)
}

// Locate is [Explain] with the line of the text at which the fault lies.
func Locate(err error, text []byte) error {
	var offset int64
	if fault, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = fault.Offset
	} else if fault, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = fault.Offset
	} else {
		return err
	}
	before := text[:min(int(offset), len(text))]
	return fmt.Errorf("%w, in line %d", Explain(err), 1+bytes.Count(before, []byte("\n")))
}

// Explain rewords an error of encoding/json that names Go's types.
func Explain(err error) error {
	fault, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return err
	case fault.Field == "":
		return fmt.Errorf("it cannot be a JSON %.40s", fault.Value)
	}
	return fmt.Errorf("%q cannot take a JSON %.40s", fault.Field, fault.Value)
}
