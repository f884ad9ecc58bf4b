// Package starters holds the starter bots that a contest's site offers, a folder each.
package starters

import "embed"

// Files has the folders.
//
//go:embed python c evolution
var Files embed.FS
