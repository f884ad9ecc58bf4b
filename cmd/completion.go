package cmd

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/league"
	"github.com/sandtable/sandtable/train"
)

// A vocabulary lists the words that may stand in a place, given the arguments before it and what is typed so far.
type vocabulary func(args []string, typed string) []string

// addCompletions has a shell complete the arguments of a command and its subcommands by
// what their usage lines call them, and their flags by name. Where no word fits, it offers files.
func (a *app) addCompletions(c *cobra.Command) {
	places := map[string]vocabulary{"GAME": a.gameWords, "GAME|FILE": a.gameWords, "A": agentWords, "B": agentWords, "SPEC": agentWords}
	if c.Name() == "army" {
		places["NAME"] = a.armyWords
	}
	usage := argumentsOf(c)
	c.ValidArgsFunction = func(c *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) >= len(usage) {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		if words := places[strings.Trim(usage[len(args)], "[]")]; words != nil {
			return words.complete(c, args, typed)
		}
		return nil, cobra.ShellCompDirectiveDefault
	}
	for flag, words := range map[string]vocabulary{
		"game": a.gameWords, "mix": a.gameWords, "army": a.armyWords,
		"agent": agentWords, "vs": agentWords, "judge": agentWords, "against": agentWords,
		"method":   oneOf(train.PPO, train.Search),
		"schedule": oneOf(string(league.RoundRobin), string(league.Gauntlet), string(league.Ladder)),
		"format":   oneOf("csv", "pgn", "json", "html"),
	} {
		_ = c.RegisterFlagCompletionFunc(flag, words.complete) // Not every command has every flag.
	}
	for _, sub := range c.Commands() {
		a.addCompletions(sub)
	}
}

func (v vocabulary) complete(_ *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	words := slices.DeleteFunc(v(args, typed), func(word string) bool { return !strings.HasPrefix(word, typed) })
	if len(words) == 1 && strings.TrimRight(words[0], ":=") != words[0] {
		return words, cobra.ShellCompDirectiveNoSpace
	}
	return words, cobra.ShellCompDirectiveDefault
}

func oneOf(words ...string) vocabulary {
	return func([]string, string) []string { return slices.Clone(words) }
}

// gameWords lists the games and, once only one of them fits, its scenarios.
func (a *app) gameWords(_ []string, typed string) (words []string) {
	name, _, _ := strings.Cut(typed, "/")
	fitting := slices.DeleteFunc(a.catalogue().All(), func(rules *env.Rules) bool { return !strings.HasPrefix(rules.Name, name) })
	for _, rules := range fitting {
		if words = append(words, rules.Name); len(fitting) == 1 {
			for _, scenario := range games.Scenarios(rules) {
				words = append(words, rules.Name+"/"+scenario)
			}
		}
	}
	return words
}

// armyWords lists the armies of the game in the first argument, after any army and comma that are typed.
func (a *app) armyWords(args []string, typed string) (words []string) {
	game, err := a.catalogue().Open(a.gameOrFirst(args), nil)
	if err != nil {
		return nil
	}
	for _, army := range games.Armies(game.Rules) {
		words = append(words, typed[:strings.LastIndex(typed, ",")+1]+army)
	}
	return words
}

// agentWords lists the agents and, after a colon, their usual options.
func agentWords(_ []string, typed string) []string {
	if strings.Contains(typed, ":") {
		return []string{"mcts:sims=", "mcts:time=", "neural:sims=", "neural:time=", "neural:model=", "scripted:script="}
	}
	return []string{"random", "scripted", "mcts", "neural", "level1", "level2", "level3", "level4", "level5", "exec:", "bot:"}
}
