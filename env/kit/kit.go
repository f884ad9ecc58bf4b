// Package kit holds no code. Its folders are the parts that wargames share, for
// the built-in games and for yours.
//
//	table     lengths, points, angles and shapes, in integers
//	terrain   the terrain of a scenario, and what it does to moves and to sight
//	sheet     scenario and army files
//	notation  reading action text
//	phrase    the wording of events and reasons
//	hash      the hash of a state
//	feature   named rows of features, and their arithmetic
//	scene     what the page draws, and the gestures that make actions
//
// The manual's page "Add a game" builds a game from them.
package kit
