package web

import (
	"bytes"
	"fmt"
	"math"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/scene"
)

func (s *site) beginOnATable(game string, seats ...string) *match {
	c := gameForm{Scenario: file{Name: game}, Seating: Seating{Seats: [2]string(seats), Tabletop: true}}
	return s.open(ask[map[string]string](s, "games", c)["id"])
}

func (m *match) roll(dice string) {
	m.t.Helper()
	m.frame = ask[frame](m.site, m.path+"/roll", gameRequest{Token: m.Token, Dice: dice})
}

func TestDiceAreReadAsPeopleTypeThem(t *testing.T) {
	for _, c := range []struct {
		text  string
		sides int
		faces []int
	}{
		{"4 2 6", 6, []int{4, 2, 6}}, {"426", 6, []int{4, 2, 6}}, {" 4,2; 6 ", 6, []int{4, 2, 6}}, {"4+2", 6, []int{4, 2}},
		{"10 0 3", 10, []int{10, 10, 3}}, {"four", 6, nil}, {" , ", 6, nil},
	} {
		if faces, err := parseFaces(c.text, c.sides); !slices.Equal(faces, c.faces) || (err != nil) != (c.faces == nil) {
			t.Errorf("%q gives %v, %v", c.text, faces, err)
		}
	}
}

func TestAMistypedRollIsTakenBackEvenIfItEndedTheGame(t *testing.T) {
	m := newSite(t).beginOnATable("pig/short", Person, "scripted")
	for m.Result == nil {
		if m.Table.Throw == nil {
			m.do("play", "roll")
		}
		m = serve(t, m.Config).open(m.id())
		if status, _ := m.send(m.path+"/roll", gameRequest{Token: m.Token, Dice: "7"}); status != http.StatusUnprocessableEntity {
			t.Fatalf("a 7 gave status %d", status)
		}
		stale := gameRequest{Token: m.Token, Dice: "6"}
		m.roll("6")
		if status, _ := m.send(m.path+"/roll", stale); status != http.StatusConflict {
			t.Fatalf("the same roll again gave status %d", status)
		}
	}
	if !strings.Contains(m.Rating, "not rated") || !ask[frame](m.site, "records/game-"+m.id(), nil).Tabletop {
		t.Errorf("the game is not marked: %q", m.Rating)
	}
	shown, rolls := m.Seed, len(m.saved().Entries)
	if m.do("take-back", ""); m.saved().Dice.Seed.String() == shown || m.Seed != "" {
		t.Error("the game goes on with a seed that has been shown")
	}
	if m.do("take-back", ""); m.Table.Throw == nil || len(m.saved().Entries) != rolls-2 {
		t.Fatalf("two rolls back from %d, the game has %d", rolls, len(m.saved().Entries))
	}
	m.roll("6")
	m.do("play", "roll")
	if m.roll("1"); m.Result != nil || m.Seat != 1 {
		t.Errorf("after a 1 in place of the last 6, seat %d is next", m.Seat)
	}
	if status, _ := m.send("records/game-"+m.id(), nil); status == http.StatusOK {
		t.Error("the record of a game that goes on again is still shown")
	}
	m.do("advance", "")
	m.roll("")
	if _, err := env.Replay(must(catalogue.Rules("pig")), m.saved()); err != nil {
		t.Error(err)
	}
}

func TestAnActionIsUndoneUntilItsFirstDie(t *testing.T) {
	m := newSite(t).beginOnATable("pig", Person, Person)
	for m.Table.Throw != nil {
		m.roll("3")
	}
	before := m.Token
	m.do("play", "roll")
	if m.do("undo", ""); m.Token != before || m.Table.Throw != nil {
		t.Error("the roll is still asked for")
	}
}

var (
	measured = regexp.MustCompile(`([\d.]+)\D* from (west|east) and ([\d.]+)\D* from (south|north)`)
	square   = regexp.MustCompile(`(?:to|at) ([a-z])(\d+)$`)
)

// follow does to a table what an order's words say, and nothing else.
func follow(table map[string][2]float64, c change, size [2]float64) {
	if strings.HasPrefix(c.Words, "Take off") {
		delete(table, c.Piece)
	} else if m := square.FindStringSubmatch(c.Words); m != nil {
		table[c.Piece] = [2]float64{float64(m[1][0]-'a') + 0.5, must(strconv.ParseFloat(m[2], 64)) - 0.5}
	} else if m := measured.FindStringSubmatch(c.Words); m != nil {
		var at [2]float64
		for axis, far := range []string{"east", "north"} {
			if at[axis] = must(strconv.ParseFloat(m[1+2*axis], 64)); m[2+2*axis] == far {
				at[axis] = size[axis] - at[axis]
			}
		}
		table[c.Piece] = at
	}
}

// Someone who only reads the orders keeps their table as the program has it, and is asked for no secret roll.
func TestTheOrdersCanBeFollowedWithATapeMeasure(t *testing.T) {
	for _, name := range wargames {
		m := newSite(t, seeded).beginOnATable(name, Person, "scripted")
		table, moves := map[string][2]float64{}, 0
		for _, p := range parts[measurements](m.Scene).Pieces {
			table[p.ID] = p.At
		}
		for m.Result == nil && moves < 8 {
			if wanted := m.Table.Throw; wanted == nil {
				m.step()
			} else if m.roll(""); !must(m.liveGame(m.id())).timeline.inTheOpen(wanted.Label) {
				t.Fatalf("%s asks for the secret roll %q", name, wanted.Label)
			}
			shown := parts[measurements](m.Scene)
			for _, gameRequest := range m.Table.Orders {
				for _, c := range gameRequest.Changes {
					if c.Piece != "" {
						follow(table, c, shown.Size)
					}
				}
				if slices.ContainsFunc(gameRequest.Changes, func(c change) bool { return c.From != nil && c.To != nil }) {
					moves++
				}
			}
			astray := func(p scene.Piece) bool {
				at, there := table[p.ID]
				return !there || math.Hypot(at[0]-p.At[0], at[1]-p.At[1]) > 0.15
			}
			if i := slices.IndexFunc(shown.Pieces, astray); i >= 0 || len(table) != len(shown.Pieces) {
				t.Fatalf("%s: after %+v the table has %v, and not %v", name, m.Table.Orders, table, shown.Pieces)
			}
		}
		if moves == 0 {
			t.Errorf("%s: nothing moved", name)
		}
	}
}

func TestObjectivesThatTheAILaysAreMeasuredOut(t *testing.T) {
	m := newSite(t, seeded).beginOnATable("blitzkrieg", "scripted", "scripted")
	// The first mark is the Attacker's edge. A bunker is a piece, and no mark.
	for len(parts[measurements](m.Scene).Marks) < 2 {
		if m.Table.Throw != nil {
			m.roll("")
		} else {
			m.step()
		}
	}
	shown, table := parts[measurements](m.Scene), map[string][2]float64{}
	follow(table, m.Table.Orders[0].Changes[0], shown.Size)
	laid := shown.features()[len(shown.Ground)].Points[0]
	if at := table[""]; math.Hypot(at[0]-laid[0], at[1]-laid[1]) > 0.1 {
		t.Errorf("%+v does not lead to %v", m.Table.Orders, laid)
	}
}

func TestFacingsAreGivenFromTheCompass(t *testing.T) {
	for facing, want := range map[float64]string{0: "east", 20: "20° north of east", 100: "10° west of north", 350: "10° south of east", -90: "south"} {
		if got := new(measurements).Facing(&scene.Piece{Facing: facing}); got != ", facing "+want {
			t.Errorf("%v is %q", facing, got)
		}
	}
}

// firefight has two units in range of each other from the start.
const firefight = `rules: evolution
table: [24, 30]
objectives: 0
armies:
  - {name: Blue, units: [{name: squad, models: [3 x regular]}]}
  - {name: Red, units: [{name: patrol, models: [4 x regular]}]}
`

func TestThePagePlaysATurnOnARealTable(t *testing.T) {
	b := visit(launch(t), newSite(t, seeded))
	b.upload(".game-form input[type=file]", "firefight.yaml", firefight)
	b.shows("select", "firefight.yaml")
	b.choose("Where", "real table")
	b.choose("Opponent", "Script")
	b.press(".begin", "")
	b.press(".to-battle", "")
	id := b.gameID()
	saved := func() *env.Record { return must(readSave(b.savePath(id))).Record }
	b.shows(".badge", "Tabletop")

	b.shows(".wanted", "D6")
	b.do(chromedp.KeyEvent("2\r"))
	b.press(".take-back:enabled", "")
	b.press(`[data-face="6"]`, "")
	b.press(`[data-face="1"]`, "")
	b.shows(".prompt", "Your decision")
	if dice := saved().Entries[0].Dice; !slices.Equal(dice, []int{6, 1}) {
		t.Fatalf("the roll-off was %v", dice)
	}

	// From here on every die shows 3. Blue shoots when it can, and corrects one of Red's models.
	var shot, corrected bool
	for tries := 0; !strings.Contains(b.text(`document.querySelector(".clock").textContent`), "Turn 2"); tries++ {
		if tries == 60 {
			t.Fatalf("the turn does not end: %+v", saved().Entries)
		}
		switch control := await[string](b, `[".faces", "button.done", ".set-up", ".ask"].find((s) => document.querySelector(".bar " + s))`); {
		case control == ".faces":
			count := b.open(id).Table.Throw.Count
			b.do(chromedp.KeyEvent(strings.Repeat("3", count) + "\r"))
		case control != ".ask":
			b.press(control, "")
		case !corrected:
			b.press(".correct", "")
			b.perform("drag 2.1 12,15")
			b.press(".place", "")
			b.shows(".change", "from north")
			b.press(".finish", "")
			corrected = true
		case !shot && slices.ContainsFunc(b.open(id).Menu, func(o option) bool { return strings.HasPrefix(o.Action, "shoot") }):
			b.perform("unit 1; tool shoot; on 2.1; odds; confirm")
			shot = true
		default:
			b.perform("unit 1")
			b.press(".bar [data-action]", "")
			if await[string](b, `String(!!document.querySelector(".bubble.settled:not([hidden]) .warning"))`) == "true" {
				b.press(".confirm", "")
			}
		}
		await[bool](b, "true")
	}

	record := saved()
	if _, err := env.Replay(must(catalogue.Rules("evolution")), record); err != nil || !record.Tabletop || !shot {
		t.Fatalf("the record does not hold, or Blue never shot: %v", err)
	}
	var told bytes.Buffer
	for _, entry := range record.Entries[1:] {
		fmt.Fprintln(&told, entry.Type, entry.Seat, entry.Action, entry.Dice)
		if slices.Contains(entry.Typed, false) || len(entry.Typed) != len(entry.Dice) || slices.ContainsFunc(entry.Dice, func(face int) bool { return face != 3 }) {
			t.Errorf("%q rolled %v, which were not typed", entry.Action, entry.Dice)
		}
	}
	for _, want := range []string{`correction \d place 2.1 1[12]\S*,1[45]`, `action 0 shoot .*\[3`, `action 1 shoot .*\[3`} {
		if !regexp.MustCompile(want).Match(told.Bytes()) {
			t.Errorf("no entry is like %s in\n%s", want, &told)
		}
	}
}
