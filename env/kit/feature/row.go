// Package feature is the rows of numbers that networks and scripts read, and the
// arithmetic that fills them. None of it may decide a rule.
//
// A row is a struct of float32 fields, so a feature is named once, and its
// formula stands beside that name:
//
//	type unitRow struct {
//		side    float32 `about:"1 for an own unit, and -1 for an enemy's."`
//		inCover float32 `about:"1 if it is in cover."`
//	}
//
//	feature.Names[unitRow]() // side, in_cover
//	feature.About[unitRow]() // the two sentences
//	obs.Entities = feature.Append(obs.Entities, &unitRow{side: 1, inCover: feature.Flag(covered)})
//
// A struct within a row stands for its own fields. Models and scripts list the
// features that they read, so a field is never renamed, nor its meaning changed.
package feature

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unsafe"
)

// Names returns the names of a row's fields in snake case. It panics unless they are all float32.
func Names[Row any]() []string {
	return describe(reflect.TypeFor[Row](), func(field reflect.StructField) string { return snakeCase(field.Name) })
}

// About returns the "about" tags of a row's fields, in the order of their [Names].
func About[Row any]() []string {
	return describe(reflect.TypeFor[Row](), func(field reflect.StructField) string { return field.Tag.Get("about") })
}

func describe(row reflect.Type, text func(reflect.StructField) string) (texts []string) {
	for field := range row.Fields() {
		switch {
		case field.Type.Kind() == reflect.Float32:
			texts = append(texts, text(field))
		case field.Type.Kind() == reflect.Struct && field.Type.Size() > 0:
			texts = append(texts, describe(field.Type, text)...)
		default:
			panic(fmt.Sprintf("feature: %v.%s is not a float32, or a struct of them", row, field.Name))
		}
	}
	return texts
}

func snakeCase(name string) string {
	var snake strings.Builder
	for i, letter := range name {
		if unicode.IsUpper(letter) && i > 0 {
			snake.WriteByte('_')
		}
		snake.WriteRune(unicode.ToLower(letter))
	}
	return snake.String()
}

// Values returns the fields of a row, whose type has passed [Names], in the row's own memory.
func Values[Row any](row *Row) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(row)), unsafe.Sizeof(*row)/unsafe.Sizeof(float32(0)))
}

// Append appends a row's [Values] to those of earlier rows.
func Append[Row any](values []float32, row *Row) []float32 { return append(values, Values(row)...) }

// everything stands for a part of [env.Reads] that is nil. No row is wider.
var everything = slices.Repeat([]float32{1}, 1024)

// Read returns a part of [env.Reads] as the row that it ends with, so that a game can skip the work for a field that is 0.
func Read[Row any](part []float32) *Row {
	if part == nil {
		part = everything
	}
	var row Row
	return &Rows[Row](part[len(part)-len(Values(&row)):])[0]
}

// Rows returns the rows whose values have been appended, in the same memory.
func Rows[Row any](values []float32) []Row {
	var row Row
	return unsafe.Slice((*Row)(unsafe.Pointer(unsafe.SliceData(values))), len(values)/len(Values(&row)))
}
