package strict

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// isRoster reports whether a file is from BattleScribe, the usual builder of army lists, zipped or not.
func isRoster(name string, text []byte) bool {
	return slices.Contains([]string{".ros", ".rosz"}, strings.ToLower(filepath.Ext(name))) || roster.Match(text)
}

var (
	roster = regexp.MustCompile(`^\x{feff}?\s*(<\?xml[^>]*>\s*)?<roster\b`)
	// version matches the directive of YAML 1.2, which only comments and other directives may come before.
	version = regexp.MustCompile(`^(\x{feff}?(?:[ \t]*(?:[#%].*)?\r?\n)*?%YAML[ \t]+1\.)2\b`)
	// escape matches a backslash that is escaped, or a UTF-16 surrogate pair.
	escape = regexp.MustCompile(`\\\\|\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w`)
)

// forParser rewrites, within their lines, two things that YAML 1.2 allows and the parser
// refuses: its own version number, and the pairs in which JSON writes a letter such as an emoji.
func forParser(text []byte) []byte {
	if !json.Valid(bytes.TrimPrefix(text, []byte("\ufeff"))) {
		return version.ReplaceAll(text, []byte("${1}1"))
	}
	return escape.ReplaceAllFunc(text, func(escaped []byte) []byte {
		var letter string
		if json.Unmarshal(fmt.Appendf(nil, `"%s"`, escaped), &letter) != nil || letter == `\` {
			return escaped
		}
		return []byte(letter)
	})
}
