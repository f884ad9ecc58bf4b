// Package data holds what the built-in games ship: scenarios, armies, scripted
// weights, training recipes and models, in a folder for each game.
package data

import "embed"

// Files has a folder for each built-in game.
//
//go:embed */*
var Files embed.FS
