package printout

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/sandtable/sandtable/docs"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// keys is a mapping of a scenario file.
type keys = map[string]any

// A battle is all that is printed of a drawn scenario.
type battle struct {
	rules *env.Rules
	// title names the scenario, and footer says how to come by it again.
	title, footer string
	// keys is its file, and usual that of the game's default scenario.
	keys, usual keys
	// start is the scene before any set-up. Deployed, if it has one, is what both seats know after it.
	start    scene.Scene
	deployed *scene.Scene
	layout   scene.Layout
	kinds    []scene.Kind
	armies   [2]army
}

// An army is one seat's roster.
type army struct {
	side  scene.Side
	name  string
	keys  keys
	cards []scene.Card
	// priceList says that the cards are not its units, but what it may buy.
	priceList bool
}

func gather(catalogue *games.Catalogue, game env.Game, seed string) (*battle, error) {
	drawn := Draw(game, seed)
	b := &battle{rules: game.Rules}
	written, err := keysOf(game.Scenario)
	if err != nil {
		return nil, err
	}
	if b.keys, err = keysOf(drawn); err != nil {
		return nil, err
	}
	b.title = docs.Title(game.Rules.Name) + ": " + cmp.Or(words(b.keys["name"]), nameOf(game))
	b.footer = b.title
	if fmt.Sprint(written) != fmt.Sprint(b.keys) {
		b.footer = fmt.Sprintf("Drawn with --seed %s · %s", seed, b.title)
	}
	if _, ok := b.keys["setup"]; ok {
		b.deployed = PublicScene(drawn.Start())
		if drawn, err = b.withoutSetUp(catalogue); err != nil {
			return nil, err
		}
	}
	if err := b.look(drawn); err != nil {
		return nil, err
	}
	usual, err := catalogue.Load(env.File{Name: game.Rules.Name}, nil)
	if err != nil {
		return nil, err
	}
	b.usual, err = keysOf(usual.Scenario)
	return b, err
}

// keysOf returns a scenario's file, with its numbers as they are written.
func keysOf(scenario env.Scenario) (file keys, err error) {
	text, err := scenario.MarshalJSON()
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return file, decoder.Decode(&file)
}

// nameOf names a scenario by its file, or by what follows the game's name.
func nameOf(game env.Game) string {
	if strings.EqualFold(game.Name, game.Rules.Name) {
		return "Default scenario"
	}
	file := path.Base(filepath.ToSlash(game.Name))
	return heading(strings.TrimSuffix(file, path.Ext(file)))
}

// heading turns a key or a name such as "stone-wall" into words.
func heading(name string) string {
	return phrase.Title(strings.NewReplacer("_", " ", "-", " ").Replace(cmp.Or(name, "untitled")))
}

func (b *battle) withoutSetUp(catalogue *games.Catalogue) (env.Scenario, error) {
	delete(b.keys, "setup")
	text, err := json.Marshal(b.keys)
	if err != nil {
		return nil, err
	}
	game, err := catalogue.Load(env.File{Name: "the scenario without its set-up", Text: text}, nil)
	if err != nil {
		return nil, err
	}
	return game.Scenario.Draw(env.Seed{}.Rand()), nil
}

// PublicScene draws a position without either seat's secrets, as both players read the pages.
func PublicScene(state env.State) *scene.Scene {
	if secretive, ok := state.(env.Secretive); ok {
		secretive.Hide(0)
		secretive.Hide(1)
	}
	if drawer, ok := state.(scene.Drawer); ok {
		return new(drawer.Scene(env.Nobody))
	}
	return nil
}

// look reads the table and the armies of a drawn scenario without a set-up.
func (b *battle) look(scenario env.Scenario) error {
	state := scenario.Start()
	drawer, ok := state.(scene.Drawer)
	if !ok {
		return fmt.Errorf("%s has no table or armies to print", b.rules.Name)
	}
	b.start = drawer.Scene(env.Nobody)
	if editor, ok := scenario.(scene.Editor); ok {
		b.layout, b.kinds = editor.Layout(), editor.Kinds()
	}
	mustered, ok := state.(env.Mustered)
	unbought := ok && len(mustered.Units()) == 0
	files, _ := b.keys["armies"].([]any)
	for seat, side := range b.start.Sides {
		a := army{side: side, priceList: unbought}
		if seat < len(files) {
			a.keys, _ = files[seat].(keys)
		}
		a.name = cmp.Or(words(a.keys["name"]), side.Army, "an army")
		for _, card := range b.start.Cards {
			if card.Seat == env.Seat(seat) {
				a.cards = append(a.cards, card)
			}
		}
		b.armies[seat] = a
	}
	return nil
}

// title names an army with its side, such as "Blue, the Attacker: Spearhead".
func (a *army) title() string {
	side := a.side.Name
	if a.side.Role != "" {
		side += ", the " + a.side.Role
	}
	return side + ": " + phrase.Title(a.name)
}
