package web

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/scene"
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
	Scene *scene.Scene `json:"scene,omitempty"`
	View  any          `json:"view,omitempty"`
	Cells *scene.Cells `json:"cells,omitempty"`
	// Trace is the drawing of the action that led here.
	Trace *scene.Trace `json:"trace,omitempty"`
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
	// Undo is set if a decision can be taken back.
	Undo *undoPoint `json:"undo,omitempty"`
	// Rated is set while the game counts, and Rating says how it did once it is over.
	Rated  bool   `json:"rated,omitempty"`
	Rating string `json:"rating,omitempty"`
	// Table is set in a game on a real table.
	Table *realTable `json:"table,omitempty"`
	// Public tells the new steps to both of two people who have secrets, while the screen is covered.
	Public []line `json:"public,omitempty"`
	// Briefing is set until the battle begins, and Newcomer then if the game's lessons are to be offered.
	Briefing bool `json:"briefing,omitempty"`
	Newcomer bool `json:"newcomer,omitempty"`
	// Answers holds the viewer's standing answers, by routine.
	Answers map[string]string `json:"answers,omitempty"`
	// NextOpponent is who the matched opponent is after this game.
	NextOpponent string `json:"nextOpponent,omitempty"`
	Guide        *guide `json:"guide,omitempty"`
}

// An option is a menu entry.
type option struct {
	Action string `json:"action"`
	Words  string `json:"words"`
}

func (f *frame) draw(state env.State, deciding bool) {
	if drawer, ok := state.(scene.Drawer); ok {
		// Two people at one screen share a view of the table, which does not turn round between them.
		from := f.Viewer
		if f.People == [2]bool{true, true} {
			from = env.Nobody
		}
		f.Scene = new(drawer.Scene(from))
		if !deciding {
			f.Scene.Decision = nil
		}
	} else {
		f.View = state.View()
	}
	if grid, ok := state.(scene.Grid); ok {
		f.Cells = new(grid.Cells())
	}
}

// viewer returns the seat whose secrets the screen may show: that of the one
// person, or of whichever of two is to decide. Onlookers and finished games have none to keep.
func (g *liveGame) viewer() env.Seat {
	switch people := g.people(); {
	case people[0] && people[1]:
		return g.referee.Seat()
	case people[0]:
		return 0
	case people[1]:
		return 1
	}
	return env.Nobody
}

// view returns the position as the screen may know it.
func (g *liveGame) view() env.State {
	if g.referee.Seat() == env.Nobody {
		return g.timeline.position(len(g.timeline.steps))
	}
	return g.timeline.view(len(g.timeline.steps), g.viewer())
}

// deciding reports whether a person is to decide.
func (g *liveGame) deciding() bool {
	seat := g.referee.Seat()
	return seat != env.Nobody && g.people()[seat] && !g.rolling()
}

// token names the position by the steps that the screen has seen, so that it
// outlives a restart and gives no secret away.
func (g *liveGame) token() string {
	hash, viewer := sha256.New(), g.viewer()
	fmt.Fprintln(hash, g.referee.Seat())
	for i := range g.timeline.steps {
		if st := &g.timeline.steps[i]; st.seenBy(viewer) {
			fmt.Fprintln(hash, st.Action)
			// Typed dice may be taken back, and the same actions then lead elsewhere.
			if st.Typed != nil {
				l, _ := g.timeline.line(st, viewer)
				fmt.Fprintln(hash, l.Rolls)
			}
		}
	}
	if g.rolling() {
		l, _ := g.timeline.line(g.waiting(), viewer)
		fmt.Fprintln(hash, l)
	}
	return hex.EncodeToString(hash.Sum(nil)[:8])
}

// A cursor is how far the page has followed a game.
type cursor struct {
	steps  int
	viewer env.Seat
	// live is false for a page that has yet to be shown the game.
	live bool
}

func (g *liveGame) now() cursor { return cursor{len(g.timeline.steps), g.viewer(), true} }

// frame shows the game to a page that has followed it to a cursor, which is zero for a new page.
func (g *liveGame) frame(since cursor) *frame {
	f := &frame{
		Game: title(g.Game), Rules: g.rules.Name, Players: g.Record.Players, Seat: g.referee.Seat(), Viewer: g.viewer(),
		Result: g.Record.Result, Commitment: g.Record.Dice.Commitment, Notice: g.notice,
		Token: g.token(), People: g.people(), Secrets: g.rules.Secrets, Rating: g.Rating,
		Rated: g.counts() && g.Unrated == "", Tabletop: g.Record.Tabletop && g.Exercise == nil,
		Briefing: g.Unbriefed, NextOpponent: g.NextOpponent, Guide: g.guide(),
	}
	f.Newcomer = f.Briefing && g.Exercise == nil && g.server.isNewcomer(g.rules)
	if f.Viewer != env.Nobody {
		f.Answers = maps.Clone(g.Answers[f.Viewer])
	}
	if g.rules.Secrets && f.People == [2]bool{true, true} && since.live {
		f.Public = g.timeline.publicLog(since.steps)
	}
	g.notice = ""
	if since.steps < len(g.timeline.steps) && since.live && g.timeline.steps[since.steps].seenBy(f.Viewer) {
		f.Trace = g.timeline.steps[since.steps].drawing
	}
	if g.rules.Secrets && since.viewer != f.Viewer {
		since = cursor{}
	}
	f.Log, f.Whole = g.timeline.log(f.Viewer, max(since.steps, g.Exercise.start())), !since.live
	if f.Tabletop {
		f.Table = g.realTable(since.steps, f.Whole)
	}
	view := g.view()
	deciding := g.deciding() && !g.exerciseDone()
	f.draw(view, deciding)
	if deciding {
		for entry := range view.Menu() {
			o := option{Action: view.Text(entry)}
			o.Words, _ = describe(view, o.Action)
			f.Menu = append(f.Menu, o)
		}
	}
	if g.Exercise.scripted() {
		f.Commitment = "" // Its dice are scripted.
	}
	if f.Result != nil {
		f.Seed = g.Record.Dice.Seed.String()
	} else {
		f.Undo = g.undoPoint()
	}
	return f
}
