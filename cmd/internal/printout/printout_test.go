package printout

import (
	"bytes"
	"context"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io/fs"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/docs"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

var (
	catalogue = games.New()
	wargames  = []string{"evolution", "world-at-war", "battle", "acw", "blitzkrieg"}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func load(name, text string) env.Game {
	file := env.File{Name: name}
	if text != "" {
		file.Text = []byte(text)
	}
	return must(catalogue.Load(file, nil))
}

// A printedPage is what Poppler reads on a page, in points.
type printedPage struct {
	Width  float64 `xml:"width,attr"`
	Height float64 `xml:"height,attr"`
	Words  []struct {
		Text   string  `xml:",chardata"`
		Left   float64 `xml:"xMin,attr"`
		Right  float64 `xml:"xMax,attr"`
		Top    float64 `xml:"yMin,attr"`
		Bottom float64 `xml:"yMax,attr"`
	} `xml:"word"`
}

func pdfToText(t *testing.T, made Printout, flag string) []byte {
	t.Helper()
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip("pdftotext is not installed")
	}
	command, faults := exec.Command("pdftotext", flag, "-", "-"), new(bytes.Buffer)
	command.Stdin, command.Stderr = bytes.NewReader(made.PDF), faults
	text, err := command.Output()
	if err != nil || faults.Len() > 0 {
		t.Fatalf("the PDF cannot be read: %v %s", err, faults)
	}
	return text
}

// read returns each page's text in the order in which it was drawn, with single spaces.
func read(t *testing.T, made Printout) (pages []string) {
	t.Helper()
	for page := range strings.SplitSeq(strings.TrimSuffix(string(pdfToText(t, made, "-raw")), "\f"), "\f") {
		pages = append(pages, strings.Join(strings.Fields(page), " "))
	}
	if len(pages) != made.Pages {
		t.Fatalf("it has %d pages, and says %d", len(pages), made.Pages)
	}
	return pages
}

// checkLayout fails if a word is in a margin or on top of another.
func checkLayout(t *testing.T, made Printout) []printedPage {
	t.Helper()
	var file struct {
		Pages []printedPage `xml:"body>doc>page"`
	}
	if err := xml.Unmarshal(pdfToText(t, made, "-bbox"), &file); err != nil || len(file.Pages) != made.Pages {
		t.Fatal(len(file.Pages), err)
	}
	const side, foot, slack = (margin - 1) / point, 7 / point, 2
	for n, page := range file.Pages {
		for i, w := range page.Words {
			if w.Left < side || w.Right > page.Width-side || w.Top < side || w.Bottom > page.Height-foot {
				t.Fatalf("page %d: %+v is in the margin", n+1, w)
			}
			for _, o := range page.Words[:i] {
				if min(w.Right, o.Right)-max(w.Left, o.Left) > slack && min(w.Bottom, o.Bottom)-max(w.Top, o.Top) > slack {
					t.Fatalf("page %d: %+v is on top of %+v", n+1, w, o)
				}
			}
		}
	}
	return file.Pages
}

func wantAll(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, part := range wanted {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in: %.3000s", part, text)
		}
	}
}

func TestEveryWargamePrintsOnBothPapers(t *testing.T) {
	for _, name := range wargames {
		for scenario, paper := range map[string]Paper{"default": A4, "wild": Letter} {
			t.Run(name+"/"+scenario, func(t *testing.T) {
				game := load(name+"/"+scenario, "")
				made := must(Make(context.Background(), catalogue, game, "3", paper))
				pages := read(t, made)
				if last := checkLayout(t, made)[made.Pages-1]; int(last.Height) != map[Paper]int{A4: 841, Letter: 792}[paper] {
					t.Errorf("a page is %v points high", last.Height)
				}
				wantAll(t, pages[0], "Drawn with --seed 3", "North")
				wantAll(t, pages[len(pages)-1], "Quick reference", "House rules", "How to win")
				all := strings.Join(pages, " ")
				wantAll(t, all, "Laying out the table", "Rosters", "Unit cards")
				for _, card := range must(gather(catalogue, game, "3")).start.Cards {
					wantAll(t, all, card.Title)
				}
				if len(made.Warnings) > 0 {
					t.Error(made.Warnings)
				}
			})
		}
	}
}

func TestEveryOptionHasItsWording(t *testing.T) {
	for _, name := range wargames {
		for seed := range 8 {
			b := must(gather(catalogue, load(name+"/wild", ""), fmt.Sprint(seed)))
			wording := must(b.readReference()).Options
			for key := range options(b.keys) {
				if wording[key] == "" {
					t.Fatalf("%s has no words for %q", name, key)
				}
			}
		}
	}
}

// House rules are told from the default scenario, so that must not change the figures which a bare file has.
func TestDefaultScenariosHaveNoHouseRules(t *testing.T) {
	for _, name := range wargames {
		b := must(gather(catalogue, load(name, ""), "1"))
		bare := keys{"rules": name, "armies": b.keys["armies"]}
		if b.keys["map"] != nil {
			bare["map"] = b.keys["map"]
		}
		plain := must(keysOf(load("bare.yaml", string(must(json.Marshal(bare)))).Scenario))
		if rows := houseRules(b.usual, plain, nil); len(rows) > 0 {
			t.Errorf("%s: %q", name, rows)
		}
	}
}

func TestFirepowerTableIsTheRulebooks(t *testing.T) {
	rulebook, rows := string(must(fs.ReadFile(docs.Rulebooks, "rules/blitzkrieg.md"))), 0
	for _, s := range must(must(gather(catalogue, load("blitzkrieg", ""), "1")).reference()) {
		if s.Title == "Shooting" {
			for _, row := range s.Tables[0] {
				wantAll(t, rulebook, "| "+strings.Join(row, " | ")+" |")
				rows++
			}
		}
	}
	if rows != 4 {
		t.Errorf("it has %d rows", rows)
	}
}

const clubNight = `
rules: evolution
name: Club night {nb} (100%) \ fun
table: [60, 40]
deployment: {depth: 9, gap: 10}
options: {cover: 3, alternating: true}
objectives: [[30, 22]]
limits: {light vehicle: 2}
terrain:
  - {kind: wood, at: [15, 30], size: [8, 6], angle: 150, round: true, mirrored: true}
  - {kind: hill, corners: [[40, 20], [50, 20], [45, 28]]}
armies: [regulars, militia]
setup:
  - {action: roll, dice: [1, 1, 6, 6]}
  - deploy 1 at 20,5 facing 80
`

func TestMeasurementsAndHouseRules(t *testing.T) {
	pages := read(t, must(Make(context.Background(), catalogue, load("club.yaml", clubNight), "1", A4)))
	wantAll(t, pages[0], `Battlefield Evolution: Club night {nb} (100%) \ fun`, `The table is 60" from west to east`,
		`1 Wood, rounded 15.0" from west and 10.0" from north 8" × 6" 30° clockwise`,
		`2 Wood, rounded 15.0" from east and 10.0" from south 8" × 6" 30° clockwise`,
		`10.0" from east and 20.0" from south; 15.0" from east and 12.0" from north`,
		`4 Objective 30.0" from west and 18.0" from north 4" radius`, `Red's zone Within 9" of the north edge`)
	wantAll(t, strings.Join(pages, " "), `U1 Blue: Rifle squad 1`, `facing 10° east of north, with 5 more as drawn`)
	wantAll(t, pages[len(pages)-1], "in cover (E9) 3, not 2", "unit by unit (W3) yes Added",
		"in an army light vehicle 2", "+3 Target and Kill", "Activation", "Wood Cover, blocks sight")
	if strings.Contains(pages[0], "--seed") || strings.Contains(pages[len(pages)-1], "Radius of the Fire Zone") {
		t.Error("it tells of a seed that drew nothing, or of a figure that is as usual")
	}
}

// setUp returns a scenario whose set-up is a game's first steps, with each decision's first or last choice.
func setUp(name string, last func(env.State) bool) env.Game {
	game := load(name, "")
	game.Scenario = game.Scenario.Draw(env.Seed{}.Rand())
	referee := env.NewReferee(game, env.Seed{}.PairedDeal(0), env.Options{Recording: true})
	for PublicScene(referee.View(env.Nobody)).Turn == 0 {
		view, choice := referee.View(referee.Seat()), 0
		if last(view) {
			choice = view.Menu() - 1
		}
		if err := referee.Play(view.Text(choice)); err != nil {
			panic(err)
		}
	}
	file, steps := must(keysOf(game.Scenario)), []env.Step{}
	for _, entry := range must(referee.Record([2]string{})).Entries {
		steps = append(steps, env.Step{Action: entry.Action, Dice: entry.Dice})
	}
	file["setup"] = steps
	return load("set.yaml", string(must(json.Marshal(file))))
}

func TestASetUpsSecretsAreNotPrinted(t *testing.T) {
	var texts, files []string
	for _, other := range []bool{false, true} {
		game := setUp("blitzkrieg", func(s env.State) bool { return other && strings.HasPrefix(s.Text(0), "hide") })
		texts = append(texts, strings.Join(read(t, must(Make(context.Background(), catalogue, game, "1", A4))), " "))
		files = append(files, string(must(game.Scenario.MarshalJSON())))
	}
	if files[0] == files[1] || texts[0] != texts[1] {
		t.Errorf("the same scenario: %v; the same pages: %v", files[0] == files[1], texts[0] == texts[1])
	}
	wantAll(t, texts[0], "Red: Marker", "Hidden, or in Reserves", "Blue's edge")
}

func TestHugeArmiesOnACrowdedTable(t *testing.T) {
	var units, walls []string
	for i := range 200 {
		units = append(units, fmt.Sprintf("{name: %s%d, models: [2 x regular]}", strings.Repeat("W", 55), i))
	}
	for i := range 500 {
		walls = append(walls, fmt.Sprintf("{kind: wall, at: [%d, %d], size: [3, 0.3]}", 10+i%25*9, 30+i/25*3))
	}
	text := fmt.Sprintf("{rules: evolution, table: [240, 120], terrain: [%s], armies: [regulars, {name: Horde, units: [%s]}]}",
		strings.Join(walls, ","), strings.Join(units, ","))
	made := must(Make(context.Background(), catalogue, load("huge.yaml", text), "1", Letter))
	first := checkLayout(t, made)[0]
	if first.Width < first.Height {
		t.Error("the map's page is upright")
	}
	pages := read(t, made)
	for tag := range 500 {
		if !slices.Contains(strings.Fields(pages[0]), fmt.Sprint(tag+1)) {
			t.Fatalf("the map has no tag %d", tag+1)
		}
	}
	wantAll(t, pages[2], "No. Piece Where")
	wantAll(t, strings.Join(pages, " "), `500 Wall 14.0" from east and 33.0" from north`, "in 200 units")
}

func printName(name string) Printout {
	text := fmt.Sprintf("{rules: evolution, armies: [regulars, {name: %q, units: [{name: a, models: [2 x regular]}]}]}", name)
	return must(Make(context.Background(), catalogue, load("names.yaml", text), "1", A4))
}

func TestNamesInOtherScripts(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	made := printName("Гвардия Ὁπλῖται Z\u0307ołnierze שומרים")
	wantAll(t, read(t, made)[0], "Гвардия Ὁπλῖται Żołnierze")
	if len(made.Warnings) > 0 {
		t.Error(made.Warnings)
	}
	warnings := printName("Lost \U000E0FFF\U0003FFF0").Warnings
	if len(warnings) != 1 {
		t.Fatal(warnings)
	}
	wantAll(t, warnings[0], "U+3FFF0", "Lost", "install")
}

func TestRightToLeftIsSetFromTheRight(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	f, line := must(newFonts()), []rune(tidy("Red: אב גד 8"))
	var seen []rune
	for _, r := range f.runs(string(line), false) {
		seen = append(seen, []rune(r.text)...)
		if r.shaped != nil {
			for _, glyph := range r.shaped.Glyphs {
				seen = append(seen, line[glyph.TextIndex()])
			}
		}
	}
	seen = slices.DeleteFunc(seen, func(r rune) bool { return r == '\u200e' })
	if want := []rune{'R', 'e', 'd', ':', ' ', 'ד', 'ג', ' ', 'ב', 'א', ' ', '8'}; !slices.Equal(seen, want) {
		t.Errorf("from the left it has %q", seen)
	}
}

func TestZonesAreNamedWhereASetUpDeploysNothing(t *testing.T) {
	rollOnly, _, _ := strings.Cut(clubNight, "  - deploy")
	page := read(t, must(Make(context.Background(), catalogue, load("club.yaml", rollOnly), "1", A4)))[0]
	drawing, _, _ := strings.Cut(page, "Laying out the table")
	wantAll(t, drawing, "Blue's zone", "Red's zone")
}
