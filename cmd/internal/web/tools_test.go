package web

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/cmd/internal/printout"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/advice"
)

// lopsided is a quick game that Blue wins. Its names would be markup, if they were not kept as text.
var lopsided = file{Name: "lopsided.yaml", Text: []byte(`
rules: evolution
table: [24, 24]
turns: 3
deployment: {depth: 6, gap: 12}
armies:
  - {name: <i id=many>, units: [{name: squad, count: 3, models: [5 x regular]}]}
  - {name: Few, units: [{name: squad, count: 2, models: [4 x regular]}]}
`)}

// oneWorker keeps a long question from ending before it is stopped, on a machine of any size.
func oneWorker(config *Config) { config.Workers = 1 }

// inquire starts a question, which the script plays.
func (s *site) inquire(game, tool string, q question) inquiryView {
	s.t.Helper()
	q.Scenario.Name, q.Agent, q.Seed = cmp.Or(q.Scenario.Name, game), "scripted", "1"
	return ask[inquiryView](s, "tools/"+game+"/"+tool, q)
}

// answerTo is inquire, and waits for the end.
func (s *site) answerTo(game, tool string, q question) inquiryView {
	s.t.Helper()
	s.inquire(game, tool, q)
	running, _ := s.inquiries.find(topic{game, tool})
	<-running.done
	return ask[inquiryView](s, "tools/"+game+"/"+tool, nil)
}

// answered shows a question's whole answer.
func (b *tab) answered(game, tool string, q question) {
	b.t.Helper()
	b.answerTo(game, tool, q)
	b.goTo("#/" + tool + "/" + game)
	b.pixel(".plot tbody tr", "")
}

func (b *tab) retype(name, text string) {
	b.t.Helper()
	b.press(fmt.Sprintf("input[name=%q]", name), "")
	b.text(`document.activeElement.select()`)
	b.do(chromedp.KeyEvent("\b" + text))
}

func TestAToolGivesTheCommandsAnswer(t *testing.T) {
	s := newSite(t)
	view := s.answerTo("evolution", "balance", question{tableForm: tableForm{Scenario: lopsided}, Games: 60})
	game := must(catalogue.Load(env.File(lopsided), nil))
	player := must(agents.New("scripted", game.Rules, agents.Options{}))
	want := must(advice.Balance{Setting: advice.Setting{Game: game, Player: player, Seed: env.ParseSeed("1"), Games: 60}}.Ask(t.Context()))
	var plain any
	if err := recode(want, &plain); err != nil {
		t.Fatal(err)
	}
	if got := must(json.Marshal(view.Answer)); !bytes.Equal(got, must(json.Marshal(plain))) || view.Running || view.Stopped {
		t.Errorf("the page has %s, and the command %s", got, want)
	}
}

func TestOneQuestionRunsAtATime(t *testing.T) {
	s := newSite(t)
	endless := question{tableForm: tableForm{Scenario: lopsided}, Agent: "scripted", Games: 1_000_000}
	if !s.inquire("evolution", "balance", endless).Running {
		t.Fatal("it has ended")
	}
	if status, text := s.send("tools/evolution/openings", endless); status != http.StatusConflict {
		t.Errorf("a second one gets %d: %s", status, text)
	}
	s.request(http.MethodDelete, "tools/acw/price", nil)
	if view := ask[inquiryView](s, "tools/acw/price", nil); view.Elsewhere != "balance/evolution" || view.Running {
		t.Errorf("another tool shows %+v", view)
	}
	s.request(http.MethodDelete, "tools/evolution/balance", nil)
	if view := ask[inquiryView](s, "tools/evolution/balance", nil); !view.Stopped || view.Running || view.Fault != "" {
		t.Errorf("once stopped it shows %+v", view)
	}
	s.inquire("evolution", "openings", endless) // Closing the server must end it.
}

func TestToolsSayWhyTheyCannotAnswer(t *testing.T) {
	s := newSite(t)
	for _, c := range []struct {
		path, want string
		change     func(*question)
	}{
		{"pig/balance", "no armies", func(*question) {}},
		{"acw/haggle", "no tool", func(*question) {}},
		{"acw/balance", "number of games", func(q *question) { q.Games = 0 }},
		{"acw/balance", "no opponent", func(q *question) { q.Agent = "exec:true" }},
		{"acw/balance", "too long", func(q *question) { q.Agent = Strongest }},
		{"acw/balance", "a scenario for evolution", func(q *question) { q.Scenario = lopsided }},
		{"acw/openings", "seat 0, seat 1 or both", func(q *question) { q.Seats = []env.Seat{2} }},
	} {
		q := question{tableForm: tableForm{Scenario: file{Name: "acw"}}, Agent: "scripted", Games: 20}
		c.change(&q)
		if status, text := s.send("tools/"+c.path, q); status == http.StatusOK || !strings.Contains(string(text), c.want) {
			t.Errorf("wanted %q, got %d: %s", c.want, status, text)
		}
	}
	const path = "../../../data/acw/armies/union.yaml"
	if view := s.answerTo("acw", "price", question{Army: file{Name: path}, Games: 20}); !strings.Contains(view.Fault, "has no army") {
		t.Errorf("an army's name was taken for a path: %+v", view)
	}
}

func TestTheBuilderAddsUpAnArmyThatIsOverItsLimits(t *testing.T) {
	s := newSite(t)
	const units = "units: [{name: squad, count: 3, models: [2 x regular]}]\r\n"
	army := file{"mine.yaml", []byte("\ufeffname: Mine\r\nMax_Points: 10\r\nlimits: {squad: 5}\r\n" + units)}
	over := ask[roster](s, "armies/evolution", armyForm{file: army})
	if !strings.Contains(over.Breach, "over the cap of 10") || over.YAML != "" || over.Total.Limits[0].Taken != 3 ||
		!bytes.HasSuffix(over.Army, []byte(`"max_points":10,"limits":{"squad":5}}`)) {
		t.Errorf("%s %q %+v", over.Army, over.Breach, over.Total)
	}
	club := file{"club.yaml", append([]byte("limits: {squad: 3, regular: 15}"), lopsided.Text...)}
	for count, want := range map[int]string{3: "", 4: "for this scenario, Mine can field 4 x squad, and the limit is 3"} {
		army.Text = []byte("name: Mine\n" + strings.Replace(units, "3", fmt.Sprint(count), 1))
		if got := ask[roster](s, "armies/evolution", armyForm{army, &club}); got.Breach != want {
			t.Errorf("%d squads: %q", count, got.Breach)
		}
	}
}

func TestThePageEnforcesLimits(t *testing.T) {
	b := visit(launch(t), newSite(t))
	b.goTo("#/army/evolution")
	b.upload(".heading input[type=file]", "mine.yaml", "name: Mine\nunits: [{name: squad, count: 2, models: [3 x regular]}]\n")
	b.shows(".entries", "2 × Squad")
	b.choose("Limit a card", "Regular")
	b.shows(".counts", "Regular: 6 of 6")
	b.press(".palette button", "Rifle squad")
	b.shows(".counts .over", "of 6")
	b.press(".play", "")
	b.shows(".notices", "the limit is 6")
	b.press(".limits .item button", "")
	b.retype("Cap on points", "20")
	b.shows(".remarks", "over the cap of 20")
	b.retype("Cap on points", "900")
	b.shows(".total", "of 900")
	b.press(".play", "")
	b.shows(".remarks", "Blue has")
	if kept := ask[map[string][]file](b.site, "library/evolution", nil)["armies"]; len(kept) != 1 ||
		!strings.Contains(string(kept[0].Text), "max_points: 900") || strings.Contains(string(kept[0].Text), "limits") {
		t.Errorf("the library has %s", kept)
	}
}

func TestThePageFindsAListAndStopsAPrice(t *testing.T) {
	b := visit(launch(t), newSite(t, oneWorker))
	b.goTo("#/army/evolution")
	b.upload(".heading input[type=file]", "mine.yaml", "name: Mine\nunits: [{name: squad, count: 2, models: [3 x regular, gunner]}]\n")
	b.shows(".entries", "2 × Squad")
	b.press(".to-best-list", "")
	b.upload(".tool input[type=file]", lopsided.Name, string(lopsided.Text))
	b.shows("select[name=Scenario]", lopsided.Name)
	b.choose("Played by", "Script")
	b.choose("Games", "Quick")
	b.retype("Points", "lots")
	b.press(".begin", "")
	b.shows(".refusal", "whole number")
	b.retype("Points", "5")
	b.press(".begin", "")
	b.shows(".answer .refusal", "5 points")
	b.retype("Points", "150 pts")
	b.press(".begin", "")
	b.shows("[data-state=idle] .summary", "fresh games")
	b.shows(".plot", "<i id=many>")
	total := b.text(`document.querySelector(".sum td").textContent`)
	b.press(".edit", "")
	b.shows(".total", "Points"+total)

	b.goTo("#/price/evolution")
	b.choose("Games", "Thorough")
	b.press(".begin", "")
	b.shows(".plot", "Gunner")
	b.goTo("#/balance/evolution")
	b.press(".elsewhere a", "")
	b.press(".stop", "")
	b.shows(".stopped", "of about 40,000 games")
	b.shows(".plot", "Gunner")
}

func TestThePageTakesALayoutToTheToolsAndPrintsIt(t *testing.T) {
	b := visit(launch(t), newSite(t))
	b.goTo("#/layout/acw")
	b.retype("Name", "Club night")
	b.press(".to-tools", "")
	b.press(".toolbox a", "Print")
	b.choose("Paper", "Letter")
	b.text(`HTMLAnchorElement.prototype.click = () => {}, URL.createObjectURL = (blob) => blob.text().then((text) => { window.pdf = text })`)
	b.shows(".summary", " against ")
	b.press(".begin", "")
	b.shows(".remarks", "Club night.pdf")
	if pdf := await[string](b, `window.pdf`); !strings.HasPrefix(pdf, "%PDF-") || !strings.Contains(pdf, "0 0 612.00 792.00") {
		t.Errorf("it downloads %.20q", pdf)
	}
}

func TestThePreviewIsTheTableThatIsPrinted(t *testing.T) {
	s := newSite(t)
	form := printForm{tableForm{Scenario: file{Name: "acw"}, Seed: "7"}, "a4"}
	saved := ask[struct{ YAML string }](s, "print/acw/preview", form).YAML
	got := must(must(catalogue.Load(env.File{Name: "saved", Text: []byte(saved)}, nil)).Scenario.MarshalJSON())
	if want := must(printout.Draw(must(catalogue.Open("acw", nil)), "7").MarshalJSON()); !bytes.Equal(got, want) {
		t.Errorf("it saves %s", got)
	}
}
