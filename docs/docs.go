// Package docs holds the manual, so that the page can show each game's rulebook.
package docs

import "embed"

// Pages has a Markdown file for each topic. A game's rulebook bears its name.
//
//go:embed *.md
var Pages embed.FS
