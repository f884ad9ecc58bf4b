package printout

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// printedElsewhere lists the keys of a scenario that the map, the rosters and the goals show.
var printedElsewhere = []string{
	"rules", "name", "description", "armies", "turns", "rounds",
	"table", "map", "terrain", "random_terrain", "objectives", "deployment",
}

// sharedWording is that of the keys which every wargame has.
var sharedWording = map[string]string{
	"max_points": "The most points that an army may have",
	"limits":     "The most in an army",
}

// houseRules returns a row for each figure in which a scenario departs from the usual one: what it is, and its value.
func houseRules(scenario, usual keys, wording map[string]string) (rows [][]string) {
	ours, theirs := options(scenario), options(usual)
	for _, key := range slices.Sorted(maps.Keys(ours)) {
		value := ours[key]
		if value == theirs[key] {
			continue
		}
		if theirs[key] != "" && value != words(true) && value != words(false) {
			value += ", not " + theirs[key]
		}
		rows = append(rows, []string{cmp.Or(wording[key], sharedWording[key], heading(key)), value})
	}
	return rows
}

// options returns a scenario's figures by their keys, whether or not they are under "options".
func options(scenario keys) map[string]string {
	found := map[string]string{}
	nested, _ := scenario["options"].(keys)
	for _, mapping := range []keys{scenario, nested} {
		for key, value := range mapping {
			if key != "options" && !slices.Contains(printedElsewhere, key) {
				found[key] = words(value)
			}
		}
	}
	return found
}

// words writes a value of a file.
func words(value any) string {
	var parts []string
	switch value := value.(type) {
	case nil:
	case bool:
		return map[bool]string{true: "yes", false: "no"}[value]
	case []any:
		for _, part := range value {
			parts = append(parts, words(part))
		}
	case keys:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			parts = append(parts, key+" "+words(value[key]))
		}
	default:
		return fmt.Sprint(value)
	}
	return strings.Join(parts, ", ")
}
