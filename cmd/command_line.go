package cmd

import (
	"regexp"
	"runtime"
	"strings"

	"github.com/kballard/go-shellquote"
)

// commandLine writes words so that the user can paste them into a shell.
func commandLine(words ...string) string {
	if runtime.GOOS == "windows" {
		return windowsCommandLine(words)
	}
	return shellquote.Join(words...)
}

var plainOnWindows = regexp.MustCompile(`^[\pL\pN_.:=/\\~+-]+$`)

// windowsCommandLine suits both cmd and PowerShell, in which a backslash is an ordinary character.
func windowsCommandLine(words []string) string {
	written := make([]string, len(words))
	for i, word := range words {
		written[i] = word
		if !plainOnWindows.MatchString(word) {
			written[i] = `"` + word + `"`
		}
	}
	return strings.Join(written, " ")
}
