package league

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/rs/zerolog"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/league/store"
)

// rosterInterval is how often a run looks for new, retired and changed entrants. Tests shorten it.
var rosterInterval = time.Second

// loadingShare keeps the reading of bots' files to a twentieth of a run, with a look at least once a minute.
const loadingShare = 20

// A roster follows who can play in a pool while a run goes on.
type roster struct {
	pool *store.Pool
	// only, if set, holds the names to keep to.
	only []string
	log  zerolog.Logger
	// public is set in a contest, which no entrant may stop. There, connected is [Contest.Connected].
	public    bool
	connected func() map[string]*bot.Program
	// rejected has why versions of submitted bots failed their checks, by hash, and warned what was last said of an entry.
	rejected map[string]error
	warned   map[store.Entry]string

	members []*member
	// ready holds those that can play, the oldest entry first, and changes counts how often that has changed.
	ready   []*contestant
	changes int
	// unprobed holds the bots whose files are to be looked at after their first game.
	unprobed []*member
	// due is when the next look is worth its cost, and zero before the first.
	due time.Time
}

func newRoster(pool *store.Pool, only []string, log zerolog.Logger) *roster {
	return &roster{pool: pool, only: only, log: log, rejected: map[string]error{}, warned: map[store.Entry]string{}}
}

// hurry has the next poll look at the entries.
func (r *roster) hurry() { r.due = time.Now() }

// A member is an entry as it was last seen.
type member struct {
	entry store.Entry
	// contestant is nil if the spec could not be made ready.
	*contestant
	// fault is why it cannot play.
	fault error
	// founder is set if it was there at the first look.
	founder bool
	// watched is set for a bot, which reads its files again whenever it is restarted.
	watched bool
	// probed is set once those files have been looked at after its first game.
	probed bool
	// writesItself is set if they had changed at the latest probe, of it or of its former version.
	writesItself bool
}

// poll brings the roster up to date if that is due.
func (r *roster) poll(ctx context.Context) error {
	r.unprobed = slices.DeleteFunc(r.unprobed, func(m *member) bool {
		if m.finished.Load() {
			r.probe(m)
		}
		return m.probed
	})
	if time.Now().Before(r.due) {
		return nil
	}
	return r.refresh(ctx)
}

// probe looks at a bot's files after its first game. One that writes to them must not
// become a new entrant every second. But the first such change may be its author's, so
// the watch stops only if the next version does it too.
func (r *roster) probe(m *member) {
	m.probed = true
	player, err := agents.New(m.entry.Spec, r.pool.Game().Rules, m.options)
	switch {
	case err != nil || player.Identity == m.player.Identity:
		m.writesItself = false
	case !m.writesItself:
		m.writesItself, r.due = true, time.Now()
	default:
		m.watched = false
		r.log.Warn().Str("entrant", m.entry.Name).
			Msg("an entrant seems to write to a file that decides its play, so this run no longer watches it")
	}
}

// A review is one look at all the entries.
type review struct {
	*roster
	first bool
	// players has each spec once, as many entries may share one.
	players map[[2]string]*agents.Player
	// wires has the connected bots, by the entries that stand for them.
	wires map[store.Entry]*bot.Program
	// newcomers are the members that need an entrant, each with its enrolment.
	newcomers  []*member
	enrolments []store.Enrolment
}

// refresh reads the entries again. At the first look, a faulty one is an error.
// Later it is suspended, so that a slip does not stop a ladder that has been left to run.
func (r *roster) refresh(ctx context.Context) error {
	start := time.Now()
	entries, err := r.pool.Entries()
	if err != nil {
		return err
	}
	known := map[store.Entry]*member{}
	for _, m := range r.members {
		known[m.entry] = m
	}
	look := &review{roster: r, first: r.due.IsZero(), players: map[[2]string]*agents.Player{}}
	entries = look.withConnected(entries)
	var members []*member
	for _, entry := range entries {
		if r.only != nil && !slices.Contains(r.only, entry.Name) {
			continue
		}
		m, err := look.member(ctx, entry, cmp.Or(known[entry], new(member)))
		if err != nil || ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
		members = append(members, m)
	}
	wait := rosterInterval
	if !look.first {
		wait = min(max(wait, loadingShare*time.Since(start)), time.Minute)
	}
	if err := look.enrol(); err != nil {
		return err
	}
	r.members, r.due = members, time.Now().Add(wait)
	r.update()
	return nil
}

// connectedSpec stands for the spec of a connected bot.
const connectedSpec = "connected"

// withConnected gives each connected bot an entry, in the place of its author's.
func (v *review) withConnected(entries []store.Entry) []store.Entry {
	if v.connected == nil {
		return entries
	}
	programs := v.connected()
	v.wires = map[store.Entry]*bot.Program{}
	entries = slices.DeleteFunc(entries, func(e store.Entry) bool { return programs[e.Name] != nil })
	for _, name := range slices.Sorted(maps.Keys(programs)) {
		// Each connection is a new member.
		entry := store.Entry{Name: name, Spec: connectedSpec, Dir: fmt.Sprintf("%p", programs[name])}
		entries, v.wires[entry] = append(entries, entry), programs[name]
	}
	return entries
}

// member returns an entry's member: the one it had, unless something has changed.
func (v *review) member(ctx context.Context, entry store.Entry, old *member) (*member, error) {
	if old.contestant != nil {
		inFirstGame := old.fault == nil && old.started.Load() && !old.probed
		if !old.watched || inFirstGame {
			return old, nil
		}
	}
	options := agents.Options{Clock: v.pool.Clock(), Dir: entry.Dir}
	submitted := agents.IsSubmitted(entry.Spec)
	player, err := v.load(ctx, entry, options)
	switch {
	case err != nil && v.first && !submitted && !v.public:
		return nil, cannotPlay(entry.Name, err)
	case err != nil:
		m := &member{entry: entry, fault: old.fault}
		v.blame(m, err)
		return m, nil
	case old.contestant != nil && old.player.Identity == player.Identity:
		return old, nil
	}
	_, uploaded := entry.KeptHash()
	m := &member{
		entry: entry, contestant: &contestant{player: player, options: options, league: v.pool.Store()},
		founder: v.first && !submitted, writesItself: old.writesItself,
		// A confined bot cannot write to its files.
		watched: player.Clocked && !uploaded && v.wires[entry] == nil, probed: submitted,
	}
	v.newcomers = append(v.newcomers, m)
	v.enrolments = append(v.enrolments, store.Enrolment{
		Name: entry.Name, Identity: player.Identity, Spec: entry.Spec,
		Idle: !v.public && (v.first || old.fault != nil),
	})
	return m, nil
}

func (v *review) load(ctx context.Context, entry store.Entry, options agents.Options) (player *agents.Player, err error) {
	if program := v.wires[entry]; program != nil {
		return agents.BotPlayer(connectedSpec, program, options.Clock), nil
	}
	if agents.IsSubmitted(entry.Spec) {
		return v.loadSubmitted(ctx, entry)
	}
	key := [2]string{entry.Spec, options.Dir}
	if v.players[key] == nil {
		v.players[key], err = agents.New(entry.Spec, v.pool.Game().Rules, options)
	}
	return v.players[key], err
}

func (v *review) enrol() error {
	entrants, err := v.pool.Enrol(v.enrolments)
	if err != nil {
		return err
	}
	for i, e := range entrants {
		v.newcomers[i].name, v.newcomers[i].entrant = e.Label, e.ID
		if e.Label != e.Name {
			v.log.Info().Str("entrant", e.Name).Str("plays_as", e.Label).Msg("an entrant has changed since it entered")
		} else if !v.first {
			v.log.Info().Str("entrant", e.Name).Msg("an entrant joins")
		}
	}
	return nil
}

// update follows a change among the members.
func (r *roster) update() {
	var ready []*contestant
	r.unprobed = nil
	for _, m := range r.members {
		if m.fault == nil {
			ready = append(ready, m.contestant)
		}
		if m.watched && !m.probed {
			r.unprobed = append(r.unprobed, m)
		}
	}
	if !slices.Equal(ready, r.ready) {
		r.ready = ready
		r.changes++
	}
}

// cannotPlay does not wrap its cause: a stored spec that is wrong is no fault of the call.
func cannotPlay(name string, cause error) error {
	return fmt.Errorf("the entrant %q cannot play, so mend it or retire it: %s", name, cause.Error())
}

func (r *roster) blame(m *member, cause error) {
	if m.fault == nil {
		r.log.Warn().Err(cause).Str("entrant", m.entry.Name).Msg("an entrant is set aside until it changes")
	}
	m.fault = cannotPlay(m.entry.Name, cause)
}

// suspend keeps a member from playing until it changes.
func (r *roster) suspend(m *member, cause error) {
	r.blame(m, cause)
	r.update()
}

// find returns the first member that passes a test, or nil.
func (r *roster) find(test func(*member) bool) *member {
	if i := slices.IndexFunc(r.members, test); i >= 0 {
		return r.members[i]
	}
	return nil
}

func (r *roster) named(name string) *member {
	return r.find(func(m *member) bool { return m.entry.Name == name })
}

// faults returns why members are suspended. A stranger's bot is no fault of the run's, and counts only if asked for.
func (r *roster) faults(strangers bool) error {
	var faults []error
	for _, m := range r.members {
		if strangers || !agents.IsSubmitted(m.entry.Spec) {
			faults = append(faults, m.fault)
		}
	}
	return errors.Join(faults...)
}
