package env

import "github.com/sandtable/sandtable/env/internal/strict"

// Decode reads a scenario or army file for the named rules into a pointer to a
// struct, by its json tags, so that one struct both reads and marshals.
//
// Keys are blind to letter case, spaces, hyphens and underscores. An unknown or
// repeated key is an error, and every error names the file and the line. What
// the file leaves out keeps its value. The keys "rules" and "version" are always
// allowed, and checked; a field for either is filled in. A plain value goes to
// a field's UnmarshalText, if it has one. Other fields are texts, numbers, bools,
// and structs, pointers, lists and maps of such; it panics on any other, or on a bad tag.
//
// A field's "sheet" tag holds options, separated by commas:
//
//	required     the key must be given
//	default=V    the value of a key that is left out (do not pair it with omitempty)
//	min=V,max=V  bounds on a number, or on the length of a list, map or text
//	oneof=a|b    the names that a text, or each of a list of texts, may be
func (f File) Decode(rules string, into any) error { return Source{File: f}.Decode(rules, into) }

// Decode is [File.Decode] for a scenario. Under [WithSetUp] it also takes the key "setup".
func (s Source) Decode(rules string, into any) error {
	root, err := strict.Parse(s.Name, s.Text)
	if err != nil {
		return err
	}
	if s.setUp != nil && root.Has(setUpKey) {
		*s.setUp, root = root.At(setUpKey), root.Without(setUpKey)
	}
	return root.DecodeSheet(rules, into)
}
