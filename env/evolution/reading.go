package evolution

// Reading action text, and holding it to the rules. All of it runs on a copy of
// the state, so that a refusal changes nothing.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/sheet"
)

// phaseVerbs lists what may be said in each phase, and the rule that says so.
var phaseVerbs = [...]struct {
	rule, what string
	verbs      []verb
}{
	rollingOff:    {"E2", "the roll-off", []verb{doRoll}},
	choosingOrder: {"E2", "the choice of who goes first", []verb{doFirst, doSecond}},
	deploying:     {"E3", "deployment", []verb{doDeploy, doWithhold}},
	acting:        {"E4", "an action", []verb{doMove, doShoot, doCharge, doReady, doBoard, doLeave, doHold, doActivate, doCommand}},
	reacting:      {"E17", "a reaction", []verb{doMove, doShoot, doBoard, doDecline}},
	placing:       {"E11", "placing spare dice", []verb{doPlace}},
	striking:      {"E15", "sharing close-combat dice", []verb{doStrike}},
	naming:        {"E20", "naming a leader", []verb{doLead}},
}

// A reader reads one action.
type reader struct {
	*state
	*sentence
	// clauses are what follows a colon, one for each model.
	clauses []string
	u       *unit
	a       action
	d       details
}

// read returns a legal action, and a copy of the state in which its unit is activated.
func (s *state) read(text string) (action, details, *state, error) {
	if s.phase == over {
		return action{}, details{}, nil, phrase.Refuse("", "the game is over")
	}
	head, tail, _ := strings.Cut(text, ":")
	r := reader{state: s.Copy(nil).(*state), sentence: newSentence(head)}
	r.survey.forget()
	for clause := range strings.SplitSeq(tail, ";") {
		if strings.TrimSpace(clause) != "" {
			r.clauses = append(r.clauses, clause)
		}
	}
	err := r.readVerb()
	if err == nil {
		err = r.readRest()
	}
	if err == nil {
		err = r.end()
	}
	return r.a, r.d, r.state, err
}

func (r *reader) readVerb() error {
	n, err := sheet.Pick("action", r.next("an action"), verbs)
	if err != nil {
		return phrase.Refuse("", "%v", err)
	}
	r.a.verb = verb(n)
	if now := phaseVerbs[r.phase]; !slices.Contains(now.verbs, r.a.verb) {
		var names []string
		for _, v := range now.verbs {
			names = append(names, verbs[v])
		}
		return phrase.Refuse(now.rule, "what comes now is %s, with: %s", now.what, strings.Join(names, ", "))
	}
	if len(r.clauses) > 0 && !slices.Contains([]verb{doDeploy, doMove, doLeave, doCharge, doShoot}, r.a.verb) {
		return phrase.Refuse("", "%s says nothing of single models", verbs[n])
	}
	return nil
}

func (r *reader) readRest() error {
	switch r.a.verb {
	case doRoll, doFirst, doSecond:
		return nil
	case doCommand:
		if !r.mayCommand() {
			return phrase.Refuse("W4", "it takes a commanding officer on the table and two waiting units, once a game turn and between activations")
		}
		return nil
	case doPlace, doStrike:
		return r.readPicks()
	case doLead:
		return r.readLeader()
	}
	if err := r.readUnit(); err != nil {
		return err
	}
	switch r.a.verb {
	case doDeploy, doLeave:
		return r.readArrival()
	case doWithhold:
		if _, _, ok := r.findRoom(r.u, 0); ok {
			return phrase.Refuse("E3", "%v has room to deploy", r.u)
		}
	case doMove, doCharge:
		return r.readMove()
	case doBoard:
		r.expect("in", "on")
		return r.readTransport()
	case doShoot:
		return r.readShoot()
	}
	return nil
}

// ref takes a unit such as 3, or a model such as 3.2.
func (r *reader) ref(what string) ref {
	word := r.next(what)
	unitText, modelText, isModel := strings.Cut(word, ".")
	unit, err := strconv.Atoi(unitText)
	if err != nil || unit < 1 || unit > len(r.units) {
		r.fail("%.40q is not %s: units are numbered from 1 to %d", word, what, len(r.units))
		return ref{}
	}
	found := ref{unit: int16(unit - 1)}
	if isModel {
		number, err := strconv.ParseInt(modelText, 10, 16)
		if found.number = int16(number); err != nil || r.find(found) == nil {
			r.fail("there is no living model %.40q", word)
			return ref{}
		}
	}
	return found
}

// model takes a living model. A unit with only one stands for it.
func (r *reader) model() *model {
	found := r.ref("a model")
	if u := &r.units[found.unit]; r.err == nil && found.number == 0 {
		if u.alive == 1 {
			return &r.members(u)[0]
		}
		r.fail("name one model of %v, such as %v.1", u, found)
	}
	return r.find(found)
}

// wholeUnit takes a unit's number.
func (r *reader) wholeUnit() *unit {
	found := r.ref("a unit")
	if found.number > 0 {
		r.fail("name the whole unit, not the model %v", found)
	}
	return &r.units[found.unit]
}

// readUnit takes the unit that acts, and checks that it may do what is asked.
func (r *reader) readUnit() error {
	u := r.wholeUnit()
	r.u, r.a.unit = u, int16(u.id)
	rule := phaseVerbs[r.phase].rule
	switch {
	case r.err != nil:
		return r.err
	case u.side != r.seat:
		return phrase.Refuse(rule, "%v is the enemy's", u)
	case u.place == destroyed:
		return phrase.Refuse(rule, "%v is destroyed", u)
	case r.phase == deploying && u.place != undeployed:
		return phrase.Refuse(rule, "%v is already deployed", u)
	case r.phase == reacting && u.reacted:
		return phrase.Refuse(rule, "%v has made its one reaction this turn", u)
	case r.phase == reacting && !u.provoked:
		return phrase.Refuse(rule, "%v has nothing to react to", u)
	case r.phase == reacting && r.a.verb == doShoot && u.pinned > 0:
		return phrase.Refuse("E14", "%v is suppressed, and can react only by moving", u)
	case r.phase == acting:
		return r.checkActs(u)
	}
	return nil
}

func (r *reader) checkActs(u *unit) error {
	switch v := r.a.verb; {
	case r.active >= 0 && (r.active != u.id || v == doActivate):
		return phrase.Refuse("E4", "%v has started, and must finish its actions first", &r.units[r.active])
	case u.actions == 0:
		return phrase.Refuse("E4", "%v has no action left this turn", u)
	case v == doActivate || v == doHold:
		return nil
	case u.leader < 0:
		return phrase.Refuse("E20", "%v has no leader: activate it, to lose its actions and name one", u)
	case u.pinned >= u.actions:
		return phrase.Refuse("E14", "%v loses its actions to suppression: activate it", u)
	case u.place == aboard && v != doLeave:
		return phrase.Refuse("E22", "%v is aboard %v, and can only leave", u, u.carrier)
	case u.place != aboard && v == doLeave:
		return phrase.Refuse("E22", "%v is not aboard a transport", u)
	}
	r.activate(u, nil)
	return nil
}

func (r *reader) readLeader() error {
	m := r.model()
	if r.err != nil {
		return r.err
	}
	if int(m.unit) != r.active {
		return phrase.Refuse("E20", "the leader of %v must be one of its own models", &r.units[r.active])
	}
	r.a.unit, r.a.target = m.unit, m.ref()
	return nil
}

func (r *reader) readTransport() error {
	transport := r.model()
	if r.err != nil {
		return r.err
	}
	r.a.target = transport.ref()
	switch r.barToBoarding(r.u, transport) {
	case noTransport:
		return phrase.Refuse("E22", "%v is not a friendly transport on the table", r.a.target)
	case tooLarge:
		return phrase.Refuse("E22", "%v carries only smaller models that are not transports", r.a.target)
	case noSeats:
		return phrase.Refuse("E22", "%v has room for %d more, not %d", r.a.target, transport.seats-r.passengers(transport), r.u.alive)
	case tooFar:
		return phrase.Refuse("E22", "every model must be within %v\" of %v", doorRange, r.a.target)
	case stragglers:
		return phrase.Refuse("E20", "%v has a model out of command, and boards only as a whole", r.u)
	}
	return nil
}

// readPicks takes a target for each waiting die.
func (r *reader) readPicks() error {
	v, rule := &r.volley, phaseVerbs[r.phase].rule
	waiting := v.waitingShots()
	if len(r.words) != len(waiting) {
		return phrase.Refuse(rule, "name a model for each of %s, not %d", count(len(waiting), "die", "dice"), len(r.words))
	}
	for _, shot := range waiting {
		m := r.model()
		if r.err != nil {
			return r.err
		}
		t := slices.IndexFunc(v.targets, func(t target) bool { return &r.models[t.model] == m })
		if t < 0 || v.row(shot.firer)[t] == blocked {
			return phrase.Refuse(rule, "%v, who rolls that die, cannot attack %v", r.models[v.firers[shot.firer].model].ref(), m.ref())
		}
		r.d.picks = append(r.d.picks, t)
	}
	return nil
}

// eachClause calls read with the index of each model that a clause names, and the rest of the clause.
func (r *reader) eachClause(read func(i int, p *sentence) error) error {
	named := make([]bool, r.u.alive)
	for _, clause := range r.clauses {
		p := newSentence(clause)
		word := p.next("a model")
		number, err := strconv.ParseInt(strings.TrimPrefix(word, ref{unit: r.a.unit}.String()+"."), 10, 16)
		i := r.indexOf(ref{r.a.unit, int16(number)})
		switch {
		case err != nil || i < 0:
			return phrase.Refuse("", "%v has no living model %.40q", r.u, word)
		case named[i]:
			return phrase.Refuse("", "the model %s is named twice", word)
		case r.u.present() && !r.takesPart(&r.members(r.u)[i]):
			return phrase.Refuse("E20", "%v is out of command, and may only react", r.members(r.u)[i].ref())
		}
		named[i] = true
		if err := read(i, p); err != nil {
			return err
		}
		if err := p.end(); err != nil {
			return err
		}
	}
	return nil
}

// tablePoint takes a point on the table.
func (r *reader) tablePoint(p *sentence, rule string) (point, error) {
	at := p.point()
	if p.err == nil && !r.table.Contains(at) {
		return at, phrase.Refuse(rule, "%v is off the table, which ends at %v", at, r.table.Max)
	}
	return at, p.err
}
