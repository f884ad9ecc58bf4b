package web

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/chromedp/chromedp"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// A way is how an action is given in the page: a card is picked, and then a button is pressed or the table is clicked.
type way struct {
	card, tool, button string
	mark               *scene.Mark
}

var writtenPoint = regexp.MustCompile(`([\d.]+),([\d.]+)`)

// wayTo finds the shortest way to an action, or to one of its kind as near as a single click comes.
func wayTo(view env.State, action string) (best way, found bool) {
	drawer := view.(scene.Drawer)
	drawn, wanted := drawer.Scene(view.Seat()), drawer.Trace(action)
	if slices.ContainsFunc(drawn.Decision.Buttons, func(b scene.Button) bool { return b.Action == action }) {
		return way{button: action}, true
	}
	cards := []string{wanted.Card, drawn.Decision.Focus}
	if wanted.Card == "" {
		cards = append(cards, drawn.Decision.Ready...)
	}
	least, name := math.Inf(1), strings.Fields(wanted.Words)[0]
	goal, _ := siteOf(&wanted)
	for _, card := range cards {
		idle := drawer.Sketch(scene.Gesture{Card: card, Deciding: true})
		if slices.ContainsFunc(idle.Buttons, func(b scene.Button) bool { return b.Action == action }) {
			return way{card: card, button: action}, true
		}
		tools := slices.Insert(idle.Tools, 0, scene.Tool{})
		named := func(t scene.Tool) bool { return t.ID != "" && strings.HasSuffix(action, " "+t.ID) }
		if slices.ContainsFunc(tools, named) {
			tools = slices.DeleteFunc(tools, func(t scene.Tool) bool { return !named(t) })
		}
		for i, tool := range tools {
			for _, mark := range marksFor(drawn, idle, action, goal) {
				gesture := scene.Gesture{Card: card, Tool: tool.ID, Deciding: true}
				if mark != nil {
					gesture.Marks = []scene.Mark{*mark}
				}
				made := strings.TrimSpace(drawer.Sketch(gesture).Action)
				if made == "" || verbOf(made) != verbOf(action) || !env.Try(view, made).Legal {
					continue
				}
				trace := drawer.Trace(made)
				at, _ := siteOf(&trace)
				// A further click is worth some error in the place, but none in the target.
				cost := distance(at, goal) + float64(min(i, 1))*drawn.Size[0]/20
				if _, target, aims := strings.Cut(wanted.Words, " at "); aims && !strings.HasSuffix(trace.Words, target) {
					cost += drawn.Size[0] / 10
				}
				if cost < least && strings.HasPrefix(trace.Words, name) {
					best, least, found = way{card: card, tool: tool.ID, mark: mark}, cost, true
				}
			}
			if found && least < drawn.Size[0]/20 {
				return best, true
			}
		}
	}
	return best, found
}

// marksFor lists the clicks that may make an action: none, where it happens, its own points, and the nearest targets.
func marksFor(drawn scene.Scene, idle scene.Sketch, action string, goal scene.Point) []*scene.Mark {
	places := []scene.Point{goal}
	for _, written := range writtenPoint.FindAllStringSubmatch(action, 2) {
		places = append(places, scene.Point{must(strconv.ParseFloat(written[1], 64)), must(strconv.ParseFloat(written[2], 64))})
	}
	targets := slices.DeleteFunc(slices.Clone(drawn.Pieces), func(p scene.Piece) bool { return !slices.Contains(idle.Targets, p.ID) })
	slices.SortStableFunc(targets, func(a, b scene.Piece) int { return cmp.Compare(distance(a.At, goal), distance(b.At, goal)) })
	marks, handle := []*scene.Mark{nil}, cmp.Or(idle.Next, scene.Main)
	for _, piece := range targets[:min(len(targets), 3)] {
		marks = append(marks, &scene.Mark{Handle: handle, At: piece.At, On: piece.ID})
	}
	for _, at := range places {
		marks = append(marks, &scene.Mark{Handle: handle, At: at})
	}
	return marks
}

// A player gives actions in the page as a person would, and counts the clicks.
type player struct {
	*tab
	// touch is set for a finger. Listed counts the actions that were taken from the Options tab, for want of a gesture.
	touch bool
	// exact has each action played to the letter, whatever its gesture made, so that the game is the same in any page.
	exact                     bool
	clicks, decisions, listed int
}

func (p *player) tap(at [2]float64) {
	p.clicks++
	if p.touch {
		p.do(chromedp.TapXY(at[0], at[1]))
	} else {
		p.click(at)
	}
}

func (p *player) push(format string, args ...any) {
	p.t.Helper()
	p.tap(p.pixel(fmt.Sprintf(format, args...), ""))
}

// sees reports whether an element is on show, once the page has come to rest.
func (p *player) sees(format string, args ...any) bool {
	const script = `String([...document.querySelectorAll(%q)].some((e) => e.checkVisibility()))`
	return await[string](p.tab, script, fmt.Sprintf(format, args...)) == "true"
}

// position waits for the player's next decision, and returns their view. It is nil once there is none to come.
func (p *player) position() env.State {
	p.t.Helper()
	await[bool](p.tab, `!!document.querySelector("[data-state=deciding], [data-state=over], .to-battle:not([hidden] *)")`)
	if p.sees(".to-battle") {
		p.push(".to-battle")
		return p.position()
	}
	if p.sees("[data-state=over]") {
		return nil
	}
	g := must(p.liveGame(p.gameID()))
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.view()
}

// give plays an action, or the nearest to it that the shortest way makes.
func (p *player) give(view env.State, action string) {
	p.t.Helper()
	p.decisions++
	p.text(`window.prompted = document.querySelector(".prompt")`)
	if p.exact {
		p.text(fmt.Sprintf(`window.meant = %q, window.plainFetch ??= fetch, window.fetch = (path, request) => plainFetch(path,
			path.endsWith("/play") ? {...request, body: JSON.stringify({...JSON.parse(request.body), action: meant})} : request)`, action))
		before := p.clicks
		defer func() { p.t.Log(p.clicks-before, action) }()
	}
	played := func() bool { return await[string](p.tab, "String(prompted.isConnected)") == "false" }
	if !p.isOffered(view, action) {
		if w, found := wayTo(view, action); found {
			p.follow(w)
		} else if p.sees(".bubble.settled") {
			p.push(".choices button:last-child")
		}
	}
	if !played() && p.sees(".confirm") {
		p.push(".confirm")
	}
	if played() {
		return
	}
	p.listed++
	p.t.Log("taken from the list:", action)
	if !p.sees(".options") {
		p.push("[data-tab=Options]")
	}
	if !p.sees(".options [data-action=%q]", action) {
		action = view.Text(0)
	}
	p.push(".options [data-action=%q]", action)
	p.push(".confirm")
	await[bool](p.tab, "!prompted.isConnected")
}

// isOffered reports whether the page has an action ready to confirm that does the same: at the same target, or to within an inch.
func (p *player) isOffered(view env.State, action string) bool {
	offer := await[string](p.tab, `document.querySelector(".bubble.settled:not([hidden]):has(.confirm)")?.dataset.preview ?? "none"`)
	if offer == "none" {
		return false
	}
	words, wanted := describe(view, action)
	offered, trace := describe(view, offer)
	goal, _ := siteOf(wanted)
	at, _ := siteOf(trace)
	return len(wanted.Ghosts) == 0 && words == offered || verbOf(offer) == verbOf(action) && len(wanted.Ghosts) > 0 && distance(at, goal) <= 1
}

func (p *player) follow(w way) {
	p.t.Helper()
	picked := `.unit.selected[data-unit=%q]`
	if w.card != "" && p.text(fmt.Sprintf(`document.querySelector('[data-unit=%q]:not(.selected)')`, w.card)) != "" {
		if model := fmt.Sprintf(`[data-piece=%q] .base, [data-piece^="%s."] .base`, w.card, w.card); p.sees("%s", model) {
			p.push("%s", model)
		}
		if await[string](p.tab, `String(!!document.querySelector('`+picked+`'))`, w.card) == "false" {
			if !p.sees("[data-unit]") {
				p.push("[data-tab=Forces]")
			}
			p.push("[data-unit=%q]", w.card)
		}
	}
	if w.button != "" {
		p.push(".bar [data-action=%q]", w.button)
	}
	if w.tool != "" && p.sees("[data-tool=%q]", w.tool) {
		p.push("[data-tool=%q]", w.tool)
	}
	if w.mark != nil {
		p.text(`document.querySelector(".stage").scrollTop = 0`)
		at := p.spot(fmt.Sprint(w.mark.At[0], ",", w.mark.At[1]))
		if p.text(fmt.Sprintf(`document.elementFromPoint(%v, %v)?.closest(".bubble")`, at[0], at[1])) != "" {
			p.push(".choices button:last-child")
		}
		if !p.touch {
			p.mouse(chromedp.MouseMoved, at)
			await[bool](p.tab, "true")
		}
		p.tap(at)
	}
}

// playOut plays the open game to its end. The script makes the choices, with a newcomer's habits: it has
// the set-up done for it unless byHand, fires back or else declines, and gives out dice as they are proposed.
func (p *player) playOut(rules *env.Rules, byHand bool) {
	p.t.Helper()
	script := must(agents.New("scripted", rules, agents.Options{})).New()
	choose := func(view env.State) string {
		return view.Text(must(script.Act(p.t.Context(), agents.Decision{View: view.Copy(nil)})).Entry)
	}
	for view := p.position(); view != nil; view = p.position() {
		if !byHand && p.sees(".set-up") {
			p.push(".set-up")
			continue
		}
		action := choose(view)
		var menu []string
		for entry := range view.Menu() {
			menu = append(menu, view.Text(entry))
		}
		first := func(verb string) int { return slices.IndexFunc(menu, func(a string) bool { return verbOf(a) == verb }) }
		switch verb := verbOf(action); {
		case first("decline") >= 0 && first("shoot") >= 0:
			action = menu[first("shoot")]
		case first("decline") >= 0:
			action = menu[first("decline")]
		case verb == "place" || verb == "strike" || verb == "lead":
			action = menu[0]
		case verb == "activate":
			// A person picks a unit and gives its order in one go.
			after := view.Copy(nil)
			if after.Play(action, nil, nil) == nil && after.Seat() == view.Seat() && env.Try(view, choose(after)).Legal {
				action = choose(after)
			}
		case verb == "move" && strings.Contains(action, " attack "):
			action, _, _ = strings.Cut(action, " attack ") // The attack is a gesture of its own.
		case verb == "begin":
			after := view.Copy(nil)
			if after.Play(action, nil, nil) == nil && env.Try(view, choose(after)).Legal {
				action = choose(after)
			}
		}
		p.give(view, action)
	}
}
