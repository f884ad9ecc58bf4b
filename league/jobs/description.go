package jobs

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/bot"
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

// A Description is a game or a player as an order's body names it. Its JSON is only
// for a [Site] of the same release.
type Description struct {
	text  []byte
	files []File
	bot   bool
}

// MarshalJSON leaves the files out: [Order.Include] sends them.
func (d Description) MarshalJSON() ([]byte, error) { return d.text, nil }

// UnmarshalJSON keeps the text for a [Site] to read.
func (d *Description) UnmarshalJSON(text []byte) error {
	*d = Description{text: bytes.Clone(text)}
	return nil
}

// Include adds to the order what some descriptions in its body need.
func (o *Order) Include(descriptions ...Description) {
	for _, d := range descriptions {
		o.Files, o.Bots = append(o.Files, d.files...), o.Bots || d.bot
	}
}

type gameTerms struct {
	Name     string `json:"name"`
	Rules    string `json:"rules"`
	Edition  string `json:"edition"`
	Scenario File   `json:"scenario"`
	// Text, if set, is the content of that file.
	Text string `json:"text,omitempty"`
}

// DescribeGame returns what [Site.Game] turns back into the game.
func DescribeGame(game env.Game) (Description, error) { return describeGame(game, 0) }

// DescribeTrial is [DescribeGame] for a scenario of few games, which travels in the order unless it is large.
func DescribeTrial(game env.Game) (Description, error) {
	const large = 32 << 10
	return describeGame(game, large)
}

func describeGame(game env.Game, mostInOrder int) (d Description, err error) {
	scenario, err := game.Scenario.MarshalJSON()
	if err != nil {
		return d, err
	}
	d.files = []File{NewFile(scenario)}
	terms := gameTerms{Name: game.Name, Rules: game.Rules.Name, Edition: edition(game.Rules), Scenario: d.files[0]}
	if len(scenario) <= mostInOrder {
		d.files, terms.Text = nil, string(scenario)
	}
	d.text, err = json.Marshal(terms)
	return d, err
}

// edition is all of a rule set that two machines must agree on.
func edition(rules *env.Rules) string {
	return fmt.Sprintf("rules version %d, menu version %d and features %.4x",
		rules.Version, rules.MenuVersion, sha256.Sum256(fmt.Appendf(nil, "%q", rules.Features)))
}

type playerTerms struct {
	Spec     string `json:"spec"`
	Identity string `json:"identity"`
	// Files holds the model, script or submitted bot that the spec names, by option.
	Files map[string]File `json:"files,omitempty"`
	// Bot is set for an outside program that is not confined. Its files do not travel.
	Bot bool `json:"bot,omitempty"`
	// Clock, Memory and Dir are a bot's [agents.Options].
	Clock  bot.Clock  `json:"clock,omitzero"`
	Memory bot.Memory `json:"memory,omitzero"`
	Dir    string     `json:"dir,omitempty"`
}

// DescribePlayer returns what [Site.Player] turns back into a player that was made with some options.
func DescribePlayer(player *agents.Player, options agents.Options) (d Description, err error) {
	p := playerTerms{Spec: player.Spec, Identity: player.Identity, Files: map[string]File{}}
	switch {
	case agents.IsSubmitted(player.Spec):
		p.Clock, p.Memory = options.Clock, cmp.Or(options.BotMemory, bot.DefaultMemory)
	case player.Clocked:
		p.Clock, p.Dir, p.Bot, d.bot = options.Clock, options.Dir, true, true
	}
	for option, content := range player.Files {
		p.Files[option] = NewFile(content)
		d.files = append(d.files, p.Files[option])
	}
	d.text, err = json.Marshal(p)
	return d, err
}
