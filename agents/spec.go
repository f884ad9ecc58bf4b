package agents

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/agents/script"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/search"
)

// Options are the settings of a run that bear on its agents. The zero value gives the defaults.
type Options struct {
	// Clock is for outside bots. Its default is 10s+100ms.
	Clock bot.Clock
	// BotMemory caps each submitted bot. Its default is [bot.DefaultMemory].
	BotMemory bot.Memory
	// Dir is the folder that relative paths in a spec start from, and in which
	// bots run. Its default is the working directory.
	Dir string
	// Files, unless nil, is read in place of the disk for the model, script or submitted bot that
	// a spec names. It is the [Player.Files] of the same spec on another machine.
	Files map[string][]byte
}

// A SpecError is a spec that is wrong as written, whatever files there are.
type SpecError struct {
	Spec, Reason string
}

func (e *SpecError) Error() string { return fmt.Sprintf("agent %q: %s", e.Spec, e.Reason) }

// New makes the player that a spec names, for a rule set.
func New(text string, rules *env.Rules, options Options) (*Player, error) {
	name, rest, _ := strings.Cut(text, ":")
	name = strings.ToLower(strings.TrimSpace(name))
	s := parseSpec(text, rest, options.Dir)
	s.brought = options.Files
	switch name {
	case "random":
		s.appraises = false
		return s.player("random", rules, func() Agent { return new(random) })
	case "scripted":
		return newScripted(s, rules)
	case "mcts":
		return newMCTS(s, rules)
	case "neural":
		return newNeural(s, rules)
	case "exec", "bot":
		return newBot(text, options)
	}
	for i := range levels {
		if name == levelName(i) {
			return newLevel(s, i, rules)
		}
	}
	return nil, &SpecError{text, "the agents are random, scripted, mcts, neural, level1 to level5, exec:COMMAND and bot:FOLDER"}
}

// A spec is the options of a built-in agent. Its constructor takes them one by
// one, and the first mistake is kept for check to report.
type spec struct {
	text, dir string
	options   map[string]string
	known     []string
	err       error
	// brought is [Options.Files], and files is for [Player.Files].
	brought, files map[string][]byte
	// appraises and evaluator are for the [Player].
	appraises bool
	evaluator func(env.Dice) search.Evaluator
}

func parseSpec(text, options, dir string) *spec {
	s := &spec{text: text, dir: dir, options: map[string]string{}, files: map[string][]byte{}, appraises: true}
	last := ""
	for part := range strings.SplitSeq(options, ",") {
		key, value, ok := strings.Cut(part, "=")
		key = strings.ToLower(strings.TrimSpace(key))
		_, twice := s.options[key]
		switch {
		case !ok && key == "":
		case !ok && (last == "model" || last == "script"):
			s.options[last] += "," + part // A comma in a file's name.
		case !ok:
			s.failf("%q should have the form name=value", part)
		case twice:
			s.failf("%s is given twice", key)
		default:
			s.options[key], last = strings.TrimSpace(value), key
		}
	}
	return s
}

func (s *spec) failf(format string, args ...any) {
	if s.err == nil {
		s.err = &SpecError{s.text, fmt.Sprintf(format, args...)}
	}
}

func (s *spec) take(key string) (value string, given bool) {
	s.known = append(s.known, key)
	value, given = s.options[key]
	if given && value == "" {
		s.failf("%s has no value", key)
	}
	return value, given
}

// number takes a whole number in a range.
func (s *spec) number(key string, least, most int) (n int, given bool) {
	text, given := s.take(key)
	n, err := strconv.Atoi(text)
	if given && (err != nil || n < least || n > most) {
		s.failf("%s must be a whole number from %d to %d", key, least, most)
	}
	return n, given
}

// factor takes a number from 0.01 to 100.
func (s *spec) factor(key string) (x float64, given bool) {
	text, given := s.take(key)
	x, err := strconv.ParseFloat(text, 64)
	if given && (err != nil || !(x >= 0.01 && x <= 100)) {
		s.failf("%s must be a number from 0.01 to 100", key)
	}
	return x, given
}

// word takes one of some words.
func (s *spec) word(key, otherwise string, words ...string) string {
	text, given := s.take(key)
	if !given {
		return otherwise
	}
	text = strings.ToLower(text)
	if !slices.Contains(words, text) {
		s.failf("%s must be %s", key, strings.Join(words, " or "))
	}
	return text
}

// MaxThreads is the most threads that a spec may ask a search for.
const MaxThreads = 64

// The other limits of a search.
const (
	maxSimulations = 1_000_000_000
	// maxMebibytes is the most whose bytes fit a 32-bit integer.
	maxMebibytes = 2047
)

// searchOptions takes the options of an agent that searches.
func (s *spec) searchOptions(defaultSimulations int) (search.Budget, search.Settings) {
	var budget search.Budget
	text, timed := s.take("time")
	if timed {
		var err error
		budget.Time, err = time.ParseDuration(text)
		if err != nil || budget.Time <= 0 {
			s.failf("time must be a duration such as 50ms or 2s")
		}
	}
	simulations, counted := s.number("sims", 0, maxSimulations)
	switch {
	case counted && timed && simulations == 0:
		s.failf("sims=0 leaves nothing to spend the time on")
	case counted:
		budget.Simulations = simulations
	case !timed:
		budget.Simulations = defaultSimulations
	}
	threads, _ := s.number("threads", 1, MaxThreads)
	mebibytes, _ := s.number("memory", 1, maxMebibytes)
	return budget, search.Settings{Threads: max(threads, 1), Memory: mebibytes << 20}
}

func searchIdentity(agent string, budget search.Budget, settings search.Settings) string {
	version := searchVersion
	if settings.Threads > 1 {
		version = threadedSearchVersion
	}
	return fmt.Sprintf("%s sims=%d time=%s threads=%d memory=%d search=%d",
		agent, budget.Simulations, budget.Time, settings.Threads, settings.Memory, version)
}

// check reports the first mistake, or an option that the constructor did not take.
func (s *spec) check() error {
	for _, key := range slices.Sorted(maps.Keys(s.options)) {
		if len(s.known) == 0 {
			s.failf("it takes no options")
		} else if !slices.Contains(s.known, key) {
			s.failf("there is no option %q; it takes %s", key, strings.Join(s.known, ", "))
		}
	}
	return s.err
}

func (s *spec) player(identity string, rules *env.Rules, agent func() Agent) (*Player, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	identity = fmt.Sprintf("%s menu=%d", identity, rules.MenuVersion)
	return &Player{
		Spec: s.text, Identity: identity, Appraises: s.appraises, Evaluator: s.evaluator, Files: s.files, New: agent,
	}, nil
}

// path takes the name of a file, as the last of the options. It is empty if none is given.
func (s *spec) path(key string) (string, error) {
	path, given := s.take(key)
	if given && !filepath.IsAbs(path) {
		path = filepath.Join(s.dir, path)
	}
	return path, s.check()
}

// script takes the script, which is by default the one that the game ships.
func (s *spec) script(rules *env.Rules) (w script.Weights, digest string, err error) {
	path, err := s.path("script")
	if err != nil {
		return w, "", err
	}
	text, err := s.scriptText(path, rules)
	var file *script.Script
	if err == nil {
		file, err = script.Read(text)
	}
	if err == nil {
		err = file.Check(rules)
	}
	if err != nil {
		return w, "", fmt.Errorf("agent %q: %w", s.text, err)
	}
	w = file.Weights(rules)
	return w, hash(fmt.Append(nil, w.Menu, w.Evaluation)), nil
}

func (s *spec) scriptText(path string, rules *env.Rules) (text []byte, err error) {
	switch {
	case path == "":
		text, err = shipped(rules, "script.json")
		if errors.Is(err, fs.ErrNotExist) {
			err = fmt.Errorf("%s ships no script: make one with the tune command, and name it with script=FILE",
				rules.Name)
		}
		return text, err
	case s.brought != nil:
		text = s.brought["script"]
	default:
		text, err = os.ReadFile(path)
	}
	s.files["script"] = text
	return text, err
}

func shipped(rules *env.Rules, name string) ([]byte, error) {
	if rules.Files == nil {
		return nil, fs.ErrNotExist
	}
	return fs.ReadFile(rules.Files, name)
}

func hash(content []byte) string { return fmt.Sprintf("%.12x", sha256.Sum256(content)) }
