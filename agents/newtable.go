package agents

import "github.com/sandtable/sandtable/env"

// NewTable is [NewArena], under the name that env/acw/usage_test.go calls it by.
func NewTable(game env.Game, a, b *Player) *Arena { return NewArena(game, a, b) }
