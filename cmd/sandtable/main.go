// Sandtable plays, learns and rates dice-driven tabletop wargames.
package main

import "github.com/sandtable/sandtable/cmd"

func main() { cmd.Main() }
