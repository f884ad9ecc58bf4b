// Package docs holds the players' rulebooks, so that the page can show them.
package docs

import "embed"

// Rulebooks has rules/GAME.md for each built-in game, and their pictures.
//
//go:embed rules
var Rulebooks embed.FS
