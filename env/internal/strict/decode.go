package strict

import (
	"encoding"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"
)

// Unmarshaler is implemented by types that may be written in several shapes.
type Unmarshaler interface {
	// UnmarshalSheet reads the value at a mark. Its errors come from the mark.
	UnmarshalSheet(Mark) error
}

// Decode reads the value into what a pointer points at. What the file leaves
// out, or leaves blank, keeps its value. A plain value goes to an
// [encoding.TextUnmarshaler]; a lone value serves as a list of one.
func (m Mark) Decode(into any) error { return m.decode(reflect.ValueOf(into).Elem()) }

func (m Mark) decode(v reflect.Value) error {
	if isNull(m.node) {
		return m.expected("a value")
	}
	switch into := v.Addr().Interface().(type) {
	case *Mark:
		*into = m
		return nil
	case Unmarshaler:
		return into.UnmarshalSheet(m)
	case encoding.TextUnmarshaler:
		if m.node.Kind == yaml.ScalarNode {
			if err := into.UnmarshalText([]byte(strings.TrimSpace(m.Text()))); err != nil {
				return m.faultf("%w", err)
			}
			return nil
		}
		if v.Kind() != reflect.Struct {
			return m.expected("a single value")
		}
	}
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		return m.decode(v.Elem())
	case reflect.Struct:
		return m.decodeStruct(v)
	case reflect.Map:
		return m.decodeMap(v)
	case reflect.Slice, reflect.Array:
		return m.decodeList(v)
	}
	return m.decodeScalar(v)
}

func (m Mark) decodeList(v reflect.Value) error {
	n := len(m.items())
	if v.Kind() == reflect.Slice {
		v.Set(reflect.MakeSlice(v.Type(), n, n))
	} else if n != v.Len() {
		return m.faultf("expected a list of %d, but found %d", v.Len(), n)
	}
	for i := range n {
		if err := m.At(i).decode(v.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func (m Mark) decodeMap(v reflect.Value) error {
	if !m.IsMapping() {
		return m.expected("keys with values")
	}
	v.Set(reflect.MakeMap(v.Type()))
	for key, value := range m.pairs() {
		k, element := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		if err := m.to(key).decode(k); err != nil {
			return err
		}
		if err := (Mark{m.file, value, key}).decode(element); err != nil {
			return err
		}
		v.SetMapIndex(k, element)
	}
	return nil
}

var truths = map[string]bool{"true": true, "yes": true, "on": true, "false": false, "no": false, "off": false}

func (m Mark) decodeScalar(v reflect.Value) error {
	text := strings.TrimSpace(m.Text())
	switch {
	case v.Kind() == reflect.String:
		if m.node.Kind != yaml.ScalarNode {
			return m.expected("text")
		}
		if strings.ContainsFunc(text, unprintable) {
			return m.expected("text without control characters")
		}
		v.SetString(text)
	case v.Kind() == reflect.Bool:
		truth, ok := truths[Fold(text)]
		if !ok {
			return m.expected("true or false")
		}
		v.SetBool(truth)
	case v.CanFloat():
		x, err := strconv.ParseFloat(text, v.Type().Bits())
		if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
			return m.expected("a number such as 2.5")
		}
		v.SetFloat(x)
	case v.CanInt() || v.CanUint():
		return m.decodeInteger(text, v)
	default:
		panic("a scenario cannot hold a " + v.Type().String())
	}
	return nil
}

func (m Mark) decodeInteger(text string, v reflect.Value) error {
	n, ok := Whole(text)
	switch {
	case !ok:
		return m.expected("a whole number")
	case v.CanInt() && !v.OverflowInt(n):
		v.SetInt(n)
	case v.CanUint() && n >= 0 && !v.OverflowUint(uint64(n)):
		v.SetUint(uint64(n))
	default:
		return m.faultf("%d is out of range", n)
	}
	return nil
}

// unprintable finds what would steer a terminal, or not load back from a record.
func unprintable(r rune) bool {
	return unicode.IsControl(r) && r != '\n' && r != '\t' || r == 0xfffe || r == 0xffff
}

func (m Mark) decodeStruct(v reflect.Value) error {
	if !m.IsMapping() {
		return m.expected("keys with values")
	}
	layout := layoutOf(v.Type())
	for _, index := range layout.marks {
		v.FieldByIndex(index).Set(reflect.ValueOf(m))
	}
	var given []int
	for key, value := range m.pairs() {
		i, err := Pick("key", key.Value, layout.keys)
		if err != nil {
			return m.to(key).Errorf("%w", err)
		}
		if isNull(value) {
			continue
		}
		given = append(given, i)
		if err := layout.fields[i].read(Mark{m.file, value, key}, v); err != nil {
			return err
		}
	}
	for i, f := range layout.fields {
		switch {
		case slices.Contains(given, i):
		case f.required:
			return m.Errorf("%q is missing", layout.keys[i])
		case f.fallback != "" && v.FieldByIndex(f.index).IsZero():
			v.FieldByIndex(f.index).Set(constant(f.fallback, v.FieldByIndex(f.index).Type()))
		}
	}
	return nil
}
