// Package docs holds the players' rulebooks, so that the page can show them.
package docs

import (
	"embed"
	"strings"
)

// Rulebooks has rules/GAME.md for each built-in game, and their pictures.
//
//go:embed rules
var Rulebooks embed.FS

// Title returns the heading of a game's rulebook, or else its name.
func Title(game string) string {
	text, err := Rulebooks.ReadFile("rules/" + game + ".md")
	if err != nil {
		return game
	}
	heading, _, _ := strings.Cut(string(text), "\n")
	return strings.Trim(heading, "#` \r")
}
