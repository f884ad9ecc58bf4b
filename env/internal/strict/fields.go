package strict

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// A layout is what a struct's tags say.
type layout struct {
	keys   []string
	fields []field
	// marks holds the index of each field of type Mark.
	marks [][]int
}

// A field is a struct field with the options of its "sheet" tag.
type field struct {
	index              []int
	required           bool
	fallback, min, max string
	oneOf              []string
}

var layouts sync.Map

func layoutOf(t reflect.Type) *layout {
	if known, ok := layouts.Load(t); ok {
		return known.(*layout)
	}
	l := new(layout)
	l.add(t, nil)
	layouts.Store(t, l)
	return l
}

// keysOf returns the keys of the struct that a pointer points at.
func keysOf(pointer any) []string {
	if t := reflect.TypeOf(pointer).Elem(); t.Kind() == reflect.Struct {
		return layoutOf(t).keys
	}
	return nil
}

func (l *layout) add(t reflect.Type, prefix []int) {
	for f := range t.Fields() {
		index := slices.Concat(prefix, f.Index)
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		switch {
		case f.Type == reflect.TypeFor[Mark]() && f.IsExported():
			l.marks = append(l.marks, index)
		case f.Anonymous && name == "" && f.Type.Kind() == reflect.Struct:
			l.add(f.Type, index)
		case f.IsExported() && name != "-":
			l.keys = append(l.keys, cmp.Or(name, f.Name))
			l.fields = append(l.fields, newField(index, f.Tag.Get("sheet")))
		}
	}
}

func newField(index []int, tag string) field {
	f := field{index: index}
	for option := range strings.SplitSeq(tag, ",") {
		switch name, value, _ := strings.Cut(option, "="); name {
		case "":
		case "required":
			f.required = true
		case "default":
			f.fallback = value
		case "min":
			f.min = value
		case "max":
			f.max = value
		case "oneof":
			f.oneOf = strings.Split(value, "|")
		default:
			panic(fmt.Sprintf("unknown option %q in a sheet tag", option))
		}
	}
	return f
}

// constant returns the value that a text in a tag stands for.
func constant(text string, t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	if err := (Mark{file: "sheet tag", node: scalar(text, 1)}).decode(v); err != nil {
		panic(err)
	}
	return v
}

// read decodes the field of a struct, and holds it to its options.
func (f field) read(m Mark, parent reflect.Value) error {
	v := parent.FieldByIndex(f.index)
	if err := m.decode(v); err != nil {
		return err
	}
	v = reflect.Indirect(v)
	if err := f.bound(m, v); err != nil || f.oneOf == nil {
		return err
	}
	if v.Kind() == reflect.String {
		return f.choose(m, v)
	}
	for i := range v.Len() {
		if err := f.choose(m.At(i), v.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

// choose gives a name the spelling of the tag.
func (f field) choose(m Mark, v reflect.Value) error {
	i, err := Pick("name", v.String(), f.oneOf)
	if err != nil {
		return m.faultf("%w", err)
	}
	v.SetString(f.oneOf[i])
	return nil
}

// bound holds a number, or the length of a list or text, to min and max.
func (f field) bound(m Mark, v reflect.Value) error {
	subject, found := "the value", m.Text()
	if k := v.Kind(); k == reflect.Slice || k == reflect.Map || k == reflect.String {
		subject, found, v = "the length", fmt.Sprint(v.Len()), reflect.ValueOf(v.Len())
	}
	if f.min != "" && number(v) < number(constant(f.min, v.Type())) {
		return m.faultf("%s must be at least %s, not %s", subject, f.min, found)
	}
	if f.max != "" && number(v) > number(constant(f.max, v.Type())) {
		return m.faultf("%s may be at most %s, not %s", subject, f.max, found)
	}
	return nil
}

func number(v reflect.Value) float64 { return v.Convert(reflect.TypeFor[float64]()).Float() }
