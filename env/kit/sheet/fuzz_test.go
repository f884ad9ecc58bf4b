package sheet_test

import (
	"encoding"
	"fmt"
	"testing"

	"github.com/sandtable/sandtable/env/kit/sheet"
)

func FuzzValues(f *testing.F) {
	for _, text := range []string{"4+", "none", "-2.5”", "25 mm", "6ft.", "d6", "2D6-1", "4 × (D6+1)", "100xD100+999"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		readsBack[sheet.Need](t, text)
		readsBack[sheet.Length](t, text)
		readsBack[sheet.Dice](t, text)
	})
}

// readsBack checks that a text is refused, or gives a value that is written as it is read.
func readsBack[T comparable, P interface {
	*T
	encoding.TextUnmarshaler
}](t *testing.T, text string) {
	var value, again T
	if P(&value).UnmarshalText([]byte(text)) != nil {
		return
	}
	if err := P(&again).UnmarshalText(fmt.Append(nil, value)); err != nil || again != value {
		t.Errorf("%q gives %v, which reads back as %v: %v", text, value, again, err)
	}
}
