package web

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/sandtable/sandtable/env"
)

// A frame is all that the page shows of one position.
type frame struct {
	Game    string    `json:"game"`
	Rules   string    `json:"rules"`
	Players [2]string `json:"players"`
	// Seat decides next, and Viewer is the seat whose knowledge this is.
	Seat   env.Seat `json:"seat"`
	Viewer env.Seat `json:"viewer"`
	// Scene is the drawing of the position. A game without one has its View.
	Scene any `json:"scene,omitempty"`
	View  any `json:"view,omitempty"`
	// Trace is the drawing of the action that led here.
	Trace any `json:"trace,omitempty"`
	// Log goes on from the log that the page has, unless it is Whole.
	Log    []line      `json:"log"`
	Whole  bool        `json:"whole"`
	Result *env.Result `json:"result,omitempty"`
	// Commitment is the hash of the dice's seed. The Seed follows once the game is over.
	Commitment string `json:"commitment,omitempty"`
	Seed       string `json:"seed,omitempty"`
	Notice     string `json:"notice,omitempty"`
	Tabletop   bool   `json:"tabletop,omitempty"`

	// The rest is for a game in play. Token names the position in the requests that change it.
	Token   string   `json:"token,omitempty"`
	People  [2]bool  `json:"people"`
	Secrets bool     `json:"secrets,omitempty"`
	Menu    []option `json:"menu,omitempty"`
	// Undo is set if a decision can be taken back, and Answered if an agent's would go with it.
	Undo     bool `json:"undo,omitempty"`
	Answered bool `json:"answered,omitempty"`
	// Rated is set while the game counts, and Rating says how it did once it is over.
	Rated  bool   `json:"rated,omitempty"`
	Rating string `json:"rating,omitempty"`
	// Table is set in a game on a real table.
	Table *realTable `json:"table,omitempty"`
}

// An option is a menu entry.
type option struct {
	Action string `json:"action"`
	Words  string `json:"words"`
}

func (f *frame) draw(state env.State, deciding bool) {
	if p := present(state); p != nil {
		// Two people at one screen share a view of the table, which does not turn round between them.
		from := f.Viewer
		if f.People == [2]bool{true, true} {
			from = env.Nobody
		}
		f.Scene = p.Scene(from, deciding)
	} else {
		f.View = state.View()
	}
}

// viewer returns the seat whose secrets the screen may show: that of the one
// person, or of whichever of two is to decide. Onlookers and finished games have none to keep.
func (b *battle) viewer() env.Seat {
	switch people := b.people(); {
	case people[0] && people[1]:
		return b.referee.Seat()
	case people[0]:
		return 0
	case people[1]:
		return 1
	}
	return env.Nobody
}

// view returns the position as the screen may know it.
func (b *battle) view() env.State {
	if b.referee.Seat() == env.Nobody {
		return b.story.position(len(b.story.steps))
	}
	return b.story.view(len(b.story.steps), b.viewer())
}

// deciding reports whether a person is to decide.
func (b *battle) deciding() bool {
	seat := b.referee.Seat()
	return seat != env.Nobody && b.people()[seat] && !b.rolling()
}

// token names the position by the steps that the screen has seen, so that it
// outlives a restart and gives no secret away.
func (b *battle) token() string {
	hash, viewer := sha256.New(), b.viewer()
	fmt.Fprintln(hash, b.referee.Seat())
	for i := range b.story.steps {
		if st := &b.story.steps[i]; st.seenBy(viewer) {
			fmt.Fprintln(hash, st.Action)
			// Typed dice may be taken back, and the same actions then lead elsewhere.
			if st.Typed != nil {
				l, _ := b.story.line(st, viewer)
				fmt.Fprintln(hash, l.Rolls)
			}
		}
	}
	if b.rolling() {
		l, _ := b.story.line(b.waiting(), viewer)
		fmt.Fprintln(hash, l)
	}
	return hex.EncodeToString(hash.Sum(nil)[:8])
}

// A moment is how far the page has followed a game.
type moment struct {
	steps  int
	viewer env.Seat
}

func (b *battle) now() moment { return moment{len(b.story.steps), b.viewer()} }

// frame shows the game to a page that has followed it to a moment, which is zero for a new page.
func (b *battle) frame(since moment) *frame {
	f := &frame{
		Game: title(b.Game), Rules: b.rules.Name, Players: b.Record.Players, Seat: b.referee.Seat(), Viewer: b.viewer(),
		Result: b.Record.Result, Commitment: b.Record.Dice.Commitment, Notice: b.notice,
		Token: b.token(), People: b.people(), Secrets: b.rules.Secrets, Rating: b.Rating,
		Rated: b.counts() && b.Unrated == "", Tabletop: b.Record.Tabletop,
	}
	b.notice = ""
	if since.steps < len(b.story.steps) && since != (moment{}) && b.story.steps[since.steps].seenBy(f.Viewer) {
		f.Trace = b.story.steps[since.steps].drawing
	}
	if b.rules.Secrets && since.viewer != f.Viewer {
		since.steps = 0
	}
	f.Log, f.Whole = b.story.log(f.Viewer, since.steps), since.steps == 0
	if f.Tabletop {
		f.Table = b.realTable(since.steps)
	}
	view := b.view()
	f.draw(view, b.deciding())
	if b.deciding() {
		for entry := range view.Menu() {
			o := option{Action: view.Text(entry)}
			o.Words, _ = tell(view, o.Action)
			f.Menu = append(f.Menu, o)
		}
	}
	if f.Result != nil {
		f.Seed = b.Record.Dice.Seed.String()
	} else {
		steps, answered := b.undoPoint()
		f.Undo, f.Answered = steps >= 0, answered
	}
	return f
}
