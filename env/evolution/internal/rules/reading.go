package rules

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/notation"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/table"
)

// PhaseVerbs lists what may be said in each phase, and the rule that says so.
var PhaseVerbs = [...]struct {
	Rule, what string
	verbs      []Verb
}{
	RollingOff:    {"E2", "the roll-off", []Verb{DoRoll}},
	ChoosingOrder: {"E2", "the choice of who goes first", []Verb{DoFirst, DoSecond}},
	Deploying:     {"E3", "deployment", []Verb{DoDeploy, DoWithhold}},
	Acting: {
		"E4", "an action", []Verb{DoMove, DoShoot, DoCharge, DoReady, DoBoard, DoLeave, DoHold, DoActivate, DoCommand},
	},
	Reacting: {"E17", "a reaction", []Verb{DoMove, DoShoot, DoBoard, DoDecline}},
	Placing:  {"E11", "placing spare dice", []Verb{DoPlace}},
	Striking: {"E15", "sharing close-combat dice", []Verb{DoStrike}},
	Naming:   {"E20", "naming a leader", []Verb{DoLead}},
}

// A reader reads one action.
type reader struct {
	*State
	*notation.Reader
	// clauses are what follows a colon, one for each model.
	clauses []string
	u       *Unit
	a       Action
	d       Details
}

// Read returns a legal action, and a copy of the state in which its unit is activated.
func (s *State) Read(text string) (Action, Details, *State, error) {
	if s.Phase == Over {
		return Action{}, Details{}, nil, env.Refuse("", "the game is over")
	}
	head, tail, _ := strings.Cut(text, ":")
	r := reader{State: s.Clone(), Reader: notation.Read(head)}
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
		err = r.End()
	}
	return r.a, r.d, r.State, err
}

func (r *reader) readVerb() error {
	n := r.OneOf("action", Verbs)
	if r.Err() != nil {
		return r.Err()
	}
	r.a.Verb = Verb(n)
	if now := PhaseVerbs[r.Phase]; !slices.Contains(now.verbs, r.a.Verb) {
		var names []string
		for _, v := range now.verbs {
			names = append(names, Verbs[v])
		}
		return env.Refuse(now.Rule, "what comes now is %s, with: %s", now.what, strings.Join(names, ", "))
	}
	if len(r.clauses) > 0 && !slices.Contains([]Verb{DoDeploy, DoMove, DoLeave, DoCharge, DoShoot}, r.a.Verb) {
		return env.Refuse("", "%s says nothing of single models", Verbs[n])
	}
	return nil
}

func (r *reader) readRest() error {
	switch r.a.Verb {
	case DoRoll, DoFirst, DoSecond:
		return nil
	case DoCommand:
		if !r.MayCommand() {
			return env.Refuse("W4",
				"it takes a commanding officer on the table and two waiting units, once a game turn and between activations")
		}
		return nil
	case DoPlace, DoStrike:
		return r.readPicks()
	case DoLead:
		return r.readLeader()
	}
	if err := r.readUnit(); err != nil {
		return err
	}
	switch r.a.Verb {
	case DoDeploy, DoLeave:
		return r.readArrival()
	case DoWithhold:
		if _, _, ok := r.FindRoom(r.u, 0); ok {
			return env.Refuse("E3", "%v has room to deploy", r.u)
		}
	case DoMove, DoCharge:
		return r.readMove()
	case DoBoard:
		r.Expect("in", "on")
		return r.readTransport()
	case DoShoot:
		return r.readShoot()
	}
	return nil
}

// ref takes a unit such as 3, or a model such as 3.2.
func (r *reader) ref(what string) Ref {
	word := r.Word(what)
	unitText, modelText, isModel := strings.Cut(word, ".")
	found := Ref{Unit: int16(r.IndexIn(unitText, what, len(r.Units)))}
	if isModel {
		number, err := strconv.ParseInt(modelText, 10, 16)
		found.Number = int16(number)
		if err != nil || r.Find(found) == nil {
			r.Fail("there is no living model %.40q", word)
			return Ref{}
		}
	}
	return found
}

// model takes a living model. A unit with only one stands for it.
func (r *reader) model() *Model {
	found := r.ref("a model")
	if u := &r.Units[found.Unit]; r.Err() == nil && found.Number == 0 {
		if u.Alive == 1 {
			return &r.Members(u)[0]
		}
		r.Fail("name one model of %v, such as %v.1", u, found)
	}
	return r.Find(found)
}

// wholeUnit takes a unit's number.
func (r *reader) wholeUnit() *Unit {
	found := r.ref("a unit")
	if found.Number > 0 {
		r.Fail("name the whole unit, not the model %v", found)
	}
	return &r.Units[found.Unit]
}

// readUnit takes the unit that acts, and checks that it may do what is asked.
func (r *reader) readUnit() error {
	u := r.wholeUnit()
	r.u, r.a.Unit = u, int16(u.ID)
	rule := PhaseVerbs[r.Phase].Rule
	switch {
	case r.Err() != nil:
		return r.Err()
	case u.Side != r.ToPlay:
		return env.Refuse(rule, "%v is the enemy's", u)
	case u.Place == Destroyed:
		return env.Refuse(rule, "%v is destroyed", u)
	case r.Phase == Deploying && u.Place != Undeployed:
		return env.Refuse(rule, "%v is already deployed", u)
	case r.Phase == Reacting && u.Reacted:
		return env.Refuse(rule, "%v has made its one reaction this turn", u)
	case r.Phase == Reacting && !u.Provoked:
		return env.Refuse(rule, "%v has nothing to react to", u)
	case r.Phase == Reacting && r.a.Verb == DoShoot && u.Suppressed > 0:
		return env.Refuse("E14", "%v is suppressed, and can react only by moving", u)
	case r.Phase == Acting:
		return r.checkActs(u)
	}
	return nil
}

func (r *reader) checkActs(u *Unit) error {
	switch v := r.a.Verb; {
	case r.Active >= 0 && (r.Active != u.ID || v == DoActivate):
		return env.Refuse("E4", "%v has started, and must finish its actions first", &r.Units[r.Active])
	case u.Actions == 0:
		return env.Refuse("E4", "%v has no action left this turn", u)
	case v == DoActivate || v == DoHold:
		return nil
	case u.Leader < 0:
		return env.Refuse("E20", "%v has no leader: activate it, to lose its actions and name one", u)
	case u.Suppressed >= u.Actions:
		return env.Refuse("E14", "%v loses its actions to suppression: activate it", u)
	case u.Place == Aboard && v != DoLeave:
		return env.Refuse("E22", "%v is aboard %v, and can only leave", u, u.Carrier)
	case u.Place != Aboard && v == DoLeave:
		return env.Refuse("E22", "%v is not aboard a transport", u)
	}
	r.Activate(u, nil)
	return nil
}

func (r *reader) readLeader() error {
	m := r.model()
	if r.Err() != nil {
		return r.Err()
	}
	if int(m.unit) != r.Active {
		return env.Refuse("E20", "the leader of %v must be one of its own models", &r.Units[r.Active])
	}
	r.a.Unit, r.a.Target = m.unit, m.Ref()
	return nil
}

func (r *reader) readTransport() error {
	transport := r.model()
	if r.Err() != nil {
		return r.Err()
	}
	r.a.Target = transport.Ref()
	switch r.CheckBoarding(r.u, transport) {
	case noTransport:
		return env.Refuse("E22", "%v is not a friendly transport on the table", r.a.Target)
	case tooLarge:
		return env.Refuse("E22", "%v carries only smaller models that are not transports", r.a.Target)
	case noSeats:
		return env.Refuse("E22", "%v has room for %d more, not %d",
			r.a.Target, transport.Seats-r.passengers(transport), r.u.Alive)
	case TooFar:
		return env.Refuse("E22", "every model must be within %v\" of %v", DoorRange, r.a.Target)
	case stragglers:
		return env.Refuse("E20", "%v has a model out of command, and boards only as a whole", r.u)
	}
	return nil
}

// readPicks takes a target for each waiting die.
func (r *reader) readPicks() error {
	v, rule := &r.Volley, PhaseVerbs[r.Phase].Rule
	waiting := v.WaitingShots()
	if len(r.Left()) != len(waiting) {
		return env.Refuse(rule, "name a model for each of %s, not %d",
			phrase.Plural(len(waiting), "die", "dice"), len(r.Left()))
	}
	for _, shot := range waiting {
		m := r.model()
		if r.Err() != nil {
			return r.Err()
		}
		t := slices.IndexFunc(v.Targets, func(t Target) bool { return &r.Models[t.Model] == m })
		if t < 0 || v.Row(shot.Firer)[t] == Blocked {
			return env.Refuse(rule, "%v, who rolls that die, cannot attack %v",
				r.Models[v.Firers[shot.Firer].Model].Ref(), m.Ref())
		}
		r.d.Picks = append(r.d.Picks, t)
	}
	return nil
}

// eachClause calls read with the index of each model that a clause names, and the rest of the clause.
func (r *reader) eachClause(read func(i int, p *notation.Reader) error) error {
	named := make([]bool, r.u.Alive)
	for _, clause := range r.clauses {
		p := notation.Read(clause)
		word := p.Word("a model")
		number, err := strconv.ParseInt(strings.TrimPrefix(word, Ref{Unit: r.a.Unit}.String()+"."), 10, 16)
		i := r.indexOf(Ref{r.a.Unit, int16(number)})
		switch {
		case err != nil || i < 0:
			return env.Refuse("", "%v has no living model %.40q", r.u, word)
		case named[i]:
			return env.Refuse("", "the model %s is named twice", word)
		case r.u.Present() && !r.TakesPart(&r.Members(r.u)[i]):
			return env.Refuse("E20", "%v is out of command, and may only react", r.Members(r.u)[i].Ref())
		}
		named[i] = true
		if err := read(i, p); err != nil {
			return err
		}
		if err := p.End(); err != nil {
			return err
		}
	}
	return nil
}

// tablePoint takes a point on the table.
func (r *reader) tablePoint(p *notation.Reader, rule string) (table.Point, error) {
	at := p.Point()
	if p.Err() == nil && !r.Table.Contains(at) {
		return at, env.Refuse(rule, "%v is off the table, which ends at %v", at, r.Table.Max)
	}
	return at, p.Err()
}
