package jobs

import (
	"crypto/sha256"
	"fmt"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
)

// A File is content that orders name by its hash, so that it travels once. As
// JSON it is the hash alone.
type File struct {
	Hash    string `json:"hash"`
	Content []byte `json:"-"`
}

// NewFile hashes content, which must not change afterwards.
func NewFile(content []byte) File {
	return File{Hash: fmt.Sprintf("%x", sha256.Sum256(content)), Content: content}
}

// A Game is an [env.Game] as an order names it. [Site.Game] turns it back.
type Game struct {
	Name     string `json:"name"`
	Rules    string `json:"rules"`
	Edition  string `json:"edition"`
	Scenario File   `json:"scenario"`
}

// DescribeGame returns a game's description.
func DescribeGame(game env.Game) (Game, error) {
	scenario, err := game.Scenario.MarshalJSON()
	return Game{Name: game.Name, Rules: game.Rules.Name, Edition: edition(game.Rules), Scenario: NewFile(scenario)}, err
}

// edition is all of a rule set that two machines must agree on.
func edition(rules *env.Rules) string {
	return fmt.Sprintf("rules version %d, menu version %d and features %.4x",
		rules.Version, rules.MenuVersion, sha256.Sum256(fmt.Appendf(nil, "%q", rules.Features)))
}

// A Player is an [agents.Player] as an order names it. [Site.Player] turns it back.
type Player struct {
	Spec     string `json:"spec"`
	Identity string `json:"identity"`
	// Files holds the model or script that the spec names, by option.
	Files map[string]File `json:"files,omitempty"`
	// Bot is set for an outside program. Its files do not travel.
	Bot bool `json:"bot,omitempty"`
	// Clock and Dir are a bot's [agents.Options].
	Clock agents.Clock `json:"clock,omitzero"`
	Dir   string       `json:"dir,omitempty"`
}

// DescribePlayer returns the description of a player that was made with some options.
func DescribePlayer(player *agents.Player, options agents.Options) Player {
	p := Player{Spec: player.Spec, Identity: player.Identity, Files: map[string]File{}, Bot: player.Clocked}
	if p.Bot {
		p.Clock, p.Dir = options.Clock, options.Dir
	}
	for option, content := range player.Files {
		p.Files[option] = NewFile(content)
	}
	return p
}

// Include adds what a player needs to the order.
func (o *Order) Include(p Player) {
	o.Bots = o.Bots || p.Bot
	for _, file := range p.Files {
		o.Files = append(o.Files, file)
	}
}
